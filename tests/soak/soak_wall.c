/* Sixty-four streams on a wall with its own thread, for VIDWALL_SOAK_MINUTES. Each minute has the
 * same troubles and ends calm, and what is measured then must not grow. */
#include "media/support/servers.h"
#include "soak/producers.h"
#include "soak/usage.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PRODUCERS = 60, CAMERAS = 4, RATE = 10, CLIP_FRAMES = 200, WIDTH = 256, HEIGHT = 144 };
enum { RESIDENT, HEAP, GPU, FRAMES, DESCRIPTORS, THREADS, LATENCY, CAMERA_LAG, MEASURES };

static const struct {
    const char *name;
    long allowed_growth;
} measures[MEASURES] = {{"resident KiB", 8192}, {"heap KiB", 1024},    {"GPU KiB", 1024},
                        {"frames KiB", 2048},   {"descriptors", 0},    {"threads", 0},
                        {"latency ms", 50},     {"camera lag ms", 200}};

typedef struct soak {
    vw_wall *wall;
    producer producers[PRODUCERS];
    server rtsp;
    /* The first watches a camera that is never touched, and the others one that keeps dying. */
    vw_media *cameras[CAMERAS];
    pid_t steady, flaky;
    vw_time first_frame_due;
    uint64_t losses, resizes, reconnects;
} soak;

static int compare_longs(const void *a, const void *b)
{
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

static long median(long *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_longs);
    return values[count / 2];
}

static void produce_for_a_second(soak *run)
{
    const vw_time start = vw_now();
    for (int tick = 1; tick <= RATE; tick++) {
        for (int i = 0; i < PRODUCERS; i++)
            producer_give(&run->producers[i]);
        os_sleep_until(start + tick * VW_SECOND / RATE);
    }
}

static void open_camera(soak *run, int index)
{
    vw_media_close(run->cameras[index]);
    const char *url = camera_url(&run->rtsp, index ? "flaky" : "steady");
    run->cameras[index] = open_media(run->wall, (vw_media_desc){.input = url});
}

static void make_trouble(soak *run, int minute, int second)
{
    producer_change(&run->producers[random_int(0, PRODUCERS - 1)], run->wall);
    if (second % 5 == 0)
        producer_restart(&run->producers[random_int(0, PRODUCERS - 1)], run->wall);
    if (second % 6 == 1) {
        assert_ok(vw_wall_resize(run->wall, random_int(64, 320), random_int(64, 180)));
        run->resizes++;
    }
    if (second % 20 == 2) {
        assert_ok(vw_wall_simulate_loss(run->wall));
        run->losses++;
    }
    if (second == 3)
        kill_process(run->flaky);
    if (second == 6)
        run->flaky = start_camera(&run->rtsp, "flaky", minute % 2 ? "numbered.mp4" : "camera.mp4");
    if (second == 30)
        open_camera(run, CAMERAS - 1);
}

static bool all_is_well(soak *run)
{
    for (int i = 0; i < CAMERAS; i++)
        if (status_of(run->cameras[i])->state != VW_MEDIA_PLAYING)
            return false;
    return test_wall_stats(run->wall).recoveries == run->losses;
}

static void await_calm(soak *run)
{
    assert_ok(vw_wall_resize(run->wall, WIDTH, HEIGHT));
    for (int second = 0; second < 5 || !all_is_well(run); second++) {
        CHECK(second < 60);
        produce_for_a_second(run);
    }
}

/* How much later than at first the steady camera's frames show, by the numbers drawn in them. */
static long camera_lag_ms(soak *run)
{
    const vw_time loop = CLIP_FRAMES * FRAME;
    const vw_time due = vw_now() - frame_showing(run->wall, run->cameras[0]) * FRAME;
    run->first_frame_due = run->first_frame_due ? run->first_frame_due : due;
    const vw_time lag = (due - run->first_frame_due + loop + loop / 2) % loop - loop / 2;
    return (long)(lag / VW_MILLISECOND);
}

