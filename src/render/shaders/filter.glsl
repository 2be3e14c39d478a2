// Resamples one or two components of a plane. Samples outside the crop get no weight.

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

// `lobes` is 1 for the triangle, 2 for Catmull-Rom and 3 for Lanczos.
vec4 weigh(vec4 distance, float lobes)
{
#ifdef FULL
    if (lobes == 3.0) {
        vec4 angle = max(distance, 1e-3) * 3.14159265;
        return 3.0 * sin(angle) * sin(angle / 3.0) / (angle * angle);
    }
    if (lobes == 2.0) {
        vec4 inner = (1.5 * distance - 2.5) * distance * distance + 1.0;
        vec4 outer = ((2.5 - 0.5 * distance) * distance - 4.0) * distance + 2.0;
        return mix(inner, outer, step(1.0, distance));
    }
#endif
    return max(1.0 - distance, 0.0);
}

// `at` is the target pixel's centre, along the plane's axes.
vec2 resample(Plane plane, int slot, uvec4 a, uvec4 b, bool pair, bool sharp, vec2 at)
{
    vec2 centre = clamp(plane.origin + plane.stride * at, vec2(plane.first), vec2(plane.last));
    centre = mix(centre, floor(centre + 0.5), equal(plane.radius, vec2(0.0)));
    vec2 radius = max(plane.radius, 1.0);
    vec2 lobes = vec2(1.0);
#ifdef FULL
    if (sharp)
        lobes = mix(vec2(3.0), vec2(2.0), greaterThan(radius, vec2(1.0)));
    vec2 lowest = vec2(1e9);
    vec2 highest = vec2(-1e9);
#endif
    ivec2 from = max(ivec2(floor(centre - radius * lobes)) + 1, plane.first);
    ivec2 to = min(ivec2(ceil(centre + radius * lobes)) - 1, plane.last);
    vec2 closeness = 1.0 / radius;

    vec2 sum = vec2(0.0);
    float total = 0.0;
    for (int x = from.x; x <= to.x; x += 4) {
        vec4 columns = float(x) + vec4(0.0, 1.0, 2.0, 3.0);
        vec4 counted = step(columns, vec4(to.x));
        vec4 across = abs(columns - centre.x) * closeness.x;
        vec4 weights = weigh(across, lobes.x) * counted;
        float strip_total = 0.0;
        for (int y = from.y; y <= to.y; y++) {
            float down = abs(float(y) - centre.y) * closeness.y;
            float weight = weigh(vec4(down), lobes.y).x;
            vec4 first = fetch4(slot, a, ivec2(x, y), to.x);
            vec4 second = first;
            if (pair)
                second = fetch4(slot, b, ivec2(x, y), to.x);
            sum += weight * vec2(dot(weights, first), dot(weights, second));
            strip_total += weight;
#ifdef FULL
            if (sharp && down < 0.999) {
                vec4 far = (1.0 - counted * step(across, vec4(0.999))) * 1e9;
                vec4 low = vec4(min((first + far).xy, (first + far).zw), min((second + far).xy, (second + far).zw));
                vec4 high = vec4(max((first - far).xy, (first - far).zw), max((second - far).xy, (second - far).zw));
                lowest = min(lowest, min(low.xz, low.yw));
                highest = max(highest, max(high.xz, high.yw));
            }
#endif
        }
        total += strip_total * dot(weights, vec4(1.0));
    }
    vec2 value = sum / total;
#ifdef FULL
    // Ringing is whatever leaves the range of the nearest samples. A little of it looks sharper.
    if (sharp)
        value = mix(value, clamp(value, lowest, highest), 0.8);
#endif
    return value;
}
