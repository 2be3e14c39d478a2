// Resamples one or two components of a plane. Samples outside the crop get no weight.
//
// The pixels of a run lie in one column of the plane, so each row is filtered across just once, and
// then shared out among them.

struct Plane {
    vec2 origin, stride, radius;
    ivec2 first, last;
};

Plane load_plane(uint row)
{
    vec4 mapping = uintBitsToFloat(TABLE(row));
    uvec4 reach = TABLE(row + 1u);
    return Plane(mapping.xy, mapping.zw, uintBitsToFloat(reach.xy), unpack_pair(reach.z),
                 unpack_pair(reach.w));
}

// The centres of four pixels of the target, along the plane's axes.
struct Run {
    float x;
    vec4 y;
};

// Two components of a run's pixels.
struct Samples {
    vec4 a, b;
};

// From the target's pixels to the plane's samples.
Run locate(Plane plane, Run run)
{
    float x = clamp(plane.origin.x + plane.stride.x * run.x, float(plane.first.x), float(plane.last.x));
    vec4 y = clamp(plane.origin.y + plane.stride.y * run.y, float(plane.first.y), float(plane.last.y));
    return Run(plane.radius.x == 0.0 ? floor(x + 0.5) : x, plane.radius.y == 0.0 ? floor(y + 0.5) : y);
}

// The first sample (xy) and the last (zw) that are less than `reach` from any of the centres.
ivec4 footprint(Plane plane, Run centres, vec2 reach)
{
    vec2 lowest = vec2(centres.x, min(centres.y.x, centres.y.w));
    vec2 highest = vec2(centres.x, max(centres.y.x, centres.y.w));
    return ivec4(max(ivec2(floor(lowest - reach)) + 1, plane.first),
                 min(ivec2(ceil(highest + reach)) - 1, plane.last));
}

vec4 triangle(vec4 offsets, float closeness)
{
    return clamp(1.0 - abs(offsets) * closeness, 0.0, 1.0);
}

Samples resample(Plane plane, int slot, uvec4 a, uvec4 b, bool pair, Run run)
{
    const float FAR_AWAY = -1e4;
    Run centres = locate(plane, run);
    vec2 radius = max(plane.radius, 1.0);
    vec2 closeness = 1.0 / radius;
    ivec4 area = footprint(plane, centres, radius);
    // A band is gone over once for every four columns, so it has to stay in the cache.
    const int BAND_ROWS = 20;
    // Two fetches are under way at a time.
    int rows_at_once = pair ? 1 : 2;

    Samples sum = Samples(vec4(0.0), vec4(0.0));
    float across_total = 0.0;
    vec4 down_totals = vec4(0.0);
    for (int band = area.y; band <= area.w; band += BAND_ROWS) {
        int bottom = min(band + BAND_ROWS - 1, area.w);
        vec4 band_totals = vec4(0.0);
        across_total = 0.0;
        for (int x = area.x; x <= area.z; x += 4) {
            vec4 columns = float(x) + vec4(0.0, 1.0, 2.0, 3.0);
            vec4 across = triangle(columns - centres.x, closeness.x) * step(columns, vec4(area.z));
            across_total += dot(across, vec4(1.0));
            band_totals = vec4(0.0);
            for (int top = band; top <= bottom; top += rows_at_once) {
                for (int i = 0; i < rows_at_once; i++) {
                    int y = min(top + i, bottom);
                    vec4 down = triangle((y == top + i ? float(y) : FAR_AWAY) - centres.y, closeness.y);
                    sum.a += down * dot(across, fetch4(slot, a, ivec2(x, y), area.z));
                    if (pair)
                        sum.b += down * dot(across, fetch4(slot, b, ivec2(x, y), area.z));
                    band_totals += down;
                }
            }
        }
        down_totals += band_totals;
    }
    vec4 scale = 1.0 / (down_totals * across_total);
    return Samples(sum.a * scale, sum.b * scale);
}
