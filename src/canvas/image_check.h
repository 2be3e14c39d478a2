/* The rules for a caller's vw_image. */
#ifndef VIDWALL_CANVAS_IMAGE_CHECK_H
#define VIDWALL_CANVAS_IMAGE_CHECK_H

#include <vidwall/image.h>

/* Gives `image` with its default pitch filled in. Messages call it `name`. */
vw_result image_check(const vw_image *image, const char *name, vw_image *checked);

/* For a size that a caller or a file gives: VW_ERROR_LIMIT past VW_MAX_SIZE. */
vw_result image_check_size(const char *name, int64_t width, int64_t height);

#endif
