/* Which quads cover a rectangle, and where. Neighbours in a scene's list mostly lie on one tile, so
 * a search passes over whole runs of them by their bounds. */
#include "render/scene.h"

/* The lowest set bit, so that runs nest, and n quads are passed in about log n steps. */
static size_t run_length(size_t index)
{
    return (index + 1) & ~index;
}

static vw_rect enclose(vw_rect a, vw_rect b)
{
    const int32_t x = MIN(a.x, b.x);
    const int32_t y = MIN(a.y, b.y);
    return (vw_rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

void quads_bound_runs(scene_quad *quads, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        const size_t end = MIN(i + run_length(i), count);
        quads[i].run_bounds = quads[i].clip;
        for (size_t inner = i + 1; inner < end; inner += run_length(inner))
            quads[i].run_bounds = enclose(quads[i].run_bounds, quads[inner].run_bounds);
    }
}

const scene_quad *quads_next(quad_search *search)
{
    while (search->next < search->count) {
        const scene_quad *quad = &search->quads[search->next];
        const bool run_misses = rect_is_empty(rect_intersect(quad->run_bounds, search->rect));
        search->next += run_misses ? run_length(search->next) : 1;
        if (!run_misses && !rect_is_empty(rect_intersect(quad->clip, search->rect)))
            return quad;
    }
    return NULL;
}

size_t quad_parts(const scene_quad *quad, vw_rect bounds, vw_rect parts[4])
{
    parts[0] = bounds = rect_intersect(quad->clip, bounds);
    if (rect_is_empty(bounds) || !quad->border)
        return !rect_is_empty(bounds);
    vw_rect edges[4];
    rect_surround(quad->whole, rect_inset(quad->whole, quad->border), edges);
    size_t count = 0;
    for (int i = 0; i < 4; i++) {
        parts[count] = rect_intersect(edges[i], bounds);
        count += !rect_is_empty(parts[count]);
    }
    return count;
}
