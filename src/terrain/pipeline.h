/* The one fill pipeline. Each tile goes through up to three passes: geometry, surface and biome shares. */
#ifndef BB_TERRAIN_PIPELINE_H
#define BB_TERRAIN_PIPELINE_H

#include "terrain/heights.h"
#include "terrain/targets.h"

/* A running fill. It is most of the stack that a fill uses. */
typedef struct bb_fill {
    bb_workspace workspace;
    bb_block block;
    bb_sampler sampler;
    const bb_kernels *kernels;
    const bb_definition *zone;
    const bb_target *targets;
    const uint32_t *palette;
    const bb_samples *samples;
    bb_writer geometry, surface, shares;
    bool has_beds;       /* River or lake beds may reach the present tile. */
    float *height_range; /* Widened to hold every height, unless it is NULL. */
} bb_fill;

/* Refuses samples for which the host's callback gives a value out of range. */
bb_result bb_check_biome_map(const bb_state *state, const bb_samples *samples, bb_error *error);

/* `height_range` may be NULL. */
void bb_run_fill(const bb_request *request, const bb_samples *samples, float height_range[2]);

/* Whether the heights at a spacing around each sample are those of other samples. */
static inline bool bb_is_grid_step(const bb_samples *samples, double spacing) {
    return samples->is_grid && samples->grid.step == spacing;
}

/* Positions, heights, normals, water depths and grid coordinates. */
void bb_fill_geometry(bb_fill *fill, const bb_tile *tile);

/* Weights, indices and tints. */
void bb_fill_surface(bb_fill *fill, const bb_tile *tile);

/* The same where more than four materials may meet. It takes a tile that fits bb_mixing_planes. */
uint32_t bb_mixing_planes(const bb_fill *fill);
void bb_mix_surface(bb_fill *fill, const bb_tile *tile);

/* Empty slots, on planes from `*unused`. */
bb_slots bb_take_slots(const bb_plane_kernels *planes, const bb_patch *patch, float **unused);

void bb_clear_palette_weights(const bb_fill *fill, const bb_tile *tile);

/* Writes one material's weights if the palette has it. `total` is a plane that starts at zero. */
void bb_write_palette_weights(bb_fill *fill, const bb_tile *tile, uint32_t material, const float *weights,
                              float *total);

/* Biome indices and shares. */
void bb_fill_shares(bb_fill *fill, const bb_tile *tile);

#endif
