/* The window that the wall is shown in. Sizes and points are in physical pixels. */
#ifndef PLAYER_WINDOW_H
#define PLAYER_WINDOW_H

#include "settings.h"

#include <SDL.h>

typedef struct window {
    SDL_Window *handle; /* NULL while playing unseen; the functions below then do nothing */
    vw_wall *wall;
    bool on_wayland;
} window;

/* False if there is no display. The connection lasts until the process ends: SDL wakes itself
 * through a second X11 connection, and closing that can raise a fatal error about a window that has
 * just been destroyed. */
bool window_connect(void);

/* Moves the wall into a new window of `size`, which unless `exact` shrinks to fit the screen.
 * Complains if it fails. */
bool window_open(window *opened, vw_wall *wall, const char *title, extent size, bool exact);

/* Leaves the wall offscreen. */
void window_close(window *closing);

/* Gives it that size, or as much of it as fits the screen, unless it fills the screen. */
void window_fit(const window *fitted, extent size);

/* Call it after every event of the window. */
void window_follow_size(const window *followed);

/* From the coordinates of SDL's events. */
vw_point window_point(const window *pointed, int x, int y);

bool window_is_fullscreen(const window *which);

void window_set_fullscreen(const window *which, bool fullscreen);

#endif
