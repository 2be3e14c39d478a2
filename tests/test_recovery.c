/* Lost devices and surfaces, and GPU memory running out, on a made-up clock. */
#include "support/events.h"
#include "support/faulty_gpu.h"
#include "support/image.h"
#include "support/wall.h"

#include <string.h>

#define MS VW_MILLISECOND
#define HEALTHY (11 * VW_SECOND)

static const vw_color red = {255, 0, 0, 255};
static const vw_color blue = {0, 0, 255, 255};

/* A paused file and a camera in a window, with a label. */
typedef struct rig {
    vw_wall *wall;
    vw_stream *file, *camera;
    event_log events;
    vw_time now;
} rig;

static char last_warning[OS_MESSAGE_BYTES];

static void note_warning(void *user, vw_log_level level, const char *message)
{
    if (level == VW_LOG_WARNING)
        strncpy(last_warning, message, sizeof last_warning - 1);
    test_log(user, level, message);
}

static vw_wall_desc rig_desc(rig *self)
{
    vw_wall_desc desc = test_wall_desc(0, 0);
    desc.window = faulty_window();
    desc.restrictions |= VW_RESTRICT_NO_IN_PLACE;
    desc.on_event = count_event;
    desc.log = note_warning;
    desc.user = &self->events;
    return desc;
}

static vw_result draw_after(rig *self, vw_time delay)
{
    self->now += delay;
    return vw_wall_draw(self->wall, self->now);
}

static void rig_open(rig *self, bool with_label)
{
    faulty_reset();
    *self = (rig){0};
    const vw_wall_desc desc = rig_desc(self);
    self->wall = test_wall_from(&desc);
    assert_ok(
        vw_stream_create(self->wall, &(vw_stream_desc){.mode = VW_STREAM_TIMED}, &self->file));
    self->camera = test_stream(self->wall);
    assert_ok(vw_clock_set_paused(vw_stream_clock(self->file), true));
    test_push_color(self->file, 32, 36, red, 0);
    test_push_color(self->file, 32, 36, blue, 40 * MS);
    test_push_color(self->camera, 32, 36, blue, VW_NO_TIME);
    if (with_label)
        assert_ok(vw_overlay_add(self->wall, &(vw_overlay_desc){.text = "Gate"}, NULL));
    assert_ok(draw_after(self, 0));
}

static void rig_close(rig *self)
{
    vw_stream_destroy(self->file);
    vw_stream_destroy(self->camera);
    vw_wall_destroy(self->wall);
    assert_int_equal(self->events.counts[VW_EVENT_DESTROYED], 1);
    assert_int_equal(faulty_live_objects(), 0);
    faulty_reset();
}

static void assert_screen_shows(vw_color left, vw_color right)
{
    vw_image screen = faulty_screen();
    assert_pixel(&screen, 8, 30, left, 0);
    assert_pixel(&screen, screen.width - 8, 30, right, 0);
    vw_image_free(&screen);
}

static void the_picture_returns_by_itself(void **state)
{
    (void)state;
    rig test;
    rig_open(&test, true);
    vw_image before = faulty_screen();
    vw_frame acquired = {.format = VW_FORMAT_RGBX, .width = 32, .height = 36, .pts = VW_NO_TIME};
    vw_buffer *buffer = NULL;
    assert_ok(vw_stream_acquire(test.camera, &acquired, &buffer));

    faulty_kill_devices();
    assert_fails(draw_after(&test, MS), VW_ERROR_DEVICE_LOST, "lost");
    assert_non_null(strstr(last_warning, "injected fault"));
    assert_int_equal(test.events.counts[VW_EVENT_DEVICE_LOST], 1);
    assert_int_equal(test_wall_stats(test.wall).state, VW_WALL_LOST);
    assert_int_equal(faulty_live_objects(), 0);
    assert_int_equal(test_wall_stats(test.wall).gpu_memory_bytes, 0);

    const int presents = faulty_presents();
    assert_ok(draw_after(&test, MS));
    assert_int_equal(faulty_presents(), presents + 1);
    assert_int_equal(test.events.counts[VW_EVENT_DEVICE_RESTORED], 1);
    assert_int_equal(test_wall_stats(test.wall).state, VW_WALL_RUNNING);
    assert_int_equal(test_wall_stats(test.wall).recoveries, 1);
    vw_image after = faulty_screen();
    assert_images_match(&after, &before, 0);

    memset(acquired.planes[0], 255, acquired.lengths[0]);
    assert_ok(vw_stream_commit(test.camera, &acquired, buffer));
    vw_buffer_release(buffer);
    assert_ok(draw_after(&test, MS));
    assert_screen_shows(red, (vw_color){255, 255, 255, 255});
    vw_image_free(&before);
    vw_image_free(&after);
    rig_close(&test);
}

static void resize_window(int32_t width)
{
    os_window_state window = faulty_window_state();
    window.width = width;
    faulty_set_window_state(window);
}

