#include "voxel/chunks.h"

#include <math.h>

static bb_ground ground_at(const bb_context *context, const bb_block_chunk *chunk, int x, int z) {
    const double size = chunk->block_size != 0 ? chunk->block_size : 1;
    bb_ground ground;
    assert_ok(bb_query_point(context, (double)(chunk->first[0] + x) * size,
                             (double)(chunk->first[2] + z) * size, &ground, &test_error));
    return ground;
}

TEST(the_blocks_preset_is_grass_over_dirt_over_stone_at_the_height_of_the_ground) {
    bb_context *context = block_context(5, BB_ISA_BEST, "blocks");
    bb_biome_def biome;
    assert_ok(bb_get_active_biome(context, &biome, &test_error));
    assert_that(biome.noise.algorithm == BB_NOISE_SIMPLEX && biome.noise.frequency == 1.0f / 64,
                "not classic");
    const bb_block_array blocks = make_array((uint32_t[]){32, 62, 16}, 0, (uint32_t[]){1, 0, 2}, 3);
    for (int half = 0; half < 2; half++) {
        const bb_block_chunk chunk = {.first = {-20, -9, 1000}, .block_size = half ? 0.5 : 0};
        bb_block_fill_info info;
        assert_ok(fill_chunk(context, &chunk, &blocks, NULL, &info));
        int64_t lowest = INT64_MAX, highest = INT64_MIN;
        for (int column = 0; column < 34 * 18; column++) {
            const int x = column % 34 - 1, z = column / 34 - 1;
            const int64_t top = lround(ground_at(context, &chunk, x, z).height * (half ? 2.0 : 1.0));
            lowest = BB_MIN(lowest, top);
            highest = BB_MAX(highest, top);
            for (int y = -1; y <= 62; y++) {
                const int64_t depth = top - 1 - (chunk.first[1] + y);
                assert_int_equal(get_block(&blocks, (int[]){x, y, z}), depth < 0    ? BB_BLOCK_AIR
                                                                       : depth == 0 ? BB_BLOCK_GRASS
                                                                       : depth <= 3 ? BB_BLOCK_DIRT
                                                                                    : BB_BLOCK_STONE);
            }
        }
        assert_that(info.lowest_surface == lowest && info.highest_surface == highest, "wrong range");
    }
    free(blocks.ids);
    bb_context_destroy(context);
}

static int top_of_ground(const bb_block_array *blocks, int x, int z) {
    int y = (int)blocks->size[1];
    while (y >= 0 && get_block(blocks, (int[]){x, y, z}) % BB_BLOCK_WATER == BB_BLOCK_AIR) y--;
    return y;
}

