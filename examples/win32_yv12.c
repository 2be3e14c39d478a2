/* Shows YV12 frames in a child window of a plain Win32 program. */
#include <stdio.h>
#include <vidwall/vidwall.h>
#include <windows.h>

enum { WIDTH = 640, HEIGHT = 360, MARGIN = 16 };

static HWND panel;
static vw_stream *camera;

/* Stands in for a camera's SDK: the Y plane, then V, then U. */
static void push_frame(void)
{
    static uint8_t pixels[WIDTH * HEIGHT * 3 / 2];
    static int count;
    uint8_t *v = pixels + WIDTH * HEIGHT, *u = v + WIDTH * HEIGHT / 4;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = ((i % WIDTH + count) / 40 + i / WIDTH / 40) % 2 ? 110 : 150;
    for (int i = 0; i < WIDTH * HEIGHT / 4; i++) {
        u[i] = (uint8_t)(80 + i % (WIDTH / 2) * 192 / WIDTH);
        v[i] = (uint8_t)(80 + i / (WIDTH / 2) * 192 / HEIGHT);
    }
    count += 2;
    vw_stream_push(camera, &(vw_frame){VW_FORMAT_YV12, WIDTH, HEIGHT, .planes = {pixels}});
}

static LRESULT CALLBACK handle_message(HWND form, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_SIZE) /* the wall follows the panel by itself */
        MoveWindow(panel, MARGIN, MARGIN, LOWORD(lparam) - 2 * MARGIN, HIWORD(lparam) - 2 * MARGIN,
                   TRUE);
    if (message == WM_TIMER)
        push_frame();
    if (message == WM_DESTROY)
        PostQuitMessage(0);
    return DefWindowProcW(form, message, wparam, lparam);
}

int main(void)
{
    SetProcessDPIAware();
    RegisterClassW(&(WNDCLASSW){.lpfnWndProc = handle_message,
                                .hCursor = LoadCursor(NULL, IDC_ARROW),
                                .hbrBackground = GetSysColorBrush(COLOR_BTNFACE),
                                .lpszClassName = L"form"});
    HWND form = CreateWindowW(L"form", L"YV12 in a panel", WS_OVERLAPPEDWINDOW | WS_CLIPCHILDREN,
                              CW_USEDEFAULT, CW_USEDEFAULT, 840, 520, NULL, NULL, NULL, NULL);
    panel = CreateWindowW(L"STATIC", L"", WS_CHILD | WS_VISIBLE | WS_CLIPCHILDREN, 0, 0, 0, 0, form,
                          NULL, NULL, NULL);

    vw_wall *wall = NULL;
    if (vw_wall_create(&(vw_wall_desc){.window = vw_window_win32(panel)}, &wall) != VW_OK ||
        vw_stream_create(wall, NULL, &camera) != VW_OK) {
        (void)fprintf(stderr, "%s\n", vw_last_error());
        vw_wall_destroy(wall);
        return 1;
    }

    ShowWindow(form, SW_SHOW);
    SetTimer(form, 1, 40, NULL);
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);

    vw_stream_destroy(camera);
    vw_wall_destroy(wall);
    return 0;
}
