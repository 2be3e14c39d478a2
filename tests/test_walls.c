/* Walls as a whole: the first picture, adapters, the log, snapshots and second walls. */
#include <string.h>

#include "support/scene.h"

static const vw_color red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, black = {0, 0, 0, 255};

static void three_calls_give_the_first_picture(void **state)
{
    (void)state;
    uint8_t white[] = {235, 235, 235, 235, 128, 128};
    vw_wall *wall = test_wall(0, 0);
    vw_stream *camera = test_stream(wall);
    assert_ok(vw_stream_push(
        camera, &(vw_frame){.format = VW_FORMAT_YV12, .width = 2, .height = 2, .planes = {white}}));
    memset(white, 0, sizeof white);

    vw_image image = test_draw_and_snapshot(wall);
    CHECK(image.width == 1280 && image.height == 720 && image.pixels == VW_PIXELS_RGBA);
    assert_rect_color(&image, ((vw_rect){279, 0, 1, 720}), black, 0);
    assert_rect_color(&image, ((vw_rect){280, 0, 2, 720}), ((vw_color){255, 255, 255, 255}), 0);
    vw_image_free(&image);
    CHECK(!image.data && !image.width);
    vw_stream_destroy(camera);
    vw_wall_destroy(wall);
}

static void a_wall_uses_the_best_adapter_or_the_one_named(void **state)
{
    (void)state;
    vw_adapter adapters[16];
    int32_t count = 0, counted = 0;
    assert_ok(vw_list_adapters(test_backend(), NULL, 0, &counted));
    assert_ok(vw_list_adapters(test_backend(), adapters, COUNT_OF(adapters), &count));
    assert_int_equal(count, counted);
    assert_in_range(count, 1, COUNT_OF(adapters));
    for (int i = 0; i < count; i++) {
        CHECK(adapters[i].id && adapters[i].name[0]);
        CHECK(i == 0 ||
              (adapters[i - 1].kind <= adapters[i].kind && adapters[i - 1].id != adapters[i].id));
    }

    vw_wall_desc desc = test_wall_desc(8, 8);
    for (int named = 0; named < 2; named++) {
        const vw_adapter *wanted = &adapters[named ? count - 1 : 0];
        desc.adapter = named ? wanted->id : 0;
        vw_wall *wall = test_wall_from(&desc);
        const vw_wall_stats stats = test_wall_stats(wall);
        CHECK(stats.backend == test_backend() && stats.adapter.id == wanted->id);
        assert_string_equal(stats.adapter.name, wanted->name);
        vw_wall_destroy(wall);
    }
    vw_wall *wall = NULL;
    desc.adapter = UINT64_C(0x123456789abc);
    assert_fails(vw_wall_create(&desc, &wall), VW_ERROR_NOT_FOUND, "adapter");
}

#ifndef _WIN32
static void a_back_end_of_another_system_is_unsupported(void **state)
{
    (void)state;
    vw_wall *wall = NULL;
    int32_t count = 0;
    assert_fails(vw_wall_create(&(vw_wall_desc){.backend = VW_BACKEND_D3D11}, &wall),
                 VW_ERROR_UNSUPPORTED, "d3d11");
    assert_fails(vw_list_adapters(VW_BACKEND_D3D12, NULL, 0, &count), VW_ERROR_UNSUPPORTED,
                 "d3d12");
}
#endif

static void keep_log(void *user, vw_log_level level, const char *message)
{
    char *text = user;
    test_log(NULL, level, message);
    if (level <= VW_LOG_INFO)
        strncat(text, message, 4 * OS_MESSAGE_BYTES - 1 - strlen(text));
}

static void the_log_names_the_adapter(void **state)
{
    (void)state;
    char text[4 * OS_MESSAGE_BYTES] = "";
    vw_wall_desc desc = test_wall_desc(8, 8);
    desc.log = keep_log;
    desc.user = text;
    vw_wall *wall = test_wall_from(&desc);
    const vw_wall_stats stats = test_wall_stats(wall);
    vw_wall_destroy(wall);
    if (!strstr(text, stats.adapter.name))
        FAIL("\"%s\" is not in the log: %s", stats.adapter.name, text);
}

