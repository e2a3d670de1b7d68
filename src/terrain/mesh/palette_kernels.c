#include "base/simd/bit_scan.h"
#include "terrain/mesh/indices.h"
#include "terrain/mesh/palette.h"
#include "terrain/whole_weight.h"

enum { CANDIDATES = 3 * BB_SLOT_COUNT, ORDER_MASK = (1 << BB_ORDER_BITS) - 1, WEIGHT_STEPS = 8192 };

/* A score is an integer: from the top, whether it is a corner's strongest, its summed weight, and its
 * order reversed. The bias makes it a normal float too, so that min and max can sort it. */
#define SCORE_BIAS 0x10000000u
#define SCORE_FORCED 0x20000000u
/* Until it is scored, a candidate counts the corners where it is strongest above its summed weight. */
#define STRONGEST_ONCE 0x10000u

/* One vector of mixes. */
typedef struct mixes {
    vf weights[BB_SLOT_COUNT];
    vi palette[2], textures[2];
} mixes;

BB_INLINE mixes load_mixes(const bb_mix *records, const uint32_t *indices) {
    vi weights[4], rest[4];
    vi_load_records((const uint8_t *)records->weights, sizeof *records, indices, weights);
    vi_load_records((const uint8_t *)&records->palette, sizeof *records, indices, rest);
    return (mixes){{vf_bits(weights[0]), vf_bits(weights[1]), vf_bits(weights[2]), vf_bits(weights[3])},
                   {rest[0], rest[1]},
                   {rest[2], rest[3]}};
}

BB_INLINE vi half_word(const vi words[2], size_t slot) {
    return slot % 2 ? vi_shr(words[slot / 2], 16) : vi_and(words[slot / 2], vi_splat(0xffff));
}

static void compare_cells(const bb_mix *records, uint32_t first_vertex, uint32_t pitch, uint32_t count,
                          uint64_t plain[2]) {
    enum { ROOM = BB_MOST_RUN_CELLS + 2 * LANES };
    uint32_t indices[ROOM], words[2][2][ROOM];
    for (uint32_t i = 0; i < ROOM; i++) indices[i] = BB_MIN(i, count);
    for (size_t row = 0; row < 2; row++)
        for (size_t i = 0; i < count + LANES; i += LANES) {
            vi loaded[4];
            vi_load_records((const uint8_t *)&records[first_vertex + row * pitch].palette, sizeof *records,
                            indices + i, loaded);
            vi_store(words[row][0] + i, loaded[0]);
            vi_store(words[row][1] + i, loaded[1]);
        }
    plain[0] = plain[1] = 0;
    for (size_t i = 0; i < count; i += LANES)
        BB_UNROLL for (uint32_t triangle = 0; triangle < 2; triangle++) {
            vi differences = vi_splat(0);
            BB_UNROLL for (uint32_t k = 2; k < 6; k++) {
                const uint32_t corner = bb_cell_corner(triangle, k / 2);
                differences = vi_or(differences, vi_xor(vi_load(words[0][k % 2] + i),
                                                        vi_load(words[corner / 2][k % 2] + i + corner % 2)));
            }
            plain[triangle] |= (uint64_t)vm_lanes(vi_equal(differences, vi_splat(0))) << i;
        }
    for (size_t triangle = 0; triangle < 2; triangle++) plain[triangle] &= ((uint64_t)1 << count) - 1;
}

BB_INLINE void order_descending(vf *first, vf *second) {
    const vf greater = vf_max(*first, *second);
    *second = vf_min(*first, *second);
    *first = greater;
}

BB_INLINE void sort_four(vf values[4]) {
    static const uint8_t network[5][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}};
    BB_UNROLL for (size_t i = 0; i < 5; i++) order_descending(&values[network[i][0]], &values[network[i][1]]);
}

/* Each slot's weight in steps, rounded up, so that sums do not depend on the order of the corners; and a
 * mark on the first of the strongest. */
