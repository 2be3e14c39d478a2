// A colour, a bitmap or an image, premultiplied for blending over the target.
#include "bindings.glsl"

// A bitmap that shrinks by more than this is filtered no wider, which bounds the cost.
const float WIDEST_RADIUS = 32.0;

ivec4 whole;
uvec4 content;

void load_job(uint row)
{
    whole = ivec4(TABLE(row + QUAD_WHOLE));
    content = TABLE(row + QUAD_CONTENT);
}

vec4 decode(uint word)
{
    vec4 color = unpack_bytes(word) / 255.0;
    color = (content.x & QUAD_BLUE_FIRST) != 0u ? color.bgra : color;
    return (content.x & QUAD_STRAIGHT) != 0u ? vec4(color.rgb * color.a, color.a) : color;
}

vec4 scale_bitmap(ivec2 at)
{
    ivec2 size = unpack_pair(content.w);
    vec2 stride = vec2(size) / vec2(whole.zw);
    vec2 centre = clamp((vec2(at) + 0.5) * stride - 0.5, vec2(0.0), vec2(size - 1));
    vec2 radius = clamp(stride, 1.0, WIDEST_RADIUS);
    ivec2 from = max(ivec2(floor(centre - radius)) + 1, 0);
    ivec2 to = min(ivec2(ceil(centre + radius)) - 1, size - 1);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = from.y; y <= to.y; y++) {
        for (int x = from.x; x <= to.x; x++) {
            vec2 weights = 1.0 - abs(vec2(x, y) - centre) / radius;
            sum += weights.x * weights.y * decode(WORD(words0, content.z + uint(y * size.x + x)));
            total += weights.x * weights.y;
        }
    }
    return sum / total;
}

vec4 shade(ivec2 pixel)
{
    vec4 color = decode(content.z);
    if ((content.x & QUAD_IMAGE) != 0u)
        color = texelFetch(image0, pixel - whole.xy, 0);
    else if ((content.x & QUAD_BITMAP) != 0u)
        color = scale_bitmap(pixel - whole.xy);
    return color * uintBitsToFloat(content.y);
}

#include "entry.glsl"
