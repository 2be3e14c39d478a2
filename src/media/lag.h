/* Tells from a camera's timestamps, and from how long reads wait, whether we are behind it. */
#ifndef VIDWALL_MEDIA_LAG_H
#define VIDWALL_MEDIA_LAG_H

#include <vidwall/base.h>

typedef enum lag_verdict {
    LAG_NONE,
    LAG_CATCHING_UP, /* decode, but do not show */
    LAG_HOPELESS     /* decoding is too slow to catch up: drop packets */
} lag_verdict;

/* Zeroed is ready. */
typedef struct lag {
    bool started, behind;
    vw_time least_delay; /* from a packet's timestamp to its reading, when we are live */
    vw_time behind_since;
    vw_time waited; /* since then */
} lag;

/* For each video packet: its timestamp, when it was read, and how long the reads for it took. */
lag_verdict lag_judge(lag *meter, vw_time timestamp, vw_time now, vw_time waited, vw_time limit);

#endif
