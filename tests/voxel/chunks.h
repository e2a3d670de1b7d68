/* Block arrays and their meshes, for tests. */
#ifndef BB_TEST_CHUNKS_H
#define BB_TEST_CHUNKS_H

#include "support/support.h"

/* A context with the built-in biomes and blocks. */
bb_context *block_context(uint64_t seed, uint32_t max_isa, const char *preset);

/* All air, and not a byte longer than its strides need. `order` lists the axes from the fastest, and
 * `gap` elements follow each row. Release `ids` with free. */
bb_block_array make_array(const uint32_t size[3], uint32_t format, const uint32_t order[3], uint32_t gap);

/* The same, packed in the default order. */
bb_block_array make_cube(uint32_t size, uint32_t format);

/* Coordinates run from -1 to the size. */
uint32_t get_block(const bb_block_array *blocks, const int at[3]);
void set_block(const bb_block_array *blocks, const int at[3], uint32_t id);

/* Visits the chunk's blocks, and its border if `border` is 1. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `at`. */
#define FOR_EACH_BLOCK(at, blocks, border)                                                                   \
    for (int at[3] = {0, -(border), 0}; (at)[1] < (int)(blocks)->size[1] + (border); (at)[1]++)              \
        for ((at)[2] = -(border); (at)[2] < (int)(blocks)->size[2] + (border); (at)[2]++)                    \
            for ((at)[0] = -(border); (at)[0] < (int)(blocks)->size[0] + (border); (at)[0]++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Buffers with nothing but scratch memory, full of rubbish. Release `scratch` with free. */
bb_block_mesh_buffers make_scratch(const bb_context *context, const bb_block_array *blocks);

/* `tints` and `info` may be NULL. */
bb_result fill_chunk(const bb_context *context, const bb_block_chunk *chunk, const bb_block_array *blocks,
                     float (*tints)[3], bb_block_fill_info *info);

/* Release the result with free. */
bb_quad *mesh_quads(const bb_context *context, const bb_block_array *blocks, uint32_t mesher, uint32_t flags,
                    bb_block_mesh_size *size);

/* By the axis that a face looks along. */
extern const uint32_t width_axes[3], height_axes[3];

#endif
