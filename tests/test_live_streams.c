/* Cameras on a made-up clock. */
#include "support/playback.h"

enum { FRAMES = 3000 };

typedef struct camera {
    double rate;        /* by its own clock */
    double speed;       /* of its clock */
    int jitter_ms;      /* that the network adds, at most */
    vw_time stall_from; /* nothing arrives for five seconds from then, and then all at once */
} camera;

typedef struct outcome {
    vw_time worst_wait;  /* from arrival to the screen */
    vw_time final_delay; /* from capture to the screen, the worst of the last 500 frames */
    int uneven;          /* frames of those that were skipped, or held over a refresh too long */
} outcome;

static outcome watch(camera source, vw_time max_latency)
{
    static vw_time captured[FRAMES];
    static vw_time arrives[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        captured[i] = tick_time(i, source.rate * source.speed);
        arrives[i] =
            MAX(captured[i] + random_int(0, source.jitter_ms) * MS, i ? arrives[i - 1] : 0);
        if (source.stall_from && arrives[i] >= source.stall_from)
            arrives[i] = MAX(arrives[i], source.stall_from + 5 * VW_SECOND);
    }
    playback play;
    playback_open(&play, 60, &(vw_stream_desc){.max_latency = max_latency});
    outcome seen = {0};
    vw_time last_change = 0;
    for (int tick = 0, next = 0, before = -1; before < FRAMES - 1; tick++) {
        const vw_time now = tick_time(tick, 60);
        for (; next < FRAMES && arrives[next] <= now; next++)
            push_numbered(play.stream, next, tick_time(next, source.rate));
        const int shown = playback_draw(&play, now);
        if (shown == before)
            continue;
        seen.worst_wait = MAX(seen.worst_wait, now - arrives[shown]);
        if (shown > FRAMES - 500) {
            seen.final_delay = MAX(seen.final_delay, now - captured[shown]);
            seen.uneven +=
                shown != before + 1 || now - last_change > tick_time(1, source.rate) + 17 * MS;
        }
        before = shown;
        last_change = now;
    }
    playback_close(&play);
    return seen;
}

static void latency_stays_bounded_when_the_clock_drifts(void **state)
{
    (void)state;
    const double speeds[] = {0.99, 1, 1.01, 1.2};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        test_context("speed %g", speeds[i]);
        const outcome seen = watch((camera){.rate = 25, .speed = speeds[i]}, 0);
        assert_in_range(seen.worst_wait, 0, 200 * MS);
        assert_in_range(seen.final_delay, 0, (speeds[i] < 1.1 ? 50 : 200) * MS);
        if (speeds[i] < 1.1)
            assert_int_equal(seen.uneven, 0);
    }
}

static void latency_returns_after_a_stall_and_a_burst(void **state)
{
    (void)state;
    const vw_time bounds[] = {60 * MS, 200 * MS, 2000 * MS};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        const outcome seen = watch((camera){25, 1.01, 0, 20 * VW_SECOND}, bounds[i]);
        assert_in_range(seen.worst_wait, 0, bounds[i]);
        assert_in_range(seen.final_delay, 0, 50 * MS);
    }
}

static void jitter_is_smoothed_out(void **state)
{
    (void)state;
    const outcome seen = watch((camera){.rate = 25, .speed = 1, .jitter_ms = 80}, 0);
    assert_in_range(seen.worst_wait, 0, 200 * MS);
    assert_in_range(seen.uneven, 0, 10);
}

static void a_source_faster_than_its_queue_still_moves(void **state)
{
    (void)state;
    playback play;
    playback_open(&play, 60, NULL);
    for (int tick = 0, next = 0; tick < 100; tick++) {
        for (int i = 0; i < 20; i++, next++)
            push_numbered(play.stream, next, next * MS * 4);
        assert_in_range(playback_draw(&play, tick_time(tick, 60)), next - 8, next - 1);
    }
    playback_close(&play);
}

static void a_paused_camera_holds_and_resumes_live(void **state)
{
    (void)state;
    playback play;
    playback_open(&play, 0, NULL);
    for (int i = 0; i < 100; i++) {
        push_numbered(play.stream, i, i * 40 * MS);
        assert_ok(vw_clock_set_paused(vw_stream_clock(play.stream), i >= 10 && i < 90));
        assert_int_equal(playback_draw(&play, i * 40 * MS), i >= 10 && i < 90 ? 9 : i);
    }
    playback_close(&play);
}

static void a_camera_that_stops_is_stale_until_it_resumes(void **state)
{
    (void)state;
    for (vw_time asked = 0; asked <= 500 * MS; asked += 500 * MS) {
        const vw_time limit = asked ? asked : 2 * VW_SECOND;
        playback play;
        playback_open(&play, 0, &(vw_stream_desc){.stale_after = asked});
        playback_draw(&play, -10 * VW_SECOND);
        push_numbered(play.stream, 0, VW_NO_TIME);
        playback_draw(&play, 0);
        playback_draw(&play, limit - 1);
        assert_int_equal(play.events.counts[VW_EVENT_STREAM_STALE], 0);
        playback_draw(&play, limit);
        assert_ptr_equal(play.events.last.stream, play.stream);
        assert_int_equal(playback_draw(&play, 9 * limit), 0);
        assert_int_equal(play.events.counts[VW_EVENT_STREAM_STALE], 1);
        assert_true(test_stream_stats(play.stream).stale);

        push_numbered(play.stream, 1, VW_NO_TIME);
        assert_int_equal(playback_draw(&play, 10 * limit), 1);
        assert_int_equal(play.events.counts[VW_EVENT_STREAM_RESUMED], 1);
        assert_false(test_stream_stats(play.stream).stale);
        playback_close(&play);
    }
}

static void memory_levels_off_when_fed_faster_than_shown(void **state)
{
    (void)state;
    enum { STREAMS = 64, TICKS = 60 };
    for (int minimised = 0; minimised < 2; minimised++) {
        vw_wall *wall = test_wall(64, 64);
        vw_stream *streams[STREAMS];
        for (int i = 0; i < STREAMS; i++)
            streams[i] = test_stream(wall);
        if (minimised)
            assert_ok(vw_wall_resize(wall, 0, 0));
        uint64_t most[2] = {0};
        for (int tick = 0; tick < TICKS; tick++) {
            uint64_t bytes = test_wall_stats(wall).gpu_memory_bytes;
            for (int i = 0; i < STREAMS; i++) {
                for (int burst = 0; burst < 5; burst++)
                    test_push_color(streams[i], 16, 16, (vw_color){0},
                                    (tick * 5 + burst) * 40 * MS);
                bytes += test_stream_stats(streams[i]).memory_bytes;
            }
            most[tick >= TICKS / 3] = MAX(most[tick >= TICKS / 3], bytes);
            assert_ok(vw_wall_draw(wall, tick_time(tick, 60)));
            assert_ok(vw_wall_finish(wall));
        }
        assert_in_range(most[1], 1, most[0]);
        assert_int_equal(test_wall_stats(wall).draws == 0, minimised);
        for (int i = 0; i < STREAMS; i++)
            vw_stream_destroy(streams[i]);
        vw_wall_destroy(wall);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(latency_stays_bounded_when_the_clock_drifts),
        TEST(latency_returns_after_a_stall_and_a_burst),
        TEST(jitter_is_smoothed_out),
        TEST(a_source_faster_than_its_queue_still_moves),
        TEST(a_paused_camera_holds_and_resumes_live),
        TEST(a_camera_that_stops_is_stale_until_it_resumes),
        TEST(memory_levels_off_when_fed_faster_than_shown),
    };
    return RUN_TESTS(tests, argc, argv);
}
