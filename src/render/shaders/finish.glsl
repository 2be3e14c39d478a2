// What follows the conversion to R'G'B': tone and gamut mapping, gamma and dither.
#include "tone.glsl"

// An 8x8 Bayer pattern, between -0.5 and 0.5.
float dither(ivec2 pixel)
{
    int y = pixel.y;
    int mixed = pixel.x ^ y;
    int rank = (mixed & 1) << 5 | (y & 1) << 4 | (mixed & 2) << 2 | (y & 2) << 1 | (mixed & 4) >> 1 | (y & 4) >> 2;
    return (float(rank) - 31.5) / 64.0;
}

// Lightening is infinitely steep at black, where it would turn rounding errors into grey. Below this
// it is a straight line.
const float GAMMA_TOE = 1.0 / 255.0;

vec3 finish(vec3 rgb, ivec2 pixel)
{
    if (has(TILE_MANAGE_COLOR))
        rgb = manage_color(rgb, job_row, options.x);
    float gamma = uintBitsToFloat(TABLE(job_row + TILE_TONE).w);
    if (gamma != 1.0)
        rgb *= power(max(rgb, GAMMA_TOE), gamma - 1.0);
    return rgb + dither(pixel) * uintBitsToFloat(options.z);
}
