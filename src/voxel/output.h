/* Writing quads into the host's buffers: as they are, and as vertices and indices. */
#ifndef BB_VOXEL_OUTPUT_H
#define BB_VOXEL_OUTPUT_H

#include "base/stream.h"
#include "voxel/blocks.h"

#include <biomeblend/block_mesh.h>

typedef struct bb_quad_output {
    const bb_block_mesh_buffers *out;
    const bb_block_table *table;
    const bb_stream_kernels *streams;
    bb_writer shape_writer, look_writer;
    uint64_t room;       /* The quads that every buffer has room for. */
    uint64_t quad_count; /* Goes on counting past the room. */
} bb_quad_output;

/* Checks all of `out` but its scratch memory. */
bb_result bb_begin_quad_output(bb_quad_output *output, const bb_block_table *table, uint32_t isa,
                               uint32_t id_bytes, const bb_block_mesh_buffers *out, bb_error *error);

/* Appends quads that all look along `face`. */
void bb_output_quads(bb_quad_output *output, const uint64_t *quads, uint32_t count, uint32_t face);

/* Names the buffer that was too small, if one was. */
bb_result bb_end_quad_output(const bb_quad_output *output, bb_error *error);

#endif
