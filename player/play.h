#ifndef PLAYER_PLAY_H
#define PLAYER_PLAY_H

#include "show.h"

/* Opens the show and plays it, in a window or unseen, until it ends or the user ends it. Complains
 * if it fails. */
bool play(show *shown, bool in_window);

#endif
