/* "Show what is due at this time": the one step that the render thread and a host's loop repeat. */
#include "wall/internal.h"

#define RETRY_INTERVAL (250 * VW_MILLISECOND)
#define GARBAGE_INTERVAL (100 * VW_MILLISECOND)
/* A wall that shows a still picture must notice a dead device too. */
#define HEALTH_INTERVAL VW_SECOND

void draw_again_by(vw_wall *wall, vw_time time)
{
    wall->next_work = MIN(wall->next_work, time);
}

vw_result draw_prepare(vw_wall *wall, vw_time time)
{
    wall->time = time;
    wall->next_work = time + HEALTH_INTERVAL;
    target_check_window(wall);
    vw_result result = recovery_ensure_device(wall);
    if (result == VW_OK)
        result = recovery_check(wall, sharing_poll_inputs(wall));

    /* Queues move on whether or not anything can be drawn. */
    frame *released = NULL;
    wall_lock(wall);
    members_advance(wall, &released);
    os_unlock(&wall->lock);
    frame_release_list(released);
    return result == VW_OK ? result : recovery_require_device(wall);
}

/* Once for each kind in a row: a wall retries for months. */
static void log_failure(vw_wall *wall, vw_result result)
{
    if (result != VW_OK && result != wall->logged_failure)
        os_log(&wall->log, VW_LOG_ERROR, "cannot draw, and will keep trying: %s", vw_last_error());
    wall->logged_failure = result;
}

static vw_result draw_scene(vw_wall *wall)
{
    wall_lock(wall);
    if (!wall->changed && !wall->unfinished && !wall->style.continuous)
        return wall_unlock(wall, VW_OK);
    if (!wall->width || !wall->height)
        return wall_unlock(wall, VW_OK);
    if (wall->style.continuous)
        draw_again_by(wall, wall->time);
    vw_result result = wall_unlock(wall, scene_build(wall));
    if (result == VW_OK)
        result = renderer_draw(wall->renderer, &wall->scene);
    wall->unfinished = result != VW_OK;
    if (result == VW_OK) {
        wall->scene.redraw = false;
        wall_lock(wall);
        members_report(wall);
        os_unlock(&wall->lock);
    }
    scene_release(wall);
    sharing_report_output(wall, result);

    /* A target that is busy is no failure: the picture goes out as soon as it is free. */
    if (result == VW_ERROR_TIMEOUT || result == VW_ERROR_PEER_GONE) {
        draw_again_by(wall, wall->time);
        return VW_OK;
    }
    if (wall->unfinished)
        draw_again_by(wall, wall->time + (result == wall->logged_failure ? RETRY_INTERVAL : 0));
    if (result != VW_ERROR_DEVICE_LOST)
        log_failure(wall, result);
    return result;
}

vw_result draw_at(vw_wall *wall, vw_time time)
{
    wall->drawn = true;
    TRY(draw_prepare(wall, time));
    if (wall->showing)
        TRY(recovery_check(wall, draw_scene(wall)));
    TRY(recovery_picture_complete(wall));
    TRY(recovery_check(wall, snapshot_download_still_textures(wall)));
    if (renderer_holds_garbage(wall->renderer))
        draw_again_by(wall, time + GARBAGE_INTERVAL);
    return VW_OK;
}

static vw_result draw_for_host(vw_wall *wall, vw_time time)
{
    REQUIRE(!wall->drawn || time >= wall->time, "time is %lld, before the last draw's %lld",
            (long long)time, (long long)wall->time);
    return draw_at(wall, time);
}

vw_result vw_wall_draw(vw_wall *wall, vw_time time)
{
    REQUIRE_POINTER(wall);
    REQUIRE_RANGE("time", time, -TIME_LIMIT, TIME_LIMIT);
    if (!wall->desc.manual)
        return os_fail(
            VW_ERROR_STATE,
            "the wall has a render thread; create it with desc.manual to draw it yourself");
    TRY(gate_enter(wall));
    wall_retain(wall);
    const vw_result result = gate_leave(wall, draw_for_host(wall, time));
    events_deliver(wall);
    wall_release(wall);
    return result;
}

vw_result vw_wall_finish(vw_wall *wall)
{
    TRY(gate_enter(wall));
    vw_result result = recovery_require_device(wall);
    if (result == VW_OK)
        result = recovery_check(wall, renderer_collect(wall->renderer, true));
    return gate_leave(wall, result);
}
