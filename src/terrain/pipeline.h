/* The one fill pipeline. Each tile goes through a geometry pass and a surface pass. */
#ifndef BB_TERRAIN_PIPELINE_H
#define BB_TERRAIN_PIPELINE_H

#include "terrain/targets.h"

/* A running fill. It is most of the stack that a fill uses. */
typedef struct bb_fill {
    bb_workspace workspace;
    bb_block block;
    const bb_state *state;
    const bb_kernels *kernels;
    const bb_definition *zone;
    const bb_target *targets;
    const bb_samples *samples;
    bb_writer geometry, surface;
    float *height_range; /* Widened to hold every height, unless it is NULL. */
} bb_fill;

/* `height_range` may be NULL. */
void bb_run_fill(const bb_request *request, const bb_samples *samples, float height_range[2]);

/* Positions, heights, normals and grid coordinates. */
void bb_fill_geometry(bb_fill *fill, const bb_tile *tile);

/* Weights, indices and tints. */
void bb_fill_surface(bb_fill *fill, const bb_tile *tile);

/* The same where more than four materials may meet. It takes a tile that fits BB_MIXING_PLANES. */
#define BB_MIXING_PLANES 30u
void bb_mix_surface(bb_fill *fill, const bb_tile *tile);

/* Whether any ground can have other materials than the ground beside it. */
bool bb_can_mix(const bb_state *state);

/* Whether that may be so within an area. */
bool bb_is_mixed(const bb_state *state, bb_area area);

#endif
