/* Text overlays, canvases as layers and streams, and the life of an overlay. */
#include "support/overlays.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void text_is_the_canvas_text_pixel_for_pixel_at_every_scale(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(300, 70);
    const char *words = "<b> 北门 باب";
    test_overlay(wall, (vw_overlay_desc){.text = words, .font = "No Such Family", .size = 14});
    for (int halves = 2; halves <= 5; halves++) {
        const float scale = (float)halves / 2;
        test_set_scale(wall, scale);
        vw_image shown = test_draw_and_snapshot(wall);
        vw_canvas *canvas = test_canvas(300, 70);
        const vw_text text = {.text = words, .size = 14 * scale};
        assert_ok(vw_canvas_draw_text(canvas, &text, (vw_point){0}));
        vw_image expected = test_canvas_image(canvas);
        const vw_rect from = test_find_other(&expected, CLEAR, 100).bounds;
        const vw_rect to = test_find_other(&shown, BLACK, 100).bounds;
        CHECK(to.width > 50 * scale);

        assert_ok(vw_canvas_clear(canvas, BLACK));
        assert_ok(vw_canvas_draw_text(canvas, &text,
                                      (vw_point){(float)(to.x - from.x), (float)(to.y - from.y)}));
        expected = test_canvas_image(canvas);
        assert_images_match(&shown, &expected, 1);
        vw_canvas_destroy(canvas);
        vw_image_free(&shown);
    }
    vw_wall_destroy(wall);
}

static void a_label_has_its_box_and_follows_its_anchor(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(200, 120);
    test_set_scale(wall, 2);
    const vw_id tile = test_tile(wall, (vw_tile_desc){.area = {20, 10, 160, 100}});
    vw_overlay_desc desc = {.tile = tile, .text = "Hi", .area = {.x = 3, .y = 4}, .box = BLUE};
    const vw_id label = test_overlay(wall, desc);
    const vw_rect first = test_wall_find(wall, BLUE).bounds;
    const vw_rect letters = test_wall_find(wall, WHITE).bounds;
    CHECK(letters.x > first.x + 4 && letters.x + letters.width < first.x + first.width - 4);
    CHECK(letters.y > first.y && letters.y + letters.height < first.y + first.height);
    const int xs[] = {26, 26 + (160 - first.width) / 2, 174 - first.width};
    const int ys[] = {18, 18 + (100 - first.height) / 2, 102 - first.height};
    for (int anchor = 0; anchor < 9; anchor++) {
        desc.anchor = (vw_anchor)anchor;
        assert_ok(vw_overlay_set(wall, label, &desc));
        assert_rect_near(test_wall_find(wall, BLUE).bounds,
                         ((vw_rect){xs[anchor % 3], ys[anchor / 3], first.width, first.height}), 0);
    }
    vw_wall_destroy(wall);
}

static void opacity_fades_letters_outline_and_box_as_one(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(120, 100);
    test_overlay(wall, (vw_overlay_desc){.text = "H",
                                         .size = 48,
                                         .bold = true,
                                         .color = RED,
                                         .outline = GREEN,
                                         .box = BLUE,
                                         .opacity = 0.4F});
    vw_image image = test_draw_and_snapshot(wall);
    CHECK(test_find_color(&image, (vw_color){102, 0, 0, 255}, 1).count > 300);
    CHECK(test_find_color(&image, (vw_color){0, 102, 0, 255}, 1).count > 300);
    CHECK(test_find_color(&image, (vw_color){0, 0, 102, 255}, 1).count > 300);
    vw_image_free(&image);
    vw_wall_destroy(wall);
}

static void text_wraps_at_the_width_and_is_cut_to_its_tile(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(200, 160);
    const vw_id tile = test_tile(wall, (vw_tile_desc){.area = {10, 10, 100, 140}});
    vw_overlay_desc desc = {.tile = tile, .text = "one two three four five six", .box = BLUE};
    const vw_id label = test_overlay(wall, desc);
    const vw_rect line = test_wall_find_other(wall, BLACK).bounds;
    CHECK(line.x == 10 && line.width == 100);
    desc.area.width = 90;
    assert_ok(vw_overlay_set(wall, label, &desc));
    const vw_rect block = test_wall_find_other(wall, BLACK).bounds;
    CHECK(block.width <= 90 && block.height > 2 * line.height);
    vw_wall_destroy(wall);
}

