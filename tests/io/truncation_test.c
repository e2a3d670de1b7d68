/* Sample files, cut short at every length. Images also run out of memory at every allocation. */
#include "support/failures.h"

#include <biomeblend/io.h>
#include <glob.h>
#include <stb_image_write.h>
#include <stdio.h>

typedef struct sample {
    uint8_t bytes[32768];
    size_t size;
} sample;

static void for_each_file(const char *pattern, void (*check)(const sample *file)) {
    static sample file;
    glob_t paths;
    assert_int_equal(glob(pattern, 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        FILE *stream = fopen(paths.gl_pathv[i], "rb");
        assert_that(stream, "cannot open %s", paths.gl_pathv[i]);
        file.size = fread(file.bytes, 1, sizeof file.bytes, stream);
        assert_true(file.size < sizeof file.bytes && fclose(stream) == 0);
        check(&file);
    }
    globfree(&paths);
}

static bb_result load_definitions(const void *bytes, size_t size) {
    bb_definitions *read = NULL;
    const bb_result result = bb_parse_definitions(bytes, size, "cut.json", NULL, &read, &test_error);
    assert_true((result == BB_OK) == (read != NULL));
    bb_definitions_destroy(read);
    return result;
}

/* Whatever follows the last brace may be lost. */
static void check_definitions(const sample *file) {
    size_t size = file->size;
    while (file->bytes[size - 1] != '}') size--;
    refuse_each_truncation(load_definitions, file->bytes, size, "cut.json: ");
    assert_ok(load_exactly(load_definitions, file->bytes, size));
}

TEST(definitions_cut_inside_any_token_are_refused) {
    static const char text[] =
        "{/* c */ \"zones\": [{\"id\": \"\\u00e9\xc3\xa9\", \"layers\": [null, null, null, "
        "null]}], // d\n\"stamps\": [{\"height\": -1.5e1}]}";
    refuse_each_truncation(load_definitions, text, sizeof text - 1, "cut.json: ");
    assert_ok(load_exactly(load_definitions, text, sizeof text - 1));
    for_each_file(EXAMPLES_FOLDER "/*.json", check_definitions);
}

TEST(definitions_as_people_save_them_are_refused_when_cut) {
    for_each_file(test_data_path("biome-files/*.json"), check_definitions);
    for_each_file(test_data_path("biome-files/same/*.json"), check_definitions);
}

static bb_result load_image(const void *bytes, size_t size) {
    bb_image *image = NULL;
    const bb_result result = bb_decode_image(bytes, size, NULL, &image, &test_error);
    assert_true((result == BB_OK) == (image != NULL));
    bb_image_destroy(image);
    return result;
}

static bb_result try_decoding(const bb_allocator *allocator, const void *input) {
    const sample *file = input;
    bb_image *image = NULL;
    const bb_result result = bb_decode_image(file->bytes, file->size, allocator, &image, &test_error);
    bb_image_destroy(image);
    return result;
}

static void check_image(const sample *file) {
    refuse_each_truncation(load_image, file->bytes, file->size, "image");
    fail_each_allocation(try_decoding, file);
}

static void append(void *user, void *bytes, int size) {
    sample *file = user;
    memcpy(file->bytes + file->size, bytes, (size_t)size);
    file->size += (size_t)size;
}

/* The width leaves a BMP's rows padded, and a TGA is run-length coded. */
TEST(another_encoders_images_are_refused_when_cut_or_out_of_memory) {
    enum { WIDTH = 17, HEIGHT = 9 };
    uint8_t pixels[WIDTH * HEIGHT * 3];
    uint64_t random = 1;
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = i % 30 < 15 ? (uint8_t)random_bits(&random) : 9;
    static sample files[4];
    assert_true(stbi_write_jpg_to_func(append, &files[0], WIDTH, HEIGHT, 3, pixels, 80));
    assert_true(stbi_write_tga_to_func(append, &files[1], WIDTH, HEIGHT, 3, pixels));
    assert_true(stbi_write_bmp_to_func(append, &files[2], WIDTH, HEIGHT, 3, pixels));
    assert_true(stbi_write_png_to_func(append, &files[3], WIDTH, HEIGHT, 3, pixels, 0));
    /* The last row's padding holds no pixel. */
    files[2].size--;
    for (size_t i = 0; i < BB_COUNT_OF(files); i++) check_image(&files[i]);
}

TEST(every_kind_of_png_is_refused_when_cut) {
    for_each_file(test_data_path("pngsuite/*.png"), check_image);
    for_each_file(test_data_path("atlas/*.png"), check_image);
}

RUN_TESTS(cmocka_unit_test(definitions_cut_inside_any_token_are_refused),
          cmocka_unit_test(definitions_as_people_save_them_are_refused_when_cut),
          cmocka_unit_test(another_encoders_images_are_refused_when_cut_or_out_of_memory),
          cmocka_unit_test(every_kind_of_png_is_refused_when_cut))
