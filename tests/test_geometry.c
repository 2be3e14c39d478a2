/* Grids, fitting, hit tests, zoom and pan. */
#include <math.h>

#include "support/scene.h"

/* In pixels. The API's points are floats. */
#define CLOSE 0.01

static vw_placement placement_of(test_scene *scene, int tile)
{
    vw_placement placement;
    assert_ok(vw_tile_get_placement(scene->wall, scene->tiles[tile], &placement));
    return placement;
}

static void assert_rect(vw_rect actual, vw_rect expected)
{
    assert_int_equal(actual.x, expected.x);
    assert_int_equal(actual.y, expected.y);
    assert_int_equal(actual.width, expected.width);
    assert_int_equal(actual.height, expected.height);
}

static vw_hit hit_at(test_scene *scene, vw_point point)
{
    vw_hit hit;
    assert_ok(vw_wall_hit_test(scene->wall, point, &hit));
    return hit;
}

static void the_grid_suits_the_walls_shape(void **state)
{
    (void)state;
    static const struct {
        int width, height, tiles;
        vw_rect last;
    } cases[] = {{192, 108, 1, {0, 0, 192, 108}},   {192, 108, 2, {96, 0, 96, 108}},
                 {192, 108, 3, {0, 54, 96, 54}},    {192, 108, 5, {64, 54, 64, 54}},
                 {192, 108, 16, {144, 81, 48, 27}}, {108, 192, 3, {0, 128, 108, 64}},
                 {400, 50, 4, {300, 0, 100, 50}}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene_restart(scene, cases[i].width, cases[i].height);
        for (int tile = 0; tile < cases[i].tiles; tile++)
            scene_add_tile(scene, (vw_tile_desc){0});
        assert_rect(placement_of(scene, cases[i].tiles - 1).tile, cases[i].last);
    }
    scene_destroy(scene);
}

static void random_grids_are_the_oracles(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int round = 0; round < test_rounds(100); round++) {
        const int width = random_int(400, 4000), tiles = random_int(1, ORACLE_MAX_TILES);
        scene_restart(scene, width, random_int(400, 4000));
        scene_set_style(scene, scene_random_style());
        test_context("%d tiles on %dx%d", tiles, width, scene->model.height);
        for (int tile = 0; tile < tiles; tile++)
            scene_add_tile(scene, (vw_tile_desc){.hidden = random_one_in(10)});
        for (int tile = 0; tile < tiles; tile++)
            assert_rect(placement_of(scene, tile).tile, oracle_place(&scene->model, tile).tile);
    }
    scene_destroy(scene);
}

static void pixel_aspect_and_its_override_shape_the_picture(void **state)
{
    (void)state;
    static const struct {
        int aspect_width, aspect_height;
        float aspect;
        vw_fit fit;
        vw_rect picture;
    } cases[] = {{0, 0, 0, VW_FIT_CONTAIN, {12, 0, 72, 72}},
                 {0, 0, 0, VW_FIT_COVER, {0, -12, 96, 96}},
                 {0, 0, 0, VW_FIT_STRETCH, {0, 0, 96, 72}},
                 {2, 0, 0, VW_FIT_CONTAIN, {12, 0, 72, 72}},
                 {2, 1, 0, VW_FIT_CONTAIN, {0, 12, 96, 48}},
                 {2, 1, 0, VW_FIT_COVER, {-24, 0, 144, 72}},
                 {2, 1, 0, VW_FIT_STRETCH, {0, 0, 96, 72}},
                 {0, 0, 16 / 9.0F, VW_FIT_CONTAIN, {0, 9, 96, 54}},
                 {2, 1, 16 / 9.0F, VW_FIT_CONTAIN, {0, 9, 96, 54}},
                 {2, 1, 16 / 9.0F, VW_FIT_COVER, {-16, 0, 128, 72}},
                 {2, 1, 16 / 9.0F, VW_FIT_STRETCH, {0, 0, 96, 72}}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("case %d", (int)i);
        const vw_frame desc = {.format = VW_FORMAT_YV12,
                               .width = 40,
                               .height = 40,
                               .aspect_width = cases[i].aspect_width,
                               .aspect_height = cases[i].aspect_height};
        scene_show(scene, 96, 72, test_frame_make(desc, (test_storage){0}), WAY_PUSH,
                   (vw_tile_desc){.fit = cases[i].fit, .aspect = cases[i].aspect});
        scene_check(scene);
        assert_rect(placement_of(scene, 0).picture, cases[i].picture);
    }
    scene_destroy(scene);
}

static void check_hit(test_scene *scene, const vw_placement *placements, vw_point point)
{
    const oracle_point exact = {{point.x, point.y}};
    const int picture = oracle_tile_at(&scene->model, placements, exact, true);
    const int tile =
        picture >= 0 ? picture : oracle_tile_at(&scene->model, placements, exact, false);
    const vw_hit hit = hit_at(scene, point);
    assert_int_equal(hit.tile, tile >= 0 ? scene->tiles[tile] : 0);
    assert_int_equal(hit.on_picture, picture >= 0);
    if (tile < 0 || !scene->model.tiles[tile].frame)
        return;
    const oracle_point source =
        oracle_to_source(&scene->model.tiles[tile], placements[tile].picture, exact);
    assert_near(hit.source.x, source.at[0], CLOSE);
    assert_near(hit.source.y, source.at[1], CLOSE);

    /* A float's last digit in the frame grows with the magnification. */
    const double slack =
        CLOSE + 2e-5 * MAX(placements[tile].picture.width, placements[tile].picture.height);
    vw_point back;
    assert_ok(vw_tile_source_to_wall(scene->wall, hit.tile, hit.source, &back));
    assert_near(back.x, point.x, slack);
    assert_near(back.y, point.y, slack);
}

