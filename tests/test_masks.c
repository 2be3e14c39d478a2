/* Privacy masks: what is shown must not depend on what they hide. */
#include "support/overlays.h"

typedef struct views {
    vw_image wall, stream;
} views;

static views take_views(test_scene *scene)
{
    views taken = {.wall = test_draw_and_snapshot(scene->wall)};
    assert_ok(vw_wall_snapshot_stream(scene->wall, scene->streams[0], &taken.stream));
    return taken;
}

static void free_views(views *taken)
{
    vw_image_free(&taken->wall);
    vw_image_free(&taken->stream);
}

static vw_tile_desc random_look(void)
{
    vw_tile_desc look = scene_random_look(NULL);
    look.quality = (vw_quality)random_int(VW_QUALITY_BALANCED, VW_QUALITY_BEST);
    look.deinterlace = (vw_deinterlace)random_int(VW_DEINTERLACE_ADAPTIVE, VW_DEINTERLACE_OFF);
    look.sharpen = random_one_in(3) ? 1 : 0;
    return look;
}

/* Two frames, as deinterlacing looks at the one before. */
static views show_with_secret(test_scene *scene, test_frame *frame, vw_rect secret, int code)
{
    test_frame_paint(frame, secret, (int[]){code, code, code});
    assert_ok(vw_stream_flush(scene->streams[0], VW_FLUSH_CLEAR_PICTURE));
    test_frame_give(scene->streams[0], frame, WAY_PUSH);
    test_draw(scene->wall);
    test_frame_give(scene->streams[0], frame, WAY_PUSH);
    return take_views(scene);
}

/* Gives whether some of the picture was left to see. */
static bool check_for_leaks(test_scene *scene, vw_frame desc, int wall_size, bool pixelated_too)
{
    const vw_rect crop = oracle_crop(&desc);
    const vw_rect secret = test_random_part(crop);
    vw_mark marks[] = {{.kind = VW_MARK_MASK, .area = test_area_of(secret), .color = RED},
                       {.kind = VW_MARK_PIXELATE, .cells = random_int(0, 20)}};
    marks[1].area = test_area_of(random_one_in(2) ? crop : test_random_part(crop));
    const int count = 1 + pixelated_too;
    desc.marks = marks;
    desc.mark_count = random_int(0, count);
    desc.scan = random_one_in(3) ? (vw_scan)random_int(1, 2) : VW_SCAN_PROGRESSIVE;
    test_frame *frame = test_frame_make_randomly_stored(desc);
    const int width = random_int(2, wall_size);
    const int height = random_int(2, wall_size);
    scene_show(scene, width, height, frame, WAY_PUSH, random_look());
    assert_ok(
        vw_stream_set_marks(scene->streams[0], marks + desc.mark_count, count - desc.mark_count));

    const int brightest = (1 << oracle_format_of(&desc)->component[0].bits) - 1;
    views dark = show_with_secret(scene, frame, secret, 0);
    views bright = show_with_secret(scene, frame, secret, brightest);
    assert_images_match(&dark.wall, &bright.wall, 0);
    assert_images_match(&dark.stream, &bright.stream, 0);
    const bool some_left = test_find_other(&dark.stream, RED, 0).count > 0;
    free_views(&dark);
    free_views(&bright);
    return some_left;
}

static void check_rounds(int rounds, int frame_size, int wall_size, bool pixelated_too)
{
    test_watchdog(SLOW_COMPILER_SECONDS);
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    int telling = 0;
    for (int round = 0; round < rounds; round++) {
        const vw_format format = test_random_format();
        test_context("round %d, %s", round, vw_format_name(format));
        telling +=
            check_for_leaks(scene, test_random_desc(format, frame_size), wall_size, pixelated_too);
    }
    CHECK(telling > rounds / 3);
    scene_destroy(scene);
}

static void nothing_under_a_solid_mask_shows(void **state)
{
    (void)state;
    check_rounds(test_rounds(100), 64, 96, false);
}

static void nothing_shows_when_shrunk_in_several_passes(void **state)
{
    (void)state;
    check_rounds(test_rounds(12), 500, 14, false);
}

static void nothing_shows_through_the_cells_of_another_mask(void **state)
{
    (void)state;
    check_rounds(test_rounds(50), 96, 96, true);
}

