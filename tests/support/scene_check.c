/* Judges a scene by the oracle, and says enough about a wrong pixel to find its cause. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/scene.h"

#define RECT_FORMAT "%dx%d at (%d, %d)"
#define RECT_VALUES(rect) (rect).width, (rect).height, (rect).x, (rect).y

static void describe_frame(const vw_frame *frame)
{
    print_error("  frame: %s %dx%d, crop " RECT_FORMAT ", aspect %d:%d, flips %d %d, turns %d, "
                "matrix %d, range %d, siting %d\n",
                oracle_format_of(frame)->name, frame->width, frame->height,
                RECT_VALUES(frame->crop), frame->aspect_width, frame->aspect_height, frame->flip_x,
                frame->flip_y, (int)frame->rotation, (int)frame->matrix, (int)frame->range,
                (int)frame->siting);
    print_error("  memory: planes %p %p %p, pitches %d %d %d, bottom-up %d\n", frame->planes[0],
                frame->planes[1], frame->planes[2], frame->pitches[0], frame->pitches[1],
                frame->pitches[2], frame->bottom_up);
}

static void describe_tile(const oracle_wall *model, int index)
{
    const vw_tile_desc *desc = &model->tiles[index].desc;
    const vw_placement placed = oracle_place(model, index);
    print_error("tile %d of %d on a %dx%d wall (columns %d, rows %d, gap %d): " RECT_FORMAT
                ", picture " RECT_FORMAT "\n",
                index, model->tile_count, model->width, model->height, model->style.columns,
                model->style.rows, model->style.gap, RECT_VALUES(placed.tile),
                RECT_VALUES(placed.picture));
    print_error("  fit %d, aspect %g, flips %d %d, turns %d, zoom %g, pan %g %g, quality %d, "
                "chroma %d, adjustments %g %g %g %g\n",
                (int)desc->fit, desc->aspect, desc->flip_x, desc->flip_y, (int)desc->rotation,
                desc->zoom, desc->pan.x, desc->pan.y, (int)desc->quality, (int)desc->chroma,
                desc->brightness, desc->contrast, desc->saturation, desc->hue);
    if (model->tiles[index].frame)
        describe_frame(model->tiles[index].frame);
}

static test_pixel quantise(oracle_color color, vw_pixels pixels)
{
    test_pixel pixel;
    for (int c = 0; c < 4; c++) {
        const int largest = pixels != VW_PIXELS_RGB10A2 ? 255 : c < 3 ? 1023 : 3;
        pixel.channels[c] = (int)floor(color.channels[c] * largest + 0.5);
    }
    return pixel;
}

static bool pixel_is_right(const vw_image *image, const oracle_wall *model,
                           const vw_placement *placements, int x, int y)
{
    const test_pixel actual = test_pixel_at(image, x, y);
    for (int tie_break = 0; tie_break < ORACLE_TIE_BREAKS; tie_break++) {
        const test_pixel exact =
            quantise(oracle_pixel(model, placements, x, y, tie_break), image->pixels);
        if (test_pixel_distance(actual, exact) <= 1 && actual.channels[3] == exact.channels[3])
            return true;
    }
    return false;
}

static void report_pixel(const vw_image *image, const oracle_wall *model,
                         const vw_placement *placements, int x, int y)
{
    const int tile = oracle_tile_at(model, placements, (oracle_point){{x + 0.5, y + 0.5}}, true);
    if (tile >= 0)
        describe_tile(model, tile);
    const test_pixel actual = test_pixel_at(image, x, y);
    const test_pixel exact = quantise(oracle_pixel(model, placements, x, y, 0), image->pixels);
    print_error("(%d, %d)%s is " PIXEL_FORMAT ", not " PIXEL_FORMAT "\n", x, y,
                tile < 0 ? " of the background" : "", PIXEL_VALUES(actual), PIXEL_VALUES(exact));
    test_dump(image, "actual");
}

void assert_matches_oracle(const vw_image *image, const oracle_wall *model)
{
    CHECK(image->width == model->width && image->height == model->height);
    vw_placement placements[ORACLE_MAX_TILES];
    for (int i = 0; i < model->tile_count; i++)
        placements[i] = oracle_place(model, i);
    int wrong = 0;
    for (int y = 0; y < model->height; y++)
        for (int x = 0; x < model->width; x++)
            if (!pixel_is_right(image, model, placements, x, y) && !wrong++)
                report_pixel(image, model, placements, x, y);
    if (wrong)
        FAIL("%d of %d pixels are not the oracle's", wrong, model->width * model->height);
}

static void check_placement(test_scene *scene, int tile)
{
    vw_placement actual;
    assert_ok(vw_tile_get_placement(scene->wall, scene->tiles[tile], &actual));
    const vw_placement exact = oracle_place(&scene->model, tile);
    const bool both_empty = !exact.tile.width && (!actual.tile.width || !actual.tile.height);
    if (both_empty || memcmp(&actual, &exact, sizeof exact) == 0)
        return;
    describe_tile(&scene->model, tile);
    FAIL("the wall put that tile at " RECT_FORMAT ", picture " RECT_FORMAT,
         RECT_VALUES(actual.tile), RECT_VALUES(actual.picture));
}

vw_image scene_checked_image(test_scene *scene)
{
    const vw_image image = test_draw_and_snapshot(scene->wall);
    for (int tile = 0; tile < scene->model.tile_count; tile++)
        check_placement(scene, tile);
    assert_matches_oracle(&image, &scene->model);
    return image;
}

void scene_check(test_scene *scene)
{
    vw_image image = scene_checked_image(scene);
    vw_image_free(&image);
}
