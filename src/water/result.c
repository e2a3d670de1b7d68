#include "water/result.h"

bb_result bb_water_begin(const bb_task *task, const bb_height_grid *region, bb_water **water) {
    bb_height_grid shape = *region;
    shape.heights = NULL;
    bb_land land;
    BB_TRY(bb_check_land_shape(&shape, &land, task->error));
    shape.step = land.step;
    bb_water *made = bb_allocate(&task->allocator, 1, sizeof *made);
    if (!made) return BB_OUT_OF_MEMORY(task->error);
    *made = (bb_water){.allocator = task->allocator, .isa = task->isa, .region = shape, .land = land};
    bb_ref_init(&made->references);
    *water = made;
    return BB_OK;
}

void bb_water_destroy(bb_water *water) {
    if (!water || !bb_ref_drop(&water->references)) return;
    void *const parts[] = {water->rivers.items,
                           water->points.items,
                           water->lakes.items,
                           water->spans.items,
                           water->erosion,
                           water->nodes,
                           water->tiles,
                           water->segments,
                           water->marks.items,
                           water->pages,
                           water};
    for (size_t i = 0; i < BB_COUNT_OF(parts); i++) bb_release(&water->allocator, parts[i]);
}

const char *bb_river_end_name(uint32_t end) {
    static const char *const names[BB_RIVER_END_COUNT] = {"sea",  "lake",       "river",   "drain",
                                                          "edge", "stagnation", "boxed_in"};
    return end < BB_RIVER_END_COUNT ? names[end] : NULL;
}

const bb_river *bb_get_rivers(const bb_water *water, uint32_t *count) {
    if (count) *count = water ? water->rivers.count : 0;
    return water ? water->rivers.items : NULL;
}

const bb_river_point *bb_get_river_points(const bb_water *water, uint32_t *count) {
    if (count) *count = water ? water->points.count : 0;
    return water ? water->points.items : NULL;
}

const bb_lake *bb_get_lakes(const bb_water *water, uint32_t *count) {
    if (count) *count = water ? water->lakes.count : 0;
    return water ? water->lakes.items : NULL;
}

bb_result bb_get_water_region(const bb_water *water, bb_height_grid *region, bb_error *error) {
    BB_REQUIRE(water, error);
    BB_REQUIRE(region, error);
    *region = water->region;
    return BB_OK;
}

static double catmull_rom(double before, double from, double to, double after, double t) {
    const double span = to - from, leaving = 0.5 * (to - before), arriving = 0.5 * (after - from);
    return from + t * (leaving +
                       t * (3.0 * span - 2.0 * leaving - arriving + t * (leaving + arriving - 2.0 * span)));
}

static float between(float from, float to, double t) { return (float)(from + ((double)to - from) * t); }

/* Only the course is cubic. The rest is linear, so that it cannot overshoot and run uphill. */
bb_river_point bb_spline_at(const bb_river_point *points, uint32_t count, uint32_t span, double t) {
    const bb_river_point *a = points + span, *b = a + 1;
    if (t == 0.0 || t == 1.0) return t == 0.0 ? *a : *b;
    const bool is_first = span == 0, is_last = span + 2 == count;
    return (bb_river_point){.x = catmull_rom(is_first ? 2.0 * a->x - b->x : a[-1].x, a->x, b->x,
                                             is_last ? 2.0 * b->x - a->x : b[1].x, t),
                            .z = catmull_rom(is_first ? 2.0 * a->z - b->z : a[-1].z, a->z, b->z,
                                             is_last ? 2.0 * b->z - a->z : b[1].z, t),
                            .surface = between(a->surface, b->surface, t),
                            .width = between(a->width, b->width, t),
                            .depth = between(a->depth, b->depth, t),
                            .flow = between(a->flow, b->flow, t),
                            .bank_height = between(a->bank_height, b->bank_height, t),
                            .bank_width = between(a->bank_width, b->bank_width, t)};
}

bb_result bb_evaluate_river(const bb_water *water, uint32_t river, double position, bb_river_point *point,
                            bb_error *error) {
    BB_REQUIRE(water, error);
    BB_REQUIRE(point, error);
    BB_TRY(bb_check_index("river", river, water->rivers.count, error));
    const bb_river *course = &water->rivers.items[river];
    BB_TRY(bb_check_range("position", position, 0, course->point_count - 1, error));
    const uint32_t span = BB_MIN((uint32_t)position, course->point_count - 2);
    *point =
        bb_spline_at(water->points.items + course->first_point, course->point_count, span, position - span);
    return BB_OK;
}
