/* Frames at a steady rate fall on a few fixed phases of the refresh: 24 on 60 Hz on two. When one
 * phase lies close to the moment of choosing, jitter flips that choice back and forth and 3:2 turns
 * ragged. So the moment of choosing is moved, by a bias, to keep clear of all of them. */
#ifndef VIDWALL_WALL_CADENCE_H
#define VIDWALL_WALL_CADENCE_H

#include <vidwall/base.h>

/* The bias for the next choice, after a frame was chosen `lateness` after it was due (the old bias
 * included). `interval` is between frames and `period` between refreshes, on one scale. */
vw_time cadence_next_bias(vw_time bias, vw_time lateness, double interval, double period);

#endif
