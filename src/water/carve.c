#include "water/carve.h"

#include <float.h>
#include <string.h>

/* A vertex of the region's own edge is inside it, however its position was rounded. In cells. */
#define EDGE_SLACK 1e-4

typedef struct carver {
    const bb_water *water;
    const bb_carve_kernels *kernels;
    const bb_carve_planes *planes;
    double cells_per_unit;
    bb_reach reach;
    uint32_t elements[BB_CARVE_BLOCK]; /* Where each of the block's samples lies in the planes. */
    bb_carve_block block;
} carver;

/* A coordinate in cells, or a negative number outside the region. */
static double cell_along(double coordinate, double origin, double cells_per_unit, uint32_t count) {
    const double cell = (coordinate - origin) * cells_per_unit, last = count - 1;
    if (cell < -EDGE_SLACK || cell > last + EDGE_SLACK) return -1.0;
    return cell < 1e-9 ? 0.0 : BB_MIN(cell, last);
}

static double cell_x(const carver *work, double x) {
    return cell_along(x, work->water->land.origin_x, work->cells_per_unit, work->water->land.count_x);
}

static double cell_z(const carver *work, double z) {
    return cell_along(z, work->water->land.origin_z, work->cells_per_unit, work->water->land.count_z);
}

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

/* The four cells around a coordinate, and their Catmull-Rom weights. */
typedef struct taps {
    uint32_t cells[4];
    float weights[4];
} taps;

static taps taps_at(double cell, uint32_t count) {
    const uint32_t whole = (uint32_t)cell, last = count - 1;
    const float t = (float)(cell - whole), u = 1.0f - t;
    return (taps){
        {whole - (whole > 0), whole, BB_MIN(whole + 1, last), BB_MIN(whole + 2, last)},
        {-0.5f * t * u * u, u + t * u * (1.0f - 1.5f * t), t + t * u * (1.0f - 1.5f * u), -0.5f * t * t * u}};
}

static float weigh(const float weights[4], float a, float b, float c, float d) {
    return (weights[0] * a + weights[1] * b) + (weights[2] * c + weights[3] * d);
}

static float erosion_in_row(const bb_water *water, const taps *across, uint32_t z) {
    const float *row = water->erosion + (size_t)z * water->land.count_x;
    return weigh(across->weights, row[across->cells[0]], row[across->cells[1]], row[across->cells[2]],
                 row[across->cells[3]]);
}

/* Erodes one column of a grid, or one point. Rows that the last sample used are kept. */
static void erode_column(const carver *work, double x, const double *z, uint32_t count, size_t pitch,
                         float *heights) {
    const bb_water *water = work->water;
    if (x < 0.0) return;
    const taps across = taps_at(x, water->land.count_x);
    uint32_t kept_rows[4] = {BB_WATER_NONE, BB_WATER_NONE, BB_WATER_NONE, BB_WATER_NONE};
    float kept[4] = {0};
    for (uint32_t j = 0; j < count; j++) {
        const double cell = cell_z(work, z[j]);
        if (cell < 0.0) continue;
        const taps down = taps_at(cell, water->land.count_z);
        const uint32_t *rows = down.cells;
        for (uint32_t k = 0; k < 4; k++) {
            if (kept_rows[rows[k] % 4] == rows[k]) continue;
            kept_rows[rows[k] % 4] = rows[k];
            kept[rows[k] % 4] = erosion_in_row(water, &across, rows[k]);
        }
        heights[j * pitch] +=
            weigh(down.weights, kept[rows[0] % 4], kept[rows[1] % 4], kept[rows[2] % 4], kept[rows[3] % 4]);
    }
}

/* What is known of one sample. */
typedef struct sample {
    float ground, height, surface, bed; /* The ground is uncarved. */
    float edge;                         /* As in bb_carve_block. */
} sample;

/* Between the region's vertices the ground may dip where the grid holds the lake in. So it is raised to the
 * lake's level along the ring of dry vertices, except in a river's channel. */
