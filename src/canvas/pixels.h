/* Conversions between the layouts of vw_image. */
#ifndef VIDWALL_CANVAS_PIXELS_H
#define VIDWALL_CANVAS_PIXELS_H

#include <vidwall/image.h>

static inline uint8_t *pixels_row(const vw_image *image, int32_t y)
{
    return (uint8_t *)image->data + (ptrdiff_t)y * image->pitch;
}

/* Gives `image`, which has a size, transparent pixels and their pitch. */
vw_result pixels_allocate(vw_image *image);

/* Both have a pitch and the same size; `to` has 8 bits. Every step rounds to nearest. */
void pixels_convert(const vw_image *from, const vw_image *to);

/* Makes an 8-bit copy, for vw_image_free(). */
vw_result pixels_copy(const vw_image *from, vw_pixels pixels, bool straight_alpha, vw_image *copy);

/* Makes an RGBA copy of an 8-bit image, turned as Exif's `orientation` from 1 to 8 asks. */
vw_result pixels_copy_upright(const vw_image *from, int orientation, vw_image *copy);

#endif
