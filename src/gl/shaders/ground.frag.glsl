#include "light.glsl"
#include "output.glsl"
#include "splat.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec2 v_cell;
centroid in vec4 v_weights;
flat in uvec4 v_slots;
#ifdef BB_PLAIN
centroid in vec3 v_tint;
#endif

out vec4 o_color;

// Neighbouring numbers get colours far apart.
vec3 color_of(float number) {
    vec3 hue = 0.5 + 0.5 * cos(6.2831853 * (fract(number * 0.381966) + vec3(0, 0.67, 0.33)));
    return mix(hue, vec3(1), 0.1) * (1.0 - 0.45 * fract(number * 0.29));
}

// As the bytes that a display gets.
vec3 debug_color(bb_surface surface) {
    if (BB_SHOW == BB_SHOW_WEIGHTS) return v_weights.rgb + v_weights.a;
    if (BB_SHOW == BB_SHOW_NORMALS) return 0.5 + 0.5 * surface.normal;
    if (BB_SHOW == BB_SHOW_DETAIL) {
        vec2 pixels_to_edge = abs(v_cell - round(v_cell)) / max(fwidth(v_cell), 1e-9);
        return color_of(round(bb_data.y) + 32.0) * mix(0.55, 1.0, min(min(pixels_to_edge.x, pixels_to_edge.y), 1.0));
    }
    if (BB_SHOW == BB_SHOW_BIOMES) {
        vec3 sum = vec3(0);
        for (int i = 0; i < 4; i++) sum += v_weights[i] * color_of(float(bb_entry(v_slots[i], BB_ENTRY_OWNER).x));
        return sum;
    }
    vec4 leads = step(bb_greatest(surface.shares), surface.shares);
    uint winner = bb_pick(v_slots, bb_first_slot(uint(dot(leads, vec4(1, 2, 4, 8)))));
    return BB_SHOW == BB_SHOW_INDICES ? vec3(winner & 255u, winner >> 8, 0) / 255.0 : color_of(float(winner));
}

// The shore is wet, and red is the first light that water takes from its bed.
void soak(inout bb_surface surface) {
    float depth = BB_SEA_HEIGHT - v_position.y, wetness = smoothstep(-0.35, 0.05, depth - 0.2 * (surface.height - 0.5));
    surface.albedo *= mix(1.0, 0.7, wetness) * exp(-max(depth, 0.0) / BB_WATER_CLARITY * vec3(2.6, 0.5, 0.3));
    surface.roughness = depth > 0.0 ? 1.0 : mix(surface.roughness, 0.4, wetness);
}

void main() {
    vec3 normal = dot(v_normal, v_normal) > 1e-12 ? normalize(v_normal) : vec3(0, 1, 0);
    bb_surface surface = bb_splat(v_position, normal, v_weights, v_slots);
#ifdef BB_PLAIN
    surface.albedo *= v_tint;
#endif
    vec3 color = surface.albedo;
    if (BB_SHOW == BB_SHOW_LIT) {
        soak(surface);
        // Hollows of the texture see less sky, and a normal map cannot turn the far side of a hill to the sun.
        float occlusion = min(0.45 + 1.1 * surface.height, 1.0);
        float sunlight = bb_sunlight(v_position, normal) * smoothstep(-0.05, 0.12, dot(normal, BB_SUN_DIRECTION));
        color = bb_light(v_position, surface.normal, surface.albedo, surface.roughness, occlusion, sunlight);
        color = bb_add_fog(color + surface.glow, v_position);
    } else if (BB_SHOW != BB_SHOW_ALBEDO) {
        color = bb_decode_srgb(debug_color(surface));
    }
    o_color = vec4(bb_output(color), 1);
}
