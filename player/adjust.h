/* Actions that change how pictures look: the enlarged one, or else all that are seen. */
#ifndef PLAYER_ADJUST_H
#define PLAYER_ADJUST_H

#include "player.h"

void act_contrast(player *state, double change);
void act_brightness(player *state, double change);
void act_gamma(player *state, double change);
void act_saturation(player *state, double change);
void act_zoom(player *state, double factor);

/* These take no notice of the amount. */
void act_next_fit(player *state, double amount);
void act_next_deinterlacer(player *state, double amount);
void act_reset_pictures(player *state, double amount);

#endif
