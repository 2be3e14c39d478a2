/* Random panels and bitmaps over random tiles, judged pixel by pixel in double precision. */
#include "support/overlays.h"

#include <math.h>
#include <stdlib.h>

enum { TILES = 3, OVERLAYS = 6 };

typedef struct layer {
    vw_overlay_desc desc;
    vw_image image;
    vw_id id;
    int tile;   /* its index, or -1 */
    int height; /* in the stack */
} layer;

static int nearest(double value)
{
    return (int)floor(value + 0.5);
}

static void choose_content(layer *made)
{
    if (random_one_in(2)) {
        const int width = random_int(1, 24);
        const int height = random_int(1, 24);
        const vw_pixels pixels = (vw_pixels)random_int(VW_PIXELS_RGBA, VW_PIXELS_BGRA);
        made->image = test_random_image(width, height, pixels, random_one_in(2));
        return;
    }
    made->desc.box = test_random_color();
    if (random_one_in(2)) {
        made->desc.outline = test_random_color();
        made->desc.outline_width = (float)random_int(0, 4);
    }
}

static layer random_layer(const test_scene *scene)
{
    layer made = {.tile = random_int(-1, TILES - 1), .desc.hidden = true};
    vw_overlay_desc *desc = &made.desc;
    desc->tile = made.tile < 0 ? 0 : scene->tiles[made.tile];
    desc->anchor = (vw_anchor)random_int(VW_ANCHOR_TOP_LEFT, VW_ANCHOR_BOTTOM_RIGHT);
    desc->z = random_int(-1, 1);
    desc->opacity = random_one_in(2) ? (float)random_real(0.01, 1) : 0;
    desc->unit = random_one_in(3) ? VW_UNIT_FRACTION : VW_UNIT_PIXELS;
    /* Sixty-fourths are exact in every precision, so that halves round alike. */
    const float step = desc->unit == VW_UNIT_FRACTION ? 1 / 64.0F : 0.5F;
    desc->area.x = (float)random_int(-12, 24) * step;
    desc->area.y = (float)random_int(-12, 24) * step;
    if (!random_one_in(3)) {
        desc->area.width = (float)random_int(8, 72) * step;
        desc->area.height = (float)random_int(8, 72) * step;
    }
    choose_content(&made);
    return made;
}

static int start_along(int side, int start, int room, int size, double offset)
{
    if (side == 1)
        return start + (int)floor((room - size) / 2.0) + nearest(offset);
    return side == 0 ? start + nearest(offset) : start + room - size - nearest(offset);
}

static vw_rect place(const layer *over, vw_rect room, double scale)
{
    const vw_area area = over->desc.area;
    const double across = over->desc.unit == VW_UNIT_FRACTION ? room.width : scale;
    const double down = over->desc.unit == VW_UNIT_FRACTION ? room.height : scale;
    vw_rect rect = over->image.data ? (vw_rect){0, 0, over->image.width, over->image.height} : room;
    if (area.width > 0) {
        rect.width = nearest(area.width * across);
        rect.height = nearest(area.height * down);
    }
    rect.x =
        start_along((int)over->desc.anchor % 3, room.x, room.width, rect.width, area.x * across);
    rect.y =
        start_along((int)over->desc.anchor / 3, room.y, room.height, rect.height, area.y * down);
    return rect;
}

