/* Random frames, settings and layouts, judged by the oracle. */
#include "support/scene.h"

/* Several tiles a round, as drawing and reading back cost more than the pixels do. */
static void check_format(test_scene *scene, vw_format format, int round)
{
    test_context("%s, round %d; tile i came in by way i", vw_format_name(format), round);
    scene_restart(scene, random_int(40, 130), 90);
    for (test_way way = 0; way < WAY_COUNT; way++) {
        scene_give(scene, (int)way, test_frame_make_randomly_stored(test_random_desc(format, 150)),
                   way);
        scene_add_tile(scene, scene_random_look(scene_stream(scene, (int)way)));
    }
    scene_avoid_extreme_shrinking(scene);
    scene_check(scene);
}

static void check_every_format(vw_pixels pixels, int rounds)
{
    test_scene *scene = scene_create(pixels);
    for (int round = 0; round < test_rounds(rounds); round++)
        EACH_FORMAT (format)
            check_format(scene, format, round);
    scene_destroy(scene);
}

static void every_format_by_every_way_in(void **state)
{
    (void)state;
    check_every_format(VW_PIXELS_RGBA, 4);
}

static void every_format_on_a_ten_bit_wall(void **state)
{
    (void)state;
    check_every_format(VW_PIXELS_RGB10A2, 1);
}

/* Whole ratios, on aligned and uncropped frames, are where a renderer takes its short cuts. */
static void every_format_at_whole_ratios(void **state)
{
    (void)state;
    static const vw_area areas[] = {{0, 0, 192, 96},   {192, 0, 96, 48},  {192, 48, 48, 24},
                                    {240, 48, 32, 16}, {192, 72, 24, 12}, {217, 73, 12, 6},
                                    {240, 72, 6, 3}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int round = 0; round < test_rounds(1); round++) {
        EACH_FORMAT (format) {
            test_context("%s, round %d", vw_format_name(format), round);
            scene_restart(scene, 288, 96);
            vw_frame desc = {.format = format, .width = 96, .height = 48};
            desc.siting = (vw_siting)random_int(VW_SITING_LEFT, VW_SITING_TOP_LEFT);
            test_frame *frame = test_frame_make(desc, (test_storage){0});
            scene_give(scene, 0, frame, test_random_way());
            for (size_t i = 0; i < COUNT_OF(areas); i++)
                scene_add_tile(scene,
                               (vw_tile_desc){.stream = scene->streams[0], .area = areas[i]});
            scene_check(scene);
        }
    }
    scene_destroy(scene);
}

static void random_layouts(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int round = 0; round < test_rounds(60); round++) {
        test_context("round %d", round);
        const int width = random_int(1, 160);
        scene_restart(scene, width, random_int(1, 100));
        scene_set_style(scene, scene_random_style());
        const int streams = random_int(1, 6);
        for (int i = random_int(0, 1); i < streams; i++) {
            test_frame *frame =
                test_frame_make_randomly_stored(test_random_desc(test_random_format(), 64));
            scene_give(scene, i, frame, test_random_way());
        }
        for (int tiles = random_int(0, random_one_in(6) ? 40 : 8); tiles > 0; tiles--)
            scene_add_tile(scene, scene_random_tile(scene, streams));
        scene_avoid_extreme_shrinking(scene);
        scene_check(scene);
    }
    scene_destroy(scene);
}

/* Single precision runs short of digits far along a row, unless positions are taken with care. */
static void long_rows_and_columns_keep_their_precision(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int round = 0; round < test_rounds(12); round++) {
        test_context("round %d", round);
        const bool tall = round % 2;
        const int length = random_int(7000, VW_MAX_SIZE);
        const vw_frame desc = {.format = test_random_format(),
                               .width = tall ? 2 : length,
                               .height = tall ? length : 2};
        vw_tile_desc look = scene_random_look(NULL);
        look.fit = VW_FIT_STRETCH;
        look.rotation = tall ? VW_ROTATE_90 : VW_ROTATE_0;
        test_frame *frame = test_frame_make_randomly_stored(desc);
        scene_show(scene, random_int(2000, 8192), 2, frame, WAY_PUSH, look);
        scene_check(scene);
    }
    scene_destroy(scene);
}

static void untagged_frames_get_the_matrix_of_their_crop(void **state)
{
    (void)state;
    static const vw_rect crops[] = {{0, 0, 1279, 576}, {0, 0, 1280, 2}, {0, 0, 2, 577}, {0}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (size_t i = 0; i < COUNT_OF(crops); i++) {
        const vw_frame desc = {
            .format = VW_FORMAT_NV12, .width = 1280, .height = 578, .crop = crops[i]};
        scene_show(scene, 32, 32, test_frame_make(desc, (test_storage){0}), WAY_LEND,
                   (vw_tile_desc){.fit = VW_FIT_STRETCH, .quality = VW_QUALITY_FAST});
        scene_check(scene);
    }
    scene_destroy(scene);
}

static void adjustments_at_their_ends(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    scene_restart(scene, 128, 64);
    for (int stream = 0; stream < 3; stream++) {
        const vw_format formats[] = {VW_FORMAT_I420, VW_FORMAT_RGB565, VW_FORMAT_GREY};
        const vw_frame desc = {.format = formats[stream], .width = 16, .height = 9};
        scene_give(scene, stream, test_frame_make(desc, (test_storage){0}), WAY_PUSH);
        for (int i = 0; i < 8; i++) {
            vw_tile_desc tile = {.stream = scene->streams[stream]};
            float *adjustments[] = {&tile.brightness, &tile.contrast, &tile.saturation, &tile.hue};
            *adjustments[i / 2] = i % 2 ? 1 : -1;
            scene_add_tile(scene, tile);
        }
    }
    scene_check(scene);
    scene_destroy(scene);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(every_format_by_every_way_in),
        TEST(every_format_on_a_ten_bit_wall),
        TEST(every_format_at_whole_ratios),
        TEST(random_layouts),
        TEST(long_rows_and_columns_keep_their_precision),
        TEST(untagged_frames_get_the_matrix_of_their_crop),
        TEST(adjustments_at_their_ends),
    };
    return RUN_TESTS(tests, argc, argv);
}
