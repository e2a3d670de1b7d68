/* The maps are read back by stb_image, which has no part in writing them. */
#include "io/support.h"

#include <math.h>
#include <stdio.h>

enum { MAX_FILES = 512 };

typedef struct exported {
    size_t count;
    struct {
        char name[128];
        uint8_t *data;
        size_t size;
    } files[MAX_FILES];
} exported;

static bb_result keep_file(void *user, const char *name, const void *data, uint64_t size, bb_error *error) {
    (void)error;
    exported *out = user;
    assert_true(out->count < MAX_FILES);
    (void)snprintf(out->files[out->count].name, sizeof out->files[0].name, "%s", name);
    out->files[out->count].data = memcpy(test_allocate(size, 1), data, size);
    out->files[out->count++].size = size;
    return BB_OK;
}

static bb_result drop_file(void *user, const char *name, const void *data, uint64_t size, bb_error *error) {
    (void)user, (void)name, (void)data, (void)size, (void)error;
    return BB_OK;
}

static exported *export_maps(const bb_context *context, const bb_maps_desc *desc) {
    exported *out = test_allocate(1, sizeof *out);
    assert_ok(bb_export_maps(context, desc, keep_file, out, &test_error));
    assert_string_equal(out->files[out->count - 1].name, "manifest.json");
    return out;
}

static void release(exported *out) {
    for (size_t i = 0; i < out->count; i++) free(out->files[i].data);
    free(out);
}

static size_t find_file(const exported *out, const char *name) {
    size_t i = 0;
    while (i < out->count && strcmp(out->files[i].name, name) != 0) i++;
    assert_that(i < out->count, "there is no %s", name);
    return i;
}

static bb_image *image_of(const exported *out, const char *name) {
    const size_t i = find_file(out, name);
    bb_image *image = NULL;
    assert_ok(bb_decode_image(out->files[i].data, out->files[i].size, NULL, &image, &test_error));
    return image;
}

static json_object *manifest_of(const exported *out) {
    return json_parse(out->files[out->count - 1].data, out->files[out->count - 1].size);
}

TEST(a_fourth_weight_of_zero_keeps_the_others) {
    bb_context *context = test_context(1, 0, "grassland");
    bb_biome_def biome;
    assert_ok(bb_get_active_biome(context, &biome, &test_error));
    for (size_t i = 0; i < BB_LAYER_COUNT; i++) biome.layers[i].coverage = i == 0 ? 1 : -1;
    assert_ok(bb_set_active_biome(context, &biome, &test_error));
    exported *out = export_maps(context, &(bb_maps_desc){.grid = {.count_x = 9, .count_z = 9}});
    bb_image *splat = image_of(out, "splat_0.png");
    for (size_t i = 0; i < 9 * 9; i++)
        assert_memory_equal((const uint8_t *)splat->pixels + 4 * i, "\xff\0\0\0", 4);
    bb_image_destroy(splat);
    release(out);
    bb_context_destroy(context);
}

static void check_heights_and_tints(const exported *out, json_object *manifest, const test_vertex *ground,
                                    size_t count) {
    bb_image *heights = image_of(out, text_at(manifest, "/height/png"));
    bb_image *tints = image_of(out, text_at(manifest, "/tint"));
    const size_t raw = find_file(out, text_at(manifest, "/height/raw"));
    assert_int_equal(out->files[raw].size, count * 2);
    assert_memory_equal(out->files[raw].data, heights->pixels, count * 2);
    const double min = number_at(manifest, "/height/min"),
                 unit = number_at(manifest, "/height/range") / 65535;
    const double unreal_z = number_at(manifest, "/unreal/locationZ"),
                 unreal_scale = number_at(manifest, "/unreal/scale/2");
    for (size_t i = 0; i < count; i++) {
        const double value = ((const uint16_t *)heights->pixels)[i];
        assert_near(min + value * unit, ground[i].height, 0.52 * unit);
        assert_near((unreal_z + (value - 32768) / 128 * unreal_scale) / 100, ground[i].height, 0.52 * unit);
        for (size_t c = 0; c < 3; c++) {
            const double linear = ground[i].tint[c];
            const double srgb = linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
            assert_near(((const uint8_t *)tints->pixels)[i * 3 + c], srgb * 255, 0.75);
        }
    }
    bb_image_destroy(heights);
    bb_image_destroy(tints);
}

/* The weight that a vertex gives a material of the manifest. */
static double weight_of(const bb_context *context, const test_vertex *vertex, const char *owner,
                        uint32_t layer) {
    double weight = 0;
    for (size_t slot = 0; slot < 4; slot++) {
        bb_material material;
        assert_ok(bb_get_material(context, vertex->materials[slot], &material, &test_error));
        if (material.layer == layer && strcmp(material.owner_id, owner) == 0) weight += vertex->weights[slot];
    }
    return weight;
}

