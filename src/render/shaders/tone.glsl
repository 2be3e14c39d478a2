// From PQ, HLG or wide-gamut R'G'B' to what an SDR BT.709 display should be sent; docs/picture.md has
// the reasons.

const float PQ_M1 = 2610.0 / 16384.0;
const float PQ_M2 = 2523.0 / 32.0;
const float PQ_C1 = 3424.0 / 4096.0;
const float PQ_C2 = 2413.0 / 128.0;
const float PQ_C3 = 2392.0 / 128.0;

// BT.1886, for a display whose black is a thousandth of its white.
const float DISPLAY_GAMMA = 2.4;
const float DISPLAY_BLACK = 0.001;
const float DISPLAY_LIFT = 0.05623413; // DISPLAY_BLACK ^ (1 / DISPLAY_GAMMA)

vec3 power(vec3 base, float exponent)
{
    return pow(max(base, 1e-30), vec3(exponent));
}

// SDR light runs from the display's black, 0, to its white, 1.
vec3 sdr_to_light(vec3 signal)
{
    return (power(mix(vec3(DISPLAY_LIFT), vec3(1.0), signal), DISPLAY_GAMMA) - DISPLAY_BLACK) / (1.0 - DISPLAY_BLACK);
}

vec3 light_to_sdr(vec3 light)
{
    return (power(mix(vec3(DISPLAY_BLACK), vec3(1.0), light), 1.0 / DISPLAY_GAMMA) - DISPLAY_LIFT) / (1.0 - DISPLAY_LIFT);
}

// HDR light is in units of 10,000 cd/m2.
vec3 pq_to_light(vec3 signal)
{
    vec3 root = power(signal, 1.0 / PQ_M2);
    return power(max(root - PQ_C1, 1e-5) / (PQ_C2 - PQ_C3 * root), 1.0 / PQ_M1);
}

float light_to_pq(float light)
{
    float root = power(vec3(light), PQ_M1).x;
    return power(vec3((PQ_C1 + PQ_C2 * root) / (1.0 + PQ_C3 * root)), PQ_M2).x;
}

// BT.2100, for a display of 1,000 cd/m2.
vec3 hlg_to_light(vec3 signal, vec3 luminance)
{
    vec3 bright = (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12.0;
    vec3 scene = mix(signal * signal / 3.0, bright, step(0.5, signal));
    return 0.1 * scene * power(vec3(dot(scene, luminance)), 0.2);
}

// BT.2390's roll-off. Our knee is the one at which its spline is a parabola.
float roll_off(float light, float knee, float span)
{
    float over = min(light_to_pq(light) - knee, span);
    return over <= 0.0 ? light : pq_to_light(vec3(knee + over - over * over / (2.0 * span))).x;
}

// Colours that the display lacks move towards the grey of the same luminance until they fit.
vec3 fit_gamut(vec3 light)
{
    float grey = max(dot(light, vec3(0.2126, 0.7152, 0.0722)), 1e-12);
    float lowest = min(min(light.r, light.g), min(light.b, 0.0));
    return (light - lowest) * (grey / (grey - lowest));
}

vec3 manage_color(vec3 signal, uint job, uint flags)
{
    vec4 red = uintBitsToFloat(TABLE(job + TILE_GAMUT));
    vec4 green = uintBitsToFloat(TABLE(job + TILE_GAMUT + 1u));
    vec4 blue = uintBitsToFloat(TABLE(job + TILE_GAMUT + 2u));
    vec3 light;
    if ((flags & TILE_PQ) != 0u)
        light = pq_to_light(signal);
    else if ((flags & TILE_HLG) != 0u)
        light = hlg_to_light(signal, vec3(red.w, green.w, blue.w));
    else
        light = sdr_to_light(signal);
    light = fit_gamut(vec3(dot(red.xyz, light), dot(green.xyz, light), dot(blue.xyz, light)));

    // One gain for all three, set by the brightest, keeps the hue and the saturation.
    float brightest = max(max(light.r, light.g), max(light.b, 1e-12));
    float shown = brightest;
    if ((flags & (TILE_PQ | TILE_HLG)) != 0u) {
        vec3 tone = uintBitsToFloat(TABLE(job + TILE_TONE).xyz);
        shown = roll_off(brightest, tone.x, tone.y) / tone.z;
    }
    return light_to_sdr(light * (min(shown, 1.0) / brightest));
}
