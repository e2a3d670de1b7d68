#include "terrain/tiles.h"

/* A tile takes up to this many columns more than planned, rather than leave them a tile of their own. */
enum { SPARE_COLUMNS = 4, TILE_ROWS = 66 };

static uint32_t next_width(uint32_t left, uint32_t width) {
    return left <= width + SPARE_COLUMNS ? left : width;
}

/* Shares rows out evenly, because each band has a fixed cost. */
static uint32_t next_height(uint32_t left, uint32_t most) {
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): every caller leaves room for several rows. */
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

static void load_points(const bb_points *given, size_t first, uint32_t count, tile_axis *x, tile_axis *z) {
    /* A copy, which the stores cannot be taken to change. */
    const bb_points points = *given;
    for (size_t i = 0; i < count; i++) bb_read_point(&points, first + i, &x->local[i], &z->local[i]);
    for (size_t i = 0; i < count; i++) x->world[1 + i] = points.origin_x + x->local[i];
    for (size_t i = 0; i < count; i++) z->world[1 + i] = points.origin_z + z->local[i];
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
                shapes[i] = bb_read_host_shape(&samples->points, (size_t)first + i);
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
