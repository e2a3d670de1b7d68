/* Carving a host's own ground. */
#include "water/carve.h"

#include <string.h>

enum { BATCH = 256, BATCH_ROWS = BB_WATER_TILE };

static bb_result check_output(const bb_carve_output *out, uint64_t count, bb_error *error) {
    BB_REQUIRE(out, error);
    BB_TRY(BB_CHECK_RESERVED(out, "out", error));
    BB_TRY(bb_check_zero(out->reserved_pointers, sizeof out->reserved_pointers, "out", error));
    if (out->capacity >= count) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL, "capacity is %llu, must be at least %llu",
                   (unsigned long long)out->capacity, (unsigned long long)count);
}

static float *cleared(float *array, size_t first, const bb_carve_samples *samples, float value) {
    if (!array) return NULL;
    for (size_t j = 0; j < samples->height; j++)
        for (size_t i = 0; i < samples->width; i++) array[first + j * samples->pitch + i] = value;
    return array + first;
}

/* The outputs' rows stand the samples' pitch apart, and so do those of `heights`, which are carved. */
static void carve_batch(const bb_water *water, const bb_carve_samples *samples, float *heights,
                        const bb_carve_output *out, size_t first) {
    const bb_carve_planes planes = {heights,
                                    cleared(out->depths, first, samples, water->land.sea_level),
                                    cleared(out->flow_x, first, samples, 0.0f),
                                    cleared(out->flow_z, first, samples, 0.0f),
                                    cleared(out->beds, first, samples, 0.0f),
                                    NULL};
    bb_carve(water, water->isa, samples, &planes);
    for (size_t j = 0; planes.surfaces && j < samples->height; j++)
        for (size_t i = j * samples->pitch; i < j * samples->pitch + samples->width; i++)
            planes.surfaces[i] = planes.surfaces[i] > heights[i] ? planes.surfaces[i] - heights[i] : 0.0f;
}

bb_result bb_carve_grid(const bb_water *water, const bb_height_grid *grid, const bb_carve_output *out,
                        bb_error *error) {
    BB_REQUIRE(water, error);
    bb_land land;
    BB_TRY(bb_check_land(grid, water->isa, &land, error));
    BB_TRY(check_output(out, land.count, error));
    /* Without an array for the heights, one row at a time goes through the stack. */
    const uint32_t rows = out->heights ? BATCH_ROWS : 1;
    if (out->heights) memmove(out->heights, grid->heights, land.count * sizeof(float));
    double x[BATCH], z[BATCH_ROWS];
    float spare[BATCH];
    for (uint32_t row = 0; row < land.count_z; row += rows)
        for (uint32_t column = 0; column < land.count_x; column += BATCH) {
            const bb_carve_samples samples = {
                x,   z, BB_MIN(land.count_x - column, BATCH), BB_MIN(land.count_z - row, rows), land.count_x,
                true};
            const size_t first = (size_t)row * land.count_x + column;
            for (uint32_t i = 0; i < samples.width; i++)
                x[i] = (double)(grid->first_x + column + i) * land.step;
            for (uint32_t j = 0; j < samples.height; j++)
                z[j] = (double)(grid->first_z + row + j) * land.step;
            if (!out->heights) memcpy(spare, grid->heights + first, samples.width * sizeof(float));
            carve_batch(water, &samples, out->heights ? out->heights + first : spare, out, first);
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
    double x[BATCH], z[BATCH];
    float spare[BATCH];
    for (size_t first = 0; first < points->count; first += BATCH) {
        const bb_carve_samples samples = {x, z, (uint32_t)BB_MIN(points->count - first, BATCH), 1, 0, false};
        float *heights = out->heights ? out->heights + first : spare;
        for (size_t i = 0; i < samples.width; i++) read_point(points, first + i, &x[i], &heights[i], &z[i]);
        carve_batch(water, &samples, heights, out, first);
    }
    return BB_OK;
}
