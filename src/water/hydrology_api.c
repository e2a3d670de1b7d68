/* The public steps of hydrology. Each writes its output only after the last thing that can fail. */
#include "water/drainage.h"
#include "water/erosion.h"

#include <string.h>

void bb_rain_defaults(bb_rain_def *rain) {
    if (rain) *rain = (bb_rain_def){.dry = 0.01f, .wet = 0.5f, .height_gain = 1.0f};
}

bb_result bb_check_rain(const bb_rain_def *rain, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(rain, "rain", error));
    BB_TRY(bb_check_range("rain.dry", rain->dry, 0, 1000, error));
    BB_TRY(bb_check_range("rain.wet", rain->wet, 0, 1000, error));
    return bb_check_range("rain.height_gain", rain->height_gain, 0, 100, error);
}

bb_result bb_compute_precipitation(const bb_height_grid *grid, const float *moisture, const bb_rain_def *rain,
                                   float *precipitation, bb_error *error) {
    const uint32_t isa = bb_choose_isa(BB_ISA_BEST);
    bb_land land;
    bb_rain_def def;
    bb_rain_defaults(&def);
    if (rain) def = *rain;
    BB_REQUIRE(precipitation, error);
    BB_TRY(bb_check_rain(&def, error));
    BB_TRY(bb_check_land(grid, isa, &land, error));
    BB_TRY(bb_check_cells(&land, isa, "moisture", moisture, 0, 1, error));
    const float lowest = BB_MAX(land.lowest, land.sea_level), relief = land.highest - lowest;
    const float gain = relief > 1e-6f ? def.height_gain / relief : 0.0f;
    for (uint32_t cell = 0; cell < land.count; cell++) {
        const float lift = 1.0f + gain * BB_MAX(land.heights[cell] - lowest, 0.0f);
        precipitation[cell] = (def.dry + (def.wet - def.dry) * (moisture ? moisture[cell] : 0.5f)) * lift;
    }
    return BB_OK;
}

static bb_result begin(const bb_height_grid *grid, const float *precipitation, const bb_water_job *given,
                       bb_task *task, bb_land *land, bb_error *error) {
    BB_TRY(bb_begin_task(given, task, error));
    BB_TRY(bb_check_land(grid, task->isa, land, error));
    return bb_check_cells(land, task->isa, "precipitation", precipitation, 0, BB_MAX_PRECIPITATION, error);
}

bb_result bb_fill_depressions(const bb_height_grid *grid, const bb_water_job *job, float *filled,
                              bb_error *error) {
    bb_task work;
    bb_land land;
    BB_REQUIRE(filled, error);
    BB_TRY(begin(grid, NULL, job, &work, &land, error));
    bb_drainage drainage = {.is_for_levels = true};
    const bb_result result = bb_drain(&work, &land, &(bb_outlets){0}, &drainage);
    for (uint32_t cell = 0; result == BB_OK && cell < land.count; cell++)
        filled[cell] = BB_MAX(drainage.levels[drainage.labels[cell] - BB_LABELLED], land.heights[cell]);
    bb_drainage_free(&work.allocator, &drainage);
    return result;
}

static void describe_basins(const bb_land *land, const bb_drainage *drainage, const uint32_t *cell_basins,
                            bb_basin *basins) {
    for (uint32_t i = 0; i < drainage->depressions.count; i++) {
        const bb_depression *depression = &drainage->depressions.items[i];
        basins[i] = (bb_basin){.level = depression->level,
                               .spill_cell = depression->spill_cell,
                               .lowest_cell = depression->lowest_cell,
                               .downstream = depression->downstream};
    }
    for (uint32_t cell = 0; cell < land->count; cell++) {
        if (cell_basins[cell] == BB_WATER_NONE) continue;
        bb_basin *basin = &basins[cell_basins[cell]];
        basin->cell_count++;
        basin->volume += ((double)basin->level - land->heights[cell]) * land->step * land->step;
    }
}

bb_result bb_find_basins(const bb_height_grid *grid, const bb_water_job *job, bb_basin *basins,
                         uint32_t capacity, uint32_t *count, uint32_t *cell_basins, bb_error *error) {
    bb_task work;
    bb_land land;
    BB_REQUIRE(count, error);
    BB_TRY(begin(grid, NULL, job, &work, &land, error));
    bb_drainage drainage = {0};
    bb_result result = bb_drain(&work, &land, &(bb_outlets){0}, &drainage);
    if (result == BB_OK && basins && capacity < drainage.depressions.count)
        result = BB_FAIL(error, BB_ERROR_TOO_SMALL, "capacity is %lu, but there are %lu basins",
                         (unsigned long)capacity, (unsigned long)drainage.depressions.count);
    if (result == BB_OK) {
        uint32_t *labels = cell_basins ? cell_basins : drainage.labels;
        bb_label_depressions(&land, &drainage, labels);
        if (basins) describe_basins(&land, &drainage, labels, basins);
        *count = drainage.depressions.count;
    }
    bb_drainage_free(&work.allocator, &drainage);
    return result;
}

bb_result bb_route_flow(const bb_height_grid *grid, const float *precipitation, const bb_water_job *job,
                        uint8_t *directions, double *accumulation, bb_error *error) {
    bb_task work;
    bb_land land;
    BB_TRY(begin(grid, precipitation, job, &work, &land, error));
    bb_drainage drainage = {0};
    const bb_result result = bb_drain(&work, &land, &(bb_outlets){0}, &drainage);
    if (result == BB_OK && directions) memcpy(directions, drainage.directions, land.count);
    if (result == BB_OK && accumulation)
        bb_accumulate(&work, &land, &drainage, precipitation, drainage.labels, accumulation);
    bb_drainage_free(&work.allocator, &drainage);
    return result;
}

bb_result bb_erode(const bb_height_grid *grid, const float *precipitation, const bb_erosion_def *erosion,
                   const bb_water_job *job, float *eroded, bb_error *error) {
    bb_task work;
    bb_land land;
    bb_erosion_def def;
    bb_erosion_defaults(&def);
    if (erosion) def = *erosion;
    BB_REQUIRE(eroded, error);
    BB_TRY(bb_check_erosion(&def, error));
    BB_TRY(begin(grid, precipitation, job, &work, &land, error));
    float *heights;
    BB_TRY(bb_erode_land(&work, &land, precipitation, &def, &heights));
    memcpy(eroded, heights, land.count * sizeof *heights);
    bb_release(&work.allocator, heights);
    return BB_OK;
}