/* Plays, resizes and takes a snapshot, ending as it began. Any step may fail. */
static void eventful_scene(rig *self)
{
    test_push_color(self->camera, 32, 36, red, VW_NO_TIME);
    resize_window(80);
    (void)draw_after(self, MS);
    test_push_color(self->camera, 32, 36, blue, VW_NO_TIME);
    resize_window(64);
    vw_image snapshot = {0};
    (void)vw_wall_snapshot(self->wall, &snapshot);
    vw_image_free(&snapshot);
}

/* The scene starts from a loss, so its first calls are those of recovery. */
static void fail_every_call_with(vw_result error)
{
    rig test;
    rig_open(&test, true);
    vw_image expected = faulty_screen();
    int nth = 0;
    for (bool fired = true; fired;) {
        test_context("call %d fails", ++nth);
        test_watchdog(60);
        assert_ok(vw_wall_simulate_loss(test.wall));
        assert_fails(draw_after(&test, HEALTHY), VW_ERROR_DEVICE_LOST, "lost");
        assert_int_equal(faulty_live_objects(), 0);
        faulty_fail_call(nth, error);
        eventful_scene(&test);
        fired = faulty_disarm();
        if (draw_after(&test, VW_SECOND) != VW_OK)
            assert_ok(draw_after(&test, VW_SECOND));
        vw_image screen = faulty_screen();
        assert_images_match(&screen, &expected, 0);
        vw_image_free(&screen);
        assert_int_equal(test_stream_stats(test.camera).error, VW_OK);
    }
    assert_in_range(nth, 20, 100);
    assert_int_equal(test.events.counts[VW_EVENT_DEVICE_LOST], test_wall_stats(test.wall).losses);
    vw_image_free(&expected);
    rig_close(&test);
}

static void any_call_may_lose_the_device(void **state)
{
    (void)state;
    fail_every_call_with(VW_ERROR_DEVICE_LOST);
}

static void any_call_may_run_out_of_memory(void **state)
{
    (void)state;
    fail_every_call_with(VW_ERROR_MEMORY);
}

static void a_failed_creation_leaves_nothing(void **state)
{
    (void)state;
    rig test = {0};
    const vw_wall_desc desc = rig_desc(&test);
    for (int nth = 1; !test.wall; nth++) {
        faulty_reset();
        faulty_set_adapters(true, false);
        faulty_fail_call(nth, VW_ERROR_DEVICE_LOST);
        const vw_result result = vw_wall_create(&desc, &test.wall);
        assert_int_equal(result, faulty_disarm() ? VW_ERROR_DEVICE_LOST : VW_OK);
        assert_int_equal(faulty_live_objects() > 0, result == VW_OK);
    }
    rig_close(&test);
}

static void a_lost_surface_is_made_again(void **state)
{
    (void)state;
    rig test;
    rig_open(&test, false);
    test_push_color(test.camera, 32, 36, red, VW_NO_TIME);
    faulty_fail_call(2, VW_ERROR_SURFACE_LOST);
    assert_fails(draw_after(&test, MS), VW_ERROR_SURFACE_LOST, "injected");
    assert_ok(draw_after(&test, MS));
    assert_screen_shows(red, red);
    assert_int_equal(test_wall_stats(test.wall).losses, 0);
    rig_close(&test);
}

/* Draws a hundred times a second until the wall runs, or for `limit`. Gives how long that took. */
static vw_time run_until_restored(rig *self, vw_time limit)
{
    const vw_time start = self->now;
    while (draw_after(self, 10 * MS) != VW_OK && self->now - start < limit) {
    }
    return self->now - start;
}

static void it_retries_gently_and_takes_another_adapter(void **state)
{
    (void)state;
    rig test;
    rig_open(&test, false);
    assert_string_equal(test_wall_stats(test.wall).adapter.name, FAULTY_GPU_NAME);
    faulty_set_adapters(false, false);
    faulty_kill_devices();
    run_until_restored(&test, 60 * VW_SECOND);
    assert_in_range(faulty_attempts(), 10, 30);
    assert_int_equal(test.events.counts[VW_EVENT_DEVICE_LOST], 1);
    vw_image image;
    assert_fails(vw_wall_snapshot(test.wall, &image), VW_ERROR_DEVICE_LOST, "lost");
    test_push_color(test.camera, 32, 36, red, VW_NO_TIME);

    faulty_set_adapters(false, true);
    assert_in_range(run_until_restored(&test, 60 * VW_SECOND), 0, 4010 * MS);
    assert_int_equal(test_wall_stats(test.wall).adapter.kind, VW_ADAPTER_SOFTWARE);
    assert_screen_shows(red, red);

    faulty_set_adapters(true, true);
    assert_fails(draw_after(&test, 31 * VW_SECOND), VW_ERROR_DEVICE_LOST, "lost");
    assert_ok(draw_after(&test, MS));
    assert_string_equal(test_wall_stats(test.wall).adapter.name, FAULTY_GPU_NAME);
    rig_close(&test);
}

