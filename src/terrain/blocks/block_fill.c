/* Filling a block array from the active terrain. */
#include "base/error.h"
#include "base/simd/bit_scan.h"
#include "noise/caves.h"
#include "terrain/blocks/columns.h"
#include "terrain/blocks/registry.h"
#include "terrain/state.h"
#include "terrain/tiles.h"

#include <biomeblend/fill.h>

enum { SLOTS = 4, CACHED_MATERIALS = 64, CACHE_LINE = 64 };

/* The columns of the array and of one ring more, whose water the caves keep clear of. */
typedef struct ground {
    uint32_t ring, pitch;
    float *heights, *water_depths, (*weights)[SLOTS];
    uint16_t (*materials)[SLOTS];
} ground;

/* What a material is made of. */
typedef struct recipe {
    uint32_t material_plus_1;
    uint16_t surface, soil, stone, soil_depth;
    float tint[4]; /* The last is 1, and sums the weights. */
} recipe;

/* The recipes of a column's slots, which the next column nearly always shares. */
typedef struct palette {
    uint16_t materials[SLOTS];
    recipe slots[SLOTS];
    /* By the winning slot, each slot's tint, or zero if it has another surface. That keeps sand from turning
     * green beside grass. */
    float tints[SLOTS][SLOTS][4];
    uint32_t checked_slots; /* A bit for each whose blocks are known to be registered. */
} palette;

/* All of this is in the host's scratch memory. */
typedef struct filler {
    const bb_state *state;
    const bb_block_chunk *chunk;
    bb_block_grid grid;
    double block_size;
    uint32_t water;
    ground ground;
    bb_column_row *rows;
    bb_block_fill_info info;
    recipe recipes[CACHED_MATERIALS];
    palette palette;
    bb_cave_field caves;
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
    work->ground = (ground){.weights = (float(*)[SLOTS])floats,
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

bb_result bb_resolve_block_size(double *block_size, bb_error *error) {
    if (*block_size == 0) *block_size = 1;
    return bb_check_range("block_size", *block_size, 1e-3, 1e6, error);
}

static bb_result check_chunk(filler *work, const bb_block_chunk *chunk, bb_error *error) {
    static const char *const names[] = {"chunk.first[0]", "chunk.first[1]", "chunk.first[2]"};
    BB_TRY(BB_CHECK_RESERVED(chunk, "chunk", error));
    BB_TRY(bb_check_zero(&chunk->reserved_pointer, sizeof(void *), "chunk", error));
    work->block_size = chunk->block_size;
    BB_TRY(bb_resolve_block_size(&work->block_size, error));
    const double reach = BB_MAX_COORDINATE / work->block_size;
    for (uint32_t axis = 0; axis < BB_AXIS_COUNT; axis++)
        BB_TRY(bb_check_range(names[axis], (double)chunk->first[axis], 2 - reach,
                              reach - work->grid.size[axis], error));
    BB_TRY(bb_check_range("chunk.water", chunk->water, 0, BB_MAX_BLOCK_ID, error));
    work->chunk = chunk;
    work->water = chunk->water ? chunk->water : BB_BLOCK_WATER;
    return bb_compile_caves(&work->caves, &chunk->caves, work->state->seed, error);
}

static bb_result sample_ground(filler *work, const bb_context *context, bb_error *error) {
    ground *land = &work->ground;
    land->ring = bb_has_caves(&work->caves);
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

/* Coordinates count from the border. */
static size_t column_index(const ground *land, uint32_t x, uint32_t z) {
    return (size_t)(z + land->ring) * land->pitch + x + land->ring;
}

static recipe look_up_recipe(const bb_state *state, uint32_t index) {
    const bb_material *material = bb_catalog_material(&state->catalog, index);
    const bb_column_def *column = bb_find_column(state->blocks, material->texture_id);
    if (!column) column = &bb_default_column;
    return (recipe){index + 1,
                    (uint16_t)column->surface,
                    (uint16_t)column->soil,
                    (uint16_t)column->stone,
                    (uint16_t)column->soil_depth,
                    {material->tint[0], material->tint[1], material->tint[2], 1}};
}

static BB_NOINLINE void load_palette(filler *work, const uint16_t materials[SLOTS]) {
    work->palette.checked_slots = 0;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        recipe *cached = &work->recipes[materials[slot] % CACHED_MATERIALS];
        if (cached->material_plus_1 != materials[slot] + 1u)
            *cached = look_up_recipe(work->state, materials[slot]);
        work->palette.slots[slot] = *cached;
        work->palette.materials[slot] = materials[slot];
    }
    const recipe *slots = work->palette.slots;
    for (size_t winner = 0; winner < SLOTS; winner++)
        for (size_t slot = 0; slot < SLOTS; slot++)
            for (size_t c = 0; c < 4; c++)
                work->palette.tints[winner][slot][c] =
                    slots[slot].tint[c] * (float)(slots[slot].surface == slots[winner].surface);
}

/* Makes the palette the column's, and returns its slot of greatest weight. */
BB_INLINE uint32_t enter_column(filler *work, const ground *land, size_t column) {
    if (memcmp(work->palette.materials, land->materials[column], sizeof work->palette.materials) != 0)
        load_palette(work, land->materials[column]);
    const float *weights = land->weights[column];
    const uint32_t low = weights[1] > weights[0], high = 2 + (weights[3] > weights[2]);
    return low + (high - low) * (weights[high] > weights[low]);
}

static bb_result check_block(const filler *work, uint32_t id, bb_error *error) {
    if (bb_opacity_of(bb_block_table_of(work->state->blocks), id) == BB_OPACITY_UNKNOWN)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND,
                       "the ground needs block %lu, which is not registered; bb_register_builtin_blocks has "
                       "the default ones",
                       (unsigned long)id);
    if (work->grid.id_bytes > 1 || id <= UINT8_MAX) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL,
                   "the ground needs block %lu, but a blocks.format of BB_FORMAT_UINT8 holds at most 255",
                   (unsigned long)id);
}

