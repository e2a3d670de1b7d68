/* The one fill pipeline. The relief of each part of a tile is found once, and up to three passes read it:
 * geometry, surface and biome shares. */
#ifndef BB_TERRAIN_PIPELINE_H
#define BB_TERRAIN_PIPELINE_H

#include "terrain/relief.h"
#include "terrain/targets.h"

/* A running fill. */
typedef struct bb_fill {
    bb_block block;
    bb_sampler sampler;
    const bb_kernels *kernels;
    const bb_request *request;
    const bb_target *targets;
    const bb_samples *samples;
    bb_writers writers;
    bb_relief_plan plan;
    float *workspace, *workspace_end;
    float *height_range; /* Widened to hold every height, unless it is NULL. */

    /* The present tile. */
    bool has_beds; /* River or lake beds may reach it. */
    bb_area_query nearby_marks;

    /* The present part. The surface and the shares cut it into pieces that fit what its relief leaves. */
    const bb_tile *part;
    bb_relief relief;
    float *unused;
} bb_fill;

/* How far a piece's first sample lies from the part's, in the relief's planes. */
static inline size_t bb_offset_in_part(const bb_fill *fill, const bb_tile *piece) {
    return (size_t)(piece->first_row - fill->part->first_row) * fill->relief.pitch +
           (piece->first_column - fill->part->first_column);
}

/* A piece's own blend, on planes from `*unused`. */
static inline void bb_blend_of_piece(const bb_fill *fill, const bb_tile *piece, float **unused,
                                     bb_blend *blend) {
    bb_crop_blend(&fill->relief.blend, fill->relief.first + bb_offset_in_part(fill, piece),
                  fill->relief.pitch, &piece->patch, unused, blend);
}

/* Visits a piece, or the whole part, in pieces for which `planes` planes fit after `fill->unused`. */
static inline void bb_visit_pieces(const bb_fill *fill, const bb_tile *tile, uint32_t width, uint32_t planes,
                                   bb_tile_visitor *visit, void *user) {
    bb_visit_parts(tile, (bb_part_limits){width, planes, 0, (uint32_t)(fill->workspace_end - fill->unused)},
                   visit, user);
}

static inline bool bb_shows_variant(const bb_fill *fill, const bb_material *material) {
    return fill->targets[BB_TEXTURES].data && material->variant_texture != material->texture;
}

/* What the stream of material indices is given. */
static inline uint32_t bb_material_number(const bb_request *request, const bb_material *material) {
    return request->numbers_by_rank
               ? request->state->catalog.owners[material->owner_index].rank * (uint32_t)BB_LAYER_COUNT +
                     material->layer
               : bb_material_index(material);
}

/* Refuses samples for which the host's callback gives a value out of range. */
bb_result bb_check_biome_map(const bb_state *state, const bb_samples *samples, bb_error *error);

/* `height_range` may be NULL. */
void bb_run_fill(const bb_request *request, const bb_samples *samples, float height_range[2]);

/* Positions, heights, normals, water depths and grid coordinates. */
void bb_fill_geometry(bb_fill *fill);

/* Weights, indices and tints. */
void bb_fill_surface(bb_fill *fill);

/* Biome indices and shares. */
void bb_fill_shares(bb_fill *fill);

/* The surface of a piece where more than four materials may meet. Its blend lies before `unused`, and counts
 * among the planes. */
uint32_t bb_mixing_planes(const bb_fill *fill);
void bb_mix_surface(bb_fill *fill, const bb_tile *piece, const bb_blend *blend, bool is_stamped,
                    float *unused);

/* Unset slots, on planes from `*unused`. */
bb_slots bb_take_slots(const bb_patch *patch, float **unused);

void bb_clear_palette_weights(const bb_fill *fill, const bb_tile *tile);

/* Writes one material's weights if the palette has it. `total` is a plane that starts at zero. */
void bb_write_palette_weights(bb_fill *fill, const bb_tile *tile, uint32_t material, const float *weights,
                              float *total);

#endif
