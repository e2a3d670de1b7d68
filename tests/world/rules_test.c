#include "support/oracle.h"
#include "support/support.h"

#include <math.h>

static double slope_at(const bb_biome_def *biome, double x, double z) {
    const double here = oracle_height(6, biome, x, z);
    return atan(hypot(oracle_height(6, biome, x + 1, z) - here, oracle_height(6, biome, x, z + 1) - here)) *
           57.29577951308232;
}

/* Grass keeps below 30, rock takes slopes over 35 degrees, and dry grass the peaks over 60. */
static bb_context *ruled_context(bb_biome_def *biome) {
    bb_context *context = test_context(6, BB_ISA_BEST, "grassland");
    assert_ok(bb_get_biome(context, "grassland", biome, &test_error));
    biome->noise = (bb_noise_def){.frequency = 0.006f, .octaves = 3, .height_scale = 100};
    biome->layers[0].height_rule =
        (bb_rule_def){.mode = BB_RULE_RESTRICT, .min = -1000, .max = 30, .fade = 20};
    biome->layers[1].slope_rule = (bb_rule_def){.mode = BB_RULE_FORCE, .min = 35, .max = 90, .fade = 10};
    biome->layers[3].height_rule = (bb_rule_def){.mode = BB_RULE_FORCE, .min = 60, .max = 1000, .fade = 4};
    assert_ok(bb_set_active_biome(context, biome, &test_error));
    assert_ok(bb_get_active_biome(context, biome, &test_error));
    return context;
}

TEST(rules_restrict_and_force_and_leave_other_ground_alone) {
    bb_biome_def biome;
    bb_context *context = ruled_context(&biome);
    test_vertex *ground = test_fill(context, &(bb_grid){.count_x = 200, .count_z = 200, .step = 5});
    int cases[4] = {0};
    for (size_t i = 0; i < 200 * 200; i++) {
        const test_vertex *v = &ground[i];
        const double slope = slope_at(&biome, v->position[0], v->position[2]);
        const bool holds[4] = {v->height > 50, v->height > 60, v->height < 56 && slope > 35.01,
                               v->height < 30 && slope < 24.99};
        assert_near(v->weights[0] + v->weights[1] + v->weights[2] + v->weights[3], 1, 1e-6);
        if (holds[0]) assert_true(v->weights[0] == 0);
        if (holds[1]) assert_true(v->weights[3] == 1);
        if (holds[2]) assert_true(v->weights[1] == 1);
        double free_weights[4] = {0};
        if (holds[3]) oracle_weights(6, &biome, v->position[0], v->position[2], free_weights);
        /* Where nothing has weight, an unrestricted layer stands in, not the strongest. */
        if (holds[3] && free_weights[0] < 0.9999) assert_near(v->weights[2], free_weights[2], 1e-3);
        for (size_t k = 0; k < 4; k++) cases[k] += holds[k];
    }
    for (size_t k = 0; k < 4; k++) assert_true(cases[k] > 100);
    free(ground);
    bb_context_destroy(context);
}

TEST(cliffs_stay_put_between_levels_of_detail_and_change_softly) {
    bb_biome_def biome;
    bb_context *context = ruled_context(&biome);
    test_vertex *fine = test_fill(context, &(bb_grid){.count_x = 161, .count_z = 161});
    test_vertex *coarse = test_fill(context, &(bb_grid){.count_x = 21, .count_z = 21, .step = 8});
    for (size_t i = 0; i < 21 * 21; i++)
        assert_memory_equal(coarse[i].weights, fine[i / 21 * 8 * 161 + i % 21 * 8].weights, 16);
    test_vertex *line = test_fill(context, &(bb_grid){.count_x = 20000, .count_z = 1, .step = 0.02});
    for (size_t i = 1; i < 20000; i++) assert_near(line[i].weights[3], line[i - 1].weights[3], 0.1);
    free(fine);
    free(coarse);
    free(line);
    bb_context_destroy(context);
}

TEST(a_hosts_mesh_goes_by_its_own_heights_and_normals) {
    bb_biome_def biome;
    bb_context *context = ruled_context(&biome);
    test_vertex own[4] = {{.position = {0, 500, 0}, .normal = {0, 1, 0}},
                          {.normal = {3, 1, 0}},
                          {.normal = {0, -1, 0}},
                          {.normal = {0, 5, 0}}};
    bb_points points = {.positions = own->position,
                        .stride = sizeof *own,
                        .normals = own->normal,
                        .normal_stride = sizeof *own,
                        .count = 4};
    const bb_streams streams = test_vertex_streams(own, 4);
    assert_ok(bb_fill_points(context, &points, &streams, &test_error));
    assert_true(own[0].weights[3] == 1 && own[1].weights[1] == 1 && own[2].weights[1] == 1 &&
                own[3].weights[0] > 0);
    own[2].normal[2] = NAN;
    assert_refused(bb_fill_points(context, &points, &streams, &test_error), BB_ERROR_INVALID,
                   "points.normals[2].z is nan");
    biome.layers[1].slope_rule.max = 10;
    assert_refused(bb_validate_biome(&biome, &test_error), BB_ERROR_INVALID,
                   "layers[1].slope_rule.max is 10, must be at least its min of 35");
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(rules_restrict_and_force_and_leave_other_ground_alone),
          cmocka_unit_test(cliffs_stay_put_between_levels_of_detail_and_change_softly),
          cmocka_unit_test(a_hosts_mesh_goes_by_its_own_heights_and_normals))
