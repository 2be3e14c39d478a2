/* From tiles and their streams to what the renderer is asked for. */
#include "wall/internal.h"

#include <math.h>

scene_picture scene_picture_of(const stream_view *view, const vw_tile_desc *desc, vw_rect tile_rect,
                               vw_rect bounds)
{
    scene_picture picture = {.frame = view->frame,
                             .look = layout_picture(desc, tile_rect, &view->frame->desc)};
    picture_look *look = &picture.look;
    picture.clip = rect_intersect(rect_intersect(look->whole, tile_rect), bounds);
    look->quality = desc->quality;
    look->point_chroma =
        desc->chroma ? desc->chroma == VW_CHROMA_POINT : desc->quality == VW_QUALITY_NEAREST;
    look->manage_color = !desc->no_tone_mapping;
    look->adjustment =
        (color_adjustment){desc->brightness, desc->contrast, desc->saturation, desc->hue};
    look->gamma = desc->gamma;
    look->sharpen = desc->sharpen;
    /* With fewer rows than this, a field of 4:2:0 chroma could have none. */
    const bool has_fields =
        view->frame->desc.scan != VW_SCAN_PROGRESSIVE && look->source.height >= 4;
    look->deinterlace = has_fields ? desc->deinterlace : VW_DEINTERLACE_OFF;
    look->second_field = look->deinterlace != VW_DEINTERLACE_OFF && view->second_field;
    if (look->deinterlace == VW_DEINTERLACE_ADAPTIVE) {
        picture.before = view->before;
        picture.after = view->after;
    }
    return picture;
}

vw_result scene_uncover(vw_wall *wall, const tile *under, vw_rect rect)
{
    TRY(region_reset(&wall->uncovered,
                     rect_intersect(rect, (vw_rect){0, 0, wall->width, wall->height})));
    if (!under || !wall->tiles_may_overlap)
        return VW_OK;
    for (size_t rank = under->rank + 1; rank < wall->stacked_tiles.count; rank++)
        TRY(region_subtract(&wall->uncovered, wall->stacked_tiles.items[rank]->covered));
    return VW_OK;
}

vw_result scene_add_quad(vw_wall *wall, scene_quad quad)
{
    if (quad.bitmap)
        quad.content_id = quad.bitmap->id;
    else if (!quad.layer && !quad.color.a)
        return VW_OK;
    ARRAY_EACH (part, wall->uncovered) {
        quad.clip = rect_intersect(quad.whole, *part);
        if (!rect_is_empty(quad.clip) && !ARRAY_PUSH(wall->scene.quads, quad))
            return VW_ERROR_MEMORY;
    }
    return VW_OK;
}

vw_result scene_add_box(vw_wall *wall, vw_rect rect, vw_color fill, vw_color edge, float edge_width,
                        float opacity)
{
    const int32_t inset = edge.a ? MAX((int32_t)lroundf(edge_width), 1) : 0;
    const vw_rect inner = rect_inset(rect, inset);
    scene_quad outer = {.whole = rect, .color = edge, .opacity = opacity};
    if (rect_is_empty(inner))
        return scene_add_quad(wall, outer);
    outer.border = inset;
    TRY(scene_add_quad(wall, outer));
    return scene_add_quad(wall, (scene_quad){.whole = inner, .color = fill, .opacity = opacity});
}

/* All tiles of a stream show the same frame, even if another wall moves it on meanwhile. */
static const stream_view *view_of(vw_wall *wall, member *entry)
{
    if (!entry->view) {
        wall->views.items[wall->views.count++] =
            stream_get_view(entry->stream, wall->device.device_id);
        entry->view = wall->views.count;
    }
    return &wall->views.items[entry->view - 1];
}

static vw_result add_tile(vw_wall *wall, tile *shown)
{
    const vw_rect bounds = {0, 0, wall->width, wall->height};
    member *entry = shown->desc.stream ? ARRAY_FIND(wall->members, shown->desc.stream->id) : NULL;
    shown->covered = (vw_rect){0};
    if (!entry || rect_is_empty(rect_intersect(shown->rect, bounds)))
        return VW_OK;
    entry->visible = true;
    const stream_view *view = view_of(wall, entry);
    if (!view->frame)
        return VW_OK;

    scene_picture picture = scene_picture_of(view, &shown->desc, shown->rect, bounds);
    if (rect_is_empty(picture.clip))
        return VW_OK;
    if (wall->recovery.quality_lowered && picture.look.quality != VW_QUALITY_NEAREST)
        picture.look.quality = VW_QUALITY_FAST;
    if (wall->device.scales_on_cpu && picture.look.quality == VW_QUALITY_FAST)
        picture.look.quality = VW_QUALITY_BALANCED;
    picture.owner = entry->stream_id;
    shown->covered = picture.clip;
    shown->picture = wall->scene.pictures.count;
    shown->view = view;
    if (!ARRAY_PUSH(wall->scene.pictures, picture))
        return VW_ERROR_MEMORY;
    return marks_add_masks(&wall->scene, &picture, view);
}

static vw_result add_marks(vw_wall *wall, const tile *shown)
{
    if (rect_is_empty(shown->covered) || (!shown->view->marks && !shown->view->frame->marks))
        return VW_OK;
    const scene_picture *picture = &wall->scene.pictures.items[shown->picture];
    TRY(scene_uncover(wall, shown, picture->clip));
    return marks_add_drawings(wall, picture, shown->view);
}

vw_result scene_build(vw_wall *wall)
{
    scene *built = &wall->scene;
    const vw_color background = wall->style.background;
    built->width = wall->width;
    built->height = wall->height;
    built->time = wall->time;
    built->background = wall->style.transparent
                            ? (vw_color){0}
                            : (vw_color){background.r, background.g, background.b, 255};
    built->redraw |= wall->redraw || wall->style.continuous;
    wall->redraw = wall->changed = false;
    wall->scenes++;

    layout_update(wall);
    ARRAY_EACH (entry, wall->members) {
        entry->view = 0;
        entry->visible = false;
    }
    if (!ARRAY_RESERVE(wall->views, wall->members.count))
        return VW_ERROR_MEMORY;
    ARRAY_EACH (shown, wall->stacked_tiles)
        TRY(add_tile(wall, *shown));
    ARRAY_EACH (shown, wall->stacked_tiles)
        TRY(add_marks(wall, *shown));
    return overlays_add_to_scene(wall);
}

void scene_release(vw_wall *wall)
{
    ARRAY_EACH (view, wall->views)
        stream_release_view(view);
    ARRAY_EACH (bitmap, wall->held_bitmaps)
        frame_release(*bitmap);
    wall->views.count = wall->held_bitmaps.count = 0;
    wall->scene.pictures.count = wall->scene.quads.count = wall->scene.layers.count = 0;
    bitmaps_trim(wall, false);
}
