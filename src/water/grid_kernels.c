#include "water/grid_kernels.h"

#include "base/simd/exact_math.h"

enum { RUN = 256 };

/* The last vector of a run overlaps the one before, so nothing is read past the end. */
BB_INLINE size_t within(size_t i, size_t count) { return BB_MIN(i, count - LANES); }

static bool measure(const float *values, uint32_t count, float range[2]) {
    vf low = vf_load(values), high = low;
    vi overflow = vi_splat(0);
    for (size_t i = 0; i < count; i += LANES) {
        const vf value = vf_load(values + within(i, count));
        low = vf_min(low, value);
        high = vf_max(high, value);
        /* Only the exponent of infinity and NaN carries into the sign. */
        overflow = vi_or(overflow, vi_add(vi_bits(vf_abs(value)), vi_splat(0x00800000u)));
    }
    float lows[LANES], highs[LANES];
    vf_store(lows, low);
    vf_store(highs, high);
    range[0] = range[1] = values[0];
    for (size_t i = 0; i < LANES; i++) {
        range[0] = BB_MIN(range[0], lows[i]);
        range[1] = BB_MAX(range[1], highs[i]);
    }
    return vm_lanes(vi_less(overflow, vi_splat(0))) == 0;
}

/* Turns a ring of eight bits towards the higher ones. */
BB_INLINE vi turned(vi ring, int bits) {
    return vi_and(vi_or(vi_shl(ring, bits), vi_shr(ring, 8 - bits)), vi_splat(0xff));
}

/* Lower neighbours that touch each other are joined below this cell's height, so only a cell with two
 * separate groups of them is a pass. Gives the first of each group there, and nothing elsewhere. */
BB_INLINE vi saddle_probes(vi lower) {
    const vi corners = vi_and(vi_and(turned(lower, 1), turned(lower, 7)), vi_splat(0xaa));
    const vi joined = vi_or(lower, corners);
    const vi firsts = vi_xor(joined, vi_and(joined, turned(joined, 1)));
    const vi others = vi_and(firsts, vi_sub(firsts, vi_splat(1)));
    return vi_select(vi_less(vi_splat(0), others), firsts, vi_splat(0));
}

/* The direction in the low byte, and the probes in the next. Of two equal cells, the one that comes first
 * in the grid counts as lower. */
BB_INLINE vi classify(const float *at, const ptrdiff_t offsets[8], float sea_level) {
    const vf height = vf_load(at), zero = vf_splat(0.0f);
    vf steepest = vf_splat(-0x1p127f);
    vi direction = vi_splat(0), lower = direction;
    BB_UNROLL
    for (uint32_t d = 0; d < 8; d++) {
        const vf drop = vf_sub(height, vf_load(at + offsets[d]));
        const vf slope = d % 2 ? vf_scale(drop, 0.707106781f) : drop;
        direction = vi_select(vf_less(steepest, slope), vi_splat(d), direction);
        steepest = vf_max(steepest, slope);
        const vi with = vi_or(lower, vi_splat(1u << d));
        lower =
            d < 4 ? vi_select(vf_less(zero, drop), with, lower) : vi_select(vf_less(drop, zero), lower, with);
    }
    const vi sloping = vi_or(direction, vi_shl(saddle_probes(lower), 8));
    const vi level = vi_select(vf_less(steepest, zero), vi_splat(BB_FLOW_PIT),
                               vi_or(vi_splat(BB_FLOW_FLAT), vi_shl(lower, 8)));
    return vi_select(vf_less(vf_splat(sea_level), height), vi_select(vf_less(zero, steepest), sloping, level),
                     vi_splat(BB_FLOW_OUTLET));
}

static void descend(const float *heights, size_t pitch, uint32_t count, float sea_level,
                    uint8_t *restrict directions, uint8_t *restrict probes) {
    const ptrdiff_t row = (ptrdiff_t)pitch,
                    offsets[8] = {1, row + 1, row, row - 1, -1, -row - 1, -row, 1 - row};
    for (size_t next = 0; next < count; next += RUN) {
        const size_t first = within(next, count), length = BB_MIN(count - first, RUN);
        uint32_t codes[RUN];
        for (size_t i = 0; i < length; i += LANES)
            vi_store(codes + within(i, length),
                     classify(heights + first + within(i, length), offsets, sea_level));
        for (size_t i = 0; i < length; i++) {
            directions[first + i] = (uint8_t)codes[i];
            probes[first + i] = (uint8_t)(codes[i] >> 8);
        }
    }
}

static void count_donors(const uint8_t *restrict directions, size_t pitch, uint32_t count,
                         uint8_t *restrict donors) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = directions + i, *before = at - pitch, *after = at + pitch;
        donors[i] = (uint8_t)(1 + (at[-1] == 0) + (before[-1] == 1) + (before[0] == 2) + (before[1] == 3) +
                              (at[1] == 4) + (after[1] == 5) + (after[0] == 6) + (after[-1] == 7));
    }
}

static void power(double *values, uint32_t count, float exponent, float factor) {
    for (size_t first = 0; first < count; first += RUN) {
        const size_t length = BB_MIN(count - first, RUN);
        float run[RUN];
        for (size_t i = 0; i < length; i++) run[i] = (float)values[first + i];
        for (size_t i = length; i < RUN; i++) run[i] = 1.0f;
        for (size_t i = 0; i < RUN; i += LANES) {
            const vf logarithm = vf_log2(vf_max(vf_load(run + i), vf_splat(0x1p-60f)));
            vf_store(run + i, vf_exp2(vf_scale(logarithm, exponent)));
        }
        for (size_t i = 0; i < length; i++) values[first + i] = (double)run[i] * factor;
    }
}

static void smooth(const float *before, const float *row, const float *after, uint32_t count, float share,
                   float sea_level, float *out) {
    for (size_t next = 0; next < count; next += LANES) {
        const size_t i = within(next, count);
        const vf height = vf_load(row + i);
        const vf sum = vf_add(vf_add(vf_load(row + i - 1), vf_load(row + i + 1)),
                              vf_add(vf_load(before + i), vf_load(after + i)));
        const vf change = vf_scale(vf_sub(vf_scale(sum, 0.25f), height), share);
        /* Changes that shrank step after step would end up subnormal. */
        const vf moved = vf_select(vf_less(vf_abs(change), vf_splat(1e-12f)), height, vf_add(height, change));
        vf_store(out + i, vf_select(vf_less(vf_splat(sea_level), height), moved, height));
    }
}

const bb_grid_kernels BB_KERNELS_NAME(bb_grid_kernels) = {measure, descend, count_donors, power, smooth};
