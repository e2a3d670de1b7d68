#include "block_data.glsl"
#include "place.glsl"

uniform highp usampler2D bb_block_table;
uniform vec4 bb_pixel; // x: world units that a pixel spans where w is 1.

out vec3 v_position;
out vec2 v_along; // Blocks along the quad's width and height.
flat out uvec4 v_quad; // Its place and look, then its tile, and its glow above whether it is tinted.

// Of a pixel. Translucent quads blend twice where they overlap, which shows far less than a crack does.
#ifdef BB_TRANSLUCENT
const float GROWTH = 1.0 / 128.0;
#else
const float GROWTH = 1.0 / 16.0;
#endif

// An edge that ends in the middle of another leaves cracks, since each vertex is rounded to the
// rasteriser's grid. So quads grow on screen, which takes more the more edge-on they are.
vec2 growth(vec3 position, mat3 axes) {
    vec3 seen = abs(position * axes);
    mat4 matrix = transpose(bb_view_projection);
    float w = length(position) * length(matrix[3].xyz) + abs(matrix[3].w);
    vec2 foreshortening = vec2(length(seen.xz), length(seen.yz)) / max(seen.z, 1e-20);
    float block_size = bb_placement[1].x * bb_placement[2].x;
    return min(w * bb_pixel.x * GROWTH * clamp(foreshortening, 1.0, 16.0) / block_size, 0.25);
}

void main() {
    uvec2 quad = texelFetch(bb_chunk_texture, bb_texel_place(gl_VertexID / 6), 0).xy;
    int face = int(quad.y >> 24 & 7u), axis = face / 2, id = int(quad.y & 0xffffu);
    bool is_positive = face % 2 == 1;
    // The corners of two triangles, anticlockwise if width crossed with height points outwards.
    int turn = is_positive == (axis == 2) ? gl_VertexID % 6 : 5 - gl_VertexID % 6;
    int corner = 0x230310 >> 4 * turn & 3;
    vec2 far_ends = vec2(corner & 1, corner >> 1), size = vec2(uvec2(quad.x >> 18, quad.x >> 24) & 63u) + 1.0;
    mat3 axes = bb_face_axes(axis);
    vec3 place = bb_quad_origin(quad.x) + axes * vec3(far_ends * size, is_positive);

    v_position = bb_place(place);
    v_along = far_ends * size;
    vec2 outwards = (2.0 * far_ends - 1.0) * growth(v_position, axes);
    v_position += axes * vec3(outwards, 0) * bb_placement[1] * bb_placement[2];
    v_along += outwards;
    uvec4 entry = uvec4(texelFetch(bb_block_table, bb_texel_place(2 * id), 0).xy,
                        texelFetch(bb_block_table, bb_texel_place(2 * id + 1), 0).xy);
    v_quad = uvec4(quad, entry[axis] >> 16 * (face % 2) & 0xffffu, entry.w & 0xffff0000u | entry.w >> face & 1u);
    gl_Position = bb_view_projection * vec4(v_position, 1);
}
