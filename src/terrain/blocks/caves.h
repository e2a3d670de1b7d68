/* Caves in ground that is made of blocks. */
#ifndef BB_TERRAIN_BLOCKS_CAVES_H
#define BB_TERRAIN_BLOCKS_CAVES_H

#include "noise/caves.h"
#include "terrain/blocks/columns.h"
#include "terrain/state.h"

typedef struct bb_block_caves {
    bb_cave_field field;
    const bb_cave_kernels *kernels;
    double block_size, blocks_per_unit;
    int64_t roof; /* In blocks. */
} bb_block_caves;

/* The size has been checked. */
bb_result bb_begin_block_caves(bb_block_caves *caves, const bb_state *state, const bb_cave_def *def,
                               double block_size, bb_error *error);

/* Turns the caves of an array into air. `first` is as in bb_block_chunk, and `levels` is working memory. */
void bb_hollow_blocks(const bb_block_caves *caves, bb_cave_levels *levels, const int64_t first[BB_AXIS_COUNT],
                      const bb_column_ground *ground, const bb_block_grid *grid);

#endif
