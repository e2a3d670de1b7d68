#include "world/effects.h"

static void take_stamp(const bb_stamp_kernels *kernels, bb_mark_query *query, const bb_patch *patch,
                       const bb_effect *effect) {
    for (const bb_mark *first = query->mark; query->mark && query->mark->stamp_id == first->stamp_id;
         bb_marks_advance(query)) {
        bb_patch_offsets(patch, query->mark->center_x, query->mark->center_z, effect->along_x,
                         effect->along_z);
        kernels->combine(query->mark, effect, query->mark == first, bb_patch_count(patch));
    }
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
        take_stamp(kernels, &query, patch, &effect);
        if (mark->raster) bb_sample_raster(mark->raster, patch, effect.strength, effect.heights);
        kernels->move_ground(mark, &effect, bb_patch_count(patch), ground);
    }
}

void bb_take_zone_strength(const bb_stamp_kernels *kernels, bb_mark_query *query, const bb_patch *patch,
                           float *planes) {
    const bb_raster_data *raster = query->mark->raster;
    const bb_effect effect = take_strength_planes(&planes, patch);
    take_stamp(kernels, query, patch, &effect);
    if (!raster) return;
    bb_sample_raster(raster, patch, effect.strength, effect.along_x);
    for (uint32_t i = 0, count = bb_patch_count(patch); i < count; i++)
        effect.strength[i] *= effect.along_x[i];
}
