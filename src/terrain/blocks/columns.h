/* The ground as columns of blocks, and the kernels that plan them and write their ids. */
#ifndef BB_TERRAIN_BLOCKS_COLUMNS_H
#define BB_TERRAIN_BLOCKS_COLUMNS_H

#include "base/error.h"
#include "base/stream.h"
#include "voxel/blocks.h"

enum { BB_COLUMN_ROW = BB_MAX_CHUNK_BLOCKS + 2, BB_COLUMN_SLOTS = 4 };

/* The terrain at the columns of an array and, with caves, of one ring more, whose water they keep clear of.
 */
typedef struct bb_column_ground {
    uint32_t ring, pitch;
    float *heights, *water_depths;
    /* Once a column's blocks are chosen, its weights become its tint: r, g and b, and their divisor. */
    float (*weights)[BB_COLUMN_SLOTS];
    uint16_t (*materials)[BB_COLUMN_SLOTS];
} bb_column_ground;

/* Coordinates count from the array's border. */
static inline size_t bb_column_index(const bb_column_ground *ground, uint32_t x, uint32_t z) {
    return (size_t)(z + ground->ring) * ground->pitch + x + ground->ring;
}

/* The whole blocks below a height, for heights and scales whose product is within 2^50. It rounds by
 * addition, because few instruction sets can convert a vector of doubles to 64-bit integers. */
static inline int64_t bb_blocks_below(double height, double blocks_per_unit) {
    const double blocks = height * blocks_per_unit + 0.5, rounded = blocks + 0x1.8p52;
    int64_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits - 0x4338000000000000 - (rounded - 0x1.8p52 > blocks);
}

/* The first levels above the ground and above its water, in the world. */
typedef struct bb_column_tops {
    int64_t ground, water;
} bb_column_tops;

/* However shallow, water takes a block, so that no river is broken. */
static inline bb_column_tops bb_find_tops(double height, double depth, double blocks_per_unit) {
    const int64_t top = bb_blocks_below(height, blocks_per_unit), wet = -(int64_t)(depth > 0);
    /* The sum is a flat level but for rounding, which must not matter at half a block. */
    const int64_t level = bb_blocks_below(height + depth + 0x1p-9 / blocks_per_unit, blocks_per_unit);
    const int64_t water = top + ((level - top) & wet);
    return (bb_column_tops){BB_MIN(top, water + wet), water};
}

/* What a column is made of. */
typedef struct bb_column_blocks {
    uint16_t surface, soil, stone, soil_depth;
} bb_column_blocks;

/* From the bottom up. Air follows. */
enum { BB_STRATUM_STONE, BB_STRATUM_SOIL, BB_STRATUM_SURFACE, BB_STRATUM_WATER, BB_STRATUM_COUNT };

/* The columns of an array at one z. */
typedef struct bb_column_row {
    /* The first level above each stratum, counted from the array's lowest, 0 to 127. */
    int16_t ends[BB_STRATUM_COUNT][BB_COLUMN_ROW];
    uint16_t ids[BB_STRATUM_COUNT][BB_COLUMN_ROW];
} bb_column_row;

/* What the rows of an array share. */
typedef struct bb_column_plan {
    double blocks_per_unit;
    int64_t first_level;
    uint32_t width;
    uint16_t water;
    /* At each x, the lowest ground and highest water of the rows so far. */
    int64_t lowest[BB_COLUMN_ROW], highest[BB_COLUMN_ROW];
} bb_column_plan;

typedef struct bb_column_kernels {
    /* Gives each column's slot of greatest weight. */
    void (*find_winners)(const float *weights, size_t count, uint32_t *slots);
    /* Returns whether there is any water. */
    bool (*plan_row)(bb_column_plan *plan, const float *heights, const float *water_depths,
                     const bb_column_blocks *blocks, bb_column_row *row);
    void (*write_row)(const bb_column_row *row, const bb_block_grid *grid, uint32_t z);
    /* Into the first three rows of the block. */
    void (*divide_tints)(const float *sums, size_t count, bb_block *block);
} bb_column_kernels;

BB_DECLARE_KERNELS(bb_column_kernels);

/* Fills in the default, and checks the range. */
static inline bb_result bb_resolve_block_size(double *block_size, bb_error *error) {
    if (*block_size == 0) *block_size = 1;
    return bb_check_range("block_size", *block_size, 1e-3, 1e6, error);
}

#endif
