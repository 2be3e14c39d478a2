// Enlarges as resample_sharply() does, with the work shared within a work group.
//
// Neighbouring pixels then need the same few rows, and those in a row or a column the same weights.
// So each set of weights is worked out once, and each row is filtered across once for each column.

const int SIDE = BLOCK_WIDTH;
const int MOST_ROWS = SIDE + 8;

// All of this comes to 16 KiB, which is what every device has. The first three are for luma's columns
// and rows, then chroma's. A span is the first and the last sample that have weight, then the first
// and the last that bound the ringing, counted from the first.
shared vec4 first_weights[4 * SIDE];
shared vec4 last_weights[4 * SIDE];
shared ivec4 spans[4 * SIDE];
// Of one component: each row filtered across, and its lowest and highest nearby sample. Samples have
// ten bits at most here, so half precision holds them exactly.
shared float filtered[MOST_ROWS * SIDE];
shared uint ranges[MOST_ROWS * SIDE];

bool is_cubic(bool chroma)
{
    return chroma && has(TILE_SUBSAMPLED);
}

void share_weights(int index, vec2 corner, int rows)
{
    bool down = (index & SIDE) != 0;
    bool chroma = index >= 2 * SIDE;
    bool cubic = is_cubic(chroma);
    int along = index & (SIDE - 1);
    Plane plane = load_plane(job_row + (chroma ? TILE_CHROMA : TILE_LUMA));
    Run centres = locate(plane, Run(corner.x + float(along), vec4(corner.y + float(min(along, rows - 1)))));
    ivec4 area = footprint(plane, centres, vec2(cubic ? 2.0 : 4.0));
    ivec4 nearby = footprint(plane, centres, vec2(NEARBY)) - area.xyxy;
    ivec4 span = down ? ivec4(area.yw, nearby.yw) : ivec4(area.xz, nearby.xz);
    float centre = down ? centres.y.x : centres.x;
    float crispness = crispness_at(down ? plane.stride.y : plane.stride.x);

    vec4 taps = float(span.x) + vec4(0.0, 1.0, 2.0, 3.0);
    vec4 first = weigh(taps - centre, cubic, crispness) * step(taps, vec4(span.y));
    vec4 last = vec4(0.0);
    if (!cubic)
        last = weigh(taps + 4.0 - centre, false, crispness) * step(taps + 4.0, vec4(span.y));
    float scale = 1.0 / dot(first + last, vec4(1.0));
    first_weights[index] = first * scale;
    last_weights[index] = last * scale;
    spans[index] = span;
}

vec4 pick(int tap)
{
    return vec4(equal(ivec4(tap), ivec4(0, 1, 2, 3)));
}

// `column` is an index among the weights. `rows` are the first to fill, the last that has weight and
// so has been uploaded, and the end of those that are read.
void share_rows(uvec4 component, bool cubic, int column, ivec2 id, ivec3 rows)
{
    ivec4 span = spans[column];
    vec4 first = first_weights[column];
    vec4 last = last_weights[column];
    vec4 near_left = pick(span.z);
    vec4 near_right = pick(span.w);
    vec2 near_fifth = vec2(equal(span.zw, ivec2(4)));
    for (int y = rows.x + id.y; y < rows.z; y += SIDE / RUN_PIXELS) {
        int row = min(y, rows.y);
        vec4 samples = fetch4(0, component, ivec2(span.x, row), span.y);
        float value = dot(first, samples);
        vec2 near = vec2(dot(near_left, samples), dot(near_right, samples));
        if (!cubic) {
            samples = fetch4(0, component, ivec2(span.x + 4, row), span.y);
            value += dot(last, samples);
            near += samples.x * near_fifth;
        }
        int index = (y - rows.x) * SIDE + id.x;
        filtered[index] = value;
        ranges[index] = packHalf2x16(vec2(min(near.x, near.y), max(near.x, near.y)));
    }
}

vec4 four_rows(int index)
{
    return vec4(filtered[index], filtered[index + SIDE], filtered[index + 2 * SIDE], filtered[index + 3 * SIDE]);
}

// `row` is an index among the weights, and `origin` where the column's row 0 would be in `filtered`.
vec4 filter_down(bool cubic, int row, int origin)
{
    vec4 values = vec4(0.0);
    vec4 lowest = vec4(0.0);
    vec4 highest = vec4(0.0);
    for (int i = 0; i < RUN_PIXELS; i++) {
        ivec4 span = spans[row + i];
        int index = origin + span.x * SIDE;
        float value = dot(first_weights[row + i], four_rows(index));
        if (!cubic)
            value += dot(last_weights[row + i], four_rows(index + 4 * SIDE));
        vec2 above = unpackHalf2x16(ranges[index + span.z * SIDE]);
        vec2 below = unpackHalf2x16(ranges[index + span.w * SIDE]);
        values = vec4(values.yzw, value);
        lowest = vec4(lowest.yzw, min(above.x, below.x));
        highest = vec4(highest.yzw, max(above.y, below.y));
    }
    return limit_overshoot(values, lowest, highest);
}

vec4 enlarge_component(uint index, ivec2 id)
{
    uvec4 component = TABLE(job_row + TILE_COMPONENTS + index);
    bool cubic = is_cubic(index > 0u);
    int columns = index > 0u ? 2 * SIDE : 0;
    barrier();
    ivec2 one_end = spans[columns + SIDE].xy;
    ivec2 other_end = spans[columns + 2 * SIDE - 1].xy;
    int top = min(one_end.x, other_end.x);
    ivec2 bottom = max(one_end, other_end);
    share_rows(component, cubic, columns + id.x, id, ivec3(top, bottom.y, bottom.x + (cubic ? 4 : 8)));
    barrier();
    return filter_down(cubic, columns + SIDE + id.y * RUN_PIXELS, id.x - top * SIDE);
}

// `at` is the run's first pixel, and `count` the job's rows from there on. Runs outside the job help too.
void enlarge_planes(vec2 at, int count)
{
    int invocation = int(gl_LocalInvocationID.x);
    ivec2 id = ivec2(invocation & (SIDE - 1), invocation / SIDE);
    int first_row = id.y * RUN_PIXELS;
    if (invocation < 4 * SIDE)
        share_weights(invocation, at - vec2(id.x, first_row), count + first_row);
    run0 = enlarge_component(0u, id);
    run1 = enlarge_component(1u, id);
    run2 = enlarge_component(2u, id);
}
