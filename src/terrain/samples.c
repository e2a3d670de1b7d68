#include "terrain/samples.h"

#include "base/error.h"

#include <math.h>

#define LEAST_SPACING 1e-6
#define GREATEST_SPACING 1e6

bb_result bb_check_capacity(const char *name, uint64_t capacity, uint64_t needed, bb_error *error) {
    if (capacity >= needed) return BB_OK;
    return BB_FAIL(error, BB_ERROR_TOO_SMALL, "%s is %llu, must be at least %llu", name,
                   (unsigned long long)capacity, (unsigned long long)needed);
}

static bb_result check_count(const char *name, uint64_t count, bb_error *error) {
    if (count <= BB_MAX_SAMPLES) return BB_OK;
    return BB_FAIL(error, BB_ERROR_LIMIT, "%s is %llu, must be at most %lu", name, (unsigned long long)count,
                   (unsigned long)BB_MAX_SAMPLES);
}

bb_result bb_check_coordinate(const char *name, double value, bb_error *error) {
    return bb_check_range(name, value, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, error);
}

static bb_result resolve_spacing(const char *name, double *spacing, double fallback, bb_error *error) {
    if (*spacing == 0.0) *spacing = fallback;
    return bb_check_range(name, *spacing, LEAST_SPACING, GREATEST_SPACING, error);
}

bb_samples bb_grid_samples(int64_t first_x, int64_t first_z, uint32_t count_x, uint32_t count_z,
                           double step) {
    const uint32_t last_x = BB_MAX(count_x, 1) - 1, last_z = BB_MAX(count_z, 1) - 1;
    return (bb_samples){.is_grid = true,
                        .grid = {.first_x = first_x,
                                 .first_z = first_z,
                                 .count_x = count_x,
                                 .count_z = count_z,
                                 .step = step},
                        .count = (uint64_t)count_x * count_z,
                        .normal_spacing = step,
                        .area = {(double)first_x * step, (double)first_z * step,
                                 ((double)first_x + last_x) * step, ((double)first_z + last_z) * step},
                        .local_area = {0.0, 0.0, last_x * step, last_z * step}};
}

bb_result bb_check_grid(const bb_grid *grid, bb_samples *samples, bb_error *error) {
    BB_REQUIRE(grid, error);
    BB_TRY(BB_CHECK_RESERVED(grid, "grid", error));
    BB_TRY(bb_check_zero(&grid->reserved_pointer, sizeof(void *), "grid", error));
    double step = grid->step;
    BB_TRY(resolve_spacing("grid.step", &step, 1.0, error));
    *samples = bb_grid_samples(grid->first_x, grid->first_z, grid->count_x, grid->count_z, step);
    samples->zone = grid->zone;
    samples->normal_spacing = grid->normal_spacing;
    BB_TRY(resolve_spacing("grid.normal_spacing", &samples->normal_spacing, step, error));
    BB_TRY(check_count("grid.count_x * grid.count_z", samples->count, error));
    BB_TRY(bb_check_coordinate("grid.first_x * step", samples->area.min_x, error));
    BB_TRY(bb_check_coordinate("grid.first_z * step", samples->area.min_z, error));
    BB_TRY(
        bb_check_coordinate("the last x, (grid.first_x + count_x - 1) * step,", samples->area.max_x, error));
    return bb_check_coordinate("the last z, (grid.first_z + count_z - 1) * step,", samples->area.max_z,
                               error);
}

static bb_result check_host_shapes(bb_points *points, bb_error *error) {
    if (points->normal_stride == 0) points->normal_stride = 3 * sizeof(float);
    BB_TRY(
        bb_check_range("points.normal_stride", points->normal_stride, 3 * sizeof(float), UINT32_MAX, error));
    for (size_t i = 0; points->normals && i < points->count; i++) {
        const bb_host_shape shape = bb_read_host_shape(points, i);
        BB_TRY_IN(bb_check_coordinate("", shape.height, error), error, "points.positions[%llu].y",
                  (unsigned long long)i);
        for (size_t c = 0; c < 3; c++)
            BB_TRY_IN(bb_check_range("", shape.normal[c], -1e6, 1e6, error), error, "points.normals[%llu].%c",
                      (unsigned long long)i, "xyz"[c]);
    }
    return BB_OK;
}

