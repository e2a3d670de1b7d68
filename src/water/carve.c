/* Sorting samples into the tiles of the index, and what that says about whole areas. */
#include "water/carve_block.h"

/* Samples go into a block in strips this wide, so that a vector of them lies close together. */
enum { STRIP = 4 };

/* A block takes its tile's points from a list, until there is none among this many. */
enum { LISTED_POINTS = BB_CARVE_BLOCK, LOOK_AHEAD = 12 };

typedef struct carver {
    const bb_water *water;
    const bb_carve_kernels *kernels;
    const bb_carve_planes *planes;
    bb_cell_axis x, z;
    bb_reach reach;
    bb_carve_block block;
} carver;

static uint32_t tile_of(double cell) { return cell < 0.0 ? BB_WATER_NONE : (uint32_t)cell / BB_WATER_TILE; }

/* Whether the work may change any of the cells that lie between two places in one tile. */
static bool is_reached(const carver *work, const bb_water_tile *tile, double min_x, double min_z,
                       double max_x, double max_z) {
    const uint64_t cells = tile->cells[work->reach];
    return cells && cells & bb_cell_bits((int32_t)min_x % BB_WATER_TILE, (int32_t)min_z % BB_WATER_TILE,
                                         (int32_t)max_x % BB_WATER_TILE, (int32_t)max_z % BB_WATER_TILE);
}

static float ease(float t) { return t <= 0.0f ? 0.0f : t >= 1.0f ? 1.0f : t * t * (3.0f - 2.0f * t); }

float bb_edge_strength(const bb_land *land, float edge_fade, double x, double z) {
    const double inside =
        BB_MIN(BB_MIN(x, land->count_x - 1 - x), BB_MIN(z, land->count_z - 1 - z)) * land->step;
    return inside >= edge_fade ? 1.0f : edge_fade > 0.0f ? ease((float)(inside / edge_fade)) : 1.0f;
}

static void begin_block(carver *work, const bb_water_tile *tile, uint32_t tile_x, uint32_t tile_z) {
    work->block.tile = tile;
    work->block.corner_x = tile_x * BB_WATER_TILE;
    work->block.corner_z = tile_z * BB_WATER_TILE;
    work->block.count = 0;
}

static void carve_block(carver *work) { work->kernels->carve(work->water, work->planes, &work->block); }

static float within_tile(double cell, uint32_t tile) { return (float)(cell - tile * BB_WATER_TILE); }

/* Columns or rows that share a tile. */
typedef struct run {
    uint32_t first, count, tile;
    double cells[BB_WATER_TILE];
} run;

static void next_run(const bb_cell_axis *axis, const double *coordinates, uint32_t count, run *it) {
    it->first += it->count;
    for (it->count = 0; it->count < BB_WATER_TILE && it->first + it->count < count; it->count++) {
        const double cell = it->cells[it->count] = bb_cell_along(axis, coordinates[it->first + it->count]);
        if (it->count > 0 && tile_of(cell) != it->tile) break;
        it->tile = tile_of(cell);
    }
}

/* Each row of a strip is written whole, and the next starts after those of its samples that exist. */
static void add_strip(bb_carve_block *block, const run *columns, uint32_t first, const run *rows,
                      size_t pitch) {
    const size_t width = BB_MIN(columns->count - first, STRIP);
    size_t count = block->count;
    float xs[STRIP];
    for (size_t i = 0; i < STRIP; i++) xs[i] = within_tile(columns->cells[first + i], columns->tile);
    for (size_t j = 0; j < rows->count; j++, count += width) {
        const float z = within_tile(rows->cells[j], rows->tile);
        const uint32_t element = (uint32_t)((rows->first + j) * pitch) + columns->first + first;
        for (uint32_t i = 0; i < STRIP; i++)
            block->x[count + i] = xs[i], block->z[count + i] = z, block->elements[count + i] = element + i;
    }
    block->count = (uint32_t)count;
}

static void carve_grid(carver *work, const bb_carve_samples *grid) {
    const bb_water *water = work->water;
    if (!bb_water_reaches(
            water, (bb_area){grid->x[0], grid->z[0], grid->x[grid->width - 1], grid->z[grid->height - 1]},
            work->reach))
        return;
    for (run rows = {0}; next_run(&work->z, grid->z, grid->height, &rows), rows.count > 0;) {
        const bb_area strip = {grid->x[0], grid->z[rows.first], grid->x[grid->width - 1],
                               grid->z[rows.first + rows.count - 1]};
        if (rows.tile == BB_WATER_NONE || !bb_water_reaches(water, strip, work->reach)) continue;
        for (run columns = {0}; next_run(&work->x, grid->x, grid->width, &columns), columns.count > 0;) {
            if (columns.tile == BB_WATER_NONE) continue;
            const bb_water_tile *tile = bb_tile_at(water, columns.tile, rows.tile);
            if (!is_reached(work, tile, columns.cells[0], rows.cells[0], columns.cells[columns.count - 1],
                            rows.cells[rows.count - 1]))
                continue;
            begin_block(work, tile, columns.tile, rows.tile);
            for (uint32_t first = 0; first < columns.count; first += STRIP)
                add_strip(&work->block, &columns, first, &rows, grid->pitch);
            carve_block(work);
        }
    }
}

