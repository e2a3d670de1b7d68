/* What every pass of a fill starts from: a patch's biomes, its heights, and the heights around each sample.
 */
#ifndef BB_TERRAIN_RELIEF_H
#define BB_TERRAIN_RELIEF_H

#include "terrain/heights.h"

/* How the heights around the samples are found. The bits are the same either way. */
typedef enum bb_relief_kind {
    BB_RELIEF_CENTER,   /* They are not. */
    BB_RELIEF_BORDERED, /* For a tile's grid whose step is the spacing: one patch, a sample larger all round.
                         */
    BB_RELIEF_SHIFTED,  /* For any patch: four more patches, and so four more planes. */
    BB_RELIEF_FORWARD   /* The same, but only to the right and the front. */
} bb_relief_kind;

/* So few that their sides cost little more than they do. */
#define BB_FEW_POINTS 8u

/* What the heights are wanted for. Each includes those before it. */
typedef enum bb_height_use { BB_HEIGHTS_UNUSED, BB_HEIGHTS_FOR_RULES, BB_HEIGHTS_FOR_OUTPUT } bb_height_use;

typedef struct bb_relief_plan {
    bb_relief_kind kind;
    bb_height_use use;
    double spacing;
} bb_relief_plan;

/* A patch's biomes and heights, in planes whose rows stand `pitch` apart. */
typedef struct bb_relief {
    bb_blend blend;
    uint32_t first; /* Where the patch starts in the blend's planes. */
    uint32_t pitch;
    const float *center; /* NULL if there was no use for it. */
    bb_height_ring ring; /* NULL on the sides that were not found. */
    /* The workspace after the blend; after the center, the right and the front; and after everything. The
     * last has room for one more plane. */
    float *after_blend, *after_front, *unused;
} bb_relief;

void bb_evaluate_relief(bb_sampler *sampler, const bb_patch *patch, const bb_relief_plan *plan, float *unused,
                        bb_relief *relief);

/* The planes that bb_evaluate_relief takes for any part of a patch. */
uint32_t bb_relief_planes(bb_sampler *sampler, const bb_patch *patch, const bb_relief_plan *plan);

/* Fills the relief's unused plane with the depth of water above each sample. */
void bb_evaluate_water_depths(const bb_sampler *sampler, const bb_patch *patch, const bb_relief *relief);

#endif
