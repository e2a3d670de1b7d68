#include "water.glsl"

in vec3 v_position;
in float v_depth;

out vec4 o_color;

void main() { o_color = bb_shade_water(v_position, v_depth, bb_waves(v_position.xz + BB_WRAPPED_EYE), 0.0, 1.0); }
