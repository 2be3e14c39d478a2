/* Boxes, lines and polygons in a picture's own coordinates. */
#include "support/overlays.h"

#include <math.h>
#include <string.h>

typedef struct figure {
    vw_point corners[4]; /* convex, clockwise, in the frame's pixels */
    int count;
} figure;

typedef enum standing { OUTSIDE, ON_EDGE, INSIDE } standing;

/* Of a square around the pixel's centre. */
static standing standing_of(const oracle_tile *tile, vw_rect picture, const figure *shape, int x,
                            int y, double reach)
{
    standing found = INSIDE;
    for (int i = 0; i < shape->count; i++) {
        const vw_point from = shape->corners[i];
        const vw_point to = shape->corners[(i + 1) % shape->count];
        int beyond = 0;
        for (int corner = 0; corner < 4; corner++) {
            const oracle_point on_wall = {
                {x + 0.5 + (corner & 1 ? reach : -reach), y + 0.5 + (corner & 2 ? reach : -reach)}};
            const oracle_point point = oracle_to_source(tile, picture, on_wall);
            beyond +=
                (to.x - from.x) * (point.at[1] - from.y) < (to.y - from.y) * (point.at[0] - from.x);
        }
        found = MIN(found, beyond == 4 ? OUTSIDE : beyond ? ON_EDGE : INSIDE);
    }
    return found;
}

/* The mark is red, and the rest black. Pixels within `reach` of its edge may be either. Gives how
 * many had to be red. */
static int check_figure(test_scene *scene, const figure *shape, double reach)
{
    vw_image image = test_draw_and_snapshot(scene->wall);
    const vw_placement placement = oracle_place(&scene->model, 0);
    int red = 0;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const oracle_point centre = {{x + 0.5, y + 0.5}};
            const standing where =
                oracle_tile_at(&scene->model, &placement, centre, true) < 0
                    ? OUTSIDE
                    : standing_of(scene->model.tiles, placement.picture, shape, x, y, reach);
            if (where != ON_EDGE)
                assert_pixel(&image, x, y, where == INSIDE ? RED : BLACK, 0);
            red += where == INSIDE;
        }
    }
    vw_image_free(&image);
    return red;
}

static vw_point in_unit(vw_point point, vw_unit unit, vw_rect crop)
{
    const vw_area all = test_area_of(crop);
    return unit == VW_UNIT_PIXELS
               ? point
               : (vw_point){(point.x - all.x) / all.width, (point.y - all.y) / all.height};
}

static int check_random_mark(test_scene *scene, vw_mark_kind kind)
{
    vw_frame desc = test_random_desc(VW_FORMAT_RGB, 60);
    const vw_rect crop = oracle_crop(&desc);
    const vw_area area = test_area_of(
        test_random_part((vw_rect){crop.x - 2, crop.y - 2, crop.width + 4, crop.height + 4}));
    const float right = area.x + area.width;
    const float bottom = area.y + area.height;
    const figure shape = {{{area.x, area.y}, {right, area.y}, {right, bottom}, {area.x, bottom}},
                          kind == VW_MARK_BOX ? 4 : 3};
    const vw_unit unit = (vw_unit)random_int(VW_UNIT_PIXELS, VW_UNIT_FRACTION);
    vw_point points[3];
    for (int i = 0; i < 3; i++)
        points[i] = in_unit(shape.corners[i], unit, crop);
    const vw_mark mark = {
        .kind = kind,
        .unit = unit,
        .area = {points[0].x, points[0].y, points[2].x - points[0].x, points[2].y - points[0].y},
        .points = points,
        .point_count = 3,
        .color = kind == VW_MARK_BOX ? RED : (vw_color){.r = 1},
        .fill = RED};
    const bool on_frame = random_one_in(2);
    desc.marks = &mark;
    desc.mark_count = on_frame;
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    test_frame_fill_bytes(frame, 0);

    vw_tile_desc look = scene_random_look(NULL);
    look.brightness = 0;
    look.area = (vw_area){3, 2, 50, 36};
    scene_show(scene, 56, 40, frame, test_random_way(), look);
    assert_ok(vw_stream_set_marks(scene->streams[0], &mark, !on_frame));
    return check_figure(scene, &shape, kind == VW_MARK_BOX ? 0.01 : 1);
}

static void check_random_marks(vw_mark_kind kind)
{
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    int red = 0;
    for (int round = 0; round < test_rounds(60); round++) {
        test_context("round %d", round);
        red += check_random_mark(scene, kind);
    }
    CHECK(red > 500);
    scene_destroy(scene);
}

static void boxes_follow_crop_flips_rotation_zoom_and_bars(void **state)
{
    (void)state;
    check_random_marks(VW_MARK_BOX);
}

