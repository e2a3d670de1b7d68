#include "air.glsl"
#include "output.glsl"

in vec2 v_uv;

out vec4 o_color;

// The line in which the planes of this column and this row meet, pointing away from the eye.
vec3 line_of_sight() {
    mat4 rows = transpose(bb_view_projection);
    vec2 screen = 2.0 * v_uv - 1.0;
    vec3 line = normalize(cross(rows[0].xyz - screen.x * rows[3].xyz, rows[1].xyz - screen.y * rows[3].xyz));
    vec3 ahead = rows[3].xyz == vec3(0) ? rows[2].xyz * (2.0 * BB_FAR_DEPTH - 1.0) : rows[3].xyz;
    return dot(line, ahead) < 0.0 ? -line : line;
}

void main() {
    vec3 direction = line_of_sight();
    float disc = smoothstep(0.99988, 0.99994, dot(direction, BB_SUN_DIRECTION)) * step(0.0, direction.y);
    o_color = vec4(bb_output(bb_sky(direction) + 60.0 * disc * BB_SUN_COLOR), 1);
}
