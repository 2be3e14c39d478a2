/* The functions of image.h, above the system's own codecs. */
#include "canvas/image_check.h"
#include "canvas/pixels.h"
#include "canvas/system.h"
#include "os/log.h"
#include "os/memory.h"

#include <errno.h>
#include <string.h>

static vw_result fail_to_read(const char *path)
{
    const int error = errno;
    return os_fail(error == ENOENT || error == ENOTDIR ? VW_ERROR_NOT_FOUND : VW_ERROR_IO,
                   "cannot read %s: %s", path, strerror(error));
}

/* The first byte picks one of two decoders, which checks the rest. That keeps files away from
 * whatever other decoders the system has. */
static vw_result decode(FILE *file, const char *path, vw_image *image)
{
    const int first = getc(file);
    if (ferror(file))
        return fail_to_read(path);
    if (first != 0x89 && first != 0xFF)
        return os_fail(VW_ERROR_DATA, "%s is neither a PNG nor a JPEG file", path);
    (void)ungetc(first, file);
    return codec_decode(first == 0x89 ? CODEC_PNG : CODEC_JPEG, file, path, image);
}

vw_result vw_image_load(const char *path, vw_image *image)
{
    REQUIRE_POINTER(path);
    REQUIRE_POINTER(image);
    FILE *file = file_open(path);
    if (!file)
        return fail_to_read(path);
    const vw_result result = decode(file, path, image);
    (void)fclose(file);
    return result;
}

static bool is_opaque(const vw_image *unpadded)
{
    const uint8_t *bytes = unpadded->data;
    const size_t count = (size_t)unpadded->pitch * (size_t)unpadded->height;
    for (size_t i = 3; i < count; i += 4) {
        if (bytes[i] != 255)
            return false;
    }
    return true;
}

static void drop_alpha(vw_image *unpadded)
{
    uint8_t *bytes = unpadded->data;
    const size_t count = (size_t)unpadded->width * (size_t)unpadded->height;
    for (size_t i = 1; i < count; i++)
        memmove(bytes + i * 3, bytes + i * 4, 4);
    unpadded->pitch = unpadded->width * 3;
}

vw_result vw_image_save_png(const vw_image *image, const char *path)
{
    vw_image checked;
    TRY(image_check(image, "image", &checked));
    REQUIRE_POINTER(path);
    REQUIRE(path[0], "path is empty");
    vw_image copy;
    TRY(pixels_copy(&checked, codec_png_pixels, true, &copy));
    const bool opaque = is_opaque(&copy);
    if (opaque)
        drop_alpha(&copy);
    const vw_result result = codec_save_png(&copy, opaque, path);
    vw_image_free(&copy);
    return result;
}

void vw_image_free(vw_image *image)
{
    if (!image)
        return;
    os_free(image->data);
    *image = (vw_image){0};
}
