/* A river's cross-section. The water's level is a smooth blend of the segments nearby, and the section is
 * laid around that level by the distance to the nearest water's edge. So bends, junctions and steep
 * reaches all keep the water above the bed and below the banks.
 *
 * A segment adds exactly nothing beyond its reach, so skipping it there changes no bit. */
#include "base/hash.h"
#include "base/simd/exact_math.h"
#include "water/carve.h"

#include <math.h>

typedef struct blend {
    float weights[BB_CARVE_BLOCK], bank_heights[BB_CARVE_BLOCK];
    float depths[BB_CARVE_BLOCK];
    float shallows[BB_CARVE_BLOCK]; /* Noise of 0 to 1: how far the shore reaches into a river. */
    float nearness[BB_CARVE_BLOCK]; /* 1 at the water's edge, 0 where the bank ends. */
} blend;

BB_INLINE vf along(float from, float to, vf t) { return vf_offset(vf_scale(t, to - from), from); }
BB_INLINE vf positive(vf a) { return vf_max(a, vf_splat(0.0f)); }
BB_INLINE void add_to(float *sum, vf a) { vf_store(sum, vf_add(vf_load(sum), a)); }

/* An edge recedes to BB_FAR_EDGE as its reach runs out, so that another river takes over smoothly. */
BB_INLINE vf recession(vf nearness) {
    return vf_scale(vf_square(positive(vf_sub(vf_splat(1.0f), vf_scale(nearness, 4.0f)))), BB_FAR_EDGE);
}

BB_INLINE void add_segment(const bb_river_node *a, float start_x, float start_z, float reach, bb_reach kind,
                           bb_carve_block *restrict block, blend *restrict sums) {
    const bb_river_node from = a[0], to = a[1];
    const float dx = (float)(to.x - from.x), dz = (float)(to.z - from.z),
                length_squared = dx * dx + dz * dz + 1e-9f;
    const float length = sqrtf(length_squared), inverse = 1.0f / length_squared;
    const float run_back = from.is_first ? 0.0f : 0.5f, run_on = to.is_last ? 0.0f : 0.5f;
    const vf one = vf_splat(1.0f);
    for (size_t i = 0; i < block->count; i += LANES) {
        const vf x = vf_offset(vf_load(block->x + i), -start_x),
                 z = vf_offset(vf_load(block->z + i), -start_z);
        const vf projection = vf_scale(vf_add(vf_scale(x, dx), vf_scale(z, dz)), inverse),
                 t = vf_clamp(projection, 0.0f, 1.0f);
        const vf off_x = vf_sub(x, vf_scale(t, dx)), off_z = vf_sub(z, vf_scale(t, dz));
        const vf distance_squared = vf_offset(vf_dot(off_x, off_x, off_z, off_z), 1e-12f);
        if (!vm_lanes(vf_less(distance_squared, vf_splat(reach * reach)))) continue;

        const vf distance = vf_sqrt(distance_squared), widest = along(from.half_width, to.half_width, t);
        const vf wander =
            vf_offset(vf_scale(positive(vf_offset(widest, -1.0f)), 0.35f), 1.4f * BB_SHORE_WANDER);
        const vf half_width =
            vf_sub(widest, vf_mul(vf_load(sums->shallows + i), vf_min(wander, vf_scale(widest, 0.5f))));
        const vf edge = vf_sub(distance, half_width);
        const vf bed =
            vf_min(vf_offset(vf_scale(edge, -1.0f / BB_BED_MARGIN), 1.0f), along(from.gravel, to.gravel, t));
        vf_store(block->beds + i, vf_max(vf_load(block->beds + i), bed));
        if (kind == BB_REACH_BED) continue;

        const vf nearness =
            vf_clamp(vf_sub(one, vf_div(edge, along(from.bank_width, to.bank_width, t))), 0.0f, 1.0f);
        const vf weight = vf_scale(vf_square(vf_div(nearness, vf_offset(distance_squared, 1e-3f))), length);
        add_to(sums->weights + i, weight);
        /* The level runs on past the ends, or an even slope would ripple at every node. */
        add_to(block->surfaces + i, vf_mul(weight, along(from.surface, to.surface,
                                                         vf_clamp(projection, -run_back, 1.0f + run_on))));
        add_to(sums->bank_heights + i, vf_mul(weight, along(from.bank_height, to.bank_height, t)));
        add_to(block->flow_x + i, vf_mul(weight, along(from.flow_x, to.flow_x, t)));
        add_to(block->flow_z + i, vf_mul(weight, along(from.flow_z, to.flow_z, t)));
        vf_store(sums->nearness + i, vf_max(vf_load(sums->nearness + i), nearness));

        const vf outward = vf_min(vf_div(distance, half_width), one);
        const vf depth =
            vf_mul(along(from.depth, to.depth, t), vf_sub(one, vf_mul(outward, vf_square(outward))));
        vf_store(sums->depths + i, vf_max(vf_load(sums->depths + i), depth));
        vf_store(block->edges + i, vf_min(vf_load(block->edges + i), vf_add(edge, recession(nearness))));
    }
}

