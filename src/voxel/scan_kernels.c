/* Turning block ids into bit masks, by comparing whole rows. */
#include "base/simd/bits.h"
#include "voxel/rows.h"

/* How a row is cut into vectors. The last one overlaps the one before, so as to end with the row.
 * Callers pass constants where they can, and the loops below then unroll. */
typedef struct row_shape {
    uint32_t id_bytes, parts, width;
    bool is_full; /* 64 blocks, in vectors. */
} row_shape;

/* BYTE_LANES ids. Bytes need only `first`. */
typedef struct ids {
    vq first, second;
} ids;

/* Declares `x`, the first block of each part. */
#if BYTE_LANES > 1
#define FOR_EACH_PART(shape)                                                                                 \
    BB_UNROLL for (uint32_t part = 0, x = 0; part < (shape).parts;                                           \
                   part++, x = BB_MIN(part * BYTE_LANES, (shape).width - BYTE_LANES))
#else
#define FOR_EACH_PART(shape) for (uint32_t x = 0; x < (shape).width; x++)
#endif

BB_INLINE ids load_ids(row_shape shape, const uint8_t *row, size_t x) {
    if (shape.id_bytes == 1) return (ids){vq_load8(row + x), vq_splat8(0)};
    return (ids){vq_load16(row + 2 * x), vq_load_next16(row + 2 * x)};
}

BB_INLINE ids splat_id(row_shape shape, uint32_t id) {
    if (shape.id_bytes == 1) return (ids){vq_splat8(BB_MIN(id, UINT8_MAX)), vq_splat8(0)};
    return (ids){vq_splat16(id), vq_splat16(id)};
}

BB_INLINE uint64_t equal_ids(row_shape shape, ids a, ids b) {
    return shape.id_bytes == 1 ? vq_equal8(a.first, b.first)
                               : vq_equal16(a.first, a.second, b.first, b.second);
}

BB_INLINE ids subtract_ids(row_shape shape, ids a, ids b) {
    if (shape.id_bytes == 1) return (ids){vq_sub8(a.first, b.first), a.second};
    return (ids){vq_sub16(a.first, b.first), vq_sub16(a.second, b.second)};
}

/* Zero where `a` is at most `limit`. */
BB_INLINE ids excess_ids(row_shape shape, ids a, ids limit) {
    if (shape.id_bytes == 1) return (ids){vq_excess8(a.first, limit.first), a.second};
    return (ids){vq_excess16(a.first, limit.first), vq_excess16(a.second, limit.second)};
}

/* Zero where `a` is air or `id`: the lesser of its differences from the two. */
BB_INLINE ids other_ids(row_shape shape, ids a, ids id) {
    const ids difference = {vq_xor(a.first, id.first), vq_xor(a.second, id.second)};
    return subtract_ids(shape, a, excess_ids(shape, a, difference));
}

BB_INLINE vq gather_bits(vq gathered, ids a) { return vq_or(gathered, vq_or(a.first, a.second)); }

BB_INLINE uint64_t row_bits(row_shape shape) { return UINT64_MAX >> (64 - shape.width); }

/* The row without its border. */
BB_INLINE uint64_t inner_bits(const bb_block_grid *grid) {
    return UINT64_MAX >> (66 - grid->size[BB_AXIS_X]) << 1;
}

BB_INLINE void prefetch_row(row_shape shape, const uint8_t *row) {
    prefetch(row);
    if (shape.id_bytes == 2) prefetch(row + shape.width);
}

/* Sky, bedrock and open water show no face. This counts the layers of one of them from layer y on. */
BB_INLINE uint32_t count_blank_layers(row_shape shape, const bb_block_grid *grid, const bb_block_table *table,
                                      uint32_t y, int step) {
    const uint32_t id = bb_read_block_id(grid->ids + y * grid->strides[BB_AXIS_Y], shape.id_bytes);
    const uint32_t opacity = id ? bb_opacity_of(table, id) : BB_OPACITY_TRANSLUCENT;
    if (opacity == BB_OPACITY_CUTOUT || opacity == BB_OPACITY_UNKNOWN) return 0;
    const bool is_plain = id >= 1 && id <= table->last_plain_id;
    const uint32_t last_plain = BB_MIN(table->last_plain_id, shape.id_bytes == 1 ? UINT8_MAX : UINT16_MAX);
    const ids lowest = splat_id(shape, is_plain ? 1 : id);
    const ids range = splat_id(shape, is_plain ? last_plain - 1 : 0);
    uint32_t count = 0;
    for (; count < grid->size[BB_AXIS_Y]; count++, y += (uint32_t)step) {
        vq outside = vq_splat8(0);
        const ptrdiff_t ahead =
            count + 1 < grid->size[BB_AXIS_Y] ? step * (ptrdiff_t)grid->strides[BB_AXIS_Y] : 0;
        for (uint32_t z = 0; z < grid->size[BB_AXIS_Z]; z++) {
            const uint8_t *row = grid->ids + y * grid->strides[BB_AXIS_Y] + z * grid->strides[BB_AXIS_Z];
            prefetch_row(shape, row + ahead);
            FOR_EACH_PART(shape) {
                const ids above_lowest = subtract_ids(shape, load_ids(shape, row, x), lowest);
                outside = gather_bits(outside, excess_ids(shape, above_lowest, range));
            }
        }
        if (vq_nonzero_lanes(outside)) break;
    }
    return count;
}

