#version 330 core
uniform mat4 view_projection;
uniform vec3 eye;
uniform vec3 origin;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_weights;
layout(location = 3) in vec3 a_tint;
layout(location = 4) in vec4 a_layers;

out vec2 v_uv;
out vec3 v_normal, v_tint;
out vec4 v_weights;
flat out vec4 v_layers;

void main() {
    v_uv = (origin + a_position).xz / 4.0;
    v_normal = a_normal;
    v_tint = a_tint;
    v_weights = a_weights;
    v_layers = a_layers;
    gl_Position = view_projection * vec4(origin + a_position - eye, 1);
}
