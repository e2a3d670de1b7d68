#include "water/lands.h"
#include "water/textbook.h"

#include <math.h>

static const int step_x[8] = {1, 1, 0, -1, -1, -1, 0, 1}, step_z[8] = {0, 1, 1, 1, 0, -1, -1, -1};

static size_t receiver_of(const bb_height_grid *grid, const uint8_t *directions, size_t cell) {
    const uint8_t d = directions[cell];
    return d == BB_FLOW_OUTLET ? cell : cell + (size_t)(step_z[d] * (ptrdiff_t)grid->count_x + step_x[d]);
}

/* White noise with few or many levels, or terraced hills: ties, flats and pits of every shape. */
static bb_height_grid awkward_land(uint64_t *random) {
    const uint32_t width = (uint32_t)random_integer(random, 1, 70),
                   height = (uint32_t)random_integer(random, 1, 50);
    const int64_t kind = random_integer(random, 0, 3);
    const bb_height_grid smooth = hills(*random, &(bb_grid){.step = 30, .count_x = width, .count_z = height});
    float *heights;
    bb_height_grid grid = blank_land(width, height, &heights);
    for (size_t i = 0; i < cells_of(&grid); i++)
        heights[i] = kind == 0   ? (float)random_integer(random, -1, 2)
                     : kind == 1 ? (float)random_real(random, -2, 9)
                     : kind == 2 ? floorf(smooth.heights[i] / 8) - 3
                                 : smooth.heights[i] - 25;
    grid.flags = random_integer(random, 0, 2) == 0 ? BB_HEIGHTS_HAVE_SEA : 0;
    grid.sea_level = -1;
    free_land(&smooth);
    return grid;
}

static float *filled_of(const bb_height_grid *grid, uint32_t isa) {
    float *filled = test_allocate(cells_of(grid), sizeof *filled);
    assert_ok(bb_fill_depressions(grid, &(bb_water_job){.max_isa = isa}, filled, &test_error));
    return filled;
}

TEST(filling_equals_the_textbook_flood) {
    for (uint64_t round = 0, random = 1; round < 400; round++) {
        const bb_height_grid grid = awkward_land(&random);
        float *filled = filled_of(&grid, test_isas[round % TEST_ISA_COUNT]),
              *expected = test_allocate(cells_of(&grid), 4);
        textbook_flood(&grid, expected, NULL, NULL);
        for (size_t i = 0; i < cells_of(&grid); i++)
            assert_that(filled[i] == expected[i], "round %d, cell %zu", (int)round, i);
        free(filled), free(expected), free_land(&grid);
    }
}

TEST(filling_real_terrain_gives_the_published_result) {
    const bb_height_grid grid = real_land("dem/bigtujunga.png"),
                         expected = real_land("dem/bigtujunga_filled.png");
    assert_ok(bb_fill_depressions(&grid, NULL, (float *)grid.heights, &test_error));
    assert_memory_equal(grid.heights, expected.heights, cells_of(&grid) * sizeof(float));
    free_land(&grid), free_land(&expected);
}

