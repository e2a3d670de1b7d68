// One material at one pixel: its table entry, variant, projections and hidden tiling.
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

// Patches of a texture are shifted by different amounts, and meet where their heights do. `patches` is
// a smooth noise whose whole part names the patch.
bb_texel bb_sample_patches(float layer, vec2 uv, vec2 dx, vec2 dy, float patches) {
    float index = floor(patches), across = clamp((patches - index - 0.5) * 3.0 + 0.5, 0.0, 1.0);
    bb_texel result = bb_texel(vec4(0), vec4(0));
    for (float side = floor(across); side <= ceil(across); side++) {
        vec3 at = vec3(uv + fract((index + side) * vec2(0.7548777, 0.5698403)), layer);
        vec4 color = textureGrad(bb_albedo_height, at, dx, dy);
        vec4 relief = textureGrad(bb_normal_roughness, at, dx, dy);
        float lead = across + 3.0 * across * (1.0 - across) * (color.a - result.color.a);
        float share = side == floor(across) ? 1.0 : smoothstep(0.3, 0.7, lead);
        result = bb_texel(mix(result.color, color, share), mix(result.relief, relief, share));
    }
    vec3 normal = result.relief.xyz * 255.0 - 128.0;
    result.relief.xy = normal.xy / max(normal.z, 32.0);
    return result;
}

// Where a texture's features shrink below a pixel, a copy eight times as large takes over their work.
bb_texel bb_sample_plane(float layer, vec2 uv, vec2 dx, vec2 dy, float repeats_a_pixel) {
    float far = min(BB_VARIATION * 0.8, 1.0) * smoothstep(0.012, 0.07, repeats_a_pixel);
    bb_texel result = bb_texel(vec4(0), vec4(0));
    for (float scale = 1.0; scale > (far > 0.0 ? 0.1 : 0.5); scale *= 0.125) {
        bool is_near = scale == 1.0;
        vec2 noise = textureLod(bb_detail_noise, uv / 128.0, is_near ? 0.0 : 2.0).rg * BB_HIDES_TILING;
        bb_texel texel =
            bb_sample_patches(layer, uv * scale, dx * scale, dy * scale, is_near ? 40.0 * noise.r : 7.0 * noise.g);
        if (is_near) {
            result = texel;
        } else {
            vec4 mean = textureLod(bb_albedo_height, vec3(0.5, 0.5, layer), 16.0);
            result.color.rgb *= mix(vec3(1), min((texel.color.rgb + 0.01) / (mean.rgb + 0.01), 3.0), far);
            result.color.a = clamp(result.color.a + far * (texel.color.a - mean.a), 0.0, 1.0);
            result.relief.xy += far * texel.relief.xy;
        }
    }
    return result;
}

// An image's top lies towards -z on level ground, and upwards on a cliff.
bb_texel bb_sample_texture(bb_pixel pixel, float layer, vec4 mapping) {
    vec3 place = pixel.place * mapping.w + mapping.xyz;
    bb_texel sum = bb_texel(vec4(0), vec4(0));
    for (uint planes = uint(dot(sign(pixel.projections), vec3(1, 2, 4))); planes != 0u; planes &= planes - 1u) {
        vec3 plane = bb_first_slot(planes).xyz;
        mat2x3 axes = mat2x3(1.0 - plane.x, 0, plane.x, 0, plane.y - 1.0, plane.y);
        bb_texel texel = bb_sample_plane(layer, place * axes, pixel.dx * axes * mapping.w,
                                         pixel.dy * axes * mapping.w, pixel.size * mapping.w);
        float share = dot(plane, pixel.projections);
        sum.color += share * texel.color;
        sum.relief += share * vec4(axes * (texel.relief.xy * vec2(1, -1)), texel.relief.w);
    }
    return sum;
}

// 1 while a noise's features are larger than the pixel, and 0 once they would only flicker.
float bb_resolved(bb_pixel pixel, float frequency) { return 1.0 - smoothstep(0.25, 0.8, pixel.size * frequency); }

float bb_variant_share(bb_pixel pixel, uint material, uvec4 seeds) {
    if (seeds.y >> 16 == (seeds.y & 0xffffu)) return 0.0;
    uvec4 origin = bb_entry(material, BB_ENTRY_VARIANT);
    float frequency = uintBitsToFloat(seeds.w);
    float noise = bb_noise(origin.xy, pixel.place.xz * frequency + uintBitsToFloat(origin.zw), seeds.z);
    return smoothstep(-0.12, 0.12, -noise * bb_resolved(pixel, frequency));
}

// The material's texture and variant, untinted.
bb_texel bb_sample_material(bb_pixel pixel, uint material) {
    uvec4 seeds = bb_entry(material, BB_ENTRY_SEEDS);
    vec4 mapping = uintBitsToFloat(bb_entry(material, BB_ENTRY_MAPPING));
    float variant = bb_variant_share(pixel, material, seeds);
    bb_texel sum = bb_texel(vec4(0), vec4(0));
    for (float side = floor(variant); side <= ceil(variant); side++) {
        bb_texel texel = bb_sample_texture(pixel, float(side == 0.0 ? seeds.y & 0xffffu : seeds.y >> 16), mapping);
        float share = side == 0.0 ? 1.0 - variant : variant;
        sum = bb_texel(sum.color + share * texel.color, sum.relief + share * texel.relief);
    }
    return sum;
}