/* A plain fill keeps four materials, so it is the oracle only where it has left none out. */
static void check_weights(const bb_context *context, const exported *out, json_object *manifest,
                          const test_vertex *ground, size_t count) {
    unsigned *sums = test_allocate(count, sizeof *sums);
    for (size_t m = 0; m < length_at(manifest, "/materials"); m++) {
        json_object *entry = json_at(manifest, "/materials/%zu", m);
        const char *owner = text_at(entry, json_object_object_get(entry, "zone") ? "/zone" : "/biome");
        const uint32_t layer = (uint32_t)number_at(entry, "/layer");
        const size_t component = strcspn("rgba", text_at(entry, "/channel"));
        bb_image *mask = image_of(out, text_at(entry, "/mask")),
                 *splat = image_of(out, text_at(entry, "/splat"));
        for (size_t i = 0; i < count; i++) {
            const uint8_t value = ((const uint8_t *)mask->pixels)[i];
            const float *w = ground[i].weights;
            assert_int_equal(((const uint8_t *)splat->pixels)[i * 4 + component], value);
            if (w[0] * w[1] * w[2] * w[3] == 0)
                assert_near(value, 255 * weight_of(context, &ground[i], owner, layer), 1.01);
            sums[i] += value;
        }
        bb_image_destroy(mask);
        bb_image_destroy(splat);
    }
    for (size_t i = 0; i < count; i++) assert_int_equal(sums[i], 255);
    free(sums);
}

static void check_maps(const bb_context *context, const bb_grid *grid) {
    exported *out = export_maps(context, &(bb_maps_desc){.grid = *grid});
    json_object *manifest = manifest_of(out);
    test_vertex *ground = test_fill(context, grid);
    check_heights_and_tints(out, manifest, ground, (size_t)grid->count_x * grid->count_z);
    check_weights(context, out, manifest, ground, (size_t)grid->count_x * grid->count_z);
    free(ground);
    json_object_put(manifest);
    release(out);
}

TEST(the_maps_hold_the_fill_as_the_manifest_says) {
    bb_context *context = test_context(7, 0, "hollows");
    bb_grid grid = {.first_x = -100, .first_z = 3, .count_x = 270, .count_z = 35, .step = 1.5};
    check_maps(context, &grid);
    grid.zone = "road";
    check_maps(context, &grid);
    bb_context_destroy(context);
}

TEST(a_world_has_a_mask_for_each_material_and_they_sum_to_one) {
    bb_context *context = test_context(7, 0, "continent");
    const bb_grid grid = {.first_x = -100, .first_z = -30, .count_x = 270, .count_z = 60, .step = 40};
    const bb_stamp plaza = {
        .zone = "road", .size_x = 400, .size_z = 400, .fade = 200, .leveling = 1, .height = 900};
    assert_ok(bb_add_stamp(context, &plaza, NULL, NULL, &test_error));
    check_maps(context, &grid);
    exported *out = export_maps(context, &(bb_maps_desc){.grid = {.count_x = 2, .count_z = 2}});
    json_object *manifest = manifest_of(out);
    assert_int_equal(length_at(manifest, "/materials"), 7 * 4 + 2 + 4);
    assert_true(number_at(manifest, "/seaLevel") == 0);
    json_object_put(manifest);
    release(out);
    bb_context_destroy(context);
}

/* Tall enough to be made in several stripes, the last of them short. */
TEST(a_large_image_has_no_join_between_its_stripes) {
    bb_context *context = test_context(7, 0, "desert");
    check_maps(context, &(bb_grid){.first_z = -9, .count_x = 4097, .count_z = 99, .step = 0.7});
    bb_context_destroy(context);
}

TEST(rivers_add_a_map_of_the_waters_depth) {
    enum { SIDE = 150 };
    static float depths[SIDE * SIDE];
    bb_context *context = test_context(42, 0, "continent");
    const bb_grid grid = {.first_x = 200, .first_z = 400, .count_x = SIDE, .count_z = SIDE, .step = 4};
    exported *dry = export_maps(context, &(bb_maps_desc){.grid = grid});
    bb_water *water;
    assert_ok(bb_compute_water(context, &grid, NULL, NULL, &water, &test_error));
    assert_ok(bb_set_water(context, water, NULL, &test_error));
    assert_ok(bb_fill_grid(context, &grid,
                           &(bb_streams){.capacity = SIDE * SIDE, .water_depths = {.data = depths}},
                           &test_error));
    exported *out = export_maps(context, &(bb_maps_desc){.grid = grid});
    assert_int_equal(out->count, dry->count + 1);
    json_object *manifest = manifest_of(out);
    bb_image *map = image_of(out, text_at(manifest, "/water"));
    const double unit = number_at(manifest, "/height/range") / 65535;
    size_t wet = 0;
    for (size_t i = 0; i < BB_COUNT_OF(depths); i++) {
        const uint16_t value = ((const uint16_t *)map->pixels)[i];
        assert_near(value * unit, depths[i], 1.01 * unit);
        assert_int_equal(value > 0, depths[i] > 0);
        wet += value > 0;
    }
    assert_in_range(wet, 100, BB_COUNT_OF(depths) - 100);
    bb_image_destroy(map);
    json_object_put(manifest);
    release(out);
    release(dry);
    bb_water_destroy(water);
    bb_context_destroy(context);
}

