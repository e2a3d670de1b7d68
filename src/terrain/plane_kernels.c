#include "base/simd/exact_math.h"
#include "terrain/planes.h"
#include "terrain/whole_weight.h"

static void set(float *plane, float value, uint32_t count) {
    for (size_t i = 0; i < count; i += LANES) vf_store(plane + i, vf_splat(value));
}

static void multiply(const float *a, const float *b, uint32_t count, float *out) {
    for (size_t i = 0; i < count; i += LANES) vf_store(out + i, vf_mul(vf_load(a + i), vf_load(b + i)));
}

static void add_product(float *plane, const float *a, const float *b, uint32_t count) {
    for (size_t i = 0; i < count; i += LANES)
        vf_store(plane + i, vf_add(vf_load(plane + i), vf_mul(vf_load(a + i), vf_load(b + i))));
}

static void crop(const float *from, size_t pitch, uint32_t width, uint32_t height, float *plane) {
    for (size_t j = 0; j < height; j++)
        for (size_t i = 0; i < width; i += LANES)
            vi_store(plane + j * width + i, vi_load(from + j * pitch + i));
}

static uint32_t count_positive(const float *plane, uint32_t count) {
    vi counts = vi_splat(0);
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        counts = vi_add(counts, vi_keep(vf_is_positive(vf_load(plane + i)), vi_splat(1)));
    uint32_t lanes[LANES], total = 0;
    vi_store(lanes, counts);
    for (size_t lane = 0; lane < LANES; lane++) total += lanes[lane];
    for (; i < count; i++) total += plane[i] > 0.0f;
    return total;
}

/* Halves go up. */
BB_INLINE vi round_up_from_half(vf a) {
    const vf raised = vf_offset(a, 0.5f);
    const vi nearest = vi_round(raised);
    return vi_sub(nearest, vi_keep(vf_less(raised, vf_from_int(nearest)), vi_splat(1)));
}

static void quantise(const float *weights, float *total, float max, uint32_t count, float *out) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf before = vf_load(total + i),
                 after = vf_min(vf_add(before, vf_load(weights + i)), vf_splat(1.0f));
        vf_store(total + i, after);
        vi_store(out + i,
                 vi_sub(round_up_from_half(vf_scale(after, max)), round_up_from_half(vf_scale(before, max))));
    }
}

static void cover(float *plane, const float *strength, float target, uint32_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf share = vf_load(strength + i);
        vf_store(plane + i, vf_flush(vf_dot(vf_load(plane + i), vf_sub(vf_splat(1.0f), share),
                                            vf_splat(target), share)));
    }
}

static void widen_range(const float *values, size_t pitch, uint32_t width, uint32_t height, float range[2]) {
    vf least = vf_splat(range[0]), most = vf_splat(range[1]);
    for (const float *row = values; height > 0; height--, row += pitch)
        for (size_t i = 0; i < width; i += width < LANES ? 1 : LANES) {
            /* The last vector overlaps the one before. */
            const vf value = width < LANES ? vf_splat(row[i]) : vf_load(row + BB_MIN(i, width - LANES));
            least = vf_min(least, value);
            most = vf_max(most, value);
        }
    float lows[LANES], highs[LANES];
    vf_store(lows, least);
    vf_store(highs, most);
    for (size_t i = 0; i < LANES; i++) {
        range[0] = BB_MIN(range[0], lows[i]);
        range[1] = BB_MAX(range[1], highs[i]);
    }
}

static void normals(const bb_height_ring *ring, float inverse_span, uint32_t count, float *const out[3]) {
    const bb_height_ring around = *ring;
    float *const out_x = out[0], *const out_y = out[1], *const out_z = out[2];
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = vf_scale(vf_sub(vf_load(around.left + i), vf_load(around.right + i)), inverse_span);
        const vf z = vf_scale(vf_sub(vf_load(around.back + i), vf_load(around.front + i)), inverse_span);
        const vf y = vf_div(vf_splat(1.0f), vf_sqrt(vf_offset(vf_dot(x, x, z, z), 1.0f)));
        vf_store(out_x + i, vf_mul(x, y));
        vf_store(out_y + i, y);
        vf_store(out_z + i, vf_mul(z, y));
    }
}

/* One vector's slots, and after them a candidate. */
typedef struct contest {
    vf weight[BB_SLOT_COUNT + 1], tint[3];
    vi key[BB_SLOT_COUNT + 1];
} contest;

/* Puts a candidate in a place of the contest, and adds its tint. */
BB_INLINE void enter(contest *slots, size_t place, const bb_candidate *candidate, vf share, size_t i,
                     bool has_tints) {
    if (candidate->shown) share = vf_mul(share, vf_load(candidate->shown + i));
    const vf weight = vf_mul(vf_load(candidate->weights + i), share);
    BB_UNROLL for (size_t c = 0; c < 3; c++) {
        if (has_tints) slots->tint[c] = vf_add(slots->tint[c], vf_scale(weight, candidate->tint[c]));
    }
    slots->weight[place] = vf_select(vf_is_positive(share), weight, vf_splat(-1.0f));
    slots->key[place] = candidate->variant_noise
                            ? vi_select(vf_less(vf_load(candidate->variant_noise + i), vf_splat(0.0f)),
                                        vi_splat(candidate->variant_key), vi_splat(candidate->key))
                            : vi_splat(candidate->key);
}