static void a_mask_is_opaque_black_by_default_and_grows_little(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 64);
    vw_stream *stream = test_stream(wall);
    const vw_mark marks[] = {
        {.kind = VW_MARK_MASK, .area = {8.5F, 10, 20, 10}},
        {.kind = VW_MARK_MASK, .area = {40, 40, 8, 8}, .color = {255, 0, 0, 10}}};
    assert_ok(vw_stream_set_marks(stream, marks, 2));
    test_push_color(stream, 64, 64, WHITE, VW_NO_TIME);
    assert_rect_near(test_wall_find(wall, BLACK).bounds, ((vw_rect){8, 10, 21, 10}), 1);
    assert_rect_near(test_wall_find(wall, RED).bounds, ((vw_rect){40, 40, 8, 8}), 1);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void a_stream_snapshot_has_masks_and_no_other_marks(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(16, 16);
    vw_stream *stream = test_stream(wall);
    const vw_mark marks[] = {
        {.kind = VW_MARK_MASK, .area = {30, 4, 8, 6}, .color = RED, .label = "private"},
        {.area = {2, 2, 20, 20}, .color = BLUE, .label = "car"}};
    assert_ok(test_push_marks(stream, 48, 32, marks, 2, VW_NO_TIME));
    test_overlay(wall, (vw_overlay_desc){.tile = vw_stream_tile(stream), .box = GREEN});
    test_draw(wall);
    vw_image image;
    assert_ok(vw_wall_snapshot_stream(wall, stream, &image));
    assert_rect_near(test_find_other(&image, BLACK, 0).bounds, ((vw_rect){30, 4, 8, 6}), 1);
    assert_rect_color(&image, ((vw_rect){30, 4, 8, 6}), RED, 0);
    vw_image_free(&image);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void every_wall_that_shows_a_stream_masks_it(void **state)
{
    (void)state;
    vw_wall *home = test_wall(8, 8);
    vw_wall *other = test_wall(8, 8);
    vw_stream *stream = test_stream(home);
    test_tile(other, (vw_tile_desc){.stream = stream});
    test_push_color(stream, 8, 8, WHITE, VW_NO_TIME);
    assert_wall_color(home, WHITE);
    assert_wall_color(other, WHITE);
    const vw_mark mask = {
        .kind = VW_MARK_MASK, .unit = VW_UNIT_FRACTION, .area = {0, 0, 1, 1}, .color = RED};
    assert_ok(vw_stream_set_marks(stream, &mask, 1));
    assert_wall_color(other, RED);
    assert_ok(vw_stream_flush(stream, VW_FLUSH_CLEAR_PICTURE));
    test_push_color(stream, 4, 4, WHITE, VW_NO_TIME);
    assert_wall_color(home, RED);
    vw_stream_destroy(stream);
    vw_wall_destroy(other);
    vw_wall_destroy(home);
}

/* How often the colour changes along a row or a column. */
static int count_changes(const vw_image *image, int x, int y, int across, int steps)
{
    int changes = 0;
    for (int i = 0; i < steps; i++, x += across, y += !across)
        changes += test_pixel_at(image, x, y).channels[0] !=
                   test_pixel_at(image, x + across, y + !across).channels[0];
    return changes;
}

static void pixelating_leaves_only_cells_of_averages(void **state)
{
    (void)state;
    /* A ramp both ways in red, and a fine chequer in green. */
    static vw_color pixels[64][128];
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 128; x++)
            pixels[y][x] = (vw_color){(uint8_t)(x + 2 * y), (x + y) % 2 ? 200 : 0, 0, 255};
    }
    const vw_mark mask = {.kind = VW_MARK_PIXELATE, .area = {16, 8, 96, 48}, .cells = 6};
    vw_wall *wall = test_wall(256, 128);
    vw_stream *stream = test_stream(wall);
    assert_ok(vw_stream_push(stream, &(vw_frame){.format = VW_FORMAT_RGBX,
                                                 .width = 128,
                                                 .height = 64,
                                                 .planes = {pixels},
                                                 .marks = &mask,
                                                 .mark_count = 1}));
    views taken = {.wall = test_draw_and_snapshot(wall)};
    assert_ok(vw_wall_snapshot_stream(wall, stream, &taken.stream));
    for (int scale = 1; scale <= 2; scale++) {
        const vw_image *image = scale == 1 ? &taken.stream : &taken.wall;
        assert_int_equal(count_changes(image, 16 * scale, 8 * scale, 1, 96 * scale - 1), 5);
        assert_int_equal(count_changes(image, 112 * scale - 1, 8 * scale, 0, 48 * scale - 1), 2);
        /* An inner cell, whose centre is (55.5, 31.5). */
        assert_rect_color(image, ((vw_rect){50 * scale, 26 * scale, 12 * scale, 12 * scale}),
                          ((vw_color){119, 100, 0, 255}), 1);
    }
    assert_pixel(&taken.stream, 4, 3, pixels[3][4], 0);
    free_views(&taken);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void a_mask_in_pixels_holds_when_the_stream_changes_size(void **state)
{
    (void)state;
    const vw_mark mask = {.kind = VW_MARK_MASK, .area = {20, 20, 8, 8}, .color = RED};
    vw_wall *wall = test_wall(64, 64);
    for (int set_first = 0; set_first < 2; set_first++) {
        vw_stream *stream = test_stream(wall);
        if (!set_first)
            test_push_color(stream, 32, 32, WHITE, VW_NO_TIME);
        assert_ok(vw_stream_set_marks(stream, &mask, 1));
        if (set_first)
            test_push_color(stream, 32, 32, WHITE, VW_NO_TIME);
        test_push_color(stream, 64, 64, WHITE, VW_NO_TIME);
        vw_image image = test_draw_and_snapshot(wall);
        assert_rect_color(&image, ((vw_rect){40, 40, 16, 16}), RED, 0);
        assert_rect_color(&image, ((vw_rect){20, 20, 8, 8}), RED, 0);
        assert_pixel(&image, 34, 34, WHITE, 0);
        vw_image_free(&image);

        /* Another view. */
        assert_ok(vw_stream_flush(stream, VW_FLUSH_CLEAR_PICTURE));
        test_push_color(stream, 64, 64, WHITE, VW_NO_TIME);
        assert_ok(vw_stream_set_marks(stream, &mask, 1));
        assert_rect_near(test_wall_find(wall, RED).bounds, ((vw_rect){20, 20, 8, 8}), 1);
        vw_stream_destroy(stream);
    }
    vw_wall_destroy(wall);
}

