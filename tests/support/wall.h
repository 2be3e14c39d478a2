/* Walls on the back end under test. Every function fails the test if its call fails. */
#ifndef VIDWALL_TEST_WALL_H
#define VIDWALL_TEST_WALL_H

#include "support/test.h"

/* From VIDWALL_TEST_BACKEND: vulkan, d3d11 or d3d12. Never VW_BACKEND_AUTO. */
vw_backend test_backend(void);

/* From VIDWALL_TEST_RESTRICTIONS: any of no_compute, no_import, no_in_place and feature_level_10,
 * joined by "+". Tests force the shaders on a software adapter, unless it also has cpu_scaling. */
uint32_t test_restrictions(void);

/* Of a picture on the device under those restrictions. */
int test_largest_side(void);

/* A manual offscreen wall with those two, `debug` on, and test_log() as its log. */
vw_wall_desc test_wall_desc(int width, int height);
vw_wall *test_wall_from(const vw_wall_desc *desc);
vw_wall *test_wall(int width, int height);

/* A live stream with a tile in the grid. */
vw_stream *test_stream(vw_wall *wall);

/* Draws a sixtieth of a second later than it last drew any wall. */
void test_draw(vw_wall *wall);

/* Free these with vw_image_free(). The second calls test_draw() first. */
vw_image test_snapshot(vw_wall *wall);
vw_image test_draw_and_snapshot(vw_wall *wall);

/* Draws, and fails unless the whole wall is exactly that colour. */
void assert_wall_color(vw_wall *wall, vw_color color);

vw_wall_stats test_wall_stats(vw_wall *wall);
vw_stream_stats test_stream_stats(vw_stream *stream);

/* Pushes an RGBX frame of one colour. `pts` may be VW_NO_TIME. */
void test_push_color(vw_stream *stream, int width, int height, vw_color color, vw_time pts);

#endif
