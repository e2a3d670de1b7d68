#include "support/meshes.h"

#include <math.h>
#include <stdio.h>

typedef struct share_vertex {
    float shares[4];
    uint16_t biomes[4];
} share_vertex;

static share_vertex *fill_shares(const bb_context *context, const bb_grid *grid) {
    const size_t count = (size_t)grid->count_x * grid->count_z;
    share_vertex *vertices = test_allocate(count, sizeof *vertices);
    const bb_streams streams = {
        .capacity = count,
        .biome_shares = {.data = vertices->shares, .stride = sizeof *vertices},
        .biome_indices = {.data = vertices->biomes, .stride = sizeof *vertices, .format = BB_FORMAT_UINT16}};
    assert_ok(bb_fill_grid(context, grid, &streams, &test_error));
    return vertices;
}

static bb_material material_of(const bb_context *context, uint32_t index) {
    bb_material material;
    assert_ok(bb_get_material(context, index, &material, &test_error));
    return material;
}

static const char *biome_id(const bb_context *context, uint32_t owner) {
    return material_of(context, owner * 4).owner_id;
}

/* The continent with its biomes shrunk until several meet within a chunk. */
static bb_context *crowded_world(uint64_t seed, uint32_t isa) {
    bb_context *context = test_context(seed, isa, "continent");
    bb_world_def world;
    assert_ok(bb_get_active_world(context, &world, NULL, &test_error));
    world.blend_width = 20;
    world.temperature.frequency = world.moisture.frequency = 0.02f;
    world.continent.frequency = 0.012f;
    assert_ok(bb_set_active_world(context, &world, NULL, &test_error));
    return context;
}

TEST(the_continent_shows_its_biomes_and_each_is_itself_deep_inside) {
    const bb_grid grid = {.first_x = -128, .first_z = -128, .count_x = 257, .count_z = 257, .step = 32};
    for (uint64_t seed = 0; seed < 3; seed++) {
        bb_context *context = test_context(seed, BB_ISA_BEST, "continent");
        test_vertex *world = test_fill(context, &grid);
        share_vertex *shares = fill_shares(context, &grid);
        double *blended = test_allocate(257 * 257, sizeof *blended);
        uint32_t seen = 0;
        for (uint32_t owner = 0; owner < bb_get_biome_count(context); owner++) {
            bb_context *alone = test_context(seed, BB_ISA_BEST, biome_id(context, owner));
            test_vertex *own = test_fill(alone, &grid);
            uint32_t strongest = 0;
            for (size_t i = 0; i < 257 * 257; i++) {
                for (size_t k = 0; k < 4; k++)
                    blended[i] += shares[i].biomes[k] == owner ? shares[i].shares[k] * own[i].height : 0;
                strongest += shares[i].biomes[0] == owner;
                /* Its neighbours too, since rules look at the slope. */
                const bool is_deep = i > 257 && i < 256 * 257 - 1 && shares[i].biomes[0] == owner &&
                                     shares[i].shares[1] + shares[i - 1].shares[1] + shares[i + 1].shares[1] +
                                             shares[i - 257].shares[1] + shares[i + 257].shares[1] ==
                                         0;
                if (is_deep && i % 257 % 256) assert_true(same_ground(&world[i], &own[i]));
            }
            seen += strongest > 257 * 257 / 100;
            free(own);
            bb_context_destroy(alone);
        }
        assert_int_equal(seen, 7);
        for (size_t i = 0; i < 257 * 257; i++) {
            const float *s = shares[i].shares;
            assert_true(s[0] >= s[1] && s[1] >= s[2] && s[2] >= s[3]);
            assert_near(s[0] + s[1] + s[2] + s[3], 1, 2e-6);
            if (s[3] == 0) assert_near(world[i].height, blended[i], 1e-3);
        }
        free(blended);
        free(world);
        free(shares);
        bb_context_destroy(context);
    }
}

