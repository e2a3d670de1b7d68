#include "texture_support.h"

#include <stdio.h>

static bb_texture_set *set_from(const bb_texture_maps *maps, uint32_t size) {
    bb_context *context = CONTEXT_OF("own", NULL);
    bb_texture_set *set = NULL;
    assert_ok(bb_texture_set_create(context, &(bb_texture_set_desc){.size = size}, &set, &test_error));
    assert_ok(bb_set_texture_layer(set, 0, maps, &test_error));
    bb_context_destroy(context);
    return set;
}

TEST(a_plain_colour_of_any_size_depth_and_channel_count_stays_that_colour) {
    static uint8_t bytes[40 * 40 * 4];
    static uint16_t words[40 * 40 * 4];
    uint64_t state = 7;
    for (uint32_t code = 0; code < 256; code++) {
        const uint32_t channels = 1 + code % 4, bits = code & 4 ? 16 : 8;
        const uint8_t colour[4] = {(uint8_t)code, (uint8_t)(code / 2), (uint8_t)~code, 77};
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = colour[i % channels];
            words[i] = (uint16_t)(bytes[i] * 257);
        }
        bb_image image = {
            .pixels = bits == 8 ? (void *)bytes : (void *)words, .channels = channels, .bits = bits};
        image.width = (uint32_t)random_integer(&state, 1, 40);
        image.height = (uint32_t)random_integer(&state, 1, 40);
        bb_texture_set *set = set_from(&(bb_texture_maps){.albedo = &image}, 1u << code % 7);
        const bb_texture_arrays arrays = arrays_of(set);
        const uint8_t *last = texels_of(&arrays, arrays.albedo_height, arrays.mip_count - 1, 0);
        for (const uint8_t *texel = arrays.albedo_height; texel <= last; texel += 4)
            assert_texel(texel, colour[0], colour[channels > 2 ? 1 : 0], colour[channels > 2 ? 2 : 0],
                         channels % 2 ? 128 : colour[channels - 1]);
        assert_texel(arrays.normal_roughness, 128, 128, 255, 230);
        bb_texture_set_destroy(set);
    }
}

TEST(colour_is_averaged_in_linear_light_and_data_as_it_is) {
    const uint8_t checks[4][4] = {{0}, {255, 255, 255, 255}, {255, 255, 255, 255}, {0}};
    const bb_image image = image_of(checks, 2, 2, 4);
    /* At size 1 the image is resampled, and at size 2 a mip is made. */
    for (uint32_t size = 1; size <= 2; size++) {
        bb_texture_set *set = set_from(&(bb_texture_maps){.albedo = &image, .normal = &image}, size);
        const bb_texture_arrays arrays = arrays_of(set);
        for (int c = 0; c < 4; c++) {
            assert_near(texels_of(&arrays, arrays.albedo_height, size - 1, 0)[c], c < 3 ? 187.5 : 127.5, 0.5);
            assert_near(texels_of(&arrays, arrays.normal_roughness, size - 1, 0)[c], 127.5, 0.5);
        }
        bb_texture_set_destroy(set);
    }
}

TEST(growing_interpolates_across_the_edges) {
    const bb_image image = image_of((const uint8_t[]){0, 200}, 2, 1, 1);
    bb_texture_set *set = set_from(&(bb_texture_maps){.height = &image}, 8);
    const uint8_t expected[8] = {75, 25, 25, 75, 125, 175, 175, 125};
    for (size_t i = 0; i < 64; i++)
        assert_texel(arrays_of(set).albedo_height + 4 * i, 255, 255, 255, expected[i % 8]);
    bb_texture_set_destroy(set);
}

