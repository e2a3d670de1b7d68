/* A noise definition compiled for one seed, and the kernel that samples it. docs/noise.md states the
 * arithmetic, which golden hashes hold fixed. */
#ifndef BB_NOISE_FIELD_H
#define BB_NOISE_FIELD_H

#include "noise/patch.h"

#include <biomeblend/noise.h>

/* Adding this to a lattice coordinate below 2^18 leaves a double whose high word counts cells and
 * whose low word is the fraction. */
#define BB_LATTICE_BIAS 0x1.8p20

typedef struct bb_octave {
    double frequency;
    double origin_x, origin_z; /* BB_LATTICE_BIAS plus the lattice's offset. */
    uint32_t seed;
    float amplitude;
} bb_octave;

/* A field's octaves, and after the most that it can have, the two that warp it. */
enum { BB_WARP_OCTAVES = BB_MAX_OCTAVES, BB_OCTAVE_TABLE_SIZE = BB_WARP_OCTAVES + 2 };

/* An array for each member, so that a vector can hold an octave in each lane. */
typedef struct bb_octave_table {
    double frequency[BB_OCTAVE_TABLE_SIZE], origin_x[BB_OCTAVE_TABLE_SIZE], origin_z[BB_OCTAVE_TABLE_SIZE];
    uint32_t seed[BB_OCTAVE_TABLE_SIZE];
    float amplitude[BB_OCTAVE_TABLE_SIZE];
} bb_octave_table;

static inline bb_octave bb_octave_at(const bb_octave_table *table, size_t index) {
    return (bb_octave){table->frequency[index], table->origin_x[index], table->origin_z[index],
                       table->seed[index], table->amplitude[index]};
}

typedef enum bb_basis { BB_BASIS_GRADIENT, BB_BASIS_FOLDED, BB_BASIS_SIMPLEX } bb_basis;

/* What becomes of a sum of octaves. */
typedef struct bb_shape {
    float sum_scale, sum_offset;     /* Standardise it for the limiter. */
    float noise_scale, noise_offset; /* Turn the limited noise into the value, or into a power's base. */
    float exponent;                  /* 1 for no power. */
    float power_scale, power_offset; /* Turn the power into the value. */
    bool has_craters;
    bool is_raw; /* Nothing: the caller needs only the sign. */
} bb_shape;

typedef struct bb_noise_field {
    bb_basis basis;
    uint32_t octave_count;
    bb_shape shape;
    double warp_distance; /* World units for a warp noise of 1. Zero for no warp. */
    bb_octave_table octaves;
} bb_noise_field;

/* The octaves of one sum, and what becomes of it. */
typedef struct bb_octave_set {
    const bb_octave_table *table;
    uint32_t first, end;
    bb_basis basis;
    const bb_shape *shape;
} bb_octave_set;

/* The standard deviation of one gradient octave, whose gradients are 32-bit integers. */
#define BB_GRADIENT_DEVIATION (0.14376 * 0x1p31)
/* The deviation that the limiter takes, to give 0.3. */
#define BB_LIMITER_DEVIATION 0.166

/* `def` is valid, with its defaults filled in. The field gives `low + span * u`. */
void bb_compile_noise(bb_noise_field *field, const bb_noise_def *def, uint64_t seed, float low, float span);

/* One gradient octave, of which only the sign has a meaning. */
void bb_compile_sign_noise(bb_noise_field *field, float frequency, uint64_t seed);

/* Rounds a setting that is too small to matter to zero, so that no subnormal number arises from it. */
static inline float bb_flush_tiny(float value) { return value > -1e-6f && value < 1e-6f ? 0.0f : value; }

typedef struct bb_noise_kernels {
    /* Fills a plane. It may spoil bb_patch_room(patch) floats from `out` on. */
    void (*evaluate)(const bb_noise_field *field, const bb_patch *patch, float *out);
    /* The same, but where the plane `wanted` is zero, it may give any finite value. */
    void (*evaluate_where)(const bb_noise_field *field, const bb_patch *patch, const float *wanted,
                           float *out);
} bb_noise_kernels;

BB_DECLARE_KERNELS(bb_noise_kernels);

#endif
