/* The ground as columns of blocks, and the kernel that writes their ids. */
#ifndef BB_TERRAIN_BLOCKS_COLUMNS_H
#define BB_TERRAIN_BLOCKS_COLUMNS_H

#include "base/isa.h"
#include "voxel/blocks.h"

enum { BB_COLUMN_ROW = BB_MAX_CHUNK_BLOCKS + 2 };

/* From the bottom up. Air follows. */
enum { BB_STRATUM_STONE, BB_STRATUM_SOIL, BB_STRATUM_SURFACE, BB_STRATUM_WATER, BB_STRATUM_COUNT };

/* The columns of an array at one z. */
typedef struct bb_column_row {
    /* The first level above each stratum, counted from the array's lowest. */
    int16_t ends[BB_STRATUM_COUNT][BB_COLUMN_ROW];
    uint16_t ids[BB_STRATUM_COUNT][BB_COLUMN_ROW];
} bb_column_row;

typedef struct bb_column_kernels {
    void (*write)(const bb_column_row *columns, const bb_block_grid *grid, uint32_t z);
} bb_column_kernels;

BB_DECLARE_KERNELS(bb_column_kernels);

/* The whole blocks below a height, for heights and scales whose product is within 2^50. */
static inline int64_t bb_blocks_below(double height, double blocks_per_unit) {
    const double blocks = height * blocks_per_unit + 0.5;
    const int64_t whole = (int64_t)blocks;
    return whole - ((double)whole > blocks);
}

/* Fills in the default, and checks the range. */
bb_result bb_resolve_block_size(double *block_size, bb_error *error);

#endif
