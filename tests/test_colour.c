/* Matrices, ranges and chroma siting, against values worked out without the oracle. */
#include <math.h>

#include "support/scene.h"

/* The encoding equations of BT.601, BT.709 and BT.2020. */
static void encode(const vw_frame *desc, const double rgb[3], int codes[3])
{
    static const double red_weights[] = {0, 0.299, 0.2126, 0.2627};
    static const double blue_weights[] = {0, 0.114, 0.0722, 0.0593};
    const double kr = red_weights[desc->matrix], kb = blue_weights[desc->matrix];
    const double y = kr * rgb[0] + (1 - kr - kb) * rgb[1] + kb * rgb[2];
    const int step = 1 << (oracle_format_of(desc)->component[0].bits - 8), top = 256 * step - 1;
    const bool full = desc->range == VW_RANGE_FULL;
    const double chroma_span = full ? top : 224 * step;
    codes[0] = (int)lround(full ? y * top : (16 + 219 * y) * step);
    codes[1] = (int)lround(128 * step + chroma_span * (rgb[2] - y) / (2 - 2 * kb));
    codes[2] = (int)lround(128 * step + chroma_span * (rgb[0] - y) / (2 - 2 * kr));
}

/* Each primary is 3/4 or off, so that no code is clipped. */
static vw_color bar_color(int bar)
{
    return (vw_color){bar & 2 ? 0 : 191, bar & 4 ? 0 : 191, bar & 1 ? 0 : 191, 255};
}

static void check_bars(test_scene *scene, vw_frame desc)
{
    enum { BARS = 8, SHOWN_WIDTH = 5 };
    const int width = desc.width / BARS;
    test_context("%s %dx%d, matrix %d, range %d", vw_format_name(desc.format), desc.width,
                 desc.height, (int)desc.matrix, (int)desc.range);
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    for (int bar = 0; bar < BARS; bar++) {
        const vw_color color = bar_color(bar);
        int codes[3];
        encode(&desc, (double[]){color.r / 255.0, color.g / 255.0, color.b / 255.0}, codes);
        test_frame_paint(frame, (vw_rect){bar * width, 0, width, desc.height}, codes);
    }
    scene_show(scene, BARS * SHOWN_WIDTH, 2, frame, WAY_PUSH,
               (vw_tile_desc){.fit = VW_FIT_STRETCH, .quality = VW_QUALITY_FAST});
    vw_image image = scene_checked_image(scene);
    /* Eight-bit codes hold a colour to within 2 of 255. */
    for (int bar = 0; bar < BARS; bar++)
        assert_pixel(&image, bar * SHOWN_WIDTH + 2, 0, bar_color(bar), 2);
    vw_image_free(&image);
}

static void check_grey_levels(test_scene *scene, vw_frame desc)
{
    static const int levels[] = {0, 16, 235, 255};
    const int step = 1 << (oracle_format_of(&desc)->component[0].bits - 8);
    desc.width = COUNT_OF(levels);
    desc.height = 1;
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    for (int x = 0; x < desc.width; x++)
        test_frame_paint(frame, (vw_rect){x, 0, 1, 1},
                         (int[]){levels[x] * step, 128 * step, 128 * step});
    scene_show(scene, desc.width, 1, frame, WAY_PUSH, (vw_tile_desc){0});
    vw_image image = scene_checked_image(scene);
    for (int x = 0; x < desc.width; x++) {
        const bool full = desc.range == VW_RANGE_FULL;
        const uint8_t grey = (uint8_t)(full ? levels[x] : x < 2 ? 0 : 255);
        /* Black and white must be exact. In ten-bit full range these levels fall between codes. */
        assert_pixel(&image, x, 0, ((vw_color){grey, grey, grey, 255}), full && step > 1 && x);
    }
    vw_image_free(&image);
}

