#include "os/window_linux.h"

#include "os/log.h"
#include "os/memory.h"

vw_result os_window_open(vw_window host, void (*changed)(void *user), void *user,
                         os_window **window)
{
    if (host.kind != VW_WINDOW_X11 && host.kind != VW_WINDOW_WAYLAND)
        return os_fail(VW_ERROR_UNSUPPORTED, "window.kind must be X11 or Wayland on this system");
    const os_window_system *system = host.kind == VW_WINDOW_X11 ? &os_x11 : &os_wayland;
    os_window *made = os_alloc(system->window_bytes);
    if (!made)
        return VW_ERROR_MEMORY;
    made->system = system;
    made->changed = changed;
    made->user = user;
    const vw_result result = system->open(made, host);
    if (result == VW_OK)
        *window = made;
    else
        os_window_close(made);
    return result;
}

void os_window_close(os_window *window)
{
    if (window)
        window->system->close(window);
    os_free(window);
}

os_window_state os_window_get_state(os_window *window)
{
    os_lock(&window->mutex);
    os_window_state state = window->state;
    os_unlock(&window->mutex);
    state.gone |= window->system->is_gone && window->system->is_gone(window);
    return state;
}

bool os_window_set_state(os_window *window, os_window_state state)
{
    os_lock(&window->mutex);
    const os_window_state old = window->state;
    window->state = state;
    os_unlock(&window->mutex);
    return old.gone != state.gone || old.hidden != state.hidden || old.width != state.width ||
           old.height != state.height || old.scale != state.scale ||
           old.refresh_period != state.refresh_period || old.exposures != state.exposures;
}

void os_window_set_refresh(os_window *window, os_refresh refresh)
{
    /* A remote server's clock is not ours. */
    const vw_time now = os_now();
    if (refresh.time < now - VW_SECOND || refresh.time > now + VW_SECOND)
        return;
    os_lock(&window->mutex);
    window->refresh = refresh;
    os_unlock(&window->mutex);
}

vw_window os_window_presentable(os_window *window)
{
    return window->presentable;
}

bool os_window_await_turn(os_window *window, vw_time timeout)
{
    return !window->system->await_turn || window->system->await_turn(window, timeout);
}

os_refresh os_window_will_present(os_window *window)
{
    if (window->system->will_present)
        window->system->will_present(window);
    os_lock(&window->mutex);
    const os_refresh refresh = window->refresh;
    os_unlock(&window->mutex);
    return refresh;
}
