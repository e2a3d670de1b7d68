#include "support/oracle.h"
#include "support/support.h"

#include <math.h>

static bb_material material_of(const bb_context *context, uint32_t index) {
    bb_material material;
    assert_ok(bb_get_material(context, index, &material, &test_error));
    return material;
}

static bb_ground ground_at(const bb_context *context, double x, double z) {
    bb_ground ground;
    assert_ok(bb_query_point(context, x, z, &ground, &test_error));
    return ground;
}

TEST(queries_agree_with_fills_and_with_the_depth_blend) {
    enum { COUNT = 90 * 90 };
    static bb_ground grounds[COUNT];
    static float depths[COUNT];
    bb_context *context = test_context(3, BB_ISA_BEST, "continent");
    const bb_grid grid = {.count_x = 90, .count_z = 90, .step = 77, .normal_spacing = 1};
    test_vertex *vertices = test_fill(context, &grid);
    assert_ok(bb_fill_grid(context, &grid, &(bb_streams){.capacity = COUNT, .water_depths.data = depths},
                           &test_error));
    assert_ok(bb_query_points(context,
                              &(bb_points){.positions = vertices, .stride = sizeof *vertices, .count = COUNT},
                              grounds, COUNT, &test_error));
    int upsets = 0, wet = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const test_vertex *v = &vertices[i];
        assert_memory_equal(&grounds[i].height, &v->height, 16);
        assert_true(grounds[i].water_depth == fmaxf(0, -v->height) && depths[i] == grounds[i].water_depth);
        wet += depths[i] > 0;
        double heights[4];
        size_t winner = 0, shown = 0, heaviest = 0;
        for (size_t k = 0; k < 4; k++) {
            const double noise =
                oracle_gradient_noise(material_of(context, v->materials[k]).blend_seed,
                                      v->position[0] * (double)0.4f, v->position[2] * (double)0.4f) *
                0.3 / 0.14376;
            heights[k] = v->weights[k] + fmin(1, 10 * v->weights[k]) * 0.08 * noise;
            winner = heights[k] > heights[winner] ? k : winner;
            heaviest = v->weights[k] > v->weights[heaviest] ? k : heaviest;
            shown = v->materials[k] == grounds[i].material ? k : shown;
        }
        assert_near(heights[shown], heights[winner], 1e-6);
        assert_true(grounds[i].material == v->materials[shown] && grounds[i].texture == v->textures[shown]);
        assert_string_equal(grounds[i].biome_id, material_of(context, 4 * grounds[i].biome).owner_id);
        upsets += winner != heaviest;
        if (i % 50) continue;
        const bb_ground single = ground_at(context, v->position[0], v->position[2]);
        assert_memory_equal(&single, &grounds[i], sizeof single);
    }
    assert_true(upsets > 10 && wet > 100);
    assert_refused(bb_query_point(context, NAN, 0, grounds, &test_error), BB_ERROR_INVALID, "x is nan");
    assert_refused(bb_query_points(context, &(bb_points){.count = 2}, grounds, 1, &test_error),
                   BB_ERROR_TOO_SMALL, "capacity");
    free(vertices);
    bb_context_destroy(context);
}

