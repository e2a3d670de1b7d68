#include "terrain/heights.h"

#include <float.h>

uint32_t bb_height_planes(bb_sampler *sampler, bb_area area) {
    return bb_only_biome(sampler, area) && !bb_is_stamped(sampler, area, bb_mark_moves_ground)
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
    if (sampler->stamps) bb_stamp_heights(state->kernels.stamps, sampler->stamps, patch, out, unused);
    if (state->water) bb_carve_patch(state, patch, patch->width, &(bb_carve_planes){.heights = out});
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

/* Sides are numbered right, front, left, back. */
static bb_relief make_relief(float *const planes[5], uint32_t side_count, uint32_t pitch, float *unused) {
    const bool is_whole = side_count == 4;
    return (bb_relief){planes[side_count],
                       {is_whole ? planes[2] : NULL, planes[0], is_whole ? planes[3] : NULL, planes[1]},
                       pitch,
                       unused};
}

static BB_NOINLINE bb_relief evaluate_shifted(bb_sampler *sampler, const bb_patch *patch, uint32_t side_count,
                                              double spacing, float *unused) {
    float *planes[5];
    for (uint32_t side = 0; side <= side_count; side++) {
        const bool is_along_x = side % 2 == 0;
        double moved[BB_PATCH_MAX_POINTS + BB_MAX_LANES];
        bb_patch shifted = *patch;
        shifted.reach += 2 * spacing;
        if (side < side_count) {
            shift(is_along_x ? patch->x : patch->z,
                  is_along_x || !patch->is_grid ? patch->width : patch->height, spacing,
                  side < 2 ? 1.0 : -1.0, moved);
            *(is_along_x ? &shifted.x : &shifted.z) = moved;
        }
        bb_evaluate_heights(sampler, &shifted, planes[side] = bb_take_plane(&unused, patch));
    }
    return make_relief(planes, side_count, patch->width, unused);
}

enum { FEW_POINTS = 8 };

/* A few points leave most lanes idle, so all their sides go in one patch. */
static BB_NOINLINE bb_relief evaluate_few(bb_sampler *sampler, const bb_patch *patch, uint32_t side_count,
                                          double spacing, float *unused) {
    const uint32_t count = patch->width;
    double places[2][5 * FEW_POINTS + BB_MAX_LANES];
    float *planes[5];
    for (uint32_t side = 0; side <= side_count; side++) {
        planes[side] = unused + side * count;
        for (uint32_t axis = 0; axis < 2; axis++) {
            const double *from = axis ? patch->z : patch->x;
            if (side < side_count && side % 2 == axis)
                shift(from, count, spacing, side < 2 ? 1.0 : -1.0, places[axis] + side * count);
            else
                memcpy(places[axis] + side * count, from, (count + BB_MAX_LANES) * sizeof *from);
        }
    }
    const bb_patch all = {places[0], places[1], (side_count + 1) * count,
                          1,         false,     patch->reach + 2 * spacing};
    bb_evaluate_heights(sampler, &all, bb_take_plane(&unused, &all));
    return make_relief(planes, side_count, count, unused + BB_MAX_LANES);
}

bb_relief bb_evaluate_relief(bb_sampler *sampler, const bb_patch *patch, bb_relief_kind kind, double spacing,
                             float *unused) {
    if (kind == BB_RELIEF_SHIFTED || kind == BB_RELIEF_FORWARD)
        return (!patch->is_grid && patch->width <= FEW_POINTS ? evaluate_few : evaluate_shifted)(
            sampler, patch, kind == BB_RELIEF_SHIFTED ? 4 : 2, spacing, unused);
    if (kind == BB_RELIEF_CENTER) {
        float *heights = bb_take_plane(&unused, patch);
        bb_evaluate_heights(sampler, patch, heights);
        return (bb_relief){.center = heights, .pitch = patch->width, .unused = unused};
    }
    const uint32_t pitch = patch->width + 2;
    const bb_patch whole = {patch->x - 1,      patch->z - 1, pitch,
                            patch->height + 2, true,         patch->reach + 2 * spacing};
    float *heights = bb_take_plane(&unused, &whole);
    const float *center = heights + pitch + 1;
    bb_evaluate_heights(sampler, &whole, heights);
    return (bb_relief){center, {center - 1, center + 1, center - pitch, center + pitch}, pitch, unused};
}

uint32_t bb_relief_planes(bb_sampler *sampler, const bb_patch *patch, bb_relief_kind kind, double spacing) {
    const bb_area area = bb_area_widened(bb_patch_area(patch), kind == BB_RELIEF_CENTER ? 0.0 : 2 * spacing);
    return bb_height_planes(sampler, area) + (kind == BB_RELIEF_SHIFTED   ? 4
                                              : kind == BB_RELIEF_FORWARD ? 2
                                                                          : 0);
}

void bb_evaluate_water_depths(const bb_sampler *sampler, const bb_patch *patch, const bb_relief *relief) {
    const bb_world *world = sampler->state->world;
    const bool has_sea = world && world->source.has_sea;
    const float level = has_sea ? bb_flush_tiny(world->source.sea_level) : -FLT_MAX;
    const size_t count = (size_t)(patch->height - 1) * relief->pitch + patch->width;
    const float *heights = relief->center;
    float *depths = relief->unused;
    for (size_t i = 0; i < count; i++) depths[i] = level;
    if (sampler->state->water)
        bb_carve_patch(sampler->state, patch, relief->pitch,
                       &(bb_carve_planes){.surfaces = depths, .carved = heights});
    for (size_t i = 0; i < count; i++) depths[i] = depths[i] > heights[i] ? depths[i] - heights[i] : 0.0f;
}
