/* From a biome's layer noise to weights, tints and indices. */
#ifndef BB_BIOME_WEIGHTS_H
#define BB_BIOME_WEIGHTS_H

#include "base/isa.h"

#include <biomeblend/biome.h>

/* Each works on `count` samples, rounded up to whole vectors. */
typedef struct bb_weight_kernels {
    /* `values` include the coverage, and may be the same planes as `weights`. */
    void (*normalise)(const float *const values[BB_LAYER_COUNT], uint32_t strongest_layer, uint32_t count,
                      float *const weights[BB_LAYER_COUNT]);
    /* Sums the weighted tints from first to last. */
    void (*blend_tints)(const float *const weights[BB_LAYER_COUNT], const float *const tints[BB_LAYER_COUNT],
                        uint32_t count, float *const channels[3]);
    /* Writes the integer `variant` where there is `noise` and it is negative, and `primary` elsewhere. */
    void (*choose)(const float *noise, uint32_t primary, uint32_t variant, uint32_t count, float *words);
} bb_weight_kernels;

BB_DECLARE_KERNELS(bb_weight_kernels);

#endif
