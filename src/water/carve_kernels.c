/* Carving one block of samples: rivers, then lakes, then the fade at the region's edge. */
#include "base/simd/simd.h"
#include "water/carve_block.h"

#include <float.h>

#define NO_SURFACE (-FLT_MAX)

BB_INLINE vf ease(vf t) {
    t = vf_clamp(t, 0.0f, 1.0f);
    return vf_mul(vf_square(t), vf_sub(vf_splat(3.0f), vf_add(t, t)));
}

/* `a` where `low` is less than `high`, and `b` elsewhere. */
BB_INLINE vf if_less(vf low, vf high, vf a, vf b) { return vf_select(vf_less(low, high), a, b); }

/* Gives the vectors that no river reaches their dry values. */
static void finish_rivers(const bb_carve_block *block, uint64_t reached, bb_carved_block *out) {
    const vf zero = vf_splat(0.0f), none = vf_splat(NO_SURFACE);
    for (size_t i = 0; i < block->count; i += LANES, reached >>= 1) {
        if (reached & 1) {
            vf_store(out->beds + i, ease(vf_load(out->beds + i)));
            vf_store(out->surfaces + i,
                     if_less(vf_load(out->edges + i), zero, vf_load(out->surfaces + i), none));
        } else {
            vf_store(out->heights + i, vf_load(out->grounds + i));
            vf_store(out->edges + i, vf_splat(BB_FAR_EDGE));
            vf_store(out->beds + i, zero);
            vf_store(out->surfaces + i, none);
        }
    }
}

/* The marks around each sample of a block, and its place between them. */
typedef struct lake_corners {
    uint32_t marks[4][BB_CARVE_BLOCK];
    float u[BB_CARVE_BLOCK], v[BB_CARVE_BLOCK];
} lake_corners;

static void find_corners(const bb_lake_marks *marks, const bb_carve_block *block, size_t count,
                         lake_corners *corners) {
    uint32_t places[BB_CARVE_BLOCK];
    for (size_t s = 0; s < count; s++) {
        const int32_t i = BB_MIN((int32_t)block->x[s], BB_WATER_TILE - 1);
        const int32_t j = BB_MIN((int32_t)block->z[s], BB_WATER_TILE - 1);
        corners->u[s] = block->x[s] - (float)i;
        corners->v[s] = block->z[s] - (float)j;
        places[s] = (uint32_t)(j * BB_MARKS_SIDE + i);
    }
    for (size_t s = 0; s < count; s++)
        BB_UNROLL for (size_t k = 0; k < 4; k++) corners->marks[k][s] =
            marks->of[places[s] + k / 2 * BB_MARKS_SIDE + k % 2];
}

BB_INLINE vf levels_of(const bb_water *water, const bb_lake_marks *tile, const uint32_t *marks) {
    if (tile->only_lake != BB_WATER_NONE) return vf_splat(water->lakes.items[tile->only_lake].level);
    float levels[LANES];
    for (size_t i = 0; i < LANES; i++)
        levels[i] = marks[i] ? water->lakes.items[bb_mark_lake(marks[i])].level : 0.0f;
    return vf_load(levels);
}

/* How a sample lies among lakes. */
typedef struct shore {
    vf cover;   /* By water, 0 to 1. */
    vf surface; /* Of that water. */
    vf raise;   /* What the ground lacks to hold it in. */
} shore;

BB_INLINE shore find_shore(const bb_water *water, const bb_lake_marks *tile, const lake_corners *corners,
                           size_t i, vf height) {
    const vf zero = vf_splat(0.0f), one = vf_splat(1.0f);
    const vf u = vf_load(corners->u + i), v = vf_load(corners->v + i);
    shore sum = {zero, vf_splat(NO_SURFACE), zero};
    BB_UNROLL for (size_t k = 0; k < 4; k++) {
        const vi marks = vi_load(corners->marks[k] + i);
        const vm is_wet = vi_less(vi_splat(0), vi_and(marks, vi_splat(1)));
        const vf weight = vf_mul(k % 2 ? u : vf_sub(one, u), k / 2 ? v : vf_sub(one, v));
        const vf level = levels_of(water, tile, corners->marks[k] + i);
        const vf lack = vf_select(vi_less(vi_splat(0), marks), vf_max(vf_sub(level, height), zero), zero);
        sum.cover = vf_add(sum.cover, vf_select(is_wet, weight, zero));
        sum.surface = vf_select(is_wet, vf_max(sum.surface, level), sum.surface);
        sum.raise = vf_add(sum.raise, vf_select(is_wet, zero, vf_mul(weight, lack)));
    }
    return sum;
}

/* Between the region's vertices the ground may dip where the grid holds the lake in. So it is raised to the
 * lake's level along the ring of dry vertices, except in a river's channel. */
