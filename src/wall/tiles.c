#include "wall/internal.h"

static vw_result check_placement(const vw_tile_desc *desc)
{
    TRY(check_area("desc.area", desc->area));
    REQUIRE_RANGE("desc.unit", desc->unit, 0, VW_UNIT_FRACTION);
    REQUIRE_RANGE("desc.fit", desc->fit, 0, VW_FIT_STRETCH);
    REQUIRE_RANGE("desc.rotation", desc->rotation, 0, VW_ROTATE_270);
    if (desc->aspect != 0)
        REQUIRE_RANGE("desc.aspect", desc->aspect, 1.0 / VW_MAX_SIZE, VW_MAX_SIZE);
    if (desc->zoom != 0)
        REQUIRE_RANGE("desc.zoom", desc->zoom, 1, MAX_ZOOM);
    return check_point("desc.pan", desc->pan);
}

static vw_result read_desc(const vw_tile_desc *given, size_t given_size, vw_tile_desc *desc)
{
    REQUIRE(given, "desc is NULL");
    TRY(os_read_sized(desc, sizeof *desc, given, given_size, "desc"));
    TRY(check_placement(desc));
    REQUIRE_RANGE("desc.quality", desc->quality, 0, VW_QUALITY_BEST);
    REQUIRE_RANGE("desc.chroma", desc->chroma, 0, VW_CHROMA_POINT);
    REQUIRE_RANGE("desc.deinterlace", desc->deinterlace, 0, VW_DEINTERLACE_OFF);
    REQUIRE_RANGE("desc.brightness", desc->brightness, -1, 1);
    REQUIRE_RANGE("desc.contrast", desc->contrast, -1, 1);
    REQUIRE_RANGE("desc.saturation", desc->saturation, -1, 1);
    REQUIRE_RANGE("desc.hue", desc->hue, -1, 1);
    REQUIRE_RANGE("desc.gamma", desc->gamma, -1, 1);
    REQUIRE_RANGE("desc.sharpen", desc->sharpen, 0, 1);
    return VW_OK;
}

vw_result tiles_find(vw_wall *wall, vw_id id, tile **found)
{
    *found = ARRAY_FIND(wall->tiles, id);
    return *found ? VW_OK
                  : os_fail(VW_ERROR_NOT_FOUND, "there is no tile %llu on this wall",
                            (unsigned long long)id);
}

vw_result tiles_add(vw_wall *wall, const vw_tile_desc *desc, vw_id *id)
{
    const size_t count = wall->tiles.count + 1;
    if (count > VW_MAX_TILES)
        return os_fail(VW_ERROR_LIMIT, "the wall has reached its limit of %d tiles", VW_MAX_TILES);
    wall->layout_stale = true;
    if (!ARRAY_RESERVE(wall->tiles, count) || !ARRAY_RESERVE(wall->stacked_tiles, count))
        return VW_ERROR_MEMORY;
    TRY(members_use(wall, desc->stream));
    const tile added = {.id = os_unique(), .desc = *desc};
    wall->tiles.items[wall->tiles.count++] = added;
    if (id)
        *id = added.id;
    return VW_OK;
}

static bool remove_if_showing(vw_wall *wall, const tile *entry, const vw_stream *stream)
{
    if (entry->desc.stream == stream)
        overlays_remove_on(wall, entry->id);
    return entry->desc.stream == stream;
}

void tiles_remove_showing(vw_wall *wall, const vw_stream *stream)
{
    ARRAY_FILTER(entry, wall->tiles, !remove_if_showing(wall, entry, stream));
    wall->layout_stale = true;
}

vw_result vw_tile_add_sized(vw_wall *wall, const vw_tile_desc *desc, size_t desc_size, vw_id *id)
{
    REQUIRE_POINTER(wall);
    vw_tile_desc ours;
    TRY(read_desc(desc, desc_size, &ours));
    wall_lock(wall);
    return wall_unlock_changed(wall, tiles_add(wall, &ours, id));
}

vw_result vw_tile_get_sized(vw_wall *wall, vw_id id, vw_tile_desc *desc, size_t desc_size)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(desc);
    wall_lock(wall);
    tile *found = NULL;
    const vw_result result = tiles_find(wall, id, &found);
    if (result == VW_OK)
        os_write_sized(desc, desc_size, &found->desc, sizeof found->desc);
    return wall_unlock(wall, result);
}

static vw_result replace(vw_wall *wall, vw_id id, const vw_tile_desc *desc)
{
    tile *found = NULL;
    TRY(tiles_find(wall, id, &found));
    TRY(members_use(wall, desc->stream));
    members_drop_use(wall, found->desc.stream);
    found->desc = *desc;
    wall->layout_stale = true;
    return VW_OK;
}

vw_result vw_tile_set_sized(vw_wall *wall, vw_id id, const vw_tile_desc *desc, size_t desc_size)
{
    REQUIRE_POINTER(wall);
    vw_tile_desc ours;
    TRY(read_desc(desc, desc_size, &ours));
    wall_lock(wall);
    return wall_unlock_changed(wall, replace(wall, id, &ours));
}

vw_result vw_tile_remove(vw_wall *wall, vw_id id)
{
    REQUIRE_POINTER(wall);
    wall_lock(wall);
    tile *found = NULL;
    const vw_result result = tiles_find(wall, id, &found);
    if (result == VW_OK) {
        overlays_remove_on(wall, id);
        members_drop_use(wall, found->desc.stream);
        ARRAY_REMOVE(wall->tiles, (size_t)(found - wall->tiles.items));
        wall->layout_stale = true;
    }
    return wall_unlock_changed(wall, result);
}
