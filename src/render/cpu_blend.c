/* Quads over a band that has been drawn, as quad.glsl and the GPU's blending would put them. */
#include "render/cpu_band.h"

#include <string.h>

/* How to read a quad's words. */
typedef struct ink {
    unsigned shifts[3]; /* of the channels that go into the band's first three bytes */
    bool straight;
    float opacity;
} ink;

static inline uint32_t mix(uint32_t under, uint32_t over, float kept, float share)
{
    const int32_t value =
        (int32_t)((float)(uint8_t)over * share + (float)(uint8_t)under * kept + 0.5F);
    return (uint32_t)MIN(value, 255);
}

/* Inlined with a constant `step`, so that a colour and a bitmap each get a vectorised loop. */
static inline void blend_row(uint32_t *restrict to, const uint32_t *restrict from, ptrdiff_t step,
                             int32_t count, ink how)
{
    for (int32_t x = 0; x < count; x++) {
        const uint32_t over = from[x * step];
        const float alpha = (float)(uint8_t)(over >> 24) * (how.opacity / 255);
        const float share = how.straight ? alpha : how.opacity;
        to[x] = mix(to[x], over >> how.shifts[0], 1 - alpha, share) |
                mix(to[x] >> 8, over >> how.shifts[1], 1 - alpha, share) << 8 |
                mix(to[x] >> 16, over >> how.shifts[2], 1 - alpha, share) << 16 |
                mix(to[x] >> 24, over >> 24, 1 - alpha, how.opacity) << 24;
    }
}

static void blend_part(const band *task, const scene_quad *quad, vw_rect part)
{
    const vw_frame *bitmap = quad->bitmap ? &quad->bitmap->desc : NULL;
    const bool swapped = task->blue_first != (bitmap && bitmap->format == VW_FORMAT_RGB32);
    const ink how = {
        {swapped ? 16 : 0, 8, swapped ? 0 : 16}, !bitmap || quad->straight_alpha, quad->opacity};
    uint32_t color = 0;
    memcpy(&color, &quad->color, sizeof color);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        uint32_t *to = (uint32_t *)(task->pixels + (size_t)(y - task->rect.y) * task->pitch) +
                       (part.x - task->rect.x);
        if (bitmap)
            blend_row(to,
                      (const uint32_t *)bitmap->planes[0] +
                          (ptrdiff_t)(y - quad->whole.y) * bitmap->width + (part.x - quad->whole.x),
                      1, part.width, how);
        else
            blend_row(to, &color, 0, part.width, how);
    }
}

void band_blend(const band *task)
{
    quad_search search = {task->quads, task->quad_count, .rect = task->rect};
    for (const scene_quad *quad; (quad = quads_next(&search));) {
        vw_rect parts[4];
        const size_t count = quad_parts(quad, task->rect, parts);
        for (size_t part = 0; part < count; part++)
            blend_part(task, quad, parts[part]);
    }
}
