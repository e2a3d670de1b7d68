#include "base/simd/exact_math.h"
#include "world/placement.h"

static void fix_bends(float *bends, uint32_t count) {
    for (size_t i = 0; i < count; i += LANES)
        vi_store(bends + i, vi_round(vf_scale(vf_load(bends + i), 1 << BB_SITE_FRACTION_BITS)));
}

/* Neighbouring samples mostly share their sites, so a table entry is looked up only when it changes. */
static void surround(const bb_member *table, uint32_t pitch, uint32_t count, bb_surroundings *around) {
    enum { CACHED = 16 };
    const vi fraction_mask = vi_splat((1u << BB_SITE_FRACTION_BITS) - 1);
    float *const along_x = around->fractions[0], *const along_z = around->fractions[1];
    float *const rows[3] = {around->rows[0], around->rows[1], around->rows[2]};
    uint32_t cached_entries[CACHED], cached_rows[CACHED][3];
    memset(cached_entries, 0xff, sizeof cached_entries);
    for (size_t i = 0; i < count; i += LANES) {
        const vi x = vi_add(vi_load(rows[0] + i), vi_load(along_x + i)),
                 z = vi_add(vi_load(rows[1] + i), vi_load(along_z + i));
        const vi entries = vi_add(vi_mul(vi_shr(z, BB_SITE_FRACTION_BITS), vi_splat(pitch)),
                                  vi_shr(x, BB_SITE_FRACTION_BITS));
        uint32_t lanes[LANES];
        vi_store(along_x + i, vi_and(x, fraction_mask));
        vi_store(along_z + i, vi_and(z, fraction_mask));
        vi_store(lanes, entries);
        vi packed[3] = {entries, entries, entries};
        for (uint32_t lane = 0, pending = (1u << LANES) - 1; pending;) {
            while (!(pending >> lane & 1)) lane++;
            const uint32_t entry = lanes[lane], slot = entry % CACHED;
            if (cached_entries[slot] != entry) {
                cached_entries[slot] = entry;
                bb_pack_sites(table + entry, pitch, cached_rows[slot]);
                bb_note_members(around, cached_rows[slot]);
            }
            const vm is_same = vi_less(vi_xor(entries, vi_splat(entry)), vi_splat(1));
            BB_UNROLL for (size_t j = 0; j < 3; j++) packed[j] =
                vi_select(is_same, vi_splat(cached_rows[slot][j]), packed[j]);
            pending &= ~vm_lanes(is_same);
        }
        BB_UNROLL for (size_t j = 0; j < 3; j++) vi_store(rows[j] + i, packed[j]);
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

static void share(const bb_surroundings *around, uint32_t member, uint32_t count, float *out) {
    const uint32_t field = (1u << BB_MEMBER_BITS) - 1;
    const vi thrice = vi_splat(member | member << BB_MEMBER_BITS | member << 2 * BB_MEMBER_BITS),
             one = vi_splat(1);
    for (size_t i = 0; i < count; i += LANES) {
        vf along_x[3], along_z[3], sum = vf_splat(0.0f);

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
        }
        /* The weights sum to 1 only to within rounding. */
        vf_store(out + i, vf_select(vf_less(vf_splat(1.0f - 0x1p-22f), sum), vf_splat(1.0f), vf_flush(sum)));
    }
}

const bb_placement_kernels BB_KERNELS_NAME(bb_placement_kernels) = {fix_bends, surround, nearest_niche,
                                                                    share};