static void polygons_follow_them_too(void **state)
{
    (void)state;
    check_random_marks(VW_MARK_POLYGON);
}

static void line_widths_follow_the_scale_and_not_the_zoom(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(80, 80);
    vw_stream *stream = test_stream(wall);
    const vw_point ends[] = {{16, 20}, {24, 20}};
    const vw_mark marks[] = {
        {.area = {14, 14, 12, 12}, .color = RED},
        {.kind = VW_MARK_LINE, .points = ends, .point_count = 2, .color = BLUE, .line_width = 4}};
    assert_ok(test_push_marks(stream, 40, 40, marks, 2, VW_NO_TIME));
    for (int i = 0; i < 4; i++) {
        const int zoom = 1 + i % 2;
        const int scale = 1 + i / 2;
        assert_ok(vw_tile_set(wall, vw_stream_tile(stream),
                              &(vw_tile_desc){.stream = stream, .zoom = (float)zoom}));
        test_set_scale(wall, (float)scale);
        const int side = 24 * zoom;
        const test_patch box = test_wall_find(wall, RED);
        assert_rect_near(box.bounds, ((vw_rect){40 - side / 2, 40 - side / 2, side, side}), 0);
        assert_int_equal(box.count, side * side - (side - 4 * scale) * (side - 4 * scale));
        assert_rect_near(test_wall_find(wall, BLUE).bounds,
                         ((vw_rect){40 - 8 * zoom, 40 - 2 * scale, 16 * zoom, 4 * scale}), 0);
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void translucent_boxes_blend_once_and_go_under_overlays_and_higher_tiles(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(40, 40);
    vw_stream *stream = test_stream(wall);
    vw_stream *above = NULL;
    assert_ok(vw_stream_create(wall, &(vw_stream_desc){.no_tile = true}, &above));
    const vw_mark box = {
        .area = {0, 0, 40, 40}, .color = {255, 0, 0, 100}, .fill = {0, 255, 0, 50}};
    test_push_color(stream, 40, 40, BLUE, VW_NO_TIME);
    assert_ok(vw_stream_set_marks(stream, &box, 1));
    test_push_color(above, 1, 1, GREY, VW_NO_TIME);
    test_tile(wall, (vw_tile_desc){.stream = above, .area = {30, 30, 10, 10}});
    test_overlay(
        wall, (vw_overlay_desc){
                  .tile = vw_stream_tile(stream), .area = {0, 30, 10, 10}, .box = WHITE, .z = -5});
    vw_image image = test_draw_and_snapshot(wall);
    assert_rect_color(&image, ((vw_rect){0, 0, 40, 2}), ((vw_color){100, 0, 155, 255}), 1);
    assert_rect_color(&image, ((vw_rect){2, 2, 36, 28}), ((vw_color){0, 50, 205, 255}), 1);
    assert_rect_color(&image, ((vw_rect){30, 30, 10, 10}), GREY, 0);
    assert_rect_color(&image, ((vw_rect){0, 30, 10, 10}), WHITE, 0);
    vw_image_free(&image);
    vw_stream_destroy(above);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void marks_show_with_exactly_their_frame(void **state)
{
    (void)state;
    enum { FRAMES = 12 };
    vw_wall *wall = test_wall(FRAMES, 2);
    vw_stream *stream = NULL;
    assert_ok(vw_stream_create(
        wall, &(vw_stream_desc){.mode = VW_STREAM_TIMED, .queue_length = FRAMES}, &stream));
    for (int i = 0; i < FRAMES; i++) {
        const vw_mark mark = {.area = {(float)i, 0, 1, 1}, .color = RED};
        assert_ok(test_push_marks(stream, FRAMES, 2, &mark, i != 4, i * VW_SECOND / 10));
    }
    /* Some frames are held for two draws, and some are passed over. */
    const int tenths[] = {0, 0, 1, 3, 4, 4, 5, 9, 11, 15};
    for (size_t i = 0; i < COUNT_OF(tenths); i++) {
        assert_ok(vw_wall_draw(wall, tenths[i] * VW_SECOND / 10 + (vw_time)i * VW_MILLISECOND));
        const int frame = MIN(tenths[i], FRAMES - 1);
        assert_int_equal(test_stream_stats(stream).pts, frame * VW_SECOND / 10);
        vw_image image = test_snapshot(wall);
        assert_rect_near(test_find_other(&image, BLACK, 0).bounds,
                         (frame == 4 ? (vw_rect){0} : (vw_rect){frame, 0, 1, 1}), 0);
        vw_image_free(&image);
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void a_streams_marks_stay_until_replaced_and_fractions_survive_a_new_size(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(40, 20);
    vw_stream *stream = test_stream(wall);
    vw_mark mark = {.unit = VW_UNIT_FRACTION, .area = {0.5F, 0.25F, 0.25F, 0.5F}, .color = RED};
    assert_ok(vw_stream_set_marks(stream, &mark, 1));
    mark.color = BLUE; /* it has been copied */
    assert_wall_color(wall, BLACK);
    for (int width = 8; width < 200; width *= 3) {
        test_push_color(stream, width, width / 2, BLACK, VW_NO_TIME);
        assert_rect_near(test_wall_find(wall, RED).bounds, ((vw_rect){20, 5, 10, 10}), 0);
    }
    assert_ok(vw_stream_set_marks(stream, NULL, 0));
    assert_wall_color(wall, BLACK);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static vw_rect find_tab(vw_wall *wall, vw_stream *stream, vw_area area)
{
    /* The second mark would cross the tab. */
    const vw_mark marks[] = {{.area = area, .color = BLUE, .label = "car"},
                             {.area = {area.x + 1, 0, 2, 100}, .color = RED}};
    assert_ok(test_push_marks(stream, 100, 100, marks, 2, VW_NO_TIME));
    vw_image image = test_draw_and_snapshot(wall);
    const vw_rect letters = test_find_color(&image, WHITE, 100).bounds;
    if (letters.width)
        assert_pixel(&image, letters.x - 3, letters.y + 2, BLUE, 0);
    vw_image_free(&image);
    return letters;
}

static void a_label_sits_on_its_box_and_stays_in_the_picture(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(140, 100);
    vw_stream *stream = test_stream(wall);
    const vw_rect above = find_tab(wall, stream, (vw_area){20, 50, 40, 30});
    CHECK(above.x > 40 && above.x < 50 && above.y > 30 && above.y + above.height <= 50);
    const uint64_t made = test_wall_stats(wall).bitmaps_made;
    const vw_rect corner = find_tab(wall, stream, (vw_area){90, -5, 40, 30});
    CHECK(corner.width == above.width && corner.height == above.height);
    CHECK(corner.x + corner.width < 120 && corner.y < 12);
    CHECK(find_tab(wall, stream, (vw_area){101, 50, 40, 30}).width == 0);
    assert_int_equal(test_wall_stats(wall).bitmaps_made, made);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void an_unchanged_polygon_is_rasterised_once(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(40, 40);
    vw_stream *stream = test_stream(wall);
    const vw_point corners[] = {{5, 5}, {30, 8}, {12, 33}};
    const vw_mark zone = {.kind = VW_MARK_POLYGON, .points = corners, .point_count = 3};
    for (int frame = 0; frame < 5; frame++) {
        assert_ok(test_push_marks(stream, 40, 40, &zone, 1, VW_NO_TIME));
        assert_int_equal(test_draw_counting_bitmaps(wall), frame == 0);
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void no_accepted_mark_stops_the_wall(void **state)
{
    (void)state;
    static vw_point points[VW_MAX_POINTS];
    for (int i = 0; i < VW_MAX_POINTS; i++)
        points[i] = (vw_point){i < 2 ? 0 : 8, i % 2 ? 8 : 0};
    static char longest[VW_MAX_TEXT_BYTES + 1];
    memset(longest, '.', VW_MAX_TEXT_BYTES);
    const vw_point far[] = {{-1e6F, -1e6F}, {1e6F, 1e6F}, {1e6F, -1e6F}};
    const vw_area vast = {-5e5F, -5e5F, 1e6F, 1e6F};
    const vw_mark marks[] = {
        {.kind = VW_MARK_POLYGON, .points = points, .point_count = VW_MAX_POINTS},
        {.kind = VW_MARK_POLYGON,
         .unit = VW_UNIT_FRACTION,
         .points = far,
         .point_count = 3,
         .line_width = 1000},
        {.area = vast, .label = longest, .label_size = 3},
        {.area = {4, 4, 0, 0}, .label = "", .line_width = 1000},
        {.kind = VW_MARK_MASK, .unit = VW_UNIT_FRACTION, .area = vast},
        {.kind = VW_MARK_PIXELATE, .area = vast, .cells = 256}};
    vw_wall *wall = test_wall(32, 32);
    vw_stream *stream = test_stream(wall);
    test_set_scale(wall, 16);
    assert_ok(
        vw_tile_set(wall, vw_stream_tile(stream), &(vw_tile_desc){.stream = stream, .zoom = 256}));
    test_overlay(wall, (vw_overlay_desc){.box = GREEN});
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        test_context("mark %zu", i);
        assert_ok(test_push_marks(stream, 8, 8, &marks[i], 1, VW_NO_TIME));
        assert_wall_color(wall, GREEN);
        assert_ok(test_stream_stats(stream).error);
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void bad_marks_are_named_and_change_nothing(void **state)
{
    (void)state;
    const vw_point points[] = {{0, 0}, {1, 1}, {NAN, 0}};
    const vw_result bad = VW_ERROR_ARGUMENT;
    const struct {
        vw_mark mark;
        vw_result result;
        const char *word;
    } cases[] = {
        {{.kind = (vw_mark_kind)5}, bad, "marks[1].kind"},
        {{.unit = (vw_unit)2}, bad, "unit"},
        {{.kind = VW_MARK_MASK, .area.width = -1}, bad, "area"},
        {{.area.y = NAN}, bad, "area"},
        {{.line_width = -1}, bad, "line_width"},
        {{.label_size = NAN}, bad, "label_size"},
        {{.kind = VW_MARK_PIXELATE, .cells = 257}, bad, "cells"},
        {{.kind = VW_MARK_LINE, .point_count = 2}, bad, "points"},
        {{.kind = VW_MARK_LINE, .points = points, .point_count = 1}, bad, "point_count"},
        {{.kind = VW_MARK_POLYGON, .points = points, .point_count = 2}, bad, "point_count"},
        {{.kind = VW_MARK_POLYGON, .points = points, .point_count = 3}, bad, "points"},
        {{.kind = VW_MARK_LINE, .points = points, .point_count = VW_MAX_POINTS + 1},
         VW_ERROR_LIMIT,
         "point_count"}};
    vw_wall *wall = test_wall(8, 8);
    vw_stream *stream = test_stream(wall);
    const vw_mark mask = {.kind = VW_MARK_MASK, .area = {0, 0, 8, 8}, .color = RED};
    test_push_color(stream, 8, 8, WHITE, VW_NO_TIME);
    assert_ok(vw_stream_set_marks(stream, &mask, 1));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vw_mark marks[] = {{.color = BLUE}, cases[i].mark};
        assert_fails(vw_stream_set_marks(stream, marks, 2), cases[i].result, cases[i].word);
        assert_fails(test_push_marks(stream, 8, 8, marks, 2, VW_NO_TIME), cases[i].result,
                     cases[i].word);
    }
    assert_fails(vw_stream_set_marks(stream, NULL, 1), bad, "marks");
    assert_fails(vw_stream_set_marks(stream, &mask, -1), bad, "count");
    assert_fails(vw_stream_set_marks(stream, &mask, VW_MAX_MARKS + 1), VW_ERROR_LIMIT, "1024");
    assert_fails(vw_stream_set_marks(NULL, &mask, 1), bad, "stream");
    assert_wall_color(wall, RED);
    assert_int_equal(test_stream_stats(stream).received, 1);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void many_long_lines_share_one_bitmap(void **state)
{
    (void)state;
    enum { LINES = 16, SIDE = 128 };
    vw_point points[LINES][3];
    vw_mark lines[LINES];
    for (int i = 0; i < LINES; i++) {
        const float corner = (float)(SIDE - 2 - 4 * i);
        memcpy(points[i], (vw_point[]){{0, corner}, {corner, corner}, {corner, 0}},
               sizeof points[i]);
        lines[i] = (vw_mark){.kind = VW_MARK_LINE,
                             .points = points[i],
                             .point_count = 3,
                             .color = i % 2 ? RED : BLUE};
    }
    vw_wall *wall = test_wall(SIDE, SIDE);
    vw_stream *stream = test_stream(wall);
    assert_ok(test_push_marks(stream, SIDE, SIDE, lines, LINES, VW_NO_TIME));
    assert_int_equal(test_draw_counting_bitmaps(wall), 1);
    vw_image image = test_snapshot(wall);
    for (int i = 0; i < LINES; i++) {
        assert_pixel(&image, 10, SIDE - 2 - 4 * i, i % 2 ? RED : BLUE, 0);
        assert_pixel(&image, 10, SIDE - 4 - 4 * i, BLACK, 0);
    }
    vw_image_free(&image);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(boxes_follow_crop_flips_rotation_zoom_and_bars),
        TEST(polygons_follow_them_too),
        TEST(line_widths_follow_the_scale_and_not_the_zoom),
        TEST(translucent_boxes_blend_once_and_go_under_overlays_and_higher_tiles),
        TEST(marks_show_with_exactly_their_frame),
        TEST(a_streams_marks_stay_until_replaced_and_fractions_survive_a_new_size),
        TEST(a_label_sits_on_its_box_and_stays_in_the_picture),
        TEST(an_unchanged_polygon_is_rasterised_once),
        TEST(no_accepted_mark_stops_the_wall),
        TEST(bad_marks_are_named_and_change_nothing),
        TEST(many_long_lines_share_one_bitmap),
    };
    return RUN_TESTS(tests, argc, argv);
}