static void names_and_sizes_of_formats(void **state)
{
    (void)state;
    EACH_FORMAT (format) {
        const vw_frame desc = {.format = format, .width = 1279, .height = 719};
        const oracle_format *known = oracle_format_of(&desc);
        assert_string_equal(vw_format_name(format), known->name);
        assert_int_equal(vw_format_from_name(known->name), format);
        size_t bytes = 0, expected = 0;
        for (int i = 0; i < known->planes; i++)
            expected += (size_t)oracle_plane_of(&desc, i).row_bytes *
                        (size_t)oracle_plane_of(&desc, i).rows;
        assert_ok(vw_format_frame_bytes(format, desc.width, desc.height, &bytes));
        assert_int_equal(bytes, expected);
    }
    CHECK(!vw_format_name((vw_format)(ORACLE_FORMATS + 1)) && !vw_format_name(VW_FORMAT_NONE));
    assert_int_equal(vw_format_from_name("Yv12"), VW_FORMAT_YV12);
    CHECK(!vw_format_from_name("yv1") && !vw_format_from_name("yv12 ") &&
          !vw_format_from_name(NULL));
    assert_string_equal(vw_backend_name(VW_BACKEND_D3D12), "d3d12");
    CHECK(!vw_backend_name((vw_backend)99));
}

static void check_stream_snapshot(test_scene *scene)
{
    const vw_frame *frame = &scene->frames[0]->desc;
    const vw_rect crop = oracle_crop(frame);
    const bool sideways = frame->rotation % 2;
    const oracle_wall upright = {.width = sideways ? crop.height : crop.width,
                                 .height = sideways ? crop.width : crop.height,
                                 .tile_count = 1,
                                 .tiles = {{.desc.fit = VW_FIT_STRETCH, .frame = frame}}};
    vw_image image;
    assert_ok(vw_wall_snapshot_stream(scene->wall, scene->streams[0], &image));
    assert_int_equal(image.pixels, VW_PIXELS_RGBA);
    assert_matches_oracle(&image, &upright);
    vw_image_free(&image);

    const vw_stream_stats stats = test_stream_stats(scene->streams[0]);
    CHECK(stats.format == frame->format && stats.width == crop.width &&
          stats.height == crop.height);
    const bool square = !frame->aspect_width || !frame->aspect_height;
    const double wide =
        square ? crop.width : (double)crop.width * frame->aspect_width / frame->aspect_height;
    assert_near(sideways ? stats.display_height : stats.display_width, MAX(1, wide), 0.5);
    assert_int_equal(sideways ? stats.display_width : stats.display_height, crop.height);
}

static void stream_snapshots_ignore_the_tile_and_leave_the_wall_alone(void **state)
{
    (void)state;
    for (int deep = 0; deep < 2; deep++) {
        test_scene *scene = scene_create(deep ? VW_PIXELS_RGB10A2 : VW_PIXELS_RGBA);
        for (int round = 0; round < test_rounds(12); round++) {
            test_context("round %d", round);
            vw_tile_desc look = scene_random_look(NULL);
            look.hidden = random_one_in(4);
            test_frame *frame =
                test_frame_make_randomly_stored(test_random_desc(test_random_format(), 90));
            scene_show(scene, 40, 30, frame, test_random_way(), look);
            scene_avoid_extreme_shrinking(scene);
            test_draw(scene->wall);
            check_stream_snapshot(scene);
            scene_check(scene);
        }
        scene_destroy(scene);
    }
}

static void a_snapshot_shows_edits_since_the_last_draw(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(8, 8);
    vw_image image = test_snapshot(wall);
    assert_pixel(&image, 4, 4, black, 0);
    vw_image_free(&image);
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.background = {0, 255, 0, 0}}));
    image = test_snapshot(wall);
    assert_pixel(&image, 4, 4, green, 0);
    vw_image_free(&image);
    vw_wall_destroy(wall);
}