BB_INLINE void score_corner(const mixes *corner, vi *orders, vi *steps) {
    const vf *weights = corner->weights;
    const vf greatest = vf_max(vf_max(weights[0], weights[1]), vf_max(weights[2], weights[3]));
    vi unclaimed = vi_splat(STRONGEST_ONCE);
    BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
        const vi rounded = vi_add(vi_round(vf_scale(weights[k], WEIGHT_STEPS)), vi_splat(1));
        const vi passed_on = vi_keep(vf_less(weights[k], greatest), unclaimed);
        steps[k] = vi_or(vi_keep(vf_is_positive(weights[k]), rounded), vi_xor(unclaimed, passed_on));
        orders[k] = half_word(corner->palette, k);
        unclaimed = passed_on;
    }
}

/* A material's first candidate collects what later corners give it. The rest score zero. */
BB_INLINE void score_candidates(const vi orders[CANDIDATES], vi steps[CANDIDATES], vf scores[CANDIDATES]) {
    vi repeated[CANDIDATES];
    BB_UNROLL for (size_t k = 0; k < CANDIDATES; k++) repeated[k] = vi_splat(0);
    BB_UNROLL for (size_t k = 0; k < CANDIDATES; k++) {
        BB_UNROLL for (size_t later = (k / BB_SLOT_COUNT + 1) * BB_SLOT_COUNT; later < CANDIDATES; later++) {
            const vm is_same = vi_equal(orders[k], orders[later]);
            steps[k] = vi_add(steps[k], vi_keep(is_same, steps[later]));
            repeated[later] = vi_or(repeated[later], vi_keep(is_same, vi_splat(UINT32_MAX)));
        }
        const vi forced = vi_keep(vi_less(vi_splat(STRONGEST_ONCE - 1), steps[k]), vi_splat(SCORE_FORCED));
        const vi weight = vi_shr(vi_shl(steps[k], 16), 16 - BB_ORDER_BITS);
        const vi score = vi_sub(vi_add(vi_or(forced, weight), vi_splat(SCORE_BIAS + ORDER_MASK)), orders[k]);
        scores[k] = vf_bits(vi_xor(score, vi_and(score, repeated[k])));
    }
}

/* The greatest four, in no order. Of two falling runs, one reversed, the greater of each pair is among them.
 */
BB_INLINE void keep_greatest(vf scores[CANDIDATES], vf best[BB_SLOT_COUNT]) {
    BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) best[k] = scores[k];
    BB_UNROLL for (size_t first = BB_SLOT_COUNT; first < CANDIDATES; first += BB_SLOT_COUNT) {
        sort_four(best);
        sort_four(scores + first);
        BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) best[k] =
            vf_max(best[k], scores[first + BB_SLOT_COUNT - 1 - k]);
    }
}

static void choose(const bb_mix *records, bb_palette_batch *batch, uint32_t count) {
    const vi order_mask = vi_splat(ORDER_MASK);
    for (size_t i = 0; i < count; i += LANES) {
        vi orders[CANDIDATES], steps[CANDIDATES];
        for (size_t corner = 0; corner < 3; corner++) {
            const mixes loaded = load_mixes(records, batch->corners[corner] + i);
            score_corner(&loaded, orders + corner * BB_SLOT_COUNT, steps + corner * BB_SLOT_COUNT);
        }
        vf scores[CANDIDATES], best[BB_SLOT_COUNT];
        score_candidates(orders, steps, scores);
        keep_greatest(scores, best);

        /* The reversed layer goes on top, to sort by layer and then by rank. */
        BB_UNROLL for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++) {
            const vi reversed = vi_and(vi_bits(best[slot]), order_mask);
            best[slot] = vf_bits(vi_or(vi_or(vi_shl(vi_and(reversed, vi_splat(3)), BB_ORDER_BITS), reversed),
                                       vi_splat(SCORE_BIAS)));
        }
        sort_four(best);
        vi chosen[BB_SLOT_COUNT];
        BB_UNROLL for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++) chosen[slot] =
            vi_xor(vi_and(vi_bits(best[slot]), order_mask), order_mask);
        vi_store(batch->chosen[0] + i, vi_or(chosen[0], vi_shl(chosen[1], 16)));
        vi_store(batch->chosen[1] + i, vi_or(chosen[2], vi_shl(chosen[3], 16)));
        for (size_t corner = 0; corner < 3; corner++) {
            vi missing = vi_splat((1u << BB_SLOT_COUNT) - 1);
            BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
                const vi order = orders[corner * BB_SLOT_COUNT + k];
                const vm is_held = vm_or(vm_or(vi_equal(order, chosen[0]), vi_equal(order, chosen[1])),
                                         vm_or(vi_equal(order, chosen[2]), vi_equal(order, chosen[3])));
                missing = vi_xor(missing, vi_keep(is_held, vi_splat(1u << k)));
            }
            vi_store(batch->missing[corner] + i, missing);
        }
    }
}

