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

/* Files that go into a folder all together or not at all. */
typedef struct bb_folder bb_folder;

/* Makes the folder, and those above it, if they are missing. `allocator` may be NULL. Threads: any. */
BB_API bb_result bb_folder_open(const char *path, const bb_allocator *allocator, bb_folder **folder,
                                bb_error *error);

/* Writes a file out of sight. `name` has no folder in it. Threads: exclusive. */
BB_API bb_result bb_folder_add(bb_folder *folder, const char *name, const void *data, uint64_t size,
                               bb_error *error);

/* Renames the added files into place, in order, over any of the same name. Threads: exclusive. */
BB_API bb_result bb_folder_commit(bb_folder *folder, bb_error *error);

/* Deletes the files that were not committed. Accepts NULL. Threads: exclusive. */
BB_API void bb_folder_close(bb_folder *folder);

/* One of several pieces of work that may run at the same time. */
typedef void bb_job(void *data, uint32_t index);

/* The host's job system. The library starts no threads of its own. */
typedef struct bb_jobs {
    /* Calls job(data, i) for each i below `count`, on any threads, and returns when all have returned. */
    void (*run)(void *user, bb_job *job, void *data, uint32_t count);
    void *user;
    void *reserved[2];
} bb_jobs;

#ifdef __cplusplus
}
#endif

#endif