TEST(chunks_points_and_instruction_sets_give_the_same_bits) {
    static const double steps[] = {1, 0.3, 13, 210};
    for (size_t round = 0; round < 4; round++) {
        const bb_grid grid = {.first_x = round % 2 ? 4000000 : -40,
                              .first_z = -30,
                              .count_x = 70,
                              .count_z = 45,
                              .step = steps[round]};
        test_vertex *expected = NULL;
        for (size_t isa = 0; isa < TEST_ISA_COUNT; isa++) {
            bb_context *context = crowded_world(round, test_isas[isa]);
            if (!expected) expected = test_fill(context, &grid);
            bb_grid part = grid;
            part.first_x += 11;
            part.first_z += 7;
            part.count_x = part.count_z = 35;
            test_vertex *vertices = test_fill(context, &part);
            for (size_t i = 0; i < 35 * 35; i++)
                assert_true(same_ground(&vertices[i], &expected[(i / 35 + 7) * 70 + i % 35 + 11]));
            if (round != 1) {
                const bb_streams streams = test_vertex_streams(vertices, 300);
                assert_ok(bb_fill_points(context,
                                         &(bb_points){.positions = expected,
                                                      .stride = 10 * sizeof *expected,
                                                      .count = 300,
                                                      .normal_spacing = grid.step,
                                                      .origin_x = (double)grid.first_x * grid.step,
                                                      .origin_z = -30 * grid.step},
                                         &streams, &test_error));
                for (size_t i = 0; i < 300; i++) assert_true(same_ground(&vertices[i], &expected[10 * i]));
            }
            free(vertices);
            bb_context_destroy(context);
        }
        free(expected);
    }
}

TEST(junctions_of_many_biomes_are_seamless_on_every_level) {
    size_t junctions = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        bb_context *context = crowded_world(seed, BB_ISA_BEST);
        test_mesh meshes[64];
        uint64_t random = seed;
        const size_t count =
            test_quadtree(context, 8, 2, (const int64_t[]){(int64_t)seed % 3 - 1, -1}, &random, meshes);
        assert_seamless(meshes, count);
        free_meshes(meshes, count);
        share_vertex *shares = fill_shares(context, &(bb_grid){.first_x = ((int64_t)seed % 3 - 1) * 16,
                                                               .first_z = -16,
                                                               .count_x = 16,
                                                               .count_z = 16,
                                                               .step = 8});
        for (size_t i = 0; i < 256; i++) junctions += shares[i].shares[2] > 0.2f;
        free(shares);
        bb_context_destroy(context);
    }
    assert_true(junctions > 300);
}

static bb_context *flat_biomes(uint32_t count, bb_world_biome *entries, char ids[][8]) {
    bb_context *context;
    assert_ok(bb_context_create(&(bb_context_desc){.seed = 5}, &context, &test_error));
    for (uint32_t i = 0; i < count; i++) {
        (void)snprintf(ids[i], 8, "b%u", i % 1000000);
        bb_biome_def biome = {.id = ids[i], .base_height = (float)(100 * i)};
        for (size_t k = 0; k < 4; k++) biome.layers[k].texture_id = "t";
        assert_ok(bb_register_biome(context, &biome, &test_error));
        entries[i] =
            (bb_world_biome){.biome_id = ids[i], .min_moisture = i > 0 ? 1.0f : 0.0f, .max_moisture = 1};
    }
    return context;
}

TEST(slopes_are_bounded_by_the_blend_width_even_around_small_biomes) {
    bb_world_biome entries[2];
    char ids[2][8];
    uint16_t cells[64 * 64];
    uint64_t random = 1;
    for (size_t i = 0; i < BB_COUNT_OF(cells); i++)
        cells[i] = (uint16_t)(i < 2048 ? random_bits(&random) % 2 : i % 64 > 31);
    bb_context *context = flat_biomes(2, entries, ids);
    for (int is_rough = 0; is_rough < 2; is_rough++) {
        const bb_world_def world = {.id = "w",
                                    .biomes = entries,
                                    .biome_count = 2,
                                    .blend_width = 40,
                                    .border_roughness = is_rough ? 0.35f : 0};
        assert_ok(bb_set_active_world(
            context, &world, &(bb_biome_map){.cells = cells, .count_x = 64, .count_z = 64, .cell_size = 5},
            &test_error));
        test_vertex *ground = test_fill(context, &(bb_grid){.count_x = 320, .count_z = 320});
        for (size_t i = 0; i < 319 * 320; i++) {
            const double limit = (is_rough ? 4 : 2) * 100.0 / 40 * 1.001;
            assert_near(ground[i].height, ground[i + 320].height, limit);
            if (i % 320 < 319) assert_near(ground[i].height, ground[i + 1].height, limit);
        }
        /* The straight border lies at x = 160, and takes exactly the blend width. */
        const test_vertex *row = ground + 300 * 320;
        if (!is_rough)
            assert_true(row[140].height == 0 && row[141].height > 0 && row[160].height == 50 &&
                        row[179].height < 100 && row[180].height == 100);
        free(ground);
    }
    bb_context_destroy(context);
}

static void stripes(void *user, const double *x, const double *z, uint32_t count, uint16_t *values) {
    for (uint32_t i = 0; i < count; i++)
        values[i] = z[i] > 1000 ? *(const uint16_t *)user : (uint16_t)fmin(x[i] / 100, 999);
}

