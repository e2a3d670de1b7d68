// One material at one pixel: its table entry, variant, projections and hidden tiling.
//
// The cost is in how often the innermost loop reads the arrays. Every loop tests at its end, because
// llvmpipe runs the body of one that tests first once more, with every pixel masked.
#include "blend.glsl"
#include "detail.glsl"

uniform highp sampler2DArray bb_albedo_height;
uniform highp sampler2DArray bb_normal_roughness;
uniform highp usampler2D bb_material_table;
uniform vec4 bb_splat_params[8];

#define BB_EYE_FROM_ANCHOR bb_splat_params[0].xyz
#define BB_LAST_MATERIAL bb_splat_params[0].w
#define BB_BLEND_FREQUENCY bb_splat_params[1].x
#define BB_BLEND_STRENGTH bb_splat_params[1].y
#define BB_BLEND_WIDTH bb_splat_params[1].z
#define BB_BLEND_HEIGHT bb_splat_params[1].w
#define BB_BLEND_CELL (uvec2(bb_splat_params[2].xy) | uvec2(bb_splat_params[2].zw) << 16)
#define BB_BLEND_FRACTION bb_splat_params[3].xy
#define BB_VARIATION_ORIGIN bb_splat_params[3].zw
#define BB_PLAIN_MAPPING bb_splat_params[4]
#define BB_NORMAL_STRENGTH bb_splat_params[5].x
#define BB_VARIATION bb_splat_params[5].y
#define BB_HIDES_TILING bb_splat_params[5].z
#define BB_LACKS_ANISOTROPY bb_splat_params[5].w

// The texels of a material's entry.
const int BB_ENTRY_SEEDS = 0;   // Blend seed, both textures, variant seed, variant frequency.
const int BB_ENTRY_TINT = 1;    // Tint, glow.
const int BB_ENTRY_MAPPING = 2; // The anchor in repeats, repeats a unit.
const int BB_ENTRY_VARIANT = 3; // The anchor's cell and fraction on the variant's lattice.
const int BB_ENTRY_OWNER = 4;

#ifdef BB_PLAIN
// A slot holds a texture's index, and the entry is made up from it.
uvec4 bb_entry(uint material, int texel) {
    if (texel == BB_ENTRY_SEEDS) return uvec4(material * 0x9e3779b9u, material * 0x10001u, 0, 0);
    return texel == BB_ENTRY_OWNER ? uvec4(0)
                                   : floatBitsToUint(texel == BB_ENTRY_TINT ? vec4(1, 1, 1, 0) : BB_PLAIN_MAPPING);
}
#else
uvec4 bb_entry(uint material, int texel) {
    int index = int(min(material, uint(BB_LAST_MATERIAL)));
    return texelFetch(bb_material_table, ivec2((index & 255) * 5 + texel, index >> 8), 0);
}
#endif

// What the slots of a pixel share. Derivatives are taken once, outside every branch.
struct bb_pixel {
    vec3 place;       // From the anchor.
    vec3 dx, dy;      // To the next pixels.
    vec3 projections; // The shares of the planes across x, y and z.
    float size;       // World units across the pixel, square to the line of sight.
};

// Colour and height; then the slope to add to the normal, and roughness.
struct bb_texel {
    vec4 color;
    vec4 relief;
};

bb_texel bb_add(bb_texel sum, float share, bb_texel texel) {
    return bb_texel(sum.color + share * texel.color, sum.relief + share * texel.relief);
}

// One texture at one size.
struct bb_copy {
    float layer;
    vec3 place;      // In repeats.
    float frequency; // Repeats a world unit.
    float shift;     // Names the patch.
    float into_next; // How far the pixel is into the next patch, 0 to 1.
};

// Patches of a texture are shifted by different amounts. `patches` is a smooth noise whose whole part names
// the patch, and `join` is the share of it in which two meet. From afar a join cannot be seen, so it narrows to
// a cut, which reads only one.
bb_copy bb_locate_copy(bb_pixel pixel, float layer, vec3 place, float frequency, float patches, float join) {
    float shift = floor(patches);
    join = max(join * (1.0 - smoothstep(0.018, 0.028, pixel.size * frequency)), 1e-5);
    return bb_copy(layer, place, frequency, shift, clamp((patches - shift - 0.5) / join + 0.5, 0.0, 1.0));
}

// Two patches meet where their heights do.
bb_texel bb_sample_patches(bb_copy copy, vec2 uv, vec2 dx, vec2 dy) {
    float across = copy.into_next, side = floor(across);
    bb_texel result = bb_texel(vec4(0), vec4(0));
    do {
        vec3 at = vec3(uv + fract((copy.shift + side) * vec2(0.7548777, 0.5698403)), copy.layer);
        vec4 color = textureGrad(bb_albedo_height, at, dx, dy);
        vec4 relief = textureGrad(bb_normal_roughness, at, dx, dy);
        float lead = across + 3.0 * across * (1.0 - across) * (color.a - result.color.a);
        float share = side == floor(across) ? 1.0 : smoothstep(0.3, 0.7, lead);
        result = bb_texel(mix(result.color, color, share), mix(result.relief, relief, share));
    } while (side++ < across);
    return result;
}

