/* A wall in a child panel, judged by what the screen shows. */
#include "os/win32.h"
#include "windows/support/d3d12_singleton.h"
#include "windows/support/panel.h"
#include "windows/support/scene.h"

#include <process.h>
#include <stdlib.h>
#include <string.h>

typedef struct fixture {
    test_panel panel;
    scene_events events;
    vw_wall *wall;
    vw_stream *stream;
} fixture;

/* Static, because a failed test leaves its render thread running. */
static fixture test;

static void open_with(bool tearing, bool manual)
{
    test = (fixture){0};
    panel_open(&test.panel, 161, 91);
    vw_wall_desc desc = panel_wall_desc(&test.panel);
    desc.on_event = scene_count_event;
    desc.user = &test.events;
    desc.tearing = tearing;
    desc.manual = manual;
    test.wall = test_wall_from(&desc);
    test.stream = scene_fill(test.wall, red);
}

/* Wine copies a child window to the screen without waiting for Mesa's Vulkan to present, so there
 * the screen can stay a frame behind, or a size behind when the two race. Wine's own Direct3D 11
 * uses OpenGL, and gets no help. */
static bool screen_lags(void)
{
    const char *direct3d = getenv("VIDWALL_WINE_D3D");
    return is_wine() &&
           (test_backend() != VW_BACKEND_D3D11 || (direct3d && strcmp(direct3d, "dxvk") == 0));
}

static bool panel_shows(vw_color color)
{
    const bool shown = screen_is_filled(test.panel.handle, color);
    if (shown || !screen_lags())
        return shown;
    assert_ok(vw_wall_request_redraw(test.wall));
    static int misses;
    RECT client;
    if (++misses % 200 == 0 && GetClientRect(test.panel.handle, &client)) {
        panel_resize(&test.panel, client.right + 1, client.bottom);
        Sleep(100);
        panel_resize(&test.panel, client.right, client.bottom);
    }
    return false;
}

static void open_playing(void)
{
    open_with(false, false);
    AWAIT(panel_shows(red));
}

static void close_all(void)
{
    vw_stream_destroy(test.stream);
    vw_wall_destroy(test.wall);
    panel_close(&test.panel);
}

static void show_next(vw_color color)
{
    test_push_color(test.stream, 16, 16, color, VW_NO_TIME);
    AWAIT(panel_shows(color));
}

static bool wall_has_size(int width, int height)
{
    const vw_wall_stats stats = test_wall_stats(test.wall);
    return stats.width == width && stats.height == height;
}

static void fills_the_panel_and_no_more(void **state)
{
    (void)state;
    open_playing();
    CHECK(wall_has_size(161, 91));
    CHECK(screen_shows(test.panel.handle, -1, -1, form_color));
    CHECK(screen_shows(test.panel.handle, 161, 45, form_color));
    CHECK(screen_shows(test.panel.handle, 80, 91, form_color));
    show_next(green);
    close_all();
}

static void presents_with_tearing(void **state)
{
    (void)state;
    open_with(true, false);
    show_next(green);
    panel_resize(&test.panel, 200, 120);
    show_next(blue);
    close_all();
}

static void a_manual_wall_has_the_new_size_at_once(void **state)
{
    (void)state;
    open_with(false, true);
    panel_resize(&test.panel, 210, 130);
    assert_ok(scene_step(test.wall));
    CHECK(wall_has_size(210, 130));
    AWAIT((scene_step(test.wall), panel_shows(red)));
    close_all();
}

static void resize_at_random(int round)
{
    const bool empty = round % 10 == 3;
    const int width = empty ? 0 : random_int(1, 300), height = empty ? 0 : random_int(1, 200);
    panel_resize(&test.panel, width, height);
    /* The other sizes race with drawing. */
    if (round % 4 == 0)
        AWAIT(wall_has_size(width, height));
    if (round % 20 == 0)
        AWAIT(panel_shows(red));
    panel_pump();
}

static void survives_200_resizes_paused_and_playing(void **state)
{
    (void)state;
    open_playing();
    for (int round = 0; round < 200; round++) {
        if (round >= 100)
            test_push_color(test.stream, 16, 16, red, VW_NO_TIME);
        resize_at_random(round);
    }
    panel_resize(&test.panel, 320, 180);
    AWAIT(wall_has_size(320, 180) && panel_shows(red));
    assert_int_equal(test_wall_stats(test.wall).losses, 0);
    close_all();
}

