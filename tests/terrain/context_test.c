/* Memory, stack and threads. */
#include "base/error.h"
#include "support/failures.h"
#include "support/meshes.h"

#include <pthread.h>

static const bb_grid grid = {.first_x = -16, .first_z = -16, .count_x = 33, .count_z = 33};

enum { EDIT_COUNT = 20 };

static bb_result add_water(bb_context *context) {
    bb_water *water = NULL;
    BB_TRY(bb_compute_water(context, &grid, NULL, NULL, &water, &test_error));
    const bb_result result = bb_set_water(context, water, NULL, &test_error);
    bb_water_destroy(water);
    return result;
}

static bb_result edit(bb_context *context, int number) {
    static const bb_world_biome niches[] = {{.biome_id = "forest"},
                                            {.biome_id = "desert", .max_moisture = 1}};
    static const bb_world_def world = {.id = "two", .biomes = niches, .biome_count = 2};
    bb_biome_def biome;
    switch (number) {
    case 0: return bb_register_builtin_biomes(context, &test_error);
    case 1: return bb_load_preset(context, "forest", &test_error);
    case 2: return bb_register_texture(context, "new", "new.png", NULL, &test_error);
    case 3:
        return bb_register_zone(context, &(bb_zone_def){.id = "ice", .layers = {{.texture_id = "ice"}}},
                                &test_error);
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
    case 14:
        assert_ok(bb_get_biome(context, "desert", &biome, &test_error));
        biome.layers[1].variant = (bb_variant_def){.texture_id = "dust", .path = "dust.png"};
        return bb_register_biome(context, &biome, &test_error);
    case 15: return bb_register_builtin_blocks(context, &test_error);
    case 16: return bb_register_block(context, &(bb_block_def){.name = "ore", .id = 999}, &test_error);
    case 17: return bb_register_column(context, &(bb_column_def){.texture_id = "ore"}, &test_error);
    case 18: return add_water(context);
    default:
        assert_ok(bb_get_biome(context, "forest", &biome, &test_error));
        biome.id = "renamed";
        biome.layers[0].texture_id = "newer";
        return bb_set_active_biome(context, &biome, &test_error);
    }
}

static bb_result try_creating(const bb_allocator *allocator, const void *input) {
    (void)input;
    bb_context *context = NULL, *clone = NULL;
    bb_result result = bb_context_create(&(bb_context_desc){.allocator = *allocator}, &context, &test_error);
    if (result == BB_OK) result = bb_context_clone(context, &clone, &test_error);
    assert_true((result == BB_OK) == (clone != NULL));
    bb_context_destroy(context);
    bb_context_destroy(clone);
    return result;
}

static bb_result numbered_edit(void *context, const void *number) {
    return edit(context, *(const int *)number);
}

TEST(each_failed_allocation_changes_and_leaks_nothing) {
    fail_each_allocation(try_creating, NULL);
    test_heap heap = {0};
    bb_context *context = test_context_on(&heap);
    for (int number = 0; number < EDIT_COUNT; number++)
        fail_each_allocation_of_edit(context, &heap, numbered_edit, &number);
    bb_context_destroy(context);
    assert_int_equal(heap.live, 0);
}

static bb_result edit_many(void *last, bb_context *draft, bb_error *error) {
    for (int number = 0; number < 6; number++) BB_TRY(edit(draft, number));
    return bb_load_preset(draft, last, error);
}

TEST(edits_made_together_are_all_kept_or_none) {
    test_heap heap = {0};
    bb_context *together = test_context_on(&heap), *singly = test_context_on(&heap);
    assert_refused(bb_edit_together(together, edit_many, "moon", &test_error), BB_ERROR_NOT_FOUND, "moon");
    assert_true(digest_of_context(together) == digest_of_context(singly));
    assert_ok(bb_edit_together(together, edit_many, "desert", &test_error));
    assert_ok(edit_many("desert", singly, &test_error));
    assert_true(digest_of_context(together) == digest_of_context(singly));
    bb_context_destroy(together);
    bb_context_destroy(singly);
    assert_int_equal(heap.live, 0);
}

TEST(fills_allocate_nothing_and_a_clone_next_to_nothing) {
    test_heap heap = {0};
    bb_context *context = test_context_on(&heap), *clone;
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
          cmocka_unit_test(edits_made_together_are_all_kept_or_none),
          cmocka_unit_test(fills_allocate_nothing_and_a_clone_next_to_nothing),
          cmocka_unit_test(workers_carry_on_while_the_original_is_edited),
          cmocka_unit_test(the_cap_limits_the_instruction_set))
