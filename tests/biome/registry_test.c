#include "support/support.h"

#include <stdio.h>

static bb_biome_def plain_biome(const char *id, const char *texture) {
    bb_biome_def biome = {.id = id, .noise.height_scale = 5};
    for (size_t k = 0; k < BB_LAYER_COUNT; k++)
        biome.layers[k] = (bb_layer_def){.texture_id = texture, .tint = {1, 1, 1}};
    return biome;
}

static bb_biome_def active_biome(const bb_context *context) {
    bb_biome_def biome;
    assert_ok(bb_get_active_biome(context, &biome, &test_error));
    return biome;
}

static const char *texture_path(const bb_context *context, const char *id) {
    uint32_t index;
    bb_texture texture;
    assert_ok(bb_find_texture(context, id, &index, &test_error));
    assert_ok(bb_get_texture(context, index, &texture, &test_error));
    assert_string_equal(texture.id, id);
    return texture.path;
}

TEST(registers_replaces_lists_and_copies) {
    bb_context *context;
    char id[] = "moor", texture[] = "peat";
    bb_biome_def biome = plain_biome(id, texture), read;
    assert_ok(bb_context_create(NULL, &context, &test_error));
    assert_ok(bb_register_biome(context, &biome, &test_error));
    id[0] = 'p';
    assert_ok(bb_register_biome(context, &biome, &test_error));
    biome.base_height = 3;
    assert_ok(bb_register_biome(context, &biome, &test_error));
    texture[0] = 'h';

    assert_int_equal(bb_get_biome_count(context), 2);
    assert_string_equal(bb_get_biome_id(context, 0), "moor");
    assert_null(bb_get_biome_id(context, 2));
    assert_ok(bb_get_biome(context, "poor", &read, &test_error));
    assert_string_equal(read.layers[3].texture_id, "peat");
    assert_true(read.base_height == 3 && read.noise.lacunarity == 2 && read.noise.gain == 0.5f &&
                read.noise.exponent == 1);
    assert_null(read.layers[0].variant.texture_id);
    assert_refused(bb_load_preset(context, "door", &test_error), BB_ERROR_NOT_FOUND,
                   "unknown biome \"door\"; known: moor, poor");
    assert_refused(bb_find_texture(context, "heat", &(uint32_t){0}, &test_error), BB_ERROR_NOT_FOUND,
                   "\"heat\"; known: peat");
    assert_refused(bb_get_active_biome(context, &read, &test_error), BB_ERROR_NOT_FOUND, "bb_load_preset");
    bb_context_destroy(context);
}

TEST(edits_leave_the_preset_alone_and_loading_resets_them) {
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    const uint64_t revision = bb_get_revision(context);
    bb_biome_def biome = active_biome(context), preset;
    biome.layers[1].coverage = 0.9f;
    biome.layers[1].tint[0] = 0;
    assert_ok(bb_set_active_biome(context, &biome, &test_error));
    assert_true(bb_get_revision(context) > revision);
    assert_true(active_biome(context).layers[1].coverage == 0.9f);
    assert_ok(bb_get_biome(context, "grassland", &preset, &test_error));
    assert_true(preset.layers[1].coverage == 0.15f);

    bb_material material;
    assert_ok(bb_get_material(context, 1, &material, &test_error));
    assert_true(material.tint[0] == 0 && material.layer == 1 && strcmp(material.owner_id, "grassland") == 0);
    assert_ok(bb_load_preset(context, "forest", &test_error));
    assert_ok(bb_get_material(context, 1, &material, &test_error));
    assert_true(material.tint[0] == 0.62f);
    assert_ok(bb_load_preset(context, "grassland", &test_error));
    assert_true(active_biome(context).layers[1].coverage == 0.15f);

    preset.layers[1].coverage = -1;
    const uint64_t loaded = bb_get_revision(context);
    assert_ok(bb_register_biome(context, &preset, &test_error));
    assert_ok(bb_register_builtin_biomes(context, &test_error));
    assert_true(active_biome(context).layers[1].coverage == 0.15f && bb_get_revision(context) == loaded);
    assert_ok(bb_load_preset(context, bb_get_biome_id(context, 0), &test_error));
    assert_true(active_biome(context).layers[1].coverage == -1);
    bb_context_destroy(context);
}

TEST(indices_survive_edits_and_clones) {
    bb_context *context = test_context(1, BB_ISA_BEST, "desert"), *clone;
    const bb_grid grid = {.count_x = 9, .count_z = 9};
    test_vertex *before = test_fill(context, &grid);
    assert_ok(bb_context_clone(context, &clone, &test_error));
    const bb_biome_def first = plain_biome("aaa", "aaa"), replacement = plain_biome("grassland", "other");
    assert_ok(bb_set_active_biome(context, &first, &test_error));
    assert_ok(bb_register_biome(context, &replacement, &test_error));
    assert_ok(bb_load_preset(context, "desert", &test_error));
    test_vertex *after = test_fill(context, &grid);
    bb_context_destroy(context);
    test_vertex *cloned = test_fill(clone, &grid);
    assert_memory_equal(before, after, 81 * sizeof *before);
    assert_memory_equal(before, cloned, 81 * sizeof *before);
    assert_refused(bb_find_texture(clone, "other", &(uint32_t){0}, &test_error), BB_ERROR_NOT_FOUND, "other");
    free(before);
    free(after);
    free(cloned);
    bb_context_destroy(clone);
}

