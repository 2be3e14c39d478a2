/* A bad argument gets a code and a message that names it, and changes nothing. */
#include <math.h>

#include "support/scene.h"

#define assert_bad(call, word) assert_fails(call, VW_ERROR_ARGUMENT, word)

static const vw_color red = {255, 0, 0, 255};

/* One red tile. */
static struct {
    vw_wall *wall;
    vw_stream *stream;
    vw_id tile;
    vw_wall_stats stats;
} the;

static void set_up(void)
{
    the.wall = test_wall(8, 8);
    the.stream = test_stream(the.wall);
    the.tile = vw_stream_tile(the.stream);
    test_push_color(the.stream, 2, 2, red, VW_NO_TIME);
    test_draw(the.wall);
    the.stats = test_wall_stats(the.wall);
}

static void tear_down(void)
{
    vw_stream_destroy(the.stream);
    vw_wall_destroy(the.wall);
}

static void tear_down_unchanged(void)
{
    test_draw(the.wall);
    assert_int_equal(test_wall_stats(the.wall).draws, the.stats.draws);
    assert_int_equal(test_stream_stats(the.stream).received, 1);
    assert_wall_color(the.wall, red);
    tear_down();
}

static void must_not_run(void *user)
{
    (void)user;
    FAIL("a refused frame was released");
}

static void check_bad_frame(const vw_frame *frame, vw_buffer *buffer, const char *word)
{
    test_context("%s", word);
    assert_bad(vw_stream_push(the.stream, frame), word);
    assert_bad(vw_stream_lend(the.stream, frame, must_not_run, NULL), word);
    assert_bad(vw_stream_commit(the.stream, frame, buffer), word);
}

/* These spoil one field of `good`, and expect its name in the message. */
#define BAD_FRAME_SAYS(field, value, word)                                                         \
    (frame = good, frame.field = (value), check_bad_frame(&frame, buffer, word))
#define BAD_FRAME(field, value) BAD_FRAME_SAYS(field, value, #field)

static void bad_frames(void **state)
{
    (void)state;
    set_up();
    vw_frame frame,
        good = {.format = VW_FORMAT_I420, .width = 9, .height = 9, .crop = {1, 1, 8, 8}};
    vw_buffer *buffer = NULL;
    assert_ok(vw_stream_acquire(the.stream, &good, &buffer));
    BAD_FRAME(format, VW_FORMAT_NONE);
    BAD_FRAME(format, (vw_format)(ORACLE_FORMATS + 1));
    BAD_FRAME(format, (vw_format)-1);
    BAD_FRAME(width, 0);
    BAD_FRAME(width, INT32_MIN);
    BAD_FRAME(height, -1);
    BAD_FRAME(planes[0], NULL);
    BAD_FRAME(planes[1], NULL);
    BAD_FRAME(planes[2], NULL);
    BAD_FRAME(pitches[0], 8);
    BAD_FRAME(pitches[1], -4);
    BAD_FRAME(pitches[2], 4);
    BAD_FRAME(lengths[0], (size_t)good.pitches[0] * 8 + 8);
    BAD_FRAME(lengths[2], (size_t)good.pitches[2] * 4 + 4);
    BAD_FRAME_SAYS(crop.x, -1, "crop");
    BAD_FRAME_SAYS(crop.x, 2, "crop");
    BAD_FRAME_SAYS(crop.y, INT32_MAX, "crop");
    BAD_FRAME_SAYS(crop.width, INT32_MAX, "crop");
    BAD_FRAME_SAYS(crop.width, 0, "crop");
    BAD_FRAME_SAYS(crop.height, -3, "crop");
    BAD_FRAME(aspect_width, -1);
    BAD_FRAME(aspect_height, -1);
    BAD_FRAME(rotation, (vw_rotation)90);
    BAD_FRAME(matrix, (vw_matrix)4);
    BAD_FRAME(range, (vw_range)3);
    BAD_FRAME(siting, (vw_siting)3);
    BAD_FRAME(transfer, (vw_transfer)3);
    BAD_FRAME(primaries, (vw_primaries)4);
    BAD_FRAME(mastering_peak, NAN);
    BAD_FRAME(content_peak, -1);
    BAD_FRAME(scan, (vw_scan)3);
    BAD_FRAME(mark_count, -1);
    BAD_FRAME_SAYS(mark_count, 1, "marks");

    good =
        (vw_frame){.format = VW_FORMAT_I420, .width = 9, .height = 9, .planes = {good.planes[0]}};
    BAD_FRAME(lengths[0], 9 * 9 + 2 * 5 * 5 - 1);
    BAD_FRAME(pitches[0], -9);
    vw_buffer_release(buffer);
    tear_down_unchanged();
}

