/* The host's getters and controls. They only note what is wanted; the media's threads do it. */
#include "media/state.h"
#include "media/url.h"

#include <vidwall/tile.h>

static vw_result require_file(const vw_media *media, const char *action)
{
    REQUIRE_POINTER(media);
    if (media->desc.kind != VW_MEDIA_FILE)
        return os_fail(VW_ERROR_UNSUPPORTED, "%s: a camera cannot %s", media->shown_input, action);
    return VW_OK;
}

static vw_result refuse_going_back(vw_media *media)
{
    media_unlock(media);
    return os_fail(VW_ERROR_UNSUPPORTED, "%s: a pipe cannot go back", media->shown_input);
}

static vw_result finish_change(vw_media *media)
{
    media_wake(media);
    media_unlock(media);
    return VW_OK;
}

vw_stream *vw_media_stream(vw_media *media)
{
    return media ? media->stream : NULL;
}

vw_result vw_media_get_status_sized(vw_media *media, vw_media_status *status, size_t status_size)
{
    REQUIRE_POINTER(media);
    REQUIRE_POINTER(status);
    media_lock(media);
    vw_media_status now = media->status;
    group_describe(media->group, &now);
    media_unlock(media);
    os_write_sized(status, status_size, &now, sizeof now);
    return VW_OK;
}

vw_result vw_media_set_tile(vw_media *media, vw_id tile)
{
    REQUIRE_POINTER(media);
    vw_tile_desc unused;
    if (tile)
        TRY(vw_tile_get(media->wall, tile, &unused));
    media_lock(media);
    media->tile = tile;
    media_unlock(media);
    captions_update(media);
    return VW_OK;
}

vw_result vw_media_set_paused(vw_media *media, bool paused)
{
    REQUIRE_POINTER(media);
    group *files = media->group;
    media_lock(media);
    group_set_motion(files, paused, files->speed, files->loop);
    if (media->desc.kind == VW_MEDIA_CAMERA)
        (void)vw_clock_set_paused(vw_stream_clock(media->stream), paused);
    return finish_change(media);
}

vw_result vw_media_seek(vw_media *media, vw_time position)
{
    TRY(require_file(media, "seek"));
    group *files = media->group;
    media_lock(media);
    const moment now = group_now(files);
    if (MAX(position, 0) < now.time - now.lap_start && !group_is_seekable(files))
        return refuse_going_back(media);
    ARRAY_EACH (file, files->files)
        (*file)->member.steps = 0;
    group_seek(files, position);
    return finish_change(media);
}

vw_result vw_media_step(vw_media *media, int32_t frames)
{
    TRY(require_file(media, "step"));
    group *files = media->group;
    media_lock(media);
    if (frames < 0 && !group_is_seekable(files))
        return refuse_going_back(media);
    group_set_motion(files, true, files->speed, files->loop);
    media->member.steps += frames;
    return finish_change(media);
}

vw_result vw_media_set_speed(vw_media *media, double speed)
{
    TRY(require_file(media, "change speed"));
    REQUIRE_RANGE("speed", speed, VW_MEDIA_MIN_SPEED, VW_MEDIA_MAX_SPEED);
    media_lock(media);
    group_set_motion(media->group, media->group->paused, speed, media->group->loop);
    return finish_change(media);
}

vw_result vw_media_set_loop(vw_media *media, bool loop)
{
    TRY(require_file(media, "loop"));
    media_lock(media);
    group_set_motion(media->group, media->group->paused, media->group->speed, loop);
    return finish_change(media);
}

vw_result vw_media_set_sound(vw_media *media, bool on)
{
    REQUIRE_POINTER(media);
    media_lock(media);
    media->status.sound = on;
    return finish_change(media);
}

vw_result vw_media_set_volume(vw_media *media, double volume)
{
    REQUIRE_POINTER(media);
    REQUIRE_RANGE("volume", volume, 0, VW_MEDIA_MAX_VOLUME);
    media_lock(media);
    media->status.volume = volume;
    return finish_change(media);
}

vw_result vw_media_set_muted(vw_media *media, bool muted)
{
    REQUIRE_POINTER(media);
    media_lock(media);
    media->status.muted = muted;
    return finish_change(media);
}

vw_result vw_media_hide_subtitles(vw_media *media, bool hidden)
{
    REQUIRE_POINTER(media);
    media_lock(media);
    media->status.subtitles_hidden = hidden;
    media_unlock(media);
    captions_update(media);
    return VW_OK;
}

const char *vw_media_subtitle_file(vw_media *media)
{
    if (!media)
        return NULL;
    media_lock(media);
    const char *path = media->subtitle_file;
    media_unlock(media);
    return path;
}

vw_result vw_media_get_subtitle(vw_media *media, char *text, size_t size)
{
    REQUIRE_POINTER(media);
    REQUIRE_POINTER(text);
    REQUIRE(size > 0, "size is zero");
    media_lock(media);
    text_copy(text, size, media->subtitle);
    media_unlock(media);
    return VW_OK;
}

vw_result vw_media_set_feed(vw_media *media, vw_feed choice)
{
    REQUIRE_POINTER(media);
    REQUIRE_RANGE("choice", choice, VW_FEED_AUTO, VW_FEED_SUBSTREAM);
    media_lock(media);
    media->camera.choice = choice;
    return finish_change(media);
}
