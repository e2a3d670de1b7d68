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

typedef struct batch_places {
    lattice_place x[BATCH_VECTORS], z[BATCH_VECTORS];
} batch_places;

BB_INLINE void place_batch(const point_batch *batch, bb_octave octave, batch_places *places, bool far) {
    for (uint32_t i = 0; i < batch->vectors; i++) {
        places->x[i] = place_on_lattice(batch->x[i], octave.frequency, octave.origin_x, far);
        places->z[i] = place_on_lattice(batch->z[i], octave.frequency, octave.origin_z, far);
    }
}

/* Two short loops overlap better in the CPU than one with a long chain of dependencies. */
BB_INLINE void sum_batch_as(const bb_octave *octaves, uint32_t count, const point_batch *batch, float *sums,
                            bb_basis basis) {
    const uint32_t vectors = batch->vectors;
    for (size_t i = 0; i < vectors; i++) vf_store(sums + i * LANES, vf_splat(0.0f));
    for (uint32_t o = 0; o < count; o++) {
        const bb_octave octave = octaves[o];
        batch_places places;
        if (is_far(&octave, batch->reach))
            place_batch(batch, octave, &places, true);
        else
            place_batch(batch, octave, &places, false);
        for (size_t i = 0; i < vectors; i++) {
            vf value;
            if (basis == BB_BASIS_SIMPLEX) {
                value = simplex_octave(&octave, places.x[i], places.z[i]);
            } else {
                const bool folded = basis == BB_BASIS_FOLDED;
                const axis x = axis_x(places.x[i], folded), z = axis_z(&octave, places.z[i], folded);
                value = gradient_octave(&x, &z, folded);
            }
            vf_store(sums + i * LANES, vf_add(vf_load(sums + i * LANES), value));
        }
    }
}

/* Spoils the batch. */
static void sum_batch(const bb_octave *octaves, uint32_t count, bb_basis basis, point_batch *batch,
                      float *sums) {
    if (basis == BB_BASIS_GRADIENT) {
        sum_batch_as(octaves, count, batch, sums, BB_BASIS_GRADIENT);
    } else if (basis == BB_BASIS_FOLDED) {
        sum_batch_as(octaves, count, batch, sums, BB_BASIS_FOLDED);
    } else {
        for (uint32_t i = 0; i < batch->vectors; i++) {
            const vd skew = vd_mul(vd_add(batch->x[i], batch->z[i]), vd_splat(SIMPLEX_SKEW));
            batch->x[i] = vd_add(batch->x[i], skew);
            batch->z[i] = vd_add(batch->z[i], skew);
        }
        batch->reach *= 2.0;
        sum_batch_as(octaves, count, batch, sums, BB_BASIS_SIMPLEX);
    }
}

#endif
