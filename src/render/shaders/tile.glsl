// Scales a picture in its own code values, then converts it. FULL adds all that ordinary SDR video
// does without: the sharp filter, sharpening, tone and gamut mapping, gamma and dither.
#include "bindings.glsl"
#include "fetch.glsl"
#include "filter.glsl"

#ifdef IMAGES
#define CHROMA_SLOT 1
#else
#define CHROMA_SLOT 0
#endif

uint job_row;
ivec2 origin;
Plane luma, chroma;
uvec4 component0, component1, component2, options;
vec4 to_red, to_green, to_blue;

void load_job(uint row)
{
    job_row = row;
    origin = ivec2(TABLE(row + JOB_PLACE).zw);
    luma = load_plane(row + TILE_LUMA);
    chroma = load_plane(row + TILE_CHROMA);
    component0 = TABLE(row + TILE_COMPONENTS);
    component1 = TABLE(row + TILE_COMPONENTS + 1u);
    component2 = TABLE(row + TILE_COMPONENTS + 2u);
    to_red = uintBitsToFloat(TABLE(row + TILE_MATRIX));
    to_green = uintBitsToFloat(TABLE(row + TILE_MATRIX + 1u));
    to_blue = uintBitsToFloat(TABLE(row + TILE_MATRIX + 2u));
    options = TABLE(row + TILE_OPTIONS);
}

bool has(uint flag)
{
    return (options.x & flag) != 0u;
}

#ifdef FULL
#include "tone.glsl"

// An unsharp mask on luma, or on all three of R, G and B.
vec3 sharpen(vec3 samples, vec2 at, float amount)
{
    Plane wide = luma;
    wide.radius = max(wide.radius, 1.0) * 2.0;
    vec3 blurred = samples;
    blurred.x = resample(wide, 0, component0, component0, false, false, at).x;
    if (has(TILE_RGB))
        blurred.yz = resample(wide, CHROMA_SLOT, component1, component2, true, false, at);
    return samples + amount * (samples - blurred);
}

// An 8x8 Bayer pattern, between -0.5 and 0.5.
float dither(ivec2 pixel)
{
    int y = pixel.y;
    int mixed = pixel.x ^ y;
    int rank = (mixed & 1) << 5 | (y & 1) << 4 | (mixed & 2) << 2 | (y & 2) << 1 | (mixed & 4) >> 1 | (y & 4) >> 2;
    return (float(rank) - 31.5) / 64.0;
}
#endif

vec4 shade(ivec2 pixel)
{
    vec2 at = vec2(pixel - origin) + 0.5;
    at = has(TILE_SWAP_AXES) ? at.yx : at;
    vec4 samples = vec4(0.0, 0.0, 0.0, 1.0);
    if (!has(TILE_NO_LUMA))
        samples.x = resample(luma, 0, component0, component0, false, has(TILE_SHARP), at).x;
    if (!has(TILE_NO_CHROMA))
        samples.yz = resample(chroma, CHROMA_SLOT, component1, component2, true, has(TILE_SHARP), at);
#ifdef FULL
    if (options.w != 0u)
        samples.xyz = sharpen(samples.xyz, at, uintBitsToFloat(options.w));
#endif
    vec3 rgb = clamp(vec3(dot(to_red, samples), dot(to_green, samples), dot(to_blue, samples)), 0.0, 1.0);
#ifdef FULL
    if (has(TILE_MANAGE_COLOR))
        rgb = manage_color(rgb, job_row, options.x);
    float gamma = uintBitsToFloat(TABLE(job_row + TILE_TONE).w);
    if (gamma != 1.0)
        rgb = power(rgb, gamma);
    rgb += dither(pixel) * uintBitsToFloat(options.z);
#endif
    return vec4(rgb, uintBitsToFloat(options.y));
}

#include "entry.glsl"