static void bars_and_levels_in_every_matrix_and_range(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    vw_frame desc = {.width = 80, .height = 4};
    for (desc.matrix = VW_MATRIX_BT601; desc.matrix <= VW_MATRIX_BT2020; desc.matrix++) {
        for (desc.range = VW_RANGE_AUTO; desc.range <= VW_RANGE_FULL; desc.range++) {
            for (int deep = 0; deep < 2; deep++) {
                desc.format = deep ? VW_FORMAT_P010 : VW_FORMAT_I420;
                check_bars(scene, desc);
                check_grey_levels(scene, desc);
            }
        }
    }
    scene_destroy(scene);
}

static void tags_win_over_what_the_size_suggests(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    check_bars(scene, (vw_frame){.format = VW_FORMAT_YV12,
                                 .width = 1920,
                                 .height = 1080,
                                 .matrix = VW_MATRIX_BT601,
                                 .range = VW_RANGE_FULL});
    scene_destroy(scene);
}

/* How much of the second colour the two pixels on either side of a sharp edge must hold. */
static void check_edge(test_scene *scene, vw_siting siting, bool down, const double shares[4])
{
    static const int reddish[] = {126, 100, 170}, bluish[] = {126, 170, 100};
    test_context("siting %d, %s", (int)siting, down ? "down" : "across");
    const vw_frame desc = {.format = VW_FORMAT_I420, .width = 8, .height = 8, .siting = siting};
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    test_frame_paint(frame, (vw_rect){0, 0, 8, 8}, reddish);
    test_frame_paint(frame, down ? (vw_rect){0, 4, 8, 4} : (vw_rect){4, 0, 4, 8}, bluish);
    scene_show(scene, 8, 8, frame, WAY_PUSH, (vw_tile_desc){0});
    vw_image image = scene_checked_image(scene);
    const test_pixel first = test_pixel_at(&image, 0, 0), second = test_pixel_at(&image, 7, 7);
    CHECK(first.channels[0] - second.channels[0] > 100);
    for (int i = 0; i < 4; i++) {
        const test_pixel pixel = test_pixel_at(&image, down ? 3 : 2 + i, down ? 2 + i : 3);
        for (int c = 0; c < 3; c++)
            assert_near(pixel.channels[c],
                        first.channels[c] * (1 - shares[i]) + second.channels[c] * shares[i],
                        shares[i] == 0 || shares[i] == 1 ? 0 : 1);
    }
    vw_image_free(&image);
}

static void chroma_lies_where_it_is_sited(void **state)
{
    (void)state;
    static const double cosited[] = {0, 0.5, 1, 1}, centred[] = {0, 0.25, 0.75, 1};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    check_edge(scene, VW_SITING_LEFT, false, cosited);
    check_edge(scene, VW_SITING_LEFT, true, centred);
    check_edge(scene, VW_SITING_CENTER, false, centred);
    check_edge(scene, VW_SITING_CENTER, true, centred);
    check_edge(scene, VW_SITING_TOP_LEFT, false, cosited);
    check_edge(scene, VW_SITING_TOP_LEFT, true, cosited);
    scene_destroy(scene);
}

static void check_tile_alone(test_scene *scene, int alone, const vw_image *together)
{
    for (int tile = 0; tile < scene->model.tile_count; tile++) {
        vw_tile_desc desc = scene->model.tiles[tile].desc;
        desc.hidden = tile != alone;
        scene_set_tile(scene, tile, desc);
    }
    vw_image image = test_draw_and_snapshot(scene->wall);
    const vw_rect rect = oracle_place(&scene->model, alone).tile;
    const vw_image solo = test_image_part(&image, rect), among = test_image_part(together, rect);
    assert_images_match(&among, &solo, 0);
    vw_image_free(&image);
}

static void tiles_with_different_tags_do_not_affect_each_other(void **state)
{
    (void)state;
    enum { TILES = 12, SIZE = 12 };
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    scene_restart(scene, TILES * SIZE, SIZE);
    for (int i = 0; i < TILES; i++) {
        vw_frame desc = test_random_desc(i % 2 ? VW_FORMAT_P010 : VW_FORMAT_I420, 20);
        desc.primaries = (vw_primaries)(i % 4);
        desc.transfer = (vw_transfer)(i % 3);
        scene_give(scene, i, test_frame_make(desc, (test_storage){0}), WAY_PUSH);
        scene_add_tile(scene, (vw_tile_desc){.stream = scene->streams[i],
                                             .area = {(float)(i * SIZE), 0, SIZE, SIZE},
                                             .fit = VW_FIT_STRETCH});
    }
    vw_image together = test_draw_and_snapshot(scene->wall);
    for (int i = 0; i < TILES; i++) {
        test_context("tile %d", i);
        check_tile_alone(scene, i, &together);
    }
    vw_image_free(&together);
    scene_destroy(scene);
}