static void measure(soak *run, long values[MEASURES])
{
    long latencies[PRODUCERS + CAMERAS];
    for (int i = 0; i < PRODUCERS + CAMERAS; i++) {
        const vw_stream_stats stats = i < PRODUCERS ? test_stream_stats(run->producers[i].stream)
                                                    : stats_of(run->cameras[i - PRODUCERS]);
        CHECK(stats.error == VW_OK && stats.shown_at > vw_now() - 5 * VW_SECOND);
        latencies[i] = (long)(stats.latency / VW_MILLISECOND);
        values[FRAMES] += (long)(stats.memory_bytes / 1024);
    }
    values[LATENCY] = median(latencies, COUNT_OF(latencies));
    values[GPU] = (long)(test_wall_stats(run->wall).gpu_memory_bytes / 1024);
    values[RESIDENT] = resident_kib();
    values[HEAP] = heap_kib();
    values[DESCRIPTORS] = open_descriptors();
    values[THREADS] = running_threads();
    values[CAMERA_LAG] = camera_lag_ms(run);
}

static void run_a_minute(soak *run, int minute, long values[MEASURES])
{
    test_context("minute %d", minute + 1);
    test_watchdog(300);
    for (int second = 0; second < 55; second++) {
        make_trouble(run, minute, second);
        produce_for_a_second(run);
    }
    await_calm(run);
    measure(run, values);
    printf("%6d", minute + 1);
    for (int i = 0; i < MEASURES; i++)
        printf("%15ld", values[i]);
    printf("\n");
    (void)fflush(stdout);
}

static long median_of_minutes(long (*samples)[MEASURES], int count, int which)
{
    long *values = calloc((size_t)count, sizeof *values);
    CHECK(values);
    for (int i = 0; i < count; i++)
        values[i] = samples[i][which];
    const long result = median(values, (size_t)count);
    free(values);
    return result;
}

/* Compares the second quarter, by which pools have filled, with the last. */
static void assert_flat(long (*samples)[MEASURES], int minutes)
{
    const int quarter = minutes / 4;
    bool flat = true;
    for (int i = 0; i < MEASURES; i++) {
        const long early = median_of_minutes(samples + quarter, quarter, i);
        const long late = median_of_minutes(samples + minutes - quarter, quarter, i);
        const bool grew = late > early + measures[i].allowed_growth;
        printf("%s: %ld, then %ld%s\n", measures[i].name, early, late, grew ? "  GREW" : "");
        flat &= !grew;
    }
    CHECK(flat);
}

static void begin(soak *run)
{
    start_server(&run->rtsp);
    run->steady = start_camera(&run->rtsp, "steady", "camera-hevc.mp4");
    run->flaky = start_camera(&run->rtsp, "flaky", "camera.mp4");
    run->wall = test_wall_from(
        &(vw_wall_desc){.width = WIDTH, .height = HEIGHT, .frame_rate = 2 * RATE, .log = test_log});
    for (int i = 0; i < PRODUCERS; i++)
        producer_restart(&run->producers[i], run->wall);
    for (int i = 0; i < CAMERAS; i++)
        open_camera(run, i);
    await_calm(run);
}

static void end(soak *run)
{
    for (int i = 0; i < CAMERAS; i++) {
        run->reconnects += status_of(run->cameras[i])->reconnects;
        vw_media_close(run->cameras[i]);
    }
    for (int i = 0; i < PRODUCERS; i++)
        producer_stop(&run->producers[i]);
    vw_wall_destroy(run->wall);
    kill_process(run->steady);
    kill_process(run->flaky);
    kill_process(run->rtsp.process);
}

static void memory_handles_and_latency_stay_flat(void **state)
{
    (void)state;
    const char *setting = getenv("VIDWALL_SOAK_MINUTES");
    const int minutes = setting ? (int)strtol(setting, NULL, 10) : 30;
    if (minutes < 4)
        FAIL("a trend takes at least 4 minutes to show");
    long(*samples)[MEASURES] = calloc((size_t)minutes, sizeof *samples);
    CHECK(samples);
    soak run = {0};
    begin(&run);
    printf("minute");
    for (int i = 0; i < MEASURES; i++)
        printf("%15s", measures[i].name);
    printf("\n");
    for (int minute = 0; minute < minutes; minute++)
        run_a_minute(&run, minute, samples[minute]);
    end(&run);
    printf("%d losses, %d resizes and %d reconnects, in %ld s of CPU\n", (int)run.losses,
           (int)run.resizes, (int)run.reconnects, clock() / CLOCKS_PER_SEC);
    assert_flat(samples, minutes);
    CHECK(run.reconnects >= (uint64_t)minutes * (CAMERAS - 2));
    free(samples);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(memory_handles_and_latency_stay_flat)};
    return RUN_TESTS(tests, argc, argv);
}
