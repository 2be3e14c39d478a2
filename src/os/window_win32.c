/* The wall draws to a child of the host's window, because a flip-model swap chain spoils its window
 * for GDI for good. The child is disabled, so input goes to the host. It has a thread of its own,
 * so that what DXGI sends it is answered whatever the host's UI thread is doing. */
#include "os/log.h"
#include "os/memory.h"
#include "os/thread.h"
#include "os/win32.h"

enum {
    MESSAGE_LOOK = WM_APP,
    MESSAGE_RENEW,
    /* For what raises no event that we see, such as a new display mode. */
    LOOK_INTERVAL_MS = 500,
};

static const wchar_t class_name[] = L"vidwall";

/* Showing or removing the child can need an answer from a UI thread that is itself waiting for
 * whoever opens or closes. */
static const vw_time longest_wait = 250 * VW_MILLISECOND;

/* Windows 10 has these from version 1607. */
typedef struct dpi_functions {
    __typeof__(&GetDpiForWindow) of_window;
    __typeof__(&GetWindowDpiAwarenessContext) awareness_of_window;
    __typeof__(&SetThreadDpiAwarenessContext) set_thread_awareness;
} dpi_functions;

struct os_window {
    HWND host;
    DWORD host_thread, host_process;
    dpi_functions dpi;
    os_thread *thread;

    /* The window's thread alone uses these. */
    os_window_state reported;
    SIZE child_size;
    HMONITOR monitor;

    os_mutex calling; /* held while `changed` runs */
    void (*changed)(void *user);
    void *user;

    os_mutex mutex; /* for the rest */
    os_condition progress;
    HWND child;
    DWORD thread_id, start_error;
    vw_time refresh_period;
    uint32_t exposures;
    bool started, looked, ended, abandoned, gone;
};

static void count_exposure(os_window *window)
{
    os_lock(&window->mutex);
    window->exposures++;
    os_unlock(&window->mutex);
}

static void set_child(os_window *window, HWND child)
{
    os_lock(&window->mutex);
    window->child = child;
    os_unlock(&window->mutex);
}

static void ask_for_look(void)
{
    PostMessageW(NULL, MESSAGE_LOOK, 0, 0);
}

static LRESULT CALLBACK child_procedure(HWND child, UINT message, WPARAM wparam, LPARAM lparam)
{
    os_window *window = (os_window *)GetWindowLongPtrW(child, GWLP_USERDATA);
    switch (message) {
    case WM_ERASEBKGND:
        return 1;
    case WM_PAINT:
        ValidateRect(child, NULL);
        count_exposure(window);
        ask_for_look();
        return 0;
    case WM_NCHITTEST:
        return HTTRANSPARENT;
    case WM_NCDESTROY:
        set_child(window, NULL);
        ask_for_look();
        break;
    default:
        break;
    }
    return DefWindowProcW(child, message, wparam, lparam);
}

/* Hidden, and without notifying the parent, so that nothing waits for the host's thread. */
static bool create_child(os_window *window)
{
    /* The class outlives this DLL if that is unloaded, so it does not name our procedure. */
    const WNDCLASSW class = {.lpfnWndProc = DefWindowProcW,
                             .hInstance = GetModuleHandleW(NULL),
                             .lpszClassName = class_name};
    RegisterClassW(&class);
    RECT client = {0};
    GetClientRect(window->host, &client);
    HWND child = CreateWindowExW(WS_EX_NOPARENTNOTIFY | WS_EX_NOINHERITLAYOUT, class_name, L"",
                                 WS_CHILD | WS_DISABLED | WS_CLIPSIBLINGS, 0, 0, client.right,
                                 client.bottom, window->host, NULL, class.hInstance, NULL);
    if (!child)
        return false;
    SetWindowLongPtrW(child, GWLP_USERDATA, (LONG_PTR)window);
    SetWindowLongPtrW(child, GWLP_WNDPROC, (LONG_PTR)child_procedure);
    window->child_size = (SIZE){0};
    set_child(window, child);
    return true;
}

/* A new child lies under its siblings, and stays there: the host's controls show over the wall. */
static void fit_child(os_window *window, int32_t width, int32_t height)
{
    if (width == window->child_size.cx && height == window->child_size.cy)
        return;
    window->child_size = (SIZE){width, height};
    SetWindowPos(window->child, NULL, 0, 0, width, height,
                 SWP_SHOWWINDOW | SWP_NOACTIVATE | SWP_NOZORDER | SWP_DEFERERASE);
    count_exposure(window);
}

