#include "io/system.h"

#include "io/file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <windows.h>

/* What is not UTF-8 becomes the empty path, which names no file. */
static const wchar_t *widen(const char *text, wchar_t *wide, int capacity) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, capacity) ? wide : L"";
}

#define WIDE(text) widen(text, (wchar_t[BB_PATH_CAPACITY]){0}, BB_PATH_CAPACITY)

bb_file_facts bb_examine_path(const char *path) {
    struct _stat64 status;
    if (_wstat64(WIDE(path), &status) != 0) return (bb_file_facts){0};
    const unsigned type = status.st_mode & _S_IFMT;
    return (bb_file_facts){true, type == _S_IFREG, type == _S_IFDIR, (uint64_t)status.st_size};
}

FILE *bb_open_file(const char *path, const char *mode) { return _wfopen(WIDE(path), WIDE(mode)); }

bool bb_replace_file(const char *from, const char *to) {
    if (MoveFileExW(WIDE(from), WIDE(to), MOVEFILE_REPLACE_EXISTING)) return true;
    errno = EACCES;
    return false;
}

void bb_remove_file(const char *path) { (void)_wremove(WIDE(path)); }

bool bb_make_folder(const char *path) { return _wmkdir(WIDE(path)) == 0; }

void bb_remove_folder(const char *path) { (void)_wrmdir(WIDE(path)); }

const char *bb_follow_links(const char *path, char *buffer) {
    (void)buffer;
    return path;
}

bool bb_is_separator(char c) { return c == '/' || c == '\\'; }

unsigned long bb_process_id(void) { return GetCurrentProcessId(); }

#else
#include <unistd.h>

bb_file_facts bb_examine_path(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (bb_file_facts){0};
    return (bb_file_facts){true, S_ISREG(status.st_mode), S_ISDIR(status.st_mode), (uint64_t)status.st_size};
}

FILE *bb_open_file(const char *path, const char *mode) { return fopen(path, mode); }

bool bb_replace_file(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0) (void)chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}

void bb_remove_file(const char *path) { (void)unlink(path); }

bool bb_make_folder(const char *path) { return mkdir(path, 0777) == 0; }

void bb_remove_folder(const char *path) { (void)rmdir(path); }

const char *bb_follow_links(const char *path, char *buffer) { return realpath(path, buffer) ? buffer : path; }

bool bb_is_separator(char c) { return c == '/'; }

unsigned long bb_process_id(void) { return (unsigned long)getpid(); }

#endif
