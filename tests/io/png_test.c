#include "support/support.h"

#include <biomeblend/io.h>
#include <png.h>

/* Unlike stb_image, libpng verifies the checksums. */
static void assert_libpng_reads(const bb_bytes *file) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&png, file->data, file->size));
    void *pixels = test_allocate(PNG_IMAGE_SIZE(png), 1);
    assert_that(png_image_finish_read(&png, NULL, pixels, 0, NULL) && !png.warning_or_error, "%s",
                png.message);
    free(pixels);
}

static void assert_png_round_trip(const bb_image *image) {
    bb_bytes png;
    bb_image *read = NULL;
    assert_ok(bb_encode_png(image, NULL, &png, &test_error));
    assert_libpng_reads(&png);
    assert_ok(bb_decode_image(png.data, png.size, NULL, &read, &test_error));
    assert_true(read->width == image->width && read->channels == image->channels &&
                read->bits == image->bits);
    assert_memory_equal(read->pixels, image->pixels,
                        (size_t)image->width * image->height * image->channels * image->bits / 8);
    bb_image_destroy(read);
    bb_bytes_release(&png);
}

TEST(every_16_bit_value_survives_with_any_channel_count) {
    static uint16_t ramp[65536];
    for (size_t i = 0; i < BB_COUNT_OF(ramp); i++) ramp[i] = (uint16_t)i;
    for (uint32_t channels = 1; channels <= 4; channels++)
        assert_png_round_trip(&(bb_image){
            .pixels = ramp, .width = 256, .height = 256 / channels, .channels = channels, .bits = 16});
}

TEST(noise_survives_in_the_widest_rows) {
    enum { ROWS = 5, COUNT = BB_MAX_IMAGE_SIZE * ROWS * 4 };
    static uint16_t noise[COUNT];
    for (uint32_t i = 0, state = 1; i < COUNT; i++)
        noise[i] = (uint16_t)((state = state * 1664525u + 1013904223u) >> 16);
    for (uint32_t bits = 8; bits <= 16; bits += 8)
        assert_png_round_trip(&(bb_image){
            .pixels = noise, .width = BB_MAX_IMAGE_SIZE, .height = ROWS, .channels = 4, .bits = bits});
}

/* Runs and repeats, which tempt a compressor to reach back past the start. */
TEST(small_images_of_few_values_survive) {
    static uint8_t pixels[40 * 40 * 8];
    uint64_t random = 1;
    for (uint32_t round = 0; round < 1000; round++) {
        for (size_t i = 0; i < sizeof pixels; i++)
            pixels[i] = i > 0 && random_bits(&random) % (1 + round % 50)
                            ? pixels[i - 1]
                            : (uint8_t)(random_bits(&random) % 3);
        assert_png_round_trip(&(bb_image){.pixels = pixels,
                                          .width = (uint32_t)random_integer(&random, 1, 40),
                                          .height = (uint32_t)random_integer(&random, 1, 40),
                                          .channels = 1 + round % 4,
                                          .bits = round / 4 % 2 ? 16 : 8});
    }
}

static void *take_from_arena(void *user, size_t size) {
    uint8_t **next = user, *taken = *next;
    *next += BB_ROUND_UP(size, 64);
    return taken;
}

static void keep_in_arena(void *user, void *memory) { (void)user, (void)memory; }

TEST(the_bytes_of_a_file_do_not_depend_on_where_memory_lies) {
    enum { PLACES = 1000, APART = 1 << 16 };
    uint8_t pixels[6 * 33] = {0}, *arena = test_allocate(PLACES + 32, APART), *next;
    const bb_image image = {.pixels = pixels, .width = 6, .height = 33, .channels = 1, .bits = 8};
    const bb_allocator allocator = {.allocate = take_from_arena, .release = keep_in_arena, .user = &next};
    bb_bytes first, again;
    assert_ok(bb_encode_png(&image, NULL, &first, &test_error));
    for (size_t i = 0; i < PLACES; i++) {
        next = arena + i * APART;
        assert_ok(bb_encode_png(&image, &allocator, &again, &test_error));
        assert_int_equal(again.size, first.size);
        assert_memory_equal(again.data, first.data, first.size);
    }
    bb_bytes_release(&first);
    free(arena);
}

RUN_TESTS(cmocka_unit_test(every_16_bit_value_survives_with_any_channel_count),
          cmocka_unit_test(noise_survives_in_the_widest_rows),
          cmocka_unit_test(small_images_of_few_values_survive),
          cmocka_unit_test(the_bytes_of_a_file_do_not_depend_on_where_memory_lies))
