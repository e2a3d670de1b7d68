#include "support/oracle.h"
#include "support/support.h"

#include <math.h>

enum { ALGORITHM_COUNT = 6 };

static float *sample(const bb_context *context, const bb_noise_def *noise, const char *name,
                     const bb_grid *grid) {
    const size_t count = (size_t)grid->count_x * grid->count_z;
    float *values = test_allocate(count, sizeof *values);
    assert_ok(bb_noise_grid(context, noise, name, grid, values, count, &test_error));
    return values;
}

static bb_noise_def random_noise(uint64_t *random) {
    return (bb_noise_def){.algorithm = (uint32_t)random_integer(random, 0, ALGORITHM_COUNT - 1),
                          .octaves = (uint32_t)random_integer(random, 1, 7),
                          .frequency = (float)exp(random_real(random, -7, 0)),
                          .exponent = random_bits(random) % 2 ? 1.0f : (float)random_real(random, 0.5, 4),
                          .warp_strength =
                              random_bits(random) % 2 ? 0.0f : (float)random_real(random, 0.1, 1),
                          .lacunarity = (float)random_real(random, 1.5, 2.5),
                          .gain = (float)random_real(random, 0.3, 0.6)};
}

static bb_grid random_grid(uint64_t *random) {
    const int64_t reach = random_bits(random) % 2 ? 100 : 100000000;
    return (bb_grid){.first_x = random_integer(random, -reach, reach),
                     .first_z = random_integer(random, -reach, reach),
                     .count_x = (uint32_t)random_integer(random, 1, 90),
                     .count_z = (uint32_t)random_integer(random, 1, 90),
                     .step = (double)random_integer(random, 1, 64) / 8};
}

TEST(matches_the_oracle) {
    uint64_t random = 1;
    for (int round = 0; round < 120; round++) {
        const uint64_t seed = random_bits(&random);
        const bb_noise_def noise = random_noise(&random);
        const bb_grid grid = random_grid(&random);
        bb_context *context = test_context(seed, BB_ISA_BEST, NULL);
        float *values = sample(context, &noise, "hills", &grid);
        for (uint32_t i = 0; i < grid.count_x * grid.count_z; i += 13) {
            const int64_t column = grid.first_x + i % grid.count_x, row = grid.first_z + i / grid.count_x;
            assert_near(values[i],
                        oracle_named_noise(seed, "hills", &noise, (double)column * grid.step,
                                           (double)row * grid.step),
                        3e-5);
        }
        free(values);
        bb_context_destroy(context);
    }
}

TEST(grids_and_points_agree_on_every_instruction_set) {
    uint64_t random = 2;
    for (int round = 0; round < 60; round++) {
        const bb_noise_def noise = random_noise(&random);
        const bb_grid grid = random_grid(&random);
        const uint32_t count = grid.count_x * grid.count_z;
        float(*positions)[3] = test_allocate(count, sizeof *positions);
        for (uint32_t i = 0, row = 0; i < count; row += ++i % grid.count_x == 0) {
            positions[i][0] = (float)(i % grid.count_x * grid.step);
            positions[i][2] = (float)(row * grid.step);
        }
        const bb_points points = {.positions = positions,
                                  .count = count,
                                  .origin_x = (double)grid.first_x * grid.step,
                                  .origin_z = (double)grid.first_z * grid.step};
        float *expected = NULL;
        for (size_t i = 0; i < TEST_ISA_COUNT; i++) {
            bb_context *context = test_context(9, test_isas[i], NULL);
            if (!expected) expected = sample(context, &noise, NULL, &grid);
            float *values = sample(context, &noise, "", &grid);
            assert_memory_equal(values, expected, count * sizeof(float));
            memset(values, 0, count * sizeof(float));
            assert_ok(bb_noise_points(context, &noise, NULL, &points, values, count, &test_error));
            assert_memory_equal(values, expected, count * sizeof(float));
            free(values);
            bb_context_destroy(context);
        }
        free(expected);
        free(positions);
    }
}

static const bb_grid wide_grid = {
    .first_x = -128, .first_z = -128, .count_x = 256, .count_z = 256, .step = 61.8};
enum { WIDE_COUNT = 256 * 256 };

TEST(every_algorithm_has_the_same_spread_and_no_flat_ends) {
    bb_context *context = test_context(3, BB_ISA_BEST, NULL);
    for (uint32_t algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++)
        for (uint32_t octaves = 1; octaves <= 16; octaves *= 2) {
            float *values =
                sample(context, &(bb_noise_def){.algorithm = algorithm, .octaves = octaves}, "", &wide_grid);
            double sum = 0, squares = 0;
            for (size_t i = 0; i < WIDE_COUNT; i++) {
                assert_true(fabsf(values[i]) < 1.0f);
                sum += values[i];
                squares += values[i] * values[i];
            }
            assert_near(sum / WIDE_COUNT, 0, 0.02);
            assert_near(sqrt(squares / WIDE_COUNT), 0.3, 0.015);
            free(values);
        }
    bb_context_destroy(context);
}

/* Frees both. */
static double correlation(float *a, float *b) {
    double sum = 0;
    for (size_t i = 0; i < WIDE_COUNT; i++) sum += a[i] * b[i];
    free(a);
    free(b);
    return sum / WIDE_COUNT / 0.09;
}

