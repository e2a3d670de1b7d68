/* The naive and greedy meshers. */
#ifndef BB_VOXEL_MESHER_H
#define BB_VOXEL_MESHER_H

#include "voxel/blocks.h"

#include <biomeblend/block_mesh.h>

bb_result bb_bound_blocks(const bb_block_table *table, const bb_block_array *blocks,
                          bb_block_mesh_size *bound, bb_error *error);

bb_result bb_mesh_blocks(const bb_block_table *table, uint32_t isa, const bb_block_array *blocks,
                         const bb_block_mesh_buffers *out, bb_block_mesh_size *size, bb_error *error);

#endif
