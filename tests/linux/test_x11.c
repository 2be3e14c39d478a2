/* Walls in X11 windows, judged by the pixels that the server holds. Each test has its own server,
 * because some change its settings or end it. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xcb/present.h>
#include <xcb/randr.h>
#include <xcb/xcb.h>

#include "linux/child.h"
#include "linux/halves.h"
#include "os/window_pacing.h"
#include "support/events.h"
#include "support/overlays.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 240, MAGENTA = 0xff00ff };

static struct {
    pid_t process;
    char name[16];
    xcb_connection_t *connection;
    xcb_window_t root;
} server;

/* A wall that shows one stream in one window. */
struct view {
    xcb_window_t window;
    bool manual;
    event_log events;
    vw_wall *wall;
    vw_stream *stream;
};

#define DO(request, ...)                                                                           \
    CHECK(!xcb_request_check(server.connection, request##_checked(server.connection, __VA_ARGS__)))
#define ASK(request, ...)                                                                          \
    request##_reply(server.connection, request(server.connection, __VA_ARGS__), NULL)

static void start_server_with(bool shared_memory)
{
    int ends[2];
    CHECK(pipe2(ends, O_CLOEXEC) == 0);
    server.process =
        child_start((const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24",
                                     "-nolisten", "tcp", "-noreset",
                                     shared_memory ? "+extension" : "-extension", "MIT-SHM", NULL},
                    ends[1]);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    char number[8];
    CHECK(output && fgets(number, sizeof number, output));
    (void)fclose(output);
    (void)snprintf(server.name, sizeof server.name, ":%ld", strtol(number, NULL, 10));
    server.connection = xcb_connect(server.name, NULL);
    CHECK(!xcb_connection_has_error(server.connection));
    server.root = xcb_setup_roots_iterator(xcb_get_setup(server.connection)).data->root;
}

static void start_server(void)
{
    start_server_with(true);
}

static void stop_server(void)
{
    xcb_disconnect(server.connection);
    child_end(server.process, SIGTERM);
}

/* The server paints it magenta wherever nothing has been presented. */
static xcb_window_t make_window(xcb_window_t parent, int16_t x, uint16_t width, uint16_t height)
{
    const xcb_window_t window = xcb_generate_id(server.connection);
    DO(xcb_create_window, XCB_COPY_FROM_PARENT, window, parent, x, 0, width, height, 0,
       XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT, XCB_CW_BACK_PIXEL,
       &(uint32_t){MAGENTA});
    DO(xcb_map_window, window);
    return window;
}

static void attach(struct view *view, xcb_window_t window)
{
    view->window = window;
    assert_ok(vw_wall_set_window(view->wall, vw_window_x11(server.name, window)));
}

/* Shows `stream`, or a new one. It comes before the window, so black there is always a fault. */
static void open_view(struct view *view, xcb_window_t window, bool manual, vw_stream *stream)
{
    vw_wall_desc desc = test_wall_desc(16, 16);
    desc.manual = view->manual = manual;
    view->wall = wall_with_events(desc, &view->events);
    view->stream = stream ? stream : halves_stream(view->wall);
    if (stream)
        halves_add_tile(view->wall, stream);
    attach(view, window);
}

static void begin(struct view *view, bool manual)
{
    start_server();
    open_view(view, make_window(server.root, 0, 96, 54), manual, NULL);
}

static void end(struct view *view)
{
    vw_wall_destroy(view->wall);
    vw_stream_destroy(view->stream);
    stop_server();
}

/* Fails if any pixel is neither of a picture nor the server's magenta, as in a black flash. */
static bool window_shows(xcb_window_t window, int picture)
{
    xcb_get_geometry_reply_t *size = ASK(xcb_get_geometry, window);
    CHECK(size);
    xcb_get_image_reply_t *reply = ASK(xcb_get_image, XCB_IMAGE_FORMAT_Z_PIXMAP, window, 0, 0,
                                       size->width, size->height, UINT32_MAX);
    CHECK(reply);
    const uint32_t *pixels = (const uint32_t *)xcb_get_image_data(reply);
    for (int i = 0; i < size->width * size->height; i++)
        if ((pixels[i] & 0xffffff) != MAGENTA && (pixels[i] >> 8 & 0xff) != HALVES_GREEN)
            FAIL("pixel %d of %dx%d is 0x%08x", i, size->width, size->height, pixels[i]);
    const vw_image image = {xcb_get_image_data(reply), size->width,    size->height,
                            4 * size->width,           VW_PIXELS_BGRA, false};
    const bool shown = halves_fill(&image, picture);
    free(reply);
    free(size);
    return shown;
}

static void await_picture(const struct view *view, int picture)
{
    REPEAT_UNTIL (window_shows(view->window, picture))
        if (view->manual)
            test_draw(view->wall);
}

static void play(const struct view *view, int picture)
{
    halves_push(view->stream, picture);
    await_picture(view, picture);
}

static void resize(const struct view *view, int width, int height)
{
    const uint32_t size[] = {(uint32_t)width, (uint32_t)height};
    DO(xcb_configure_window, view->window, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
       size);
}

/* Mesa's software driver sends each row with its padding, up to a multiple of 16 pixels. That would
 * show if a window of any other width grew while a picture was on its way. */
static void resize_at_random(const struct view *view)
{
    resize(view, 16 * random_int(1, 10), random_int(1, 90));
}

/* Every fifth is made while the window is unmapped, and every seventh comes in a burst. */
static void survive_resizes(bool manual, bool playing, int count)
{
    struct view view = {0};
    begin(&view, manual);
    await_picture(&view, 0);
    for (int round = 1; round <= count; round++) {
        if (round % 5 == 0)
            DO(xcb_unmap_window, view.window);
        for (int burst = round % 7 == 0 ? 4 : 1; burst > 0; burst--) {
            resize_at_random(&view);
            if (playing)
                halves_push(view.stream, round);
            if (manual && round % 5 == 0)
                test_draw(view.wall);
        }
        DO(xcb_map_window, view.window);
        await_picture(&view, playing ? round : 0);
    }
    for (int width = 151; width > 0; width -= 50) {
        resize(&view, width, width / 2 + 1);
        await_picture(&view, playing ? count : 0);
    }
    assert_int_equal(test_wall_stats(view.wall).losses, 0);
    end(&view);
}

static void resizes_keep_a_paused_picture(void **state)
{
    (void)state;
    survive_resizes(true, false, 200);
}

static void resizes_keep_a_playing_picture(void **state)
{
    (void)state;
    survive_resizes(true, true, 200);
}

static void render_thread_follows_resizes(void **state)
{
    (void)state;
    survive_resizes(false, false, 40);
    survive_resizes(false, true, 40);
}

static void exposed_window_is_presented_again(void **state)
{
    (void)state;
    struct view view = {0};
    begin(&view, false);
    await_picture(&view, 0);
    DO(xcb_clear_area, true, view.window, 0, 0, 0, 0);
    await_picture(&view, 0);
    end(&view);
}

/* How many draws it takes until the stream has moved on to a new frame. */
static uint64_t draws_for_a_frame(const struct view *view, int picture)
{
    const uint64_t before = test_wall_stats(view->wall).draws;
    halves_push(view->stream, picture);
    REPEAT_UNTIL (test_stream_stats(view->stream).queued == 0)
        test_draw(view->wall);
    return test_wall_stats(view->wall).draws - before;
}

static void hidden_parent_stops_drawing_but_not_the_queue(void **state)
{
    (void)state;
    struct view view = {0};
    start_server();
    const xcb_window_t frame = make_window(server.root, 0, 100, 100);
    open_view(&view, make_window(server.root, 100, 96, 54), true, NULL);
    DO(xcb_reparent_window, view.window, frame, 0, 0); /* as a window manager does */
    DO(xcb_unmap_window, frame);
    int quiet = 0;
    REPEAT_UNTIL (quiet == 20)
        quiet = draws_for_a_frame(&view, 7) ? 0 : quiet + 1;
    DO(xcb_map_window, frame);
    await_picture(&view, 7);
    end(&view);
}

static void window_is_destroyed_and_replaced_while_playing(void **state)
{
    (void)state;
    struct view view = {0};
    begin(&view, false);
    for (int round = 1; round <= 8; round++) {
        play(&view, round);
        halves_push(view.stream, 100);
        DO(xcb_destroy_window, view.window);
        REPEAT_UNTIL (view.events.counts[VW_EVENT_WINDOW_LOST] == round)
            halves_push(view.stream, 101);
        halves_push(view.stream, 102);
        WAIT_UNTIL(test_stream_stats(view.stream).queued == 0);
        attach(&view, make_window(server.root, 0, (uint16_t)(40 + round), 30));
        await_picture(&view, 102);
    }
    end(&view);
}

static void wall_outlives_its_display(void **state)
{
    (void)state;
    struct view view = {0};
    begin(&view, false);
    play(&view, 1);
    stop_server();
    REPEAT_UNTIL (view.events.counts[VW_EVENT_WINDOW_LOST] == 1)
        halves_push(view.stream, 2);
    start_server();
    attach(&view, make_window(server.root, 0, 64, 36));
    play(&view, 3);
    end(&view);
}

static void lost_device_gets_the_paused_picture_back(void **state)
{
    (void)state;
    struct view view = {0};
    begin(&view, false);
    play(&view, 5);
    DO(xcb_clear_area, false, view.window, 0, 0, 0, 0);
    assert_ok(vw_wall_simulate_loss(view.wall));
    WAIT_UNTIL(view.events.counts[VW_EVENT_DEVICE_RESTORED] == 1);
    await_picture(&view, 5);
    end(&view);
}

static void snapshots_leave_the_window_alone(void **state)
{
    (void)state;
    struct view view = {0};
    begin(&view, false);
    for (int round = 1; round <= 10; round++) {
        play(&view, round);
        vw_image source = {0};
        assert_ok(vw_wall_snapshot_stream(view.wall, view.stream, &source));
        CHECK(source.width == 2 && halves_fill(&source, round));
        CHECK(window_shows(view.window, round));
        vw_image whole = test_snapshot(view.wall);
        CHECK(whole.width == 96 && halves_fill(&whole, round));
        CHECK(window_shows(view.window, round));
        vw_image_free(&source);
        vw_image_free(&whole);
    }
    end(&view);
}

static void assert_window_is_the_snapshot(const struct view *view)
{
    test_draw(view->wall);
    vw_image wanted = test_snapshot(view->wall);
    bool same = false;
    REPEAT_UNTIL (same) {
        test_draw(view->wall);
        xcb_get_image_reply_t *reply =
            ASK(xcb_get_image, XCB_IMAGE_FORMAT_Z_PIXMAP, view->window, 0, 0,
                (uint16_t)wanted.width, (uint16_t)wanted.height, UINT32_MAX);
        CHECK(reply);
        const uint8_t *shown = xcb_get_image_data(reply);
        same = true;
        for (int i = 0; i < wanted.width * wanted.height * 3; i++)
            same &= shown[i / 3 * 4 + i % 3] == ((uint8_t *)wanted.data)[i / 3 * 4 + 2 - i % 3];
        free(reply);
    }
    vw_image_free(&wanted);
}

/* A stretched bitmap needs a shader, so without a GPU the window changes hands when one comes, and
 * again well after it has gone. */
static void move_overlays(bool shared_memory)
{
    struct view view = {0};
    start_server_with(shared_memory);
    open_view(&view, make_window(server.root, 0, 96, 54), true, NULL);
    vw_stream *second = halves_stream(view.wall);
    vw_image bitmap = test_random_image(20, 12, VW_PIXELS_RGBA, true);
    vw_overlay_desc desc = {.image = &bitmap};
    const vw_id overlay = test_overlay(view.wall, desc);
    for (int round = 1; round <= 140; round++) {
        const bool stretches = round == 10 || round == 135;
        const float stretched = stretches ? 25 : 0;
        desc.area =
            (vw_area){(float)random_int(-10, 90), (float)random_int(-10, 50), stretched, stretched};
        if (stretches || round == 11 || random_one_in(2))
            assert_ok(vw_overlay_set(view.wall, overlay, &desc));
        else
            halves_push(random_one_in(2) ? second : view.stream, round);
        assert_window_is_the_snapshot(&view);
    }
    vw_image_free(&bitmap);
    vw_stream_destroy(second);
    end(&view);
}

static void overlays_leave_no_trace(void **state)
{
    (void)state;
    move_overlays(true);
}

static void server_without_shared_memory_shows_the_same(void **state)
{
    (void)state;
    move_overlays(false);
}

static void one_stream_shows_on_two_walls(void **state)
{
    (void)state;
    struct view first = {0};
    struct view second = {0};
    begin(&first, false);
    open_view(&second, make_window(server.root, 100, 50, 120), false, first.stream);
    for (int round = 1; round <= 10; round++) {
        play(&first, round);
        await_picture(&second, round);
    }
    vw_wall_destroy(first.wall);
    play(&second, 11);
    end(&second);
}

static void scale_follows_the_desktop(void **state)
{
    (void)state;
    struct view view = {0};
    begin(&view, false);
    assert_near(test_wall_stats(view.wall).scale, 1, 0);
    for (int dpi = 144; dpi <= 192; dpi += 48) {
        char text[64];
        const int length =
            snprintf(text, sizeof text, "MyXft.dpi:\t48\nXft.dpi:\t%d\nZ:\t1\n", dpi);
        DO(xcb_change_property, XCB_PROP_MODE_REPLACE, server.root, XCB_ATOM_RESOURCE_MANAGER,
           XCB_ATOM_STRING, 8, (uint32_t)length, text);
        WAIT_UNTIL(test_wall_stats(view.wall).scale * 96 == (float)dpi);
        assert_int_equal(test_wall_stats(view.wall).width, 96);
    }
    end(&view);
}

static void set_refresh_rate(uint32_t hertz)
{
    char name[16];
    const int length = snprintf(name, sizeof name, "%u Hz", hertz);
    const xcb_randr_mode_info_t timing = {.width = SCREEN_WIDTH,
                                          .height = SCREEN_HEIGHT,
                                          .dot_clock = hertz * 400 * 250,
                                          .htotal = 400,
                                          .vtotal = 250,
                                          .name_len = (uint16_t)length};
    xcb_randr_create_mode_reply_t *mode =
        ASK(xcb_randr_create_mode, server.root, timing, (uint32_t)length, name);
    xcb_randr_get_screen_resources_reply_t *screen =
        ASK(xcb_randr_get_screen_resources, server.root);
    CHECK(mode && screen);
    const xcb_randr_output_t *output = xcb_randr_get_screen_resources_outputs(screen);
    DO(xcb_randr_add_output_mode, *output, mode->mode);
    xcb_randr_set_crtc_config_reply_t *set = ASK(
        xcb_randr_set_crtc_config, *xcb_randr_get_screen_resources_crtcs(screen), XCB_CURRENT_TIME,
        screen->config_timestamp, 0, 0, mode->mode, XCB_RANDR_ROTATION_ROTATE_0, 1, output);
    CHECK(set && set->status == XCB_RANDR_SET_CONFIG_SUCCESS);
    free(set);
    free(screen);
    free(mode);
}

static void refresh_period_follows_the_mode(void **state)
{
    (void)state;
    struct view view = {0};
    begin(&view, false);
    for (uint32_t hertz = 50; hertz <= 125; hertz += 75) {
        set_refresh_rate(hertz);
        WAIT_UNTIL(test_wall_stats(view.wall).refresh_period == VW_SECOND / hertz);
    }
    end(&view);
}

static void ignore_change(void *user)
{
    (void)user;
}

/* The software driver does not use the Present extension, so the test asks for the event. */
static void refreshes_of_the_server_are_heard(void **state)
{
    (void)state;
    start_server();
    const xcb_window_t id = make_window(server.root, 0, 8, 8);
    os_window *window = NULL;
    assert_ok(os_window_open(vw_window_x11(server.name, id), ignore_change, NULL, &window));
    const vw_time before = vw_now();
    REPEAT_UNTIL (os_window_will_present(window).time > before)
        DO(xcb_present_notify_msc, id, 0, 0, 1, 0);
    const os_refresh refresh = os_window_will_present(window);
    CHECK(refresh.count > 0 && refresh.time <= vw_now());
    os_window_close(window);
    stop_server();
}

static void missing_window_or_display_is_named(void **state)
{
    (void)state;
    start_server();
    vw_wall *wall = NULL;
    vw_wall_desc desc = test_wall_desc(0, 0);
    desc.window = vw_window_x11(server.name, 0x123456);
    assert_fails(vw_wall_create(&desc, &wall), VW_ERROR_SURFACE_LOST, "0x123456");
    desc.window = vw_window_x11("not a display", 1);
    assert_fails(vw_wall_create(&desc, &wall), VW_ERROR_SURFACE_LOST, "not a display");
    desc.window = vw_window_win32(&desc);
    assert_fails(vw_wall_create(&desc, &wall), VW_ERROR_UNSUPPORTED, "window.kind");
    stop_server();
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(resizes_keep_a_paused_picture),
        TEST(resizes_keep_a_playing_picture),
        TEST(render_thread_follows_resizes),
        TEST(exposed_window_is_presented_again),
        TEST(hidden_parent_stops_drawing_but_not_the_queue),
        TEST(window_is_destroyed_and_replaced_while_playing),
        TEST(wall_outlives_its_display),
        TEST(lost_device_gets_the_paused_picture_back),
        TEST(snapshots_leave_the_window_alone),
        TEST(overlays_leave_no_trace),
        TEST(server_without_shared_memory_shows_the_same),
        TEST(one_stream_shows_on_two_walls),
        TEST(scale_follows_the_desktop),
        TEST(refresh_period_follows_the_mode),
        TEST(refreshes_of_the_server_are_heard),
        TEST(missing_window_or_display_is_named),
    };
    return RUN_TESTS(tests, argc, argv);
}
