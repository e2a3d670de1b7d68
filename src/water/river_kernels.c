/* A river's cross-section. The water's level is a smooth blend of the segments nearby, and the section is
 * laid around that level by the distance to the nearest water's edge. So bends, junctions and steep
 * reaches all keep the water above the bed and below the banks.
 *
 * A segment adds exactly nothing beyond its reach, so skipping it there changes no bit. What it adds is one
 * long chain of dependent operations, which is cut into passes so that a CPU can overlap many vectors. */
#include "base/hash.h"
#include "base/simd/exact_math.h"
#include "water/river_contacts.h"

typedef struct blend {
    float weights[BB_CARVE_BLOCK], bank_heights[BB_CARVE_BLOCK];
    float depths[BB_CARVE_BLOCK];
    float shallows[BB_CARVE_BLOCK]; /* Noise of 0 to 1: how far the shore reaches into a river. */
    float nearness[BB_CARVE_BLOCK]; /* 1 at the water's edge, 0 where the bank ends. */
} blend;

/* How the samples of a contact lie to its segment. */
typedef struct bearing {
    vf t, distance_squared, distance, half_width, nearness;
    union {
        vf projection; /* Until the weight is known. */
        vf weight;
    };
} bearing;

/* One of the nodes' values, at `t` along a segment. */
#define ALONG(on, member, t) vf_offset(vf_scale(t, (on)->change.member), (on)->first->member)

BB_INLINE vf between(vf from, vf to, vf t) { return vf_add(from, vf_mul(vf_sub(to, from), t)); }
BB_INLINE void add_to(float *sum, vf a) { vf_store(sum, vf_add(vf_load(sum), a)); }

/* An edge recedes to BB_FAR_EDGE as its reach runs out, so that another river takes over smoothly. */
BB_INLINE vf recession(vf nearness) {
    return vf_scale(vf_square(positive(vf_sub(vf_splat(1.0f), vf_scale(nearness, 4.0f)))), BB_FAR_EDGE);
}

/* Each of these passes takes one contact: the segment that it is `on`, and the samples from i. */

BB_INLINE void project(const segment *on, size_t i, bearing *at, const bb_carve_block *block) {
    const vf x = vf_sub(vf_load(block->x + i), vf_splat(on->start_x));
    const vf z = vf_sub(vf_load(block->z + i), vf_splat(on->start_z));
    const vf projection = vf_scale(vf_add(vf_scale(x, on->dx), vf_scale(z, on->dz)), on->inverse_square);
    const vf t = vf_clamp(projection, 0.0f, 1.0f);
    const vf off_x = vf_sub(x, vf_scale(t, on->dx)), off_z = vf_sub(z, vf_scale(t, on->dz));
    at->projection = projection, at->t = t;
    at->distance_squared = vf_offset(vf_dot(off_x, off_x, off_z, off_z), 1e-12f);
}

BB_INLINE void find_shore(const segment *on, size_t i, bearing *at, const blend *sums) {
    const vf widest = ALONG(on, half_width, at->t);
    const vf wander = vf_offset(vf_scale(positive(vf_offset(widest, -1.0f)), 0.35f), 1.4f * BB_SHORE_WANDER);
    at->half_width =
        vf_sub(widest, vf_mul(vf_load(sums->shallows + i), vf_min(wander, vf_scale(widest, 0.5f))));
    at->distance = vf_sqrt(at->distance_squared);
}

BB_INLINE vf edge_of(const bearing *at) { return vf_sub(at->distance, at->half_width); }

BB_INLINE void add_bed(const segment *on, size_t i, const bearing *at, bb_carved_block *out) {
    const vf bed =
        vf_min(vf_offset(vf_scale(edge_of(at), -1.0f / BB_BED_MARGIN), 1.0f), ALONG(on, gravel, at->t));
    vf_store(out->beds + i, vf_max(vf_load(out->beds + i), bed));
}

BB_INLINE void find_nearness(const segment *on, size_t i, bearing *at, blend *sums) {
    const vf beyond = vf_div(edge_of(at), ALONG(on, bank_width, at->t));
    at->nearness = vf_clamp(vf_sub(vf_splat(1.0f), beyond), 0.0f, 1.0f);
    vf_store(sums->nearness + i, vf_max(vf_load(sums->nearness + i), at->nearness));
}

BB_INLINE void add_level(const segment *on, size_t i, bearing *at, blend *sums, bb_carved_block *out) {
    const vf level = ALONG(on, surface, vf_clamp(at->projection, on->least_projection, on->most_projection));
    const vf weight = at->weight =
        vf_scale(vf_square(vf_div(at->nearness, vf_offset(at->distance_squared, 1e-3f))), on->length);
    vf_store(out->edges + i, vf_min(vf_load(out->edges + i), vf_add(edge_of(at), recession(at->nearness))));
    add_to(sums->weights + i, weight);
    add_to(out->surfaces + i, vf_mul(weight, level));
}

BB_INLINE void add_channel(const segment *on, size_t i, const bearing *at, blend *sums) {
    const vf one = vf_splat(1.0f), outward = vf_min(vf_div(at->distance, at->half_width), one);
    const vf depth = vf_mul(ALONG(on, depth, at->t), vf_sub(one, vf_mul(outward, vf_square(outward))));
    add_to(sums->bank_heights + i, vf_mul(at->weight, ALONG(on, bank_height, at->t)));
    vf_store(sums->depths + i, vf_max(vf_load(sums->depths + i), depth));
}

