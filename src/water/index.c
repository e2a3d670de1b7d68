/* Turns splines into polylines, and lists for each tile the segments and lakes that reach it. */
#include "water/result.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { NODES_PER_SPAN = 2, SLOWING_NODES = 8 };

static uint32_t node_count(const bb_river *river) { return (river->point_count - 1) * NODES_PER_SPAN + 1; }

static bb_river_node node_at(const bb_land *land, const bb_river_point *point) {
    return (bb_river_node){.x = (point->x - land->origin_x) / land->step,
                           .z = (point->z - land->origin_z) / land->step,
                           .surface = point->surface,
                           .depth = point->depth,
                           .bank_height = point->bank_height,
                           .half_width = (float)(0.5 * point->width / land->step) + BB_SHORE_WANDER,
                           .bank_width = (float)(point->bank_width / land->step)};
}

/* The speed follows Chezy's law, with a floor so that level reaches still move. It dies away in a lake or the
 * sea. */
static void set_currents(const bb_land *land, const bb_river *river, bb_river_node *nodes, uint32_t count) {
    const bool ends_still = river->end == BB_RIVER_END_SEA || river->end == BB_RIVER_END_LAKE;
    for (uint32_t i = 0; i < count; i++) {
        const bb_river_node *before = &nodes[i - (i > 0)], *after = &nodes[i + (i + 1 < count)];
        const double dx = after->x - before->x, dz = after->z - before->z;
        const double length = sqrt(dx * dx + dz * dz) + 1e-9;
        const double slope = ((double)before->surface - after->surface) / (length * land->step);
        const uint32_t from_still = BB_MIN(river->source_lake != BB_WATER_NONE ? 2 * i : SLOWING_NODES,
                                           ends_still ? count - 1 - i : SLOWING_NODES);
        const double share = (BB_MIN(from_still, SLOWING_NODES) + 0.1) / (SLOWING_NODES + 0.1);
        const double speed = share * (0.6 + 5.0 * sqrt(nodes[i].depth * BB_MIN(BB_MAX(slope, 0.0), 1.0)));
        nodes[i].gravel = river->end == BB_RIVER_END_SEA
                              ? (float)BB_MIN(count - 1 - i, SLOWING_NODES + 2) / (SLOWING_NODES + 2)
                              : 1.0f;
        nodes[i].across_x = (float)(-dz / length);
        nodes[i].across_z = (float)(dx / length);
        nodes[i].flow_x = (float)(dx / length * speed);
        nodes[i].flow_z = (float)(dz / length * speed);
    }
}

static bb_result make_nodes(const bb_task *task, bb_water *water) {
    bb_river_node *nodes = water->nodes =
        bb_allocate(&task->allocator, water->points.count, NODES_PER_SPAN * sizeof *nodes);
    if (!nodes) return BB_OUT_OF_MEMORY(task->error);
    for (uint32_t r = 0; r < water->rivers.count; r++) {
        const bb_river *river = &water->rivers.items[r];
        const uint32_t count = node_count(river);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t span = BB_MIN(i / NODES_PER_SPAN, river->point_count - 2);
            const bb_river_point point =
                bb_spline_at(water->points.items + river->first_point, river->point_count, span,
                             (double)(i - span * NODES_PER_SPAN) / NODES_PER_SPAN);
            nodes[i] = node_at(&water->land, &point);
        }
        set_currents(&water->land, river, nodes, count);
        nodes[0].is_first = nodes[count - 1].is_last = true;
        nodes[count - 1].is_open_end = river->end != BB_RIVER_END_RIVER && river->end != BB_RIVER_END_EDGE;
        nodes += count;
    }
    return BB_OK;
}

typedef struct tile_range {
    uint32_t first, last;
} tile_range;

static uint32_t tile_at(double cell, uint32_t tile_count) {
    return cell <= 0.0 ? 0 : BB_MIN((uint32_t)cell / BB_WATER_TILE, tile_count - 1);
}

static tile_range tiles_between(double a, double b, double margin, uint32_t tile_count) {
    return (tile_range){tile_at(BB_MIN(a, b) - margin, tile_count),
                        tile_at(BB_MAX(a, b) + margin, tile_count)};
}

