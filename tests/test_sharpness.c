/* The best quality, sharpening and gamma: by the oracle, and by what they are for. */
#include <math.h>

#include "support/scene.h"

enum { DARK = 64, LIGHT = 192, ROWS = 3 };

static void check_random_tiles(vw_pixels pixels, void (*choose)(vw_tile_desc *desc))
{
    test_watchdog(SLOW_COMPILER_SECONDS);
    test_scene *scene = scene_create(pixels);
    for (int round = 0; round < test_rounds(40); round++) {
        test_context("round %d", round);
        /* Small enough frames and large enough tiles to be shrunk in one pass. */
        const int width = random_int(8, 40);
        const int height = random_int(8, 40);
        test_frame *frame = test_frame_make_randomly_stored(
            test_random_desc(test_random_format(), random_one_in(2) ? 16 : 60));
        vw_tile_desc desc = scene_random_look(NULL);
        desc.fit = random_one_in(2) ? VW_FIT_COVER : VW_FIT_STRETCH;
        choose(&desc);
        scene_show(scene, width, height, frame, WAY_PUSH, desc);
        scene_check(scene);
    }
    scene_destroy(scene);
}

static void choose_best(vw_tile_desc *desc)
{
    desc->quality = VW_QUALITY_BEST;
}

static void choose_sharpening(vw_tile_desc *desc)
{
    desc->quality = (vw_quality)random_int(VW_QUALITY_BALANCED, VW_QUALITY_BEST);
    desc->sharpen = (float)random_real(0, 1);
}

static void choose_gamma(vw_tile_desc *desc)
{
    desc->gamma = (float)random_real(-1, 1);
}

static void best_is_the_oracles(void **state)
{
    (void)state;
    check_random_tiles(VW_PIXELS_RGBA, choose_best);
    check_random_tiles(VW_PIXELS_RGB10A2, choose_best);
}

static void sharpening_is_the_oracles(void **state)
{
    (void)state;
    check_random_tiles(VW_PIXELS_RGBA, choose_sharpening);
}

static void gamma_is_the_oracles(void **state)
{
    (void)state;
    check_random_tiles(VW_PIXELS_RGBA, choose_gamma);
}

/* A level from 0 to 255 at a position, of which `detail` sets the shape. */
typedef double (*profile)(double position, double detail);

static double wave(double position, double period)
{
    return 128 + 100 * sin(2 * acos(-1) * position / period);
}

static double edge(double position, double at)
{
    return position < at ? DARK : LIGHT;
}

static double slope(double position, double step)
{
    return floor(position) * step;
}

/* `count` grey columns, stretched to `width`. */
typedef struct strip {
    profile level;
    double detail;
    int count, width;
} strip;

static vw_image show(test_scene *scene, strip shown, vw_tile_desc desc)
{
    const vw_frame kind = {
        .format = VW_FORMAT_GREY, .width = shown.count, .height = ROWS, .range = VW_RANGE_FULL};
    test_frame *frame = test_frame_make(kind, (test_storage){0});
    for (int x = 0; x < shown.count; x++)
        test_frame_paint(frame, (vw_rect){x, 0, 1, ROWS},
                         (int[3]){(int)lround(shown.level(x + 0.5, shown.detail))});
    desc.fit = VW_FIT_STRETCH;
    scene_show(scene, shown.width, ROWS, frame, WAY_PUSH, desc);
    return test_draw_and_snapshot(scene->wall);
}

static int level_at(const vw_image *image, int x)
{
    return test_pixel_at(image, x, 1).channels[1];
}

/* The root mean square distance from `ideal`, over the middle half. */
static double error_from(test_scene *scene, strip shown, vw_quality quality, profile ideal)
{
    vw_image image = show(scene, shown, (vw_tile_desc){.quality = quality});
    const int count = shown.width / 2;
    double squares = 0;
    for (int x = count / 2; x < count / 2 + count; x++)
        squares += pow(
            level_at(&image, x) - ideal((x + 0.5) * shown.count / shown.width, shown.detail), 2);
    vw_image_free(&image);
    return sqrt(squares / count);
}

static double mid_grey(double position, double period)
{
    (void)position;
    (void)period;
    return 128;
}

