#include "base/simd/exact_math.h"
#include "world/placement.h"

static void fix_bends(float *bends, uint32_t count) {
    for (size_t i = 0; i < count; i += LANES)
        vi_store(bends + i, vi_round(vf_scale(vf_load(bends + i), 1 << BB_SITE_FRACTION_BITS)));
}

static void locate(const bb_surroundings *around, uint32_t pitch, uint32_t count) {
    const bb_surroundings planes = *around;
    for (size_t i = 0; i < count; i += LANES) {
        vi sites[2];
        BB_UNROLL for (size_t axis = 0; axis < 2; axis++) {
            float *fraction = planes.planes[BB_SITE_FRACTIONS + axis] + i;
            const vi place = vi_add(vi_load(planes.planes[BB_SITE_ROWS + axis] + i), vi_load(fraction));
            vi_store(fraction, vi_and(place, vi_splat((1u << BB_SITE_FRACTION_BITS) - 1)));
            sites[axis] = vi_shr(place, BB_SITE_FRACTION_BITS);
        }
        vi_store(planes.planes[BB_SITE_ROWS + 2] + i, vi_add(vi_mul(sites[1], vi_splat(pitch)), sites[0]));
    }
}

/* Neighbouring samples mostly share their sites. */
static void look_up(const bb_surroundings *around, uint32_t first, uint32_t count,
                    const bb_site_triple *table, uint32_t pitch, uint32_t first_entry, bool *is_used) {
    float *const rows[3] = {around->planes[BB_SITE_ROWS], around->planes[BB_SITE_ROWS + 1],
                            around->planes[BB_SITE_ROWS + 2]};
    for (size_t i = first, end = (size_t)first + count; i < end; i += LANES) {
        const uint32_t leader = bb_get_integer(rows[2] + i);
        if (i + LANES <= end && vm_lanes(vi_equal(vi_load(rows[2] + i), vi_splat(leader))) == ALL_LANES) {
            is_used[leader - first_entry] = true;
            BB_UNROLL for (size_t j = 0; j < 3; j++)
                vi_store(rows[j] + i, vi_splat(table[leader - first_entry + j * pitch]));
            continue;
        }
        for (size_t sample = i; sample < BB_MIN(i + LANES, end); sample++) {
            const size_t entry = bb_get_integer(rows[2] + sample) - first_entry;
            is_used[entry] = true;
            BB_UNROLL for (size_t j = 0; j < 3; j++)
                bb_put_integer(rows[j] + sample, table[entry + j * pitch]);
        }
    }
}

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

static void share(const bb_surroundings *around, const bb_member *members, uint32_t member_count,
                  uint32_t count, float *const *out) {
    const vi member_mask = vi_splat((1u << BB_MEMBER_BITS) - 1);
    for (size_t i = 0; i < count; i += LANES) {
        vf along_x[3], along_z[3];
        vi sites[3][3];
        spline_weights(around->planes[BB_SITE_FRACTIONS] + i, along_x);
        spline_weights(around->planes[BB_SITE_FRACTIONS + 1] + i, along_z);
        BB_UNROLL for (int j = 0; j < 3; j++) {
            const vi triple = vi_load(around->planes[BB_SITE_ROWS + j] + i);
            sites[j][0] = vi_and(triple, member_mask);
            sites[j][1] = vi_and(vi_shr(triple, BB_MEMBER_BITS), member_mask);
            sites[j][2] = vi_shr(triple, 2 * BB_MEMBER_BITS);
        }
        for (size_t m = 0; m < member_count; m++) {
            const vi member = vi_splat(members[m]);
            vf rows[3];
            BB_UNROLL for (size_t j = 0; j < 3; j++) {
                vf terms[3];
                BB_UNROLL for (size_t k = 0; k < 3; k++) terms[k] =
                    vf_keep(vi_equal(sites[j][k], member), along_x[k]);
                rows[j] = vf_mul(vf_add(vf_add(terms[0], terms[1]), terms[2]), along_z[j]);
            }
            /* The weights sum to 1 only to within rounding. */
            const vf sum = vf_add(vf_add(rows[0], rows[1]), rows[2]);
            vf_store(out[m] + i,
                     vf_select(vf_less(vf_splat(1.0f - 0x1p-22f), sum), vf_splat(1.0f), vf_flush(sum)));
        }
    }
}

const bb_placement_kernels BB_KERNELS_NAME(bb_placement_kernels) = {fix_bends, locate, look_up, nearest_niche,
                                                                    share};