/* Drops the last of the weakest among the five, and closes the gap. */
BB_INLINE void eliminate(contest *slots) {
    vf weakest_after[BB_SLOT_COUNT];
    BB_UNROLL for (size_t k = BB_SLOT_COUNT; k > 0; k--) weakest_after[k - 1] =
        k == BB_SLOT_COUNT ? slots->weight[k] : vf_min(slots->weight[k], weakest_after[k % BB_SLOT_COUNT]);
    vm is_past_gap = vf_less(slots->weight[0], weakest_after[0]);
    BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
        is_past_gap = vm_or(is_past_gap, vf_less(slots->weight[k], weakest_after[k]));
        slots->weight[k] = vf_select(is_past_gap, slots->weight[k + 1], slots->weight[k]);
        slots->key[k] = vi_select(is_past_gap, slots->key[k + 1], slots->key[k]);
    }
}

BB_INLINE void offer_as(bb_slots to, const float *shares, const bb_candidate *candidates,
                        uint32_t candidate_count, uint32_t count, bool is_unset, bool has_tints) {
    /* Four that are present together fill empty slots in order. */
    const bool fills = is_unset && candidate_count == BB_SLOT_COUNT && !candidates->shown;
    for (size_t i = 0; i < count; i += LANES) {
        const vf share = vf_load(shares + i);
        if (!is_unset && !vm_lanes(vf_is_positive(share))) continue;
        contest slots;
        BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
            slots.weight[k] = is_unset ? vf_splat(-1.0f) : vf_load(to.weights[k] + i);
            slots.key[k] = is_unset ? vi_splat(0) : vi_load(to.keys[k] + i);
        }
        BB_UNROLL for (size_t c = 0; c < 3; c++) slots.tint[c] =
            has_tints && !is_unset ? vf_load(to.tints[c] + i) : vf_splat(0.0f);
        if (fills) {
            BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++)
                enter(&slots, k, &candidates[k], share, i, has_tints);
        } else {
            for (size_t k = 0; k < candidate_count; k++) {
                enter(&slots, BB_SLOT_COUNT, &candidates[k], share, i, has_tints);
                eliminate(&slots);
            }
        }
        BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
            vf_store(to.weights[k] + i, slots.weight[k]);
            vi_store(to.keys[k] + i, slots.key[k]);
        }
        BB_UNROLL for (size_t c = 0; c < 3; c++) {
            if (has_tints) vf_store(to.tints[c] + i, slots.tint[c]);
        }
    }
}

static void offer(bb_slots *slots, const float *shares, const bb_candidate *candidates,
                  uint32_t candidate_count, uint32_t count) {
    const bool has_tints = slots->tints[0] != NULL;
    if (slots->is_unset)
        offer_as(*slots, shares, candidates, candidate_count, count, true, has_tints);
    else
        offer_as(*slots, shares, candidates, candidate_count, count, false, has_tints);
    slots->is_unset = false;
}

/* Swaps two neighbouring slots where they are out of order, so the sort is stable. */
BB_INLINE void order_pair(vf weight[2], vi key[2], bb_slot_order order) {
    const vi place = vi_splat(bb_slot_key(BB_SLOT_COUNT - 1, 0));
    const vm is_reversed = order == BB_SLOTS_BY_WEIGHT
                               ? vf_less(weight[0], weight[1])
                               : vi_less(vi_and(key[1], place), vi_and(key[0], place));
    const vf first_weight = vf_select(is_reversed, weight[1], weight[0]);
    const vi first_key = vi_select(is_reversed, key[1], key[0]);
    weight[1] = vf_select(is_reversed, weight[0], weight[1]);
    key[1] = vi_select(is_reversed, key[0], key[1]);
    weight[0] = first_weight;
    key[0] = first_key;
}

static void settle(const bb_slots *slots, bb_slot_order order, uint32_t first, uint32_t count,
                   bb_block_row *weights, bb_block_row *indices, bb_block_row *textures) {
    for (size_t i = 0; i < count; i += LANES) {
        vf weight[BB_SLOT_COUNT];
        vi key[BB_SLOT_COUNT];
        BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
            weight[k] = vf_max(vf_load(slots->weights[k] + first + i), vf_splat(0.0f));
            key[k] = vi_load(slots->keys[k] + first + i);
        }
        BB_UNROLL for (size_t round = 0; round < 2; round++) {
            order_pair(weight, key, order);
            order_pair(weight + 2, key + 2, order);
            order_pair(weight + 1, key + 1, order);
        }
        BB_UNROLL for (size_t k = 1; k < BB_SLOT_COUNT; k++) {
            if (order == BB_SLOTS_BY_WEIGHT)
                key[k] = vi_select(vf_less(vf_splat(0.0f), weight[k]), key[k], key[0]);
        }
        const vf scale = bb_scale_to_whole(weight);
        BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
            vf_store(weights[k] + i, vf_min(vf_mul(weight[k], scale), vf_splat(1.0f)));
            vi_store(indices[k] + i, vi_shr(key[k], 16));
            vi_store(textures[k] + i, vi_and(key[k], vi_splat(0xffff)));
        }
    }
}

const bb_plane_kernels BB_KERNELS_NAME(bb_plane_kernels) = {
    set, multiply, add_product, crop, count_positive, quantise, cover, widen_range, normals, offer, settle};
