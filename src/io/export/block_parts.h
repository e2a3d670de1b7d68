/* A block world's mesh, sorted into one part for each tile of each block. */
#ifndef BB_IO_EXPORT_BLOCK_PARTS_H
#define BB_IO_EXPORT_BLOCK_PARTS_H

#include "io/bytes.h"

#include <biomeblend/io_blocks.h>

typedef struct bb_block_vertex {
    float position[3], normal[3], coord[2];
    uint16_t color[4];
} bb_block_vertex;

typedef struct bb_block_part {
    bb_block_def block;
    uint32_t tile;
    uint32_t next_of_block; /* Its index plus 1, or 0. */
    float min[3], max[3];
    bb_bytes_builder vertices, indices; /* Of bb_block_vertex and uint32_t. */
    bb_bytes png;
} bb_block_part;

/* Starts from zero but for the allocator, which is resolved. */
typedef struct bb_block_parts {
    bb_allocator allocator;
    bb_block_part *items;
    size_t count, capacity;
    uint64_t bytes; /* Of all vertices and indices. */
} bb_block_parts;

/* Positions are in blocks, with x and z counted from the first column. */
bb_result bb_gather_block_parts(const bb_context *context, const bb_block_export *desc, bb_block_parts *parts,
                                bb_error *error);

void bb_free_block_parts(bb_block_parts *parts);

#endif
