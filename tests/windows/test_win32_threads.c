/* The host's UI thread against the library's. A deadlock ends in the watchdog. */
#include "gpu/dxgi/common.h"
#include "windows/support/panel.h"
#include "windows/support/scene.h"

static test_panel panel;
static atomic_int messages_sent, changes;

/* As DXGI may from inside Present(): the render thread holds the device and waits for the UI. */
static void send_while_drawing(void *user, const vw_hook_info *info)
{
    (void)user, (void)info;
    messages_sent++;
    SendMessageW(panel.handle, PANEL_PING, 0, 0);
}

static vw_wall *open_sending_wall(void)
{
    vw_wall_desc desc = panel_wall_desc(&panel);
    desc.hook = send_while_drawing;
    vw_wall *wall = test_wall_from(&desc);
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.continuous = true}));
    return wall;
}

/* Returns with the render thread stuck on a message that this thread has not answered. */
static void let_it_block(vw_wall *wall)
{
    const uint64_t draws = test_wall_stats(wall).draws;
    AWAIT(test_wall_stats(wall).draws > draws);
    while (messages_sent == panel.pings)
        Sleep(1);
}

static void ui_thread_calls_while_it_is_sent_messages(void **state)
{
    (void)state;
    panel_open(&panel, 64, 36);
    messages_sent = 0;
    vw_wall *wall = open_sending_wall();
    vw_stream *stream = scene_fill(wall, red);
    let_it_block(wall);
    vw_image image = test_snapshot(wall);
    assert_pixel(&image, 5, 5, red, 1);
    vw_image_free(&image);
    let_it_block(wall);
    assert_ok(vw_wall_finish(wall));
    let_it_block(wall);
    assert_ok(vw_wall_set_window(wall, (vw_window){0}));
    assert_ok(vw_wall_set_window(wall, vw_window_win32(panel.handle)));
    let_it_block(wall);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    panel_close(&panel);
}

static void ui_thread_destroys_the_form_while_it_is_sent_messages(void **state)
{
    (void)state;
    panel_open(&panel, 64, 36);
    messages_sent = 0;
    vw_wall *wall = open_sending_wall();
    let_it_block(wall);
    DestroyWindow(panel.form);
    vw_wall_destroy(wall);
}

typedef struct errand {
    vw_wall_desc desc;
    vw_result result;
    uint64_t draws;
    atomic_bool done;
} errand;

static void use_a_wall(void *user)
{
    errand *job = user;
    vw_wall *wall = NULL;
    job->result = vw_wall_create(&job->desc, &wall);
    for (vw_wall_stats stats; wall && !job->draws; Sleep(5))
        job->draws = vw_wall_get_stats(wall, &stats) == VW_OK ? stats.draws : 0;
    vw_wall_destroy(wall);
    job->done = true;
}

static void a_worker_needs_nothing_of_a_blocked_ui_thread(void **state)
{
    (void)state;
    panel_open(&panel, 64, 36);
    errand job = {.desc = panel_wall_desc(&panel)};
    os_thread *worker = NULL;
    assert_ok(os_thread_start("worker", use_a_wall, &job, &worker));
    while (!job.done)
        Sleep(5);
    os_thread_join(worker);
    assert_ok(job.result);
    AWAIT(!GetWindow(panel.handle, GW_CHILD));
    panel_close(&panel);
}

static void count_change(void *user)
{
    (void)user;
    changes++;
}

static bool child_has_width(os_window *window, int width)
{
    RECT client = {0};
    GetClientRect((HWND)(uintptr_t)os_window_presentable(window).handle, &client);
    return client.right == width;
}

static void the_child_follows_and_can_be_renewed(void **state)
{
    (void)state;
    panel_open(&panel, 64, 36);
    os_window *window = NULL;
    assert_ok(os_window_open(vw_window_win32(panel.handle), count_change, NULL, &window));
    for (int width = 70; width < 90; width++) {
        const int before = changes;
        panel_resize(&panel, width, 40);
        AWAIT(changes > before && child_has_width(window, width));
    }
    const uint64_t first = os_window_presentable(window).handle;
    os_window_renew(window);
    AWAIT(os_window_presentable(window).handle != first && child_has_width(window, 89));
    CHECK(!os_window_get_state(window).gone);
    panel_close(&panel);
    CHECK(os_window_get_state(window).gone);
    os_window_close(window);
}

static HRESULT never_removed(gpu_device *device)
{
    (void)device;
    return S_OK;
}

static void a_display_that_takes_no_frames_is_tried_again(void **state)
{
    (void)state;
    panel_open(&panel, 64, 36);
    dxgi_chain chain = {.presenter.removal = never_removed,
                        .room = CreateSemaphoreW(NULL, 0, 1, NULL)};
    assert_ok(os_window_open(vw_window_win32(panel.handle), count_change, NULL, &chain.window));
    chain.child = (HWND)(uintptr_t)os_window_presentable(chain.window).handle;
    int timeouts = 0;
    while (timeouts < 100 && dxgi_chain_wait(&chain) == VW_ERROR_TIMEOUT)
        timeouts++;
    assert_in_range(timeouts, 1, 20);
    CHECK(chain.acquired);
    dxgi_chain_destroy(&chain);
    os_window_close(chain.window);
    panel_close(&panel);
}

static void waits_and_sleeps_are_never_early(void **state)
{
    (void)state;
    os_mutex mutex = {0};
    os_condition condition = {0};
    for (vw_time span = -VW_MILLISECOND; span < 20 * VW_MILLISECOND; span += 3300000) {
        vw_time deadline = os_now() + span;
        os_sleep_until(deadline);
        CHECK(os_now() >= deadline);
        deadline = os_now() + span;
        os_lock(&mutex);
        while (os_wait_responsive(&condition, &mutex, deadline)) {
        }
        os_unlock(&mutex);
        CHECK(os_now() >= deadline);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(waits_and_sleeps_are_never_early),
        TEST(the_child_follows_and_can_be_renewed),
        TEST(a_display_that_takes_no_frames_is_tried_again),
        TEST(ui_thread_calls_while_it_is_sent_messages),
        TEST(ui_thread_destroys_the_form_while_it_is_sent_messages),
        TEST(a_worker_needs_nothing_of_a_blocked_ui_thread),
    };
    return RUN_TESTS(tests, argc, argv);
}
