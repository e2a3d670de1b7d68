/* The table from game levels to biome ids. It never changes once made, so clones share it. */
#ifndef BB_BIOME_TIERS_H
#define BB_BIOME_TIERS_H

#include "base/memory.h"

#include <biomeblend/biome.h>

typedef struct bb_tier_table {
    bb_refcount references;
    uint32_t count;
    bb_tier tiers[]; /* Their strings follow. */
} bb_tier_table;

/* Leaves it to the caller to check that the ids exist. */
bb_result bb_make_tiers(const bb_allocator *allocator, const bb_tier *tiers, uint32_t count,
                        bb_tier_table **table, bb_error *error);

/* Accepts NULL. */
void bb_release_tiers(const bb_allocator *allocator, bb_tier_table *table);

/* A NULL table stands for the default one. */
const bb_tier *bb_list_tiers(const bb_tier_table *table, uint32_t *count);

#endif
