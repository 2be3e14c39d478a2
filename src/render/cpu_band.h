/* One band of a picture, drawn on the CPU: each component is widened to 16 bits and scaled by zimg
 * on its own, and the three are then converted and packed. Quads go over that. */
#ifndef VIDWALL_RENDER_CPU_BAND_H
#define VIDWALL_RENDER_CPU_BAND_H

#include "render/scene.h"

#include <zimg.h>

enum { CPU_ALIGNMENT = 64 };

/* Along one axis of the frame, and in its direction. Samples count from the first that the band
 * reads. */
typedef struct band_axis {
    double first_centre, stride; /* of the band's pixels, in samples */
    double radius;               /* zero: the nearest sample */
    int32_t samples, pixels;
} band_axis;

typedef struct band_graph {
    zimg_filter_graph *graph;
    unsigned ring_mask, ring_rows; /* of the widened rows that it reads */
    size_t work_bytes;
} band_graph;

typedef struct band_component {
    const uint8_t *first; /* NULL if the format lacks it */
    ptrdiff_t steps[2];   /* bytes to the next sample across, and down */
    uint8_t shift, bits;
    band_axis axes[2];
    band_graph scaler;
} band_component;

typedef struct band {
    vw_rect rect; /* on the target */
    uint8_t *pixels;
    size_t pitch;
    orientation orientation; /* pictures are scaled as they lie in memory, and turned afterwards */
    band_component components[3];
    float matrix[3][4]; /* from 16-bit samples to the target's first three bytes */
    uint8_t alpha;
    bool dithered, blue_first;
    const scene_quad *quads; /* colours, and bitmaps at their own size */
    size_t quad_count;
} band;

vw_result band_graph_build(const band_axis axes[2], band_graph *built);

size_t band_scratch_bytes(const band *task);

/* `scratch` is aligned to CPU_ALIGNMENT. */
void band_draw(const band *task, uint8_t *scratch);

void band_blend(const band *task);

#endif
