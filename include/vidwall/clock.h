/* A clock turns the time at which a wall draws into a position among timestamps. Every stream has
 * one; streams that share one stay in step. A new clock starts at the first frame shown by it. */
#ifndef VIDWALL_CLOCK_H
#define VIDWALL_CLOCK_H

#include <vidwall/base.h>

VW_BEGIN_DECLARATIONS

typedef struct vw_clock vw_clock;

/* The caller owns the clock, and gives it up with vw_clock_destroy(). Any thread. */
VW_API vw_result vw_clock_create(vw_clock **clock);

/* Streams that use the clock keep it running. NULL is ignored. Any thread. */
VW_API void vw_clock_destroy(vw_clock *clock);

/* Says that the clock reads `position` at the time `at`, and runs on from there. Call it as often
 * as you like to follow a sound card. `at` is on the scale of vw_now(), or of the times you give
 * vw_wall_draw(); VW_NO_TIME means the next draw. A `position` of VW_NO_TIME restarts the clock at
 * the next frame shown. Any thread. */
VW_API vw_result vw_clock_set(vw_clock *clock, vw_time position, vw_time at);

/* What the clock reads at the time `at`; VW_NO_TIME before it has started. Any thread. */
VW_API vw_time vw_clock_position(vw_clock *clock, vw_time at);

/* Takes effect at the next draw. A paused live stream keeps its picture and drops what arrives.
 * Any thread. */
VW_API vw_result vw_clock_set_paused(vw_clock *clock, bool paused);

/* 1 is normal speed; from 0.01 to 100. Takes effect at the next draw. Live streams ignore it.
 * Any thread. */
VW_API vw_result vw_clock_set_rate(vw_clock *clock, double rate);

VW_END_DECLARATIONS

#endif
