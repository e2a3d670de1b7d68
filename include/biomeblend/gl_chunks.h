/* The chunks that biomeblend::gl draws. Each has a key, any number that the host chooses. Either describe
 * a chunk and let bb_gl_rebuild mesh it, or build it on a worker and upload it. gl.h explains
 * "Threads: GL". */
#ifndef BIOMEBLEND_GL_CHUNKS_H
#define BIOMEBLEND_GL_CHUNKS_H

#include <biomeblend/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bb_gl_renderer bb_gl_renderer;

/* What a vertex says about its four slots, besides their weights. */
enum {
    BB_GL_MODE_MATERIALS = 0, /* Material indices. A grid chunk's vertex is 24 bytes. */
    BB_GL_MODE_PLAIN = 1      /* Texture indices and one tint. A grid chunk's vertex is 32 bytes. */
};

/* Triangles in the host's memory, as the core's mesh calls write them. */
typedef struct bb_gl_mesh {
    double origin[3]; /* World units, -1e10 to 1e10, added to each position. */
    double step;      /* World units that grid_coords count in, 1e-6 to 1e6. Default 1. */
    /* Needs normals and weights; positions, or else grid_coords with FLOAT or HALF heights; and
     * material_indices, or else texture_indices and tints for the plain mode. Addresses and strides are
     * multiples of a component's size, and strides at most 255. */
    bb_streams vertices;
    bb_mesh_info info; /* The counts, and a box that holds the mesh, relative to the origin. */
    const void *indices;
    const void *reserved_pointer;
    /* BB_FORMAT_UINT16 for up to 65,535 vertices, or BB_FORMAT_UINT32 (the default). */
    uint32_t index_format;
    uint32_t reserved[15];
} bb_gl_mesh;

/* The bytes that bb_gl_build_chunk needs. They hold as bb_bound_chunk_mesh's do. Threads: shared. */
BB_API bb_result bb_gl_bound_chunk(const bb_context *context, const bb_chunk *chunk, uint32_t mode,
                                   uint64_t *bytes, bb_error *error);

/* Builds a chunk of up to 65,536 vertices a side in `memory`, which needs no alignment, and points `mesh`
 * into it. Uses no GL and allocates nothing. Threads: shared. */
BB_API bb_result bb_gl_build_chunk(const bb_context *context, const bb_chunk *chunk, uint32_t mode,
                                   void *memory, uint64_t bytes, bb_gl_mesh *mesh, bb_error *error);

/* Adds a chunk, or replaces its mesh. A dirty chunk stays dirty, as the mesh may be older than the mark.
 * Threads: GL. */
BB_API bb_result bb_gl_upload_mesh(bb_gl_renderer *renderer, uint64_t key, const bb_gl_mesh *mesh,
                                   bb_error *error);

/* Adds a chunk for bb_gl_rebuild, or describes it anew, and marks it dirty unless the description is the
 * same. Any old mesh is drawn until then. Threads: exclusive. */
BB_API bb_result bb_gl_set_chunk(bb_gl_renderer *renderer, uint64_t key, const bb_chunk *chunk,
                                 bb_error *error);

/* Its buffers are kept for other chunks. Threads: GL. */
BB_API bb_result bb_gl_remove_chunk(bb_gl_renderer *renderer, uint64_t key, bb_error *error);

/* Accepts NULL. Threads: GL. */
BB_API void bb_gl_remove_all_chunks(bb_gl_renderer *renderer);

/* Threads: exclusive. */
BB_API bb_result bb_gl_mark_dirty(bb_gl_renderer *renderer, uint64_t key, bb_error *error);

/* Marks the chunks that a change within `area` can reach, or all for NULL. Threads: exclusive. */
BB_API bb_result bb_gl_mark_area_dirty(bb_gl_renderer *renderer, const bb_area *area, bb_error *error);

/* A rebuild stops at the first limit that it reaches, but not before one chunk. */
typedef struct bb_gl_budget {
    double seconds;  /* 0 to 1e6. Default: no limit. */
    uint32_t chunks; /* Default: no limit. */
    uint32_t reserved[5];
} bb_gl_budget;

/* Builds and uploads dirty chunks that bb_gl_set_chunk described, nearest to the last view's eye first. A
 * NULL `budget` has no limits. `left`, which may be NULL, receives how many still wait. If a chunk fails,
 * those before it stay rebuilt. Threads: GL. */
BB_API bb_result bb_gl_rebuild(bb_gl_renderer *renderer, const bb_context *context,
                               const bb_gl_budget *budget, uint32_t *left, bb_error *error);

/* For a host's own workers: writes the keys of up to `capacity` dirty chunks, nearest first, marks them
 * clean, and returns their number, or 0 if a pointer is NULL. Threads: exclusive. */
BB_API uint32_t bb_gl_take_dirty(bb_gl_renderer *renderer, uint64_t *keys, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
