/* Which biomes lie where.
 *
 * Biomes are chosen only at the sites of a square lattice. A sample, bent by noise so that the lattice
 * does not show, shares itself among the nine nearest sites by a quadratic B-spline. So shares are smooth,
 * their slope is bounded whatever the map, and a biome's share is exactly 1 away from all others. */
#ifndef BB_WORLD_PLACEMENT_H
#define BB_WORLD_PLACEMENT_H

#include "world/world.h"

/* Three members side by side fit one word. */
enum { BB_MEMBER_BITS = 10, BB_SITE_TABLE_SIZE = 1024, BB_SITE_FRACTION_BITS = 20 };

/* For each sample of a patch, the sites around it. */
typedef struct bb_surroundings {
    float *rows[3];      /* Integers: three members each, the lowest x in the lowest bits. */
    float *fractions[2]; /* Integers: where the sample lies in the middle site's cell, along x and z. */
    uint32_t present[BB_MAX_WORLD_BIOMES / 32]; /* A bit for each member among them. */
} bb_surroundings;

#define BB_SURROUNDINGS_PLANES 5u

/* Packs three rows of three sites that lie `pitch` apart. */
static inline void bb_pack_sites(const bb_member *first, size_t pitch, uint32_t rows[3]) {
    for (size_t j = 0; j < 3; j++, first += pitch)
        rows[j] = first[0] | (uint32_t)first[1] << BB_MEMBER_BITS | (uint32_t)first[2] << 2 * BB_MEMBER_BITS;
}

static inline void bb_note_members(bb_surroundings *around, const uint32_t rows[3]) {
    for (uint32_t i = 0; i < 9; i++) {
        const uint32_t member = rows[i / 3] >> i % 3 * BB_MEMBER_BITS & ((1u << BB_MEMBER_BITS) - 1);
        around->present[member / 32] |= 1u << member % 32;
    }
}

typedef struct bb_placement_kernels {
    /* Turns a plane of bends into integers, in the fixed point of the fractions. */
    void (*fix_bends)(float *bends, uint32_t count);
    /* On the way in, the fractions hold those integers, and the first two rows each sample's x and z in the
     * same fixed point, from the table's second site. */
    void (*surround)(const bb_member *table, uint32_t pitch, uint32_t count, bb_surroundings *around);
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

/* The sites around one sample. */
typedef struct bb_site_block {
    int32_t x, z; /* Of the middle one. */
    uint32_t rows[3];
} bb_site_block;

/* Places one world's biomes for one call, and remembers the sites that it chose last. */
typedef struct bb_placer {
    const bb_world *world;
    const bb_noise_kernels *noise;
    const bb_placement_kernels *kernels;
    bb_site_range known;  /* What the table holds. */
    uint32_t block_count; /* Blocks that are held instead: scattered points come back, barely moved. */
    union {
        bb_member table[BB_SITE_TABLE_SIZE];
        bb_site_block blocks[BB_PATCH_MAX_POINTS];
    };
    /* Set once the host's callback gives a value out of range. That place then goes by the climate. */
    bool has_fault;
    uint16_t faulty_value;
    double fault_x, fault_z;
} bb_placer;

void bb_placer_init(bb_placer *placer, const bb_world *world, const bb_noise_kernels *noise,
                    const bb_placement_kernels *kernels);

/* Reports a value out of range, if the host's callback has given one. */
bb_result bb_check_placer(const bb_placer *placer, bb_error *error);

/* Whether one member is known to have all of an area. If so, it is known of every part of it too. */
bool bb_find_only_member(bb_placer *placer, bb_area area, uint32_t *member);

/* Takes its planes from `*unused`, and spoils the workspace after them. */
void bb_find_surroundings(bb_placer *placer, const bb_patch *patch, float **unused, bb_surroundings *around);

/* The first member from `member` on that is present, or the world's count of members. */
uint32_t bb_next_member(const bb_placer *placer, const bb_surroundings *around, uint32_t member);

#endif
