// A chunk's texture: its quads, then two columns' tints a texel.
#include "scene.glsl"

uniform highp usampler2D bb_chunk_texture;

#define BB_QUAD_COUNT int(bb_data.z)
#define BB_COLUMNS int(bb_data.w) // Along x; 0 without tints.

ivec2 bb_texel_place(int index) { return ivec2(index & 1023, index >> 10); }

vec3 bb_quad_origin(uint place) { return vec3(uvec3(place, place >> 12, place >> 6) & 63u); }

// The directions of a quad's width and height, and the axis that it looks along.
mat3 bb_face_axes(int axis) {
    vec3 normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
    return mat3(axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0), axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0), normal);
}
