// One triangle over the viewport, at the far depth.
#include "scene.glsl"

out vec2 v_uv;

void main() {
    v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * v_uv - 1.0, BB_FAR_DEPTH, 1);
}
