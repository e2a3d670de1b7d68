/* Water that is attached to a context. */
#include "water/lands.h"

#include <math.h>

static const bb_grid region = {.first_x = -200, .first_z = -200, .step = 4, .count_x = 400, .count_z = 400};

typedef struct wet_world {
    bb_context *dry, *wet;
    const bb_water *water;
} wet_world;

static wet_world make_world(const char *preset, uint32_t isa, uint32_t erosion_steps) {
    wet_world it = {.dry = test_context(3, isa, preset)};
    bb_water_desc desc;
    bb_water *water;
    bb_water_defaults(region.step, &desc);
    desc.erosion.steps = erosion_steps;
    assert_ok(bb_compute_water(it.dry, &region, &desc, NULL, &water, &test_error));
    assert_ok(bb_context_clone(it.dry, &it.wet, &test_error));
    assert_ok(bb_set_water(it.wet, water, NULL, &test_error));
    bb_water_destroy(water);
    it.water = bb_get_water(it.wet);
    return it;
}

static void free_world(const wet_world *it) { bb_context_destroy(it->dry), bb_context_destroy(it->wet); }

/* The middle of the longest river. */
static bb_river_point midstream(const bb_water *water) {
    uint32_t count;
    const bb_river *rivers = bb_get_rivers(water, &count), *longest = rivers;
    assert_true(count > 5);
    for (uint32_t i = 1; i < count; i++)
        longest = rivers[i].point_count > longest->point_count ? &rivers[i] : longest;
    return bb_get_river_points(water, NULL)[longest->first_point + longest->point_count / 2];
}

static bb_grid grid_around(const bb_river_point *point, double step, uint32_t side) {
    return (bb_grid){(int64_t)(point->x / step) - side / 2, (int64_t)(point->z / step) - side / 2, step,
                     .count_x = side, .count_z = side};
}

static bool is_bed(const bb_context *context, uint32_t index) {
    bb_material material;
    assert_ok(bb_get_material(context, index, &material, &test_error));
    return strcmp(material.owner_id, "river-bed") == 0;
}

TEST(fills_give_the_carved_ground_its_depth_and_its_bed) {
    enum { SIDE = 300, COUNT = SIDE * SIDE };
    static float ground[COUNT], heights[COUNT], depths[COUNT], beds[COUNT], filled_depths[COUNT];
    for (uint32_t round = 0; round < 4; round++) {
        const wet_world it = make_world(round % 2 ? "forest" : "continent", test_isas[round], round / 2 * 2);
        const bb_river_point point = midstream(it.water);
        const bb_grid grid = grid_around(&point, round < 2 ? 0.7 : 6, SIDE);
        assert_ok(bb_fill_grid(it.dry, &grid, &(bb_streams){.capacity = COUNT, .heights = {.data = ground}},
                               &test_error));
        assert_ok(bb_carve_grid(it.water,
                                &(bb_height_grid){grid.first_x, grid.first_z, grid.step, ground,
                                                  .count_x = SIDE, .count_z = SIDE},
                                &(bb_carve_output){COUNT, heights, depths, .beds = beds}, &test_error));
        assert_ok(bb_fill_grid(it.wet, &grid,
                               &(bb_streams){.capacity = COUNT, .water_depths = {.data = filled_depths}},
                               &test_error));
        assert_memory_equal(depths, filled_depths, sizeof depths);
        test_vertex *wet = test_fill(it.wet, &grid), *dry = test_fill(it.dry, &grid);
        float lowest, highest;
        assert_ok(bb_get_height_range(it.wet, &lowest, &highest, &test_error));
        size_t bedded = 0;
        for (size_t i = 0; i < COUNT; i++) {
            float share = 0;
            for (size_t k = 0; k < 4; k++)
                share += is_bed(it.wet, wet[i].materials[k]) ? wet[i].weights[k] : 0.0f;
            assert_true(wet[i].height == heights[i] && heights[i] >= lowest && heights[i] <= highest);
            if (beds[i] == 0 || beds[i] == 1) assert_near(share, beds[i], 1e-5);
            if (beds[i] == 0 && round == 1)
                assert_true(wet[i].weights[0] == dry[i].weights[0] && wet[i].tint[1] == dry[i].tint[1]);
            bedded += beds[i] == 1;
        }
        assert_true(bedded > 500);
        free(wet), free(dry), free_world(&it);
    }
}

