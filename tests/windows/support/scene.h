/* Small pieces that the Windows tests build their scenes from. */
#ifndef VIDWALL_TEST_WINDOWS_SCENE_H
#define VIDWALL_TEST_WINDOWS_SCENE_H

#include "support/image.h"
#include "support/wall.h"

#include <stdatomic.h>

extern const vw_color red, green, blue, black;

/* A stream whose one frame of `color` is stretched over the whole wall. */
vw_stream *scene_fill(vw_wall *wall, vw_color color);

/* Draws a manual wall until it has recovered `count` times in all. */
void scene_recover(vw_wall *wall, uint64_t count);

/* Draws a manual wall, and checks that all of it has that colour. */
void scene_expect(vw_wall *wall, vw_color color);

typedef struct scene_events {
    atomic_int counts[VW_EVENT_DESTROYED + 1];
    atomic_int peer; /* the result of the last VW_EVENT_SHARED_PEER */
} scene_events;

/* A vw_event_fn whose `user` is a scene_events. */
void scene_count_event(void *user, const vw_event *event);

/* Draws a tenth of a second later than it last drew any wall, and gives the result. */
vw_result scene_step(vw_wall *wall);

#endif
