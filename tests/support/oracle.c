#include "support/oracle.h"

#include <math.h>
#include <stdbool.h>

static uint64_t mix(uint64_t v) {
    v ^= v >> 30;
    v *= 0xbf58476d1ce4e5b9u;
    v ^= v >> 27;
    v *= 0x94d049bb133111ebu;
    return v ^ v >> 31;
}

static uint64_t combine(uint64_t seed, uint64_t value) {
    return mix(mix(seed + 0x9e3779b97f4a7c15u) ^ value);
}

static uint64_t named_seed(uint64_t world_seed, const char *name) {
    uint64_t hash = 14695981039346656037u;
    while (*name) hash = (hash ^ (uint8_t)*name++) * 1099511628211u;
    return combine(world_seed, hash);
}

static void corner(uint32_t seed, double cell_x, double cell_z, double gradient[2]) {
    const uint32_t x = (uint32_t)(int64_t)cell_x + 0x41380000u, z = (uint32_t)(int64_t)cell_z + 0x41380000u;
    const uint32_t hash = x * 0x9e3779b1u ^ (z * 0x6c8e9cf5u + seed);
    gradient[0] = (int32_t)(hash * 0x2c1b3c6du) / 0x1p31;
    gradient[1] = (int32_t)(hash * 0x85ebca6bu) / 0x1p31;
}

static double square_lattice(uint32_t seed, double x, double z, bool has_values) {
    double sum = 0.0, g[2];
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++) {
            const double dx = x - floor(x) - i, dz = z - floor(z) - j;
            corner(seed, floor(x) + i, floor(z) + j, g);
            sum += pow((1 - dx * dx) * (1 - dz * dz), 3) *
                   (g[0] * dx + g[1] * dz + (has_values ? g[0] * g[1] / 2 : 0));
        }
    return sum;
}

double oracle_gradient_noise(uint32_t seed, double x, double z) { return square_lattice(seed, x, z, false); }

/* Takes skewed coordinates. The corner that is not in the sample's triangle is out of reach. */
static double triangle_lattice(uint32_t seed, double x, double z) {
    double sum = 0.0, g[2];
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++) {
            const double a = x - floor(x) - i, b = z - floor(z) - j, unskew = (a + b) * (3 - sqrt(3)) / 6;
            const double dx = a - unskew, dz = b - unskew;
            corner(seed, floor(x) + i, floor(z) + j, g);
            sum += pow(fmax(0, 0.5 - dx * dx - dz * dz), 3) * (g[0] * dx + g[1] * dz);
        }
    return sum;
}

/* With a mean of 0 and a deviation of 1. */
static double octave(uint64_t field_seed, uint32_t index, uint32_t algorithm, double x, double z) {
    const uint64_t bits = combine(field_seed, index);
    const uint32_t seed = (uint32_t)bits;
    x += (double)(bits >> 48) / 65536;
    z += (double)(bits >> 32 & 65535) / 65536;
    if (algorithm == BB_NOISE_SIMPLEX) return triangle_lattice(seed, x, z) / 0.011246;
    if (algorithm != BB_NOISE_RIDGED && algorithm != BB_NOISE_BILLOW)
        return square_lattice(seed, x, z, false) / 0.14376;
    const double folded = (fabs(square_lattice(seed, x, z, true)) - 0.1397) / 0.1185;
    return algorithm == BB_NOISE_RIDGED ? -folded : folded;
}

static double limit(double y) { return fmax(-1, fmin(1, y * (1.88988 - y * y))); }

/* u, from 0 to 1. */
static double unit_noise(uint64_t seed, const bb_noise_def *noise, double x, double z) {
    double frequency = noise->frequency, amplitude = 1.0, sum = 0.0, variance = 0.0;
    const double warp_x = limit(0.166 * octave(seed, 16, BB_NOISE_FBM, x * frequency / 2, z * frequency / 2));
    const double warp_z = limit(0.166 * octave(seed, 17, BB_NOISE_FBM, x * frequency / 2, z * frequency / 2));
    x += warp_x * noise->warp_strength / frequency;
    z += warp_z * noise->warp_strength / frequency;
    const double skew = noise->algorithm == BB_NOISE_SIMPLEX ? (x + z) * (sqrt(3) - 1) / 2 : 0;
    for (uint32_t i = 0; i < (noise->algorithm == BB_NOISE_PERLIN ? 1 : noise->octaves); i++) {
        sum += amplitude * octave(seed, i, noise->algorithm, (x + skew) * frequency, (z + skew) * frequency);
        variance += amplitude * amplitude;
        frequency *= noise->lacunarity;
        amplitude *= noise->gain;
    }
    double y = 0.166 * sum / sqrt(variance);
    const double rim = 0.9 * 0.166;
    if (noise->algorithm == BB_NOISE_CALDERA) y = 1.3 * (y < rim ? y : rim - 1.5 * (y - rim)) + 0.054;
    return pow((limit(y) + 1) / 2, noise->exponent);
}

double oracle_named_noise(uint64_t world_seed, const char *name, const bb_noise_def *noise, double x,
                          double z) {
    return 2 * unit_noise(named_seed(world_seed, name), noise, x, z) - 1;
}

double oracle_height(uint64_t world_seed, const bb_biome_def *biome, double x, double z) {
    return biome->base_height +
           biome->noise.height_scale *
               unit_noise(combine(named_seed(world_seed, biome->id), 0), &biome->noise, x, z);
}

void oracle_weights(uint64_t world_seed, const bb_biome_def *biome, double x, double z, double weights[4]) {
    double sum = 0.0;
    uint32_t strongest = 0;
    for (uint32_t k = 0; k < 4; k++) {
        const bb_layer_def *layer = &biome->layers[k];
        const double value =
            2 * unit_noise(combine(named_seed(world_seed, biome->id), 16 + k), &layer->noise, x, z) - 1;
        sum += weights[k] = fmax(0, fmin(1, value + layer->coverage));
        if (layer->coverage > biome->layers[strongest].coverage) strongest = k;
    }
    weights[strongest] += fmax(0, 0.01 - sum);
    for (uint32_t k = 0; k < 4; k++) weights[k] /= fmax(sum, 0.01);
}
