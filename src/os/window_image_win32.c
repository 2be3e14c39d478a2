/* GDI cannot draw in a window that has had a flip-model swap chain, so Windows has no such image.
 */
#include "os/window_image.h"

#include "os/log.h"

static vw_result refuse(void)
{
    return os_fail(VW_ERROR_UNSUPPORTED, "a window needs a swap chain on Windows");
}

vw_result os_window_image_create(os_window *window, int32_t width, int32_t height,
                                 os_window_image **image)
{
    (void)window;
    (void)width;
    (void)height;
    (void)image;
    return refuse();
}

void os_window_image_destroy(os_window_image *image)
{
    (void)image;
}

vw_result os_window_image_present(os_window_image *image, const vw_rect *parts, size_t count)
{
    (void)image;
    (void)parts;
    (void)count;
    return refuse();
}
