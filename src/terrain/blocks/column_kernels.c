/* Planning columns, and writing them as ids. The loops have no branch, so that compilers turn them into each
 * instruction set's vectors. */
#include "base/simd/simd.h"
#include "terrain/blocks/columns.h"

static void find_winners(const float *restrict weights, size_t count, uint32_t *restrict slots) {
    for (size_t i = 0; i < count; i++) {
        const float a = weights[4 * i], b = weights[4 * i + 1], c = weights[4 * i + 2],
                    d = weights[4 * i + 3];
        const uint32_t low = b > a, high = 2 + (d > c);
        slots[i] = low + ((high - low) & (0u - (BB_MAX(d, c) > BB_MAX(b, a))));
    }
}

/* A level further up lies above any array, however deep the soil. */
BB_INLINE int32_t level_in(int64_t level) {
    const int64_t low = BB_MAX(level, 0);
    return (int32_t)BB_MIN(low, INT16_MAX);
}

BB_INLINE int16_t end_at(int level) { return (int16_t)BB_MIN(BB_MAX((int16_t)level, 0), INT8_MAX); }

static bool plan_row(bb_column_plan *restrict plan, const float *restrict heights,
                     const float *restrict water_depths, const bb_column_blocks *restrict blocks,
                     bb_column_row *restrict row) {
    const size_t width = plan->width;
    const double blocks_per_unit = plan->blocks_per_unit;
    const int64_t first = plan->first_level;
    int32_t grounds[BB_COLUMN_ROW], waters[BB_COLUMN_ROW];
    for (size_t x = 0; x < width; x++) {
        const bb_column_tops tops = bb_find_tops(heights[x], water_depths[x], blocks_per_unit);
        plan->lowest[x] = BB_MIN(plan->lowest[x], tops.ground);
        plan->highest[x] = BB_MAX(plan->highest[x], tops.water);
        grounds[x] = level_in(tops.ground - first);
        waters[x] = level_in(tops.water - first);
    }
    uint16_t any_wet = 0;
    for (size_t x = 0; x < width; x++) {
        const uint16_t wet = water_depths[x] > 0 ? UINT16_MAX : 0;
        row->ends[BB_STRATUM_STONE][x] = end_at(grounds[x] - 1 - blocks[x].soil_depth);
        row->ends[BB_STRATUM_SOIL][x] = end_at(grounds[x] - 1);
        row->ends[BB_STRATUM_SURFACE][x] = end_at(grounds[x]);
        row->ends[BB_STRATUM_WATER][x] = end_at(waters[x]);
        row->ids[BB_STRATUM_STONE][x] = blocks[x].stone;
        row->ids[BB_STRATUM_SOIL][x] = blocks[x].soil;
        row->ids[BB_STRATUM_SURFACE][x] = (uint16_t)((blocks[x].soil & wet) | (blocks[x].surface & ~wet));
        row->ids[BB_STRATUM_WATER][x] = plan->water & wet;
        any_wet |= wet;
    }
    return any_wet;
}

/* Stores `count` of BB_COLUMN_ROW ids. */
BB_INLINE void store_ids(uint8_t *to, size_t stride, const void *ids, size_t count, size_t id_bytes) {
    if (stride == id_bytes && count == BB_COLUMN_ROW)
        memcpy(to, ids, BB_COLUMN_ROW * id_bytes);
    else if (stride == id_bytes)
        memcpy(to, ids, count * id_bytes);
    else
        for (size_t i = 0; i < count; i++)
            memcpy(to + i * stride, (const uint8_t *)ids + i * id_bytes, id_bytes);
}

/* Each stratum's id is kept as its difference from the one above, and a block combines those that it is in
 * or under. Ids are made a line at a time, along y if those lie side by side and otherwise along x. */
#define DEFINE_WRITER(name, id_type, level_type)                                                             \
    BB_INLINE void name(const bb_column_row *row, const bb_block_grid *grid, uint8_t *to, uint32_t axis) {   \
        id_type changes[BB_STRATUM_COUNT][BB_COLUMN_ROW], ids[BB_COLUMN_ROW];                                \
        level_type ends[BB_STRATUM_COUNT][BB_COLUMN_ROW];                                                    \
        for (size_t k = 0; k < BB_STRATUM_COUNT; k++)                                                        \
            for (size_t x = 0; x < BB_COLUMN_ROW; x++) {                                                     \
                const uint16_t above = k + 1 < BB_STRATUM_COUNT ? row->ids[k + 1][x] : 0;                    \
                changes[k][x] = (id_type)(row->ids[k][x] ^ above);                                           \
                ends[k][x] = (level_type)row->ends[k][x];                                                    \
            }                                                                                                \
        const uint32_t across = axis == BB_AXIS_X ? BB_AXIS_Y : BB_AXIS_X;                                   \
        for (level_type line = 0; line < (level_type)grid->size[across];                                     \
             line++, to += grid->strides[across]) {                                                          \
            for (level_type i = 0; i < (level_type)BB_COLUMN_ROW; i++) {                                     \
                const level_type x = axis == BB_AXIS_X ? i : line, y = axis == BB_AXIS_X ? line : i;         \
                id_type id = 0;                                                                              \
                BB_UNROLL for (size_t k = 0; k < BB_STRATUM_COUNT; k++) id ^=                                \
                    (id_type)(changes[k][x] & -(y < ends[k][x]));                                            \
                ids[i] = id;                                                                                 \
            }                                                                                                \
            store_ids(to, grid->strides[axis], ids, grid->size[axis], sizeof(id_type));                      \
        }                                                                                                    \
    }
DEFINE_WRITER(write_narrow, uint8_t, int8_t)
DEFINE_WRITER(write_wide, uint16_t, int16_t)

BB_INLINE void write_along(uint32_t axis, const bb_column_row *row, const bb_block_grid *grid, uint32_t z) {
    uint8_t *to = grid->ids + z * grid->strides[BB_AXIS_Z];
    if (grid->id_bytes == 1)
        write_narrow(row, grid, to, axis);
    else
        write_wide(row, grid, to, axis);
}

static void write_row(const bb_column_row *row, const bb_block_grid *shared_grid, uint32_t z) {
    const bb_block_grid grid = *shared_grid;
    if (grid.strides[BB_AXIS_Y] == grid.id_bytes)
        write_along(BB_AXIS_Y, row, &grid, z);
    else
        write_along(BB_AXIS_X, row, &grid, z);
}

static void divide_tints(const float *restrict sums, size_t count, bb_block *restrict block) {
    for (size_t i = 0; i < count; i++)
        BB_UNROLL for (size_t c = 0; c < 3; c++) block->rows[c][i] = sums[4 * i + c] / sums[4 * i + 3];
    for (size_t c = 0; c < 3; c++) memset(block->rows[c] + count, 0, LANES * sizeof(float));
}

const bb_column_kernels BB_KERNELS_NAME(bb_column_kernels) = {find_winners, plan_row, write_row,
                                                              divide_tints};
