/* An X11 window, watched through a connection of our own. Errors on it arrive as events and empty
 * replies, so a window that vanishes harms nobody. */
#include "os/log.h"
#include "os/memory.h"
#include "os/window_linux.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <xcb/present.h>
#include <xcb/randr.h>
#include <xcb/xcb.h>

enum { MAX_MONITORS = 32, MAX_RESOURCE_WORDS = 1 << 18, NORMAL_DPI = 96 };

/* What events have put out of date. */
enum {
    STALE_GEOMETRY = 1,
    STALE_ANCESTORS = 2,
    STALE_MONITORS = 4,
    STALE_SCALE = 8,
    STALE_ALL = 15
};

typedef struct monitor {
    vw_rect area;
    vw_time refresh_period;
} monitor;

typedef struct x11_window {
    os_window base;
    xcb_connection_t *connection;
    xcb_window_t id, root;
    uint8_t randr_event, present_opcode; /* zero without the extension */
    os_thread *watcher;
    atomic_bool closing;

    /* The watcher's own. */
    os_window_state state;
    monitor monitors[MAX_MONITORS];
    int monitor_count;
} x11_window;

/* The reply to a request, to be freed, or NULL. */
#define ASK(window, request, ...)                                                                  \
    request##_reply((window)->connection, request((window)->connection, __VA_ARGS__), NULL)

static void select_events(const x11_window *window, xcb_window_t id, uint32_t mask)
{
    xcb_change_window_attributes(window->connection, id, XCB_CW_EVENT_MASK, &mask);
}

/* Any of them can hide the window, or move it to another monitor. */
static void watch_ancestors(const x11_window *window)
{
    for (xcb_window_t id = window->id; id != XCB_NONE && id != window->root;) {
        select_events(window, id,
                      XCB_EVENT_MASK_STRUCTURE_NOTIFY |
                          (id == window->id ? XCB_EVENT_MASK_EXPOSURE : 0));
        xcb_query_tree_reply_t *tree = ASK(window, xcb_query_tree, id);
        id = tree ? tree->parent : XCB_NONE;
        free(tree);
    }
}

static vw_time period_of(const xcb_randr_get_screen_resources_current_reply_t *resources,
                         xcb_randr_mode_t id)
{
    const xcb_randr_mode_info_t *modes = xcb_randr_get_screen_resources_current_modes(resources);
    for (int i = 0; i < resources->num_modes; i++) {
        if (modes[i].id != id || !modes[i].dot_clock)
            continue;
        vw_time period = VW_SECOND * modes[i].htotal * modes[i].vtotal / modes[i].dot_clock;
        if (modes[i].mode_flags & XCB_RANDR_MODE_FLAG_DOUBLE_SCAN)
            period *= 2;
        return modes[i].mode_flags & XCB_RANDR_MODE_FLAG_INTERLACE ? period / 2 : period;
    }
    return 0;
}

static void read_monitors(x11_window *window)
{
    window->monitor_count = 0;
    xcb_randr_get_screen_resources_current_reply_t *resources =
        ASK(window, xcb_randr_get_screen_resources_current, window->root);
    if (!resources)
        return;
    const xcb_randr_crtc_t *crtcs = xcb_randr_get_screen_resources_current_crtcs(resources);
    for (int i = 0; i < resources->num_crtcs && window->monitor_count < MAX_MONITORS; i++) {
        xcb_randr_get_crtc_info_reply_t *crtc =
            ASK(window, xcb_randr_get_crtc_info, crtcs[i], resources->config_timestamp);
        if (crtc && crtc->mode != XCB_NONE)
            window->monitors[window->monitor_count++] = (monitor){
                {crtc->x, crtc->y, crtc->width, crtc->height}, period_of(resources, crtc->mode)};
        free(crtc);
    }
    free(resources);
}

static int64_t overlap(int32_t start, int32_t length, int32_t other_start, int32_t other_length)
{
    const int32_t end = MIN(start + length, other_start + other_length);
    const int32_t shared = end - MAX(start, other_start);
    return MAX(shared, 0);
}

