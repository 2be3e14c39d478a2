/* A wall redraws and uploads only what changed and shows, and the result is as if it had not. */
#include "support/scene.h"

enum { STREAMS = 4, MOST_TILES = 10 };

static test_frame *random_frame(void)
{
    return test_frame_make_randomly_stored(test_random_desc(test_random_format(), 48));
}

/* Takes one group of settings from a random tile, so that each is seen to cause a redraw. */
static void change_tile(test_scene *scene, int tile)
{
    vw_tile_desc desc = scene->model.tiles[tile].desc;
    const vw_tile_desc other = scene_random_tile(scene, STREAMS);
    switch (random_int(0, 11)) {
    case 0:
        desc.stream = other.stream;
        break;
    case 1:
        desc.area = other.area;
        desc.unit = other.unit;
        break;
    case 2:
        desc.z = other.z;
        break;
    case 3:
        desc.hidden = !desc.hidden;
        break;
    case 4:
        desc.fit = other.fit;
        break;
    case 5:
        desc.flip_x = !desc.flip_x;
        break;
    case 6:
        desc.rotation = (vw_rotation)((desc.rotation + 2) % 4);
        break;
    case 7:
        desc.zoom = 4;
        desc.pan.y = (float)random_real(-0.5, 0.5);
        break;
    case 8:
        desc.quality = other.quality;
        break;
    case 9:
        desc.chroma = other.chroma;
        break;
    case 10:
        desc.hue = (float)random_real(-1, 1);
        break;
    default:
        desc = other;
    }
    scene_set_tile(scene, tile, desc);
}

static void edit_stream(test_scene *scene, int stream)
{
    if (random_one_in(12)) {
        scene_destroy_stream(scene, stream);
    } else if (random_one_in(10)) {
        scene_give(scene, stream, NULL, WAY_PUSH);
    } else {
        const test_frame *last = scene->frames[stream];
        test_frame *frame = last && random_one_in(2)
                                ? test_frame_make(last->desc, (test_storage){.separate = true})
                                : random_frame();
        scene_give(scene, stream, frame, test_random_way());
    }
}

static void edit(test_scene *scene)
{
    const int tiles = scene->model.tile_count, choice = random_int(0, 29);
    if (choice < 10) {
        edit_stream(scene, random_int(0, STREAMS - 1));
    } else if (choice == 10) {
        scene_set_style(scene, scene_random_style());
    } else if (choice == 11) {
        const int width = random_int(30, 100);
        scene_resize(scene, width, random_int(20, 60));
    } else if (choice == 12) {
        assert_ok(vw_wall_request_redraw(scene->wall));
    } else if (!tiles || (choice < 18 && tiles < MOST_TILES)) {
        scene_add_tile(scene, scene_random_tile(scene, STREAMS));
    } else if (choice < 20) {
        scene_remove_tile(scene, random_int(0, tiles - 1));
    } else {
        change_tile(scene, random_int(0, tiles - 1));
    }
}

static void check_against_a_new_wall(test_scene *scene)
{
    vw_image edited = test_draw_and_snapshot(scene->wall);
    vw_wall *wall = test_wall(scene->model.width, scene->model.height);
    assert_ok(vw_wall_set_style(wall, &scene->model.style));
    for (int i = 0; i < scene->model.tile_count; i++)
        assert_ok(vw_tile_add(wall, &scene->model.tiles[i].desc, NULL));
    vw_image afresh = test_draw_and_snapshot(wall);
    assert_images_match(&edited, &afresh, 0);
    vw_image_free(&edited);
    vw_image_free(&afresh);
    vw_wall_destroy(wall);
}

static void any_series_of_edits_ends_as_if_drawn_afresh(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    scene_restart(scene, 80, 48);
    for (int step = 1; step <= test_rounds(300); step++) {
        test_context("step %d", step);
        do
            edit(scene);
        while (random_one_in(3));
        scene_avoid_extreme_shrinking(scene);
        /* Unchecked draws leave work in flight under the next edits. */
        if (random_one_in(3))
            test_draw(scene->wall);
        else
            scene_check(scene);
        if (step % 100 == 0)
            check_against_a_new_wall(scene);
    }
    scene_destroy(scene);
}

enum { SIZE = 256, FRAME_BYTES = 4 * SIZE * SIZE, TILE = 32 };

typedef struct two_tiles {
    vw_wall *wall;
    vw_stream *left, *right;
    vw_wall_stats before;
} two_tiles;

static void push(vw_stream *stream)
{
    test_push_color(stream, SIZE, SIZE, (vw_color){(uint8_t)random_bits(), 9, 9, 255}, VW_NO_TIME);
}

