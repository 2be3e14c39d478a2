#include "demo_scene.h"

#include <math.h>

static int blend(uint8_t from, uint8_t to, float along)
{
    return (int)lroundf((float)from + (float)(to - from) * along);
}

void scene_paint_gradient(const pen *drawing, float top, float bottom, vw_color from, vw_color to)
{
    pen by_pixel = {drawing->canvas, 1};
    int first = (int)lroundf(top * drawing->scale);
    int rows = (int)lroundf(bottom * drawing->scale) - first;
    for (int row = 0; row < rows; row++) {
        float along = (float)row / (float)rows;
        pen_rect(&by_pixel,
                 (vw_area){0, (float)(first + row), ceilf(STAGE_WIDTH * drawing->scale), 1}, 0,
                 solid(blend(from.r, to.r, along), blend(from.g, to.g, along),
                       blend(from.b, to.b, along), 255));
    }
}

float scene_random(int series, int index)
{
    double noise = sin(series * 91.7 + index * 13.37 + 0.5) * 9973;
    return (float)(noise - floor(noise));
}

float scene_sine(double angle)
{
    return (float)sin(angle);
}

float scene_wrap(double value, double period)
{
    return (float)(value - floor(value / period) * period);
}
