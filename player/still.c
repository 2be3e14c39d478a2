#include "still.h"

#include "events.h"
#include "outages.h"
#include "view.h"

#define CAMERA_PATIENCE (10 * VW_SECOND)
#define RECOVERY_PATIENCE (10 * VW_SECOND)
#define DRAW_INTERVAL (20 * VW_MILLISECOND)

static void draw_until(const show *shown, vw_time end)
{
    while (vw_now() < end && !events_interrupted()) {
        vw_wall_draw(shown->wall, vw_now());
        events_wait(SDL_min(end, vw_now() + DRAW_INTERVAL), NULL);
    }
}

/* A missing camera spoils its own tile only, so one picture on the wall is enough. */
static bool await_cameras(show *shown)
{
    vw_time deadline = vw_now() + CAMERA_PATIENCE;
    bool any_picture = false;
    bool any_camera = false;
    EACH_SOURCE (each, &shown->sources) {
        bool is_camera = each->media && !source_is_file(each);
        any_camera = any_camera || is_camera;
        if (!is_camera || show_await_picture(each, deadline))
            any_picture = true;
        else if (source_status(each).state == VW_MEDIA_OPENING && !events_interrupted())
            complain("%s: no picture came in time", source_name(each).text);
    }
    if (any_camera && any_picture)
        draw_until(shown, shown->started + shown->options->at);
    show_report_changes(shown);
    return any_picture;
}

static bool draw(const show *shown)
{
    vw_time deadline = vw_now() + RECOVERY_PATIENCE;
    vw_result result = vw_wall_draw(shown->wall, vw_now());
    while (result == VW_ERROR_DEVICE_LOST && vw_now() < deadline && !events_interrupted()) {
        events_wait(vw_now() + DRAW_INTERVAL, NULL);
        result = vw_wall_draw(shown->wall, vw_now());
    }
    if (result != VW_OK)
        return complain("%s", vw_last_error());
    EACH_SOURCE (each, &shown->sources)
        if (source_stream_stats(each).error != VW_OK)
            return complain("%s: the GPU could not draw its picture", source_name(each).text);
    return true;
}

bool still_draw(show *shown)
{
    if (!show_open(shown, true))
        return false;
    bool ready = events_interrupted() || await_cameras(shown);
    if (events_interrupted())
        return complain("interrupted before the picture was made");
    if (!ready)
        return false;
    if (shown->demo)
        demo_paint(shown->demo, shown->options->at);
    extent size = show_natural_size(shown);
    if (vw_wall_resize(shown->wall, size.width, size.height) != VW_OK)
        return complain("%s", vw_last_error());
    view_apply(shown);
    outages_update(shown);
    /* Subtitles are sized for their tiles. */
    EACH_SOURCE (each, &shown->sources)
        if (source_is_file(each))
            show_await_picture(each, VW_FOREVER);
    if (shown->options->loss_interval &&
        (!draw(shown) || vw_wall_simulate_loss(shown->wall) != VW_OK))
        return false;
    return draw(shown);
}

bool still_save(vw_wall *wall, const char *path)
{
    vw_image image = {0};
    bool saved =
        (vw_wall_snapshot(wall, &image) == VW_OK && vw_image_save_png(&image, path) == VW_OK) ||
        complain("%s", phrase_safe(vw_last_error()).text);
    vw_image_free(&image);
    return saved;
}
