#include "wall/pacer.h"

#include <math.h>

enum { FEWEST_REFRESHES = 30, MOST_REFRESHES = 600, LONGEST_COUNTABLE_GAP = 120 };

void pacer_set_period(pacer *self, double period, vw_time now)
{
    if (period != self->nominal)
        *self = (pacer){
            .nominal = period, .period = period, .origin = now, .last_slot = self->last_slot};
}

static void count_from(pacer *self, vw_time refresh, uint64_t count)
{
    self->base_time = refresh;
    self->base_count = count;
    self->refreshes = 0;
}

static void learn_period(pacer *self, vw_time refresh, uint64_t count)
{
    const double gap = round((double)(refresh - self->seen_time) / self->period);
    if (count ? count < self->base_count || !self->base_count : gap > LONGEST_COUNTABLE_GAP) {
        count_from(self, refresh, count);
        return;
    }
    self->refreshes = count ? (double)(count - self->base_count) : self->refreshes + gap;
    if (self->refreshes < FEWEST_REFRESHES)
        return;
    const double measured = (double)(refresh - self->base_time) / self->refreshes;
    const bool changed = fabs(measured / self->period - 1) > 0.01;
    /* A variable-rate display refreshes when we present, so following it down would never end. */
    if (measured > self->nominal / 5 && measured < self->nominal * 1.3)
        self->period = measured;
    if (changed || self->refreshes > MOST_REFRESHES)
        count_from(self, refresh, count);
}

void pacer_observe(pacer *self, vw_time refresh, uint64_t count)
{
    if (refresh <= self->seen_time)
        return;
    if (self->seen_time) {
        /* A little at a time, as the reports themselves jitter. */
        const double error = remainder((double)(refresh - self->origin), self->period);
        self->origin = refresh - (vw_time)(error * 7 / 8);
        learn_period(self, refresh, count);
    } else {
        self->origin = refresh;
        count_from(self, refresh, count);
    }
    self->seen_time = refresh;
}

vw_time pacer_next_slot(pacer *self, vw_time now, vw_time lead)
{
    const double earliest = fmax((double)(now + lead - self->origin) - self->period / 2,
                                 (double)(self->last_slot - self->origin) + self->period / 2);
    self->last_slot = self->origin + (vw_time)(ceil(earliest / self->period) * self->period);
    return self->last_slot;
}