TEST(names_and_every_bit_of_the_seed_give_unrelated_noise) {
    const bb_noise_def noise = {.octaves = 1};
    bb_context *base = test_context(0, BB_ISA_BEST, NULL);
    assert_near(correlation(sample(base, &noise, "a", &wide_grid), sample(base, &noise, "b", &wide_grid)), 0,
                0.03);
    for (int bit = 0; bit < 64; bit++) {
        bb_context *other = test_context((uint64_t)1 << bit, BB_ISA_BEST, NULL);
        assert_near(correlation(sample(base, &noise, "", &wide_grid), sample(other, &noise, "", &wide_grid)),
                    0, 0.03);
        bb_context_destroy(other);
    }
    bb_context_destroy(base);
}

/* Tens of millions of cells apart, only the hash's top bits differ, which leaves a faint likeness. */
TEST(does_not_repeat_at_any_power_of_two) {
    const bb_noise_def noise = {.octaves = 1, .frequency = 1};
    const bb_grid here = {.count_x = 256, .count_z = 256, .step = 0.5};
    bb_context *context = test_context(4, BB_ISA_BEST, NULL);
    for (int power = 2; power < 30; power++)
        for (int axis = 0; axis < 2; axis++) {
            bb_grid there = here;
            *(axis ? &there.first_z : &there.first_x) = (int64_t)2 << power;
            assert_near(correlation(sample(context, &noise, "", &here), sample(context, &noise, "", &there)),
                        0, power < 24 ? 0.08 : 0.4);
        }
    bb_context_destroy(context);
}

/* The mean change over a short distance, along an axis and along a diagonal. */
TEST(is_as_rough_in_every_direction) {
    static const bb_grid grid = {.count_x = 600, .count_z = 600, .step = 0.04};
    static const size_t offsets[] = {5, 5 * 600, 3 * 600 + 4, 4 * 600 - 3};
    bb_context *context = test_context(5, BB_ISA_BEST, NULL);
    for (uint32_t algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
        float *values =
            sample(context, &(bb_noise_def){.algorithm = algorithm, .octaves = 3, .frequency = 1}, "", &grid);
        double change[4] = {0};
        for (size_t k = 0; k < 4; k++)
            for (size_t j = 0; j < 590; j++)
                for (size_t i = j * 600 + 5; i < j * 600 + 595; i++)
                    change[k] += fabsf(values[i + offsets[k]] - values[i]);
        for (size_t k = 1; k < 4; k++) assert_near(change[k] / change[0], 1, 0.06);
        free(values);
    }
    bb_context_destroy(context);
}

/* Stair steps would repeat values, and a crease or a jump would show in the second differences. */
TEST(centimetre_steps_are_smooth_everywhere) {
    static const double places[] = {0, 1e4, -1e4, 1e7, -1e7, 9e8, -9e8, 0x1p18 / 0.05f, -0x1p18 / 0.05f};
    bb_context *context = test_context(6, BB_ISA_BEST, NULL);
    for (size_t k = 0; k < BB_COUNT_OF(places) * 4; k++) {
        const int64_t first = (int64_t)(places[k / 4] * 100) - 2000;
        const bb_grid line = {.first_x = first,
                              .first_z = first,
                              .count_x = k % 2 ? 1 : 4000,
                              .count_z = k % 2 ? 4000 : 1,
                              .step = 0.01};
        const bb_noise_def noise = {.algorithm = k % 4 < 2 ? BB_NOISE_FBM : BB_NOISE_SIMPLEX,
                                    .octaves = 3,
                                    .frequency = 0.05f,
                                    .warp_strength = k % 3 ? 0 : 0.3f};
        float *values = sample(context, &noise, "", &line);
        int repeats = 0;
        for (size_t i = 1; i < 3999; i++) {
            assert_near(values[i - 1] - 2 * values[i] + values[i + 1], 0, 1e-4);
            repeats += values[i] == values[i - 1];
        }
        assert_in_range(repeats, 0, 3);
        free(values);
    }
    bb_context_destroy(context);
}

TEST(refuses_bad_requests) {
    bb_context *context = test_context(0, BB_ISA_BEST, NULL);
    const bb_noise_def noise = {0};
    const bb_grid grid = {.count_x = 2, .count_z = 2};
    float values[4] = {0};
    assert_refused(bb_noise_grid(context, &(bb_noise_def){.octaves = 17}, "", &grid, values, 4, &test_error),
                   BB_ERROR_INVALID, "noise.octaves is 17, must be 1 to 16");
    assert_refused(bb_noise_grid(context, &noise, "", &grid, values, 3, &test_error), BB_ERROR_TOO_SMALL,
                   "capacity is 3");
    assert_refused(bb_noise_grid(context, &noise, "", &grid, NULL, 4, &test_error), BB_ERROR_INVALID,
                   "values is null");
    assert_refused(bb_noise_grid(context, NULL, "", &grid, values, 4, &test_error), BB_ERROR_INVALID,
                   "noise is null");
    assert_refused(bb_noise_points(context, &noise, "", &(bb_points){.count = 1}, values, 4, &test_error),
                   BB_ERROR_INVALID, "positions is null");
    assert_memory_equal(values, (float[4]){0}, sizeof values);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(matches_the_oracle),
          cmocka_unit_test(grids_and_points_agree_on_every_instruction_set),
          cmocka_unit_test(every_algorithm_has_the_same_spread_and_no_flat_ends),
          cmocka_unit_test(names_and_every_bit_of_the_seed_give_unrelated_noise),
          cmocka_unit_test(does_not_repeat_at_any_power_of_two),
          cmocka_unit_test(is_as_rough_in_every_direction),
          cmocka_unit_test(centimetre_steps_are_smooth_everywhere), cmocka_unit_test(refuses_bad_requests))
