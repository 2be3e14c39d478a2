/* Walls on a Wayland surface, judged by screenshots of a headless Weston. */
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wayland-client.h>

#include "linux/child.h"
#include "linux/halves.h"
#include "os/window_pacing.h"
#include "support/events.h"
#include "xdg-shell.h"

enum { SCREEN_WIDTH = 160, SCREEN_HEIGHT = 120 };

struct desktop {
    char folder[32];
    pid_t weston;
    struct wl_display *display;
    struct wl_registry *registry;
    struct wl_compositor *compositor;
    struct xdg_wm_base *shell;
    struct wl_surface *surface;
    struct xdg_surface *window;
    struct xdg_toplevel *toplevel;
    bool configured;
    event_log events;
    vw_wall *wall;
    vw_stream *stream;
};

static void on_global(void *user, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    (void)version;
    struct desktop *desktop = user;
    if (strcmp(interface, wl_compositor_interface.name) == 0)
        desktop->compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 4);
    if (strcmp(interface, xdg_wm_base_interface.name) == 0)
        desktop->shell = wl_registry_bind(registry, name, &xdg_wm_base_interface, 1);
}

static void on_configure(void *user, struct xdg_surface *window, uint32_t serial)
{
    xdg_surface_ack_configure(window, serial);
    ((struct desktop *)user)->configured = true;
}

/* The socket and the screenshots go into a folder of the test's own. */
static void start_weston(struct desktop *desktop)
{
    static const struct wl_registry_listener listener = {.global = on_global};
    (void)strncpy(desktop->folder, "/tmp/vidwall-weston-XXXXXX", sizeof desktop->folder);
    CHECK(mkdtemp(desktop->folder) && chdir(desktop->folder) == 0);
    setenv("XDG_RUNTIME_DIR", desktop->folder, true);
    setenv("XDG_PICTURES_DIR", desktop->folder, true);
    setenv("WAYLAND_DISPLAY", "test", true);
    desktop->weston =
        child_start((const char *[]){"weston", "--backend=headless-backend.so", "--use-pixman",
                                     WESTON_CONFIG, "--socket=test", "--debug", "--log=/dev/null",
                                     "--width=160", "--height=120", NULL},
                    -1);
    WAIT_UNTIL((desktop->display = wl_display_connect(NULL)) != NULL);
    desktop->registry = wl_display_get_registry(desktop->display);
    wl_registry_add_listener(desktop->registry, &listener, desktop);
    CHECK(wl_display_roundtrip(desktop->display) >= 0 && desktop->compositor && desktop->shell);
    desktop->surface = wl_compositor_create_surface(desktop->compositor);
}

static void make_toplevel(struct desktop *desktop)
{
    static const struct xdg_surface_listener listener = {on_configure};
    desktop->window = xdg_wm_base_get_xdg_surface(desktop->shell, desktop->surface);
    xdg_surface_add_listener(desktop->window, &listener, desktop);
    desktop->toplevel = xdg_surface_get_toplevel(desktop->window);
    wl_surface_commit(desktop->surface);
    REPEAT_UNTIL (desktop->configured)
        CHECK(wl_display_roundtrip(desktop->display) >= 0);
}

/* A surface without a role is never shown, like a minimised one. */
static void begin(struct desktop *desktop, bool shown, vw_wall_desc desc)
{
    start_weston(desktop);
    if (shown)
        make_toplevel(desktop);
    desc.window = vw_window_wayland(desktop->display, desktop->surface);
    desktop->wall = wall_with_events(desc, &desktop->events);
    desktop->stream = halves_stream(desktop->wall);
}

static vw_wall_desc threaded_desc(void)
{
    vw_wall_desc desc = test_wall_desc(SCREEN_WIDTH, SCREEN_HEIGHT);
    desc.manual = false;
    return desc;
}

static void end(struct desktop *desktop)
{
    vw_wall_destroy(desktop->wall);
    vw_stream_destroy(desktop->stream);
    if (desktop->weston) {
        CHECK(wl_display_roundtrip(desktop->display) >= 0);
        child_end(desktop->weston, SIGTERM);
    }
    void *proxies[] = {desktop->toplevel, desktop->window,     desktop->surface,
                       desktop->shell,    desktop->compositor, desktop->registry};
    for (size_t i = 0; i < COUNT_OF(proxies); i++)
        if (proxies[i])
            wl_proxy_destroy(proxies[i]);
    wl_display_disconnect(desktop->display);
    CHECK(chdir("/") == 0 && rmdir(desktop->folder) == 0);
}

static vw_image screenshot(void)
{
    assert_int_equal(child_end(child_start((const char *[]){"weston-screenshooter", NULL}, -1), 0),
                     0);
    glob_t files;
    CHECK(glob("*.png", 0, NULL, &files) == 0);
    vw_image image = {0};
    assert_ok(vw_image_load(files.gl_pathv[0], &image));
    unlink(files.gl_pathv[0]);
    globfree(&files);
    return image;
}

