/* A result as an object: carving from any chunk, meshes, saving, memory, progress and bad input. */
#include "water/lands.h"

#include <math.h>

typedef struct carved {
    float *planes; /* Heights, depths, flow x, flow z and beds. */
    size_t count;
} carved;

static bb_carve_output output_into(carved *it, size_t count) {
    float *p = test_allocate(5 * count, sizeof *p);
    *it = (carved){p, count};
    return (bb_carve_output){count, p, p + count, p + 2 * count, p + 3 * count, .beds = p + 4 * count};
}

static carved carve_hills(const bb_water *water, uint64_t seed, const bb_grid *where) {
    const bb_height_grid ground = hills(seed, where);
    carved it;
    const bb_carve_output out = output_into(&it, cells_of(&ground));
    assert_ok(bb_carve_grid(water, &ground, &out, &test_error));
    free_land(&ground);
    return it;
}

static bool same_sample(const carved *a, size_t i, const carved *b, size_t j) {
    for (size_t k = 0; k < 5; k++)
        if (a->planes[k * a->count + i] != b->planes[k * b->count + j]) return false;
    return true;
}

static bb_water *wet_coast(uint64_t seed, uint32_t erosion_steps, const bb_water_job *job) {
    const bb_height_grid grid = coast(seed, 200);
    bb_water_desc desc;
    bb_water *water;
    bb_water_defaults(grid.step, &desc);
    desc.walker.source_flow = 300 * 16;
    desc.erosion.steps = erosion_steps;
    assert_ok(bb_water_create(&grid, &desc, job, &water, &test_error));
    free_land(&grid);
    return water;
}

/* It covers the coast's region and a margin. */
static const bb_grid fine = {.first_x = -420, .first_z = 128, .step = 1, .count_x = 840, .count_z = 840};

TEST(every_chunk_step_point_and_instruction_set_carves_alike) {
    for (uint32_t round = 0; round < TEST_ISA_COUNT; round++) {
        bb_water *best = wet_coast(3, round % 2 * 3, NULL),
                 *water = wet_coast(3, round % 2 * 3, &(bb_water_job){.max_isa = test_isas[round]});
        const carved whole = carve_hills(best, 3, &fine);
        uint64_t random = round;
        for (int chunk = 0; chunk < 60; chunk++) {
            const int64_t step = (int64_t)1 << chunk % 5, x = random_integer(&random, 0, 840 / step - 42),
                          z = random_integer(&random, 0, 840 / step - 42);
            const bb_grid where = {.first_x = -416 / step + x,
                                   .first_z = 128 / step + z,
                                   .step = (double)step,
                                   .count_x = 37,
                                   .count_z = 21};
            const carved part = carve_hills(water, 3, &where);
            for (int64_t i = 0; i < (int64_t)part.count; i++)
                assert_true(same_sample(&part, (size_t)i, &whole,
                                        (size_t)((z + i / 37) * step * 840 + (x + i % 37) * step + 4)));
            free(part.planes);
        }
        const bb_height_grid ground = hills(3, &fine);
        static float positions[20000][3];
        for (size_t i = 0, cell = 0; i < 20000; i++) {
            cell = (cell + (i % 100 ? 1 : random_bits(&random) % whole.count)) % whole.count;
            const size_t row = cell / 840;
            memcpy(positions[i], (float[3]){(float)(cell % 840), ground.heights[cell], (float)row},
                   sizeof *positions);
        }
        carved points;
        const bb_carve_output out = output_into(&points, 20000);
        assert_ok(bb_carve_points(water, &(bb_points){-420, 128, .count = 20000, .positions = positions},
                                  &out, &test_error));
        for (size_t i = 0; i < 20000; i++)
            assert_true(
                same_sample(&points, i, &whole, (size_t)positions[i][2] * 840 + (size_t)positions[i][0]));
        free(points.planes), free(whole.planes), free_land(&ground);
        bb_water_destroy(best), bb_water_destroy(water);
    }
}

