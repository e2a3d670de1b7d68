/* Meshes: a fill with triangles. Ask for the bound, provide the memory, then build.
 *
 * Indices are flat across a triangle, so where more than four materials meet, a plain fill shows
 * seams. A mesh does not: the three vertices of a triangle have the same material in each slot, and
 * triangles that share a vertex give it the same mix. The input's vertices come first, in order,
 * followed by the copies that this takes. */
#ifndef BIOMEBLEND_MESH_H
#define BIOMEBLEND_MESH_H

#include <biomeblend/fill.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most vertices in a mesh's grid or points. */
#define BB_MAX_MESH_VERTICES 0x10000000u
/* The most levels of detail between a chunk and a neighbour. */
#define BB_MAX_LEVEL_GAP 4

/* Indices into bb_chunk.neighbour_levels. */
enum {
    BB_NEIGHBOUR_NEG_X = 0,
    BB_NEIGHBOUR_POS_X = 1,
    BB_NEIGHBOUR_NEG_Z = 2,
    BB_NEIGHBOUR_POS_Z = 3,
    BB_NEIGHBOUR_NEG_X_NEG_Z = 4,
    BB_NEIGHBOUR_POS_X_NEG_Z = 5,
    BB_NEIGHBOUR_NEG_X_POS_Z = 6,
    BB_NEIGHBOUR_POS_X_POS_Z = 7,
    BB_NEIGHBOUR_COUNT = 8
};

/* A rectangle of terrain that shares its edge vertices with its neighbours. */
typedef struct bb_chunk {
    bb_grid grid; /* At least 2 vertices a side. */
    /* Each neighbour's step is this chunk's times 2 ^ level, for levels of -4 to 4. An edge beside a
     * coarser neighbour uses only that neighbour's vertices, so its ends must be among them. The four
     * sides' coarser levels are enough to rule out cracks; the finer levels and the corners also make
     * normals and materials match, provided that each side has one level and every chunk is at least two
     * of its neighbours' cells wide, as in a balanced quadtree. */
    int32_t neighbour_levels[BB_NEIGHBOUR_COUNT];
    uint64_t reserved[4];
} bb_chunk;

/* A host's own indexed triangles. Vertices at the same position decide their materials together. */
typedef struct bb_triangles {
    bb_points points;
    uint64_t index_count; /* Three for each triangle to output. */
    /* Three for each triangle of a neighbouring mesh that touches this one. They follow the others in
     * `indices`, and are read so that both meshes decide alike, but not output. */
    uint64_t ring_index_count;
    const void *indices;
    const void *reserved_pointer;
    uint32_t index_format; /* BB_FORMAT_UINT16, or BB_FORMAT_UINT32 (the default). */
    uint32_t reserved[9];
} bb_triangles;

/* The most that a build can need. A build that is given fewer vertices succeeds if its mesh fits,
 * and otherwise says how many it needs. */
typedef struct bb_mesh_bound {
    uint64_t vertex_count;
    uint64_t index_count;
    uint64_t scratch_bytes;
    uint64_t reserved[5];
} bb_mesh_bound;

enum {
    /* Reverses the triangles. A chunk's are anticlockwise from above in right-handed axes. */
    BB_MESH_REVERSE_WINDING = 1
};

/* The host's memory for one build. None of it needs alignment. */
typedef struct bb_mesh_buffers {
    bb_streams vertices;
    uint64_t index_capacity;
    uint64_t scratch_bytes;
    void *indices;
    void *scratch; /* May be NULL where the bound asks for none. */
    /* Optional: the input vertex that each vertex copies, for carrying the host's own attributes over;
     * UINT16, or UINT32 (the default). */
    bb_stream source_indices;
    bb_stream reserved_stream;
    uint32_t index_format; /* BB_FORMAT_UINT16, or BB_FORMAT_UINT32 (the default). */
    uint32_t flags;        /* BB_MESH_* bits. */
    uint64_t reserved[4];
} bb_mesh_buffers;

/* What a build wrote. */
typedef struct bb_mesh_info {
    uint64_t vertex_count;
    uint64_t index_count;
    float min[3]; /* The bounding box, in the coordinates of the positions stream. */
    float max[3];
    uint64_t reserved[5];
} bb_mesh_info;

/* The bound holds for every chunk of these counts and neighbour levels, wherever it lies, until the
 * context's next edit. Threads: shared. */
BB_API bb_result bb_bound_chunk_mesh(const bb_context *context, const bb_chunk *chunk, bb_mesh_bound *bound,
                                     bb_error *error);

/* Allocates nothing. Threads: shared. */
BB_API bb_result bb_build_chunk_mesh(const bb_context *context, const bb_chunk *chunk,
                                     const bb_mesh_buffers *out, bb_mesh_info *info, bb_error *error);

/* The bound holds for all triangles of these counts until the context's next edit. Threads: shared. */
BB_API bb_result bb_bound_triangle_mesh(const bb_context *context, const bb_triangles *triangles,
                                        bb_mesh_bound *bound, bb_error *error);

/* The output must not overlap the input. Allocates nothing. Threads: shared. */
BB_API bb_result bb_build_triangle_mesh(const bb_context *context, const bb_triangles *triangles,
                                        const bb_mesh_buffers *out, bb_mesh_info *info, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
