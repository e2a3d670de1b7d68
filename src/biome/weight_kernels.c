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

/* A rule holds fully within its range, and fades out beyond. Later rules multiply the first. */
static void apply_rule(const bb_rule_def *rule, const float *values, uint32_t count, bool is_first,
                       float *holds) {
    const float min = rule->min, max = rule->max, steepness = -1.0f / BB_MAX(rule->fade, 1e-6f);
    for (size_t i = 0; i < count; i += LANES) {
        const vf value = vf_load(values + i),
                 outside = vf_max(vf_sub(vf_splat(min), value), vf_offset(value, -max));
        const vf within = vf_smoothstep(vf_offset(vf_scale(outside, steepness), 1.0f));
        vf_store(holds + i, is_first ? within : vf_mul(vf_load(holds + i), within));
    }
}

/* Finds where all of a layer's rules of one mode hold. False, with the plane unset, if it has none. */
static bool rules_hold(const bb_layer_def *layer, uint32_t mode, const float *heights, const float *slopes,
                       uint32_t count, float *holds) {
    const bool by_height = layer->height_rule.mode == mode, by_slope = layer->slope_rule.mode == mode;
    if (by_height) apply_rule(&layer->height_rule, heights, count, true, holds);
    if (by_slope) apply_rule(&layer->slope_rule, slopes, count, !by_height, holds);
    return by_height || by_slope;
}

/* The layer's own noise frays the fade, which would otherwise follow a contour line. */
static void fray(const float *values, float coverage, uint32_t count, float *holds) {
    const vf one = vf_splat(1.0f);
    for (size_t i = 0; i < count; i += LANES) {
        const vf even = vf_flush(vf_load(holds + i));
        const vf noise = vf_clamp(vf_scale(vf_offset(vf_load(values + i), -coverage), 2.0f), -1.0f, 1.0f);
        vf_store(holds + i, vf_min(vf_add(even, vf_mul(vf_mul(even, vf_sub(one, even)), noise)), one));
    }
}

static void force_layer(float *const planes[BB_LAYER_COUNT], uint32_t layer, const float *forces,
                        uint32_t count) {
    const vf one = vf_splat(1.0f);
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
        float *weights = planes[k];
        for (size_t i = 0; i < count; i += LANES) {
            const vf force = vf_load(forces + i),
                     left = vf_flush(vf_mul(vf_load(weights + i), vf_sub(one, force)));
            vf_store(weights + i, k == layer ? vf_min(vf_add(left, force), one) : left);
        }
    }
}

enum { RULE_BATCH = 128 };

static void normalise_batch_by_rules(const bb_biome_def *biome, uint32_t strongest_layer,
                                     const float *heights, const float *slopes, uint32_t count,
                                     float *const planes[BB_LAYER_COUNT]) {
    float forces[BB_LAYER_COUNT][RULE_BATCH], allowed[RULE_BATCH];
    bool is_forced[BB_LAYER_COUNT];
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
        const bb_layer_def *layer = &biome->layers[k];
        float *values = planes[k];
        is_forced[k] = rules_hold(layer, BB_RULE_FORCE, heights, slopes, count, forces[k]);
        if (is_forced[k]) fray(values, layer->coverage, count, forces[k]);
        if (!rules_hold(layer, BB_RULE_RESTRICT, heights, slopes, count, allowed)) continue;
        for (size_t i = 0; i < count; i += LANES)
            vf_store(values + i,
                     vf_flush(vf_mul(vf_clamp(vf_load(values + i), 0.0f, 1.0f), vf_load(allowed + i))));
    }
    normalise((const float *const *)planes, strongest_layer, count, planes);
    for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
        if (is_forced[k]) force_layer(planes, k, forces[k], count);
}

static void normalise_by_rules(const bb_biome_def *biome, uint32_t strongest_layer, const float *heights,
                               const float *slopes, uint32_t count, float *const planes[BB_LAYER_COUNT]) {
    for (uint32_t i = 0; i < count; i += RULE_BATCH)
        normalise_batch_by_rules(
            biome, strongest_layer, heights + i, slopes + i, BB_MIN(count - i, RULE_BATCH),
            (float *const[]){planes[0] + i, planes[1] + i, planes[2] + i, planes[3] + i});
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
