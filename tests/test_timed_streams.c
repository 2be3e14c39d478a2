/* Files on a made-up clock. */
#include "support/image.h"
#include "support/playback.h"

#include <math.h>
#include <stdlib.h>

static const vw_stream_desc timed = {.mode = VW_STREAM_TIMED};
static const vw_color red = {255, 0, 0, 255};
static const vw_color blue = {0, 0, 255, 255};

/* Pushes as a decoder would: whenever there is room. Gives the next frame's number. */
static int refill(vw_stream *stream, const vw_time *pts, int next, int count)
{
    for (; next < count && vw_stream_wait_for_room(stream, 0) == VW_OK; next++)
        push_numbered(stream, next, pts[next]);
    return next;
}

static void repeats_and_late_frames_are_not_uploaded(void **state)
{
    (void)state;
    vw_wall_desc desc = test_wall_desc(64, 36);
    desc.restrictions |= VW_RESTRICT_NO_IN_PLACE;
    vw_wall *wall = test_wall_from(&desc);
    vw_stream *stream = NULL;
    assert_ok(vw_stream_create(wall, &timed, &stream));
    for (int i = 0; i < 4; i++)
        test_push_color(stream, 128, 72, i == 3 ? blue : red, i * 40 * MS);
    assert_ok(vw_wall_draw(wall, 0));
    const vw_wall_stats first = test_wall_stats(wall);
    assert_ok(vw_wall_draw(wall, 39 * MS));
    assert_int_equal(test_wall_stats(wall).draws, first.draws);
    assert_int_equal(test_wall_stats(wall).bytes_uploaded, first.bytes_uploaded);

    assert_ok(vw_wall_draw(wall, 120 * MS));
    assert_int_equal(test_stream_stats(stream).dropped, 2);
    assert_int_equal(test_stream_stats(stream).shown, 2);
    assert_near((double)(test_wall_stats(wall).bytes_uploaded - first.bytes_uploaded), 128 * 72 * 4,
                1024);
    vw_image image = test_snapshot(wall);
    assert_pixel(&image, 9, 9, blue, 0);
    vw_image_free(&image);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void variable_rates_play_exactly(void **state)
{
    (void)state;
    enum { COUNT = 120 };
    for (int known_rate = 0; known_rate <= 60; known_rate += 60) {
        /* No step is within a quarter of the one before, so no cadence applies. */
        vw_time pts[COUNT] = {7 * VW_SECOND};
        for (int i = 1; i < COUNT; i++)
            pts[i] = pts[i - 1] + (i % 2 ? random_int(5, 30) : random_int(45, 1600)) * MS + 1;
        playback play;
        playback_open(&play, known_rate, &timed);
        for (int tick = 0, next = 0, due = 0; due < COUNT - 1; tick++) {
            next = refill(play.stream, pts, next, COUNT);
            while (due + 1 < COUNT && pts[due + 1] - pts[0] <= tick_time(tick, 60))
                due++;
            assert_int_equal(playback_draw(&play, tick_time(tick, 60)), due);
        }
        playback_close(&play);
    }
}

enum { CADENCE_FRAMES = 400, SETTLING_FRAMES = 12 };

/* How often a frame is held for another number of refreshes than the one `cycle` frames before. */
static int cadence_breaks(playback *play, int *tick, double frame_rate, int cycle, vw_time phase)
{
    static vw_time pts[CADENCE_FRAMES];
    int holds[CADENCE_FRAMES] = {0};
    /* Containers round to milliseconds, and a sound card's position wobbles. */
    for (int i = 0; i < CADENCE_FRAMES; i++)
        pts[i] = (tick_time(i, frame_rate) + MS / 2) / MS * MS;
    assert_ok(vw_stream_flush(play->stream, VW_FLUSH_CLEAR_PICTURE));
    const vw_time start = tick_time(*tick, 60);
    for (int next = 0, shown = 0; shown < CADENCE_FRAMES - 1; *tick += 1) {
        const vw_time now = tick_time(*tick, 60);
        const vw_time position = now - start + phase;
        next = refill(play->stream, pts, next, CADENCE_FRAMES);
        assert_ok(vw_clock_set(vw_stream_clock(play->stream),
                               position + random_int(-500, 500) * 1000, ORIGIN + now));
        shown = playback_draw(play, now + random_int(-500, 500) * 1000);
        if (shown >= 0 && !holds[shown]++)
            assert_in_range(position - pts[shown] + 15 * MS, 0, 45 * MS);
    }
    int breaks = 0;
    for (int i = SETTLING_FRAMES + cycle; i < CADENCE_FRAMES - 1; i++)
        breaks += holds[i] != holds[i - cycle] || fabs(holds[i] - 60 / frame_rate) >= 1;
    return breaks;
}

static void cadence_holds_despite_jitter(void **state)
{
    (void)state;
    playback play;
    playback_open(&play, 60, &timed);
    int tick = 0;
    for (vw_time phase = 0; phase < 17 * MS; phase += MS * 14 / 10) {
        test_context("phase %d us", (int)(phase / 1000));
        assert_int_equal(cadence_breaks(&play, &tick, 24, 2, phase), 0);
        assert_int_equal(cadence_breaks(&play, &tick, 30, 1, phase), 0);
        assert_int_equal(cadence_breaks(&play, &tick, 60, 1, phase), 0);
        /* In 17 s these drift 17 ms apart: two slips of half a refresh, each seen twice. */
        assert_in_range(cadence_breaks(&play, &tick, 24000 / 1001.0, 2, phase), 1, 6);
    }
    playback_close(&play);
}

enum { ODD_FRAMES = 150 };

static void assert_plays_at_25(playback *play, int *tick, vw_stream_mode mode, const vw_time *pts)
{
    assert_ok(vw_stream_flush(play->stream, VW_FLUSH_CLEAR_PICTURE));
    const int start = *tick;
    for (int next = 0; *tick - start < ODD_FRAMES * 4; *tick += 1) {
        const int due = (*tick - start) / 4;
        next = refill(play->stream, pts, next, mode == VW_STREAM_LIVE ? due + 1 : ODD_FRAMES);
        const int shown = playback_draw(play, *tick * 10 * MS);
        if (abs(shown - due) > 1)
            FAIL("frame %d shows when %d is due", shown, due);
    }
}

static void odd_timestamps_neither_freeze_nor_race(void **state)
{
    (void)state;
    const vw_time hours = 36000 * VW_SECOND;
    for (vw_stream_mode mode = VW_STREAM_LIVE; mode <= VW_STREAM_TIMED; mode++) {
        playback play;
        playback_open(&play, 0, &(vw_stream_desc){.mode = mode});
        int tick = 0;
        for (int kind = 0; kind < 9; kind++) {
            vw_time pts[ODD_FRAMES];
            for (int i = 0; i < ODD_FRAMES; i++) {
                const int64_t wrap = INT64_C(1) << (32 + kind % 2);
                const vw_time plain = i * 40 * MS;
                const vw_time kinds[] = {
                    (wrap - 180000 + i * 3600) % wrap * 100000 / 9,
                    (wrap - 180000 + i * 3600) % wrap * 100000 / 9,
                    plain + (i >= 50 ? hours : 0),
                    plain - (i >= 50 ? hours : 0),
                    i % 5 == 4 ? plain - 40 * MS : plain,
                    i % 7 > 3 ? VW_NO_TIME : plain,
                    i < 60 ? VW_NO_TIME : plain + hours,
                    0,
                    plain % (400 * MS),
                };
                pts[i] = kinds[kind];
            }
            test_context("mode %d, kind %d", mode, kind);
            assert_plays_at_25(&play, &tick, mode, pts);
        }
        playback_close(&play);
    }
}

static void push_run(vw_stream *stream, int first, int count)
{
    for (int i = first; i < first + count; i++)
        push_numbered(stream, i, i * 100 * MS);
}

static void pause_rate_and_flush(void **state)
{
    (void)state;
    playback play;
    playback_open(&play, 0, &(vw_stream_desc){.mode = VW_STREAM_TIMED, .queue_length = 32});
    vw_clock *clock = vw_stream_clock(play.stream);
    push_run(play.stream, 0, 20);
    assert_int_equal(playback_draw(&play, 0), 0);
    assert_ok(vw_clock_set_paused(clock, true));
    assert_int_equal(playback_draw(&play, 150 * MS), 1);
    assert_int_equal(playback_draw(&play, 9000 * MS), 1);
    assert_int_equal(vw_clock_position(clock, ORIGIN + 9000 * MS), 150 * MS);

    assert_ok(vw_clock_set_paused(clock, false));
    assert_ok(vw_clock_set_rate(clock, 2));
    assert_int_equal(playback_draw(&play, 10000 * MS), 1);
    assert_int_equal(playback_draw(&play, 10024 * MS), 1);
    assert_int_equal(playback_draw(&play, 10025 * MS), 2);
    assert_int_equal(playback_draw(&play, 10225 * MS), 6);

    /* A seek while paused shows the new place, and stays there. */
    assert_ok(vw_clock_set_paused(clock, true));
    assert_ok(vw_stream_flush(play.stream, VW_FLUSH_KEEP_PICTURE));
    assert_int_equal(test_stream_stats(play.stream).flushed, 13);
    assert_int_equal(playback_draw(&play, 11000 * MS), 6);
    push_run(play.stream, 500, 3);
    assert_int_equal(playback_draw(&play, 12000 * MS), 500);
    assert_int_equal(playback_draw(&play, 13000 * MS), 500);
    assert_int_equal(test_stream_stats(play.stream).next_pts, 50100 * MS);
    playback_close(&play);
}

static void streams_share_the_callers_clock(void **state)
{
    (void)state;
    vw_clock *clock = NULL;
    assert_ok(vw_clock_create(&clock));
    const vw_stream_desc desc = {.mode = VW_STREAM_TIMED, .queue_length = 32, .clock = clock};
    playback play;
    playback_open(&play, 0, &desc);
    vw_stream *late = NULL;
    assert_ok(vw_stream_create(play.wall, &desc, &late));
    vw_clock_destroy(clock);

    push_run(play.stream, 0, 30);
    assert_ok(vw_clock_set(clock, 200 * MS, ORIGIN));
    assert_int_equal(playback_draw(&play, 1000 * MS), 12);
    push_run(late, 0, 30);
    assert_int_equal(playback_draw(&play, 1100 * MS), 13);
    assert_int_equal(shown_number(late), 13);
    assert_ok(vw_clock_set(clock, 2500 * MS, VW_NO_TIME));
    assert_int_equal(playback_draw(&play, 1110 * MS), 25);
    assert_int_equal(shown_number(late), 25);
    vw_stream_destroy(late);
    playback_close(&play);
}

static void a_stalled_producer_goes_on_but_a_late_wall_catches_up(void **state)
{
    (void)state;
    playback play;
    playback_open(&play, 0, &timed);
    push_run(play.stream, 0, 1);
    assert_int_equal(playback_draw(&play, 0), 0);
    push_run(play.stream, 1, 4);
    assert_int_equal(playback_draw(&play, 5000 * MS), 1);
    assert_int_equal(playback_draw(&play, 5100 * MS), 2);

    assert_int_equal(playback_draw(&play, 7000 * MS), 4);
    push_run(play.stream, 5, 4);
    assert_int_equal(playback_draw(&play, 7010 * MS), 8);
    playback_close(&play);
}

static void the_picture_is_kept_or_cleared_as_asked(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 36);
    vw_stream *stream = test_stream(wall);
    test_push_color(stream, 16, 9, red, VW_NO_TIME);
    assert_wall_color(wall, red);
    assert_ok(vw_stream_flush(stream, VW_FLUSH_KEEP_PICTURE));
    assert_ok(vw_wall_resize(wall, 128, 72));
    assert_wall_color(wall, red);
    assert_ok(vw_stream_flush(stream, VW_FLUSH_CLEAR_PICTURE));
    assert_wall_color(wall, (vw_color){0, 0, 0, 255});
    test_push_color(stream, 32, 18, blue, VW_NO_TIME);
    assert_wall_color(wall, blue);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void the_host_learns_what_was_presented(void **state)
{
    (void)state;
    playback play;
    playback_open(&play, 0, &(vw_stream_desc){.mode = VW_STREAM_TIMED, .user = &play});
    assert_ok(vw_wall_resize(play.wall, 8, 8));
    push_run(play.stream, 3, 4);
    playback_draw(&play, 0);
    playback_draw(&play, 50 * MS);
    playback_draw(&play, 210 * MS);
    assert_int_equal(play.events.counts[VW_EVENT_FRAME_PRESENTED], 2);
    assert_int_equal(play.events.last.pts, 500 * MS);
    assert_int_equal(play.events.last.time, ORIGIN + 210 * MS);
    assert_ptr_equal(play.events.last.stream, play.stream);
    assert_ptr_equal(play.events.last.stream_user, &play);
    assert_int_equal(test_stream_stats(play.stream).shown_at, ORIGIN + 210 * MS);
    assert_fails(vw_wall_draw(play.wall, ORIGIN), VW_ERROR_ARGUMENT, "time");
    playback_close(&play);
}

static void a_snapshot_before_the_first_draw_starts_no_clock(void **state)
{
    (void)state;
    playback test;
    playback_open(&test, 0, &(vw_stream_desc){.mode = VW_STREAM_TIMED});
    for (int i = 0; i < 4; i++)
        push_numbered(test.stream, i, 40 * MS * i);
    vw_image image;
    assert_ok(vw_wall_snapshot_stream(test.wall, test.stream, &image));
    vw_image_free(&image);
    assert_int_equal(playback_draw(&test, 0), 0);
    assert_int_equal(playback_draw(&test, 40 * MS), 1);
    playback_close(&test);
}

static void centuries_of_gaps_do_not_overflow(void **state)
{
    (void)state;
    playback test;
    playback_open(&test, 0, &(vw_stream_desc){.max_gap = VW_FOREVER});
    for (int i = 0; i < 400; i++) {
        push_numbered(test.stream, i, VW_SECOND * 3600 * 24 * 360 * (i % 2));
        playback_draw(&test, i * VW_SECOND);
    }
    assert_in_range(shown_number(test.stream), 398, 399);
    playback_close(&test);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(repeats_and_late_frames_are_not_uploaded),
        TEST(variable_rates_play_exactly),
        TEST(cadence_holds_despite_jitter),
        TEST(odd_timestamps_neither_freeze_nor_race),
        TEST(pause_rate_and_flush),
        TEST(streams_share_the_callers_clock),
        TEST(a_stalled_producer_goes_on_but_a_late_wall_catches_up),
        TEST(the_picture_is_kept_or_cleared_as_asked),
        TEST(the_host_learns_what_was_presented),
        TEST(a_snapshot_before_the_first_draw_starts_no_clock),
        TEST(centuries_of_gaps_do_not_overflow),
    };
    return RUN_TESTS(tests, argc, argv);
}
