/* A host's form with a child panel, and what the screen shows of it. For the main thread. */
#ifndef VIDWALL_TEST_PANEL_H
#define VIDWALL_TEST_PANEL_H

#include "os/thread.h"
#include "support/wall.h"

#include <windows.h>

/* Where the panel lies in the form's client area, which is form_color. */
enum { PANEL_LEFT = 20, PANEL_TOP = 10 };
extern const vw_color form_color;

typedef struct test_panel {
    HWND form, handle;
    int clicks;
    POINT last_click;
    int pings; /* PANEL_PING messages answered */
} test_panel;

enum { PANEL_PING = WM_APP };

/* Makes the process aware of each monitor's DPI. Comes before any window. */
void panel_use_physical_pixels(void);

void panel_open(test_panel *panel, int width, int height);
void panel_close(test_panel *panel);

/* Gives the form a new panel, after `handle` was destroyed. */
void panel_recreate(test_panel *panel, int width, int height);
void panel_resize(const test_panel *panel, int width, int height);

/* A wall in the panel with its own render thread. */
vw_wall_desc panel_wall_desc(const test_panel *panel);

/* Handles messages for a few milliseconds. */
void panel_pump(void);

/* Handles messages until `condition` holds. The watchdog ends a wait that is in vain. */
#define AWAIT(condition)                                                                           \
    do {                                                                                           \
        test_context("%s:%d: waiting until %s", __FILE__, __LINE__, #condition);                   \
        test_watchdog(40);                                                                         \
        while (!(condition))                                                                       \
            panel_pump();                                                                          \
    } while (0)

/* Whether the screen has that colour at a point of the window's client area. */
bool screen_shows(HWND window, int x, int y, vw_color color);

/* The same for the corners and the centre of the client area. */
bool screen_is_filled(HWND window, vw_color color);

#endif
