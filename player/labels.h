/* The names on tiles, and the badge on the one whose sound plays. */
#ifndef PLAYER_LABELS_H
#define PLAYER_LABELS_H

#include "show.h"

/* Call it again when tiles change size, or another sound is chosen. */
void labels_update(const show *shown);

/* An overlay without its text, in the top left corner of the tile and sized for it. */
vw_overlay_desc labels_style(const show *shown, const source *which);

#endif
