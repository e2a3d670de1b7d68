#include "terrain/focus.h"

void bb_focus_on(bb_focus *focus, const bb_kernels *kernels, const bb_patch *patch, const float *wanted,
                 uint32_t point_cost) {
    const uint32_t count = bb_patch_count(patch);
    const uint32_t most = patch->is_grid ? BB_MIN(count / point_cost, BB_PATCH_MAX_POINTS)
                                         : count - BB_MIN(count, BB_MAX_LANES);
    const uint32_t listed = kernels->planes->count_positive(wanted, count);
    focus->kernels = kernels;
    focus->whole = patch;
    focus->wanted = wanted;
    focus->is_gathered = listed <= most;
    focus->patch =
        focus->is_gathered ? (bb_patch){focus->x, focus->z, listed, 1, false, patch->reach} : *patch;
    if (!focus->is_gathered) return;
    for (uint32_t i = 0, found = 0; found < listed; i++) {
        focus->samples[found] = (uint16_t)i;
        found += wanted[i] > 0.0f;
    }
    for (uint32_t i = 0, row = 0; i < listed; i++) {
        const uint32_t sample = focus->samples[i];
        while (sample >= (row + 1) * patch->width) row++;
        focus->x[i] = patch->x[sample - row * patch->width];
        focus->z[i] = patch->z[patch->is_grid ? row : sample];
    }
    for (uint32_t i = listed; i < listed + BB_MAX_LANES; i++) {
        focus->x[i] = patch->x[0];
        focus->z[i] = patch->z[0];
    }
}

void bb_spread_focus(const bb_focus *focus, float *plane) {
    if (!focus->is_gathered) return;
    float values[BB_PATCH_MAX_POINTS];
    memcpy(values, plane, focus->patch.width * sizeof *plane);
    memset(plane, 0, bb_plane_span(bb_patch_count(focus->whole)) * sizeof *plane);
    for (uint32_t i = 0; i < focus->patch.width; i++) plane[focus->samples[i]] = values[i];
}

void bb_evaluate_in_focus(const bb_focus *focus, const bb_noise_field *field, float *out) {
    focus->kernels->noise->evaluate_where(field, &focus->patch, focus->is_gathered ? NULL : focus->wanted,
                                          out);
    bb_spread_focus(focus, out);
}
