/* What is within the stated limits works, and what is beyond them is refused before any work. */
#include "support/scene.h"

static void the_largest_frame_shows_to_its_last_pixel(void **state)
{
    (void)state;
    enum { WIDTH = 7680, HEIGHT = 4320, VIEW = 30 };
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    const vw_frame desc = {.format = VW_FORMAT_RGB32, .width = WIDTH, .height = HEIGHT};
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    frame->references++;
    scene_restart(scene, 2 * VIEW, VIEW);
    scene_give(scene, 0, frame, WAY_PUSH);
    scene_give(scene, 1, frame, WAY_LEND);
    for (int stream = 0; stream < 2; stream++)
        scene_add_tile(
            scene,
            (vw_tile_desc){.stream = scene->streams[stream], .zoom = 256, .pan = {0.5F, 0.5F}});
    scene_check(scene);
    scene_destroy(scene);
}

static vw_color color_of(int index)
{
    return (vw_color){(uint8_t)index, (uint8_t)(index / 256 * 60), 99, 255};
}

static void a_wall_shows_its_most_streams_and_tiles(void **state)
{
    (void)state;
    enum { SIDE = 64 };
    static vw_stream *streams[VW_MAX_STREAMS];
    vw_wall *wall = test_wall(SIDE, SIDE);
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.columns = SIDE}));
    for (int i = 0; i < VW_MAX_STREAMS; i++)
        test_push_color(streams[i] = test_stream(wall), 2, 2, color_of(i), VW_NO_TIME);
    vw_stream *extra = NULL;
    assert_fails(vw_stream_create(wall, NULL, &extra), VW_ERROR_LIMIT, "1024");
    for (int i = VW_MAX_STREAMS; i < VW_MAX_TILES; i++)
        assert_ok(vw_tile_add(wall, &(vw_tile_desc){.stream = streams[i % VW_MAX_STREAMS]}, NULL));
    assert_fails(vw_tile_add(wall, &(vw_tile_desc){0}, NULL), VW_ERROR_LIMIT, "4096");

    vw_image image = test_draw_and_snapshot(wall);
    for (int i = 0; i < VW_MAX_TILES; i++)
        assert_pixel(&image, i % SIDE, i / SIDE, color_of(i % VW_MAX_STREAMS), 0);
    vw_image_free(&image);

    vw_stream_destroy(streams[0]);
    streams[0] = test_stream(wall);
    vw_wall_destroy(wall);
    for (int i = 0; i < VW_MAX_STREAMS; i++)
        vw_stream_destroy(streams[i]);
}

