#include "water.glsl"

in vec3 v_position;
in vec3 v_water;

out vec4 o_color;

// Noise much finer than the waves', drawn out along the current.
float streaks(vec2 place, vec2 flow) {
    float sum = 0.0;
    for (int i = 0; i < 3; i++) sum += texture(bb_detail_noise, (place + 0.05 * float(i) * flow) / 4.0).r;
    return 0.5 + 0.6 * (sum / 3.0 - 0.5);
}

// It drifts as the waves do.
float froth(vec2 place, vec2 flow) {
    float phase = fract(BB_TIME);
    return mix(streaks(place - flow * (phase - 0.5), flow),
               streaks(place + 1.7 - flow * (fract(phase + 0.5) - 0.5), flow), abs(2.0 * phase - 1.0));
}

void main() {
#ifdef BB_DEPTH_ONLY
    if (v_water.z <= 0.0) discard;
    o_color = vec4(0);
#else
    float speed = length(v_water.xy);
    vec3 waves = bb_flowing_waves(v_position, v_water.xy);
    float churn = 0.74 * smoothstep(1.8, 3.8, speed);
    waves.xy *= 1.0 + 0.3 * min(speed, 3.0);
    waves.z = mix(waves.z, froth(v_position.xz + BB_WRAPPED_EYE, v_water.xy), min(4.0 * churn, 0.78));
    // Inland water is murkier than the sea, and has no surf. Where a river meets the sea it turns into it.
    float inland = max(smoothstep(0.0, 0.6, speed), smoothstep(0.0, 0.1, v_position.y - BB_SEA_HEIGHT));
    float depth = v_water.z * (1.0 + 2.0 * inland / (1.0 + 0.3 * max(v_water.z, 0.0)));
    o_color = bb_shade_water(v_position, depth, waves, churn, 1.0 - min(4.0 * inland, 1.0));
#endif
}
