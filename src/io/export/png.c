#include "io/export/png.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/bytes.h"
#include "io/textures/image.h"

#include <png.h>
#include <setjmp.h>

/* zlib's Z_RLE. On filtered terrain it packs about as well as a search for matches, in far less time. */
enum { RUN_LENGTH_STRATEGY = 3 };

typedef struct encoder {
    const bb_image *shape;
    bb_row_source *row_of;
    const void *source;
    uint8_t *row;
    bb_bytes_builder file;
} encoder;

static void on_error(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static void on_flush(png_structp png) { (void)png; }

static void on_write(png_structp png, png_bytep data, size_t size) {
    if (bb_bytes_append(png_get_io_ptr(png), data, size, NULL) != BB_OK) png_longjmp(png, 1);
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    return bb_allocate(png_get_mem_ptr(png), size, 1);
}

static void on_release(png_structp png, png_voidp memory) { bb_release(png_get_mem_ptr(png), memory); }

/* No gamma or colour chunk is written, so that importers leave the values alone. */
static bb_result write_rows(png_structp png, png_infop info, encoder *e, bb_error *error) {
    static const int color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                      PNG_COLOR_TYPE_RGB_ALPHA};
    png_set_write_fn(png, &e->file, on_write, on_flush);
    png_set_IHDR(png, info, e->shape->width, e->shape->height, (int)e->shape->bits,
                 color_types[e->shape->channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, RUN_LENGTH_STRATEGY);
    png_write_info(png, info);
    png_set_swap(png);
    for (uint32_t y = 0; y < e->shape->height; y++) {
        const uint8_t *row = e->row_of(e->source, y, e->row);
        if (!row) return BB_FAIL(error, BB_ERROR_CANCELLED, "cancelled");
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    return BB_OK;
}

/* The shape has been checked, so libpng fails only for want of memory. */
static bb_result catch_errors(png_structp png, png_infop info, encoder *e, bb_error *error) {
    if (setjmp(png_jmpbuf(png))) return BB_OUT_OF_MEMORY(error);
    return write_rows(png, info, e, error);
}

static size_t row_size(const bb_image *image) {
    return (size_t)image->width * image->channels * image->bits / 8;
}

bb_result bb_encode_png_rows(const bb_image *shape, bb_row_source *row_of, const void *source,
                             const bb_allocator *allocator, bb_bytes *png, bb_error *error) {
    encoder e = {.shape = shape, .row_of = row_of, .source = source};
    BB_TRY(bb_bytes_create(allocator, 0, &e.file.bytes, error));
    bb_allocator *memory = &e.file.bytes.allocator;
    e.row = bb_allocate(memory, row_size(shape), 1);
    png_structp writer = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning, memory,
                                                   on_allocate, on_release);
    png_infop info = png_create_info_struct(writer);
    const bb_result result = e.row && info ? catch_errors(writer, info, &e, error) : BB_OUT_OF_MEMORY(error);
    png_destroy_write_struct(&writer, &info);
    bb_release(memory, e.row);
    if (result == BB_OK)
        *png = e.file.bytes;
    else
        bb_bytes_release(&e.file.bytes);
    return result;
}

static const uint8_t *image_row(const void *source, uint32_t y, uint8_t *buffer) {
    (void)buffer;
    const bb_image *image = source;
    return (const uint8_t *)image->pixels + y * row_size(image);
}

bb_result bb_encode_png(const bb_image *image, const bb_allocator *allocator, bb_bytes *png,
                        bb_error *error) {
    BB_REQUIRE(image, error);
    BB_REQUIRE(png, error);
    BB_TRY(bb_check_image(image, "image", error));
    return bb_encode_png_rows(image, image_row, image, allocator, png, error);
}

bb_result bb_save_png(const bb_image *image, const char *path, bb_error *error) {
    bb_bytes png;
    BB_TRY(bb_encode_png(image, NULL, &png, error));
    return bb_save_and_release(path, &png, error);
}
