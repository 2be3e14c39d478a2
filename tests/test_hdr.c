/* HDR and wide gamut on an SDR wall, by the oracle and by what must hold whatever the curve. */
#include <math.h>

#include "support/scene.h"

enum { TOP = 1023, DEEP_TOP = 4095, RAMP = 256 };

static vw_frame random_hdr_desc(void)
{
    static const vw_format deep[] = {VW_FORMAT_P010, VW_FORMAT_I420_10, VW_FORMAT_I422_12};
    vw_frame desc =
        test_random_desc(random_one_in(3) ? test_random_format() : deep[random_int(0, 2)], 24);
    desc.transfer = (vw_transfer)random_int(VW_TRANSFER_SDR, VW_TRANSFER_HLG);
    desc.primaries = (vw_primaries)random_int(VW_PRIMARIES_AUTO, VW_PRIMARIES_P3);
    desc.mastering_peak = random_one_in(3) ? 0 : (float)pow(10, random_real(2, 4));
    desc.content_peak = random_one_in(2) ? 0 : (float)pow(10, random_real(1.5, 4));
    return desc;
}

static void random_hdr_and_sdr_tiles_share_a_wall(void **state)
{
    (void)state;
    enum { TILES = 4 };
    test_watchdog(SLOW_COMPILER_SECONDS);
    for (int deep = 0; deep < 2; deep++) {
        test_scene *scene = scene_create(deep ? VW_PIXELS_RGB10A2 : VW_PIXELS_RGBA);
        for (int round = 0; round < test_rounds(15); round++) {
            test_context("%d bits, round %d", deep ? 10 : 8, round);
            scene_restart(scene, 48, 40);
            for (int i = 0; i < TILES; i++) {
                scene_give(scene, i, test_frame_make_randomly_stored(random_hdr_desc()), WAY_PUSH);
                vw_tile_desc desc = scene_random_look(scene->streams[i]);
                desc.no_tone_mapping = random_one_in(8);
                scene_add_tile(scene, desc);
            }
            scene_avoid_extreme_shrinking(scene);
            scene_check(scene);
        }
        scene_destroy(scene);
    }
}

/* A row of R'G'B' signals from 0 to 1, as 12-bit BT.2020 Y'CbCr on a 10-bit wall. */
static vw_image show(test_scene *scene, vw_frame desc, double (*signals)[3], int count)
{
    desc.format = VW_FORMAT_I444_12;
    desc.width = count;
    desc.height = 1;
    desc.matrix = VW_MATRIX_BT2020;
    desc.range = VW_RANGE_FULL;
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    for (int x = 0; x < count; x++) {
        const double *rgb = signals[x];
        const double y = 0.2627 * rgb[0] + 0.6780 * rgb[1] + 0.0593 * rgb[2];
        const int codes[3] = {(int)lround(y * DEEP_TOP),
                              (int)MIN(lround(2048 + (rgb[2] - y) / 1.8814 * DEEP_TOP), DEEP_TOP),
                              (int)MIN(lround(2048 + (rgb[0] - y) / 1.4746 * DEEP_TOP), DEEP_TOP)};
        test_frame_paint(frame, (vw_rect){x, 0, 1, 1}, codes);
    }
    scene_show(scene, count, 1, frame, WAY_PUSH, (vw_tile_desc){0});
    return test_draw_and_snapshot(scene->wall);
}

static test_pixel show_one(test_scene *scene, vw_frame desc, double red, double green, double blue)
{
    vw_image image = show(scene, desc, (double[][3]){{red, green, blue}}, 1);
    const test_pixel pixel = test_pixel_at(&image, 0, 0);
    vw_image_free(&image);
    return pixel;
}

static double show_grey(test_scene *scene, vw_frame desc, double signal)
{
    return show_one(scene, desc, signal, signal, signal).channels[1] / (double)TOP;
}

static double show_nits(test_scene *scene, float mastering_peak, float content_peak, double nits)
{
    const vw_frame desc = {
        .transfer = VW_TRANSFER_PQ, .mastering_peak = mastering_peak, .content_peak = content_peak};
    return show_grey(scene, desc, oracle_pq_signal(nits));
}

