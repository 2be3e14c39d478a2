#include "canvas/shapes.h"

#include <math.h>

vw_point shape_between(vw_point from, vw_point to, float share)
{
    return (vw_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* Between the corners of an ellipse, rounding leaves a sliver of line that may point backwards.
 * Wine's Direct2D strokes it as a long spike. */
static bool has_reached(const shape *figure, vw_point point)
{
    const vw_path_step *last = &figure->steps[figure->count - 1];
    const vw_point end = last->points[2];
    return last->verb == VW_PATH_CURVE && hypotf(end.x - point.x, end.y - point.y) < 0.01F;
}

static void add_corner(shape *figure, vw_point start, vw_point tip, vw_point end)
{
    /* Control points this far towards the tip give the cubic nearest to a quarter circle. */
    const float pull = 0.5519F;
    if (figure->count == 0)
        figure->steps[figure->count++] = (vw_path_step){VW_PATH_MOVE, {start}};
    else if (!has_reached(figure, start))
        figure->steps[figure->count++] = (vw_path_step){VW_PATH_LINE, {start}};
    if (start.x != end.x || start.y != end.y)
        figure->steps[figure->count++] = (vw_path_step){
            VW_PATH_CURVE, {shape_between(start, tip, pull), shape_between(end, tip, pull), end}};
}

shape shape_rounded(vw_area area, vw_point corner)
{
    const float left = area.x;
    const float top = area.y;
    const float right = area.x + area.width;
    const float bottom = area.y + area.height;
    shape figure = {0};
    add_corner(&figure, (vw_point){left, top + corner.y}, (vw_point){left, top},
               (vw_point){left + corner.x, top});
    add_corner(&figure, (vw_point){right - corner.x, top}, (vw_point){right, top},
               (vw_point){right, top + corner.y});
    add_corner(&figure, (vw_point){right, bottom - corner.y}, (vw_point){right, bottom},
               (vw_point){right - corner.x, bottom});
    add_corner(&figure, (vw_point){left + corner.x, bottom}, (vw_point){left, bottom},
               (vw_point){left, bottom - corner.y});
    if (has_reached(&figure, figure.steps[0].points[0]))
        figure.steps[figure.count - 1].points[2] = figure.steps[0].points[0];
    figure.steps[figure.count++] = (vw_path_step){.verb = VW_PATH_CLOSE};
    return figure;
}
