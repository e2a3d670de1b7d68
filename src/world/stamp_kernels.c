#include "base/simd/exact_math.h"
#include "world/effects.h"

BB_INLINE vf distance_from_core(const bb_mark *mark, vf world_x, vf world_z, vf *along) {
    const vf zero = vf_splat(0.0f), axis_x = vf_splat(mark->axis_x), axis_z = vf_splat(mark->axis_z);
    const vf across = vf_sub(vf_mul(world_z, axis_x), vf_mul(world_x, axis_z));
    *along = vf_dot(world_x, axis_x, world_z, axis_z);
    const vf x = vf_max(vf_offset(vf_abs(*along), -mark->half_x), zero),
             z = vf_max(vf_offset(vf_abs(across), -mark->half_z), zero);
    return vf_sqrt(vf_flush(vf_dot(x, x, z, z)));
}

BB_INLINE vf offsets_from(const double *places, double center) {
    return vf_from_double(vd_sub(vd_load(places), vd_splat(center)));
}

/* Lanes past the end of a row fall on the next one, so they are put too far away for anything to reach. */
BB_INLINE vf offsets_along_x(const bb_patch *patch, size_t column, double center) {
    static const uint32_t lanes[BB_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vf_select(vi_less(vi_load(lanes), vi_splat(patch->width - (uint32_t)column)),
                     offsets_from(patch->x + column, center), vf_splat(1e12f));
}

static bool clip_points(const bb_area *area, const bb_patch *points, bb_mark_window *window) {
    const double center_x = 0.5 * (area->min_x + area->max_x), center_z = 0.5 * (area->min_z + area->max_z);
    const float half_x = (float)(area->max_x - center_x), half_z = (float)(area->max_z - center_z);
    uint32_t first = UINT32_MAX, end = 0;
    for (uint32_t i = 0; i < points->width; i += LANES) {
        const vf outside = vf_max(vf_offset(vf_abs(offsets_from(points->x + i, center_x)), -half_x),
                                  vf_offset(vf_abs(offsets_from(points->z + i, center_z)), -half_z));
        if (vm_lanes(vf_is_positive(outside)) == ALL_LANES) continue;
        first = BB_MIN(first, i);
        end = BB_MIN(i + LANES, points->width);
    }
    window->column = first;
    window->width = end - first;
    return end > 0;
}

BB_INLINE void combine_as(const bb_mark shape, const bb_patch patch, const bb_mark_window window,
                          const bb_effect planes, bool has_heights) {
    const float steepness = -1.0f / BB_MAX(shape.fade, 1e-6f),
                inverse_core = 1.0f / (shape.radius + 0.25f * shape.fade + 0.01f);
    for (size_t i = window.column; i < window.column + window.width; i += LANES) {
        const vf world_x = offsets_along_x(&patch, i, shape.center_x);
        for (size_t j = window.row; j < window.row + window.height; j++) {
            const size_t at = j * patch.width + i;
            const vf world_z = patch.is_grid ? vf_splat((float)(patch.z[j] - shape.center_z))
                                             : offsets_from(patch.z + i, shape.center_z);
            vf along;
            const vf distance = distance_from_core(&shape, world_x, world_z, &along);
            const vf strength = vf_flush(
                vf_smoothstep(vf_offset(vf_scale(vf_offset(distance, -shape.radius), steepness), 1.0f)));
            vf_store(planes.strength + at, vf_max(vf_load(planes.strength + at), strength));
            if (!has_heights) continue;

            /* Taking the nearest piece's height would leave a step on the inside of every bend. */
            const vf influence =
                vf_div(strength, vf_square(vf_offset(vf_square(vf_scale(distance, inverse_core)), 1.0f)));
            const vf level = vf_mul(influence, vf_offset(vf_scale(along, shape.grade), shape.height));
            vf_store(planes.influence + at, vf_add(vf_load(planes.influence + at), influence));
            vf_store(planes.heights + at, vf_add(vf_load(planes.heights + at), level));
        }
    }
}

static void combine(const bb_mark *mark, const bb_patch *patch, const bb_mark_window *window,
                    const bb_effect *effect) {
    if (effect->influence)
        combine_as(*mark, *patch, *window, *effect, true);
    else
        combine_as(*mark, *patch, *window, *effect, false);
}

static void move_ground(const bb_mark *stamp, const bb_effect *planes, float *ground) {
    const bb_mark mark = *stamp;
    const bb_effect effect = *planes;
    for (size_t i = effect.first; i < effect.end; i += LANES) {
        vf target = mark.raster ? vf_load(effect.heights + i) : vf_splat(mark.height);
        if (mark.is_spline) {
            const vf influence = vf_max(vf_load(effect.influence + i), vf_splat(0x1p-60f));
            target = vf_clamp(vf_div(vf_load(effect.heights + i), influence), mark.lowest, mark.highest);
        }
        const vf share = vf_scale(vf_load(effect.strength + i), mark.leveling);
        const vf kept = mark.is_offset ? vf_splat(1.0f) : vf_sub(vf_splat(1.0f), share);
        /* Adding zero makes every zero positive. */
        vf_store(ground + i, vf_offset(vf_dot(vf_load(ground + i), kept, target, share), 0.0f));
    }
}

const bb_stamp_kernels BB_KERNELS_NAME(bb_stamp_kernels) = {clip_points, combine, move_ground};
