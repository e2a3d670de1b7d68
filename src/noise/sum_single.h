/* Summing octaves at one point, with an octave in each lane. */
#ifndef BB_NOISE_SUM_SINGLE_H
#define BB_NOISE_SUM_SINGLE_H

#include "noise/lattice.h"
#include "noise/shape.h"

/* The set starts at the table's first octave. */
BB_INLINE float sum_single_as(const bb_octave_set *set, vd x, vd z, bb_basis basis) {
    const bb_octave_table *table = set->table;
    const bool folded = basis == BB_BASIS_FOLDED;
    if (basis == BB_BASIS_SIMPLEX) skew_for_simplex(&x, &z);
    float sum = 0.0f;
    for (uint32_t first = 0; first < set->end; first += LANES) {
        const vd frequency = vd_load(table->frequency + first);
        const lattice_place along_x = place_coordinate(vd_mul(x, frequency), vd_load(table->origin_x + first),
                                                       true),
                            along_z = place_coordinate(vd_mul(z, frequency), vd_load(table->origin_z + first),
                                                       true);
        const octave_lanes octaves = {vi_load(table->seed + first), vf_load(table->amplitude + first)};
        const axis column = axis_x(along_x, folded), row = axis_z(octaves, along_z, folded);
        float values[LANES];
        vf_store(values, basis == BB_BASIS_SIMPLEX ? simplex_octave(octaves, along_x, along_z)
                                                   : gradient_octave(&column, &row, folded));
        for (uint32_t lane = 0; lane < BB_MIN(set->end - first, LANES); lane++) sum += values[lane];
    }
    return sum;
}

static BB_NOINLINE void evaluate_single(const bb_octave_set *set, const bb_patch *patch, float *out) {
    const vd x = vd_splat(*patch->x), z = vd_splat(*patch->z);
    const vf sum = vf_splat(set->basis == BB_BASIS_GRADIENT ? sum_single_as(set, x, z, BB_BASIS_GRADIENT)
                            : set->basis == BB_BASIS_FOLDED ? sum_single_as(set, x, z, BB_BASIS_FOLDED)
                                                            : sum_single_as(set, x, z, BB_BASIS_SIMPLEX));
    vf_store(out, shape_sum(set->shape, sum));
}

#endif
