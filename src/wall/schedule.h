/* A stream's queue, and the choice of the frame that is due. It has no lock and reads no clock.
 * Frames that it lets go of join `released`. */
#ifndef VIDWALL_WALL_SCHEDULE_H
#define VIDWALL_WALL_SCHEDULE_H

#include "frame/frame.h"
#include "wall/clock.h"

typedef struct queued_frame {
    frame *frame;
    vw_time due;      /* on the timeline, which has no jumps and never goes backwards */
    vw_time interval; /* from the frame before */
    vw_time arrival;  /* live: the first draw that saw it, or VW_NO_TIME */
    bool stamped;     /* it had a timestamp of its own */
    bool steady;      /* its interval is the usual one */
} queued_frame;

typedef struct timeline {
    bool started, has_pts, last_stamped;
    vw_time last_pts, last_due, shift, interval;
    double usual_interval;
} timeline;

/* Live frames show at due + delay. */
typedef struct jitter_buffer {
    bool started, overflowed;
    vw_time delay;
    vw_time window_start, least_wait; /* over the last second or so */
    vw_time excess;                   /* of the delay, still to be played off */
} jitter_buffer;

typedef struct schedule {
    vw_stream_desc desc; /* with its defaults */
    ARRAY(queued_frame) queue;
    timeline timeline;
    jitter_buffer jitter;
    queued_frame current;
    frame *previous; /* kept only while the current one is interlaced */
    bool second_field;
    vw_time bias;
    bool starved;     /* the last draw left nothing queued */
    uint64_t version; /* changes with what a tile would show */
    vw_stream_stats stats;
} schedule;

vw_result schedule_open(schedule *self, const vw_stream_desc *desc);

/* Takes the reference. A timed queue must have room. */
void schedule_add(schedule *self, frame *added, frame **released);

/* Moves on to what is due at `time`, and gives the next time at which that may change. `period` is
 * the refresh's, or zero to leave the cadence alone. */
vw_time schedule_advance(schedule *self, vw_clock *clock, vw_time time, vw_time period,
                         frame **released);

void schedule_flush(schedule *self, vw_flush picture, frame **released);

/* Drops the frames on that device. `stand_in`, which may be NULL, replaces such a current one. */
void schedule_drop_device(schedule *self, uint64_t device_id, frame *stand_in, frame **released);

/* The frames around an interlaced current one, where they are alike; else NULL. */
frame *schedule_before(const schedule *self);
frame *schedule_after(const schedule *self);

#endif
