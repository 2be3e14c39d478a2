/* Overlays in a scene. */
#include "canvas/text_check.h"
#include "wall/internal.h"

#include <math.h>

/* An overlay's area in pixels of the wall. */
typedef struct measures {
    vw_rect container;
    double offset[2], size[2]; /* a size is zero where it is left to the content */
} measures;

static measures measure(const vw_wall *wall, const overlay *entry)
{
    const vw_area area = entry->desc.area;
    const vw_rect container =
        entry->under ? entry->under->rect : (vw_rect){0, 0, wall->width, wall->height};
    const bool fraction = entry->desc.unit == VW_UNIT_FRACTION;
    const double across = fraction ? container.width : (double)wall->scale;
    const double down = fraction ? container.height : (double)wall->scale;
    return (measures){
        container, {area.x * across, area.y * down}, {area.width * across, area.height * down}};
}

static vw_rect place(const measures *area, vw_anchor anchor, double width, double height)
{
    const double size[2] = {floor(width + 0.5), floor(height + 0.5)};
    const int side[2] = {(int)anchor % 3, (int)anchor / 3};
    double start[2];
    for (int axis = 0; axis < 2; axis++) {
        const double spare = rect_length(area->container, axis) - size[axis];
        const double offset = floor(area->offset[axis] + 0.5);
        start[axis] = rect_start(area->container, axis) + floor(spare * side[axis] / 2) +
                      (side[axis] == 2 ? -offset : offset);
    }
    return layout_round(start[0], start[1], start[0] + size[0], start[1] + size[1]);
}

static vw_result add_text(vw_wall *wall, const vw_overlay_desc *desc, const measures *area)
{
    const vw_text text = {
        .text = desc->text,
        .font = desc->font,
        .size = fminf((desc->size > 0 ? desc->size : 16) * wall->scale, TEXT_MAX_SIZE),
        .bold = desc->bold,
        .color = desc->color,
        .outline = desc->outline,
        .outline_width = desc->outline_width * wall->scale,
        .wrap_width = (float)fmin(area->size[0], VW_MAX_SIZE),
        .align = (vw_align)(desc->anchor % 3),
    };
    if (!*text.text)
        return VW_OK;
    const boxed_text label = {text, desc->box, text.size / 4};
    vw_rect size;
    TRY(bitmaps_measure_text(wall, &label, &size));
    return bitmaps_add_text(wall, &label, place(area, desc->anchor, size.width, size.height),
                            area->container, desc->opacity);
}

static vw_result add_image(vw_wall *wall, const overlay *entry, const measures *area)
{
    const vw_frame *own = &entry->bitmap->desc;
    double width = area->size[0];
    double height = area->size[1];
    if (width == 0)
        width = height > 0 ? height * own->width / own->height : own->width;
    if (height == 0)
        height = width * own->height / own->width;
    /* Another thread may replace the overlay while the scene is drawn. */
    if (!ARRAY_PUSH(wall->held_bitmaps, entry->bitmap))
        return VW_ERROR_MEMORY;
    return scene_add_quad(wall, (scene_quad){
                                    .whole = place(area, entry->desc.anchor, width, height),
                                    .bitmap = frame_retain(entry->bitmap),
                                    .straight_alpha = entry->straight_alpha,
                                    .opacity = entry->desc.opacity,
                                });
}

static vw_result add_overlay(vw_wall *wall, const overlay *entry, const measures *area)
{
    const vw_overlay_desc *desc = &entry->desc;
    if (desc->text)
        return add_text(wall, desc, area);
    if (entry->bitmap)
        return add_image(wall, entry, area);
    /* A layer is a texture. */
    const double largest = desc->draw ? (double)wall->device.largest_side : INFINITY;
    const vw_rect whole =
        place(area, desc->anchor,
              fmin(area->size[0] > 0 ? area->size[0] : area->container.width, largest),
              fmin(area->size[1] > 0 ? area->size[1] : area->container.height, largest));
    if (!desc->draw)
        return scene_add_box(wall, whole, desc->box, desc->outline,
                             (desc->outline_width > 0 ? desc->outline_width : 1) * wall->scale,
                             desc->opacity);
    if (!ARRAY_PUSH(wall->scene.layers, (scene_layer){entry->layer_id, desc->draw, desc->user}))
        return VW_ERROR_MEMORY;
    return scene_add_quad(wall, (scene_quad){.whole = whole,
                                             .content_id = entry->layer_id,
                                             .layer = (int16_t)wall->scene.layers.count,
                                             .opacity = desc->opacity});
}

vw_result overlays_add_to_scene(vw_wall *wall)
{
    overlays_stack(wall);
    ARRAY_EACH (entry, wall->stacked_overlays) {
        const measures area = measure(wall, *entry);
        if (entry == wall->stacked_overlays.items || entry[-1]->under != (*entry)->under)
            TRY(scene_uncover(wall, (*entry)->under, area.container));
        if (wall->uncovered.count)
            TRY(add_overlay(wall, *entry, &area));
    }
    return VW_OK;
}