TEST(a_callback_places_a_thousand_biomes_and_is_checked) {
    static bb_world_biome entries[1000];
    static char ids[1000][8];
    uint16_t far_value = BB_BY_CLIMATE;
    bb_context *context = flat_biomes(1000, entries, ids);
    const bb_world_def world = {.id = "w", .biomes = entries, .biome_count = 1000, .blend_width = 20};
    assert_ok(bb_set_active_world(context, &world, &(bb_biome_map){.callback = stripes, .user = &far_value},
                                  &test_error));
    test_vertex *ground =
        test_fill(context, &(bb_grid){.first_x = 1, .count_x = 1999, .count_z = 1, .step = 50});
    for (size_t i = 0; i < 1000; i++) {
        assert_true(ground[2 * i].height == (float)(100 * i));
        assert_string_equal(material_of(context, ground[2 * i].materials[0]).owner_id, ids[i]);
    }
    bb_ground far;
    assert_ok(bb_query_point(context, 5050, 2000, &far, &test_error));
    assert_string_equal(far.biome_id, "b0");

    far_value = 1000;
    memset(ground, 0, 1999 * sizeof *ground);
    const bb_streams streams = test_vertex_streams(ground, 1999);
    assert_refused(bb_fill_grid(context, &(bb_grid){.first_x = 10, .count_x = 5, .count_z = 300, .step = 4},
                                &streams, &test_error),
                   BB_ERROR_INVALID, "map.callback gave 1000");
    assert_refused(bb_query_point(context, 50, 2000, &far, &test_error), BB_ERROR_INVALID,
                   "must be 0 to 999");
    assert_refused(bb_cast_ray(context, &(bb_ray){.origin = {50, 10, 0}, .direction = {0, 0, 1}},
                               &(bb_ray_hit){0}, &test_error),
                   BB_ERROR_INVALID, "map.callback");
    assert_refused(
        bb_fill_grid(context, &(bb_grid){.first_x = 5000, .count_x = 1, .count_z = 1, .normal_spacing = 1500},
                     &streams, &test_error),
        BB_ERROR_INVALID, "map.callback");
    assert_true(ground[0].weights[0] == 0 && ground[0].normal[1] == 0);
    free(ground);
    bb_context_destroy(context);
}

TEST(the_order_of_registration_and_of_the_list_does_not_show) {
    bb_context *usual = crowded_world(9, BB_ISA_BEST), *reversed;
    bb_world_def world;
    bb_world_biome entries[16];
    assert_ok(bb_get_active_world(usual, &world, NULL, &test_error));
    assert_ok(bb_context_create(&(bb_context_desc){.seed = 9}, &reversed, &test_error));
    for (uint32_t i = 0; i < world.biome_count; i++) {
        bb_biome_def biome;
        entries[i] = world.biomes[world.biome_count - 1 - i];
        assert_ok(bb_get_biome(usual, entries[i].biome_id, &biome, &test_error));
        assert_ok(bb_register_biome(reversed, &biome, &test_error));
    }
    world.biomes = entries;
    assert_ok(bb_set_active_world(reversed, &world, NULL, &test_error));
    const bb_chunk chunk = {.grid = {.count_x = 65, .count_z = 65, .step = 4}};
    test_mesh meshes[2] = {test_chunk_mesh(usual, &chunk), test_chunk_mesh(reversed, &chunk)};
    assert_int_equal(meshes[0].info.vertex_count, meshes[1].info.vertex_count);
    assert_memory_equal(meshes[0].indices, meshes[1].indices, meshes[0].info.index_count * 4);
    for (size_t i = 0; i < meshes[0].info.vertex_count; i++) {
        const test_vertex *a = &meshes[0].vertices[i], *b = &meshes[1].vertices[i];
        assert_memory_equal(a, b, offsetof(test_vertex, textures));
        for (size_t k = 0; k < 4; k++)
            assert_int_equal(material_of(usual, a->materials[k]).blend_seed,
                             material_of(reversed, b->materials[k]).blend_seed);
    }
    free_meshes(meshes, 2);
    bb_context_destroy(usual);
    bb_context_destroy(reversed);
}

