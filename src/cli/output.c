#include "cli/output.h"

#include "base/spelling.h"
#include "cli/report.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

const cli_option cli_folder_options[] = {
    {.name = "output",
     .letter = 'o',
     .value = "DIR",
     .is_required = true,
     .help = "The folder, made if it is missing"},
    {0},
};

const cli_option cli_text_options[] = {
    {.name = "output", .letter = 'o', .value = "FILE", .help = "Write to a file"},
    {0},
};

bool cli_has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && bb_equal_ignoring_case(dot, extension);
}

const char *cli_output_file(const cli_arguments *arguments, const char *extension) {
    static const char *const formats[] = {".dae", ".dds", ".fbx", ".gltf", ".jpg", ".json", ".ktx",
                                          ".obj", ".ply", ".png", ".stl",  ".usd", ".usdz", ".vox"};
    const char *path = cli_text(arguments, "output");
    for (size_t i = 0; i < BB_COUNT_OF(formats); i++)
        if (cli_has_extension(path, formats[i]))
            cli_usage_error(arguments, "%s writes a %s file, not %s", arguments->command->name, extension,
                            formats[i]);
    return path;
}

const char *cli_output_folder(const cli_arguments *arguments) {
    const char *path = cli_text(arguments, "output");
    if (cli_has_extension(path, ".png") || cli_has_extension(path, ".raw") || cli_has_extension(path, ".glb"))
        cli_usage_error(arguments, "--output is \"%s\", but must be a folder, since there are several files",
                        path);
    return path;
}

void cli_make_folders_for(const char *path) {
    char parent[4096];
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\') length--;
    if (length == 0 || length >= sizeof parent) return;
    (void)snprintf(parent, sizeof parent, "%.*s", (int)length, path);
    struct stat status;
    bb_folder *folder;
    if (stat(parent, &status) != 0 && bb_folder_open(parent, NULL, &folder, NULL) == BB_OK)
        bb_folder_close(folder);
}

bb_result cli_add_file(cli_folder *folder, const char *name, const void *data, uint64_t size,
                       bb_error *error) {
    cli_lock();
    bb_folder *own = folder->idle_count > 0 ? folder->idle[--folder->idle_count] : NULL;
    cli_unlock();
    bb_result result = own ? BB_OK : bb_folder_open(folder->path, NULL, &own, error);
    if (result == BB_OK) result = bb_folder_add(own, name, data, size, error);
    cli_lock();
    if (own) folder->idle[folder->idle_count++] = own;
    cli_unlock();
    return result;
}

bb_result cli_add_bytes(cli_folder *folder, const char *name, bb_bytes *bytes, bb_error *error) {
    const bb_result result = cli_add_file(folder, name, bytes->data, bytes->size, error);
    bb_bytes_release(bytes);
    return result;
}

bool cli_write_folder(cli_folder *folder, const char *label, cli_step *step, void *data, uint32_t count) {
    bb_error error;
    cli_begin_progress(label);
    bb_result result = cli_run_steps(step, data, count, &error);
    while (folder->idle_count > 0) {
        bb_folder *files = folder->idle[--folder->idle_count];
        if (result == BB_OK) result = bb_folder_commit(files, &error);
        bb_folder_close(files);
    }
    cli_end_progress();
    return cli_ok(result, &error);
}

bool cli_put_text(const cli_arguments *arguments, bb_bytes *text) {
    const char *path = cli_text(arguments, "output");
    bb_error error;
    if (path) cli_make_folders_for(path);
    const bool is_put = !path || cli_ok(bb_save_bytes(path, text->data, text->size, &error), &error);
    /* Standard output is checked as the program ends. */
    if (!path) (void)fwrite(text->data, 1, (size_t)text->size, stdout);
    bb_bytes_release(text);
    return is_put;
}
