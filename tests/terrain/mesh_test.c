#include "support/meshes.h"

#include <math.h>

/* Ground where up to sixteen materials have weight at once, around (0, 0) to (64, 64). */
static bb_context *crowded_context(uint64_t seed) {
    static const char *const zones[] = {"tar", "ice", "ash"};
    bb_context *context = test_context(seed, BB_ISA_BEST, "grassland");
    bb_biome_def biome;
    assert_ok(bb_get_active_biome(context, &biome, &test_error));
    for (size_t k = 0; k < 4; k++) biome.layers[k].noise.frequency = 0.05f;
    assert_ok(bb_set_active_biome(context, &biome, &test_error));
    for (size_t i = 0; i < 3; i++)
        assert_ok(bb_register_zone(context,
                                   &(bb_zone_def){.id = zones[i],
                                                  .layers = {{zones[i], .tint = {1}},
                                                             {.texture_id = "b"},
                                                             {.texture_id = "c"},
                                                             {.texture_id = i ? "d" : NULL}}},
                                   &test_error));
    for (size_t i = 0; i < 9; i++) {
        const bb_stamp stamp = {.zone = zones[i % 3],
                                .center_x = random_real(&seed, 0, 64),
                                .center_z = random_real(&seed, 0, 64),
                                .size_x = 3,
                                .fade = (float)random_real(&seed, 2, 30)};
        assert_ok(bb_add_stamp(context, &stamp, NULL, NULL, &test_error));
    }
    return context;
}

TEST(a_plain_chunk_is_its_fill_with_triangles_and_a_tight_box) {
    bb_context *context = test_context(1, BB_ISA_BEST, "forest");
    const bb_chunk chunk = {.grid = {.first_x = -7, .first_z = 3, .count_x = 131, .count_z = 20, .step = 2}};
    test_mesh mesh = test_chunk_mesh(context, &chunk);
    test_vertex *expected = test_fill(context, &chunk.grid);
    assert_int_equal(mesh.info.vertex_count, 131 * 20);
    assert_int_equal(mesh.info.index_count, 130 * 19 * 6);
    assert_memory_equal(mesh.vertices, expected, 131 * 20 * sizeof *expected);
    assert_int_equal(assert_seamless(&mesh, 1), 0);
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < 131 * 20; i++) {
        low = fminf(low, expected[i].height);
        high = fmaxf(high, expected[i].height);
    }
    assert_memory_equal(mesh.info.min, ((float[]){0, low, 0}), 12);
    assert_memory_equal(mesh.info.max, ((float[]){260, high, 38}), 12);
    free(expected);
    free_meshes(&mesh, 1);
    bb_context_destroy(context);
}

TEST(levels_of_detail_join_without_cracks_or_seams) {
    size_t copies = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        bb_context *context = seed % 4 ? crowded_context(seed) : test_context(seed, BB_ISA_BEST, "hollows");
        test_mesh meshes[64];
        uint64_t random = seed;
        const size_t count =
            test_quadtree(context, 8, 1, (const int64_t[]){0, -(seed % 8 == 0)}, &random, meshes);
        copies += assert_seamless(meshes, count);
        free_meshes(meshes, count);
        bb_context_destroy(context);
    }
    assert_true(copies > 1000);
}

TEST(every_combination_of_coarser_sides_closes) {
    bb_context *context = crowded_context(1);
    for (int32_t combination = 0; combination < 625; combination++) {
        const bb_chunk chunk = {.grid = {.first_x = 16, .count_x = 17, .count_z = 33},
                                .neighbour_levels = {combination % 5, combination / 5 % 5,
                                                     combination / 25 % 5, combination / 125}};
        test_mesh mesh = test_chunk_mesh(context, &chunk);
        assert_seamless(&mesh, 1);
        for (size_t i = 0; i < mesh.info.index_count; i++) {
            const uint32_t x = mesh.sources[mesh.indices[i]] % 17, z = mesh.sources[mesh.indices[i]] / 17;
            if (x % 16 == 0) assert_int_equal(z % (1u << chunk.neighbour_levels[x / 16]), 0);
            if (z % 32 == 0) assert_int_equal(x % (1u << chunk.neighbour_levels[2 + z / 32]), 0);
        }
        free_meshes(&mesh, 1);
    }
    bb_context_destroy(context);
}

