// Sun and sky light on a surface.
#include "air.glsl"

uniform highp sampler2DArrayShadow bb_shadow_maps;
uniform mat4 bb_shadow_matrices[3];

float bb_cascade_light(int cascade, vec3 position, vec3 normal, out float edge) {
    float texel = 2.0 * BB_SHADOW_TEXEL * BB_SHADOW_RADIUS * float(1 << 2 * cascade);
    vec3 at = (bb_shadow_matrices[cascade] * vec4(position + texel * (1.8 * normal + BB_SUN_DIRECTION), 1)).xyz;
    edge = smoothstep(0.85, 0.98, max(abs(at.x), abs(at.y)));
    if (edge == 1.0 || at.z >= 1.0) return 1.0;
    vec4 centre = vec4(0.5 + 0.5 * at.xy, cascade, 0.5 + 0.5 * at.z);
    vec2 reach = vec2(0.4, 0.9) * BB_SHADOW_TEXEL;
    float sum = 0.0;
    for (int i = 0; i < 4; i++, reach = vec2(-reach.y, reach.x))
        sum += textureGrad(bb_shadow_maps, centre + vec4(reach, 0, 0), vec2(0), vec2(0));
    return 0.25 * sum;
}

// How much of the sun gets past hills and clouds. `normal` is the mesh's. Call it outside any branch.
float bb_sunlight(vec3 position, vec3 normal) {
    float cloud = smoothstep(0.0, 0.14, bb_cloud_depth((position.xz + BB_WRAPPED_EYE) / 4096.0));
    float light = 0.0, left = 1.0;
    for (int cascade = 0; cascade < 3 && left > 0.0 && BB_SHADOW_TEXEL > 0.0; cascade++) {
        float edge, own = bb_cascade_light(cascade, position, normal, edge);
        light += left * (1.0 - edge) * own;
        left *= edge;
    }
    return (light + left) * (1.0 - 0.5 * cloud * min(20.0 * BB_CLOUDS, 1.0));
}

// What a white surface reflects of the sky above and the sunlit ground below.
vec3 bb_ambient(vec3 normal) {
    vec3 sky = 0.22 * BB_SKY_COLOR + 0.3 * BB_HORIZON_COLOR + 0.04 * BB_SUN_COLOR;
    vec3 ground = 0.16 * (sky + BB_SUN_COLOR * max(BB_SUN_DIRECTION.y, 0.0));
    return mix(ground, sky, 0.5 + 0.5 * normal.y);
}

// The sun's GGX highlight, as a multiple of the light that falls on the surface.
float bb_highlight(vec3 normal, vec3 to_eye, float roughness, float reflectance) {
    vec3 halfway = (to_eye + BB_SUN_DIRECTION) / max(length(to_eye + BB_SUN_DIRECTION), 1e-6);
    float alpha = max(roughness * roughness, 0.01), facing = max(dot(normal, halfway), 0.0);
    float spread = alpha / (facing * facing * (alpha * alpha - 1.0) + 1.0), cosine = dot(to_eye, halfway);
    float fresnel = mix(reflectance, 1.0 - 0.9 * roughness, pow(clamp(1.0 - cosine, 1e-6, 1.0), 5.0));
    return spread * spread * fresnel / (4.0 * max(cosine * cosine, 0.1) * (1.0 + roughness));
}

// `occlusion` is the share of the sky that reaches the surface.
vec3 bb_light(vec3 position, vec3 normal, vec3 albedo, float roughness, float occlusion, float sunlight) {
    vec3 to_eye = -position / max(length(position), 1e-20);
    vec3 sun = BB_SUN_COLOR * sunlight * max(dot(normal, BB_SUN_DIRECTION), 0.0);
    return albedo * (sun + bb_ambient(normal) * occlusion) +
           sun * occlusion * bb_highlight(normal, to_eye, roughness, 0.03);
}