/* Adds the lanes from x on to a row's mask. Where parts are whole bytes each goes straight to memory,
 * and otherwise to `mask`. */
BB_INLINE void put_lanes(row_shape shape, uint64_t *to, uint64_t *mask, uint64_t lanes, uint32_t x) {
    if (shape.is_full) {
        memcpy((uint8_t *)to + x / 8, &lanes, BYTE_LANES / 8);
        return;
    }
    *mask |= lanes << x;
    *to = *mask;
}

BB_INLINE uint64_t solid_lanes(row_shape shape, ids a) {
    return equal_ids(shape, a, splat_id(shape, 0)) ^ UINT64_MAX >> (64 - BYTE_LANES);
}

/* Takes every block but air as opaque, and returns whether they all have that id. */
BB_INLINE bool scan_bedrock_layer(row_shape shape, const bb_block_grid *grid, uint64_t *opaque, uint32_t y,
                                  uint32_t id) {
    const size_t depth = grid->size[BB_AXIS_Z], step = grid->strides[BB_AXIS_Z];
    const size_t ahead = y + 1 < grid->size[BB_AXIS_Y] ? grid->strides[BB_AXIS_Y] : 0;
    const uint8_t *layer = grid->ids + y * grid->strides[BB_AXIS_Y];
    const ids stone = splat_id(shape, id);
    vq others = vq_splat8(0);
    for (size_t z = 0; z < depth; z++) {
        uint64_t solid = 0;
        prefetch_row(shape, layer + z * step + ahead);
        FOR_EACH_PART(shape) {
            const ids here = load_ids(shape, layer + z * step, x);
            put_lanes(shape, opaque + z, &solid, solid_lanes(shape, here), x);
            others = gather_bits(others, other_ids(shape, here, stone));
        }
    }
    return vq_nonzero_lanes(others) == 0;
}

/* Scans layers `y` to `last` for as long as they are bedrock, and returns the first that is not. */
BB_INLINE uint32_t scan_bedrock(row_shape shape, const bb_block_grid *grid, const bb_block_table *table,
                                bb_rows *rows, uint32_t y, uint32_t last) {
    uint32_t id = bb_read_block_id(grid->ids + y * grid->strides[BB_AXIS_Y], shape.id_bytes);
    while (y <= last && id <= table->last_plain_id) {
        uint64_t *opaque = rows->blocks[BB_OPACITY_OPAQUE] + y * BB_LAYER_ROWS;
        if (scan_bedrock_layer(shape, grid, opaque, y, id)) {
            y++;
            continue;
        }
        if (id != BB_BLOCK_AIR) break;
        size_t z = 0;
        while (!opaque[z]) z++;
        const uint8_t *row = grid->ids + y * grid->strides[BB_AXIS_Y] + z * grid->strides[BB_AXIS_Z];
        id = bb_read_block_id(row + trailing_zeros(opaque[z]) * shape.id_bytes, shape.id_bytes);
    }
    rows->bedrock_end = y * BB_LAYER_ROWS;
    rows->bedrock_id = id;
    return y;
}

/* Takes every block but air as opaque. `steps` are the bytes to the next block along each axis. */
BB_INLINE vq scan_row(row_shape shape, const uint8_t *row, const size_t steps[BB_AXIS_COUNT], ids last_plain,
                      const bb_rows *rows, size_t index) {
    uint64_t opaque = 0, same[BB_AXIS_COUNT] = {0};
    vq unusual = vq_splat8(0);
    FOR_EACH_PART(shape) {
        const ids here = load_ids(shape, row, x);
        put_lanes(shape, rows->blocks[BB_OPACITY_OPAQUE] + index, &opaque, solid_lanes(shape, here), x);
        BB_UNROLL for (uint32_t axis = 0; axis < BB_AXIS_COUNT; axis++)
            put_lanes(shape, rows->same[axis] + index, &same[axis],
                      equal_ids(shape, here, load_ids(shape, row + steps[axis], x)), x);
        unusual = gather_bits(unusual, excess_ids(shape, here, last_plain));
    }
    return unusual;
}

