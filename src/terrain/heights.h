/* The height of the ground, and the heights around a sample that give its normal. */
#ifndef BB_TERRAIN_HEIGHTS_H
#define BB_TERRAIN_HEIGHTS_H

#include "terrain/state.h"

/* Fills the plane `out`, and spoils the workspace after it. */
void bb_evaluate_heights(const bb_state *state, const bb_patch *patch, float *out);

/* Heights whose rows stand `pitch` apart. */
typedef struct bb_relief {
    const float *center;
    bb_height_ring ring;
    uint32_t pitch;
} bb_relief;

/* For a tile's grid whose step is the spacing: one patch, a sample larger all round. */
bb_relief bb_evaluate_bordered(const bb_state *state, const bb_patch *patch, double spacing, float *unused);

/* For any patch: five patches, and so four more planes. The bits are the same. */
bb_relief bb_evaluate_shifted(const bb_state *state, const bb_patch *patch, double spacing, float *unused);

#endif
