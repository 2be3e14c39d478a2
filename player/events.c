#include "events.h"

#include "system.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Tools such as timeout(1) signal twice at once, which is no sign of impatience. */
#define PATIENCE VW_SECOND
#define LONGEST_SLEEP (3600 * VW_SECOND)

/* These last as long as the process, as an interrupt may come at any time. */
static SDL_sem *woken;
static SDL_mutex *window_lock;
static bool has_window;
static _Atomic vw_time interrupted_at = VW_NO_TIME;

static void interrupt(void)
{
    vw_time first = VW_NO_TIME;
    if (!atomic_compare_exchange_strong(&interrupted_at, &first, vw_now()) &&
        vw_now() - first > PATIENCE)
        _Exit(EXIT_FAILURE);
    events_wake();
}

void events_start(void)
{
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    woken = SDL_CreateSemaphore(0);
    window_lock = SDL_CreateMutex();
    system_catch_interrupts(interrupt);
}

void events_use_window(bool used)
{
    SDL_LockMutex(window_lock);
    has_window = used;
    SDL_UnlockMutex(window_lock);
}

void events_wake(void)
{
    SDL_LockMutex(window_lock);
    if (has_window)
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    else
        SDL_SemPost(woken);
    SDL_UnlockMutex(window_lock);
}

bool events_interrupted(void)
{
    return interrupted_at != VW_NO_TIME;
}

bool events_wait(vw_time deadline, SDL_Event *event)
{
    vw_time now = vw_now();
    vw_time sleep = deadline > now ? SDL_min(deadline - now, LONGEST_SLEEP) : 0;
    int milliseconds = (int)((sleep + VW_MILLISECOND - 1) / VW_MILLISECOND);
    if (has_window)
        return SDL_WaitEventTimeout(event, milliseconds);
    /* Without a window SDL's own wait would poll. */
    SDL_SemWaitTimeout(woken, (Uint32)milliseconds);
    return false;
}
