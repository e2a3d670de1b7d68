#include "base/simd/exact_math.h"
#include "world/placement.h"

/* The first of the nearest wins, and the niches come narrowest first. */
static void nearest_niche(const bb_niche *niches, uint32_t niche_count,
                          const float *const climate[BB_CLIMATE_COUNT], uint32_t count, float *members) {
    for (size_t i = 0; i < count; i += LANES) {
        vf least = vf_splat(100.0f);
        vi member = vi_splat(0);
        for (const bb_niche *niche = niches; niche < niches + niche_count; niche++) {
            vf distance = vf_splat(0.0f);
            BB_UNROLL for (size_t c = 0; c < BB_CLIMATE_COUNT; c++) {
                const vf value = vf_load(climate[c] + i);
                distance =
                    vf_add(distance, vf_square(vf_sub(value, vf_clamp(value, niche->min[c], niche->max[c]))));
            }
            member = vi_select(vf_less(distance, least), vi_splat(niche->member), member);
            least = vf_min(least, distance);
        }
        vi_store(members + i, member);
    }
}

BB_INLINE void spline_weights(const float *fraction, vf weights[3]) {
    const vf t = vf_scale(vf_from_int(vi_load(fraction)), 1.0f / (1 << BB_SITE_FRACTION_BITS));
    weights[0] = vf_scale(vf_square(vf_sub(vf_splat(1.0f), t)), 0.5f);
    weights[2] = vf_scale(vf_square(t), 0.5f);
    weights[1] = vf_sub(vf_splat(1.0f), vf_add(weights[0], weights[2]));
}

static void share(const bb_surroundings *around, uint32_t member, uint32_t count, float *out) {
    const uint32_t field = (1u << BB_MEMBER_BITS) - 1;
    const vi thrice = vi_splat(member | member << BB_MEMBER_BITS | member << 2 * BB_MEMBER_BITS),
             one = vi_splat(1);
    for (size_t i = 0; i < count; i += LANES) {
        vf along_x[3], along_z[3], sum = vf_splat(0.0f);
        vi any_other = vi_splat(0);
        spline_weights(around->fractions[0] + i, along_x);
        spline_weights(around->fractions[1] + i, along_z);
        BB_UNROLL for (int j = 0; j < 3; j++) {
            const vi differences = vi_xor(vi_load(around->rows[j] + i), thrice);
            vf row = vf_splat(0.0f);
            BB_UNROLL for (int k = 0; k < 3; k++) {
                const vm is_member = vi_less(vi_and(differences, vi_splat(field << k * BB_MEMBER_BITS)), one);
                row = vf_add(row, vf_select(is_member, along_x[k], vf_splat(0.0f)));
            }
            sum = vf_add(sum, vf_mul(row, along_z[j]));
            any_other = vi_or(any_other, differences);
        }
        const vf whole = vf_splat(1.0f);
        vf_store(out + i, vf_select(vi_less(any_other, one), whole, vf_min(vf_flush(sum), whole)));
    }
}

const bb_placement_kernels BB_KERNELS_NAME(bb_placement_kernels) = {nearest_niche, share};