static void assert_hidden(vw_wall *wall, vw_rect rect)
{
    vw_image image = test_draw_and_snapshot(wall);
    assert_rect_color(&image, rect, RED, 0);
    assert_pixel(&image, 0, 63, WHITE, 0);
    vw_image_free(&image);
}

static void a_mask_in_pixels_holds_whichever_feed_shows_when_it_is_set(void **state)
{
    (void)state;
    const vw_mark mask = {.kind = VW_MARK_MASK, .area = {20, 20, 8, 8}, .color = RED};
    vw_wall *wall = test_wall(64, 64);
    for (int i = 0; i < 8; i++) {
        const int measured_on = 32 << (i & 1);
        const int set_on = 32 << (i >> 1 & 1);
        const int shown_on = 32 << (i >> 2);
        test_context("measured on %d, set on %d, shown on %d", measured_on, set_on, shown_on);
        vw_stream *stream = test_stream(wall);
        test_push_color(stream, measured_on, measured_on, WHITE, VW_NO_TIME);
        test_push_color(stream, set_on, set_on, WHITE, VW_NO_TIME);
        assert_ok(vw_stream_set_marks(stream, &mask, 1));
        test_push_color(stream, shown_on, shown_on, WHITE, VW_NO_TIME);
        const int scale = 64 / measured_on;
        const vw_rect place = {20 * scale, 20 * scale, 8 * scale, 8 * scale};
        assert_hidden(wall, place);
        /* As a host does that sets its masks along with its detections. */
        assert_ok(vw_stream_set_marks(stream, &mask, 1));
        assert_hidden(wall, place);
        vw_stream_destroy(stream);
    }
    vw_wall_destroy(wall);
}

static void a_mask_in_pixels_holds_through_many_sizes(void **state)
{
    (void)state;
    const vw_mark mask = {.kind = VW_MARK_MASK, .area = {10, 10, 4, 4}, .color = RED};
    vw_wall *wall = test_wall(64, 64);
    vw_stream *stream = test_stream(wall);
    assert_ok(vw_stream_set_marks(stream, &mask, 1));
    for (int size = 16; size < 256; size += 24) {
        test_push_color(stream, size, size, WHITE, VW_NO_TIME);
        assert_hidden(wall, (vw_rect){40, 40, 16, 16});
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void a_mask_set_again_after_a_flush_keeps_its_place(void **state)
{
    (void)state;
    const vw_mark mask = {.kind = VW_MARK_MASK, .area = {10, 10, 4, 4}, .color = RED};
    vw_wall *wall = test_wall(64, 64);
    vw_stream *stream = test_stream(wall);
    test_push_color(stream, 16, 16, WHITE, VW_NO_TIME);
    assert_ok(vw_stream_set_marks(stream, &mask, 1));
    assert_ok(vw_stream_flush(stream, VW_FLUSH_CLEAR_PICTURE));
    assert_ok(vw_stream_set_marks(stream, &mask, 1));
    test_push_color(stream, 64, 64, WHITE, VW_NO_TIME);
    assert_hidden(wall, (vw_rect){40, 40, 16, 16});
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(nothing_under_a_solid_mask_shows),
        TEST(nothing_shows_when_shrunk_in_several_passes),
        TEST(nothing_shows_through_the_cells_of_another_mask),
        TEST(a_mask_is_opaque_black_by_default_and_grows_little),
        TEST(a_stream_snapshot_has_masks_and_no_other_marks),
        TEST(every_wall_that_shows_a_stream_masks_it),
        TEST(pixelating_leaves_only_cells_of_averages),
        TEST(a_mask_in_pixels_holds_when_the_stream_changes_size),
        TEST(a_mask_in_pixels_holds_whichever_feed_shows_when_it_is_set),
        TEST(a_mask_in_pixels_holds_through_many_sizes),
        TEST(a_mask_set_again_after_a_flush_keeps_its_place),
    };
    return RUN_TESTS(tests, argc, argv);
}
