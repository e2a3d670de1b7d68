// One box an instance.
uniform vec4 size;

layout(location = 0) in vec4 a_box;
layout(location = 1) in vec4 a_color;

out vec4 v_color;

void main() {
    vec2 corner = mix(a_box.xy, a_box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    v_color = a_color;
    gl_Position = vec4((2.0 * corner / size.xy - 1.0) * vec2(1, -1), 0, 1);
}
