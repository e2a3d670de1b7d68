#include "io/bytes.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

bb_result bb_bytes_create(const bb_allocator *allocator, uint64_t size, bb_bytes *bytes, bb_error *error) {
    bb_bytes made = {.size = size};
    BB_TRY(bb_resolve_allocator(allocator, &made.allocator, error));
    if (size < PTRDIFF_MAX) made.data = bb_allocate(&made.allocator, (size_t)size + 1, 1);
    if (!made.data) return BB_OUT_OF_MEMORY(error);
    made.data[size] = 0;
    *bytes = made;
    return BB_OK;
}

bb_result bb_bytes_append(bb_bytes_builder *builder, const void *data, size_t size, bb_error *error) {
    bb_bytes *bytes = &builder->bytes;
    const size_t used = (size_t)bytes->size;
    uint8_t *grown = bb_grow(&bytes->allocator, bytes->data, used, &builder->capacity, used + size + 1, 1);
    if (!grown) return BB_OUT_OF_MEMORY(error);
    memcpy(grown + used, data, size);
    grown[used + size] = 0;
    bytes->data = grown;
    bytes->size += size;
    return BB_OK;
}

void bb_bytes_release(bb_bytes *bytes) {
    if (!bytes) return;
    bb_release(&bytes->allocator, bytes->data);
    *bytes = (bb_bytes){0};
}

bb_result bb_save_and_release(const char *path, bb_bytes *bytes, bb_error *error) {
    const bb_result result = bb_save_bytes(path, bytes->data, bytes->size, error);
    bb_bytes_release(bytes);
    return result;
}
