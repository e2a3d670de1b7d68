#include "support/support.h"

#include <math.h>

/* The weight that a vertex gives to the materials of one biome or zone. */
static double weight_of(const bb_context *context, const test_vertex *vertex, const char *owner) {
    double sum = 0;
    for (size_t slot = 0; slot < 4; slot++) {
        bb_material material;
        assert_ok(bb_get_material(context, vertex->materials[slot], &material, &test_error));
        assert_false(material.flags & BB_MATERIAL_UNUSED);
        if (strcmp(material.owner_id, owner) == 0) sum += vertex->weights[slot];
    }
    return sum;
}

TEST(a_zone_swaps_materials_and_keeps_weights) {
    bb_context *context = test_context(4, BB_ISA_BEST, "grassland");
    bb_grid grid = {.count_x = 40, .count_z = 40, .step = 9};
    test_vertex *open = test_fill(context, &grid);
    grid.zone = "road";
    test_vertex *road = test_fill(context, &grid);
    bb_zone_def zone;
    bb_biome_def biome;
    uint32_t stone, dirt;
    assert_string_equal(bb_get_zone_id(context, 0), "road");
    assert_null(bb_get_zone_id(context, bb_get_zone_count(context)));
    assert_ok(bb_get_zone(context, "road", &zone, &test_error));
    assert_ok(bb_get_active_biome(context, &biome, &test_error));
    assert_ok(bb_find_texture(context, "stone_1", &stone, &test_error));
    assert_ok(bb_find_texture(context, "dirt_1", &dirt, &test_error));
    for (size_t i = 0; i < 1600; i++) {
        assert_memory_equal(&road[i], &open[i], offsetof(test_vertex, tint));
        assert_true(road[i].textures[0] == stone && road[i].textures[1] == dirt &&
                    road[i].materials[3] == open[i].materials[3]);
        double red = 0;
        for (size_t k = 0; k < 4; k++)
            red += road[i].weights[k] * (k < 2 ? zone.layers[k].tint[0] : biome.layers[k].tint[0]);
        assert_near(road[i].tint[0], red, 1e-6);
    }
    free(open);
    free(road);
    bb_context_destroy(context);
}

TEST(a_rectangle_is_whole_inside_and_fades_across_its_width) {
    bb_context *context = test_context(4, BB_ISA_BEST, "grassland");
    bb_grid grid = {
        .first_x = -60, .first_z = -60, .count_x = 121, .count_z = 121, .step = 0.5, .zone = "road"};
    test_vertex *road = test_fill(context, &grid);
    grid.zone = NULL;
    test_vertex *open = test_fill(context, &grid);
    uint64_t id;
    bb_area changed;
    assert_ok(bb_add_stamp(context,
                           &(bb_stamp){.zone = "road", .center_x = 2, .size_x = 20, .size_z = 6, .fade = 10},
                           &id, &changed, &test_error));
    assert_near(changed.min_x, -18, 0.01);
    assert_near(changed.max_z, 13, 0.01);
    test_vertex *stamped = test_fill(context, &grid);
    for (int i = 0; i < 121 * 121; i++) {
        const double outside = hypot(fmax(0, fabs(stamped[i].position[0] - 32.0) - 10),
                                     fmax(0, fabs(stamped[i].position[2] - 30.0) - 3));
        if (outside == 0) assert_true(same_ground(&stamped[i], &road[i]));
        if (outside >= 10) assert_true(same_ground(&stamped[i], &open[i]));
        const double t = fmax(0, 1 - outside / 10), strength = t * t * (3 - 2 * t);
        const float *w = stamped[i].weights;
        assert_near(w[0] + w[1] + w[2] + w[3], 1, 1e-6);
        assert_near(stamped[i].tint[1], open[i].tint[1] + strength * (road[i].tint[1] - open[i].tint[1]),
                    1e-5);
        assert_near(weight_of(context, &stamped[i], "road"), strength * weight_of(context, &road[i], "road"),
                    0.15);
    }
    free(stamped);

    assert_ok(bb_remove_stamp(context, id, &changed, &test_error));
    assert_near(changed.max_x, 22, 0.01);
    assert_refused(bb_remove_stamp(context, id, NULL, &test_error), BB_ERROR_NOT_FOUND, "no stamp");
    stamped = test_fill(context, &grid);
    assert_memory_equal(stamped, open, 121 * 121 * sizeof *open);
    free(stamped);
    free(open);
    free(road);
    bb_context_destroy(context);
}

