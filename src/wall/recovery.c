/* Running, lost, resetting, running. All that the GPU held is a cache, so recovery is to close the
 * renderer, open another and draw as usual. */
#include "wall/internal.h"

#include <stdio.h>

#define HEALTHY_AFTER (10 * VW_SECOND)
#define FIRST_DELAY (25 * VW_MILLISECOND)
#define LONGEST_DELAY (4 * VW_SECOND)
#define BETTER_ADAPTER_INTERVAL (30 * VW_SECOND)

enum {
    LOSSES_TO_LOWER_QUALITY = 4,
    /* A GPU is often back within a second, and is much to be preferred. */
    ATTEMPTS_BEFORE_SOFTWARE = 6,
};

/* Walls whose device the whole process shares. None can make a new one until all have let go. */
static struct {
    os_mutex lock;
    vw_wall *first;
} sharers;

static void join_sharers(vw_wall *wall, void *device)
{
    os_lock(&sharers.lock);
    wall->process_device = device;
    wall->next_with_device = sharers.first;
    sharers.first = wall;
    os_unlock(&sharers.lock);
}

static void leave_sharers(vw_wall *wall, bool tell_others)
{
    os_lock(&sharers.lock);
    for (vw_wall **link = &sharers.first; *link;) {
        vw_wall *other = *link;
        if (other == wall) {
            *link = wall->next_with_device;
            continue;
        }
        if (tell_others && other->process_device == wall->process_device) {
            atomic_store(&other->forced_loss, LOSS_ON_ANOTHER_WALL);
            waker_wake(&other->waker);
        }
        link = &other->next_with_device;
    }
    wall->process_device = NULL;
    os_unlock(&sharers.lock);
}

static vw_result open_device(vw_wall *wall, const vw_wall_desc *desc, adapter_choice choice)
{
    TRY(renderer_open(desc, choice, wall->window_lost ? NULL : wall->window, &wall->counts,
                      &wall->renderer));
    const render_info info = renderer_info(wall->renderer);
    atomic_store(&wall->forced_loss, NO_LOSS);
    if (info.one_per_process)
        join_sharers(wall, info.native.device);
    wall_lock(wall);
    wall->device = info;
    wall->changed = true;
    return wall_unlock(wall, VW_OK);
}

vw_result recovery_open_first(vw_wall *wall)
{
    TRY(open_device(wall, &wall->desc, ADAPTER_AS_ASKED));
    wall->recovery.first_adapter = wall->device.adapter;
    return VW_OK;
}

void recovery_close_device(vw_wall *wall)
{
    if (!wall->renderer)
        return;
    leave_sharers(wall, false);
    frame *released = NULL;
    wall_lock(wall);
    ARRAY_EACH (entry, wall->members)
        stream_drop_device(entry->stream, wall->device.device_id, &released);
    wall->device.device_id = 0;
    wall->has_texture = false;
    os_unlock(&wall->lock);
    /* First, as the host may need the device to let go of its textures. */
    frame_release_list(released);
    renderer_close(wall->renderer);
    wall->renderer = NULL;
}

static void schedule_attempt(vw_wall *wall)
{
    recovery *state = &wall->recovery;
    const int doublings = MIN(state->strikes - 1, 16);
    state->retry_at =
        wall->time + (state->strikes ? MIN(FIRST_DELAY << doublings, LONGEST_DELAY) : 0);
    state->strikes = MIN(state->strikes + 1, 32);
    draw_again_by(wall, state->retry_at);
}

static vw_result lose_device(vw_wall *wall, const char *why, bool tell_others)
{
    char reason[OS_MESSAGE_BYTES];
    (void)snprintf(reason, sizeof reason, "%s", why);
    recovery *state = &wall->recovery;
    if (state->state == VW_WALL_RUNNING)
        state->noticed_at = os_now();
    os_log(&wall->log, VW_LOG_WARNING, "the device is lost: %s", reason);
    leave_sharers(wall, tell_others);
    recovery_close_device(wall);
    state->state = VW_WALL_LOST;
    state->losses++;
    state->attempts = 0;
    schedule_attempt(wall);
    events_raise(wall, VW_EVENT_DEVICE_LOST, VW_ERROR_DEVICE_LOST, NULL, reason);
    if (wall->desc.device.device)
        events_raise(wall, VW_EVENT_DEVICE_NEEDED, VW_ERROR_DEVICE_LOST, NULL, reason);
    state->losses_in_a_row = MIN(state->losses_in_a_row + 1, LOSSES_TO_LOWER_QUALITY);
    if (state->losses_in_a_row == LOSSES_TO_LOWER_QUALITY && !state->quality_lowered) {
        const char *message = "the device keeps dying, so the quality is lowered until it is well";
        state->quality_lowered = true;
        os_log(&wall->log, VW_LOG_WARNING, "%s", message);
        events_raise(wall, VW_EVENT_QUALITY_LOWERED, VW_OK, NULL, message);
    }
    return os_fail(VW_ERROR_DEVICE_LOST, "the device is lost: %s", reason);
}

vw_result recovery_check(vw_wall *wall, vw_result result)
{
    return result == VW_ERROR_DEVICE_LOST && wall->renderer
               ? lose_device(wall, vw_last_error(), true)
               : result;
}