/* Light from 0 to 1 on the display that docs/picture.md assumes. */
static double light_of(double signal)
{
    return (pow(0.056234 + 0.943766 * signal, 2.4) - 0.001) / 0.999;
}

static void greys_stay_grey_and_in_order_from_black_to_white(void **state)
{
    (void)state;
    double signals[RAMP][3];
    for (int x = 0; x < RAMP; x++)
        signals[x][0] = signals[x][1] = signals[x][2] = x / (RAMP - 1.0);
    const vw_frame *const kinds[] = {
        &(vw_frame){.transfer = VW_TRANSFER_HLG}, &(vw_frame){.transfer = VW_TRANSFER_PQ},
        &(vw_frame){.transfer = VW_TRANSFER_PQ, .mastering_peak = 10000},
        &(vw_frame){.transfer = VW_TRANSFER_PQ, .content_peak = 100}};
    test_scene *scene = scene_create(VW_PIXELS_RGB10A2);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        vw_image image = show(scene, *kinds[kind], signals, RAMP);
        int before = 0;
        for (int x = 0; x < RAMP; x++) {
            test_context("kind %d, step %d", (int)kind, x);
            const test_pixel pixel = test_pixel_at(&image, x, 0);
            const int level = pixel.channels[1];
            CHECK(test_pixel_distance(pixel, (test_pixel){{level, level, level, 3}}) <= 1);
            /* Dither may put a level one below its neighbour. */
            CHECK(level >= before - 1 && level <= before + (x ? 20 : 0));
            before = MAX(before, level);
        }
        assert_int_equal(before, TOP);
        vw_image_free(&image);
    }
    scene_destroy(scene);
}

/* BT.2408 puts a grey card at 26 cd/m2, or 38% in HLG, and diffuse white at 203, or 75%. */
static void reference_levels_are_neither_dull_nor_burnt(void **state)
{
    (void)state;
    assert_near(oracle_pq_signal(203), 0.58, 0.001);
    const vw_frame hlg = {.transfer = VW_TRANSFER_HLG};
    test_scene *scene = scene_create(VW_PIXELS_RGB10A2);
    const double card = show_nits(scene, 0, 0, 26), white = show_nits(scene, 0, 0, 203);
    assert_near(card, 0.38, 0.04);
    assert_near(white, 0.85, 0.05);
    assert_near(show_grey(scene, hlg, 0.38), card, 0.005);
    assert_near(show_grey(scene, hlg, 0.75), white, 0.005);
    /* Each doubling up to the peak can still be told from the one before. */
    CHECK(show_nits(scene, 0, 0, 500) > show_nits(scene, 0, 0, 250) + 0.03);
    CHECK(show_nits(scene, 0, 0, 1000) > show_nits(scene, 0, 0, 500) + 0.03);
    scene_destroy(scene);
}

static void the_metadata_says_what_becomes_white(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGB10A2);
    assert_near(show_nits(scene, 0, 0, 1000), 1, 0.001);
    assert_near(show_nits(scene, 4000, 0, 4000), 1, 0.001);
    CHECK(show_nits(scene, 4000, 0, 1000) < 0.95);
    assert_near(show_nits(scene, 4000, 1000, 1000), 1, 0.001);
    assert_near(show_nits(scene, 1000, 4000, 1000), 1, 0.001);
    /* What never passes reference white needs no roll-off. */
    assert_near(light_of(show_nits(scene, 1000, 203, 150)), 150.0 / 203, 0.005);
    scene_destroy(scene);
}

