#include "terrain/relief.h"

#include <float.h>

static uint32_t side_count(const bb_relief_plan *plan) {
    return plan->kind == BB_RELIEF_SHIFTED ? 4 : plan->kind == BB_RELIEF_FORWARD ? 2 : 0;
}

/* Finds the blend of a patch that holds the samples, and its heights. False if there is no use for those. */
static bool survey(bb_sampler *sampler, const bb_patch *patch, bb_height_use use, bb_relief *relief) {
    bb_find_blend(sampler, patch, &relief->unused, &relief->blend);
    relief->after_blend = relief->after_front = relief->unused;
    if (use < (relief->blend.has_rules ? BB_HEIGHTS_FOR_RULES : BB_HEIGHTS_FOR_OUTPUT)) return false;
    float *heights = bb_take_plane(&relief->unused, patch);
    bb_blend_heights(sampler, &relief->blend, patch, heights, relief->unused);
    relief->center = heights + relief->first;
    relief->after_front = relief->unused;
    return true;
}

/* The sides' planes follow the center's, `span` apart. */
static void point_at_sides(bb_relief *relief, uint32_t sides, size_t span) {
    const float **const ring[4] = {&relief->ring.right, &relief->ring.front, &relief->ring.left,
                                   &relief->ring.back};
    for (size_t side = 0; side < sides; side++) *ring[side] = relief->center + (side + 1) * span;
}

/* A few points leave most lanes idle, so all their sides go in one patch. */
static BB_NOINLINE void survey_few(bb_sampler *sampler, const bb_patch *patch, const bb_relief_plan *plan,
                                   bb_relief *relief) {
    const uint32_t count = patch->width, sides = side_count(plan);
    double places[2][5 * BB_FEW_POINTS + BB_MAX_LANES];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double *from = axis ? patch->z : patch->x;
        for (uint32_t i = 0; i < count; i++) places[axis][i] = from[i];
        for (bb_side side = BB_SIDE_RIGHT; (uint32_t)side < sides; side++) {
            double *to = places[axis] + (size_t)(side + 1) * count;
            if (bb_is_along_x(side) == (axis == 0))
                bb_shift_places(from, count, plan->spacing, side, to);
            else
                memcpy(to, from, (count + BB_MAX_LANES) * sizeof *from);
        }
    }
    const bb_patch all = {places[0], places[1], (sides + 1) * count,
                          1,         false,     patch->reach + 2 * plan->spacing};
    if (!survey(sampler, &all, plan->use, relief)) return;
    point_at_sides(relief, sides, count);
    relief->unused += BB_MAX_LANES;
}

static void survey_bordered(bb_sampler *sampler, const bb_patch *patch, const bb_relief_plan *plan,
                            bb_relief *relief) {
    const uint32_t pitch = relief->pitch = patch->width + 2;
    const bb_patch whole = {patch->x - 1,      patch->z - 1, pitch,
                            patch->height + 2, true,         patch->reach + 2 * plan->spacing};
    relief->first = pitch + 1;
    if (!survey(sampler, &whole, plan->use, relief)) return;
    const float *center = relief->center;
    relief->ring = (bb_height_ring){center - 1, center + 1, center - pitch, center + pitch};
}

void bb_evaluate_relief(bb_sampler *sampler, const bb_patch *patch, const bb_relief_plan *plan, float *unused,
                        bb_relief *relief) {
    const uint32_t sides = side_count(plan);
    relief->first = 0;
    relief->pitch = patch->width;
    relief->center = NULL;
    relief->ring = (bb_height_ring){0};
    relief->unused = unused;
    if (plan->kind == BB_RELIEF_BORDERED) {
        survey_bordered(sampler, patch, plan, relief);
    } else if (sides > 0 && !patch->is_grid && patch->width <= BB_FEW_POINTS) {
        survey_few(sampler, patch, plan, relief);
    } else if (survey(sampler, patch, plan->use, relief)) {
        for (bb_side side = BB_SIDE_RIGHT; (uint32_t)side < sides; side++) {
            bb_evaluate_heights_beside(sampler, patch, side, plan->spacing,
                                       bb_take_plane(&relief->unused, patch));
            if (side == BB_SIDE_FRONT) relief->after_front = relief->unused;
        }
        point_at_sides(relief, sides, bb_plane_span(bb_patch_count(patch)));
    }
}

uint32_t bb_relief_planes(bb_sampler *sampler, const bb_patch *patch, const bb_relief_plan *plan) {
    const bb_area area =
        bb_area_widened(bb_patch_area(patch), plan->kind == BB_RELIEF_CENTER ? 0.0 : 2 * plan->spacing);
    const uint32_t sides = side_count(plan);
    return bb_height_planes(sampler, area) + sides +
           (sides > 0 && !bb_only_biome(sampler, area) ? BB_SURROUNDINGS_PLANES : 0);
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