static void bad_buffers(void **state)
{
    (void)state;
    set_up();
    uint8_t elsewhere[4] = {0};
    vw_frame frame = {.format = VW_FORMAT_GREY, .width = 2, .height = 2, .pitches = {-2}};
    vw_buffer *buffer = NULL;
    assert_bad(vw_stream_acquire(the.stream, &frame, &buffer), "pitches[0]");
    frame.pitches[0] = 1;
    assert_bad(vw_stream_acquire(the.stream, &frame, &buffer), "pitches[0]");
    CHECK(!buffer && !frame.planes[0]);
    frame.pitches[0] = 0;
    assert_bad(vw_stream_acquire(the.stream, &frame, NULL), "buffer");
    assert_ok(vw_stream_acquire(the.stream, &frame, &buffer));
    assert_bad(vw_stream_commit(the.stream, &frame, NULL), "buffer");

    frame.lengths[0] = 0;
    frame.height = VW_MAX_SIZE;
    assert_bad(vw_stream_commit(the.stream, &frame, buffer), "buffer");
    frame.pitches[0] = -frame.pitches[0];
    assert_bad(vw_stream_commit(the.stream, &frame, buffer), "buffer");
    frame = (vw_frame){.format = VW_FORMAT_GREY, .width = 2, .height = 2, .planes = {elsewhere}};
    assert_bad(vw_stream_commit(the.stream, &frame, buffer), "buffer");
    vw_buffer_release(buffer);

    vw_image image = {.data = elsewhere, .width = 1, .height = 1, .straight_alpha = true};
    assert_bad(vw_stream_push_image(the.stream, &image, 0), "alpha");
    image = (vw_image){.data = elsewhere, .width = 1, .height = 1, .pixels = VW_PIXELS_RGB10A2};
    assert_bad(vw_stream_push_image(the.stream, &image, 0), "pixels");
    tear_down_unchanged();
}

static void check_bad_tile(const vw_tile_desc *desc, const char *word)
{
    vw_id added = 0;
    assert_bad(vw_tile_add(the.wall, desc, &added), word);
    assert_bad(vw_tile_set(the.wall, the.tile, desc), word);
    assert_int_equal(added, 0);
}

#define BAD_TILE_SAYS(field, value, word) check_bad_tile(&(vw_tile_desc){.field = (value)}, word)
#define BAD_TILE(field, value) BAD_TILE_SAYS(field, value, #field)

static void bad_tiles(void **state)
{
    (void)state;
    set_up();
    BAD_TILE_SAYS(area.x, NAN, "area");
    BAD_TILE_SAYS(area.y, INFINITY, "area");
    BAD_TILE_SAYS(area.width, -1, "area");
    BAD_TILE_SAYS(area.height, NAN, "area");
    BAD_TILE(unit, (vw_unit)2);
    BAD_TILE(fit, (vw_fit)3);
    BAD_TILE(aspect, -1);
    BAD_TILE(aspect, INFINITY);
    BAD_TILE(rotation, (vw_rotation)4);
    BAD_TILE(zoom, 0.5F);
    BAD_TILE(zoom, 257);
    BAD_TILE(zoom, NAN);
    BAD_TILE_SAYS(pan.x, NAN, "pan");
    BAD_TILE_SAYS(pan.y, INFINITY, "pan");
    BAD_TILE(quality, (vw_quality)4);
    BAD_TILE(chroma, (vw_chroma)3);
    BAD_TILE(deinterlace, (vw_deinterlace)3);
    BAD_TILE(brightness, 1.01F);
    BAD_TILE(contrast, -1.01F);
    BAD_TILE(saturation, NAN);
    BAD_TILE(hue, 180);
    BAD_TILE(gamma, 2.2F);
    BAD_TILE(sharpen, -0.1F);

    vw_point point = {1, 1};
    const vw_point nowhere = {NAN, 0};
    vw_hit hit;
    assert_bad(vw_tile_zoom_at(the.wall, the.tile, point, 0), "factor");
    assert_bad(vw_tile_zoom_at(the.wall, the.tile, point, NAN), "factor");
    assert_bad(vw_tile_zoom_at(the.wall, the.tile, nowhere, 2), "point");
    assert_bad(vw_tile_pan_by(the.wall, the.tile, nowhere), "pixels");
    assert_bad(vw_tile_source_to_wall(the.wall, the.tile, nowhere, &point), "source");
    assert_bad(vw_wall_hit_test(the.wall, nowhere, &hit), "point");
    tear_down_unchanged();
}

static void check_bad_wall(vw_wall_desc desc, const char *word)
{
    vw_wall *wall = NULL;
    assert_bad(vw_wall_create(&desc, &wall), word);
    CHECK(!wall);
}

