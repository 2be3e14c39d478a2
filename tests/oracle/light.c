/* From HDR and wide-gamut signals to an SDR display's, by ITU-R BT.2100, BT.2390 and BT.1886 and
 * the choices in docs/picture.md. */
#include <math.h>

#include "oracle/oracle.h"

#define SDR_CONTRAST 1000.0
#define HLG_DISPLAY 1000.0

typedef struct gamut {
    double to_xyz[3][3];
} gamut;

/* The normalised primary matrices of SMPTE RP 177, all with a D65 white. */
static const gamut gamuts[] = {
    [VW_PRIMARIES_BT709] = {{{0.41239080, 0.35758434, 0.18048079},
                             {0.21263901, 0.71516868, 0.07219232},
                             {0.01933082, 0.11919478, 0.95053215}}},
    [VW_PRIMARIES_BT2020] = {{{0.63695805, 0.14461690, 0.16888098},
                              {0.26270021, 0.67799807, 0.05930172},
                              {0, 0.02807269, 1.06098506}}},
    [VW_PRIMARIES_P3] = {{{0.48657095, 0.26566769, 0.19821729},
                          {0.22897456, 0.69173852, 0.07928691},
                          {0, 0.04511338, 1.04394437}}},
};

static const double xyz_to_bt709[3][3] = {{3.24096994, -1.53738318, -0.49861076},
                                          {-0.96924364, 1.87596750, 0.04155506},
                                          {0.05563008, -0.20397696, 1.05697151}};

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* BT.2100, table 4. */
static const double m1 = 0.1593017578125, m2 = 78.84375, c1 = 0.8359375, c2 = 18.8515625,
                    c3 = 18.6875;

static double pq_eotf(double signal)
{
    const double root = pow(signal, 1 / m2);
    return 10000 * pow(fmax(root - c1, 0) / (c2 - c3 * root), 1 / m1);
}

double oracle_pq_signal(double nits)
{
    const double y = pow(nits / 10000, m1);
    return pow((c1 + c2 * y) / (1 + c3 * y), m2);
}

/* BT.2100, table 5. */
static double hlg_inverse_oetf(double signal)
{
    const double a = 0.17883277, b = 1 - 4 * a, c = 0.5 - a * log(4 * a);
    return signal <= 0.5 ? signal * signal / 3 : (exp((signal - c) / a) + b) / 12;
}

/* BT.1886, annex 1, for a white of 1: L = a (V + b)^2.4. The light is counted from black. */
static double bt1886(double value, bool inverse)
{
    const double black = 1 / SDR_CONTRAST, root = pow(black, 1 / 2.4);
    const double a = pow(1 - root, 2.4), b = root / (1 - root);
    return inverse ? pow((black + value * (1 - black)) / a, 1 / 2.4) - b
                   : (a * pow(value + b, 2.4) - black) / (1 - black);
}

/* In cd/m2 for PQ and HLG. */
static void to_light(vw_transfer transfer, const gamut *primaries, double rgb[3])
{
    for (int c = 0; c < 3; c++)
        rgb[c] = transfer == VW_TRANSFER_PQ    ? pq_eotf(rgb[c])
                 : transfer == VW_TRANSFER_HLG ? hlg_inverse_oetf(rgb[c])
                                               : bt1886(rgb[c], false);
    if (transfer != VW_TRANSFER_HLG)
        return;
    const double system_gamma = 1.2 + 0.42 * log10(HLG_DISPLAY / 1000);
    const double gain = HLG_DISPLAY * pow(dot(primaries->to_xyz[1], rgb), system_gamma - 1);
    for (int c = 0; c < 3; c++)
        rgb[c] *= gain;
}

static void to_bt709(const gamut *primaries, double rgb[3])
{
    double xyz[3];
    for (int c = 0; c < 3; c++)
        xyz[c] = dot(primaries->to_xyz[c], rgb);
    double saturation = 1;
    for (int c = 0; c < 3; c++) {
        rgb[c] = dot(xyz_to_bt709[c], xyz);
        if (rgb[c] < 0 && xyz[1] > 0)
            saturation = fmin(saturation, xyz[1] / (xyz[1] - rgb[c]));
    }
    for (int c = 0; c < 3; c++)
        rgb[c] = fmax(xyz[1] + saturation * (rgb[c] - xyz[1]), 0);
}

/* BT.2390's EETF, with the knee at 2 maxLum - 1. */
static double eetf(double nits, double source_peak, double display_peak)
{
    if (source_peak <= display_peak)
        return nits;
    const double top = oracle_pq_signal(source_peak);
    const double e1 = fmin(oracle_pq_signal(nits) / top, 1);
    const double max_lum = oracle_pq_signal(display_peak) / top, ks = 2 * max_lum - 1;
    if (e1 < ks)
        return nits;
    const double t = (e1 - ks) / (1 - ks), t2 = t * t, t3 = t2 * t;
    const double e2 =
        (2 * t3 - 3 * t2 + 1) * ks + (t3 - 2 * t2 + t) * (1 - ks) + (-2 * t3 + 3 * t2) * max_lum;
    return pq_eotf(e2 * top);
}

static double share_of_white(const vw_frame *frame, double light)
{
    if (frame->transfer == VW_TRANSFER_SDR)
        return light;
    double peak = HLG_DISPLAY;
    if (frame->transfer == VW_TRANSFER_PQ) {
        peak = frame->mastering_peak > 0 ? frame->mastering_peak : 1000;
        if (frame->content_peak > 0 && frame->content_peak < peak)
            peak = frame->content_peak;
    }
    const double white = fmin(fmax(peak, 203), 250);
    return eetf(light, peak, white) / white;
}

static void manage(const vw_frame *frame, double rgb[3])
{
    const bool hdr = frame->transfer != VW_TRANSFER_SDR;
    const vw_primaries usual = hdr ? VW_PRIMARIES_BT2020 : VW_PRIMARIES_BT709;
    const vw_primaries primaries = frame->primaries ? frame->primaries : usual;
    if (!hdr && primaries == VW_PRIMARIES_BT709)
        return;
    to_light(frame->transfer, &gamuts[primaries], rgb);
    to_bt709(&gamuts[primaries], rgb);
    const double brightest = fmax(rgb[0], fmax(rgb[1], rgb[2]));
    const double gain = brightest > 0 ? fmin(share_of_white(frame, brightest), 1) / brightest : 0;
    for (int c = 0; c < 3; c++)
        rgb[c] = bt1886(rgb[c] * gain, true);
}

oracle_color oracle_display(const oracle_tile *tile, oracle_color color)
{
    if (!tile->desc.no_tone_mapping)
        manage(tile->frame, color.channels);
    const double exponent = pow(4, -tile->desc.gamma), toe = 1.0 / 255;
    for (int c = 0; tile->desc.gamma != 0 && c < 3; c++) {
        const double value = color.channels[c];
        color.channels[c] = value < toe ? value / toe * pow(toe, exponent) : pow(value, exponent);
    }
    return color;
}
