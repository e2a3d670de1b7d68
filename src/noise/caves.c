#include "noise/caves.h"

#include "base/error.h"
#include "base/hash.h"

/* The standard deviation of one octave, whose gradients are 32-bit integers. */
#define OCTAVE_DEVIATION (0.14542 * 0x1p31)

void bb_cave_defaults(bb_cave_def *caves) {
    if (caves)
        *caves = (bb_cave_def){.frequency = 0.0125f, .flattening = 1.5f, .width = 0.25f, .caverns = 0.6f};
}

bb_result bb_compile_caves(bb_cave_field *field, const bb_cave_def *def, uint64_t seed, bb_error *error) {
    /* The squares of each noise's amplitudes sum to 1. */
    static const struct {
        double frequency, amplitude;
    } octaves[BB_CAVE_OCTAVES] = {{1, 0.96}, {2.7, 0.28}, {1, 0.96}, {2.7, 0.28}, {0.8, 1}};
    bb_cave_def defaults;
    bb_cave_defaults(&defaults);
    const double frequency = def->frequency != 0 ? def->frequency : defaults.frequency;
    const double flattening = def->flattening != 0 ? def->flattening : defaults.flattening;
    BB_TRY(BB_CHECK_RESERVED(def, "caves", error));
    BB_TRY(bb_check_range("caves.frequency", frequency, 1e-5f, 10, error));
    BB_TRY(bb_check_range("caves.flattening", flattening, 0.1f, 10, error));
    BB_TRY(bb_check_range("caves.width", def->width, 0, 4, error));
    BB_TRY(bb_check_range("caves.caverns", def->caverns, 0, 10, error));
    BB_TRY(bb_check_range("caves.roof", def->roof, 0, 1e6, error));
    field->width = bb_flush_tiny(def->width);
    field->caverns = bb_flush_tiny(def->caverns);
    for (uint32_t i = 0; i < BB_CAVE_OCTAVES; i++) {
        const uint64_t bits = bb_hash_combine(bb_hash_combine(seed, bb_hash_text("caves")), i);
        field->octaves[i] =
            (bb_cave_octave){.flat = {.frequency = frequency * octaves[i].frequency,
                                      .origin_x = BB_LATTICE_BIAS + (double)(bits >> 54) * 0x1p-10,
                                      .origin_z = BB_LATTICE_BIAS + (double)(bits >> 44 & 1023) * 0x1p-10,
                                      .seed = (uint32_t)bits,
                                      .amplitude = (float)(octaves[i].amplitude / OCTAVE_DEVIATION)},
                             .frequency_y = frequency * octaves[i].frequency * flattening,
                             .origin_y = BB_LATTICE_BIAS + (double)(bits >> 34 & 1023) * 0x1p-10};
    }
    return BB_OK;
}