static void unchanged_text_is_not_rasterised_again(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(160, 90);
    vw_stream *stream = test_stream(wall);
    char words[] = "12:00:00";
    vw_overlay_desc desc = {.tile = vw_stream_tile(stream), .text = words, .outline = RED};
    const vw_id label = test_overlay(wall, desc);
    test_overlay(wall, desc);
    assert_int_equal(test_draw_counting_bitmaps(wall), 1);
    for (int frame = 0; frame < 150; frame++) {
        desc.area.x = (float)frame / 3;
        desc.opacity = (float)frame / 150;
        desc.z = frame % 3;
        assert_ok(vw_overlay_set(wall, label, &desc));
        test_push_color(stream, 4, 4, GREY, VW_NO_TIME);
        assert_int_equal(test_draw_counting_bitmaps(wall), 0);
    }
    assert_ok(vw_wall_resize(wall, 120, 80));
    desc.anchor = VW_ANCHOR_BOTTOM_RIGHT;
    assert_ok(vw_overlay_set(wall, label, &desc));
    assert_int_equal(test_draw_counting_bitmaps(wall), 0);

    const uint64_t draws = test_wall_stats(wall).draws;
    assert_ok(vw_overlay_set(wall, label, &desc));
    test_draw(wall);
    assert_int_equal(test_wall_stats(wall).draws, draws);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void every_change_of_looks_shows(void **state)
{
    (void)state;
    const char *words = "a bcd\nefg hijkl";
    const vw_overlay_desc looks[] = {{.text = words},
                                     {.text = "a bcd\nefg hijkL"},
                                     {.text = words, .size = 17},
                                     {.text = words, .bold = true},
                                     {.text = words, .color = RED},
                                     {.text = words, .outline = RED},
                                     {.text = words, .outline = RED, .outline_width = 3},
                                     {.text = words, .box = RED},
                                     {.text = words, .area.width = 45},
                                     {.text = words, .anchor = VW_ANCHOR_RIGHT}};
    vw_wall *wall = test_wall(120, 100);
    const vw_id label = test_overlay(wall, (vw_overlay_desc){.text = ""});
    vw_image before = test_draw_and_snapshot(wall);
    assert_rect_color(&before, ((vw_rect){0, 0, 120, 100}), BLACK, 0);
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        test_context("look %zu", i);
        assert_ok(vw_overlay_set(wall, label, &looks[i]));
        assert_int_equal(test_draw_counting_bitmaps(wall), 1);
        vw_image after = test_snapshot(wall);
        CHECK(test_compare(&before, &after, 40).count > 0);
        vw_image_free(&before);
        before = after;
    }
    vw_image_free(&before);
    vw_wall_destroy(wall);
}

static void a_ticking_clock_does_not_fill_the_gpu(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 16);
    const vw_id clock = test_overlay(wall, (vw_overlay_desc){0});
    uint64_t settled = 0;
    for (int tick = 0; tick < 300; tick++) {
        char time[16];
        (void)snprintf(time, sizeof time, "%05d", tick);
        assert_ok(vw_overlay_set(wall, clock, &(vw_overlay_desc){.text = time, .size = 100}));
        test_draw(wall);
        settled = tick == 150 ? test_wall_stats(wall).gpu_memory_bytes : settled;
    }
    CHECK(test_wall_stats(wall).gpu_memory_bytes <= settled * 5 / 4);
    vw_wall_destroy(wall);
}

/* Half-transparent red on the left, and nothing on the right. */
static vw_canvas *draw_half(void)
{
    vw_canvas *canvas = test_canvas(20, 10);
    assert_ok(vw_canvas_draw_rect(canvas, (vw_area){0, 0, 10, 10}, 0,
                                  &(vw_paint){.fill = {255, 0, 0, 128}}));
    return canvas;
}

