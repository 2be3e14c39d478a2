/* A clock never reads the system's time: changes take hold at the time of the next draw. */
#ifndef VIDWALL_WALL_CLOCK_H
#define VIDWALL_WALL_CLOCK_H

#include "wall/waker.h"

#include <vidwall/clock.h>

typedef struct clock_reading {
    vw_time position; /* VW_NO_TIME until it has started */
    double rate;
    bool paused;
    bool set_by_host;
} clock_reading;

void clock_retain(vw_clock *clock);
waker_list *clock_wakers(vw_clock *clock);

/* Reads it for a draw. If it has not started, it starts at `first`, unless that is VW_NO_TIME. */
clock_reading clock_read(vw_clock *clock, vw_time time, vw_time first);

/* Whether the next reading will say at what time it has its position, and making that so again. */
bool clock_awaits_draw(vw_clock *clock);
void clock_await_draw(vw_clock *clock);

#endif
