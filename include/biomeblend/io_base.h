/* What all of biomeblend::io shares. Its calls work on memory, and those that take a path are thin
 * wrappers. Paths are UTF-8 on every system. A file is written whole or not at all. */
#ifndef BIOMEBLEND_IO_BASE_H
#define BIOMEBLEND_IO_BASE_H

#include <biomeblend/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A file's contents in memory, as the library hands them out. */
typedef struct bb_bytes {
    uint64_t size;
    uint8_t *data; /* A zero byte follows the last, so text is a C string. */
    void *reserved_pointer;
    bb_allocator allocator; /* That `data` came from. */
    uint64_t reserved[2];
} bb_bytes;

/* Frees the data and zeroes the struct. Accepts NULL and a zeroed struct. Threads: any. */
BB_API void bb_bytes_release(bb_bytes *bytes);

/* Writes a file beside `path` and renames it into place, so that a failure, such as a full disk, leaves
 * what was there. A device or a pipe is written directly. Threads: any. */
BB_API bb_result bb_save_bytes(const char *path, const void *data, uint64_t size, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
