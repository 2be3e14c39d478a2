/* Opening, waiting for and closing a media. */
#include "media/ffmpeg_log.h"
#include "media/file.h"
#include "media/input.h"
#include "media/state.h"
#include "media/url.h"

#include <libavutil/avstring.h>
#include <string.h>

enum { LONGEST_INPUT = 32767, FILE_QUEUE_LENGTH = 6 };

static const vw_time close_patience = 500 * VW_MILLISECOND;
static const vw_time hour = 3600 * VW_SECOND;

static vw_result check_raw(const vw_media_desc *desc)
{
    if (desc->raw_format == VW_FORMAT_NONE) {
        REQUIRE(!desc->raw_width && !desc->raw_height && desc->raw_rate == 0,
                "raw_width, raw_height and raw_rate need a raw_format");
        return VW_OK;
    }
    REQUIRE(desc->kind == VW_MEDIA_FILE, "raw_format is for files, not cameras");
    REQUIRE(vw_format_name(desc->raw_format), "raw_format is %d, which is no format",
            (int)desc->raw_format);
    REQUIRE(desc->raw_width > 0 && desc->raw_height > 0,
            "raw_width and raw_height are %dx%d, but must be positive", desc->raw_width,
            desc->raw_height);
    if (desc->raw_rate != 0)
        REQUIRE_RANGE("raw_rate", desc->raw_rate, 0.001, 10000);
    size_t bytes = 0;
    return vw_format_frame_bytes(desc->raw_format, desc->raw_width, desc->raw_height, &bytes);
}

static vw_result check_desc(const vw_media_desc *desc)
{
    REQUIRE(desc->input && desc->input[0], "input is missing or empty");
    if (strnlen(desc->input, LONGEST_INPUT + 1) > LONGEST_INPUT)
        return os_fail(VW_ERROR_LIMIT, "input is longer than %d bytes", LONGEST_INPUT);
    REQUIRE_RANGE("kind", desc->kind, VW_MEDIA_AUTO, VW_MEDIA_CAMERA);
    REQUIRE_RANGE("matrix", desc->matrix, VW_MATRIX_AUTO, VW_MATRIX_BT2020);
    REQUIRE_RANGE("range", desc->range, VW_RANGE_AUTO, VW_RANGE_FULL);
    REQUIRE_RANGE("sound", desc->sound, VW_SOUND_AUTO, VW_SOUND_OFF);
    REQUIRE_RANGE("hwdec", desc->hwdec, VW_HWDEC_AUTO, VW_HWDEC_OFF);
    REQUIRE_RANGE("max_latency", desc->max_latency, 0, hour);
    REQUIRE_RANGE("frozen_after", desc->frozen_after, 0, hour);
    const bool is_file = desc->kind == VW_MEDIA_FILE;
    REQUIRE(!desc->substream || (!is_file && desc->substream[0]),
            "substream is for cameras, and cannot be empty");
    REQUIRE(!desc->in_step_with || (is_file && desc->in_step_with->desc.kind == VW_MEDIA_FILE),
            "in_step_with is for files, not cameras");
    return check_raw(desc);
}

static bool copy_text(const char **to, const char *from)
{
    *to = from ? os_copy_text(from) : NULL;
    return *to || !from;
}

static vw_result take_desc(vw_media *media, const vw_media_desc *desc)
{
    vw_media_desc *own = &media->desc;
    *own = *desc;
    own->name = NULL;
    own->in_step_with = NULL;
    own->frozen_after = desc->frozen_after ? desc->frozen_after : 2 * VW_SECOND;
    own->max_latency = desc->max_latency ? desc->max_latency : 200 * VW_MILLISECOND;
    bool copied = copy_text(&own->input, desc->input);
    copied &= copy_text(&own->substream, desc->substream);
    copied &= copy_text(&own->subtitle_file, desc->subtitle_file);
    copied &= copy_text(&own->trusted_certificates, desc->trusted_certificates);

    /* Cut, so that a message has room for its cause. */
    char shown[VW_MEDIA_TEXT_BYTES * 3 / 4];
    vw_media_redact(strcmp(desc->input, "-") == 0 ? "standard input" : desc->input, shown,
                    sizeof shown);
    if (!url_is_url(shown) && strpbrk(shown, "@=") && !input_exists(desc->input))
        url_blot_mistyped(shown, sizeof shown);
    media->shown_input = os_copy_text(shown);
    const char *name = url_is_url(shown) ? shown : av_basename(shown);
    vw_media_redact(desc->name ? desc->name : name, media->status.name, sizeof media->status.name);
    return copied && media->shown_input ? VW_OK : VW_ERROR_MEMORY;
}

static vw_result start(vw_media *media)
{
    const vw_media_desc *desc = &media->desc;
    const bool is_file = desc->kind == VW_MEDIA_FILE;
    /* A file's timeline has no jumps to close up, however long a picture stays. */
    const vw_stream_desc file_stream = {.mode = VW_STREAM_TIMED,
                                        .queue_length = FILE_QUEUE_LENGTH,
                                        .clock = media->group->clock,
                                        .max_gap = LATEST_TIME};
    const vw_stream_desc camera_stream = {.no_pixel_masks = desc->substream != NULL,
                                          .max_latency = desc->max_latency,
                                          .stale_after = desc->frozen_after};
    vw_stream_desc stream = is_file ? file_stream : camera_stream;
    stream.no_tile = desc->no_tile;
    stream.user = desc->stream_user;
    TRY(vw_stream_create(media->wall, &stream, &media->stream));

    media->tile = vw_stream_tile(media->stream);
    media->status.kind = desc->kind;
    media->status.since = os_now();
    media->status.volume = 1;
    media->status.sound = desc->sound == VW_SOUND_AUTO ? is_file : desc->sound == VW_SOUND_ON;
    media->status.subtitles_hidden = desc->hide_subtitles;

    ffmpeg_log_install();
    media_lock(media);
    const vw_result result = is_file ? file_start(media) : camera_start(media);
    media->opened = result == VW_OK && (!is_file || desc->no_wait);
    media_unlock(media);
    return result;
}

