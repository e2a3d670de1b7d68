#include "terrain/blocks/caves.h"

#include "base/simd/bit_scan.h"
#include "terrain/pipeline.h"

#include <biomeblend/fill.h>

/* Rows of a mask whose heights are found together. They share the stack with a fill. */
enum { BAND_ROWS = 8 };

bb_result bb_begin_block_caves(bb_block_caves *caves, const bb_state *state, const bb_cave_def *def,
                               double block_size, bb_error *error) {
    BB_TRY(bb_compile_caves(&caves->field, def, state->seed, error));
    caves->kernels = BB_KERNELS_FOR(bb_cave_kernels, state->isa);
    caves->block_size = block_size;
    caves->blocks_per_unit = 1 / block_size;
    caves->roof = bb_blocks_below(def->roof, caves->blocks_per_unit);
    return BB_OK;
}

/* The first level that stays solid. */
static int64_t ceiling_under(const bb_block_caves *caves, float height) {
    return bb_blocks_below(height, caves->blocks_per_unit) - caves->roof;
}

/* A block under and beside all water stays solid too, so that none hangs in the air. */
static int64_t ceiling_at(const bb_block_caves *caves, const bb_column_ground *ground, size_t column) {
    const size_t around[] = {column, column - 1, column + 1, column - ground->pitch, column + ground->pitch};
    int64_t ceiling = ceiling_under(caves, ground->heights[column]);
    for (size_t i = 0; i < BB_COUNT_OF(around); i++) {
        const float depth = ground->water_depths[around[i]];
        if (depth <= 0) continue;
        const int64_t bed =
            bb_find_tops(ground->heights[around[i]], depth, caves->blocks_per_unit).ground - 1;
        ceiling = BB_MIN(ceiling, bed);
    }
    return ceiling;
}

/* Gives each level of a row the columns that lie under their ceiling there. Returns how many levels have any.
 */
static uint32_t find_open_levels(const bb_block_caves *caves, const bb_column_ground *ground,
                                 const bb_block_grid *grid, int64_t first_level, uint32_t z,
                                 uint64_t open[BB_CAVE_SIDE]) {
    uint64_t ceilings[BB_CAVE_SIDE + 1] = {0}, under_ceiling = 0;
    uint32_t count = 0;
    for (uint32_t x = 0; x < grid->size[BB_AXIS_X]; x++) {
        const int64_t ceiling = ceiling_at(caves, ground, bb_column_index(ground, x, z)) - first_level;
        const uint32_t level = (uint32_t)BB_MIN(BB_MAX(ceiling, 0), (int64_t)grid->size[BB_AXIS_Y]);
        ceilings[level] |= (uint64_t)1 << x;
        count = BB_MAX(count, level);
    }
    for (uint32_t y = count; y-- > 0;) open[y] = under_ceiling |= ceilings[y + 1];
    return count;
}

static void clear_blocks(bb_block_grid grid, uint32_t y, uint32_t z, uint64_t blocks) {
    uint8_t *row = grid.ids + y * grid.strides[BB_AXIS_Y] + z * grid.strides[BB_AXIS_Z];
    for (; blocks; blocks &= blocks - 1) {
        uint8_t *id = row + trailing_zeros(blocks) * grid.strides[BB_AXIS_X];
        id[0] = id[grid.id_bytes - 1] = BB_BLOCK_AIR;
    }
}

void bb_hollow_blocks(const bb_block_caves *caves, bb_cave_levels *levels, const int64_t first[BB_AXIS_COUNT],
                      const bb_column_ground *ground, const bb_block_grid *grid) {
    double places[BB_AXIS_COUNT][BB_CAVE_SIDE];
    for (uint32_t axis = 0; axis < BB_AXIS_COUNT; axis++)
        for (int64_t i = 0; i < BB_CAVE_SIDE; i++)
            places[axis][i] = (double)(first[axis] - 1 + i) * caves->block_size;
    caves->kernels->prepare_levels(&caves->field, places[BB_AXIS_Y], levels);
    for (uint32_t z = 0; z < grid->size[BB_AXIS_Z]; z++) {
        uint64_t open[BB_CAVE_SIDE], hollow[BB_CAVE_SIDE];
        const uint32_t count = find_open_levels(caves, ground, grid, first[BB_AXIS_Y] - 1, z, open);
        if (count == 0) continue;
        caves->kernels->sample_columns(&caves->field, levels, count, places[BB_AXIS_X], places[BB_AXIS_Z][z],
                                       grid->size[BB_AXIS_X], hollow);
        for (uint32_t y = 0; y < count; y++) clear_blocks(*grid, y, z, hollow[y] & open[y]);
    }
}

static BB_NOINLINE void mask_row(const bb_block_caves *caves, const bb_grid *band, uint32_t row,
                                 const float *heights, uint8_t *mask) {
    double x[BB_CAVE_SIDE] = {0}, y[BB_CAVE_SIDE] = {0};
    for (uint32_t i = 0; i < band->count_x; i++) {
        x[i] = (double)(band->first_x + i) * band->step;
        y[i] = (double)(ceiling_under(caves, heights[i]) - 1) * caves->block_size;
    }
    const uint64_t hollow = caves->kernels->sample_points(
        &caves->field, x, y, (double)(band->first_z + row) * band->step, band->count_x);
    for (uint32_t i = 0; i < band->count_x; i++) mask[i] = hollow >> i & 1;
}

static bb_result mask_band(const bb_context *context, const bb_block_caves *caves, const bb_grid *band,
                           uint8_t *mask, size_t pitch, bb_error *error) {
    float heights[BAND_ROWS * BB_CAVE_SIDE];
    const bb_streams streams = {.capacity = BB_COUNT_OF(heights), .heights = {.data = heights}};
    BB_TRY(bb_fill_grid(context, band, &streams, error));
    for (uint32_t row = 0; row < band->count_z; row++)
        mask_row(caves, band, row, heights + row * band->count_x, mask + row * pitch);
    return BB_OK;
}

bb_result bb_fill_cave_mask(const bb_context *context, const bb_cave_def *caves, double block_size,
                            const bb_grid *grid, uint8_t *mask, uint64_t capacity, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(caves, error);
    BB_REQUIRE(mask, error);
    bb_samples samples;
    bb_block_caves compiled;
    BB_TRY(bb_resolve_block_size(&block_size, error));
    BB_TRY(bb_begin_block_caves(&compiled, context->state, caves, block_size, error));
    BB_TRY(bb_check_grid(grid, &samples, error));
    BB_TRY(bb_check_capacity("capacity", capacity, samples.count, error));
    BB_TRY(bb_check_biome_map(context->state, &samples, error));
    for (uint64_t z = 0; z < grid->count_z; z += BAND_ROWS)
        for (uint64_t x = 0; x < grid->count_x; x += BB_CAVE_SIDE) {
            const bb_grid band = {.first_x = grid->first_x + (int64_t)x,
                                  .first_z = grid->first_z + (int64_t)z,
                                  .step = samples.grid.step,
                                  .count_x = (uint32_t)BB_MIN(grid->count_x - x, BB_CAVE_SIDE),
                                  .count_z = (uint32_t)BB_MIN(grid->count_z - z, BAND_ROWS),
                                  .zone = grid->zone};
            BB_TRY(mask_band(context, &compiled, &band, mask + z * grid->count_x + x, grid->count_x, error));
        }
    return BB_OK;
}
