/* Making the bb_bytes that calls hand out. */
#ifndef BB_IO_BYTES_H
#define BB_IO_BYTES_H

#include <biomeblend/io_base.h>

/* `size` bytes, not cleared, and the zero after them. `allocator` is the host's, and may be NULL. */
bb_result bb_bytes_create(const bb_allocator *allocator, uint64_t size, bb_bytes *bytes, bb_error *error);

/* Bytes that grow. Start one with bb_bytes_create(allocator, 0, &builder.bytes, error). */
typedef struct bb_bytes_builder {
    bb_bytes bytes;
    size_t capacity;
} bb_bytes_builder;

bb_result bb_bytes_append(bb_bytes_builder *builder, const void *data, size_t size, bb_error *error);

/* Saves the bytes and releases them, whatever the result. */
bb_result bb_save_and_release(const char *path, bb_bytes *bytes, bb_error *error);

#endif