bb_samples bb_exact_samples(const double *x, const double *z, uint32_t count) {
    return (bb_samples){.exact_x = x,
                        .exact_z = z,
                        .count = count,
                        .normal_spacing = 1.0,
                        .area = bb_patch_area(&(bb_patch){.x = x, .z = z, .width = count, .height = 1})};
}

bb_samples bb_some_points(const bb_samples *samples, size_t first, uint64_t count) {
    bb_samples part = *samples;
    bb_points *points = &part.points;
    part.count = points->count = count;
    points->positions = (const uint8_t *)points->positions + first * points->stride;
    if (points->normals) points->normals = (const uint8_t *)points->normals + first * points->normal_stride;
    return part;
}

void bb_locate_point(const bb_samples *samples, size_t index, double *x, double *z) {
    float local_x = 0.0f, local_z = 0.0f;
    if (!samples->exact_x) bb_read_point(&samples->points, index, &local_x, &local_z);
    *x = samples->exact_x ? samples->exact_x[index] : samples->points.origin_x + local_x;
    *z = samples->exact_x ? samples->exact_z[index] : samples->points.origin_z + local_z;
}

static bb_result refuse_first_bad_point(const bb_points *points, bb_error *error) {
    for (size_t i = 0; i < points->count; i++) {
        float x, z;
        bb_read_point(points, i, &x, &z);
        if (bb_check_coordinate(".x + origin_x", points->origin_x + x, error) != BB_OK ||
            bb_check_coordinate(".z + origin_z", points->origin_z + z, error) != BB_OK) {
            bb_error_prefix(error, "points.positions[%llu]", (unsigned long long)i);
            break;
        }
    }
    return BB_ERROR_INVALID;
}

/* Every point is looked at before anything is written. */
static bb_result measure_points(const bb_points *points, bb_samples *samples, bb_error *error) {
    float min_x = INFINITY, min_z = INFINITY, max_x = -INFINITY, max_z = -INFINITY;
    bool has_nan = false;
    for (size_t i = 0; i < points->count; i++) {
        float x, z;
        bb_read_point(points, i, &x, &z);
        has_nan |= isunordered(x, z) != 0;
        min_x = BB_MIN(min_x, x);
        min_z = BB_MIN(min_z, z);
        max_x = BB_MAX(max_x, x);
        max_z = BB_MAX(max_z, z);
    }
    const bb_area area = {points->origin_x + min_x, points->origin_z + min_z, points->origin_x + max_x,
                          points->origin_z + max_z};
    if (has_nan || BB_MIN(area.min_x, area.min_z) < -BB_MAX_COORDINATE ||
        BB_MAX(area.max_x, area.max_z) > BB_MAX_COORDINATE)
        return refuse_first_bad_point(points, error);
    samples->area = area;
    samples->local_area = (bb_area){min_x, min_z, max_x, max_z};
    return BB_OK;
}

bb_result bb_check_points(const bb_points *points, bb_samples *samples, bb_error *error) {
    BB_REQUIRE(points, error);
    BB_TRY(BB_CHECK_RESERVED(points, "points", error));
    BB_TRY(bb_check_zero(&points->reserved_pointer, sizeof(void *), "points", error));
    *samples = (bb_samples){.points = *points,
                            .count = points->count,
                            .normal_spacing = points->normal_spacing,
                            .zone = points->zone};
    if (points->stride == 0) samples->points.stride = 3 * sizeof(float);
    BB_TRY(bb_check_range("points.stride", samples->points.stride, 3 * sizeof(float), UINT32_MAX, error));
    BB_TRY(resolve_spacing("points.normal_spacing", &samples->normal_spacing, 1.0, error));
    BB_TRY(bb_check_coordinate("points.origin_x", points->origin_x, error));
    BB_TRY(bb_check_coordinate("points.origin_z", points->origin_z, error));
    BB_TRY(check_count("points.count", points->count, error));
    if (points->count == 0) return BB_OK;
    if (points->count > (uint64_t)PTRDIFF_MAX / samples->points.stride)
        return BB_FAIL(error, BB_ERROR_LIMIT, "points.count times points.stride overflows the address space");
    BB_REQUIRE(points->positions, error);
    BB_TRY(check_host_shapes(&samples->points, error));
    return measure_points(&samples->points, samples, error);
}
