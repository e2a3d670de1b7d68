/* Carving a host's own ground. */
#include "water/carve.h"

#include <string.h>

enum { BATCH_COLUMNS = 128, BATCH_ROWS = BB_WATER_TILE, BATCH = BATCH_COLUMNS * BATCH_ROWS };

static bb_result check_output(const bb_carve_output *out, uint64_t count, bb_error *error) {
    BB_REQUIRE(out, error);
    BB_TRY(BB_CHECK_RESERVED(out, "out", error));
    BB_TRY(bb_check_zero(out->reserved_pointers, sizeof out->reserved_pointers, "out", error));
    if (out->capacity >= count) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL, "capacity is %llu, must be at least %llu",
                   (unsigned long long)out->capacity, (unsigned long long)count);
}

/* The planes of a batch of samples. */
typedef struct batch {
    float heights[BATCH], surfaces[BATCH], flow_x[BATCH], flow_z[BATCH], beds[BATCH];
} batch;

/* NULL if the output is left out. */
static float *dry_plane(const float *output, float *plane, size_t count, float value) {
    for (size_t i = 0; output && i < count; i++) plane[i] = value;
    return output ? plane : NULL;
}

static void copy_rows(const bb_carve_samples *samples, const float *from, size_t from_pitch, float *to,
                      size_t to_pitch) {
    for (size_t j = 0; j < samples->height; j++)
        memcpy(to + j * to_pitch, from + j * from_pitch, samples->width * sizeof *to);
}

/* The batch has its heights. Its rows go to the outputs from element `first` on, `pitch` apart. */
static void carve_batch(const bb_water *water, const bb_carve_samples *samples, batch *work,
                        const bb_carve_output *out, size_t first, size_t pitch) {
    const size_t count = (size_t)samples->width * samples->height;
    bb_carve(
        water, water->isa, samples,
        &(bb_carve_planes){.heights = work->heights,
                           .surfaces = dry_plane(out->depths, work->surfaces, count, water->land.sea_level),
                           .flow_x = dry_plane(out->flow_x, work->flow_x, count, 0.0f),
                           .flow_z = dry_plane(out->flow_z, work->flow_z, count, 0.0f),
                           .beds = dry_plane(out->beds, work->beds, count, 0.0f)});
    for (size_t i = 0; out->depths && i < count; i++)
        work->surfaces[i] = BB_MAX(work->surfaces[i], work->heights[i]) - work->heights[i];
    const float *const planes[] = {work->heights, work->surfaces, work->flow_x, work->flow_z, work->beds};
    float *const outputs[] = {out->heights, out->depths, out->flow_x, out->flow_z, out->beds};
    for (size_t k = 0; k < BB_COUNT_OF(planes); k++)
        if (outputs[k]) copy_rows(samples, planes[k], samples->pitch, outputs[k] + first, pitch);
}

bb_result bb_carve_grid(const bb_water *water, const bb_height_grid *grid, const bb_carve_output *out,
                        bb_error *error) {
    BB_REQUIRE(water, error);
    bb_land land;
    BB_TRY(bb_check_land(grid, water->isa, &land, error));
    BB_TRY(check_output(out, land.count, error));
    double x[BATCH_COLUMNS], z[BATCH_ROWS];
    batch work;
    for (uint32_t row = 0; row < land.count_z; row += BATCH_ROWS)
        for (uint32_t column = 0; column < land.count_x; column += BATCH_COLUMNS) {
            const uint32_t width = BB_MIN(land.count_x - column, BATCH_COLUMNS);
            const bb_carve_samples samples = {x,     z,   width, BB_MIN(land.count_z - row, BATCH_ROWS),
                                              width, true};
            const size_t first = (size_t)row * land.count_x + column;
            for (uint32_t i = 0; i < samples.width; i++)
                x[i] = (double)(grid->first_x + column + i) * land.step;
            for (uint32_t j = 0; j < samples.height; j++)
                z[j] = (double)(grid->first_z + row + j) * land.step;
            copy_rows(&samples, grid->heights + first, land.count_x, work.heights, width);
            carve_batch(water, &samples, &work, out, first, land.count_x);
        }
    return BB_OK;
}

static void read_point(const bb_points *points, size_t index, double *x, float *y, double *z) {
    float position[3];
    memcpy(position,
           (const uint8_t *)points->positions + index * (points->stride ? points->stride : sizeof position),
           sizeof position);
    *x = points->origin_x + position[0];
    *y = position[1];
    *z = points->origin_z + position[2];
}

static bb_result check_points(const bb_points *points, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(points, "points", error));
    BB_TRY(bb_check_range("points.count", (double)points->count, 0, BB_MAX_SAMPLES, error));
    if (points->stride) BB_TRY(bb_check_range("points.stride", points->stride, 12, UINT32_MAX, error));
    if (points->count > 0) BB_REQUIRE(points->positions, error);
    for (size_t i = 0; i < points->count; i++) {
        double x, z;
        float y;
        read_point(points, i, &x, &y, &z);
        if (x >= -BB_MAX_COORDINATE && x <= BB_MAX_COORDINATE && z >= -BB_MAX_COORDINATE &&
            z <= BB_MAX_COORDINATE && y >= -BB_MAX_WATER_HEIGHT && y <= BB_MAX_WATER_HEIGHT)
            continue;
        return BB_FAIL(error, BB_ERROR_INVALID,
                       "point %llu is (%g, %g, %g), must be within %g of 0, and y within %g",
                       (unsigned long long)i, x, (double)y, z, BB_MAX_COORDINATE, BB_MAX_WATER_HEIGHT);
    }
    return BB_OK;
}

bb_result bb_carve_points(const bb_water *water, const bb_points *points, const bb_carve_output *out,
                          bb_error *error) {
    BB_REQUIRE(water, error);
    BB_REQUIRE(points, error);
    BB_TRY(check_output(out, points->count, error));
    BB_TRY(check_points(points, error));
    double x[BATCH_COLUMNS], z[BATCH_COLUMNS];
    batch work;
    for (size_t first = 0; first < points->count; first += BATCH_COLUMNS) {
        const bb_carve_samples samples = {x, z, (uint32_t)BB_MIN(points->count - first, BATCH_COLUMNS),
                                          1, 0, false};
        for (size_t i = 0; i < samples.width; i++)
            read_point(points, first + i, &x[i], &work.heights[i], &z[i]);
        carve_batch(water, &samples, &work, out, first, 0);
    }
    return BB_OK;
}