static uint64_t cells_near(const bb_river_node *a, double reach, uint32_t tile_x, uint32_t tile_z) {
    /* Counting from well before the tile makes conversion round down. */
    enum { BIAS = 256 };
    const double x = BIAS - (double)tile_x * BB_WATER_TILE, z = BIAS - (double)tile_z * BB_WATER_TILE;
    return bb_cell_bits((int32_t)(BB_MIN(a[0].x, a[1].x) - reach + x) - BIAS,
                        (int32_t)(BB_MIN(a[0].z, a[1].z) - reach + z) - BIAS,
                        (int32_t)(BB_MAX(a[0].x, a[1].x) + reach + x) - BIAS,
                        (int32_t)(BB_MAX(a[0].z, a[1].z) + reach + z) - BIAS);
}

/* Counts the segment in its tiles or, once there is a list, enters it from the back. */
static uint64_t enter_segment(bb_water *water, uint32_t segment) {
    const bb_river_node *a = &water->nodes[segment], *b = a + 1;
    const double half_width = BB_MAX(a->half_width, b->half_width) + 0.01,
                 reach = half_width + BB_MAX(a->bank_width, b->bank_width);
    const tile_range xs = tiles_between(a->x, b->x, reach, water->tiles_x);
    const tile_range zs = tiles_between(a->z, b->z, reach, water->tiles_z);
    for (uint32_t z = zs.first; z <= zs.last; z++)
        for (uint32_t x = xs.first; x <= xs.last; x++) {
            bb_water_tile *tile = &water->tiles[z * water->tiles_x + x];
            if (water->segments) {
                water->segments[--tile->first_segment] = segment;
                continue;
            }
            tile->first_segment++;
            tile->cells[BB_REACH_ANY] |= cells_near(a, reach, x, z);
            tile->cells[BB_REACH_BED] |= cells_near(a, half_width + BB_BED_MARGIN, x, z);
        }
    return (uint64_t)(xs.last - xs.first + 1) * (zs.last - zs.first + 1);
}

static uint64_t enter_segments(bb_water *water) {
    uint64_t entries = 0;
    uint32_t end = 0;
    for (uint32_t r = 0; r < water->rivers.count; r++) end += node_count(&water->rivers.items[r]);
    for (uint32_t r = water->rivers.count; r-- > 0;) {
        const uint32_t first = end - node_count(&water->rivers.items[r]);
        for (uint32_t segment = end - 1; segment-- > first;) entries += enter_segment(water, segment);
        end = first;
    }
    return entries;
}

static bb_result index_rivers(const bb_task *task, bb_water *water) {
    const uint64_t entries = enter_segments(water);
    if (entries > UINT32_MAX) return BB_FAIL(task->error, BB_ERROR_LIMIT, "the rivers are too many to index");
    for (uint32_t i = 0; i < water->tiles_x * water->tiles_z; i++)
        water->tiles[i + 1].first_segment += water->tiles[i].first_segment;
    water->segments = bb_allocate(&task->allocator, (size_t)entries, sizeof *water->segments);
    if (!water->segments) return BB_OUT_OF_MEMORY(task->error);
    enter_segments(water);
    return BB_OK;
}

/* Water beats shore, and of two shores the higher lake's is the one that must hold. */
static bool outranks(const bb_water *water, uint32_t mark, uint32_t old) {
    if (old == 0 || bb_mark_is_wet(mark)) return true;
    return old != mark && !bb_mark_is_wet(old) &&
           water->lakes.items[bb_mark_lake(mark)].level > water->lakes.items[bb_mark_lake(old)].level;
}

/* Marks a span and its shore in one tile, whose first vertex is (left, top). */
static void paint_span(const bb_water *water, const bb_lake_span *span, int32_t left, int32_t top,
                       bb_water_tile *tile) {
    bb_lake_marks *marks = &water->marks[tile->marks - 1];
    const int32_t first = (int32_t)(span->first_cell % water->land.count_x) - left;
    const int32_t row = (int32_t)(span->first_cell / water->land.count_x) - top,
                  end = first + (int32_t)span->count;
    tile->cells[BB_REACH_ANY] |= bb_cell_bits(first - 2, row - 2, end, row + 1);
    tile->cells[BB_REACH_BED] |= bb_cell_bits(first - 1, row - 1, end - 1, row);
    for (int32_t j = BB_MAX(row - 1, 0); j <= BB_MIN(row + 1, BB_WATER_TILE); j++)
        for (int32_t i = BB_MAX(first - 1, 0); i <= BB_MIN(end, BB_WATER_TILE); i++) {
            const uint32_t mark = (span->lake + 1) * 2 + (j == row && i >= first && i < end);
            if (outranks(water, mark, marks->of[j * BB_MARKS_SIDE + i]))
                marks->of[j * BB_MARKS_SIDE + i] = mark;
        }
}

