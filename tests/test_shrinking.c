/* The default quality keeps what a smaller picture can show, and nothing else, at any ratio. */
#include <math.h>
#include <string.h>

#include "support/scene.h"

#define AMPLITUDE 100.0

static const double periods[] = {3.1, 4.4, 32};
enum { BANDS = COUNT_OF(periods) };

static test_frame *neutral_frame(vw_format format, int width, int height)
{
    const vw_frame desc = {
        .format = format, .width = width, .height = height, .range = VW_RANGE_FULL};
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    test_frame_fill_bytes(frame, 128);
    return frame;
}

/* A band for each period, side by side across the direction of the waves. */
static test_frame *gratings(bool down)
{
    enum { WIDTH = 1920, HEIGHT = 1080 };
    uint8_t waves[BANDS][WIDTH];
    for (int band = 0; band < BANDS; band++)
        for (int i = 0; i < WIDTH; i++)
            waves[band][i] =
                (uint8_t)lround(128 + AMPLITUDE * sin(2 * acos(-1) * i / periods[band]));
    test_frame *frame = neutral_frame(VW_FORMAT_I420, WIDTH, HEIGHT);
    uint8_t *luma = frame->desc.planes[0];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            *luma++ = down ? waves[x * BANDS / WIDTH][y] : waves[y * BANDS / HEIGHT][x];
    return frame;
}

/* Of the source's, by the deviation along the middle of the band. */
static double contrast_kept(const vw_image *image, bool down, int band)
{
    enum { MARGIN = 4, COUNT = 256 };
    const int middle = (2 * band + 1) * (down ? image->width : image->height) / (2 * BANDS);
    double sum = 0, squares = 0;
    for (int i = MARGIN; i < MARGIN + COUNT; i++) {
        const int level = test_pixel_at(image, down ? middle : i, down ? i : middle).channels[1];
        sum += level;
        squares += level * level;
    }
    return sqrt(2 * (squares / COUNT - pow(sum / COUNT, 2))) / AMPLITUDE;
}

static void fine_gratings_vanish_and_coarse_ones_stay(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int down = 0; down < 2; down++) {
        scene_show(scene, 480, 270, gratings(down), WAY_PUSH, (vw_tile_desc){0});
        vw_image image = test_draw_and_snapshot(scene->wall);
        assert_near(contrast_kept(&image, down, 0), 0, 0.07);
        assert_near(contrast_kept(&image, down, 1), 0, 0.07);
        assert_near(contrast_kept(&image, down, 2), 1, 0.08);
        vw_image_free(&image);

        /* The measure does see aliasing. */
        scene_set_tile(scene, 0,
                       (vw_tile_desc){.stream = scene->streams[0], .quality = VW_QUALITY_FAST});
        image = test_draw_and_snapshot(scene->wall);
        CHECK(contrast_kept(&image, down, 1) > 0.5);
        vw_image_free(&image);
    }
    scene_destroy(scene);
}

static double ramp(double across)
{
    return 60 + 130 * across;
}

/* A ramp under fine stripes both ways, whose periods divide no usual step between taps. */
static test_frame *striped_ramp(int width, int height)
{
    enum { PERIOD = 5 };
    static const int stripes[PERIOD] = {20, -20, 10, 0, -10};
    test_frame *frame = neutral_frame(VW_FORMAT_I420, width, height);
    uint8_t *luma = frame->desc.planes[0];
    for (int y = 0; y < PERIOD; y++)
        for (int x = 0; x < width; x++)
            *luma++ = (uint8_t)(lround(ramp((x + 0.5) / width)) + stripes[x % PERIOD] + stripes[y]);
    for (int y = PERIOD; y < height; y++, luma += width)
        memcpy(luma, luma - PERIOD * width, (size_t)width);
    return frame;
}

