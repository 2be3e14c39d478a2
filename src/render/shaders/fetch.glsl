// The one way to read a frame's samples, built for buffers or, with IMAGES, for images.

#ifdef IMAGES

float fetch(int slot, uvec4 component, ivec2 at)
{
    vec4 texel;
    if (slot == 0)
        texel = texelFetch(image0, at, 0);
    else if (slot == 1)
        texel = texelFetch(image1, at, 0);
    else
        texel = texelFetch(image2, at, 0);
    return component.z == 0u ? texel.x : component.z == 1u ? texel.y : texel.z;
}

// Four samples in a row of the first or the second image; those past `last_x` have any value. One
// branch serves all four: with one each, Wine 10's Direct3D 12 on lavapipe loses a sample or crashes.
vec4 fetch4(int slot, uvec4 component, ivec2 at, int last_x)
{
    ivec4 x = min(at.x + ivec4(0, 1, 2, 3), last_x);
    if (slot == 0)
        return vec4(fetch(0, component, at), fetch(0, component, ivec2(x.y, at.y)),
                    fetch(0, component, ivec2(x.z, at.y)), fetch(0, component, ivec2(x.w, at.y)));
    return vec4(fetch(1, component, at), fetch(1, component, ivec2(x.y, at.y)),
                fetch(1, component, ivec2(x.z, at.y)), fetch(1, component, ivec2(x.w, at.y)));
}

#else

uint load_word(int slot, uint index)
{
    if (slot == 0)
        return WORD(words0, index);
    if (slot == 1)
        return WORD(words1, index);
    return WORD(words2, index);
}

// The word that starts `bits` into `low`. Two shifts, because one of 32 is undefined.
uint straddle(uint low, uint high, uint bits)
{
    return (low >> bits) | ((high << 1) << (31u - bits));
}

// In signed arithmetic: where one integer is made both a float and unsigned, the DXBC compiler gives the
// float for both.
uint address_of(uvec4 component, ivec2 at)
{
    return component.x + uint(at.y * int(component.y) + at.x * int(component.z & 0xFFu));
}

float fetch(int slot, uvec4 component, ivec2 at)
{
    uint address = address_of(component, at);
    uint index = address >> 2;
    uint word = straddle(load_word(slot, index), load_word(slot, index + 1u), (address & 3u) * 8u);
    return float((word >> (component.z >> 8)) & component.w);
}

// Four samples in a row; those past `last_x` have any value.
vec4 fetch4(int slot, uvec4 component, ivec2 at, int last_x)
{
    uint address = address_of(component, at);
    uint index = address >> 2;
    uint bits = (address & 3u) * 8u;
    uint stride = component.z & 0xFFu;
    uint second = load_word(slot, index + 1u);
    uint a = straddle(load_word(slot, index), second, bits);
    if (stride == 1u)
        return unpack_bytes(a);

    uint third = load_word(slot, index + 2u);
    uint b = straddle(second, third, bits);
    uvec4 samples = uvec4(a, a >> 16, b, b >> 16);
    if (stride > 2u) {
        uint fourth = load_word(slot, index + 3u);
        uint c = straddle(third, fourth, bits);
        uint d = straddle(fourth, load_word(slot, index + 4u), bits);
        samples = stride == 3u ? uvec4(a, a >> 24, b >> 16, c >> 8) : uvec4(a, b, c, d);
    }
    return vec4((samples >> (component.z >> 8)) & component.w);
}

#endif