vw_result recovery_require_device(const vw_wall *wall)
{
    if (wall->renderer)
        return VW_OK;
    return os_fail(VW_ERROR_DEVICE_LOST, "the device is lost; %s",
                   wall->desc.device.device ? "give the wall a new one with vw_wall_set_device()"
                                            : "the wall is rebuilding it");
}

static vw_result rebuild(vw_wall *wall)
{
    recovery *state = &wall->recovery;
    if (wall->desc.device.device)
        return VW_ERROR_DEVICE_LOST;
    if (wall->time < state->retry_at) {
        draw_again_by(wall, state->retry_at);
        return VW_ERROR_DEVICE_LOST;
    }
    vw_wall_desc desc = wall->desc;
    desc.adapter = state->first_adapter.id;
    const bool software_will_do = state->attempts >= ATTEMPTS_BEFORE_SOFTWARE ||
                                  wall->device.adapter.kind == VW_ADAPTER_SOFTWARE;
    if (open_device(wall, &desc, software_will_do ? ADAPTER_ANY : ADAPTER_ANY_GPU) != VW_OK) {
        os_log(&wall->log, VW_LOG_WARNING, "cannot rebuild the device yet: %s", vw_last_error());
        state->attempts = MIN(state->attempts + 1, ATTEMPTS_BEFORE_SOFTWARE);
        schedule_attempt(wall);
        return VW_ERROR_DEVICE_LOST;
    }
    state->state = VW_WALL_RESETTING;
    state->look_for_better_at = wall->time + BETTER_ADAPTER_INTERVAL;
    return VW_OK;
}

static void note_health(vw_wall *wall)
{
    recovery *state = &wall->recovery;
    if (state->state != VW_WALL_RUNNING || !state->strikes ||
        wall->time - state->restored_at < HEALTHY_AFTER)
        return;
    state->strikes = state->losses_in_a_row = 0;
    wall->unfinished |= state->quality_lowered;
    state->quality_lowered = false;
}

/* A wall that had to fall back on software should not stay there for months. */
static bool gpu_is_back(vw_wall *wall)
{
    recovery *state = &wall->recovery;
    if (wall->device.adapter.kind != VW_ADAPTER_SOFTWARE ||
        state->first_adapter.kind == VW_ADAPTER_SOFTWARE || wall->desc.device.device ||
        wall->time < state->look_for_better_at)
        return false;
    state->look_for_better_at = wall->time + BETTER_ADAPTER_INTERVAL;
    render_stats unused = {0};
    renderer *trial = NULL;
    const bool works = renderer_open(&(vw_wall_desc){.backend = wall->desc.backend},
                                     ADAPTER_ANY_GPU, NULL, &unused, &trial) == VW_OK;
    renderer_close(trial);
    return works;
}

vw_result recovery_ensure_device(vw_wall *wall)
{
    if (!wall->renderer)
        return rebuild(wall);
    note_health(wall);
    const forced_loss forced = atomic_exchange(&wall->forced_loss, NO_LOSS);
    if (forced == LOSS_SIMULATED)
        return lose_device(wall, "the host simulated a loss", true);
    if (forced == LOSS_ON_ANOTHER_WALL)
        return lose_device(wall, "another wall lost the device that they share", false);
    if (gpu_is_back(wall))
        return lose_device(wall, "leaving the software adapter, as a GPU is back", false);
    return renderer_collect(wall->renderer, false) == VW_OK
               ? VW_OK
               : lose_device(wall, vw_last_error(), true);
}

vw_result recovery_picture_complete(vw_wall *wall)
{
    recovery *state = &wall->recovery;
    if (state->state != VW_WALL_RESETTING)
        return VW_OK;
    TRY(recovery_check(wall, renderer_collect(wall->renderer, true)));
    state->state = VW_WALL_RUNNING;
    state->restored_at = wall->time;
    state->recoveries++;
    state->last_recovery = os_now() - state->noticed_at;
    os_log(&wall->log, VW_LOG_INFO, "the device is restored after %lld ms",
           (long long)(state->last_recovery / VW_MILLISECOND));
    events_raise(wall, VW_EVENT_DEVICE_RESTORED, VW_OK, NULL, wall->device.adapter.name);
    return VW_OK;
}

vw_result vw_wall_simulate_loss(vw_wall *wall)
{
    REQUIRE_POINTER(wall);
    atomic_store(&wall->forced_loss, LOSS_SIMULATED);
    waker_wake(&wall->waker);
    return VW_OK;
}

static vw_result adopt_device(vw_wall *wall, const vw_device *device)
{
    REQUIRE_POINTER(device);
    REQUIRE(device->device, "device.device is NULL");
    if (!wall->desc.device.device)
        return os_fail(VW_ERROR_STATE, "the wall makes its own devices");
    if (wall->renderer)
        return os_fail(VW_ERROR_STATE,
                       "the wall still has its device; wait for VW_EVENT_DEVICE_NEEDED");
    vw_wall_desc desc = wall->desc;
    desc.device = *device;
    TRY(open_device(wall, &desc, ADAPTER_AS_ASKED));
    wall->recovery.state = VW_WALL_RESETTING;
    return VW_OK;
}

vw_result vw_wall_set_device(vw_wall *wall, const vw_device *device)
{
    TRY(gate_enter(wall));
    return gate_leave(wall, adopt_device(wall, device));
}
