/* The file system. Paths are UTF-8, and every message starts with the path. Writing is bb_save_bytes. */
#ifndef BB_IO_FILE_H
#define BB_IO_FILE_H

#include "io/bytes.h"

/* Bytes in a path, with its terminator: room for a root and a texture path of 4095 each. */
#define BB_PATH_CAPACITY 8192

/* Reads a whole file or pipe. One of more than `max_size` bytes is BB_ERROR_LIMIT. `allocator` is the
 * host's, and may be NULL. */
bb_result bb_read_file(const bb_allocator *allocator, const char *path, uint64_t max_size, bb_bytes *bytes,
                       bb_error *error);

/* Where a definition's texture path leads. It starts at `root` (NULL or empty for the working folder),
 * even if it starts with a slash, as on a web site. Its backslashes count as slashes. An absolute path that
 * leads nowhere from there is an error that says so. */
bb_result bb_join_asset_path(const char *root, const char *path, char joined[BB_PATH_CAPACITY],
                             bb_error *error);

/* A path for a message: only the end of a long one, so that the cause still fits. */
typedef struct bb_short_path {
    char text[200];
} bb_short_path;

bb_short_path bb_shorten_path(const char *path);

/* Reports that the last call of the system could not `action` the path. */
bb_result bb_fail_with_errno(const char *path, const char *action, bb_error *error);

/* The length of the folder part of `path`, with its last separator. */
size_t bb_folder_length(const char *path);

#endif
