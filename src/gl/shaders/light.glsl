// Sun and sky light on a surface.
#include "air.glsl"

uniform highp sampler2DArrayShadow bb_shadow_maps;
uniform mat4 bb_shadow_matrices[3];

// Each map has a quarter of the next one's width.
vec3 bb_cascade_place(int cascade, vec3 position, vec3 normal) {
    float texel = 2.0 * BB_SHADOW_TEXEL * BB_SHADOW_RADIUS * float(1 << 2 * cascade);
    return (bb_shadow_matrices[cascade] * vec4(position + texel * (1.8 * normal + BB_SUN_DIRECTION), 1)).xyz;
}

// 0 well inside a map, and 1 outside it.
float bb_cascade_edge(vec3 at) { return smoothstep(0.85, 0.98, max(abs(at.x), abs(at.y))); }

// The maps have no mips, so a branch around this does no harm.
float bb_cascade_light(float cascade, vec3 at) {
    vec4 centre = vec4(0.5 + 0.5 * at.xy, cascade, 0.5 + 0.5 * at.z);
    vec4 first = vec4(0.4, 0.9, 0, 0) * BB_SHADOW_TEXEL, second = vec4(-first.y, first.x, 0, 0);
    float sum = texture(bb_shadow_maps, centre + first) + texture(bb_shadow_maps, centre - first) +
                texture(bb_shadow_maps, centre + second) + texture(bb_shadow_maps, centre - second);
    return at.z >= 1.0 ? 1.0 : 0.25 * sum;
}

// How much of the sun the maps hold back. Only those that have a share are read.
float bb_shadow(vec3 position, vec3 normal) {
    vec3 fine = bb_cascade_place(0, position, normal), middle = bb_cascade_place(1, position, normal),
         coarse = bb_cascade_place(2, position, normal);
    vec3 edges = vec3(bb_cascade_edge(fine), bb_cascade_edge(middle), bb_cascade_edge(coarse));
    vec3 shares = (1.0 - edges) * vec3(1, edges.x, edges.x * edges.y);
    if (BB_SHADOW_TEXEL == 0.0) shares = vec3(0);
    float shadow = 0.0;
    if (shares.x + shares.y + shares.z > 0.0) do {
        vec3 map = shares.x > 0.0 ? vec3(1, 0, 0) : shares.y > 0.0 ? vec3(0, 1, 0) : vec3(0, 0, 1);
        shadow += dot(shares, map) * (1.0 - bb_cascade_light(map.y + 2.0 * map.z, mat3(fine, middle, coarse) * map));
        shares *= 1.0 - map;
    } while (shares.y + shares.z > 0.0);
    return shadow;
}

// How much of the sun gets past hills and clouds. `normal` is the mesh's. Call it outside any branch.
float bb_sunlight(vec3 position, vec3 normal) {
    float cloud = smoothstep(0.0, 0.14, bb_cloud_depth((position.xz + BB_WRAPPED_EYE) / 4096.0));
    return (1.0 - bb_shadow(position, normal)) * (1.0 - 0.5 * cloud * min(20.0 * BB_CLOUDS, 1.0));
}

// What a white surface reflects of the sky above and the sunlit ground below. Slopes that face the sun light
// steep ones that face away from it, which gives them relief in the shade.
vec3 bb_ambient(vec3 normal) {
    vec3 sky = 0.22 * BB_SKY_COLOR + 0.3 * BB_HORIZON_COLOR + 0.04 * BB_SUN_COLOR;
    vec3 ground = 0.16 * (sky + BB_SUN_COLOR * max(BB_SUN_DIRECTION.y, 0.0));
    float averted = smoothstep(0.35, 0.9, -dot(normal.xz, BB_SUN_DIRECTION.xz));
    return mix(ground, sky, 0.5 + 0.5 * normal.y) + 0.05 * averted * BB_SUN_COLOR;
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
