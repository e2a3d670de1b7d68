#include "water/land.h"

#include <float.h>

const int32_t bb_flow_x[BB_FLOW_OUTLET + 1] = {1, 1, 0, -1, -1, -1, 0, 1, 0};
const int32_t bb_flow_z[BB_FLOW_OUTLET + 1] = {0, 1, 1, 1, 0, -1, -1, -1, 0};

bb_result bb_begin_task(const bb_water_job *given, bb_task *task, bb_error *error) {
    static const bb_water_job defaults = {0};
    if (!given) given = &defaults;
    BB_TRY(BB_CHECK_RESERVED(given, "job", error));
    BB_TRY(bb_check_range("job.max_isa", given->max_isa, 0, BB_ISA_WASM_SIMD, error));
    *task = (bb_task){.progress = given->progress,
                      .user = given->progress_user,
                      .isa = bb_choose_isa(given->max_isa),
                      .to = 1.0f,
                      .error = error};
    return bb_resolve_allocator(&given->allocator, &task->allocator, error);
}

static float fraction_of_whole(const bb_task *task, float fraction) {
    return fraction >= 1.0f ? task->to : BB_MIN(task->from + (task->to - task->from) * fraction, task->to);
}

bb_task bb_task_part(const bb_task *task, float from, float to) {
    bb_task part = *task;
    part.from = fraction_of_whole(task, from);
    part.to = fraction_of_whole(task, to);
    return part;
}

bb_result bb_report(const bb_task *task, float fraction) {
    if (!task->progress || task->progress(task->user, fraction_of_whole(task, fraction)) == 0) return BB_OK;
    return BB_FAIL(task->error, BB_ERROR_CANCELLED, "cancelled by the progress callback");
}

static bb_result check_axis(char axis, int64_t first, uint32_t count, double step, bb_error *error) {
    if (count == 0 || count > BB_MAX_WATER_SIDE)
        return BB_FAIL(error, count ? BB_ERROR_LIMIT : BB_ERROR_INVALID, "count_%c is %lu, must be 1 to %lu",
                       axis, (unsigned long)count, (unsigned long)BB_MAX_WATER_SIDE);
    const double low = (double)first * step, high = ((double)first + (count - 1)) * step;
    if (low >= -BB_MAX_COORDINATE && high <= BB_MAX_COORDINATE) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID,
                   "first_%c puts the grid at %.12g to %.12g, must be within %g of 0", axis, low, high,
                   BB_MAX_COORDINATE);
}

bb_result bb_check_land_shape(const bb_height_grid *grid, bb_land *land, bb_error *error) {
    BB_REQUIRE(grid, error);
    BB_TRY(BB_CHECK_RESERVED(grid, "grid", error));
    BB_TRY(bb_check_zero(&grid->reserved_pointer, sizeof grid->reserved_pointer, "grid", error));
    BB_TRY(bb_check_range("flags", grid->flags, 0, BB_HEIGHTS_HAVE_SEA, error));
    const double step = grid->step == 0.0 ? 1.0 : grid->step;
    BB_TRY(bb_check_range("step", step, 1e-6, 1e6, error));
    BB_TRY(check_axis('x', grid->first_x, grid->count_x, step, error));
    BB_TRY(check_axis('z', grid->first_z, grid->count_z, step, error));
    if ((uint64_t)grid->count_x * grid->count_z > BB_MAX_WATER_CELLS)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the region is %lu x %lu cells, must be at most %lu in all",
                       (unsigned long)grid->count_x, (unsigned long)grid->count_z,
                       (unsigned long)BB_MAX_WATER_CELLS);
    BB_TRY(bb_check_range("sea_level", grid->sea_level, -BB_MAX_WATER_HEIGHT, BB_MAX_WATER_HEIGHT, error));
    *land = (bb_land){.heights = grid->heights,
                      .count_x = grid->count_x,
                      .count_z = grid->count_z,
                      .count = grid->count_x * grid->count_z,
                      .origin_x = (double)grid->first_x * step,
                      .origin_z = (double)grid->first_z * step,
                      .step = step,
                      .sea_level = grid->flags & BB_HEIGHTS_HAVE_SEA ? grid->sea_level : -FLT_MAX};
    for (uint32_t d = 0; d < BB_FLOW_OUTLET; d++)
        land->offsets[d] = (uint32_t)(bb_flow_z[d] * (int32_t)land->count_x + bb_flow_x[d]);
    return BB_OK;
}

static bb_result check_and_measure(const bb_land *land, uint32_t isa, const char *name, const float *values,
                                   double min, double max, float range[2], bb_error *error) {
    const bool is_finite = bb_grid_kernels_for(isa, land->count)->measure(values, land->count, range);
    if (is_finite && range[0] >= min && range[1] <= max) return BB_OK;
    uint32_t cell = 0;
    while (values[cell] >= min && values[cell] <= max) cell++;
    const unsigned long x = cell % land->count_x, z = cell / land->count_x;
    if (values[cell] < min || values[cell] > max)
        return BB_FAIL(error, BB_ERROR_INVALID, "%s at cell (%lu, %lu) is %g, must be %g to %g", name, x, z,
                       (double)values[cell], min, max);
    return BB_FAIL(error, BB_ERROR_INVALID, "%s at cell (%lu, %lu) is NaN, must be %g to %g", name, x, z, min,
                   max);
}

bb_result bb_check_cells(const bb_land *land, uint32_t isa, const char *name, const float *values, double min,
                         double max, bb_error *error) {
    float range[2];
    return values ? check_and_measure(land, isa, name, values, min, max, range, error) : BB_OK;
}

bb_result bb_check_land(const bb_height_grid *grid, uint32_t isa, bb_land *land, bb_error *error) {
    BB_TRY(bb_check_land_shape(grid, land, error));
    BB_REQUIRE(grid->heights, error);
    float range[2];
    BB_TRY(check_and_measure(land, isa, "heights", grid->heights, -BB_MAX_WATER_HEIGHT, BB_MAX_WATER_HEIGHT,
                             range, error));
    /* Adding zero gives -0 and 0 the same bits. */
    land->lowest = range[0] + 0.0f;
    land->highest = range[1] + 0.0f;
    return BB_OK;
}
