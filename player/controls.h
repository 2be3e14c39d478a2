/* The control bar on the wall: it comes when the user stirs, and hides when they rest. Points are
 * in pixels of the wall. */
#ifndef PLAYER_CONTROLS_H
#define PLAYER_CONTROLS_H

#include "bar.h"
#include "show.h"

typedef struct controls {
    bool awake;
    vw_time stirred_at;
    bool has_pointer;
    vw_point pointer;
    bar_part held; /* under the button that is down */

    bar bar;
    vw_point origin; /* of the bar on the wall, at 96 DPI */
    float scale;
    phrase drawn;
    vw_id overlay, tip, outline;
    vw_id outlined_tile;
    vw_id subtitle_tile; /* empty, and as large as the wall but above the bar */
} controls;

/* Shows them for a while. */
void controls_wake(controls *woken);

void controls_hide(controls *hidden, const show *shown);

/* Draws what has changed. Returns when to call it again. */
vw_time controls_update(controls *updated, const show *shown, bool fullscreen);

bool controls_cover(const controls *which, vw_point point);

bar_part controls_part_at(const controls *which, vw_point point);

float controls_slider_value(const controls *which, bar_part slider, vw_point point);

#endif
