#version 330 core
// The usual splat shader: four samples, weighted, tinted and lit by one direction.
uniform sampler2DArray layers;

in vec2 v_uv;
in vec3 v_normal, v_tint;
in vec4 v_weights;
flat in vec4 v_layers;

out vec4 o_color;

void main() {
    vec3 color = vec3(0);
    for (int i = 0; i < 4; i++) color += v_weights[i] * texture(layers, vec3(v_uv, v_layers[i])).rgb;
    o_color = vec4(sqrt(color * v_tint * (0.3 + max(dot(normalize(v_normal), vec3(0.6, 0.8, 0)), 0.0))), 1);
}
