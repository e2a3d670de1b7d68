// From linear light to what the framebuffer expects.
#include "scene.glsl"

// The most that a half float holds, with room for sums.
const float BB_BRIGHTEST = 8192.0;

// By the bits, since a compiler may assume that there is no NaN. NaN and negative values become 0.
vec3 bb_finite(vec3 light) {
    uvec3 bits = floatBitsToUint(light);
    bits *= uvec3(lessThanEqual(bits, uvec3(0x7f800000u)));
    return uintBitsToFloat(min(bits, floatBitsToUint(BB_BRIGHTEST)));
}

vec3 bb_encode_srgb(vec3 v) {
    return mix(12.92 * v, 1.055 * pow(max(v, 1e-6), vec3(1.0 / 2.4)) - 0.055, greaterThan(v, vec3(0.0031308)));
}

vec3 bb_decode_srgb(vec3 v) {
    return mix(v / 12.92, pow((v + 0.055) / 1.055, vec3(2.4)), greaterThan(v, vec3(0.04045)));
}

// Debug views are not tone-mapped.
vec3 bb_output(vec3 light) {
    light = bb_finite(light);
    if (BB_TARGET == BB_TARGET_LINEAR) return light;
    if (BB_SHOW == BB_SHOW_LIT) {
        light = pow(max(light * BB_EXPOSURE, 1e-9), vec3(BB_CONTRAST));
        light /= 1.0 + light;
    }
    return BB_TARGET == BB_TARGET_SRGB ? light : bb_encode_srgb(light);
}
