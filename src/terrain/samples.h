/* A request's grid or points, once checked. */
#ifndef BB_TERRAIN_SAMPLES_H
#define BB_TERRAIN_SAMPLES_H

#include "noise/patch.h"

#include <string.h>

/* Exactly one of `grid` and `points` is in use, with its defaults filled in. */
typedef struct bb_samples {
    bool is_grid;
    union {
        bb_grid grid;
        bb_points points;
    };
    const double *exact_x, *exact_z; /* If not NULL, they stand in for the points' positions. */
    uint64_t count;
    double normal_spacing;
    const char *zone;
    bb_area area;       /* In the world. */
    bb_area local_area; /* In the coordinates of the positions stream. */
} bb_samples;

bb_result bb_check_grid(const bb_grid *grid, bb_samples *samples, bb_error *error);

bb_result bb_check_points(const bb_points *points, bb_samples *samples, bb_error *error);

/* A grid of the library's own making, which needs no check. */
bb_samples bb_grid_samples(int64_t first_x, int64_t first_z, uint32_t count_x, uint32_t count_z, double step);

/* Points of the library's own making, which must outlive the samples. */
bb_samples bb_exact_samples(const double *x, const double *z, uint32_t count);

/* Some of a host's points. */
bb_samples bb_some_points(const bb_samples *samples, size_t first, uint64_t count);

void bb_locate_point(const bb_samples *samples, size_t index, double *x, double *z);

bb_result bb_check_coordinate(const char *name, double value, bb_error *error);

bb_result bb_check_capacity(const char *name, uint64_t capacity, uint64_t needed, bb_error *error);

/* A host's own y and normal at a point. */
typedef struct bb_host_shape {
    float height, normal[3];
} bb_host_shape;

static inline void bb_read_point(const bb_points *points, size_t index, float *x, float *z) {
    const uint8_t *position = (const uint8_t *)points->positions + index * points->stride;
    memcpy(x, position, sizeof *x);
    memcpy(z, position + 2 * sizeof *z, sizeof *z);
}

static inline bb_host_shape bb_read_host_shape(const bb_points *points, size_t index) {
    bb_host_shape shape;
    memcpy(&shape.height, (const uint8_t *)points->positions + index * points->stride + sizeof(float),
           sizeof(float));
    memcpy(shape.normal, (const uint8_t *)points->normals + index * points->normal_stride,
           sizeof shape.normal);
    return shape;
}

#endif