BB_INLINE void add_shore(shore at, size_t i, bb_carved_block *out) {
    const vf zero = vf_splat(0.0f), ground = vf_load(out->grounds + i);
    vf height = vf_load(out->heights + i);
    /* A river builds no bank or bed out into a lake. */
    const vf lowered = vf_sub(height, vf_mul(vf_sub(height, ground), ease(vf_scale(at.cover, 2.0f))));
    height = if_less(ground, height, if_less(zero, at.cover, lowered, height), height);
    const vf raised = vf_add(height, vf_mul(at.raise, ease(vf_scale(vf_load(out->edges + i), 2.0f))));
    vf_store(out->heights + i, if_less(zero, at.raise, raised, height));
    vf_store(out->surfaces + i, vf_max(vf_load(out->surfaces + i), at.surface));
    vf_store(out->beds + i, vf_max(vf_load(out->beds + i), ease(vf_scale(at.cover, 1.5f))));
}

static BB_NOINLINE void add_lakes(const bb_water *water, const bb_lake_marks *marks,
                                  const bb_carve_block *block, bb_carved_block *out) {
    if (marks->is_open) {
        const shore open = {vf_splat(1.0f), vf_splat(water->lakes.items[marks->only_lake].level),
                            vf_splat(0.0f)};
        for (size_t i = 0; i < block->count; i += LANES) add_shore(open, i, out);
        return;
    }
    lake_corners corners;
    const size_t count = BB_ROUND_UP(block->count, LANES);
    find_corners(marks, block, count, &corners);
    for (size_t i = 0; i < count; i += LANES)
        add_shore(find_shore(water, marks, &corners, i, vf_load(out->heights + i)), i, out);
}

static void fade_at_edge(const bb_water *water, const bb_carve_block *block, bb_carved_block *out) {
    const bb_land *land = &water->land;
    const float fade = water->shape.edge_fade;
    const double x = block->corner_x, z = block->corner_z;
    if (bb_edge_strength(land, fade, x, z) >= 1.0f &&
        bb_edge_strength(land, fade, x + BB_WATER_TILE, z + BB_WATER_TILE) >= 1.0f)
        return;
    for (size_t i = 0; i < block->count; i++) {
        const float strength = bb_edge_strength(land, fade, x + block->x[i], z + block->z[i]);
        if (strength >= 1.0f) continue;
        out->heights[i] = out->grounds[i] + (out->heights[i] - out->grounds[i]) * strength;
        out->beds[i] *= strength;
    }
}

BB_INLINE void gather(const bb_carve_block *block, const float *plane, float *values) {
    const size_t count = BB_ROUND_UP(block->count, LANES);
    if (plane)
        for (size_t i = 0; i < count; i++) values[i] = plane[block->elements[i]];
    else
        for (size_t i = 0; i < count; i += LANES) vf_store(values + i, vf_splat(0.0f));
}

BB_INLINE void scatter(const bb_carve_block *block, const float *values, float *plane) {
    for (size_t i = 0, count = plane ? block->count : 0; i < count; i++)
        plane[block->elements[i]] = values[i];
}

/* Water shows only above the carved ground, and only a river's flows. */
static void store_water(const bb_carve_planes *planes, const bb_carve_block *block, bb_carved_block *out) {
    const vf zero = vf_splat(0.0f);
    float before[BB_CARVE_BLOCK];
    gather(block, planes->surfaces, before);
    if (planes->carved) gather(block, planes->carved, out->heights);
    for (size_t i = 0; i < block->count; i += LANES) {
        const vf surface = vf_load(out->surfaces + i), old = vf_load(before + i);
        const vm shows = vf_less(vf_load(out->heights + i), surface);
        vf_store(out->surfaces + i, vf_select(shows, vf_max(old, surface), old));
        const vm flows = vf_less(vf_select(shows, vf_load(out->edges + i), zero), zero);
        vf_store(out->flow_x + i, vf_add(vf_select(flows, vf_load(out->flow_x + i), zero), zero));
        vf_store(out->flow_z + i, vf_add(vf_select(flows, vf_load(out->flow_z + i), zero), zero));
    }
    scatter(block, out->surfaces, planes->surfaces);
    scatter(block, out->flow_x, planes->flow_x);
    scatter(block, out->flow_z, planes->flow_z);
}

static void carve(const bb_water *water, const bb_carve_planes *planes, bb_carve_block *block) {
    const bb_water_tile *tile = block->tile;
    const bb_lake_marks *marks = bb_marks_of(water, tile);
    const bool has_segments = tile[1].first_segment > tile->first_segment;
    const bool has_water = planes->surfaces || planes->flow_x || planes->flow_z;
    if (!has_segments && marks && !marks->has_shore && !planes->surfaces && !planes->beds) return;

    for (size_t i = block->count; i % LANES != 0; i++)
        block->x[i] = block->x[0], block->z[i] = block->z[0], block->elements[i] = block->elements[0];
    bb_carved_block out;
    gather(block, planes->heights, out.grounds);
    const uint64_t reached =
        has_segments ? BB_KERNELS_NAME(bb_river_kernels).carve(water, planes, block, &out) : 0;
    if (!reached && !marks) return;
    finish_rivers(block, reached, &out);
    if (marks) add_lakes(water, marks, block, &out);
    fade_at_edge(water, block, &out);
    scatter(block, out.heights, planes->heights);
    scatter(block, out.beds, planes->beds);
    if (has_water) store_water(planes, block, &out);
}

const bb_carve_kernels BB_KERNELS_NAME(bb_carve_kernels) = {carve};
