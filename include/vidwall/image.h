/* Still pictures in memory: snapshots, canvases and layers. */
#ifndef VIDWALL_IMAGE_H
#define VIDWALL_IMAGE_H

#include <vidwall/base.h>

VW_BEGIN_DECLARATIONS

/* Four bytes a pixel in every case. */
typedef enum vw_pixels {
    VW_PIXELS_RGBA = 0, /* bytes R, G, B, A */
    VW_PIXELS_BGRA,     /* bytes B, G, R, A */
    VW_PIXELS_RGB10A2   /* a little-endian word with red in the lowest ten bits */
} vw_pixels;

/* Fixed. */
typedef struct vw_image {
    void *data; /* the top row */
    int32_t width, height;
    int32_t pitch; /* bytes from a row to the one below; may be negative. Default: 4 * width */
    vw_pixels pixels;
    bool straight_alpha; /* Default: colours are premultiplied by alpha */
} vw_image;

/* Reads a PNG or JPEG file as RGBA with straight alpha, turned upright if a JPEG says so. Free the
 * result with vw_image_free().
 * Errors: VW_ERROR_NOT_FOUND, VW_ERROR_IO, VW_ERROR_DATA, VW_ERROR_LIMIT. Any thread. */
VW_API vw_result vw_image_load(const char *path, vw_image *image);

/* Writes an 8-bit PNG. A failure leaves no part of it behind, and keeps an older file at `path`.
 * Links are followed, and pipes and devices written to. Errors: VW_ERROR_IO. Any thread. */
VW_API vw_result vw_image_save_png(const vw_image *image, const char *path);

/* Frees the pixels of an image that the library returned, and zeroes it. NULL and zeroed images are
 * ignored. Any thread. */
VW_API void vw_image_free(vw_image *image);

VW_END_DECLARATIONS

#endif