TEST(without_other_maps_a_bright_spot_is_a_bump_with_green_up) {
    static uint8_t spot[64][64];
    for (int y = 24; y < 40; y++) memset(&spot[y][24], 255, 16);
    const bb_image image = image_of(spot, 64, 64, 1);
    bb_texture_set *set = set_from(&(bb_texture_maps){.albedo = &image}, 64);
    const uint8_t(*albedo)[64][4] = (const uint8_t(*)[64][4])arrays_of(set).albedo_height;
    const uint8_t(*normal)[64][4] = (const uint8_t(*)[64][4])arrays_of(set).normal_roughness;
    assert_true(albedo[32][32][3] > 200 && albedo[0][0][3] < 128);
    assert_true(normal[24][32][1] > 133 && normal[39][32][1] < 123);
    assert_true(normal[32][39][0] > 133 && normal[32][24][0] < 123);
    bb_texture_set_destroy(set);
}

TEST(companion_maps_are_found_by_each_naming_convention) {
    /* Colour, normal, height, roughness. */
    static const char *const names[][4] = {
        {"Soil054_1K-JPG_Color.jpg", "Soil054_1K-JPG_NormalGL.jpg", "Soil054_1K-JPG_Displacement.jpg",
         "Soil054_1K-JPG_Roughness.jpg"},
        {"Soil055_Color.png", "Soil055_NormalDX.png", "Soil055_Displacement.png", "Soil055_Roughness.png"},
        {"col_mud_diff_1k.jpg", "col_mud_nor_gl_1k.png", "col_mud_disp_1k.png", "col_mud_rough_1k.jpg"},
        {"peat-albedo.png", "peat-normal-ogl.png", "peat-height.png", "peat-roughness.png"},
        {"Clay_Base_Color.PNG", "Clay_Normal_DirectX.PNG", "Clay_Height.PNG", "Clay_Roughness.PNG"},
        {"Loess_COLOR.jpg", "Loess_NORMAL.jpg", "Loess_DISP.png", "Loess_ROUGH.jpg"},
        {"grüne watercolor.png", "grüne watercolor_normal.png", "grüne watercolor_height.jpg",
         "grüne watercolor_rough.png"},
    };
    for (size_t i = 0; i < BB_COUNT_OF(names); i++) {
        const bool is_direct_x = strstr(names[i][1], "DX") || strstr(names[i][1], "DirectX");
        save_pixel(names[i][0], 3, (const uint8_t[]){10, 20, 30});
        save_pixel(names[i][1], 3, (const uint8_t[]){100, is_direct_x ? 105 : 150, 250});
        save_pixel(names[i][2], 1, (const uint8_t[]){40});
        save_pixel(names[i][3], 3, (const uint8_t[]){50, 50, 50});
        assert_ok(bb_check_texture("soil", names[i][0], scratch_folder, &test_error));
        bb_texture_set *set = load_set(CONTEXT_OF("soil", names[i][0]), scratch_folder, 2);
        assert_texel(arrays_of(set).albedo_height, 10, 20, 30, 40);
        assert_texel(arrays_of(set).normal_roughness, 100, 150, 250, 50);
        bb_texture_set_destroy(set);
    }
}

static void check_channels(const char *name, uint32_t count, const uint8_t *texels) {
    bb_image *image = NULL;
    assert_ok(bb_load_image(test_data_path(name), NULL, &image, &test_error));
    for (size_t i = 0; i < 1024 * 1024; i++)
        assert_that(memcmp(texels + 4 * i, (const uint8_t *)image->pixels + i * count, count) == 0,
                    "%s differs", name);
    bb_image_destroy(image);
}

