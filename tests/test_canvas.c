/* Shapes and images on a canvas. */
#include "canvas/system.h"
#include "support/canvas.h"

#include <math.h>

static const vw_paint red_fill = {.fill = {255, 0, 0, 255}};

static void starts_transparent_and_clears_to_a_premultiplied_colour(void **state)
{
    (void)state;
    /* The second may get the memory of the first. */
    for (int round = 0; round < 2; round++) {
        vw_canvas *canvas = test_canvas(7 - round, 3);
        const vw_rect all = {0, 0, 7 - round, 3};
        vw_image image = test_canvas_image(canvas);
        CHECK(image.width == all.width && image.height == 3);
        CHECK(image.pixels == VW_PIXELS_BGRA && !image.straight_alpha);
        assert_rect_color(&image, all, CLEAR, 0);
        assert_ok(vw_canvas_clear(canvas, WHITE));
        assert_ok(vw_canvas_clear(canvas, (vw_color){255, 100, 0, 51}));
        image = test_canvas_image(canvas);
        assert_rect_color(&image, all, ((vw_color){51, 20, 0, 51}), 0);
        vw_canvas_destroy(canvas);
    }
}

static void fills_blend_by_the_over_operator(void **state)
{
    (void)state;
    vw_canvas *canvas = test_canvas(4, 4);
    for (int round = 0; round < test_rounds(100); round++) {
        const vw_color color = test_random_color();
        assert_ok(vw_canvas_clear(canvas, test_random_color()));
        vw_image image = test_canvas_image(canvas);
        const test_pixel below = test_pixel_at(&image, 1, 1);
        assert_ok(
            vw_canvas_draw_rect(canvas, (vw_area){0, 0, 4, 4}, 0, &(vw_paint){.fill = color}));
        image = test_canvas_image(canvas);
        const int above[4] = {color.r, color.g, color.b, 255};
        for (int i = 0; i < 4; i++)
            assert_near(test_pixel_at(&image, 1, 1).channels[i],
                        (above[i] * color.a + below.channels[i] * (255 - color.a)) / 255.0, 1);
    }
    vw_canvas_destroy(canvas);
}

static void a_line_is_centred_on_the_edge_and_over_the_fill(void **state)
{
    (void)state;
    vw_canvas *canvas = test_canvas(40, 30);
    const vw_paint paint = {.fill = RED, .line = BLUE, .line_width = 4};
    assert_ok(vw_canvas_draw_rect(canvas, (vw_area){10, 8, 20, 14}, 0, &paint));
    const vw_image image = test_canvas_image(canvas);
    assert_rect_near(test_find_other(&image, CLEAR, 0).bounds, ((vw_rect){8, 6, 24, 18}), 0);
    assert_rect_near(test_find_color(&image, RED, 0).bounds, ((vw_rect){12, 10, 16, 10}), 0);
    assert_rect_color(&image, ((vw_rect){10, 6, 20, 4}), BLUE, 0);
    vw_canvas_destroy(canvas);
}

/* In pixels; destroys the canvas. */
static double covered_area(vw_canvas *canvas)
{
    const vw_image image = test_canvas_image(canvas);
    int sum = 0;
    for (int i = 0; i < image.width * image.height; i++)
        sum += test_pixel_at(&image, i % image.width, i / image.width).channels[3];
    vw_canvas_destroy(canvas);
    return sum / 255.0;
}

static void round_shapes_have_their_areas(void **state)
{
    (void)state;
    const vw_area area = {5, 5, 80, 40};
    vw_canvas *canvas = test_canvas(90, 50);
    assert_ok(vw_canvas_draw_ellipse(canvas, area, &red_fill));

    assert_near(covered_area(canvas), M_PI * 40 * 20, 12);
    canvas = test_canvas(90, 50);
    assert_ok(vw_canvas_draw_rect(canvas, area, 10, &red_fill));
    assert_near(covered_area(canvas), 80 * 40 - (4 - M_PI) * 10 * 10, 8);
    canvas = test_canvas(90, 50);
    assert_ok(vw_canvas_draw_rect(canvas, area, 1000, &red_fill));
    assert_near(covered_area(canvas), 40 * 40 + M_PI * 20 * 20, 15);
}

