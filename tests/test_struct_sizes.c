/* Programs built against older and newer headers pass smaller and larger structs. */
#include <string.h>

#include "support/scene.h"

enum { GROWTH = 24, MOST_COPIES = 16 };

static const vw_color red = {255, 0, 0, 255};

static guarded copies[MOST_COPIES];
static int copy_count;

/* The first `size` bytes of a struct, zeros for the rest, and then a guard page. */
static void *resized(const void *original, size_t original_size, size_t size)
{
    CHECK(copy_count < MOST_COPIES);
    const guarded copy = copies[copy_count++] = guarded_alloc(size, GUARD_AFTER);
    memcpy(copy.bytes, original, MIN(size, original_size));
    return copy.bytes;
}

static void free_copies(void)
{
    while (copy_count)
        guarded_free(&copies[--copy_count]);
}

/* Each gives the two arguments, struct and size. Sizes stay multiples of the alignment. */
#define SIZE_BEFORE(value, field) (offsetof(__typeof__(value), field) / 8 * 8)
#define OLDER(value, field)                                                                        \
    resized(&(value), sizeof(value), SIZE_BEFORE(value, field)), SIZE_BEFORE(value, field)
#define NEWER(value)                                                                               \
    resized(&(value), sizeof(value), sizeof(value) + GROWTH), sizeof(value) + GROWTH

static void *with_unknown_field(void *newer, size_t size)
{
    ((uint8_t *)newer)[size - 1] = 1;
    return newer;
}

#define UNKNOWN(value) with_unknown_field(NEWER(value)), sizeof(value) + GROWTH

static void older_structs_get_the_defaults(void **state)
{
    (void)state;
    const vw_wall_desc wall_desc = test_wall_desc(8, 8);
    vw_wall *wall = NULL;
    assert_ok(vw_wall_create_sized(OLDER(wall_desc, on_event), &wall));
    const vw_stream_desc stream_desc = {0};
    vw_stream *stream = NULL;
    assert_ok(vw_stream_create_sized(wall, OLDER(stream_desc, clock), &stream));
    const vw_frame frame = {
        .format = VW_FORMAT_RGBX, .width = 1, .height = 1, .planes = {(void *)&red}};
    assert_ok(vw_stream_push_sized(stream, OLDER(frame, pts)));

    vw_tile_desc tile = {.stream = stream, .brightness = -1};
    assert_ok(vw_tile_set(wall, vw_stream_tile(stream), &tile));
    assert_ok(vw_tile_set_sized(wall, vw_stream_tile(stream), OLDER(tile, quality)));
    const vw_wall_style style = {0};
    assert_ok(vw_wall_set_style_sized(wall, OLDER(style, scale)));
    assert_wall_color(wall, red);

    const vw_wall_stats wall_stats = {0};
    const vw_stream_stats stream_stats = {0};
    vw_buffer *buffer = NULL;
    assert_ok(vw_tile_get_sized(wall, vw_stream_tile(stream), OLDER(tile, quality)));
    assert_ok(vw_wall_get_style_sized(wall, OLDER(style, scale)));
    assert_ok(vw_wall_get_stats_sized(wall, OLDER(wall_stats, draws)));
    assert_ok(vw_stream_acquire_sized(stream, OLDER(frame, pts), &buffer));
    assert_ok(vw_stream_get_stats_sized(stream, OLDER(stream_stats, shown)));
    assert_memory_equal(copies[copy_count - 1].bytes, &(uint64_t){1}, sizeof(uint64_t));
    vw_buffer_release(buffer);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    free_copies();
}

static void newer_structs_work_until_they_use_a_new_field(void **state)
{
    (void)state;
    const vw_wall_desc wall_desc = test_wall_desc(8, 8);
    vw_wall *wall = NULL;
    assert_fails(vw_wall_create_sized(UNKNOWN(wall_desc), &wall), VW_ERROR_UNSUPPORTED, "desc");
    assert_ok(vw_wall_create_sized(NEWER(wall_desc), &wall));
    const vw_stream_desc stream_desc = {.no_tile = true};
    vw_stream *stream = NULL;
    assert_fails(vw_stream_create_sized(wall, UNKNOWN(stream_desc), &stream), VW_ERROR_UNSUPPORTED,
                 "desc");
    assert_ok(vw_stream_create_sized(wall, NEWER(stream_desc), &stream));
    const vw_tile_desc tile = {.stream = stream};
    assert_fails(vw_tile_add_sized(wall, UNKNOWN(tile), NULL), VW_ERROR_UNSUPPORTED, "desc");
    assert_ok(vw_tile_add_sized(wall, NEWER(tile), NULL));
    const vw_frame frame = {
        .format = VW_FORMAT_RGBX, .width = 1, .height = 1, .planes = {(void *)&red}};
    assert_fails(vw_stream_push_sized(stream, UNKNOWN(frame)), VW_ERROR_UNSUPPORTED, "frame");
    assert_ok(vw_stream_push_sized(stream, NEWER(frame)));
    assert_wall_color(wall, red);

    struct {
        vw_stream_stats known;
        uint8_t unknown[GROWTH];
    } stats;
    memset(&stats, 0xff, sizeof stats);
    assert_ok(vw_stream_get_stats_sized(stream, &stats.known, sizeof stats));
    assert_int_equal(stats.known.received, 1);
    assert_memory_equal(stats.unknown, (uint8_t[GROWTH]){0}, GROWTH);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    free_copies();
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(older_structs_get_the_defaults),
        TEST(newer_structs_work_until_they_use_a_new_field),
    };
    return RUN_TESTS(tests, argc, argv);
}
