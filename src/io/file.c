#include "io/file.h"

#include "base/error.h"
#include "io/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bb_short_path bb_shorten_path(const char *path) {
    bb_short_path shown;
    const size_t length = strlen(path), room = sizeof shown.text - sizeof "...";
    const char *start = length > room ? path + length - room : path;
    while (start > path && ((unsigned char)*start & 0xc0) == 0x80) start++;
    (void)snprintf(shown.text, sizeof shown.text, "%s%.*s", start > path ? "..." : "", (int)room, start);
    return shown;
}

bb_result bb_fail_with_errno(const char *path, const char *action, bb_error *error) {
    const char *cause = strerror(errno);
    return BB_FAIL(error, BB_ERROR_FILE, "%s: cannot %s: %s", bb_shorten_path(path).text, action, cause);
}

static bb_result check_size(const char *path, uint64_t size, uint64_t max_size, bb_error *error) {
    if (size <= max_size) return BB_OK;
    return BB_FAIL(error, BB_ERROR_LIMIT, "%s: the file is too large, must be at most %llu bytes",
                   bb_shorten_path(path).text, (unsigned long long)max_size);
}

/* The builder starts with room for the stated size. A pipe states none, so reading goes on to the end. */
static bb_result read_to_end(FILE *file, const char *path, uint64_t max_size, bb_bytes_builder *builder,
                             bb_error *error) {
    bb_bytes *bytes = &builder->bytes;
    bytes->size = fread(bytes->data, 1, (size_t)bytes->size, file);
    bytes->data[bytes->size] = 0;
    char block[4096];
    for (size_t size; !ferror(file) && (size = fread(block, 1, sizeof block, file)) > 0;) {
        BB_TRY(check_size(path, bytes->size + size, max_size, error));
        BB_TRY(bb_bytes_append(builder, block, size, error));
    }
    return ferror(file) ? bb_fail_with_errno(path, "read", error) : BB_OK;
}

bb_result bb_read_file(const bb_allocator *allocator, const char *path, uint64_t max_size, bb_bytes *bytes,
                       bb_error *error) {
    BB_REQUIRE(path, error);
    const bb_file_facts facts = bb_examine_path(path);
    const uint64_t size = facts.is_regular ? facts.size : 0;
    BB_TRY(check_size(path, size, max_size, error));
    FILE *file = bb_open_file(path, "rb");
    if (!file) return bb_fail_with_errno(path, "read", error);
    bb_bytes_builder builder = {0};
    bb_result result = bb_bytes_create(allocator, size, &builder.bytes, error);
    if (result == BB_OK) result = read_to_end(file, path, max_size, &builder, error);
    (void)fclose(file);
    if (result == BB_OK)
        *bytes = builder.bytes;
    else
        bb_bytes_release(&builder.bytes);
    return result;
}

size_t bb_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !bb_is_separator(path[length - 1])) length--;
    return length;
}

bb_result bb_join_asset_path(const char *root, const char *path, char joined[BB_PATH_CAPACITY],
                             bb_error *error) {
    if (!root) root = "";
    const size_t root_length = strlen(root);
    const char *separator = bb_folder_length(root) == root_length ? "" : "/";
    const char *relative = path + strspn(path, "/\\");
    if (snprintf(joined, BB_PATH_CAPACITY, "%s%s%s", root, separator, relative) >= BB_PATH_CAPACITY)
        return BB_FAIL(error, BB_ERROR_LIMIT, "%s: too long with its asset root, must be under %d bytes",
                       bb_shorten_path(path).text, BB_PATH_CAPACITY);
    for (char *c = joined + root_length; *c; c++)
        if (*c == '\\') *c = '/';
    const bool has_drive = path[0] && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    if ((has_drive || (relative > path && bb_examine_path(path).is_regular)) &&
        !bb_examine_path(joined).exists)
        return BB_FAIL(error, BB_ERROR_FILE,
                       "%s: texture paths start at the asset root, so make this one relative to %s",
                       bb_shorten_path(path).text, *root ? bb_shorten_path(root).text : "the working folder");
    return BB_OK;
}