static vw_time refresh_period_of(HMONITOR monitor)
{
    MONITORINFOEXW info = {.cbSize = sizeof info};
    DEVMODEW mode = {.dmSize = sizeof mode};
    if (!GetMonitorInfoW(monitor, (MONITORINFO *)&info) ||
        !EnumDisplaySettingsW(info.szDevice, ENUM_CURRENT_SETTINGS, &mode) ||
        mode.dmDisplayFrequency <= 1)
        return 0;
    /* Windows rounds down, so 59.94 Hz and its kin read as one less than a usual rate. */
    const vw_time above = mode.dmDisplayFrequency + 1;
    if (above % 24 == 0 || above % 30 == 0)
        return VW_SECOND * 1001 / (above * 1000);
    return VW_SECOND / mode.dmDisplayFrequency;
}

static void follow_monitor(os_window *window)
{
    HMONITOR monitor = MonitorFromWindow(window->host, MONITOR_DEFAULTTONEAREST);
    if (monitor == window->monitor)
        return;
    window->monitor = monitor;
    const vw_time period = refresh_period_of(monitor);
    os_lock(&window->mutex);
    window->refresh_period = period;
    os_unlock(&window->mutex);
}

static bool same_state(const os_window_state *a, const os_window_state *b)
{
    return a->gone == b->gone && a->hidden == b->hidden && a->width == b->width &&
           a->height == b->height && a->scale == b->scale &&
           a->refresh_period == b->refresh_period && a->exposures == b->exposures;
}

static void report(os_window *window)
{
    const os_window_state state = os_window_get_state(window);
    if (same_state(&state, &window->reported))
        return;
    window->reported = state;
    os_lock(&window->calling);
    if (window->changed)
        window->changed(window->user);
    os_unlock(&window->calling);
}

static void look(os_window *window)
{
    const os_window_state state = os_window_get_state(window);
    if (!state.gone && (window->child || create_child(window))) {
        follow_monitor(window);
        /* A minimised window has no client area; keeping our size keeps the picture for its return.
         */
        if (state.width > 0 && state.height > 0)
            fit_child(window, state.width, state.height);
    }
    report(window);
}

static void CALLBACK on_host_event(HWINEVENTHOOK hook, DWORD event, HWND source, LONG object,
                                   LONG child, DWORD thread, DWORD time)
{
    (void)hook, (void)event, (void)source, (void)child, (void)thread, (void)time;
    if (object == OBJID_WINDOW)
        ask_for_look();
}

/* Such events are queued for us, so the host runs none of our code and never waits for it. */
static HWINEVENTHOOK watch_host(const os_window *window, DWORD first, DWORD last)
{
    return SetWinEventHook(first, last, NULL, on_host_event, window->host_process,
                           window->host_thread, WINEVENT_OUTOFCONTEXT);
}

static void handle_message(os_window *window, MSG *message)
{
    if (message->hwnd) {
        DispatchMessageW(message);
        return;
    }
    if (message->message == MESSAGE_RENEW && window->child)
        DestroyWindow(window->child);
    if (message->message == WM_TIMER)
        window->monitor = NULL;
    /* One look answers all that have been asked for, as when a form lays out its controls. */
    while (PeekMessageW(message, NULL, MESSAGE_LOOK, MESSAGE_LOOK, PM_REMOVE) &&
           message->message != WM_QUIT) {
    }
    look(window);
}

static void follow_host(os_window *window)
{
    const HWINEVENTHOOK hooks[] = {
        watch_host(window, EVENT_OBJECT_DESTROY, EVENT_OBJECT_HIDE),
        watch_host(window, EVENT_OBJECT_LOCATIONCHANGE, EVENT_OBJECT_LOCATIONCHANGE),
        watch_host(window, EVENT_SYSTEM_MINIMIZESTART, EVENT_SYSTEM_MINIMIZEEND),
    };
    const UINT_PTR timer = SetTimer(NULL, 0, LOOK_INTERVAL_MS, NULL);
    look(window);
    os_lock(&window->mutex);
    window->looked = true;
    os_wake_all(&window->progress);
    os_unlock(&window->mutex);
    MSG message = {0};
    while (message.message != WM_QUIT && GetMessageW(&message, NULL, 0, 0) > 0)
        handle_message(window, &message);
    KillTimer(NULL, timer);
    for (size_t i = 0; i < COUNT_OF(hooks); i++)
        UnhookWinEvent(hooks[i]);
    if (window->child)
        DestroyWindow(window->child);
}

/* Sizes come in the host's own pixels only to a thread that is as aware of DPI as the host. Gives
 * the awareness to go back to, or NULL. */
static DPI_AWARENESS_CONTEXT adopt_host_awareness(const os_window *window)
{
    if (!window->dpi.set_thread_awareness)
        return NULL;
    return window->dpi.set_thread_awareness(window->dpi.awareness_of_window(window->host));
}