/* The planes point at a guard page, so reading even one byte before refusing would fault. */
static void oversized_frames_are_refused_unread(void **state)
{
    (void)state;
    static const struct {
        vw_format format;
        int32_t width, height;
        const char *word;
    } cases[] = {{VW_FORMAT_GREY, VW_MAX_SIZE + 1, 1, "width"},
                 {VW_FORMAT_GREY, 1, VW_MAX_SIZE + 1, "height"},
                 {VW_FORMAT_I420, INT32_MAX, INT32_MAX, "width"},
                 {VW_FORMAT_GREY, VW_MAX_SIZE, VW_MAX_FRAME_BYTES / VW_MAX_SIZE + 1, "bytes"},
                 {VW_FORMAT_I444_12, VW_MAX_SIZE, VW_MAX_SIZE, "bytes"}};
    vw_wall *wall = test_wall(8, 8);
    vw_stream *stream = test_stream(wall);
    guarded memory = guarded_alloc(1, GUARD_AFTER);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("case %d", (int)i);
        vw_frame frame = {.format = cases[i].format,
                          .width = cases[i].width,
                          .height = cases[i].height,
                          .planes = {memory.bytes + 1}};
        const char *word = cases[i].word;
        vw_buffer *buffer = NULL;
        size_t bytes = 0;
        assert_fails(vw_stream_push(stream, &frame), VW_ERROR_LIMIT, word);
        assert_fails(vw_stream_lend(stream, &frame, test_frame_release, NULL), VW_ERROR_LIMIT,
                     word);
        assert_fails(vw_stream_acquire(stream, &frame, &buffer), VW_ERROR_LIMIT, word);
        assert_fails(vw_format_frame_bytes(frame.format, frame.width, frame.height, &bytes),
                     VW_ERROR_LIMIT, word);
    }
    vw_frame padded = {.format = VW_FORMAT_GREY, .width = 1, .height = 9, .pitches = {INT32_MAX}};
    vw_buffer *buffer = NULL;
    assert_fails(vw_stream_acquire(stream, &padded, &buffer), VW_ERROR_LIMIT, "pitches[0]");
    const vw_stream_stats stats = test_stream_stats(stream);
    CHECK(stats.received == 0 && stats.memory_bytes == 0);
    guarded_free(&memory);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void oversized_walls_and_queues_are_refused(void **state)
{
    (void)state;
    vw_wall *wall = NULL;
    const vw_wall_desc wide = test_wall_desc(VW_MAX_SIZE + 1, 1),
                       tall = test_wall_desc(1, INT32_MAX);
    assert_fails(vw_wall_create(&wide, &wall), VW_ERROR_LIMIT, "width");
    assert_fails(vw_wall_create(&tall, &wall), VW_ERROR_LIMIT, "height");

    wall = test_wall(8, 8);
    assert_fails(vw_wall_resize(wall, 1, VW_MAX_SIZE + 1), VW_ERROR_LIMIT, "height");
    assert_int_equal(test_wall_stats(wall).height, 8);
    vw_stream *stream = NULL;
    assert_fails(
        vw_stream_create(wall, &(vw_stream_desc){.queue_length = VW_MAX_QUEUE + 1}, &stream),
        VW_ERROR_LIMIT, "queue_length");
    assert_ok(vw_stream_create(wall, &(vw_stream_desc){.queue_length = VW_MAX_QUEUE}, &stream));
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

/* Each may be refused, but one that is taken must be drawn without overflow. */
static void extreme_geometry_is_drawn_or_refused(void **state)
{
    (void)state;
    static const float values[] = {1e-30F, 1e-3F, 1, 16384, 1e6F, 2.2e9F, 3e38F};
    static const int32_t whole[] = {1, 4096, 16384, INT32_MAX};
    const vw_color white = {255, 255, 255, 255};
    vw_wall *wall = test_wall(8, 8);
    vw_stream *stream = test_stream(wall);
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.background = white}));
    for (int round = 0; round < test_rounds(150); round++) {
        test_context("round %d", round);
        vw_frame frame = {
            .format = VW_FORMAT_RGBX, .width = 1, .height = 1, .planes = {(void *)&white}};
        vw_wall_style style = {.background = white};
        vw_tile_desc desc = scene_random_look(stream);
        desc.brightness = desc.contrast = 0;
        desc.unit = (vw_unit)random_int(VW_UNIT_PIXELS, VW_UNIT_FRACTION);
        float *reals[] = {&desc.area.x,      &desc.area.y, &desc.area.width,
                          &desc.area.height, &desc.aspect, &desc.pan.x};
        int32_t *integers[] = {&frame.aspect_width, &frame.aspect_height, &style.columns,
                               &style.rows, &style.gap};
        for (size_t i = 0; i < COUNT_OF(reals); i++)
            if (random_one_in(2))
                *reals[i] = values[random_int(0, COUNT_OF(values) - 1)];
        for (size_t i = 0; i < COUNT_OF(integers); i++)
            if (random_one_in(2))
                *integers[i] = whole[random_int(0, COUNT_OF(whole) - 1)];
        desc.area.x = -desc.area.x;

        assert_in_range(vw_stream_push(stream, &frame), VW_OK, VW_ERROR_LIMIT);
        assert_in_range(vw_wall_set_style(wall, &style), VW_OK, VW_ERROR_LIMIT);
        assert_in_range(vw_tile_set(wall, vw_stream_tile(stream), &desc), VW_OK, VW_ERROR_LIMIT);
        assert_wall_color(wall, white);
        CHECK(test_stream_stats(stream).display_width >= 0);
        vw_hit hit;
        assert_ok(vw_wall_hit_test(wall, (vw_point){4, 4}, &hit));
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(the_largest_frame_shows_to_its_last_pixel),
        TEST(a_wall_shows_its_most_streams_and_tiles),
        TEST(oversized_frames_are_refused_unread),
        TEST(oversized_walls_and_queues_are_refused),
        TEST(extreme_geometry_is_drawn_or_refused),
    };
    return RUN_TESTS(tests, argc, argv);
}
