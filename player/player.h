/* Everything that keys, the mouse and dropped files act on. */
#ifndef PLAYER_PLAYER_H
#define PLAYER_PLAYER_H

#include "controls.h"
#include "panels.h"
#include "show.h"
#include "window.h"

typedef struct drag {
    source *pressed; /* the tile under the left button; NULL while that is up */
    vw_point from;
    bool moved;
} drag;

typedef struct player {
    show *shown;
    window window;
    controls controls;
    panels panels;
    drag drag;
    bool in_drop;      /* a file of the present drop has been taken */
    bool awaits_size;  /* the window is to fit a single picture, once that is known */
    bool titles_stale; /* the sources have changed */
    bool quitting;
} player;

#endif