static void push_and_await(vw_color color)
{
    test_push_color(test.stream, 16, 16, color, VW_NO_TIME);
    AWAIT(test_stream_stats(test.stream).queued == 0);
}

static void draws_nothing_while_minimised(void **state)
{
    (void)state;
    open_playing();
    ShowWindow(test.panel.form, SW_MINIMIZE);
    CHECK(IsIconic(test.panel.form));
    /* Once two frames have been taken, no draw from before is under way. */
    push_and_await(blue);
    push_and_await(blue);
    const uint64_t draws = test_wall_stats(test.wall).draws;
    for (int i = 0; i < 5; i++)
        push_and_await(green);
    assert_int_equal(test_wall_stats(test.wall).draws, draws);
    ShowWindow(test.panel.form, SW_RESTORE);
    AWAIT(panel_shows(green));
    close_all();
}

static void returns_after_being_hidden(void **state)
{
    (void)state;
    open_playing();
    ShowWindow(test.panel.handle, SW_HIDE);
    AWAIT(screen_shows(test.panel.form, PANEL_LEFT + 5, PANEL_TOP + 5, form_color));
    ShowWindow(test.panel.handle, SW_SHOW);
    AWAIT(panel_shows(red));
    close_all();
}

static void moves_to_a_recreated_panel(void **state)
{
    (void)state;
    open_playing();
    for (int round = 1; round <= 3; round++) {
        /* Wine can end the process with an X error if a window goes while it is presented to. */
        if (is_wine())
            show_next(blue);
        else
            test_push_color(test.stream, 16, 16, blue, VW_NO_TIME);
        CHECK(DestroyWindow(test.panel.handle));
        AWAIT(test.events.counts[VW_EVENT_WINDOW_LOST] == round);
        push_and_await(green);
        panel_recreate(&test.panel, 100 + round, 80);
        assert_ok(vw_wall_set_window(test.wall, vw_window_win32(test.panel.handle)));
        AWAIT(panel_shows(green));
        show_next(red);
    }
    close_all();
}

static void replaces_its_child_when_that_is_closed(void **state)
{
    (void)state;
    open_playing();
    HWND child = GetWindow(test.panel.handle, GW_CHILD);
    CHECK(PostMessageW(child, WM_CLOSE, 0, 0));
    AWAIT(!IsWindow(child));
    show_next(green);
    assert_int_equal(test.events.counts[VW_EVENT_WINDOW_LOST], 0);
    close_all();
}

static void gives_the_panel_back(void **state)
{
    (void)state;
    open_playing();
    assert_ok(vw_wall_set_window(test.wall, (vw_window){0}));
    AWAIT(!GetWindow(test.panel.handle, GW_CHILD));
    AWAIT(screen_is_filled(test.panel.handle, form_color));
    assert_ok(vw_wall_set_window(test.wall, vw_window_win32(test.panel.handle)));
    AWAIT(panel_shows(red));
    close_all();
}

static void recovers_on_screen_while_paused(void **state)
{
    (void)state;
    open_playing();
    assert_ok(vw_wall_simulate_loss(test.wall));
    AWAIT(test_wall_stats(test.wall).recoveries == 1);
    AWAIT(panel_shows(red));
    show_next(green);
    close_all();
}

static void clicks_reach_the_host(void **state)
{
    (void)state;
    open_playing();
    POINT point = {50, 30};
    ClientToScreen(test.panel.handle, &point);
    CHECK(SetCursorPos(point.x, point.y));
    INPUT click[] = {{INPUT_MOUSE, .mi.dwFlags = MOUSEEVENTF_LEFTDOWN},
                     {INPUT_MOUSE, .mi.dwFlags = MOUSEEVENTF_LEFTUP}};
    assert_int_equal(SendInput(COUNT_OF(click), click, sizeof *click), COUNT_OF(click));
    AWAIT(test.panel.clicks == 1);
    assert_int_equal(test.panel.last_click.x, 50);
    assert_int_equal(test.panel.last_click.y, 30);
    close_all();
}

