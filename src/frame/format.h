/* The format table: all that the library knows about a pixel format is its row. */
#ifndef VIDWALL_FRAME_FORMAT_H
#define VIDWALL_FRAME_FORMAT_H

#include <vidwall/frame.h>

typedef struct format_plane {
    uint8_t group_pixels, group_bytes; /* a row is whole groups */
    bool half_height;
} format_plane;

/* Sample x of a row is `bits` bits, from bit `shift` of the bytes at offset + x * step. */
typedef struct format_component {
    uint8_t plane, offset, step, shift, bits;
} format_component;

typedef struct format_info {
    const char *name;
    format_plane planes[VW_MAX_PLANES]; /* unused ones are zero */
    format_component components[3];     /* Y, U, V or R, G, B; grey has only the first */
    bool half_chroma[2];                /* across, and down */
    bool rgb;
} format_info;

/* NULL if there is no such format. */
const format_info *format_get(vw_format format);

int format_plane_count(const format_info *format);
int32_t format_row_bytes(const format_info *format, int plane, int32_t width);
int32_t format_rows(const format_info *format, int plane, int32_t height);

/* Checks a format and a size, and the bytes that they come to. `owner` starts the fields' names. */
vw_result format_check(const char *owner, vw_format format, int32_t width, int32_t height,
                       size_t *bytes);

#endif
