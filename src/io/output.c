/* Writing whole or not at all. Files go into a hidden folder beside their place, since a rename cannot
 * leave its file system, and are renamed from there. */
#include "base/error.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/system.h"

#include <errno.h>
#include <string.h>

enum { MAX_NAME = 255, MAX_STAGES = 4096 };

typedef struct path_buffer {
    char text[BB_PATH_CAPACITY + MAX_NAME + 64];
} path_buffer;

struct bb_folder {
    bb_bytes_builder names; /* Of the files in the stage, each with its terminator. */
    size_t committed;       /* Bytes of `names` whose files have left it. */
    path_buffer stage;      /* Ends in a separator. The folder's own path is its start. */
    size_t path_length;
};

/* A full disk may show only when the buffer is flushed. */
static bool write_file(const char *path, const void *data, size_t size) {
    FILE *file = bb_open_file(path, "wb");
    if (!file) return false;
    const bool is_written = size == 0 || fwrite(data, 1, size, file) == size;
    const int write_errno = errno;
    const bool is_closed = fclose(file) == 0;
    if (!is_written) errno = write_errno;
    return is_written && is_closed;
}

/* Makes a new hidden folder after the first `length` bytes of `stage`. */
static bool make_stage(path_buffer *stage, size_t length) {
    for (unsigned attempt = 0; attempt < MAX_STAGES; attempt++) {
        (void)snprintf(stage->text + length, sizeof stage->text - length, ".biomeblend-%lu-%u/",
                       bb_process_id(), attempt);
        if (bb_make_folder(stage->text)) return true;
        if (errno != EEXIST) break;
    }
    return false;
}

static bb_result check_path(const char *path, bb_error *error) {
    BB_REQUIRE(path, error);
    if (*path && strlen(path) < BB_PATH_CAPACITY) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "the path to write must have 1 to %d bytes",
                   BB_PATH_CAPACITY - 1);
}

/* The first `length` bytes of the stage's path, and then a name. */
static const char *join(const path_buffer *stage, size_t length, const char *name, path_buffer *joined) {
    memcpy(joined->text, stage->text, length);
    memcpy(joined->text + length, name, strlen(name) + 1);
    return joined->text;
}

bb_result bb_save_bytes(const char *path, const void *data, uint64_t size, bb_error *error) {
    BB_TRY(check_path(path, error));
    if (size > 0) BB_REQUIRE(data, error);
    const bb_file_facts old = bb_examine_path(path);
    if (old.exists && !old.is_regular)
        return write_file(path, data, (size_t)size) ? BB_OK : bb_fail_with_errno(path, "write", error);

    path_buffer resolved, stage, staged;
    const char *target = bb_follow_links(path, resolved.text);
    memcpy(stage.text, target, bb_folder_length(target));
    if (!make_stage(&stage, bb_folder_length(target))) return bb_fail_with_errno(path, "write", error);
    join(&stage, strlen(stage.text), "file", &staged);
    const bool is_saved = write_file(staged.text, data, (size_t)size) && bb_replace_file(staged.text, target);
    const bb_result result = is_saved ? BB_OK : bb_fail_with_errno(path, "write", error);
    if (!is_saved) bb_remove_file(staged.text);
    bb_remove_folder(stage.text);
    return result;
}

/* A folder that cannot be made shows when the stage cannot. */
static void make_folders(char *path) {
    for (char *c = path + 1; *c; c++) {
        if (!bb_is_separator(*c)) continue;
        *c = '\0';
        (void)bb_make_folder(path);
        *c = '/';
    }
}

bb_result bb_folder_open(const char *path, const bb_allocator *allocator, bb_folder **folder,
                         bb_error *error) {
    BB_REQUIRE(folder, error);
    BB_TRY(check_path(path, error));
    bb_bytes names;
    BB_TRY(bb_bytes_create(allocator, 0, &names, error));
    bb_folder *made = bb_allocate(&names.allocator, 1, sizeof *made);
    if (!made) {
        bb_bytes_release(&names);
        return BB_OUT_OF_MEMORY(error);
    }
    *made = (bb_folder){.names.bytes = names, .path_length = strlen(path)};
    memcpy(made->stage.text, path, made->path_length);
    if (bb_folder_length(path) < made->path_length) made->stage.text[made->path_length++] = '/';
    make_folders(made->stage.text);
    if (make_stage(&made->stage, made->path_length)) {
        *folder = made;
        return BB_OK;
    }
    const bb_result result = bb_fail_with_errno(path, "write in the folder", error);
    bb_release(&names.allocator, made);
    bb_bytes_release(&names);
    return result;
}

bb_result bb_folder_add(bb_folder *folder, const char *name, const void *data, uint64_t size,
                        bb_error *error) {
    BB_REQUIRE(folder, error);
    BB_REQUIRE(name, error);
    if (size > 0) BB_REQUIRE(data, error);
    if (!*name || strlen(name) > MAX_NAME || strpbrk(name, "/\\:"))
        return BB_FAIL(error, BB_ERROR_INVALID, "a file's name must have 1 to %d bytes and no folder",
                       MAX_NAME);
    path_buffer staged, target;
    join(&folder->stage, strlen(folder->stage.text), name, &staged);
    join(&folder->stage, folder->path_length, name, &target);
    if (bb_examine_path(staged.text).exists)
        return BB_FAIL(error, BB_ERROR_INVALID, "%s is added twice", name);
    /* Found now, it does not stop the commit halfway. */
    errno = EISDIR;
    const bb_result result =
        !bb_examine_path(target.text).is_folder && write_file(staged.text, data, (size_t)size)
            ? bb_bytes_append(&folder->names, name, strlen(name) + 1, error)
            : bb_fail_with_errno(target.text, "write", error);
    if (result != BB_OK) bb_remove_file(staged.text);
    return result;
}

/* The name of the first file that is still in the stage, and its path there. NULL if there is none. */
static const char *next_staged(const bb_folder *folder, path_buffer *staged) {
    if (folder->committed == folder->names.bytes.size) return NULL;
    const char *name = (const char *)folder->names.bytes.data + folder->committed;
    join(&folder->stage, strlen(folder->stage.text), name, staged);
    return name;
}

bb_result bb_folder_commit(bb_folder *folder, bb_error *error) {
    BB_REQUIRE(folder, error);
    path_buffer staged, target;
    for (const char *name; (name = next_staged(folder, &staged)); folder->committed += strlen(name) + 1)
        if (!bb_replace_file(staged.text, join(&folder->stage, folder->path_length, name, &target)))
            return bb_fail_with_errno(target.text, "write", error);
    return BB_OK;
}

void bb_folder_close(bb_folder *folder) {
    if (!folder) return;
    path_buffer staged;
    for (const char *name; (name = next_staged(folder, &staged)); folder->committed += strlen(name) + 1)
        bb_remove_file(staged.text);
    bb_remove_folder(folder->stage.text);
    bb_bytes names = folder->names.bytes;
    bb_release(&names.allocator, folder);
    bb_bytes_release(&names);
}