static void a_stroked_circle_stays_on_its_ring(void **state)
{
    (void)state;
    for (int radius = 8; radius < 40; radius += 6) {
        const float exact = 1.3F * (float)radius;
        vw_canvas *canvas = test_canvas(120, 120);
        const vw_area around = {60 - exact, 60 - exact, 2 * exact, 2 * exact};
        assert_ok(
            vw_canvas_draw_ellipse(canvas, around, &(vw_paint){.line = RED, .line_width = 2}));
        const vw_image image = test_canvas_image(canvas);
        for (int y = 0; y < image.height; y++)
            for (int x = 0; x < image.width; x++)
                if (fabs(hypot(x - 59.5, y - 59.5) - exact) > 2)
                    assert_pixel(&image, x, y, CLEAR, 0);
        assert_near(covered_area(canvas), 4 * M_PI * exact, exact);
    }
}

static void paths_fill_by_the_non_zero_rule(void **state)
{
    (void)state;
    /* Inside a square: a triangle that turns the same way, and one that turns the other. */
    const vw_path_step steps[] = {
        {VW_PATH_MOVE, {{0, 0}}},   {VW_PATH_LINE, {{40, 0}}}, {VW_PATH_LINE, {{40, 20}}},
        {VW_PATH_LINE, {{0, 20}}},  {.verb = VW_PATH_CLOSE},   {VW_PATH_MOVE, {{2, 2}}},
        {VW_PATH_LINE, {{18, 2}}},  {VW_PATH_LINE, {{2, 18}}}, {VW_PATH_MOVE, {{22, 2}}},
        {VW_PATH_LINE, {{22, 18}}}, {VW_PATH_LINE, {{38, 2}}}};
    vw_canvas *canvas = test_canvas(40, 20);
    assert_ok(vw_canvas_draw_path(canvas, steps, COUNT_OF(steps), &red_fill));
    const vw_image image = test_canvas_image(canvas);
    assert_pixel(&image, 5, 5, RED, 0);
    assert_pixel(&image, 25, 5, CLEAR, 0);
    assert_pixel(&image, 35, 15, RED, 0);
    vw_canvas_destroy(canvas);
}

static void a_line_after_a_close_starts_where_the_figure_did(void **state)
{
    (void)state;
    const vw_path_step steps[] = {{VW_PATH_MOVE, {{10, 10}}},
                                  {VW_PATH_LINE, {{20, 10}}},
                                  {VW_PATH_LINE, {{20, 4}}},
                                  {.verb = VW_PATH_CLOSE},
                                  {VW_PATH_LINE, {{10, 30}}}};
    vw_canvas *canvas = test_canvas(30, 32);
    assert_ok(vw_canvas_draw_path(canvas, steps, 5, &(vw_paint){.line = RED, .line_width = 2}));
    const vw_image image = test_canvas_image(canvas);
    assert_rect_color(&image, ((vw_rect){9, 12, 2, 18}), RED, 0);
    assert_pixel(&image, 10, 31, CLEAR, 0);
    vw_canvas_destroy(canvas);
}

static void curves_are_cubic(void **state)
{
    (void)state;
    const vw_path_step steps[] = {{VW_PATH_MOVE, {{0, 0}}},
                                  {VW_PATH_CURVE, {{0, 40}, {50, 40}, {50, 0}}}};
    vw_canvas *canvas = test_canvas(50, 40);
    assert_ok(vw_canvas_draw_path(canvas, steps, 2, &red_fill));
    assert_near(covered_area(canvas), 0.6 * 50 * 40, 12);
}

static void edges_are_antialiased(void **state)
{
    (void)state;
    if (test_is_under_wine())
        test_skip("Wine's Direct2D does not antialias shapes");
    vw_canvas *canvas = test_canvas(4, 4);
    assert_ok(vw_canvas_draw_rect(canvas, (vw_area){0.5F, 0, 3, 4}, 0, &red_fill));
    const vw_image image = test_canvas_image(canvas);
    assert_pixel(&image, 0, 1, ((vw_color){128, 0, 0, 128}), 1);
    vw_canvas_destroy(canvas);
}

