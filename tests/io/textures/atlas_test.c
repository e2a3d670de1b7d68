#include "texture_support.h"

#include <math.h>

static bb_texture_set *cut(const bb_image *image, const bb_atlas_desc *desc) {
    bb_texture_set *set = NULL;
    assert_ok(bb_cut_atlas(image, desc, &set, &test_error));
    return set;
}

TEST(no_neighbour_or_gutter_shows_in_a_tile_at_any_mip) {
    enum { TILE = 8, MARGIN = 1, SPACING = 2, WIDTH = 30, HEIGHT = 20 };
    uint8_t pixels[HEIGHT][WIDTH][3];
    memset(pixels, 255, sizeof pixels);
    for (int tile = 0; tile < 6; tile++)
        for (int y = 0; y < TILE; y++)
            memset(pixels[MARGIN + tile / 3 * (TILE + SPACING) + y][MARGIN + tile % 3 * (TILE + SPACING)],
                   40 * tile, 3 * TILE);
    const bb_image image = image_of(pixels, WIDTH, HEIGHT, 3);
    bb_texture_set *set =
        cut(&image, &(bb_atlas_desc){.tile_size = TILE, .margin = MARGIN, .spacing = SPACING});
    const bb_texture_arrays arrays = arrays_of(set);
    assert_true(arrays.layer_count == 6 && arrays.mip_count == 4 && !arrays.normal_roughness);
    for (uint32_t level = 0; level < 4; level++)
        for (uint32_t tile = 0; tile < 6; tile++)
            for (size_t i = 0; i < 64u >> 2 * level; i++) {
                const uint8_t grey = (uint8_t)(40 * tile);
                assert_texel(texels_of(&arrays, arrays.albedo_height, level, tile) + 4 * i, grey, grey, grey,
                             255);
            }
    assert_refused(bb_build_texture_layer(set, 0, &test_error), BB_ERROR_INVALID, "atlas");
    bb_texture_set_destroy(set);
}

TEST(black_behind_a_cut_out_darkens_nothing) {
    uint8_t pixels[16 * 16][4] = {{0}};
    for (size_t i = 0; i < 64; i++) memcpy(pixels[i * 7 % 128], (uint8_t[]){50, 200, 20, 255}, 4);
    const bb_image image = image_of(pixels, 16, 16, 4);
    bb_texture_set *set = cut(&image, &(bb_atlas_desc){.tile_size = 16});
    const bb_texture_arrays arrays = arrays_of(set);
    const uint8_t *last = texels_of(&arrays, arrays.albedo_height, 4, 0);
    for (const uint8_t *texel = arrays.albedo_height; texel < last; texel += 4)
        assert_texel(texel, 50, 200, 20, texel[3]);
    assert_texel(last, 50, 200, 20, 64);
    bb_texture_set_destroy(set);
}

TEST(a_real_atlas_keeps_every_visible_pixel_and_each_tile_its_mean) {
    bb_image *image = NULL;
    assert_ok(bb_load_image(test_data_path("atlas/blocks.png"), NULL, &image, &test_error));
    bb_texture_set *set = cut(image, &(bb_atlas_desc){.tile_size = 16});
    const bb_texture_arrays arrays = arrays_of(set);
    assert_int_equal(arrays.layer_count, 256);
    for (uint32_t tile = 0; tile < 256; tile++) {
        double red = 0, opacity = 0;
        for (size_t i = 0; i < 256; i++) {
            const uint8_t *pixel = (const uint8_t *)image->pixels +
                                   4 * ((tile / 16 * 16 + i / 16) * 256 + tile % 16 * 16 + i % 16);
            const uint8_t *texel = texels_of(&arrays, arrays.albedo_height, 0, tile) + 4 * i;
            assert_true(pixel[3] ? memcmp(pixel, texel, 4) == 0 : texel[3] == 0);
            red += srgb_to_linear(pixel[0]) * pixel[3];
            opacity += pixel[3];
        }
        const uint8_t *mean = texels_of(&arrays, arrays.albedo_height, 4, tile);
        assert_near(mean[3], opacity / 256, 0.5);
        assert_near(srgb_to_linear(mean[0]), red / fmax(opacity, 1), 0.005);
    }
    bb_texture_set_destroy(set);
    bb_image_destroy(image);
}

static const uint8_t black[96 * 96];

TEST(tiles_that_do_not_fit_are_refused) {
    static const struct {
        bb_atlas_desc desc;
        bb_result code;
        const char *words;
    } cases[] = {
        {{.tile_size = 0}, BB_ERROR_INVALID, "desc.tile_size"},
        {{.tile_size = 24}, BB_ERROR_INVALID, "power of two"},
        {{.tile_size = 64}, BB_ERROR_INVALID, "width of 96"},
        {{.tile_size = 16, .margin = UINT32_MAX}, BB_ERROR_INVALID, "margin"},
        {{.tile_size = 32, .tile_count = 10}, BB_ERROR_INVALID, "desc.tile_count is 10"},
        {{.tile_size = 1}, BB_ERROR_LIMIT, "9216 tiles"},
    };
    const bb_image image = image_of(black, 96, 96, 1);
    bb_texture_set *set = NULL;
    for (size_t i = 0; i < BB_COUNT_OF(cases); i++)
        assert_refused(bb_cut_atlas(&image, &cases[i].desc, &set, &test_error), cases[i].code,
                       cases[i].words);
    set = cut(&image, &(bb_atlas_desc){.tile_size = 1, .tile_count = 5});
    assert_int_equal(bb_get_texture_layer_count(set), 5);
    bb_texture_set_destroy(set);
}

static bb_result try_cutting(const bb_allocator *allocator, const void *image) {
    bb_texture_set *set = NULL;
    const bb_result result =
        bb_cut_atlas(image, &(bb_atlas_desc){.allocator = *allocator, .tile_size = 32}, &set, &test_error);
    bb_texture_set_destroy(set);
    return result;
}

TEST(cutting_survives_running_out_of_memory) {
    const bb_image image = image_of(black, 96, 96, 1);
    fail_each_allocation(try_cutting, &image);
}

RUN_TESTS(cmocka_unit_test(no_neighbour_or_gutter_shows_in_a_tile_at_any_mip),
          cmocka_unit_test(black_behind_a_cut_out_darkens_nothing),
          cmocka_unit_test(a_real_atlas_keeps_every_visible_pixel_and_each_tile_its_mean),
          cmocka_unit_test(tiles_that_do_not_fit_are_refused),
          cmocka_unit_test(cutting_survives_running_out_of_memory))
