/* Counts a wall's events, and waits for things that its render thread does. */
#ifndef VIDWALL_TEST_EVENTS_H
#define VIDWALL_TEST_EVENTS_H

#include "os/thread.h"
#include "support/test.h"

#include <stdatomic.h>

typedef struct event_log {
    atomic_int counts[VW_EVENT_DESTROYED + 1];
    vw_event last; /* without its message; read it only where the wall is manual */
} event_log;

/* A vw_event_fn whose `user` is an event_log. */
void count_event(void *log, const vw_event *event);

/* The watchdog ends a wait that never does. */
#define WAIT_UNTIL(condition)                                                                      \
    while (test_context("waiting until %s", #condition), !(condition))                             \
    os_sleep_until(os_now() + 2 * VW_MILLISECOND)

#endif