/* Ground above the bank's slope is cut down to it, and ground too low to hold the water is raised. */
static void shape_ground(const bb_water *water, const blend *sums, bb_carve_block *block) {
    const bb_water_shape shape = water->shape;
    const float rise_per_cell = shape.bank_slope * (float)water->land.step;
    const float sea_level = BB_MAX(water->land.sea_level, -1e9f);
    const float shoulder = shape.bank_height + 0.5f * rise_per_cell;
    for (size_t i = 0; i < block->count; i += LANES) {
        const vf share = vf_div(vf_splat(1.0f), vf_max(vf_load(sums->weights + i), vf_splat(1e-28f)));
        const vf surface = vf_mul(vf_load(block->surfaces + i), share);
        const vf bank_height = vf_mul(vf_load(sums->bank_heights + i), share);
        vf_store(block->surfaces + i, surface);
        vf_store(block->flow_x + i, vf_mul(vf_load(block->flow_x + i), share));
        vf_store(block->flow_z + i, vf_mul(vf_load(block->flow_z + i), share));

        const vf ground = vf_load(block->heights + i), bed = vf_sub(surface, vf_load(sums->depths + i));
        const vf nearness = vf_load(sums->nearness + i);
        const vf outside = positive(vf_sub(vf_load(block->edges + i), recession(nearness))),
                 rise = vf_scale(outside, rise_per_cell);
        const vf ceiling = vf_add(bed, rise);
        const vf least = vf_sub(vf_add(bed, vf_min(rise, bank_height)),
                                vf_scale(positive(vf_offset(rise, -shoulder)), 0.5f));
        /* The top of a cut is rounded, the more so the further it is from the water. */
        const vf excess = vf_sub(ground, ceiling), rounding = vf_offset(vf_scale(rise, 0.6f), 1e-9f);
        const vf corner =
            vf_div(vf_square(positive(vf_sub(rounding, vf_abs(excess)))), vf_scale(rounding, 4.0f));
        /* Less is taken further out, so that a steep valley side moves back and is not flattened. */
        const vf cut = vf_div(vf_add(positive(excess), corner), vf_offset(vf_scale(outside, 0.4f), 1.0f));
        /* No bank is built at a river's mouth, or out into the sea. */
        const vf holding =
            vf_min(vf_scale(bank_height, 5.0f), vf_offset(ground, shape.bank_height - sea_level));
        const vf raise = vf_mul(positive(vf_sub(least, ground)),
                                vf_clamp(vf_scale(holding, 1.0f / shape.bank_height), 0.0f, 1.0f));
        const vf change = vf_sub(raise, cut);

        const vf carved = vf_add(ground, vf_mul(change, vf_smoothstep(vf_scale(nearness, 1.25f))));
        vf_store(block->heights + i, vf_select(vf_less(vf_splat(0.0f), nearness), carved, ground));
    }
}

BB_INLINE vf corner_value(vi x, vi z) {
    const vi hash = vi_mul(vi_xor(x, z), vi_splat(BB_LATTICE_MIX));
    return vf_scale(vf_from_int(vi_shr(vi_mul(vi_xor(hash, vi_shr(hash, 15)), vi_splat(BB_LATTICE_MIX)), 16)),
                    0x1p-16f);
}

