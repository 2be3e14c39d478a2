/* The built-in wall: scenes that are painted as it plays, each in another pixel format. */
#ifndef PLAYER_DEMO_H
#define PLAYER_DEMO_H

#include "source.h"

typedef struct demo demo;

/* Adds a source for each scene. NULL on failure, and vw_last_error() says why. */
demo *demo_create(vw_wall *wall, source_list *sources, const picture_settings *picture,
                  bool in_grid);

/* Call it before the sources are removed. NULL is ignored. */
void demo_destroy(demo *ending);

/* Gives each stream the frame of that time, to be shown at once. */
void demo_paint(demo *painted, vw_time time);

/* Paints from that time on, on a thread of its own. */
void demo_start(demo *started, vw_time time, bool paused);

void demo_set_paused(demo *running, bool paused);

#endif
