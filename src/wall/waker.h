/* How streams, clocks and windows tell a wall that it has work, without taking its lock. */
#ifndef VIDWALL_WALL_WAKER_H
#define VIDWALL_WALL_WAKER_H

#include "os/memory.h"
#include "os/thread.h"

#include <stdatomic.h>

/* Zeroed is ready. */
typedef struct waker {
    os_mutex lock;
    os_condition woken;
    atomic_bool pending;
    atomic_bool stream_destroyed;
} waker;

void waker_wake(waker *target);

/* Sleeps until woken or until `deadline`, and leaves the wake-up pending. */
void waker_wait(waker *target, vw_time deadline);

typedef struct watcher {
    waker *waker;
    int times;
} watcher;

/* The walls that watch something. One may be in it several times, and leaves before it is freed.
 * Zeroed is empty; any thread. */
typedef struct waker_list {
    os_mutex lock;
    ARRAY(watcher) watchers;
} waker_list;

vw_result wakers_add(waker_list *list, waker *added);
void wakers_remove(waker_list *list, const waker *removed);
void wakers_wake(waker_list *list, bool stream_destroyed);

#endif
