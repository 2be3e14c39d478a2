/* One stream on a wall with a made-up clock. The wall has no size, so no GPU work slows it. */
#ifndef VIDWALL_TEST_PLAYBACK_H
#define VIDWALL_TEST_PLAYBACK_H

#include "support/events.h"
#include "support/wall.h"

#define MS VW_MILLISECOND
/* Times count from here, as nothing may depend on their origin. */
#define ORIGIN (12345 * VW_SECOND)

typedef struct playback {
    vw_wall *wall;
    vw_stream *stream;
    event_log events;
} playback;

/* `refresh_rate` may be zero, and `desc` NULL. */
void playback_open(playback *self, double refresh_rate, const vw_stream_desc *desc);
void playback_close(playback *self);

/* A frame carries its number, below VW_MAX_SIZE, as its width. */
void push_numbered(vw_stream *stream, int number, vw_time pts);
/* -1 without a picture. */
int shown_number(vw_stream *stream);

/* Gives the number shown. */
int playback_draw(playback *self, vw_time time);

static inline vw_time tick_time(int tick, double rate)
{
    return (vw_time)(tick * (double)VW_SECOND / rate + 0.5);
}

#endif