TEST(carving_has_no_jump_and_fades_out_at_the_edge) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        bb_water *water = wet_coast(seed, seed % 2 * 5, NULL);
        const bb_height_grid ground = hills(seed, &fine);
        const carved whole = carve_hills(water, seed, &fine);
        size_t changed = 0;
        for (size_t i = 841; i < whole.count; i++) {
            const int64_t x = (int64_t)(i % 840) - 420, z = (int64_t)(i / 840) + 128;
            const float change = whole.planes[i] - ground.heights[i];
            if (x <= -400 || x >= 396 || z <= 148 || z >= 944) assert_near(change, 0, 1e-4);
            assert_near(change, whole.planes[i - 1] - ground.heights[i - 1], 1.5);
            assert_near(change, whole.planes[i - 840] - ground.heights[i - 840], 1.5);
            changed += fabsf(change) > 0.3f;
        }
        assert_true(changed > 5000);
        free(whole.planes), free_land(&ground), bb_water_destroy(water);
    }
}

/* The ground here has detail between the region's cells, which a lake must not leak through. */
TEST(water_never_stands_as_a_wall_beside_dry_ground) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        bb_water *water = wet_coast(seed, 0, NULL);
        const carved whole =
            carve_hills(water, seed, &(bb_grid){-360, 188, .step = 1, .count_x = 716, .count_z = 716});
        const float *heights = whole.planes, *depths = heights + whole.count;
        for (size_t i = 716; i + 716 < whole.count; i++) {
            const size_t beside[4] = {i - 1, i + 1, i - 716, i + 716};
            for (size_t k = 0; k < 4 && depths[i] > 0 && i % 716 % 715 != 0; k++)
                assert_that(depths[beside[k]] > 0 || heights[beside[k]] > heights[i] + depths[i] - 0.5f,
                            "seed %d: a wall of %g at %zu %zu", (int)seed,
                            heights[i] + depths[i] - heights[beside[k]], i % 716, i / 716);
        }
        free(whole.planes), bb_water_destroy(water);
    }
}

typedef struct surface {
    float (*vertices)[5];
    uint32_t *indices;
    bb_mesh_info info;
} surface;

static surface mesh_of(const bb_water *water, const bb_water_mesh_desc *desc) {
    bb_mesh_bound bound;
    assert_ok(bb_bound_water_mesh(water, desc, &bound, &test_error));
    surface it = {test_allocate(bound.vertex_count + 1, sizeof *it.vertices),
                  .indices = test_allocate(bound.index_count + 1, 4)};
    bb_water_mesh_buffers out = {bound.vertex_count,
                                 bound.index_count,
                                 {.data = it.vertices[0], .stride = 20},
                                 {.data = it.vertices[0] + 3, .stride = 20},
                                 .indices = it.indices};
    assert_ok(bb_build_water_mesh(water, desc, &out, &it.info, &test_error));
    assert_true(it.info.vertex_count == bound.vertex_count && it.info.index_count == bound.index_count);
    if (out.index_capacity-- > 0)
        assert_refused(bb_build_water_mesh(water, desc, &out, NULL, &test_error), BB_ERROR_TOO_SMALL,
                       "index_capacity");
    return it;
}

/* Positive if it is anticlockwise from above. */
static double twice_area(const float *a, const float *b, double x, double z) {
    return ((double)b[2] - a[2]) * (x - a[0]) - ((double)b[0] - a[0]) * (z - a[2]);
}