static void run_window(void *user)
{
    os_window *window = user;
    adopt_host_awareness(window);
    const bool created = create_child(window);
    const DWORD error = GetLastError();
    follow_monitor(window);

    os_lock(&window->mutex);
    window->started = true;
    window->thread_id = created ? GetCurrentThreadId() : 0;
    window->start_error = error;
    os_wake_all(&window->progress);
    os_unlock(&window->mutex);

    if (created)
        follow_host(window);

    os_lock(&window->mutex);
    window->ended = true;
    const bool abandoned = window->abandoned;
    os_wake_all(&window->progress);
    os_unlock(&window->mutex);
    if (abandoned)
        os_free(window);
}

static dpi_functions find_dpi_functions(void)
{
    HMODULE user32 = GetModuleHandleW(L"user32.dll");
    return (dpi_functions){OS_FIND_FUNCTION(user32, GetDpiForWindow),
                           OS_FIND_FUNCTION(user32, GetWindowDpiAwarenessContext),
                           OS_FIND_FUNCTION(user32, SetThreadDpiAwarenessContext)};
}

/* With the mutex held. Gives the flag. */
static bool await_briefly(os_window *window, const bool *flag)
{
    const vw_time deadline = os_deadline(longest_wait);
    while (!*flag && os_wait_responsive(&window->progress, &window->mutex, deadline)) {
    }
    return *flag;
}

static vw_result start_thread(os_window *window)
{
    TRY(os_thread_start("vidwall window", run_window, window, &window->thread));
    os_lock(&window->mutex);
    while (!window->started)
        os_wait_responsive(&window->progress, &window->mutex, VW_FOREVER);
    /* Under Wine, a swap chain that is first used while its window appears can stay invisible. */
    if (window->thread_id)
        await_briefly(window, &window->looked);
    os_unlock(&window->mutex);
    if (window->thread_id)
        return VW_OK;
    os_thread_join(window->thread);
    return os_fail(VW_ERROR_SURFACE_LOST, "cannot make a child of window %p: Windows error %lu",
                   (void *)window->host, window->start_error);
}

vw_result os_window_open(vw_window host, void (*changed)(void *user), void *user,
                         os_window **window)
{
    if (host.kind != VW_WINDOW_WIN32)
        return os_fail(VW_ERROR_UNSUPPORTED, "on Windows the window must be an HWND");
    os_window setup = {.host = (HWND)(uintptr_t)host.handle,
                       .dpi = find_dpi_functions(),
                       .changed = changed,
                       .user = user};
    setup.host_thread = GetWindowThreadProcessId(setup.host, &setup.host_process);
    if (!setup.host_thread)
        return os_fail(VW_ERROR_SURFACE_LOST, "%p is not a window", (void *)setup.host);
    os_window *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    *made = setup;
    const vw_result result = start_thread(made);
    if (result == VW_OK)
        *window = made;
    else
        os_free(made);
    return result;
}

void os_window_close(os_window *window)
{
    if (!window)
        return;
    os_lock(&window->calling);
    window->changed = NULL;
    os_unlock(&window->calling);
    PostThreadMessageW(window->thread_id, WM_QUIT, 0, 0);

    os_thread *thread = window->thread;
    os_lock(&window->mutex);
    const bool abandoned = window->abandoned = !await_briefly(window, &window->ended);
    os_unlock(&window->mutex);
    if (abandoned) {
        os_thread_detach(thread);
        return;
    }
    os_thread_join(thread);
    os_free(window);
}

/* None of these calls sends a message, so a host that has just resized gets the new size at once.
 */
static void measure_host(const os_window *window, os_window_state *state)
{
    DPI_AWARENESS_CONTEXT before = adopt_host_awareness(window);
    RECT client = {0};
    GetClientRect(window->host, &client);
    if (before)
        window->dpi.set_thread_awareness(before);
    const UINT dpi = window->dpi.of_window ? window->dpi.of_window(window->host) : 0;
    state->width = client.right;
    state->height = client.bottom;
    state->scale = dpi ? (float)dpi / USER_DEFAULT_SCREEN_DPI : 1;
    state->hidden |= !IsWindowVisible(window->host);
    for (HWND level = window->host; level; level = GetAncestor(level, GA_PARENT))
        state->hidden |= IsIconic(level) != 0;
}

os_window_state os_window_get_state(os_window *window)
{
    const bool alive = GetWindowThreadProcessId(window->host, NULL) == window->host_thread;
    os_lock(&window->mutex);
    window->gone |= !alive;
    os_window_state state = {.gone = window->gone,
                             .hidden = window->gone || !window->child,
                             .scale = 1,
                             .refresh_period = window->refresh_period,
                             .exposures = window->exposures};
    os_unlock(&window->mutex);
    if (!state.gone)
        measure_host(window, &state);
    return state;
}

vw_window os_window_presentable(os_window *window)
{
    os_lock(&window->mutex);
    HWND child = window->child;
    os_unlock(&window->mutex);
    return vw_window_win32(child);
}

void os_window_renew(os_window *window)
{
    PostThreadMessageW(window->thread_id, MESSAGE_RENEW, 0, 0);
}