/* Needs the lock. Waiting there for the media, or for those in step with it, would never end. */
static bool is_in_callback(vw_media *media)
{
    bool found = media->announcer == os_thread_id();
    ARRAY_EACH (file, media->group->files)
        found |= (*file)->announcer == os_thread_id();
    return found;
}

static vw_result await_opening(vw_media *media)
{
    media_lock(media);
    while (!media->opened && media->status.state != VW_MEDIA_FAILED) {
        media_await(media, VW_FOREVER);
        media->opened |= media->member.landed && is_in_callback(media);
    }
    const vw_result result =
        media->opened ? VW_OK : vw_set_last_error(media->status.error, media->status.message);
    media_unlock(media);
    return result;
}

vw_result vw_media_open_sized(vw_wall *wall, const vw_media_desc *desc, size_t desc_size,
                              vw_media **media)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(desc);
    REQUIRE_POINTER(media);
    vw_media_desc settings;
    TRY(os_read_sized(&settings, sizeof settings, desc, desc_size, "desc"));
    if (settings.kind == VW_MEDIA_AUTO)
        settings.kind = settings.raw_format ? VW_MEDIA_FILE : vw_media_kind_of(settings.input);
    TRY(check_desc(&settings));

    vw_media *made = os_alloc(sizeof *made);
    vw_result result = made ? group_get(&settings, &made->group) : VW_ERROR_MEMORY;
    if (result != VW_OK) {
        os_free(made);
        return result;
    }
    made->wall = wall;
    made->references = 1;
    result = take_desc(made, &settings);
    if (result == VW_OK)
        result = start(made);
    if (result == VW_OK)
        result = await_opening(made);
    if (result == VW_OK) {
        *media = made;
        return VW_OK;
    }
    char cause[OS_MESSAGE_BYTES];
    text_copy(cause, sizeof cause, vw_last_error());
    vw_media_close(made);
    return vw_set_last_error(result, cause);
}

void vw_media_stop(vw_media *media)
{
    if (!media)
        return;
    media_lock(media);
    media->stopped = true;
    group_leave(media);
    media_set_state(media, VW_MEDIA_FAILED, VW_ERROR_CLOSED, "Stopped");
    media_wake(media);
    media_unlock(media);
    vw_stream_close(media->stream);
    if (media->stream)
        (void)vw_stream_flush(media->stream, VW_FLUSH_KEEP_PICTURE);
}

/* A thread that is left inside a GPU's driver could hang the process as it exits. */
static vw_time extra_patience(const vw_media *media)
{
    return media->has_used_gpu && !media->announcer ? 10 * VW_SECOND : 0;
}

void vw_media_close(vw_media *media)
{
    if (!media)
        return;
    media_lock(media);
    media->closed = true; /* first, so that the stop raises no event */
    media_unlock(media);
    vw_media_stop(media);
    group *files = media->group;
    const vw_time deadline = os_deadline(close_patience);

    media_lock(media);
    while (media->entered)
        os_wait_responsive(&files->changed, &files->lock, VW_FOREVER);
    media_unlock(media);
    captions_remove(media);
    vw_stream_destroy(media->stream);

    media_lock(media);
    while (media->references > 1 && media->announcer != os_thread_id() &&
           os_wait_responsive(&files->changed, &files->lock, deadline + extra_patience(media))) {
    }
    media_unlock(media);
    media_release(media);
}

static bool is_in_trouble(const vw_media *media)
{
    return media->status.state == VW_MEDIA_FAILED || media->status.state == VW_MEDIA_RECONNECTING;
}

static bool has_picture(vw_media *media)
{
    vw_media_status status = media->status;
    group_describe(media->group, &status);
    return status.state != VW_MEDIA_OPENING && !status.seeking;
}

vw_result vw_media_wait(vw_media *media, vw_time timeout)
{
    REQUIRE_POINTER(media);
    REQUIRE(timeout >= 0, "timeout is negative");
    media_lock(media);
    const vw_time deadline = os_deadline(is_in_callback(media) ? 0 : timeout);
    media->entered++; /* so that another thread may close it meanwhile */
    while (!is_in_trouble(media) && !has_picture(media) && media_await(media, deadline)) {
    }
    vw_result result = VW_OK;
    if (is_in_trouble(media))
        result = vw_set_last_error(media->status.error, media->status.message);
    else if (!has_picture(media))
        result = os_fail(VW_ERROR_TIMEOUT, "%s: no picture yet", media->shown_input);
    media_unlock(media);

    char cause[OS_MESSAGE_BYTES];
    text_copy(cause, sizeof cause, vw_last_error());
    captions_update(media);
    media_leave(media);
    return vw_set_last_error(result, cause);
}