static void a_ten_bit_wall_keeps_every_level(void **state)
{
    (void)state;
    const vw_frame desc = {
        .format = VW_FORMAT_I444_10, .width = 1024, .height = 1, .range = VW_RANGE_FULL};
    test_scene *scene = scene_create(VW_PIXELS_RGB10A2);
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    for (int x = 0; x < desc.width; x++)
        test_frame_paint(frame, (vw_rect){x, 0, 1, 1}, (int[]){x, 512, 512});
    scene_show(scene, desc.width, 1, frame, WAY_PUSH, (vw_tile_desc){0});
    vw_image image = test_draw_and_snapshot(scene->wall);
    assert_int_equal(image.pixels, VW_PIXELS_RGB10A2);
    for (int x = 0; x < desc.width; x++)
        assert_int_equal(
            test_pixel_distance(test_pixel_at(&image, x, 0), (test_pixel){{x, x, x, 3}}), 0);
    vw_image_free(&image);
    scene_destroy(scene);
}

static void dither_keeps_levels_between_eight_bit_codes(void **state)
{
    (void)state;
    enum { SIZE = 16 };
    const vw_frame desc = {
        .format = VW_FORMAT_P010, .width = 2, .height = 2, .range = VW_RANGE_FULL};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int code = 400; code < 404; code++) {
        test_frame *frame = test_frame_make(desc, (test_storage){0});
        test_frame_paint(frame, (vw_rect){0, 0, 2, 2}, (int[]){code, 512, 512});
        scene_show(scene, SIZE, SIZE, frame, WAY_PUSH, (vw_tile_desc){0});
        vw_image image = scene_checked_image(scene);
        assert_near(test_channel_mean(&image, 1), code * 255.0 / 1023, 0.1);
        vw_image_free(&image);
    }
    scene_destroy(scene);
}

static void hdr_and_wide_gamut_default_to_the_bt2020_matrix(void **state)
{
    (void)state;
    const vw_frame *const cases[] = {&(vw_frame){.transfer = VW_TRANSFER_PQ},
                                     &(vw_frame){.transfer = VW_TRANSFER_HLG},
                                     &(vw_frame){.primaries = VW_PRIMARIES_BT2020}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vw_frame desc = *cases[i];
        desc.format = VW_FORMAT_I444;
        desc.width = desc.height = 1;
        test_frame *frame = test_frame_make(desc, (test_storage){0});
        int codes[3];
        desc.matrix = VW_MATRIX_BT2020;
        encode(&desc, (double[]){191 / 255.0, 0, 0}, codes);
        test_frame_paint(frame, (vw_rect){0, 0, 1, 1}, codes);
        scene_show(scene, 1, 1, frame, WAY_PUSH, (vw_tile_desc){.no_tone_mapping = true});
        vw_image image = scene_checked_image(scene);
        assert_pixel(&image, 0, 0, ((vw_color){191, 0, 0, 255}), 2);
        vw_image_free(&image);
    }
    scene_destroy(scene);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(bars_and_levels_in_every_matrix_and_range),
        TEST(tags_win_over_what_the_size_suggests),
        TEST(chroma_lies_where_it_is_sited),
        TEST(tiles_with_different_tags_do_not_affect_each_other),
        TEST(a_ten_bit_wall_keeps_every_level),
        TEST(dither_keeps_levels_between_eight_bit_codes),
        TEST(hdr_and_wide_gamut_default_to_the_bt2020_matrix),
    };
    return RUN_TESTS(tests, argc, argv);
}