TEST(a_ray_stops_at_the_first_ground) {
    bb_context *context = test_context(3, BB_ISA_BEST, "forest");
    uint64_t random = 1;
    int hits = 0;
    for (int round = 0; round < 100; round++) {
        const double reach = round % 2 ? 9e8 : 1000, tilt = round % 10 ? 1 : 0;
        bb_ray ray = {.origin = {random_real(&random, -reach, reach), 0, random_real(&random, -reach, reach)},
                      .direction = {tilt * random_real(&random, -9, 9), random_real(&random, -2, 0.5),
                                    tilt * random_real(&random, -9, 9)},
                      .max_distance = 300,
                      .step = 0.25};
        ray.origin[1] = ground_at(context, ray.origin[0], ray.origin[2]).height + random_real(&random, 1, 40);
        bb_ray_hit hit;
        assert_ok(bb_cast_ray(context, &ray, &hit, &test_error));
        const double length = hypot(hypot(ray.direction[0], ray.direction[1]), ray.direction[2]);
        for (int distance = 0; distance < (hit.is_hit ? hit.distance : 300); distance++) {
            const double t = distance / length;
            assert_true(ray.origin[1] + t * ray.direction[1] > ground_at(context,
                                                                         ray.origin[0] + t * ray.direction[0],
                                                                         ray.origin[2] + t * ray.direction[2])
                                                                       .height -
                                                                   0.02);
        }
        if (!hit.is_hit) continue;
        hits++;
        assert_near(hit.position[1], hit.ground.height, 1e-3);
        assert_near(hit.position[0], ray.origin[0] + hit.distance / length * ray.direction[0], 1e-6);
    }
    assert_in_range(hits, 40, 95);
    bb_ray_hit hit;
    assert_ok(
        bb_cast_ray(context, &(bb_ray){.origin = {0, -5, 0}, .direction = {0, 1, 0}}, &hit, &test_error));
    assert_true(hit.is_hit && hit.distance == 0);
    assert_refused(bb_cast_ray(context, &(bb_ray){.step = 1}, &hit, &test_error), BB_ERROR_INVALID,
                   "direction is zero");
    assert_refused(bb_cast_ray(context, &(bb_ray){.direction = {1}, .max_distance = 1e9}, &hit, &test_error),
                   BB_ERROR_INVALID, "ray.max_distance");
    bb_context_destroy(context);
}

static bb_prop props[12000], parts[12000];

static uint64_t scatter(const bb_context *context, const bb_scatter_desc *desc, bb_prop *into,
                        uint64_t capacity) {
    uint64_t count, bound;
    assert_ok(bb_scatter(context, desc, NULL, 0, &bound, &test_error));
    assert_ok(bb_scatter(context, desc, into, capacity, &count, &test_error));
    assert_true(count <= bound);
    return count;
}

static int compare_props(const void *a, const void *b) {
    const uint64_t first = ((const bb_prop *)a)->random, second = ((const bb_prop *)b)->random;
    return (first > second) - (first < second);
}

TEST(props_are_evenly_spaced_and_independent_of_chunking) {
    bb_context *context = test_context(3, BB_ISA_BEST, "grassland");
    bb_scatter_desc desc = {.area = {-100, -90, 100, 110}, .spacing = 3.3, .name = "trees"};
    const uint64_t count = scatter(context, &desc, props, 12000);
    assert_near((double)count * 3.3 * 3.3 / (200 * 200), 0.6, 0.07);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            assert_true(hypot(props[i].x - props[j].x, props[i].z - props[j].z) >= 3.3 - 1e-9);
    for (int i = 0; i < 40 * 40; i++) {
        double nearest = 1e9;
        for (size_t j = 0; j < count; j++)
            nearest =
                fmin(nearest, hypot(props[j].x - (i % 40 * 4 - 80), props[j].z - ((i - i % 40) / 10.0 - 70)));
        assert_true(nearest < 1.7 * 3.3);
    }

    uint64_t total = 0;
    for (int z = -90; z < 110; z += 25)
        for (int x = -100; x < 100; x += 40) {
            desc.area = (bb_area){x, z, x + 40, z + 25};
            total += scatter(context, &desc, parts + total, 12000 - total);
        }
    assert_int_equal(total, count);
    qsort(props, count, sizeof *props, compare_props);
    qsort(parts, count, sizeof *parts, compare_props);
    assert_memory_equal(props, parts, count * sizeof *props);

    desc =
        (bb_scatter_desc){.area = {-100, -90, 100, 110}, .spacing = 3.3, .name = "trees", .density = 0.25f};
    const uint64_t few = scatter(context, &desc, parts, count / 3);
    assert_near((double)few / (double)count, 0.25, 0.03);
    for (size_t i = 0; i < few; i++)
        assert_non_null(bsearch(&parts[i], props, count, sizeof *props, compare_props));
    parts[0].x = 1e9;
    assert_refused(bb_scatter(context, &desc, parts, few - 1, &total, &test_error), BB_ERROR_TOO_SMALL,
                   "capacity");
    assert_true(parts[0].x == 1e9);
    desc = (bb_scatter_desc){.area = {0, 0, 1e6, 1e6}};
    assert_refused(bb_scatter(context, &desc, parts, 1, &total, &test_error), BB_ERROR_LIMIT, "area covers");
    bb_context_destroy(context);
}

