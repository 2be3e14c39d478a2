/* Threads, locks and the monotonic clock. */
#ifndef VIDWALL_OS_THREAD_H
#define VIDWALL_OS_THREAD_H

#include <vidwall/base.h>

/* Zeroed is ready for both, and neither needs destroying. */
#ifdef _WIN32
typedef struct os_mutex {
    void *lock;
} os_mutex;
typedef struct os_condition {
    void *variable;
} os_condition;
#else
#include <pthread.h>
typedef struct os_mutex {
    pthread_mutex_t lock;
} os_mutex;
typedef struct os_condition {
    pthread_cond_t variable;
} os_condition;
#endif

typedef struct os_thread os_thread;

vw_time os_now(void);

/* The time `timeout` from now; VW_FOREVER stays so. */
static inline vw_time os_deadline(vw_time timeout)
{
    const vw_time now = os_now();
    return timeout > VW_FOREVER - now ? VW_FOREVER : now + timeout;
}

/* Not recursive. */
void os_lock(os_mutex *mutex);
void os_unlock(os_mutex *mutex);

/* May return early, so loop on what is awaited. False once `deadline` (or VW_FOREVER) has passed.
 */
bool os_wait(os_condition *condition, os_mutex *mutex, vw_time deadline);

/* The same, for waiting on a thread that may be presenting. On Windows, presenting can send a
 * message to the waiting thread's window and wait for the answer, so this one answers sent
 * messages. */
bool os_wait_responsive(os_condition *condition, os_mutex *mutex, vw_time deadline);

void os_wake_all(os_condition *condition);

/* Finer than a timed os_wait(), which on Windows can be 16 ms late. */
void os_sleep_until(vw_time deadline);

/* `name` is static, and at most 15 bytes. */
vw_result os_thread_start(const char *name, void (*run)(void *user), void *user,
                          os_thread **thread);

/* Either frees the thread. Joining answers sent messages too, and ignores NULL. */
void os_thread_join(os_thread *thread);
void os_thread_detach(os_thread *thread);

/* Never zero. */
uintptr_t os_thread_id(void);

int os_processor_count(void);

#endif
