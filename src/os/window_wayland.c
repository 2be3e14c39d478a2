/* A host's Wayland surface. Our objects live on an event queue of their own, which the presenting
 * thread dispatches, so the host's loop is neither needed nor disturbed. */
#include "os/log.h"
#include "os/memory.h"
#include "os/window_linux.h"

#include "presentation-time.h"

#include <poll.h>
#include <string.h>
#include <wayland-client.h>

/* A hidden surface is not asked for pictures, but neither is one that needs a picture before it
 * can be shown. So it gets one this often. */
#define PATIENCE VW_SECOND

typedef struct wayland_window {
    os_window base;
    struct wl_display *display;
    struct wl_event_queue *queue;
    struct wl_surface *surface; /* a wrapper that sends its children's events to `queue` */
    struct wl_registry *registry;
    struct wp_presentation *presentation;
    struct wp_presentation_feedback *feedback;
    clockid_t clock;
    struct wl_callback *frame;
    vw_time frame_asked;
} wayland_window;

static void forget_frame(wayland_window *window)
{
    if (window->frame)
        wl_callback_destroy(window->frame);
    window->frame = NULL;
}

static void on_frame(void *user, struct wl_callback *callback, uint32_t milliseconds)
{
    (void)callback, (void)milliseconds;
    forget_frame(user);
}

static void on_output(void *user, struct wp_presentation_feedback *feedback,
                      struct wl_output *output)
{
    (void)user, (void)feedback, (void)output;
}

static void forget_feedback(void *user, struct wp_presentation_feedback *feedback)
{
    wayland_window *window = user;
    wp_presentation_feedback_destroy(feedback);
    window->feedback = NULL;
}

static void on_presented(void *user, struct wp_presentation_feedback *feedback,
                         uint32_t seconds_high, uint32_t seconds, uint32_t nanoseconds,
                         uint32_t period, uint32_t count_high, uint32_t count, uint32_t flags)
{
    (void)flags;
    wayland_window *window = user;
    struct timespec now;
    if (!seconds_high && clock_gettime(window->clock, &now) == 0) {
        const vw_time age = (now.tv_sec - (vw_time)seconds) * VW_SECOND + now.tv_nsec - nanoseconds;
        os_window_set_refresh(&window->base,
                              (os_refresh){os_now() - age, (uint64_t)count_high << 32 | count});
    }
    os_window_state state = os_window_get_state(&window->base);
    state.refresh_period = period;
    os_window_set_state(&window->base, state);
    forget_feedback(window, feedback);
}

static void on_clock(void *user, struct wp_presentation *presentation, uint32_t clock)
{
    (void)presentation;
    ((wayland_window *)user)->clock = (clockid_t)clock;
}

static void on_global(void *user, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    static const struct wp_presentation_listener listener = {on_clock};
    (void)version;
    wayland_window *window = user;
    if (window->presentation || strcmp(interface, wp_presentation_interface.name) != 0)
        return;
    window->presentation = wl_registry_bind(registry, name, &wp_presentation_interface, 1);
    if (window->presentation)
        wp_presentation_add_listener(window->presentation, &listener, window);
}

static void on_global_removed(void *user, struct wl_registry *registry, uint32_t name)
{
    (void)user, (void)registry, (void)name;
}

/* Handles what has arrived, sleeping up to `timeout` if nothing has. False on a dead display. */
static bool dispatch(const wayland_window *window, vw_time timeout)
{
    if (wl_display_prepare_read_queue(window->display, window->queue) == 0) {
        wl_display_flush(window->display);
        struct pollfd socket = {.fd = wl_display_get_fd(window->display), .events = POLLIN};
        if (poll(&socket, 1, (int)((timeout + VW_MILLISECOND - 1) / VW_MILLISECOND)) > 0)
            wl_display_read_events(window->display);
        else
            wl_display_cancel_read(window->display);
    }
    return wl_display_dispatch_queue_pending(window->display, window->queue) >= 0;
}

static bool await_turn(os_window *base, vw_time timeout)
{
    wayland_window *window = (wayland_window *)base;
    const vw_time deadline = os_deadline(timeout);
    for (vw_time left = timeout; window->frame && left > 0; left = deadline - os_now())
        if (!dispatch(window, left))
            return true; /* presenting reports it */
    return !window->frame || os_now() - window->frame_asked > PATIENCE;
}

/* The driver's commit carries these requests. */
static void will_present(os_window *base)
{
    static const struct wl_callback_listener frame_listener = {on_frame};
    static const struct wp_presentation_feedback_listener feedback_listener = {
        on_output, on_presented, forget_feedback};
    wayland_window *window = (wayland_window *)base;
    dispatch(window, 0);
    forget_frame(window);
    window->frame = wl_surface_frame(window->surface);
    window->frame_asked = os_now();
    if (window->frame)
        wl_callback_add_listener(window->frame, &frame_listener, window);
    if (window->presentation && !window->feedback) {
        window->feedback = wp_presentation_feedback(window->presentation, window->surface);
        if (window->feedback)
            wp_presentation_feedback_add_listener(window->feedback, &feedback_listener, window);
    }
}

static bool is_gone(os_window *base)
{
    return wl_display_get_error(((wayland_window *)base)->display) != 0;
}

static void *wrap(const wayland_window *window, void *proxy)
{
    struct wl_proxy *wrapper = wl_proxy_create_wrapper(proxy);
    if (wrapper)
        wl_proxy_set_queue(wrapper, window->queue);
    return wrapper;
}

static vw_result open_window(os_window *base, vw_window host)
{
    static const struct wl_registry_listener listener = {on_global, on_global_removed};
    wayland_window *window = (wayland_window *)base;
    REQUIRE(host.display && host.handle, "a Wayland window needs a display and a surface");
    window->display = host.display;
    window->clock = CLOCK_MONOTONIC;
    if (is_gone(base))
        return os_fail(VW_ERROR_SURFACE_LOST, "the connection to the Wayland display has failed");
    window->queue = wl_display_create_queue(window->display);
    window->surface = window->queue ? wrap(window, (void *)(uintptr_t)host.handle) : NULL;
    struct wl_display *display = window->surface ? wrap(window, window->display) : NULL;
    if (!display)
        return os_out_of_memory();
    window->registry = wl_display_get_registry(display);
    wl_proxy_wrapper_destroy(display);
    if (!window->registry)
        return os_out_of_memory();
    wl_registry_add_listener(window->registry, &listener, window);
    base->presentable = host;
    os_window_set_state(base, (os_window_state){.sized_by_host = true, .scale = 1});
    return VW_OK;
}

static void close_window(os_window *base)
{
    wayland_window *window = (wayland_window *)base;
    forget_frame(window);
    if (window->feedback)
        forget_feedback(window, window->feedback);
    if (window->presentation)
        wp_presentation_destroy(window->presentation);
    if (window->registry)
        wl_registry_destroy(window->registry);
    if (window->surface)
        wl_proxy_wrapper_destroy(window->surface);
    if (window->queue)
        wl_event_queue_destroy(window->queue);
}

const os_window_system os_wayland = {
    .window_bytes = sizeof(wayland_window),
    .open = open_window,
    .close = close_window,
    .await_turn = await_turn,
    .will_present = will_present,
    .is_gone = is_gone,
};
