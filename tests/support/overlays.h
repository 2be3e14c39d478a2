/* For tests of overlays and marks. Every function fails the test if its call fails. */
#ifndef VIDWALL_TEST_OVERLAYS_H
#define VIDWALL_TEST_OVERLAYS_H

#include "support/canvas.h"
#include "support/scene.h"

vw_id test_overlay(vw_wall *wall, vw_overlay_desc desc);
vw_id test_tile(vw_wall *wall, vw_tile_desc desc);
void test_set_scale(vw_wall *wall, float scale);

/* These draw the wall, and find where it has exactly `color`, or where it is not near it. */
test_patch test_wall_find(vw_wall *wall, vw_color color);
test_patch test_wall_find_other(vw_wall *wall, vw_color color);

/* Draws the wall, and says how many bitmaps that took. */
int test_draw_counting_bitmaps(vw_wall *wall);

/* Pushes a black frame with marks. */
vw_result test_push_marks(vw_stream *stream, int width, int height, const vw_mark *marks, int count,
                          vw_time pts);

/* A random part of `rect`, of at least one pixel. */
vw_rect test_random_part(vw_rect rect);

static inline vw_area test_area_of(vw_rect rect)
{
    return (vw_area){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
}

#endif