TEST(a_texture_has_one_path) {
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    bb_biome_def biome = active_biome(context);
    assert_null(texture_path(context, "rock_2"));
    biome.layers[1].path = "rock.png";
    assert_ok(bb_set_active_biome(context, &biome, &test_error));
    assert_string_equal(texture_path(context, "rock_2"), "rock.png");

    bb_biome_def other = plain_biome("quarry", "rock_2");
    other.layers[0].path = "granite.png";
    assert_refused(bb_register_biome(context, &other, &test_error), BB_ERROR_INVALID,
                   "another path in \"grassland\"");
    assert_ok(bb_load_preset(context, "grassland", &test_error));
    assert_null(texture_path(context, "rock_2"));
    assert_ok(bb_register_biome(context, &other, &test_error));
    assert_string_equal(texture_path(context, "rock_2"), "granite.png");
    other.layers[2].path = "slate.png";
    assert_refused(bb_register_biome(context, &other, &test_error), BB_ERROR_INVALID,
                   "layers[2].path differs from layers[0].path");

    uint32_t index, same;
    assert_ok(bb_find_texture(context, "rock_2", &index, &test_error));
    assert_ok(bb_register_texture(context, "rock_2", "mine.png", &same, &test_error));
    assert_int_equal(same, index);
    assert_string_equal(texture_path(context, "rock_2"), "mine.png");
    assert_ok(bb_register_texture(context, "new", NULL, &index, &test_error));
    assert_int_equal(index, bb_get_texture_count(context) - 1);
    assert_refused(bb_get_texture(context, index + 1, &(bb_texture){0}, &test_error), BB_ERROR_NOT_FOUND,
                   "texture index");
    bb_context_destroy(context);
}

TEST(tiers_map_levels_and_fall_back_to_the_first) {
    bb_context *context = test_context(1, BB_ISA_BEST, NULL);
    static const int32_t levels[] = {-3, 1, 10, 21, 11, 20};
    for (size_t i = 0; i < 6; i++)
        assert_string_equal(bb_get_level_biome(context, levels[i]), i < 4 ? "hollows" : "verdant-deep");
    assert_ok(bb_load_preset(context, bb_get_level_biome(context, 12), &test_error));

    bb_tier tiers[2] = {{.biome_id = "desert", .first_level = 5, .last_level = 6},
                        {.biome_id = "forest", .first_level = 6, .last_level = 9}};
    assert_refused(bb_set_tiers(context, tiers, 2, &test_error), BB_ERROR_INVALID,
                   "tiers[1]: its levels overlap");
    tiers[1] = (bb_tier){.biome_id = "nowhere"};
    assert_refused(bb_set_tiers(context, tiers, 2, &test_error), BB_ERROR_NOT_FOUND,
                   "tiers[1]: unknown biome or world \"nowhere\"");
    assert_refused(bb_set_tiers(context, tiers, 0, &test_error), BB_ERROR_INVALID, "count is 0");
    assert_ok(bb_get_tier(context, 1, &tiers[1], &test_error));
    assert_ok(bb_set_tiers(context, tiers, 2, &test_error));
    assert_int_equal(bb_get_tier_count(context), 2);
    assert_string_equal(bb_get_level_biome(context, 1), "desert");
    assert_string_equal(bb_get_level_biome(context, 11), "verdant-deep");
    bb_context_destroy(context);
}

TEST(a_message_is_one_line_of_utf8_whatever_it_quotes) {
    bb_context *context = test_context(1, BB_ISA_BEST, NULL);
    assert_refused(bb_load_preset(context,
                                  "r\xc3\xb8"
                                  "d\n\x1b\xff\xc3(",
                                  &test_error),
                   BB_ERROR_NOT_FOUND,
                   "\"r\xc3\xb8"
                   "d  ?"
                   "?(\"");
    bb_context_destroy(context);
}

TEST(a_missing_builtin_says_how_to_register_it) {
    const char *advice = "; call bb_register_builtin_biomes first";
    bb_context *context;
    assert_ok(bb_context_create(NULL, &context, &test_error));
    assert_refused(bb_load_preset(context, "grassland", &test_error), BB_ERROR_NOT_FOUND, advice);
    assert_refused(bb_load_preset(context, "continent", &test_error), BB_ERROR_NOT_FOUND, advice);
    assert_refused(bb_get_biome(context, "beach", &(bb_biome_def){0}, &test_error), BB_ERROR_NOT_FOUND,
                   advice);
    assert_refused(bb_get_world(context, "continent", &(bb_world_def){0}, &test_error), BB_ERROR_NOT_FOUND,
                   advice);
    assert_refused(bb_add_stamp(context, &(bb_stamp){.zone = "road"}, NULL, NULL, &test_error),
                   BB_ERROR_NOT_FOUND, advice);
    assert_refused(bb_load_preset(context, "road", &test_error), BB_ERROR_NOT_FOUND, "unknown biome");
    assert_null(strstr(test_error.message, advice));
    bb_context_destroy(context);
}