/* Where the screen has the green of the test pictures. */
static vw_rect find_picture(const vw_image *screen)
{
    vw_rect found = {0};
    for (int y = 0; y < screen->height; y++) {
        for (int x = 0; x < screen->width; x++) {
            if (test_pixel_at(screen, x, y).channels[1] != HALVES_GREEN)
                continue;
            if (!found.width)
                found = (vw_rect){x, y, 1, 1};
            found.width = x - found.x + 1;
            found.height = y - found.y + 1;
        }
    }
    return found;
}

static bool screen_shows(int picture, int width, int height)
{
    vw_image screen = screenshot();
    test_dump(&screen, "weston");
    const vw_rect found = find_picture(&screen);
    bool shown = found.width == width && found.height == height;
    if (shown) {
        const vw_image part = test_image_part(&screen, found);
        shown = halves_fill(&part, picture);
    }
    vw_image_free(&screen);
    return shown;
}

static void play(const struct desktop *desktop, int picture)
{
    halves_push(desktop->stream, picture);
    WAIT_UNTIL(screen_shows(picture, SCREEN_WIDTH, SCREEN_HEIGHT));
}

static void shows_frames_without_the_host_dispatching(void **state)
{
    (void)state;
    for (int tearing = 0; tearing < 2; tearing++) {
        struct desktop desktop = {0};
        vw_wall_desc desc = threaded_desc();
        desc.tearing = tearing;
        begin(&desktop, true, desc);
        for (int picture = 1; picture <= 6; picture++)
            play(&desktop, picture);
        end(&desktop);
    }
}

static void paused_picture_follows_resizes_and_losses(void **state)
{
    (void)state;
    struct desktop desktop = {0};
    begin(&desktop, true, threaded_desc());
    play(&desktop, 9);
    for (int round = 0; round < 8; round++) {
        const int width = random_int(2, SCREEN_WIDTH);
        const int height = random_int(1, SCREEN_HEIGHT);
        if (round % 3 == 0)
            assert_ok(vw_wall_resize(desktop.wall, 0, 0));
        if (round == 4)
            assert_ok(vw_wall_simulate_loss(desktop.wall));
        assert_ok(vw_wall_resize(desktop.wall, width, height));
        WAIT_UNTIL(screen_shows(9, width, height));
    }
    WAIT_UNTIL(test_wall_stats(desktop.wall).recoveries == 1);
    end(&desktop);
}

static void hidden_surface_blocks_nothing(void **state)
{
    (void)state;
    enum { FRAMES = 10 };
    struct desktop desktop = {0};
    begin(&desktop, false, test_wall_desc(SCREEN_WIDTH, SCREEN_HEIGHT));
    const vw_time start = vw_now();
    for (int picture = 1; picture <= FRAMES; picture++) {
        halves_push(desktop.stream, picture);
        test_draw(desktop.wall);
    }
    /* It is offered one picture a second. */
    assert_in_range(test_wall_stats(desktop.wall).draws, 1, 1 + (vw_now() - start) / VW_SECOND);
    assert_int_equal(test_stream_stats(desktop.stream).queued, 0);
    vw_image image = test_snapshot(desktop.wall);
    CHECK(halves_fill(&image, FRAMES));
    vw_image_free(&image);
    end(&desktop);
}

/* The requests of a second watcher of the surface go out with the wall's pictures. */
static void refreshes_come_from_the_compositor(void **state)
{
    (void)state;
    struct desktop desktop = {0};
    begin(&desktop, true, test_wall_desc(SCREEN_WIDTH, SCREEN_HEIGHT));
    os_window *window = NULL;
    assert_ok(
        os_window_open(vw_window_wayland(desktop.display, desktop.surface), NULL, NULL, &window));
    assert_int_equal(os_window_get_state(window).refresh_period, 0);
    const vw_time start = vw_now();
    REPEAT_UNTIL (os_window_will_present(window).time > start) {
        assert_ok(vw_wall_request_redraw(desktop.wall));
        test_draw(desktop.wall);
    }
    assert_int_equal(os_window_get_state(window).refresh_period, VW_SECOND / 60);
    os_window_close(window);
    end(&desktop);
}

static void wall_outlives_the_compositor(void **state)
{
    (void)state;
    struct desktop desktop = {0};
    begin(&desktop, true, threaded_desc());
    play(&desktop, 1);
    child_end(desktop.weston, SIGTERM);
    desktop.weston = 0;
    REPEAT_UNTIL (desktop.events.counts[VW_EVENT_WINDOW_LOST] == 1)
        halves_push(desktop.stream, 2);
    assert_ok(vw_wall_set_window(desktop.wall, (vw_window){0}));
    vw_image image = test_snapshot(desktop.wall);
    CHECK(halves_fill(&image, 2));
    vw_image_free(&image);
    end(&desktop);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(shows_frames_without_the_host_dispatching),
        TEST(paused_picture_follows_resizes_and_losses),
        TEST(hidden_surface_blocks_nothing),
        TEST(refreshes_come_from_the_compositor),
        TEST(wall_outlives_the_compositor),
    };
    return RUN_TESTS(tests, argc, argv);
}
