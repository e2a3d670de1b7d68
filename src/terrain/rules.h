/* The heights and slopes that layers' rules go by. */
#ifndef BB_TERRAIN_RULES_H
#define BB_TERRAIN_RULES_H

#include "terrain/pipeline.h"

typedef struct bb_rule_inputs {
    float *heights, *slopes;
} bb_rule_inputs;

#define BB_RULE_PLANES 2u

/* The same at every level of detail, so that cliffs stay where they are. */
#define BB_SLOPE_SPACING 1.0

/* The planes that bb_find_rule_inputs takes or spoils for a piece of the present part. */
uint32_t bb_rule_input_planes(bb_fill *fill);

/* Nothing unless the piece's blend has rules. Takes its planes from `*unused`, and spoils the workspace
 * after them. */
bb_rule_inputs bb_find_rule_inputs(bb_fill *fill, const bb_tile *piece, const bb_blend *blend,
                                   float **unused);

/* Turns a biome's planes of layer values into weights, in place. `inputs` matters only under rules. */
void bb_weigh_layers(const bb_kernels *kernels, const bb_definition *biome, const bb_rule_inputs *inputs,
                     uint32_t count, float *const planes[BB_LAYER_COUNT]);

#endif
