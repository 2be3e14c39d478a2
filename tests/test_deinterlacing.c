/* Interlaced frames, field by field: by the oracle, and against the pictures they were made from.
 */
#include <math.h>

#include "support/overlays.h"

#define FIELD_TIME (20 * VW_MILLISECOND)

enum { FRAMES = 3, FIELDS = 2 * FRAMES, WIDTH = 48, HEIGHT = 24 };

/* A file has its next frame queued; a live stream gets each one when it is due. */
typedef struct film {
    test_scene *scene;
    test_frame *frames[FRAMES];
    int count;
    bool live;
    vw_time time;
} film;

static void release_frames(film *self)
{
    for (int i = 0; i < self->count; i++)
        test_frame_release(self->frames[i]);
    self->count = 0;
}

static void film_close(film *self)
{
    release_frames(self);
    scene_destroy(self->scene);
}

/* Random in every sample. */
static void film_make(film *self, vw_frame desc, int count)
{
    release_frames(self);
    for (; self->count < count; self->count++) {
        desc.pts = 2 * FIELD_TIME * self->count;
        self->frames[self->count] = test_frame_make_randomly_stored(desc);
    }
}

static void film_start(film *self, int width, int height, vw_tile_desc desc)
{
    const vw_stream_desc stream = {.mode = self->live ? VW_STREAM_LIVE : VW_STREAM_TIMED,
                                   .no_tile = true};
    scene_restart(self->scene, width, height);
    assert_ok(vw_stream_create(self->scene->wall, &stream, &desc.stream));
    self->scene->streams[0] = desc.stream;
    scene_add_tile(self->scene, desc);
    for (int i = 0; !self->live && i < self->count; i++)
        test_frame_give(desc.stream, self->frames[i], WAY_PUSH);
}

/* Call it for each field in turn. */
static vw_image film_show(film *self, int field)
{
    const int index = field / 2;
    if (self->live && field % 2 == 0)
        test_frame_give(self->scene->streams[0], self->frames[index], WAY_PUSH);
    oracle_tile *model = &self->scene->model.tiles[0];
    model->frame = &self->frames[index]->desc;
    model->before = index ? &self->frames[index - 1]->desc : NULL;
    model->after = !self->live && index + 1 < self->count ? &self->frames[index + 1]->desc : NULL;
    model->second_field = field % 2;
    self->time += FIELD_TIME;
    assert_ok(vw_wall_draw(self->scene->wall, self->time));
    return test_snapshot(self->scene->wall);
}

/* Makes later frames differ from the first by so little that every branch is taken. */
static void calm_down(film *self)
{
    const vw_frame *first = &self->frames[0]->desc;
    const oracle_format *format = oracle_format_of(first);
    for (int i = 1; i < self->count; i++) {
        test_copy_pixels(&self->frames[i]->desc, first);
        for (int c = 0; c < format->components; c++) {
            const oracle_component *stored = &format->component[c];
            const oracle_plane plane = oracle_plane_of(&self->frames[i]->desc, stored->plane);
            const int width = oracle_samples(first, c, 0);
            for (int k = 0; k < width * oracle_samples(first, c, 1); k++) {
                const int x = k % width, y = k / width;
                const int noise = random_int(0, (1 << stored->bits) / 8);
                oracle_write(&plane, stored, x, y, oracle_read(&plane, stored, x, y) ^ noise);
            }
        }
    }
}

