/* Summing octaves at samples that share nothing: points, warped grids, and simplex noise. */
#ifndef BB_NOISE_SUM_POINTS_H
#define BB_NOISE_SUM_POINTS_H

#include "noise/lattice.h"

#define BATCH_LENGTH 64u
#define BATCH_VECTORS (BATCH_LENGTH / LANES)

typedef struct point_batch {
    vd x[BATCH_VECTORS], z[BATCH_VECTORS];
    uint32_t vectors;
    double reach;
} point_batch;

/* An octave goes through a batch in short loops, each feeding the next through memory. One long loop
 * has a chain of dependencies that CPUs cannot overlap with the next vector's. */
typedef struct batch_stages {
    lattice_place places[2][BATCH_VECTORS];
    axis x[BATCH_VECTORS], z[BATCH_VECTORS];
} batch_stages;

BB_INLINE void place_batch(const point_batch *batch, bb_octave octave, batch_stages *stages, bool far) {
    for (uint32_t i = 0; i < batch->vectors; i++) {
        stages->places[0][i] = place_on_lattice(batch->x[i], octave.frequency, octave.origin_x, far);
        stages->places[1][i] = place_on_lattice(batch->z[i], octave.frequency, octave.origin_z, far);
    }
}

BB_INLINE void sum_batch_as(const bb_octave_set *set, const point_batch *batch, float *sums, bb_basis basis) {
    static const float zeros[BATCH_LENGTH];
    const bool folded = basis == BB_BASIS_FOLDED;
    const uint32_t vectors = batch->vectors;
    for (uint32_t o = set->first; o < set->end; o++) {
        const bb_octave octave = bb_octave_at(set->table, o);
        const float *before = o == set->first ? zeros : sums;
        batch_stages stages;
        if (is_far(&octave, batch->reach))
            place_batch(batch, octave, &stages, true);
        else
            place_batch(batch, octave, &stages, false);
        for (size_t i = 0; basis != BB_BASIS_SIMPLEX && i < vectors; i++) {
            stages.x[i] = axis_x(stages.places[0][i], folded);
            stages.z[i] = axis_z(splat_octave(&octave), stages.places[1][i], folded);
        }
        for (size_t i = 0; i < vectors; i++) {
            const vf value =
                basis == BB_BASIS_SIMPLEX
                    ? simplex_octave(splat_octave(&octave), stages.places[0][i], stages.places[1][i])
                    : gradient_octave(&stages.x[i], &stages.z[i], folded);
            vf_store(sums + i * LANES, vf_add(vf_load(before + i * LANES), value));
        }
    }
}

/* Spoils the batch. */
static void sum_batch(const bb_octave_set *set, point_batch *batch, float *sums) {
    if (set->basis == BB_BASIS_GRADIENT) {
        sum_batch_as(set, batch, sums, BB_BASIS_GRADIENT);
    } else if (set->basis == BB_BASIS_FOLDED) {
        sum_batch_as(set, batch, sums, BB_BASIS_FOLDED);
    } else {
        for (uint32_t i = 0; i < batch->vectors; i++) skew_for_simplex(&batch->x[i], &batch->z[i]);
        batch->reach *= 2.0;
        sum_batch_as(set, batch, sums, BB_BASIS_SIMPLEX);
    }
}

#endif