/* Returns whether the layer holds ids past the plain ones. */
BB_INLINE bool scan_layer(row_shape shape, const bb_block_grid *grid, const bb_block_table *table,
                          const bb_rows *shared_rows, uint32_t y) {
    const bb_rows rows = *shared_rows;
    const ids last_plain = splat_id(shape, table->last_plain_id);
    const size_t step_y = y + 1 < grid->size[BB_AXIS_Y] ? grid->strides[BB_AXIS_Y] : 0;
    const size_t ahead = y + 2 < grid->size[BB_AXIS_Y] ? 2 * step_y : 0;
    const size_t steps[] = {shape.id_bytes, step_y, grid->strides[BB_AXIS_Z]};
    const size_t first = (size_t)y * BB_LAYER_ROWS, last = first + grid->size[BB_AXIS_Z] - 1;
    const uint8_t *row = grid->ids + y * grid->strides[BB_AXIS_Y];
    vq unusual = vq_splat8(0);
    for (size_t index = first; index < last; index++, row += steps[BB_AXIS_Z]) {
        prefetch_row(shape, row + ahead);
        unusual = vq_or(unusual, scan_row(shape, row, steps, last_plain, &rows, index));
    }
    /* Nothing need follow the last row in memory, and nothing merges with it. */
    unusual = vq_or(unusual, scan_row(shape, row, (size_t[]){0, 0, 0}, last_plain, &rows, last));
    return vq_nonzero_lanes(unusual) != 0;
}

/* Looks up each id of the row that is past the plain ones, and adds its blocks to their opacity's mask.
 * Returns an id that is not registered, if there is one. */
BB_INLINE const uint8_t *sort_unusual(row_shape shape, const uint8_t *row, const bb_block_table *table,
                                      uint64_t masks[BB_OPACITY_COUNT]) {
    const ids last_plain = splat_id(shape, table->last_plain_id);
    uint64_t left = row_bits(shape);
    FOR_EACH_PART(shape) {
        const ids excess = excess_ids(shape, load_ids(shape, row, x), last_plain);
        left &= ~(equal_ids(shape, excess, splat_id(shape, 0)) << x);
    }
    while (left) {
        const uint8_t *at = row + trailing_zeros(left) * shape.id_bytes;
        const uint32_t id = bb_read_block_id(at, shape.id_bytes), opacity = bb_opacity_of(table, id);
        if (opacity == BB_OPACITY_UNKNOWN) return at;
        uint64_t blocks = 0;
        FOR_EACH_PART(shape) blocks |= equal_ids(shape, load_ids(shape, row, x), splat_id(shape, id)) << x;
        masks[BB_OPACITY_CUTOUT] |= opacity == BB_OPACITY_CUTOUT ? blocks : 0;
        masks[BB_OPACITY_TRANSLUCENT] |= opacity == BB_OPACITY_TRANSLUCENT ? blocks : 0;
        left &= ~blocks;
    }
    return NULL;
}

/* Adds the layer from row `first` to an opacity's span, with empty masks for the layers that it skips. */
static void extend_span(bb_rows *rows, uint32_t opacity, uint32_t first) {
    bb_row_span *span = &rows->spans[opacity];
    if (span->begin == span->end) *span = (bb_row_span){first, first};
    memset(rows->blocks[opacity] + span->end, 0, (first - span->end) * sizeof(uint64_t));
    span->end = first + BB_LAYER_ROWS;
}

