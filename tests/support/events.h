/* Counts a wall's events, and waits for things that its render thread does. */
#ifndef VIDWALL_TEST_EVENTS_H
#define VIDWALL_TEST_EVENTS_H

#include "os/thread.h"
#include "support/test.h"

#include <stdatomic.h>

typedef struct event_log {
    atomic_int counts[VW_EVENT_DESTROYED + 1];
    vw_event last;  /* without its message; read it only where the wall is manual */
    vw_result peer; /* of the last VW_EVENT_SHARED_PEER; likewise */
    atomic_int peers_gone;
} event_log;

/* A vw_event_fn whose `user` is an event_log. */
void count_event(void *log, const vw_event *event);

/* A wall whose events are counted in `log`. */
vw_wall *wall_with_events(vw_wall_desc desc, event_log *log);

/* Heads a statement that is repeated, with pauses, until `condition` holds. */
#define REPEAT_UNTIL(condition)                                                                    \
    for (test_context("repeating until %s", #condition); !(condition);                             \
         os_sleep_until(os_now() + VW_MILLISECOND))

/* The watchdog ends a wait that never does. */
#define WAIT_UNTIL(condition)                                                                      \
    while (test_context("waiting until %s", #condition), !(condition))                             \
    os_sleep_until(os_now() + 2 * VW_MILLISECOND)

#endif