/* The first levels above the ground and above its water, in the world. */
typedef struct column_tops {
    int64_t ground, water;
} column_tops;

/* However shallow, water takes a block, so that no river is broken. */
BB_INLINE column_tops find_tops(const ground *land, size_t column, double blocks_per_unit) {
    const double height = land->heights[column], depth = land->water_depths[column];
    const int64_t top = bb_blocks_below(height, blocks_per_unit);
    if (depth <= 0) return (column_tops){top, top};
    /* The sum is a flat level but for rounding, which must not matter at half a block. */
    const int64_t water = bb_blocks_below(height + depth + 0x1p-9 / blocks_per_unit, blocks_per_unit);
    return (column_tops){BB_MIN(top, water - 1), water};
}

static int16_t level_in(int64_t level, int64_t first, uint32_t count) {
    return (int16_t)BB_MIN(BB_MAX(level - first, 0), (int64_t)count);
}

static BB_NOINLINE bb_result check_slot(filler *work, uint32_t slot, bb_error *error) {
    const recipe *made_of = &work->palette.slots[slot];
    work->palette.checked_slots |= 1u << slot;
    BB_TRY(check_block(work, made_of->surface, error));
    BB_TRY(check_block(work, made_of->soil, error));
    return check_block(work, made_of->stone, error);
}

static bb_result plan_row(filler *work, uint32_t z, bb_error *error) {
    const ground land = work->ground;
    const int64_t first = work->chunk->first[BB_AXIS_Y] - 1;
    const uint32_t width = work->grid.size[BB_AXIS_X];
    const double blocks_per_unit = 1 / work->block_size;
    int64_t lowest = work->info.lowest_surface, highest = work->info.highest_surface;
    bb_column_row *row = memset(&work->rows[z], 0, sizeof *row);
    bool has_water = false;
    for (size_t x = 0, column = column_index(&land, 0, z); x < width; x++, column++) {
        const uint32_t slot = enter_column(work, &land, column);
        if (!(work->palette.checked_slots >> slot & 1)) BB_TRY(check_slot(work, slot, error));
        const recipe *made_of = &work->palette.slots[slot];
        const column_tops tops = find_tops(&land, column, blocks_per_unit);
        const int16_t top = level_in(tops.ground, first, INT16_MAX);
        row->ends[BB_STRATUM_STONE][x] = (int16_t)(top - 1 - made_of->soil_depth);
        row->ends[BB_STRATUM_SOIL][x] = (int16_t)(top - 1);
        row->ends[BB_STRATUM_SURFACE][x] = row->ends[BB_STRATUM_WATER][x] = top;
        row->ids[BB_STRATUM_STONE][x] = made_of->stone;
        row->ids[BB_STRATUM_SOIL][x] = made_of->soil;
        row->ids[BB_STRATUM_SURFACE][x] = made_of->surface;
        if (tops.water > tops.ground) {
            row->ends[BB_STRATUM_WATER][x] = level_in(tops.water, first, INT16_MAX);
            row->ids[BB_STRATUM_SURFACE][x] = made_of->soil;
            row->ids[BB_STRATUM_WATER][x] = (uint16_t)work->water;
            has_water = true;
        }
        lowest = BB_MIN(lowest, tops.ground);
        highest = BB_MAX(highest, tops.water);
    }
    work->info.lowest_surface = lowest;
    work->info.highest_surface = highest;
    return has_water ? check_block(work, work->water, error) : BB_OK;
}

/* The first level that stays solid. A block under and beside all water does, so that none hangs in the air.
 */
static int64_t cave_ceiling(const ground *land, size_t column, double blocks_per_unit, int64_t roof) {
    const size_t around[] = {column, column - 1, column + 1, column - land->pitch, column + land->pitch};
    int64_t ceiling = bb_blocks_below(land->heights[column], blocks_per_unit) - roof;
    for (size_t i = 0; i < BB_COUNT_OF(around); i++) {
        if (land->water_depths[around[i]] <= 0) continue;
        const int64_t bed = find_tops(land, around[i], blocks_per_unit).ground - 1;
        ceiling = BB_MIN(ceiling, bed);
    }
    return ceiling;
}

