/* Live streams of small frames, in every format and way in, with labels and marks. */
#ifndef VIDWALL_TEST_PRODUCERS_H
#define VIDWALL_TEST_PRODUCERS_H

#include "support/frames.h"

typedef struct producer {
    vw_stream *stream;
    vw_id label;
    test_frame *frame;
    test_way way;
} producer;

/* Replaces the stream, if there is one, by a new one. */
void producer_restart(producer *source, vw_wall *wall);
void producer_stop(producer *source);

/* Changes the format, size, way in, label and marks. */
void producer_change(producer *source, vw_wall *wall);

/* Gives a frame stamped with the present time. */
void producer_give(producer *source);

#endif
