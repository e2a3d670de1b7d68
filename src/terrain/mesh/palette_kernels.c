#include "base/simd/simd.h"
#include "terrain/mesh/palette.h"

enum { CANDIDATES = 3 * BB_SLOT_COUNT, ORDER_MASK = (1 << BB_ORDER_BITS) - 1, WEIGHT_STEPS = 8192 };

/* A score is an integer: from the top, whether it is a corner's strongest, its summed weight, and its
 * order reversed. The bias makes it a normal float too, so that min and max can sort it. */
#define SCORE_BIAS 0x10000000u
#define SCORE_FORCED 0x20000000u

#define ROW_OF(member) (offsetof(bb_mix, member) / 4)

BB_INLINE vi half_word(const float *row, size_t slot) {
    return slot % 2 ? vi_shr(vi_load(row), 16) : vi_and(vi_load(row), vi_splat(0xffff));
}

BB_INLINE vm is_equal(vi a, vi b) { return vi_less(vi_xor(a, b), vi_splat(1)); }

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
 * flag on the first of the strongest. */
BB_INLINE void score_corner(const bb_palette_batch *batch, size_t corner, size_t i, vi *steps, vi *forced) {
    vf weights[BB_SLOT_COUNT], greatest = vf_splat(0.0f);
    BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
        weights[k] = vf_load(batch->corners[corner].rows[ROW_OF(weights) + k] + i);
        greatest = vf_max(greatest, weights[k]);
    }
    vi flag = vi_splat(SCORE_FORCED);
    BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
        const vi rounded = vi_add(vi_round(vf_scale(weights[k], WEIGHT_STEPS)), vi_splat(1));
        steps[k] = vi_select(vf_less(vf_splat(0.0f), weights[k]), rounded, vi_splat(0));
        forced[k] = vi_select(vf_less(weights[k], greatest), vi_splat(0), flag);
        flag = vi_xor(flag, forced[k]);
    }
}

static void choose(bb_palette_batch *batch, uint32_t count) {
    const vi zero = vi_splat(0), order_mask = vi_splat(ORDER_MASK);
    for (size_t i = 0; i < count; i += LANES) {
        vi orders[CANDIDATES], steps[CANDIDATES], forced[CANDIDATES];
        for (size_t corner = 0; corner < 3; corner++)
            score_corner(batch, corner, i, steps + corner * BB_SLOT_COUNT, forced + corner * BB_SLOT_COUNT);
        for (size_t k = 0; k < CANDIDATES; k++)
            orders[k] = half_word(batch->corners[k / BB_SLOT_COUNT].rows[ROW_OF(palette) + k / 2 % 2] + i, k);

        /* A material's first candidate collects what later corners give it, and the rest drop out. */
        vf best[BB_SLOT_COUNT] = {vf_splat(0.0f), vf_splat(0.0f), vf_splat(0.0f), vf_splat(0.0f)};
        vi repeated[CANDIDATES];
        for (size_t k = 0; k < CANDIDATES; k++) repeated[k] = zero;
        BB_UNROLL for (size_t k = 0; k < CANDIDATES; k++) {
            BB_UNROLL for (size_t later = (k / BB_SLOT_COUNT + 1) * BB_SLOT_COUNT; later < CANDIDATES;
                           later++) {
                const vi same = vi_sar(vi_sub(vi_xor(orders[k], orders[later]), vi_splat(1)), 31);
                steps[k] = vi_add(steps[k], vi_and(same, steps[later]));
                forced[k] = vi_or(forced[k], vi_and(same, forced[later]));
                repeated[later] = vi_or(repeated[later], same);
            }
            const vi score = vi_add(
                vi_or(vi_or(forced[k], vi_shl(steps[k], BB_ORDER_BITS)), vi_xor(orders[k], order_mask)),
                vi_splat(SCORE_BIAS));
            vf contender = vf_bits(vi_xor(score, vi_and(score, repeated[k])));
            BB_UNROLL for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++)
                order_descending(&best[slot], &contender);
        }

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
            vi missing = zero;
            BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
                const vi order = orders[corner * BB_SLOT_COUNT + k];
                const vm is_held = vm_or(vm_or(is_equal(order, chosen[0]), is_equal(order, chosen[1])),
                                         vm_or(is_equal(order, chosen[2]), is_equal(order, chosen[3])));
                missing = vi_or(missing, vi_select(is_held, zero, vi_splat(1u << k)));
            }
            vi_store(batch->missing[corner] + i, missing);
        }
    }
}

/* Storing lanes as records is its own inverse: four records' words become four samples of as many rows. */
static void gather(const void *records, size_t size, size_t bytes, const uint32_t *sources, uint32_t count,
                   bb_record_rows *out) {
    bb_block_row *rows = out->rows;
    for (size_t i = 0; i < BB_ROUND_UP(count, LANES); i += 4) {
        const uint8_t *from[4];
        BB_UNROLL for (size_t k = 0; k < 4; k++) from[k] =
            (const uint8_t *)records + size * sources[BB_MIN(i + k, count - 1)];
        for (size_t word = 0; word * 4 < bytes; word += LANES)
            vi_store_records((uint8_t *)(rows[word] + i), sizeof *rows, vi_load(from[0] + 4 * word),
                             vi_load(from[1] + 4 * word), vi_load(from[2] + 4 * word),
                             vi_load(from[3] + 4 * word));
    }
}

static void fit(const bb_record_rows *mixes, uint32_t count, bb_block_row *weights, bb_block_row *textures,
                bb_block_row *materials) {
    for (size_t i = 0; i < count; i += LANES) {
        const vi dropped = vi_load(mixes->rows[ROW_OF(dropped)] + i);
        vf kept[BB_SLOT_COUNT];
        BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) kept[k] =
            vf_select(vi_less(vi_splat(0), vi_and(dropped, vi_splat(1u << k))), vf_splat(0.0f),
                      vf_load(mixes->rows[ROW_OF(weights) + k] + i));
        const vf sum = vf_add(vf_add(kept[0], kept[1]), vf_add(kept[2], kept[3])), one = vf_splat(1.0f);
        const vf scale = vf_select(vf_less(sum, vf_splat(BB_WHOLE_WEIGHT)), vf_div(one, sum), one);
        BB_UNROLL for (size_t slot = 0; slot < BB_SLOT_COUNT; slot++) {
            const vi material = vi_load(materials[slot] + i);
            vi texture = vi_load(textures[slot] + i);
            vf weight = vf_splat(0.0f);
            BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
                const vm is_same = is_equal(material, half_word(mixes->rows[ROW_OF(palette) + k / 2] + i, k));
                weight = vf_select(is_same, kept[k], weight);
                texture =
                    vi_select(is_same, half_word(mixes->rows[ROW_OF(textures) + k / 2] + i, k), texture);
            }
            vf_store(weights[slot] + i, vf_mul(weight, scale));
            vi_store(textures[slot] + i, texture);
        }
    }
}

const bb_palette_kernels BB_KERNELS_NAME(bb_palette_kernels) = {choose, gather, fit};
