#include "water.glsl"

in vec3 v_position;
in vec3 v_water;

out vec4 o_color;

void main() {
#ifdef BB_DEPTH_ONLY
    if (v_water.z <= 0.0) discard;
    o_color = vec4(0);
#else
    float speed = length(v_water.xy);
    vec3 waves = bb_flowing_waves(v_position, v_water.xy);
    waves.xy *= 1.0 + 0.3 * min(speed, 3.0);
    // Inland water is murkier than the sea, and has no surf. Where a river meets the sea it turns into it.
    float inland = max(smoothstep(0.0, 0.6, speed), smoothstep(0.0, 0.1, v_position.y - BB_SEA_HEIGHT));
    float depth = v_water.z * (1.0 + 2.0 * inland / (1.0 + 0.3 * max(v_water.z, 0.0)));
    o_color = bb_shade_water(v_position, depth, waves, 0.62 * smoothstep(2.0, 3.8, speed), 1.0 - min(4.0 * inland, 1.0));
#endif
}