#define BAD_WALL(field, value) check_bad_wall((vw_wall_desc){.field = (value)}, #field)
#define BAD_STYLE(field, value)                                                                    \
    assert_bad(vw_wall_set_style(the.wall, &(vw_wall_style){.field = (value)}), #field)
#define BAD_STREAM(field, value)                                                                   \
    assert_bad(vw_stream_create(the.wall, &(vw_stream_desc){.field = (value)}, &stream), #field)

static void bad_walls_styles_and_streams(void **state)
{
    (void)state;
    set_up();
    BAD_WALL(window.kind, (vw_window_kind)4);
    BAD_WALL(width, -1);
    BAD_WALL(height, -1);
    BAD_WALL(pixels, (vw_pixels)3);
    BAD_WALL(pixels, VW_PIXELS_BGRA);
    BAD_WALL(backend, (vw_backend)4);
    BAD_WALL(sharing, (vw_sharing)3);
    BAD_WALL(frame_rate, -1);
    BAD_WALL(frame_rate, 1001);
    BAD_WALL(frame_rate, NAN);
    BAD_WALL(restrictions, 1U << 20);
    BAD_STYLE(columns, -1);
    BAD_STYLE(rows, -1);
    BAD_STYLE(gap, -1);
    BAD_STYLE(scale, 17);
    BAD_STYLE(scale, NAN);
    vw_stream *stream = NULL;
    BAD_STREAM(mode, (vw_stream_mode)2);
    BAD_STREAM(queue_length, -1);
    BAD_STREAM(max_latency, -1);
    BAD_STREAM(stale_after, -1);
    BAD_STREAM(max_gap, -1);
    CHECK(!stream);
    int32_t count = 0;
    assert_bad(vw_wall_resize(the.wall, -1, 8), "width");
    assert_bad(vw_stream_flush(the.stream, (vw_flush)2), "picture");
    assert_bad(vw_list_adapters((vw_backend)4, NULL, 0, &count), "backend");
    assert_bad(vw_list_adapters(test_backend(), NULL, -1, &count), "capacity");
    tear_down_unchanged();
}

static void null_handles(void **state)
{
    (void)state;
    set_up();
    vw_frame frame = {.format = VW_FORMAT_GREY, .width = 1, .height = 1, .planes = {&frame}};
    vw_stream *stream = NULL;
    vw_buffer *buffer = NULL;
    vw_image image = {.data = &frame, .width = 1, .height = 1};
    vw_tile_desc tile = {0};
    vw_point point = {0};
    assert_bad(vw_wall_draw(NULL, 0), "wall");
    assert_bad(vw_wall_finish(NULL), "wall");
    assert_bad(vw_wall_request_redraw(NULL), "wall");
    assert_bad(vw_wall_resize(NULL, 1, 1), "wall");
    assert_bad(vw_wall_set_window(NULL, (vw_window){0}), "wall");
    assert_bad(vw_wall_get_style(NULL, &(vw_wall_style){0}), "wall");
    assert_bad(vw_wall_set_style(NULL, &(vw_wall_style){0}), "wall");
    assert_bad(vw_wall_get_stats(NULL, &(vw_wall_stats){0}), "wall");
    assert_bad(vw_wall_snapshot(NULL, &image), "wall");
    assert_bad(vw_wall_snapshot_stream(NULL, the.stream, &image), "wall");
    assert_bad(vw_wall_simulate_loss(NULL), "wall");
    assert_bad(vw_wall_hit_test(NULL, point, &(vw_hit){0}), "wall");
    assert_bad(vw_stream_create(NULL, NULL, &stream), "wall");
    assert_bad(vw_tile_add(NULL, &tile, NULL), "wall");
    assert_bad(vw_tile_get(NULL, the.tile, &tile), "wall");
    assert_bad(vw_tile_set(NULL, the.tile, &tile), "wall");
    assert_bad(vw_tile_remove(NULL, the.tile), "wall");
    assert_bad(vw_tile_zoom_at(NULL, the.tile, point, 2), "wall");
    assert_bad(vw_tile_pan_by(NULL, the.tile, point), "wall");
    assert_bad(vw_tile_get_placement(NULL, the.tile, &(vw_placement){0}), "wall");
    assert_bad(vw_tile_source_to_wall(NULL, the.tile, point, &point), "wall");
    assert_bad(vw_wall_snapshot_stream(the.wall, NULL, &image), "stream");
    assert_bad(vw_stream_push(NULL, &frame), "stream");
    assert_bad(vw_stream_push_image(NULL, &image, 0), "stream");
    assert_bad(vw_stream_acquire(NULL, &frame, &buffer), "stream");
    assert_bad(vw_stream_lend(NULL, &frame, must_not_run, NULL), "stream");
    assert_bad(vw_stream_wait_for_room(NULL, 0), "stream");
    assert_bad(vw_stream_flush(NULL, VW_FLUSH_KEEP_PICTURE), "stream");
    assert_bad(vw_stream_get_stats(NULL, &(vw_stream_stats){0}), "stream");
    CHECK(!vw_stream_tile(NULL) && !vw_stream_clock(NULL));
    vw_wall_destroy(NULL);
    vw_stream_close(NULL);
    vw_stream_destroy(NULL);
    vw_buffer_release(NULL);
    vw_image_free(NULL);
    tear_down_unchanged();
}

static void null_structs(void **state)
{
    (void)state;
    set_up();
    vw_buffer *buffer = NULL;
    const vw_point point = {0};
    assert_bad(vw_wall_create(NULL, NULL), "wall");
    assert_bad(vw_stream_create(the.wall, NULL, NULL), "stream");
    assert_bad(vw_list_adapters(test_backend(), NULL, 0, NULL), "count");
    assert_bad(vw_list_adapters(test_backend(), NULL, 1, &(int32_t){0}), "adapters");
    assert_bad(vw_format_frame_bytes(VW_FORMAT_GREY, 1, 1, NULL), "bytes");
    assert_bad(vw_wall_get_style(the.wall, NULL), "style");
    assert_bad(vw_wall_get_stats(the.wall, NULL), "stats");
    assert_bad(vw_wall_snapshot(the.wall, NULL), "image");
    assert_bad(vw_wall_snapshot_stream(the.wall, the.stream, NULL), "image");
    assert_bad(vw_wall_hit_test(the.wall, point, NULL), "hit");
    assert_bad(vw_tile_get(the.wall, the.tile, NULL), "desc");
    assert_bad(vw_tile_get_placement(the.wall, the.tile, NULL), "placement");
    assert_bad(vw_tile_source_to_wall(the.wall, the.tile, point, NULL), "point");
    assert_bad(vw_stream_push(the.stream, NULL), "frame");
    assert_bad(vw_stream_push_image(the.stream, NULL, 0), "image");
    assert_bad(vw_stream_acquire(the.stream, NULL, &buffer), "frame");
    assert_bad(vw_stream_lend(the.stream, NULL, must_not_run, NULL), "frame");
    assert_bad(vw_stream_get_stats(the.stream, NULL), "stats");
    tear_down_unchanged();
}

static void things_that_are_gone_or_not_there_yet(void **state)
{
    (void)state;
    set_up();
    vw_stream *empty = test_stream(the.wall);
    const vw_id tile = vw_stream_tile(empty);
    vw_tile_desc desc = {0};
    vw_point point = {0};
    vw_image image = {0};
    assert_fails(vw_tile_zoom_at(the.wall, tile, point, 2), VW_ERROR_STATE, "picture");
    assert_fails(vw_tile_pan_by(the.wall, tile, point), VW_ERROR_STATE, "picture");
    assert_fails(vw_tile_source_to_wall(the.wall, tile, point, &point), VW_ERROR_STATE, "picture");
    assert_fails(vw_wall_snapshot_stream(the.wall, empty, &image), VW_ERROR_STATE, "picture");

    vw_stream_destroy(empty);
    vw_id newer = 0;
    assert_ok(vw_tile_add(the.wall, &desc, &newer));
    CHECK(newer && newer != tile);
    assert_fails(vw_tile_get(the.wall, tile, &desc), VW_ERROR_NOT_FOUND, "tile");
    assert_fails(vw_tile_set(the.wall, tile, &desc), VW_ERROR_NOT_FOUND, "tile");
    assert_fails(vw_tile_remove(the.wall, tile), VW_ERROR_NOT_FOUND, "tile");
    assert_fails(vw_tile_pan_by(the.wall, 0, point), VW_ERROR_NOT_FOUND, "tile");

    vw_wall *other = test_wall(8, 8);
    assert_fails(vw_wall_snapshot_stream(other, the.stream, &image), VW_ERROR_NOT_FOUND, "stream");
    assert_ok(vw_wall_resize(other, 0, 0));
    test_draw(other);
    assert_fails(vw_wall_snapshot(other, &image), VW_ERROR_STATE, "size");
    CHECK(!image.data);
    vw_wall_destroy(other);
    tear_down();
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(bad_frames),
        TEST(bad_buffers),
        TEST(bad_tiles),
        TEST(bad_walls_styles_and_streams),
        TEST(null_handles),
        TEST(null_structs),
        TEST(things_that_are_gone_or_not_there_yet),
    };
    return RUN_TESTS(tests, argc, argv);
}