static void images_of_any_layout_are_drawn_exactly(void **state)
{
    (void)state;
    for (int round = 0; round < test_rounds(16); round++) {
        vw_image owned = test_random_image(random_int(1, 20), random_int(1, 20),
                                           (vw_pixels)(round & 1), round & 2);
        vw_image image = owned;
        if (round & 4) {
            image.data = (char *)image.data + (image.height - 1) * image.pitch;
            image.pitch = -image.pitch;
        }
        vw_canvas *canvas = test_canvas(24, 24);
        assert_ok(vw_canvas_draw_image(canvas, &image, (vw_area){.x = 3, .y = 2}));
        const vw_image drawn = test_canvas_image(canvas);
        for (int i = 0; i < image.width * image.height * 4; i++) {
            const int x = i / 4 % image.width;
            const int y = i / 4 / image.width;
            const test_pixel in = test_pixel_at(&image, x, y);
            const double alpha = image.straight_alpha && i % 4 < 3 ? in.channels[3] / 255.0 : 1;
            assert_near(test_pixel_at(&drawn, x + 3, y + 2).channels[i % 4],
                        in.channels[i % 4] * alpha, 0.5);
        }
        vw_canvas_destroy(canvas);
        vw_image_free(&owned);
    }
}

static void scaling_neither_fades_edges_nor_shows_invisible_colours(void **state)
{
    (void)state;
    vw_color pixels[] = {RED, {0, 255, 0, 0}};
    const vw_image image = {.data = pixels, .width = 2, .height = 1, .straight_alpha = true};
    vw_canvas *canvas = test_canvas(44, 12);
    assert_ok(vw_canvas_draw_image(canvas, &image, (vw_area){2, 1, 40, 10}));
    const vw_image drawn = test_canvas_image(canvas);
    assert_rect_color(&drawn, ((vw_rect){2, 1, 9, 10}), RED, 0);
    assert_pixel(&drawn, 1, 5, CLEAR, 0);
    assert_pixel(&drawn, 21, 5, ((vw_color){134, 0, 0, 134}), 3);
    vw_canvas_destroy(canvas);
}

static void shrinking_averages(void **state)
{
    (void)state;
    if (test_is_under_wine())
        test_skip("Wine's WIC scales by picking pixels");
    vw_color stripes[64];
    for (int i = 0; i < 64; i++)
        stripes[i] = i % 4 ? BLACK : WHITE;
    vw_canvas *canvas = test_canvas(8, 1);
    assert_ok(vw_canvas_draw_image(canvas, &(vw_image){.data = stripes, .width = 64, .height = 1},
                                   (vw_area){0, 0, 8, 1}));
    const vw_image drawn = test_canvas_image(canvas);
    assert_rect_color(&drawn, ((vw_rect){1, 0, 6, 1}), ((vw_color){64, 64, 64, 255}), 2);
    vw_canvas_destroy(canvas);
}

static void a_canvas_can_be_drawn_onto_itself(void **state)
{
    (void)state;
    vw_canvas *canvas = test_canvas(4, 12);
    assert_ok(vw_canvas_draw_rect(canvas, (vw_area){0, 0, 4, 2}, 0, &red_fill));
    vw_image image = test_canvas_image(canvas);
    assert_ok(vw_canvas_draw_image(canvas, &image, (vw_area){.y = 2}));
    image = test_canvas_image(canvas);
    assert_rect_near(test_find_color(&image, RED, 0).bounds, ((vw_rect){0, 0, 4, 4}), 0);
    vw_canvas_destroy(canvas);
}

static void extreme_shapes_leave_the_canvas_usable(void **state)
{
    (void)state;
    vw_color pixel = BLUE;
    const vw_image dot = {.data = &pixel, .width = 1, .height = 1};
    const vw_area areas[] = {{1, 1, 0, 0},
                             {1, 1, 1e-30F, 1e-30F},
                             {1, 1, 0.01F, 1e6F},
                             {-5e5F, -5e5F, 1e6F, 1e6F},
                             {1e6F, -1e6F, 1e6F, 1}};
    vw_canvas *canvas = test_canvas(8, 8);
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        test_context("area %zu", i);
        assert_ok(vw_canvas_draw_rect(canvas, areas[i], 3, &(vw_paint){BLUE, BLUE, VW_MAX_SIZE}));
        assert_ok(vw_canvas_draw_ellipse(canvas, areas[i], &(vw_paint){BLUE, BLUE, 1e-20F}));
        assert_ok(vw_canvas_draw_image(canvas, &dot, areas[i]));
    }
    assert_ok(vw_canvas_draw_rect(canvas, (vw_area){0, 0, 8, 8}, 0, &red_fill));
    const vw_image image = test_canvas_image(canvas);
    assert_rect_color(&image, ((vw_rect){0, 0, 8, 8}), RED, 0);
    vw_canvas_destroy(canvas);
}

