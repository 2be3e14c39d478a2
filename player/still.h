/* One picture of the wall, without a window. Both functions complain if they fail. */
#ifndef PLAYER_STILL_H
#define PLAYER_STILL_H

#include "show.h"

/* Opens the show, and draws what is due at the time that the options give. */
bool still_draw(show *shown);

bool still_save(vw_wall *wall, const char *path);

#endif
