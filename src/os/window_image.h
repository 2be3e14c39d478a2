/* Memory that a window's display reads directly, so that what the CPU draws needs no swap chain and
 * only what has changed is sent. For the presenting thread. */
#ifndef VIDWALL_OS_WINDOW_IMAGE_H
#define VIDWALL_OS_WINDOW_IMAGE_H

#include "os/window.h"

/* The first member of each system's image. */
typedef struct os_window_image {
    uint8_t *pixels; /* B, G, R, A, in rows without padding; they start undefined */
    int32_t width, height;
} os_window_image;

/* The window outlives the image. VW_ERROR_UNSUPPORTED if it can have none of any size. */
vw_result os_window_image_create(os_window *window, int32_t width, int32_t height,
                                 os_window_image **image);

/* Ignores NULL. */
void os_window_image_destroy(os_window_image *image);

/* Shows those parts, and returns once the display has read them. Errors: VW_ERROR_SURFACE_LOST. */
vw_result os_window_image_present(os_window_image *image, const vw_rect *parts, size_t count);

#endif
