/* Where caves come up to their roof. */
#include "base/error.h"
#include "noise/caves.h"
#include "terrain/blocks/columns.h"
#include "terrain/pipeline.h"

#include <biomeblend/fill.h>

/* Rows whose heights are found together. They share the stack with a fill. */
enum { BAND_ROWS = 8 };

typedef struct masker {
    const bb_context *context;
    bb_cave_field caves;
    double block_size;
    int64_t roof; /* In blocks. */
} masker;

static BB_NOINLINE void mask_row(const masker *work, const bb_grid *band, uint32_t row, const float *heights,
                                 uint8_t *mask) {
    double x[BB_CAVE_SIDE] = {0}, y[BB_CAVE_SIDE] = {0};
    const double blocks_per_unit = 1 / work->block_size;
    for (uint32_t i = 0; i < band->count_x; i++) {
        x[i] = (double)(band->first_x + i) * band->step;
        y[i] = (double)(bb_blocks_below(heights[i], blocks_per_unit) - 1 - work->roof) * work->block_size;
    }
    const uint64_t hollow =
        BB_KERNELS_FOR(bb_cave_kernels, work->context->state->isa)
            ->sample_points(&work->caves, x, y, (double)(band->first_z + row) * band->step, band->count_x);
    for (uint32_t i = 0; i < band->count_x; i++) mask[i] = hollow >> i & 1;
}

static bb_result mask_band(const masker *work, const bb_grid *band, uint8_t *mask, size_t pitch,
                           bb_error *error) {
    float heights[BAND_ROWS * BB_CAVE_SIDE];
    const bb_streams streams = {.capacity = BB_COUNT_OF(heights), .heights = {.data = heights}};
    BB_TRY(bb_fill_grid(work->context, band, &streams, error));
    for (uint32_t row = 0; row < band->count_z; row++)
        mask_row(work, band, row, heights + row * band->count_x, mask + row * pitch);
    return BB_OK;
}

bb_result bb_fill_cave_mask(const bb_context *context, const bb_cave_def *caves, double block_size,
                            const bb_grid *grid, uint8_t *mask, uint64_t capacity, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(caves, error);
    BB_REQUIRE(mask, error);
    bb_samples samples;
    masker work = {.context = context, .block_size = block_size};
    BB_TRY(bb_resolve_block_size(&work.block_size, error));
    BB_TRY(bb_compile_caves(&work.caves, caves, context->state->seed, error));
    BB_TRY(bb_check_grid(grid, &samples, error));
    BB_TRY(bb_check_capacity("capacity", capacity, samples.count, error));
    BB_TRY(bb_check_biome_map(context->state, &samples, error));
    work.roof = bb_blocks_below(caves->roof, 1 / work.block_size);
    for (uint64_t z = 0; z < grid->count_z; z += BAND_ROWS)
        for (uint64_t x = 0; x < grid->count_x; x += BB_CAVE_SIDE) {
            const bb_grid band = {.first_x = grid->first_x + (int64_t)x,
                                  .first_z = grid->first_z + (int64_t)z,
                                  .step = samples.grid.step,
                                  .count_x = (uint32_t)BB_MIN(grid->count_x - x, BB_CAVE_SIDE),
                                  .count_z = (uint32_t)BB_MIN(grid->count_z - z, BAND_ROWS),
                                  .zone = grid->zone};
            BB_TRY(mask_band(&work, &band, mask + z * grid->count_x + x, grid->count_x, error));
        }
    return BB_OK;
}
