/* What must hold of the rivers and the carved ground. */
#include "water/lands.h"
#include "water/textbook.h"

#include <math.h>

/* Ground that can be sampled between its cells, and its water. */
typedef struct scene {
    bb_height_grid grid;
    bb_water_desc desc;
    bb_water *water;
    const bb_river *rivers;
    const bb_river_point *points;
    const bb_lake *lakes;
    uint32_t river_count, point_count, lake_count;
    uint32_t ends[BB_RIVER_END_COUNT];
} scene;

static scene begin_scene(bb_height_grid grid) {
    scene it = {.grid = grid};
    bb_water_defaults(grid.step, &it.desc);
    it.desc.edge_fade = 0;
    return it;
}

static void compute(scene *it) {
    bb_water_destroy(it->water);
    it->water = water_of(&it->grid, &it->desc);
    it->rivers = bb_get_rivers(it->water, &it->river_count);
    it->points = bb_get_river_points(it->water, &it->point_count);
    it->lakes = bb_get_lakes(it->water, &it->lake_count);
    memset(it->ends, 0, sizeof it->ends);
    for (uint32_t r = 0; r < it->river_count; r++) it->ends[it->rivers[r].end]++;
}

static void end_scene(const scene *it) {
    bb_water_destroy(it->water);
    free_land(&it->grid);
}

typedef struct probe {
    float ground, height, depth;
    bool is_inside;
} probe;

static probe probe_at(const scene *it, double x, double z) {
    const bb_height_grid *grid = &it->grid;
    const double u = x / grid->step - (double)grid->first_x, v = z / grid->step - (double)grid->first_z;
    if (u < 0 || v < 0 || u >= grid->count_x - 1 || v >= grid->count_z - 1) return (probe){0};
    const float *near = grid->heights + (size_t)v * grid->count_x + (size_t)u, *far = near + grid->count_x;
    const double a = near[0] + (near[1] - near[0]) * fmod(u, 1), b = far[0] + (far[1] - far[0]) * fmod(u, 1);
    probe result = {.ground = (float)(a + (b - a) * fmod(v, 1)), .is_inside = true};
    const bb_points point = {
        .origin_x = x, .origin_z = z, .count = 1, .positions = (float[3]){0, result.ground, 0}};
    assert_ok(bb_carve_points(it->water, &point,
                              &(bb_carve_output){1, .heights = &result.height, .depths = &result.depth},
                              &test_error));
    return result;
}

static void check_course(const scene *it, const bb_river *river) {
    const bb_river_point *first = it->points + river->first_point, *last = first + river->point_count - 1;
    assert_true(river->point_count >= 2);
    for (const bb_river_point *p = first; p < last; p++) {
        assert_true(p[1].surface <= p->surface && p[1].surface - p[1].depth <= p->surface - p->depth);
        assert_true(p[1].width >= p->width && p[1].flow >= p->flow && p->depth > 0);
        /* It never coils back on itself. */
        for (const bb_river_point *later = p + 12; later <= last; later++)
            assert_that(hypot(later->x - p->x, later->z - p->z) > it->grid.step, "a coil at (%g, %g)", p->x,
                        p->z);
    }
    if (river->source_lake != BB_WATER_NONE)
        assert_true(first->surface == it->lakes[river->source_lake].level);
    if (river->end == BB_RIVER_END_SEA) assert_true(last->surface == it->grid.sea_level);
    if (river->end == BB_RIVER_END_LAKE) assert_true(last->surface == it->lakes[river->end_index].level);
    if (river->end != BB_RIVER_END_RIVER) return;
    const bb_river_point *junction = &it->points[it->rivers[river->end_index].first_point + river->end_point];
    assert_true(last->x == junction->x && last->z == junction->z && last->surface == junction->surface);
    assert_true(junction->depth >= last->depth);
}

/* Whether other water, or another reach of the same river, is so close that this one has no bank of its own.
 */
static bool is_crowded(const scene *it, const bb_river_point *point) {
    for (const bb_river *river = it->rivers; river < it->rivers + it->river_count; river++) {
        const bb_river_point *first = it->points + river->first_point, *end = first + river->point_count;
        for (const bb_river_point *other = first; other < end; other++) {
            const double reach = (point->width + other->width) / 2 + 2 * it->grid.step;
            if (fabs(other->x - point->x) > reach || fabs(other->z - point->z) > reach) continue;
            if (other->bank_height == 0 || point < first || point >= end) return true;
        }
    }
    return false;
}

