// Scales a picture in its own code values, then converts it. FULL adds all that ordinary SDR video
// does without: the sharp filter, sharpening, tone and gamut mapping, gamma and dither. ENLARGE is a
// quicker way to the sharp filter's result, for pictures that need nothing else and do not shrink.
#include "bindings.glsl"
#include "fetch.glsl"
#include "filter.glsl"

#ifdef IMAGES
#define CHROMA_SLOT 1
#else
#define CHROMA_SLOT 0
#endif

uint job_row;
uvec4 options;
vec4 to_red, to_green, to_blue;
// The three components of the run's pixels; those of the next one to be shaded are in x.
vec4 run0, run1, run2;

void load_job(uint row)
{
    job_row = row;
    options = TABLE(row + TILE_OPTIONS);
}

bool has(uint flag)
{
    return (options.x & flag) != 0u;
}

#ifdef FULL
#include "finish.glsl"
#include "sharp.glsl"
#endif
#ifdef ENLARGE
#include "sharp.glsl"
#include "enlarge.glsl"
#endif

// Luma, or else both components of chroma. `blurred` is twice as wide as the plain filter.
Samples scale_plane(bool chroma, bool blurred, Run run)
{
    Plane plane = load_plane(job_row + (chroma ? TILE_CHROMA : TILE_LUMA));
    int slot = chroma ? CHROMA_SLOT : 0;
    uvec4 a = TABLE(job_row + TILE_COMPONENTS + (chroma ? 1u : 0u));
    uvec4 b = TABLE(job_row + TILE_COMPONENTS + 2u);
#ifdef FULL
    if (blurred)
        plane.radius = max(plane.radius, 1.0) * 2.0;
    else if (has(TILE_SHARP))
        return resample_sharply(plane, slot, a, b, chroma, run);
#else
    // The same with constants, for which the compiler leaves the other layouts out of the loop.
    const uvec2 PLAIN_BYTES = uvec2(1u, 0xFFu);
    if (a.z == PLAIN_BYTES.x)
        return resample(plane, slot, uvec4(a.xy, PLAIN_BYTES), uvec4(b.xy, PLAIN_BYTES), chroma, run);
#endif
    return resample(plane, slot, a, b, chroma, run);
}

#ifdef FULL
// Luma and chroma; then, for an unsharp mask, luma or all of R, G and B once more. It is a loop because
// each call is inlined, and the filters are most of the shader's size and of its time to compile.
void scale_planes(Run run)
{
    float sharpening = uintBitsToFloat(options.w);
    int passes = sharpening == 0.0 ? 2 : has(TILE_RGB) ? 4 : 3;
    for (int pass = 0; pass < passes; pass++) {
        bool chroma = (pass & 1) != 0;
        bool blurred = pass > 1;
        if (!has(chroma ? TILE_NO_CHROMA : TILE_NO_LUMA)) {
            Samples found = scale_plane(chroma, blurred, run);
            float share = blurred ? -sharpening : 1.0;
            if (chroma) {
                run1 = mix(run1, found.a, share);
                run2 = mix(run2, found.b, share);
            } else {
                run0 = mix(run0, found.a, share);
            }
        }
    }
}
#else
void scale_planes(Run run)
{
    if (!has(TILE_NO_LUMA))
        run0 = scale_plane(false, false, run).a;
    if (!has(TILE_NO_CHROMA)) {
        Samples chroma = scale_plane(true, false, run);
        run1 = chroma.a;
        run2 = chroma.b;
    }
}
#endif

#define SHADES_RUNS

bool runs_across()
{
    return has(TILE_SWAP_AXES);
}

void begin_run(ivec2 pixel, int count)
{
    vec2 at = vec2(pixel - ivec2(TABLE(job_row + JOB_PLACE).zw)) + 0.5;
    at = runs_across() ? at.yx : at;
    // Rows for pixels past the job's edge may not have been uploaded.
    Run run = Run(at.x, at.y + min(vec4(0.0, 1.0, 2.0, 3.0), float(count - 1)));
    run0 = run1 = run2 = vec4(0.0);
#ifdef ENLARGE
    enlarge_planes(at, count);
#else
    scale_planes(run);
#endif
    to_red = uintBitsToFloat(TABLE(job_row + TILE_MATRIX));
    to_green = uintBitsToFloat(TABLE(job_row + TILE_MATRIX + 1u));
    to_blue = uintBitsToFloat(TABLE(job_row + TILE_MATRIX + 2u));
}

vec4 shade(ivec2 pixel)
{
    vec4 samples = vec4(run0.x, run1.x, run2.x, 1.0);
    run0 = run0.yzwx;
    run1 = run1.yzwx;
    run2 = run2.yzwx;
    vec3 rgb = clamp(vec3(dot(to_red, samples), dot(to_green, samples), dot(to_blue, samples)), 0.0, 1.0);
#ifdef FULL
    rgb = finish(rgb, pixel);
#endif
    return vec4(rgb, uintBitsToFloat(options.y));
}

#include "entry.glsl"
