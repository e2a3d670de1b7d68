/* Paths that ordinary use seldom takes: limits, clashes of ids, and unusual requests. */
#include "support/failures.h"

#include <stdio.h>

static const bb_world_biome all_desert = {.biome_id = "desert"};

TEST(worlds_are_replaced_by_id_up_to_their_limit) {
    bb_context *context = test_context(1, BB_ISA_BEST, NULL);
    char id[16];
    bb_world_def world = {.id = id, .biomes = &all_desert, .biome_count = 1}, read;
    for (uint32_t i = bb_get_world_count(context); i < BB_MAX_WORLDS; i++) {
        (void)snprintf(id, sizeof id, "w%u", i);
        assert_ok(bb_register_world(context, &world, &test_error));
    }
    world.sea_level = 7;
    assert_ok(bb_register_world(context, &world, &test_error));
    assert_ok(bb_get_world(context, id, &read, &test_error));
    assert_true(read.sea_level == 7 && bb_get_world_count(context) == BB_MAX_WORLDS);
    world.id = "extra";
    assert_refused(bb_register_world(context, &world, &test_error), BB_ERROR_LIMIT, "256 worlds");
    assert_refused(bb_get_world(context, "extra", &read, &test_error), BB_ERROR_NOT_FOUND, "continent");
    bb_context_destroy(context);
}

static void place_nothing(void *user, const double *x, const double *z, uint32_t count, uint16_t *values) {
    (void)user, (void)x, (void)z;
    memset(values, 0xff, count * sizeof *values);
}

TEST(definitions_that_contradict_are_refused_and_change_nothing) {
    bb_context *context = test_context(1, BB_ISA_BEST, "desert");
    const uint64_t before = digest_of_context(context);
    bb_biome_def biome;
    assert_ok(bb_get_biome(context, "forest", &biome, &test_error));
    biome.id = "continent";
    assert_refused(bb_register_biome(context, &biome, &test_error), BB_ERROR_INVALID, "a world's id");
    const bb_zone_def zone = {
        .id = "z", .layers = {{.texture_id = "t", .path = "a.png"}, {.texture_id = "t", .path = "b.png"}}};
    assert_refused(bb_register_zone(context, &zone, &test_error), BB_ERROR_INVALID, "path differs");
    const bb_world_def world = {.id = "w", .biomes = &all_desert, .biome_count = 1};
    const bb_biome_map map = {
        .cells = (const uint16_t[]){0}, .count_x = 1, .count_z = 1, .callback = place_nothing};
    assert_refused(bb_set_active_world(context, &world, &map, &test_error), BB_ERROR_INVALID,
                   "both cells and");
    assert_true(digest_of_context(context) == before);
    bb_context_destroy(context);
}

TEST(points_far_apart_among_many_stamps_get_what_each_gets_alone) {
    enum { STAMPS = 20000, POINTS = 8, APART = 10 };
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    for (int i = 0; i < STAMPS; i++) {
        const bb_stamp stamp = {.center_x = i * APART,
                                .zone = "road",
                                .size_x = 2,
                                .size_z = 2,
                                .leveling = 1,
                                .height = (float)i};
        assert_ok(bb_add_stamp(context, &stamp, NULL, NULL, &test_error));
    }
    float positions[POINTS][3] = {{0}};
    for (int i = 0; i < POINTS; i++) positions[i][0] = (float)(i * APART * STAMPS) / POINTS;
    test_vertex together[POINTS];
    const bb_streams out = test_vertex_streams(together, POINTS);
    assert_ok(
        bb_fill_points(context, &(bb_points){.positions = positions, .count = POINTS}, &out, &test_error));
    for (int i = 0; i < POINTS; i++) {
        test_vertex *alone =
            test_fill(context, &(bb_grid){.first_x = (int64_t)positions[i][0], .count_x = 1, .count_z = 1});
        assert_true(same_ground(alone, &together[i]) && alone->height == positions[i][0] / APART);
        free(alone);
    }
    bb_context_destroy(context);
}

TEST(a_mesh_has_water_depths_but_no_biome_streams) {
    bb_context *context = test_context(1, BB_ISA_BEST, NULL);
    const bb_world_def flood = {
        .id = "w", .biomes = &all_desert, .biome_count = 1, .has_sea = 1, .sea_level = 500};
    assert_ok(bb_set_active_world(context, &flood, NULL, &test_error));
    assert_ok(bb_add_stamp(context, &(bb_stamp){.zone = "road", .fade = 1}, NULL, NULL, &test_error));
    static uint8_t scratch[65536];
    float heights[64], depths[64], shares[64][4];
    uint32_t indices[24];
    const bb_chunk chunk = {.grid = {.count_x = 3, .count_z = 3}};
    bb_mesh_buffers out = {.vertices = {.capacity = 64, .heights.data = heights, .water_depths.data = depths},
                           .indices = indices,
                           .index_capacity = 24,
                           .scratch = scratch,
                           .scratch_bytes = sizeof scratch};
    bb_mesh_info info;
    assert_ok(bb_build_chunk_mesh(context, &chunk, &out, &info, &test_error));
    assert_true(info.vertex_count >= 9);
    for (size_t i = 0; i < info.vertex_count; i++) assert_near(depths[i], 500 - heights[i], 1e-3);
    out.vertices.biome_shares.data = shares;
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, &info, &test_error), BB_ERROR_INVALID,
                   "biome_shares");
    out.vertices.biome_shares.data = NULL;
    out.index_format = BB_FORMAT_UINT8;
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, &info, &test_error), BB_ERROR_INVALID,
                   "index_format");
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(worlds_are_replaced_by_id_up_to_their_limit),
          cmocka_unit_test(definitions_that_contradict_are_refused_and_change_nothing),
          cmocka_unit_test(points_far_apart_among_many_stamps_get_what_each_gets_alone),
          cmocka_unit_test(a_mesh_has_water_depths_but_no_biome_streams))
