/* Choosing the biome of each site, by a map or by the climate. */
#ifndef BB_WORLD_SITES_H
#define BB_WORLD_SITES_H

#include "world/placement.h"

enum { BB_SITE_TABLE_SIZE = 1024 };

typedef struct bb_site_range {
    int64_t first_x, first_z;
    int64_t count_x, count_z;
} bb_site_range;

/* The sites around one sample. */
typedef struct bb_site_block {
    int32_t x, z; /* Of the middle one. */
    bb_site_triple rows[3];
} bb_site_block;

/* Places one world's biomes for one call, and remembers the sites that it chose last. */
typedef struct bb_placer {
    const bb_world *world;
    const bb_noise_kernels *noise;
    const bb_placement_kernels *kernels;
    bb_site_range known;  /* What the table holds. */
    uint32_t block_count; /* Blocks that are held instead: scattered points come back, barely moved. */
    union {
        bb_site_triple table[BB_SITE_TABLE_SIZE]; /* Each site, and the two after it. */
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

/* Every site that a sample in the area can share itself with. */
bb_site_range bb_sites_around(const bb_world *world, bb_area area);

bool bb_fits_table(bb_site_range range);

/* Makes the table hold exactly a range that fits it. */
void bb_choose_table(bb_placer *placer, bb_site_range range);

/* Makes the table hold at least a range. False if it is too large. */
bool bb_know_sites(bb_placer *placer, bb_site_range range);

/* Fills the rows of the listed blocks. No block lies further than `reach` from the origin. */
void bb_choose_site_blocks(bb_placer *placer, const uint8_t *listed, uint32_t count, double reach);

/* Whether one member is known to have all of an area. If so, it is known of every part of it too. */
bool bb_find_only_member(bb_placer *placer, bb_area area, uint32_t *member);

#endif
