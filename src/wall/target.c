/* What a wall draws to: its window, its size, or the host's texture. */
#include "wall/internal.h"

static void window_changed(void *target)
{
    waker_wake(target);
}

vw_result target_open_window(vw_wall *wall, vw_window host, os_window **window)
{
    REQUIRE_RANGE("window.kind", host.kind, 0, VW_WINDOW_WAYLAND);
    *window = NULL;
    if (!host.kind)
        return VW_OK;
    REQUIRE(host.handle, "window.handle is zero");
    return os_window_open(host, window_changed, &wall->waker, window);
}

static void set_size(vw_wall *wall, int32_t width, int32_t height)
{
    if (width == wall->width && height == wall->height)
        return;
    wall->width = width;
    wall->height = height;
    wall->layout_stale = wall->changed = true;
}

void target_follow_window(vw_wall *wall)
{
    const os_window_state state =
        wall->window ? os_window_get_state(wall->window) : (os_window_state){.sized_by_host = true};
    if (!state.sized_by_host && !state.gone)
        set_size(wall, MIN(state.width, VW_MAX_SIZE), MIN(state.height, VW_MAX_SIZE));
    if (state.exposures != wall->window_state.exposures ||
        state.hidden != wall->window_state.hidden)
        wall->redraw = wall->changed = true;
    wall->window_state = state;

    const float window_scale = state.scale > 0 ? MIN(state.scale, MAX_SCALE) : 1;
    const float scale = wall->style.scale > 0 ? wall->style.scale : window_scale;
    wall->changed |= scale != wall->scale;
    wall->scale = scale;
}

void target_check_window(vw_wall *wall)
{
    wall_lock(wall);
    const os_window_state state = wall->window_state;
    os_unlock(&wall->lock);
    wall->showing = !state.gone && !state.hidden;
    if (!state.gone || wall->window_lost)
        return;
    wall->window_lost = true;
    if (wall->renderer)
        (void)renderer_set_window(wall->renderer, NULL);
    os_log(&wall->log, VW_LOG_INFO, "the window is gone");
    events_raise(wall, VW_EVENT_WINDOW_LOST, VW_ERROR_SURFACE_LOST, NULL, "the window is gone");
}

static vw_result move_to(vw_wall *wall, os_window *window)
{
    if (!wall->renderer)
        return VW_OK;
    const vw_result result = recovery_check(wall, renderer_set_window(wall->renderer, window));
    /* A new device will take the new window. */
    if (result == VW_OK || result == VW_ERROR_DEVICE_LOST)
        return VW_OK;
    (void)renderer_set_window(wall->renderer, wall->window_lost ? NULL : wall->window);
    wall->unfinished = true;
    return result;
}

static vw_result replace_window(vw_wall *wall, vw_window host)
{
    if (host.kind && (wall->desc.sharing || wall->has_texture))
        return os_fail(VW_ERROR_STATE, "the wall draws to a texture, so it cannot have a window");
    os_window *unused = NULL;
    TRY(target_open_window(wall, host, &unused));
    const vw_result result = move_to(wall, unused);
    if (result == VW_OK) {
        wall_lock(wall);
        os_window *old = wall->window;
        wall->window = unused;
        unused = old;
        wall->window_lost = false;
        wall_unlock_changed(wall, VW_OK);
    }
    os_window_close(unused);
    return result;
}

vw_result vw_wall_set_window(vw_wall *wall, vw_window window)
{
    TRY(gate_enter(wall));
    return gate_leave(wall, replace_window(wall, window));
}

vw_result vw_wall_resize(vw_wall *wall, int32_t width, int32_t height)
{
    REQUIRE_POINTER(wall);
    TRY(wall_check_size("", width, height));
    wall_lock(wall);
    if (!wall->window_state.sized_by_host || wall->has_texture)
        return wall_unlock(
            wall, os_fail(VW_ERROR_STATE, "the wall takes its size from its window or texture"));
    const int32_t largest = wall->device.largest_side;
    if (MAX(width, height) > largest)
        return wall_unlock(wall,
                           os_fail(VW_ERROR_LIMIT,
                                   "width and height are %d and %d, over the device's limit of %d",
                                   width, height, largest));
    set_size(wall, width, height);
    return wall_unlock_changed(wall, VW_OK);
}

static vw_result replace_texture(vw_wall *wall, const vw_texture *texture)
{
    if (wall->window || wall->desc.sharing)
        return os_fail(VW_ERROR_STATE, "the wall draws to a window or a shared texture");
    if (texture) {
        REQUIRE(texture->handle, "texture.handle is zero");
        TRY(wall_check_size("texture.", texture->width, texture->height));
        REQUIRE(texture->width && texture->height, "texture.width or texture.height is zero");
        REQUIRE_RANGE("texture.pixels", texture->pixels, 0, VW_PIXELS_RGB10A2);
    }
    TRY(recovery_require_device(wall));
    TRY(recovery_check(wall, renderer_set_texture(wall->renderer, texture)));
    wall_lock(wall);
    wall->has_texture = texture != NULL;
    if (texture)
        set_size(wall, texture->width, texture->height);
    return wall_unlock_changed(wall, VW_OK);
}

vw_result vw_wall_set_texture(vw_wall *wall, const vw_texture *texture)
{
    TRY(gate_enter(wall));
    return gate_leave(wall, replace_texture(wall, texture));
}
