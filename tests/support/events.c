#include "support/events.h"

void count_event(void *log, const vw_event *event)
{
    event_log *events = log;
    events->last = *event;
    events->last.message = "";
    events->counts[event->kind]++;
}