static void check_section(const scene *it, uint32_t river, uint32_t index) {
    const bb_river_point *p = &it->points[it->rivers[river].first_point + index];
    const probe middle = probe_at(it, p->x, p->z);
    if (!middle.is_inside) return;
    assert_that(middle.depth > 0.9f * p->depth && middle.height < p->surface, "dry at (%g, %g)", p->x, p->z);
    const double fall = p[-1].surface - p[1].surface, length = hypot(p[1].x - p[-1].x, p[1].z - p[-1].z);
    const double reach = p->width / 2 + 0.75 * it->grid.step;
    for (int side = -1; side <= 1; side += 2) {
        const probe bank = probe_at(it, p->x + side * reach * (p[-1].z - p[1].z) / length,
                                    p->z + side * reach * (p[1].x - p[-1].x) / length);
        /* On a steep bend the water beside the bank is a little upstream or downstream of the point. */
        const bool holds = bank.height + bank.depth > p->surface - 0.25 * fall && bank.depth == 0;
        assert_that(holds || !bank.is_inside || is_crowded(it, p), "seed %d: no bank at (%g, %g)",
                    (int)it->desc.seed, p->x, p->z);
    }
}

/* Along the spline the carved bed only falls, and by no more than the ground does plus a gentle ramp. */
static void check_bed(const scene *it, uint32_t river) {
    probe before = {0};
    for (uint32_t i = 0; i <= 3 * (it->rivers[river].point_count - 1); i++) {
        bb_river_point p;
        assert_ok(bb_evaluate_river(it->water, river, i / 3.0, &p, &test_error));
        const probe here = probe_at(it, p.x, p.z);
        if (before.is_inside && here.is_inside && here.height > before.height + 0.01f * p.depth)
            assert_that(is_crowded(it, &it->points[it->rivers[river].first_point + i / 3]),
                        "the bed rises by %g at (%g, %g)", here.height - before.height, p.x, p.z);
        before = here;
    }
    const bb_river_point *points = it->points + it->rivers[river].first_point;
    for (uint32_t i = 2; i + 1 < it->rivers[river].point_count; i++) {
        const probe from = probe_at(it, points[i].x, points[i].z),
                    to = probe_at(it, points[i + 1].x, points[i + 1].z);
        const double most = fmax(from.ground - to.ground, 0) +
                            0.06 * hypot(points[i + 1].x - points[i].x, points[i + 1].z - points[i].z);
        assert_that(!from.is_inside || !to.is_inside ||
                        points[i].surface - points[i + 1].surface <=
                            most + 0.5 * it->desc.channel.rim_cut + 1e-3,
                    "a step at (%g, %g)", points[i].x, points[i].z);
    }
}

static bool *cells_near_rivers(const scene *it) {
    const bb_height_grid *grid = &it->grid;
    bool *is_near = test_allocate(cells_of(grid), sizeof *is_near);
    for (const bb_river_point *p = it->points; p && p < it->points + it->point_count; p++) {
        const int64_t reach = (int64_t)((p->width / 2 + p->bank_width) / grid->step) + 2;
        const int64_t x = llround(p->x / grid->step) - grid->first_x,
                      z = llround(p->z / grid->step) - grid->first_z;
        for (int64_t j = BB_MAX(z - reach, 0); j <= BB_MIN(z + reach, grid->count_z - 1); j++)
            for (int64_t i = BB_MAX(x - reach, 0); i <= BB_MIN(x + reach, grid->count_x - 1); i++)
                is_near[j * grid->count_x + i] = true;
    }
    return is_near;
}

static float lowest_near(const bb_height_grid *grid, size_t cell) {
    const int64_t x = (int64_t)(cell % grid->count_x), z = (int64_t)(cell / grid->count_x);
    float lowest = INFINITY;
    for (int64_t j = BB_MAX(z - 2, 0); j <= BB_MIN(z + 2, grid->count_z - 1); j++)
        for (int64_t i = BB_MAX(x - 2, 0); i <= BB_MIN(x + 2, grid->count_x - 1); i++)
            lowest = fminf(lowest, grid->heights[j * grid->count_x + i]);
    return lowest;
}

