#include "base/simd/exact_math.h"
#include "biome/weights.h"

/* Below this sum, the strongest layer makes up the shortfall, so the weights never all vanish. */
#define LEAST_SUM 0.01f

/* Scales values of 0 to 1 so that they sum to 1. */
BB_INLINE void share_out(vf values[BB_LAYER_COUNT], uint32_t strongest_layer) {
    vf sum = vf_add(vf_add(values[0], values[1]), vf_add(values[2], values[3]));
    if (vm_lanes(vf_less(sum, vf_splat(LEAST_SUM)))) {
        const vf shortfall = vf_max(vf_sub(vf_splat(LEAST_SUM), sum), vf_splat(0.0f));
        BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
            if (k == strongest_layer) values[k] = vf_add(values[k], shortfall);
        }
        sum = vf_add(vf_add(values[0], values[1]), vf_add(values[2], values[3]));
    }
    const vf inverse = vf_div(vf_splat(1.0f), sum);
    BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) values[k] = vf_mul(values[k], inverse);
}

static void normalise(const float *const values[BB_LAYER_COUNT], uint32_t strongest_layer, uint32_t count,
                      float *const weights[BB_LAYER_COUNT]) {
    const float *const from[BB_LAYER_COUNT] = {values[0], values[1], values[2], values[3]};
    float *const to[BB_LAYER_COUNT] = {weights[0], weights[1], weights[2], weights[3]};
    for (size_t i = 0; i < count; i += LANES) {
        vf shares[BB_LAYER_COUNT];
        BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) shares[k] =
            vf_clamp(vf_load(from[k] + i), 0.0f, 1.0f);
        share_out(shares, strongest_layer);
        BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) vf_store(to[k] + i, shares[k]);
    }
}

static void slope(const float *along_x, const float *along_z, uint32_t count, float *out) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = vf_load(along_x + i), z = vf_load(along_z + i);
        vf_store(out + i, vf_atan_degrees(vf_sqrt(vf_offset(vf_dot(x, x, z, z), 1e-20f))));
    }
}

/* 1 within the rule's range, fading to 0 outside it. */
BB_INLINE vf within(const bb_rule_def *rule, vf value) {
    const vf outside = vf_max(vf_sub(vf_splat(rule->min), value), vf_offset(value, -rule->max));
    return vf_smoothstep(vf_offset(vf_scale(outside, -1.0f / BB_MAX(rule->fade, 1e-6f)), 1.0f));
}

/* Where all of a layer's rules of one mode hold. */
BB_INLINE vf rules_hold(const bb_layer_def *layer, uint32_t mode, const float *height,
                        const float *slope_angle) {
    const vf by_height =
        layer->height_rule.mode == mode ? within(&layer->height_rule, vf_load(height)) : vf_splat(1.0f);
    return layer->slope_rule.mode == mode
               ? vf_mul(by_height, within(&layer->slope_rule, vf_load(slope_angle)))
               : by_height;
}

static bool has_mode(const bb_layer_def *layer, uint32_t mode) {
    return layer->slope_rule.mode == mode || layer->height_rule.mode == mode;
}

static void normalise_by_rules(const bb_biome_def *biome, uint32_t strongest_layer, const float *heights,
                               const float *slopes, uint32_t count, float *const planes[BB_LAYER_COUNT]) {
    const vf one = vf_splat(1.0f);
    for (size_t i = 0; i < count; i += LANES) {
        vf values[BB_LAYER_COUNT], weights[BB_LAYER_COUNT];
        BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
            values[k] = vf_load(planes[k] + i);
            weights[k] = vf_clamp(values[k], 0.0f, 1.0f);
            if (has_mode(&biome->layers[k], BB_RULE_RESTRICT))
                weights[k] = vf_flush(vf_mul(
                    weights[k], rules_hold(&biome->layers[k], BB_RULE_RESTRICT, heights + i, slopes + i)));
        }
        share_out(weights, strongest_layer);
        BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
            if (!has_mode(&biome->layers[k], BB_RULE_FORCE)) continue;
            /* The layer's own noise frays the fade, which would otherwise follow a contour line. */
            const vf even = vf_flush(rules_hold(&biome->layers[k], BB_RULE_FORCE, heights + i, slopes + i));
            const vf fray =
                vf_clamp(vf_scale(vf_offset(values[k], -biome->layers[k].coverage), 2.0f), -1.0f, 1.0f);
            const vf force = vf_min(vf_add(even, vf_mul(vf_mul(even, vf_sub(one, even)), fray)), one);
            BB_UNROLL for (uint32_t other = 0; other < BB_LAYER_COUNT; other++) weights[other] =
                vf_flush(vf_mul(weights[other], vf_sub(one, force)));
            weights[k] = vf_min(vf_add(weights[k], force), one);
        }
        BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) vf_store(planes[k] + i, weights[k]);
    }
}

static void blend_tints(const float *const weights[BB_LAYER_COUNT], const float *const tints[BB_LAYER_COUNT],
                        uint32_t count, float *const channels[3]) {
    const float *const from[BB_LAYER_COUNT] = {weights[0], weights[1], weights[2], weights[3]};
    float *const to[3] = {channels[0], channels[1], channels[2]};
    vf tint[BB_LAYER_COUNT][3];
    BB_UNROLL for (size_t k = 0; k < (size_t)BB_LAYER_COUNT * 3; k++) tint[k / 3][k % 3] =
        vf_splat(tints[k / 3][k % 3]);
    for (size_t i = 0; i < count; i += LANES) {
        vf sum[3];
        BB_UNROLL for (size_t k = 0; k < BB_LAYER_COUNT; k++) {
            const vf weight = vf_load(from[k] + i);
            BB_UNROLL for (size_t c = 0; c < 3; c++) sum[c] =
                k ? vf_add(sum[c], vf_mul(weight, tint[k][c])) : vf_mul(weight, tint[k][c]);
        }
        BB_UNROLL for (size_t c = 0; c < 3; c++) vf_store(to[c] + i, sum[c]);
    }
}

static void choose(const float *noise, uint32_t primary, uint32_t variant, uint32_t count, float *words) {
    if (!noise) {
        for (size_t i = 0; i < count; i += LANES) vi_store(words + i, vi_splat(primary));
        return;
    }
    for (size_t i = 0; i < count; i += LANES)
        vi_store(words + i, vi_select(vf_less(vf_load(noise + i), vf_splat(0.0f)), vi_splat(variant),
                                      vi_splat(primary)));
}

const bb_weight_kernels BB_KERNELS_NAME(bb_weight_kernels) = {normalise, slope, normalise_by_rules,
                                                              blend_tints, choose};
