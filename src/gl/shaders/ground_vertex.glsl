// The attributes of a terrain mesh. bb_data.x is 1 for grid coordinates and a height, and 0 for positions.
#include "place.glsl"

layout(location = 0) in vec3 a_place;
layout(location = 1) in vec2 a_height;
layout(location = 2) in vec3 a_normal;
layout(location = 3) in vec4 a_weights;
layout(location = 4) in vec4 a_slots;
#ifdef BB_PLAIN
layout(location = 5) in vec3 a_tint;
#endif

vec3 bb_ground_numbers() { return bb_data.x > 0.0 ? vec3(a_place.x, a_height.x, a_place.y) : a_place; }
