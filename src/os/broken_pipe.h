/* Writing to a pipe or a socket whose reader has gone must not end the host with SIGPIPE. */
#ifndef VIDWALL_OS_BROKEN_PIPE_H
#define VIDWALL_OS_BROKEN_PIPE_H

#include <signal.h>
#include <stdbool.h>
#include <time.h>

static inline sigset_t os_broken_pipe_signal(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    return set;
}

/* For this thread. Gives false if the signal was blocked already. */
static inline bool os_broken_pipe_block(void)
{
    const sigset_t set = os_broken_pipe_signal();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &set, &before);
    return !sigismember(&before, SIGPIPE);
}

/* Takes what os_broken_pipe_block() gave, and discards a signal that has come since. */
static inline void os_broken_pipe_restore(bool blocked)
{
    if (!blocked)
        return;
    const sigset_t set = os_broken_pipe_signal();
    sigtimedwait(&set, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

#endif
