#include "water/erosion.h"

#include "water/drainage.h"

#include <string.h>

typedef struct eroder {
    bb_land land;
    const bb_erosion_def *def;
    const float *precipitation;
    float *heights;
    float *rows;   /* Two rows as they were before smoothing. */
    double *cells; /* Each cell's flow, then its erodibility, then its water level. */
    bb_drainage drainage;
} eroder;

void bb_erosion_defaults(bb_erosion_def *erosion) {
    if (erosion)
        *erosion =
            (bb_erosion_def){.steps = 10, .strength = 0.005f, .area_exponent = 0.5f, .smoothing = 0.1f};
}

bb_result bb_check_erosion(const bb_erosion_def *erosion, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(erosion, "erosion", error));
    BB_TRY(bb_check_range("erosion.steps", erosion->steps, 0, 10000, error));
    BB_TRY(bb_check_range("erosion.strength", erosion->strength, 0, 1e6, error));
    BB_TRY(bb_check_range("erosion.area_exponent", erosion->area_exponent, 0, 1, error));
    BB_TRY(bb_check_range("erosion.uplift", erosion->uplift, 0, 1000, error));
    return bb_check_range("erosion.smoothing", erosion->smoothing, 0, 0.8f, error);
}

/* From the outlets up, each cell sinks towards the water level of the one below it. */
static void incise(eroder *work, const uint32_t *order) {
    const bb_land land = work->land;
    const uint8_t *directions = work->drainage.directions;
    const double uplift = work->def->uplift, inverse_lengths[2] = {1.0, 0.70710678118654752};
    float *heights = work->heights;
    double *cells = work->cells;
    for (uint32_t i = land.count; i-- > 0;) {
        const uint32_t cell = order[i], direction = directions[cell];
        if (direction == BB_FLOW_OUTLET) {
            cells[cell] = BB_MAX(heights[cell], land.sea_level);
            continue;
        }
        const double base = cells[cell + land.offsets[direction]], height = heights[cell] + uplift;
        const double power = cells[cell] * inverse_lengths[direction % 2];
        /* The margin keeps a slope that decays towards zero from becoming subnormal. */
        const double lowered = base + (height - base) / (1.0 + power) + 1e-12;
        const float result = (float)BB_MIN(lowered, height);
        heights[cell] = result;
        cells[cell] = BB_MAX((double)result, base);
    }
}

static void smooth_slopes(const bb_task *task, eroder *work) {
    const size_t width = work->land.count_x;
    if (width < 3 || work->def->smoothing == 0.0f) return;
    const bb_grid_kernels *kernels = bb_grid_kernels_for(task->isa, (uint32_t)width - 2);
    memcpy(work->rows, work->heights, width * sizeof(float));
    for (size_t z = 1; z + 1 < work->land.count_z; z++) {
        float *row = work->heights + z * width, *kept = work->rows + z % 2 * width;
        memcpy(kept, row, width * sizeof(float));
        kernels->smooth(work->rows + (z + 1) % 2 * width + 1, kept + 1, row + width + 1, (uint32_t)width - 2,
                        work->def->smoothing, work->land.sea_level, row + 1);
    }
}

static bb_result run_steps(const bb_task *task, eroder *work) {
    const bb_erosion_def *def = work->def;
    const bb_grid_kernels *kernels = BB_KERNELS_FOR(bb_grid_kernels, task->isa);
    double scale = work->land.step * work->land.step;
    kernels->power(&scale, 1, def->area_exponent, (float)(def->strength / work->land.step));
    for (uint32_t step = 0; step < def->steps; step++) {
        const bb_task part =
            bb_task_part(task, (float)step / (float)def->steps, (float)(step + 1) / (float)def->steps);
        const bb_task routing = bb_task_part(&part, 0.0f, 0.5f);
        BB_TRY(bb_drain(&routing, &work->land, &(bb_outlets){0}, &work->drainage));
        if (!work->cells) work->cells = bb_allocate(&task->allocator, work->land.count, sizeof *work->cells);
        if (!work->cells) return BB_OUT_OF_MEMORY(task->error);
        uint32_t *order = work->drainage.labels;
        bb_accumulate(task, &work->land, &work->drainage, work->precipitation, order, work->cells);
        BB_TRY(bb_report(&part, 0.75f));
        kernels->power(work->cells, work->land.count, def->area_exponent, (float)scale);
        incise(work, order);
        smooth_slopes(task, work);
        if (!bb_is_pitted(&work->land, &work->drainage)) continue;
        bb_release(&task->allocator, work->cells);
        work->cells = NULL;
    }
    return bb_report(task, 1.0f);
}

bb_result bb_erode_land(const bb_task *task, const bb_land *land, const float *precipitation,
                        const bb_erosion_def *erosion, float **eroded) {
    const bb_allocator *allocator = &task->allocator;
    eroder work = {.land = *land, .def = erosion, .precipitation = precipitation};
    work.land.heights = work.heights =
        bb_duplicate(allocator, land->heights, land->count, land->count, sizeof(float));
    work.rows = bb_allocate(allocator, 2 * (size_t)land->count_x, sizeof *work.rows);
    const bb_result result =
        work.heights && work.rows ? run_steps(task, &work) : BB_OUT_OF_MEMORY(task->error);
    bb_drainage_free(allocator, &work.drainage);
    bb_release(allocator, work.rows);
    bb_release(allocator, work.cells);
    if (result == BB_OK)
        *eroded = work.heights;
    else
        bb_release(allocator, work.heights);
    return result;
}
