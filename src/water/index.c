/* Lists for each tile the segments and lakes that reach it. */
#include "water/result.h"

#include <float.h>
#include <string.h>

typedef struct tile_range {
    uint32_t first, last;
} tile_range;

typedef struct tile_box {
    tile_range xs, zs;
} tile_box;

/* Cells, which may run past the region. */
typedef struct cell_box {
    int32_t min_x, min_z, max_x, max_z;
} cell_box;

BB_INLINE tile_range tiles_between(int32_t first, int32_t last, uint32_t tile_count) {
    return (tile_range){BB_MIN((uint32_t)BB_MAX(first, 0) / BB_WATER_TILE, tile_count - 1),
                        BB_MIN((uint32_t)BB_MAX(last, 0) / BB_WATER_TILE, tile_count - 1)};
}

BB_INLINE tile_box tiles_over(const bb_water *water, cell_box cells) {
    return (tile_box){tiles_between(cells.min_x, cells.max_x, water->tiles_x),
                      tiles_between(cells.min_z, cells.max_z, water->tiles_z)};
}

BB_INLINE uint64_t bits_in_tile(cell_box cells, uint32_t tile_x, uint32_t tile_z) {
    const int32_t x = (int32_t)tile_x * BB_WATER_TILE, z = (int32_t)tile_z * BB_WATER_TILE;
    return bb_cell_bits(cells.min_x - x, cells.min_z - z, cells.max_x - x, cells.max_z - z);
}

BB_INLINE cell_box cells_of_segment(const bb_river_node *a, bb_reach kind) {
    /* Counting from well before the region makes conversion round down. */
    enum { BIAS = 256 };
    const double reach = bb_segment_reach(a, kind);
    return (cell_box){(int32_t)(BB_MIN(a[0].x, a[1].x) - reach + BIAS) - BIAS,
                      (int32_t)(BB_MIN(a[0].z, a[1].z) - reach + BIAS) - BIAS,
                      (int32_t)(BB_MAX(a[0].x, a[1].x) + reach + BIAS) - BIAS,
                      (int32_t)(BB_MAX(a[0].z, a[1].z) + reach + BIAS) - BIAS};
}

/* The squares that have a corner under its water or, for BB_REACH_ANY, on its shore. */
BB_INLINE cell_box cells_of_span(const bb_water *water, const bb_lake_span *span, bb_reach kind) {
    const int32_t x = (int32_t)(span->first_cell % water->land.count_x),
                  z = (int32_t)(span->first_cell / water->land.count_x);
    const int32_t shore = kind == BB_REACH_ANY;
    return (cell_box){x - 1 - shore, z - 1 - shore, x + (int32_t)span->count - 1 + shore, z + shore};
}

BB_INLINE tile_box tiles_of_span(const bb_water *water, const bb_lake_span *span) {
    return tiles_over(water, cells_of_span(water, span, BB_REACH_ANY));
}

/* Returns the number of tiles that the pages then take. */
static uint32_t claim_pages(bb_water *water, tile_box box, uint32_t tile_count) {
    for (uint32_t z = box.zs.first / BB_PAGE_SIDE; z <= box.zs.last / BB_PAGE_SIDE; z++)
        for (uint32_t x = box.xs.first / BB_PAGE_SIDE; x <= box.xs.last / BB_PAGE_SIDE; x++) {
            uint32_t *page = &water->pages[z * water->pages_x + x];
            if (*page) continue;
            *page = tile_count;
            tile_count += BB_PAGE_TILES;
        }
    return tile_count;
}

