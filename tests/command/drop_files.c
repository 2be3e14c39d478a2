/* drop_files WINDOW PATH...: drops files on an X11 window as a file manager would, by XDND. */
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { XDND_VERSION = 5, PATIENCE_SECONDS = 60 };

static Display *display;
static Window source, target;

static Atom atom(const char *name)
{
    return XInternAtom(display, name, False);
}

static void tell_target(const char *message, long second, long third, long fifth)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = target,
                                .message_type = atom(message),
                                .format = 32,
                                .data.l = {(long)source, second, third, 0, fifth}}};
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void hand_over(const XSelectionRequestEvent *request, char **paths)
{
    for (; *paths; paths++) {
        char line[4096];
        (void)snprintf(line, sizeof line, "file://%s\r\n", *paths);
        XChangeProperty(display, request->requestor, request->property, request->target, 8,
                        PropModeAppend, (unsigned char *)line, (int)strlen(line));
    }
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(display, request->requestor, False, NoEventMask, &reply);
}

int main(int argc, char **argv)
{
    display = XOpenDisplay(NULL);
    if (argc < 3 || !display)
        return EXIT_FAILURE;
    alarm(PATIENCE_SECONDS);
    target = strtoul(argv[1], NULL, 0);
    source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    tell_target("XdndEnter", (long)XDND_VERSION << 24, (long)atom("text/uri-list"), 0);
    tell_target("XdndPosition", 0, 0, (long)atom("XdndActionCopy"));
    tell_target("XdndDrop", 0, CurrentTime, 0);
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) {
            XDeleteProperty(display, target, event.xselectionrequest.property);
            hand_over(&event.xselectionrequest, argv + 2);
        }
    } while (event.type != ClientMessage || event.xclient.message_type != atom("XdndFinished"));
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