/* Hard-edged stamps of every size, some removed again, against a search through all of them. */
TEST(the_latest_stamp_that_covers_a_place_shows) {
    enum { COUNT = 3000 };
    static bb_stamp stamps[COUNT];
    static const char *const zones[] = {"ice", "tar"};
    bb_context *context = test_context(4, BB_ISA_BEST, "grassland"), *clone = NULL;
    for (size_t i = 0; i < 2; i++)
        assert_ok(bb_register_zone(context,
                                   &(bb_zone_def){.id = zones[i],
                                                  .layers = {{.texture_id = "a"},
                                                             {.texture_id = "a"},
                                                             {.texture_id = "a"},
                                                             {.texture_id = "a"}}},
                                   &test_error));
    uint64_t random = 5, ids[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const double reach = i % 4 ? 3000 : 100;
        stamps[i] = (bb_stamp){.zone = zones[i % 3 % 2],
                               .center_x = (double)random_integer(&random, 0, (int64_t)reach) - 0.25,
                               .center_z = (double)random_integer(&random, (int64_t)-reach, 0) - 0.25,
                               .size_x = (float)(1 << random_integer(&random, 1, 9)),
                               .size_z = (float)(1 << random_integer(&random, 1, 7))};
        assert_ok(bb_add_stamp(context, &stamps[i], &ids[i], NULL, &test_error));
    }
    for (size_t i = 0; i < COUNT; i++) {
        if (i == 100) assert_ok(bb_context_clone(context, &clone, &test_error));
        if (random_bits(&random) % 3 == 0) continue;
        assert_ok(bb_remove_stamp(context, ids[i], NULL, &test_error));
        stamps[i].zone = NULL;
    }
    for (int round = 0; round < 60; round++) {
        const bb_grid grid = {.first_x = round % 2 * random_integer(&random, 0, 300),
                              .first_z = round % 2 * random_integer(&random, -300, 0) - 8,
                              .count_x = 9,
                              .count_z = 9,
                              .step = round % 10 ? 10 : 300};
        test_vertex *vertices = test_fill(context, &grid);
        for (size_t i = 0; i < 81; i++) {
            const double x = (double)grid.first_x * grid.step + vertices[i].position[0],
                         z = (double)grid.first_z * grid.step + vertices[i].position[2];
            const char *expected = "grassland";
            for (const bb_stamp *stamp = stamps; stamp < stamps + COUNT; stamp++)
                if (stamp->zone && fabs(x - stamp->center_x) < stamp->size_x / 2 &&
                    fabs(z - stamp->center_z) < stamp->size_z / 2)
                    expected = stamp->zone;
            assert_near(weight_of(context, &vertices[i], expected), 1, 1e-6);
        }
        free(vertices);
    }
    assert_ok(bb_remove_stamp(clone, ids[COUNT - 1], NULL, &test_error));
    bb_context_destroy(clone);
    bb_context_destroy(context);
}

TEST(refuses_bad_zones_and_stamps) {
    bb_context *context = test_context(4, BB_ISA_BEST, "grassland");
    const uint64_t revision = bb_get_revision(context);
    assert_refused(
        bb_register_zone(context, &(bb_zone_def){.id = "z", .layers[1] = {"t", .tint = {255}}}, &test_error),
        BB_ERROR_INVALID, "layers[1].tint[0] is 255");
    assert_refused(bb_add_stamp(context, &(bb_stamp){.zone = "z"}, NULL, NULL, &test_error),
                   BB_ERROR_NOT_FOUND, "unknown zone \"z\"");
    assert_refused(bb_add_stamp(context, &(bb_stamp){.zone = "road", .fade = -1}, NULL, NULL, &test_error),
                   BB_ERROR_INVALID, "stamp.fade");
    assert_refused(
        bb_add_stamp(context, &(bb_stamp){.zone = "road", .center_z = NAN}, NULL, NULL, &test_error),
        BB_ERROR_INVALID, "stamp.center_z");
    assert_int_equal(bb_get_revision(context), revision);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(a_zone_swaps_materials_and_keeps_weights),
          cmocka_unit_test(a_rectangle_is_whole_inside_and_fades_across_its_width),
          cmocka_unit_test(the_latest_stamp_that_covers_a_place_shows),
          cmocka_unit_test(refuses_bad_zones_and_stamps))