/* Numbers the tiles that lakes reach or, once they have marks, paints them. Returns how many are new. */
static uint32_t enter_spans(bb_water *water) {
    uint32_t count = 0;
    for (uint32_t s = 0; s < water->spans.count; s++) {
        const bb_lake_span *span = &water->spans.items[s];
        const uint32_t first = span->first_cell % water->land.count_x,
                       row = span->first_cell / water->land.count_x;
        const tile_range xs = tiles_between(first, first + span->count - 1, 1.5, water->tiles_x);
        const tile_range zs = tiles_between(row, row, 1.5, water->tiles_z);
        for (uint32_t z = zs.first; z <= zs.last; z++)
            for (uint32_t x = xs.first; x <= xs.last; x++) {
                bb_water_tile *tile = &water->tiles[z * water->tiles_x + x];
                if (!tile->marks) tile->marks = ++count;
                if (water->marks)
                    paint_span(water, span, (int32_t)(x * BB_WATER_TILE), (int32_t)(z * BB_WATER_TILE), tile);
            }
    }
    return count;
}

static void sum_up_marks(bb_lake_marks *marks) {
    uint32_t any = 0, all = UINT32_MAX, all_marked = UINT32_MAX;
    for (size_t i = 0; i < BB_COUNT_OF(marks->of); i++) {
        const uint32_t mark = marks->of[i];
        any |= mark, all &= mark, all_marked &= mark | (0u - (mark == 0));
    }
    marks->only_lake = any / 2 == all_marked / 2 ? bb_mark_lake(any) : BB_WATER_NONE;
    marks->has_shore = !bb_mark_is_wet(all_marked);
    marks->is_open = all == any && bb_mark_is_wet(all);
}

static bb_result index_lakes(const bb_task *task, bb_water *water) {
    const uint32_t count = enter_spans(water);
    water->marks = bb_allocate(&task->allocator, count, sizeof *water->marks);
    if (!water->marks) return BB_OUT_OF_MEMORY(task->error);
    memset(water->marks, 0, count * sizeof *water->marks);
    enter_spans(water);
    for (uint32_t i = 0; i < count; i++) sum_up_marks(&water->marks[i]);
    return BB_OK;
}

static void measure_reach(bb_water *water) {
    float lowest = FLT_MAX, highest = -FLT_MAX, deepest = 0.0f, range[2] = {0};
    for (uint32_t r = 0; r < water->rivers.count; r++) {
        const bb_river_point *points = water->points.items + water->rivers.items[r].first_point;
        for (uint32_t i = 1; i < water->rivers.items[r].point_count; i++) {
            const float fall = points[i - 1].surface - points[i].surface;
            lowest = BB_MIN(lowest, points[i].surface - fall);
            highest = BB_MAX(highest, points[i - 1].surface + fall + water->shape.bank_height);
            deepest = BB_MAX(deepest, points[i].depth);
        }
    }
    for (uint32_t i = 0; i < water->lakes.count; i++) highest = BB_MAX(highest, water->lakes.items[i].level);
    water->lowest = lowest - deepest;
    water->highest = highest;
    if (water->erosion)
        bb_grid_kernels_for(water->isa, water->land.count)->measure(water->erosion, water->land.count, range);
    /* Cubic interpolation overshoots by less than 0.3 of the range. */
    water->least_erosion = BB_MIN(range[0] - 0.3f * (range[1] - range[0]), 0.0f);
    water->most_erosion = BB_MAX(range[1] + 0.3f * (range[1] - range[0]), 0.0f);
}

bb_result bb_water_finish(const bb_task *task, bb_water *water) {
    water->tiles_x = (water->land.count_x - 1) / BB_WATER_TILE + 1;
    water->tiles_z = (water->land.count_z - 1) / BB_WATER_TILE + 1;
    const size_t tile_count = (size_t)water->tiles_x * water->tiles_z + 1;
    water->tiles = bb_allocate(&task->allocator, tile_count, sizeof *water->tiles);
    if (!water->tiles) return BB_OUT_OF_MEMORY(task->error);
    memset(water->tiles, 0, tile_count * sizeof *water->tiles);
    BB_TRY(make_nodes(task, water));
    BB_TRY(index_rivers(task, water));
    BB_TRY(bb_report(task, 0.5f));
    BB_TRY(index_lakes(task, water));
    measure_reach(water);
    return bb_report(task, 1.0f);
}
