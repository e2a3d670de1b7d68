/* PNG files from rows that are made on demand. */
#ifndef BB_IO_EXPORT_PNG_H
#define BB_IO_EXPORT_PNG_H

#include <biomeblend/io_maps.h>

/* Gives row `y`, which it may put together in `buffer`. NULL cancels the file. */
typedef const uint8_t *bb_row_source(const void *source, uint32_t y, uint8_t *buffer);

/* The pixels of `shape` are not read. */
bb_result bb_encode_png_rows(const bb_image *shape, bb_row_source *row_of, const void *source,
                             const bb_allocator *allocator, bb_bytes *png, bb_error *error);

#endif
