/* Where --output leads. */
#ifndef BB_CLI_OUTPUT_H
#define BB_CLI_OUTPUT_H

#include "cli/arguments.h"
#include "cli/jobs.h"
#include "cli/progress.h"

/* --output, as a required folder and as an optional file of text. */
extern const cli_option cli_folder_options[], cli_text_options[];

/* Whether the name ends in the extension, in any letter case. */
bool cli_has_extension(const char *name, const char *extension);

/* These give --output, and refuse a name that stands for another format. */
const char *cli_output_file(const cli_arguments *arguments, const char *extension);
const char *cli_output_folder(const cli_arguments *arguments);

/* Makes the folders that a file is to go in. One that cannot be made shows when the file is written. */
void cli_make_folders_for(const char *path);

/* A folder that jobs write to at the same time. A bb_folder is for one thread, so each job borrows its own.
 */
typedef struct cli_folder {
    const char *path;
    bb_folder *idle[CLI_MAX_THREADS];
    uint32_t idle_count;
} cli_folder;

bb_result cli_add_file(cli_folder *folder, const char *name, const void *data, uint64_t size,
                       bb_error *error);

/* The same, and releases the bytes. */
bb_result cli_add_bytes(cli_folder *folder, const char *name, bb_bytes *bytes, bb_error *error);

/* Runs steps that add files, with progress, and puts all the files in place or none. Reports a failure. */
bool cli_write_folder(cli_folder *folder, const char *label, cli_step *step, void *data, uint32_t count);

/* Saves text to --output, or else prints it, and releases it. */
bool cli_put_text(const cli_arguments *arguments, bb_bytes *text);

#endif
