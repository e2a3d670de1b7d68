/* From a sum of octaves to a field's value. */
#ifndef BB_NOISE_SHAPE_H
#define BB_NOISE_SHAPE_H

#include "base/simd/exact_math.h"
#include "noise/field.h"

/* y * (LIMITER_SLOPE - y^2) peaks just under 1, nearly five deviations out, and then turns back, so
 * that no top is flat. */
#define LIMITER_SLOPE 1.88988f

/* Peaks above the rim fall away inward. The other two restore the mean and the deviation. */
#define CRATER_RIM ((float)(0.9 * BB_LIMITER_DEVIATION))
#define CRATER_WALL 1.5f
#define CRATER_SCALE 1.3f
#define CRATER_OFFSET 0.054f

BB_INLINE vf limit_sum(const bb_shape *shape, vf sum, bool has_craters) {
    vf y = vf_offset(vf_scale(sum, shape->sum_scale), shape->sum_offset);
    if (has_craters) {
        const vf inside = vf_offset(vf_scale(y, -CRATER_WALL), CRATER_RIM * (1.0f + CRATER_WALL));
        y = vf_offset(vf_scale(vf_min(y, inside), CRATER_SCALE), CRATER_OFFSET);
    }
    const vf noise = vf_clamp(vf_mul(y, vf_sub(vf_splat(LIMITER_SLOPE), vf_square(y))), -1.0f, 1.0f);
    return vf_offset(vf_scale(noise, shape->noise_scale), shape->noise_offset);
}

BB_INLINE vf shape_sum(const bb_shape *shape, vf sum) {
    return shape->is_raw ? sum : limit_sum(shape, sum, shape->has_craters);
}

/* Rows of sums, which shaping closes up in place from one pitch to a smaller one. */
typedef struct shape_rows {
    float *values;
    size_t from_pitch, to_pitch;
    uint32_t width, height;
} shape_rows;

BB_INLINE void limit_rows_as(bb_shape shape, shape_rows rows, bool is_raw, bool has_craters) {
    for (size_t j = 0; j < rows.height; j++)
        for (size_t i = 0; i < rows.width; i += LANES) {
            const vf sum = vf_load(rows.values + j * rows.from_pitch + i);
            vf_store(rows.values + j * rows.to_pitch + i, is_raw ? sum : limit_sum(&shape, sum, has_craters));
        }
}

static void limit_rows(const bb_shape *shape, const shape_rows *rows) {
    if (shape->is_raw)
        limit_rows_as(*shape, *rows, true, false);
    else if (shape->has_craters)
        limit_rows_as(*shape, *rows, false, true);
    else
        limit_rows_as(*shape, *rows, false, false);
}

/* Takes a plane that limit_rows gave. Two loops overlap better in the CPU than one long one. The result
 * stays above 2^-48, so that nothing made from it is subnormal. */
static void apply_exponent(bb_shape shape, float *plane, uint32_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf logarithm = vf_log2(vf_max(vf_load(plane + i), vf_splat(0x1p-100f)));
        vf_store(plane + i, vf_max(vf_scale(logarithm, shape.exponent), vf_splat(-48.0f)));
    }
    for (size_t i = 0; i < count; i += LANES)
        vf_store(plane + i,
                 vf_offset(vf_scale(vf_exp2(vf_load(plane + i)), shape.power_scale), shape.power_offset));
}

#endif
