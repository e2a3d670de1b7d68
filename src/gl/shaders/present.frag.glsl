// The scene plus bb_data.x times its glow.
#include "output.glsl"

uniform highp sampler2D bb_source;
uniform highp sampler2D bb_glow;

in vec2 v_uv;

out vec4 o_color;

// Filters by hand, so that a NaN costs only its own pixel. A viewport of half the size gets the mean of four.
vec3 scene() {
    ivec2 size = textureSize(bb_source, 0);
    vec2 place = v_uv * vec2(size) - 0.5, across = fract(place);
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 share = mix(1.0 - across, across, vec2(corner));
        ivec2 at = clamp(ivec2(floor(place)) + corner, ivec2(0), size - 1);
        sum += step(1e-3, share.x * share.y) * share.x * share.y * bb_finite(texelFetch(bb_source, at, 0).rgb);
    }
    return sum;
}

void main() {
    vec3 color = bb_output(scene() + bb_data.x * bb_finite(texture(bb_glow, v_uv).rgb));
    // Less than half a step of noise hides the bands of a smooth sky.
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    if (BB_TARGET == BB_TARGET_DISPLAY && BB_SHOW == BB_SHOW_LIT) color += dither * (0.9 / 255.0);
    o_color = vec4(color, 1);
}
