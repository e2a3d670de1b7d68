/* What chunk meshes and a host's triangles share: the buffers, the scratch memory, and the steps from
 * filled vertices and triangles to a seamless mesh. */
#ifndef BB_TERRAIN_MESH_BUILDER_H
#define BB_TERRAIN_MESH_BUILDER_H

#include "terrain/mesh/indices.h"
#include "terrain/mesh/palette.h"
#include "terrain/pipeline.h"

#include <biomeblend/mesh.h>

/* The most of everything that one mesh needs. */
typedef struct bb_mesh_counts {
    uint64_t vertices, ring_vertices;
    uint64_t triangles, ring_triangles;
    bool welds;
} bb_mesh_counts;

bb_result bb_bound_mesh(const bb_context *context, const bb_mesh_counts *counts, bb_mesh_bound *bound,
                        bb_error *error);

/* What all copies of a vertex share. Each 16 bytes are moved together. */
typedef struct bb_shape_record {
    float position[3], water_depth[1], height[1], normal[3], tint[3], unused;
} bb_shape_record;

/* A triangle whose corners differ in their palettes. The ring's are numbered after the mesh's own. */
typedef struct bb_mixed_triangle {
    uint32_t corners[3], number;
} bb_mixed_triangle;

typedef struct bb_mesh_builder {
    bb_request request;
    const bb_palette_kernels *kernels;
    const bb_samples *samples;
    const bb_mesh_buffers *out;
    bb_mesh_counts counts;
    bb_target source_indices;
    float height_range[2];
    uint64_t vertex_count;

    /* In scratch memory, and only for a mixed mesh. The ring follows the mesh's own. */
    bb_mix *mixes;
    bb_vertex_copy *copies;
    bb_shape_record *shapes;
    uint8_t *dropped;    /* For each vertex, a bit for each slot that some triangle lacks. */
    uint32_t *keys;      /* As in bb_copy_batch. */
    uint8_t *plain_bits; /* A bit for each vertex that a triangle of one palette uses. */
    bb_mixed_triangle *mixed_triangles;
    size_t mixed_count;
    uint32_t *leaders; /* For each vertex, the one that decides for it; NULL if each does for itself. */
    uint32_t *weld_table;
    size_t weld_table_size; /* A power of two. */
} bb_mesh_builder;

/* Checks all that can be checked before the work. */
bb_result bb_begin_mesh(bb_mesh_builder *builder, const bb_context *context, const bb_samples *samples,
                        const bb_mesh_counts *counts, const bb_mesh_buffers *out, bb_error *error);

/* They are written a word at a time. */
static inline uint64_t bb_plain_bits_size(const bb_mesh_counts *counts) {
    return counts->vertices / 8 + sizeof(uint64_t);
}

/* Fills the host's buffers directly, for a mesh that has one palette. */
void bb_fill_uniform_mesh(bb_mesh_builder *builder);

/* Fills the scratch records of the mesh's own vertices. */
void bb_fill_mixed_mesh(bb_mesh_builder *builder);

/* Fills a builder's scratch records of ring vertices, from `first` on. */
void bb_fill_ring(const void *builder, const bb_samples *samples, size_t first);

/* Takes a filled mesh's triangles, and then its ring's. */
typedef struct bb_triangle_sorter {
    bb_triangle_sink sink;
    bb_mesh_builder *builder;
    uint32_t pitch, next;
} bb_triangle_sorter;

/* `pitch` is the length of a grid's rows, if there is a grid. */
bb_triangle_sorter bb_begin_sorting(bb_mesh_builder *builder, uint32_t pitch);

/* Chooses palettes for the sorted triangles, and writes the vertices out. */
bb_result bb_write_mixed_vertices(bb_mesh_builder *builder, bb_error *error);

/* The first half of that: points the mixed triangles at the copies that it makes. */
void bb_assign_copies(bb_mesh_builder *builder);

/* Writes the vertices that `copies` lists. */
void bb_write_vertex_copies(const bb_mesh_builder *builder);

static inline void bb_pad_indices(bb_index_row indices, uint32_t count) {
    for (uint32_t i = count; i % BB_MAX_LANES != 0; i++) indices[i] = indices[count - 1];
}

/* `indices` has been given the input's triangles. `info` may be NULL. */
void bb_finish_mesh(const bb_mesh_builder *builder, const bb_index_writer *indices, bb_mesh_info *info);

#endif