static void carve_row(const filler *work, const bb_cave_kernels *kernels, const double *x, uint32_t z) {
    const bb_block_grid grid = work->grid;
    const double blocks_per_unit = 1 / work->block_size;
    const int64_t roof = bb_blocks_below(work->chunk->caves.roof, blocks_per_unit);
    uint64_t ceilings[BB_CAVE_SIDE + 1] = {0}, hollow[BB_CAVE_SIDE];
    for (uint32_t i = 0; i < grid.size[BB_AXIS_X]; i++) {
        const int64_t ceiling =
            cave_ceiling(&work->ground, column_index(&work->ground, i, z), blocks_per_unit, roof);
        ceilings[level_in(ceiling, work->chunk->first[BB_AXIS_Y] - 1, grid.size[BB_AXIS_Y])] |= (uint64_t)1
                                                                                                << i;
    }
    uint32_t level_count = grid.size[BB_AXIS_Y];
    while (level_count > 0 && !ceilings[level_count]) level_count--;
    if (level_count == 0) return;
    const double world_z = (double)(work->chunk->first[BB_AXIS_Z] - 1 + z) * work->block_size;
    kernels->sample_columns(&work->caves, &work->levels, level_count, x, world_z, grid.size[BB_AXIS_X],
                            hollow);
    uint64_t under_ceiling = 0;
    for (uint32_t y = level_count; y-- > 0;) {
        under_ceiling |= ceilings[y + 1];
        uint8_t *row = grid.ids + y * grid.strides[BB_AXIS_Y] + z * grid.strides[BB_AXIS_Z];
        for (uint64_t left = hollow[y] & under_ceiling; left; left &= left - 1) {
            uint8_t *id = row + trailing_zeros(left) * grid.strides[BB_AXIS_X];
            id[0] = id[grid.id_bytes - 1] = BB_BLOCK_AIR;
        }
    }
}

static void carve_caves(filler *work) {
    const bb_cave_kernels *kernels = BB_KERNELS_FOR(bb_cave_kernels, work->state->isa);
    double x[BB_CAVE_SIDE], y[BB_CAVE_SIDE];
    for (int64_t i = 0; i < BB_CAVE_SIDE; i++) {
        x[i] = (double)(work->chunk->first[BB_AXIS_X] - 1 + i) * work->block_size;
        y[i] = (double)(work->chunk->first[BB_AXIS_Y] - 1 + i) * work->block_size;
    }
    kernels->prepare_levels(&work->caves, y, &work->levels);
    for (uint32_t z = 0; z < work->grid.size[BB_AXIS_Z]; z++) carve_row(work, kernels, x, z);
}

static void blend_tints(filler *work, uint32_t z, uint32_t width) {
    const ground land = work->ground;
    float sums[BB_COLUMN_ROW][4];
    for (size_t x = 0, column = column_index(&land, 1, z + 1); x < width; x++, column++) {
        float(*const tints)[4] = work->palette.tints[enter_column(work, &land, column)];
        const float *weights = land.weights[column];
        for (size_t c = 0; c < 4; c++)
            sums[x][c] = weights[0] * tints[0][c] + weights[1] * tints[1][c] + weights[2] * tints[2][c] +
                         weights[3] * tints[3][c];
    }
    for (size_t x = width; x < BB_COLUMN_ROW; x++) memcpy(sums[x], work->palette.slots->tint, sizeof *sums);
    for (size_t x = 0; x < BB_COLUMN_ROW; x++)
        for (size_t c = 0; c < 3; c++) work->tint_block.rows[c][x] = sums[x][c] / sums[x][3];
}

static void write_tints(filler *work, const bb_target *target) {
    const uint32_t width = work->grid.size[BB_AXIS_X] - 2;
    bb_writer writer = {0};
    bb_writer_add(&writer, target, 0, BB_CONTENT_REAL);
    for (uint32_t z = 0; z + 2 < work->grid.size[BB_AXIS_Z]; z++) {
        blend_tints(work, z, width);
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
    work->info = (bb_block_fill_info){.lowest_surface = INT64_MAX, .highest_surface = INT64_MIN};
    memset(work->recipes, 0, sizeof work->recipes);
    BB_TRY(check_chunk(work, chunk, error));
    BB_TRY(sample_ground(work, context, error));
    load_palette(work, work->ground.materials[0]);
    for (uint32_t z = 0; z < grid.size[BB_AXIS_Z]; z++) BB_TRY(plan_row(work, z, error));

    for (uint32_t z = 0; z < grid.size[BB_AXIS_Z]; z++)
        BB_KERNELS_FOR(bb_column_kernels, work->state->isa)->write(&work->rows[z], &grid, z);
    if (bb_has_caves(&work->caves)) carve_caves(work);
    if (tints.data) write_tints(work, &tints);
    if (info) *info = work->info;
    return BB_OK;
}
