#include "support/meshes.h"

#include <math.h>

enum { SIDE = 161, COUNT = SIDE * SIDE };
static const bb_grid grid = {.first_x = -80, .first_z = -80, .count_x = SIDE, .count_z = SIDE};

static const test_vertex *at(const test_vertex *ground, int x, int z) {
    return &ground[(z + 80) * SIDE + x + 80];
}

static bool is_road(const bb_context *context, const test_vertex *vertex) {
    bb_material first, second;
    assert_ok(bb_get_material(context, vertex->materials[0], &first, &test_error));
    assert_ok(bb_get_material(context, vertex->materials[1], &second, &test_error));
    return first.flags & second.flags & BB_MATERIAL_ZONE;
}

/* Nothing changes outside the area, heights keep within their range, chunks agree, and removing the stamp
 * restores every bit. */
static void check_and_remove(bb_context *context, uint64_t id, bb_area changed, const test_vertex *before) {
    test_vertex *after = test_fill(context, &grid);
    float lowest, highest;
    assert_ok(bb_get_height_range(context, &lowest, &highest, &test_error));
    for (int z = -80; z <= 80; z++)
        for (int x = -80; x <= 80; x++) {
            assert_true(at(after, x, z)->height >= lowest && at(after, x, z)->height <= highest);
            if (x + 1 < changed.min_x || x - 1 > changed.max_x || z + 1 < changed.min_z ||
                z - 1 > changed.max_z)
                assert_true(same_ground(at(after, x, z), at(before, x, z)));
        }
    test_mesh meshes[64];
    const size_t count = test_quadtree(context, 8, 1, (const int64_t[]){0, 0}, &(uint64_t){id}, meshes);
    assert_seamless(meshes, count);
    assert_true(meshes[0].vertices[0].height == at(after, 0, 0)->height);
    free_meshes(meshes, count);
    free(after);

    bb_area removed;
    const uint64_t revision = bb_get_revision(context);
    assert_ok(bb_remove_stamp(context, id, &removed, &test_error));
    assert_true(removed.min_x == changed.min_x && removed.max_z == changed.max_z &&
                bb_get_revision(context) > revision);
    after = test_fill(context, &grid);
    assert_memory_equal(after, before, COUNT * sizeof *after);
    free(after);
}

TEST(round_and_turned_stamps_level_the_ground) {
    bb_context *context = test_context(1, BB_ISA_BEST, "forest");
    test_vertex *before = test_fill(context, &grid);
    for (uint32_t shape = 0; shape < 2; shape++) {
        const bb_stamp stamp = {.shape = shape,
                                .center_x = 5,
                                .size_x = shape ? 30 : 80,
                                .size_z = 30,
                                .angle = 30,
                                .fade = 12,
                                .leveling = shape ? 1 : 0.5f,
                                .height = 200};
        uint64_t id;
        bb_area changed;
        assert_ok(bb_add_stamp(context, &stamp, &id, &changed, &test_error));
        test_vertex *after = test_fill(context, &grid);
        for (int z = -80; z <= 80; z++)
            for (int x = -80; x <= 80; x++) {
                const double along = (x - 5) * sqrt(0.75) + z * 0.5, across = z * sqrt(0.75) - (x - 5) * 0.5;
                const double outside = shape ? hypot(along, across) - 15
                                             : hypot(fmax(0, fabs(along) - 40), fmax(0, fabs(across) - 15));
                const double t = fmin(1, fmax(0, 1 - outside / 12)), natural = at(before, x, z)->height;
                assert_near(at(after, x, z)->height,
                            natural + (200 - natural) * stamp.leveling * t * t * (3 - 2 * t), 1e-3);
                assert_memory_equal(at(after, x, z)->materials, at(before, x, z)->materials, 8);
            }
        free(after);
        check_and_remove(context, id, changed, before);
    }
    free(before);
    bb_context_destroy(context);
}

