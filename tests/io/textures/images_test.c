#include "texture_support.h"

#include <glob.h>
#include <png.h>
#include <stdio.h>

static void compare_with_libpng(const char *path, const bb_image *image) {
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SWAP_ENDIAN, NULL);
    assert_that(
        image->width == png_get_image_width(png, info) && image->height == png_get_image_height(png, info) &&
            image->channels == png_get_channels(png, info) && image->bits == png_get_bit_depth(png, info),
        "%s has the wrong shape", path);
    const size_t pitch = png_get_rowbytes(png, info);
    for (size_t y = 0; y < image->height; y++)
        assert_that(memcmp(png_get_rows(png, info)[y], (const uint8_t *)image->pixels + y * pitch, pitch) ==
                        0,
                    "%s differs in row %zu", path, y);
    png_destroy_read_struct(&png, &info, NULL);
    (void)fclose(file);
}

static double mean_linear_red(const bb_image *image) {
    const size_t count = (size_t)image->width * image->height;
    double sum = 0;
    for (size_t i = 0; i < count * image->channels; i += image->channels)
        sum += srgb_to_linear(image->bits == 8 ? ((const uint8_t *)image->pixels)[i]
                                               : ((const uint16_t *)image->pixels)[i] / 257.0);
    return sum / (double)count;
}

TEST(all_of_pngsuite_decodes_as_libpng_has_it_and_keeps_its_brightness_in_a_layer) {
    glob_t files;
    assert_int_equal(glob(test_data_path("pngsuite/*.png"), 0, NULL, &files), 0);
    assert_true(files.gl_pathc > 150);
    bb_texture_set *set = load_set(CONTEXT_OF("snow_1", NULL), NULL, 16);
    const bb_texture_arrays arrays = arrays_of(set);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        bb_image *image = NULL;
        assert_ok(bb_load_image(files.gl_pathv[i], NULL, &image, &test_error));
        compare_with_libpng(files.gl_pathv[i], image);
        assert_ok(bb_set_texture_layer(set, 0, &(bb_texture_maps){image, image, image, image, 0, {0}},
                                       &test_error));
        assert_near(srgb_to_linear(*texels_of(&arrays, arrays.albedo_height, 4, 0)), mean_linear_red(image),
                    0.01);
        bb_image_destroy(image);
    }
    bb_texture_set_destroy(set);
    globfree(&files);
}

TEST(a_ramp_of_all_16_bit_values_survives) {
    static uint16_t ramp[65536];
    for (size_t i = 0; i < 65536; i++) ramp[i] = (uint16_t)i;
    const png_file file = encode_png(&(bb_image){ramp, 256, 256, 1, 16, {0}});
    bb_image *image = NULL;
    assert_ok(bb_decode_image(file.data, file.size, NULL, &image, &test_error));
    assert_true(image->bits == 16 && image->channels == 1);
    assert_memory_equal(image->pixels, ramp, sizeof ramp);
    bb_image_destroy(image);
    free(file.data);
}

static png_file noisy_png(uint32_t width, uint32_t height) {
    uint8_t *pixels = test_allocate((size_t)width * height, 3);
    uint64_t state = 1;
    for (size_t i = 0; i < (size_t)width * height * 3; i++) pixels[i] = (uint8_t)random_bits(&state);
    const bb_image image = image_of(pixels, width, height, 3);
    const png_file file = encode_png(&image);
    free(pixels);
    return file;
}

/* Both are 16 by 16, with a blue pixel stored first: at the bottom left. */
static const uint8_t tga[18 + 768] = {[2] = 2, [12] = 16, [14] = 16, [16] = 24, [18] = 255};
static const uint8_t bmp[54 + 768] = {
    'B', 'M', [10] = 54, [14] = 40, [18] = 16, [22] = 16, [26] = 1, [28] = 24, [54] = 255};

static void check_is_whole_or_refused(const void *bytes, size_t size) {
    bb_image *image = NULL;
    for (size_t length = 0; length < size; length++)
        assert_that(bb_decode_image(bytes, length, NULL, &image, NULL) == BB_ERROR_FORMAT && !image,
                    "%zu of %zu bytes were not refused", length, size);
    assert_ok(bb_decode_image(bytes, size, NULL, &image, &test_error));
    assert_true(image->width == 16 && image->height == 16 && image->channels == 3);
    if (bytes == tga || bytes == bmp) assert_texel((const uint8_t *)image->pixels + 15 * 48, 0, 0, 255, 0);
    bb_image_destroy(image);
}

TEST(an_image_cut_short_anywhere_is_refused) {
    const png_file png = noisy_png(16, 16);
    check_is_whole_or_refused(png.data, png.size);
    check_is_whole_or_refused(tga, sizeof tga);
    check_is_whole_or_refused(bmp, sizeof bmp);
    free(png.data);
}

TEST(an_oversized_image_is_refused_before_it_is_decoded) {
    const png_file png = noisy_png(BB_MAX_IMAGE_SIZE + 1, 1);
    test_heap heap = {0};
    const bb_allocator allocator = test_heap_allocator(&heap);
    bb_image *image = NULL;
    assert_refused(bb_decode_image(png.data, png.size, &allocator, &image, &test_error), BB_ERROR_LIMIT,
                   "16385 by 1");
    assert_true(heap.peak_bytes < 32768);
    free(png.data);
}

TEST(data_far_beyond_the_stated_size_is_not_inflated) {
    uint8_t *black = test_allocate(2048, 2048);
    const bb_image large = image_of(black, 2048, 2048, 1);
    const png_file png = encode_png(&large);
    memcpy(png.data + 16, (uint8_t[]){0, 0, 0, 1, 0, 0, 0, 1}, 8);
    test_heap heap = {0};
    const bb_allocator allocator = test_heap_allocator(&heap);
    bb_image *image = NULL;
    assert_refused(bb_decode_image(png.data, png.size, &allocator, &image, &test_error), BB_ERROR_FORMAT,
                   "more data than its header");
    assert_true(heap.peak_bytes < 300000 && heap.live == 0);
    free(png.data);
    free(black);
}

TEST(a_jpeg_table_of_too_many_symbols_is_refused) {
    uint8_t jpeg[6 + 17 + 510] = {0xff, 0xd8, 0xff, 0xc4, 2, 17, [21] = 255, 255};
    bb_image *image = NULL;
    assert_refused(bb_decode_image(jpeg, sizeof jpeg, NULL, &image, &test_error), BB_ERROR_FORMAT, "Huffman");
}

RUN_TESTS(cmocka_unit_test(all_of_pngsuite_decodes_as_libpng_has_it_and_keeps_its_brightness_in_a_layer),
          cmocka_unit_test(a_ramp_of_all_16_bit_values_survives),
          cmocka_unit_test(an_image_cut_short_anywhere_is_refused),
          cmocka_unit_test(an_oversized_image_is_refused_before_it_is_decoded),
          cmocka_unit_test(data_far_beyond_the_stated_size_is_not_inflated),
          cmocka_unit_test(a_jpeg_table_of_too_many_symbols_is_refused))
