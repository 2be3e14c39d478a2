#include "frame/format.h"

#include "os/log.h"
#include "os/memory.h"

#include <strings.h>

/* clang-format off */
#define PLANAR(name, bits, bytes, half_x, half_y, u, v) {name,                                     \
    {{1, bytes, false}, {1 + (half_x), bytes, half_y}, {1 + (half_x), bytes, half_y}},             \
    {{0, 0, bytes, 0, bits}, {u, 0, bytes, 0, bits}, {v, 0, bytes, 0, bits}}, {half_x, half_y}, false}
#define SEMI_PLANAR(name, bits, bytes, shift, u, v) {name,                                         \
    {{1, bytes, false}, {2, 2 * (bytes), true}},                                                   \
    {{0, 0, bytes, shift, bits}, {1, u, 2 * (bytes), shift, bits}, {1, v, 2 * (bytes), shift, bits}}, \
    {true, true}, false}
#define PACKED_422(name, y, u, v) {name, {{2, 4, false}},                                          \
    {{0, y, 2, 0, 8}, {0, u, 4, 0, 8}, {0, v, 4, 0, 8}}, {true, false}, false}
#define RGB_BYTES(name, bytes, r, b) {name, {{1, bytes, false}},                                   \
    {{0, r, bytes, 0, 8}, {0, 1, bytes, 0, 8}, {0, b, bytes, 0, 8}}, {false, false}, true}
#define RGB_WORD(name, r_shift, g_bits, b_shift) {name, {{1, 2, false}},                           \
    {{0, 0, 2, r_shift, 5}, {0, 0, 2, 5, g_bits}, {0, 0, 2, b_shift, 5}}, {false, false}, true}

static const format_info formats[] = {
    [VW_FORMAT_YV12]    = PLANAR("yv12",     8, 1, true,  true,  2, 1),
    [VW_FORMAT_I420]    = PLANAR("i420",     8, 1, true,  true,  1, 2),
    [VW_FORMAT_I422]    = PLANAR("i422",     8, 1, true,  false, 1, 2),
    [VW_FORMAT_I444]    = PLANAR("i444",     8, 1, false, false, 1, 2),
    [VW_FORMAT_I420_10] = PLANAR("i420_10", 10, 2, true,  true,  1, 2),
    [VW_FORMAT_I422_10] = PLANAR("i422_10", 10, 2, true,  false, 1, 2),
    [VW_FORMAT_I444_10] = PLANAR("i444_10", 10, 2, false, false, 1, 2),
    [VW_FORMAT_I420_12] = PLANAR("i420_12", 12, 2, true,  true,  1, 2),
    [VW_FORMAT_I422_12] = PLANAR("i422_12", 12, 2, true,  false, 1, 2),
    [VW_FORMAT_I444_12] = PLANAR("i444_12", 12, 2, false, false, 1, 2),
    [VW_FORMAT_NV12]    = SEMI_PLANAR("nv12",  8, 1, 0, 0, 1),
    [VW_FORMAT_NV21]    = SEMI_PLANAR("nv21",  8, 1, 0, 1, 0),
    [VW_FORMAT_P010]    = SEMI_PLANAR("p010", 10, 2, 6, 0, 2),
    [VW_FORMAT_YUY2]    = PACKED_422("yuy2", 0, 1, 3),
    [VW_FORMAT_UYVY]    = PACKED_422("uyvy", 1, 0, 2),
    [VW_FORMAT_GREY]    = {"grey", {{1, 1, false}}, {{0, 0, 1, 0, 8}}, {false, false}, false},
    [VW_FORMAT_RGB24]   = RGB_BYTES("rgb24", 3, 2, 0),
    [VW_FORMAT_RGB32]   = RGB_BYTES("rgb32", 4, 2, 0),
    [VW_FORMAT_RGB]     = RGB_BYTES("rgb",   3, 0, 2),
    [VW_FORMAT_RGBX]    = RGB_BYTES("rgbx",  4, 0, 2),
    [VW_FORMAT_RGB555]  = RGB_WORD("rgb555", 10, 5, 0),
    [VW_FORMAT_RGB565]  = RGB_WORD("rgb565", 11, 6, 0),
    [VW_FORMAT_BGR555]  = RGB_WORD("bgr555", 0, 5, 10),
    [VW_FORMAT_BGR565]  = RGB_WORD("bgr565", 0, 6, 11),
};
/* clang-format on */

const format_info *format_get(vw_format format)
{
    return format != VW_FORMAT_NONE && (size_t)format < COUNT_OF(formats) ? &formats[format] : NULL;
}

int format_plane_count(const format_info *format)
{
    int count = 1;
    while (count < VW_MAX_PLANES && format->planes[count].group_bytes)
        count++;
    return count;
}

int32_t format_row_bytes(const format_info *format, int plane, int32_t width)
{
    const format_plane *layout = &format->planes[plane];
    return (layout->group_pixels == 2 ? (width + 1) / 2 : width) * layout->group_bytes;
}

int32_t format_rows(const format_info *format, int plane, int32_t height)
{
    return format->planes[plane].half_height ? (height + 1) / 2 : height;
}

static vw_result check_side(const char *owner, const char *name, int32_t pixels)
{
    REQUIRE(pixels >= 1, "%s%s is %d, but must be at least 1", owner, name, pixels);
    if (pixels > VW_MAX_SIZE)
        return os_fail(VW_ERROR_LIMIT, "%s%s is %d, over the limit of %d", owner, name, pixels,
                       VW_MAX_SIZE);
    return VW_OK;
}

vw_result format_check(const char *owner, vw_format format, int32_t width, int32_t height,
                       size_t *bytes)
{
    const format_info *info = format_get(format);
    REQUIRE(info, "%sformat is %d, which is no vw_format", owner, (int)format);
    TRY(check_side(owner, "width", width));
    TRY(check_side(owner, "height", height));
    uint64_t total = 0;
    for (int plane = 0; plane < format_plane_count(info); plane++)
        total += (uint64_t)format_row_bytes(info, plane, width) *
                 (uint64_t)format_rows(info, plane, height);
    if (total > VW_MAX_FRAME_BYTES)
        return os_fail(VW_ERROR_LIMIT,
                       "%swidth and height: %dx%d in %s is %llu bytes, over the limit of %d", owner,
                       width, height, info->name, (unsigned long long)total, VW_MAX_FRAME_BYTES);
    *bytes = (size_t)total;
    return VW_OK;
}

const char *vw_format_name(vw_format format)
{
    const format_info *info = format_get(format);
    return info ? info->name : NULL;
}

vw_format vw_format_from_name(const char *name)
{
    for (size_t format = 1; name && format < COUNT_OF(formats); format++) {
        if (strcasecmp(name, formats[format].name) == 0)
            return (vw_format)format;
    }
    return VW_FORMAT_NONE;
}

vw_result vw_format_frame_bytes(vw_format format, int32_t width, int32_t height, size_t *bytes)
{
    REQUIRE_POINTER(bytes);
    return format_check("", format, width, height, bytes);
}