static void one_stream_shows_on_several_walls(void **state)
{
    (void)state;
    vw_wall *first = test_wall(16, 16), *second = test_wall(32, 16);
    vw_stream *stream = test_stream(first);
    test_push_color(stream, 4, 4, red, VW_NO_TIME);
    assert_wall_color(first, red);
    for (int i = 0; i < 2; i++)
        assert_ok(vw_tile_add(second, &(vw_tile_desc){.stream = stream}, NULL));
    assert_wall_color(second, red);

    test_push_color(stream, 9, 9, green, VW_NO_TIME);
    assert_wall_color(second, green);
    assert_wall_color(first, green);
    assert_int_equal(test_stream_stats(stream).shown, 2);

    vw_wall_destroy(first);
    test_push_color(stream, 5, 5, red, VW_NO_TIME);
    assert_wall_color(second, red);
    vw_stream_destroy(stream);
    assert_wall_color(second, black);
    vw_wall_destroy(second);
}

static void images_are_pushed_as_they_look_over_black(void **state)
{
    (void)state;
    uint8_t rows[2][8] = {{100, 50, 0, 128}, {1, 2, 3, 255}};
    vw_wall *wall = test_wall(1, 2);
    vw_stream *stream = test_stream(wall);
    const vw_image source = {
        .data = rows[1], .width = 1, .height = 2, .pitch = -8, .pixels = VW_PIXELS_BGRA};
    assert_ok(vw_stream_push_image(stream, &source, VW_NO_TIME));
    vw_image image = test_draw_and_snapshot(wall);
    assert_pixel(&image, 0, 0, ((vw_color){3, 2, 1, 255}), 0);
    assert_pixel(&image, 0, 1, ((vw_color){0, 50, 100, 255}), 0);
    vw_image_free(&image);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void stream_snapshots_alone_do_not_pile_up_frames(void **state)
{
    (void)state;
    vw_wall_desc desc = test_wall_desc(8, 8);
    desc.restrictions |= VW_RESTRICT_NO_IN_PLACE;
    vw_wall *wall = test_wall_from(&desc);
    vw_stream *unseen = NULL;
    assert_ok(vw_stream_create(wall, &(vw_stream_desc){.no_tile = true}, &unseen));
    uint64_t settled = 0;
    for (int round = 0; round < 30; round++) {
        test_push_color(unseen, 128, 128, red, VW_NO_TIME);
        test_draw(wall);
        vw_image image;
        assert_ok(vw_wall_snapshot_stream(wall, unseen, &image));
        vw_image_free(&image);
        settled = round == 5 ? test_wall_stats(wall).gpu_memory_bytes : settled;
    }
    assert_in_range(test_wall_stats(wall).gpu_memory_bytes, 1, settled);
    vw_stream_destroy(unseen);
    vw_wall_destroy(wall);
}

static void destroy_both(void *user, const vw_event *event)
{
    vw_stream **streams = user;
    if (event->kind != VW_EVENT_FRAME_PRESENTED)
        return;
    CHECK(streams[0]);
    for (int i = 0; i < 2; i++) {
        vw_stream_destroy(streams[i]);
        streams[i] = NULL;
    }
}

static void a_destroyed_stream_has_no_more_events(void **state)
{
    (void)state;
    vw_stream *streams[2];
    vw_wall_desc desc = test_wall_desc(8, 8);
    desc.report_frames = true;
    desc.on_event = destroy_both;
    desc.user = streams;
    vw_wall *wall = test_wall_from(&desc);
    for (int i = 0; i < 2; i++)
        test_push_color(streams[i] = test_stream(wall), 2, 2, red, VW_NO_TIME);
    test_draw(wall);
    CHECK(!streams[0]);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(three_calls_give_the_first_picture),
        TEST(a_wall_uses_the_best_adapter_or_the_one_named),
#ifndef _WIN32
        TEST(a_back_end_of_another_system_is_unsupported),
#endif
        TEST(the_log_names_the_adapter),
        TEST(names_and_sizes_of_formats),
        TEST(stream_snapshots_ignore_the_tile_and_leave_the_wall_alone),
        TEST(a_snapshot_shows_edits_since_the_last_draw),
        TEST(one_stream_shows_on_several_walls),
        TEST(images_are_pushed_as_they_look_over_black),
        TEST(stream_snapshots_alone_do_not_pile_up_frames),
        TEST(a_destroyed_stream_has_no_more_events),
    };
    return RUN_TESTS(tests, argc, argv);
}