static void random_films_are_the_oracles(void **state)
{
    (void)state;
    test_watchdog(SLOW_COMPILER_SECONDS);
    film shown = {.scene = scene_create(VW_PIXELS_RGBA)};
    for (int round = 0; round < test_rounds(30); round++) {
        vw_frame desc = test_random_desc(test_random_format(), 28);
        desc.scan = (vw_scan)random_int(VW_SCAN_TOP_FIELD_FIRST, VW_SCAN_BOTTOM_FIELD_FIRST);
        film_make(&shown, desc, random_one_in(3) ? random_int(1, FRAMES) : FRAMES);
        if (!random_one_in(4))
            calm_down(&shown);
        vw_tile_desc look = scene_random_look(NULL);
        look.fit = VW_FIT_STRETCH;
        look.quality = (vw_quality)random_int(VW_QUALITY_BALANCED, VW_QUALITY_BEST);
        if (random_one_in(3))
            look.deinterlace = (vw_deinterlace)random_int(VW_DEINTERLACE_BOB, VW_DEINTERLACE_OFF);
        shown.live = random_one_in(3);
        film_start(&shown, 24, 20, look);
        for (int field = 0; field < 2 * shown.count; field++) {
            test_context("round %d, field %d of %d, scan %d, way %d, live %d", round, field,
                         2 * shown.count, (int)desc.scan, (int)look.deinterlace, shown.live);
            vw_image image = film_show(&shown, field);
            assert_matches_oracle(&image, &shown.scene->model);
            vw_image_free(&image);
        }
    }
    film_close(&shown);
}

/* From 0 to 255, for a component at a pixel of the picture taken at that field's time. */
typedef double (*subject)(int component, double x, double y, int field);

/* Every row differs from the next, in chroma too. */
static double still_lines(int component, double x, double y, int field)
{
    (void)field;
    return 100 + x / 2 + 40 * fmod(component ? y / 2 : y, 2);
}

/* Upright, so that one field holds all of it. */
static double moving_bar(int component, double x, double y, int field)
{
    (void)y;
    static const double bar[3] = {170, 90, 180}, ground[3] = {60, 150, 110};
    return x >= 6 * field && x < 6 * field + 14 ? bar[component] : ground[component];
}

static void paint_field(const vw_frame *frame, subject level, int field, int first_row, int step)
{
    for (int c = 0; c < 3; c++) {
        const oracle_component *stored = &oracle_format_of(frame)->component[c];
        const oracle_plane plane = oracle_plane_of(frame, stored->plane);
        const int size = c ? 2 : 1;
        for (int y = first_row; y < oracle_samples(frame, c, 1); y += step) {
            for (int x = 0; x < oracle_samples(frame, c, 0); x++)
                oracle_write(&plane, stored, x, y,
                             (int)lround(level(c, x * size, y * size, field)));
        }
    }
}

static const vw_frame i420 = {.format = VW_FORMAT_I420, .width = WIDTH, .height = HEIGHT};

/* Rows of chroma alternate between the fields, as those of luma do. */
static void film_shoot(film *self, subject level, vw_scan scan)
{
    vw_frame desc = i420;
    desc.scan = scan;
    film_make(self, desc, FRAMES);
    for (int field = 0; field < FIELDS; field++)
        paint_field(&self->frames[field / 2]->desc, level, field,
                    (field + (scan == VW_SCAN_BOTTOM_FIELD_FIRST)) % 2, 2);
}

/* Plays the film, and gives each field's largest distance from the picture that it was taken from.
 */
static void measure(film *self, subject level, vw_deinterlace way, int errors[FIELDS])
{
    film_start(self, WIDTH, HEIGHT, (vw_tile_desc){.deinterlace = way});
    test_frame *whole = test_frame_make(i420, (test_storage){0});
    oracle_wall truth = {.width = WIDTH, .height = HEIGHT, .tile_count = 1};
    truth.tiles[0].frame = &whole->desc;
    const vw_placement placed = oracle_place(&truth, 0);
    for (int field = 0; field < FIELDS; field++) {
        paint_field(&whole->desc, level, field, 0, 1);
        vw_image image = film_show(self, field);
        errors[field] = 0;
        for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
            const int x = i / 3 % WIDTH, y = i / 3 / WIDTH;
            const double exact = 255 * oracle_pixel(&truth, &placed, x, y, 0).channels[i % 3];
            const double error = fabs(test_pixel_at(&image, x, y).channels[i % 3] - exact);
            errors[field] = MAX(errors[field], (int)lround(error));
        }
        vw_image_free(&image);
    }
    test_frame_release(whole);
}

