#include "media/support/clips.h"

#include <stdio.h>

const char *clip(const char *name)
{
    static char paths[8][1024];
    static size_t next;
    char *path = paths[next++ % COUNT_OF(paths)];
    (void)snprintf(path, sizeof paths[0], "%s/%s", CLIPS_FOLDER, name);
    return path;
}

void nap(vw_time duration)
{
    os_sleep_until(os_deadline(duration));
}

void draw_now(vw_wall *wall)
{
    assert_ok(vw_wall_draw(wall, vw_now()));
}

void play_for(vw_wall *wall, vw_time duration)
{
    const vw_time end = os_deadline(duration);
    PLAY_UNTIL(wall, os_now() >= end);
}

vw_media *open_media(vw_wall *wall, vw_media_desc desc)
{
    vw_media *media = NULL;
    desc.hwdec = VW_HWDEC_OFF;
    desc.log = desc.log ? desc.log : test_log;
    assert_ok(vw_media_open(wall, &desc, &media));
    return media;
}

vw_media *open_still(vw_wall *wall, const char *name, vw_time position)
{
    test_context("%s at %.3f s", name, (double)position / VW_SECOND);
    return open_media(
        wall, (vw_media_desc){
                  .input = clip(name), .paused = true, .start = position, .sound = VW_SOUND_OFF});
}

const vw_media_status *status_of(vw_media *media)
{
    static vw_media_status status;
    assert_ok(vw_media_get_status(media, &status));
    return &status;
}

const char *subtitle_of(vw_media *media)
{
    static char text[256];
    assert_ok(vw_media_get_subtitle(media, text, sizeof text));
    return text;
}

vw_stream_stats stats_of(vw_media *media)
{
    return test_stream_stats(vw_media_stream(media));
}

static vw_image snapshot(vw_wall *wall, vw_media *media)
{
    vw_image image = {0};
    assert_ok(vw_wall_snapshot_stream(wall, vw_media_stream(media), &image));
    return image;
}

vw_image picture_of(vw_wall *wall, vw_media *media)
{
    assert_ok(vw_media_wait(media, PATIENCE));
    draw_now(wall);
    return snapshot(wall, media);
}

static int digit_at(const vw_image *image, int x)
{
    const int luma = test_pixel_at(image, x, image->height / 2).channels[1] * 219 / 255;
    return (luma + 6) / 13;
}

int frame_showing(vw_wall *wall, vw_media *media)
{
    vw_image image = snapshot(wall, media);
    const int number =
        digit_at(&image, image.width / 4) + 16 * digit_at(&image, image.width * 3 / 4);
    vw_image_free(&image);
    return number;
}

int frame_of(vw_wall *wall, vw_media *media)
{
    assert_ok(vw_media_wait(media, PATIENCE));
    draw_now(wall);
    return frame_showing(wall, media);
}

static os_mutex log_lock;
static char log_text[1 << 20];

void keep_log(void *user, vw_log_level level, const char *message)
{
    test_log(user, level, message);
    os_lock(&log_lock);
    const size_t length = strlen(log_text);
    (void)snprintf(log_text + length, sizeof log_text - length, "%s\n", message);
    os_unlock(&log_lock);
}

bool log_has(const char *words)
{
    os_lock(&log_lock);
    const bool found = strstr(log_text, words) != NULL;
    os_unlock(&log_lock);
    return found;
}
