// Makes a whole plane from one field. A missing row is interpolated from the rows around it, and
// then held to what the neighbouring fields allow: where they agree, their row is used as it is.
#include "bindings.glsl"
#include "fetch.glsl"

#define NOW 0
#define BEFORE 1
#define AFTER 2

uint job_row;
uvec4 options;
ivec2 first, last;

void load_job(uint row)
{
    job_row = row;
    options = TABLE(row + FIELD_OPTIONS);
    first = unpack_pair(options.y);
    last = unpack_pair(options.z);
}

// The row `rows` below `at`; at an edge, the nearest one of the same field.
ivec2 below(ivec2 at, int rows)
{
    int y = at.y + rows;
    y += y < first.y ? (first.y - y + 1) & ~1 : 0;
    y -= y > last.y ? (y - last.y + 1) & ~1 : 0;
    return ivec2(at.x, max(y, first.y));
}

// Three rows of one frame that belong to the missing field: two above, here, and two below.
vec3 missing_rows(int slot, uvec4 component, ivec2 at)
{
    return vec3(fetch(slot, component, below(at, -2)), fetch(slot, component, at),
                fetch(slot, component, below(at, 2)));
}

vec2 rows_beside(int slot, uvec4 component, ivec2 at, int distance)
{
    return vec2(fetch(slot, component, below(at, -distance)), fetch(slot, component, below(at, distance)));
}

float rebuild(uint component, ivec2 at)
{
    uvec4 now = TABLE(job_row + FIELD_COMPONENTS + component);
    if (((uint(at.y) ^ options.x) & FIELD_ODD_ROWS) == 0u)
        return fetch(NOW, now, at);

    vec2 near = rows_beside(NOW, now, at, 1);
    vec2 far = rows_beside(NOW, now, at, 3);
    float spatial = (9.0 * (near.x + near.y) - far.x - far.y) / 16.0;
    if ((options.x & FIELD_ADAPTIVE) == 0u)
        return spatial;

    uvec4 before = TABLE(job_row + FIELD_COMPONENTS + 2u + component);
    uvec4 after = TABLE(job_row + FIELD_COMPONENTS + 4u + component);
    vec3 own = missing_rows(NOW, now, at);
    vec3 other;
    if ((options.x & FIELD_SECOND) != 0u)
        other = missing_rows(AFTER, after, at);
    else
        other = missing_rows(BEFORE, before, at);
    bool one_sided = (options.x & FIELD_ONE_SIDED) != 0u;
    vec3 temporal = one_sided ? own : 0.5 * (own + other);

    vec2 since = abs(rows_beside(BEFORE, before, at, 1) - near);
    vec2 until = abs(rows_beside(AFTER, after, at, 1) - near);
    float change = max(abs(own.y - other.y), max(since.x + since.y, until.x + until.y));
    float motion = change * (one_sided ? 0.75 : 0.5);

    // Rows that zigzag against the shown field are combing, if anything moves at all.
    vec2 here = temporal.y - near;
    vec2 beyond = temporal.xz - near;
    float lighter = min(min(here.x, here.y), max(beyond.x, beyond.y));
    float darker = -max(max(here.x, here.y), min(beyond.x, beyond.y));
    float comb = max(max(lighter, darker), 0.0);
    float leeway = (options.x & FIELD_ALONE) != 0u ? 2.0 * comb : clamp(comb, motion, 2.0 * motion);

    // The finest vertical detail is beyond one field, and is borrowed from the others.
    float detail = (2.0 * temporal.y - temporal.x - temporal.z) * (3.0 / 32.0);
    return clamp(spatial + detail, temporal.y - leeway, temporal.y + leeway);
}

vec4 shade(ivec2 pixel)
{
    vec2 samples = vec2(0.0);
    uint count = (options.x & FIELD_PAIR) != 0u ? 2u : 1u;
    for (uint i = 0u; i < count; i++) {
        float value = rebuild(i, pixel);
#ifndef IMAGES
        // The target clamps too, but to the range of the wider of the pair.
        value = min(value, float(TABLE(job_row + FIELD_COMPONENTS + i).w));
#endif
        samples = vec2(i == 0u ? value : samples.x, value);
    }
    return vec4(samples * uintBitsToFloat(options.w), 0.0, 1.0);
}

#include "entry.glsl"
