/* The calls on the file system that differ between systems. Paths are UTF-8, and failures set errno. */
#ifndef BB_IO_SYSTEM_H
#define BB_IO_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct bb_file_facts {
    bool exists, is_regular, is_folder;
    uint64_t size;
} bb_file_facts;

bb_file_facts bb_examine_path(const char *path);

FILE *bb_open_file(const char *path, const char *mode);

/* In one step. The new file takes over the permissions of the one that it replaces. */
bool bb_replace_file(const char *from, const char *to);

void bb_remove_file(const char *path);

/* Fails if it exists. */
bool bb_make_folder(const char *path);

/* Only an empty one. */
void bb_remove_folder(const char *path);

/* The file that a symbolic link leads to, in a buffer of BB_PATH_CAPACITY, or else `path`. */
const char *bb_follow_links(const char *path, char *buffer);

bool bb_is_separator(char c);

unsigned long bb_process_id(void);

#endif
