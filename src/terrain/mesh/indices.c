#include "terrain/mesh/indices.h"

#include "base/compiler.h"
#include "base/error.h"

#include <string.h>

BB_INLINE void put_as(uint8_t *restrict to, const uint32_t *restrict indices, size_t count, uint32_t base,
                      size_t size) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = base + indices[i];
        const uint16_t narrow = (uint16_t)index;
        memcpy(to + i * size, size == sizeof narrow ? (const void *)&narrow : &index, size);
    }
}

BB_INLINE void put(const bb_index_writer *writer, size_t first_triangle, const uint32_t *indices,
                   size_t count, uint32_t base) {
    if (writer->is_16_bit)
        put_as(writer->indices + first_triangle * 3 * 2, indices, count, base, 2);
    else
        put_as(writer->indices + first_triangle * 3 * 4, indices, count, base, 4);
}

static uint32_t wound(const bb_index_writer *writer, uint32_t corner) {
    return writer->is_reversed ? (3 - corner) % 3 : corner;
}

void bb_put_triangle(const bb_index_writer *writer, size_t number, const uint32_t corners[3]) {
    put(writer, number, (const uint32_t[]){corners[0], corners[wound(writer, 1)], corners[wound(writer, 2)]},
        3, 0);
}

static void add_triangles(bb_triangle_sink *sink, const uint32_t *corners, size_t triangle_count) {
    bb_index_writer *writer = (bb_index_writer *)sink;
    if (writer->is_reversed)
        for (size_t i = 0; i < triangle_count; i++)
            bb_put_triangle(writer, writer->next + i, corners + 3 * i);
    else
        put(writer, writer->next, corners, 3 * triangle_count, 0);
    writer->next += triangle_count;
}

static void add_cells(bb_triangle_sink *sink, uint32_t first_vertex, uint32_t cell_count) {
    bb_index_writer *writer = (bb_index_writer *)sink;
    put(writer, writer->next, writer->run, 6 * (size_t)cell_count, first_vertex);
    writer->next += 2 * (size_t)cell_count;
}

void bb_begin_indices(bb_index_writer *writer, const bb_mesh_buffers *out, uint32_t pitch) {
    writer->sink = (bb_triangle_sink){add_triangles, add_cells};
    writer->indices = out->indices;
    writer->next = 0;
    writer->is_16_bit = out->index_format == BB_FORMAT_UINT16;
    writer->is_reversed = out->flags & BB_MESH_REVERSE_WINDING;
    for (uint32_t k = 0; k < 6; k++) writer->run[k] = bb_cell_vertex(k / 3, wound(writer, k % 3), pitch);
    for (size_t k = 6; k < BB_COUNT_OF(writer->run); k++)
        writer->run[k] = writer->run[k % 6] + (uint32_t)(k / 6);
}

bb_result bb_check_index_format(const char *name, uint32_t format, bb_error *error) {
    if (format == BB_FORMAT_DEFAULT || format == BB_FORMAT_UINT16 || format == BB_FORMAT_UINT32) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s is %lu, must be BB_FORMAT_UINT16 or BB_FORMAT_UINT32", name,
                   (unsigned long)format);
}
