// A block's tile, once a block across the quad.
#include "block_data.glsl"

uniform highp sampler2DArray bb_block_tiles;

in vec3 v_position;
in vec2 v_along;
flat in uvec4 v_quad;

int bb_face() { return int(v_quad.y >> 24 & 7u); }

vec2 bb_quad_size() { return vec2(uvec2(v_quad.x >> 18, v_quad.x >> 24) & 63u) + 1.0; }

// Up close, the filter blends only across the one pixel in which two texels meet, and never across the
// quad's edge. Call it outside any branch.
vec4 bb_block_texel() {
    float texels = float(textureSize(bb_block_tiles, 0).x);
    vec2 at = v_along * texels, seam = round(at);
    at = seam + clamp((at - seam) / clamp(fwidth(at), 1e-5, 1.0), -0.5, 0.5);
    at = clamp(at, vec2(0.5), bb_quad_size() * texels - 0.5);
    // Seen from outside, with y up, or -z up from above. A tile's first row is its top.
    vec2 flip = vec2(bb_face() == 1 || bb_face() == 4 ? -1.0 : 1.0, bb_face() == 3 ? 1.0 : -1.0);
    return textureGrad(bb_block_tiles, vec3(flip * at / texels, v_quad.z), dFdx(v_along), dFdy(v_along));
}