static void check_meshes(uint32_t flags) {
    bb_water *water = wet_coast(4, 0, NULL);
    const carved whole = carve_hills(water, 4, &fine);
    const surface mesh =
        mesh_of(water, &(bb_water_mesh_desc){.origin_x = -420, .origin_z = 128, .flags = flags});
    bool *is_covered = test_allocate(whole.count, sizeof *is_covered);
    for (const uint32_t *t = mesh.indices; t < mesh.indices + mesh.info.index_count; t += 3) {
        const float *a = mesh.vertices[t[0]], *b = mesh.vertices[t[1]], *c = mesh.vertices[t[2]];
        for (int z = (int)fminf(a[2], fminf(b[2], c[2])); z <= (int)fmaxf(a[2], fmaxf(b[2], c[2])); z++)
            for (int x = (int)fminf(a[0], fminf(b[0], c[0])); x <= (int)fmaxf(a[0], fmaxf(b[0], c[0])); x++) {
                if (twice_area(a, b, x, z) < 0 || twice_area(b, c, x, z) < 0 || twice_area(c, a, x, z) < 0)
                    continue;
                const float *at = whole.planes + z * 840 + x;
                const bool is_level =
                    fabsf(at[0] + at[whole.count] - a[1]) < 0.1f + fabsf(a[1] - b[1]) + fabsf(a[1] - c[1]);
                is_covered[z * 840 + x] |=
                    is_level && at[2 * whole.count] * a[3] + at[3 * whole.count] * a[4] >= 0;
            }
    }
    size_t wet = 0, missed = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const bool is_wet =
            whole.planes[whole.count + i] > 0.05f && whole.planes[i] + whole.planes[whole.count + i] > 22.01f;
        wet += is_wet, missed += is_wet && !is_covered[i];
    }
    assert_that(wet > 20000 && missed < wet / 500, "%zu of %zu missed", missed, wet);

    uint64_t index_count = 0;
    for (int i = 0; i < 100; i++) {
        const int row = i / 10;
        const double x = -450 + 97 * (i % 10), z = 100 + 97 * row;
        const surface part =
            mesh_of(water, &(bb_water_mesh_desc){.area = {x, z, x + 97, z + 97}, .flags = flags});
        index_count += part.info.index_count;
        free(part.vertices), free(part.indices);
    }
    assert_int_equal(index_count, mesh.info.index_count);
    free(mesh.vertices), free(mesh.indices), free(is_covered), free(whole.planes), bb_water_destroy(water);
}

TEST(meshes_cover_the_water_at_its_level_and_point_downstream) {
    check_meshes(0);
    check_meshes(BB_WATER_MESH_FINE);
}

TEST(a_loaded_result_is_the_saved_one) {
    for (uint32_t steps = 0; steps <= 2; steps += 2) {
        bb_water *water = wet_coast(5, steps, NULL), *loaded;
        size_t size, size_again;
        uint8_t *bytes = saved_water(water, &size);
        assert_refused(bb_encode_water(water, bytes, size - 1, &test_error), BB_ERROR_TOO_SMALL, "capacity");
        assert_ok(bb_decode_water(bytes, size, NULL, &loaded, &test_error));
        uint8_t *again = saved_water(loaded, &size_again);
        assert_true(size == size_again && memcmp(bytes, again, size) == 0);
        const carved a = carve_hills(water, 5, &fine), b = carve_hills(loaded, 5, &fine);
        assert_memory_equal(a.planes, b.planes, 5 * a.count * sizeof(float));
        free(a.planes), free(b.planes), free(bytes), free(again), bb_water_destroy(water),
            bb_water_destroy(loaded);
    }
}

TEST(damaged_bytes_are_refused_or_harmless) {
    const bb_height_grid bowl = notched_bowl();
    bb_water *water = water_of(&bowl, NULL), *loaded = NULL;
    size_t size;
    uint8_t *bytes = saved_water(water, &size), *copy = test_allocate(size, 1);
    for (size_t cut = 0; cut < size; cut++)
        assert_refused(bb_decode_water(bytes, cut, NULL, &loaded, &test_error), BB_ERROR_FORMAT,
                       cut < 8 ? "not saved water" : "cut short");
    carved it;
    const bb_carve_output out = output_into(&it, cells_of(&bowl));
    uint64_t random = 7, accepted = 0;
    for (size_t round = 0; round < 1500; round++) {
        memcpy(copy, bytes, size);
        copy[round < 500 ? round : random_bits(&random) % (size - 8)] ^=
            (uint8_t)random_integer(&random, 1, 255);
        assert_int_equal(bb_decode_water(copy, size, NULL, &loaded, NULL), BB_ERROR_FORMAT);
        repair_checksum(copy, size);
        if (bb_decode_water(copy, size, NULL, &loaded, NULL) != BB_OK) continue;
        assert_ok(bb_carve_grid(loaded, &bowl, &out, &test_error));
        for (size_t i = 0; i < it.count; i++) assert_true(isfinite(it.planes[i]));
        assert_ok(bb_bound_water_mesh(loaded, NULL, &(bb_mesh_bound){0}, &test_error));
        bb_water_destroy(loaded);
        accepted++;
    }
    assert_true(accepted > 50);
    bytes[8] = 2;
    assert_refused(bb_decode_water(bytes, size, NULL, &loaded, &test_error), BB_ERROR_FORMAT, "version 2");
    free(it.planes), free(bytes), free(copy), free_land(&bowl), bb_water_destroy(water);
}

