/* Between points of the wall and points of its pictures: hit tests, zooming and dragging. */
#include "wall/internal.h"

static bool look_of(const tile *entry, picture_look *look)
{
    vw_frame picture;
    if (rect_is_empty(entry->rect) || !entry->desc.stream ||
        !stream_describe_picture(entry->desc.stream, &picture))
        return false;
    *look = layout_picture(&entry->desc, entry->rect, &picture);
    return true;
}

static vw_result find_picture(vw_wall *wall, vw_id id, tile **found, picture_look *look)
{
    TRY(tiles_find(wall, id, found));
    layout_update(wall);
    return look_of(*found, look) ? VW_OK : os_fail(VW_ERROR_STATE, "the tile shows no picture");
}

vw_result vw_tile_get_placement(vw_wall *wall, vw_id id, vw_placement *placement)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(placement);
    wall_lock(wall);
    layout_update(wall);
    tile *found = NULL;
    const vw_result result = tiles_find(wall, id, &found);
    picture_look look;
    if (result == VW_OK)
        *placement = (vw_placement){found->rect, look_of(found, &look) ? look.whole : (vw_rect){0}};
    return wall_unlock(wall, result);
}

vw_result vw_tile_source_to_wall(vw_wall *wall, vw_id id, vw_point source, vw_point *point)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(point);
    TRY(check_point("source", source));
    tile *found = NULL;
    picture_look look;
    wall_lock(wall);
    TRY(wall_unlock(wall, find_picture(wall, id, &found, &look)));
    double on_wall[2] = {0};
    layout_to_wall(&look, (double[2]){source.x, source.y}, on_wall);
    *point = (vw_point){(float)on_wall[0], (float)on_wall[1]};
    return VW_OK;
}

static bool contains(vw_rect rect, const double point[2])
{
    return point[0] >= rect.x && point[1] >= rect.y && point[0] < rect.x + rect.width &&
           point[1] < rect.y + rect.height;
}

static vw_hit hit_tile(const tile *entry, const double point[2])
{
    picture_look look;
    if (!look_of(entry, &look))
        return (vw_hit){.tile = entry->id};
    double source[2];
    layout_to_source(&look, point, source);
    return (vw_hit){entry->id, contains(look.whole, point), {(float)source[0], (float)source[1]}};
}

vw_result vw_wall_hit_test(vw_wall *wall, vw_point point, vw_hit *hit)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(hit);
    TRY(check_point("point", point));
    const double at[2] = {point.x, point.y};
    *hit = (vw_hit){0};
    wall_lock(wall);
    layout_update(wall);
    for (size_t rank = wall->stacked_tiles.count; rank-- > 0 && !hit->on_picture;) {
        const tile *entry = wall->stacked_tiles.items[rank];
        const vw_hit candidate = contains(entry->rect, at) ? hit_tile(entry, at) : (vw_hit){0};
        if (!hit->tile || candidate.on_picture)
            *hit = candidate;
    }
    return wall_unlock(wall, VW_OK);
}

/* The pan that puts a picture of that length with its edge at `start`, as near as it may go. */
static float pan_for(vw_rect tile_rect, int axis, double start, double length)
{
    const double tile_length = rect_length(tile_rect, axis);
    if (length <= tile_length)
        return 0;
    const double offset = CLAMP(start - rect_start(tile_rect, axis), tile_length - length, 0);
    /* The layout rounds down, so aim at the middle of the pixel. */
    return (float)((tile_length / 2 - offset - 0.5) / length - 0.5);
}

static vw_result move_picture(vw_wall *wall, vw_id id, vw_point fixed, double factor,
                              vw_point shift)
{
    tile *found = NULL;
    picture_look before;
    TRY(find_picture(wall, id, &found, &before));
    vw_tile_desc *desc = &found->desc;
    desc->zoom = (float)CLAMP(MAX(desc->zoom, 1) * factor, 1, MAX_ZOOM);
    picture_look after = before;
    look_of(found, &after);
    const vw_rect from = before.whole;
    const vw_rect to = after.whole;
    desc->pan.x =
        pan_for(found->rect, 0,
                shift.x + fixed.x - ((double)fixed.x - from.x) * to.width / from.width, to.width);
    desc->pan.y = pan_for(found->rect, 1,
                          shift.y + fixed.y - ((double)fixed.y - from.y) * to.height / from.height,
                          to.height);
    return VW_OK;
}

vw_result vw_tile_zoom_at(vw_wall *wall, vw_id id, vw_point point, float factor)
{
    REQUIRE_POINTER(wall);
    TRY(check_point("point", point));
    REQUIRE_RANGE("factor", factor, (float)(1 / COORDINATE_LIMIT), COORDINATE_LIMIT);
    wall_lock(wall);
    return wall_unlock_changed(wall, move_picture(wall, id, point, factor, (vw_point){0}));
}

vw_result vw_tile_pan_by(vw_wall *wall, vw_id id, vw_point pixels)
{
    REQUIRE_POINTER(wall);
    TRY(check_point("pixels", pixels));
    wall_lock(wall);
    return wall_unlock_changed(wall, move_picture(wall, id, (vw_point){0}, 1, pixels));
}
