// A Gaussian of nine taps, bb_data.xy apart, read in five by letting the filter mix pairs.
uniform highp sampler2D bb_source;
uniform vec4 bb_data;

in vec2 v_uv;

out vec4 o_color;

vec3 pair(float distance) {
    return texture(bb_source, v_uv + distance * bb_data.xy).rgb + texture(bb_source, v_uv - distance * bb_data.xy).rgb;
}

// The deviation is two taps.
void main() {
    o_color = vec4(0.204164 * texture(bb_source, v_uv).rgb + 0.304005 * pair(1.407333) + 0.093913 * pair(3.294215), 1);
}
