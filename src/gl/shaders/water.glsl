// The surface of any water: seas, lakes and rivers.
#include "light.glsl"
#include "output.glsl"

// The slopes of three sizes of wave, and a noise for foam. Speeds are whole repeats in 4096 seconds.
vec3 bb_waves(vec2 place) {
    float phase = BB_TIME / 4096.0;
    vec4 swell = texture(bb_detail_noise, place / vec2(256, 128) + phase * vec2(9, 25));
    vec4 chop = texture(bb_detail_noise, mat2(1, 1, -1, 1) * place / 64.0 + phase * vec2(-57, 41));
    vec4 ripple = texture(bb_detail_noise, mat2(2, -1, 1, 2) * place / 32.0 + phase * vec2(83, -127));
    vec2 slope = 0.3 * (swell.ba - 0.5) + 0.2 * (chop.ba - 0.5) * mat2(1, 1, -1, 1) +
                 0.1 * (ripple.ba - 0.5) * mat2(2, -1, 1, 2);
    return vec3(slope, 0.5 * (chop.r + ripple.g));
}

// Two copies of the waves drift with `flow`, in units a second, and each returns while the other shows.
vec3 bb_flowing_waves(vec3 position, vec2 flow) {
    vec2 place = position.xz + BB_WRAPPED_EYE;
    float phase = fract(0.5 * BB_TIME);
    return mix(bb_waves(place - 2.0 * flow * (phase - 0.5)),
               bb_waves(place - 2.0 * flow * (fract(phase + 0.5) - 0.5)), abs(2.0 * phase - 1.0));
}

// The framebuffer's colour, premultiplied, for water that is `depth` deep. `waves` comes from one of the
// functions above, and `churn` and `breakers`, 0 to 1, add foam all over and along the shore. Call it outside
// any branch.
vec4 bb_shade_water(vec3 position, float depth, vec3 waves, float churn, float breakers) {
    vec3 sight = position / max(length(position), 1e-20), normal = normalize(vec3(-waves.x, 1, -waves.y));
    float facing = clamp(abs(dot(sight, normal)), 0.0, 1.0), sunlight = bb_sunlight(position, vec3(0, 1, 0));
    vec3 daylight = bb_ambient(vec3(0, 1, 0)) + BB_SUN_COLOR * max(BB_SUN_DIRECTION.y, 0.0) * mix(0.3, 1.0, sunlight);

    // Refraction bends the line of sight down, so it crosses at most 1.5 depths of water.
    float murk = max(depth, 0.0) / BB_WATER_CLARITY;
    float hidden = 1.0 - exp(-murk * inversesqrt(1.0 - 0.565 * (1.0 - sight.y * sight.y)));
    vec3 body = daylight * BB_WATER_COLOR * mix(vec3(1), vec3(3.0, 6.5, 3.2), exp(-0.9 * murk));
    vec4 water = vec4(body, 1) * hidden;

    vec3 mirrored = reflect(sight, normal);
    mirrored.y = abs(mirrored.y) + 0.04;
    float fresnel = 0.02 + 0.7 * pow(max(1.0 - facing, 1e-6), 5.0);
    water = mix(water, vec4(bb_clear_sky(normalize(mirrored)), 1), fresnel);
    // Waves too small to see spread the sun's glitter instead.
    float roughness = mix(0.14, 0.32, smoothstep(0.0, 1.0, length(fwidth(position))));
    water.rgb += BB_SUN_COLOR * sunlight * min(0.2 * bb_highlight(normal, -sight, roughness, 0.02), 6.0);

    // Lines of surf roll in over the shallows, and die before the very edge, so puddles have none.
    float surf = breakers * smoothstep(0.1, 0.3, depth) * (1.0 - smoothstep(0.3, 1.1, depth));
    surf *= 0.42 + 0.3 * sin(11.0 * depth + 1.5707963 * BB_TIME + 9.0 * waves.z);
    float foam = smoothstep(-0.1, 0.45, max(surf, churn) - 0.55 + 2.5 * (waves.z - 0.5)) * min(4.0 * max(surf, churn), 1.0);
    water = mix(water, vec4(0.9 * daylight, 1), 0.8 * foam) * smoothstep(0.0, 0.06, depth);

    // The bed behind has its own fog.
    float alpha = max(water.a, 1e-4);
    return vec4(bb_output(bb_add_fog(water.rgb / alpha, position)) * alpha, water.a);
}
