// The light above the threshold, bb_data.x, at half the size.
#include "output.glsl"

uniform highp sampler2D bb_source;

out vec4 o_color;

void main() {
    ivec2 last = textureSize(bb_source, 0) - 1;
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
        // Fetched one by one, because filtering would spread a NaN before it could be removed.
        ivec2 at = min(2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1), last);
        vec3 light = bb_finite(texelFetch(bb_source, at, 0).rgb);
        float peak = max(light.r, max(light.g, light.b)) * BB_EXPOSURE;
        // The cap keeps one very bright pixel from flooding the picture.
        sum += light * clamp(peak - bb_data.x, 0.0, 64.0) / max(peak, 1e-6);
    }
    o_color = vec4(0.25 * sum, 1);
}
