/* A window's image in memory shared with a local X server, through MIT-SHM. */
#include "os/window_image.h"

#include "os/broken_pipe.h"
#include "os/log.h"
#include "os/memory.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xcb/shm.h>
#include <xcb/xcb.h>

typedef struct x11_image {
    os_window_image base;
    xcb_connection_t *connection;
    xcb_window_t window;
    uint8_t depth;
    xcb_shm_seg_t segment;
    xcb_gcontext_t context;
} x11_image;

static size_t bytes_of(const os_window_image *image)
{
    return (size_t)image->width * (size_t)image->height * 4;
}

static bool succeeds(xcb_connection_t *connection, xcb_void_cookie_t request)
{
    xcb_generic_error_t *error = xcb_request_check(connection, request);
    const bool succeeded = !error && !xcb_connection_has_error(connection);
    free(error);
    return succeeded;
}

/* A request to an extension that the server lacks would close the connection. */
static bool shares_memory(xcb_connection_t *connection)
{
    struct sockaddr_storage address = {0};
    socklen_t length = sizeof address;
    const xcb_query_extension_reply_t *extension = xcb_get_extension_data(connection, &xcb_shm_id);
    return extension && extension->present &&
           getsockname(xcb_get_file_descriptor(connection), (struct sockaddr *)&address, &length) ==
               0 &&
           address.ss_family == AF_UNIX;
}

static bool has_whole_words(const xcb_setup_t *setup, uint8_t depth)
{
    const xcb_format_t *formats = xcb_setup_pixmap_formats(setup);
    for (int i = 0; i < xcb_setup_pixmap_formats_length(setup); i++) {
        if (formats[i].depth == depth)
            return formats[i].bits_per_pixel == 32 && formats[i].scanline_pad <= 32 &&
                   setup->image_byte_order == XCB_IMAGE_ORDER_LSB_FIRST;
    }
    return false;
}

static bool is_bgra(const xcb_depth_t *depth, xcb_visualid_t id)
{
    const xcb_visualtype_t *visuals = xcb_depth_visuals(depth);
    for (int i = 0; i < depth->visuals_len; i++) {
        if (visuals[i].visual_id == id)
            return visuals[i].red_mask == 0xff0000 && visuals[i].green_mask == 0xff00 &&
                   visuals[i].blue_mask == 0xff;
    }
    return false;
}

/* Zero unless the window's pixels lie as the image's do. */
static uint8_t matching_depth(xcb_connection_t *connection, xcb_visualid_t visual)
{
    const xcb_setup_t *setup = xcb_get_setup(connection);
    for (xcb_screen_iterator_t screen = xcb_setup_roots_iterator(setup); screen.rem;
         xcb_screen_next(&screen)) {
        for (xcb_depth_iterator_t depth = xcb_screen_allowed_depths_iterator(screen.data);
             depth.rem; xcb_depth_next(&depth)) {
            if (is_bgra(depth.data, visual) && has_whole_words(setup, depth.data->depth))
                return depth.data->depth;
        }
    }
    return 0;
}

static vw_result window_is_gone(void)
{
    return os_fail(VW_ERROR_SURFACE_LOST, "cannot draw in the X window: it is gone");
}

static vw_result cannot_share(void)
{
    return os_fail(VW_ERROR_UNSUPPORTED, "the window cannot be drawn through shared memory");
}

static vw_result attach_memory(x11_image *image)
{
    const size_t bytes = bytes_of(&image->base);
    /* Growing a file past the limit would end the process. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < bytes)
        return cannot_share();
    const int file = memfd_create("vidwall", MFD_CLOEXEC);
    if (file < 0)
        return cannot_share();
    void *pixels = ftruncate(file, (off_t)bytes) == 0
                       ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    /* xcb closes the one that it is given, where ThreadSanitizer cannot see it. */
    const int for_server = pixels == MAP_FAILED ? -1 : fcntl(file, F_DUPFD_CLOEXEC, 0);
    close(file);
    if (pixels == MAP_FAILED)
        return os_fail(VW_ERROR_MEMORY, "out of memory for a window of %dx%d", image->base.width,
                       image->base.height);
    image->base.pixels = pixels;
    if (for_server < 0)
        return cannot_share();
    const xcb_shm_seg_t segment = xcb_generate_id(image->connection);
    if (!succeeds(image->connection,
                  xcb_shm_attach_fd_checked(image->connection, segment, for_server, true)))
        return cannot_share();
    image->segment = segment;
    return VW_OK;
}

static vw_result open_image(x11_image *image)
{
    xcb_connection_t *connection = image->connection;
    xcb_get_window_attributes_reply_t *attributes = xcb_get_window_attributes_reply(
        connection, xcb_get_window_attributes(connection, image->window), NULL);
    if (!attributes)
        return window_is_gone();
    image->depth = matching_depth(connection, attributes->visual);
    free(attributes);
    if (!image->depth || !shares_memory(connection))
        return cannot_share();
    TRY(attach_memory(image));
    const xcb_gcontext_t context = xcb_generate_id(connection);
    if (!succeeds(connection, xcb_create_gc_checked(connection, context, image->window, 0, NULL)))
        return window_is_gone();
    image->context = context;
    return VW_OK;
}

vw_result os_window_image_create(os_window *window, int32_t width, int32_t height,
                                 os_window_image **image)
{
    const vw_window shown = os_window_presentable(window);
    if (shown.kind != VW_WINDOW_X11)
        return cannot_share();
    x11_image *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    *made = (x11_image){.base = {.width = width, .height = height},
                        .connection = shown.display,
                        .window = (xcb_window_t)shown.handle};
    const bool blocked = os_broken_pipe_block();
    const vw_result result = open_image(made);
    os_broken_pipe_restore(blocked);
    if (result == VW_OK)
        *image = &made->base;
    else
        os_window_image_destroy(&made->base);
    return result;
}

void os_window_image_destroy(os_window_image *image)
{
    x11_image *own = (x11_image *)image;
    if (!own)
        return;
    const bool blocked = os_broken_pipe_block();
    if (own->context)
        xcb_free_gc(own->connection, own->context);
    if (own->segment)
        xcb_shm_detach(own->connection, own->segment);
    xcb_flush(own->connection);
    os_broken_pipe_restore(blocked);
    if (image->pixels)
        munmap(image->pixels, bytes_of(image));
    os_free(own);
}

vw_result os_window_image_present(os_window_image *image, const vw_rect *parts, size_t count)
{
    const x11_image *own = (const x11_image *)image;
    const bool blocked = os_broken_pipe_block();
    bool shown = true;
    for (const vw_rect *part = parts; part < parts + count; part++) {
        /* The server works in order, so waiting for the last is waiting for all. */
        const bool last = part + 1 == parts + count;
        const xcb_void_cookie_t request = (last ? xcb_shm_put_image_checked : xcb_shm_put_image)(
            own->connection, own->window, own->context, (uint16_t)image->width,
            (uint16_t)image->height, (uint16_t)part->x, (uint16_t)part->y, (uint16_t)part->width,
            (uint16_t)part->height, (int16_t)part->x, (int16_t)part->y, own->depth,
            XCB_IMAGE_FORMAT_Z_PIXMAP, false, own->segment, 0);
        shown = !last || succeeds(own->connection, request);
    }
    os_broken_pipe_restore(blocked);
    return shown ? VW_OK : window_is_gone();
}