TEST(limits_are_refused_and_long_lists_are_cut) {
    bb_context *context;
    assert_ok(bb_context_create(NULL, &context, &test_error));
    char id[32];
    const bb_biome_def biome = plain_biome(id, id);
    for (int i = 0; i < BB_MAX_DEFINITIONS; i++) {
        (void)snprintf(id, sizeof id, "b%d", i);
        assert_ok(bb_register_biome(context, &biome, &test_error));
    }
    id[0] = 'c';
    assert_refused(bb_register_biome(context, &biome, &test_error), BB_ERROR_LIMIT, "4096 biomes");
    assert_refused(bb_register_texture(context, id, NULL, NULL, &test_error), BB_ERROR_LIMIT,
                   "4096 textures");
    assert_refused(bb_load_preset(context, id, &test_error), BB_ERROR_NOT_FOUND, " more");

    uint8_t indices[4];
    const bb_grid grid = {.count_x = 1, .count_z = 1};
    assert_ok(bb_load_preset(context, "b255", &test_error));
    assert_ok(bb_fill_grid(context, &grid, &(bb_streams){.capacity = 1, .texture_indices.data = indices},
                           &test_error));
    assert_int_equal(indices[3], 255);
    assert_refused(bb_fill_grid(context, &grid,
                                &(bb_streams){.capacity = 1, .material_indices.data = indices}, &test_error),
                   BB_ERROR_TOO_SMALL, "material_indices can reach 1023");
    assert_ok(bb_load_preset(context, "b256", &test_error));
    assert_refused(bb_fill_grid(context, &grid, &(bb_streams){.capacity = 1, .texture_indices.data = indices},
                                &test_error),
                   BB_ERROR_TOO_SMALL, "texture_indices can reach 256");
    bb_context_destroy(context);
}

TEST(grassland_is_mostly_grass_and_no_preset_is_muddy) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        bb_context *context = test_context(seed, BB_ISA_BEST, "grassland");
        bb_biome_def biome = active_biome(context);
        bb_coverage report;
        assert_ok(bb_measure_coverage(context, &biome, NULL, &report, &test_error));
        const float *wins = report.wins;
        assert_true(wins[0] >= 0.65f && wins[0] <= 0.9f && wins[1] > wins[2] && wins[2] > wins[3] &&
                    wins[3] > 0.005f);
        for (size_t k = 0; k < BB_LAYER_COUNT; k++) biome.layers[k].coverage = 0.6f;
        assert_ok(bb_measure_coverage(context, &biome, NULL, &report, &test_error));
        assert_true(report.muddy > 0.8f);
        for (uint32_t i = 0; i < bb_get_biome_count(context); i++) {
            assert_ok(bb_get_biome(context, bb_get_biome_id(context, i), &biome, &test_error));
            assert_ok(bb_measure_coverage(context, &biome, NULL, &report, &test_error));
            assert_that(report.muddy < 0.5f, "%s is muddy", biome.id);
        }
        bb_context_destroy(context);
    }
}

TEST(coverage_on_a_grid_counts_what_a_fill_gives) {
    bb_context *context = test_context(8, BB_ISA_BEST, "grassland");
    const bb_biome_def biome = active_biome(context);
    const bb_grid grid = {.count_x = 100, .count_z = 90, .step = 5};
    test_vertex *vertices = test_fill(context, &grid);
    bb_coverage report;
    assert_ok(bb_measure_coverage(context, &biome, &grid, &report, &test_error));
    double rock_wins = 0, rock_weight = 0;
    for (size_t i = 0; i < 9000; i++) {
        const float *w = vertices[i].weights;
        rock_wins += w[1] > w[0] && w[1] >= w[2] && w[1] >= w[3];
        rock_weight += w[1];
    }
    assert_near(report.wins[1], rock_wins / 9000, 1e-6);
    assert_near(report.mean_weight[1], rock_weight / 9000, 1e-6);
    free(vertices);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(registers_replaces_lists_and_copies),
          cmocka_unit_test(edits_leave_the_preset_alone_and_loading_resets_them),
          cmocka_unit_test(indices_survive_edits_and_clones), cmocka_unit_test(a_texture_has_one_path),
          cmocka_unit_test(tiers_map_levels_and_fall_back_to_the_first),
          cmocka_unit_test(a_message_is_one_line_of_utf8_whatever_it_quotes),
          cmocka_unit_test(a_missing_builtin_says_how_to_register_it),
          cmocka_unit_test(limits_are_refused_and_long_lists_are_cut),
          cmocka_unit_test(grassland_is_mostly_grass_and_no_preset_is_muddy),
          cmocka_unit_test(coverage_on_a_grid_counts_what_a_fill_gives))