static void add_lake(const bb_water *water, const bb_lake_marks *marks, float x, float z, sample *at) {
    const uint32_t i = BB_MIN((uint32_t)x, BB_WATER_TILE - 1), j = BB_MIN((uint32_t)z, BB_WATER_TILE - 1);
    const uint32_t corners[4] = {marks->of[j][i], marks->of[j][i + 1], marks->of[j + 1][i],
                                 marks->of[j + 1][i + 1]};
    if (!(corners[0] | corners[1] | corners[2] | corners[3])) return;
    const float u = x - (float)i, v = z - (float)j;
    const float weights[4] = {(1.0f - u) * (1.0f - v), u * (1.0f - v), (1.0f - u) * v, u * v};
    float raise = 0.0f, cover = 0.0f;
    for (uint32_t k = 0; k < 4; k++) {
        if (!corners[k]) continue;
        const float level = water->lakes.items[bb_mark_lake(corners[k])].level;
        if (bb_mark_is_wet(corners[k])) {
            cover += weights[k];
            at->surface = BB_MAX(at->surface, level);
        } else {
            raise += weights[k] * BB_MAX(level - at->height, 0.0f);
        }
    }
    /* A river builds no bank or bed out into a lake. */
    if (cover > 0.0f && at->height > at->ground) at->height -= (at->height - at->ground) * ease(2.0f * cover);
    if (raise > 0.0f) at->height += raise * ease(2.0f * at->edge);
    at->bed = BB_MAX(at->bed, ease(1.5f * cover));
}

static void store_sample(const carver *work, uint32_t i, sample at) {
    const bb_carve_planes *planes = work->planes;
    const uint32_t element = work->elements[i];
    if (planes->heights) planes->heights[element] = at.height;
    if (planes->carved) at.height = planes->carved[element];
    if (planes->beds) planes->beds[element] = at.bed;
    if (at.surface <= at.height) return;
    if (planes->surfaces) planes->surfaces[element] = BB_MAX(planes->surfaces[element], at.surface);
    if (at.edge >= 0.0f) return;
    if (planes->flow_x) planes->flow_x[element] = work->block.flow_x[i] + 0.0f;
    if (planes->flow_z) planes->flow_z[element] = work->block.flow_z[i] + 0.0f;
}

/* The block has its positions and elements. */
static void carve_block(carver *work, const bb_water_tile *tile) {
    const bb_water *water = work->water;
    const bb_carve_planes *planes = work->planes;
    bb_carve_block *block = &work->block;
    const bb_lake_marks *marks = tile->marks ? &water->marks[tile->marks - 1] : NULL;
    const uint32_t segment_count = tile[1].first_segment - tile->first_segment;
    if (segment_count == 0 && marks && !marks->has_shore && !planes->surfaces && !planes->beds) return;

    for (uint32_t i = 0; i < block->count; i++)
        block->heights[i] = planes->heights ? planes->heights[work->elements[i]] : 0.0f;
    for (uint32_t i = block->count; i % BB_MAX_LANES != 0; i++)
        block->x[i] = block->x[0], block->z[i] = block->z[0], block->heights[i] = block->heights[0];
    const bool has_river = segment_count > 0 &&
                           work->kernels->rivers(water, planes->carved ? BB_REACH_ANY : work->reach,
                                                 water->segments + tile->first_segment, segment_count, block);
    if (!has_river && !marks) return;

    const float fade = water->shape.edge_fade;
    const bool is_fading = bb_edge_strength(&water->land, fade, block->corner_x, block->corner_z) < 1.0f ||
                           bb_edge_strength(&water->land, fade, block->corner_x + BB_WATER_TILE,
                                            block->corner_z + BB_WATER_TILE) < 1.0f;
    if (planes->heights && !marks && !is_fading && !planes->beds && !planes->surfaces && !planes->flow_x &&
        !planes->flow_z) {
        for (uint32_t i = 0; i < block->count; i++) planes->heights[work->elements[i]] = block->heights[i];
        return;
    }
    for (uint32_t i = 0; i < block->count; i++) {
        const float ground = planes->heights ? planes->heights[work->elements[i]] : 0.0f;
        sample at = {ground, block->heights[i], -FLT_MAX, 0.0f, has_river ? block->edges[i] : BB_FAR_EDGE};
        if (at.edge < 0.0f) at.surface = block->surfaces[i];
        if (has_river) at.bed = ease(block->beds[i]);
        if (marks) add_lake(water, marks, block->x[i], block->z[i], &at);
        const float strength = is_fading ? bb_edge_strength(&water->land, fade, block->corner_x + block->x[i],
                                                            block->corner_z + block->z[i])
                                         : 1.0f;
        if (strength < 1.0f) {
            at.height = ground + (at.height - ground) * strength;
            at.bed *= strength;
        }
        store_sample(work, i, at);
    }
}

static void begin_block(carver *work, uint32_t tile_x, uint32_t tile_z) {
    work->block.corner_x = tile_x * BB_WATER_TILE;
    work->block.corner_z = tile_z * BB_WATER_TILE;
    work->block.count = 0;
}

static void add_sample(carver *work, double x, double z, size_t element) {
    bb_carve_block *block = &work->block;
    block->x[block->count] = (float)(x - block->corner_x);
    block->z[block->count] = (float)(z - block->corner_z);
    work->elements[block->count++] = (uint32_t)element;
}

