/* Files playing in real time: ends, loops, damage, and closing at awkward moments. */
#include "media/support/clips.h"

#include <stdatomic.h>

static uint64_t frames_decoded(vw_media *media)
{
    return stats_of(media).received + status_of(media)->skipped;
}

static void play_to_end(vw_wall *wall, vw_media *media)
{
    assert_ok(vw_media_set_paused(media, false));
    PLAY_UNTIL(wall, status_of(media)->state == VW_MEDIA_ENDED);
}

static void plays_at_its_own_speed_and_ends(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "short.mp4", 0);
    assert_string_equal(status_of(media)->codec, "h264");
    assert_near(status_of(media)->frame_rate, 25, 0);
    const vw_time began = os_now();
    play_to_end(wall, media);
    CHECK(os_now() - began >= VW_SECOND);
    assert_int_equal(frame_showing(wall, media), 24);
    assert_int_equal(frames_decoded(media), 25);
    assert_int_equal(status_of(media)->position, VW_SECOND);

    assert_ok(vw_media_seek(media, 20 * FRAME));
    CHECK(status_of(media)->state == VW_MEDIA_PLAYING);
    PLAY_UNTIL(wall, frames_decoded(media) == 30);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void a_pause_holds_the_picture_of_its_position(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media =
        open_media(wall, (vw_media_desc){.input = clip("numbered.mp4"), .loop = true});
    for (int round = 0; round < 5; round++) {
        play_for(wall, random_int(50, 150) * VW_MILLISECOND);
        nap(round % 2 ? 10 * FRAME : 0); /* a wall that falls behind */
        assert_ok(vw_media_set_paused(media, true));
        const vw_time position = status_of(media)->position;
        play_for(wall, 2 * FRAME);
        assert_int_equal(status_of(media)->position, position);
        assert_int_equal(frame_of(wall, media), position / FRAME);
        assert_ok(vw_media_step(media, 1));
        assert_int_equal(frame_of(wall, media), MIN(position / FRAME + 1, 99));
        assert_ok(vw_media_set_paused(media, false));
    }
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static vw_time checked_time_in_loop(vw_wall *wall, vw_media *media)
{
    const int frame = frame_showing(wall, media);
    const vw_time time = stats_of(media).pts;
    assert_int_equal(frame * FRAME, time % VW_SECOND);
    return time;
}

static void loops_lose_no_frame_and_no_time(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_media(wall, (vw_media_desc){.input = clip("short.mp4"), .loop = true});
    assert_ok(vw_media_set_speed(media, 3));
    PLAY_UNTIL(wall, checked_time_in_loop(wall, media) > 3 * VW_SECOND);
    CHECK(status_of(media)->state == VW_MEDIA_PLAYING);
    CHECK(frames_decoded(media) > 75 && status_of(media)->position <= VW_SECOND);

    assert_ok(vw_media_set_loop(media, false));
    play_to_end(wall, media);
    assert_int_equal(frame_showing(wall, media), 24);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void files_stay_in_step_through_loops(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(128, 48);
    vw_media *longer = open_still(wall, "numbered.mkv", 90 * FRAME);
    vw_media *shorter =
        open_media(wall, (vw_media_desc){.input = clip("short.mp4"), .in_step_with = longer});
    assert_ok(vw_media_set_loop(longer, true));
    assert_ok(vw_media_set_paused(shorter, false));
    PLAY_UNTIL(wall, stats_of(shorter).pts > 100 * FRAME && stats_of(longer).pts > 100 * FRAME);
    /* The shorter one has waited for the longer, rather than looping by itself. */
    const int second_lap = frame_showing(wall, shorter);
    assert_int_equal(stats_of(shorter).pts % (100 * FRAME), second_lap * FRAME);

    assert_ok(vw_media_set_paused(longer, true));
    const int frame = frame_of(wall, longer);
    assert_int_equal(frame_showing(wall, shorter), MIN(frame, 24));
    vw_media_close(shorter);
    vw_media_close(longer);
    vw_wall_destroy(wall);
}

static void joined_files_change_size_and_play_through(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "joined.ts", 0);
    assert_ok(vw_media_set_speed(media, 4));
    play_to_end(wall, media);
    assert_int_equal(frames_decoded(media), 50);
    assert_int_equal(stats_of(media).width, 96);
    assert_int_equal(status_of(media)->duration, 2 * VW_SECOND);

    assert_ok(vw_media_set_paused(media, true));
    assert_ok(vw_media_seek(media, 30 * FRAME));
    assert_int_equal(frame_of(wall, media), 5);
    assert_int_equal(stats_of(media).width, 96);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void assert_plays_in_part(vw_media_desc desc, uint64_t frames, const char *complaint)
{
    vw_wall *wall = test_wall(64, 48);
    test_context("%s", desc.input);
    desc.log = keep_log;
    vw_media *media = open_media(wall, desc);
    assert_ok(vw_media_set_speed(media, 20));
    play_to_end(wall, media);
    CHECK(frames_decoded(media) >= frames);
    const vw_media_status status = *status_of(media);
    CHECK(status.error == VW_ERROR_DATA && status.decode_errors > 0);
    assert_says(status.message, desc.input);
    assert_says(status.message, complaint);
    CHECK(log_has(status.message));
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void truncated_files_play_what_they_have(void **state)
{
    (void)state;
    static const char *const names[] = {"truncated.mp4", "truncated.mkv", "truncated.avi",
                                        "truncated.y4m"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_plays_in_part((vw_media_desc){.input = clip(names[i])}, 50, ": truncated at 2.");
    assert_plays_in_part((vw_media_desc){.input = clip("truncated.yuv"),
                                         .raw_format = VW_FORMAT_I420,
                                         .raw_width = 64,
                                         .raw_height = 48},
                         2, ": truncated at 0.1 s");
}

static void damaged_files_play_on_past_the_damage(void **state)
{
    (void)state;
    static const char *const names[] = {"damaged.mp4", "damaged.mkv", "damaged.ts"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_plays_in_part((vw_media_desc){.input = clip(names[i])}, 70, ": damaged at ");
}

typedef struct watcher {
    bool closes_at_end, blocks;
    atomic_bool entered, released, closed;
} watcher;

static void watch(void *user, const vw_media_event *event)
{
    watcher *seen = user;
    if (event->kind == VW_MEDIA_EVENT_CLOSED) {
        seen->closed = true;
        return;
    }
    seen->entered = true;
    while (seen->blocks && !seen->released)
        nap(VW_MILLISECOND);
    if (seen->closes_at_end && event->state == VW_MEDIA_ENDED)
        vw_media_close(event->media);
}

static void closes_from_its_own_callback(void **state)
{
    (void)state;
    static watcher seen = {.closes_at_end = true};
    vw_wall *wall = test_wall(64, 48);
    (void)open_media(wall, (vw_media_desc){.input = clip("short.mp4"),
                                           .start = 22 * FRAME,
                                           .on_event = watch,
                                           .user = &seen});
    PLAY_UNTIL(wall, seen.closed);
    vw_wall_destroy(wall);
}

typedef struct follower {
    vw_wall *wall;
    _Atomic(vw_media *) media;
} follower;

static void open_follower(void *user, const vw_media_event *event)
{
    follower *next = user;
    vw_media *opened = NULL;
    if (event->kind != VW_MEDIA_EVENT_STATE || next->media)
        return;
    const vw_media_desc desc = {.input = clip("numbered.mp4"), .in_step_with = event->media};
    /* The seek is for this very thread to serve. */
    if (vw_media_seek(event->media, 9 * FRAME) == VW_OK &&
        vw_media_open(next->wall, &desc, &opened) == VW_OK &&
        vw_media_wait(opened, VW_FOREVER) == VW_ERROR_TIMEOUT)
        next->media = opened;
}

static void a_callback_can_open_a_file_in_step(void **state)
{
    (void)state;
    static follower next;
    next.wall = test_wall(64, 48);
    vw_media *media = open_media(next.wall, (vw_media_desc){.input = clip("short.mp4"),
                                                            .paused = true,
                                                            .start = 7 * FRAME,
                                                            .on_event = open_follower,
                                                            .user = &next});
    PLAY_UNTIL(next.wall, next.media);
    assert_int_equal(frame_of(next.wall, next.media), 9);
    vw_media_close(media);
    vw_media_close(next.media);
    vw_wall_destroy(next.wall);
}

static void closes_while_its_callback_is_stuck(void **state)
{
    (void)state;
    static watcher seen = {.blocks = true};
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_media(
        wall, (vw_media_desc){.input = clip("short.mp4"), .on_event = watch, .user = &seen});
    PLAY_UNTIL(wall, seen.entered);
    vw_media_close(media);
    vw_wall_destroy(wall);
    CHECK(!seen.closed);
    seen.released = true;
    while (!seen.closed)
        nap(VW_MILLISECOND);
}

static void count_stops(void *stops, const vw_media_event *event)
{
    *(atomic_int *)stops += event->kind == VW_MEDIA_EVENT_STATE &&
                            event->state == VW_MEDIA_FAILED && event->result == VW_ERROR_CLOSED;
}

static void a_stop_raises_one_event_and_a_close_none(void **state)
{
    (void)state;
    static atomic_int stops;
    vw_wall *wall = test_wall(64, 48);
    for (vw_media_kind kind = VW_MEDIA_FILE; kind <= VW_MEDIA_CAMERA; kind++) {
        const vw_media_desc desc = {
            .input = clip("short.mp4"), .kind = kind, .on_event = count_stops, .user = &stops};
        stops = 0;
        vw_media_close(open_media(wall, desc));
        assert_int_equal(stops, 0);

        vw_media *media = open_media(wall, desc);
        vw_media_stop(media);
        PLAY_UNTIL(wall, stops);
        vw_media_stop(media);
        vw_media_close(media);
        assert_int_equal(stops, 1);
    }
    vw_wall_destroy(wall);
}

static void closes_at_any_moment(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *first = open_media(wall, (vw_media_desc){.input = clip("short.mp4"), .loop = true});
    for (int round = 0; round < test_rounds(30); round++) {
        vw_media *media = open_media(wall, (vw_media_desc){.input = clip("subtitled.mkv"),
                                                           .no_wait = true,
                                                           .in_step_with = first});
        play_for(wall, random_int(0, 30) * VW_MILLISECOND);
        assert_ok(vw_media_seek(media, random_int(0, 99) * FRAME));
        assert_ok(vw_media_set_paused(media, random_int(0, 1)));
        nap(random_int(0, 3) * VW_MILLISECOND);
        vw_media_close(media);
        assert_ok(vw_media_wait(first, PATIENCE));
    }
    vw_media_stop(first);
    assert_fails(vw_media_wait(first, PATIENCE), VW_ERROR_CLOSED, "Stopped");
    vw_media_close(first);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(plays_at_its_own_speed_and_ends),
                                       TEST(a_pause_holds_the_picture_of_its_position),
                                       TEST(loops_lose_no_frame_and_no_time),
                                       TEST(files_stay_in_step_through_loops),
                                       TEST(joined_files_change_size_and_play_through),
                                       TEST(truncated_files_play_what_they_have),
                                       TEST(damaged_files_play_on_past_the_damage),
                                       TEST(closes_from_its_own_callback),
                                       TEST(a_callback_can_open_a_file_in_step),
                                       TEST(closes_while_its_callback_is_stuck),
                                       TEST(a_stop_raises_one_event_and_a_close_none),
                                       TEST(closes_at_any_moment)};
    return RUN_TESTS(tests, argc, argv);
}