static vw_time period_under(const x11_window *window, vw_rect area)
{
    vw_time period = 0;
    int64_t most = -1;
    for (int i = 0; i < window->monitor_count; i++) {
        const vw_rect screen = window->monitors[i].area;
        const int64_t pixels = overlap(area.x, area.width, screen.x, screen.width) *
                               overlap(area.y, area.height, screen.y, screen.height);
        if (pixels > most) {
            most = pixels;
            period = window->monitors[i].refresh_period;
        }
    }
    return period;
}

/* Desktops publish their scale as the resource Xft.dpi. */
static float read_scale(const x11_window *window)
{
    static const char key[] = "Xft.dpi:";
    xcb_get_property_reply_t *reply =
        ASK(window, xcb_get_property, 0, window->root, XCB_ATOM_RESOURCE_MANAGER, XCB_ATOM_STRING,
            0, MAX_RESOURCE_WORDS);
    char *text =
        reply ? strndup(xcb_get_property_value(reply), (size_t)xcb_get_property_value_length(reply))
              : NULL;
    long dpi = 0;
    for (char *rest = text; rest;) {
        const char *line = strsep(&rest, "\n");
        if (strncmp(line, key, strlen(key)) == 0)
            dpi = strtol(line + strlen(key), NULL, 10);
    }
    free(text);
    free(reply);
    return dpi >= NORMAL_DPI / 4 && dpi <= NORMAL_DPI * 16 ? (float)dpi / NORMAL_DPI : 1;
}

static void read_geometry(x11_window *window)
{
    xcb_get_geometry_reply_t *size = ASK(window, xcb_get_geometry, window->id);
    xcb_get_window_attributes_reply_t *attributes =
        ASK(window, xcb_get_window_attributes, window->id);
    xcb_translate_coordinates_reply_t *place =
        ASK(window, xcb_translate_coordinates, window->id, window->root, 0, 0);
    os_window_state *state = &window->state;
    if (size && attributes && place) {
        state->width = size->width;
        state->height = size->height;
        state->hidden = attributes->map_state != XCB_MAP_STATE_VIEWABLE;
        state->refresh_period =
            period_under(window, (vw_rect){place->dst_x, place->dst_y, size->width, size->height});
    } else {
        state->gone = true;
    }
    free(size);
    free(attributes);
    free(place);
}

static void read_again(x11_window *window, unsigned stale)
{
    if (stale & STALE_ANCESTORS)
        watch_ancestors(window);
    if ((stale & STALE_MONITORS) && window->randr_event)
        read_monitors(window);
    if (stale & STALE_SCALE)
        window->state.scale = read_scale(window);
    if (stale)
        read_geometry(window);
}

/* The server tells everyone who asks when the driver's pictures reach the screen. */
static void note_refresh(x11_window *window, const xcb_present_complete_notify_event_t *event)
{
    if (event->extension == window->present_opcode &&
        event->event_type == XCB_PRESENT_COMPLETE_NOTIFY &&
        event->mode != XCB_PRESENT_COMPLETE_MODE_SKIP && event->ust < INT64_MAX / 1000)
        os_window_set_refresh(&window->base, (os_refresh){(vw_time)event->ust * 1000, event->msc});
}

static unsigned take_event(x11_window *window, const xcb_generic_event_t *event)
{
    const int type = event->response_type & 0x7f;
    switch (type) {
    case XCB_EXPOSE:
        window->state.exposures++;
        return 0;
    case XCB_CONFIGURE_NOTIFY:
    case XCB_GRAVITY_NOTIFY:
    case XCB_MAP_NOTIFY:
    case XCB_UNMAP_NOTIFY:
    case XCB_DESTROY_NOTIFY:
        return STALE_GEOMETRY;
    case XCB_REPARENT_NOTIFY:
        return STALE_ANCESTORS;
    case XCB_PROPERTY_NOTIFY:
        return ((const xcb_property_notify_event_t *)event)->atom == XCB_ATOM_RESOURCE_MANAGER
                   ? STALE_SCALE
                   : 0;
    case XCB_GE_GENERIC:
        note_refresh(window, (const xcb_present_complete_notify_event_t *)event);
        return 0;
    default:
        return window->randr_event && (type == window->randr_event + XCB_RANDR_NOTIFY ||
                                       type == window->randr_event + XCB_RANDR_SCREEN_CHANGE_NOTIFY)
                   ? STALE_MONITORS
                   : 0;
    }
}

