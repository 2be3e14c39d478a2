/* The built-in thread: when it draws, and that no way of stopping it hangs. */
#include "support/events.h"
#include "support/faulty_gpu.h"
#include "support/image.h"
#include "support/playback.h"

static const vw_color red = {255, 0, 0, 255};
static const vw_color blue = {0, 0, 255, 255};

typedef struct rig {
    event_log events; /* first, as count_event() is given the rig */
    vw_wall *wall;
    vw_stream *stream;
    atomic_bool armed, entered, may_return;
    atomic_int pushed;
    _Atomic vw_result result;
} rig;

static void rig_open_with(rig *self, vw_stream_mode mode, vw_wall_desc desc)
{
    faulty_reset();
    *self = (rig){0};
    desc.window = faulty_window();
    desc.on_event = desc.on_event ? desc.on_event : count_event;
    desc.report_frames = true;
    desc.user = self;
    assert_ok(vw_wall_create(&desc, &self->wall));
    assert_ok(vw_stream_create(self->wall, &(vw_stream_desc){.mode = mode, .stale_after = 100 * MS},
                               &self->stream));
}

static vw_wall_desc threaded(void)
{
    vw_wall_desc desc = test_wall_desc(0, 0);
    desc.manual = false;
    return desc;
}

/* After the wall has been destroyed, by whichever thread. */
static void rig_close(rig *self)
{
    WAIT_UNTIL(self->events.counts[VW_EVENT_DESTROYED] == 1);
    vw_stream_destroy(self->stream);
    assert_int_equal(faulty_live_objects(), 0);
    faulty_reset();
}

static bool screen_is(vw_color color, int width)
{
    vw_image screen = faulty_screen();
    const test_pixel wanted = {{color.r, color.g, color.b, color.a}};
    const bool same = screen.width == width &&
                      test_pixel_distance(test_pixel_at(&screen, width / 2, 9), wanted) == 0;
    vw_image_free(&screen);
    return same;
}

static void it_draws_only_when_something_changes(void **state)
{
    (void)state;
    rig test;
    rig_open_with(&test, VW_STREAM_LIVE, threaded());
    assert_fails(vw_wall_draw(test.wall, 0), VW_ERROR_STATE, "manual");
    test_push_color(test.stream, 16, 9, red, VW_NO_TIME);
    WAIT_UNTIL(screen_is(red, 64));
    const int presents = faulty_presents();
    WAIT_UNTIL(test.events.counts[VW_EVENT_STREAM_STALE] == 1);
    os_sleep_until(os_now() + 100 * MS);
    assert_int_equal(faulty_presents(), presents);

    os_window_state window = faulty_window_state();
    window.exposures++;
    faulty_set_window_state(window);
    WAIT_UNTIL(faulty_presents() == presents + 1);
    window.width = 100;
    window.refresh_period = VW_SECOND / 144;
    faulty_set_window_state(window);
    WAIT_UNTIL(screen_is(red, 100));
    WAIT_UNTIL(test_wall_stats(test.wall).refresh_period == VW_SECOND / 144);

    /* Nothing wakes the wall here, so it must look for itself. */
    faulty_kill_devices();
    WAIT_UNTIL(test.events.counts[VW_EVENT_DEVICE_RESTORED] == 1);
    assert_int_equal(faulty_presents(), presents + 3);
    assert_true(screen_is(red, 100));
    vw_wall_destroy(test.wall);
    rig_close(&test);
}

static void queues_drain_without_a_window_to_show_them(void **state)
{
    (void)state;
    rig test;
    rig_open_with(&test, VW_STREAM_TIMED, threaded());
    WAIT_UNTIL(faulty_presents() > 0);
    const os_window_state shown = faulty_window_state();
    os_window_state states[3] = {shown, shown, shown};
    states[0].hidden = true;
    states[1].width = states[1].height = 0;
    states[2].gone = true;
    for (int i = 0; i < 3; i++) {
        const vw_color last = i % 2 ? red : blue;
        faulty_set_window_state(states[i]);
        assert_ok(vw_wall_finish(test.wall));
        const int presents = faulty_presents();
        for (int frame = 0; frame < 12; frame++)
            test_push_color(test.stream, 16, 9, last, (i * 12 + frame) * 5 * MS);
        WAIT_UNTIL(test_stream_stats(test.stream).queued == 0);
        assert_int_equal(faulty_presents(), presents);
        if (states[i].gone)
            WAIT_UNTIL(test.events.counts[VW_EVENT_WINDOW_LOST] == 1);
        faulty_set_window_state(shown);
        if (states[i].gone)
            assert_ok(vw_wall_set_window(test.wall, faulty_window()));
        WAIT_UNTIL(screen_is(last, 64));
    }
    vw_wall_destroy(test.wall);
    rig_close(&test);
}

static void produce(void *user)
{
    rig *test = user;
    uint8_t pixel = 0;
    vw_frame frame = {.format = VW_FORMAT_GREY, .width = 1, .height = 1, .planes = {&pixel}};
    vw_result result = VW_OK;
    while ((result = vw_stream_push(test->stream, &frame)) == VW_OK)
        frame.pts = ++test->pushed * 40 * MS;
    test->result = result;
}

