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
    /* Degrees, from the rise over the run along x and along z. `out` may be either. */
    void (*slope)(const float *along_x, const float *along_z, uint32_t count, float *out);
    /* As `normalise`, in place and under the layers' rules. `slopes` is read only for slope rules. */
    void (*normalise_by_rules)(const bb_biome_def *biome, uint32_t strongest_layer, const float *heights,
                               const float *slopes, uint32_t count, float *const planes[BB_LAYER_COUNT]);
    /* Sums the weighted tints from first to last. */
    void (*blend_tints)(const float *const weights[BB_LAYER_COUNT], const float *const tints[BB_LAYER_COUNT],
                        uint32_t count, float *const channels[3]);
    /* Writes the integer `variant` where there is `noise` and it is negative, and `primary` elsewhere. */
    void (*choose)(const float *noise, uint32_t primary, uint32_t variant, uint32_t count, float *words);
} bb_weight_kernels;

BB_DECLARE_KERNELS(bb_weight_kernels);

#endif
