/* The mouse, on the control bar and on tiles. */
#ifndef PLAYER_MOUSE_H
#define PLAYER_MOUSE_H

#include "player.h"

void mouse_move(player *state, const SDL_MouseMotionEvent *motion);

void mouse_press(player *state, const SDL_MouseButtonEvent *button);

void mouse_release(player *state, const SDL_MouseButtonEvent *button);

void mouse_turn_wheel(player *state, const SDL_MouseWheelEvent *wheel);

void mouse_leave(player *state);

#endif