TEST(a_road_passes_through_its_points_and_is_level_across) {
    bb_context *context = test_context(1, BB_ISA_BEST, "forest");
    test_vertex *before = test_fill(context, &grid);
    const bb_spline_point bends[] = {{.x = -60, .z = -40, .height = 10},
                                     {.x = -10, .z = -30, .height = 14},
                                     {.x = -10, .z = -30, .height = 14},
                                     {.x = 0, .z = 20, .height = 20},
                                     {.x = 50, .z = 30, .height = 12}};
    bb_spline road = {.points = bends,
                      .point_count = 5,
                      .zone = "road",
                      .width = 6,
                      .fade = 6,
                      .leveling = 1,
                      .has_absolute_heights = 1};
    uint64_t id;
    bb_area changed;
    assert_ok(bb_add_spline(context, &road, &id, &changed, &test_error));
    test_vertex *after = test_fill(context, &grid);
    for (size_t i = 0; i < 5; i++) {
        assert_true(is_road(context, at(after, (int)bends[i].x, (int)bends[i].z)));
        assert_near(at(after, (int)bends[i].x, (int)bends[i].z)->height, bends[i].height, 0.1);
    }
    assert_true(same_ground(at(after, -40, 20), at(before, -40, 20)));
    free(after);
    check_and_remove(context, id, changed, before);

    road = (bb_spline){.points = (const bb_spline_point[]){{.x = -70}, {.x = 70}},
                       .point_count = 2,
                       .zone = "road",
                       .width = 8,
                       .fade = 5,
                       .leveling = 1};
    assert_ok(bb_add_spline(context, &road, &id, &changed, &test_error));
    after = test_fill(context, &grid);
    double bumps[2] = {0, 0};
    for (int x = -65; x < 65; x++) {
        assert_near(at(after, x, -4)->height, at(after, x, 3)->height, 0.1);
        assert_near(at(after, x, 0)->height, at(before, x, 0)->height, 5);
        for (size_t k = 0; k < 2; k++) {
            const test_vertex *middle = at(k ? after : before, x, 0);
            bumps[k] += fabsf(middle[-1].height - 2 * middle->height + middle[1].height);
        }
    }
    assert_true(bumps[1] < bumps[0] / 5);
    free(after);
    check_and_remove(context, id, changed, before);
    free(before);
    bb_context_destroy(context);
}

TEST(rasters_replace_offset_and_paint) {
    bb_context *context = test_context(1, BB_ISA_BEST, "forest");
    test_vertex *before = test_fill(context, &grid);
    float values[12 * 9];
    for (uint32_t mode = 0; mode < 3; mode++) {
        for (int i = 0; i < 12 * 9; i++)
            values[i] =
                mode == BB_RASTER_PAINT ? (float)(i % 12 > 5) : (float)(i % 12 * 8 - (int)(i / 12) * 20);
        const bb_raster raster = {.origin_x = -20,
                                  .origin_z = -12,
                                  .cell_size = 4,
                                  .values = values,
                                  .count_x = 12,
                                  .count_z = 9,
                                  .mode = mode,
                                  .fade = (float)mode * 5,
                                  .zone = mode == BB_RASTER_PAINT ? "road" : NULL};
        uint64_t id;
        bb_area changed;
        assert_ok(bb_add_raster(context, &raster, &id, &changed, &test_error));
        memset(values, 0, sizeof values);
        test_vertex *after = test_fill(context, &grid);
        for (int z = 0; z <= 32; z++)
            for (int x = 0; x <= 44; x++) {
                /* The curve is straight between inner values, and exact at every value. */
                if ((x % 4 && (x < 4 || x > 40)) || (z % 4 && (z < 4 || z > 28))) continue;
                const test_vertex *now = at(after, x - 20, z - 12), *old = at(before, x - 20, z - 12);
                assert_near(now->height,
                            (mode == BB_RASTER_REPLACE ? 0.0 : old->height) +
                                (mode == BB_RASTER_PAINT ? 0 : 2 * x - 5 * z),
                            1e-4);
                if (mode == BB_RASTER_PAINT && (x <= 20 || x >= 24))
                    assert_int_equal(is_road(context, now), x >= 24);
            }
        free(after);
        check_and_remove(context, id, changed, before);
    }
    free(before);
    bb_context_destroy(context);
}

TEST(offsets_that_pile_up_stay_within_the_height_range) {
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    for (int i = 0; i < 100; i++) {
        const bb_raster bump = {.origin_x = i < 5 ? 0 : 1000 * i,
                                .values = (const float[]){7},
                                .count_x = 1,
                                .count_z = 1,
                                .mode = BB_RASTER_OFFSET,
                                .fade = 9};
        assert_ok(bb_add_raster(context, &bump, NULL, NULL, &test_error));
    }
    float lowest, highest;
    bb_ground top;
    assert_ok(bb_get_height_range(context, &lowest, &highest, &test_error));
    assert_ok(bb_query_point(context, 0, 0, &top, &test_error));
    assert_true(lowest == 0 && highest == 45 && top.height > 35);
    bb_context_destroy(context);
}

TEST(offset_tiles_that_share_an_edge_add_up_once) {
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    test_vertex *before = test_fill(context, &grid);
    for (int i = 0; i < 4; i++) {
        const bb_raster tile = {.origin_x = i & 1 ? 0 : -30,
                                .origin_z = i & 2 ? 0 : -30,
                                .cell_size = 30,
                                .values = (const float[]){5, 5, 5, 5},
                                .count_x = 2,
                                .count_z = 2,
                                .mode = BB_RASTER_OFFSET};
        assert_ok(bb_add_raster(context, &tile, NULL, NULL, &test_error));
    }
    test_vertex *after = test_fill(context, &grid);
    for (int z = -30; z < 30; z++)
        for (int x = -30; x < 30; x++)
            assert_near(at(after, x, z)->height, at(before, x, z)->height + 5, 1e-5);
    free(before);
    free(after);
    bb_context_destroy(context);
}

