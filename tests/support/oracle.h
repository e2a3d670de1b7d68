/* The generator as docs/noise.md describes it, in plain double precision with libm. It shares no code
 * with the library. */
#ifndef BB_TEST_ORACLE_H
#define BB_TEST_ORACLE_H

#include <biomeblend/biomeblend.h>

/* The definitions have their defaults filled in. */
double oracle_named_noise(uint64_t world_seed, const char *name, const bb_noise_def *noise, double x,
                          double z);
double oracle_height(uint64_t world_seed, const bb_biome_def *biome, double x, double z);
void oracle_weights(uint64_t world_seed, const bb_biome_def *biome, double x, double z, double weights[4]);

/* One octave at a place on its lattice, with gradients of -1 to 1 along each axis. */
double oracle_gradient_noise(uint32_t seed, double x, double z);

#endif