static void a_canvas_is_a_layer_whose_pixels_are_copied(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(40, 30);
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.background = BLUE}));
    vw_canvas *canvas = draw_half();
    const vw_image image = test_canvas_image(canvas);
    test_overlay(wall, (vw_overlay_desc){.image = &image, .area = {.x = 5, .y = 2}});
    test_overlay(wall, (vw_overlay_desc){.image = &image, .area = {.x = 20, .y = 20, .height = 5}});
    assert_ok(vw_canvas_clear(canvas, GREEN));
    vw_canvas_destroy(canvas);
    vw_image shown = test_draw_and_snapshot(wall);
    assert_rect_color(&shown, ((vw_rect){5, 2, 10, 10}), ((vw_color){128, 0, 127, 255}), 1);
    assert_rect_color(&shown, ((vw_rect){15, 0, 25, 20}), BLUE, 0);
    assert_rect_color(&shown, ((vw_rect){20, 20, 4, 5}), ((vw_color){128, 0, 127, 255}), 1);
    assert_rect_color(&shown, ((vw_rect){26, 20, 14, 10}), BLUE, 0);
    vw_image_free(&shown);
    vw_wall_destroy(wall);
}

static void a_canvas_is_a_stream_seen_over_black(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(20, 10);
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.background = BLUE}));
    vw_stream *stream = test_stream(wall);
    vw_canvas *canvas = draw_half();
    vw_image image = test_canvas_image(canvas);
    assert_ok(vw_stream_push_image(stream, &image, VW_NO_TIME));
    vw_image shown = test_draw_and_snapshot(wall);
    assert_rect_color(&shown, ((vw_rect){0, 0, 10, 10}), ((vw_color){128, 0, 0, 255}), 0);
    assert_rect_color(&shown, ((vw_rect){10, 0, 10, 10}), BLACK, 0);
    vw_image_free(&shown);

    assert_ok(vw_canvas_clear(canvas, GREEN));
    image = test_canvas_image(canvas);
    assert_ok(vw_stream_push_image(stream, &image, VW_NO_TIME));
    assert_wall_color(wall, GREEN);
    vw_canvas_destroy(canvas);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void everything_is_back_after_a_lost_device(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(160, 90);
    vw_stream *stream = test_stream(wall);
    const vw_point corners[] = {{2, 30}, {30, 32}, {10, 44}};
    const vw_mark marks[] = {{.area = {40, 20, 20, 20}, .label = "门"},
                             {.kind = VW_MARK_POLYGON, .points = corners, .point_count = 3},
                             {.kind = VW_MARK_MASK, .area = {70, 0, 8, 8}, .color = BLUE}};
    assert_ok(test_push_marks(stream, 80, 45, marks, 3, VW_NO_TIME));
    vw_image noise = test_random_image(20, 20, VW_PIXELS_RGBA, true);
    test_overlay(wall, (vw_overlay_desc){.image = &noise, .anchor = VW_ANCHOR_BOTTOM_RIGHT});
    test_overlay(wall,
                 (vw_overlay_desc){.tile = vw_stream_tile(stream), .text = "باب", .box = RED});
    vw_image_free(&noise);
    vw_image before = test_draw_and_snapshot(wall);
    CHECK(test_find_color(&before, RED, 0).count && test_find_color(&before, BLUE, 0).count);

    const uint64_t made = test_wall_stats(wall).bitmaps_made;
    assert_ok(vw_wall_simulate_loss(wall));
    for (vw_time time = 1000; !test_wall_stats(wall).recoveries; time++) {
        CHECK(time < 1010);
        (void)vw_wall_draw(wall, time * VW_SECOND);
    }
    vw_image after = test_snapshot(wall);
    assert_images_match(&after, &before, 0);
    assert_int_equal(test_wall_stats(wall).bitmaps_made, made);
    vw_image_free(&before);
    vw_image_free(&after);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void an_overlay_hides_moves_and_goes_with_its_tile(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(40, 20);
    const vw_id tile = test_tile(wall, (vw_tile_desc){.area = {0, 0, 10, 10}});
    const vw_overlay_desc desc = {.tile = tile, .box = RED};
    const vw_id panel = test_overlay(wall, desc);
    assert_ok(vw_tile_set(wall, tile, &(vw_tile_desc){.area = {20, 5, 15, 12}}));
    assert_rect_near(test_wall_find(wall, RED).bounds, ((vw_rect){20, 5, 15, 12}), 0);
    assert_ok(vw_tile_set(wall, tile, &(vw_tile_desc){.hidden = true}));
    assert_wall_color(wall, BLACK);
    assert_ok(vw_tile_set(wall, tile, &(vw_tile_desc){0}));
    assert_wall_color(wall, RED);
    assert_ok(vw_tile_remove(wall, tile));
    assert_wall_color(wall, BLACK);
    assert_fails(vw_overlay_remove(wall, panel), VW_ERROR_NOT_FOUND, "overlay");
    assert_fails(vw_overlay_set(wall, panel, &(vw_overlay_desc){0}), VW_ERROR_NOT_FOUND, "overlay");
    assert_fails(vw_overlay_add(wall, &desc, NULL), VW_ERROR_NOT_FOUND, "tile");
    vw_wall_destroy(wall);
}

static void count_layer_draws(void *user, const vw_hook_info *info)
{
    int *seen = user;
    seen[0] += info->stage == VW_HOOK_LAYER;
    seen[1] = info->width;
}

static void a_native_layer_is_drawn_only_when_it_must_be(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(40, 20);
    int seen[2] = {0};
    const vw_overlay_desc desc = {.draw = count_layer_draws, .user = seen};
    const vw_id layer = test_overlay(wall, desc);
    assert_wall_color(wall, BLACK);
    assert_ok(vw_wall_request_redraw(wall));
    test_draw(wall);
    CHECK(seen[0] == 1 && seen[1] == 40);
    assert_ok(vw_overlay_set(wall, layer, &desc));
    test_draw(wall);
    assert_ok(vw_wall_resize(wall, 30, 20));
    test_draw(wall);
    CHECK(seen[0] == 3 && seen[1] == 30);
    vw_wall_destroy(wall);
}

static void no_accepted_overlay_stops_the_wall(void **state)
{
    (void)state;
    static char longest[VW_MAX_TEXT_BYTES + 1];
    memset(longest, '.', VW_MAX_TEXT_BYTES);
    static char lines[3000];
    memset(lines, '\n', sizeof lines - 1);
    int seen[2] = {0};
    vw_color dot = RED;
    const vw_image image = {.data = &dot, .width = 1, .height = 1};
    const vw_overlay_desc descs[] = {
        {.text = longest, .size = 3},
        {.text = lines, .size = 1, .box = RED},
        {.text = "x", .size = 1e-20F, .area.width = 1e-20F},
        {.box = RED, .area = {-1e6F, 1e6F, 1e6F, 1e6F}, .unit = VW_UNIT_FRACTION},
        {.image = &image, .area = {.width = 1e6F}, .unit = VW_UNIT_FRACTION},
        {.image = &image, .area = {.width = 1e-9F}},
        {.draw = count_layer_draws, .user = seen, .area = {0, 0, 1e6F, 1}}};
    vw_wall *wall = test_wall(32, 16);
    test_set_scale(wall, 16);
    test_overlay(wall, (vw_overlay_desc){.box = GREEN, .z = 1});
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        test_context("desc %zu", i);
        const vw_id overlay = test_overlay(wall, descs[i]);
        assert_wall_color(wall, GREEN);
        assert_ok(vw_overlay_remove(wall, overlay));
    }
    vw_wall_destroy(wall);
}

