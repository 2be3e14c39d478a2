/* The times that the render thread draws for: an even grid, which cannot drift because each is
 * counted from one origin, and which follows the display where the system tells of its refreshes.
 */
#ifndef VIDWALL_WALL_PACER_H
#define VIDWALL_WALL_PACER_H

#include <vidwall/base.h>

/* Zeroed is ready for pacer_set_period(). */
typedef struct pacer {
    double nominal, period;
    vw_time origin;
    vw_time last_slot;
    vw_time seen_time,
        base_time; /* of the latest refresh, and of the one that the period counts from */
    uint64_t base_count;
    double refreshes; /* between those two */
} pacer;

/* A new period makes it learn the display afresh. */
void pacer_set_period(pacer *self, double period, vw_time now);

/* `count` is the refresh's number, or zero if unknown. Telling of one twice does nothing. */
void pacer_observe(pacer *self, vw_time refresh, uint64_t count);

/* Takes the next slot that can still be drawn for, if drawing starts `lead` before it. */
vw_time pacer_next_slot(pacer *self, vw_time now, vw_time lead);

#endif
