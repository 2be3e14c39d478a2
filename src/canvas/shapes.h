/* Rectangles and ellipses as paths, so that a surface needs to draw only those. */
#ifndef VIDWALL_CANVAS_SHAPES_H
#define VIDWALL_CANVAS_SHAPES_H

#include <vidwall/canvas.h>

typedef struct shape {
    vw_path_step steps[9];
    int32_t count;
} shape;

/* The point at `share` of the way from `from` to `to`. */
vw_point shape_between(vw_point from, vw_point to, float share);

/* Each corner is a quarter of an ellipse with the radii in `corner`, at most half of the area's
 * size. */
shape shape_rounded(vw_area area, vw_point corner);

#endif
