#include "biome/depth_blend.h"

/* Outside a kernel file, the wrappers are the scalar ones. */
#include "noise/lattice.h"

#define NOISE_FREQUENCY 0.4f
#define NOISE_STRENGTH 0.08f

/* The noise, scaled to a deviation of 0.3, never passes this. */
#define NOISE_BOUND 1.5f

uint32_t bb_visible_slot(const bb_catalog *catalog, const float weights[4], const uint16_t materials[4],
                         double x, double z) {
    uint32_t winner = 0, rivals = 0;
    for (uint32_t slot = 1; slot < 4; slot++) winner = weights[slot] > weights[winner] ? slot : winner;
    const float hopeless = weights[winner] - 2.0f * NOISE_BOUND * NOISE_STRENGTH;
    for (uint32_t slot = 0; slot < 4; slot++) rivals += weights[slot] > hopeless;
    if (rivals == 1) return winner;

    const axis along_x = axis_x(place_on_lattice(x, NOISE_FREQUENCY, BB_LATTICE_BIAS, true), false);
    const lattice_place place_z = place_on_lattice(z, NOISE_FREQUENCY, BB_LATTICE_BIAS, true);
    float highest = -1.0f;
    for (uint32_t slot = 0; slot < 4; slot++) {
        if (weights[slot] <= hopeless) continue;
        const octave_lanes octave = {bb_catalog_material(catalog, materials[slot])->blend_seed, 1.0f};
        const axis along_z = axis_z(octave, place_z, false);
        const float noise = gradient_octave(&along_x, &along_z, false) * (float)(0.3 / BB_GRADIENT_DEVIATION);
        const float height = weights[slot] + BB_MIN(1.0f, 10.0f * weights[slot]) * NOISE_STRENGTH * noise;
        winner = height > highest ? slot : winner;
        highest = BB_MAX(highest, height);
    }
    return winner;
}
