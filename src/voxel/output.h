/* Writing quads into the host's buffers: as they are, and as vertices and indices. */
#ifndef BB_VOXEL_OUTPUT_H
#define BB_VOXEL_OUTPUT_H

#include "base/stream.h"
#include "voxel/blocks.h"

#include <biomeblend/block_mesh.h>

/* Rows of the block of vertex components. */
enum {
    BB_VERTEX_POSITION = 0,
    BB_VERTEX_NORMAL = 3,
    BB_VERTEX_COORD = 6,
    BB_VERTEX_TILE = 8,
    BB_VERTEX_OCCLUSION = 9,
    BB_VERTEX_BLOCK_ID = 10
};

typedef struct bb_output_kernels bb_output_kernels;

typedef struct bb_quad_output {
    const bb_block_mesh_buffers *out;
    const bb_block_table *table;
    const bb_stream_kernels *streams;
    const bb_output_kernels *kernels;
    bb_writer shape_writer, look_writer;
    uint64_t room;       /* The quads that every buffer has room for. */
    uint64_t quad_count; /* Written so far. */
} bb_quad_output;

/* Each writes what follows the quads written so far. */
struct bb_output_kernels {
    void (*write_vertices)(const bb_quad_output *output, const uint64_t *quads, uint32_t count,
                           uint32_t face);
    void (*write_indices)(const bb_quad_output *output, const uint64_t *quads, uint32_t count, uint32_t face);
};

BB_DECLARE_KERNELS(bb_output_kernels);

/* Checks all of `out` but its scratch memory. */
bb_result bb_begin_quad_output(bb_quad_output *output, const bb_block_table *table, uint32_t isa,
                               uint32_t id_bytes, const bb_block_mesh_buffers *out, bb_error *error);

/* Appends quads that all look along `face`. There must be room. */
void bb_output_quads(bb_quad_output *output, const uint64_t *quads, uint32_t count, uint32_t face);

/* Names a buffer that is too small for a mesh, if there is one. */
bb_result bb_check_quad_room(const bb_quad_output *output, uint64_t quads, bb_error *error);

#endif
