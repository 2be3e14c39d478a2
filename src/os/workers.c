#include "os/workers.h"

#include "os/log.h"
#include "os/memory.h"

static void work(void *user)
{
    os_workers *workers = user;
    os_lock(&workers->lock);
    const int number = workers->numbered++;
    while (!workers->stopping) {
        if (workers->started == workers->count) {
            os_wait(&workers->work_ready, &workers->lock, VW_FOREVER);
            continue;
        }
        const size_t index = workers->started++;
        os_unlock(&workers->lock);
        workers->task(workers->user, index, number);
        os_lock(&workers->lock);
        if (++workers->finished == workers->count)
            os_wake_all(&workers->work_done);
    }
    os_unlock(&workers->lock);
}

vw_result os_workers_run(os_workers *workers, size_t count,
                         void (*task)(void *user, size_t index, int worker), void *user)
{
    if (!count)
        return VW_OK;
    if (!workers->thread_count) {
        const int wanted = MIN(os_processor_count(), OS_MAX_WORKERS);
        TRY(os_thread_start("vidwall-worker", work, workers, &workers->threads[0]));
        do
            workers->thread_count++;
        while (workers->thread_count < wanted &&
               os_thread_start("vidwall-worker", work, workers,
                               &workers->threads[workers->thread_count]) == VW_OK);
    }
    os_lock(&workers->lock);
    workers->task = task;
    workers->user = user;
    workers->count = count;
    workers->started = workers->finished = 0;
    os_wake_all(&workers->work_ready);
    while (workers->finished < count)
        os_wait(&workers->work_done, &workers->lock, VW_FOREVER);
    os_unlock(&workers->lock);
    return VW_OK;
}

void os_workers_stop(os_workers *workers)
{
    os_lock(&workers->lock);
    workers->stopping = true;
    os_wake_all(&workers->work_ready);
    os_unlock(&workers->lock);
    while (workers->thread_count)
        os_thread_join(workers->threads[--workers->thread_count]);
}