TEST(filters_keep_exactly_the_props_that_pass) {
    bb_context *context = test_context(3, BB_ISA_BEST, "continent");
    bb_scatter_desc desc = {
        .area = {-4000, -4000, 4000, 4000}, .spacing = 80, .filter.max_water_depth = 1000};
    const uint64_t count = scatter(context, &desc, props, 12000);
    const uint32_t rock[] = {1};
    const bb_ground_filter filters[] = {{.biome_id = "forest"},
                                        {.texture_id = "sand_1"},
                                        {.materials = rock, .material_count = 1},
                                        {.min_slope = 10, .max_slope = 20},
                                        {.min_water_depth = 5, .max_water_depth = 20}};
    for (size_t k = 0; k < BB_COUNT_OF(filters); k++) {
        uint64_t expected = 0;
        for (size_t i = 0; i < count; i++) {
            const bb_ground *g = &props[i].ground;
            const double slope = acos((double)g->normal[1]) * 57.29577951308232;
            const bool passes[] = {strcmp(g->biome_id, "forest") == 0, strcmp(g->texture_id, "sand_1") == 0,
                                   g->material == 1, slope >= 10 && slope <= 20};
            expected +=
                k < 4 ? passes[k] && g->water_depth == 0 : g->water_depth >= 5 && g->water_depth <= 20;
        }
        desc.filter = filters[k];
        assert_true(expected > 20);
        assert_int_equal(scatter(context, &desc, parts, 12000), expected);
    }
    desc.filter = (bb_ground_filter){.biome_id = "swamp"};
    assert_refused(bb_scatter(context, &desc, parts, 12000, &(uint64_t){0}, &test_error), BB_ERROR_NOT_FOUND,
                   "filter.biome_id: unknown biome \"swamp\"");
    bb_context_destroy(context);
}

TEST(the_site_search_finds_the_level_high_ground) {
    bb_context *context = test_context(3, BB_ISA_BEST, "forest");
    assert_ok(bb_add_stamp(context,
                           &(bb_stamp){.shape = BB_SHAPE_ROUND,
                                       .center_x = 310,
                                       .center_z = -120,
                                       .size_x = 60,
                                       .size_z = 60,
                                       .fade = 30,
                                       .leveling = 1,
                                       .height = 45},
                           NULL, NULL, &test_error));
    bb_site_desc desc = {.area = {-500, -500, 500, 500}, .radius = 20, .height_bonus = 0.5f};
    bb_prop site;
    assert_ok(bb_find_site(context, &desc, &site, &test_error));
    assert_true(hypot(site.x - 310, site.z + 120) < 11 && site.ground.height == 45);
    desc.distance_penalty = 10;
    assert_ok(bb_find_site(context, &desc, &site, &test_error));
    assert_true(hypot(site.x, site.z) < 2);
    desc.filter.biome_id = "desert";
    assert_refused(bb_find_site(context, &desc, &site, &test_error), BB_ERROR_NOT_FOUND, "no place");
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(queries_agree_with_fills_and_with_the_depth_blend),
          cmocka_unit_test(a_ray_stops_at_the_first_ground),
          cmocka_unit_test(props_are_evenly_spaced_and_independent_of_chunking),
          cmocka_unit_test(filters_keep_exactly_the_props_that_pass),
          cmocka_unit_test(the_site_search_finds_the_level_high_ground))
