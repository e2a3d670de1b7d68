#include "noise/field.h"

#include "base/hash.h"

#include <math.h>

/* One octave's mean and standard deviation, measured over 10^7 samples. */
static const struct {
    double mean, deviation;
} octave_statistics[] = {
    [BB_BASIS_GRADIENT] = {0.0, BB_GRADIENT_DEVIATION},
    [BB_BASIS_FOLDED] = {0.1397 * 0x1p63, 0.1185 * 0x1p63},
    [BB_BASIS_SIMPLEX] = {0.0, 0.011246 * 0x1p31},
};

/* Octaves weaker than this cannot change a float's sum. */
#define LEAST_AMPLITUDE 0x1p-30

static void set_octave(bb_octave_table *table, uint32_t index, uint64_t field_seed, double frequency,
                       double amplitude) {
    const uint64_t bits = bb_hash_combine(field_seed, index);
    table->frequency[index] = frequency;
    table->origin_x[index] = BB_LATTICE_BIAS + (double)(bits >> 48) * 0x1p-16;
    table->origin_z[index] = BB_LATTICE_BIAS + (double)(bits >> 32 & 0xffff) * 0x1p-16;
    table->seed[index] = (uint32_t)bits;
    table->amplitude[index] = (float)amplitude;
}

static bb_basis basis_of(uint32_t algorithm) {
    if (algorithm == BB_NOISE_RIDGED || algorithm == BB_NOISE_BILLOW) return BB_BASIS_FOLDED;
    return algorithm == BB_NOISE_SIMPLEX ? BB_BASIS_SIMPLEX : BB_BASIS_GRADIENT;
}

void bb_compile_noise(bb_noise_field *field, const bb_noise_def *def, uint64_t seed, float low, float span) {
    *field = (bb_noise_field){.basis = basis_of(def->algorithm)};
    const uint32_t octaves = def->algorithm == BB_NOISE_PERLIN ? 1 : def->octaves;
    double frequency = def->frequency, amplitude = 1.0, sum = 0.0, sum_of_squares = 0.0;
    for (uint32_t i = 0; i < octaves && amplitude >= LEAST_AMPLITUDE; i++) {
        set_octave(&field->octaves, field->octave_count++, seed, frequency, amplitude);
        sum += amplitude;
        sum_of_squares += amplitude * amplitude;
        frequency *= def->lacunarity;
        amplitude *= def->gain;
    }

    /* At the field's own frequency, a modest warp would already smear the detail into streaks. */
    field->warp_distance = (double)bb_flush_tiny(def->warp_strength) / def->frequency;
    for (uint32_t i = BB_WARP_OCTAVES; i < BB_OCTAVE_TABLE_SIZE; i++)
        set_octave(&field->octaves, i, seed, 0.5 * def->frequency, 1.0);

    /* Octaves are uncorrelated, so their variances add. IEEE 754 rounds sqrt exactly. */
    const double deviation = octave_statistics[field->basis].deviation * sqrt(sum_of_squares);
    const double scale = (def->algorithm == BB_NOISE_RIDGED ? -1.0 : 1.0) * BB_LIMITER_DEVIATION / deviation;
    const bool is_linear = def->exponent == 1.0f;
    field->shape = (bb_shape){.sum_scale = (float)scale,
                              .sum_offset = (float)(-scale * octave_statistics[field->basis].mean * sum),
                              .exponent = def->exponent,
                              .noise_scale = is_linear ? span * 0.5f : 0.5f,
                              .noise_offset = is_linear ? low + span * 0.5f : 0.5f,
                              .power_scale = span,
                              .power_offset = low,
                              .has_craters = def->algorithm == BB_NOISE_CALDERA};
}

void bb_compile_sign_noise(bb_noise_field *field, float frequency, uint64_t seed) {
    *field = (bb_noise_field){
        .basis = BB_BASIS_GRADIENT, .octave_count = 1, .shape = {.exponent = 1.0f, .is_raw = true}};
    set_octave(&field->octaves, 0, seed, frequency, 1.0);
}
