/* Memory, stack and threads. */
#include "support/meshes.h"

#include <pthread.h>

static const bb_grid grid = {.first_x = -16, .first_z = -16, .count_x = 33, .count_z = 33};

enum { EDIT_COUNT = 15 };

static bb_result edit(bb_context *context, int number) {
    static const bb_world_biome niches[] = {{.biome_id = "forest"},
                                            {.biome_id = "desert", .max_moisture = 1}};
    static const bb_world_def world = {.id = "two", .biomes = niches, .biome_count = 2};
    bb_biome_def biome;
    switch (number) {
    case 0: return bb_register_builtin_biomes(context, &test_error);
    case 1: return bb_load_preset(context, "forest", &test_error);
    case 2: return bb_register_texture(context, "new", "new.png", NULL, &test_error);
    case 3: return bb_register_zone(context, &(bb_zone_def){.id = "ice", .layers = {{"ice"}}}, &test_error);
    case 4:
    case 5:
        return bb_add_stamp(context, &(bb_stamp){.zone = "ice", .center_x = number, .fade = 9}, NULL, NULL,
                            &test_error);
    case 6: return bb_remove_stamp(context, 1, NULL, &test_error);
    case 7: return bb_set_tiers(context, &(bb_tier){.biome_id = "desert"}, 1, &test_error);
    case 8: return bb_register_world(context, &world, &test_error);
    case 9: return bb_load_preset(context, "continent", &test_error);
    case 10:
        return bb_set_active_world(
            context, &world, &(bb_biome_map){.cells = (const uint16_t[]){0, 1}, .count_x = 2, .count_z = 1},
            &test_error);
    case 11:
        return bb_add_spline(context,
                             &(bb_spline){.points = (const bb_spline_point[]){{.x = -9}, {.z = 40}},
                                          .point_count = 2,
                                          .width = 3,
                                          .leveling = 1},
                             NULL, NULL, &test_error);
    case 12:
        return bb_add_raster(
            context, &(bb_raster){.values = (const float[]){4}, .count_x = 1, .count_z = 1, .fade = 5}, NULL,
            NULL, &test_error);
    case 13:
        assert_ok(bb_get_biome(context, "desert", &biome, &test_error));
        biome.base_height = 9;
        return bb_set_world_biome(context, &biome, &test_error);
    default:
        assert_ok(bb_get_biome(context, "forest", &biome, &test_error));
        biome.id = "renamed";
        biome.layers[0].texture_id = "newer";
        return bb_set_active_biome(context, &biome, &test_error);
    }
}

static void assert_same_state(const bb_context *a, const bb_context *b) {
    assert_int_equal(bb_get_revision(a), bb_get_revision(b));
    assert_int_equal(bb_get_texture_count(a), bb_get_texture_count(b));
    assert_int_equal(bb_get_material_count(a), bb_get_material_count(b));
    assert_int_equal(bb_get_tier_count(a), bb_get_tier_count(b));
    if (bb_get_revision(a) == 0) return;
    test_vertex *first = test_fill(a, &grid), *second = test_fill(b, &grid);
    assert_memory_equal(first, second, 33 * 33 * sizeof *first);
    free(first);
    free(second);
}

TEST(each_failed_allocation_changes_and_leaks_nothing) {
    test_heap heap = {0};
    const bb_context_desc desc = {.allocator = test_heap_allocator(&heap)};
    bb_context *context = NULL, *clone = NULL;
    for (heap.fail_at = 1; bb_context_create(&desc, &context, &test_error) != BB_OK;
         heap.allocations = 0, heap.fail_at++)
        assert_true(test_error.code == BB_ERROR_NO_MEMORY && heap.live == 0 && !context);
    for (int number = 0; number < EDIT_COUNT; number++) {
        heap.fail_at = heap.allocations + 1;
        assert_refused(bb_context_clone(context, &clone, &test_error), BB_ERROR_NO_MEMORY, "out of memory");
        bb_result result = BB_ERROR_NO_MEMORY;
        for (long failing = 1; result != BB_OK; failing++) {
            assert_int_equal(result, BB_ERROR_NO_MEMORY);
            heap.fail_at = 0;
            assert_ok(bb_context_clone(context, &clone, &test_error));
            heap.fail_at = heap.allocations + failing;
            result = edit(context, number);
            if (result != BB_OK) assert_same_state(context, clone);
            assert_true(result != BB_OK || failing > 1);
            bb_context_destroy(clone);
        }
    }
    bb_context_destroy(context);
    assert_int_equal(heap.live, 0);
}

