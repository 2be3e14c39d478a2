/* The faults that renderers commonly have in reading frames: padding, odd sizes and pitches. */
#include "support/scene.h"

static const test_storage separate_planes = {.separate = true};

/* Shows a corner of the picture, pixel for pixel, in a 16x16 tile. */
static void add_corner_view(test_scene *scene, int corner)
{
    enum { SIZE = 16 };
    const vw_rect crop = oracle_crop(&scene->frames[0]->desc);
    vw_tile_desc desc = {.stream = scene->streams[0]};
    desc.area = (vw_area){(float)(SIZE * corner), 0, SIZE, SIZE};
    desc.zoom = MAX(1, (float)MAX(crop.width, crop.height) / SIZE);
    desc.pan = (vw_point){corner & 1 ? 0.5F : -0.5F, corner & 2 ? 0.5F : -0.5F};
    scene_add_tile(scene, desc);
}

static vw_image grey_picture_in_padding(test_scene *scene, vw_frame desc, int padding, test_way way)
{
    static const float scales[] = {0.02F, 0.37F, 1, 2.5F};
    const oracle_format *format = oracle_format_of(&desc);
    int grey[3];
    for (int c = 0; c < 3; c++)
        grey[c] = 1 << MAX(0, format->component[c].bits - 1);
    test_frame *frame = test_frame_make(desc, separate_planes);
    test_frame_fill_bytes(frame, padding);
    test_frame_paint(frame, desc.crop, grey);

    scene_restart(scene, 200, 200);
    scene_set_style(scene, (vw_wall_style){.transparent = true});
    scene_give(scene, 0, frame, way);
    for (vw_quality quality = VW_QUALITY_BALANCED; quality <= VW_QUALITY_BEST; quality++) {
        vw_tile_desc tile = {
            .stream = scene->streams[0], .fit = VW_FIT_STRETCH, .quality = quality};
        tile.area.y = 50 * (float)quality;
        for (size_t i = 0; i < COUNT_OF(scales); i++) {
            tile.area.x += tile.area.width;
            tile.area.width = MAX(1, (float)desc.crop.width * scales[i]);
            tile.area.height = MAX(1, (float)desc.crop.height * scales[i]);
            scene_add_tile(scene, tile);
        }
    }
    return test_draw_and_snapshot(scene->wall);
}

static void padding_never_shows(void **state)
{
    (void)state;
    static const vw_format formats[] = {VW_FORMAT_I420, VW_FORMAT_NV12,  VW_FORMAT_P010,
                                        VW_FORMAT_YUY2, VW_FORMAT_RGB24, VW_FORMAT_RGB555};
    static const vw_rect crops[] = {{0, 0, 50, 18}, {3, 5, 50, 18}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(crops); i++) {
        const vw_frame desc = {.format = formats[i / COUNT_OF(crops)],
                               .width = 64,
                               .height = 32,
                               .pitches = {256},
                               .crop = crops[i % COUNT_OF(crops)]};
        const test_way way = test_random_way();
        test_context("%s cropped at %d, way %d", vw_format_name(desc.format), desc.crop.x, way);
        vw_image over_zeros = grey_picture_in_padding(scene, desc, 0x00, way);
        vw_image over_ones = grey_picture_in_padding(scene, desc, 0xff, way);
        assert_images_match(&over_zeros, &over_ones, 0);
        /* One colour looks the same through any filter. */
        for (int tile = 0; tile < scene->model.tile_count; tile++)
            scene->model.tiles[tile].desc.quality = VW_QUALITY_NEAREST;
        assert_matches_oracle(&over_ones, &scene->model);
        vw_image_free(&over_zeros);
        vw_image_free(&over_ones);
    }
    scene_destroy(scene);
}

static void the_coded_size_stays_hidden_in_every_orientation(void **state)
{
    (void)state;
    static const vw_rect crops[] = {{0, 0, 1920, 1080}, {7, 3, 1900, 1070}};
    const vw_frame desc = {.format = VW_FORMAT_NV12, .width = 1920, .height = 1088};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    test_frame *frame = test_frame_make(desc, separate_planes);
    for (int i = 0; i < 32; i++) {
        test_context("case %d", i);
        frame->desc.flip_x = i & 1;
        frame->desc.flip_y = i & 2;
        frame->desc.rotation = (vw_rotation)(i >> 2 & 3);
        frame->desc.crop = crops[i >> 4];
        frame->references++;
        scene_restart(scene, 64, 16);
        scene_give(scene, 0, frame, i % 3 ? WAY_LEND : WAY_PUSH);
        for (int corner = 0; corner < 4; corner++)
            add_corner_view(scene, corner);
        scene_check(scene);
    }
    test_frame_release(frame);
    scene_destroy(scene);
}

static void odd_sizes_end_at_a_guard_page(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1}, {3, 3}, {161, 121}, {1279, 719}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    EACH_FORMAT (format) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            const vw_frame desc = {.format = format, .width = sizes[i][0], .height = sizes[i][1]};
            test_context("%s %dx%d", vw_format_name(format), desc.width, desc.height);
            test_frame *frame = test_frame_make(desc, separate_planes);
            for (int plane = 0; plane < oracle_format_of(&desc)->planes; plane++)
                guarded_freeze(&frame->memory[plane]);
            frame->references++;
            scene_restart(scene, 96, 16);
            scene_give(scene, 0, frame, WAY_LEND);
            scene_give(scene, 1, frame, WAY_PUSH);
            for (int corner = 0; corner < 4; corner++)
                add_corner_view(scene, corner);
            scene_add_tile(scene, (vw_tile_desc){.stream = scene->streams[1],
                                                 .area = {64, 0, 32, 16},
                                                 .quality = VW_QUALITY_FAST});
            scene_check(scene);
        }
    }
    scene_destroy(scene);
}

