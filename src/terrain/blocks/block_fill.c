/* Filling a block array from the active terrain. */
#include "terrain/blocks/caves.h"
#include "terrain/blocks/recipes.h"
#include "terrain/tiles.h"

#include <biomeblend/fill.h>

enum { SLOTS = BB_COLUMN_SLOTS, CACHE_LINE = 64 };

/* All of this is in the host's scratch memory. */
typedef struct filler {
    const bb_state *state;
    const bb_column_kernels *kernels;
    const bb_block_chunk *chunk;
    bb_block_grid grid;
    double block_size;
    bb_column_ground ground;
    bb_column_row *rows;
    bb_column_plan plan;
    bb_recipes recipes;
    bb_block_caves caves;
    bb_cave_levels levels;
    bb_block tint_block;
} filler;

static size_t ground_count(const uint32_t size[BB_AXIS_COUNT]) {
    return (size_t)(size[BB_AXIS_X] + 4) * (size[BB_AXIS_Z] + 4);
}

static size_t scratch_for(const uint32_t size[BB_AXIS_COUNT]) {
    return CACHE_LINE + sizeof(filler) + (size[BB_AXIS_Z] + 2) * sizeof(bb_column_row) +
           ground_count(size) * ((2 + SLOTS) * sizeof(float) + SLOTS * sizeof(uint16_t));
}

static filler *lay_out(void *scratch, const uint32_t size[BB_AXIS_COUNT]) {
    filler *work = (filler *)((uint8_t *)scratch + (0 - (uintptr_t)scratch) % CACHE_LINE);
    const size_t count = ground_count(size);
    work->rows = (bb_column_row *)(work + 1);
    float *floats = (float *)(work->rows + size[BB_AXIS_Z] + 2);
    work->ground = (bb_column_ground){.weights = (float(*)[SLOTS])floats,
                                      .heights = floats + SLOTS * count,
                                      .water_depths = floats + (SLOTS + 1) * count,
                                      .materials = (uint16_t(*)[SLOTS])(floats + (SLOTS + 2) * count)};
    return work;
}

bb_result bb_bound_block_fill(const bb_context *context, const bb_block_array *blocks,
                              uint64_t *scratch_bytes, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(blocks, error);
    BB_REQUIRE(scratch_bytes, error);
    BB_TRY(bb_check_chunk_size(blocks->size, error));
    *scratch_bytes = scratch_for(blocks->size);
    return BB_OK;
}

static bb_result check_chunk(filler *work, const bb_block_chunk *chunk, bb_error *error) {
    static const char *const names[] = {"chunk.first[0]", "chunk.first[1]", "chunk.first[2]"};
    BB_TRY(BB_CHECK_RESERVED(chunk, "chunk", error));
    BB_TRY(bb_check_zero(&chunk->reserved_pointer, sizeof(void *), "chunk", error));
    double block_size = chunk->block_size;
    BB_TRY(bb_resolve_block_size(&block_size, error));
    const double reach = BB_MAX_COORDINATE / block_size;
    for (uint32_t axis = 0; axis < BB_AXIS_COUNT; axis++)
        BB_TRY(bb_check_range(names[axis], (double)chunk->first[axis], 2 - reach,
                              reach - work->grid.size[axis], error));
    BB_TRY(bb_check_range("chunk.water", chunk->water, 0, BB_MAX_BLOCK_ID, error));
    work->chunk = chunk;
    work->block_size = block_size;
    return bb_begin_block_caves(&work->caves, work->state, &chunk->caves, block_size, error);
}

static bb_result sample_ground(filler *work, const bb_context *context, bb_error *error) {
    bb_column_ground *land = &work->ground;
    land->ring = bb_has_caves(&work->caves.field);
    land->pitch = work->grid.size[BB_AXIS_X] + 2 * land->ring;
    const bb_grid grid = {.first_x = work->chunk->first[BB_AXIS_X] - 1 - land->ring,
                          .first_z = work->chunk->first[BB_AXIS_Z] - 1 - land->ring,
                          .step = work->block_size,
                          .count_x = land->pitch,
                          .count_z = work->grid.size[BB_AXIS_Z] + 2 * land->ring,
                          .zone = work->chunk->zone};
    const bb_streams streams = {.capacity = (uint64_t)grid.count_x * grid.count_z,
                                .heights = {.data = land->heights},
                                .water_depths = {.data = land->water_depths},
                                .weights = {.data = land->weights},
                                .material_indices = {.data = land->materials, .format = BB_FORMAT_UINT16}};
    return bb_fill_grid(context, &grid, &streams, error);
}