static void best_keeps_more_of_a_wave_than_balanced(void **state)
{
    (void)state;
    const strip strips[] = {{wave, 3.7, 64, 96}, {wave, 4.3, 40, 170}, {wave, 17, 200, 70}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (size_t i = 0; i < COUNT_OF(strips); i++) {
        const double best = error_from(scene, strips[i], VW_QUALITY_BEST, wave);
        const double balanced = error_from(scene, strips[i], VW_QUALITY_BALANCED, wave);
        test_context("strip %d: %.2f against %.2f", (int)i, best, balanced);
        CHECK(best < balanced / 2);
    }
    scene_destroy(scene);
}

static void best_does_not_alias_at_any_ratio(void **state)
{
    (void)state;
    enum { WIDTH = 32 };
    static const double ratios[] = {2.5, 4, 15, 17, 100, 500};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        test_context("ratio %g", ratios[i]);
        const strip fine = {wave, ratios[i] * 1.1, (int)(WIDTH * ratios[i]), WIDTH};
        CHECK(error_from(scene, fine, VW_QUALITY_BEST, mid_grey) < 2);
        CHECK(error_from(scene, fine, VW_QUALITY_FAST, mid_grey) > 20);
    }
    scene_destroy(scene);
}

static void an_enlarged_edge_is_steep_and_does_not_ring(void **state)
{
    (void)state;
    const strip shown = {edge, 8, 16, 128};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    vw_image image = show(scene, shown, (vw_tile_desc){.quality = VW_QUALITY_BEST});
    for (int x = 0; x < 60; x++) {
        assert_int_equal(level_at(&image, x), DARK);
        assert_int_equal(level_at(&image, shown.width - 1 - x), LIGHT);
    }
    /* A straight line between the two samples rises by 16 for each pixel. */
    CHECK(level_at(&image, 64) - level_at(&image, 63) > 19);
    vw_image_free(&image);
    scene_destroy(scene);
}

static void best_leaves_an_unscaled_picture_alone(void **state)
{
    (void)state;
    const vw_frame desc = {.format = VW_FORMAT_RGBX, .width = 33, .height = 21};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    scene_show(scene, desc.width, desc.height, test_frame_make(desc, (test_storage){0}), WAY_PUSH,
               (vw_tile_desc){.quality = VW_QUALITY_NEAREST});
    vw_image source = test_draw_and_snapshot(scene->wall);
    scene_set_tile(scene, 0,
                   (vw_tile_desc){.stream = scene->streams[0], .quality = VW_QUALITY_BEST});
    vw_image best = test_draw_and_snapshot(scene->wall);
    assert_images_match(&best, &source, 0);
    vw_image_free(&best);
    vw_image_free(&source);
    scene_destroy(scene);
}

static void sharpening_lifts_edges_and_nothing_else(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    vw_image image = show(scene, (strip){edge, 8, 16, 16}, (vw_tile_desc){.sharpen = 0.5F});
    for (int x = 0; x < 16; x++) {
        const int lift = x == 7 ? -32 : x == 8 ? 32 : 0;
        assert_int_equal(level_at(&image, x), (int)edge(x, 8) + lift);
    }
    vw_image_free(&image);
    image = show(scene, (strip){slope, 10, 16, 16}, (vw_tile_desc){.sharpen = 1});
    for (int x = 1; x < 15; x++)
        assert_int_equal(level_at(&image, x), 10 * x);
    vw_image_free(&image);
    scene_destroy(scene);
}

static void gamma_moves_the_middle_and_keeps_both_ends(void **state)
{
    (void)state;
    static const struct {
        float gamma;
        int quarter;
    } cases[] = {{1, 180}, {0.5F, 128}, {0, 64}, {-0.5F, 16}, {-1, 1}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vw_image image =
            show(scene, (strip){slope, 1, 256, 256}, (vw_tile_desc){.gamma = cases[i].gamma});
        assert_int_equal(level_at(&image, 0), 0);
        assert_near(level_at(&image, 64), cases[i].quarter, 1);
        assert_int_equal(level_at(&image, 255), 255);
        vw_image_free(&image);
    }
    scene_destroy(scene);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(best_is_the_oracles),
        TEST(sharpening_is_the_oracles),
        TEST(gamma_is_the_oracles),
        TEST(best_keeps_more_of_a_wave_than_balanced),
        TEST(best_does_not_alias_at_any_ratio),
        TEST(an_enlarged_edge_is_steep_and_does_not_ring),
        TEST(best_leaves_an_unscaled_picture_alone),
        TEST(sharpening_lifts_edges_and_nothing_else),
        TEST(gamma_moves_the_middle_and_keeps_both_ends),
    };
    return RUN_TESTS(tests, argc, argv);
}
