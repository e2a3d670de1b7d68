/* Which segments of rivers may reach which vectors of a block's samples, for the river kernels. */
#ifndef BB_WATER_RIVER_CONTACTS_H
#define BB_WATER_RIVER_CONTACTS_H

#include "base/simd/bit_scan.h"
#include "base/simd/simd.h"
#include "water/carve_block.h"

#include <math.h>

enum {
    VECTORS = BB_CARVE_BLOCK / LANES,
    BOXES = BB_ROUND_UP(VECTORS, LANES),
    /* A batch of contacts ends before it could pass either of these, which keep the stack small. */
    MOST_CONTACTS = 3 * VECTORS,
    MOST_SEGMENTS = 8
};

/* The values of a node that change evenly along a segment. */
typedef struct section {
    float surface, depth, bank_height, half_width, bank_width, flow_x, flow_z, gravel;
} section;

/* In cells from the tile's corner. */
typedef struct segment {
    const bb_river_node *first;
    section change;
    float start_x, start_z, dx, dz, inverse_square, length;
    float least_projection, most_projection;
} segment;

/* A vector of samples that a segment may reach. */
typedef struct contact {
    const segment *segment;
    size_t first; /* Sample. */
} contact;

typedef struct contacts {
    contact items[MOST_CONTACTS];
    segment segments[MOST_SEGMENTS];
    size_t count;
    uint64_t vectors; /* A bit for each that has any. */
} contacts;

/* Declares `i`, the first sample of each vector that has a bit. */
#define FOR_EACH_VECTOR(i, bits)                                                                             \
    for (uint64_t left = (bits), i; left && ((i) = trailing_zeros(left) * LANES, true); left &= left - 1)

BB_INLINE vf positive(vf a) { return vf_max(a, vf_splat(0.0f)); }

/* The lowest and highest coordinate of each vector of samples. */
typedef struct ranges {
    float lows[BOXES], highs[BOXES];
} ranges;

static void find_ranges(const float *values, size_t vector_count, ranges *out) {
    *out = (ranges){{0}, {0}};
    for (size_t k = 0; k < vector_count; k++, values += LANES) {
        float low = values[0], high = low;
        BB_UNROLL for (size_t i = 1; i < LANES; i++) low = BB_MIN(low, values[i]),
                                                     high = BB_MAX(high, values[i]);
        out->lows[k] = low, out->highs[k] = high;
    }
}

/* From the ranges that start at k to the stretch between `a` and `b`. */
BB_INLINE vf gaps_to(const ranges *from, size_t k, float a, float b) {
    return positive(vf_max(vf_sub(vf_splat(BB_MIN(a, b)), vf_load(from->highs + k)),
                           vf_sub(vf_load(from->lows + k), vf_splat(BB_MAX(a, b)))));
}

typedef struct search {
    const bb_water *water;
    const bb_carve_block *block;
    ranges xs, zs;
    uint32_t next, end; /* In the tile's segments. */
    uint64_t wanted;    /* A bit for each vector. */
    bb_reach kind;
} search;

static void begin_search(const bb_water *water, const bb_carve_block *block, search *among) {
    const size_t vector_count = (block->count + LANES - 1) / LANES;
    among->water = water, among->block = block;
    among->next = block->tile[0].first_segment, among->end = block->tile[1].first_segment;
    among->wanted = UINT64_MAX >> (64 - vector_count);
    among->kind = BB_REACH_BED;
    find_ranges(block->x, vector_count, &among->xs);
    find_ranges(block->z, vector_count, &among->zs);
}

BB_INLINE uint64_t find_near_vectors(const search *among, const bb_river_node *a) {
    const bb_river_node *b = a + 1;
    const double x = among->block->corner_x, z = among->block->corner_z;
    const float reach = bb_segment_reach(a, among->kind);
    uint64_t near = 0;
    for (size_t k = 0; k < BOXES; k += LANES) {
        const vf gap_x = gaps_to(&among->xs, k, (float)(a->x - x), (float)(b->x - x));
        const vf gap_z = gaps_to(&among->zs, k, (float)(a->z - z), (float)(b->z - z));
        near |= (uint64_t)vm_lanes(vf_less(vf_dot(gap_x, gap_x, gap_z, gap_z), vf_splat(reach * reach))) << k;
    }
    return near & among->wanted;
}

BB_INLINE void begin_segment(const bb_carve_block *block, const bb_river_node *a, segment *restrict on) {
    const bb_river_node *b = a + 1;
    on->first = a;
    on->change = (section){b->surface - a->surface,         b->depth - a->depth,
                           b->bank_height - a->bank_height, b->half_width - a->half_width,
                           b->bank_width - a->bank_width,   b->flow_x - a->flow_x,
                           b->flow_z - a->flow_z,           b->gravel - a->gravel};
    on->start_x = (float)(a->x - block->corner_x), on->start_z = (float)(a->z - block->corner_z);
    on->dx = (float)(b->x - a->x), on->dz = (float)(b->z - a->z);
    const float square = on->dx * on->dx + on->dz * on->dz + 1e-9f;
    on->inverse_square = 1.0f / square, on->length = sqrtf(square);
    /* The level runs on past the ends, or an even slope would ripple at every node. */
    on->least_projection = a->is_first ? -0.0f : -0.5f;
    on->most_projection = b->is_last ? 1.0f : 1.5f;
}

/* Lists the next batch, in the order of the segments. False if there is none. */
static bool find_contacts(search *among, contacts *near) {
    segment *on = near->segments;
    contact *at = near->items;
    uint64_t all = 0;
    uint32_t next = among->next;
    for (; next < among->end && at + VECTORS <= near->items + MOST_CONTACTS &&
           on < near->segments + MOST_SEGMENTS;
         next++) {
        const bb_river_node *nodes = &among->water->nodes[among->water->segments[next]];
        const uint64_t vectors = find_near_vectors(among, nodes);
        if (!vectors) continue;
        begin_segment(among->block, nodes, on);
        FOR_EACH_VECTOR(i, vectors) *at++ = (contact){on, (size_t)i};
        all |= vectors;
        on++;
    }
    among->next = next;
    near->count = (size_t)(at - near->items);
    near->vectors = all;
    return all != 0;
}

/* Those that any segment left to the search may reach. */
static uint64_t find_reached_vectors(const search *among) {
    uint64_t reached = 0;
    for (uint32_t s = among->next; s < among->end && reached != among->wanted; s++)
        reached |= find_near_vectors(among, &among->water->nodes[among->water->segments[s]]);
    return reached;
}

#endif
