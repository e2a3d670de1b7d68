/* The pipeline picks its way by a request's size, step and streams, and by what lies there. Every way must
 * give a sample the bits that it gets alone. */
#include "support/support.h"

#include <stdio.h>

enum { ROUNDS = 120, PROBES = 60, MOST_BIOMES = 40, MOST_SIDE = 90, MOST_POINTS = 300 };

#define PICK(random, ...)                                                                                    \
    ((const double[]){__VA_ARGS__}[random_bits(random) % BB_COUNT_OF(((const double[]){__VA_ARGS__}))])

typedef struct sample {
    test_vertex ground;
    float shares[4];
    uint16_t biomes[4];
} sample;

static bool one_in(uint64_t *random, uint64_t count) { return random_bits(random) % count == 0; }

static void vary_noise(uint64_t *random, bb_noise_def *noise) {
    noise->algorithm =
        (uint32_t)PICK(random, BB_NOISE_FBM, BB_NOISE_RIDGED, BB_NOISE_CALDERA, BB_NOISE_SIMPLEX);
    noise->octaves = (uint32_t)random_integer(random, 1, BB_MAX_OCTAVES);
    noise->warp_strength = (float)PICK(random, 0, 0, 0.4);
    noise->exponent = (float)PICK(random, 1, 1.7);
}

static void make_world(uint64_t *random, bb_context *context) {
    static const char *const presets[] = {"grassland", "snowy-mountains", "beach", "forest"};
    char ids[MOST_BIOMES][8];
    bb_world_biome entries[MOST_BIOMES];
    const uint32_t count = (uint32_t)PICK(random, 1, 2, 4, 7, MOST_BIOMES);
    for (uint32_t i = 0; i < count; i++) {
        bb_biome_def biome;
        assert_ok(bb_get_biome(context, presets[random_bits(random) % 4], &biome, &test_error));
        (void)snprintf(ids[i], sizeof ids[i], "b%u", i);
        biome.id = ids[i];
        vary_noise(random, &biome.layers[random_bits(random) % 4].noise);
        if (one_in(random, 2))
            biome.layers[2].variant = (bb_variant_def){.texture_id = "moss_1", .frequency = 0.1f};
        assert_ok(bb_register_biome(context, &biome, &test_error));
        const float t = (float)random_real(random, -0.4, 0.4), m = (float)random_real(random, -0.4, 0.4);
        entries[i] = (bb_world_biome){ids[i], NULL, t, t, m, m, -1, 1, {0}};
    }
    bb_world_def world;
    assert_ok(bb_get_world(context, "continent", &world, &test_error));
    world.biomes = entries;
    world.biome_count = count;
    world.blend_width = (float)PICK(random, 6, 30, 96);
    world.border_roughness = (float)PICK(random, 0, 0.35, 1);
    world.temperature.frequency = world.moisture.frequency = 0.2f / world.blend_width;
    assert_ok(bb_set_active_world(context, &world, NULL, &test_error));
}

/* Somewhere within `side` of the origin. */
static void lay_marks(uint64_t *random, bb_context *context, double side) {
    const bb_spline_point points[] = {
        {.z = random_real(random, 0, side)}, {.x = side / 2, .z = side / 3}, {.x = side}};
    const bb_spline road = {points, "road", 3, (float)side / 20, (float)side / 15, 1, 0, {0}};
    assert_ok(bb_add_spline(context, &road, NULL, NULL, &test_error));
    /* A few; or more than are listed at once, lying apart or in piles. */
    const double largest = PICK(random, 0.06, 0.3, 2) * side;
    for (int i = 0, count = (int)PICK(random, 6, 6, 400); i < count; i++) {
        const bb_stamp stamp = {.zone = one_in(random, 2) ? "river-bed" : NULL,
                                .center_x = random_real(random, 0, side),
                                .center_z = random_real(random, 0, side),
                                .size_x = (float)random_real(random, 0, largest),
                                .fade = (float)PICK(random, 0, side / 20),
                                .angle = (float)PICK(random, 0, 30),
                                .size_z = (float)largest / 3,
                                .leveling = 0.5f};
        assert_ok(bb_add_stamp(context, &stamp, NULL, NULL, &test_error));
    }
    float values[7 * 9];
    for (size_t i = 0; i < BB_COUNT_OF(values); i++) values[i] = (float)random_real(random, 0, 1);
    const uint32_t mode = (uint32_t)random_integer(random, BB_RASTER_REPLACE, BB_RASTER_PAINT);
    const bb_raster raster = {side / 4,
                              side / 5,
                              side / 13,
                              values,
                              mode == BB_RASTER_PAINT ? "road" : NULL,
                              7,
                              9,
                              mode,
                              (float)PICK(random, 0, side / 9),
                              {0}};
    assert_ok(bb_add_raster(context, &raster, NULL, NULL, &test_error));
}