static void a_full_queue_holds_the_producer_until_it_is_let_go(void **state)
{
    (void)state;
    for (int by_closing = 0; by_closing < 2; by_closing++) {
        rig test;
        rig_open_with(&test, VW_STREAM_TIMED, test_wall_desc(0, 0));
        os_thread *producer = NULL;
        assert_ok(os_thread_start("producer", produce, &test, &producer));
        WAIT_UNTIL(test.pushed == 4);
        assert_fails(vw_stream_wait_for_room(test.stream, 20 * MS), VW_ERROR_TIMEOUT, "full");
        assert_int_equal(test.pushed, 4);
        assert_ok(vw_wall_draw(test.wall, 0));
        WAIT_UNTIL(test.pushed == 5);
        assert_ok(vw_stream_flush(test.stream, VW_FLUSH_KEEP_PICTURE));
        WAIT_UNTIL(test_stream_stats(test.stream).queued == 4);

        if (by_closing)
            vw_stream_close(test.stream);
        else
            vw_wall_destroy(test.wall);
        os_thread_join(producer);
        assert_int_equal(test.result, VW_ERROR_CLOSED);
        if (by_closing)
            vw_wall_destroy(test.wall);
        rig_close(&test);
    }
}

static void destroy_if_armed(void *user)
{
    rig *test = user;
    if (atomic_exchange(&test->armed, false))
        vw_wall_destroy(test->wall);
}

static void destroy_in_event(void *user, const vw_event *event)
{
    if (event->kind == VW_EVENT_FRAME_PRESENTED)
        destroy_if_armed(user);
    count_event(user, event);
}

static void destroy_in_hook(void *user, const vw_hook_info *info)
{
    rig *test = user;
    vw_image image;
    if (info->stage == VW_HOOK_OVER && test->armed) {
        test->result = vw_wall_snapshot(test->wall, &image);
        destroy_if_armed(user);
    }
}

static void a_wall_can_be_destroyed_from_its_own_callbacks(void **state)
{
    (void)state;
    static uint8_t pixel;
    const vw_frame lent = {.format = VW_FORMAT_GREY, .width = 1, .height = 1, .planes = {&pixel}};
    for (int way = 0; way < 6; way++) {
        test_context("way %d", way);
        vw_wall_desc desc = threaded();
        desc.manual = way % 2;
        desc.on_event = way / 2 == 0 ? destroy_in_event : NULL;
        desc.hook = way / 2 == 1 ? destroy_in_hook : NULL;
        rig test;
        rig_open_with(&test, VW_STREAM_LIVE, desc);
        if (way / 2 == 2) {
            assert_ok(vw_stream_lend(test.stream, &lent, destroy_if_armed, &test));
            if (desc.manual)
                assert_ok(vw_wall_draw(test.wall, 0));
            WAIT_UNTIL(test.events.counts[VW_EVENT_FRAME_PRESENTED] == 1);
        }
        test.armed = true;
        test_push_color(test.stream, 16, 9, red, VW_NO_TIME);
        if (desc.manual)
            (void)vw_wall_draw(test.wall, 1);
        rig_close(&test);
        assert_int_equal(test.result, desc.hook ? VW_ERROR_STATE : VW_OK);
    }
}

/* As a callback does that hands its event to a UI thread, which is busy destroying the wall. */
static void block_in_event(void *user, const vw_event *event)
{
    rig *test = user;
    if (event->kind == VW_EVENT_FRAME_PRESENTED) {
        test->entered = true;
        while (!test->may_return)
            os_sleep_until(os_now() + MS);
        vw_image image;
        test->result = vw_wall_snapshot(test->wall, &image);
    }
    count_event(user, event);
}

static void destroying_does_not_wait_for_a_blocked_callback(void **state)
{
    (void)state;
    vw_wall_desc desc = threaded();
    desc.on_event = block_in_event;
    rig test;
    rig_open_with(&test, VW_STREAM_LIVE, desc);
    test_push_color(test.stream, 16, 9, red, VW_NO_TIME);
    WAIT_UNTIL(test.entered);
    vw_wall_destroy(test.wall);
    assert_int_equal(faulty_live_objects(), 0);
    assert_int_equal(test.events.counts[VW_EVENT_DESTROYED], 0);
    test.may_return = true;
    rig_close(&test);
    assert_int_equal(test.result, VW_ERROR_STATE);
}

static void idle_walls_that_share_a_device_let_go_of_it(void **state)
{
    (void)state;
    faulty_reset();
    faulty_share_one_device();
    event_log events[2] = {0};
    vw_wall_desc desc = threaded();
    desc.width = desc.height = 8;
    vw_wall *walls[2] = {wall_with_events(desc, &events[0]), wall_with_events(desc, &events[1])};
    faulty_kill_devices();
    assert_ok(vw_wall_request_redraw(walls[0]));
    for (int i = 0; i < 2; i++)
        WAIT_UNTIL(test_wall_stats(walls[i]).recoveries == 1);
    vw_wall_destroy(walls[0]);
    vw_wall_destroy(walls[1]);
    for (int i = 0; i < 2; i++)
        assert_int_equal(events[i].counts[VW_EVENT_DEVICE_LOST], 1);
    assert_int_equal(faulty_live_objects(), 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(it_draws_only_when_something_changes),
        TEST(queues_drain_without_a_window_to_show_them),
        TEST(a_full_queue_holds_the_producer_until_it_is_let_go),
        TEST(a_wall_can_be_destroyed_from_its_own_callbacks),
        TEST(destroying_does_not_wait_for_a_blocked_callback),
        TEST(idle_walls_that_share_a_device_let_go_of_it),
    };
    return RUN_TESTS(tests, argc, argv);
}
