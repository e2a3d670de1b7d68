/* The triangles of a chunk, and those of its neighbours that touch it.
 *
 * The chunk and its eight neighbours are nine regions, each a grid of its own cell size. Where two
 * meet, the finer one's edge vertices slide down onto the coarser one's, which closes the crack without
 * a T-junction. One rule makes every region's triangles, so neighbours agree on each other's. */
#ifndef BB_TERRAIN_MESH_CHUNK_LAYOUT_H
#define BB_TERRAIN_MESH_CHUNK_LAYOUT_H

#include "terrain/mesh/builder.h"

/* Arrays of two hold x, then z. Lengths are in units of the finest cell, from the chunk's first vertex. */
typedef struct bb_region {
    int64_t cell;
    int64_t start[2];
    uint32_t cells[2]; /* For a neighbour, only as far as its triangles can touch the chunk. */
    /* The vertices that it numbers, from `skipped` on. A side leaves those on the chunk's edge to the chunk.
     */
    uint32_t skipped[2], vertices[2];
    uint32_t first_vertex; /* The ring's vertices are numbered after the chunk's. */
} bb_region;

typedef struct bb_chunk_layout {
    bb_region regions[3][3]; /* By z, then x. The chunk is [1][1]. */
    int64_t size[2];
    bool has_one_level; /* So no vertex slides. */
    bb_mesh_counts counts;
} bb_chunk_layout;

/* `samples` is the chunk's grid, checked. */
bb_result bb_lay_out_chunk(const bb_chunk *chunk, const bb_samples *samples, bb_chunk_layout *layout,
                           bb_error *error);

/* The vertices of a region with cells of its own size, as a grid in the world. */
bb_samples bb_region_samples(const bb_chunk_layout *layout, const bb_region *region, const bb_grid *grid);

typedef void bb_ring_visitor(const void *user, const bb_samples *samples, size_t first_vertex);

/* Visits each of the ring's vertices once, in runs that are grids or points. */
void bb_visit_ring(const bb_chunk_layout *layout, const bb_grid *grid, bb_ring_visitor *visit,
                   const void *user);

void bb_list_chunk_triangles(const bb_chunk_layout *layout, bb_triangle_sink *sink);

void bb_list_ring_triangles(const bb_chunk_layout *layout, bb_triangle_sink *sink);

#endif
