#include "canvas/image_check.h"

#include "os/log.h"

#include <inttypes.h>
#include <stdlib.h>

vw_result image_check_size(const char *name, int64_t width, int64_t height)
{
    REQUIRE(width > 0 && height > 0,
            "%s is %" PRId64 "x%" PRId64 ", but its width and height must be at least 1", name,
            width, height);
    if (width > VW_MAX_SIZE || height > VW_MAX_SIZE)
        return os_fail(VW_ERROR_LIMIT,
                       "%s is %" PRId64 "x%" PRId64 ", but its width and height may be at most %d",
                       name, width, height, VW_MAX_SIZE);
    return VW_OK;
}

vw_result image_check(const vw_image *image, const char *name, vw_image *checked)
{
    REQUIRE(image, "%s is NULL", name);
    REQUIRE(image->data, "%s.data is NULL", name);
    TRY(image_check_size(name, image->width, image->height));
    REQUIRE((unsigned)image->pixels <= VW_PIXELS_RGB10A2, "%s.pixels is %d, which is no vw_pixels",
            name, (int)image->pixels);
    const int32_t row_bytes = image->width * 4;
    const int32_t pitch = image->pitch ? image->pitch : row_bytes;
    REQUIRE(llabs(pitch) >= row_bytes, "%s.pitch is %d, but a row takes %d bytes", name, pitch,
            row_bytes);
    REQUIRE(llabs(pitch) <= PTRDIFF_MAX / image->height,
            "%s.pitch is %d, so its rows cannot all be in memory", name, pitch);
    *checked = *image;
    checked->pitch = pitch;
    return VW_OK;
}