TEST(four_slots_are_the_strongest_of_the_dense_weights) {
    enum { COUNT = 50 * 40, MOST = 80 };
    static float dense[COUNT][MOST];
    static uint8_t bytes[COUNT][MOST];
    uint32_t palette[MOST];
    bb_context *context = crowded_world(4, BB_ISA_BEST);
    assert_ok(bb_add_stamp(context, &(bb_stamp){.zone = "road", .size_x = 200, .fade = 40}, NULL, NULL,
                           &test_error));
    const uint32_t count = bb_get_material_count(context);
    assert_true(count <= MOST);
    for (uint32_t i = 0; i < count; i++) palette[i] = count - 1 - i;
    const bb_grid grid = {.count_x = 50, .count_z = 40, .step = 3};
    bb_streams streams = {.capacity = COUNT,
                          .palette = palette,
                          .palette_count = count,
                          .palette_weights = {.data = dense, .stride = sizeof *dense}};
    assert_ok(bb_fill_grid(context, &grid, &streams, &test_error));
    memset(bytes, 1, sizeof bytes);
    streams.palette_weights = (bb_stream){.data = bytes, .stride = MOST, .format = BB_FORMAT_UNORM8};
    assert_ok(bb_fill_grid(context, &grid, &streams, &test_error));
    test_vertex *vertices = test_fill(context, &grid);
    for (size_t i = 0; i < COUNT; i++) {
        double total = 0, kept = 0, weakest = 1, green = 0;
        int byte_total = 0, stronger = 0;
        for (size_t k = 0; k < 4; k++) {
            kept += dense[i][count - 1 - vertices[i].materials[k]];
            weakest = fmin(weakest, dense[i][count - 1 - vertices[i].materials[k]]);
        }
        for (size_t k = 0; k < 4; k++)
            assert_near(vertices[i].weights[k], dense[i][count - 1 - vertices[i].materials[k]] / kept, 2e-6);
        for (uint32_t m = 0; m < count; m++) {
            total += dense[i][m];
            byte_total += bytes[i][m];
            stronger += dense[i][m] > weakest;
            green += dense[i][m] * material_of(context, palette[m]).tint[1];
            assert_near(bytes[i][m], dense[i][m] * 255, 1.001);
        }
        assert_near(total, 1, 2e-6);
        assert_near(vertices[i].tint[1], green, 2e-6);
        assert_true(byte_total == 255 && stronger <= 3 && bytes[i][MOST - 1] == 1);
    }
    palette[3] = palette[1];
    assert_refused(bb_fill_grid(context, &grid, &streams, &test_error), BB_ERROR_INVALID,
                   "palette[3] repeats");
    palette[3] = count;
    assert_refused(bb_fill_grid(context, &grid, &streams, &test_error), BB_ERROR_NOT_FOUND,
                   "palette[3]: material index");
    free(vertices);
    bb_context_destroy(context);
}

TEST(a_world_is_an_editable_clone) {
    bb_context *context = test_context(1, BB_ISA_BEST, "continent");
    bb_world_def world;
    bb_biome_def biome;
    bb_biome_map map;
    assert_string_equal(bb_get_world_id(context, 0), "continent");
    assert_refused(bb_get_active_biome(context, &biome, &test_error), BB_ERROR_NOT_FOUND,
                   "bb_get_world_biome");
    assert_refused(bb_get_world_biome(context, "hollows", &biome, &test_error), BB_ERROR_NOT_FOUND,
                   "unknown active biome \"hollows\"; known: grassland");
    assert_ok(bb_get_world_biome(context, "forest", &biome, &test_error));
    biome.base_height = 900;
    assert_ok(bb_set_world_biome(context, &biome, &test_error));
    assert_ok(bb_get_active_world(context, &world, &map, &test_error));
    world.sea_level = 5;
    assert_ok(bb_set_active_world(context, &world, &map, &test_error));
    float lowest, highest;
    assert_ok(bb_get_height_range(context, &lowest, &highest, &test_error));
    assert_true(lowest < -20 && highest > 900);
    assert_ok(bb_get_world(context, "continent", &world, &test_error));
    assert_true(world.sea_level == 0);
    assert_ok(bb_load_preset(context, "continent", &test_error));
    assert_ok(bb_get_world_biome(context, "forest", &biome, &test_error));
    assert_true(biome.base_height == 0);

    /* A preset that is registered anew shows once the world is set again. */
    biome.base_height = 7;
    assert_ok(bb_register_biome(context, &biome, &test_error));
    assert_ok(bb_set_active_world(context, &world, NULL, &test_error));
    assert_ok(bb_get_world_biome(context, "forest", &biome, &test_error));
    assert_true(biome.base_height == 7);
    assert_ok(bb_set_active_biome(context, &biome, &test_error));
    assert_refused(bb_get_active_world(context, &world, NULL, &test_error), BB_ERROR_NOT_FOUND,
                   "not a world");
    assert_refused(bb_load_preset(context, "atlantis", &test_error), BB_ERROR_NOT_FOUND,
                   "known: continent, grassland");
    bb_context_destroy(context);
}