TEST(a_column_takes_the_winning_layers_blocks_and_the_tints_of_its_surface) {
    bb_context *context = block_context(3, BB_ISA_BEST, "grassland");
    const bb_column_def rock = {.texture_id = "rock_2", .surface = BB_BLOCK_LAVA, .stone = BB_BLOCK_CLAY};
    assert_ok(bb_register_column(context, &rock, &test_error));
    const uint32_t surfaces[] = {BB_BLOCK_GRASS, BB_BLOCK_LAVA, BB_BLOCK_SAND, BB_BLOCK_GRASS};
    const uint32_t beneath[] = {BB_BLOCK_DIRT, BB_BLOCK_CLAY, BB_BLOCK_SAND, BB_BLOCK_DIRT};
    bb_biome_def biome;
    assert_ok(bb_get_active_biome(context, &biome, &test_error));
    const bb_block_array blocks = make_array((uint32_t[]){62, 12, 50}, 0, (uint32_t[]){0, 2, 1}, 0);
    static float tints[62 * 50][3];
    assert_ok(
        fill_chunk(context, &(bb_block_chunk){.first = {7, -5, -9}, .block_size = 9}, &blocks, tints, NULL));
    test_vertex *vertices = test_fill(context, &(bb_grid){7, -9, 9, .count_x = 62, .count_z = 50});
    uint32_t seen = 0;
    for (int i = 0; i < 62 * 50; i++) {
        const float *weights = vertices[i].weights;
        size_t winner = 0;
        for (size_t k = 1; k < 4; k++) winner = weights[k] > weights[winner] ? k : winner;
        const int y = top_of_ground(&blocks, i % 62, i / 62);
        assert_int_equal(get_block(&blocks, (int[]){i % 62, y, i / 62}), surfaces[winner]);
        assert_int_equal(get_block(&blocks, (int[]){i % 62, y - 1, i / 62}), beneath[winner]);
        const float straw = weights[3] / (weights[0] + weights[3]);
        for (size_t c = 0; c < 3; c++)
            assert_near(tints[i][c],
                        surfaces[winner] == BB_BLOCK_GRASS
                            ? biome.layers[0].tint[c] * (1 - straw) + biome.layers[3].tint[c] * straw
                            : biome.layers[winner].tint[c],
                        1e-6);
        seen |= 1u << winner;
    }
    assert_int_equal(seen & 7, 7);
    free(vertices);
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(arrays_that_overlap_agree_whatever_their_size_layout_and_instruction_set) {
    uint64_t random = 4;
    const bb_block_array whole = make_cube(62, BB_FORMAT_UINT16);
    for (uint32_t trial = 0; trial < 12; trial++) {
        bb_context *reference = block_context(trial, BB_ISA_BEST, "continent");
        bb_context *context = block_context(trial, test_isas[trial % TEST_ISA_COUNT], "continent");
        bb_block_chunk chunk = {.first = {trial % 3 ? -30 : 290000000, -40, -30},
                                .block_size = 3.3,
                                .caves = {.width = 0.5f, .caverns = 1, .roof = (float)(trial % 2) * 9}};
        assert_ok(fill_chunk(reference, &chunk, &whole, NULL, NULL));
        uint32_t size[3];
        int offset[3];
        for (size_t axis = 0; axis < 3; axis++) {
            size[axis] = (uint32_t)random_integer(&random, 1, 62);
            offset[axis] = (int)random_integer(&random, 0, 62 - size[axis]);
            chunk.first[axis] += offset[axis];
        }
        const uint32_t order[] = {trial % 3, (trial + 2) % 3, (trial + 1) % 3};
        const bb_block_array part = make_array(size, trial < 6 ? BB_FORMAT_UINT8 : 0, order, trial % 2);
        assert_ok(fill_chunk(context, &chunk, &part, NULL, NULL));
        FOR_EACH_BLOCK(at, &part, 1) {
            const int there[] = {at[0] + offset[0], at[1] + offset[1], at[2] + offset[2]};
            assert_that(get_block(&part, at) == get_block(&whole, there), "trial %u differs", trial);
        }
        free(part.ids);
        bb_context_destroy(context);
        bb_context_destroy(reference);
    }
    free(whole.ids);
}

TEST(the_sea_is_flat_and_no_cave_opens_into_it) {
    bb_context *context = block_context(1, BB_ISA_BEST, "continent");
    bb_world_def world;
    assert_ok(bb_get_active_world(context, &world, NULL, &test_error));
    world.sea_level = 20;
    assert_ok(bb_set_active_world(context, &world, NULL, &test_error));
    const bb_block_array blocks = make_cube(62, BB_FORMAT_UINT8);
    /* The sea stands at exactly half a block. */
    const bb_block_chunk chunk = {.first = {0, -30, 0}, .block_size = 40, .caves = {.width = 1}};
    assert_ok(fill_chunk(context, &chunk, &blocks, NULL, NULL));
    uint32_t wet_columns = 0;
    FOR_EACH_BLOCK(at, &blocks, 0) {
        const bool is_water = get_block(&blocks, at) == BB_BLOCK_WATER;
        if (at[1] == 30) {
            assert_int_equal(is_water, ground_at(context, &chunk, at[0], at[2]).water_depth > 0);
            wet_columns += is_water;
        }
        assert_that(!is_water || at[1] <= 30, "water above the sea");
        for (size_t face = 0; is_water && face < BB_FACE_COUNT; face++) {
            int beside[] = {at[0], at[1], at[2]};
            beside[face / 2] += face % 2 ? 1 : -1;
            assert_that(face == BB_FACE_POS_Y || get_block(&blocks, beside), "water hangs in the air");
        }
    }
    assert_in_range(wet_columns, 300, 62 * 62 - 300);
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(rivers_and_lakes_hold_water_from_their_bed_to_their_surface) {
    bb_context *context = block_context(3, BB_ISA_BEST, "forest");
    const bb_grid region = {.first_x = -200, .first_z = -200, .step = 4, .count_x = 400, .count_z = 400};
    bb_water *water;
    assert_ok(bb_compute_water(context, &region, NULL, NULL, &water, &test_error));
    assert_ok(bb_set_water(context, water, NULL, &test_error));
    uint32_t river_count, wet_counts[2] = {0};
    const bb_river *rivers = bb_get_rivers(water, &river_count);
    const bb_block_array blocks = make_cube(16, BB_FORMAT_UINT8);
    /* The middle of each river, and the end of each that reaches a lake. */
    for (uint32_t place = 0; place < 2 * river_count; place++) {
        const bb_river *river = &rivers[place / 2];
        if (place % 2 && river->end != BB_RIVER_END_LAKE) continue;
        const bb_river_point *point = bb_get_river_points(water, NULL) + river->first_point +
                                      (river->point_count - 1) / (2 - place % 2);
        const bb_block_chunk chunk = {
            .first = {(int64_t)point->x - 8, (int64_t)point->surface - 10, (int64_t)point->z - 8}};
        assert_ok(fill_chunk(context, &chunk, &blocks, NULL, NULL));
        for (int i = 0; i < 16 * 16; i++) {
            const bb_ground ground = ground_at(context, &chunk, i % 16, i / 16);
            const double surface = ground.height + ground.water_depth - (double)chunk.first[1];
            int top = -1;
            for (int y = 0; y < 16; y++)
                top = get_block(&blocks, (int[]){i % 16, y, i / 16}) == BB_BLOCK_WATER ? y + 1 : top;
            if (ground.water_depth <= 0) assert_int_equal(top, -1);
            if (ground.water_depth > 0 && surface > 1 && surface < 16) assert_near(top, surface, 0.502);
            wet_counts[place % 2] += top >= 0;
        }
    }
    assert_that(wet_counts[0] > 100 && wet_counts[1] > 100, "too little water");
    free(blocks.ids);
    bb_water_destroy(water);
    bb_context_destroy(context);
}

TEST(a_basin_over_a_cave_becomes_a_drain) {
    bb_context *context = block_context(3, BB_ISA_BEST, "forest");
    const bb_grid region = {.step = 4, .count_x = 300, .count_z = 300};
    static uint8_t mask[300 * 300];
    bb_cave_def caves;
    bb_water_desc desc;
    bb_cave_defaults(&caves);
    bb_water_defaults(region.step, &desc);
    assert_ok(bb_fill_cave_mask(context, &caves, 1, &region, mask, sizeof mask, &test_error));
    for (int has_caves = 0; has_caves < 2; has_caves++, desc.caves = mask) {
        bb_water *water;
        uint32_t count, drains = 0;
        assert_ok(bb_compute_water(context, &region, &desc, NULL, &water, &test_error));
        const bb_river *rivers = bb_get_rivers(water, &count);
        for (uint32_t i = 0; i < count; i++) drains += rivers[i].end == BB_RIVER_END_DRAIN;
        assert_int_equal(drains > 0, has_caves);
        bb_water_destroy(water);
    }
    bb_context_destroy(context);
}

TEST(caves_hollow_the_share_that_their_width_implies_near_and_far) {
    bb_context *context = block_context(2, BB_ISA_BEST, "blocks");
    const bb_block_array blocks = make_cube(62, BB_FORMAT_UINT8);
    for (int64_t far = 0; far < 2; far++) {
        const bb_block_chunk chunk = {.first = {far * 900000000, -100 - far * 900000000, 0},
                                      .caves = {.frequency = 0.37f, .width = 0.25f}};
        assert_ok(fill_chunk(context, &chunk, &blocks, NULL, NULL));
        double hollow = 0;
        FOR_EACH_BLOCK(at, &blocks, 1) hollow += get_block(&blocks, at) == BB_BLOCK_AIR;
        assert_near(hollow / (double)blocks.capacity, 1 - exp(-0.25 * 0.25 / 2), 0.005);
    }
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(default_caves_are_passages_and_not_specks) {
    bb_context *context = block_context(2, BB_ISA_BEST, "blocks");
    const bb_block_array blocks = make_cube(62, BB_FORMAT_UINT8);
    bb_block_chunk chunk = {.first = {-31, -80, -31}};
    bb_cave_defaults(&chunk.caves);
    assert_ok(fill_chunk(context, &chunk, &blocks, NULL, NULL));
    double hollow = 0, continued[3] = {0};
    FOR_EACH_BLOCK(at, &blocks, 0) {
        if (get_block(&blocks, at)) continue;
        hollow++;
        for (int axis = 0; axis < 3; axis++)
            continued[axis] +=
                !get_block(&blocks, (int[]){at[0] + (axis == 0), at[1] + (axis == 1), at[2] + (axis == 2)});
    }
    assert_near(hollow / (62 * 62 * 62), 0.06, 0.05);
    for (int axis = 0; axis < 3; axis++) assert_near(continued[axis] / hollow, 0.85, 0.15);
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(the_cave_mask_marks_the_columns_that_are_hollow_just_under_the_roof) {
    const bb_block_array blocks = make_cube(62, BB_FORMAT_UINT8);
    for (int roof = 0; roof < TEST_ISA_COUNT; roof++) {
        bb_context *context = block_context(6, test_isas[roof], "blocks");
        const bb_block_chunk chunk = {.first = {20, -20, -30}, .caves = {.width = 0.6f, .roof = (float)roof}};
        static uint8_t mask[100 * 62];
        const bb_grid grid = {.first_x = -10, .first_z = -30, .count_x = 100, .count_z = 62};
        assert_ok(bb_fill_cave_mask(context, &chunk.caves, 0, &grid, mask, sizeof mask, &test_error));
        assert_ok(fill_chunk(context, &chunk, &blocks, NULL, NULL));
        uint32_t marked = 0;
        for (int i = 0; i < 62 * 62; i++) {
            const int x = i % 62, z = i / 62,
                      top = (int)lroundf(ground_at(context, &chunk, x, z).height) + 19;
            for (int depth = 0; depth < roof; depth++)
                assert_int_not_equal(get_block(&blocks, (int[]){x, top - depth, z}), BB_BLOCK_AIR);
            assert_int_equal(mask[z * 100 + x + 30], get_block(&blocks, (int[]){x, top - roof, z}) == 0);
            marked += mask[z * 100 + x + 30];
        }
        assert_in_range(marked, 50, 2000);
        assert_refused(bb_fill_cave_mask(context, &chunk.caves, 0, &grid, mask, 6199, &test_error),
                       BB_ERROR_TOO_SMALL, "6200");
        bb_context_destroy(context);
    }
    free(blocks.ids);
}

TEST(a_bad_fill_is_refused_by_name_and_writes_nothing) {
    bb_context *context = test_context(0, BB_ISA_BEST, NULL);
    const bb_block_array blocks = make_cube(4, BB_FORMAT_UINT8);
#define REFUSED(code, words, ...)                                                                            \
    assert_refused(fill_chunk(context, &(bb_block_chunk){__VA_ARGS__}, &blocks, NULL, NULL), code, words)
    REFUSED(BB_ERROR_NOT_FOUND, "active", .water = 0);
    assert_ok(bb_load_preset(context, "blocks", &test_error));
    REFUSED(BB_ERROR_NOT_FOUND, "bb_register_builtin_blocks", .water = 0);
    assert_ok(bb_register_builtin_blocks(context, &test_error));
    REFUSED(BB_ERROR_INVALID, "first[0]", .first = {INT64_MIN});
    REFUSED(BB_ERROR_INVALID, "first[1]", .first = {0, INT64_MAX});
    REFUSED(BB_ERROR_INVALID, "first[2]", .first = {0, 0, 2000}, .block_size = 1e6);
    REFUSED(BB_ERROR_INVALID, "block_size", .block_size = NAN);
    REFUSED(BB_ERROR_INVALID, "water", .water = 65536);
    REFUSED(BB_ERROR_INVALID, "caves.frequency", .caves = {.frequency = -1});
    REFUSED(BB_ERROR_INVALID, "caves.flattening", .caves = {.flattening = 11});
    REFUSED(BB_ERROR_INVALID, "caves.width", .caves = {.width = NAN});
    REFUSED(BB_ERROR_INVALID, "caves.caverns", .caves = {.caverns = -1});
    REFUSED(BB_ERROR_INVALID, "caves.roof", .caves = {.roof = INFINITY});
    REFUSED(BB_ERROR_INVALID, "reserved", .reserved = {1});
    REFUSED(BB_ERROR_NOT_FOUND, "lane", .zone = "lane");
    assert_ok(bb_register_block(context, &(bb_block_def){.name = "paving", .id = 300}, &test_error));
    assert_ok(
        bb_register_column(context, &(bb_column_def){.texture_id = "grass_1", .soil = 300}, &test_error));
    REFUSED(BB_ERROR_TOO_SMALL, "block 300", .water = 0);
    uint8_t small[64];
    const bb_block_fill_buffers out = {.scratch = small, .scratch_bytes = sizeof small};
    assert_refused(bb_fill_blocks(context, &(bb_block_chunk){0}, &blocks, &out, NULL, &test_error),
                   BB_ERROR_TOO_SMALL, "scratch_bytes");
    FOR_EACH_BLOCK(at, &blocks, 1) assert_int_equal(get_block(&blocks, at), 0);
    free(blocks.ids);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(the_blocks_preset_is_grass_over_dirt_over_stone_at_the_height_of_the_ground),
          cmocka_unit_test(a_column_takes_the_winning_layers_blocks_and_the_tints_of_its_surface),
          cmocka_unit_test(arrays_that_overlap_agree_whatever_their_size_layout_and_instruction_set),
          cmocka_unit_test(the_sea_is_flat_and_no_cave_opens_into_it),
          cmocka_unit_test(rivers_and_lakes_hold_water_from_their_bed_to_their_surface),
          cmocka_unit_test(a_basin_over_a_cave_becomes_a_drain),
          cmocka_unit_test(caves_hollow_the_share_that_their_width_implies_near_and_far),
          cmocka_unit_test(default_caves_are_passages_and_not_specks),
          cmocka_unit_test(the_cave_mask_marks_the_columns_that_are_hollow_just_under_the_roof),
          cmocka_unit_test(a_bad_fill_is_refused_by_name_and_writes_nothing))
