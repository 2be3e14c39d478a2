/* What triangle_d3d11.c and triangle_d3d12.c share: the triangle, its shaders and a window. */
#ifndef TRIANGLE_WIN32_H
#define TRIANGLE_WIN32_H

#include <d3dcompiler.h>
#include <stdio.h>
#include <vidwall/vidwall.h>
#include <windows.h>

typedef struct vertex {
    float position[2], color[3];
} vertex;

static const vertex triangle[] = {
    {{0, 0.7F}, {1, 0, 0}}, {{0.6F, -0.7F}, {0, 1, 0}}, {{-0.6F, -0.7F}, {0, 0, 1}}};

static inline void release(void *object)
{
    if (object)
        IUnknown_Release((IUnknown *)object);
}

/* NULL if it fails. */
static inline ID3DBlob *compile(const char *entry, const char *profile)
{
    static const char source[] =
        "struct corner { float4 position : SV_Position; float3 color : COLOR; };"
        "corner place(float2 position : POSITION, float3 color : COLOR)"
        "{ corner c; c.position = float4(position, 0, 1); c.color = color; return c; }"
        "float4 shade(corner c) : SV_Target { return float4(c.color, 1); }";
    ID3DBlob *code = NULL;
    D3DCompile(source, sizeof source - 1, NULL, NULL, NULL, entry, profile, 0, 0, &code, NULL);
    return code;
}

static inline LRESULT CALLBACK handle_message(HWND form, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_KEYDOWN) /* any key shows that the triangle survives this */
        vw_wall_simulate_loss((vw_wall *)GetWindowLongPtrW(form, GWLP_USERDATA));
    if (message == WM_DESTROY)
        PostQuitMessage(0);
    return DefWindowProcW(form, message, wparam, lparam);
}

/* Shows a grey ramp as video, with `hook` drawing over it, until the window is closed. */
static inline int run_window(vw_backend backend, vw_hook_fn hook, void *user)
{
    RegisterClassW(&(WNDCLASSW){.lpfnWndProc = handle_message,
                                .hCursor = LoadCursor(NULL, IDC_ARROW),
                                .lpszClassName = L"triangle"});
    HWND form = CreateWindowW(L"triangle", L"A triangle over video",
                              WS_OVERLAPPEDWINDOW | WS_VISIBLE | WS_CLIPCHILDREN, CW_USEDEFAULT,
                              CW_USEDEFAULT, 720, 400, NULL, NULL, NULL, NULL);
    const vw_wall_desc desc = {
        .window = vw_window_win32(form), .backend = backend, .hook = hook, .user = user};
    uint8_t ramp[] = {40, 160};
    vw_wall *wall = NULL;
    vw_stream *video = NULL;
    const bool running =
        vw_wall_create(&desc, &wall) == VW_OK && vw_stream_create(wall, NULL, &video) == VW_OK &&
        vw_stream_push(video, &(vw_frame){VW_FORMAT_GREY, 2, 1, .planes = {ramp}}) == VW_OK;
    if (!running)
        (void)fprintf(stderr, "%s\n", vw_last_error());
    SetWindowLongPtrW(form, GWLP_USERDATA, (LONG_PTR)wall);
    for (MSG message; running && GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);
    vw_stream_destroy(video);
    vw_wall_destroy(wall);
    return !running;
}

#endif
