/* From code values to R, G and B, by ITU-R BT.601, BT.709 and BT.2020. */
#include <math.h>

#include "oracle/oracle.h"

typedef struct luma_weights {
    double red, blue;
} luma_weights;

/* Y from 0 to 1; Cb and Cr from -0.5 to 0.5. */
typedef struct ycbcr {
    double y, cb, cr;
} ycbcr;

static const luma_weights bt601 = {0.299, 0.114}, bt709 = {0.2126, 0.0722},
                          bt2020 = {0.2627, 0.0593};

static luma_weights weights_of(const vw_frame *frame)
{
    const vw_rect crop = oracle_crop(frame);
    if (oracle_format_of(frame)->rgb || frame->matrix == VW_MATRIX_BT709)
        return bt709;
    const bool wide = frame->primaries ? frame->primaries == VW_PRIMARIES_BT2020
                                       : frame->transfer != VW_TRANSFER_SDR;
    if (frame->matrix == VW_MATRIX_AUTO && !wide)
        return crop.width >= 1280 || crop.height > 576 ? bt709 : bt601;
    return frame->matrix == VW_MATRIX_BT601 ? bt601 : bt2020;
}

static ycbcr from_yuv_codes(const vw_frame *frame, const double codes[3])
{
    const oracle_format *format = oracle_format_of(frame);
    const double unit = pow(2, format->component[0].bits - 8);
    const bool full = frame->range == VW_RANGE_FULL;
    ycbcr color = {.y = full ? codes[0] / (256 * unit - 1) : (codes[0] - 16 * unit) / (219 * unit)};
    if (format->components == 3) {
        const double chroma_span = full ? 256 * unit - 1 : 224 * unit;
        color.cb = (codes[1] - 128 * unit) / chroma_span;
        color.cr = (codes[2] - 128 * unit) / chroma_span;
    }
    return color;
}

static ycbcr from_rgb_codes(const vw_frame *frame, const double codes[3], luma_weights k)
{
    double rgb[3];
    for (int c = 0; c < 3; c++) {
        rgb[c] = codes[c] / (pow(2, oracle_format_of(frame)->component[c].bits) - 1);
        if (frame->range == VW_RANGE_LIMITED)
            rgb[c] = (rgb[c] * 255 - 16) / 219;
    }
    const double y = k.red * rgb[0] + (1 - k.red - k.blue) * rgb[1] + k.blue * rgb[2];
    return (ycbcr){y, (rgb[2] - y) / (2 * (1 - k.blue)), (rgb[0] - y) / (2 * (1 - k.red))};
}

static ycbcr adjust(ycbcr color, const vw_tile_desc *desc)
{
    const double angle = desc->hue * acos(-1);
    const double gain = 1.0 + desc->contrast, chroma_gain = gain * (1.0 + desc->saturation);
    return (ycbcr){color.y * gain + desc->brightness,
                   (color.cb * cos(angle) - color.cr * sin(angle)) * chroma_gain,
                   (color.cb * sin(angle) + color.cr * cos(angle)) * chroma_gain};
}

static double clamp_to_unit(double value)
{
    return fmin(fmax(value, 0), 1);
}

oracle_color oracle_convert(const oracle_tile *tile, const double codes[3])
{
    const vw_frame *frame = tile->frame;
    const luma_weights k = weights_of(frame);
    const ycbcr source = oracle_format_of(frame)->rgb ? from_rgb_codes(frame, codes, k)
                                                      : from_yuv_codes(frame, codes);
    const ycbcr color = adjust(source, &tile->desc);
    const double red = color.y + 2 * (1 - k.red) * color.cr;
    const double blue = color.y + 2 * (1 - k.blue) * color.cb;
    const double green = (color.y - k.red * red - k.blue * blue) / (1 - k.red - k.blue);
    return oracle_display(
        tile, (oracle_color){{clamp_to_unit(red), clamp_to_unit(green), clamp_to_unit(blue), 1}});
}
