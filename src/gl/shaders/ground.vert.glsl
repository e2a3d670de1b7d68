#include "ground_vertex.glsl"

out vec3 v_position;
out vec3 v_normal;
out vec2 v_cell;
// Multisampling would otherwise read weights from beyond the triangle, where they can be negative.
centroid out vec4 v_weights;
flat out uvec4 v_slots;
#ifdef BB_PLAIN
centroid out vec3 v_tint;
#endif

void main() {
    v_position = bb_place(bb_ground_numbers());
    v_normal = a_normal / max(length(a_normal), 1e-20);
    v_cell = bb_ground_numbers().xz;
    v_weights = a_weights;
    v_slots = uvec4(a_slots + 0.5);
#ifdef BB_PLAIN
    v_tint = a_tint;
#endif
    gl_Position = bb_view_projection * vec4(v_position, 1);
}