/* In both field orders, from a file and live, the error of every field must be in that range. */
static void check_errors(subject level, vw_deinterlace way, int least, int most)
{
    film shown = {.scene = scene_create(VW_PIXELS_RGBA)};
    for (int kind = 0; kind < 4; kind++) {
        shown.live = kind / 2;
        film_shoot(&shown, level, kind % 2 ? VW_SCAN_BOTTOM_FIELD_FIRST : VW_SCAN_TOP_FIELD_FIRST);
        int errors[FIELDS];
        measure(&shown, level, way, errors);
        /* In a live stream's first frame, still lines cannot be told from combing. */
        const bool in_doubt = shown.live && level == still_lines && way == VW_DEINTERLACE_ADAPTIVE;
        for (int field = in_doubt ? 2 : 0; field < FIELDS; field++) {
            test_context("kind %d, field %d", kind, field);
            assert_in_range(errors[field], least, most);
        }
    }
    film_close(&shown);
}

static void still_areas_keep_every_line(void **state)
{
    (void)state;
    check_errors(still_lines, VW_DEINTERLACE_ADAPTIVE, 0, 1);
    check_errors(still_lines, VW_DEINTERLACE_OFF, 0, 1);
    check_errors(still_lines, VW_DEINTERLACE_BOB, 40, 255);
}

static void what_moves_is_where_it_was_at_each_field_without_combs(void **state)
{
    (void)state;
    check_errors(moving_bar, VW_DEINTERLACE_ADAPTIVE, 0, 1);
    check_errors(moving_bar, VW_DEINTERLACE_BOB, 0, 1);
    check_errors(moving_bar, VW_DEINTERLACE_OFF, 100, 255);
}

/* Each frame has a secret of its own, under a mask of its own. */
static void hide_secrets(film *self, vw_mark masks[FRAMES], int code)
{
    for (int i = 0; i < FRAMES; i++) {
        const vw_rect secret = {4 + 14 * i, 9, 6, 5};
        masks[i] = (vw_mark){.kind = VW_MARK_MASK, .area = test_area_of(secret)};
        test_frame_paint(self->frames[i], secret, (int[]){code, code, code});
        self->frames[i]->desc.marks = &masks[i];
        self->frames[i]->desc.mark_count = 1;
    }
}

static void what_a_moving_mask_hides_does_not_leak_into_other_frames(void **state)
{
    (void)state;
    film shown = {.scene = scene_create(VW_PIXELS_RGBA)};
    vw_mark masks[FRAMES];
    for (vw_quality quality = VW_QUALITY_BALANCED; quality <= VW_QUALITY_BEST; quality++) {
        film_make(&shown,
                  (vw_frame){.format = VW_FORMAT_NV12,
                             .width = WIDTH,
                             .height = 2 * HEIGHT,
                             .scan = VW_SCAN_TOP_FIELD_FIRST},
                  FRAMES);
        vw_image images[2][FIELDS];
        for (int take = 0; take < 2; take++) {
            hide_secrets(&shown, masks, 255 * take);
            film_start(&shown, 64, 64, (vw_tile_desc){.quality = quality});
            for (int field = 0; field < FIELDS; field++)
                images[take][field] = film_show(&shown, field);
        }
        for (int field = 0; field < FIELDS; field++) {
            test_context("quality %d, field %d", (int)quality, field);
            assert_images_match(&images[0][field], &images[1][field], 0);
            CHECK(test_find_other(&images[0][field], BLACK, 0).count > 64 * 16);
            vw_image_free(&images[0][field]);
            vw_image_free(&images[1][field]);
        }
    }
    film_close(&shown);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(random_films_are_the_oracles),
        TEST(still_areas_keep_every_line),
        TEST(what_moves_is_where_it_was_at_each_field_without_combs),
        TEST(what_a_moving_mask_hides_does_not_leak_into_other_frames),
    };
    return RUN_TESTS(tests, argc, argv);
}
