/* The public calls on block meshes. */
#include "base/error.h"
#include "terrain/blocks/registry.h"
#include "terrain/state.h"
#include "voxel/mesher.h"

bb_result bb_bound_block_mesh(const bb_context *context, const bb_block_array *blocks,
                              bb_block_mesh_size *bound, bb_error *error) {
    BB_REQUIRE(context, error);
    return bb_bound_blocks(bb_block_table_of(context->state->blocks), blocks, bound, error);
}

bb_result bb_build_block_mesh(const bb_context *context, const bb_block_array *blocks,
                              const bb_block_mesh_buffers *out, bb_block_mesh_size *size, bb_error *error) {
    BB_REQUIRE(context, error);
    return bb_mesh_blocks(bb_block_table_of(context->state->blocks), context->state->isa, blocks, out, size,
                          error);
}