static void refuses_what_is_no_window(void **state)
{
    (void)state;
    test_panel panel;
    panel_open(&panel, 10, 10);
    vw_wall_desc desc = panel_wall_desc(&panel);
    panel_close(&panel);
    vw_wall *wall = NULL;
    assert_fails(vw_wall_create(&desc, &wall), VW_ERROR_SURFACE_LOST, "not a window");
    desc.window = vw_window_x11(NULL, 1);
    assert_fails(vw_wall_create(&desc, &wall), VW_ERROR_UNSUPPORTED, "HWND");
}

static void check_hit_round_trip(void)
{
    const vw_point source = {4, 12};
    vw_point point;
    vw_hit hit;
    assert_ok(vw_tile_source_to_wall(test.wall, vw_stream_tile(test.stream), source, &point));
    assert_ok(vw_wall_hit_test(test.wall, point, &hit));
    const vw_wall_stats stats = test_wall_stats(test.wall);
    assert_near(point.x, stats.width / 4.0, 0.01);
    assert_near(point.y, stats.height * 3 / 4.0, 0.01);
    assert_near(hit.source.x, source.x, 0.01);
    assert_near(hit.source.y, source.y, 0.01);
}

static void check_at_dpi(UINT dpi)
{
    const int width = MulDiv(200, (int)dpi, 96), height = MulDiv(100, (int)dpi, 96);
    panel_resize(&test.panel, width, height);
    AWAIT(test_wall_stats(test.wall).scale == (float)dpi / 96);
    AWAIT(wall_has_size(width, height) && panel_shows(red));
    vw_image image = test_snapshot(test.wall);
    CHECK(image.width == width && image.height == height);
    vw_image_free(&image);
    check_hit_round_trip();
}

static void has_the_displays_dpi(void **state)
{
    (void)state;
    open_playing();
    check_at_dpi(GetDpiForWindow(test.panel.handle));
    close_all();
}

/* Wine gives its monitors the DPI that a process found in the registry when it started, once that
 * process sets the display mode. */
static const char apply_dpi[] = "--apply-dpi";

static void set_wine_dpi(DWORD dpi)
{
    CHECK(RegSetKeyValueW(HKEY_CURRENT_USER, L"Control Panel\\Desktop", L"LogPixels", REG_DWORD,
                          &dpi, sizeof dpi) == ERROR_SUCCESS);
    char program[MAX_PATH];
    CHECK(GetModuleFileNameA(NULL, program, MAX_PATH));
    HANDLE process = (HANDLE)_spawnl(_P_NOWAIT, program, "test", apply_dpi, NULL);
    AWAIT(WaitForSingleObject(process, 0) == WAIT_OBJECT_0);
    CloseHandle(process);
}

static void follows_a_change_of_dpi(void **state)
{
    (void)state;
    if (!is_wine())
        test_skip("only Wine's DPI can be set; has_the_displays_dpi covers this display's");
    open_playing();
    const UINT steps[] = {144, 192, 96};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        set_wine_dpi(steps[i]);
        check_at_dpi(steps[i]);
    }
    close_all();
}

int main(int argc, char **argv)
{
    panel_use_physical_pixels();
    if (argc == 2 && strcmp(argv[1], apply_dpi) == 0)
        return ChangeDisplaySettingsW(NULL, CDS_RESET);
    const struct CMUnitTest tests[] = {
        TEST(fills_the_panel_and_no_more),
        TEST(presents_with_tearing),
        TEST(a_manual_wall_has_the_new_size_at_once),
        TEST(survives_200_resizes_paused_and_playing),
        TEST(draws_nothing_while_minimised),
        TEST(returns_after_being_hidden),
        TEST(moves_to_a_recreated_panel),
        TEST(replaces_its_child_when_that_is_closed),
        TEST(gives_the_panel_back),
        TEST(recovers_on_screen_while_paused),
        TEST(clicks_reach_the_host),
        TEST(refuses_what_is_no_window),
        TEST(has_the_displays_dpi),
        TEST(follows_a_change_of_dpi),
    };
    return RUN_TESTS(tests, argc, argv);
}
