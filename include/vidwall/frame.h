/* The description of one decoded picture. */
#ifndef VIDWALL_FRAME_H
#define VIDWALL_FRAME_H

#include <vidwall/base.h>
#include <vidwall/mark.h>

VW_BEGIN_DECLARATIONS

/* Planes are listed in memory order. Halved chroma sizes round up. Words are 16-bit little-endian.
 */
typedef enum vw_format {
    VW_FORMAT_NONE = 0,
    VW_FORMAT_YV12,    /* 4:2:0; planes Y, V, U */
    VW_FORMAT_I420,    /* 4:2:0; planes Y, U, V */
    VW_FORMAT_NV12,    /* 4:2:0; planes Y, UV */
    VW_FORMAT_NV21,    /* 4:2:0; planes Y, VU */
    VW_FORMAT_YUY2,    /* 4:2:2; bytes Y, U, Y, V. An odd width still ends in a whole group */
    VW_FORMAT_UYVY,    /* 4:2:2; bytes U, Y, V, Y. Likewise */
    VW_FORMAT_I422,    /* 4:2:2; planes Y, U, V */
    VW_FORMAT_I444,    /* 4:4:4; planes Y, U, V */
    VW_FORMAT_GREY,    /* one plane of Y */
    VW_FORMAT_P010,    /* NV12 in words, the sample in the top ten bits */
    VW_FORMAT_I420_10, /* these six: planes Y, U, V of words, the sample in the low bits */
    VW_FORMAT_I422_10,
    VW_FORMAT_I444_10,
    VW_FORMAT_I420_12,
    VW_FORMAT_I422_12,
    VW_FORMAT_I444_12,
    VW_FORMAT_RGB24,  /* bytes B, G, R, as on Windows */
    VW_FORMAT_RGB32,  /* bytes B, G, R, unused, as on Windows */
    VW_FORMAT_RGB555, /* a word with blue in the lowest bits; the top bit is unused */
    VW_FORMAT_RGB565, /* a word with blue in the lowest bits */
    VW_FORMAT_RGB,    /* bytes R, G, B */
    VW_FORMAT_RGBX,   /* bytes R, G, B, unused */
    VW_FORMAT_BGR555, /* a word with red in the lowest bits; the top bit is unused */
    VW_FORMAT_BGR565  /* a word with red in the lowest bits */
} vw_format;

typedef enum vw_matrix {
    /* BT.2020 with those primaries, as for PQ and HLG. Otherwise BT.709 if the crop is 1280 wide or
     * more, or over 576 high; else BT.601 */
    VW_MATRIX_AUTO = 0,
    VW_MATRIX_BT601,
    VW_MATRIX_BT709,
    VW_MATRIX_BT2020 /* non-constant luminance */
} vw_matrix;

typedef enum vw_range {
    VW_RANGE_AUTO = 0, /* limited for YUV and grey, full for RGB */
    VW_RANGE_LIMITED,
    VW_RANGE_FULL
} vw_range;

/* Where a chroma sample lies among the luma samples that it covers. */
typedef enum vw_siting {
    VW_SITING_LEFT = 0, /* on the left column, between the rows: MPEG-2, H.264 */
    VW_SITING_CENTER,   /* between the columns and the rows: JPEG */
    VW_SITING_TOP_LEFT  /* on the left column and the top row: BT.2020 */
} vw_siting;

typedef enum vw_transfer { VW_TRANSFER_SDR = 0, VW_TRANSFER_PQ, VW_TRANSFER_HLG } vw_transfer;

typedef enum vw_primaries {
    VW_PRIMARIES_AUTO = 0, /* BT.2020 for PQ and HLG, else BT.709 */
    VW_PRIMARIES_BT709,    /* also sRGB */
    VW_PRIMARIES_BT2020,
    VW_PRIMARIES_P3 /* with a D65 white */
} vw_primaries;

typedef enum vw_scan {
    VW_SCAN_PROGRESSIVE = 0,
    VW_SCAN_TOP_FIELD_FIRST,
    VW_SCAN_BOTTOM_FIELD_FIRST
} vw_scan;

/* Clockwise. */
typedef enum vw_rotation {
    VW_ROTATE_0 = 0,
    VW_ROTATE_90,
    VW_ROTATE_180,
    VW_ROTATE_270
} vw_rotation;

#define VW_MAX_PLANES 3

/* Everything may change from one frame to the next. */
typedef struct vw_frame {
    vw_format format;
    int32_t width, height; /* of the stored picture, in pixels */
    /* Each plane's top row. For one contiguous buffer give planes[0] alone: each later plane then
     * follows the last row of the one before, padding included. */
    void *planes[VW_MAX_PLANES];
    /* Bytes from a row to the one below; may be negative where every plane is given. Default: no
     * padding for the first plane; for the others pitches[0], scaled as their rows are and rounded
     * up. */
    int32_t pitches[VW_MAX_PLANES];
    /* Bytes that each plane holds from its lowest address; with planes[0] alone, lengths[0] is the
     * whole buffer's. The last row needs no padding. Default: not checked. */
    size_t lengths[VW_MAX_PLANES];
    /* The rows are stored last first, as in a Windows DIB: planes[] point at the bottom row. */
    bool bottom_up;
    /* When the frame is due on the stream's clock. VW_NO_TIME, or the same value as the frame
     * before, means that it has no timestamp. */
    vw_time pts;
    vw_rect crop; /* the visible part; nothing outside it shows. Default: all */
    /* The shape of a pixel. Default, and whenever either is zero: square */
    int32_t aspect_width, aspect_height;
    bool flip_x, flip_y;  /* mirror left to right, and top to bottom; after the crop */
    vw_rotation rotation; /* after the flips */
    vw_matrix matrix;
    vw_range range;
    vw_siting siting;
    vw_transfer transfer;
    vw_primaries primaries;
    float mastering_peak; /* PQ: the mastering display's peak, in cd/m2. Default: 1000 */
    float content_peak;   /* PQ: MaxCLL, in cd/m2; used where it is lower. Default: unknown */
    vw_scan scan;
    const vw_mark *marks; /* shown with exactly this frame */
    int32_t mark_count;
} vw_frame;

/* The format's name in lower case, such as "yv12" or "i420_10"; NULL if there is no such format.
 * Static text. Any thread. */
VW_API const char *vw_format_name(vw_format format);

/* The format of that name in any letter case, or VW_FORMAT_NONE. Any thread. */
VW_API vw_format vw_format_from_name(const char *name);

/* The bytes of one contiguous frame without padding. Errors: VW_ERROR_LIMIT. Any thread. */
VW_API vw_result vw_format_frame_bytes(vw_format format, int32_t width, int32_t height,
                                       size_t *bytes);

VW_END_DECLARATIONS

#endif
