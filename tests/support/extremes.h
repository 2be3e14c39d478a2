/* Random descriptions that are always legal, and often at the edge of what is. */
#ifndef VIDWALL_TEST_EXTREMES_H
#define VIDWALL_TEST_EXTREMES_H

#include "support/frames.h"

enum { EXTREME_MARKS = 4, EXTREME_POINTS = 5 };

typedef struct extreme_marks {
    vw_mark marks[EXTREME_MARKS];
    vw_point points[EXTREME_MARKS][EXTREME_POINTS];
    int count;
} extreme_marks;

/* Usually within `usual` of zero; otherwise `low`, `high` or next to nothing. */
float extreme_real(double low, double high, double usual);
vw_point extreme_point(void);

/* Usually a little after `near`. */
vw_time extreme_time(vw_time near);

test_frame *extreme_frame(void);
vw_stream_desc extreme_stream(vw_clock *clock);
vw_tile_desc extreme_tile(vw_stream *stream);
vw_wall_style extreme_style(void);
void extreme_fill_marks(extreme_marks *set);

/* Text, a panel, or else `image`. */
vw_overlay_desc extreme_overlay(const vw_image *image);

#endif
