/* How long each camera has been without a picture, on its tile. The media library says why. */
#ifndef PLAYER_OUTAGES_H
#define PLAYER_OUTAGES_H

#include "show.h"

/* Returns when to call it again. */
vw_time outages_update(const show *shown);

#endif