static bb_streams all_streams(sample *samples, uint64_t count) {
    bb_streams streams = test_vertex_streams(&samples->ground, count);
    streams.positions.data = NULL;
    streams.biome_shares.data = samples->shares;
    streams.biome_indices = (bb_stream){.data = samples->biomes, .format = BB_FORMAT_UINT16};
    for (bb_stream *stream = &streams.positions; stream <= &streams.biome_shares; stream++)
        stream->stride = sizeof *samples;
    return streams;
}

/* A stream that is left out stays zero in `actual`, and is made so in `alone`. */
static void assert_as_alone(const bb_context *context, const bb_streams *given, const sample *actual,
                            double x, double z, double normal_spacing) {
    sample alone = {0};
    const bb_streams streams = all_streams(&alone, 1);
    const bb_points point = {x, z, normal_spacing, 1, .positions = (const float[3]){0}};
    assert_ok(bb_fill_points(context, &point, &streams, &test_error));
    if (!given->heights.data) alone.ground.height = 0;
    if (!given->normals.data) memset(alone.ground.normal, 0, sizeof alone.ground.normal);
    if (!given->tints.data) memset(alone.ground.tint, 0, sizeof alone.ground.tint);
    if (!given->texture_indices.data) memset(alone.ground.textures, 0, sizeof alone.ground.textures);
    assert_memory_equal(&alone, actual, sizeof alone);
}

static bb_streams some_streams(uint64_t *random, sample *samples, uint64_t count) {
    bb_streams streams = all_streams(memset(samples, 0, count * sizeof *samples), count);
    bb_stream *const optional[] = {&streams.heights, &streams.normals, &streams.tints,
                                   &streams.texture_indices};
    for (size_t i = 0; i < BB_COUNT_OF(optional); i++)
        if (one_in(random, 3)) optional[i]->data = NULL;
    return streams;
}

static void check_grid(uint64_t *random, const bb_context *context, const bb_grid *grid) {
    static sample samples[MOST_SIDE * MOST_SIDE];
    const uint32_t count = grid->count_x * grid->count_z;
    const bb_streams streams = some_streams(random, samples, count);
    assert_ok(bb_fill_grid(context, grid, &streams, &test_error));
    for (int probe = 0; probe < PROBES; probe++) {
        const uint32_t i = (uint32_t)(random_bits(random) % count), column = i % grid->count_x,
                       row = i / grid->count_x;
        assert_as_alone(context, &streams, &samples[i], column * grid->step, row * grid->step,
                        grid->normal_spacing);
    }
}

static void check_points(uint64_t *random, const bb_context *context, double side, double normal_spacing) {
    static sample samples[MOST_POINTS];
    float positions[MOST_POINTS][3];
    const uint32_t count = (uint32_t)PICK(random, 2, 8, 9, 40, MOST_POINTS);
    for (size_t i = 0; i < (size_t)3 * count; i++)
        positions[i / 3][i % 3] = (float)random_real(random, 0, side);
    const bb_streams streams = some_streams(random, samples, count);
    assert_ok(bb_fill_points(context, &(bb_points){0, 0, normal_spacing, count, .positions = positions},
                             &streams, &test_error));
    for (size_t i = 0; i < BB_MIN(count, PROBES); i++)
        assert_as_alone(context, &streams, &samples[count - 1 - i], positions[count - 1 - i][0],
                        positions[count - 1 - i][2], normal_spacing);
}

TEST(a_sample_of_any_request_is_as_it_is_alone) {
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t random = round;
        bb_context *context = test_context(round, test_isas[round % TEST_ISA_COUNT], NULL);
        bb_grid grid = {.step = PICK(&random, 1, 1, 1, 0.3, 2, 8, 20, 64, 128, 700)};
        grid.normal_spacing = PICK(&random, grid.step, grid.step, 1, 5);
        grid.count_x = (uint32_t)PICK(&random, 1, 3, 17, 65, 68, MOST_SIDE);
        grid.count_z = (uint32_t)PICK(&random, 1, 3, 17, 65, 66, MOST_SIDE);
        make_world(&random, context);
        if (one_in(&random, 2)) lay_marks(&random, context, 60 * grid.step);
        check_grid(&random, context, &grid);
        check_points(&random, context, 60 * grid.step, grid.normal_spacing);
        bb_context_destroy(context);
    }
}

RUN_TESTS(cmocka_unit_test(a_sample_of_any_request_is_as_it_is_alone))
