/* A few threads that share out one batch of tasks at a time. */
#ifndef VIDWALL_OS_WORKERS_H
#define VIDWALL_OS_WORKERS_H

#include "os/thread.h"

enum { OS_MAX_WORKERS = 8 };

/* Zeroed is ready; the threads start at the first batch. One thread at a time uses it. */
typedef struct os_workers {
    os_mutex lock;
    os_condition work_ready, work_done;
    os_thread *threads[OS_MAX_WORKERS];
    int thread_count, numbered;
    bool stopping;
    void (*task)(void *user, size_t index, int worker);
    void *user;
    size_t count, started, finished;
} os_workers;

/* Runs `task` for each index below `count`, never on the calling thread, and sleeps until all are
 * done. `worker` is below OS_MAX_WORKERS, and differs between tasks that run at once. */
vw_result os_workers_run(os_workers *workers, size_t count,
                         void (*task)(void *user, size_t index, int worker), void *user);

void os_workers_stop(os_workers *workers);

#endif