TEST(real_materials_arrive_unchanged) {
    const char *root = test_data_path("");
    bb_texture_set *set = load_set(
        CONTEXT_OF("rock", "/textures/rock023_alb_ht.png", "soil", "textures\\Ground054_1K-JPG_Color.jpg"),
        root, 0);
    const bb_texture_arrays arrays = arrays_of(set);
    assert_true(arrays.size == 1024 && arrays.layer_count == 2 && arrays.mip_count == 11);
    const uint8_t *albedo = texels_of(&arrays, arrays.albedo_height, 0, 1),
                  *normal = texels_of(&arrays, arrays.normal_roughness, 0, 1);
    check_channels("textures/rock023_alb_ht.png", 4, arrays.albedo_height);
    check_channels("textures/rock023_nrm_rgh.png", 4, arrays.normal_roughness);
    check_channels("textures/Ground054_1K-JPG_Color.jpg", 3, albedo);
    check_channels("textures/Ground054_1K-JPG_Displacement.jpg", 1, albedo + 3);
    check_channels("textures/Ground054_1K-JPG_NormalGL.jpg", 3, normal);
    check_channels("textures/Ground054_1K-JPG_Roughness.jpg", 1, normal + 3);
    bb_texture_set_destroy(set);
}

static void check_refusal(const char *id, const char *path, bb_result code, const char *words) {
    bb_context *context = CONTEXT_OF(id, path);
    const bb_texture_set_desc desc = {.asset_root = scratch_folder, .size = 4};
    bb_texture_set *set = NULL;
    bb_error built;
    assert_int_equal(bb_load_texture_set(context, &desc, &set, &built), code);
    assert_that(!set && strstr(built.message, id) && strstr(built.message, words), "%s", built.message);
    assert_refused(bb_check_texture(id, path, scratch_folder, &test_error), code, built.message);
    bb_context_destroy(context);
}

TEST(a_missing_or_corrupt_file_is_named_with_its_texture) {
    save_pixel("torn_Color.png", 1, (const uint8_t[]){9});
    assert_ok(bb_save_bytes(scratch_path("torn_Roughness.png"), "<html>", 6, &test_error));
    assert_ok(bb_save_bytes(scratch_path("empty.png"), "", 0, &test_error));
    check_refusal("grass_1", "absent.png", BB_ERROR_FILE, "/absent.png");
    check_refusal("meadow", "torn_Color.png", BB_ERROR_FORMAT, "/torn_Roughness.png: not a PNG");
    check_refusal("meadow", "empty.png", BB_ERROR_FORMAT, "/empty.png: the image is empty");
    check_refusal("meadow", NULL, BB_ERROR_NOT_FOUND, "grass_1, grass_2");
}

TEST(rebuilding_reads_the_file_again_and_a_failure_keeps_the_old_pixels) {
    save_pixel("edited.png", 2, (const uint8_t[]){1, 2});
    bb_texture_set *set = load_set(CONTEXT_OF("edited", "edited.png"), scratch_folder, 2);
    save_pixel("edited.png", 2, (const uint8_t[]){3, 4});
    assert_ok(bb_build_texture_layer(set, 0, &test_error));
    assert_int_equal(remove(scratch_path("edited.png")), 0);
    assert_refused(bb_build_texture_layer(set, 0, &test_error), BB_ERROR_FILE, "edited.png");
    assert_texel(arrays_of(set).albedo_height, 3, 3, 3, 4);
    bb_texture_set_destroy(set);
}

TEST(layers_are_reused_only_where_id_path_and_size_agree) {
    save_pixel("kept.png", 1, (const uint8_t[]){60});
    bb_texture_set *old =
        load_set(CONTEXT_OF("snow_1", NULL, "kept", "kept.png", "moved", "kept.png"), scratch_folder, 4);
    bb_context *context =
        CONTEXT_OF("kept", "kept.png", "moved", "other.png", "snow_1", NULL, "sand_1", NULL);
    for (uint32_t size = 0; size <= 8; size += 8) {
        bb_texture_set *set = NULL;
        assert_ok(bb_texture_set_create(context, &(bb_texture_set_desc){.reuse = old, .size = size}, &set,
                                        &test_error));
        assert_refused(bb_get_texture_arrays(set, &(bb_texture_arrays){0}, &test_error), BB_ERROR_INVALID,
                       "is not built");
        for (uint32_t i = 0; i < bb_get_texture_layer_count(set); i++) {
            bb_texture_layer layer;
            assert_ok(bb_get_texture_layer(set, i, &layer, &test_error));
            assert_int_equal(layer.is_built, size == 0 && i % 2 == 0);
            if (!layer.is_built) assert_ok(bb_set_texture_layer(set, i, &(bb_texture_maps){0}, &test_error));
        }
        assert_int_equal(same_layer(set, 0, old, 1) && same_layer(set, 2, old, 0), size == 0);
        bb_texture_set_destroy(set);
    }
    bb_texture_set_destroy(old);
    bb_context_destroy(context);
}

