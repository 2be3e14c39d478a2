/* Producers, layout changes, snapshots and losses at once, on two walls that share their streams.
 */
#include "support/events.h"
#include "support/image.h"
#include "support/wall.h"

#include <string.h>

enum { STREAMS = 4, LOSSES = 3, SIDE = 48 };

typedef struct arena {
    vw_wall *walls[2];
    vw_stream *streams[STREAMS];
    atomic_bool stop;
    atomic_int next_stream, lent, failures;
} arena;

static void expect_ok(arena *shared, vw_result result)
{
    shared->failures += result != VW_OK;
}

static void rest(void)
{
    os_sleep_until(os_now() + random_int(1, 8) * VW_MILLISECOND);
}

static void count_return(void *user)
{
    ((arena *)user)->lent--;
}

static void give_frame(arena *shared, vw_stream *stream, vw_time pts)
{
    static uint8_t pixels[SIDE * SIDE * 2];
    const vw_mark box = {.area = {1, 1, 9, 9}, .label = "car"};
    vw_frame frame = {.format = VW_FORMAT_NV12,
                      .width = random_int(1, SIDE),
                      .height = SIDE,
                      .planes = {pixels},
                      .pts = pts,
                      .marks = &box,
                      .mark_count = random_int(0, 1)};
    vw_buffer *buffer = NULL;
    switch (random_int(0, 2)) {
    case 0:
        expect_ok(shared, vw_stream_push(stream, &frame));
        break;
    case 1:
        shared->lent++;
        expect_ok(shared, vw_stream_lend(stream, &frame, count_return, shared));
        break;
    default:
        expect_ok(shared, vw_stream_acquire(stream, &frame, &buffer));
        memset(frame.planes[0], 128, frame.lengths[0]);
        expect_ok(shared, vw_stream_commit(stream, &frame, buffer));
        vw_buffer_release(buffer);
    }
}

static void produce(void *user)
{
    arena *shared = user;
    const int index = shared->next_stream++;
    random_seed((uint64_t)index);
    for (vw_time pts = 0; !shared->stop; pts += 5 * VW_MILLISECOND, rest())
        give_frame(shared, shared->streams[index], pts);
}

static void edit_once(arena *shared, vw_wall *wall, vw_stream *stream)
{
    const vw_tile_desc desc = {
        .stream = stream, .area = {(float)random_int(0, SIDE), 0, 20, 20}, .z = random_int(-1, 1)};
    vw_id tile = 0;
    vw_stream *passing = NULL;
    vw_hit hit;
    vw_stream_stats stats;
    expect_ok(shared, vw_tile_add(wall, &desc, &tile));
    expect_ok(shared, vw_overlay_add(wall, &(vw_overlay_desc){.tile = tile, .text = "Yard"}, NULL));
    expect_ok(shared, vw_stream_create(wall, NULL, &passing));
    give_frame(shared, passing, 0);
    expect_ok(shared, vw_stream_set_marks(
                          stream, &(vw_mark){.kind = VW_MARK_MASK, .area = {0, 0, 4, 4}}, 1));
    expect_ok(shared, vw_clock_set_rate(vw_stream_clock(stream), random_int(1, 3)));
    rest();
    expect_ok(shared, vw_wall_resize(wall, random_int(0, SIDE), SIDE));
    expect_ok(shared, vw_wall_hit_test(wall, (vw_point){9, 9}, &hit));
    expect_ok(shared, vw_stream_get_stats(stream, &stats));
    expect_ok(shared, vw_stream_set_marks(stream, NULL, 0));
    expect_ok(shared, vw_tile_remove(wall, tile));
    vw_stream_destroy(passing);
    if (random_one_in(8))
        expect_ok(shared, vw_stream_flush(stream, VW_FLUSH_CLEAR_PICTURE));
}

static void edit(void *user)
{
    arena *shared = user;
    random_seed(STREAMS);
    while (!shared->stop)
        edit_once(shared, shared->walls[random_int(0, 1)],
                  shared->streams[random_int(0, STREAMS - 1)]);
}

static void take_snapshots(void *user)
{
    arena *shared = user;
    random_seed(STREAMS + 1);
    for (; !shared->stop; rest(), rest()) {
        vw_image image = {0};
        const vw_result result =
            random_one_in(2)
                ? vw_wall_snapshot(shared->walls[0], &image)
                : vw_wall_snapshot_stream(shared->walls[0], shared->streams[0], &image);
        expect_ok(shared,
                  result == VW_ERROR_STATE || result == VW_ERROR_DEVICE_LOST ? VW_OK : result);
        vw_image_free(&image);
    }
}

static void everything_at_once_ends_in_the_right_picture(void **state)
{
    (void)state;
    static arena shared;
    vw_wall_desc desc = test_wall_desc(SIDE, SIDE);
    desc.manual = false;
    desc.frame_rate = 200;
    for (int i = 0; i < 2; i++)
        shared.walls[i] = test_wall_from(&desc);
    os_thread *threads[STREAMS + 2];
    for (int i = 0; i < STREAMS; i++) {
        assert_ok(vw_stream_create(shared.walls[0],
                                   &(vw_stream_desc){.mode = (vw_stream_mode)(i % 2)},
                                   &shared.streams[i]));
        assert_ok(vw_tile_add(shared.walls[1], &(vw_tile_desc){.stream = shared.streams[i]}, NULL));
    }
    for (int i = 0; i < STREAMS + 2; i++)
        assert_ok(os_thread_start("racer",
                                  i < STREAMS    ? produce
                                  : i == STREAMS ? edit
                                                 : take_snapshots,
                                  &shared, &threads[i]));
    for (int loss = 0; loss < test_rounds(LOSSES); loss++) {
        vw_wall *wall = shared.walls[loss % 2];
        const vw_wall_stats before = test_wall_stats(wall);
        WAIT_UNTIL(test_wall_stats(wall).draws > before.draws + 30);
        assert_ok(vw_wall_simulate_loss(wall));
        WAIT_UNTIL(test_wall_stats(wall).recoveries > before.recoveries);
    }
    shared.stop = true;
    for (int i = 0; i < STREAMS + 2; i++)
        os_thread_join(threads[i]);
    assert_int_equal(shared.failures, 0);

    const vw_color green = {0, 255, 0, 255};
    for (int i = 0; i < STREAMS; i++) {
        assert_ok(vw_stream_flush(shared.streams[i], VW_FLUSH_CLEAR_PICTURE));
        test_push_color(shared.streams[i], 8, 8, green, 0);
    }
    for (int i = 0; i < 2; i++) {
        assert_ok(vw_wall_resize(shared.walls[i], SIDE, SIDE));
        /* Where the walls share a device, one may not have noticed the last loss yet. */
        vw_image image = {0};
        vw_result result = VW_OK;
        WAIT_UNTIL((result = vw_wall_snapshot(shared.walls[i], &image)) != VW_ERROR_DEVICE_LOST);
        assert_ok(result);
        assert_rect_color(&image, ((vw_rect){0, 0, SIDE, SIDE}), green, 0);
        vw_image_free(&image);
    }
    for (int i = 0; i < 2; i++)
        vw_wall_destroy(shared.walls[i]);
    for (int i = 0; i < STREAMS; i++)
        vw_stream_destroy(shared.streams[i]);
    assert_int_equal(shared.lent, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(everything_at_once_ends_in_the_right_picture)};
    return RUN_TESTS(tests, argc, argv);
}
