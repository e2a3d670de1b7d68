// The sky, its clouds, and fog.
#include "detail.glsl"
#include "scene.glsl"

// Without clouds or the sun's disc. Fog has the same colour, so far ground fades into the sky behind it.
vec3 bb_clear_sky(vec3 direction) {
    float up = max(direction.y, 0.0), sunward = max(dot(direction, BB_SUN_DIRECTION), 0.0);
    float haze = exp2(-9.0 * up), squared = sunward * sunward;
    vec3 sky = mix(BB_SKY_COLOR * (1.15 - 0.45 * up), BB_HORIZON_COLOR, haze);
    return sky + BB_SUN_COLOR * (squared * squared * (0.03 + 0.25 * haze) + 0.3 * pow(sunward, 48.0));
}

// Above 0 inside a cloud. `place` is in repeats of the noise.
float bb_cloud_depth(vec2 place) {
    vec2 wind = vec2(BB_TIME / 4096.0, 0);
    float shape = texture(bb_detail_noise, place + wind).g;
    float detail = texture(bb_detail_noise, mat2(3, 2, -2, 3) * place + 6.0 * wind).r;
    return shape + 0.25 * (detail - 0.5) - mix(0.72, 0.3, BB_CLOUDS);
}

// Call it outside any branch.
vec3 bb_sky(vec3 direction) {
    vec2 place = 0.11 * direction.xz / (max(direction.y, 0.0) + 0.12);
    float depth = bb_cloud_depth(place), sunward_depth = bb_cloud_depth(place + 0.008 * BB_SUN_DIRECTION.xz);
    float cover = smoothstep(0.0, 0.16, depth) * smoothstep(0.0, 0.15, direction.y) * min(20.0 * BB_CLOUDS, 1.0);
    float lit = clamp(0.85 + 4.0 * (depth - sunward_depth) - 2.2 * depth, 0.1, 1.2);
    vec3 cloud = 0.7 * BB_HORIZON_COLOR + 0.85 * lit * BB_SUN_COLOR;
    return mix(bb_clear_sky(direction), cloud, 0.92 * cover);
}

// How much of the light from `position` the air replaces.
float bb_fog_amount(vec3 position) {
    // The mean density along the line of sight, from its lower end.
    float climb = max(abs(position.y) * BB_FOG_FALLOFF, 1e-3);
    float lowest = exp(min(-BB_FOG_FALLOFF * (BB_FOG_HEIGHT + min(position.y, 0.0)), 4.0));
    float clear = exp(-BB_FOG_DENSITY * length(position) * lowest * (1.0 - exp(-climb)) / climb);
    if (BB_FOG_END > 0.0) clear *= 1.0 - smoothstep(0.55, 1.0, length(position.xz) / BB_FOG_END);
    return 1.0 - clear;
}

// Thin haze is bluer than thick.
vec3 bb_add_fog(vec3 light, vec3 position) {
    float amount = bb_fog_amount(position);
    vec3 sky = bb_clear_sky(position / max(length(position), 1e-20));
    return mix(light, sky * mix(vec3(0.55, 0.7, 0.9), vec3(1), amount), amount);
}
