#include "windows/support/panel.h"

#include "os/win32.h"

#include <stdlib.h>
#include <windowsx.h>

const vw_color form_color = {90, 90, 120, 255};

static LRESULT CALLBACK procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    test_panel *panel = (test_panel *)GetWindowLongPtrW(window, GWLP_USERDATA);
    if (panel && message == WM_LBUTTONDOWN) {
        panel->clicks++;
        panel->last_click = (POINT){GET_X_LPARAM(lparam), GET_Y_LPARAM(lparam)};
    }
    if (panel && message == PANEL_PING)
        panel->pings++;
    return DefWindowProcW(window, message, wparam, lparam);
}

static const wchar_t *window_class(void)
{
    static WNDCLASSW class = {.lpfnWndProc = procedure, .lpszClassName = L"vidwall test"};
    if (!class.hbrBackground) {
        class.hbrBackground = CreateSolidBrush(RGB(form_color.r, form_color.g, form_color.b));
        CHECK(RegisterClassW(&class));
    }
    return class.lpszClassName;
}

void panel_use_physical_pixels(void)
{
    __typeof__(&SetProcessDpiAwarenessContext) set =
        OS_FIND_FUNCTION(GetModuleHandleW(L"user32.dll"), SetProcessDpiAwarenessContext);
    if (!set || !set(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2))
        SetProcessDPIAware();
}

void panel_recreate(test_panel *panel, int width, int height)
{
    panel->handle =
        CreateWindowExW(0, window_class(), L"", WS_CHILD | WS_VISIBLE | WS_CLIPCHILDREN, PANEL_LEFT,
                        PANEL_TOP, width, height, panel->form, NULL, NULL, NULL);
    CHECK(panel->handle);
    SetWindowLongPtrW(panel->handle, GWLP_USERDATA, (LONG_PTR)panel);
}

void panel_open(test_panel *panel, int width, int height)
{
    *panel = (test_panel){0};
    panel->form = CreateWindowExW(WS_EX_TOPMOST, window_class(), L"vidwall test",
                                  WS_POPUP | WS_VISIBLE | WS_CLIPCHILDREN, 40, 40, 480, 320, NULL,
                                  NULL, NULL, NULL);
    CHECK(panel->form);
    panel_recreate(panel, width, height);
    panel_pump();
}

void panel_close(test_panel *panel)
{
    DestroyWindow(panel->form);
    panel_pump();
}

void panel_resize(const test_panel *panel, int width, int height)
{
    CHECK(SetWindowPos(panel->handle, NULL, 0, 0, width, height,
                       SWP_NOMOVE | SWP_NOZORDER | SWP_NOACTIVATE));
}

vw_wall_desc panel_wall_desc(const test_panel *panel)
{
    vw_wall_desc desc = test_wall_desc(0, 0);
    desc.window = vw_window_win32(panel->handle);
    desc.manual = false;
    return desc;
}

void panel_pump(void)
{
    MsgWaitForMultipleObjects(0, NULL, FALSE, 5, QS_ALLINPUT);
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);)
        DispatchMessageW(&message);
}

bool screen_shows(HWND window, int x, int y, vw_color color)
{
    POINT point = {x, y};
    ClientToScreen(window, &point);
    HDC screen = GetDC(NULL);
    const COLORREF seen = GetPixel(screen, point.x, point.y);
    ReleaseDC(NULL, screen);
    return seen != CLR_INVALID && abs(GetRValue(seen) - color.r) <= 1 &&
           abs(GetGValue(seen) - color.g) <= 1 && abs(GetBValue(seen) - color.b) <= 1;
}

bool screen_is_filled(HWND window, vw_color color)
{
    RECT client;
    CHECK(GetClientRect(window, &client));
    const int right = client.right - 1, bottom = client.bottom - 1;
    return screen_shows(window, 0, 0, color) && screen_shows(window, right, 0, color) &&
           screen_shows(window, 0, bottom, color) && screen_shows(window, right, bottom, color) &&
           screen_shows(window, right / 2, bottom / 2, color);
}
