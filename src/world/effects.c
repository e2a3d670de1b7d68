#include "world/effects.h"

static bool has_any_within(const double *values, uint32_t count, double low, double high) {
    bool has_any = false;
    for (uint32_t i = 0; i < count; i++) has_any |= (values[i] >= low) & (values[i] <= high);
    return has_any;
}

/* Narrows a grid to the rows that a mark can reach. False if it reaches no sample at all. */
static bool clip_to_mark(const bb_mark *mark, bb_patch *patch, uint32_t *first_row) {
    const bb_area area = bb_mark_area(mark);
    *first_row = 0;
    if (!has_any_within(patch->x, patch->width, area.min_x, area.max_x)) return false;
    if (!patch->is_grid) return has_any_within(patch->z, patch->width, area.min_z, area.max_z);
    uint32_t end = patch->height;
    while (*first_row < end && patch->z[*first_row] < area.min_z) ++*first_row;
    while (*first_row < end && patch->z[end - 1] > area.max_z) end--;
    *patch = bb_patch_part(patch, 0, *first_row, patch->width, end - *first_row);
    return patch->height > 0;
}

/* Takes the query past its current stamp. False, with the planes unset, if that reaches no sample. */
static bool take_stamp(const bb_stamp_kernels *kernels, bb_mark_query *query, const bb_patch *patch,
                       const bb_effect *effect) {
    bool has_effect = false;
    for (const uint64_t id = query->mark->stamp_id; query->mark && query->mark->stamp_id == id;
         bb_marks_advance(query)) {
        bb_patch rows = *patch;
        uint32_t first_row;
        if (!clip_to_mark(query->mark, &rows, &first_row)) continue;
        bb_effect part = *effect;
        float **const sums[3] = {&part.strength, &part.heights, &part.influence};
        for (size_t i = 0; i < 3 && *sums[i]; i++) {
            if (!has_effect) memset(*sums[i], 0, bb_plane_span(bb_patch_count(patch)) * sizeof(float));
            *sums[i] += first_row * patch->width;
        }
        has_effect = true;
        bb_patch_offsets(&rows, query->mark->center_x, query->mark->center_z, part.along_x, part.along_z);
        kernels->combine(query->mark, &part, bb_patch_count(&rows));
    }
    return has_effect;
}

static bb_effect take_strength_planes(float **unused, const bb_patch *patch) {
    bb_effect effect = {0};
    effect.strength = bb_take_plane(unused, patch);
    effect.along_x = bb_take_plane(unused, patch);
    effect.along_z = bb_take_plane(unused, patch);
    return effect;
}

void bb_stamp_heights(const bb_stamp_kernels *kernels, const bb_stamp_set *set, const bb_patch *patch,
                      float *ground, float *unused) {
    bb_mark_query query;
    bb_marks_begin(&query, set, bb_patch_area(patch), bb_mark_moves_ground);
    if (!query.mark) return;
    bb_effect effect = take_strength_planes(&unused, patch);
    effect.heights = bb_take_plane(&unused, patch);
    effect.influence = bb_take_plane(&unused, patch);
    while (query.mark) {
        const bb_mark *mark = query.mark;
        if (!take_stamp(kernels, &query, patch, &effect)) continue;
        if (mark->raster) bb_sample_raster(mark->raster, patch, effect.strength, effect.heights);
        kernels->move_ground(mark, &effect, bb_patch_count(patch), ground);
    }
}

bool bb_take_zone_strength(const bb_stamp_kernels *kernels, bb_mark_query *query, const bb_patch *patch,
                           float *planes) {
    const bb_raster_data *raster = query->mark->raster;
    const bb_effect effect = take_strength_planes(&planes, patch);
    if (!take_stamp(kernels, query, patch, &effect)) return false;
    if (!raster) return true;
    bb_sample_raster(raster, patch, effect.strength, effect.along_x);
    for (uint32_t i = 0, count = bb_patch_count(patch); i < count; i++)
        effect.strength[i] *= effect.along_x[i];
    return true;
}
