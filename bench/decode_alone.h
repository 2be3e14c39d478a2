/* The ceiling of hardware decoding: FFmpeg decodes on the GPU, and the frames go nowhere. */
#ifndef VIDWALL_BENCH_DECODE_ALONE_H
#define VIDWALL_BENCH_DECODE_ALONE_H

#include <vidwall/base.h>

/* Frames a second over all streams, each looping the file on its own thread; zero without a GPU. */
double decode_alone(const char *path, int streams, vw_time duration);

#endif
