/* Loads a definition file and writes its terrain as images. Usage: export FILE FOLDER */
#include <biomeblend/io.h>
#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 3) {
        puts("usage: export FILE FOLDER");
        return 2;
    }
    bb_context *ctx = NULL;
    bb_definitions *file = NULL;
    bb_error error;
    const bb_maps_desc maps = {.grid = {.count_x = 257, .count_z = 257, .step = 4.0}};
    /* With the built-in biomes registered, a world in the file may name them. */
    const int failed =
        bb_load_definitions(arguments[1], NULL, &file, &error) != BB_OK ||
        bb_context_create(&(bb_context_desc){.seed = file->seed ? *file->seed : 0}, &ctx, &error) != BB_OK ||
        bb_register_builtin_biomes(ctx, &error) != BB_OK ||
        bb_apply_definitions(ctx, file, &error) != BB_OK ||
        bb_save_maps(ctx, &maps, arguments[2], &error) != BB_OK;
    if (failed) puts(error.message);
    bb_definitions_destroy(file);
    bb_context_destroy(ctx);
    return failed;
}
