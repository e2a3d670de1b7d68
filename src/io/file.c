#include "io/file.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* What lies at a path. */
typedef struct file_facts {
    bool exists, is_regular;
    uint64_t size;
    unsigned mode;
} file_facts;

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct wide_path {
    wchar_t text[BB_PATH_CAPACITY];
} wide_path;

/* What is not UTF-8 becomes the empty path, which names no file. */
static const wchar_t *widen(const char *path, wide_path *wide) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, BB_PATH_CAPACITY)
               ? wide->text
               : L"";
}

static FILE *open_file(const char *path, const char *mode) {
    wchar_t wide_mode[4] = {0};
    for (size_t i = 0; mode[i]; i++) wide_mode[i] = (wchar_t)mode[i];
    return _wfopen(widen(path, &(wide_path){{0}}), wide_mode);
}

static file_facts examine(const char *path) {
    struct _stat64 status;
    if (_wstat64(widen(path, &(wide_path){{0}}), &status) != 0) return (file_facts){0};
    return (file_facts){true, (status.st_mode & _S_IFMT) == _S_IFREG, (uint64_t)status.st_size, 0};
}

static bool replace_file(const char *from, const char *to, const file_facts *old) {
    (void)old;
    errno = EACCES;
    return MoveFileExW(widen(from, &(wide_path){{0}}), widen(to, &(wide_path){{0}}),
                       MOVEFILE_REPLACE_EXISTING);
}

static void remove_file(const char *path) { (void)_wremove(widen(path, &(wide_path){{0}})); }
static const char *follow_links(const char *path, char *buffer) { return (void)buffer, path; }
static bool is_separator(char c) { return c == '/' || c == '\\'; }
static unsigned long process_id(void) { return GetCurrentProcessId(); }
#else
#include <unistd.h>

static FILE *open_file(const char *path, const char *mode) { return fopen(path, mode); }

static file_facts examine(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (file_facts){0};
    return (file_facts){true, S_ISREG(status.st_mode), (uint64_t)status.st_size, status.st_mode & 0777};
}

/* Keeps the old file's permissions, where the file system has any. */
static bool replace_file(const char *from, const char *to, const file_facts *old) {
    if (old->exists) (void)chmod(from, (mode_t)old->mode);
    return rename(from, to) == 0;
}

static void remove_file(const char *path) { (void)remove(path); }
static const char *follow_links(const char *path, char *buffer) {
    return realpath(path, buffer) ? buffer : path;
}
static bool is_separator(char c) { return c == '/'; }
static unsigned long process_id(void) { return (unsigned long)getpid(); }
#endif

bb_short_path bb_shorten_path(const char *path) {
    bb_short_path shown;
    const size_t length = strlen(path), room = sizeof shown.text - sizeof "...";
    const char *start = length > room ? path + length - room : path;
    while (start > path && ((unsigned char)*start & 0xc0) == 0x80) start++;
    (void)snprintf(shown.text, sizeof shown.text, "%s%.*s", start > path ? "..." : "", (int)room, start);
    return shown;
}

static bb_result fail_with_errno(const char *path, const char *action, bb_error *error) {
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
    return ferror(file) ? fail_with_errno(path, "read", error) : BB_OK;
}

bb_result bb_read_file(const bb_allocator *allocator, const char *path, uint64_t max_size, bb_bytes *bytes,
                       bb_error *error) {
    BB_REQUIRE(path, error);
    const file_facts facts = examine(path);
    const uint64_t size = facts.is_regular ? facts.size : 0;
    BB_TRY(check_size(path, size, max_size, error));
    FILE *file = open_file(path, "rb");
    if (!file) return fail_with_errno(path, "read", error);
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

/* A full disk may show only when the buffer is flushed. */
static bool write_and_close(FILE *file, const void *data, size_t size) {
    const bool is_written = size == 0 || fwrite(data, 1, size, file) == size;
    const int write_errno = errno;
    const bool is_closed = fclose(file) == 0;
    if (!is_written) errno = write_errno;
    return is_written && is_closed;
}

/* In the target's folder, since a rename cannot leave its file system. */
static FILE *create_temporary(const char *target, char name[BB_PATH_CAPACITY]) {
    for (unsigned attempt = 0; attempt < 4096; attempt++) {
        if (snprintf(name, BB_PATH_CAPACITY, "%.*s.biomeblend-%lu-%u.tmp", (int)bb_folder_length(target),
                     target, process_id(), attempt) >= BB_PATH_CAPACITY) {
            errno = ENAMETOOLONG;
            break;
        }
        FILE *file = open_file(name, "wbx");
        if (file || errno != EEXIST) return file;
    }
    return NULL;
}

bb_result bb_save_bytes(const char *path, const void *data, uint64_t size, bb_error *error) {
    BB_REQUIRE(path, error);
    if (size > 0) BB_REQUIRE(data, error);
    const file_facts old = examine(path);
    if (old.exists && !old.is_regular) {
        FILE *device = open_file(path, "wb");
        return device && write_and_close(device, data, (size_t)size) ? BB_OK
                                                                     : fail_with_errno(path, "write", error);
    }
    char resolved[BB_PATH_CAPACITY], temporary[BB_PATH_CAPACITY];
    const char *target = follow_links(path, resolved);
    FILE *file = create_temporary(target, temporary);
    if (!file) return fail_with_errno(path, "write", error);
    if (write_and_close(file, data, (size_t)size) && replace_file(temporary, target, &old)) return BB_OK;
    const bb_result result = fail_with_errno(path, "write", error);
    remove_file(temporary);
    return result;
}

size_t bb_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !is_separator(path[length - 1])) length--;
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
    return BB_OK;
}