static void bad_descriptions_are_named_and_change_nothing(void **state)
{
    (void)state;
    static char too_long[VW_MAX_TEXT_BYTES + 2];
    memset(too_long, 'x', VW_MAX_TEXT_BYTES + 1);
    const vw_image deep = {.data = too_long, .width = 1, .height = 1, .pixels = VW_PIXELS_RGB10A2};
    const vw_image huge = {.data = too_long, .width = VW_MAX_SIZE, .height = VW_MAX_SIZE};
    const vw_result bad = VW_ERROR_ARGUMENT;
    const struct {
        vw_overlay_desc desc;
        vw_result result;
        const char *word;
    } cases[] = {{{.anchor = (vw_anchor)9}, bad, "anchor"},
                 {{.unit = (vw_unit)2}, bad, "unit"},
                 {{.opacity = 1.5F}, bad, "opacity"},
                 {{.opacity = NAN}, bad, "opacity"},
                 {{.area.x = INFINITY}, bad, "area"},
                 {{.area.height = -1}, bad, "area"},
                 {{.text = "x", .size = -1}, bad, "size"},
                 {{.outline_width = -1}, bad, "outline_width"},
                 {{.text = "x", .image = &deep}, bad, "only one"},
                 {{.image = &deep}, bad, "image.pixels"},
                 {{.image = &(vw_image){.width = 1, .height = 1}}, bad, "image.data"},
                 {{.image = &huge}, VW_ERROR_LIMIT, "bytes"},
                 {{.text = too_long}, VW_ERROR_LIMIT, "text"},
                 {{.text = too_long + 1, .size = 100}, VW_ERROR_LIMIT, "size"},
                 {{.text = "x", .font = too_long}, VW_ERROR_LIMIT, "font"},
                 {{.tile = UINT64_MAX}, VW_ERROR_NOT_FOUND, "tile"}};
    vw_wall *wall = test_wall(8, 8);
    const vw_id panel = test_overlay(wall, (vw_overlay_desc){.box = RED});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("case %zu", i);
        assert_fails(vw_overlay_add(wall, &cases[i].desc, NULL), cases[i].result, cases[i].word);
        assert_fails(vw_overlay_set(wall, panel, &cases[i].desc), cases[i].result, cases[i].word);
    }
    assert_fails(vw_overlay_add(wall, NULL, NULL), bad, "desc");
    assert_fails(vw_overlay_add(NULL, &(vw_overlay_desc){0}, NULL), bad, "wall");
    assert_fails(vw_overlay_remove(NULL, panel), bad, "wall");
    for (int count = 1; count < VW_MAX_OVERLAYS; count++)
        test_overlay(wall, (vw_overlay_desc){.box = RED, .area = {1, 1, 1, 1}});
    assert_fails(vw_overlay_add(wall, &(vw_overlay_desc){.box = BLUE}, NULL), VW_ERROR_LIMIT,
                 "8192");
    assert_wall_color(wall, RED);
    vw_wall_destroy(wall);
}

