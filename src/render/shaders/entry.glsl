// The two thin entry points. The including file defines load_job() and shade(). With SHADES_RUNS it
// also says which way its runs lie, and is told of each before its pixels are shaded in order.

#ifndef SHADES_RUNS
#define runs_across() false
#define begin_run(pixel, count)
#endif

#ifdef COMPUTE

layout(local_size_x = BLOCK_WIDTH * BLOCK_HEIGHT / RUN_PIXELS) in;

#ifdef DIRECT3D
layout(binding = 0, rgba8) uniform writeonly image2D target;
#else
layout(binding = 10) uniform writeonly image2D target;
#endif

// The last job that starts at or before this work group.
uint find_job(uint group)
{
    uint low = 0u;
    uint count = constants.jobs.z;
    while (count > 1u) {
        uint lower_half = count >> 1;
        uint middle = low + lower_half;
        if (TABLE(constants.jobs.x + middle * constants.jobs.y + JOB_PLACE).x <= group)
            low = middle;
        count -= lower_half;
    }
    return constants.jobs.x + low * constants.jobs.y;
}

void main()
{
    uint group = gl_WorkGroupID.y * constants.jobs.w + gl_WorkGroupID.x;
    uint job = find_job(group);
    ivec4 rect = ivec4(TABLE(job + JOB_RECT));
    uvec4 place = TABLE(job + JOB_PLACE);
    uint block = group - place.x;
    uint line = block / place.y;
    load_job(job);
    uint id = gl_LocalInvocationID.x;
    uvec2 in_block = runs_across() ? uvec2(id / uint(BLOCK_HEIGHT) * uint(RUN_PIXELS), id % uint(BLOCK_HEIGHT))
                                   : uvec2(id % uint(BLOCK_WIDTH), id / uint(BLOCK_WIDTH) * uint(RUN_PIXELS));
    ivec2 first = ivec2(uvec2(block - line * place.y, line) * uvec2(BLOCK_WIDTH, BLOCK_HEIGHT) + in_block);
    ivec2 room = rect.zw - first;
#ifndef ENLARGE
    if (min(room.x, room.y) <= 0)
        return;
#endif
    int count = runs_across() ? room.x : room.y;
    ivec2 pixel = rect.xy + first;
    begin_run(pixel, count);
#ifdef ENLARGE
    // Only now, as every invocation has to reach its barriers.
    if (min(room.x, room.y) <= 0)
        return;
#endif
#if defined(FULL) || !defined(SHADES_RUNS)
    int steps = min(count, RUN_PIXELS); // not a constant, so that a long shade() is not unrolled
#else
    const int steps = RUN_PIXELS;
#endif
    for (int i = 0; i < steps; i++) {
        vec4 color = shade(i < count ? pixel : rect.xy + first);
        if (i < count)
            imageStore(target, pixel, color);
        pixel += runs_across() ? ivec2(1, 0) : ivec2(0, 1);
    }
}

#else

layout(location = 0) flat in uint job;
layout(location = 0) out vec4 color;

void main()
{
    load_job(job);
    begin_run(ivec2(gl_FragCoord.xy), 1);
    color = shade(ivec2(gl_FragCoord.xy));
}

#endif
