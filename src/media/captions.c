#include "media/captions.h"

#include "media/state.h"
#include "media/url.h"

#include <math.h>
#include <string.h>
#include <vidwall/overlay.h>
#include <vidwall/tile.h>
#include <vidwall/wall.h>

static const vw_time check_interval = 100 * VW_MILLISECOND;

/* The tile's height at 96 DPI, or that of the 16:9 picture that fits a narrow one. */
static float measure_tile(vw_wall *wall, vw_id tile)
{
    vw_placement placement = {0};
    vw_wall_stats stats = {0};
    (void)vw_tile_get_placement(wall, tile, &placement);
    (void)vw_wall_get_stats(wall, &stats);
    const float height = fminf((float)placement.tile.height, (float)placement.tile.width * 9 / 16);
    return stats.scale > 0 ? height / stats.scale : height;
}

static vw_overlay_desc subtitle_overlay(float height)
{
    return (vw_overlay_desc){.anchor = VW_ANCHOR_BOTTOM,
                             .area = {.y = 0.05F, .width = 0.9F},
                             .unit = VW_UNIT_FRACTION,
                             .size = roundf(CLAMP(height / 18, 11, 200)),
                             .outline = {0, 0, 0, 255}};
}

static vw_overlay_desc status_overlay(float height)
{
    return (vw_overlay_desc){.anchor = VW_ANCHOR_CENTER,
                             .area = {.width = 0.9F},
                             .unit = VW_UNIT_FRACTION,
                             .size = roundf(CLAMP(height / 14, 11, 28)),
                             .outline = {0, 0, 0, 255}};
}

/* NULL removes it. False if there is no memory; a tile that is gone is no failure. */
static bool place(vw_wall *wall, vw_id *overlay, const vw_overlay_desc *desc)
{
    if (*overlay && desc && vw_overlay_set(wall, *overlay, desc) == VW_OK)
        return true;
    if (*overlay)
        (void)vw_overlay_remove(wall, *overlay);
    *overlay = 0;
    return !desc || vw_overlay_add(wall, desc, overlay) != VW_ERROR_MEMORY;
}

static void show(vw_media *media, vw_id tile, const char *text, bool shaded)
{
    captions *own = &media->captions;
    vw_overlay_desc desc = {0};
    if (text[0]) {
        const float height = measure_tile(media->wall, tile);
        desc =
            media->desc.kind == VW_MEDIA_CAMERA ? status_overlay(height) : subtitle_overlay(height);
    }
    desc.tile = tile;
    desc.text = text;

    const uint64_t look[] = {tile, (uint64_t)desc.size, shaded};
    const uint64_t hash = os_hash(os_hash(0, look, sizeof look), text, strlen(text));
    if (hash == own->shown)
        return;
    /* Under the host's labels. */
    const vw_overlay_desc shade = {.tile = tile, .z = -1, .box = {0, 0, 0, 150}};
    own->incomplete = !place(media->wall, &own->shade, shaded ? &shade : NULL);
    own->incomplete |= !place(media->wall, &own->text, text[0] ? &desc : NULL);
    own->shown = own->incomplete ? 0 : hash;
}

void captions_update(vw_media *media)
{
    if (!media_enter(media))
        return;
    os_lock(&media->captions.lock);
    media->captions.checked_at = os_now();

    char text[SUBTITLE_BYTES] = "";
    media_lock(media);
    const vw_id tile = media->tile;
    const vw_media_status *status = &media->status;
    const bool is_camera = media->desc.kind == VW_MEDIA_CAMERA;
    if (tile && !(is_camera ? media->desc.hide_status : status->subtitles_hidden))
        text_copy(text, sizeof text, is_camera ? status->message : media->subtitle);
    const bool shaded = is_camera && text[0] && status->display_width > 0;
    media_unlock(media);

    show(media, tile, text, shaded);
    os_unlock(&media->captions.lock);
    media_leave(media);
}

void captions_follow_tile(vw_media *media)
{
    os_lock(&media->captions.lock);
    const bool due = (media->captions.text || media->captions.incomplete) &&
                     os_now() - media->captions.checked_at >= check_interval;
    os_unlock(&media->captions.lock);
    if (due)
        captions_update(media);
}

void captions_remove(vw_media *media)
{
    os_lock(&media->captions.lock);
    place(media->wall, &media->captions.shade, NULL);
    place(media->wall, &media->captions.text, NULL);
    os_unlock(&media->captions.lock);
}
