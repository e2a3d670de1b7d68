/* Caves compiled for one seed, and the kernels that sample their 3D gradient noise. */
#ifndef BB_NOISE_CAVES_H
#define BB_NOISE_CAVES_H

#include "noise/field.h"

#include <biomeblend/block_fill.h>

/* Two octaves for each of the tunnels' two noises, and one for the caverns. */
enum { BB_CAVE_OCTAVES = 5, BB_CAVE_NOISES = 3, BB_CAVE_SIDE = 64 };

typedef struct bb_cave_octave {
    bb_octave flat; /* Its amplitude gives the noise a standard deviation of 1. */
    double frequency_y, origin_y;
} bb_cave_octave;

typedef struct bb_cave_field {
    bb_cave_octave octaves[BB_CAVE_OCTAVES];
    float width, caverns;
} bb_cave_field;

/* What each octave makes of up to BB_CAVE_SIDE heights, which every column of a chunk shares. */
typedef struct bb_cave_levels {
    struct bb_cave_axis {
        uint32_t hash[BB_CAVE_SIDE];
        uint8_t cell_end[BB_CAVE_SIDE]; /* The first level in the next cell of the lattice. */
        float window[2][BB_CAVE_SIDE], ramp[2][BB_CAVE_SIDE];
    } octaves[BB_CAVE_OCTAVES];
} bb_cave_levels;

bb_result bb_compile_caves(bb_cave_field *field, const bb_cave_def *def, uint64_t seed, bb_error *error);

static inline bool bb_has_caves(const bb_cave_field *field) { return field->width > 0 || field->caverns > 0; }

/* Coordinates come in arrays of BB_CAVE_SIDE finite numbers, and bit i of a result is set where sample i
 * is hollow. Bits past `count` mean nothing. Both ways to sample give the same bits. */
typedef struct bb_cave_kernels {
    void (*prepare_levels)(const bb_cave_field *field, const double *y, bb_cave_levels *levels);
    /* Gives a result for each of the first `level_count` levels. */
    void (*sample_columns)(const bb_cave_field *field, const bb_cave_levels *levels, uint32_t level_count,
                           const double *x, double z, uint32_t count, uint64_t *hollow);
    uint64_t (*sample_points)(const bb_cave_field *field, const double *x, const double *y, double z,
                              uint32_t count);
} bb_cave_kernels;

BB_DECLARE_KERNELS(bb_cave_kernels);

#endif