static void assert_part_of(const bb_image *tile, const bb_image *whole, size_t left, size_t top) {
    const size_t pixel = whole->channels * whole->bits / 8;
    assert_true(left + tile->width <= whole->width && top + tile->height <= whole->height);
    for (size_t y = 0; y < tile->height; y++)
        assert_memory_equal((const uint8_t *)tile->pixels + y * tile->width * pixel,
                            (const uint8_t *)whole->pixels + ((top + y) * whole->width + left) * pixel,
                            tile->width * pixel);
}

static void run_backwards(void *user, bb_job *job, void *data, uint32_t count) {
    (void)user;
    while (count-- > 0) job(data, count);
}

/* Returns the number of images that it compared. */
static size_t compare_tiles(const exported *tiles, const exported *whole, size_t stride) {
    size_t compared = 0;
    for (size_t i = 0; i < tiles->count; i++) {
        const char *name = tiles->files[i].name;
        if (!strstr(name, ".png")) continue;
        const char *suffix = name + strlen(name) - strlen("_x0_y0.png");
        char whole_name[128];
        (void)snprintf(whole_name, sizeof whole_name, "%.*s.png", (int)(suffix - name), name);
        bb_image *tile = image_of(tiles, name), *all = image_of(whole, whole_name);
        assert_part_of(tile, all, (size_t)(suffix[2] - '0') * stride, (size_t)(suffix[5] - '0') * stride);
        bb_image_destroy(tile);
        bb_image_destroy(all);
        compared++;
    }
    return compared;
}

static void check_joins(const char *preset, double step) {
    bb_context *context = test_context(3, 0, preset);
    bb_maps_desc desc = {
        .grid = {.first_x = -40, .first_z = 1000, .count_x = 80, .count_z = 65, .step = step}};
    exported *whole = export_maps(context, &desc);
    size_t compared = 0;
    desc.tile_size = 33;
    desc.part_count = 4;
    desc.jobs.run = run_backwards;
    for (desc.part = 0; desc.part < desc.part_count; desc.part++) {
        exported *part = export_maps(context, &desc);
        json_object *manifest = manifest_of(part);
        assert_int_equal(length_at(manifest, "/tiles"), 6);
        assert_int_equal(number_at(manifest, "/tiles/5/size/0"), 16);
        assert_string_equal(text_at(manifest, "/height/png"), "height{tile}.png");
        compared += compare_tiles(part, whole, 32);
        json_object_put(manifest);
        release(part);
    }
    assert_int_equal(compared, 6 * (whole->count - 2));

    exported *alone = export_maps(
        context,
        &(bb_maps_desc){.grid = {.first_x = -30, .first_z = 1020, .count_x = 9, .count_z = 9, .step = step}});
    for (size_t i = 0; i < alone->count; i++) {
        if (!strstr(alone->files[i].name, ".png")) continue;
        bb_image *small = image_of(alone, alone->files[i].name), *all = image_of(whole, alone->files[i].name);
        assert_part_of(small, all, 10, 20);
        bb_image_destroy(small);
        bb_image_destroy(all);
    }
    release(alone);
    release(whole);
    bb_context_destroy(context);
}

TEST(tiles_parts_and_separate_exports_join_exactly) {
    check_joins("desert", 0.1);
    check_joins("continent", 37.3);
}

TEST(an_id_stays_text_in_names_and_in_the_manifest) {
    bb_context *context = test_context(1, 0, "grassland");
    bb_biome_def biome;
    assert_ok(bb_get_active_biome(context, &biome, &test_error));
    biome.id = "../\"\\{tile}%s\xc3\xa9";
    assert_ok(bb_set_active_biome(context, &biome, &test_error));
    exported *out =
        export_maps(context, &(bb_maps_desc){.grid = {.count_x = 2, .count_z = 2}, .kinds = BB_MAPS_MASKS});
    json_object *manifest = manifest_of(out);
    assert_int_equal(out->count, length_at(manifest, "/materials") + 1);
    assert_string_equal(text_at(manifest, "/materials/0/biome"), biome.id);
    assert_string_equal(out->files[0].name, "mask_00_------tile--s--_grass_2.png");
    json_object_put(manifest);
    release(out);
    bb_context_destroy(context);
}

