// The two thin entry points. The including file defines load_job() and shade().

#ifdef COMPUTE

layout(local_size_x = BLOCK_WIDTH, local_size_y = BLOCK_HEIGHT / ROWS_PER_INVOCATION) in;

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
    ivec2 first = ivec2((block - line * place.y) * uint(BLOCK_WIDTH) + gl_LocalInvocationID.x,
                        line * uint(BLOCK_HEIGHT) + gl_LocalInvocationID.y * uint(ROWS_PER_INVOCATION));
    if (first.x >= rect.z)
        return;
    load_job(job);
    int end = min(first.y + ROWS_PER_INVOCATION, rect.w);
    for (int y = first.y; y < end; y++) {
        ivec2 pixel = rect.xy + ivec2(first.x, y);
        imageStore(target, pixel, shade(pixel));
    }
}

#else

layout(location = 0) flat in uint job;
layout(location = 0) out vec4 color;

void main()
{
    load_job(job);
    color = shade(ivec2(gl_FragCoord.xy));
}

#endif
