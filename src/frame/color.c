#include "frame/color.h"

#include <math.h>

/* Applies `second` after `first`. */
static color_matrix chain(color_matrix first, color_matrix second)
{
    color_matrix product = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 3; k++)
                product.rows[row][column] += second.rows[row][k] * first.rows[k][column];
        }
        product.rows[row][3] += second.rows[row][3];
    }
    return product;
}

/* Of a matrix without offsets. */
static color_matrix invert(color_matrix matrix)
{
    color_matrix inverse = {0};
    double determinant = 0;
    for (int row = 0; row < 3; row++) {
        const double *below = matrix.rows[(row + 1) % 3];
        const double *last = matrix.rows[(row + 2) % 3];
        for (int column = 0; column < 3; column++)
            inverse.rows[column][row] = below[(column + 1) % 3] * last[(column + 2) % 3] -
                                        below[(column + 2) % 3] * last[(column + 1) % 3];
        determinant += matrix.rows[row][0] * inverse.rows[0][row];
    }
    for (int i = 0; i < 9; i++)
        inverse.rows[i / 3][i % 3] /= determinant;
    return inverse;
}

static color_matrix ycbcr_to_rgb(vw_matrix standard)
{
    static const double weights[][2] = {
        [VW_MATRIX_BT601] = {0.299, 0.114},
        [VW_MATRIX_BT709] = {0.2126, 0.0722},
        [VW_MATRIX_BT2020] = {0.2627, 0.0593},
    };
    const double kr = weights[standard][0];
    const double kb = weights[standard][1];
    const double kg = 1 - kr - kb;
    return (color_matrix){{
        {1, 0, 2 * (1 - kr), 0},
        {1, -2 * kb * (1 - kb) / kg, -2 * kr * (1 - kr) / kg, 0},
        {1, 2 * (1 - kb), 0, 0},
    }};
}

/* To 0..1 for luma and RGB, and -0.5..0.5 for chroma. */
static color_matrix normalise_codes(const format_info *format, vw_range range)
{
    color_matrix matrix = {0};
    for (int i = 0; i < 3 && format->components[i].bits; i++) {
        const double top = (1 << format->components[i].bits) - 1;
        const double eight_bit_step = format->rgb ? top / 255 : (top + 1) / 256;
        const bool chroma = i > 0 && !format->rgb;
        const bool limited = range == VW_RANGE_LIMITED;
        const double span = limited ? (chroma ? 224 : 219) * eight_bit_step : top;
        const double zero = (chroma ? 128 : (limited ? 16 : 0)) * eight_bit_step;
        matrix.rows[i][i] = 1 / span;
        matrix.rows[i][3] = -zero / span;
    }
    return matrix;
}

static color_matrix adjust(const color_adjustment *adjustment)
{
    const double gain = 1.0 + adjustment->contrast;
    const double chroma_gain = gain * (1.0 + adjustment->saturation);
    const double along = chroma_gain * cos(adjustment->hue * M_PI);
    const double across = chroma_gain * sin(adjustment->hue * M_PI);
    return (color_matrix){{
        {gain, 0, 0, adjustment->brightness},
        {0, along, -across, 0},
        {0, across, along, 0},
    }};
}

color_matrix color_decoding(const vw_frame *frame, const color_adjustment *adjustment)
{
    const format_info *format = format_get(frame->format);
    const color_matrix to_rgb = ycbcr_to_rgb(format->rgb ? VW_MATRIX_BT709 : frame->matrix);
    color_matrix to_ycbcr = normalise_codes(format, frame->range);
    if (format->rgb)
        to_ycbcr = chain(to_ycbcr, invert(to_rgb));
    return chain(chain(to_ycbcr, adjust(adjustment)), to_rgb);
}

static color_matrix rgb_to_xyz(vw_primaries primaries)
{
    static const double chromaticities[][3][2] = {
        [VW_PRIMARIES_BT709] = {{0.640, 0.330}, {0.300, 0.600}, {0.150, 0.060}},
        [VW_PRIMARIES_BT2020] = {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}},
        [VW_PRIMARIES_P3] = {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}},
    };
    const double d65[3] = {0.3127 / 0.3290, 1, (1 - 0.3127 - 0.3290) / 0.3290};
    color_matrix directions = {0};
    for (int i = 0; i < 3; i++) {
        const double *xy = chromaticities[primaries][i];
        directions.rows[0][i] = xy[0];
        directions.rows[1][i] = xy[1];
        directions.rows[2][i] = 1 - xy[0] - xy[1];
    }
    /* Each primary is as strong as it takes for the three to add up to white. */
    const color_matrix inverse = invert(directions);
    color_matrix strengths = {0};
    for (int i = 0; i < 9; i++)
        strengths.rows[i / 3][i / 3] += inverse.rows[i / 3][i % 3] * d65[i % 3];
    return chain(strengths, directions);
}

color_matrix color_gamut_to_bt709(vw_primaries primaries)
{
    return chain(rgb_to_xyz(primaries), invert(rgb_to_xyz(VW_PRIMARIES_BT709)));
}

void color_luminance(vw_primaries primaries, double weights[3])
{
    const color_matrix to_xyz = rgb_to_xyz(primaries);
    for (int i = 0; i < 3; i++)
        weights[i] = to_xyz.rows[1][i];
}

double color_peak(const vw_frame *frame)
{
    const double usual = 1000;
    if (frame->transfer != VW_TRANSFER_PQ)
        return usual;
    const double mastering = frame->mastering_peak > 0 ? frame->mastering_peak : usual;
    return frame->content_peak > 0 ? fmin(frame->content_peak, mastering) : mastering;
}

double color_pq_encode(double nits)
{
    const double power = pow(nits / 10000, 2610.0 / 16384);
    return pow((3424.0 / 4096 + 2413.0 / 128 * power) / (1 + 2392.0 / 128 * power), 2523.0 / 32);
}
