/* A host's window: what to present to, and news of its size, DPI and monitor. */
#ifndef VIDWALL_OS_WINDOW_H
#define VIDWALL_OS_WINDOW_H

#include <vidwall/wall.h>

typedef struct os_window os_window;

typedef struct os_window_state {
    bool gone;              /* destroyed by the host, or its display has closed */
    bool hidden;            /* minimised or unmapped, itself or through a parent */
    bool sized_by_host;     /* Wayland: width and height are not set */
    int32_t width, height;  /* in physical pixels; may be zero */
    float scale;            /* DPI over 96 */
    vw_time refresh_period; /* of the monitor that shows most of it; zero if unknown */
    uint32_t exposures; /* counts the times that its content was lost and must be presented again */
} os_window_state;

/* `changed` runs on a thread of the window's own whenever the state differs, and only wakes
 * someone. Errors: VW_ERROR_SURFACE_LOST, VW_ERROR_UNSUPPORTED. */
vw_result os_window_open(vw_window host, void (*changed)(void *user), void *user,
                         os_window **window);

/* From any thread, the host's UI thread too. `changed` has run for the last time once this returns.
 * Ignores NULL. */
void os_window_close(os_window *window);

/* Any thread. Never waits for the host or the display. */
os_window_state os_window_get_state(os_window *window);

/* What a swap chain is made for: the library's child HWND, its own xcb_connection_t and the
 * window's id, or the host's wl_display and wl_surface. */
vw_window os_window_presentable(os_window *window);

#endif