/* Columns or rows that share a tile. */
typedef struct run {
    uint32_t first, count, tile;
    double cells[BB_WATER_TILE];
} run;

static void next_run(const carver *work, double (*cell_of)(const carver *, double), const double *coordinates,
                     uint32_t count, run *it) {
    it->first += it->count;
    for (it->count = 0; it->count < BB_WATER_TILE && it->first + it->count < count; it->count++) {
        const double cell = it->cells[it->count] = cell_of(work, coordinates[it->first + it->count]);
        if (it->count > 0 && tile_of(cell) != it->tile) break;
        it->tile = tile_of(cell);
    }
}

static void carve_grid(carver *work, const bb_carve_samples *grid) {
    const bb_water *water = work->water;
    if (!bb_water_reaches(
            water, (bb_area){grid->x[0], grid->z[0], grid->x[grid->width - 1], grid->z[grid->height - 1]},
            work->reach))
        return;
    for (run rows = {0}; next_run(work, cell_z, grid->z, grid->height, &rows), rows.count > 0;) {
        const bb_area strip = {grid->x[0], grid->z[rows.first], grid->x[grid->width - 1],
                               grid->z[rows.first + rows.count - 1]};
        if (rows.tile == BB_WATER_NONE || !bb_water_reaches(water, strip, work->reach)) continue;
        for (run columns = {0}; next_run(work, cell_x, grid->x, grid->width, &columns), columns.count > 0;) {
            if (columns.tile == BB_WATER_NONE) continue;
            const bb_water_tile *tile = &water->tiles[rows.tile * water->tiles_x + columns.tile];
            if (!is_reached(work, tile, columns.cells[0], rows.cells[0], columns.cells[columns.count - 1],
                            rows.cells[rows.count - 1]))
                continue;
            begin_block(work, columns.tile, rows.tile);
            for (uint32_t j = 0; j < rows.count; j++)
                for (uint32_t i = 0; i < columns.count; i++)
                    add_sample(work, columns.cells[i], rows.cells[j],
                               (rows.first + j) * grid->pitch + columns.first + i);
            carve_block(work, tile);
        }
    }
}

static void carve_points(carver *work, const bb_carve_samples *points) {
    const bb_water_tile *open = NULL;
    for (uint32_t i = 0; i < points->width; i++) {
        const double x = cell_x(work, points->x[i]), z = cell_z(work, points->z[i]);
        if (x < 0.0 || z < 0.0) continue;
        const bb_water_tile *tile = &work->water->tiles[tile_of(z) * work->water->tiles_x + tile_of(x)];
        if (!is_reached(work, tile, x, z, x, z)) continue;
        if (tile != open || work->block.count == BB_CARVE_BLOCK) {
            if (open) carve_block(work, open);
            begin_block(work, tile_of(x), tile_of(z));
            open = tile;
        }
        add_sample(work, x, z, i);
    }
    if (open) carve_block(work, open);
}

void bb_carve(const bb_water *water, uint32_t isa, const bb_carve_samples *samples,
              const bb_carve_planes *planes) {
    carver work;
    work.water = water;
    work.kernels = BB_KERNELS_FOR(bb_carve_kernels, isa);
    work.planes = planes;
    work.reach = planes->heights ? BB_REACH_ANY : BB_REACH_BED;
    work.cells_per_unit = 1.0 / water->land.step;
    for (uint32_t i = 0; water->erosion && planes->heights && i < samples->width; i++)
        erode_column(&work, cell_x(&work, samples->x[i]), samples->z + (samples->is_grid ? 0 : i),
                     samples->height, samples->pitch, planes->heights + i);
    (samples->is_grid ? carve_grid : carve_points)(&work, samples);
}

/* The cells that a range of coordinates touches. False if it misses the region. */
static bool cells_across(double low, double high, double origin, double step, uint32_t count,
                         int32_t cells[2]) {
    const double first = (low - origin) * (1.0 / step), last = (high - origin) * (1.0 / step),
                 end = count - 1;
    if (last < -EDGE_SLACK || first > end + EDGE_SLACK) return false;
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
    for (int32_t z = zs[0] / BB_WATER_TILE * BB_WATER_TILE; z <= zs[1]; z += BB_WATER_TILE) {
        const bb_water_tile *row = water->tiles + (size_t)(z / BB_WATER_TILE) * water->tiles_x;
        for (int32_t x = xs[0] / BB_WATER_TILE * BB_WATER_TILE; x <= xs[1]; x += BB_WATER_TILE) {
            const uint64_t cells = row[x / BB_WATER_TILE].cells[kind];
            if (cells && cells & bb_cell_bits(xs[0] - x, zs[0] - z, xs[1] - x, zs[1] - z)) return true;
        }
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
