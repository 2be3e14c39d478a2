/* Opening what is dropped on the window, or pasted. */
#ifndef PLAYER_DROP_H
#define PLAYER_DROP_H

#include "player.h"

void drop_handle(player *state, const SDL_DropEvent *drop);

void act_paste(player *state, double amount);

#endif