static void bad_arguments_are_named_and_draw_nothing(void **state)
{
    (void)state;
    const vw_result bad = VW_ERROR_ARGUMENT;
    const vw_area area = {0, 0, 4, 4};
    vw_canvas *canvas = NULL;
    assert_fails(vw_canvas_create(0, 4, &canvas), bad, "width");
    assert_fails(vw_canvas_create(4, VW_MAX_SIZE + 1, &canvas), VW_ERROR_LIMIT, "16384");
    assert_fails(vw_canvas_create(4, 4, NULL), bad, "canvas");
    assert_fails(vw_canvas_clear(NULL, RED), bad, "canvas");
    vw_canvas_destroy(NULL);

    canvas = test_canvas(4, 4);
    assert_fails(vw_canvas_get_image(canvas, NULL), bad, "image");
    assert_fails(vw_canvas_draw_rect(canvas, area, 0, NULL), bad, "paint");
    assert_fails(vw_canvas_draw_rect(canvas, area, -1, &red_fill), bad, "corner_radius");
    assert_fails(vw_canvas_draw_rect(canvas, (vw_area){NAN, 0, 4, 4}, 0, &red_fill), bad, "area.x");
    assert_fails(vw_canvas_draw_ellipse(canvas, (vw_area){4, 0, -4, 4}, &red_fill), bad, "width");
    assert_fails(vw_canvas_draw_ellipse(canvas, area, &(vw_paint){RED, RED, -1}), bad,
                 "line_width");

    vw_path_step steps[] = {{VW_PATH_MOVE, {{0, 0}}}, {VW_PATH_CURVE, {{4, 0}, {4, INFINITY}}}};
    assert_fails(vw_canvas_draw_path(canvas, steps, 2, &red_fill), bad, "steps[1].points[1]");
    assert_fails(vw_canvas_draw_path(canvas, steps + 1, 1, &red_fill), bad, "VW_PATH_MOVE");
    assert_fails(vw_canvas_draw_path(canvas, NULL, 2, &red_fill), bad, "steps");
    assert_fails(vw_canvas_draw_path(canvas, steps, -1, &red_fill), bad, "count");
    assert_fails(vw_canvas_draw_path(canvas, steps, VW_MAX_POINTS + 2, &red_fill), VW_ERROR_LIMIT,
                 "count");
    steps[1].verb = (vw_path_verb)9;
    assert_fails(vw_canvas_draw_path(canvas, steps, 2, &red_fill), bad, "steps[1].verb");

    const vw_image deep = {.data = steps, .width = 1, .height = 1, .pixels = VW_PIXELS_RGB10A2};
    assert_fails(vw_canvas_draw_image(canvas, &deep, area), bad, "8 bits");
    assert_fails(vw_canvas_draw_image(canvas, NULL, area), bad, "image");
    assert_near(covered_area(canvas), 0, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(starts_transparent_and_clears_to_a_premultiplied_colour),
        TEST(fills_blend_by_the_over_operator),
        TEST(a_line_is_centred_on_the_edge_and_over_the_fill),
        TEST(round_shapes_have_their_areas),
        TEST(a_stroked_circle_stays_on_its_ring),
        TEST(paths_fill_by_the_non_zero_rule),
        TEST(a_line_after_a_close_starts_where_the_figure_did),
        TEST(curves_are_cubic),
        TEST(edges_are_antialiased),
        TEST(images_of_any_layout_are_drawn_exactly),
        TEST(scaling_neither_fades_edges_nor_shows_invisible_colours),
        TEST(shrinking_averages),
        TEST(a_canvas_can_be_drawn_onto_itself),
        TEST(extreme_shapes_leave_the_canvas_usable),
        TEST(bad_arguments_are_named_and_draw_nothing),
    };
    /* Wine is slow to set Direct2D up again for each canvas. */
    surfaces_retain();
    const int status = RUN_TESTS(tests, argc, argv);
    surfaces_release();
    return status;
}