static void check_ground(const scene *it) {
    const size_t count = cells_of(&it->grid);
    const bb_channel_def *channel = &it->desc.channel;
    float *heights, *depths = test_allocate(count, 4), *filled = test_allocate(count, 4),
                    *refilled = test_allocate(count, 4);
    bb_height_grid carved = it->grid;
    carved.heights = heights = test_allocate(count, 4);
    assert_ok(bb_carve_grid(it->water, &it->grid,
                            &(bb_carve_output){count, .heights = heights, .depths = depths}, &test_error));
    textbook_flood(&it->grid, filled, NULL, NULL);
    textbook_flood(&carved, refilled, NULL, NULL);
    bool *is_near = cells_near_rivers(it);
    bool has_sinks = false;
    for (uint32_t i = 0; i < it->lake_count; i++) has_sinks |= it->lakes[i].kind != BB_LAKE_OPEN;
    for (size_t i = 0; i < count; i++) {
        assert_true(is_near[i] || heights[i] == it->grid.heights[i]);
        const double new_pit = refilled[i] - (heights[i] + depths[i]) - (filled[i] - it->grid.heights[i]);
        assert_that(has_sinks || new_pit < 1.25 * channel->bank_height, "a pit of %g at cell %zu", new_pit,
                    i);
        /* A valley's side moves back as the channel widens, but nothing sinks far below the floor that it
         * had. */
        assert_that(!is_near[i] || heights[i] > lowest_near(&it->grid, i) - 3 * channel->rim_cut,
                    "a canyon at cell %zu", i);
    }
    for (const bb_river_point *p = it->points; p && p < it->points + it->point_count; p++) {
        const probe middle = probe_at(it, p->x, p->z);
        assert_that(!middle.is_inside || middle.ground - p->surface < 3 * channel->rim_cut,
                    "a canyon at (%g, %g)", p->x, p->z);
    }
    free(heights), free(depths), free(filled), free(refilled), free(is_near);
}

static void check_scene(const scene *it) {
    assert_int_equal(it->ends[BB_RIVER_END_STAGNATION] + it->ends[BB_RIVER_END_BOXED_IN], 0);
    check_ground(it);
    for (uint32_t r = 0; r < it->river_count; r++) {
        check_course(it, &it->rivers[r]);
        check_bed(it, r);
        for (uint32_t i = 1; i + 1 < it->rivers[r].point_count; i++) check_section(it, r, i);
    }
    for (uint32_t i = 0; i < it->lake_count; i++) {
        const bb_lake *lake = &it->lakes[i];
        if (lake->kind != BB_LAKE_OPEN) continue;
        assert_true(lake->level == lake->spill_level && it->rivers[lake->outflow].source_lake == i);
        const probe deepest = probe_at(it, lake->x, lake->z);
        assert_true(deepest.height + deepest.depth >= lake->level - 1e-3f);
    }
}

TEST(rivers_are_sound_on_many_seeds) {
    uint32_t ends[BB_RIVER_END_COUNT] = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        scene it = begin_scene(coast(seed, 300));
        it.desc.seed = seed;
        it.desc.walker.source_flow = seed % 2 ? 400 * 16 : 0;
        compute(&it);
        check_scene(&it);
        for (size_t i = 0; i < BB_RIVER_END_COUNT; i++) ends[i] += it.ends[i];
        end_scene(&it);
    }
    assert_true(ends[BB_RIVER_END_SEA] > 20 && ends[BB_RIVER_END_LAKE] > 20 &&
                ends[BB_RIVER_END_RIVER] > 20 && ends[BB_RIVER_END_EDGE] > 20);
}

TEST(rivers_are_sound_on_real_terrain) {
    scene it = begin_scene(real_land("dem/bigtujunga.png"));
    compute(&it);
    assert_true(it.ends[BB_RIVER_END_RIVER] > 30 && it.ends[BB_RIVER_END_EDGE] > 5);
    check_scene(&it);
    end_scene(&it);
}

static scene bowl_with_a_spring(void) {
    static const double spring[2] = {30.0, 60.0};
    scene it = begin_scene(notched_bowl());
    it.desc.sources = spring;
    it.desc.source_count = 1;
    it.desc.flags = BB_WATER_GIVEN_SOURCES_ONLY;
    return it;
}