static void colours_within_bt709_come_out_as_they_are(void **state)
{
    (void)state;
    /* BT.2087's matrix from BT.709 to BT.2020. */
    static const double widen[3][3] = {
        {0.6274, 0.3293, 0.0433}, {0.0691, 0.9195, 0.0114}, {0.0164, 0.0880, 0.8956}};
    const vw_frame desc = {.transfer = VW_TRANSFER_PQ, .content_peak = 203};
    test_scene *scene = scene_create(VW_PIXELS_RGB10A2);
    for (int round = 0; round < test_rounds(20); round++) {
        double light[3], signal[3];
        for (int c = 0; c < 3; c++)
            light[c] = random_real(0, 1);
        for (int c = 0; c < 3; c++)
            signal[c] = oracle_pq_signal(
                203 * (widen[c][0] * light[0] + widen[c][1] * light[1] + widen[c][2] * light[2]));
        const test_pixel shown = show_one(scene, desc, signal[0], signal[1], signal[2]);
        for (int c = 0; c < 3; c++)
            assert_near(light_of(shown.channels[c] / (double)TOP), light[c], 0.006);
    }
    scene_destroy(scene);
}

static void bright_colours_are_dimmed_and_not_bleached(void **state)
{
    (void)state;
    const vw_frame desc = {.transfer = VW_TRANSFER_PQ, .primaries = VW_PRIMARIES_BT709};
    test_scene *scene = scene_create(VW_PIXELS_RGB10A2);
    for (int nits = 50; nits <= 3200; nits *= 2) {
        const test_pixel orange =
            show_one(scene, desc, oracle_pq_signal(nits), oracle_pq_signal(0.4 * nits),
                     oracle_pq_signal(0.1 * nits));
        const double red = light_of(orange.channels[0] / (double)TOP);
        assert_near(light_of(orange.channels[1] / (double)TOP) / red, 0.4, 0.01);
        assert_near(light_of(orange.channels[2] / (double)TOP) / red, 0.1, 0.01);
    }
    scene_destroy(scene);
}

static void colours_beyond_bt709_keep_their_luminance(void **state)
{
    (void)state;
    static const double green_share[] = {
        [VW_PRIMARIES_BT2020] = 0.6780, [VW_PRIMARIES_P3] = 0.6917};
    test_scene *scene = scene_create(VW_PIXELS_RGB10A2);
    for (vw_primaries wide = VW_PRIMARIES_BT2020; wide <= VW_PRIMARIES_P3; wide++) {
        const vw_frame desc = {.primaries = wide};
        const test_pixel green = show_one(scene, desc, 0, 0.7, 0);
        assert_int_equal(green.channels[0], 0);
        assert_near(0.7152 * light_of(green.channels[1] / (double)TOP) +
                        0.0722 * light_of(green.channels[2] / (double)TOP),
                    green_share[wide] * light_of(0.7), 0.003);
        assert_near(show_grey(scene, desc, 0.3), 0.3, 0.001);
    }
    scene_destroy(scene);
}

static void tone_mapped_levels_are_dithered(void **state)
{
    (void)state;
    enum { SIZE = 8 };
    const vw_frame desc = {
        .format = VW_FORMAT_P010, .width = 2, .height = 2, .transfer = VW_TRANSFER_PQ};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    /* Near the peak, many codes lie between two of the wall's. */
    for (int code = 690; code < 710; code += 3) {
        test_frame *frame = test_frame_make(desc, (test_storage){0});
        test_frame_paint(frame, (vw_rect){0, 0, 2, 2}, (int[]){code, 512, 512});
        scene_show(scene, SIZE, SIZE, frame, WAY_PUSH, (vw_tile_desc){0});
        vw_image image = scene_checked_image(scene);
        const oracle_color exact =
            oracle_convert(&scene->model.tiles[0], (double[]){code, 512, 512});
        assert_near(test_channel_mean(&image, 1), exact.channels[1] * 255, 0.1);
        vw_image_free(&image);
    }
    scene_destroy(scene);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(random_hdr_and_sdr_tiles_share_a_wall),
        TEST(greys_stay_grey_and_in_order_from_black_to_white),
        TEST(reference_levels_are_neither_dull_nor_burnt),
        TEST(the_metadata_says_what_becomes_white),
        TEST(colours_within_bt709_come_out_as_they_are),
        TEST(bright_colours_are_dimmed_and_not_bleached),
        TEST(colours_beyond_bt709_keep_their_luminance),
        TEST(tone_mapped_levels_are_dithered),
    };
    return RUN_TESTS(tests, argc, argv);
}
