#include "os/broken_pipe.h"
#include "os/log.h"
#include "os/memory.h"
#include "os/thread.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <time.h>

struct os_thread {
    pthread_t handle;
};

typedef struct launch {
    const char *name;
    void (*run)(void *user);
    void *user;
} launch;

static struct timespec to_timespec(vw_time time)
{
    time = MAX(time, 0);
    return (struct timespec){.tv_sec = time / VW_SECOND, .tv_nsec = time % VW_SECOND};
}

vw_time os_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * VW_SECOND + now.tv_nsec;
}

void os_lock(os_mutex *mutex)
{
    pthread_mutex_lock(&mutex->lock);
}

void os_unlock(os_mutex *mutex)
{
    pthread_mutex_unlock(&mutex->lock);
}

bool os_wait(os_condition *condition, os_mutex *mutex, vw_time deadline)
{
    if (deadline == VW_FOREVER)
        return pthread_cond_wait(&condition->variable, &mutex->lock) == 0;
    const struct timespec until = to_timespec(deadline);
    return pthread_cond_clockwait(&condition->variable, &mutex->lock, CLOCK_MONOTONIC, &until) == 0;
}

bool os_wait_responsive(os_condition *condition, os_mutex *mutex, vw_time deadline)
{
    return os_wait(condition, mutex, deadline);
}

void os_wake_all(os_condition *condition)
{
    pthread_cond_broadcast(&condition->variable);
}

void os_sleep_until(vw_time deadline)
{
    const struct timespec until = to_timespec(deadline);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
}

static void *run_launch(void *pointer)
{
    const launch start = *(launch *)pointer;
    os_free(pointer);
    pthread_setname_np(pthread_self(), start.name);
    (void)os_broken_pipe_block();
    start.run(start.user);
    return NULL;
}

vw_result os_thread_start(const char *name, void (*run)(void *user), void *user, os_thread **thread)
{
    os_thread *made = os_alloc(sizeof *made);
    launch *start = os_alloc(sizeof *start);
    int error = ENOMEM;
    if (made && start) {
        *start = (launch){name, run, user};
        error = pthread_create(&made->handle, NULL, run_launch, start);
    }
    if (error) {
        os_free(made);
        os_free(start);
        return os_fail(VW_ERROR_MEMORY, "cannot start a thread: %s", strerror(error));
    }
    *thread = made;
    return VW_OK;
}

void os_thread_join(os_thread *thread)
{
    if (thread)
        pthread_join(thread->handle, NULL);
    os_free(thread);
}

void os_thread_detach(os_thread *thread)
{
    pthread_detach(thread->handle);
    os_free(thread);
}

uintptr_t os_thread_id(void)
{
    return (uintptr_t)pthread_self();
}

int os_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