/* Draws, and gives what that cost. */
static vw_wall_stats cost_of_draw(two_tiles *pair)
{
    test_draw(pair->wall);
    const vw_wall_stats before = pair->before, after = pair->before = test_wall_stats(pair->wall);
    return (vw_wall_stats){.draws = after.draws - before.draws,
                           .pixels_drawn = after.pixels_drawn - before.pixels_drawn,
                           .bytes_uploaded = after.bytes_uploaded - before.bytes_uploaded};
}

static two_tiles two_tiles_create(void)
{
    vw_wall_desc desc = test_wall_desc(2 * TILE, TILE);
    desc.restrictions |= VW_RESTRICT_NO_IN_PLACE;
    two_tiles pair = {.wall = test_wall_from(&desc)};
    push(pair.left = test_stream(pair.wall));
    push(pair.right = test_stream(pair.wall));
    assert_int_equal(cost_of_draw(&pair).pixels_drawn, 2 * TILE * TILE);
    return pair;
}

static void two_tiles_destroy(two_tiles *pair)
{
    vw_stream_destroy(pair->left);
    vw_stream_destroy(pair->right);
    vw_wall_destroy(pair->wall);
}

static void set_left_tile(two_tiles *pair, vw_tile_desc desc)
{
    desc.stream = pair->left;
    assert_ok(vw_tile_set(pair->wall, vw_stream_tile(pair->left), &desc));
}

static void assert_draw_is_free(two_tiles *pair)
{
    const vw_wall_stats cost = cost_of_draw(pair);
    assert_int_equal(cost.draws, 0);
    assert_int_equal(cost.pixels_drawn, 0);
    assert_int_equal(cost.bytes_uploaded, 0);
}

static void a_new_frame_costs_its_own_tile_and_one_upload(void **state)
{
    (void)state;
    two_tiles pair = two_tiles_create();
    assert_draw_is_free(&pair);
    set_left_tile(&pair, (vw_tile_desc){0});
    assert_draw_is_free(&pair);

    for (int i = 0; i < 3; i++)
        push(pair.left);
    vw_wall_stats cost = cost_of_draw(&pair);
    assert_int_equal(cost.draws, 1);
    assert_int_equal(cost.pixels_drawn, TILE * TILE);
    assert_in_range(cost.bytes_uploaded, FRAME_BYTES, FRAME_BYTES * 21 / 20);
    const vw_stream_stats stats = test_stream_stats(pair.left);
    CHECK(stats.received == 4 && stats.shown == 2 && stats.dropped == 2 && stats.queued == 0);

    set_left_tile(&pair, (vw_tile_desc){.flip_x = true});
    cost = cost_of_draw(&pair);
    assert_int_equal(cost.pixels_drawn, TILE * TILE);
    /* The draw's own parameters, and not one row of the frame. */
    assert_in_range(cost.bytes_uploaded, 0, 4 * SIZE - 1);
    two_tiles_destroy(&pair);
}

static void what_cannot_be_seen_costs_nothing(void **state)
{
    (void)state;
    static const vw_tile_desc unseen[] = {
        {.hidden = true}, {.area = {-TILE, 0, TILE, TILE}}, {.area = {TILE - 4, 4, 8, 8}, .z = -1}};
    two_tiles pair = two_tiles_create();
    for (size_t i = 0; i < COUNT_OF(unseen); i++) {
        test_context("case %d", (int)i);
        set_left_tile(&pair, unseen[i]);
        cost_of_draw(&pair);
        push(pair.left);
        assert_draw_is_free(&pair);
        assert_int_equal(test_stream_stats(pair.left).queued, 0);
    }
    two_tiles_destroy(&pair);
}

static void only_the_rows_in_view_are_uploaded(void **state)
{
    (void)state;
    two_tiles pair = two_tiles_create();
    set_left_tile(&pair, (vw_tile_desc){.zoom = 8});
    push(pair.left);
    assert_in_range(cost_of_draw(&pair).bytes_uploaded, 1, FRAME_BYTES / 6);
    two_tiles_destroy(&pair);
}

static void a_stream_in_several_tiles_is_uploaded_once(void **state)
{
    (void)state;
    two_tiles pair = two_tiles_create();
    for (int i = 0; i < 3; i++)
        assert_ok(vw_tile_add(pair.wall, &(vw_tile_desc){.stream = pair.left}, NULL));
    cost_of_draw(&pair);
    push(pair.left);
    assert_in_range(cost_of_draw(&pair).bytes_uploaded, FRAME_BYTES, FRAME_BYTES * 21 / 20);
    two_tiles_destroy(&pair);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(any_series_of_edits_ends_as_if_drawn_afresh),
        TEST(a_new_frame_costs_its_own_tile_and_one_upload),
        TEST(what_cannot_be_seen_costs_nothing),
        TEST(only_the_rows_in_view_are_uploaded),
        TEST(a_stream_in_several_tiles_is_uploaded_once),
    };
    return RUN_TESTS(tests, argc, argv);
}
