#include "wall/internal.h"

#include <stdio.h>

static vw_result enter(vw_wall *wall, bool destroying)
{
    const uintptr_t self = os_thread_id();
    wall_retain(wall);
    os_lock(&wall->lock);
    const bool inside = wall->gate_holder == self;
    while (wall->gate_holder && !inside && (destroying || !atomic_load(&wall->closing)))
        os_wait_responsive(&wall->idle, &wall->lock, VW_FOREVER);
    const bool refused = inside || (!destroying && atomic_load(&wall->closing));
    if (!refused)
        wall->gate_holder = self;
    os_unlock(&wall->lock);
    if (!refused)
        return VW_OK;
    wall_release(wall);
    return os_fail(VW_ERROR_STATE, "%s",
                   inside ? "this call needs the device, so it cannot be made from inside a draw"
                          : "the wall is being destroyed");
}

vw_result gate_enter(vw_wall *wall)
{
    REQUIRE_POINTER(wall);
    return enter(wall, false);
}

void gate_enter_to_destroy(vw_wall *wall)
{
    (void)enter(wall, true);
}

static void publish_stats(vw_wall *wall)
{
    wall->stats = (vw_wall_stats){
        .state = wall->recovery.state,
        .refresh_period = wall->period,
        .draws = wall->counts.draws,
        .pixels_drawn = wall->counts.pixels_drawn,
        .bytes_uploaded = wall->counts.bytes_uploaded,
        .bytes_copied = wall->counts.bytes_copied,
        .bitmaps_made = wall->bitmaps_made,
        .gpu_memory_bytes = wall->counts.gpu_memory_bytes,
        .losses = wall->recovery.losses,
        .recoveries = wall->recovery.recoveries,
        .last_recovery = wall->recovery.last_recovery,
        .quality_lowered = wall->recovery.quality_lowered,
    };
}

vw_result gate_leave(vw_wall *wall, vw_result result)
{
    char error[OS_MESSAGE_BYTES] = "";
    if (result != VW_OK)
        (void)snprintf(error, sizeof error, "%s", vw_last_error());
    os_lock(&wall->lock);
    publish_stats(wall);
    const bool destroy = wall->destroy_at_gate;
    wall->destroy_at_gate = false;
    wall->gate_holder = 0;
    os_wake_all(&wall->idle);
    /* The render thread picks up what another thread's visit has left: events, garbage, a loss. */
    if (wall->thread_id != os_thread_id())
        waker_wake(&wall->waker);
    os_unlock(&wall->lock);
    if (destroy)
        wall_finish_destroy(wall);
    wall_release(wall);
    return result == VW_OK ? result : vw_set_last_error(result, error);
}
