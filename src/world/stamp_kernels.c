#include "base/simd/exact_math.h"
#include "world/effects.h"

static void combine(const bb_mark *mark, const bb_effect *effect, uint32_t count) {
    const bb_mark shape = *mark;
    const bb_effect planes = *effect;
    const vf zero = vf_splat(0.0f), one = vf_splat(1.0f), axis_x = vf_splat(shape.axis_x),
             axis_z = vf_splat(shape.axis_z);
    const float steepness = -1.0f / BB_MAX(shape.fade, 1e-6f),
                inverse_core = 1.0f / (shape.radius + 0.25f * shape.fade + 0.01f);
    for (size_t i = 0; i < count; i += LANES) {
        const vf world_x = vf_load(planes.along_x + i), world_z = vf_load(planes.along_z + i);
        const vf along = vf_dot(world_x, axis_x, world_z, axis_z),
                 across = vf_sub(vf_mul(world_z, axis_x), vf_mul(world_x, axis_z));
        const vf x = vf_max(vf_offset(vf_abs(along), -shape.half_x), zero),
                 z = vf_max(vf_offset(vf_abs(across), -shape.half_z), zero);
        const vf distance = vf_sqrt(vf_flush(vf_dot(x, x, z, z)));
        const vf strength =
            vf_flush(vf_smoothstep(vf_offset(vf_scale(vf_offset(distance, -shape.radius), steepness), 1.0f)));
        vf_store(planes.strength + i, vf_max(vf_load(planes.strength + i), strength));
        if (!planes.heights || !shape.is_spline) continue;

        /* Taking the nearest piece's height would leave a step on the inside of every bend. */
        const vf influence =
            vf_div(strength, vf_square(vf_add(vf_square(vf_scale(distance, inverse_core)), one)));
        const vf height = vf_mul(influence, vf_offset(vf_scale(along, shape.grade), shape.height));
        vf_store(planes.influence + i, vf_add(vf_load(planes.influence + i), influence));
        vf_store(planes.heights + i, vf_add(vf_load(planes.heights + i), height));
    }
}

static void move_ground(const bb_mark *mark, const bb_effect *effect, uint32_t count, float *ground) {
    for (size_t i = 0; i < count; i += LANES) {
        vf target = mark->raster ? vf_load(effect->heights + i) : vf_splat(mark->height);
        if (mark->is_spline) {
            const vf influence = vf_max(vf_load(effect->influence + i), vf_splat(0x1p-60f));
            target = vf_clamp(vf_div(vf_load(effect->heights + i), influence), mark->lowest, mark->highest);
        }
        const vf share = vf_scale(vf_load(effect->strength + i), mark->leveling);
        const vf kept = mark->is_offset ? vf_splat(1.0f) : vf_sub(vf_splat(1.0f), share);
        /* Adding zero makes every zero positive. */
        vf_store(ground + i, vf_offset(vf_dot(vf_load(ground + i), kept, target, share), 0.0f));
    }
}

const bb_stamp_kernels BB_KERNELS_NAME(bb_stamp_kernels) = {combine, move_ground};
