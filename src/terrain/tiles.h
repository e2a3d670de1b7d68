/* A request's samples once checked, and their division into tiles that fit the stack. */
#ifndef BB_TERRAIN_TILES_H
#define BB_TERRAIN_TILES_H

#include "base/stream.h"
#include "noise/patch.h"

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

typedef struct bb_tile {
    /* A grid's arrays also hold the column and the row before its first. */
    bb_patch patch;
    bb_placement placement;
    uint32_t first_column, first_row; /* Within the request. */
    const float *local_x, *local_z;   /* What the positions stream gives, laid out as the patch's arrays. */
    const bb_host_shape *host_shapes; /* For each point, or NULL. */
} bb_tile;

/* For points, `row` is 0 and `height` is 1. */
bb_tile bb_tile_part(const bb_tile *tile, uint32_t column, uint32_t row, uint32_t width, uint32_t height);

typedef void bb_tile_visitor(void *user, const bb_tile *tile);

void bb_visit_tiles(const bb_samples *samples, bb_tile_visitor *visit, void *user);

/* What a part of a tile must fit: `planes` planes, with `border` more samples all round, in `room` floats. */
typedef struct bb_part_limits {
    uint32_t width; /* Of parts, roughly. A multiple of BB_MAX_LANES. */
    uint32_t planes, border, room;
} bb_part_limits;

/* Visits a tile, whole if it fits or is of points, and otherwise in parts. */
void bb_visit_parts(const bb_tile *tile, bb_part_limits limits, bb_tile_visitor *visit, void *user);

/* The widest that parts come. */
#define BB_TILE_WIDTH 64u

#endif
