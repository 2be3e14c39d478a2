#include "wall/clock.h"

#include "frame/describe.h"
#include "os/log.h"

struct vw_clock {
    atomic_int references;
    waker_list wakers;
    os_mutex lock;
    clock_reading anchor;
    vw_time anchored_at; /* VW_NO_TIME: at the next draw */
    double wanted_rate;
    bool wanted_paused;
};

vw_result vw_clock_create(vw_clock **clock)
{
    REQUIRE_POINTER(clock);
    vw_clock *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    atomic_init(&made->references, 1);
    made->anchor.position = made->anchored_at = VW_NO_TIME;
    made->anchor.rate = made->wanted_rate = 1;
    *clock = made;
    return VW_OK;
}

void clock_retain(vw_clock *clock)
{
    atomic_fetch_add(&clock->references, 1);
}

void vw_clock_destroy(vw_clock *clock)
{
    if (!clock || atomic_fetch_sub(&clock->references, 1) != 1)
        return;
    ARRAY_FREE(clock->wakers.watchers);
    os_free(clock);
}

waker_list *clock_wakers(vw_clock *clock)
{
    return &clock->wakers;
}

static vw_time position_at(const vw_clock *clock, vw_time time)
{
    const clock_reading *anchor = &clock->anchor;
    if (anchor->position == VW_NO_TIME || anchor->paused || clock->anchored_at == VW_NO_TIME)
        return anchor->position;
    const vw_time elapsed = CLAMP(time, -TIME_LIMIT, TIME_LIMIT) - clock->anchored_at;
    /* A double would lose nanoseconds after a hundred days. */
    const double scaled =
        CLAMP((double)elapsed * anchor->rate, (double)-TIME_LIMIT, (double)TIME_LIMIT);
    const vw_time position = anchor->position + (anchor->rate == 1 ? elapsed : (vw_time)scaled);
    return CLAMP(position, -TIME_LIMIT, TIME_LIMIT);
}

static void anchor_at(vw_clock *clock, vw_time position, vw_time time)
{
    clock->anchor.position = position;
    clock->anchor.rate = clock->wanted_rate;
    clock->anchor.paused = clock->wanted_paused;
    clock->anchored_at = time;
}

clock_reading clock_read(vw_clock *clock, vw_time time, vw_time first)
{
    os_lock(&clock->lock);
    if (clock->anchor.position == VW_NO_TIME)
        anchor_at(clock, first, time);
    else if (clock->anchored_at == VW_NO_TIME || clock->anchor.rate != clock->wanted_rate ||
             clock->anchor.paused != clock->wanted_paused)
        anchor_at(clock, position_at(clock, time), time);
    clock_reading reading = clock->anchor;
    reading.position = position_at(clock, time);
    os_unlock(&clock->lock);
    return reading;
}

bool clock_awaits_draw(vw_clock *clock)
{
    os_lock(&clock->lock);
    const bool awaits = clock->anchor.position == VW_NO_TIME || clock->anchored_at == VW_NO_TIME;
    os_unlock(&clock->lock);
    return awaits;
}

void clock_await_draw(vw_clock *clock)
{
    os_lock(&clock->lock);
    clock->anchored_at = VW_NO_TIME;
    os_unlock(&clock->lock);
}

static vw_result unlock_and_wake(vw_clock *clock)
{
    os_unlock(&clock->lock);
    wakers_wake(&clock->wakers, false);
    return VW_OK;
}

vw_result vw_clock_set(vw_clock *clock, vw_time position, vw_time at)
{
    REQUIRE_POINTER(clock);
    if (position != VW_NO_TIME)
        REQUIRE_RANGE("position", position, -TIME_LIMIT, TIME_LIMIT);
    if (at != VW_NO_TIME)
        REQUIRE_RANGE("at", at, -TIME_LIMIT, TIME_LIMIT);
    os_lock(&clock->lock);
    anchor_at(clock, position, at);
    clock->anchor.set_by_host = position != VW_NO_TIME;
    return unlock_and_wake(clock);
}

vw_time vw_clock_position(vw_clock *clock, vw_time at)
{
    if (!clock)
        return VW_NO_TIME;
    os_lock(&clock->lock);
    const vw_time position = position_at(clock, at == VW_NO_TIME ? clock->anchored_at : at);
    os_unlock(&clock->lock);
    return position;
}

vw_result vw_clock_set_paused(vw_clock *clock, bool paused)
{
    REQUIRE_POINTER(clock);
    os_lock(&clock->lock);
    clock->wanted_paused = paused;
    return unlock_and_wake(clock);
}

vw_result vw_clock_set_rate(vw_clock *clock, double rate)
{
    REQUIRE_POINTER(clock);
    REQUIRE_RANGE("rate", rate, 0.01, 100);
    os_lock(&clock->lock);
    clock->wanted_rate = rate;
    return unlock_and_wake(clock);
}
