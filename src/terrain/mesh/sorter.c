/* Sorting triangles into the plain, which have one palette at all three corners and keep those vertices, and
 * the mixed, which are listed. */
#include "base/simd/bit_scan.h"
#include "terrain/mesh/builder.h"

/* Marks vertex `first` + i for each bit i. The low 57 bits may be in use. */
static void mark_plain(uint8_t *plain_bits, uint32_t first, uint64_t vertices) {
    uint64_t word;
    memcpy(&word, plain_bits + first / 8, sizeof word);
    word |= vertices << first % 8;
    memcpy(plain_bits + first / 8, &word, sizeof word);
}

static void add_triangles(bb_triangle_sink *sink, const uint32_t *corners, size_t triangle_count) {
    bb_triangle_sorter *sorter = (bb_triangle_sorter *)sink;
    bb_mesh_builder *builder = sorter->builder;
    const bb_mix *const mixes = builder->mixes;
    uint8_t *const plain_bits = builder->plain_bits;
    for (size_t i = 0; i < triangle_count; i++, corners += 3) {
        const uint32_t a = corners[0], b = corners[1], c = corners[2], number = sorter->next++;
        const uint64_t palette = mixes[a].palette.bits;
        if ((palette ^ mixes[b].palette.bits) | (palette ^ mixes[c].palette.bits)) {
            builder->mixed_triangles[builder->mixed_count++] = (bb_mixed_triangle){{a, b, c}, number};
        } else if (number < builder->counts.triangles) {
            plain_bits[a / 8] |= (uint8_t)(1u << a % 8);
            plain_bits[b / 8] |= (uint8_t)(1u << b % 8);
            plain_bits[c / 8] |= (uint8_t)(1u << c % 8);
        }
    }
}

static void add_cells(bb_triangle_sink *sink, uint32_t first_vertex, uint32_t cell_count) {
    bb_triangle_sorter *sorter = (bb_triangle_sorter *)sink;
    bb_mesh_builder *builder = sorter->builder;
    const uint32_t pitch = sorter->pitch;
    uint64_t plain[2];
    builder->kernels->compare_cells(builder->mixes, first_vertex, pitch, cell_count, plain);
    uint64_t used[2] = {0, 0};
    for (uint32_t triangle = 0; triangle < 2; triangle++)
        for (uint32_t corner = 0; corner < 3; corner++)
            used[bb_cell_corner(triangle, corner) / 2] |= plain[triangle]
                                                          << bb_cell_corner(triangle, corner) % 2;
    mark_plain(builder->plain_bits, first_vertex, used[0]);
    mark_plain(builder->plain_bits, first_vertex + pitch, used[1]);

    bb_mixed_triangle *listed = builder->mixed_triangles + builder->mixed_count;
    const uint32_t first_number = sorter->next;
    for (uint64_t cells = ~(plain[0] & plain[1]) & (((uint64_t)1 << cell_count) - 1); cells;
         cells &= cells - 1) {
        const uint32_t cell = trailing_zeros(cells), vertex = first_vertex + cell;
        BB_UNROLL for (uint32_t triangle = 0; triangle < 2; triangle++) {
            *listed = (bb_mixed_triangle){{vertex + bb_cell_vertex(triangle, 0, pitch),
                                           vertex + bb_cell_vertex(triangle, 1, pitch),
                                           vertex + bb_cell_vertex(triangle, 2, pitch)},
                                          first_number + 2 * cell + triangle};
            listed += ~plain[triangle] >> cell & 1;
        }
    }
    builder->mixed_count = (size_t)(listed - builder->mixed_triangles);
    sorter->next += 2 * cell_count;
}

bb_triangle_sorter bb_begin_sorting(bb_mesh_builder *builder, uint32_t pitch) {
    memset(builder->plain_bits, 0, (size_t)bb_plain_bits_size(&builder->counts));
    return (bb_triangle_sorter){{add_triangles, add_cells}, builder, pitch, 0};
}