TEST(a_lake_stands_at_its_notch_and_a_river_leaves_over_it) {
    scene it = bowl_with_a_spring();
    compute(&it);
    check_scene(&it);
    assert_true(it.lake_count == 1 && it.river_count == 2);
    assert_true(it.rivers[0].end == BB_RIVER_END_LAKE && it.rivers[1].end == BB_RIVER_END_EDGE);
    assert_true(it.points[0].x == 30.0 && it.points[0].z == 60.0);
    assert_true(it.lakes->level == BOWL_NOTCH && it.lakes->spill_z == 64 && it.lakes->spill_x > 96);
    /* A paraboloid 14 deep, whose radius squared is 80 times the depth. */
    assert_near(it.lakes->area / (3.14159 * 80 * 14), 1, 0.02);
    assert_near(it.lakes->volume / (3.14159 * 40 * 14 * 14), 1, 0.02);
    assert_near(probe_at(&it, 64.5, 50.5).depth, 14 - (0.25 + 13.5 * 13.5) / 80, 0.02);
    assert_true(probe_at(&it, 64, 2).depth == 0);
    end_scene(&it);
}

TEST(a_shallow_rim_is_cut) {
    scene it = bowl_with_a_spring();
    it.desc.channel.rim_cut = 15;
    compute(&it);
    assert_true(it.lake_count == 0 && it.river_count == 1 && it.rivers->end == BB_RIVER_END_EDGE);
    check_course(&it, it.rivers);
    assert_true(probe_at(&it, 64, 50).depth == 0);
    end_scene(&it);
}

TEST(a_lake_that_evaporates_has_no_outlet) {
    scene it = bowl_with_a_spring();
    it.desc.evaporation = 5;
    compute(&it);
    check_scene(&it);
    assert_true(it.lake_count == 1 && it.river_count == 1 && it.rivers->end == BB_RIVER_END_LAKE);
    assert_true(it.lakes->kind == BB_LAKE_CLOSED && it.lakes->outflow == BB_WATER_NONE &&
                it.lakes->spill_level == BOWL_NOTCH);
    assert_near(it.lakes->area * 5 / it.lakes->inflow, 1, 0.02);
    assert_near(it.lakes->level, 10 + it.lakes->area / (3.14159 * 80), 0.1);
    end_scene(&it);
}

TEST(a_basin_over_a_cave_is_a_drain) {
    static uint8_t caves[129 * 129];
    caves[64 * 129 + 64] = caves[5 * 129 + 5] = 1;
    scene it = bowl_with_a_spring();
    it.desc.caves = caves;
    compute(&it);
    check_scene(&it);
    assert_true(it.lake_count == 1 && it.lakes->kind == BB_LAKE_DRAIN && it.lakes->x == 64 &&
                it.lakes->z == 64);
    assert_true(it.river_count == 1 && it.rivers->end == BB_RIVER_END_DRAIN && it.rivers->end_index == 0);
    assert_true(it.points[it.point_count - 1].x == 64 && probe_at(&it, 64, 80).depth == 0);
    end_scene(&it);
}

TEST(dry_and_hollow_lands_stay_sound) {
    uint32_t kinds[3] = {0};
    for (uint64_t seed = 30; seed < 38; seed++) {
        scene it = begin_scene(coast(seed, 256));
        uint8_t *caves = test_allocate(cells_of(&it.grid), 1);
        memset(caves, 1, cells_of(&it.grid) / 3);
        it.desc.caves = caves;
        it.desc.evaporation = 30;
        it.desc.channel.rim_cut = 1.5f;
        it.desc.walker.source_flow = 500 * 16;
        compute(&it);
        check_scene(&it);
        for (uint32_t i = 0; i < it.lake_count; i++) kinds[it.lakes[i].kind]++;
        free(caves), end_scene(&it);
    }
    assert_true(kinds[BB_LAKE_CLOSED] > 8 && kinds[BB_LAKE_DRAIN] > 8);
}

TEST(a_river_crosses_a_plateau) {
    float *heights;
    scene it = begin_scene(blank_land(200, 101, &heights));
    for (int z = 0; z < 101; z++)
        for (int x = 0; x < 200; x++)
            *heights++ =
                20 + 0.3f * (float)(BB_MAX(40 - x, 0) - BB_MAX(x - 160, 0) + BB_MAX(abs(z - 50) - 35, 0));
    it.desc.sources = (double[]){10, 50};
    it.desc.source_count = 1;
    compute(&it);
    check_scene(&it);
    const bb_river_point *last = &it.points[it.rivers->point_count - 1];
    assert_true(it.rivers->end == BB_RIVER_END_EDGE && last->x == 199 && it.rivers->point_count < 160);
    end_scene(&it);
}

