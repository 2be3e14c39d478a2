/* The built-in render thread: a loop around draw_at(). */
#include "wall/internal.h"
#include "wall/pacer.h"

#define ASSUMED_PERIOD ((double)VW_SECOND / 60)
/* A timed wait can end this late, and so can be trusted only until this long before a draw. */
#define COARSE_WAIT (16 * VW_MILLISECOND)
#define PATIENCE_WITH_CALLBACKS (500 * VW_MILLISECOND)

typedef struct loop {
    pacer pacer;
    vw_time lead; /* from the start of a draw to the time that it is for */
    vw_time next_work;
} loop;

/* Inside the gate. */
static void follow_display(vw_wall *wall, loop *state)
{
    os_lock(&wall->lock);
    const vw_time refresh = wall->window_state.refresh_period;
    const bool follows_vsync = wall->window && !wall->desc.tearing && wall->desc.frame_rate == 0;
    os_unlock(&wall->lock);
    const double displayed = refresh ? (double)refresh : ASSUMED_PERIOD;
    pacer_set_period(&state->pacer,
                     wall->desc.frame_rate > 0 ? (double)VW_SECOND / wall->desc.frame_rate
                                               : displayed,
                     os_now());
    if (follows_vsync && wall->counts.refresh_time)
        pacer_observe(&state->pacer, wall->counts.refresh_time, wall->counts.refresh_count);
    wall->period = (vw_time)state->pacer.period;
    /* Starting just after one refresh leaves nearly all the time to the next. */
    state->lead = follows_vsync ? wall->period * 7 / 8 : 0;
}

static void sleep_unless_closing(vw_wall *wall, vw_time deadline)
{
    if (deadline - os_now() > 2 * COARSE_WAIT) {
        os_lock(&wall->lock);
        while (!atomic_load(&wall->closing) &&
               os_wait(&wall->idle, &wall->lock, deadline - COARSE_WAIT)) {
        }
        os_unlock(&wall->lock);
    }
    if (!atomic_load(&wall->closing))
        os_sleep_until(deadline);
}

static bool draw_slot(vw_wall *wall, loop *state, vw_time slot)
{
    if (gate_enter(wall) != VW_OK)
        return false;
    atomic_store(&wall->waker.pending, false);
    follow_display(wall, state);
    /* Failures are logged, raised and retried where they happen. */
    (void)draw_at(wall, MAX(slot, wall->time));
    follow_display(wall, state);
    state->next_work = wall->next_work;
    (void)gate_leave(wall, VW_OK);
    events_deliver(wall);
    return !atomic_load(&wall->closing);
}

static void run(void *user)
{
    vw_wall *wall = user;
    os_lock(&wall->lock);
    wall->thread_id = os_thread_id();
    os_unlock(&wall->lock);

    loop state = {0};
    vw_time slot = os_now();
    while (draw_slot(wall, &state, slot)) {
        waker_wait(&wall->waker, state.next_work - state.lead - COARSE_WAIT);
        slot = pacer_next_slot(&state.pacer, os_now(), state.lead);
        sleep_unless_closing(wall, slot - state.lead);
    }

    os_lock(&wall->lock);
    wall->thread_running = false;
    os_wake_all(&wall->idle);
    os_unlock(&wall->lock);
    wall_release(wall);
}

vw_result thread_start(vw_wall *wall)
{
    wall_retain(wall);
    wall->thread_running = true;
    const vw_result result = os_thread_start("vidwall-render", run, wall, &wall->thread);
    if (result != VW_OK)
        wall_release(wall);
    return result;
}

void thread_stop(vw_wall *wall)
{
    if (!wall->thread)
        return;
    const vw_time deadline = os_deadline(PATIENCE_WITH_CALLBACKS);
    os_lock(&wall->lock);
    /* A callback may be waiting for this very thread, so it alone is not waited for without end. */
    while (wall->thread_running && wall->thread_id != os_thread_id() &&
           !(wall->deliverer && os_now() >= deadline))
        os_wait_responsive(&wall->idle, &wall->lock, wall->deliverer ? deadline : VW_FOREVER);
    const bool running = wall->thread_running;
    os_unlock(&wall->lock);
    if (running)
        os_thread_detach(wall->thread);
    else
        os_thread_join(wall->thread);
}