static void check_basins(const bb_height_grid *grid, const float *filled) {
    uint32_t count, *cells = test_allocate(cells_of(grid), sizeof *cells);
    assert_ok(bb_find_basins(grid, NULL, NULL, 0, &count, NULL, &test_error));
    bb_basin *basins = test_allocate(count + 1, sizeof *basins);
    if (count > 0)
        assert_refused(bb_find_basins(grid, NULL, basins, count - 1, &count, NULL, &test_error),
                       BB_ERROR_TOO_SMALL, "basins");
    assert_ok(bb_find_basins(grid, NULL, basins, count, &count, cells, &test_error));
    for (size_t i = 0; i < cells_of(grid); i++) {
        assert_int_equal(cells[i] != BB_WATER_NONE, filled[i] > grid->heights[i]);
        if (cells[i] == BB_WATER_NONE) continue;
        bb_basin *basin = &basins[cells[i]];
        assert_true(basin->level == filled[i] && grid->heights[basin->lowest_cell] <= grid->heights[i]);
        basin->cell_count--, basin->volume -= filled[i] - grid->heights[i];
        for (size_t d = 0; d < 8; d++) {
            const uint32_t beside = cells[i + (size_t)(step_z[d] * (ptrdiff_t)grid->count_x + step_x[d])];
            assert_true(beside == BB_WATER_NONE || beside == cells[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_true(grid->heights[basins[i].spill_cell] == basins[i].level &&
                    filled[basins[i].spill_cell] == basins[i].level);
        assert_true(basins[i].downstream == BB_WATER_NONE || basins[i].downstream < i);
        assert_int_equal(cells[basins[i].lowest_cell], i);
        assert_int_equal(basins[i].cell_count, 0);
        assert_near(basins[i].volume, 0, 1e-3);
    }
    free(cells), free(basins);
}

TEST(basins_are_the_connected_depressions_and_spill_at_their_level) {
    for (uint64_t round = 0, random = 2; round < 150; round++) {
        const bb_height_grid grid = awkward_land(&random);
        float *filled = filled_of(&grid, BB_ISA_BEST);
        check_basins(&grid, filled);
        free(filled), free_land(&grid);
    }
}

/* Each cell's flow is its rain plus its donors' flow. With rain everywhere, no cycle can satisfy that. */
static void check_flow(const bb_height_grid *grid, uint32_t isa, uint64_t *random) {
    const size_t count = cells_of(grid);
    float *filled = filled_of(grid, isa), *rain = test_allocate(count, sizeof *rain);
    uint8_t *directions = test_allocate(count, 1);
    double *flow = test_allocate(count, sizeof *flow), *sums = test_allocate(count, sizeof *sums), lost = 0;
    for (size_t i = 0; i < count; i++) lost += sums[i] = rain[i] = (float)random_integer(random, 1, 9);
    assert_ok(bb_route_flow(grid, rain, &(bb_water_job){.max_isa = isa}, directions, flow, &test_error));
    for (size_t i = 0; i < count; i++) {
        const size_t x = i % grid->count_x, z = i / grid->count_x;
        const bool is_outlet = x == 0 || z == 0 || x + 1 == grid->count_x || z + 1 == grid->count_z ||
                               (grid->flags && grid->heights[i] <= grid->sea_level);
        assert_true(is_outlet ? directions[i] == BB_FLOW_OUTLET : directions[i] < BB_FLOW_OUTLET);
        assert_true(filled[receiver_of(grid, directions, i)] <= filled[i]);
        if (is_outlet)
            lost -= flow[i];
        else
            sums[receiver_of(grid, directions, i)] += flow[i];
    }
    assert_memory_equal(flow, sums, count * sizeof *flow);
    assert_true(lost == 0);
    free(filled), free(rain), free(directions), free(flow), free(sums);
}

TEST(all_rain_reaches_an_outlet_without_climbing) {
    for (uint64_t round = 0, random = 3; round < 300; round++) {
        const bb_height_grid grid = awkward_land(&random);
        check_flow(&grid, test_isas[round % TEST_ISA_COUNT], &random);
        free_land(&grid);
    }
}

TEST(a_flat_drains_by_the_fewest_steps) {
    float *heights;
    const bb_height_grid grid = blank_land(41, 41, &heights);
    for (size_t i = 0; i < cells_of(&grid); i++) heights[i] = i % 41 % 40 == 0 || i / 41 % 40 == 0 ? 9 : 5;
    const size_t gate = 20 * 41 + 40;
    heights[gate] = 0;
    uint8_t directions[41 * 41];
    assert_ok(bb_route_flow(&grid, NULL, NULL, directions, NULL, &test_error));
    for (int z = 1; z < 40; z++)
        for (int x = 1; x < 40; x++) {
            int steps = 0;
            for (size_t cell = (size_t)z * 41 + (size_t)x; cell != gate && steps < 99; steps++)
                cell = receiver_of(&grid, directions, cell);
            assert_int_equal(steps, BB_MAX(40 - x, abs(z - 20)));
        }
    free_land(&grid);
}

TEST(erosion_reaches_the_analytic_steady_slope) {
    enum { SIDE = 40 };
    for (int exponent = 4; exponent <= 5; exponent++) {
        const bb_height_grid grid = hills(5, &(bb_grid){.step = 50, .count_x = SIDE, .count_z = SIDE});
        const bb_erosion_def def = {
            .steps = 600, .strength = 0.5f, .area_exponent = 0.1f * (float)exponent, .uplift = 20};
        uint8_t directions[SIDE * SIDE];
        double flow[SIDE * SIDE];
        assert_ok(bb_erode(&grid, NULL, &def, NULL, (float *)grid.heights, &test_error));
        assert_ok(bb_route_flow(&grid, NULL, NULL, directions, flow, &test_error));
        for (size_t i = 0; i < cells_of(&grid); i++) {
            if (directions[i] == BB_FLOW_OUTLET) continue;
            const double drop = grid.heights[i] - grid.heights[receiver_of(&grid, directions, i)];
            const double expected = def.uplift / (def.strength * pow(flow[i] * 2500, def.area_exponent));
            assert_near(drop / (50 * (directions[i] % 2 ? sqrt(2) : 1)) / expected, 1, 1e-3);
        }
        free_land(&grid);
    }
}

TEST(smoothing_spreads_a_spike_and_keeps_its_volume) {
    float *heights;
    const bb_height_grid grid = blank_land(21, 21, &heights);
    heights[220] = 100;
    assert_ok(
        bb_erode(&grid, NULL, &(bb_erosion_def){.steps = 1, .smoothing = 0.5f}, NULL, heights, &test_error));
    assert_true(heights[220] == 50 && heights[219] == 12.5f && heights[221] == 12.5f &&
                heights[199] == 12.5f && heights[241] == 12.5f);
    free_land(&grid);
}

TEST(rain_follows_moisture_and_height) {
    const float heights[3] = {10, 20, 30}, moisture[3] = {0, 1, 0.5f};
    const bb_height_grid grid = {.heights = heights, .count_x = 3, .count_z = 1};
    float rain[3];
    assert_ok(bb_compute_precipitation(&grid, moisture, &(bb_rain_def){.dry = 1, .wet = 3, .height_gain = 2},
                                       rain, &test_error));
    assert_near(rain[0], 1, 1e-6), assert_near(rain[1], 6, 1e-6), assert_near(rain[2], 6, 1e-6);
    assert_refused(bb_compute_precipitation(&grid, heights, NULL, rain, &test_error), BB_ERROR_INVALID,
                   "moisture at cell (0, 0) is 10");
}

TEST(bad_grids_are_refused_by_name) {
    float *heights, out[40 * 3];
    const bb_height_grid good = blank_land(40, 3, &heights);
    bb_height_grid grid = good;
    for (size_t i = 0; i < TEST_ISA_COUNT; i++) {
        const bb_water_job job = {.max_isa = test_isas[i]};
        heights[119] = NAN;
        assert_refused(bb_fill_depressions(&grid, &job, out, &test_error), BB_ERROR_INVALID,
                       "heights at cell (39, 2) is NaN");
        heights[119] = -INFINITY;
        assert_refused(bb_erode(&grid, NULL, NULL, &job, out, &test_error), BB_ERROR_INVALID,
                       "(39, 2) is -inf");
    }
    heights[119] = -1;
    assert_refused(bb_route_flow(&grid, heights, NULL, NULL, NULL, &test_error), BB_ERROR_INVALID,
                   "precipitation at cell (39, 2)");
    assert_refused(bb_erode(&grid, NULL, &(bb_erosion_def){.smoothing = 1}, NULL, out, &test_error),
                   BB_ERROR_INVALID, "erosion.smoothing");
    grid.count_x = grid.count_z = 20000;
    assert_refused(bb_fill_depressions(&grid, NULL, out, &test_error), BB_ERROR_LIMIT, "20000 x 20000");
    grid = good, grid.count_z = 0;
    assert_refused(bb_fill_depressions(&grid, NULL, out, &test_error), BB_ERROR_INVALID, "count_z");
    grid = good, grid.step = -1;
    assert_refused(bb_fill_depressions(&grid, NULL, out, &test_error), BB_ERROR_INVALID, "step");
    grid = good, grid.first_x = INT64_MAX;
    assert_refused(bb_fill_depressions(&grid, NULL, out, &test_error), BB_ERROR_INVALID, "first_x");
    grid = good, grid.reserved[3] = 1;
    assert_refused(bb_fill_depressions(&grid, NULL, out, &test_error), BB_ERROR_INVALID, "reserved");
    free_land(&good);
}

RUN_TESTS(cmocka_unit_test(filling_equals_the_textbook_flood),
          cmocka_unit_test(filling_real_terrain_gives_the_published_result),
          cmocka_unit_test(basins_are_the_connected_depressions_and_spill_at_their_level),
          cmocka_unit_test(all_rain_reaches_an_outlet_without_climbing),
          cmocka_unit_test(a_flat_drains_by_the_fewest_steps),
          cmocka_unit_test(erosion_reaches_the_analytic_steady_slope),
          cmocka_unit_test(smoothing_spreads_a_spike_and_keeps_its_volume),
          cmocka_unit_test(rain_follows_moisture_and_height), cmocka_unit_test(bad_grids_are_refused_by_name))