/* Points that the water reaches. A point's tile is NULL once it is carved. */
typedef struct point_list {
    const bb_water_tile *tiles[LISTED_POINTS];
    float x[LISTED_POINTS], z[LISTED_POINTS];
    uint32_t elements[LISTED_POINTS];
    uint16_t tile_x[LISTED_POINTS], tile_z[LISTED_POINTS];
    size_t count;
} point_list;

/* Neighbours in a mesh go back and forth between tiles, so a block may skip points. */
static void carve_listed(carver *work, point_list *list) {
    bb_carve_block *block = &work->block;
    for (size_t first = 0; first < list->count; first++) {
        const bb_water_tile *tile = list->tiles[first];
        if (!tile) continue;
        begin_block(work, tile, list->tile_x[first], list->tile_z[first]);
        for (size_t i = first, end = first + 1; i < end; i++) {
            if (list->tiles[i] != tile) continue;
            end = BB_MIN(i + LOOK_AHEAD, list->count);
            list->tiles[i] = NULL;
            block->x[block->count] = list->x[i], block->z[block->count] = list->z[i];
            block->elements[block->count++] = list->elements[i];
        }
        carve_block(work);
    }
    list->count = 0;
}

static BB_NOINLINE void carve_points(carver *work, const bb_carve_samples *points) {
    point_list list;
    list.count = 0;
    for (uint32_t i = 0; i < points->width; i++) {
        const double x = bb_cell_along(&work->x, points->x[i]), z = bb_cell_along(&work->z, points->z[i]);
        if (x < 0.0 || z < 0.0) continue;
        const bb_water_tile *tile = bb_tile_at(work->water, tile_of(x), tile_of(z));
        if (!is_reached(work, tile, x, z, x, z)) continue;
        const size_t k = list.count++;
        list.tiles[k] = tile, list.elements[k] = i;
        list.tile_x[k] = (uint16_t)tile_of(x), list.tile_z[k] = (uint16_t)tile_of(z);
        list.x[k] = within_tile(x, tile_of(x)), list.z[k] = within_tile(z, tile_of(z));
        if (list.count == LISTED_POINTS) carve_listed(work, &list);
    }
    carve_listed(work, &list);
}

void bb_carve(const bb_water *water, uint32_t isa, const bb_carve_samples *samples,
              const bb_carve_planes *planes) {
    const bb_land *land = &water->land;
    carver work;
    work.water = water;
    work.kernels = BB_KERNELS_FOR(bb_carve_kernels, isa);
    work.planes = planes;
    work.reach = planes->heights ? BB_REACH_ANY : BB_REACH_BED;
    work.x = (bb_cell_axis){land->origin_x, 1.0 / land->step, land->count_x};
    work.z = (bb_cell_axis){land->origin_z, work.x.cells_per_unit, land->count_z};
    if (water->erosion && planes->heights) bb_add_erosion(water, &work.x, &work.z, samples, planes->heights);
    (samples->is_grid ? carve_grid : carve_points)(&work, samples);
}

/* The cells that a range of coordinates touches. False if it misses the region. */
static bool cells_across(double low, double high, double origin, double step, uint32_t count,
                         int32_t cells[2]) {
    const double first = (low - origin) * (1.0 / step), last = (high - origin) * (1.0 / step),
                 end = count - 1;
    if (last < -BB_EDGE_SLACK || first > end + BB_EDGE_SLACK) return false;
    cells[0] = (int32_t)BB_MIN(BB_MAX(first, 0.0), end);
    cells[1] = (int32_t)BB_MIN(BB_MAX(last, 0.0), end);
    return true;
}

bool bb_water_reaches(const bb_water *water, bb_area area, bb_reach kind) {
    const bb_land *land = &water->land;
    int32_t xs[2], zs[2];
    if (!cells_across(area.min_x, area.max_x, land->origin_x, land->step, land->count_x, xs) ||
        !cells_across(area.min_z, area.max_z, land->origin_z, land->step, land->count_z, zs))
        return false;
    /* Looking through an area much larger than a chunk would cost more than it could save. */
    if (xs[1] - xs[0] > 512 && zs[1] - zs[0] > 512) return true;
    for (int32_t z = zs[0] / BB_WATER_TILE * BB_WATER_TILE; z <= zs[1]; z += BB_WATER_TILE)
        for (int32_t x = xs[0] / BB_WATER_TILE * BB_WATER_TILE; x <= xs[1]; x += BB_WATER_TILE) {
            const uint64_t cells =
                bb_tile_at(water, (uint32_t)x / BB_WATER_TILE, (uint32_t)z / BB_WATER_TILE)->cells[kind];
            if (cells && cells & bb_cell_bits(xs[0] - x, zs[0] - z, xs[1] - x, zs[1] - z)) return true;
        }
    return false;
}

void bb_widen_for_water(const bb_water *water, float range[2]) {
    const float lowest = BB_MIN(range[0] + water->least_erosion, water->lowest);
    const float highest = BB_MAX(range[1] + water->most_erosion, water->highest);
    const float rounding = 1e-5f * BB_MAX(highest, -lowest);
    range[0] = lowest - rounding;
    range[1] = highest + rounding;
}