TEST(climate_chooses_the_narrowest_niche) {
    bb_context *context = test_context(2, BB_ISA_BEST, "continent");
    const bb_grid grid = {.count_x = 100, .count_z = 100, .step = 80};
    static float continent[10000], moisture[10000];
    assert_ok(bb_climate_grid(context, BB_CLIMATE_CONTINENT, &grid, continent, 10000, &test_error));
    assert_ok(bb_climate_grid(context, BB_CLIMATE_MOISTURE, &grid, moisture, 10000, &test_error));
    share_vertex *shares = fill_shares(context, &grid);
    int checked[2] = {0, 0};
    for (size_t i = 0; i < 10000; i++) {
        const bool is_deep =
            continent[i]<-0.45f, is_wooded = continent[i]> 0.05f && continent[i] < 0.1f && moisture[i] > 0.3f;
        if (is_deep || is_wooded)
            assert_string_equal(biome_id(context, shares[i].biomes[0]), is_deep ? "deep-sea" : "forest");
        checked[is_deep] += is_deep || is_wooded;
    }
    assert_true(checked[0] > 20 && checked[1] > 20);
    free(shares);
    bb_context_destroy(context);
}

TEST(an_invalid_world_is_refused_by_field_and_the_active_one_stays) {
    bb_context *context = test_context(1, BB_ISA_BEST, "continent");
    const uint64_t revision = bb_get_revision(context);
    bb_world_biome entries[2] = {{.biome_id = "forest"}, {.biome_id = "tundra"}};
    bb_world_def world = {.id = "w", .biomes = entries};
    assert_refused(bb_set_active_world(context, &world, NULL, &test_error), BB_ERROR_INVALID,
                   "biomes has 0 entries, must have 1 to 1024");
    world.biome_count = 2;
    assert_refused(bb_set_active_world(context, &world, NULL, &test_error), BB_ERROR_NOT_FOUND,
                   "biomes[1].biome_id: unknown biome \"tundra\"");
    entries[1].biome_id = "desert";
    assert_refused(bb_set_active_world(context, &world, NULL, &test_error), BB_ERROR_INVALID,
                   "biomes[1] has the same climate ranges as biomes[0]");
    entries[1] = (bb_world_biome){.biome_id = "desert", .min_moisture = 0.5f};
    assert_refused(bb_register_world(context, &world, &test_error), BB_ERROR_INVALID,
                   "biomes[1].max_moisture is 0, must be at least");
    entries[1].max_moisture = 50;
    assert_refused(bb_set_active_world(context, &world, NULL, &test_error), BB_ERROR_INVALID,
                   "biomes[1].max_moisture is 50");
    entries[1].max_moisture = 1;
    bb_biome_map map = {.cells = (const uint16_t[]){0, 1, BB_BY_CLIMATE, 2}, .count_x = 2, .count_z = 2};
    assert_refused(bb_set_active_world(context, &world, &map, &test_error), BB_ERROR_INVALID,
                   "map.cells[3] is 2, must be 0 to 1");
    map.cell_size = NAN;
    assert_refused(bb_set_active_world(context, &world, &map, &test_error), BB_ERROR_INVALID,
                   "map.cell_size");
    world.blend_width = 1;
    assert_refused(bb_set_active_world(context, &world, NULL, &test_error), BB_ERROR_INVALID,
                   "blend_width is 1");
    world = (bb_world_def){.id = "forest", .biomes = entries, .biome_count = 2};
    assert_refused(bb_register_world(context, &world, &test_error), BB_ERROR_INVALID, "a biome's id already");
    assert_int_equal(bb_get_revision(context), revision);
    assert_ok(bb_get_active_world(context, &world, NULL, &test_error));
    assert_string_equal(world.id, "continent");
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(the_continent_shows_its_biomes_and_each_is_itself_deep_inside),
          cmocka_unit_test(chunks_points_and_instruction_sets_give_the_same_bits),
          cmocka_unit_test(junctions_of_many_biomes_are_seamless_on_every_level),
          cmocka_unit_test(slopes_are_bounded_by_the_blend_width_even_around_small_biomes),
          cmocka_unit_test(a_callback_places_a_thousand_biomes_and_is_checked),
          cmocka_unit_test(the_order_of_registration_and_of_the_list_does_not_show),
          cmocka_unit_test(four_slots_are_the_strongest_of_the_dense_weights),
          cmocka_unit_test(a_world_is_an_editable_clone),
          cmocka_unit_test(climate_chooses_the_narrowest_niche),
          cmocka_unit_test(an_invalid_world_is_refused_by_field_and_the_active_one_stays))
