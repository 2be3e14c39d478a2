/* Rectangles, and areas made of disjoint ones. */
#ifndef VIDWALL_RENDER_REGION_H
#define VIDWALL_RENDER_REGION_H

#include "os/memory.h"

typedef ARRAY(vw_rect) region;

static inline bool rect_is_empty(vw_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

/* All zero if they do not meet. */
static inline vw_rect rect_intersect(vw_rect a, vw_rect b)
{
    const int32_t x = MAX(a.x, b.x);
    const int32_t y = MAX(a.y, b.y);
    const vw_rect both = {x, y, MIN(a.x + a.width, b.x + b.width) - x,
                          MIN(a.y + a.height, b.y + b.height) - y};
    return rect_is_empty(both) ? (vw_rect){0} : both;
}

static inline vw_rect rect_inset(vw_rect rect, int32_t by)
{
    return (vw_rect){rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by};
}

/* The four parts of `outer` around `inner`, which lies inside it: above, below, left and right. Any
 * may be empty. */
void rect_surround(vw_rect outer, vw_rect inner, vw_rect parts[4]);

vw_result region_reset(region *area, vw_rect rect);
vw_result region_subtract(region *area, vw_rect hole);

#endif
