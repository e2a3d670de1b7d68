/* PNG files, written some rows at a time. */
#ifndef BB_IO_EXPORT_PNG_H
#define BB_IO_EXPORT_PNG_H

#include <biomeblend/io_maps.h>

typedef struct bb_png_writer bb_png_writer;

/* `count` rows of the image's width, without gaps. Each sample is `stride` bytes after the one before: its
 * own size, or 4 to take one channel of RGBA. */
typedef struct bb_png_rows {
    const uint8_t *samples;
    uint32_t count, stride;
} bb_png_rows;

/* `shape` is valid, and its pixels are not read. Destroy the writer whatever the result. */
bb_result bb_png_begin(const bb_image *shape, const bb_allocator *allocator, bb_png_writer **writer,
                       bb_error *error);

/* With the image's last row, the file passes to `png`. */
bb_result bb_png_add_rows(bb_png_writer *writer, bb_png_rows rows, bb_bytes *png, bb_error *error);

/* Accepts NULL. */
void bb_png_destroy(bb_png_writer *writer);

#endif
