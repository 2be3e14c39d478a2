#include "render/region.h"

void rect_surround(vw_rect outer, vw_rect inner, vw_rect parts[4])
{
    const int32_t right = inner.x + inner.width;
    const int32_t bottom = inner.y + inner.height;
    parts[0] = (vw_rect){outer.x, outer.y, outer.width, inner.y - outer.y};
    parts[1] = (vw_rect){outer.x, bottom, outer.width, outer.y + outer.height - bottom};
    parts[2] = (vw_rect){outer.x, inner.y, inner.x - outer.x, inner.height};
    parts[3] = (vw_rect){right, inner.y, outer.x + outer.width - right, inner.height};
}

vw_result region_reset(region *area, vw_rect rect)
{
    area->count = 0;
    return rect_is_empty(rect) || ARRAY_PUSH(*area, rect) ? VW_OK : VW_ERROR_MEMORY;
}

vw_result region_subtract(region *area, vw_rect hole)
{
    /* Backwards, so that what is moved or added is never looked at again. */
    for (size_t i = area->count; i-- > 0;) {
        const vw_rect inside = rect_intersect(area->items[i], hole);
        if (rect_is_empty(inside))
            continue;
        vw_rect parts[4];
        rect_surround(area->items[i], inside, parts);
        area->items[i] = area->items[--area->count];
        for (int part = 0; part < 4; part++) {
            if (!rect_is_empty(parts[part]) && !ARRAY_PUSH(*area, parts[part]))
                return VW_ERROR_MEMORY;
        }
    }
    return VW_OK;
}
