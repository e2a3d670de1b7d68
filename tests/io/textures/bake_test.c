#include "texture_support.h"

#include <stdio.h>

static bb_texture_set *terrain_set(void) {
    save_pixel("baked ü.png", 4, (const uint8_t[]){1, 2, 3, 4});
    return load_set(CONTEXT_OF("sand_1", NULL, "rød jord", "/baked ü.png"), scratch_folder, 4);
}

static bb_bytes terrain_bake(void) {
    bb_texture_set *set = terrain_set();
    bb_bytes bytes = {0};
    assert_ok(bb_encode_bake(set, &bytes, &test_error));
    bb_texture_set_destroy(set);
    return bytes;
}

static bb_texture_set *save_and_load(const bb_texture_set *set, const char *name) {
    bb_texture_set *loaded = NULL;
    assert_ok(bb_save_bake(set, scratch_path(name), &test_error));
    assert_ok(bb_load_bake(scratch_path(name), NULL, &loaded, &test_error));
    assert_int_equal(bb_get_texture_layer_count(loaded), bb_get_texture_layer_count(set));
    for (uint32_t i = 0; i < bb_get_texture_layer_count(set); i++) assert_true(same_layer(set, i, loaded, i));
    return loaded;
}

TEST(a_bake_serves_a_registry_of_another_order_without_its_sources) {
    bb_texture_set *set = terrain_set(), *bake = save_and_load(set, "terrain.ktx2"), *matched = NULL;
    assert_int_equal(remove(scratch_path("baked ü.png")), 0);
    bb_context *context = CONTEXT_OF("rød jord", "/baked ü.png", "sand_1", NULL);
    assert_ok(bb_load_texture_set(context, &(bb_texture_set_desc){.reuse = bake}, &matched, &test_error));
    assert_true(same_layer(matched, 0, set, 1) && same_layer(matched, 1, set, 0));
    bb_texture_set_destroy(matched);
    bb_texture_set_destroy(bake);
    bb_texture_set_destroy(set);
    bb_context_destroy(context);
}

TEST(an_atlas_survives_baking) {
    const bb_image image = image_of("abcdefghijkl", 6, 2, 1);
    bb_texture_set *set = NULL;
    assert_ok(bb_cut_atlas(&image, &(bb_atlas_desc){.tile_size = 2}, &set, &test_error));
    bb_texture_set_destroy(save_and_load(set, "atlas.ktx2"));
    bb_texture_set_destroy(set);
}

static bb_result decode(const void *bytes, size_t size) {
    bb_texture_set *set = NULL;
    const bb_result result = bb_decode_bake(bytes, size, NULL, &set, &test_error);
    assert_int_equal(set != NULL, result == BB_OK);
    bb_texture_set_destroy(set);
    return result;
}

TEST(a_bake_cut_short_anywhere_is_refused) {
    bb_bytes bake = terrain_bake();
    for (size_t size = 0; size < bake.size; size++)
        assert_refused(load_exactly(decode, bake.data, size), BB_ERROR_FORMAT,
                       size < 12 ? "not a bake" : "cut short");
    bb_bytes_release(&bake);
}

TEST(any_damaged_byte_gives_a_set_or_a_format_error) {
    bb_bytes bake = terrain_bake();
    for (size_t i = 0; i < 3 * bake.size; i++) {
        const uint8_t sound = bake.data[i / 3], damaged[] = {0, 255, sound ^ 1};
        bake.data[i / 3] = damaged[i % 3];
        const bb_result result = load_exactly(decode, bake.data, (size_t)bake.size);
        assert_that(result == BB_OK || result == BB_ERROR_FORMAT, "byte %zu: %s", i / 3, test_error.message);
        bake.data[i / 3] = sound;
    }
    bb_bytes_release(&bake);
}

TEST(another_version_or_a_foreign_texture_is_refused_as_such) {
    static const char key[] = "biomeblend.bake";
    bb_bytes bake = terrain_bake();
    uint8_t *found = bake.data;
    while (memcmp(found, key, sizeof key) != 0) found++;
    found[sizeof key] = '2';
    assert_refused(load_exactly(decode, bake.data, (size_t)bake.size), BB_ERROR_FORMAT, "of version 2");
    found[0] = 'a';
    assert_ok(bb_save_bytes(scratch_path("foreign.ktx2"), bake.data, bake.size, &test_error));
    bb_texture_set *set = NULL;
    assert_refused(bb_load_bake(scratch_path("foreign.ktx2"), NULL, &set, &test_error), BB_ERROR_FORMAT,
                   "foreign.ktx2: a KTX2 file, but not a biomeblend bake");
    bb_bytes_release(&bake);
}

static bb_result try_round_trip(const bb_allocator *allocator, const void *input) {
    const bb_bytes *bake = input;
    bb_texture_set *set = NULL;
    bb_bytes again = {0};
    bb_result result = bb_decode_bake(bake->data, (size_t)bake->size, allocator, &set, &test_error);
    if (result == BB_OK) result = bb_encode_bake(set, &again, &test_error);
    if (result == BB_OK)
        assert_true(again.size == bake->size && memcmp(again.data, bake->data, (size_t)again.size) == 0);
    bb_bytes_release(&again);
    bb_texture_set_destroy(set);
    return result;
}

TEST(a_round_trip_is_exact_and_survives_running_out_of_memory) {
    bb_bytes bake = terrain_bake();
    fail_each_allocation(try_round_trip, &bake);
    bb_bytes_release(&bake);
}

RUN_TESTS(cmocka_unit_test(a_bake_serves_a_registry_of_another_order_without_its_sources),
          cmocka_unit_test(an_atlas_survives_baking), cmocka_unit_test(a_bake_cut_short_anywhere_is_refused),
          cmocka_unit_test(any_damaged_byte_gives_a_set_or_a_format_error),
          cmocka_unit_test(another_version_or_a_foreign_texture_is_refused_as_such),
          cmocka_unit_test(a_round_trip_is_exact_and_survives_running_out_of_memory))
