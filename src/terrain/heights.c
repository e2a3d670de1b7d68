#include "terrain/heights.h"

void bb_evaluate_heights(const bb_state *state, const bb_patch *patch, float *out) {
    state->kernels.noise->evaluate(&state->active->height, patch, out);
}

bb_relief bb_evaluate_bordered(const bb_state *state, const bb_patch *patch, double spacing, float *unused) {
    const uint32_t pitch = patch->width + 2;
    const bb_patch bordered = {patch->x - 1,      patch->z - 1, pitch,
                               patch->height + 2, true,         patch->reach + 2 * spacing};
    bb_evaluate_heights(state, &bordered, unused);
    const float *center = unused + pitch + 1;
    return (bb_relief){center, {center - 1, center + 1, center - pitch, center + pitch}, pitch};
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

bb_relief bb_evaluate_shifted(const bb_state *state, const bb_patch *patch, double spacing, float *unused) {
    float *sides[4];
    for (uint32_t side = 0; side < 4; side++) {
        const bool is_along_x = side < 2;
        double moved[BB_PATCH_MAX_POINTS + BB_MAX_LANES];
        shift(is_along_x ? patch->x : patch->z, is_along_x || !patch->is_grid ? patch->width : patch->height,
              spacing, side % 2 ? 1.0 : -1.0, moved);
        bb_patch shifted = *patch;
        *(is_along_x ? &shifted.x : &shifted.z) = moved;
        shifted.reach += 2 * spacing;
        sides[side] = bb_take_plane(&unused, patch);
        bb_evaluate_heights(state, &shifted, sides[side]);
    }
    bb_evaluate_heights(state, patch, unused);
    return (bb_relief){unused, {sides[0], sides[1], sides[2], sides[3]}, patch->width};
}