BB_INLINE vf between(vf from, vf to, vf t) { return vf_add(from, vf_mul(vf_sub(to, from), t)); }

/* Value noise of 0 to 1, on a lattice whose spacing in cells divides a tile. */
BB_INLINE vf shore_noise(const bb_carve_block *block, size_t i, uint32_t spacing) {
    const vf x = vf_scale(vf_load(block->x + i), 1.0f / (float)spacing),
             z = vf_scale(vf_load(block->z + i), 1.0f / (float)spacing);
    const vi column = vi_round(vf_offset(x, -0.5f)), row = vi_round(vf_offset(z, -0.5f));
    const vf u = vf_smoothstep(vf_sub(x, vf_from_int(column))),
             v = vf_smoothstep(vf_sub(z, vf_from_int(row)));
    const vi left =
        vi_mul(vi_add(column, vi_splat((uint32_t)block->corner_x / spacing)), vi_splat(BB_LATTICE_STEP_X));
    const vi top = vi_mul(vi_add(row, vi_splat((uint32_t)block->corner_z / spacing + (spacing << 20))),
                          vi_splat(BB_LATTICE_STEP_Z));
    const vi right = vi_add(left, vi_splat(BB_LATTICE_STEP_X)),
             bottom = vi_add(top, vi_splat(BB_LATTICE_STEP_Z));
    return between(between(corner_value(left, top), corner_value(right, top), u),
                   between(corner_value(left, bottom), corner_value(right, bottom), u), v);
}

static void begin_blend(bb_carve_block *block, blend *sums) {
    float *const zeroed[] = {sums->weights,   sums->bank_heights, sums->depths,  sums->nearness,
                             block->surfaces, block->flow_x,      block->flow_z, block->beds};
    for (size_t i = 0; i < block->count; i += LANES) {
        for (size_t k = 0; k < BB_COUNT_OF(zeroed); k++) vf_store(zeroed[k] + i, vf_splat(0.0f));
        vf_store(block->edges + i, vf_splat(BB_FAR_EDGE));
        vf_store(sums->shallows + i, vf_add(vf_scale(shore_noise(block, i, 4), 0.62f),
                                            vf_scale(shore_noise(block, i, 1), 0.38f)));
    }
}

static bool rivers(const bb_water *water, bb_reach kind, const uint32_t *segments, uint32_t count,
                   bb_carve_block *block) {
    float min_x = block->x[0], max_x = min_x, min_z = block->z[0], max_z = min_z;
    for (size_t i = 1; i < block->count; i++) {
        min_x = BB_MIN(min_x, block->x[i]), max_x = BB_MAX(max_x, block->x[i]);
        min_z = BB_MIN(min_z, block->z[i]), max_z = BB_MAX(max_z, block->z[i]);
    }
    blend sums;
    bool is_reached = false;
    for (uint32_t s = 0; s < count; s++) {
        const bb_river_node *a = &water->nodes[segments[s]], *b = a + 1;
        const float beyond = kind == BB_REACH_BED ? BB_BED_MARGIN : BB_MAX(a->bank_width, b->bank_width);
        const float reach = BB_MAX(a->half_width, b->half_width) + beyond + 0.01f;
        const float start_x = (float)(a->x - block->corner_x), end_x = (float)(b->x - block->corner_x);
        const float start_z = (float)(a->z - block->corner_z), end_z = (float)(b->z - block->corner_z);
        const float gap_x =
            BB_MAX(BB_MAX(BB_MIN(start_x, end_x) - max_x, min_x - BB_MAX(start_x, end_x)), 0.0f);
        const float gap_z =
            BB_MAX(BB_MAX(BB_MIN(start_z, end_z) - max_z, min_z - BB_MAX(start_z, end_z)), 0.0f);
        if (gap_x * gap_x + gap_z * gap_z > reach * reach) continue;
        if (!is_reached) begin_blend(block, &sums);
        is_reached = true;
        add_segment(a, start_x, start_z, reach, kind, block, &sums);
    }
    if (is_reached && kind == BB_REACH_ANY) shape_ground(water, &sums, block);
    return is_reached;
}

const bb_carve_kernels BB_KERNELS_NAME(bb_carve_kernels) = {rivers};