TEST(bad_arguments_are_refused_by_name) {
    bb_context *context = CONTEXT_OF("snow_1", NULL), *empty = CONTEXT_OF(NULL);
    bb_texture_set *set = NULL;
    assert_refused(bb_load_texture_set(NULL, NULL, &set, &test_error), BB_ERROR_INVALID, "context");
    assert_refused(bb_load_texture_set(empty, NULL, &set, &test_error), BB_ERROR_NOT_FOUND, "no textures");
    const bb_texture_set_desc descs[] = {
        {.size = 1000}, {.size = 2 * BB_MAX_TEXTURE_SIZE}, {.reserved[14] = 1}};
    for (int i = 0; i < 3; i++)
        assert_refused(bb_load_texture_set(context, &descs[i], &set, &test_error), BB_ERROR_INVALID,
                       i < 2 ? "desc.size" : "reserved");
    set = load_set(context, NULL, 1);
    assert_refused(bb_build_texture_layer(set, 1, &test_error), BB_ERROR_NOT_FOUND, "layer index is 1");
    const bb_image images[] = {
        {NULL, 1, 1, 1, 8, {0}}, {"", 0, 1, 1, 8, {0}}, {"", 1, 1, 5, 8, {0}}, {"", 1, 1, 1, 32, {0}}};
    const char *const fields[] = {"maps.height.pixels", "maps.height.width", "maps.height.channels",
                                  "maps.height.bits"};
    for (int i = 0; i < 4; i++)
        assert_refused(bb_set_texture_layer(set, 0, &(bb_texture_maps){.height = &images[i]}, &test_error),
                       BB_ERROR_INVALID, fields[i]);
    bb_texture_set_destroy(set);
    bb_context_destroy(empty);
}

static bb_result try_loading(const bb_allocator *allocator, const void *context) {
    const bb_texture_set_desc desc = {.asset_root = scratch_folder, .allocator = *allocator, .size = 4};
    bb_texture_set *set = NULL;
    const bb_result result = bb_load_texture_set(context, &desc, &set, &test_error);
    bb_texture_set_destroy(set);
    return result;
}

TEST(loading_survives_running_out_of_memory) {
    save_pixel("lean.png", 1, (const uint8_t[]){1});
    save_pixel("lean_height.png", 1, (const uint8_t[]){2});
    bb_context *context = CONTEXT_OF("lean", "lean.png", "snow_1", NULL);
    fail_each_allocation(try_loading, context);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(a_plain_colour_of_any_size_depth_and_channel_count_stays_that_colour),
          cmocka_unit_test(colour_is_averaged_in_linear_light_and_data_as_it_is),
          cmocka_unit_test(growing_interpolates_across_the_edges),
          cmocka_unit_test(without_other_maps_a_bright_spot_is_a_bump_with_green_up),
          cmocka_unit_test(companion_maps_are_found_by_each_naming_convention),
          cmocka_unit_test(real_materials_arrive_unchanged),
          cmocka_unit_test(a_missing_or_corrupt_file_is_named_with_its_texture),
          cmocka_unit_test(rebuilding_reads_the_file_again_and_a_failure_keeps_the_old_pixels),
          cmocka_unit_test(layers_are_reused_only_where_id_path_and_size_agree),
          cmocka_unit_test(bad_arguments_are_refused_by_name),
          cmocka_unit_test(loading_survives_running_out_of_memory))
