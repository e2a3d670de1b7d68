#include "terrain/heights.h"

#include "terrain/focus.h"

uint32_t bb_height_planes(bb_sampler *sampler, bb_area area) {
    if (!bb_only_biome(sampler, area)) return BB_HEIGHT_PLANES;
    return bb_is_stamped(sampler, area, bb_mark_moves_ground) ? 1 + BB_EFFECT_PLANES : 1;
}

static BB_NOINLINE void blend_biomes(const bb_blend *blend, const bb_patch *patch, float *out,
                                     float *unused) {
    const bb_kernels *kernels = &blend->state->kernels;
    kernels->planes->set(out, 0.0f, bb_patch_count(patch));
    for (bb_biome_walk walk = bb_walk_biomes(blend, patch, &unused); bb_next_biome(&walk);) {
        bb_focus focus;
        bb_focus_on(&focus, kernels, patch, walk.share, BB_NOISE_POINT_COST);
        bb_evaluate_in_focus(&focus, &walk.biome->height, unused);
        kernels->planes->add_product(out, unused, walk.share, walk.count);
    }
}

void bb_blend_heights(const bb_sampler *sampler, const bb_blend *blend, const bb_patch *patch, float *out,
                      float *unused) {
    const bb_state *state = sampler->state;
    if (blend->only)
        state->kernels.noise->evaluate(&blend->only->height, patch, out);
    else
        blend_biomes(blend, patch, out, unused);
    if (sampler->stamps.set) bb_stamp_heights(state->kernels.stamps, &sampler->stamps, patch, out, unused);
    if (state->water) bb_carve_patch(state, patch, patch->width, &(bb_carve_planes){.heights = out});
}

void bb_evaluate_heights(bb_sampler *sampler, const bb_patch *patch, float *out) {
    float *unused = out + bb_plane_span(bb_patch_count(patch));
    bb_blend blend;
    bb_find_blend(sampler, patch, &unused, &blend);
    bb_blend_heights(sampler, &blend, patch, out, unused);
}

/* Goes from the nearest multiple of the spacing to the next, so that a sample on a grid of that step
 * gets exactly the grid's own neighbour, which adding the spacing would not always give. */
void bb_shift_places(const double *from, uint32_t count, double spacing, bb_side side, double *to) {
    const double direction = side < BB_SIDE_LEFT ? 1.0 : -1.0;
    for (uint32_t i = 0; i < count; i++) {
        const double multiple = (from[i] / spacing + 0x1.8p52) - 0x1.8p52;
        to[i] = (multiple + direction) * spacing + (from[i] - multiple * spacing);
    }
    for (uint32_t i = count; i < count + BB_MAX_LANES; i++) to[i] = from[0];
}

BB_NOINLINE void bb_evaluate_heights_beside(bb_sampler *sampler, const bb_patch *patch, bb_side side,
                                            double spacing, float *out) {
    double moved[BB_PATCH_MAX_POINTS + BB_MAX_LANES];
    bb_patch shifted = *patch;
    shifted.reach += 2 * spacing;
    const double **axis = bb_is_along_x(side) ? &shifted.x : &shifted.z;
    bb_shift_places(*axis, bb_is_along_x(side) || !patch->is_grid ? patch->width : patch->height, spacing,
                    side, moved);
    *axis = moved;
    bb_evaluate_heights(sampler, &shifted, out);
}
