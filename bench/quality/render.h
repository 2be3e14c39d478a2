/* Draws raw frames from standard input to standard output, for compare.py. */
#ifndef VIDWALL_BENCH_QUALITY_RENDER_H
#define VIDWALL_BENCH_QUALITY_RENDER_H

#include <vidwall/vidwall.h>

typedef struct request {
    vw_frame frame; /* planar YUV of any depth, or grey; without memory */
    size_t frame_bytes;
    int32_t width, height; /* of the output, whose pixels are RGB10A2 */
    vw_tile_desc tile;
    bool live;
    const char *placebo; /* libplacebo's options; NULL draws with vidwall */
} request;

/* False at the end of the input. */
bool read_frame(const request *asked, void *memory);
bool write_picture(const request *asked, const void *pixels);

/* Each draws all of the input, and says why if it cannot. */
bool render_with_vidwall(const request *asked);
bool render_with_placebo(const request *asked);

#endif
