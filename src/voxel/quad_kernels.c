/* Reading quads off the masks of a merge.
 *
 * A branch on the data would be mispredicted about once a quad, and cost more than all the rest. So the
 * loops here do a fixed amount of work that is enough for most entries, and move their write position
 * on only past the results that count. */
#include "base/simd/bits.h"
#include "voxel/frame.h"

/* The occlusion of the two corners along one edge of a face, by two rows of three blocks in front of it:
 * the row beyond that edge in the low bits, and above them the face's own. */
#define CORNER(side, other, across) ((side) + (other) + ((across) | ((side) & (other))))
#define CORNERS_1(n)                                                                                         \
    (CORNER((n) >> 3 & 1, (n) >> 1 & 1, (n)&1) | CORNER((n) >> 5, (n) >> 1 & 1, (n) >> 2 & 1) << 2)
#define CORNERS_4(n) CORNERS_1(n), CORNERS_1((n) + 1), CORNERS_1((n) + 2), CORNERS_1((n) + 3)
#define CORNERS_16(n) CORNERS_4(n), CORNERS_4((n) + 4), CORNERS_4((n) + 8), CORNERS_4((n) + 12)
static const uint8_t edge_occlusion[64] = {CORNERS_16(0), CORNERS_16(16), CORNERS_16(32), CORNERS_16(48)};

enum { CELLS_AT_ONCE = 2, ROWS_AT_ONCE = 3 };

/* Returns the end of the list, past which it may spoil an entry. */
BB_INLINE uint32_t *list_row(uint32_t *cell, uint32_t row, uint64_t anchors) {
    /* Stands in for an anchor once they run out. */
    const uint64_t border = (uint64_t)1 << 63;
    do {
        size_t found = 0;
        BB_UNROLL for (size_t k = 0; k < CELLS_AT_ONCE; k++) {
            cell[k] = 64 * row + trailing_zeros(k == 0 ? anchors : anchors | border);
            found += k == 0 || anchors != 0;
            anchors &= anchors - 1;
        }
        cell += found;
    } while (anchors);
    return cell;
}

static BB_NOINLINE uint32_t list_cells(const bb_faces *faces, bb_row_span *left) {
    uint32_t *cell = faces->cells, first = left->begin;
    for (; first < left->end && cell - faces->cells < BB_BATCH_QUADS; first += BB_LAYER_ROWS) {
        const uint64_t *anchors = faces->anchors + first;
        for (uint64_t rows = faces->anchor_rows[first / BB_LAYER_ROWS]; rows; rows &= rows - 1) {
            const uint32_t z = trailing_zeros(rows);
            cell = list_row(cell, first + z, anchors[z]);
        }
    }
    left->begin = first;
    return (uint32_t)(cell - faces->cells);
}

/* The loop is kept short so that many ids are fetched at once. */
BB_INLINE void read_ids(bb_block_grid grid, const uint32_t *cells, uint64_t base, uint64_t *quads,
                        uint32_t count, uint32_t id_bytes) {
    const size_t stride_y = grid.strides[BB_AXIS_Y], stride_z = grid.strides[BB_AXIS_Z];
    const bool is_laid_out_as_cells =
        stride_z == (size_t)64 * id_bytes && stride_y == BB_LAYER_ROWS * stride_z;
    for (size_t i = 0; i < count; i++) {
        const size_t cell = cells[i], row = cell / 64;
        const size_t offset =
            is_laid_out_as_cells
                ? cell * id_bytes
                : row / BB_LAYER_ROWS * stride_y + row % BB_LAYER_ROWS * stride_z + cell % 64 * id_bytes;
        quads[i] =
            base + cell + ((uint64_t)bb_read_block_id(grid.ids + offset, id_bytes) << BB_QUAD_BLOCK_BIT);
    }
}

/* Starts each quad as its anchor alone. */
BB_INLINE void start_quads(const bb_rows *rows, const bb_faces *faces, bool is_bedrock, uint64_t *quads,
                           uint32_t count) {
    const uint32_t *cells = faces->cells;
    const uint64_t border = 1 + 64 + 64 * BB_LAYER_ROWS;
    const uint64_t base = ((uint64_t)faces->face << BB_QUAD_FACE_BIT) - border;
    const uint64_t bedrock = base + ((uint64_t)rows->bedrock_id << BB_QUAD_BLOCK_BIT);
    if (is_bedrock)
        for (size_t i = 0; i < count; i++) quads[i] = bedrock + cells[i];
    else if (rows->grid.id_bytes == 1)
        read_ids(rows->grid, cells, base, quads, count, 1);
    else
        read_ids(rows->grid, cells, base, quads, count, 2);
}

BB_INLINE ptrdiff_t row_step(uint32_t axis) { return axis == BB_AXIS_Y ? BB_LAYER_ROWS : 1; }

