/* Chunk meshes as binary glTF 2.0. docs/file-formats.md describes the attributes. */
#ifndef BIOMEBLEND_IO_GLTF_H
#define BIOMEBLEND_IO_GLTF_H

#include <biomeblend/io_base.h>
#include <biomeblend/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Builds the chunk's mesh, and a scene that puts it in its place. The format holds at most 4 GiB, which
 * is about 7,000 vertices a side. `allocator` may be NULL. Threads: shared. */
BB_API bb_result bb_encode_chunk_glb(const bb_context *context, const bb_chunk *chunk,
                                     const bb_allocator *allocator, bb_bytes *glb, bb_error *error);

/* The same to a file. Threads: shared. */
BB_API bb_result bb_save_chunk_glb(const bb_context *context, const bb_chunk *chunk, const char *path,
                                   bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