TEST(chunks_and_queries_agree_across_a_river) {
    const wet_world it = make_world("continent", BB_ISA_BEST, 0);
    const bb_river_point point = midstream(it.water);
    const bb_grid whole = grid_around(&point, 0.9, 129);
    test_vertex *expected = test_fill(it.wet, &whole);
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const uint32_t x = quarter % 2 * 64, z = quarter / 2 * 64;
        const bb_grid grid = {whole.first_x + x, whole.first_z + z, whole.step, .count_x = 65, .count_z = 65};
        test_vertex *part = test_fill(it.wet, &grid);
        for (size_t i = 0; i < 65 * 65; i++)
            assert_true(same_ground(&part[i], &expected[(z + i / 65) * 129 + x + i % 65]));
        free(part);
    }
    bb_ground ground;
    bb_ray_hit hit;
    assert_ok(bb_query_point(it.wet, point.x, point.z, &ground, &test_error));
    assert_near(ground.height + ground.water_depth, point.surface, 0.01);
    assert_near(ground.water_depth, point.depth, 0.01);
    assert_true(is_bed(it.wet, ground.material));
    assert_ok(bb_cast_ray(it.wet, &(bb_ray){.origin = {point.x, 500, point.z}, .direction = {0, -1, 0}}, &hit,
                          &test_error));
    assert_near(hit.distance, 500 - ground.height, 0.01);
    free(expected), free_world(&it);
}

TEST(attaching_is_an_edit_that_can_be_undone) {
    const wet_world it = make_world("forest", BB_ISA_BEST, 0);
    const bb_river_point point = midstream(it.water);
    const bb_grid grid = grid_around(&point, 1, 33);
    assert_true(bb_get_revision(it.wet) > bb_get_revision(it.dry) && !bb_get_water(it.dry));
    assert_refused(bb_set_water(it.wet, it.water, "mud", &test_error), BB_ERROR_NOT_FOUND, "mud");

    /* Earlier water is no part of the ground that new water is computed from. */
    bb_water *first, *second;
    size_t first_size, second_size;
    assert_ok(bb_compute_water(it.dry, &region, NULL, NULL, &first, &test_error));
    assert_ok(bb_compute_water(it.wet, &region, NULL, NULL, &second, &test_error));
    uint8_t *a = saved_water(first, &first_size), *b = saved_water(second, &second_size);
    assert_true(first_size == second_size && memcmp(a, b, first_size) == 0);

    assert_ok(bb_set_water(it.wet, bb_get_water(it.wet), "", &test_error));
    test_vertex *bare = test_fill(it.wet, &grid), *dry = test_fill(it.dry, &grid);
    assert_true(bare[544].height < dry[544].height && !is_bed(it.wet, bare[544].materials[0]));
    assert_ok(bb_set_water(it.wet, NULL, NULL, &test_error));
    test_vertex *again = test_fill(it.wet, &grid);
    assert_memory_equal(again, dry, 33 * 33 * sizeof *dry);
    free(a), free(b), free(bare), free(dry), free(again), bb_water_destroy(first), bb_water_destroy(second),
        free_world(&it);
}

TEST(a_context_without_the_built_ins_gets_the_bed_and_leaks_nothing) {
    const bb_grid small = {.step = 4, .count_x = 70, .count_z = 70};
    bb_context *source = test_context(1, BB_ISA_BEST, NULL);
    bb_biome_def forest;
    assert_ok(bb_get_biome(source, "forest", &forest, &test_error));
    bb_result result = BB_ERROR_NO_MEMORY;
    for (long failure = 1; result != BB_OK; failure++) {
        test_heap heap = {0};
        bb_context *context;
        bb_water *water = NULL;
        assert_ok(bb_context_create(&(bb_context_desc){.allocator = test_heap_allocator(&heap)}, &context,
                                    &test_error));
        assert_ok(bb_set_active_biome(context, &forest, &test_error));
        heap.fail_at = heap.allocations + failure;
        result = bb_compute_water(context, &small, NULL, NULL, &water, NULL);
        if (result == BB_OK) result = bb_set_water(context, water, NULL, NULL);
        assert_true(result == BB_OK || result == BB_ERROR_NO_MEMORY);
        assert_int_equal(bb_get_zone_count(context), result == BB_OK);
        bb_water_destroy(water), bb_context_destroy(context);
        assert_int_equal(heap.live, 0);
    }
    bb_context_destroy(source);
}

TEST(a_region_is_bounded_in_size_and_memory) {
    bb_context *context = test_context(3, BB_ISA_BEST, "continent");
    test_heap heap = {0};
    const bb_water_job job = {.allocator = test_heap_allocator(&heap)};
    bb_water *water;
    assert_refused(bb_compute_water(context, &(bb_grid){.count_x = 60000, .count_z = 60000}, NULL, &job,
                                    &water, &test_error),
                   BB_ERROR_LIMIT, "60000 x 60000");
    assert_int_equal(heap.allocations, 0);
    bb_water_desc desc;
    bb_water_defaults(region.step, &desc);
    desc.erosion.steps = 2;
    assert_ok(bb_compute_water(context, &region, &desc, &job, &water, &test_error));
    assert_in_range(heap.peak_bytes, 1, 32 * 400 * 400);
    bb_water_destroy(water), bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(fills_give_the_carved_ground_its_depth_and_its_bed),
          cmocka_unit_test(chunks_and_queries_agree_across_a_river),
          cmocka_unit_test(attaching_is_an_edit_that_can_be_undone),
          cmocka_unit_test(a_context_without_the_built_ins_gets_the_bed_and_leaks_nothing),
          cmocka_unit_test(a_region_is_bounded_in_size_and_memory))