/* The links into a row from the one before it along an axis. */
BB_INLINE const uint64_t *links_into(const bb_faces *faces, uint32_t axis, size_t row) {
    return (axis == BB_AXIS_Y ? faces->links_y : faces->links_z) + row - row_step(axis);
}

/* Stretches quads back along `axis` for as long as the row before goes on into theirs. */
BB_INLINE void grow_quads(const bb_faces *faces, uint64_t *quads, uint32_t *growing, size_t count,
                          uint32_t axis, uint32_t size_bit) {
    const ptrdiff_t step = row_step(axis);
    for (ptrdiff_t behind = 0; count > 0; behind += ROWS_AT_ONCE * step) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t quad = growing[i], cell = faces->cells[quad];
            const uint64_t *row = links_into(faces, axis, cell / 64) - behind;
            uint64_t grows = 1, rows = 0;
            BB_UNROLL for (ptrdiff_t k = 1; k <= ROWS_AT_ONCE; k++) {
                rows += grows;
                grows &= row[-k * step] >> cell % 64;
            }
            quads[quad] += rows * ((1u << size_bit) - (1u << bb_place_bit(axis)));
            growing[kept] = quad;
            kept += grows;
        }
        count = kept;
    }
}

BB_INLINE void size_quads(uint32_t axis, const bb_faces *shared_faces, uint64_t *quads, uint32_t count) {
    const bb_faces faces = *shared_faces;
    uint32_t *high = faces.growing[0], *wide = faces.growing[1];
    size_t high_count = 0, wide_count = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t cell = faces.cells[i], row = cell / 64, x = cell % 64;
        high[high_count] = (uint32_t)i;
        high_count += *links_into(&faces, bb_height_axis(axis), row) >> x & 1;
        if (axis == BB_AXIS_X) {
            wide[wide_count] = (uint32_t)i;
            wide_count += *links_into(&faces, BB_AXIS_Z, row) >> x & 1;
        } else {
            quads[i] += leading_zeros(faces.runs[row] << (~cell & 63)) * ((1u << BB_QUAD_WIDTH_BIT) - 1);
        }
    }
    grow_quads(&faces, quads, high, high_count, bb_height_axis(axis), BB_QUAD_HEIGHT_BIT);
    grow_quads(&faces, quads, wide, wide_count, BB_AXIS_Z, BB_QUAD_WIDTH_BIT);
}

/* Bit x of three rows that follow each other. */
BB_INLINE uint32_t across_rows(const uint64_t *rows, uint32_t x) {
    uint32_t bits = 0;
    BB_UNROLL for (uint32_t i = 0; i < 3; i += WORD_LANES) bits |=
        vq_top_bits(vq_shl(vq_load(rows + i), 63 - x)) << i;
    return bits & 7;
}

/* Every face of a quad has the same occlusion, so its anchor's will do. */
BB_INLINE void add_occlusion(frame view, const bb_rows *rows, const uint32_t *cells, uint64_t *quads,
                             uint32_t count) {
    const uint64_t *front = rows->blocks[BB_OPACITY_OPAQUE] + view.front - view.wide - view.high;
    const uint32_t shift = view.axis == BB_AXIS_X && view.is_positive ? 1 : UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const uint32_t x = cells[i] % 64 + shift;
        uint32_t around[3];
        BB_UNROLL for (ptrdiff_t high = 0; high < 3; high++) {
            const uint64_t *row = front + cells[i] / 64 + high * view.high;
            around[high] = view.axis == BB_AXIS_X ? across_rows(row, x) : (uint32_t)(*row >> x & 7);
        }
        const uint8_t *edges = edge_occlusion + 8 * around[1];
        quads[i] |= (uint64_t)(edges[around[0]] + 16 * edges[around[2]]) << BB_QUAD_OCCLUSION_BIT;
    }
}

BB_INLINE void shape_quads(uint32_t axis, const bb_rows *rows, const bb_faces *faces, uint64_t *quads,
                           uint32_t count) {
    if (faces->merges) size_quads(axis, faces, quads, count);
    if (faces->has_occlusion)
        add_occlusion(make_frame(axis, faces->face % 2), rows, faces->cells, quads, count);
}

static uint32_t make_quads(const bb_rows *rows, const bb_faces *faces, bb_row_span *left, uint64_t *quads) {
    const uint32_t count = list_cells(faces, left);
    start_quads(rows, faces, left->begin <= rows->bedrock_end, quads, count);
    switch (faces->face / 2) {
    case BB_AXIS_X: shape_quads(BB_AXIS_X, rows, faces, quads, count); break;
    case BB_AXIS_Y: shape_quads(BB_AXIS_Y, rows, faces, quads, count); break;
    default: shape_quads(BB_AXIS_Z, rows, faces, quads, count);
    }
    return count;
}

const bb_quad_kernels BB_KERNELS_NAME(bb_quad_kernels) = {make_quads};