typedef struct watcher {
    long calls, cancel_at;
    double last;
} watcher;

static int32_t watch(void *user, double fraction) {
    watcher *it = user;
    assert_true(fraction >= it->last && fraction <= 1.0f);
    it->last = fraction;
    return ++it->calls == it->cancel_at;
}

enum { TASK_COUNT = 6 };

/* Runs one of the long calls, and checks that a failure writes nothing. */
static bb_result run_task(int task, const bb_height_grid *grid, const uint8_t *saved, size_t size,
                          const bb_water_job *job) {
    double *out = test_allocate(cells_of(grid), sizeof *out);
    bb_water *water = NULL;
    bb_water_desc desc;
    bb_water_defaults(grid->step, &desc);
    desc.erosion.steps = 2, desc.evaporation = 8;
    const bb_result result =
        task == 0   ? bb_fill_depressions(grid, job, (void *)out, &test_error)
        : task == 1 ? bb_find_basins(grid, job, NULL, 0, &(uint32_t){0}, (void *)out, &test_error)
        : task == 2 ? bb_route_flow(grid, NULL, job, NULL, out, &test_error)
        : task == 3 ? bb_erode(grid, NULL, &desc.erosion, job, (void *)out, &test_error)
        : task == 4 ? bb_water_create(grid, &desc, job, &water, &test_error)
                    : bb_decode_water(saved, size, job, &water, &test_error);
    for (size_t i = 0; result != BB_OK && i < cells_of(grid); i++) assert_true(out[i] == 0 && !water);
    free(out), bb_water_destroy(water);
    return result;
}

TEST(cancelling_or_running_out_of_memory_anywhere_leaks_nothing) {
    const bb_height_grid grid = coast(2, 110);
    bb_water *water = wet_coast(2, 1, NULL);
    size_t size;
    uint8_t *saved = saved_water(water, &size);
    for (int task = 0; task < TASK_COUNT; task++) {
        test_heap heap = {0};
        watcher progress = {0};
        const bb_water_job job = {test_heap_allocator(&heap), watch, .progress_user = &progress};
        assert_ok(run_task(task, &grid, saved, size, &job));
        assert_true(progress.last == 1.0f && heap.live == 0);
        const long calls = progress.calls, allocations = heap.allocations;
        for (long i = 1; i <= calls + allocations; i++) {
            heap = (test_heap){.fail_at = i - calls}, progress = (watcher){.cancel_at = i};
            assert_int_equal(run_task(task, &grid, saved, size, &job),
                             i <= calls ? BB_ERROR_CANCELLED : BB_ERROR_NO_MEMORY);
            assert_int_equal(heap.live, 0);
        }
    }
    free(saved), free_land(&grid), bb_water_destroy(water);
}

