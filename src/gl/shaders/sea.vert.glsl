#include "ground_vertex.glsl"

out vec3 v_position;
out float v_depth;

void main() {
    v_position = bb_place(bb_ground_numbers());
    v_depth = BB_SEA_HEIGHT - v_position.y;
    v_position.y = BB_SEA_HEIGHT;
    gl_Position = bb_view_projection * vec4(v_position, 1);
}
