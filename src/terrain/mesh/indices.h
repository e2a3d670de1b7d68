/* Where a mesh's triangles go, and the host's index buffer as one such place. */
#ifndef BB_TERRAIN_MESH_INDICES_H
#define BB_TERRAIN_MESH_INDICES_H

#include <biomeblend/mesh.h>
#include <stdbool.h>

enum { BB_MOST_RUN_CELLS = 32 };

/* Corner `corner` of a cell's triangle `triangle`: 1 for the higher x, plus 2 for the higher z. */
static inline uint32_t bb_cell_corner(uint32_t triangle, uint32_t corner) {
    static const uint8_t corners[2][3] = {{0, 2, 3}, {0, 3, 1}};
    return corners[triangle][corner];
}

/* The same as an offset from the cell's lowest vertex, in a grid whose rows are `pitch` apart. */
static inline uint32_t bb_cell_vertex(uint32_t triangle, uint32_t corner, uint32_t pitch) {
    return bb_cell_corner(triangle, corner) % 2 + bb_cell_corner(triangle, corner) / 2 * pitch;
}

/* The first member of whatever takes triangles. */
typedef struct bb_triangle_sink bb_triangle_sink;
struct bb_triangle_sink {
    void (*add_triangles)(bb_triangle_sink *sink, const uint32_t *corners, size_t triangle_count);
    /* Both triangles of up to BB_MOST_RUN_CELLS cells in a row of the sink's grid. */
    void (*add_cells)(bb_triangle_sink *sink, uint32_t first_vertex, uint32_t cell_count);
};

typedef struct bb_index_writer {
    bb_triangle_sink sink;
    uint8_t *indices;
    size_t next; /* The triangle that is written next. */
    bool is_16_bit, is_reversed;
    uint32_t run[6 * BB_MOST_RUN_CELLS]; /* The indices of a run of cells from vertex 0. */
} bb_index_writer;

/* `pitch` is the length of a grid's rows, if there is a grid. */
void bb_begin_indices(bb_index_writer *writer, const bb_mesh_buffers *out, uint32_t pitch);

/* Writes one triangle, or writes it anew. */
void bb_put_triangle(const bb_index_writer *writer, size_t number, const uint32_t corners[3]);

bb_result bb_check_index_format(const char *name, uint32_t format, bb_error *error);

#endif