static void gather(const void *records, size_t size, const bb_index_row indices, uint32_t count,
                   float *const rows[4]) {
    float *const to[4] = {rows[0], rows[1], rows[2], rows[3]};
    for (size_t i = 0; i < count; i += LANES) {
        vi words[4];
        vi_load_records(records, size, indices + i, words);
        BB_UNROLL for (size_t k = 0; k < 4; k++) vi_store(to[k] + i, words[k]);
    }
}

/* The table goes on for three words past its last. */
BB_INLINE vi look_up(const uint32_t *table, vi indices) {
    uint32_t lanes[LANES];
    vi_store(lanes, indices);

    vi words[4];
    vi_load_records((const uint8_t *)table, sizeof *table, lanes, words);
    return words[0];
}

/* Zeroes the dropped weights, and scales the rest up. */
BB_INLINE void keep_weights(vf weights[BB_SLOT_COUNT], vi dropped) {
    BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) weights[k] =
        vf_keep(vi_equal(vi_and(dropped, vi_splat(1u << k)), vi_splat(0)), weights[k]);
    const vf scale = bb_scale_to_whole(weights);
    BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) weights[k] = vf_mul(weights[k], scale);
}

static void fit(const bb_copy_batch *batch, uint32_t count, bb_block_row *weights, bb_block_row *textures,
                bb_block_row *materials) {
    const vi unset = vi_splat(UINT32_MAX);
    for (size_t i = 0; i < count; i += LANES) {
        mixes source = load_mixes(batch->mixes, batch->sources + i);
        vi palette[4];
        vi_load_records((const uint8_t *)batch->all_copies, sizeof *batch->all_copies, batch->copies + i,
                        palette);
        const vm is_unused = vi_equal(palette[0], unset);
        BB_UNROLL for (size_t k = 0; k < 2; k++) palette[k] =
            vi_select(is_unused, source.palette[k], palette[k]);
        const bool is_own = vm_lanes(vi_equal(vi_or(vi_xor(palette[0], source.palette[0]),
                                                    vi_xor(palette[1], source.palette[1])),
                                              vi_splat(0))) == ALL_LANES;
        keep_weights(source.weights, vi_load(batch->dropped + i));
        BB_UNROLL for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++) {
            const vi order = half_word(palette, slot);
            const vi key = materials || (textures && !is_own) ? look_up(batch->keys, order) : unset;
            vi texture = is_own ? half_word(source.textures, slot) : vi_and(key, vi_splat(0xffff));
            vf weight = is_own ? source.weights[slot] : vf_splat(0.0f);
            BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
                if (is_own) break;
                const vm is_same = vi_equal(order, half_word(source.palette, k));
                weight = vf_select(is_same, source.weights[k], weight);
                texture = vi_select(is_same, half_word(source.textures, k), texture);
            }
            vf_store(weights[slot] + i, weight);
            if (textures) vi_store(textures[slot] + i, texture);
            if (materials) vi_store(materials[slot] + i, vi_shr(key, 16));
        }
    }
}

const bb_palette_kernels BB_KERNELS_NAME(bb_palette_kernels) = {compare_cells, choose, gather, fit};