BB_INLINE void add_flow(const segment *on, size_t i, const bearing *at, bb_carved_block *out) {
    add_to(out->flow_x + i, vf_mul(at->weight, ALONG(on, flow_x, at->t)));
    add_to(out->flow_z + i, vf_mul(at->weight, ALONG(on, flow_z, at->t)));
}

/* Over the contacts, and the caller's `bearings`. */
#define RUN_PASS(pass, near, ...)                                                                            \
    for (size_t k = 0, count = (near)->count; k < count; k++)                                                \
    pass((near)->items[k].segment, (near)->items[k].first, &bearings[k], __VA_ARGS__)

BB_INLINE void add_contacts(const bb_carve_planes *planes, const bb_carve_block *block, const contacts *near,
                            blend *sums, bb_carved_block *out) {
    bearing bearings[MOST_CONTACTS];
    RUN_PASS(project, near, block);
    RUN_PASS(find_shore, near, sums);
    if (planes->beds) RUN_PASS(add_bed, near, out);
    if (!planes->heights && !planes->carved) return;
    RUN_PASS(find_nearness, near, sums);
    RUN_PASS(add_level, near, sums, out);
    if (planes->heights) RUN_PASS(add_channel, near, sums);
    if (planes->flow_x || planes->flow_z) RUN_PASS(add_flow, near, out);
}

static void divide_sums(uint64_t vectors, blend *sums, bb_carved_block *out) {
    float *const summed[] = {out->surfaces, sums->bank_heights, out->flow_x, out->flow_z};
    FOR_EACH_VECTOR(i, vectors) {
        const vf share = vf_div(vf_splat(1.0f), vf_max(vf_load(sums->weights + i), vf_splat(1e-28f)));
        BB_UNROLL for (size_t k = 0; k < BB_COUNT_OF(summed); k++)
            vf_store(summed[k] + i, vf_mul(vf_load(summed[k] + i), share));
    }
}

/* Ground above the bank's slope is cut down to it, and ground too low to hold the water is raised. */
static void shape_ground(const bb_water *water, uint64_t vectors, const blend *sums, bb_carved_block *out) {
    const bb_water_shape shape = water->shape;
    const float rise_per_cell = shape.bank_slope * (float)water->land.step;
    const float sea_level = BB_MAX(water->land.sea_level, -1e9f);
    const float shoulder = shape.bank_height + 0.5f * rise_per_cell;
    FOR_EACH_VECTOR(i, vectors) {
        const vf ground = vf_load(out->grounds + i), bank_height = vf_load(sums->bank_heights + i);
        const vf bed = vf_sub(vf_load(out->surfaces + i), vf_load(sums->depths + i));
        const vf nearness = vf_load(sums->nearness + i);
        const vf outside = positive(vf_sub(vf_load(out->edges + i), recession(nearness))),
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
        vf_store(out->heights + i, vf_select(vf_less(vf_splat(0.0f), nearness), carved, ground));
    }
}

BB_INLINE vf corner_value(vi x, vi z) {
    const vi hash = vi_mul(vi_xor(x, z), vi_splat(BB_LATTICE_MIX));
    return vf_scale(vf_from_int(vi_shr(vi_mul(vi_xor(hash, vi_shr(hash, 15)), vi_splat(BB_LATTICE_MIX)), 16)),
                    0x1p-16f);
}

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

static void begin_blend(const bb_carve_block *block, uint64_t vectors, blend *sums, bb_carved_block *out) {
    float *const zeroed[] = {sums->weights, sums->bank_heights, sums->depths, sums->nearness,
                             out->surfaces, out->flow_x,        out->flow_z,  out->beds};
    FOR_EACH_VECTOR(i, vectors) {
        BB_UNROLL for (size_t k = 0; k < BB_COUNT_OF(zeroed); k++) vf_store(zeroed[k] + i, vf_splat(0.0f));
        vf_store(out->heights + i, vf_load(out->grounds + i));
        vf_store(out->edges + i, vf_splat(BB_FAR_EDGE));
        vf_store(sums->shallows + i, vf_add(vf_scale(shore_noise(block, (size_t)i, 4), 0.62f),
                                            vf_scale(shore_noise(block, (size_t)i, 1), 0.38f)));
    }
}

/* Those of the vectors that are not all bed yet. */
static uint64_t lacking_bed(uint64_t vectors, const bb_carved_block *out) {
    uint64_t lacking = 0;
    FOR_EACH_VECTOR(i, vectors)
    lacking |= (uint64_t)(vm_lanes(vf_less(vf_load(out->beds + i), vf_splat(1.0f))) != 0) << i / LANES;
    return lacking;
}

static uint64_t carve_rivers(const bb_water *water, const bb_carve_planes *planes,
                             const bb_carve_block *block, bb_carved_block *out) {
    search among;
    begin_search(water, block, &among);
    /* Ground that is carved already leaves only the water to find. */
    if (planes->carved) among.wanted = find_reached_vectors(&among);
    if (planes->heights || planes->carved) among.kind = BB_REACH_ANY;
    uint64_t reached = 0;
    blend sums;
    for (contacts near; among.wanted && find_contacts(&among, &near);) {
        begin_blend(block, near.vectors & ~reached, &sums, out);
        reached |= near.vectors;
        add_contacts(planes, block, &near, &sums, out);
        if (among.kind == BB_REACH_BED) among.wanted &= ~reached | lacking_bed(reached, out);
    }
    if (among.kind == BB_REACH_ANY) divide_sums(reached, &sums, out);
    if (planes->heights) shape_ground(water, reached, &sums, out);
    return reached;
}

const bb_river_kernels BB_KERNELS_NAME(bb_river_kernels) = {carve_rivers};
