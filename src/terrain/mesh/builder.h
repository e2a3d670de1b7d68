/* What chunk meshes and a host's triangles share: the buffers, the scratch memory, and the steps from
 * filled vertices and triangles to a seamless mesh. */
#ifndef BB_TERRAIN_MESH_BUILDER_H
#define BB_TERRAIN_MESH_BUILDER_H

#include "terrain/mesh/palette.h"
#include "terrain/pipeline.h"

#include <biomeblend/mesh.h>

/* Where triangles go: the host's index buffer, or scratch memory. */
typedef struct bb_index_sink {
    uint8_t *next;
    bool is_16_bit, is_reversed;
} bb_index_sink;

/* Appends whole triangles, with `base` added to each index. */
void bb_write_indices(bb_index_sink *sink, const uint32_t *indices, size_t count, uint32_t base);

bb_result bb_check_index_format(const char *name, uint32_t format, bb_error *error);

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
    uint8_t *dropped; /* For each vertex, a bit for each slot that some triangle lacks. */
    uint32_t *keys;   /* As in bb_copy_batch. */
    uint32_t *corners;
    uint32_t *mixed_triangles;
    uint32_t *leaders; /* For each vertex, the one that decides for it; NULL if each does for itself. */
    uint32_t *weld_table;
    size_t weld_table_size; /* A power of two. */
} bb_mesh_builder;

/* Checks all that can be checked before the work. */
bb_result bb_begin_mesh(bb_mesh_builder *builder, const bb_context *context, const bb_samples *samples,
                        const bb_mesh_counts *counts, const bb_mesh_buffers *out, bb_error *error);

bb_index_sink bb_output_sink(const bb_mesh_builder *builder);

/* Fills the host's buffers directly, for a mesh that has one palette. */
void bb_fill_uniform_mesh(bb_mesh_builder *builder);

/* Fills the scratch records of the mesh's own vertices. */
void bb_fill_mixed_mesh(bb_mesh_builder *builder);

/* Fills a builder's scratch records of ring vertices, from `first` on. */
void bb_fill_ring(const void *builder, const bb_samples *samples, size_t first);

/* Chooses palettes for the triangles in `corners`, and writes the vertices and indices out. */
bb_result bb_write_mixed_mesh(bb_mesh_builder *builder, uint64_t ring_triangle_count, bb_error *error);

/* The first half of that: points `corners` at the copies that it makes. */
void bb_assign_copies(bb_mesh_builder *builder, uint64_t ring_triangle_count);

/* Writes the vertices that `copies` lists. */
void bb_write_vertex_copies(const bb_mesh_builder *builder);

static inline void bb_pad_indices(bb_index_row indices, uint32_t count) {
    for (uint32_t i = count; i % BB_MAX_LANES != 0; i++) indices[i] = indices[count - 1];
}

/* `info` may be NULL. */
void bb_finish_mesh(const bb_mesh_builder *builder, bb_mesh_info *info);

#endif
