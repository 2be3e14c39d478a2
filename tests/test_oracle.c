/* The oracle itself, against the standards' published values and sums done on paper. */
#include "oracle/oracle.h"
#include "support/test.h"

static void check_rgb(vw_frame frame, vw_tile_desc desc, int width, int x, const double rgb[3],
                      double tolerance)
{
    desc.fit = VW_FIT_STRETCH;
    const oracle_wall wall = {
        .width = width, .height = 1, .tile_count = 1, .tiles = {{.desc = desc, .frame = &frame}}};
    const vw_placement placement = oracle_place(&wall, 0);
    const oracle_color color = oracle_pixel(&wall, &placement, x, 0, 0);
    for (int c = 0; c < 3; c++)
        assert_near(color.channels[c] * 255, rgb[c], tolerance);
}

static void primaries_have_their_published_codes(void **state)
{
    (void)state;
    static const uint16_t codes[][3][3] = {
        [VW_MATRIX_BT601] = {{326, 361, 960}, {578, 215, 137}, {164, 960, 439}},
        [VW_MATRIX_BT709] = {{250, 409, 960}, {691, 167, 105}, {127, 960, 471}},
        [VW_MATRIX_BT2020] = {{294, 387, 960}, {658, 189, 100}, {116, 960, 476}}};
    for (vw_matrix matrix = VW_MATRIX_BT601; matrix <= VW_MATRIX_BT2020; matrix++) {
        for (int primary = 0; primary < 3; primary++) {
            const vw_frame frame = {.format = VW_FORMAT_I444_10,
                                    .width = 1,
                                    .height = 1,
                                    .planes = {(void *)codes[matrix][primary]},
                                    .matrix = matrix};
            double rgb[3] = {0};
            rgb[primary] = 255;
            check_rgb(frame, (vw_tile_desc){0}, 1, 0, rgb, 0.45);
        }
    }
}

/* One pixel of BT.601 red (81, 90, 240) or RGB red, spelt out in bytes. */
static void every_format_has_its_byte_order(void **state)
{
    (void)state;
    static const uint8_t red[][8] = {[VW_FORMAT_YV12] = {81, 240, 90},
                                     [VW_FORMAT_I420] = {81, 90, 240},
                                     [VW_FORMAT_NV12] = {81, 90, 240},
                                     [VW_FORMAT_NV21] = {81, 240, 90},
                                     [VW_FORMAT_YUY2] = {81, 90, 0, 240},
                                     [VW_FORMAT_UYVY] = {90, 81, 240, 0},
                                     [VW_FORMAT_I422] = {81, 90, 240},
                                     [VW_FORMAT_I444] = {81, 90, 240},
                                     [VW_FORMAT_P010] = {0x3f, 81, 0x3f, 90, 0x3f, 240},
                                     [VW_FORMAT_I420_10] = {0x44, 0xfd, 0x68, 0xfd, 0xc0, 0xff},
                                     [VW_FORMAT_I422_10] = {0x44, 0x01, 0x68, 0x01, 0xc0, 0x03},
                                     [VW_FORMAT_I444_10] = {0x44, 0x01, 0x68, 0x01, 0xc0, 0x03},
                                     [VW_FORMAT_I420_12] = {0x10, 0xf5, 0xa0, 0xf5, 0x00, 0xff},
                                     [VW_FORMAT_I422_12] = {0x10, 0x05, 0xa0, 0x05, 0x00, 0x0f},
                                     [VW_FORMAT_I444_12] = {0x10, 0x05, 0xa0, 0x05, 0x00, 0x0f},
                                     [VW_FORMAT_RGB24] = {0, 0, 255},
                                     [VW_FORMAT_RGB32] = {0, 0, 255, 99},
                                     [VW_FORMAT_RGB555] = {0x00, 0xfc},
                                     [VW_FORMAT_RGB565] = {0x00, 0xf8},
                                     [VW_FORMAT_RGB] = {255, 0, 0},
                                     [VW_FORMAT_RGBX] = {255, 0, 0, 99},
                                     [VW_FORMAT_BGR555] = {0x1f, 0x80},
                                     [VW_FORMAT_BGR565] = {0x1f, 0x00}};
    for (size_t format = VW_FORMAT_YV12; format < COUNT_OF(red); format++) {
        const vw_frame frame = {
            .format = (vw_format)format, .width = 1, .height = 1, .planes = {(void *)red[format]}};
        test_context("%s", oracle_format_of(&frame)->name);
        if (format != VW_FORMAT_GREY)
            check_rgb(frame, (vw_tile_desc){0}, 1, 0, (double[]){255, 0, 0}, 0.6);
    }
}

static void filters_have_their_weights(void **state)
{
    (void)state;
    static const struct {
        vw_quality quality;
        int width, x;
        double grey;
    } cases[] = {{VW_QUALITY_BALANCED, 2, 0, (10 * 3 + 50 * 3 + 210) / 7.0},
                 {VW_QUALITY_FAST, 2, 0, 30},
                 {VW_QUALITY_FAST, 8, 0, 10},
                 {VW_QUALITY_FAST, 8, 1, 20},
                 {VW_QUALITY_BALANCED, 8, 3, 90},
                 {VW_QUALITY_NEAREST, 8, 3, 50}};
    uint8_t row[] = {10, 50, 210, 0};
    const vw_frame frame = {
        .format = VW_FORMAT_GREY, .width = 4, .height = 1, .planes = {row}, .range = VW_RANGE_FULL};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_rgb(frame, (vw_tile_desc){.quality = cases[i].quality}, cases[i].width, cases[i].x,
                  (double[]){cases[i].grey, cases[i].grey, cases[i].grey}, 1e-9);
}

static void a_quarter_turn_is_clockwise_and_follows_the_flip(void **state)
{
    (void)state;
    vw_frame frame = {.width = 40, .height = 30, .rotation = VW_ROTATE_90};
    const oracle_tile tile = {.frame = &frame};
    const vw_rect picture = {0, 0, 30, 40};
    const oracle_point top_right = {{30, 0}};
    oracle_point source = oracle_to_source(&tile, picture, top_right);
    CHECK(source.at[0] == 0 && source.at[1] == 0);
    frame.flip_x = true;
    source = oracle_to_source(&tile, picture, top_right);
    CHECK(source.at[0] == 40 && source.at[1] == 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(primaries_have_their_published_codes),
        TEST(every_format_has_its_byte_order),
        TEST(filters_have_their_weights),
        TEST(a_quarter_turn_is_clockwise_and_follows_the_flip),
    };
    return RUN_TESTS(tests, argc, argv);
}