static void eight_k_shrinks_to_a_thumbnail_and_to_one_pixel(void **state)
{
    (void)state;
    enum { WIDTH = 160, HEIGHT = 90 };
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    scene_show(scene, WIDTH + 1, HEIGHT, striped_ramp(7680, 4320), WAY_PUSH,
               (vw_tile_desc){.area = {0, 0, WIDTH, HEIGHT}});
    scene_add_tile(scene, (vw_tile_desc){.stream = scene->streams[0], .area = {WIDTH, 0, 1, 1}});
    vw_image image = test_draw_and_snapshot(scene->wall);
    for (int x = 0; x <= WIDTH; x++) {
        const uint8_t grey = (uint8_t)lround(ramp(x < WIDTH ? (x + 0.5) / WIDTH : 0.5));
        const vw_rect column = {x, 0, 1, x < WIDTH ? HEIGHT : 1};
        assert_rect_color(&image, column, ((vw_color){grey, grey, grey, 255}), 1);
    }
    vw_image_free(&image);
    scene_destroy(scene);
}

/* Up to 16 times the result is exact. Beyond, smooth content must still come out as the oracle has
 * it, which holds the passes to their places whatever the format, crop and orientation. */
static test_frame *smooth_frame(vw_frame desc)
{
    test_frame *frame = test_frame_make_randomly_stored(desc);
    const oracle_format *format = oracle_format_of(&desc);
    const vw_rect crop = oracle_crop(&desc);
    for (int c = 0; c < format->components; c++) {
        const oracle_component *stored = &format->component[c];
        const oracle_plane plane = oracle_plane_of(&frame->desc, stored->plane);
        const int across = c && format->halved[0], down = c && format->halved[1];
        const double slope_x = random_real(-0.1, 0.1), slope_y = random_real(-0.1, 0.1);
        for (int y = crop.y >> down; y <= (crop.y + crop.height - 1) >> down; y++) {
            for (int x = crop.x >> across; x <= (crop.x + crop.width - 1) >> across; x++) {
                const double level = 0.5 + slope_x * ((x << across) - crop.x) / crop.width +
                                     slope_y * ((y << down) - crop.y) / crop.height;
                oracle_write(&plane, stored, x, y, (int)(level * (1 << stored->bits)));
            }
        }
    }
    return frame;
}

static void shrinking_in_several_passes_stays_in_place(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int round = 0; round < test_rounds(1); round++) {
        EACH_FORMAT (format) {
            test_context("%s, round %d", vw_format_name(format), round);
            vw_frame desc = test_random_desc(format, 1);
            desc.width = desc.height = 340;
            desc.crop = (vw_rect){0, 0, 301, 317};
            desc.crop.x = random_int(0, 20);
            desc.crop.y = random_int(0, 20);
            const int narrow = random_int(4, 10), other = random_int(5, 40);
            const bool tall = random_one_in(2);
            test_frame *frame = smooth_frame(desc);
            scene_show(scene, tall ? narrow : other, tall ? other : narrow, frame,
                       test_random_way(), (vw_tile_desc){.fit = VW_FIT_STRETCH});
            scene_check(scene);
        }
    }
    scene_destroy(scene);
}

static void the_longest_row_and_column_shrink_to_their_mean(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int tall = 0; tall < 2; tall++) {
        test_frame *frame =
            neutral_frame(VW_FORMAT_GREY, tall ? 1 : VW_MAX_SIZE, tall ? VW_MAX_SIZE : 1);
        for (int i = 0; i < VW_MAX_SIZE; i++)
            frame->memory[0].bytes[i] = i % 4 == 1 ? 240 : 40;
        scene_show(scene, 1, 1, frame, WAY_LEND, (vw_tile_desc){0});
        vw_image image = test_draw_and_snapshot(scene->wall);
        assert_pixel(&image, 0, 0, ((vw_color){90, 90, 90, 255}), 1);
        vw_image_free(&image);
    }
    scene_destroy(scene);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(fine_gratings_vanish_and_coarse_ones_stay),
        TEST(eight_k_shrinks_to_a_thumbnail_and_to_one_pixel),
        TEST(shrinking_in_several_passes_stays_in_place),
        TEST(the_longest_row_and_column_shrink_to_their_mean),
    };
    return RUN_TESTS(tests, argc, argv);
}
