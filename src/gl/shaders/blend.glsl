// The generator's noise and the depth blend, as the CPU has them.

// One gradient octave at a lattice cell plus `place`. Its deviation is 0.3.
float bb_noise(uvec2 cell, vec2 place, uint seed) {
    vec2 whole = floor(place), d = place - whole;
    uvec2 corner = cell + uvec2(ivec2(whole)) + 0x41380000u;
    uvec4 x = (corner.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u, z = (corner.y + uvec4(0, 0, 1, 1)) * 0x6c8e9cf5u;
    uvec4 hash = x ^ (z + seed);
    vec4 dx = d.x - vec4(0, 1, 0, 1), dz = d.y - vec4(0, 0, 1, 1);
    vec4 slopes = vec4(ivec4(hash * 0x2c1b3c6du)) * dx + vec4(ivec4(hash * 0x85ebca6bu)) * dz;
    vec4 window = (1.0 - dx * dx) * (1.0 - dz * dz);
    return dot(window * window * window, slopes) * (0.3 / 0.14376 / 2147483648.0);
}

// No value of bb_noise is further from zero.
const float BB_NOISE_BOUND = 1.5;

float bb_greatest(vec4 v) { return max(max(v.x, v.y), max(v.z, v.w)); }

// A slot's say in the blend, which falls to nothing as its weight does.
vec4 bb_presence(vec4 weights) { return clamp(10.0 * weights, 0.0, 1.0); }

// Each slot's share. `offsets` is what noise and texture height add to its weight.
vec4 bb_depth_blend(vec4 weights, vec4 offsets, float width) {
    vec4 presence = bb_presence(weights);
    vec4 depths = weights + presence * offsets - 4.0 * vec4(equal(presence, vec4(0)));
    vec4 shares = presence * max(depths - (bb_greatest(depths) - width), 0.0);
    return shares / max(dot(shares, vec4(1)), 1e-20);
}

// A bit for each slot that may have a share, if no offset moves further than `doubt`.
uint bb_contenders(vec4 weights, vec4 offsets, float doubt, float width) {
    vec4 presence = bb_presence(weights), depths = weights + presence * offsets;
    float bar = bb_greatest(depths - presence * doubt - 4.0 * vec4(equal(presence, vec4(0)))) - width;
    vec4 contends = vec4(greaterThan(depths + presence * doubt, vec4(bar))) * sign(presence);
    return uint(dot(contends, vec4(1, 2, 4, 8)));
}

// 1 in the place of the lowest bit that is set.
vec4 bb_first_slot(uint bits) { return vec4(equal(uvec4(bits & ~(bits - 1u)), uvec4(1, 2, 4, 8))); }

uint bb_pick(uvec4 values, vec4 slot) {
    uvec4 kept = values * uvec4(slot);
    return kept.x | kept.y | kept.z | kept.w;
}
