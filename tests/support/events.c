#include "support/events.h"

#include "support/wall.h"

void count_event(void *log, const vw_event *event)
{
    event_log *events = log;
    events->last = *event;
    events->last.message = "";
    if (event->kind == VW_EVENT_SHARED_PEER)
        events->peer = event->result;
    events->peers_gone += event->result == VW_ERROR_PEER_GONE;
    events->counts[event->kind]++;
}

vw_wall *wall_with_events(vw_wall_desc desc, event_log *log)
{
    desc.on_event = count_event;
    desc.user = log;
    return test_wall_from(&desc);
}
