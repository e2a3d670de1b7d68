#include "io/support.h"

#include <unistd.h>

static char path[] = "water-test-XXXXXX";

static void new_path(void) {
    memcpy(path + sizeof path - 7, "XXXXXX", 7);
    const int file = mkstemp(path);
    assert_true(file >= 0 && close(file) == 0);
}

static bb_water *forest_water(void) {
    bb_context *context = test_context(3, BB_ISA_BEST, "forest");
    bb_water *water;
    assert_ok(bb_compute_water(context, &(bb_grid){-200000100, -90, 4, .count_x = 200, .count_z = 180}, NULL,
                               NULL, &water, &test_error));
    bb_context_destroy(context);
    return water;
}

TEST(json_holds_every_river_and_lake) {
    bb_water *water = forest_water();
    bb_bytes text;
    uint32_t river_count, lake_count;
    assert_ok(bb_format_water(water, NULL, &text, &test_error));
    json_object *root = json_parse(text.data, (size_t)text.size);
    const bb_river *rivers = bb_get_rivers(water, &river_count);
    const bb_lake *lakes = bb_get_lakes(water, &lake_count);
    assert_true(river_count > 5 && length_at(root, "/rivers") == river_count && lake_count > 2 &&
                length_at(root, "/lakes") == lake_count);
    assert_true(number_at(root, "/first/0") == -200000100 && number_at(root, "/size/1") == 180);
    for (uint32_t r = 0; r < river_count; r++) {
        assert_string_equal(text_at(root, "/rivers/%u/end", r), bb_river_end_name(rivers[r].end));
        assert_int_equal(length_at(root, "/rivers/%u/points", r), rivers[r].point_count);
        for (uint32_t i = 0; i < rivers[r].point_count; i++) {
            const bb_river_point *p = bb_get_river_points(water, NULL) + rivers[r].first_point + i;
            const double expected[5] = {p->x, p->surface, p->z, p->width, p->depth};
            for (uint32_t k = 0; k < 5; k++)
                assert_near(number_at(root, "/rivers/%u/points/%u/%u", r, i, k), expected[k], 1e-5);
        }
    }
    for (uint32_t i = 0; i < lake_count; i++) {
        assert_near(number_at(root, "/lakes/%u/level", i), lakes[i].level, 1e-5);
        assert_near(number_at(root, "/lakes/%u/spill/2", i), lakes[i].spill_z, 1e-5);
    }
    json_object_put(root), bb_bytes_release(&text), bb_water_destroy(water);
}

TEST(a_file_loads_as_it_was_saved_and_a_damaged_one_is_named) {
    bb_water *water = forest_water(), *loaded;
    uint32_t count, loaded_count;
    new_path();
    assert_ok(bb_save_water(water, path, NULL, &test_error));
    assert_ok(bb_load_water(path, NULL, &loaded, &test_error));
    const bb_river_point *points = bb_get_river_points(water, &count),
                         *again = bb_get_river_points(loaded, &loaded_count);
    assert_int_equal(count, loaded_count);
    assert_memory_equal(points, again, count * sizeof *points);
    assert_int_equal(truncate(path, 500), 0);
    assert_refused(bb_load_water(path, NULL, &loaded, &test_error), BB_ERROR_FORMAT, path);
    assert_int_equal(unlink(path), 0);
    assert_refused(bb_load_water(path, NULL, &loaded, &test_error), BB_ERROR_FILE, path);
    bb_water_destroy(water), bb_water_destroy(loaded);
}

static void check_ramp(bb_heightmap *map, uint32_t side, uint32_t bits) {
    assert_true(map->count_x == side && map->count_z == side && map->bits == bits);
    for (size_t i = 0; i < (size_t)side * side; i++)
        assert_true(((const float *)(void *)map->values.data)[i] == (float)i);
    bb_bytes_release(&map->values);
}

TEST(every_kind_of_heightmap_keeps_its_values) {
    static uint16_t wide[256 * 256], rgb[256 * 256][3];
    uint8_t narrow[15 * 15];
    float reals[9];
    for (uint32_t i = 0; i < 65536; i++) wide[i] = rgb[i][0] = rgb[i][1] = rgb[i][2] = (uint16_t)i;
    for (uint32_t i = 0; i < 225; i++) narrow[i] = (uint8_t)i;
    for (uint32_t i = 0; i < 9; i++) reals[i] = (float)i;
    const bb_image images[] = {
        {wide, 256, 256, 1, .bits = 16}, {narrow, 15, 15, 1, .bits = 8}, {rgb, 256, 256, 3, .bits = 16}};
    bb_heightmap map;
    new_path();
    for (const bb_image *image = images; image < images + 3; image++) {
        assert_ok(bb_save_png(image, path, &test_error));
        assert_ok(bb_load_heightmap(path, NULL, &map, &test_error));
        check_ramp(&map, image->width, image->bits);
        if (image->channels > 1) continue;
        assert_ok(
            bb_save_bytes(path, image->pixels, image->width * image->height * image->bits / 8, &test_error));
        assert_ok(bb_load_raw_heightmap(path, 0, 0, 0, NULL, &map, &test_error));
        check_ramp(&map, image->width, image->bits);
    }
    assert_ok(bb_save_bytes(path, reals, sizeof reals, &test_error));
    assert_refused(bb_load_raw_heightmap(path, 0, 0, 0, NULL, &map, &test_error), BB_ERROR_FORMAT,
                   "6 x 6 bytes or 3 x 3 floats");
    assert_ok(bb_load_raw_heightmap(path, 3, 3, 0, NULL, &map, &test_error));
    check_ramp(&map, 3, 32);
    assert_int_equal(unlink(path), 0);
}

static bb_result try_water_files(const bb_allocator *allocator, const void *water) {
    bb_water *loaded = NULL;
    bb_bytes text = {0};
    bb_result result = bb_save_water(water, path, allocator, &test_error);
    if (result == BB_OK)
        result = bb_load_water(path, &(bb_water_job){.allocator = *allocator}, &loaded, &test_error);
    if (result == BB_OK) result = bb_format_water(loaded, allocator, &text, &test_error);
    bb_bytes_release(&text);
    bb_water_destroy(loaded);
    return result;
}

static bb_result try_heightmaps(const bb_allocator *allocator, const void *image) {
    bb_heightmap decoded = {0}, raw = {0};
    bb_bytes png = {0};
    bb_result result = bb_encode_png(image, allocator, &png, &test_error);
    if (result == BB_OK) result = bb_save_bytes(path, png.data, png.size, &test_error);
    if (result == BB_OK) result = bb_load_heightmap(path, allocator, &decoded, &test_error);
    if (result == BB_OK)
        result = bb_load_raw_heightmap(path, (uint32_t)png.size, 1, 8, allocator, &raw, &test_error);
    bb_bytes_release(&png);
    bb_bytes_release(&decoded.values);
    bb_bytes_release(&raw.values);
    return result;
}

TEST(each_allocation_may_fail) {
    bb_water *water = forest_water();
    new_path();
    fail_each_allocation(try_water_files, water);
    fail_each_allocation(try_heightmaps, &(bb_image){"abcd", 2, 2, 1, .bits = 8});
    assert_int_equal(unlink(path), 0);
    bb_water_destroy(water);
}

RUN_TESTS(cmocka_unit_test(each_allocation_may_fail), cmocka_unit_test(json_holds_every_river_and_lake),
          cmocka_unit_test(a_file_loads_as_it_was_saved_and_a_damaged_one_is_named),
          cmocka_unit_test(every_kind_of_heightmap_keeps_its_values))
