/* The height of the ground: the biomes' blended, then stamps, then water. */
#ifndef BB_TERRAIN_HEIGHTS_H
#define BB_TERRAIN_HEIGHTS_H

#include "terrain/blend.h"

/* The most planes that evaluating heights takes, its own included. */
#define BB_HEIGHT_PLANES (BB_BLEND_PLANES + 3u)

/* The planes that it takes for any patch within an area. */
uint32_t bb_height_planes(bb_sampler *sampler, bb_area area);

/* Fills the plane `out`, and spoils the workspace after it. */
void bb_evaluate_heights(bb_sampler *sampler, const bb_patch *patch, float *out);

/* The same for a patch whose blend is known. Where one biome has it all, `unused` follows `out`. */
void bb_blend_heights(const bb_sampler *sampler, const bb_blend *blend, const bb_patch *patch, float *out,
                      float *unused);

typedef enum bb_side { BB_SIDE_RIGHT, BB_SIDE_FRONT, BB_SIDE_LEFT, BB_SIDE_BACK } bb_side;

static inline bool bb_is_along_x(bb_side side) { return side == BB_SIDE_RIGHT || side == BB_SIDE_LEFT; }

/* Moves coordinates along a side's axis by `spacing` toward it, and pads them. */
void bb_shift_places(const double *from, uint32_t count, double spacing, bb_side side, double *to);

/* As bb_evaluate_heights, at `spacing` to one side of each sample. */
void bb_evaluate_heights_beside(bb_sampler *sampler, const bb_patch *patch, bb_side side, double spacing,
                                float *out);

#endif