static bool holds(vw_rect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static oracle_color premultiplied(const int bytes[4], bool straight)
{
    oracle_color color;
    for (int i = 0; i < 4; i++)
        color.channels[i] = bytes[i] / 255.0 * (straight && i < 3 ? bytes[3] / 255.0 : 1);
    return color;
}

/* Bilinear, and widened when shrinking. */
static double weight(int sample, int samples, int pixel, int pixels)
{
    const double stride = (double)samples / pixels;
    const double centre = fmin(fmax((pixel + 0.5) * stride - 0.5, 0), samples - 1);
    return fmax(0, 1 - fabs(sample - centre) / fmax(stride, 1));
}

static oracle_color sample_bitmap(const vw_image *image, vw_rect rect, int x, int y)
{
    oracle_color sum = {0};
    double total = 0;
    for (int row = 0; row < image->height; row++) {
        const double down = weight(row, image->height, y - rect.y, rect.height);
        for (int column = 0; down > 0 && column < image->width; column++) {
            const double share = down * weight(column, image->width, x - rect.x, rect.width);
            const test_pixel pixel = test_pixel_at(image, column, row);
            const oracle_color color = premultiplied(pixel.channels, image->straight_alpha);
            for (int i = 0; i < 4; i++)
                sum.channels[i] += share * color.channels[i];
            total += share;
        }
    }
    for (int i = 0; i < 4; i++)
        sum.channels[i] /= total;
    return sum;
}

static oracle_color sample_panel(const vw_overlay_desc *desc, vw_rect rect, double scale, int x,
                                 int y)
{
    const int edge = desc->outline.a ? MAX(nearest(fmax(desc->outline_width, 1) * scale), 1) : 0;
    const vw_rect inside = {rect.x + edge, rect.y + edge, rect.width - 2 * edge,
                            rect.height - 2 * edge};
    const vw_color color = holds(inside, x, y) ? desc->box : desc->outline;
    return premultiplied((int[]){color.r, color.g, color.b, color.a}, true);
}

static int height_of_tile(const oracle_wall *model, int tile)
{
    return tile < 0 ? 100 : model->tiles[tile].desc.z * TILES + tile;
}

/* Gives how many pixels the layer reached. */
static int check_layer(const oracle_wall *model, const layer *over, const vw_image *before,
                       const vw_image *after)
{
    vw_placement placements[TILES];
    for (int i = 0; i < TILES; i++)
        placements[i] = oracle_place(model, i);
    const vw_rect room =
        over->tile < 0 ? (vw_rect){0, 0, model->width, model->height} : placements[over->tile].tile;
    const vw_rect rect = place(over, room, model->style.scale);
    const double opacity = over->desc.opacity > 0 ? over->desc.opacity : 1;
    const double most = after->pixels == VW_PIXELS_RGB10A2 ? 1023 : 255;
    int reached = 0;
    for (int i = 0; i < model->width * model->height; i++) {
        const int x = i % model->width;
        const int y = i / model->width;
        const int top = oracle_tile_at(model, placements, (oracle_point){{x + 0.5, y + 0.5}}, true);
        const bool shows =
            holds(rect, x, y) && holds(room, x, y) &&
            (top < 0 || height_of_tile(model, top) <= height_of_tile(model, over->tile));
        oracle_color color = {0};
        if (shows)
            color = over->image.data ? sample_bitmap(&over->image, rect, x, y)
                                     : sample_panel(&over->desc, rect, model->style.scale, x, y);
        reached += shows;
        for (int c = 0; c < (most == 255 ? 4 : 3); c++) {
            const double below = test_pixel_at(before, x, y).channels[c];
            const double exact =
                color.channels[c] * opacity * most + below * (1 - color.channels[3] * opacity);
            const int actual = test_pixel_at(after, x, y).channels[c];
            if (abs(actual - nearest(exact)) > (shows ? most / 255 : 0))
                FAIL("channel %d at (%d, %d) is %d, not %.2f", c, x, y, actual, exact);
        }
    }
    return reached;
}

static void start_round(test_scene *scene, bool deep)
{
    const int width = random_int(24, 64);
    scene_restart(scene, width, random_int(24, 48));
    vw_wall_style style = scene_random_style();
    style.transparent &= !deep; /* two bits of alpha say little */
    style.scale = (float)random_int(2, 10) / 4;
    scene_set_style(scene, style);
    scene_give(scene, 0, test_frame_make_randomly_stored(test_random_desc(VW_FORMAT_RGBX, 24)),
               WAY_PUSH);
    for (int i = 0; i < TILES; i++)
        scene_add_tile(scene, scene_random_tile(scene, 1));
}

static int compare_heights(const void *first, const void *second)
{
    return ((const layer *)first)->height - ((const layer *)second)->height;
}

static const vw_overlay_desc *desc_of(layer *over)
{
    over->desc.image = over->image.data ? &over->image : NULL;
    return &over->desc;
}

/* They are added hidden, in any order, and then shown from the bottom up: each must change the
 * picture as if it were drawn last. */
static int check_round(test_scene *scene, bool stretch)
{
    layer layers[OVERLAYS];
    for (int i = 0; i < OVERLAYS; i++) {
        layers[i] = random_layer(scene);
        if (!stretch && layers[i].image.data)
            layers[i].desc.area.width = layers[i].desc.area.height = 0;
        layers[i].id = test_overlay(scene->wall, *desc_of(&layers[i]));
        layers[i].height =
            (height_of_tile(&scene->model, layers[i].tile) * 3 + layers[i].desc.z) * OVERLAYS + i;
    }
    qsort(layers, OVERLAYS, sizeof *layers, compare_heights);
    int reached = 0;
    vw_image before = test_draw_and_snapshot(scene->wall);
    for (layer *over = layers; over < layers + OVERLAYS; over++) {
        over->desc.hidden = false;
        assert_ok(vw_overlay_set(scene->wall, over->id, desc_of(over)));
        vw_image after = test_draw_and_snapshot(scene->wall);
        reached += check_layer(&scene->model, over, &before, &after);
        vw_image_free(&before);
        vw_image_free(&over->image);
        before = after;
    }
    vw_image_free(&before);
    for (int i = 0; i < OVERLAYS; i++)
        assert_ok(vw_overlay_remove(scene->wall, layers[i].id));
    return reached;
}

static void check_rounds(test_scene *scene, bool deep, bool stretch, int rounds)
{
    int reached = 0;
    for (int round = 0; round < rounds; round++) {
        test_context("round %d", round);
        start_round(scene, deep);
        reached += check_round(scene, stretch);
    }
    CHECK(reached > rounds * 200);
    scene_destroy(scene);
}

static void overlays_match_the_oracle(void **state)
{
    (void)state;
    check_rounds(scene_create(VW_PIXELS_RGBA), false, true, test_rounds(50));
}

static void overlays_match_it_on_a_ten_bit_wall(void **state)
{
    (void)state;
    check_rounds(scene_create(VW_PIXELS_RGB10A2), true, true, test_rounds(10));
}

/* One stretched bitmap would hand them all to the shader. */
static void overlays_match_it_where_the_cpu_blends(void **state)
{
    (void)state;
    check_rounds(scene_create_on_cpu(), false, false, test_rounds(50));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(overlays_match_the_oracle),
        TEST(overlays_match_it_on_a_ten_bit_wall),
        TEST(overlays_match_it_where_the_cpu_blends),
    };
    return RUN_TESTS(tests, argc, argv);
}