TEST(memory_peaks_under_32_bytes_a_cell) {
    const bb_height_grid grid = coast(1, 512);
    uint64_t random = 1;
    enum { COAST, WHITE_NOISE, EVEN_PITS, UNEVEN_PITS, GROUND_COUNT };
    for (int ground = COAST; ground < GROUND_COUNT; ground++) {
        for (size_t i = 0; ground != COAST && i < cells_of(&grid); i++) {
            const double pit = ground != WHITE_NOISE && i % 2 && i / grid.count_x % 2 ? 0 : 100;
            ((float *)grid.heights)[i] =
                (float)(pit + (ground == EVEN_PITS ? 30 : random_real(&random, 30, 90)));
        }
        for (int task = 0; task < TASK_COUNT - 1; task++) {
            test_heap heap = {0};
            const bb_water_job job = {.allocator = test_heap_allocator(&heap)};
            bb_water *water = NULL;
            /* The task's evaporation would make a lake of each pit, whose records alone take 32 bytes a cell.
             */
            assert_ok(ground >= EVEN_PITS && task == TASK_COUNT - 2
                          ? bb_water_create(&grid, NULL, &job, &water, &test_error)
                          : run_task(task, &grid, NULL, 0, &job));
            bb_water_destroy(water);
            assert_that(heap.peak_bytes <= 32 * cells_of(&grid),
                        "task %d takes %zu bytes a cell on ground %d", task,
                        heap.peak_bytes / cells_of(&grid), ground);
        }
    }
    free_land(&grid);
}

TEST(a_small_result_in_a_vast_region_takes_little_memory) {
    enum { COUNTS_OFFSET = 40, SPAN_COUNT_OFFSET = 80, SIDE = 16384 };
    const bb_height_grid bowl = notched_bowl();
    bb_water *water = water_of(&bowl, NULL), *vast;
    size_t size;
    uint8_t *saved = saved_water(water, &size);
    uint32_t span_count;
    memcpy(&span_count, saved + SPAN_COUNT_OFFSET, sizeof span_count);
    assert_true(span_count > 40);
    /* Each run of the lake becomes a whole row. */
    memcpy(saved + COUNTS_OFFSET, (uint32_t[]){SIDE, SIDE}, 2 * sizeof(uint32_t));
    for (uint32_t i = 0; i < span_count; i++)
        memcpy(saved + size - 8 - 12 * (span_count - i), (uint32_t[]){(1000 + i) * SIDE, SIDE},
               2 * sizeof(uint32_t));
    repair_checksum(saved, size);
    test_heap heap = {0};
    assert_ok(bb_decode_water(saved, size, &(bb_water_job){.allocator = test_heap_allocator(&heap)}, &vast,
                              &test_error));
    assert_in_range(heap.peak_bytes, size, 3 << 20);

    float depths[2];
    const bb_points points = {.count = 2, .positions = (float[]){9000, 0, 1020, 9000, 0, 9000}};
    assert_ok(bb_carve_points(vast, &points, &(bb_carve_output){2, .depths = depths}, &test_error));
    assert_true(depths[0] == bb_get_lakes(vast, NULL)->level && depths[1] == 0);
    free(saved), free_land(&bowl), bb_water_destroy(water), bb_water_destroy(vast);
}

