/* Which blocks and tint a column gets from its materials. */
#ifndef BB_TERRAIN_BLOCKS_RECIPES_H
#define BB_TERRAIN_BLOCKS_RECIPES_H

#include "terrain/blocks/columns.h"
#include "terrain/state.h"

enum { BB_CACHED_RECIPES = 64 };

/* What a material is made of. */
typedef struct bb_recipe {
    uint32_t material_plus_1;
    bool is_checked; /* Its blocks are known to be registered, and to fit the array. */
    bb_column_blocks blocks;
    float tint[4]; /* The last is 1, and sums the weights. */
} bb_recipe;

typedef struct bb_recipes {
    const bb_state *state;
    uint32_t id_bytes;
    bb_recipe cached[BB_CACHED_RECIPES];
    /* Of the last column's slots, which the next column nearly always shares. */
    uint16_t materials[BB_COLUMN_SLOTS];
    bb_column_blocks blocks[BB_COLUMN_SLOTS];
    /* By the winning slot, each slot's tint, or zero if it has another surface. That keeps sand from turning
     * green beside grass. */
    float tints[BB_COLUMN_SLOTS][BB_COLUMN_SLOTS][4];
    uint32_t ready_slots; /* A bit for each that has its blocks and tints. */
} bb_recipes;

void bb_begin_recipes(bb_recipes *recipes, const bb_state *state, uint32_t id_bytes);

/* Refuses a block that is not registered, or that the array cannot hold. */
bb_result bb_check_ground_block(const bb_recipes *recipes, uint32_t id, bb_error *error);

/* For `count` columns from `first`, whose weights it turns into tints. */
bb_result bb_choose_blocks(bb_recipes *recipes, const bb_column_ground *ground, size_t first, size_t count,
                           bb_column_blocks *blocks, bb_error *error);

#endif