static void the_part_that_shows_of_a_huge_text_is_as_in_the_whole(void **state)
{
    (void)state;
    const vw_overlay_desc desc = {.text = "oWo\nWoW", .size = 700, .outline = RED, .box = BLUE};
    vw_wall *large = test_wall(1600, 1400);
    test_overlay(large, desc);
    vw_image whole = test_draw_and_snapshot(large);
    vw_wall *small = test_wall(300, 200);
    const vw_id id = test_overlay(small, desc);
    for (int step = 0; step < 4; step++) {
        const vw_rect rect = {400 * step, 300 * step, 300, 200};
        vw_overlay_desc moved = desc;
        moved.area = (vw_area){.x = (float)-rect.x, .y = (float)-rect.y};
        assert_ok(vw_overlay_set(small, id, &moved));
        vw_image part = test_draw_and_snapshot(small);
        const vw_image expected = test_image_part(&whole, rect);
        /* Curves are cut into lines a little differently. */
        CHECK(test_compare(&part, &expected, 32).count == 0);
        vw_image_free(&part);
    }
    vw_image_free(&whole);
    vw_wall_destroy(large);
    vw_wall_destroy(small);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(text_is_the_canvas_text_pixel_for_pixel_at_every_scale),
        TEST(a_label_has_its_box_and_follows_its_anchor),
        TEST(opacity_fades_letters_outline_and_box_as_one),
        TEST(text_wraps_at_the_width_and_is_cut_to_its_tile),
        TEST(the_part_that_shows_of_a_huge_text_is_as_in_the_whole),
        TEST(unchanged_text_is_not_rasterised_again),
        TEST(every_change_of_looks_shows),
        TEST(a_ticking_clock_does_not_fill_the_gpu),
        TEST(a_canvas_is_a_layer_whose_pixels_are_copied),
        TEST(a_canvas_is_a_stream_seen_over_black),
        TEST(everything_is_back_after_a_lost_device),
        TEST(an_overlay_hides_moves_and_goes_with_its_tile),
        TEST(a_native_layer_is_drawn_only_when_it_must_be),
        TEST(no_accepted_overlay_stops_the_wall),
        TEST(bad_descriptions_are_named_and_change_nothing),
    };
    return RUN_TESTS(tests, argc, argv);
}
