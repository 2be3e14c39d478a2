#include "media/lag.h"

#include "os/memory.h"

/* Reads do not wait while there is a backlog. */
static const vw_time wait_that_proves_live = 30 * VW_MILLISECOND;
static const vw_time time_to_catch_up = 400 * VW_MILLISECOND;
/* Allows for a camera whose clock is up to 2% slow. */
enum { DRIFT_DIVISOR = 50 };

lag_verdict lag_judge(lag *meter, vw_time timestamp, vw_time now, vw_time waited, vw_time limit)
{
    const vw_time delay = now - timestamp;
    meter->waited += waited;
    if (!meter->started || (meter->behind && meter->waited >= wait_that_proves_live))
        meter->least_delay = delay;
    meter->started = true;
    meter->least_delay = MIN(meter->least_delay + waited / DRIFT_DIVISOR, delay);

    /* Once behind, catch up all the way, not just to the limit. */
    const bool behind = delay - meter->least_delay > (meter->behind ? limit / 4 : limit);
    if (behind && !meter->behind) {
        meter->behind_since = now;
        meter->waited = 0;
    }
    meter->behind = behind;
    if (!behind)
        return LAG_NONE;
    return now - meter->behind_since < time_to_catch_up ? LAG_CATCHING_UP : LAG_HOPELESS;
}
