/* Shorthand that keeps the tables of presets readable. */
#ifndef BB_BIOME_PRESET_MACROS_H
#define BB_BIOME_PRESET_MACROS_H

#include "base/compiler.h"

/* A layer's noise. */
#define PATCHES(kind, cycles, octave_count)                                                                  \
    .noise = {                                                                                               \
        .algorithm = BB_NOISE_##kind, .frequency = (cycles), .octaves = (octave_count), .height_scale = 1}
#define VARIANT(id, cycles) .variant = {.texture_id = (id), .frequency = (cycles)}
#define RELIEF(kind, cycles, octave_count, height, power, warp)                                              \
    .noise = {.algorithm = BB_NOISE_##kind,                                                                  \
              .frequency = (cycles),                                                                         \
              .octaves = (octave_count),                                                                     \
              .height_scale = (height),                                                                      \
              .exponent = (power),                                                                           \
              .warp_strength = (warp)}
#define LAYER(id, r, g, b, bias) .texture_id = (id), .tint = {r, g, b}, .coverage = (bias)

#endif
