#include "wall/cadence.h"

#include <math.h>

enum { MOST_PHASES = 5 };

vw_time cadence_next_bias(vw_time bias, vw_time lateness, double interval, double period)
{
    int phases = 1;
    while (phases <= MOST_PHASES && fabs(remainder(phases * interval / period, 1)) > 0.1)
        phases++;
    if (phases > MOST_PHASES)
        return bias;

    const double spacing = period / phases;
    const double margin = fmin(0.45 * spacing, period / 4);
    const double clearance = fmod((double)lateness, spacing);
    double next = (double)bias + fmin(fmax(clearance, margin), spacing - margin) - clearance;
    /* When the two rates drift apart, one clean slip is the price of staying on time. */
    if (fabs(next) > spacing / 2 + margin)
        next -= copysign(spacing, next);
    return (vw_time)next;
}