typedef struct watcher {
    double last, stop_at;
} watcher;

static int32_t watch(void *user, double done) {
    watcher *seen = user;
    assert_true(done >= seen->last && done <= 1);
    seen->last = done;
    return done >= seen->stop_at;
}

TEST(progress_rises_and_can_cancel) {
    bb_context *context = test_context(1, 0, "grassland");
    static const double stops[] = {0, 0.3, 2};
    for (size_t i = 0; i < BB_COUNT_OF(stops); i++) {
        watcher seen = {.stop_at = stops[i]};
        const bb_maps_desc desc = {.grid = {.count_x = 129, .count_z = 65},
                                   .tile_size = 65,
                                   .progress = watch,
                                   .progress_user = &seen};
        const bb_result result = bb_export_maps(context, &desc, drop_file, NULL, &test_error);
        assert_int_equal(result, stops[i] > 1 ? BB_OK : BB_ERROR_CANCELLED);
        assert_true(stops[i] > 1 ? seen.last > 0.9 : seen.last < 0.5);
    }
    bb_context_destroy(context);
}

static size_t peak_memory(const bb_context *context, uint32_t size) {
    test_heap heap = {0};
    const bb_maps_desc desc = {
        .grid = {.count_x = size, .count_z = size}, .tile_size = 65, .allocator = test_heap_allocator(&heap)};
    assert_ok(bb_export_maps(context, &desc, drop_file, NULL, &test_error));
    return heap.peak_bytes;
}

TEST(memory_follows_the_tile_and_not_the_area) {
    bb_context *context = test_context(1, 0, "grassland");
    assert_true(peak_memory(context, 385) < peak_memory(context, 65) * 5 / 4);
    bb_context_destroy(context);
}

TEST(bad_requests_are_refused_before_any_file) {
    bb_context *context = test_context(1, 0, "grassland");
    exported *out = test_allocate(1, sizeof *out);
    static const struct {
        bb_maps_desc desc;
        const char *words;
    } cases[] = {
        {{.grid = {.count_x = 1, .count_z = 9}}, "count_x is 1"},
        {{.grid = {.count_x = 9, .count_z = 9}, .tile_size = 1}, "tile_size is 1"},
        {{.grid = {.count_x = 9, .count_z = 9}, .part = 2, .part_count = 2}, "part is 2"},
        {{.grid = {.count_x = 9, .count_z = 9, .zone = "moat"}}, "moat"},
        {{.grid = {.count_x = 9, .count_z = 9}, .reserved = {1}}, "reserved"},
        {{.grid = {.count_x = 999, .count_z = 999}, .tile_size = 2}, "998 by 998 tiles"},
        {{.grid = {.first_x = 999999990, .count_x = 99, .count_z = 9}, .tile_size = 3}, "x"},
    };
    for (size_t i = 0; i < BB_COUNT_OF(cases); i++) {
        assert_int_not_equal(bb_export_maps(context, &cases[i].desc, keep_file, out, &test_error), BB_OK);
        assert_that(strstr(test_error.message, cases[i].words), "case %zu: %s", i, test_error.message);
    }
    assert_int_equal(out->count, 0);
    release(out);
    bb_context_destroy(context);
}

static bb_result try_exporting(const bb_allocator *allocator, const void *context) {
    const bb_maps_desc desc = {.grid = {.count_x = 3, .count_z = 2}, .tile_size = 2, .allocator = *allocator};
    return bb_export_maps(context, &desc, drop_file, NULL, &test_error);
}

TEST(each_allocation_may_fail) {
    bb_context *context = test_context(1, 0, "grassland");
    fail_each_allocation(try_exporting, context);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(a_fourth_weight_of_zero_keeps_the_others),
          cmocka_unit_test(the_maps_hold_the_fill_as_the_manifest_says),
          cmocka_unit_test(a_world_has_a_mask_for_each_material_and_they_sum_to_one),
          cmocka_unit_test(a_large_image_has_no_join_between_its_stripes),
          cmocka_unit_test(rivers_add_a_map_of_the_waters_depth),
          cmocka_unit_test(tiles_parts_and_separate_exports_join_exactly),
          cmocka_unit_test(an_id_stays_text_in_names_and_in_the_manifest),
          cmocka_unit_test(progress_rises_and_can_cancel),
          cmocka_unit_test(memory_follows_the_tile_and_not_the_area),
          cmocka_unit_test(bad_requests_are_refused_before_any_file),
          cmocka_unit_test(each_allocation_may_fail))