static void hit_tests_and_their_inverse_agree_with_the_oracle(void **state)
{
    (void)state;
    enum { STREAMS = 3, TILES = 6, WIDTH = 120, HEIGHT = 80 };
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int round = 0; round < test_rounds(25); round++) {
        scene_restart(scene, WIDTH, HEIGHT);
        scene_set_style(scene, scene_random_style());
        for (int i = 1; i < STREAMS; i++)
            scene_give(scene, i,
                       test_frame_make(test_random_desc(VW_FORMAT_GREY, 60), (test_storage){0}),
                       WAY_PUSH);
        for (int i = 0; i < TILES; i++)
            scene_add_tile(scene, scene_random_tile(scene, STREAMS));
        test_draw(scene->wall);
        vw_placement placements[TILES];
        for (int i = 0; i < TILES; i++)
            placements[i] = oracle_place(&scene->model, i);
        /* Quarters of a pixel, so that many points lie on an edge. */
        for (int i = 0; i < 200; i++) {
            const float x = (float)random_int(0, 4 * WIDTH - 1) / 4;
            const float y = (float)random_int(0, 4 * HEIGHT - 1) / 4;
            test_context("round %d, at (%g, %g)", round, x, y);
            check_hit(scene, placements, (vw_point){x, y});
        }
    }
    scene_destroy(scene);
}

static vw_tile_desc read_tile_back(test_scene *scene)
{
    assert_ok(vw_tile_get(scene->wall, scene->tiles[0], &scene->model.tiles[0].desc));
    return scene->model.tiles[0].desc;
}

static void show_filling_tile(test_scene *scene)
{
    vw_tile_desc desc = {.area = {10, 6, 80, 48}, .fit = VW_FIT_STRETCH};
    desc.rotation = (vw_rotation)random_int(VW_ROTATE_0, VW_ROTATE_270);
    desc.flip_y = random_one_in(2);
    test_frame *frame = test_frame_make(test_random_desc(VW_FORMAT_NV12, 100), (test_storage){0});
    scene_show(scene, 100, 60, frame, WAY_PUSH, desc);
    test_draw(scene->wall);
}

static void zooming_keeps_the_point_under_the_cursor(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int round = 0; round < test_rounds(10); round++) {
        show_filling_tile(scene);
        for (int step = 0; step < 5; step++) {
            test_context("round %d, step %d", round, step);
            const float x = (float)random_real(10, 90), y = (float)random_real(6, 54);
            const vw_point cursor = {x, y}, source = hit_at(scene, cursor).source;
            assert_ok(vw_tile_zoom_at(scene->wall, scene->tiles[0], cursor, 1.7F));
            assert_near(read_tile_back(scene).zoom, pow(1.7, step + 1), 1e-4);
            vw_point now;
            assert_ok(vw_tile_source_to_wall(scene->wall, scene->tiles[0], source, &now));
            /* Pictures lie on whole pixels. */
            assert_near(now.x, x, 1);
            assert_near(now.y, y, 1);
        }
        scene_check(scene);
    }
    scene_destroy(scene);
}

static void zoom_stops_at_its_limits(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    show_filling_tile(scene);
    assert_ok(vw_tile_zoom_at(scene->wall, scene->tiles[0], (vw_point){20, 20}, 1e4F));
    assert_near(read_tile_back(scene).zoom, 256, 0);
    scene_check(scene);
    assert_ok(vw_tile_zoom_at(scene->wall, scene->tiles[0], (vw_point){70, 40}, 1e-4F));
    assert_near(read_tile_back(scene).zoom, 1, 0);
    assert_rect(placement_of(scene, 0).picture, (vw_rect){10, 6, 80, 48});
    scene_destroy(scene);
}

static void dragging_moves_the_picture_and_stops_at_its_edge(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (int round = 0; round < test_rounds(5); round++) {
        show_filling_tile(scene);
        assert_ok(vw_tile_zoom_at(scene->wall, scene->tiles[0], (vw_point){50, 30}, 3));
        vw_rect picture = placement_of(scene, 0).picture;
        for (int step = 0; step < 30; step++) {
            const int reach = random_one_in(5) ? 500 : 9;
            const int x = random_int(-reach, reach), y = random_int(-reach, reach);
            test_context("round %d, step %d, by (%d, %d)", round, step, x, y);
            assert_ok(vw_tile_pan_by(scene->wall, scene->tiles[0], (vw_point){(float)x, (float)y}));
            picture.x = CLAMP(picture.x + x, 90 - picture.width, 10);
            picture.y = CLAMP(picture.y + y, 54 - picture.height, 6);
            assert_rect(placement_of(scene, 0).picture, picture);
        }
        read_tile_back(scene);
        scene_check(scene);
    }
    scene_destroy(scene);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(the_grid_suits_the_walls_shape),
        TEST(random_grids_are_the_oracles),
        TEST(pixel_aspect_and_its_override_shape_the_picture),
        TEST(hit_tests_and_their_inverse_agree_with_the_oracle),
        TEST(zooming_keeps_the_point_under_the_cursor),
        TEST(zoom_stops_at_its_limits),
        TEST(dragging_moves_the_picture_and_stops_at_its_edge),
    };
    return RUN_TESTS(tests, argc, argv);
}
