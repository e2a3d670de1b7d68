/* The height of the ground, and the heights around a sample that give its normal. */
#ifndef BB_TERRAIN_HEIGHTS_H
#define BB_TERRAIN_HEIGHTS_H

#include "terrain/sampler.h"

/* The most planes that evaluating heights takes, its own included. */
#define BB_HEIGHT_PLANES 8u

/* The planes that it takes for any patch within an area. */
uint32_t bb_height_planes(bb_sampler *sampler, bb_area area);

/* Fills the plane `out`, and spoils the workspace after it. */
void bb_evaluate_heights(bb_sampler *sampler, const bb_patch *patch, float *out);

/* Heights whose rows stand `pitch` apart. */
typedef struct bb_relief {
    const float *center;
    bb_height_ring ring;
    uint32_t pitch;
    float *unused; /* Room for one more plane of that pitch. */
} bb_relief;

/* How the heights around the samples are found. The bits are the same either way. */
typedef enum bb_relief_kind {
    BB_RELIEF_CENTER,   /* They are not. */
    BB_RELIEF_BORDERED, /* For a tile's grid whose step is the spacing: one patch, a sample larger all round.
                         */
    BB_RELIEF_SHIFTED,  /* For any patch: four more patches, and so four more planes. */
    BB_RELIEF_FORWARD   /* The same, but only to the right and the front. */
} bb_relief_kind;

bb_relief bb_evaluate_relief(bb_sampler *sampler, const bb_patch *patch, bb_relief_kind kind, double spacing,
                             float *unused);

/* The planes that bb_evaluate_relief takes for any part of a patch. */
uint32_t bb_relief_planes(bb_sampler *sampler, const bb_patch *patch, bb_relief_kind kind, double spacing);

/* Fills the relief's unused plane with the depth of water above each sample. */
void bb_evaluate_water_depths(const bb_sampler *sampler, const bb_patch *patch, const bb_relief *relief);

#endif