static void begin_plan(filler *work) {
    bb_column_plan *plan = &work->plan;
    plan->blocks_per_unit = 1 / work->block_size;
    plan->first_level = work->chunk->first[BB_AXIS_Y] - 1;
    plan->width = work->grid.size[BB_AXIS_X];
    plan->water = (uint16_t)(work->chunk->water ? work->chunk->water : BB_BLOCK_WATER);
    for (size_t x = 0; x < plan->width; x++) plan->lowest[x] = INT64_MAX, plan->highest[x] = INT64_MIN;
}

static bb_result plan_rows(filler *work, bb_error *error) {
    const bb_column_ground *ground = &work->ground;
    begin_plan(work);
    bb_begin_recipes(&work->recipes, work->state, work->grid.id_bytes);
    for (uint32_t z = 0; z < work->grid.size[BB_AXIS_Z]; z++) {
        const size_t first = bb_column_index(ground, 0, z);
        bb_column_blocks blocks[BB_COLUMN_ROW];
        BB_TRY(bb_choose_blocks(&work->recipes, ground, first, work->plan.width, blocks, error));
        if (work->kernels->plan_row(&work->plan, ground->heights + first, ground->water_depths + first,
                                    blocks, &work->rows[z]))
            BB_TRY(bb_check_ground_block(&work->recipes, work->plan.water, error));
    }
    return BB_OK;
}

static bb_block_fill_info info_of(const bb_column_plan *plan) {
    int64_t lowest = INT64_MAX, highest = INT64_MIN;
    for (size_t x = 0; x < plan->width; x++) {
        lowest = BB_MIN(lowest, plan->lowest[x]);
        highest = BB_MAX(highest, plan->highest[x]);
    }
    return (bb_block_fill_info){.lowest_surface = lowest, .highest_surface = highest};
}

static void write_tints(filler *work, const bb_target *target) {
    const uint32_t width = work->grid.size[BB_AXIS_X] - 2;
    bb_writer writer = {0};
    bb_writer_add(&writer, target, 0, BB_CONTENT_REAL);
    for (uint32_t z = 0; z + 2 < work->grid.size[BB_AXIS_Z]; z++) {
        const size_t first = bb_column_index(&work->ground, 1, z + 1);
        work->kernels->divide_tints((const float *)(work->ground.weights + first), width, &work->tint_block);
        work->state->kernels.streams->write(&writer, &work->tint_block, z * width, width,
                                            &(bb_placement){1, 1, 0, 1});
    }
}

static bb_result check_buffers(const bb_block_fill_buffers *out, const uint32_t size[BB_AXIS_COUNT],
                               bb_target *tints, bb_error *error) {
    static const bb_stream_kind kind = {"tints", 3, BB_FORMAT_FLOAT,
                                        BB_FORMAT_BIT(BB_FORMAT_FLOAT) | BB_FORMAT_BIT(BB_FORMAT_HALF) |
                                            BB_FORMAT_BIT(BB_FORMAT_UNORM8) |
                                            BB_FORMAT_BIT(BB_FORMAT_UNORM16)};
    const uint64_t columns = (uint64_t)size[BB_AXIS_X] * size[BB_AXIS_Z];
    BB_REQUIRE(out, error);
    BB_TRY(BB_CHECK_RESERVED(out, "out", error));
    BB_TRY(bb_check_zero(out->reserved_pointers, sizeof out->reserved_pointers, "out", error));
    BB_TRY(bb_resolve_stream(&out->tints, &kind, columns, tints, error));
    if (tints->data) BB_TRY(bb_check_capacity("tint_capacity", out->tint_capacity, columns, error));
    BB_REQUIRE(out->scratch, error);
    return bb_check_capacity("scratch_bytes", out->scratch_bytes, scratch_for(size), error);
}

bb_result bb_fill_blocks(const bb_context *context, const bb_block_chunk *chunk, const bb_block_array *blocks,
                         const bb_block_fill_buffers *out, bb_block_fill_info *info, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(chunk, error);
    bb_block_grid grid;
    bb_target tints;
    BB_TRY(bb_resolve_block_array(blocks, &grid, error));
    BB_TRY(check_buffers(out, blocks->size, &tints, error));
    filler *work = lay_out(out->scratch, blocks->size);
    work->state = context->state;
    work->grid = grid;
    work->kernels = BB_KERNELS_FOR(bb_column_kernels, work->state->isa);
    BB_TRY(check_chunk(work, chunk, error));
    BB_TRY(sample_ground(work, context, error));
    BB_TRY(plan_rows(work, error));

    for (uint32_t z = 0; z < grid.size[BB_AXIS_Z]; z++) work->kernels->write_row(&work->rows[z], &grid, z);
    if (bb_has_caves(&work->caves.field))
        bb_hollow_blocks(&work->caves, &work->levels, chunk->first, &work->ground, &grid);
    if (tints.data) write_tints(work, &tints);
    if (info) *info = info_of(&work->plan);
    return BB_OK;
}