static void *allocate_zeros(const bb_task *task, size_t count, size_t item_size) {
    void *items = bb_allocate(&task->allocator, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

/* Gives the number of tiles, after which comes one more. */
static bb_result make_tiles(const bb_task *task, bb_water *water, uint32_t node_count, uint32_t *tile_count) {
    water->tiles_x = (water->land.count_x - 1) / BB_WATER_TILE + 1;
    water->tiles_z = (water->land.count_z - 1) / BB_WATER_TILE + 1;
    water->pages_x = (water->tiles_x - 1) / BB_PAGE_SIDE + 1;
    const size_t pages_z = (water->tiles_z - 1) / BB_PAGE_SIDE + 1;
    water->pages = allocate_zeros(task, water->pages_x * pages_z, sizeof *water->pages);
    if (!water->pages) return BB_OUT_OF_MEMORY(task->error);
    uint32_t count = BB_PAGE_TILES;
    for (const bb_river_node *a = water->nodes; a < water->nodes + node_count; a++)
        if (!a->is_last)
            count = claim_pages(water, tiles_over(water, cells_of_segment(a, BB_REACH_ANY)), count);
    for (uint32_t s = 0; s < water->spans.count; s++)
        count = claim_pages(water, tiles_of_span(water, &water->spans.items[s]), count);
    water->tiles = allocate_zeros(task, (size_t)count + 1, sizeof *water->tiles);
    *tile_count = count;
    return water->tiles ? BB_OK : BB_OUT_OF_MEMORY(task->error);
}

/* Counts the segment in its tiles or, once there is a list, enters it from the back. */
static uint64_t enter_segment(bb_water *water, uint32_t segment) {
    const cell_box any = cells_of_segment(&water->nodes[segment], BB_REACH_ANY);
    const cell_box bed = cells_of_segment(&water->nodes[segment], BB_REACH_BED);
    const tile_box box = tiles_over(water, any);
    for (uint32_t z = box.zs.first; z <= box.zs.last; z++)
        for (uint32_t x = box.xs.first; x <= box.xs.last; x++) {
            bb_water_tile *tile = bb_tile_at(water, x, z);
            if (water->segments) {
                water->segments[--tile->first_segment] = segment;
                continue;
            }
            tile->first_segment++;
            tile->cells[BB_REACH_ANY] |= bits_in_tile(any, x, z);
            tile->cells[BB_REACH_BED] |= bits_in_tile(bed, x, z);
        }
    return (uint64_t)(box.xs.last - box.xs.first + 1) * (box.zs.last - box.zs.first + 1);
}

static uint64_t enter_segments(bb_water *water, uint32_t node_count) {
    uint64_t entries = 0;
    for (uint32_t node = node_count; node-- > 0;)
        if (!water->nodes[node].is_last) entries += enter_segment(water, node);
    return entries;
}

static bb_result index_rivers(const bb_task *task, bb_water *water, uint32_t node_count,
                              uint32_t tile_count) {
    const uint64_t entries = enter_segments(water, node_count);
    if (entries > UINT32_MAX) return BB_FAIL(task->error, BB_ERROR_LIMIT, "the rivers are too many to index");
    for (uint32_t i = 0; i < tile_count; i++)
        water->tiles[i + 1].first_segment += water->tiles[i].first_segment;
    water->segments = bb_allocate(&task->allocator, (size_t)entries, sizeof *water->segments);
    if (!water->segments) return BB_OUT_OF_MEMORY(task->error);
    enter_segments(water, node_count);
    return BB_OK;
}

/* Water beats shore, and of two shores the higher lake's is the one that must hold. */
static uint32_t with_shore(const bb_water *water, uint32_t old, uint32_t shore) {
    const uint32_t mark = old | (shore & (0u - (old == 0)));
    if (!((mark != shore) & !bb_mark_is_wet(mark))) return mark;
    return water->lakes.items[bb_mark_lake(shore)].level > water->lakes.items[bb_mark_lake(old)].level ? shore
                                                                                                       : old;
}

/* Marks a span and its shore in one tile, from whose first vertex it lies at `row`, and from `first` to
 * `end`. */
static void paint_span(const bb_water *water, uint32_t lake, int32_t row, int32_t first, int32_t end,
                       bb_lake_marks *marks) {
    const uint32_t shore = (lake + 1) * 2;
    const int32_t left = BB_MAX(first - 1, 0), right = BB_MIN(end, BB_WATER_TILE);
    for (int32_t j = BB_MAX(row - 1, 0); j <= BB_MIN(row + 1, BB_WATER_TILE) && left <= right; j++) {
        uint32_t *line = marks->of + j * BB_MARKS_SIDE;
        if (j != row) {
            for (int32_t i = left; i <= right; i++) line[i] = with_shore(water, line[i], shore);
            continue;
        }
        const uint32_t ends[] = {with_shore(water, line[left], shore), with_shore(water, line[right], shore)};
        for (int32_t i = left; i <= right; i++) line[i] = shore + 1;
        if (left < first) line[left] = ends[0];
        if (right == end) line[right] = ends[1];
    }
}

/* Paints a span into its tiles of row z, whose marks are in `marks` for now. */
static void enter_span(bb_water *water, const bb_lake_span *span, tile_range xs, uint32_t z,
                       bb_lake_marks *marks) {
    const int32_t row = (int32_t)(span->first_cell / water->land.count_x) - (int32_t)z * BB_WATER_TILE;
    const cell_box any = cells_of_span(water, span, BB_REACH_ANY),
                   bed = cells_of_span(water, span, BB_REACH_BED);
    const int32_t column = (int32_t)(span->first_cell % water->land.count_x);
    for (uint32_t x = xs.first; x <= xs.last; x++) {
        bb_water_tile *tile = bb_tile_at(water, x, z);
        const int32_t first = column - (int32_t)x * BB_WATER_TILE;
        if (!tile->marks) marks[x] = (bb_lake_marks){0};
        tile->marks = 1;
        tile->cells[BB_REACH_ANY] |= bits_in_tile(any, x, z);
        tile->cells[BB_REACH_BED] |= bits_in_tile(bed, x, z);
        paint_span(water, span->lake, row, first, first + (int32_t)span->count, &marks[x]);
    }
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

/* A tile shares the marks of the one before where it can, as in open water. */
static bb_result keep_marks(const bb_task *task, bb_water *water, tile_range xs, uint32_t z,
                            bb_lake_marks *marks) {
    for (uint32_t x = xs.first; x <= xs.last; x++) {
        bb_water_tile *tile = bb_tile_at(water, x, z);
        if (!tile->marks) continue;
        const uint32_t count = water->marks.count;
        if (count == 0 || memcmp(water->marks.items[count - 1].of, marks[x].of, sizeof marks->of) != 0) {
            sum_up_marks(&marks[x]);
            BB_APPEND(task, water->marks, marks[x]);
        }
        tile->marks = water->marks.count;
    }
    return BB_OK;
}

/* A row of tiles at a time. `marks` has room for one. */
static bb_result enter_spans(const bb_task *task, bb_water *water, bb_lake_marks *marks) {
    for (uint32_t z = 0, begin = 0; z < water->tiles_z; z++) {
        tile_range painted = {water->tiles_x, 0};
        for (uint32_t s = begin; s < water->spans.count; s++) {
            const tile_box box = tiles_of_span(water, &water->spans.items[s]);
            if (box.zs.first > z) break;
            if (box.zs.last == z) begin = s + 1;
            enter_span(water, &water->spans.items[s], box.xs, z, marks);
            painted = (tile_range){BB_MIN(painted.first, box.xs.first), BB_MAX(painted.last, box.xs.last)};
        }
        BB_TRY(keep_marks(task, water, painted, z, marks));
    }
    return BB_OK;
}

static bb_result index_lakes(const bb_task *task, bb_water *water) {
    if (water->spans.count == 0) return BB_OK;
    bb_lake_marks *row = bb_allocate(&task->allocator, water->tiles_x, sizeof *row);
    if (!row) return BB_OUT_OF_MEMORY(task->error);
    const bb_result result = enter_spans(task, water, row);
    bb_release(&task->allocator, row);
    BB_TRY(result);
    BB_TRIM(task, water->marks);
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
    uint32_t node_count = 0, tile_count = 0;
    BB_TRY(bb_make_nodes(task, water, &node_count));
    BB_TRY(make_tiles(task, water, node_count, &tile_count));
    BB_TRY(index_rivers(task, water, node_count, tile_count));
    BB_TRY(bb_report(task, 0.5f));
    BB_TRY(index_lakes(task, water));
    measure_reach(water);
    return bb_report(task, 1.0f);
}
