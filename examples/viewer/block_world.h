/* The viewer's world of blocks: the terrain, trees on it, and the player's edits. */
#ifndef VIEWER_BLOCK_WORLD_H
#define VIEWER_BLOCK_WORLD_H

#include "viewer.h"

enum { BLOCK_SIDE = BB_MAX_CHUNK_BLOCKS, BLOCK_PITCH = BLOCK_SIDE + 2 };

typedef struct block_edit {
    int64_t at[3];
    uint32_t id;
} block_edit;

typedef struct block_world {
    const bb_context *context;
    bb_cave_def caves;
    block_edit *edits; /* Oldest first. */
    size_t edit_count;
} block_world;

/* The chunk at first = place * BLOCK_SIDE. */
typedef struct block_chunk {
    int64_t place[3];
    int64_t lowest, highest; /* The places along y of the chunks in these columns that may show a face. */
    uint8_t ids[BLOCK_PITCH][BLOCK_PITCH][BLOCK_PITCH]; /* By y, z and x, with the border. */
    uint8_t tints[BLOCK_SIDE * BLOCK_SIDE][4];
} block_chunk;

int64_t chunk_place_of(int64_t block);

bb_block_array block_chunk_array(block_chunk *chunk);

/* Fills in all but the place. */
bb_result fill_block_chunk(const block_world *world, block_chunk *chunk, bb_error *error);

/* Follows a line through air and water to the first other block, and gives it and the one before it. */
bb_result pick_block(const block_world *world, const double from[3], const double direction[3], double reach,
                     int64_t hit[3], int64_t before[3], bb_error *error);

#endif
