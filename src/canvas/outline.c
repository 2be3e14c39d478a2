#include "canvas/outline.h"

#include "canvas/pixels.h"
#include "canvas/system.h"
#include "os/log.h"
#include "os/memory.h"

#include <math.h>

/* What a pixel knows of the inked pixel whose outline covers it best. */
typedef struct nearest_ink {
    int16_t x, y; /* the way there */
    float reach;  /* the outline's width plus that pixel's coverage */
    float cover;  /* `reach` less the distance; from 1 up, this pixel is wholly covered */
} nearest_ink;

/* Has an empty border, so that every pixel has eight neighbours. */
typedef struct ink_map {
    nearest_ink *first;
    ptrdiff_t stride;
    int32_t width, height;
} ink_map;

static inline void offer(nearest_ink *from, ptrdiff_t stride, int step_x, int step_y)
{
    nearest_ink *to = from + step_y * stride + step_x;
    if (to->cover >= from->cover)
        return;
    const int x = from->x - step_x;
    const int y = from->y - step_y;
    const float cover = from->reach - sqrtf((float)(x * x + y * y));
    if (cover > to->cover)
        *to = (nearest_ink){(int16_t)x, (int16_t)y, from->reach, cover};
}

/* Half of a distance transform: `way` 1 hands ink down and to the right, and -1 back. */
static inline void sweep(const ink_map *map, int way)
{
    for (int32_t row = 0; row < map->height; row++) {
        nearest_ink *at = way > 0
                              ? map->first + row * map->stride
                              : map->first + (map->height - 1 - row) * map->stride + map->width - 1;
        for (int32_t left = map->width; left; left--, at += way) {
            if (at->cover <= 0)
                continue;
            offer(at, map->stride, way, 0);
            offer(at, map->stride, -1, way);
            offer(at, map->stride, 0, way);
            offer(at, map->stride, 1, way);
        }
    }
}

static void plant_ink(const ink_map *map, const vw_image *letters, float width)
{
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *pixel = pixels_row(letters, y);
        for (int32_t x = 0; x < map->width; x++, pixel += 4) {
            if (!pixel[3])
                continue;
            const float reach = width + (float)pixel[3] * (1 / 255.0F);
            map->first[y * map->stride + x] = (nearest_ink){0, 0, reach, reach};
        }
    }
}

static void combine(const ink_map *map, const vw_image *letters, const vw_text *text,
                    const vw_image *both)
{
    const uint32_t outline[4] = {text->outline.b, text->outline.g, text->outline.r, 255};
    for (int32_t y = 0; y < map->height; y++) {
        const nearest_ink *ink = map->first + y * map->stride;
        const uint8_t *letter = pixels_row(letters, y);
        uint8_t *out = pixels_row(both, y);
        for (int32_t x = 0; x < map->width; x++, letter += 4, out += 4) {
            if (ink[x].cover <= 0)
                continue;
            const uint32_t grown = (uint32_t)lrintf(MIN(ink[x].cover, 1.0F) * 255);
            const uint32_t beside = (grown - MIN(grown, letter[3])) * text->outline.a;
            for (int i = 0; i < 4; i++)
                out[i] =
                    (uint8_t)((letter[i] * text->color.a * 255U + outline[i] * beside + 32512) /
                              65025);
        }
    }
}

static vw_result add_outline(const vw_image *letters, const vw_text *text, vw_image *both)
{
    ink_map map = {
        .stride = letters->width + 2, .width = letters->width, .height = letters->height};
    const uint64_t bytes = (uint64_t)map.stride * ((uint64_t)map.height + 2) * sizeof(nearest_ink);
    nearest_ink *memory = os_alloc((size_t)MIN(bytes, (uint64_t)PTRDIFF_MAX));
    *both = (vw_image){.width = map.width, .height = map.height, .pixels = VW_PIXELS_BGRA};
    const vw_result result = memory ? pixels_allocate(both) : VW_ERROR_MEMORY;
    if (result == VW_OK) {
        map.first = memory + map.stride + 1;
        plant_ink(&map, letters, text->outline_width);
        sweep(&map, 1);
        sweep(&map, -1);
        combine(&map, letters, text, both);
    }
    os_free(memory);
    return result;
}

/* The pixels that the text may touch, less those too far off the canvas to matter to it. */
static vw_area find_area(const vw_canvas *canvas, const vw_text *text, vw_area box)
{
    const vw_point size = surface_size(canvas);
    const float reach = ceilf(text->outline_width);
    const float margin = ceilf(text->size) + reach; /* accents and swashes overhang the box */
    const float left = fmaxf(box.x - margin, -reach);
    const float top = fmaxf(box.y - margin, -reach);
    return (vw_area){left, top, fminf(box.x + box.width + margin, size.x + reach) - left,
                     fminf(box.y + box.height + margin, size.y + reach) - top};
}

static vw_result draw_both(vw_canvas *scratch, const vw_text *text, vw_point top_left,
                           vw_image *both)
{
    vw_text opaque = *text;
    opaque.color.a = 255;
    TRY(text_draw(scratch, &opaque, top_left));
    vw_image letters;
    TRY(surface_get_image(scratch, &letters));
    return add_outline(&letters, text, both);
}

vw_result outline_draw_text(vw_canvas *canvas, const vw_text *text, vw_point top_left)
{
    vw_point size;
    TRY(text_measure(text, &size));
    vw_area area = find_area(canvas, text, (vw_area){top_left.x, top_left.y, size.x, size.y});
    if (area.width < 1 || area.height < 1)
        return VW_OK;
    if (fmaxf(area.width, area.height) > VW_MAX_SIZE) {
        /* Only on the very largest canvases: letters off the edge then cast no outline onto it. */
        area = (vw_area){0, 0, surface_size(canvas).x, surface_size(canvas).y};
    }
    vw_canvas *scratch = NULL;
    TRY(surface_create((int32_t)area.width, (int32_t)area.height, &scratch));
    vw_image both = {0};
    vw_result result =
        draw_both(scratch, text, (vw_point){top_left.x - area.x, top_left.y - area.y}, &both);
    surface_destroy(scratch);
    if (result == VW_OK)
        result = surface_draw_image(canvas, &both, area);
    vw_image_free(&both);
    return result;
}