TEST(fills_allocate_nothing_and_a_clone_next_to_nothing) {
    test_heap heap = {0};
    bb_context *context, *clone;
    assert_ok(bb_context_create(&(bb_context_desc){.allocator = test_heap_allocator(&heap)}, &context,
                                &test_error));
    for (int number = 0; number < EDIT_COUNT; number++) assert_ok(edit(context, number));
    const test_heap before = heap;
    test_mesh mesh = test_chunk_mesh(context, &(bb_chunk){.grid = grid});
    free(test_fill(context, &grid));
    assert_int_equal(heap.allocations, before.allocations);
    assert_ok(bb_context_clone(context, &clone, &test_error));
    assert_true(heap.bytes - before.bytes <= 64);
    free_meshes(&mesh, 1);
    bb_context_destroy(context);
    bb_context_destroy(clone);
    assert_int_equal(heap.live, 0);
}

static void *work_on_clone(void *clone) {
    bb_error error;
    test_vertex *vertices = test_allocate(33 * 33, sizeof *vertices);
    const bb_streams streams = test_vertex_streams(vertices, 33 * 33);
    for (int round = 0; round < 50; round++) bb_fill_grid(clone, &grid, &streams, &error);
    bb_context_destroy(clone);
    return vertices;
}

TEST(workers_carry_on_while_the_original_is_edited) {
    bb_context *context = test_context(3, BB_ISA_BEST, "grassland");
    pthread_t workers[EDIT_COUNT];
    test_vertex *expected[EDIT_COUNT];
    for (int number = 0; number < EDIT_COUNT; number++) {
        bb_context *clone;
        expected[number] = test_fill(context, &grid);
        assert_ok(bb_context_clone(context, &clone, &test_error));
        assert_int_equal(pthread_create(&workers[number], NULL, work_on_clone, clone), 0);
        assert_ok(edit(context, number));
    }
    bb_context_destroy(context);
    for (int number = 0; number < EDIT_COUNT; number++) {
        void *vertices;
        assert_int_equal(pthread_join(workers[number], &vertices), 0);
        assert_memory_equal(vertices, expected[number], 33 * 33 * sizeof(test_vertex));
        free(vertices);
        free(expected[number]);
    }
}

TEST(the_cap_limits_the_instruction_set) {
    for (size_t i = 0; i < TEST_ISA_COUNT; i++) {
        bb_context *context = test_context(0, test_isas[i], NULL);
        const uint32_t isa = bb_get_isa(context);
        assert_true(isa <= test_isas[i] || (i > 0 && isa >= BB_ISA_NEON));
        assert_non_null(bb_isa_name(isa));
        bb_context_destroy(context);
    }
    bb_context *context = NULL;
    test_heap heap = {0};
    bb_context_desc desc = {.max_isa = 99};
    assert_refused(bb_context_create(&desc, &context, &test_error), BB_ERROR_INVALID, "max_isa is 99");
    desc = (bb_context_desc){.allocator.allocate = test_heap_allocator(&heap).allocate};
    assert_refused(bb_context_create(&desc, &context, &test_error), BB_ERROR_INVALID,
                   "both allocate and release");
    assert_refused(bb_context_create(NULL, NULL, &test_error), BB_ERROR_INVALID, "context is null");
    assert_null(context);
    bb_context_destroy(NULL);
}

RUN_TESTS(cmocka_unit_test(each_failed_allocation_changes_and_leaks_nothing),
          cmocka_unit_test(fills_allocate_nothing_and_a_clone_next_to_nothing),
          cmocka_unit_test(workers_carry_on_while_the_original_is_edited),
          cmocka_unit_test(the_cap_limits_the_instruction_set))
