/* The help and statistics panels, and the passing notice that says what a key did. */
#ifndef PLAYER_PANELS_H
#define PLAYER_PANELS_H

#include "show.h"

typedef enum panel { PANEL_NONE = 0, PANEL_HELP, PANEL_STATISTICS } panel;

typedef struct panels {
    panel open;
    vw_time redraw_at; /* zero has it drawn by the next update */
    vw_id overlay;
    vw_time notice_until;
    vw_id notice;
} panels;

/* Opens that panel, or closes it if it is open. */
void panels_toggle(panels *all, panel which);

void panels_notify(panels *all, vw_wall *wall, phrase notice);

void panels_hide(panels *all, vw_wall *wall);

/* Returns when to call it again. */
vw_time panels_update(panels *all, const show *shown);

#endif
