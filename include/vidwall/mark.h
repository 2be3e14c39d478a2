/* Marks are drawings in a picture's own coordinates. They follow its zoom, rotation and
 * letterboxing in every tile. Give them to a frame (vw_frame.marks) or to a stream
 * (vw_stream_set_marks). */
#ifndef VIDWALL_MARK_H
#define VIDWALL_MARK_H

#include <vidwall/base.h>

VW_BEGIN_DECLARATIONS

typedef enum vw_mark_kind {
    VW_MARK_BOX = 0, /* a frame just inside `area`, on whole pixels of the target */
    VW_MARK_LINE,    /* through `points`, at least two */
    VW_MARK_POLYGON, /* through `points`, at least three, and back to the first */
    /* The two privacy masks replace the video in `area`, in stream snapshots too. They grow by the
     * reach of the scaling filter, so that nothing under them bleeds out. A frame's masks also
     * apply while the frames next to it are deinterlaced adaptively. */
    VW_MARK_MASK,    /* one colour, always opaque */
    VW_MARK_PIXELATE /* large cells, each an average */
} vw_mark_kind;

/* Fixed. */
typedef struct vw_mark {
    vw_mark_kind kind;
    /* Pixels count from the frame's top left, before crop, flips and rotation. Fractions span the
     * cropped picture, and so stay in place when a stream changes size; a stream's mask in pixels
     * then hides its place in each size that the stream has had, also once it is set again. */
    vw_unit unit;
    vw_area area;
    const vw_point *points;
    int32_t point_count;
    vw_color color;    /* of the line. Default: green; for a mask, black */
    vw_color fill;     /* inside a box or polygon. Default: none */
    float line_width;  /* in pixels at 96 DPI, whatever the zoom. Default: 2 */
    const char *label; /* text on a tab of `color` at the mark's top left. Default: none */
    float label_size;  /* in pixels at 96 DPI. Default: 12 */
    int32_t cells;     /* pixelate: cells along the longer side, at most 256. Default: 8 */
} vw_mark;

VW_END_DECLARATIONS

#endif
