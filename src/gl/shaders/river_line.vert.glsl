#include "place.glsl"

layout(location = 0) in vec3 a_place;
layout(location = 1) in vec3 a_along;
layout(location = 2) in vec4 a_color;

out vec4 v_color;

void main() {
    vec3 position = bb_place(a_place), across = cross(a_along, position);
    position += across * (0.003 * length(position) / max(length(across), 1e-20));
    v_color = a_color;
    gl_Position = bb_view_projection * vec4(position, 1);
}
