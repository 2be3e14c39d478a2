/* What is particular to drawing without shaders. The pixel tests run on that path too. */
#include "support/overlays.h"

static void large_tiles_have_no_seams_and_need_no_shader(void **state)
{
    (void)state;
    test_scene *scene = scene_create_on_cpu();
    for (int round = 0; round < test_rounds(4); round++) {
        const vw_frame desc = {.format = test_random_format(),
                               .width = random_int(200, 1000),
                               .height = random_int(200, 700)};
        const vw_tile_desc tile = {.fit = VW_FIT_STRETCH, .rotation = (vw_rotation)(round % 4)};
        scene_show(scene, 500, 300, test_frame_make_randomly_stored(desc), test_random_way(), tile);
        scene_check(scene);
    }
    assert_int_equal(test_wall_stats(scene->wall).bytes_uploaded, 0);
    scene_destroy(scene);
}

static void labels_need_no_shader_and_redraw_only_their_tile(void **state)
{
    (void)state;
    test_scene *scene = scene_create_on_cpu();
    const vw_frame desc = {.format = VW_FORMAT_I420, .width = 64, .height = 64};
    scene_show(scene, 256, 128, test_frame_make_randomly_stored(desc), WAY_PUSH, (vw_tile_desc){0});
    scene_add_tile(scene, (vw_tile_desc){.stream = scene->streams[0]});
    scene_check(scene);
    const uint64_t before = test_wall_stats(scene->wall).pixels_drawn;
    test_overlay(scene->wall, (vw_overlay_desc){.tile = scene->tiles[1], .text = "Gate"});
    test_draw(scene->wall);
    assert_int_equal(test_wall_stats(scene->wall).pixels_drawn - before, 128 * 128);
    assert_int_equal(test_wall_stats(scene->wall).bytes_uploaded, 0);
    scene_destroy(scene);
}

static void strong_shrinking_is_exact_in_any_part_of_a_picture(void **state)
{
    (void)state;
    test_scene *scene = scene_create_on_cpu();
    for (int round = 0; round < test_rounds(40); round++) {
        test_context("round %d", round);
        const int width = round % 4 ? random_int(1, 6) : random_int(100, 300);
        const vw_frame desc = {.format = VW_FORMAT_I420,
                               .width = (int)(width * random_real(8, 50)),
                               .height = random_int(48, 120),
                               .flip_x = random_one_in(2)};
        const vw_tile_desc tile = {.fit = VW_FIT_STRETCH,
                                   .zoom = (float)random_real(1, 2),
                                   .pan = {(float)random_real(-0.3, 0.3), 0}};
        scene_show(scene, width, 3, test_frame_make(desc, (test_storage){0}), WAY_LEND, tile);
        scene_check(scene);
    }
    scene_destroy(scene);
}

static void fast_is_drawn_as_balanced(void **state)
{
    (void)state;
    test_scene *scene = scene_create_on_cpu();
    const vw_frame desc = {.format = VW_FORMAT_NV12, .width = 320, .height = 180};
    scene_show(scene, 64, 36, test_frame_make_randomly_stored(desc), WAY_PUSH, (vw_tile_desc){0});
    const vw_tile_desc fast = {.stream = scene->streams[0], .quality = VW_QUALITY_FAST};
    assert_ok(vw_tile_set(scene->wall, scene->tiles[0], &fast));
    scene_check(scene);
    scene_destroy(scene);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(large_tiles_have_no_seams_and_need_no_shader),
        TEST(labels_need_no_shader_and_redraw_only_their_tile),
        TEST(strong_shrinking_is_exact_in_any_part_of_a_picture),
        TEST(fast_is_drawn_as_balanced),
    };
    return RUN_TESTS(tests, argc, argv);
}
