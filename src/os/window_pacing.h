/* What a window system tells about its refreshes and Vulkan does not. For the presenting thread. */
#ifndef VIDWALL_OS_WINDOW_PACING_H
#define VIDWALL_OS_WINDOW_PACING_H

#include "os/window.h"

/* Either is zero if unknown. */
typedef struct os_refresh {
    vw_time time; /* on the scale of os_now() */
    uint64_t count;
} os_refresh;

#ifdef _WIN32

static inline bool os_window_await_turn(os_window *window, vw_time timeout)
{
    (void)window;
    (void)timeout;
    return true;
}

static inline os_refresh os_window_will_present(os_window *window)
{
    (void)window;
    return (os_refresh){0};
}

#else

/* Sleeps until a Wayland compositor wants another picture; false if it still does not. */
bool os_window_await_turn(os_window *window, vw_time timeout);

/* Comes just before each present. Gives the latest refresh that showed an earlier one. */
os_refresh os_window_will_present(os_window *window);

#endif

#endif
