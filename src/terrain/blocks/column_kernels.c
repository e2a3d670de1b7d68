/* Writing columns as rows of ids. The loops have a fixed length and no branch, so that compilers turn
 * them into each instruction set's vectors. */
#include "base/simd/simd.h"
#include "terrain/blocks/columns.h"

BB_INLINE void store_row(const bb_block_grid *grid, uint8_t *to, const void *ids, size_t id_bytes) {
    const size_t stride = grid->strides[BB_AXIS_X], width = grid->size[BB_AXIS_X];
    if (stride == id_bytes && width == BB_COLUMN_ROW)
        memcpy(to, ids, BB_COLUMN_ROW * id_bytes);
    else if (stride == id_bytes)
        memcpy(to, ids, width * id_bytes);
    else
        for (size_t x = 0; x < width; x++)
            memcpy(to + x * stride, (const uint8_t *)ids + x * id_bytes, id_bytes);
}

/* Each stratum's id is kept as its difference from the one above, and a block combines those that it is in
 * or under. */
#define DEFINE_WRITER(name, id_type, level_type)                                                             \
    static void name(const bb_column_row *columns, const bb_block_grid *grid, uint8_t *to) {                 \
        id_type changes[BB_STRATUM_COUNT][BB_COLUMN_ROW], ids[BB_COLUMN_ROW];                                \
        level_type ends[BB_STRATUM_COUNT][BB_COLUMN_ROW];                                                    \
        for (size_t k = 0; k < BB_STRATUM_COUNT; k++)                                                        \
            for (size_t x = 0; x < BB_COLUMN_ROW; x++) {                                                     \
                const uint16_t above = k + 1 < BB_STRATUM_COUNT ? columns->ids[k + 1][x] : 0;                \
                changes[k][x] = (id_type)(columns->ids[k][x] ^ above);                                       \
                ends[k][x] = (level_type)BB_MIN(BB_MAX(columns->ends[k][x], 0), INT8_MAX);                   \
            }                                                                                                \
        const level_type height = (level_type)grid->size[BB_AXIS_Y];                                         \
        for (level_type y = 0; y < height; y++, to += grid->strides[BB_AXIS_Y]) {                            \
            for (size_t x = 0; x < BB_COLUMN_ROW; x++) {                                                     \
                id_type id = 0;                                                                              \
                BB_UNROLL for (size_t k = 0; k < BB_STRATUM_COUNT; k++) id ^=                                \
                    (id_type)(changes[k][x] & -(y < ends[k][x]));                                            \
                ids[x] = id;                                                                                 \
            }                                                                                                \
            store_row(grid, to, ids, sizeof(id_type));                                                       \
        }                                                                                                    \
    }
DEFINE_WRITER(write_narrow, uint8_t, int8_t)
DEFINE_WRITER(write_wide, uint16_t, int16_t)

static void write_columns(const bb_column_row *columns, const bb_block_grid *shared_grid, uint32_t z) {
    const bb_block_grid grid = *shared_grid;
    uint8_t *to = grid.ids + z * grid.strides[BB_AXIS_Z];
    if (grid.id_bytes == 1)
        write_narrow(columns, &grid, to);
    else
        write_wide(columns, &grid, to);
}

const bb_column_kernels BB_KERNELS_NAME(bb_column_kernels) = {write_columns};
