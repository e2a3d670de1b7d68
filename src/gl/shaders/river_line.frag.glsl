#include "output.glsl"

in vec4 v_color; // Alpha runs from 0 to 1 across the line.

out vec4 o_color;

void main() {
    float off_middle = abs(2.0 * v_color.a - 1.0), alpha = smoothstep(0.0, 0.35, 1.0 - off_middle);
    vec3 light = 2.0 * bb_decode_srgb(v_color.rgb) * (1.0 - smoothstep(0.45, 0.7, off_middle)) / max(BB_EXPOSURE, 1e-4);
    o_color = vec4(bb_output(light), 1) * alpha;
}
