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

BB_INLINE vf shape_sum(const bb_shape *shape, vf sum, bool has_craters, bool has_exponent) {
    vf y = vf_offset(vf_scale(sum, shape->sum_scale), shape->sum_offset);
    if (has_craters) {
        const vf inside = vf_offset(vf_scale(y, -CRATER_WALL), CRATER_RIM * (1.0f + CRATER_WALL));
        y = vf_offset(vf_scale(vf_min(y, inside), CRATER_SCALE), CRATER_OFFSET);
    }
    vf value = vf_clamp(vf_mul(y, vf_sub(vf_splat(LIMITER_SLOPE), vf_square(y))), -1.0f, 1.0f);
    if (has_exponent) value = vf_unit_power(vf_offset(vf_scale(value, 0.5f), 0.5f), shape->exponent);
    return vf_offset(vf_scale(value, shape->out_scale), shape->out_offset);
}

/* Rows of sums and where their values go. `to` may be `from` or lie before it. */
typedef struct shape_rows {
    const float *from;
    float *to;
    size_t from_pitch, to_pitch;
    uint32_t width, height;
} shape_rows;

BB_INLINE void shape_rows_as(bb_shape shape, shape_rows rows, bool is_raw, bool has_craters,
                             bool has_exponent) {
    for (uint32_t j = 0; j < rows.height; j++, rows.from += rows.from_pitch, rows.to += rows.to_pitch)
        for (uint32_t i = 0; i < rows.width; i += LANES) {
            const vf sum = vf_load(rows.from + i);
            vf_store(rows.to + i, is_raw ? sum : shape_sum(&shape, sum, has_craters, has_exponent));
        }
}

static void apply_shape(const bb_shape *shape, const shape_rows *rows) {
    if (shape->is_raw)
        shape_rows_as(*shape, *rows, true, false, false);
    else if (shape->exponent != 1.0f)
        shape_rows_as(*shape, *rows, false, shape->has_craters, true);
    else if (shape->has_craters)
        shape_rows_as(*shape, *rows, false, true, false);
    else
        shape_rows_as(*shape, *rows, false, false, false);
}

#endif
