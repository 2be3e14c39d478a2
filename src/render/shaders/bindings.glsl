// The slots of gpu.h. Feature level 10 has no raw buffers, so Direct3D reads typed ones.
#include "layout.h"

// An invocation shades a run of neighbouring pixels.
#ifdef COMPUTE
#define RUN_PIXELS 4
#else
#define RUN_PIXELS 1
#endif

#ifdef DIRECT3D
layout(binding = 0) uniform Constants {
#else
layout(push_constant) uniform Constants {
#endif
    uvec4 jobs;   // first row, rows in a job, job count, work groups in a line
    uvec4 target; // width, height
} constants;

#ifdef DIRECT3D
layout(binding = 0) uniform utextureBuffer table;
layout(binding = 1) uniform utextureBuffer words0;
layout(binding = 2) uniform utextureBuffer words1;
layout(binding = 3) uniform utextureBuffer words2;
#define TABLE(row) texelFetch(table, int(row))
#define WORD(name, index) texelFetch(name, int(index)).x
#else
layout(binding = 0, std430) readonly restrict buffer Table { uvec4 table[]; };
layout(binding = 1, std430) readonly restrict buffer Words0 { uint words0[]; };
layout(binding = 2, std430) readonly restrict buffer Words1 { uint words1[]; };
layout(binding = 3, std430) readonly restrict buffer Words2 { uint words2[]; };
#define TABLE(row) table[row]
#define WORD(name, index) name[index]
#endif

layout(binding = 4) uniform texture2D image0;
layout(binding = 5) uniform texture2D image1;
layout(binding = 6) uniform texture2D image2;

ivec2 unpack_pair(uint pair)
{
    return ivec2(pair & 0xFFFFu, pair >> 16);
}

vec4 unpack_bytes(uint word)
{
    return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 0xFFu);
}
