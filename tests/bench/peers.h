/* The other noise libraries, making the raw fields that a definition calls for and nothing more. */
#ifndef BB_BENCH_PEERS_H
#define BB_BENCH_PEERS_H

#include "bench.h"

enum { PEER_MOST_FIELDS = 16 };

typedef struct peer_fields {
    uint32_t count;
    bb_noise_def noises[PEER_MOST_FIELDS];
    void *nodes[PEER_MOST_FIELDS]; /* FastNoise2's, if it is loaded. */
} peer_fields;

/* `noise` has its defaults filled in. */
void peer_add_noise(const bench_options *options, peer_fields *fields, const bb_noise_def *noise);

/* The four layers and their variants, and the height if asked. */
void peer_add_biome(const bench_options *options, peer_fields *fields, const bb_biome_def *biome,
                    bool with_height);

void peer_release(peer_fields *fields);

/* Each writes one array of floats a field. */
void fastnoise2_grid(const peer_fields *fields, const bb_grid *grid, uint32_t seed, float *out);
void fastnoise2_points(const peer_fields *fields, const float *x, const float *z, uint32_t count,
                       uint32_t seed, float *out);
void stb_grid(const peer_fields *fields, const bb_grid *grid, float *out);
void stb_points(const peer_fields *fields, const float *x, const float *z, uint32_t count, float *out);

#endif
