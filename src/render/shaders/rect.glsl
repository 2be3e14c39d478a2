// The vertex shader of every graphics pass: one instance covers one job's rectangle.
#include "bindings.glsl"

layout(location = 0) flat out uint job;

void main()
{
    job = constants.jobs.x + uint(gl_InstanceIndex) * constants.jobs.y;
    vec4 rect = vec4(ivec4(TABLE(job + JOB_RECT)));
    vec2 corner = rect.xy + rect.zw * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    vec2 clip = corner * 2.0 / vec2(constants.target.xy) - 1.0;
#ifdef DIRECT3D
    clip.y = -clip.y;
#endif
    gl_Position = vec4(clip, 0.0, 1.0);
}