TEST(vertices_keep_their_strongest_material_and_are_copied_only_for_another_palette) {
    bb_context *context = crowded_context(2);
    const bb_chunk chunk = {.grid = {.count_x = 33, .count_z = 33, .step = 2}};
    test_mesh mesh = test_chunk_mesh(context, &chunk);
    test_vertex *plain = test_fill(context, &chunk.grid);
    for (size_t i = 0; i < mesh.info.vertex_count; i++) {
        const test_vertex *vertex = &mesh.vertices[i], *source = &plain[mesh.sources[i]];
        size_t strongest = 0, slot = 0;
        for (size_t k = 1; k < 4; k++)
            strongest = source->weights[k] > source->weights[strongest] ? k : strongest;
        while (slot < 3 && vertex->materials[slot] != source->materials[strongest]) slot++;
        assert_true(vertex->materials[slot] == source->materials[strongest] &&
                    vertex->weights[slot] >= source->weights[strongest]);
        assert_int_equal(vertex->textures[slot], source->textures[strongest]);
        for (size_t j = 0; j < i; j++)
            if (mesh.sources[j] == mesh.sources[i])
                assert_memory_not_equal(mesh.vertices[j].materials, vertex->materials, 8);
    }
    free(plain);
    free_meshes(&mesh, 1);
    bb_context_destroy(context);
}

TEST(copies_round_alike_in_packed_formats_with_short_reversed_indices) {
    static struct { uint8_t weights[4], coords[2]; } packed[4000];
    static uint16_t indices[32 * 32 * 6];
    static uint8_t scratch[500000];
    for (int is_crowded = 0; is_crowded < 2; is_crowded++) {
        bb_context *context = is_crowded ? crowded_context(3) : test_context(3, BB_ISA_BEST, "desert");
        const bb_chunk chunk = {.grid = {.count_x = 33, .count_z = 33, .step = 2}, .neighbour_levels = {1}};
        test_mesh mesh = test_chunk_mesh(context, &chunk);
        const bb_mesh_buffers out = {
            .vertices = {.capacity = 4000,
                         .weights = {.data = packed->weights, .stride = 6, .format = BB_FORMAT_UNORM8},
                         .grid_coords = {.data = packed->coords, .stride = 6, .format = BB_FORMAT_UINT8}},
            .indices = indices,
            .index_capacity = BB_COUNT_OF(indices),
            .index_format = BB_FORMAT_UINT16,
            .scratch = scratch,
            .scratch_bytes = sizeof scratch,
            .flags = BB_MESH_REVERSE_WINDING};
        assert_ok(bb_build_chunk_mesh(context, &chunk, &out, NULL, &test_error));
        for (size_t i = 0; i < mesh.info.index_count; i++)
            assert_int_equal(indices[i], mesh.indices[i - i % 3 + (3 - i % 3) % 3]);
        for (size_t i = 0; i < mesh.info.vertex_count; i++) {
            const uint32_t source = mesh.sources[i];
            assert_int_equal(packed[i].coords[1] * 33 + packed[i].coords[0], source);
            for (size_t k = 0; k < 16; k++)
                if (mesh.vertices[i].materials[k / 4] == mesh.vertices[source].materials[k % 4])
                    assert_int_equal(packed[i].weights[k / 4], packed[source].weights[k % 4]);
        }
        free_meshes(&mesh, 1);
        bb_context_destroy(context);
    }
}

/* Two meshes split a jittered grid. Every triangle has vertices of its own, and the second mesh lists
 * each triangle's corners from another one. */
