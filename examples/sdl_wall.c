/* Four cameras in an SDL2 window, on Windows, X11 or Wayland. */
#include <SDL.h>
#include <SDL_syswm.h>

#include "cameras.h"

static vw_window native_window(SDL_Window *window)
{
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version)
    SDL_GetWindowWMInfo(window, &system);
#ifdef _WIN32
    return vw_window_win32(system.info.win.window);
#else
    if (system.subsystem == SDL_SYSWM_WAYLAND)
        return vw_window_wayland(system.info.wl.display, system.info.wl.surface);
    return vw_window_x11(NULL, (uint32_t)system.info.x11.window);
#endif
}

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    vw_wall_desc desc = {.width = 960, .height = 540};
    SDL_Window *window =
        SDL_CreateWindow("vidwall in SDL", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                         desc.width, desc.height, SDL_WINDOW_RESIZABLE);
    if (!window) {
        (void)fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    desc.window = native_window(window);

    vw_wall *wall = NULL;
    vw_stream *streams[CAMERAS] = {0};
    vw_result result = vw_wall_create(&desc, &wall);
    for (bool quit = false; result == VW_OK && !quit; SDL_Delay(FRAME_MILLISECONDS)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            quit |= event.type == SDL_QUIT;
            /* Only a Wayland surface has no size that the wall could follow. */
            if (desc.window.kind == VW_WINDOW_WAYLAND && event.type == SDL_WINDOWEVENT &&
                event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
                vw_wall_resize(wall, event.window.data1, event.window.data2);
        }
        result = run_cameras(wall, streams);
    }
    const int status = finish(result, wall, streams);
    SDL_Quit();
    return status;
}
