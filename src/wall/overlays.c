/* Keeping a wall's overlays. */
#include "canvas/image_check.h"
#include "canvas/text_check.h"
#include "wall/internal.h"

#include <stdlib.h>

enum { MAX_OUTLINE_WIDTH = 256 };

static void free_content(overlay *entry)
{
    os_free((void *)entry->desc.text);
    os_free((void *)entry->desc.font);
    frame_release(entry->bitmap);
}

static vw_result check_desc(const vw_overlay_desc *desc)
{
    REQUIRE(!!desc->text + !!desc->image + !!desc->draw <= 1,
            "give only one of desc.text, desc.image and desc.draw");
    REQUIRE_RANGE("desc.anchor", desc->anchor, 0, VW_ANCHOR_BOTTOM_RIGHT);
    REQUIRE_RANGE("desc.unit", desc->unit, 0, VW_UNIT_FRACTION);
    REQUIRE_RANGE("desc.opacity", desc->opacity, 0, 1);
    REQUIRE_RANGE("desc.size", desc->size, 0, TEXT_MAX_SIZE);
    REQUIRE_RANGE("desc.outline_width", desc->outline_width, 0, MAX_OUTLINE_WIDTH);
    TRY(check_area("desc.area", desc->area));
    return desc->text
               ? text_check(&(vw_text){.text = desc->text, .font = desc->font, .size = desc->size})
               : VW_OK;
}

static vw_result copy_content(const vw_overlay_desc *desc, overlay *made)
{
    made->desc.text = made->desc.font = NULL;
    made->desc.image = NULL;
    if (desc->image) {
        vw_image image;
        TRY(image_check(desc->image, "desc.image", &image));
        REQUIRE(image.pixels != VW_PIXELS_RGB10A2, "desc.image.pixels must be an 8-bit format");
        made->straight_alpha = image.straight_alpha;
        return frame_from_image(&image, &made->bitmap);
    }
    if (!desc->text)
        return VW_OK;
    made->desc.text = os_copy_text(desc->text);
    made->desc.font = desc->font ? os_copy_text(desc->font) : NULL;
    return made->desc.text && (made->desc.font || !desc->font) ? VW_OK : VW_ERROR_MEMORY;
}

static vw_result find(vw_wall *wall, vw_id id, overlay **found)
{
    *found = ARRAY_FIND(wall->overlays, id);
    return *found ? VW_OK
                  : os_fail(VW_ERROR_NOT_FOUND, "there is no overlay %llu on this wall",
                            (unsigned long long)id);
}

static vw_result append_empty(vw_wall *wall, overlay **added)
{
    const size_t count = wall->overlays.count + 1;
    if (count > VW_MAX_OVERLAYS)
        return os_fail(VW_ERROR_LIMIT, "the wall has reached its limit of %d overlays",
                       VW_MAX_OVERLAYS);
    wall->overlays_stale = true;
    if (!ARRAY_RESERVE(wall->stacked_overlays, count) ||
        !ARRAY_PUSH(wall->overlays, (overlay){.id = os_unique()}))
        return VW_ERROR_MEMORY;
    *added = &wall->overlays.items[count - 1];
    return VW_OK;
}

/* Swaps `made` with the overlay `*id`, or with a new one. */
static vw_result swap_in(vw_wall *wall, bool adding, vw_id *id, overlay *made)
{
    tile *under = NULL;
    if (made->desc.tile)
        TRY(tiles_find(wall, made->desc.tile, &under));
    overlay *slot = NULL;
    TRY(adding ? append_empty(wall, &slot) : find(wall, *id, &slot));
    const overlay old = *slot;
    wall->overlays_stale |= old.desc.tile != made->desc.tile || old.desc.z != made->desc.z ||
                            old.desc.hidden != made->desc.hidden;
    *id = made->id = old.id;
    made->under = old.under;
    *slot = *made;
    *made = old;
    return VW_OK;
}

static vw_result store(vw_wall *wall, bool adding, vw_id *id, const vw_overlay_desc *given,
                       size_t given_size)
{
    REQUIRE_POINTER(wall);
    REQUIRE(given, "desc is NULL");
    vw_overlay_desc desc;
    TRY(os_read_sized(&desc, sizeof desc, given, given_size, "desc"));
    TRY(check_desc(&desc));
    desc.opacity = desc.opacity > 0 ? desc.opacity : 1;
    overlay made = {.desc = desc, .layer_id = desc.draw ? os_unique() : 0};
    vw_result result = copy_content(&desc, &made);
    if (result == VW_OK) {
        wall_lock(wall);
        result = wall_unlock_changed(wall, swap_in(wall, adding, id, &made));
    }
    free_content(&made);
    return result;
}

vw_result vw_overlay_add_sized(vw_wall *wall, const vw_overlay_desc *desc, size_t desc_size,
                               vw_id *id)
{
    vw_id unwanted = 0;
    return store(wall, true, id ? id : &unwanted, desc, desc_size);
}

vw_result vw_overlay_set_sized(vw_wall *wall, vw_id id, const vw_overlay_desc *desc,
                               size_t desc_size)
{
    return store(wall, false, &id, desc, desc_size);
}

vw_result vw_overlay_remove(vw_wall *wall, vw_id id)
{
    REQUIRE_POINTER(wall);
    wall_lock(wall);
    overlay *found = NULL;
    const vw_result result = find(wall, id, &found);
    if (result == VW_OK) {
        free_content(found);
        ARRAY_REMOVE(wall->overlays, (size_t)(found - wall->overlays.items));
        wall->overlays_stale = true;
    }
    return wall_unlock_changed(wall, result);
}

static bool free_if_on(overlay *entry, vw_id tile_id)
{
    if (entry->desc.tile == tile_id)
        free_content(entry);
    return entry->desc.tile == tile_id;
}

void overlays_remove_on(vw_wall *wall, vw_id tile_id)
{
    ARRAY_FILTER(entry, wall->overlays, !free_if_on(entry, tile_id));
    wall->overlays_stale = true;
}

void overlays_free(vw_wall *wall)
{
    ARRAY_EACH (entry, wall->overlays)
        free_content(entry);
    ARRAY_FREE(wall->overlays);
    ARRAY_FREE(wall->stacked_overlays);
}

static size_t rank_of(const overlay *entry)
{
    return entry->under ? entry->under->rank : SIZE_MAX;
}

static int compare_stacking(const void *a, const void *b)
{
    const overlay *left = *(overlay *const *)a;
    const overlay *right = *(overlay *const *)b;
    if (rank_of(left) != rank_of(right))
        return rank_of(left) < rank_of(right) ? -1 : 1;
    if (left->desc.z != right->desc.z)
        return left->desc.z < right->desc.z ? -1 : 1;
    return (left->id > right->id) - (left->id < right->id);
}

void overlays_stack(vw_wall *wall)
{
    if (!wall->overlays_stale)
        return;
    wall->stacked_overlays.count = 0;
    ARRAY_EACH (entry, wall->overlays) {
        entry->under = ARRAY_FIND(wall->tiles, entry->desc.tile);
        if (!entry->desc.hidden && !(entry->under && entry->under->desc.hidden))
            wall->stacked_overlays.items[wall->stacked_overlays.count++] = entry;
    }
    if (wall->stacked_overlays.count)
        qsort(wall->stacked_overlays.items, wall->stacked_overlays.count, sizeof(overlay *),
              compare_stacking);
    wall->overlays_stale = false;
}