#define assert_setting_refused(member, value)                                                                \
    (bb_water_defaults(1, &desc), desc.member = (value),                                                     \
     assert_refused(bb_water_create(&bowl, &desc, NULL, &water, &test_error), BB_ERROR_INVALID, #member))

TEST(bad_settings_are_refused_by_name) {
    const bb_height_grid bowl = notched_bowl();
    bb_water_desc desc;
    bb_water *water;
    assert_setting_refused(evaporation, -1);
    assert_setting_refused(edge_fade, NAN);
    assert_setting_refused(flags, 2);
    assert_setting_refused(walker.source_flow, INFINITY);
    assert_setting_refused(walker.step_length, 0);
    assert_setting_refused(walker.cone_angle, 180);
    assert_setting_refused(walker.stagnation_limit, 0);
    assert_setting_refused(channel.source_width, 33);
    assert_setting_refused(channel.max_width, 1);
    assert_setting_refused(channel.bank_slope, 0);
    assert_setting_refused(erosion.steps, 10001);
    assert_setting_refused(rain.wet, -1);
    bb_water_defaults(1, &desc);
    desc.sources = (double[]){1, 1, 5, 129}, desc.source_count = 2;
    assert_refused(bb_water_create(&bowl, &desc, NULL, &water, &test_error), BB_ERROR_INVALID,
                   "sources[1] is (5, 129)");

    water = water_of(&bowl, NULL);
    float height;
    const bb_carve_output out = {1, .heights = &height};
    assert_refused(bb_carve_grid(water, &bowl, &out, &test_error), BB_ERROR_TOO_SMALL, "16641");
    assert_refused(bb_carve_points(water, &(bb_points){.count = 1, .positions = (float[]){0, NAN, 0}}, &out,
                                   &test_error),
                   BB_ERROR_INVALID, "point 0");
    assert_refused(bb_evaluate_river(water, 999, 0, &(bb_river_point){0}, &test_error), BB_ERROR_NOT_FOUND,
                   "river index");
    assert_refused(bb_evaluate_river(water, 0, -1, &(bb_river_point){0}, &test_error), BB_ERROR_INVALID,
                   "position");
    free_land(&bowl), bb_water_destroy(water);
}

/* Whatever the settings and the ground, tracing ends, and what it makes can be saved and loaded. */
TEST(extreme_settings_give_results_that_load) {
    for (uint64_t round = 0, random = 9; round < 200; round++) {
        bb_height_grid grid = coast(round, (uint32_t)random_integer(&random, 3, 90));
        for (size_t i = 0; round % 3 && i < cells_of(&grid); i++)
            ((float *)grid.heights)[i] = round % 3 == 1 ? floorf(grid.heights[i] / 3) * 3
                                                        : grid.heights[i] + (float)random_real(&random, 0, 9);
        grid.step = round % 5 ? 4 : pow(10, random_real(&random, -6, 5));
        const float cell = (float)grid.step;
        bb_water_desc desc;
        bb_water_defaults(grid.step, &desc);
        desc.evaporation = (float)random_integer(&random, 0, 3) * 2;
        desc.walker.source_flow = grid.step * grid.step * pow(10, random_real(&random, -1, 2.5));
        desc.walker.min_length *= (float)random_integer(&random, 0, 1);
        desc.walker.step_length = cell * (float)random_integer(&random, 1, 3);
        desc.walker.cone_angle = (float)random_real(&random, 10, 90);
        desc.walker.jitter = (float)random_integer(&random, 0, 2) * 50;
        desc.walker.guidance = (float)random_integer(&random, 0, 3) * 0.1f;
        desc.channel.source_width = round % 7 ? 0.1f * cell : 32 * cell;
        desc.channel.max_width = 32 * cell;
        desc.channel.rim_cut = (float)random_integer(&random, 0, 3) * 2;
        bb_water *water = water_of(&grid, &desc), *loaded;
        size_t size;
        uint8_t *bytes = saved_water(water, &size);
        assert_that(bb_decode_water(bytes, size, NULL, &loaded, &test_error) == BB_OK, "round %d: %s",
                    (int)round, test_error.message);
        free(bytes), free_land(&grid), bb_water_destroy(water), bb_water_destroy(loaded);
    }
}

RUN_TESTS(cmocka_unit_test(every_chunk_step_point_and_instruction_set_carves_alike),
          cmocka_unit_test(carving_has_no_jump_and_fades_out_at_the_edge),
          cmocka_unit_test(water_never_stands_as_a_wall_beside_dry_ground),
          cmocka_unit_test(meshes_cover_the_water_at_its_level_and_point_downstream),
          cmocka_unit_test(a_loaded_result_is_the_saved_one),
          cmocka_unit_test(damaged_bytes_are_refused_or_harmless),
          cmocka_unit_test(cancelling_or_running_out_of_memory_anywhere_leaks_nothing),
          cmocka_unit_test(memory_peaks_under_32_bytes_a_cell),
          cmocka_unit_test(a_small_result_in_a_vast_region_takes_little_memory),
          cmocka_unit_test(bad_settings_are_refused_by_name),
          cmocka_unit_test(extreme_settings_give_results_that_load))
