#include "media/camera.h"

#include "media/feed.h"
#include "media/state.h"

#include <stdio.h>
#include <vidwall/tile.h>

static const vw_time watch_interval = 50 * VW_MILLISECOND;
/* When one of the two URLs has been down this long, the other is tried too. */
static const vw_time patience_with_one_url = 3 * VW_SECOND;
/* Two limits, so that a tile near one does not keep changing feeds. */
static const double enlargement_to_leave_substream = 1.25;
static const double enlargement_to_return = 1.15;

static vw_result start_feed(vw_media *media, bool is_substream, feed **slot)
{
    feed *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->media = media;
    made->is_substream = is_substream;
    made->alive_at = os_now();
    const vw_result result = media_start_thread(media, "vidwall camera", feed_run, made);
    if (result == VW_OK)
        *slot = made;
    else
        os_free(made);
    return result;
}

static void cancel(feed **slot)
{
    if (*slot) {
        (*slot)->cancelled = true;
        media_wake((*slot)->media);
    }
    *slot = NULL;
}

vw_result camera_start(vw_media *media)
{
    media_set_state(media, VW_MEDIA_OPENING, VW_OK, "Connecting\xE2\x80\xA6");
    return start_feed(media, media->desc.substream != NULL, &media->camera.current);
}

static double pixels_on_tile(vw_media *media, vw_id tile)
{
    vw_placement placement = {0};
    if (tile && media_enter(media)) {
        (void)vw_tile_get_placement(media->wall, tile, &placement);
        media_leave(media);
    }
    return (double)placement.picture.width * placement.picture.height;
}

static bool wants_substream(const vw_media *media, double shown_pixels)
{
    const camera *own = &media->camera;
    if (!media->desc.substream || own->choice != VW_FEED_AUTO)
        return media->desc.substream && own->choice == VW_FEED_SUBSTREAM;
    const double most =
        own->current->is_substream ? enlargement_to_leave_substream : enlargement_to_return;
    return own->substream_pixels == 0 || shown_pixels <= own->substream_pixels * most * most;
}

static void supervise(vw_media *media, double shown_pixels)
{
    camera *own = &media->camera;
    const feed *current = own->current;
    const vw_time quiet = os_now() - current->alive_at;
    const bool frozen = current->delivering && quiet > media->desc.frozen_after;
    if (frozen) {
        own->lost = true;
        media_set_state(media, VW_MEDIA_FROZEN, VW_ERROR_TIMEOUT,
                        "Frozen: no pictures are arriving");
    }

    bool substream = wants_substream(media, shown_pixels);
    if (media->desc.substream && own->choice == VW_FEED_AUTO && !current->delivering &&
        quiet > patience_with_one_url)
        substream = !current->is_substream;
    const bool needs_next = frozen || substream != current->is_substream;
    if (own->next && (!needs_next || own->next->is_substream != substream))
        cancel(&own->next);
    if (needs_next && !own->next)
        (void)start_feed(media, substream, &own->next);
}

void camera_watch(feed *own)
{
    vw_media *media = own->media;
    const vw_time now = os_now();
    media_lock(media);
    const bool due = media->camera.current == own && !media->stopped &&
                     now - media->camera.watched_at >= watch_interval;
    const vw_id tile = media->desc.substream ? media->tile : 0;
    if (due)
        media->camera.watched_at = now;
    media_unlock(media);
    if (!due)
        return;

    const double shown_pixels = pixels_on_tile(media, tile);
    media_lock(media);
    if (media->camera.current == own && !media->stopped)
        supervise(media, shown_pixels);
    media_unlock(media);
    media_announce(media);
}

bool camera_claim(feed *own)
{
    vw_media *media = own->media;
    camera *whole = &media->camera;
    media_lock(media);
    const bool wanted = !own->cancelled && !media->stopped;
    if (wanted && whole->next == own) {
        cancel(&whole->current);
        whole->current = own;
        whole->next = NULL;
    }
    if (wanted && !own->delivering) {
        (void)vw_stream_flush(media->stream, VW_FLUSH_KEEP_PICTURE);
        own->delivering = true;
        media->status.reconnects += whole->lost;
        media->status.on_substream = own->is_substream;
    }
    media_unlock(media);
    return wanted;
}

void camera_note_alive(feed *own)
{
    vw_media *media = own->media;
    media_lock(media);
    const bool counts = media->camera.current == own && own->delivering;
    const bool is_news = counts && media->status.state != VW_MEDIA_PLAYING;
    if (counts) {
        own->alive_at = os_now();
        media->camera.lost = false;
        if (own->is_substream)
            media->camera.substream_pixels =
                (double)media->status.display_width * media->status.display_height;
    }
    if (is_news)
        media_set_state(media, VW_MEDIA_PLAYING, VW_OK, "");
    media_unlock(media);
    if (is_news)
        media_announce(media);
}

bool camera_note_loss(feed *own, vw_result error, bool for_good)
{
    vw_media *media = own->media;
    camera *whole = &media->camera;
    char message[OS_MESSAGE_BYTES];
    media_lock(media);
    const bool had_picture = media->status.display_width > 0;
    (void)snprintf(message, sizeof message, "%s: %s",
                   had_picture && !for_good ? "Reconnecting" : "Cannot connect", vw_last_error());
    const bool is_current = whole->current == own;
    if (own->delivering)
        own->alive_at = os_now();
    own->delivering = false;
    if (is_current) {
        whole->lost = had_picture;
        media->status.audible = false;
        media_set_state(media, for_good ? VW_MEDIA_FAILED : VW_MEDIA_RECONNECTING, error, message);
    }
    if (is_current && for_good) {
        cancel(&whole->current);
        cancel(&whole->next);
    }
    const bool in_background = media->status.state == VW_MEDIA_PLAYING;
    media_unlock(media);

    if (is_current)
        media_announce(media);
    else if (!own->cancelled)
        media_log(media, VW_LOG_INFO, "second connection: %s", message);
    return in_background;
}

bool camera_is_current(feed *own)
{
    media_lock(own->media);
    const bool is_current = own->media->camera.current == own;
    media_unlock(own->media);
    return is_current;
}

void camera_forget(feed *own)
{
    camera *whole = &own->media->camera;
    media_lock(own->media);
    if (whole->current == own)
        whole->current = NULL;
    if (whole->next == own)
        whole->next = NULL;
    media_unlock(own->media);
}
