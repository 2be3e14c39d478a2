/* All that one draw should show, in pixels of the target. The wall builds it afresh each time; the
 * renderer works out what has changed. Whoever builds it keeps its frames alive. */
#ifndef VIDWALL_RENDER_SCENE_H
#define VIDWALL_RENDER_SCENE_H

#include "frame/color.h"
#include "frame/frame.h"
#include "render/region.h"

#include <vidwall/tile.h>

/* How a frame's two axes lie on the target. */
typedef struct orientation {
    int32_t swapped;     /* the frame's x runs down the target, and its y across */
    int32_t reversed[2]; /* the frame's x, and its y, run against the target's */
} orientation;

/* Compared as bytes, so every field is four of them. */
typedef struct picture_look {
    vw_rect source; /* the part of the frame that counts */
    vw_rect whole;  /* where all of that part would land */
    orientation orientation;
    vw_quality quality;
    int32_t point_chroma;
    vw_deinterlace deinterlace; /* off for progressive frames */
    int32_t second_field;
    int32_t manage_color;
    color_adjustment adjustment;
    float gamma, sharpen;
    int32_t cells[2]; /* not zero: averaged into this many cells along the frame's x and y */
    vw_color color;   /* where there is no frame; premultiplied */
} picture_look;

/* An opaque rectangle of video or of one colour. */
typedef struct scene_picture {
    vw_rect clip; /* what it covers; inside the target and `look.whole` */
    picture_look look;
    frame *frame;
    frame *before, *after; /* for deinterlacing; NULL, or alike in format, size and crop */
    uint64_t owner;        /* the builder's own */
    vw_result result;      /* set by the renderer where it had to leave the picture out */
} scene_picture;

/* Content that the host draws on the GPU. */
typedef struct scene_layer {
    uint64_t id; /* a new one has it drawn again */
    vw_hook_fn draw;
    void *user;
} scene_layer;

/* A translucent rectangle: a colour, a bitmap or a layer. Compared as bytes up to `bitmap`. */
typedef struct scene_quad {
    vw_rect clip;        /* what it covers; inside the target and `whole` */
    vw_rect whole;       /* where all of the bitmap or layer would land */
    uint64_t content_id; /* the bitmap's or the layer's */
    vw_color color;
    float opacity;
    int32_t border;         /* not zero: only a frame this wide, just inside `whole`, is drawn */
    int16_t straight_alpha; /* of the bitmap */
    int16_t layer;          /* its index plus one */
    frame *bitmap;          /* from frame_from_image() */
    vw_rect run_bounds;     /* set by quads_bound_runs() */
} scene_quad;

void quads_bound_runs(scene_quad *quads, size_t count);

/* For the quads that meet `rect`, once their runs are bounded. */
typedef struct quad_search {
    const scene_quad *quads;
    size_t count, next;
    vw_rect rect;
} quad_search;

/* Bottom first; NULL after the last. */
const scene_quad *quads_next(quad_search *search);

/* The rectangles within `bounds` that a quad covers; none is empty. Gives their number. */
size_t quad_parts(const scene_quad *quad, vw_rect bounds, vw_rect parts[4]);

typedef struct scene {
    int32_t width, height;
    vw_time time;
    vw_color background;           /* opaque, or all zero */
    bool redraw;                   /* even if nothing differs */
    ARRAY(scene_picture) pictures; /* bottom first */
    ARRAY(scene_quad) quads;       /* bottom first; all are over the pictures */
    ARRAY(scene_layer) layers;
} scene;

/* How far from a point, in pixels of the frame along its x (0) or y (1), a sample can lie and still
 * change what is shown there. */
double picture_reach(const scene_picture *picture, int axis);

/* A rectangle's start and length along x (0) or y (1). */
static inline int32_t rect_start(vw_rect rect, int axis)
{
    return axis ? rect.y : rect.x;
}

static inline int32_t rect_length(vw_rect rect, int axis)
{
    return axis ? rect.height : rect.width;
}

/* Along one of the frame's axes, a position in the frame is `origin` plus `stride` for each pixel
 * of the target from the corner of `whole`, along the target's axis `along`. */
typedef struct axis_map {
    double origin, stride;
    int along;
} axis_map;

static inline axis_map look_axis(const picture_look *look, int axis)
{
    const int along = axis ^ look->orientation.swapped;
    const double start = rect_start(look->source, axis);
    const double length = rect_length(look->source, axis);
    const double stride = length / rect_length(look->whole, along);
    return look->orientation.reversed[axis] ? (axis_map){start + length, -stride, along}
                                            : (axis_map){start, stride, along};
}

#endif