/* Takes the see-through blocks of a layer out of its opaque masks. */
BB_INLINE const uint8_t *sort_layer(row_shape shape, const bb_block_grid *grid, const bb_block_table *table,
                                    bb_rows *rows, uint32_t y, bool is_meshed) {
    const uint32_t first = y * BB_LAYER_ROWS, depth = grid->size[BB_AXIS_Z];
    uint64_t masks[BB_OPACITY_COUNT] = {0}, found[BB_OPACITY_COUNT] = {0};
    for (uint32_t z = 0; z < depth; z++) {
        const bool repeats = z > 0 && rows->same[BB_AXIS_Z][first + z - 1] == row_bits(shape);
        if (!repeats) {
            const uint8_t *row = grid->ids + y * grid->strides[BB_AXIS_Y] + z * grid->strides[BB_AXIS_Z];
            memset(masks, 0, sizeof masks);
            const uint8_t *unknown = sort_unusual(shape, row, table, masks);
            if (unknown) return unknown;
        }
        BB_UNROLL for (uint32_t opacity = BB_OPACITY_CUTOUT; opacity < BB_OPACITY_COUNT; opacity++) {
            rows->blocks[BB_OPACITY_OPAQUE][first + z] &= ~masks[opacity];
            rows->blocks[opacity][first + z] = masks[opacity];
            found[opacity] |= masks[opacity] & rows->inner[z];
        }
    }
    for (uint32_t opacity = BB_OPACITY_CUTOUT; is_meshed && opacity < BB_OPACITY_COUNT; opacity++)
        if (found[opacity]) extend_span(rows, opacity, first);
    return NULL;
}

static bool has_inner_opaque(const bb_rows *rows, uint32_t y) {
    const uint64_t *opaque = rows->blocks[BB_OPACITY_OPAQUE] + y * BB_LAYER_ROWS;
    vq found = vq_splat8(0);
    for (size_t z = 0; z < rows->grid.size[BB_AXIS_Z]; z += WORD_LANES)
        found = vq_or(found, vq_and(vq_load(opaque + z), vq_load(rows->inner + z)));
    return vq_nonzero_lanes(found) != 0;
}

/* Of the layers `begin` to `end`. */
static bb_row_span find_opaque_span(const bb_rows *rows, uint32_t begin, uint32_t end) {
    while (begin < end && !has_inner_opaque(rows, begin)) begin++;
    while (begin < end && !has_inner_opaque(rows, end - 1)) end--;
    return (bb_row_span){begin * BB_LAYER_ROWS, BB_MAX(begin, end) * BB_LAYER_ROWS};
}

BB_INLINE const uint8_t *scan_shaped(row_shape shape, const bb_block_grid *grid, const bb_block_table *table,
                                     bb_rows *rows) {
    const uint32_t height = grid->size[BB_AXIS_Y];
    memset(rows->spans, 0, sizeof rows->spans);
    const uint32_t below = count_blank_layers(shape, grid, table, 0, 1);
    if (below == height) return NULL;
    const uint32_t above = count_blank_layers(shape, grid, table, height - 1, -1);
    /* The innermost blank layers may show faces, and the ones behind them hide the rest. */
    const uint32_t first = BB_MAX(below, 2) - 2, last = height + 1 - BB_MAX(above, 2);
    const size_t depth = grid->size[BB_AXIS_Z];
    for (size_t z = 0; z < BB_ROUND_UP(depth, BB_ROW_GROUP); z++)
        rows->inner[z] = z > 0 && z + 1 < depth ? inner_bits(grid) : 0;
    const uint32_t mixed = scan_bedrock(shape, grid, table, rows, first, last);
    for (uint32_t y = mixed - (mixed > first); mixed <= last && y <= last; y++) {
        if (!scan_layer(shape, grid, table, rows, y)) continue;
        const uint8_t *unknown = sort_layer(shape, grid, table, rows, y, y > first && y < last);
        if (unknown) return unknown;
    }
    rows->spans[BB_OPACITY_OPAQUE] = find_opaque_span(rows, first + 1, last);
    return NULL;
}

BB_INLINE const uint8_t *scan_ids(uint32_t id_bytes, const bb_block_grid *grid, const bb_block_table *table,
                                  bb_rows *rows) {
    const uint32_t width = BB_MAX(grid->size[BB_AXIS_X], BYTE_LANES), most_parts = 64 / BYTE_LANES;
    if (BYTE_LANES > 1 && (width == 64 || BYTE_LANES == 64))
        return scan_shaped((row_shape){id_bytes, most_parts, 64, true}, grid, table, rows);
    if (BYTE_LANES == 16 && width == 16)
        return scan_shaped((row_shape){id_bytes, 1, 16, false}, grid, table, rows);
    if (BYTE_LANES == 16 && width <= 32)
        return scan_shaped((row_shape){id_bytes, 2, width, false}, grid, table, rows);
    return scan_shaped((row_shape){id_bytes, most_parts, width, false}, grid, table, rows);
}

static const uint8_t *scan(const bb_block_table *table, bb_rows *rows) {
    const bb_block_grid *grid = &rows->grid;
    return grid->id_bytes == 1 ? scan_ids(1, grid, table, rows) : scan_ids(2, grid, table, rows);
}

const bb_scan_kernels BB_KERNELS_NAME(bb_scan_kernels) = {BYTE_LANES, scan};