TEST(a_hosts_meshes_agree_through_their_rings) {
    enum { SIDE = 16, CORNERS = SIDE * SIDE * 6, HALF = CORNERS / 2, ROW = SIDE * 6 };
    static const uint8_t pattern[2][6] = {{0, 2, 3, 0, 3, 1}, {0, 2, 1, 1, 2, 3}};
    static float positions[CORNERS][3];
    static uint16_t indices[2][HALF + ROW];
    for (uint32_t i = 0; i < CORNERS; i++) {
        const uint32_t corner = pattern[i / 6 % 3 % 2][i % 6], x = i / 6 % SIDE + corner % 2,
                       z = i / ROW + corner / 2;
        positions[i][0] = (float)(4 * x) + (x % SIDE ? (float)(z * 7 % 3) / 2 : 0);
        positions[i][2] = (float)(4 * z) + (z % SIDE ? (float)(x * 5 % 3) / 2 : 0);
    }
    for (uint32_t i = 0; i < HALF + ROW; i++) {
        indices[0][i] = (uint16_t)i;
        indices[1][i] = (uint16_t)(CORNERS - 3 - i / 3 * 3 + (i + 1) % 3);
    }
    for (uint64_t seed = 0; seed < 10; seed++) {
        bb_context *context = seed ? crowded_context(seed) : test_context(0, BB_ISA_BEST, "forest");
        test_mesh meshes[2];
        for (size_t i = 0; i < 2; i++)
            meshes[i] = test_triangle_mesh(
                context, &(bb_triangles){.points = {.positions = positions, .count = CORNERS},
                                         .indices = indices[i],
                                         .index_format = BB_FORMAT_UINT16,
                                         .index_count = HALF,
                                         .ring_index_count = ROW});
        assert_int_equal(meshes[0].info.index_count, HALF);
        assert_seamless(meshes, 2);
        free_meshes(meshes, 2);
        bb_context_destroy(context);
    }
}

TEST(refuses_bad_meshes_and_writes_nothing) {
    static uint8_t scratch[20000000], memory[300 * 300 * 24];
    bb_context *context = crowded_context(1);
    bb_chunk chunk = {.grid = {.count_x = 33, .count_z = 33}};
    bb_mesh_buffers out = {.vertices = {.capacity = 33 * 33, .heights.data = memory},
                           .indices = memory,
                           .index_capacity = 6143,
                           .scratch = scratch};
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, NULL, &test_error), BB_ERROR_TOO_SMALL,
                   "index_capacity is 6143, must be at least 6144");
    out.index_capacity = 300 * 300 * 6;
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, NULL, &test_error), BB_ERROR_TOO_SMALL,
                   "scratch_bytes is 0");
    out.scratch_bytes = sizeof scratch;
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, NULL, &test_error), BB_ERROR_TOO_SMALL,
                   "vertices.capacity is 1089, must be at least 1");
    out.vertices.capacity = 300 * 300;
    out.index_format = BB_FORMAT_UINT16;
    chunk.grid.count_x = chunk.grid.count_z = 256;
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, NULL, &test_error), BB_ERROR_TOO_SMALL,
                   "too many for index_format");
    chunk.neighbour_levels[BB_NEIGHBOUR_NEG_X] = 1;
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, NULL, &test_error), BB_ERROR_INVALID,
                   "neighbour_levels[0] is 1, so the chunk's edge at vertex z = 255");
    chunk.neighbour_levels[BB_NEIGHBOUR_NEG_X] = 5;
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, NULL, &test_error), BB_ERROR_INVALID,
                   "neighbour_levels[0] is 5, must be -4 to 4");
    chunk.grid.count_z = 1;
    assert_refused(bb_build_chunk_mesh(context, &chunk, &out, NULL, &test_error), BB_ERROR_INVALID,
                   "count_z is 1");

    bb_triangles triangles = {.points = {.positions = (const float[9]){0}, .count = 3},
                              .indices = (const uint32_t[]){0, 1, 3},
                              .index_count = 3};
    assert_refused(bb_build_triangle_mesh(context, &triangles, &out, NULL, &test_error), BB_ERROR_INVALID,
                   "indices[2] is 3");
    triangles.index_count = 2;
    assert_refused(bb_build_triangle_mesh(context, &triangles, &out, NULL, &test_error), BB_ERROR_INVALID,
                   "multiple of 3");
    assert_ok(bb_build_triangle_mesh(context, &(bb_triangles){0}, &out, NULL, &test_error));
    for (size_t i = 0; i < sizeof memory; i++) assert_that(memory[i] == 0, "byte %zu was written", i);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(a_plain_chunk_is_its_fill_with_triangles_and_a_tight_box),
          cmocka_unit_test(levels_of_detail_join_without_cracks_or_seams),
          cmocka_unit_test(every_combination_of_coarser_sides_closes),
          cmocka_unit_test(vertices_keep_their_strongest_material_and_are_copied_only_for_another_palette),
          cmocka_unit_test(copies_round_alike_in_packed_formats_with_short_reversed_indices),
          cmocka_unit_test(a_hosts_meshes_agree_through_their_rings),
          cmocka_unit_test(refuses_bad_meshes_and_writes_nothing))
