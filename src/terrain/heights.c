#include "terrain/heights.h"

uint32_t bb_height_planes(bb_sampler *sampler, bb_area area) {
    return bb_only_biome(sampler, area) && !bb_is_stamped(sampler->state, area, bb_mark_moves_ground)
               ? 1
               : BB_HEIGHT_PLANES;
}

static BB_NOINLINE void blend_biomes(bb_sampler *sampler, const bb_patch *patch, float *out, float *unused) {
    const bb_plane_kernels *planes = sampler->state->kernels.planes;
    bb_biome_walk walk;
    planes->set(out, 0.0f, bb_patch_count(patch));
    for (bb_biomes_begin(&walk, sampler, patch, &unused); walk.biome; bb_biomes_advance(&walk)) {
        bb_evaluate_for_biome(&walk, &walk.biome->height, patch, unused);
        planes->add_product(out, unused, walk.share, walk.count);
    }
}

void bb_evaluate_heights(bb_sampler *sampler, const bb_patch *patch, float *out) {
    const bb_state *state = sampler->state;
    const bb_definition *biome = state->world ? bb_only_biome(sampler, bb_patch_area(patch)) : state->biome;
    float *unused = out + bb_plane_span(bb_patch_count(patch));
    if (biome)
        state->kernels.noise->evaluate(&biome->height, patch, out);
    else
        blend_biomes(sampler, patch, out, unused);
    if (state->stamps) bb_stamp_heights(state->kernels.stamps, state->stamps, patch, out, unused);
}

/* Goes from the nearest multiple of the spacing to the next, so that a sample on a grid of that step
 * gets exactly the grid's own neighbour, which adding the spacing would not always give. */
static void shift(const double *from, uint32_t count, double spacing, double direction, double *to) {
    for (uint32_t i = 0; i < count; i++) {
        const double multiple = (from[i] / spacing + 0x1.8p52) - 0x1.8p52;
        to[i] = (multiple + direction) * spacing + (from[i] - multiple * spacing);
    }
    for (uint32_t i = count; i < count + BB_MAX_LANES; i++) to[i] = from[0];
}

static BB_NOINLINE bb_height_ring evaluate_shifted(bb_sampler *sampler, const bb_patch *patch, double spacing,
                                                   float **unused) {
    float *sides[4];
    for (uint32_t side = 0; side < 4; side++) {
        const bool is_along_x = side < 2;
        double moved[BB_PATCH_MAX_POINTS + BB_MAX_LANES];
        shift(is_along_x ? patch->x : patch->z, is_along_x || !patch->is_grid ? patch->width : patch->height,
              spacing, side % 2 ? 1.0 : -1.0, moved);
        bb_patch shifted = *patch;
        *(is_along_x ? &shifted.x : &shifted.z) = moved;
        shifted.reach += 2 * spacing;
        sides[side] = bb_take_plane(unused, patch);
        bb_evaluate_heights(sampler, &shifted, sides[side]);
    }
    return (bb_height_ring){sides[0], sides[1], sides[2], sides[3]};
}

bb_relief bb_evaluate_relief(bb_sampler *sampler, const bb_patch *patch, bb_relief_kind kind, double spacing,
                             float *unused) {
    bb_patch whole = *patch;
    bb_relief relief = {0};
    if (kind == BB_RELIEF_SHIFTED) relief.ring = evaluate_shifted(sampler, patch, spacing, &unused);
    if (kind == BB_RELIEF_BORDERED)
        whole = (bb_patch){patch->x - 1,      patch->z - 1, patch->width + 2,
                           patch->height + 2, true,         patch->reach + 2 * spacing};
    float *heights = bb_take_plane(&unused, &whole);
    bb_evaluate_heights(sampler, &whole, heights);
    relief.pitch = whole.width;
    relief.unused = unused;
    relief.center = heights;
    if (kind == BB_RELIEF_BORDERED) {
        const float *center = relief.center = heights + relief.pitch + 1;
        relief.ring = (bb_height_ring){center - 1, center + 1, center - relief.pitch, center + relief.pitch};
    }
    return relief;
}

uint32_t bb_relief_planes(bb_sampler *sampler, const bb_patch *patch, bb_relief_kind kind, double spacing) {
    const bb_area area = bb_area_widened(bb_patch_area(patch), kind == BB_RELIEF_CENTER ? 0.0 : 2 * spacing);
    return bb_height_planes(sampler, area) + (kind == BB_RELIEF_SHIFTED ? 4 : 0);
}

void bb_evaluate_water_depths(const bb_sampler *sampler, const bb_patch *patch, const bb_relief *relief) {
    const bb_world *world = sampler->state->world;
    const bool has_sea = world && world->source.has_sea;
    const float level = has_sea ? bb_flush_tiny(world->source.sea_level) : 0.0f;
    for (size_t i = 0, count = (size_t)(patch->height - 1) * relief->pitch + patch->width; i < count; i++)
        relief->unused[i] = has_sea && level > relief->center[i] ? level - relief->center[i] : 0.0f;
}