static void a_device_that_keeps_dying_is_not_hammered(void **state)
{
    (void)state;
    rig test;
    rig_open(&test, false);
    /* Stripes that only the quick filter lets through. */
    uint8_t stripes[128];
    for (size_t x = 0; x < sizeof stripes; x++)
        stripes[x] = x % 4 == 1 || x % 4 == 2 ? 255 : 0;
    assert_ok(vw_stream_push(test.camera, &(vw_frame){.format = VW_FORMAT_GREY,
                                                      .width = 128,
                                                      .height = 1,
                                                      .planes = {stripes},
                                                      .range = VW_RANGE_FULL,
                                                      .aspect_width = 1,
                                                      .aspect_height = 144}));
    vw_time outage = 0;
    for (int loss = 1; loss <= 6; loss++) {
        faulty_kill_devices();
        const vw_time before = outage;
        outage = run_until_restored(&test, 60 * VW_SECOND);
        assert_true(outage > before);
        assert_ok(draw_after(&test, 9 * VW_SECOND));
        assert_int_equal(test.events.counts[VW_EVENT_QUALITY_LOWERED], loss >= 4);
    }
    assert_true(test_wall_stats(test.wall).quality_lowered);
    assert_screen_shows(red, (vw_color){255, 255, 255, 255});

    assert_ok(draw_after(&test, VW_SECOND));
    assert_false(test_wall_stats(test.wall).quality_lowered);
    vw_image screen = faulty_screen();
    assert_pixel(&screen, 56, 30, ((vw_color){128, 128, 128, 255}), 1);
    vw_image_free(&screen);
    faulty_kill_devices();
    assert_int_equal(run_until_restored(&test, 60 * VW_SECOND), 20 * MS);
    rig_close(&test);
}

static void walls_that_share_a_device_recover_together(void **state)
{
    (void)state;
    faulty_reset();
    faulty_share_one_device();
    vw_wall *walls[2] = {test_wall(8, 8), test_wall(8, 8)};
    assert_ok(vw_wall_simulate_loss(walls[0]));
    for (int i = 0; i < 4; i++)
        assert_int_equal(vw_wall_draw(walls[i % 2], i), i < 2 ? VW_ERROR_DEVICE_LOST : VW_OK);

    /* The first cannot have a new device until the second has let go of the dead one. */
    faulty_kill_devices();
    assert_fails(vw_wall_draw(walls[0], HEALTHY), VW_ERROR_DEVICE_LOST, "lost");
    assert_fails(vw_wall_draw(walls[0], HEALTHY + VW_SECOND), VW_ERROR_DEVICE_LOST, "lost");
    assert_fails(vw_wall_draw(walls[1], HEALTHY), VW_ERROR_DEVICE_LOST, "lost");
    assert_int_equal(faulty_live_devices(), 0);
    for (int i = 0; i < 2; i++) {
        assert_ok(vw_wall_draw(walls[i], 2 * HEALTHY));
        assert_int_equal(test_wall_stats(walls[i]).recoveries, 2);
    }
    vw_wall_destroy(walls[0]);
    vw_wall_destroy(walls[1]);
}

static void a_stream_without_memory_fails_alone(void **state)
{
    (void)state;
    rig test;
    rig_open(&test, false);
    faulty_limit_buffers(1 << 20);
    test_push_color(test.camera, 640, 720, red, VW_NO_TIME);
    assert_ok(vw_clock_set(vw_stream_clock(test.file), 40 * MS, VW_NO_TIME));
    assert_ok(draw_after(&test, MS));
    assert_ok(draw_after(&test, MS));
    assert_screen_shows(blue, (vw_color){0, 0, 0, 255});
    assert_int_equal(test.events.counts[VW_EVENT_STREAM_FAILED], 1);
    assert_ptr_equal(test.events.last.stream, test.camera);
    assert_int_equal(test_stream_stats(test.camera).error, VW_ERROR_MEMORY);
    assert_int_equal(test_stream_stats(test.file).error, VW_OK);

    faulty_limit_buffers(0);
    assert_ok(draw_after(&test, MS));
    assert_screen_shows(blue, red);
    assert_int_equal(test_stream_stats(test.camera).error, VW_OK);
    assert_int_equal(test_wall_stats(test.wall).losses, 0);
    rig_close(&test);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(the_picture_returns_by_itself),
        TEST(any_call_may_lose_the_device),
        TEST(any_call_may_run_out_of_memory),
        TEST(a_failed_creation_leaves_nothing),
        TEST(a_lost_surface_is_made_again),
        TEST(it_retries_gently_and_takes_another_adapter),
        TEST(a_device_that_keeps_dying_is_not_hammered),
        TEST(walls_that_share_a_device_recover_together),
        TEST(a_stream_without_memory_fails_alone),
    };
    return RUN_TESTS(tests, argc, argv);
}
