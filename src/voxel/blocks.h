/* What the meshers know of block types, and the host's block array once checked. */
#ifndef BB_VOXEL_BLOCKS_H
#define BB_VOXEL_BLOCKS_H

#include <biomeblend/blocks.h>
#include <stdbool.h>
#include <string.h>

enum { BB_AXIS_X, BB_AXIS_Y, BB_AXIS_Z, BB_AXIS_COUNT };

/* The opacity of an id that is not registered. */
enum { BB_OPACITY_UNKNOWN = BB_OPACITY_COUNT };

typedef struct bb_block_look {
    uint16_t tiles[BB_FACE_COUNT];
    uint8_t opacity;
} bb_block_look;

typedef struct bb_block_table {
    const bb_block_look *looks; /* By id, up to last_id. Air's is not read. */
    uint32_t last_id;
    uint32_t last_plain_id; /* Every id from 1 to this is opaque, and so needs no looking up. */
    uint32_t last_tile;
    bool has_see_through;
} bb_block_table;

static inline uint32_t bb_opacity_of(const bb_block_table *table, uint32_t id) {
    return id <= table->last_id ? table->looks[id].opacity : BB_OPACITY_UNKNOWN;
}

/* Coordinates in a grid count from the border. */
typedef struct bb_block_grid {
    uint8_t *ids;
    size_t strides[BB_AXIS_COUNT]; /* In bytes. */
    uint32_t size[BB_AXIS_COUNT];  /* With the border. */
    uint32_t id_bytes;
} bb_block_grid;

static inline uint32_t bb_read_block_id(const uint8_t *at, uint32_t id_bytes) {
    if (id_bytes == 1) return *at;
    uint16_t id;
    memcpy(&id, at, sizeof id);
    return id;
}

bb_result bb_check_chunk_size(const uint32_t size[BB_AXIS_COUNT], bb_error *error);

bb_result bb_resolve_block_array(const bb_block_array *blocks, bb_block_grid *grid, bb_error *error);

#endif