// An image's top lies towards -z on level ground, and upwards on a cliff.
bb_texel bb_sample_planes(bb_pixel pixel, bb_copy copy) {
    vec3 left = pixel.projections, dx = pixel.dx * copy.frequency, dy = pixel.dy * copy.frequency;
    bb_texel sum = bb_texel(vec4(0), vec4(0));
    do {
        bool is_level = left.y > 0.0, faces_x = !is_level && left.x > 0.0;
        float share = is_level ? left.y : faces_x ? left.x : left.z;
        left = is_level ? vec3(left.x, 0, left.z) : vec3(0, 0, faces_x ? left.z : 0.0);
#define BB_PROJECT(v) vec2(faces_x ? v.z : v.x, is_level ? v.z : -v.y)
        bb_texel texel = bb_sample_patches(copy, BB_PROJECT(copy.place), BB_PROJECT(dx), BB_PROJECT(dy));
#undef BB_PROJECT
        vec3 normal = texel.relief.xyz * 255.0 - 128.0;
        vec2 slope = normal.xy / max(normal.z, 32.0);
        texel.relief.xyz = is_level ? vec3(slope.x, 0, -slope.y) : faces_x ? vec3(0, slope.yx) : vec3(slope, 0);
        sum = bb_add(sum, share, texel);
    } while (left.x + left.z > 0.0);
    return sum;
}

// Where a texture's features shrink below a pixel, a copy eight times as large takes over their work.
// Then the texture itself fades to its mean, and is no longer read. `patches` is a noise for each.
bb_texel bb_sample_texture(bb_pixel pixel, float layer, vec3 place, float frequency, vec2 patches) {
    float repeats_a_pixel = pixel.size * frequency;
    float far = min(BB_VARIATION * 0.8, 1.0) * smoothstep(0.014, 0.05, repeats_a_pixel);
    float near = 1.0 - min(BB_VARIATION, 1.0) * smoothstep(0.04, 0.07, repeats_a_pixel);
    bb_texel small = bb_texel(vec4(0), vec4(0)), large;
    bool is_small = near > 0.0, has_more;
    do {
        float scale = is_small ? 1.0 : 0.125;
        large = bb_sample_planes(pixel, bb_locate_copy(pixel, layer, place * scale, frequency * scale,
                                                       is_small ? patches.x : patches.y, is_small ? 0.25 : 0.08));
        if (is_small) small = large;
        has_more = is_small && far > 0.0;
        is_small = false;
    } while (has_more);
    if (far == 0.0) return small;

    vec4 mean = textureLod(bb_albedo_height, vec3(0.5, 0.5, layer), 16.0);
    vec4 color = mix(mean, small.color, near);
    color.rgb *= mix(vec3(1), min((large.color.rgb + 0.01) / (mean.rgb + 0.01), 3.0), far);
    color.a = clamp(color.a + far * (large.color.a - mean.a), 0.0, 1.0);
    return bb_texel(color, vec4(near * small.relief.xyz + far * large.relief.xyz, mix(large.relief.a, small.relief.a, near)));
}

// 1 while a noise's features are larger than the pixel, and 0 once they would only flicker.
float bb_resolved(bb_pixel pixel, float frequency) { return 1.0 - smoothstep(0.25, 0.8, pixel.size * frequency); }

float bb_variant_share(bb_pixel pixel, uint material, uvec4 seeds) {
    if (seeds.y >> 16 == (seeds.y & 0xffffu)) return 0.0;
    uvec4 origin = bb_entry(material, BB_ENTRY_VARIANT);
    float frequency = uintBitsToFloat(seeds.w);
    float noise = bb_noise(origin.xy, pixel.place.xz * frequency + uintBitsToFloat(origin.zw), seeds.z);
    return smoothstep(-0.08, 0.08, -noise * bb_resolved(pixel, frequency));
}

// The material's texture and variant, untinted.
bb_texel bb_sample_material(bb_pixel pixel, uint material) {
    uvec4 seeds = bb_entry(material, BB_ENTRY_SEEDS);
    vec4 mapping = uintBitsToFloat(bb_entry(material, BB_ENTRY_MAPPING));
    vec3 place = pixel.place * mapping.w + mapping.xyz;
    // Sheared by the height, so that one noise serves cliffs too.
    vec2 patches = textureLod(bb_detail_noise, (place.xz + place.y) / 128.0, 0.0).rg * (vec2(40, 6) * BB_HIDES_TILING);
    float variant = bb_variant_share(pixel, material, seeds);
    bb_texel sum = bb_texel(vec4(0), vec4(0));
    float side = floor(variant);
    do {
        float layer = float(side == 0.0 ? seeds.y & 0xffffu : seeds.y >> 16);
        bb_texel texel = bb_sample_texture(pixel, layer, place, mapping.w, patches);
        sum = bb_add(sum, side == 0.0 ? 1.0 - variant : variant, texel);
    } while (side++ < variant);
    return sum;
}
