#include "base/simd/simd.h"
#include "biome/weights.h"

/* Below this sum, the strongest layer makes up the shortfall, so the weights never all vanish. */
#define LEAST_SUM 0.01f

static void normalise(const float *const values[BB_LAYER_COUNT], uint32_t strongest_layer, uint32_t count,
                      float *const weights[BB_LAYER_COUNT]) {
    const float *const from[BB_LAYER_COUNT] = {values[0], values[1], values[2], values[3]};
    float *const to[BB_LAYER_COUNT] = {weights[0], weights[1], weights[2], weights[3]};
    for (size_t i = 0; i < count; i += LANES) {
        vf biased[BB_LAYER_COUNT];
        BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) biased[k] =
            vf_clamp(vf_load(from[k] + i), 0.0f, 1.0f);
        vf sum = vf_add(vf_add(biased[0], biased[1]), vf_add(biased[2], biased[3]));
        if (vm_lanes(vf_less(sum, vf_splat(LEAST_SUM)))) {
            const vf shortfall = vf_max(vf_sub(vf_splat(LEAST_SUM), sum), vf_splat(0.0f));
            BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++) {
                if (k == strongest_layer) biased[k] = vf_add(biased[k], shortfall);
            }
            sum = vf_add(vf_add(biased[0], biased[1]), vf_add(biased[2], biased[3]));
        }
        const vf inverse = vf_div(vf_splat(1.0f), sum);
        BB_UNROLL for (uint32_t k = 0; k < BB_LAYER_COUNT; k++)
            vf_store(to[k] + i, vf_mul(biased[k], inverse));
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

const bb_weight_kernels BB_KERNELS_NAME(bb_weight_kernels) = {normalise, blend_tints, choose};