TEST(a_hard_edge_a_hair_from_a_vertex_is_the_same_from_both_chunks) {
    for (int i = 0; i < 100; i++) {
        bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
        assert_ok(bb_add_stamp(
            context,
            &(bb_stamp){.size_x = 2.0f - 3e-6f * (float)i, .size_z = 9, .leveling = 1, .height = 100}, NULL,
            NULL, &test_error));
        float heights[2][2];
        for (int first = 0; first < 2; first++)
            assert_ok(bb_fill_grid(context, &(bb_grid){.first_x = first, .count_x = 2, .count_z = 1},
                                   &(bb_streams){.capacity = 2, .heights.data = heights[first]},
                                   &test_error));
        assert_true(heights[0][1] == heights[1][0]);
        bb_context_destroy(context);
    }
}

TEST(a_distant_stamp_never_rescales_packed_heights) {
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    const bb_grid one = {.count_x = 1, .count_z = 1};
    uint16_t height;
    bb_streams streams = {.capacity = 1,
                          .heights = {.data = &height, .format = BB_FORMAT_UNORM16},
                          .lowest_height = -20,
                          .highest_height = 30};
    assert_ok(bb_fill_grid(context, &one, &streams, &test_error));
    bb_ground ground;
    assert_ok(bb_query_point(context, 0, 0, &ground, &test_error));
    assert_near(height, (ground.height + 20) / 50 * 65535, 0.51);
    const uint16_t before = height;
    assert_ok(bb_add_stamp(context, &(bb_stamp){.center_x = 5000, .leveling = 1, .height = -5}, NULL, NULL,
                           &test_error));
    assert_ok(bb_fill_grid(context, &one, &streams, &test_error));
    assert_int_equal(height, before);
    streams.lowest_height = streams.highest_height = 0;
    assert_refused(bb_fill_grid(context, &one, &streams, &test_error), BB_ERROR_TOO_SMALL,
                   "heights can reach -5 to 10; set lowest_height");
    bb_context_destroy(context);
}

TEST(refuses_bad_splines_and_rasters) {
    bb_context *context = test_context(1, BB_ISA_BEST, "grassland");
    const uint64_t revision = bb_get_revision(context);
    bb_spline_point points[2] = {{.x = 0}};
    bb_spline spline = {.points = points, .point_count = 1};
    assert_refused(bb_add_spline(context, &spline, NULL, NULL, &test_error), BB_ERROR_INVALID,
                   "spline.points has 1 entries");
    spline.point_count = 2;
    assert_refused(bb_add_spline(context, &spline, NULL, NULL, &test_error), BB_ERROR_INVALID, "one place");
    points[1].z = NAN;
    assert_refused(bb_add_spline(context, &spline, NULL, NULL, &test_error), BB_ERROR_INVALID,
                   "spline.points[1].z is nan");
    points[1].z = 1e9;
    assert_refused(bb_add_spline(context, &spline, NULL, NULL, &test_error), BB_ERROR_LIMIT,
                   "limit of 4000000");
    bb_raster raster = {
        .values = (const float[]){0, 255}, .count_x = 2, .count_z = 1, .mode = BB_RASTER_PAINT};
    assert_refused(bb_add_raster(context, &raster, NULL, NULL, &test_error), BB_ERROR_INVALID,
                   "raster.zone must be given");
    raster.zone = "lane";
    assert_refused(bb_add_raster(context, &raster, NULL, NULL, &test_error), BB_ERROR_INVALID,
                   "raster.values[1] is 255, must be 0 to 1");
    raster.count_x = 1;
    assert_refused(bb_add_raster(context, &raster, NULL, NULL, &test_error), BB_ERROR_NOT_FOUND,
                   "unknown zone");
    raster.count_z = 40000;
    assert_refused(bb_add_raster(context, &raster, NULL, NULL, &test_error), BB_ERROR_INVALID,
                   "raster.count_z is 40000");
    assert_int_equal(bb_get_revision(context), revision);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(round_and_turned_stamps_level_the_ground),
          cmocka_unit_test(a_road_passes_through_its_points_and_is_level_across),
          cmocka_unit_test(rasters_replace_offset_and_paint),
          cmocka_unit_test(offsets_that_pile_up_stay_within_the_height_range),
          cmocka_unit_test(offset_tiles_that_share_an_edge_add_up_once),
          cmocka_unit_test(a_hard_edge_a_hair_from_a_vertex_is_the_same_from_both_chunks),
          cmocka_unit_test(a_distant_stamp_never_rescales_packed_heights),
          cmocka_unit_test(refuses_bad_splines_and_rasters))
