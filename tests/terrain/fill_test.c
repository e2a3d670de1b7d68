#include "support/oracle.h"
#include "support/support.h"

#include <math.h>

static const char *const presets[] = {"grassland", "forest", "desert", "hollows", "verdant-deep"};

static void check_against_oracle(const bb_context *context, const bb_biome_def *biome,
                                 const test_vertex *vertex, double x, double z, double spacing) {
    const uint64_t seed = bb_get_seed(context);
    double weights[4], tint[3] = {0};
    oracle_weights(seed, biome, x, z, weights);
    assert_near(vertex->height, oracle_height(seed, biome, x, z), 1e-5 * biome->noise.height_scale);
    for (size_t k = 0; k < 4; k++) {
        bb_material material;
        assert_near(vertex->weights[k], weights[k], 3e-4);
        assert_ok(bb_get_material(context, vertex->materials[k], &material, &test_error));
        assert_true(material.layer == k && strcmp(material.owner_id, biome->id) == 0);
        for (size_t c = 0; c < 3; c++) tint[c] += weights[k] * biome->layers[k].tint[c];
        const double variant = oracle_gradient_noise(
            material.variant_seed, x * material.variant_frequency + material.variant_offset[0],
            z * material.variant_frequency + material.variant_offset[1]);
        const char *variant_id = biome->layers[k].variant.texture_id;
        uint32_t expected;
        assert_ok(bb_find_texture(context,
                                  variant_id && variant < 0 ? variant_id : biome->layers[k].texture_id,
                                  &expected, &test_error));
        if (!variant_id || fabs(variant) > 1e-5) assert_int_equal(vertex->textures[k], expected);
    }
    const double normal[3] = {
        oracle_height(seed, biome, x - spacing, z) - oracle_height(seed, biome, x + spacing, z), 2 * spacing,
        oracle_height(seed, biome, x, z - spacing) - oracle_height(seed, biome, x, z + spacing)};
    for (size_t c = 0; c < 3; c++) {
        assert_near(vertex->tint[c], tint[c], 3e-4);
        assert_near(vertex->normal[c], normal[c] / hypot(hypot(normal[0], normal[1]), normal[2]), 1e-3);
    }
}

TEST(every_preset_matches_the_oracle) {
    for (size_t i = 0; i < 2 * BB_COUNT_OF(presets); i++) {
        bb_context *context = test_context(100 + i, BB_ISA_BEST, presets[i / 2]);
        const bb_grid grid = {.first_x = -40,
                              .first_z = 1000,
                              .count_x = 75,
                              .count_z = 70,
                              .step = 2.5,
                              .normal_spacing = i % 2 ? 0.7 : 0};
        bb_biome_def biome;
        assert_ok(bb_get_active_biome(context, &biome, &test_error));
        test_vertex *vertices = test_fill(context, &grid);
        for (int row = 0; row < 70; row++)
            for (int column = row % 11; column < 75; column += 11) {
                const test_vertex *vertex = &vertices[row * 75 + column];
                assert_true(vertex->position[0] == 2.5f * (float)column &&
                            vertex->position[1] == vertex->height &&
                            vertex->position[2] == 2.5f * (float)row);
                check_against_oracle(context, &biome, vertex, (column - 40) * 2.5, (row + 1000) * 2.5,
                                     i % 2 ? 0.7 : 2.5);
            }
        free(vertices);
        bb_context_destroy(context);
    }
}

static void check_part(const bb_context *context, const bb_grid *whole, const test_vertex *expected,
                       uint32_t x, uint32_t z, uint32_t count_x, uint32_t count_z) {
    bb_grid part = *whole;
    part.first_x += x;
    part.first_z += z;
    part.count_x = count_x;
    part.count_z = count_z;
    test_vertex *vertices = test_fill(context, &part);
    for (uint32_t i = 0; i < count_x * count_z; i++)
        assert_that(
            same_ground(&vertices[i], &expected[(z + i / count_x) * whole->count_x + x + i % count_x]),
            "vertex %u differs at step %g", i, whole->step);
    free(vertices);
}

/* A stamp lies across the grid, so that mixed ground is covered too. */
static bb_context *stamped_context(uint32_t isa, const char *preset, const bb_grid *grid) {
    bb_context *context = test_context(77, isa, preset);
    const bb_stamp stamp = {.zone = "road",
                            .center_x = ((double)grid->first_x + 30) * grid->step,
                            .center_z = ((double)grid->first_z + 50) * grid->step,
                            .size_x = (float)(20 * grid->step),
                            .fade = (float)(15 * grid->step)};
    assert_ok(bb_add_stamp(context, &stamp, NULL, NULL, &test_error));
    return context;
}

