// From PQ, HLG or wide-gamut R'G'B' to what an SDR BT.709 display should be sent.

const float PQ_M1 = 2610.0 / 16384.0;
const float PQ_M2 = 2523.0 / 32.0;
const float PQ_C1 = 3424.0 / 4096.0;
const float PQ_C2 = 2413.0 / 128.0;
const float PQ_C3 = 2392.0 / 128.0;
const float DISPLAY_GAMMA = 2.4;

vec3 power(vec3 base, float exponent)
{
    return pow(max(base, 1e-12), vec3(exponent));
}

// Light is in units of 10,000 cd/m2.
vec3 pq_to_light(vec3 signal)
{
    vec3 root = power(signal, 1.0 / PQ_M2);
    return power((root - PQ_C1) / (PQ_C2 - PQ_C3 * root), 1.0 / PQ_M1);
}

float light_to_pq(float light)
{
    float root = power(vec3(light), PQ_M1).x;
    return pow((PQ_C1 + PQ_C2 * root) / (1.0 + PQ_C3 * root), PQ_M2);
}

// BT.2100, for a display of 1,000 cd/m2.
vec3 hlg_to_light(vec3 signal, vec3 luminance)
{
    vec3 bright = (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12.0;
    vec3 scene = mix(signal * signal / 3.0, bright, step(0.5, signal));
    return 0.1 * scene * power(vec3(dot(scene, luminance)), 0.2);
}

// BT.2390's roll-off, on PQ signals. `tone` is the source's peak, the display's, and the knee.
float roll_off(float signal, vec3 tone)
{
    if (signal <= tone.z)
        return signal;
    float span = tone.x - tone.z;
    float t = min((signal - tone.z) / span, 1.0);
    float rise = t * t * (3.0 - 2.0 * t);
    return mix(tone.z, tone.y, rise) + t * (1.0 - t) * (1.0 - t) * span;
}

// Colours that the display lacks move towards the grey of the same luminance until they fit.
vec3 fit_gamut(vec3 light)
{
    float grey = clamp(dot(light, vec3(0.2126, 0.7152, 0.0722)), 0.0, 1.0);
    float lowest = min(light.r, min(light.g, light.b));
    float highest = max(light.r, max(light.g, light.b));
    float under = max(-lowest, 0.0) / max(grey - lowest, 1e-6);
    float over = max(highest - 1.0, 0.0) / max(highest - grey, 1e-6);
    return mix(light, vec3(grey), min(max(under, over), 1.0));
}

vec3 manage_color(vec3 signal, uint job, uint flags)
{
    vec4 red = uintBitsToFloat(TABLE(job + TILE_GAMUT));
    vec4 green = uintBitsToFloat(TABLE(job + TILE_GAMUT + 1u));
    vec4 blue = uintBitsToFloat(TABLE(job + TILE_GAMUT + 2u));
    vec3 light = power(signal, DISPLAY_GAMMA);
    if ((flags & (TILE_PQ | TILE_HLG)) != 0u) {
        vec3 tone = uintBitsToFloat(TABLE(job + TILE_TONE).xyz);
        light = (flags & TILE_PQ) != 0u ? pq_to_light(signal)
                                        : hlg_to_light(signal, vec3(red.w, green.w, blue.w));
        // One gain for all three, set by the brightest, keeps the hue.
        float brightest = max(max(light.r, max(light.g, light.b)), 1e-9);
        vec3 mapped = pq_to_light(vec3(roll_off(light_to_pq(brightest), tone), tone.y, 0.0));
        light *= mapped.x / (brightest * mapped.y);
    }
    light = vec3(dot(red.xyz, light), dot(green.xyz, light), dot(blue.xyz, light));
    return power(fit_gamut(light), 1.0 / DISPLAY_GAMMA);
}
