#include "base/simd/exact_math.h"
#include "terrain/planes.h"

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

static void add_scaled(float *plane, const float *a, float factor, uint32_t count) {
    for (size_t i = 0; i < count; i += LANES)
        vf_store(plane + i, vf_add(vf_load(plane + i), vf_scale(vf_load(a + i), factor)));
}

static void cover(float *plane, const float *strength, float target, uint32_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf share = vf_load(strength + i);
        vf_store(plane + i, vf_flush(vf_dot(vf_load(plane + i), vf_sub(vf_splat(1.0f), share),
                                            vf_splat(target), share)));
    }
}

static void widen_range(const float *values, uint32_t count, float range[2]) {
    float lows[LANES], highs[LANES];
    const float *low = values, *high = values;
    if (count >= LANES) {
        vf least = vf_load(values + count - LANES), most = least;
        for (size_t i = 0; i + LANES < count; i += LANES) {
            least = vf_min(least, vf_load(values + i));
            most = vf_max(most, vf_load(values + i));
        }
        vf_store(lows, least);
        vf_store(highs, most);
        low = lows;
        high = highs;
        count = LANES;
    }
    float least = range[0], most = range[1];
    for (uint32_t i = 0; i < count; i++) {
        least = BB_MIN(least, low[i]);
        most = BB_MAX(most, high[i]);
    }
    range[0] = least;
    range[1] = most;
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

/* Appends the candidate, drops the last of the weakest among the five, and closes the gap. */
static void offer(const bb_slots *slots, const float *weights, const float *presence, const float *keys,
                  uint32_t count) {
    const bb_slots to = *slots;
    for (size_t i = 0; i < count; i += LANES) {
        vf weight[BB_SLOT_COUNT + 1], key[BB_SLOT_COUNT + 1], weakest_after[BB_SLOT_COUNT];
        weight[BB_SLOT_COUNT] =
            vf_select(vf_less(vf_splat(0.0f), vf_load(presence + i)), vf_load(weights + i), vf_splat(-1.0f));
        key[BB_SLOT_COUNT] = vf_load(keys + i);
        BB_UNROLL for (size_t k = BB_SLOT_COUNT; k > 0; k--) {
            weight[k - 1] = vf_load(to.weights[k - 1] + i);
            key[k - 1] = vf_load(to.keys[k - 1] + i);
            weakest_after[k - 1] =
                k == BB_SLOT_COUNT ? weight[k] : vf_min(weight[k], weakest_after[k % BB_SLOT_COUNT]);
        }
        vm is_past_gap = vf_less(weight[0], weakest_after[0]);
        BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
            is_past_gap = vm_or(is_past_gap, vf_less(weight[k], weakest_after[k]));
            vf_store(to.weights[k] + i, vf_select(is_past_gap, weight[k + 1], weight[k]));
            vf_store(to.keys[k] + i, vf_select(is_past_gap, key[k + 1], key[k]));
        }
    }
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
        const vf sum = vf_add(vf_add(weight[0], weight[1]), vf_add(weight[2], weight[3])),
                 one = vf_splat(1.0f);
        const vf scale = vf_select(vf_less(sum, vf_splat(BB_WHOLE_WEIGHT)), vf_div(one, sum), one);
        BB_UNROLL for (size_t k = 0; k < BB_SLOT_COUNT; k++) {
            vf_store(weights[k] + i, vf_min(vf_mul(weight[k], scale), one));
            vi_store(indices[k] + i, vi_shr(key[k], 16));
            vi_store(textures[k] + i, vi_and(key[k], vi_splat(0xffff)));
        }
    }
}

const bb_plane_kernels BB_KERNELS_NAME(bb_plane_kernels) = {
    set, multiply, add_product, add_scaled, cover, widen_range, normals, offer, settle};
