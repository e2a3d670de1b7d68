// From a chunk's vertex to its position relative to the eye.
#include "scene.glsl"

uniform vec3 bb_placement[4];

vec3 bb_place(vec3 numbers) {
    // max keeps a compiler from multiplying the brackets out, which would round each chunk differently.
    return max(bb_placement[0] + numbers * bb_placement[1], -3e38) * bb_placement[2] + bb_placement[3];
}
