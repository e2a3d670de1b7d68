// The ground's surface at one pixel, before any light.
#include "material.glsl"

struct bb_surface {
    vec3 albedo; // Linear.
    vec3 normal; // Of unit length, with the normal maps.
    vec3 glow;   // Light given off.
    float roughness;
    float height; // Of the textures, 0 to 1.
    vec4 shares;  // Of the slots, after the depth blend.
};

bb_pixel bb_locate_pixel(vec3 position, vec3 normal) {
    vec3 dx = dFdx(position), dy = dFdy(position), sight = position / max(length(position), 1e-20);
    float size = length(dx - sight * dot(dx, sight));
    // A plain filter blurs by the pixel's longer side. Go halfway to its shorter one.
    vec2 sides = max(vec2(length(dx), length(dy)), 1e-20);
    vec2 shrink = mix(vec2(1), sqrt(min(sides.x, sides.y) / sides), BB_LACKS_ANISOTROPY);
    vec3 facing = normal * normal;
    facing *= facing;
    facing = max(facing - 0.3 * max(facing.x, max(facing.y, facing.z)), 0.0);
    return bb_pixel(position + BB_EYE_FROM_ANCHOR, dx * shrink.x, dy * shrink.y, facing / dot(facing, vec3(1)), size);
}

// The noise's part of each offset. It is left out for slots that lose whatever it is.
vec4 bb_blend_noise(bb_pixel pixel, vec4 weights, uvec4 materials, out uint contenders) {
    float strength = BB_BLEND_STRENGTH * bb_resolved(pixel, BB_BLEND_FREQUENCY), doubt = 0.5 * BB_BLEND_HEIGHT;
    vec2 place = pixel.place.xz * BB_BLEND_FREQUENCY + BB_BLEND_FRACTION;
    vec4 offsets = vec4(0);
    contenders = bb_contenders(weights, offsets, strength * BB_NOISE_BOUND + doubt, BB_BLEND_WIDTH);
    if ((contenders & (contenders - 1u)) == 0u) return offsets;
    uint left = contenders;
    do {
        vec4 slot = bb_first_slot(left);
        uint seed = bb_entry(bb_pick(materials, slot), BB_ENTRY_SEEDS).x;
        offsets += slot * strength * bb_noise(BB_BLEND_CELL, place, seed);
        left &= left - 1u;
    } while (left != 0u);
    contenders &= bb_contenders(weights, offsets, doubt, BB_BLEND_WIDTH);
    return offsets;
}

// Broad patches of lighter, darker, warmer and cooler ground.
vec3 bb_broad_variation(bb_pixel pixel) {
    vec2 place = pixel.place.xz + BB_VARIATION_ORIGIN;
    vec2 broad = texture(bb_detail_noise, place / 1024.0).rg - 0.5;
    vec2 fine = texture(bb_detail_noise, mat2(2, 1, -1, 2) * place / 256.0).rg - 0.5;
    vec2 noise = BB_VARIATION * (broad + 0.8 * fine);
    return exp2(0.8 * noise.x + noise.y * vec3(0.55, 0.1, -0.2));
}

// `position` is relative to the eye, and `normal` has unit length. Call it outside any branch.
bb_surface bb_splat(vec3 position, vec3 normal, vec4 weights, uvec4 materials) {
    bb_pixel pixel = bb_locate_pixel(position, normal);
    vec3 variation = bb_broad_variation(pixel);
    uint contenders;
    vec4 offsets = bb_blend_noise(pixel, weights, materials, contenders);

    // A column for each slot.
    mat4 colors = mat4(0), reliefs = mat4(0);
    vec4 glows = vec4(0), sampled = vec4(0);
    do {
        vec4 slot = bb_first_slot(contenders);
        uint material = bb_pick(materials, slot);
        bb_texel texel = bb_sample_material(pixel, material);
        vec4 tint = uintBitsToFloat(bb_entry(material, BB_ENTRY_TINT));
        colors += outerProduct(texel.color * vec4(tint.rgb, 1), slot);
        reliefs += outerProduct(texel.relief, slot);
        offsets += slot * BB_BLEND_HEIGHT * (texel.color.a - 0.5);
        glows += slot * tint.a;
        sampled += slot;
        contenders &= contenders - 1u;
    } while (contenders != 0u);
    vec4 shares = bb_depth_blend(weights * sampled, offsets, BB_BLEND_WIDTH);
    vec4 color = colors * shares, relief = reliefs * shares;
    vec3 slope = relief.xyz * BB_NORMAL_STRENGTH;
    return bb_surface(min(color.rgb * variation, 1.0), normalize(normal + slope - normal * dot(slope, normal)),
                      (colors * (shares * glows)).rgb, relief.a, color.a, shares);
}
