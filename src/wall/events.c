#include "wall/internal.h"

#include <stdio.h>

static pending_event take_from_overflow(vw_wall *wall, size_t index)
{
    const pending_event taken = wall->overflow[index];
    os_remove_item(wall->overflow, &wall->overflow_count, index, sizeof taken);
    return taken;
}

static void add_to_overflow(vw_wall *wall, const pending_event *pending)
{
    for (size_t i = 0; i < wall->overflow_count; i++) {
        if (wall->overflow[i].event.kind == pending->event.kind)
            take_from_overflow(wall, i);
    }
    wall->overflow[wall->overflow_count++] = *pending;
}

bool events_add(vw_wall *wall, vw_event event)
{
    if (!wall->desc.on_event)
        return true;
    pending_event pending = {.event = event};
    pending.event.time = wall->time;
    pending.event.stream_user = event.stream ? event.stream->user : NULL;
    pending.event.pts = event.kind == VW_EVENT_FRAME_PRESENTED ? event.pts : VW_NO_TIME;
    (void)snprintf(pending.message, sizeof pending.message, "%.*s", (int)sizeof pending.message - 1,
                   event.message ? event.message : "");
    if (!event.stream) {
        /* The overflow is delivered last, so later events must stay behind it. */
        if (wall->overflow_count || !ARRAY_PUSH(wall->events, pending))
            add_to_overflow(wall, &pending);
        return true;
    }
    if (!ARRAY_PUSH(wall->events, pending)) {
        draw_again_by(wall, wall->time);
        return false;
    }
    stream_retain(event.stream);
    return true;
}

bool events_raise(vw_wall *wall, vw_event_kind kind, vw_result result, vw_stream *stream,
                  const char *message)
{
    os_lock(&wall->lock);
    const bool added = events_add(
        wall, (vw_event){.kind = kind, .result = result, .stream = stream, .message = message});
    os_unlock(&wall->lock);
    return added;
}

/* The callback may add events, so it is given them from a list of their own. */
static void swap_lists(vw_wall *wall)
{
    __typeof__(wall->events) waiting = wall->events;
    wall->events = wall->delivering;
    wall->events.count = 0;
    wall->delivering = waiting;
}

static void deliver(vw_wall *wall, pending_event *pending)
{
    vw_stream *stream = pending->event.stream;
    pending->event.message = pending->message;
    /* The host may have freed a destroyed stream's `user`. */
    if (!atomic_load(&wall->closing) && !(stream && atomic_load(&stream->destroyed)))
        wall->desc.on_event(wall->desc.user, &pending->event);
    if (stream)
        stream_release(stream);
}

/* These two need the lock, and let go of it meanwhile. */
static void deliver_list(vw_wall *wall)
{
    swap_lists(wall);
    os_unlock(&wall->lock);
    ARRAY_EACH (pending, wall->delivering)
        deliver(wall, pending);
    os_lock(&wall->lock);
}

static void deliver_from_overflow(vw_wall *wall)
{
    pending_event pending = take_from_overflow(wall, 0);
    os_unlock(&wall->lock);
    deliver(wall, &pending);
    os_lock(&wall->lock);
}

void events_deliver(vw_wall *wall)
{
    os_lock(&wall->lock);
    if (wall->deliverer || !(wall->events.count || wall->overflow_count)) {
        os_unlock(&wall->lock);
        return;
    }
    char error[OS_MESSAGE_BYTES];
    (void)snprintf(error, sizeof error, "%s", vw_last_error());
    wall->deliverer = os_thread_id();
    while (wall->events.count || wall->overflow_count) {
        if (wall->events.count)
            deliver_list(wall);
        else
            deliver_from_overflow(wall);
    }
    wall->deliverer = 0;
    os_unlock(&wall->lock);
    vw_set_last_error(VW_OK, error);
}

void events_free(vw_wall *wall)
{
    ARRAY_EACH (pending, wall->events) {
        if (pending->event.stream)
            stream_release(pending->event.stream);
    }
    ARRAY_FREE(wall->events);
    ARRAY_FREE(wall->delivering);
}