TEST(chunks_points_and_instruction_sets_give_the_same_bits) {
    static const double steps[] = {1, 0.1, 37.3};
    static const int64_t firsts[] = {-64, 20000000};
    uint64_t random = 3;
    for (size_t round = 0; round < 6; round++) {
        const bb_grid whole = {.first_x = firsts[round / 3],
                               .first_z = -firsts[round / 3],
                               .count_x = 129,
                               .count_z = 129,
                               .step = steps[round % 3]};
        test_vertex *expected = NULL;
        for (size_t isa = 0; isa < TEST_ISA_COUNT; isa++) {
            bb_context *context = stamped_context(test_isas[isa], presets[round % 5], &whole);
            if (!expected) expected = test_fill(context, &whole);
            for (uint32_t quarter = 0; quarter < 4; quarter++)
                check_part(context, &whole, expected, quarter % 2 * 64, quarter / 2 * 64, 65, 65);
            for (int k = 0; k < 10; k++) {
                const uint32_t x = (uint32_t)random_integer(&random, 0, 58),
                               z = (uint32_t)random_integer(&random, 0, 58);
                check_part(context, &whole, expected, x, z, (uint32_t)random_integer(&random, 1, 70),
                           (uint32_t)random_integer(&random, 1, k < 5 ? 3 : 70));

                test_vertex point = {0};
                const bb_streams streams = test_vertex_streams(&point, 1);
                const bb_points one = {.positions = point.position,
                                       .count = 1,
                                       .normal_spacing = whole.step,
                                       .origin_x = (double)(whole.first_x + x) * whole.step,
                                       .origin_z = (double)(whole.first_z + z) * whole.step};
                assert_ok(bb_fill_points(context, &one, &streams, &test_error));
                assert_true(same_ground(&point, &expected[z * 129 + x]));
            }
            bb_context_destroy(context);
        }
        free(expected);
    }
}

TEST(points_can_be_filled_in_place) {
    const bb_grid grid = {.first_x = -20, .first_z = 0, .count_x = 40, .count_z = 60};
    bb_context *context = stamped_context(BB_ISA_BEST, "forest", &grid);
    test_vertex *expected = test_fill(context, &grid), *points = test_allocate(2400, sizeof *points);
    for (size_t i = 0; i < 2400; i++) {
        points[i].position[0] = expected[i * 7 % 2400].position[0];
        points[i].position[2] = expected[i * 7 % 2400].position[2];
    }
    const bb_streams streams = test_vertex_streams(points, 2400);
    assert_ok(bb_fill_points(
        context, &(bb_points){.positions = points, .stride = sizeof *points, .count = 2400, .origin_x = -20},
        &streams, &test_error));
    for (size_t i = 0; i < 2400; i++)
        assert_memory_equal(&points[i], &expected[i * 7 % 2400], sizeof *points);
    free(points);
    free(expected);
    bb_context_destroy(context);
}

TEST(ground_without_coverage_goes_to_the_strongest_layer) {
    bb_context *context = test_context(5, BB_ISA_BEST, "grassland");
    bb_biome_def biome;
    for (uint32_t strongest = 0; strongest < 3; strongest += 2) {
        assert_ok(bb_get_active_biome(context, &biome, &test_error));
        for (size_t k = 0; k < 4; k++) biome.layers[k].coverage = strongest && k == strongest ? -0.99f : -1;
        assert_ok(bb_set_active_biome(context, &biome, &test_error));
        test_vertex *vertices = test_fill(context, &(bb_grid){.count_x = 50, .count_z = 50, .step = 9});
        for (size_t i = 0; i < 2500; i++)
            for (size_t k = 0; k < 4; k++) assert_near(vertices[i].weights[k], k == strongest, 1e-6);
        free(vertices);
    }
    bb_context_destroy(context);
}

TEST(registration_order_does_not_change_the_ground) {
    bb_context *usual = test_context(12, BB_ISA_BEST, "desert"), *alone;
    bb_biome_def desert;
    assert_ok(bb_get_active_biome(usual, &desert, &test_error));
    assert_ok(bb_context_create(&(bb_context_desc){.seed = 12}, &alone, &test_error));
    assert_ok(bb_set_active_biome(alone, &desert, &test_error));
    const bb_grid grid = {.count_x = 20, .count_z = 20, .step = 11};
    test_vertex *a = test_fill(usual, &grid), *b = test_fill(alone, &grid);
    for (size_t i = 0; i < 400; i++) assert_memory_equal(&a[i], &b[i], offsetof(test_vertex, textures));
    free(a);
    free(b);
    bb_context_destroy(usual);
    bb_context_destroy(alone);
}

