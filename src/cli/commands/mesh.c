#include "cli/report.h"
#include "cli/source.h"

#include <string.h>

/* Blocks under the lowest ground to which caves are exported. */
enum { CAVE_DEPTH = 48 };

static const cli_option block_options[] = {
    {.name = "voxels", .help = "Write blocks, which --first and --size count and --step measures"},
    {.name = "caves", .help = "With --voxels: hollow caves out, to 48 blocks under the lowest ground"},
    {.name = "mesher", .value = "NAME", .help = "With --voxels: greedy (the default) or naive"},
    {.name = "no-occlusion", .help = "With --voxels: leave corners unshaded, which merges more faces"},
    {.name = "atlas", .value = "FILE", .help = "With --voxels: an image of tiles (default: generated ones)"},
    {.name = "tile-size", .value = "N", .help = "With --atlas: pixels a side of its tiles (default 16)"},
    {.name = "tiles", .value = "LIST", .help = "With --voxels: other tiles, as in stone=7,grass=0/1/2"},
    {0},
};

static bb_block_export read_block_options(const cli_arguments *arguments, const bb_grid *area) {
    for (const cli_option *option = block_options; option->name; option++)
        if (cli_text(arguments, option->name) && !cli_text(arguments, "voxels"))
            cli_usage_error(arguments, "--%s needs --voxels", option->name);
    if (cli_text(arguments, "tile-size") && !cli_text(arguments, "atlas"))
        cli_usage_error(arguments, "--tile-size needs --atlas");
    const char *mesher = cli_text(arguments, "mesher");
    const bool is_naive = mesher && strcmp(mesher, "naive") == 0;
    if (mesher && !is_naive && strcmp(mesher, "greedy") != 0)
        cli_usage_error(arguments, "--mesher is \"%s\", must be greedy or naive", mesher);
    bb_block_export blocks = {.columns = *area,
                              .mesher = is_naive ? BB_MESHER_NAIVE : BB_MESHER_GREEDY,
                              .flags = cli_text(arguments, "no-occlusion") ? 0 : BB_MESH_OCCLUSION};
    if (!cli_text(arguments, "caves")) return blocks;
    bb_cave_defaults(&blocks.caves);
    blocks.depth = CAVE_DEPTH;
    return blocks;
}

static bool save_blocks(const cli_arguments *arguments, bb_context *context, bb_block_export blocks,
                        const bb_atlas_desc *atlas) {
    const char *list = cli_text(arguments, "tiles");
    bb_texture_set *tiles = NULL;
    bb_texture_arrays arrays;
    bb_error error;
    blocks.tiles = &arrays;
    const bool is_saved =
        cli_ok(bb_load_block_tiles(cli_text(arguments, "atlas"), atlas, &tiles, &error), &error) &&
        cli_ok(bb_get_texture_arrays(tiles, &arrays, &error), &error) &&
        cli_ok(bb_register_builtin_blocks(context, &error), &error) &&
        cli_ok(bb_assign_block_tiles(context, list ? list : "", &error), &error) &&
        cli_ok(bb_untint_colored_tiles(context, &arrays, &error), &error) &&
        cli_ok(bb_save_blocks_glb(context, &blocks, cli_text(arguments, "output"), &error), &error);
    bb_texture_set_destroy(tiles);
    return is_saved;
}

static bool run(const cli_arguments *arguments) {
    const bb_chunk chunk = {.grid = cli_area(arguments, 129)};
    const bb_block_export blocks = read_block_options(arguments, &chunk.grid);
    const bb_atlas_desc atlas = {.tile_size = (uint32_t)cli_integer(
                                     arguments, "tile-size", 1, BB_MAX_TEXTURE_SIZE, BB_BLOCK_ATLAS_TILES)};
    cli_source source;
    if (!cli_open_terrain(arguments, &source)) return false;
    bb_error error;
    const bool is_saved =
        cli_text(arguments, "voxels")
            ? save_blocks(arguments, source.context, blocks, &atlas)
            : cli_ok(bb_save_chunk_glb(source.context, &chunk, cli_text(arguments, "output"), &error),
                     &error);
    cli_close_source(&source);
    return is_saved;
}

static const cli_option options[] = {
    {.name = "output", .letter = 'o', .value = "FILE.glb", .is_required = true, .help = "The file to write"},
    {0},
};

const cli_command cli_mesh = {
    .name = "mesh",
    .operands = "SOURCE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write one chunk mesh as binary glTF (default size 129)",
    .examples = "  biomeblend mesh desert --first 128,-256 --size 129 --step 2 -o chunk.glb\n"
                "  biomeblend mesh blocks --voxels --caves --size 256 -o blocks.glb\n",
    .options = {options, cli_area_options, cli_source_options, block_options},
    .run = run,
};
