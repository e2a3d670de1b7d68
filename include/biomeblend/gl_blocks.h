/* Drawing blocks with biomeblend::gl. Their chunks share keys, light, shadows and the HDR chain with smooth
 * terrain, and bb_gl_remove_chunk removes them. gl.h explains "Threads: GL". */
#ifndef BIOMEBLEND_GL_BLOCKS_H
#define BIOMEBLEND_GL_BLOCKS_H

#include <biomeblend/block_mesh.h>
#include <biomeblend/gl_chunks.h>
#include <biomeblend/materials.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces every tile. Only `albedo_height` is read, and its alpha is opacity. A tile past the last shows
 * the last. Threads: GL. */
BB_API bb_result bb_gl_set_block_tiles(bb_gl_renderer *renderer, const bb_texture_arrays *tiles,
                                       bb_error *error);

/* Copies the context's block types. A new tile, tinted face or glow needs only this. Threads: GL. */
BB_API bb_result bb_gl_load_blocks(bb_gl_renderer *renderer, const bb_context *context, bb_error *error);

/* One chunk's quads in the host's memory, as bb_build_block_mesh writes them. */
typedef struct bb_gl_block_mesh {
    int64_t first[3];  /* In blocks, as in bb_block_chunk. At most 1e10 world units from the origin. */
    double block_size; /* World units, 0.001 to 1e6. Default 1. */
    bb_block_mesh_size counts;
    const void *quads;
    /* Four bytes for each column, x running fastest: linear r, g and b, and one that is not read. That is
     * bb_block_fill_buffers.tints as UNORM8 with a stride of 4. Default: white. */
    const void *tints;
    uint32_t size[3]; /* The block array's. */
    uint32_t reserved[17];
} bb_gl_block_mesh;

/* Adds a chunk, or replaces its mesh. Tiles and types must have been set. GL keeps 8 bytes a quad and 4 a
 * column. Threads: GL. */
BB_API bb_result bb_gl_upload_blocks(bb_gl_renderer *renderer, uint64_t key, const bb_gl_block_mesh *mesh,
                                     bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