TEST(a_river_runs_on_through_a_puddle_of_sea_but_ends_in_a_deep_one) {
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        float *heights;
        scene it = begin_scene(blank_land(120, 41, &heights));
        for (int z = 0; z < 41; z++)
            for (int x = 0; x < 120; x++)
                *heights++ = abs(x - 70) < 3 && abs(z - 20) < 3
                                 ? -1
                                 : (float)(100 - x) * (is_deep ? 0.2f : 0.03f) + 0.1f * (float)abs(z - 20);
        it.grid.flags = BB_HEIGHTS_HAVE_SEA;
        it.desc.sources = (double[]){5, 20};
        it.desc.source_count = 1;
        it.desc.flags = BB_WATER_GIVEN_SOURCES_ONLY;
        compute(&it);
        check_scene(&it);
        assert_true(it.river_count == 1 && it.rivers->end == BB_RIVER_END_SEA && it.lake_count == 0);
        assert_near(it.points[it.point_count - 1].x, is_deep ? 68 : 101, 3);
        end_scene(&it);
    }
}

TEST(an_unguided_walker_says_why_it_stopped) {
    uint32_t ends[BB_RIVER_END_COUNT] = {0};
    for (uint64_t seed = 0; seed < 6; seed++) {
        scene it = begin_scene(coast(seed, 256));
        it.desc.walker.guidance = 0;
        it.desc.walker.source_flow = 300 * 16;
        it.desc.walker.climb_allowance = seed % 2 ? 0.0f : 3.0f;
        it.desc.channel.rim_cut = 6;
        compute(&it);
        for (size_t i = 0; i < BB_RIVER_END_COUNT; i++) ends[i] += it.ends[i];
        for (const bb_river *river = it.rivers; river < it.rivers + it.river_count; river++)
            for (uint32_t i = river->first_point + 1; i < river->first_point + river->point_count; i++)
                assert_true(it.points[i].surface <= it.points[i - 1].surface);
        end_scene(&it);
    }
    assert_true(ends[BB_RIVER_END_STAGNATION] > 0 && ends[BB_RIVER_END_BOXED_IN] > 0 &&
                ends[BB_RIVER_END_SEA] > 0);
}

TEST(flat_drowned_and_thin_lands_have_no_rivers) {
    const uint32_t sizes[][2] = {{1, 1}, {1, 300}, {300, 1}, {2, 2}, {2, 90}, {200, 200}};
    for (size_t i = 0; i < 2 * BB_COUNT_OF(sizes); i++) {
        float *heights;
        scene it = begin_scene(blank_land(sizes[i / 2][0], sizes[i / 2][1], &heights));
        for (size_t cell = 0; i % 2 && cell < cells_of(&it.grid); cell++)
            heights[cell] = -1 - (float)(cell % 7);
        it.grid.flags = i % 2 ? BB_HEIGHTS_HAVE_SEA : 0;
        it.desc.erosion.steps = 2;
        compute(&it);
        assert_true(it.river_count == 0 && it.lake_count == 0);
        check_ground(&it);
        end_scene(&it);
    }
}

RUN_TESTS(cmocka_unit_test(rivers_are_sound_on_many_seeds),
          cmocka_unit_test(rivers_are_sound_on_real_terrain),
          cmocka_unit_test(a_lake_stands_at_its_notch_and_a_river_leaves_over_it),
          cmocka_unit_test(a_shallow_rim_is_cut), cmocka_unit_test(a_lake_that_evaporates_has_no_outlet),
          cmocka_unit_test(a_basin_over_a_cave_is_a_drain), cmocka_unit_test(dry_and_hollow_lands_stay_sound),
          cmocka_unit_test(a_river_crosses_a_plateau),
          cmocka_unit_test(a_river_runs_on_through_a_puddle_of_sea_but_ends_in_a_deep_one),
          cmocka_unit_test(an_unguided_walker_says_why_it_stopped),
          cmocka_unit_test(flat_drowned_and_thin_lands_have_no_rivers))
