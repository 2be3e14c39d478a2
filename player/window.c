#include "window.h"

#include "events.h"
#include "icons.h"
#include "system.h"

#include <SDL_syswm.h>
#include <SDL_vulkan.h>
#include <math.h>
#include <string.h>

/* Of the screen, leaving room for the frame and the title. */
#define LARGEST_SHARE 0.92

static bool driver_is(const char *name)
{
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

bool window_connect(void)
{
    SDL_SetHint("SDL_APP_NAME", "vidwall");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!system_may_have_display() || SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    /* SDL falls back to drivers that show nothing. */
    if (driver_is("x11") || driver_is("wayland") || driver_is("windows"))
        return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

static vw_window native_window(SDL_Window *handle)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(handle, &info))
        return (vw_window){0};
#ifdef SDL_VIDEO_DRIVER_WINDOWS
    if (info.subsystem == SDL_SYSWM_WINDOWS)
        return vw_window_win32(info.info.win.window);
#endif
#ifdef SDL_VIDEO_DRIVER_X11
    /* Showing the window has waited for the server, which therefore knows it. */
    if (info.subsystem == SDL_SYSWM_X11)
        return vw_window_x11(NULL, (uint32_t)info.info.x11.window);
#endif
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    if (info.subsystem == SDL_SYSWM_WAYLAND)
        return vw_window_wayland(info.info.wl.display, info.info.wl.surface);
#endif
    return (vw_window){0};
}

static extent fit_to_screen(extent size, int display)
{
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(display, &screen) != 0 ||
        (size.width <= screen.w && size.height <= screen.h))
        return size;
    double shrink =
        LARGEST_SHARE * fmin((double)screen.w / size.width, (double)screen.h / size.height);
    return (extent){(int32_t)fmax(1, round(size.width * shrink)),
                    (int32_t)fmax(1, round(size.height * shrink))};
}

static void set_icon(SDL_Window *handle)
{
    pen drawing = pen_create(64, 64, 1);
    icon_draw_emblem(&drawing);
    vw_image image;
    if (vw_canvas_get_image(drawing.canvas, &image) == VW_OK) {
        SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
            image.data, image.width, image.height, 32, image.pitch, SDL_PIXELFORMAT_BGRA32);
        SDL_SetWindowIcon(handle, surface);
        SDL_FreeSurface(surface);
    }
    pen_destroy(&drawing);
}

bool window_open(window *opened, vw_wall *wall, const char *title, extent size, bool exact)
{
    if (!exact)
        size = fit_to_screen(size, 0);
    *opened = (window){.wall = wall, .on_wayland = driver_is("wayland")};
    /* On Wayland SDL would otherwise set the surface up for OpenGL. */
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (opened->on_wayland ? SDL_WINDOW_VULKAN : 0);
    opened->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      size.width, size.height, flags);
    if (!opened->handle)
        return complain("cannot open a window: %s", SDL_GetError());
    events_use_window(true);
    set_icon(opened->handle);
    vw_window native = native_window(opened->handle);
    if (native.kind == VW_WINDOW_NONE)
        return complain("cannot draw in this kind of window: %s", SDL_GetError());
    if (vw_wall_set_window(wall, native) != VW_OK)
        return complain("%s", vw_last_error());
    window_follow_size(opened);
    return true;
}

void window_close(window *closing)
{
    if (!closing->handle)
        return;
    events_use_window(false);
    vw_wall_set_window(closing->wall, (vw_window){0});
    SDL_DestroyWindow(closing->handle);
    closing->handle = NULL;
}

void window_fit(const window *fitted, extent size)
{
    if (!fitted->handle || window_is_fullscreen(fitted) ||
        (SDL_GetWindowFlags(fitted->handle) & SDL_WINDOW_MAXIMIZED))
        return;
    int display = SDL_max(0, SDL_GetWindowDisplayIndex(fitted->handle));
    int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(display);
    size = fit_to_screen(size, display);
    SDL_SetWindowSize(fitted->handle, size.width, size.height);
    SDL_SetWindowPosition(fitted->handle, centre, centre);
}

/* Only on Wayland does SDL count in anything but pixels. */
static float pixel_density(const window *which)
{
    if (!which->on_wayland)
        return 1;
    int points = 0;
    int pixels = 0;
    SDL_GetWindowSize(which->handle, &points, NULL);
    SDL_Vulkan_GetDrawableSize(which->handle, &pixels, NULL);
    return points > 0 ? (float)pixels / (float)points : 1;
}

void window_follow_size(const window *followed)
{
    if (!followed->on_wayland)
        return;
    extent size = {0};
    SDL_Vulkan_GetDrawableSize(followed->handle, &size.width, &size.height);
    vw_wall_resize(followed->wall, size.width, size.height);
    vw_wall_style style;
    float density = pixel_density(followed);
    if (vw_wall_get_style(followed->wall, &style) == VW_OK && style.scale != density) {
        style.scale = density;
        vw_wall_set_style(followed->wall, &style);
    }
}

vw_point window_point(const window *pointed, int x, int y)
{
    float density = pixel_density(pointed);
    return (vw_point){((float)x + 0.5F) * density, ((float)y + 0.5F) * density};
}

bool window_is_fullscreen(const window *which)
{
    return which->handle && (SDL_GetWindowFlags(which->handle) & SDL_WINDOW_FULLSCREEN);
}

void window_set_fullscreen(const window *which, bool fullscreen)
{
    if (which->handle)
        SDL_SetWindowFullscreen(which->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
