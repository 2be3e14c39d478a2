/* Four cameras in an Xlib window. The wall follows its size by itself; any key ends it. */
#include <X11/Xlib.h>
#include <unistd.h>

#include "cameras.h"

static bool asked_to_quit(Display *display)
{
    XEvent event = {0};
    while (event.type != KeyPress && event.type != ClientMessage && XPending(display))
        XNextEvent(display, &event);
    return event.type == KeyPress || event.type == ClientMessage;
}

int main(void)
{
    Display *display = XOpenDisplay(NULL);
    if (!display) {
        (void)fprintf(stderr, "cannot open the X display\n");
        return 1;
    }
    /* With no background, the server keeps the old picture during a resize. */
    XSetWindowAttributes attributes = {.event_mask = KeyPressMask, .bit_gravity = NorthWestGravity};
    const Window window =
        XCreateWindow(display, DefaultRootWindow(display), 0, 0, 960, 540, 0, CopyFromParent,
                      InputOutput, CopyFromParent, CWEventMask | CWBitGravity, &attributes);
    XSetWMProtocols(display, window, &(Atom){XInternAtom(display, "WM_DELETE_WINDOW", False)}, 1);
    XStoreName(display, window, "vidwall in Xlib");
    XMapWindow(display, window);
    XSync(display, False); /* the wall has a connection of its own */

    vw_wall *wall = NULL;
    vw_stream *streams[CAMERAS] = {0};
    vw_result result =
        vw_wall_create(&(vw_wall_desc){.window = vw_window_x11(NULL, (uint32_t)window)}, &wall);
    while (result == VW_OK && !asked_to_quit(display)) {
        result = run_cameras(wall, streams);
        usleep(FRAME_MILLISECONDS * 1000);
    }
    const int status = finish(result, wall, streams);
    XCloseDisplay(display);
    return status;
}
