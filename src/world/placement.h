/* Which biomes lie where.
 *
 * Biomes are chosen only at the sites of a square lattice. A sample, bent by noise so that the lattice
 * does not show, shares itself among the nine nearest sites by a quadratic B-spline. So shares are smooth,
 * their slope is bounded whatever the map, and a biome's share is exactly 1 away from all others. */
#ifndef BB_WORLD_PLACEMENT_H
#define BB_WORLD_PLACEMENT_H

#include "world/world.h"

/* Three members side by side fit one word. */
enum { BB_MEMBER_BITS = 10, BB_SITE_TABLE_SIZE = 1024, BB_SITE_FRACTION_BITS = 23 };

/* For each sample of a patch, the sites around it. */
typedef struct bb_surroundings {
    float *rows[3];      /* Integers: three members each, the lowest x in the lowest bits. */
    float *fractions[2]; /* Integers: where the sample lies in the middle site's cell, along x and z. */
    uint32_t present[BB_MAX_WORLD_BIOMES / 32]; /* A bit for each member among them. */
} bb_surroundings;

#define BB_SURROUNDINGS_PLANES 5u

typedef struct bb_placement_kernels {
    /* Gives each sample the member of the nearest niche, as an integer. */
    void (*nearest_niche)(const bb_niche *niches, uint32_t niche_count,
                          const float *const climate[BB_CLIMATE_COUNT], uint32_t count, float *members);
    void (*share)(const bb_surroundings *around, uint32_t member, uint32_t count, float *out);
} bb_placement_kernels;

BB_DECLARE_KERNELS(bb_placement_kernels);

typedef struct bb_site_range {
    int64_t first_x, first_z;
    int64_t count_x, count_z;
} bb_site_range;

/* Places one world's biomes for one call, and remembers the sites that it chose last. */
typedef struct bb_placer {
    const bb_world *world;
    const bb_noise_kernels *noise;
    const bb_placement_kernels *kernels;
    bb_site_range known;
    bb_member table[BB_SITE_TABLE_SIZE];
    /* Set once the host's callback gives a value out of range. That place then goes by the climate. */
    bool has_fault;
    uint16_t faulty_value;
    double fault_x, fault_z;
} bb_placer;

void bb_placer_init(bb_placer *placer, const bb_world *world, const bb_noise_kernels *noise,
                    const bb_placement_kernels *kernels);

/* Whether one member is known to have all of an area. If so, it is known of every part of it too. */
bool bb_find_only_member(bb_placer *placer, bb_area area, uint32_t *member);

/* Takes its planes from `*unused`, and spoils the workspace after them. */
void bb_find_surroundings(bb_placer *placer, const bb_patch *patch, float **unused, bb_surroundings *around);

/* The first member from `member` on that is present, or the world's count of members. */
uint32_t bb_next_member(const bb_placer *placer, const bb_surroundings *around, uint32_t member);

#endif
