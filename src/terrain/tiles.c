#include "terrain/tiles.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

#define LEAST_SPACING 1e-6
#define GREATEST_SPACING 1e6

/* A tile takes up to this many columns more than planned, rather than leave them a tile of their own. */
enum { SPARE_COLUMNS = 4, TILE_ROWS = 66 };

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

static void read_point(const bb_points *points, size_t index, float *x, float *z) {
    const uint8_t *position = (const uint8_t *)points->positions + index * points->stride;
    memcpy(x, position, sizeof *x);
    memcpy(z, position + 2 * sizeof *z, sizeof *z);
}

static bb_host_shape read_host_shape(const bb_points *points, size_t index) {
    bb_host_shape shape;
    memcpy(&shape.height, (const uint8_t *)points->positions + index * points->stride + sizeof(float),
           sizeof(float));
    memcpy(shape.normal, (const uint8_t *)points->normals + index * points->normal_stride,
           sizeof shape.normal);
    return shape;
}

static bb_result check_host_shapes(bb_points *points, bb_error *error) {
    if (points->normal_stride == 0) points->normal_stride = 3 * sizeof(float);
    BB_TRY(
        bb_check_range("points.normal_stride", points->normal_stride, 3 * sizeof(float), UINT32_MAX, error));
    for (size_t i = 0; points->normals && i < points->count; i++) {
        const bb_host_shape shape = read_host_shape(points, i);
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
    if (!samples->exact_x) read_point(&samples->points, index, &local_x, &local_z);
    *x = samples->exact_x ? samples->exact_x[index] : samples->points.origin_x + local_x;
    *z = samples->exact_x ? samples->exact_z[index] : samples->points.origin_z + local_z;
}

static bb_result refuse_first_bad_point(const bb_points *points, bb_error *error) {
    for (size_t i = 0; i < points->count; i++) {
        float x, z;
        read_point(points, i, &x, &z);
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
        read_point(points, i, &x, &z);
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

static uint32_t next_width(uint32_t left, uint32_t width) {
    return left <= width + SPARE_COLUMNS ? left : width;
}

/* Shares rows out evenly, because each band has a fixed cost. */
static uint32_t next_height(uint32_t left, uint32_t most) {
    return left <= most ? left : (left - 1) / ((left - 1) / most + 1) + 1;
}

typedef struct tile_axis {
    double world[1 + BB_PATCH_MAX_POINTS + BB_MAX_LANES];
    float local[BB_PATCH_MAX_POINTS];
} tile_axis;

static void lay_out_axis(tile_axis *axis, int64_t first, uint32_t offset, uint32_t count, double step) {
    /* Both terms are whole numbers well within a double's range, so their sum is exact. */
    const double before = (double)(first + offset - 1), start = offset;
    for (int32_t i = 0; i < (int32_t)count + 2 + BB_MAX_LANES; i++) axis->world[i] = (before + i) * step;
    for (int32_t i = 0; i < (int32_t)count; i++) axis->local[i] = (float)((start + i) * step);
}

static void visit_grid(const bb_grid *grid, bb_tile *tile, tile_axis *x, tile_axis *z, bb_tile_visitor *visit,
                       void *user) {
    bb_patch *patch = &tile->patch;
    for (tile->first_row = 0; tile->first_row < grid->count_z; tile->first_row += patch->height) {
        patch->height = next_height(grid->count_z - tile->first_row, TILE_ROWS);
        lay_out_axis(z, grid->first_z, tile->first_row, patch->height, grid->step);
        for (tile->first_column = 0; tile->first_column < grid->count_x; tile->first_column += patch->width) {
            patch->width = next_width(grid->count_x - tile->first_column, BB_TILE_WIDTH);
            lay_out_axis(x, grid->first_x, tile->first_column, patch->width, grid->step);
            tile->placement =
                (bb_placement){patch->width, patch->width,
                               (size_t)tile->first_row * grid->count_x + tile->first_column, grid->count_x};
            visit(user, tile);
        }
    }
}

static void load_points(const bb_points *points, size_t first, uint32_t count, tile_axis *x, tile_axis *z) {
    for (uint32_t i = 0; i < count; i++) read_point(points, first + i, &x->local[i], &z->local[i]);
    for (uint32_t i = 0; i < count; i++) {
        x->world[1 + i] = points->origin_x + x->local[i];
        z->world[1 + i] = points->origin_z + z->local[i];
    }
}

/* A tile's points are read before it is visited, so a fill may overwrite them. */
static BB_NOINLINE void visit_points(const bb_samples *samples, bb_tile *tile, tile_axis *x, tile_axis *z,
                                     bb_tile_visitor *visit, void *user) {
    bb_host_shape shapes[BB_PATCH_MAX_POINTS];
    tile->patch.height = 1;
    tile->host_shapes = samples->points.normals ? shapes : NULL;
    for (uint32_t first = 0; first < samples->count; first += tile->patch.width) {
        const uint32_t count = (uint32_t)BB_MIN(samples->count - first, BB_PATCH_MAX_POINTS);
        if (samples->exact_x) {
            memcpy(x->world + 1, samples->exact_x + first, count * sizeof(double));
            memcpy(z->world + 1, samples->exact_z + first, count * sizeof(double));
        } else {
            load_points(&samples->points, first, count, x, z);
            for (uint32_t i = 0; samples->points.normals && i < count; i++)
                shapes[i] = read_host_shape(&samples->points, (size_t)first + i);
        }
        for (uint32_t i = count; i < count + BB_MAX_LANES; i++) {
            x->world[1 + i] = x->world[count];
            z->world[1 + i] = z->world[count];
        }
        tile->patch.width = count;
        tile->first_column = first;
        tile->placement = (bb_placement){count, count, first, count};
        visit(user, tile);
    }
    tile->host_shapes = NULL;
}

void bb_visit_tiles(const bb_samples *samples, bb_tile_visitor *visit, void *user) {
    if (samples->count == 0) return;
    const bb_area *area = &samples->area;
    tile_axis x, z;
    bb_tile tile = {
        .patch = {.x = x.world + 1,
                  .z = z.world + 1,
                  .is_grid = samples->is_grid,
                  .reach = BB_MAX(BB_MAX(-area->min_x, area->max_x), BB_MAX(-area->min_z, area->max_z))},
        .local_x = x.local,
        .local_z = z.local};
    if (samples->is_grid)
        visit_grid(&samples->grid, &tile, &x, &z, visit, user);
    else
        visit_points(samples, &tile, &x, &z, visit, user);
}

bb_tile bb_tile_part(const bb_tile *tile, uint32_t column, uint32_t row, uint32_t width, uint32_t height) {
    const size_t element_pitch = tile->placement.element_pitch;
    return (bb_tile){
        bb_patch_part(&tile->patch, column, row, width, height),
        {width, width, tile->placement.first_element + row * element_pitch + column, element_pitch},
        tile->first_column + column,
        tile->first_row + row,
        tile->local_x + column,
        tile->local_z + (tile->patch.is_grid ? row : column),
        tile->host_shapes ? tile->host_shapes + column : NULL};
}

static uint32_t most_rows(uint32_t width, const bb_part_limits *limits) {
    const uint32_t rows = bb_rows_that_fit(width + 2 * limits->border, limits->planes, limits->room);
    return rows - BB_MIN(rows, 2 * limits->border);
}

void bb_visit_parts(const bb_tile *tile, bb_part_limits limits, bb_tile_visitor *visit, void *user) {
    const bb_patch *patch = &tile->patch;
    if (!patch->is_grid || most_rows(patch->width, &limits) >= patch->height) {
        visit(user, tile);
        return;
    }
    for (uint32_t column = 0, columns; column < patch->width; column += columns) {
        columns = next_width(patch->width - column, limits.width);
        const uint32_t most = most_rows(columns, &limits);
        for (uint32_t row = 0, rows; row < patch->height; row += rows) {
            rows = next_height(patch->height - row, most);
            const bb_tile part = bb_tile_part(tile, column, row, columns, rows);
            visit(user, &part);
        }
    }
}
