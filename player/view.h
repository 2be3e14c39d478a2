/* Which tiles are seen: a page of the grid, or one tile enlarged. */
#ifndef PLAYER_VIEW_H
#define PLAYER_VIEW_H

#include "show.h"

/* Puts the tiles and their labels where the show's page and enlarged tile say. */
void view_apply(show *shown);

int view_page_count(const show *shown);

/* Goes on or back by pages, or by tiles while one is enlarged; wraps around. */
void view_turn(show *shown, int steps);

/* NULL goes back to the wall, at the page of the tile that was enlarged. */
void view_enlarge(show *shown, source *enlarged);

bool view_shows(const show *shown, const source *which);

/* The source at a pixel of the wall, or NULL. */
source *view_source_at(const show *shown, vw_point point);

#endif
