#include "block_tile.glsl"
#include "light.glsl"
#include "output.glsl"

out vec4 o_color;

// Steps and walls pass more sunlight on to their neighbours than smooth ground does.
const float BOUNCE = 0.1;

vec3 column_tint(mat3 axes) {
    if ((v_quad.w & 1u) == 0u || BB_COLUMNS == 0) return vec3(1);
    ivec3 block = ivec3(bb_quad_origin(v_quad.x) + axes * vec3(clamp(v_along, vec2(0), bb_quad_size() - 0.5), 0));
    int column = block.z * BB_COLUMNS + block.x;
    uint bytes = texelFetch(bb_chunk_texture, bb_texel_place(BB_QUAD_COUNT + column / 2), 0)[column % 2];
    return vec3(uvec3(bytes, bytes >> 8, bytes >> 16) & 255u) / 255.0;
}

// Bilinear, so that it does not depend on the quad's diagonal.
float openness() {
    vec4 corners = 1.0 - 0.24 * vec4(uvec4(v_quad.y) >> uvec4(16, 18, 20, 22) & 3u);
    vec2 share = clamp(v_along / bb_quad_size(), 0.0, 1.0), ends = mix(corners.xz, corners.yw, share.x);
    return mix(ends.x, ends.y, share.y);
}

// The edges of the quad, as 0 on them and 1 a pixel away.
float wireframe() {
    vec2 pixels = min(v_along, bb_quad_size() - v_along) / max(fwidth(v_along), 1e-9);
    return clamp(min(pixels.x, pixels.y), 0.0, 1.0);
}

// Premultiplied. Water and glass mirror the sky at a glancing angle.
vec4 lit_color(vec4 surface, vec3 normal) {
    float open = openness(), glow = float(v_quad.w >> 16) / 512.0, sunlight = bb_sunlight(v_position, normal);
    vec3 light = bb_light(v_position, normal, surface.rgb, 1.0, open, sunlight * open);
    light += surface.rgb * (glow + BOUNCE * open * BB_SUN_COLOR * max(BB_SUN_DIRECTION.y, 0.0));
    vec4 color = vec4(light, 1) * surface.a;
#ifdef BB_TRANSLUCENT
    vec3 sight = v_position / max(length(v_position), 1e-20), mirrored = reflect(sight, normal);
    float fresnel = 0.02 + 0.6 * pow(max(1.0 - abs(dot(sight, normal)), 1e-6), 5.0);
    color = mix(color, vec4(bb_clear_sky(mirrored), 1), fresnel);
#endif
    return vec4(bb_add_fog(color.rgb / max(color.a, 1e-4), v_position), color.a);
}

void main() {
    mat3 axes = bb_face_axes(bb_face() / 2);
    vec3 normal = bb_face() % 2 == 1 ? axes[2] : -axes[2];
    vec4 surface = bb_block_texel();
    bool is_hole = surface.a < 0.5;
    surface.rgb *= column_tint(axes);
#ifndef BB_TRANSLUCENT
    surface.a = 1.0;
#endif
    vec4 color = surface;
    if (BB_SHOW == BB_SHOW_LIT)
        color = lit_color(surface, normal);
    else if (BB_SHOW == BB_SHOW_DETAIL)
        color = mix(vec4(0, 0, 0, 1), vec4(surface.rgb * (1.1 + dot(normal, vec3(0.2, 0.4, 0.1))), surface.a), wireframe());
    else if (BB_SHOW == BB_SHOW_NORMALS)
        color = vec4(bb_decode_srgb(0.5 + 0.5 * normal), 1);
    else if (BB_SHOW == BB_SHOW_INDICES)
        color = vec4(bb_decode_srgb(vec3(uvec2(v_quad.y, v_quad.y >> 8) & 255u, 0) / 255.0), 1);
#ifdef BB_CUTOUT
    if (is_hole) discard;
#endif
    o_color = vec4(bb_output(color.rgb), 1) * color.a;
}