/* Gives the frame, which it takes over, in each way at once, and draws them pixel for pixel. */
static vw_image show_by_every_way(test_scene *scene, test_frame *frame)
{
    scene_restart(scene, WAY_COUNT * frame->desc.width, frame->desc.height);
    scene_set_style(scene, (vw_wall_style){.rows = 1});
    for (int way = 0; way < WAY_COUNT; way++) {
        frame->references++;
        scene_give(scene, way, frame, (test_way)way);
        scene_add_tile(scene, (vw_tile_desc){.stream = scene->streams[way]});
    }
    test_frame_release(frame);
    return scene_checked_image(scene);
}

static void check_by_every_way(test_scene *scene, test_frame *frame)
{
    vw_image image = show_by_every_way(scene, frame);
    vw_image_free(&image);
}

static void separate_planes_have_their_own_pitches(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    EACH_FORMAT (format) {
        vw_frame desc = {.format = format, .width = 37, .height = 11, .pitches = {192, 77, 1030}};
        for (int unused = oracle_format_of(&desc)->planes; unused < VW_MAX_PLANES; unused++)
            desc.pitches[unused] = 0;
        test_context("%s", vw_format_name(format));
        check_by_every_way(scene, test_frame_make(desc, separate_planes));
    }
    scene_destroy(scene);
}

static void a_negative_pitch_flips_the_picture(void **state)
{
    (void)state;
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    EACH_FORMAT (format) {
        test_context("%s", vw_format_name(format));
        const vw_frame desc = {.format = format, .width = 21, .height = 10, .flip_y = true};
        test_frame *frame = test_frame_make(desc, separate_planes);
        frame->references++;
        vw_image flipped = show_by_every_way(scene, frame);

        frame->desc.flip_y = false;
        for (int i = 0; i < oracle_format_of(&desc)->planes; i++) {
            const oracle_plane plane = oracle_plane_of(&desc, i);
            frame->desc.planes[i] = frame->memory[i].bytes + plane.pitch * (plane.rows - 1);
            frame->desc.pitches[i] = (int32_t)-plane.pitch;
        }
        vw_image reversed = show_by_every_way(scene, frame);
        assert_images_match(&reversed, &flipped, 1);
        vw_image_free(&flipped);
        vw_image_free(&reversed);
    }
    scene_destroy(scene);
}

static void a_pitch_need_not_be_whole_pixels(void **state)
{
    (void)state;
    const vw_frame desc = {.format = VW_FORMAT_RGB24, .width = 33, .height = 9, .pitches = {100}};
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    test_frame *frame = test_frame_make(desc, (test_storage){0});
    CHECK((uintptr_t)frame->desc.planes[0] % 4 == 1);
    check_by_every_way(scene, frame);
    scene_destroy(scene);
}

static void size_and_format_change_while_frames_wait(void **state)
{
    (void)state;
    enum { AHEAD = 4 };
    const vw_time period = 100 * VW_MILLISECOND;
    oracle_wall model = {.width = 64, .height = 48, .tile_count = 1};
    model.tiles[0].desc.fit = VW_FIT_STRETCH;
    vw_wall *wall = test_wall(model.width, model.height);
    vw_stream *stream = NULL;
    const vw_stream_desc timed = {.mode = VW_STREAM_TIMED, .no_tile = true};
    assert_ok(vw_stream_create(wall, &timed, &stream));
    model.tiles[0].desc.stream = stream;
    assert_ok(vw_tile_add(wall, &model.tiles[0].desc, NULL));
    test_frame *waiting[AHEAD];
    const int count = test_rounds(40);
    for (int given = 0, shown = 0; shown < count; shown++) {
        for (; given < MIN(count, shown + AHEAD); given++) {
            test_frame *frame =
                test_frame_make_randomly_stored(test_random_desc(test_random_format(), 200));
            frame->desc.pts = given * period;
            test_frame_give(stream, waiting[given % AHEAD] = frame, test_random_way());
        }
        test_context("frame %d", shown);
        assert_ok(vw_wall_draw(wall, shown ? shown * period + period / 2 : 0));
        model.tiles[0].frame = &waiting[shown % AHEAD]->desc;
        vw_image image = test_snapshot(wall);
        assert_matches_oracle(&image, &model);
        vw_image_free(&image);
        test_frame_release(waiting[shown % AHEAD]);
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(padding_never_shows),
        TEST(the_coded_size_stays_hidden_in_every_orientation),
        TEST(odd_sizes_end_at_a_guard_page),
        TEST(separate_planes_have_their_own_pitches),
        TEST(a_negative_pitch_flips_the_picture),
        TEST(a_pitch_need_not_be_whole_pixels),
        TEST(size_and_format_change_while_frames_wait),
    };
    return RUN_TESTS(tests, argc, argv);
}
