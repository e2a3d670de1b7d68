#include "place.glsl"

layout(location = 0) in vec3 a_place;
layout(location = 1) in vec4 a_water; // The current, the depth and the rank.

out vec3 v_position;
out vec3 v_water;

invariant gl_Position;

void main() {
    v_position = bb_place(a_place);
    v_water = a_water.xyz;
    // Distant ground is too coarse to have the channel in it, so water there is tested as if it were nearer.
    float pull = 0.0004 * a_water.w + 0.025 * smoothstep(60.0, 700.0, length(v_position));
    vec4 own = bb_view_projection * vec4(v_position, 1), nearer = bb_view_projection * vec4(v_position * (1.0 - pull), 1);
    gl_Position = vec4(own.xy, nearer.z * (nearer.w == 0.0 ? 1.0 : own.w / nearer.w), own.w);
}
