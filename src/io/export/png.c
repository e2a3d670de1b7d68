/* libpng writes the file. Where the build has ISA-L, that compresses the rows, four times as fast as zlib. */
#include "io/export/png.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/bytes.h"
#include "io/textures/image.h"

#include <png.h>
#include <setjmp.h>
#include <string.h>

#ifdef BB_HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

struct bb_png_writer {
    bb_image shape;
    size_t row_size;
    uint32_t rows_left;
    bb_allocator allocator;
    png_structp png;
    png_infop info;
    bb_bytes_builder file;
    uint8_t *row; /* Scratch, at the end of the writer's allocation. */
#ifdef BB_HAVE_ISAL
    uint8_t *above; /* The last row, as the file holds it. It follows the scratch row. */
    uint32_t checksum;
    struct isal_zstream deflater;
    uint8_t tokens[ISAL_DEF_LVL1_SMALL];
#endif
};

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

static void copy_first_channel(const uint8_t *restrict rgba, size_t count, uint8_t *restrict to) {
    for (size_t i = 0; i + 1 < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, rgba + 4 * i, sizeof pixel);
        to[i] = (uint8_t)pixel;
    }
    /* Nothing need follow the last sample. */
    to[count - 1] = rgba[4 * (count - 1)];
}

static void swap_bytes(const uint8_t *restrict from, size_t size, uint8_t *restrict to) {
    for (size_t i = 0; i < size; i += 2) to[i] = from[i + 1], to[i + 1] = from[i];
}

/* Row `y` as the file holds it: packed, and big-endian. */
static const uint8_t *take_row(const bb_png_writer *w, bb_png_rows rows, size_t y) {
    const uint8_t *from = rows.samples + y * w->shape.width * w->shape.channels * rows.stride;
    if (rows.stride == 1) return from;
    (w->shape.bits == 16 ? swap_bytes : copy_first_channel)(from, w->row_size, w->row);
    return w->row;
}

#ifdef BB_HAVE_ISAL

/* Bytes that go to the compressor at a time, and the most in a chunk of the file. */
enum { BATCH_SIZE = 1 << 18, CHUNK_SIZE = 1 << 15 };

static size_t rows_in_batch(const bb_png_writer *w) { return BATCH_SIZE / (w->row_size + 1); }

static size_t batch_bytes(const bb_png_writer *w, uint32_t rows) {
    return CHUNK_SIZE + BB_MIN(rows, rows_in_batch(w)) * (w->row_size + 1);
}

static void start_compressor(bb_png_writer *w) {
    w->above = memset(w->row + w->row_size, 0, w->row_size);
    isal_deflate_init(&w->deflater);
    w->deflater.level = 1;
    w->deflater.level_buf = w->tokens;
    w->deflater.level_buf_size = sizeof w->tokens;
}

static void filter_up(const uint8_t *restrict row, size_t size, uint8_t *restrict above,
                      uint8_t *restrict to) {
    *to++ = PNG_FILTER_VALUE_UP;
    for (size_t i = 0; i < size; i++) to[i] = (uint8_t)(row[i] - above[i]), above[i] = row[i];
}

static void write_data(const bb_png_writer *w, const uint8_t *data, size_t size) {
    png_write_chunk(w->png, (png_const_bytep) "IDAT", data, size);
}

/* While it has no history, ISA-L hashes its own address, so one image would not always give the same bytes.
 * The first byte is therefore stored after zlib's header, as a block by itself, and given as the history. */
static void start_data(bb_png_writer *w, uint8_t *first) {
    const uint8_t start[] = {0x78, 0x01, 0x00, 0x01, 0x00, 0xfe, 0xff, *first};
    write_data(w, start, sizeof start);
    w->checksum = isal_adler32(1, first, 1);
    if (isal_deflate_set_dict(&w->deflater, first, 1) != COMP_OK) png_longjmp(w->png, 1);
}

static void end_data(const bb_png_writer *w) {
    uint8_t checksum[4];
    png_save_uint_32(checksum, w->checksum);
    write_data(w, checksum, sizeof checksum);
    png_write_chunk(w->png, (png_const_bytep) "IEND", NULL, 0);
}

static void write_data_chunks(bb_png_writer *w, uint8_t *chunk) {
    struct isal_zstream *deflater = &w->deflater;
    w->checksum = isal_adler32(w->checksum, deflater->next_in, deflater->avail_in);
    do {
        deflater->next_out = chunk;
        deflater->avail_out = CHUNK_SIZE;
        if (isal_deflate(deflater) != COMP_OK) png_longjmp(w->png, 1);
        if (deflater->next_out > chunk) write_data(w, chunk, (size_t)(deflater->next_out - chunk));
    } while (deflater->end_of_stream ? deflater->internal_state.state != ZSTATE_END : deflater->avail_in > 0);
}

