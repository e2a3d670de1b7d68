/* Which biomes lie where.
 *
 * Biomes are chosen only at the sites of a square lattice. A sample, bent by noise so that the lattice
 * does not show, shares itself among the nine nearest sites by a quadratic B-spline. So shares are smooth,
 * their slope is bounded whatever the map, and a biome's share is exactly 1 away from all others. */
#ifndef BB_WORLD_PLACEMENT_H
#define BB_WORLD_PLACEMENT_H

#include "world/world.h"

enum { BB_MEMBER_BITS = 10, BB_SITE_FRACTION_BITS = 20 };

/* The members of three sites side by side, the lowest x in the lowest bits. */
typedef uint32_t bb_site_triple;

static inline bb_site_triple bb_pack_sites(uint32_t first, uint32_t second, uint32_t third) {
    return first | second << BB_MEMBER_BITS | third << 2 * BB_MEMBER_BITS;
}

/* Planes of integers: where each sample lies in its middle site's cell, along x and z, and then a triple
 * for each row of the sites around it. */
enum { BB_SITE_FRACTIONS = 0, BB_SITE_ROWS = 2, BB_SURROUNDINGS_PLANES = 5 };

/* For each sample of a patch, the sites around it. */
typedef struct bb_surroundings {
    float *planes[BB_SURROUNDINGS_PLANES];
    uint32_t present[BB_MAX_WORLD_BIOMES / 32]; /* A bit for each member among them. */
} bb_surroundings;

typedef struct bb_placement_kernels {
    /* Turns a plane of bends into integers, in the fixed point of the fractions. */
    void (*fix_bends)(float *bends, uint32_t count);
    /* On the way in, the fractions hold those integers, and the first two rows each sample's x and z in the
     * same fixed point, from a table's second site. The last row is given each sample's entry in that table.
     */
    void (*locate)(const bb_surroundings *around, uint32_t pitch, uint32_t count);
    /* Fills the rows of exactly `count` samples from `first` on, and marks the entries that they use. The
     * table starts at entry `first_entry`. */
    void (*look_up)(const bb_surroundings *around, uint32_t first, uint32_t count,
                    const bb_site_triple *table, uint32_t pitch, uint32_t first_entry, bool *is_used);
    /* Gives each sample the member of the nearest niche, as an integer. */
    void (*nearest_niche)(const bb_niche *niches, uint32_t niche_count,
                          const float *const climate[BB_CLIMATE_COUNT], uint32_t count, float *members);
    /* Fills a plane of shares for each of some members. They may be the surroundings' own planes. */
    void (*share)(const bb_surroundings *around, const bb_member *members, uint32_t member_count,
                  uint32_t count, float *const *out);
} bb_placement_kernels;

BB_DECLARE_KERNELS(bb_placement_kernels);

#endif