static const test_vertex untouched[4];

TEST(refuses_bad_grids_and_writes_nothing) {
    static const struct {
        bb_grid grid;
        bb_result code;
        const char *words;
    } cases[] = {
        {{.first_x = 30000000000, .count_x = 1, .count_z = 1}, BB_ERROR_INVALID, "first_x"},
        {{.first_z = INT64_MIN, .count_x = 1, .count_z = 1}, BB_ERROR_INVALID, "first_z"},
        {{.first_x = INT64_MAX, .count_x = 2, .count_z = 1, .step = 1e-6}, BB_ERROR_INVALID, "first_x"},
        {{.first_z = 1000000000, .count_x = 1, .count_z = 2}, BB_ERROR_INVALID, "the last z"},
        {{.count_x = 1, .count_z = 1, .step = NAN}, BB_ERROR_INVALID, "step is nan"},
        {{.count_x = 1, .count_z = 1, .step = -1}, BB_ERROR_INVALID, "step is -1"},
        {{.count_x = 1, .count_z = 1, .normal_spacing = INFINITY}, BB_ERROR_INVALID, "normal_spacing"},
        {{.count_x = 65536, .count_z = 65536}, BB_ERROR_LIMIT, "count_x * grid.count_z"},
        {{.count_x = 5, .count_z = 1}, BB_ERROR_TOO_SMALL, "capacity is 4, must be at least 5"},
        {{.count_x = 1, .count_z = 1, .zone = "lane"},
         BB_ERROR_NOT_FOUND,
         "unknown zone \"lane\"; known: road"},
        {{.count_x = 1, .count_z = 1, .reserved = {[3] = 1}}, BB_ERROR_INVALID, "reserved"},
    };
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    test_vertex vertices[4] = {0};
    const bb_streams streams = test_vertex_streams(vertices, 4);
    for (size_t i = 0; i < BB_COUNT_OF(cases); i++)
        assert_refused(bb_fill_grid(context, &cases[i].grid, &streams, &test_error), cases[i].code,
                       cases[i].words);
    assert_refused(bb_fill_grid(NULL, &(bb_grid){0}, &streams, &test_error), BB_ERROR_INVALID,
                   "context is null");
    assert_refused(bb_fill_grid(context, NULL, &streams, &test_error), BB_ERROR_INVALID, "grid is null");
    assert_refused(bb_fill_grid(context, &(bb_grid){0}, NULL, &test_error), BB_ERROR_INVALID, "out is null");
    assert_memory_equal(vertices, untouched, sizeof vertices);
    bb_context_destroy(context);
}

TEST(refuses_bad_points_and_writes_nothing) {
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    test_vertex vertices[4] = {0};
    const bb_streams streams = test_vertex_streams(vertices, 4);
    static const float bad[] = {NAN, INFINITY, -3e10f};
    float positions[4][3] = {{0, NAN, 0}};
    bb_points points = {.positions = positions, .count = 4};
    for (size_t i = 0; i < 6; i++) {
        positions[3][i % 2 * 2] = bad[i / 2];
        assert_refused(bb_fill_points(context, &points, &streams, &test_error), BB_ERROR_INVALID,
                       i % 2 ? "positions[3].z" : "positions[3].x");
        positions[3][i % 2 * 2] = 0;
    }
    points.origin_z = NAN;
    assert_refused(bb_fill_points(context, &points, &streams, &test_error), BB_ERROR_INVALID, "origin_z");
    points = (bb_points){.positions = positions, .count = 4, .stride = 8};
    assert_refused(bb_fill_points(context, &points, &streams, &test_error), BB_ERROR_INVALID, "stride is 8");
    points = (bb_points){.positions = positions, .count = UINT64_MAX};
    assert_refused(bb_fill_points(context, &points, &streams, &test_error), BB_ERROR_TOO_SMALL, "capacity");
    assert_memory_equal(vertices, untouched, sizeof vertices);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(every_preset_matches_the_oracle),
          cmocka_unit_test(chunks_points_and_instruction_sets_give_the_same_bits),
          cmocka_unit_test(points_can_be_filled_in_place),
          cmocka_unit_test(ground_without_coverage_goes_to_the_strongest_layer),
          cmocka_unit_test(registration_order_does_not_change_the_ground),
          cmocka_unit_test(refuses_bad_grids_and_writes_nothing),
          cmocka_unit_test(refuses_bad_points_and_writes_nothing))