static void compress_rows(bb_png_writer *w, bb_png_rows rows, uint8_t *batch) {
    for (size_t y = 0; y < rows.count;) {
        const bool is_first = y == 0 && w->rows_left == w->shape.height;
        uint8_t *filtered = batch + CHUNK_SIZE, *to = filtered;
        for (const size_t end = BB_MIN(rows.count, y + rows_in_batch(w)); y < end; y++, to += w->row_size + 1)
            filter_up(take_row(w, rows, y), w->row_size, w->above, to);
        if (is_first) start_data(w, filtered++);
        w->deflater.next_in = filtered;
        w->deflater.avail_in = (uint32_t)(to - filtered);
        w->deflater.end_of_stream = y == w->rows_left;
        write_data_chunks(w, batch);
    }
    if (rows.count == w->rows_left) end_data(w);
}

#else

/* zlib's Z_RLE. On filtered terrain it packs about as well as a search for matches, in far less time. */
enum { RUN_LENGTH_STRATEGY = 3 };

static size_t batch_bytes(const bb_png_writer *w, uint32_t rows) { return (void)w, (void)rows, 1; }

static void start_compressor(bb_png_writer *w) {
    png_set_filter(w->png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_compression_level(w->png, 1);
    png_set_compression_strategy(w->png, RUN_LENGTH_STRATEGY);
}

static void compress_rows(bb_png_writer *w, bb_png_rows rows, const uint8_t *batch) {
    (void)batch;
    for (size_t y = 0; y < rows.count; y++) png_write_row(w->png, take_row(w, rows, y));
    if (rows.count == w->rows_left) png_write_end(w->png, NULL);
}

#endif

/* No gamma or colour chunk is written, so that importers leave the values alone. */
static void write_header(bb_png_writer *w) {
    static const int color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                      PNG_COLOR_TYPE_RGB_ALPHA};
    png_set_write_fn(w->png, &w->file, on_write, on_flush);
    png_set_IHDR(w->png, w->info, w->shape.width, w->shape.height, (int)w->shape.bits,
                 color_types[w->shape.channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    start_compressor(w);
    png_write_info(w->png, w->info);
}

/* The shape has been checked, so libpng fails only for want of memory. */
static bool try_rows(bb_png_writer *w, bb_png_rows rows, uint8_t *batch) {
    if (setjmp(png_jmpbuf(w->png))) return false;
    if (w->rows_left == w->shape.height) write_header(w);
    compress_rows(w, rows, batch);
    return true;
}

bb_result bb_png_begin(const bb_image *shape, const bb_allocator *allocator, bb_png_writer **writer,
                       bb_error *error) {
    bb_allocator memory;
    BB_TRY(bb_resolve_allocator(allocator, &memory, error));
    const size_t row_size = (size_t)shape->width * shape->channels * shape->bits / 8;
    bb_png_writer *w = *writer = bb_allocate(&memory, 1, sizeof *w + 2 * row_size);
    if (!w) return BB_OUT_OF_MEMORY(error);
    memset(w, 0, sizeof *w);
    w->shape = *shape;
    w->row_size = row_size;
    w->rows_left = shape->height;
    w->allocator = memory;
    w->row = (uint8_t *)(w + 1);
    w->png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning, &w->allocator,
                                       on_allocate, on_release);
    w->info = png_create_info_struct(w->png);
    return w->info ? bb_bytes_create(&memory, 0, &w->file.bytes, error) : BB_OUT_OF_MEMORY(error);
}

bb_result bb_png_add_rows(bb_png_writer *writer, bb_png_rows rows, bb_bytes *png, bb_error *error) {
    uint8_t *batch = bb_allocate(&writer->allocator, batch_bytes(writer, rows.count), 1);
    const bool is_written = batch && try_rows(writer, rows, batch);
    bb_release(&writer->allocator, batch);
    if (!is_written) return BB_OUT_OF_MEMORY(error);
    writer->rows_left -= rows.count;
    if (writer->rows_left > 0) return BB_OK;
    *png = writer->file.bytes;
    writer->file.bytes = (bb_bytes){0};
    return BB_OK;
}

void bb_png_destroy(bb_png_writer *writer) {
    if (!writer) return;
    const bb_allocator allocator = writer->allocator;
    png_destroy_write_struct(&writer->png, &writer->info);
    bb_bytes_release(&writer->file.bytes);
    bb_release(&allocator, writer);
}

bb_result bb_encode_png(const bb_image *image, const bb_allocator *allocator, bb_bytes *png,
                        bb_error *error) {
    BB_REQUIRE(image, error);
    BB_REQUIRE(png, error);
    BB_TRY(bb_check_image(image, "image", error));
    bb_png_writer *writer = NULL;
    bb_result result = bb_png_begin(image, allocator, &writer, error);
    if (result == BB_OK)
        result =
            bb_png_add_rows(writer, (bb_png_rows){image->pixels, image->height, image->bits / 8}, png, error);
    bb_png_destroy(writer);
    return result;
}

bb_result bb_save_png(const bb_image *image, const char *path, bb_error *error) {
    bb_bytes png;
    BB_TRY(bb_encode_png(image, NULL, &png, error));
    return bb_save_and_release(path, &png, error);
}
