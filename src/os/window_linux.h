/* What X11 and Wayland windows have in common. */
#ifndef VIDWALL_OS_WINDOW_LINUX_H
#define VIDWALL_OS_WINDOW_LINUX_H

#include "os/thread.h"
#include "os/window_pacing.h"

typedef struct os_window_system {
    size_t window_bytes;
    /* Sets `presentable` and the first state. close() follows a failure too. */
    vw_result (*open)(os_window *window, vw_window host);
    void (*close)(os_window *window);
    /* These may be NULL. */
    bool (*await_turn)(os_window *window, vw_time timeout);
    void (*will_present)(os_window *window);
    bool (*is_gone)(os_window *window);
} os_window_system;

/* The first member of each system's window. */
struct os_window {
    const os_window_system *system;
    vw_window presentable;
    void (*changed)(void *user);
    void *user;

    os_mutex mutex; /* guards the rest */
    os_window_state state;
    os_refresh refresh;
};

extern const os_window_system os_x11, os_wayland;

/* True if that changed it. */
bool os_window_set_state(os_window *window, os_window_state state);

/* `refresh.time` is on the display server's monotonic clock. */
void os_window_set_refresh(os_window *window, os_refresh refresh);

#endif
