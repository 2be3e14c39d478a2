#include "wall/internal.h"

#include <stdio.h>

vw_event *events_add(vw_wall *wall, vw_event_kind kind, vw_result result, vw_stream *stream,
                     const char *message)
{
    pending_event pending = {.event = {.kind = kind,
                                       .result = result,
                                       .time = wall->time,
                                       .stream = stream,
                                       .stream_user = stream ? stream->user : NULL,
                                       .pts = VW_NO_TIME}};
    (void)snprintf(pending.message, sizeof pending.message, "%.*s", (int)sizeof pending.message - 1,
                   message ? message : "");
    if (!wall->desc.on_event || !ARRAY_PUSH(wall->events, pending))
        return NULL;
    if (stream)
        stream_retain(stream);
    return &wall->events.items[wall->events.count - 1].event;
}

void events_raise(vw_wall *wall, vw_event_kind kind, vw_result result, vw_stream *stream,
                  const char *message)
{
    os_lock(&wall->lock);
    events_add(wall, kind, result, stream, message);
    os_unlock(&wall->lock);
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

void events_deliver(vw_wall *wall)
{
    os_lock(&wall->lock);
    if (wall->deliverer || !wall->events.count) {
        os_unlock(&wall->lock);
        return;
    }
    char error[OS_MESSAGE_BYTES];
    (void)snprintf(error, sizeof error, "%s", vw_last_error());
    wall->deliverer = os_thread_id();
    while (wall->events.count) {
        swap_lists(wall);
        os_unlock(&wall->lock);
        ARRAY_EACH (pending, wall->delivering)
            deliver(wall, pending);
        os_lock(&wall->lock);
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
