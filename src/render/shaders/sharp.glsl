// The filters of VW_QUALITY_BEST; docs/picture.md has their formulas.

// The enlarging kernel is a cubic spline. These are its slopes at 1, 2 and 3 samples from its centre.
const vec3 SLOPES = vec3(-1.1, 0.6, -0.2);
// Enlarging without end moves this share of the weight from each neighbour to the nearest sample.
const float CRISPNESS = 0.04;
// Samples nearer than this bound the ringing. Just under 1, so that rounding cannot tip a pixel that
// lies on a sample to one side.
const float NEARBY = 0.99;

vec4 catmull_rom(vec4 distance)
{
    vec4 inner = (1.5 * distance - 2.5) * distance * distance + 1.0;
    vec4 outer = ((2.5 - 0.5 * distance) * distance - 4.0) * distance + 2.0;
    return mix(inner, outer, step(1.0, distance));
}

float crispness_at(float stride)
{
    return CRISPNESS * (1.0 - abs(stride));
}

vec4 spline(vec4 distance, float crispness)
{
    vec4 from_1 = step(1.0, distance);
    vec4 from_2 = step(2.0, distance);
    vec4 from_3 = step(3.0, distance);
    vec4 in_0 = 1.0 - from_1;
    vec4 in_1 = from_1 - from_2;
    vec4 in_2 = from_2 - from_3;
    vec4 t = distance - from_1 - from_2 - from_3;
    vec4 value = mix(in_0 * (1.0 + 2.0 * crispness) - in_1 * crispness, -in_0 * crispness, t * t * (3.0 - 2.0 * t));
    vec4 start_slope = in_1 * SLOPES.x + in_2 * SLOPES.y + from_3 * SLOPES.z;
    vec4 end_slope = in_0 * SLOPES.x + in_1 * SLOPES.y + in_2 * SLOPES.z;
    return value + t * (1.0 - t) * mix(start_slope, -end_slope, t);
}

// `offsets` are in the kernel's own units.
vec4 weigh(vec4 offsets, bool cubic, float crispness)
{
    if (cubic)
        return catmull_rom(min(abs(offsets), 2.0));
    return spline(min(abs(offsets), 4.0), crispness);
}

// Overshoot is what leaves the range of the samples around a pixel. Where those are level, as beside
// an edge, none is left; in texture, where it is mostly real detail, half is.
vec4 limit_overshoot(vec4 values, vec4 lowest, vec4 highest)
{
    vec4 inside = clamp(values, lowest, highest);
    return inside + 0.5 * clamp(values - inside, lowest - highest, highest - lowest);
}

vec4 hold_ringing(vec4 values, Plane plane, int slot, uvec4 component, Run centres)
{
    const float FAR_OUT = 1e9;
    ivec4 area = footprint(plane, centres, vec2(NEARBY));
    vec4 lowest = vec4(FAR_OUT);
    vec4 highest = vec4(-FAR_OUT);
    for (int y = area.y; y <= area.w; y++) {
        vec4 row = fetch4(slot, component, ivec2(area.x, y), area.z);
        float right = area.z > area.x ? row.y : row.x;
        vec4 left_out = step(NEARBY, abs(float(y) - centres.y)) * FAR_OUT;
        lowest = min(lowest, min(row.x, right) + left_out);
        highest = max(highest, max(row.x, right) - left_out);
    }
    return limit_overshoot(values, lowest, highest);
}

// As resample(). Subsampled chroma holds too little detail to be worth the spline's eight taps.
Samples resample_sharply(Plane plane, int slot, uvec4 a, uvec4 b, bool pair, Run run)
{
    Run centres = locate(plane, run);
    vec2 radius = max(plane.radius, 1.0);
    vec2 closeness = 1.0 / radius;
    bool shrinks = max(radius.x, radius.y) > 1.0;
    bool cubic = shrinks || (pair && has(TILE_SUBSAMPLED));
    vec2 crispness = vec2(crispness_at(plane.stride.x), crispness_at(plane.stride.y));
    ivec4 area = footprint(plane, centres, cubic ? 2.0 * radius : vec2(4.0));

    // Eight columns at a time, so that enlarging weighs each row just once.
    Samples sum = Samples(vec4(0.0), vec4(0.0));
    float across_total = 0.0;
    vec4 down_totals = vec4(0.0);
    for (int x = area.x; x <= area.z; x += 8) {
        vec4 columns = float(x) + vec4(0.0, 1.0, 2.0, 3.0);
        vec4 left = weigh((columns - centres.x) * closeness.x, cubic, crispness.x) * step(columns, vec4(area.z));
        vec4 right = vec4(0.0);
        bool wide = x + 4 <= area.z;
        if (wide)
            right = weigh((columns + 4.0 - centres.x) * closeness.x, cubic, crispness.x) * step(columns + 4.0, vec4(area.z));
        across_total += dot(left + right, vec4(1.0));
        down_totals = vec4(0.0);
        for (int y = area.y; y <= area.w; y++) {
            vec2 row = vec2(dot(left, fetch4(slot, a, ivec2(x, y), area.z)), 0.0);
            if (pair)
                row.y = dot(left, fetch4(slot, b, ivec2(x, y), area.z));
            if (wide) {
                row.x += dot(right, fetch4(slot, a, ivec2(x + 4, y), area.z));
                if (pair)
                    row.y += dot(right, fetch4(slot, b, ivec2(x + 4, y), area.z));
            }
            vec4 down = weigh((float(y) - centres.y) * closeness.y, cubic, crispness.y);
            sum.a += down * row.x;
            sum.b += down * row.y;
            down_totals += down;
        }
    }
    vec4 scale = 1.0 / (down_totals * across_total);
    Samples values = Samples(sum.a * scale, sum.b * scale);
    if (!shrinks) {
        values.a = hold_ringing(values.a, plane, slot, a, centres);
        if (pair)
            values.b = hold_ringing(values.b, plane, slot, b, centres);
    }
    return values;
}