/* Sleeps in xcb's own poll(): the driver reads this connection too, and could take an event off the
 * socket before a poll() of ours saw it. */
static void watch(void *user)
{
    x11_window *window = user;
    while (!window->state.gone) {
        xcb_generic_event_t *event = xcb_wait_for_event(window->connection);
        unsigned stale = event ? 0 : STALE_GEOMETRY;
        for (; event; event = xcb_poll_for_queued_event(window->connection)) {
            stale |= take_event(window, event);
            free(event);
        }
        read_again(window, stale);
        if (atomic_load(&window->closing))
            return;
        if (os_window_set_state(&window->base, window->state))
            window->base.changed(window->base.user);
    }
}

static void watch_extensions(x11_window *window)
{
    xcb_connection_t *connection = window->connection;
    const xcb_query_extension_reply_t *randr = xcb_get_extension_data(connection, &xcb_randr_id);
    if (randr && randr->present) {
        window->randr_event = randr->first_event;
        free(ASK(window, xcb_randr_query_version, 1, 3));
        xcb_randr_select_input(connection, window->root,
                               XCB_RANDR_NOTIFY_MASK_SCREEN_CHANGE |
                                   XCB_RANDR_NOTIFY_MASK_CRTC_CHANGE);
    }
    const xcb_query_extension_reply_t *present =
        xcb_get_extension_data(connection, &xcb_present_id);
    if (present && present->present) {
        window->present_opcode = present->major_opcode;
        xcb_present_select_input(connection, xcb_generate_id(connection), window->id,
                                 XCB_PRESENT_EVENT_MASK_COMPLETE_NOTIFY);
    }
}

static vw_result open_window(os_window *base, vw_window host)
{
    x11_window *window = (x11_window *)base;
    const char *name = host.display ? host.display : "$DISPLAY";
    window->id = (xcb_window_t)host.handle;
    window->connection = xcb_connect(host.display, NULL);
    if (xcb_connection_has_error(window->connection))
        return os_fail(VW_ERROR_SURFACE_LOST, "cannot connect to the X display %s", name);
    xcb_get_geometry_reply_t *geometry = ASK(window, xcb_get_geometry, window->id);
    window->root = geometry && geometry->depth ? geometry->root : XCB_NONE;
    free(geometry);
    if (window->root != XCB_NONE) {
        select_events(window, window->root, XCB_EVENT_MASK_PROPERTY_CHANGE);
        watch_extensions(window);
        read_again(window, STALE_ALL);
    }
    if (window->root == XCB_NONE || window->state.gone)
        return os_fail(VW_ERROR_SURFACE_LOST, "the X display %s has no window 0x%x to draw in",
                       name, window->id);
    os_window_set_state(base, window->state);
    base->presentable = (vw_window){VW_WINDOW_X11, window->connection, window->id};
    return os_thread_start("vidwall window", watch, window, &window->watcher);
}

static void close_window(os_window *base)
{
    x11_window *window = (x11_window *)base;
    if (window->watcher) {
        /* Ends any wait of the watcher's, even if the server does not answer. */
        atomic_store(&window->closing, true);
        shutdown(xcb_get_file_descriptor(window->connection), SHUT_RD);
        os_thread_join(window->watcher);
    }
    xcb_disconnect(window->connection);
}

const os_window_system os_x11 = {
    .window_bytes = sizeof(x11_window), .open = open_window, .close = close_window};
