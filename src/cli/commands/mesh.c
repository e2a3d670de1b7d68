#include "cli/output.h"
#include "cli/report.h"
#include "cli/source.h"

#include <stdio.h>
#include <string.h>

/* Blocks under the lowest ground to which caves are exported. */
enum { CAVE_DEPTH = 48 };
/* Vertices from which one mesh takes long enough to say so. */
enum { LARGE_MESH = 1 << 21 };

typedef struct mesher {
    const bb_context *context;
    bb_grid area;
    const bb_block_export *blocks; /* NULL for smooth ground. */
    /* With --tile. Chunks of smooth ground share their edges, so they start one less than their size apart.
     */
    uint32_t tile_size, stride, columns, count;
    cli_folder folder;
} mesher;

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

static bb_block_export read_block_options(const cli_arguments *arguments) {
    for (const cli_option *option = block_options; option->name; option++)
        if (cli_text(arguments, option->name) && !cli_text(arguments, "voxels"))
            cli_usage_error(arguments, "--%s needs --voxels", option->name);
    if (cli_text(arguments, "tile-size") && !cli_text(arguments, "atlas"))
        cli_usage_error(arguments, "--tile-size needs --atlas");
    const char *name = cli_text(arguments, "mesher");
    const bool is_naive = name && strcmp(name, "naive") == 0;
    if (name && !is_naive && strcmp(name, "greedy") != 0)
        cli_usage_error(arguments, "--mesher is \"%s\", must be greedy or naive", name);
    bb_block_export blocks = {.mesher = is_naive ? BB_MESHER_NAIVE : BB_MESHER_GREEDY,
                              .flags = cli_text(arguments, "no-occlusion") ? 0 : BB_MESH_OCCLUSION};
    if (!cli_text(arguments, "caves")) return blocks;
    bb_cave_defaults(&blocks.caves);
    blocks.depth = CAVE_DEPTH;
    return blocks;
}

static void read_tiling(const cli_arguments *arguments, mesher *work) {
    work->tile_size = (uint32_t)cli_integer(arguments, "tile", 2, BB_MAX_EXPORT_BLOCKS, 0);
    if (work->tile_size == 0) return;
    const uint32_t shared = work->blocks ? 0 : 1;
    work->stride = work->tile_size - shared;
    work->columns = (work->area.count_x - shared - 1) / work->stride + 1;
    const uint32_t rows = (work->area.count_z - shared - 1) / work->stride + 1;
    if ((uint64_t)work->columns * rows > BB_MAX_MAP_TILES)
        cli_usage_error(arguments, "the area is %lu by %lu tiles, must be at most %d in all",
                        (unsigned long)work->columns, (unsigned long)rows, BB_MAX_MAP_TILES);
    work->count = work->columns * rows;
}

static bb_result encode(const mesher *work, const bb_grid *grid, bb_bytes *glb, bb_error *error) {
    if (!work->blocks)
        return bb_encode_chunk_glb(work->context, &(bb_chunk){.grid = *grid}, NULL, glb, error);
    bb_block_export blocks = *work->blocks;
    blocks.columns = *grid;
    return bb_encode_blocks_glb(work->context, &blocks, NULL, glb, error);
}

static bb_result add_tile(void *data, uint32_t step, bb_error *error) {
    mesher *work = data;
    /* The last comes first, so that an area that runs out of range fails at once. */
    const uint32_t index = (step + work->count - 1) % work->count;
    const uint32_t column = index % work->columns, row = index / work->columns;
    const uint32_t left = column * work->stride, top = row * work->stride;
    bb_grid grid = work->area;
    grid.first_x += left;
    grid.first_z += top;
    grid.count_x = BB_MIN(grid.count_x - left, work->tile_size);
    grid.count_z = BB_MIN(grid.count_z - top, work->tile_size);
    bb_bytes glb;
    const bb_result result = encode(work, &grid, &glb, error);
    if (result != BB_OK) return result;
    char name[48];
    (void)snprintf(name, sizeof name, "chunk_x%lu_y%lu.glb", (unsigned long)column, (unsigned long)row);
    return cli_add_bytes(&work->folder, name, &glb, error);
}

static bool save(mesher *work, const char *path) {
    work->folder.path = path;
    if (work->tile_size) return cli_write_folder(&work->folder, "mesh", add_tile, work, work->count);
    if ((uint64_t)work->area.count_x * work->area.count_z >= LARGE_MESH)
        cli_tell("Building one mesh on one core; --tile 257 would use them all, and little memory");
    bb_bytes glb;
    bb_error error;
    if (!cli_ok(encode(work, &work->area, &glb, &error), &error)) return false;
    cli_make_folders_for(path);
    const bb_result result = bb_save_bytes(path, glb.data, glb.size, &error);
    bb_bytes_release(&glb);
    return cli_ok(result, &error);
}

/* Destroy `tiles` whatever the result. */
static bool set_blocks_up(const cli_arguments *arguments, bb_context *context, bb_texture_set **tiles,
                          bb_texture_arrays *arrays) {
    const bb_atlas_desc atlas = {.tile_size = (uint32_t)cli_integer(
                                     arguments, "tile-size", 1, BB_MAX_TEXTURE_SIZE, BB_BLOCK_ATLAS_TILES)};
    const char *list = cli_text(arguments, "tiles");
    bb_error error;
    return cli_ok(bb_load_block_tiles(cli_text(arguments, "atlas"), &atlas, tiles, &error), &error) &&
           cli_ok(bb_get_texture_arrays(*tiles, arrays, &error), &error) &&
           cli_ok(bb_register_builtin_blocks(context, &error), &error) &&
           cli_ok(bb_assign_block_tiles(context, list ? list : "", &error), &error) &&
           cli_ok(bb_untint_colored_tiles(context, arrays, &error), &error);
}

static bool run(const cli_arguments *arguments) {
    bb_texture_set *tiles = NULL;
    bb_texture_arrays arrays;
    bb_block_export blocks = read_block_options(arguments);
    blocks.tiles = &arrays;
    mesher work = {.area = cli_area(arguments, 129),
                   .blocks = cli_text(arguments, "voxels") ? &blocks : NULL};
    read_tiling(arguments, &work);
    const char *path = work.tile_size ? cli_output_folder(arguments) : cli_output_file(arguments, ".glb");
    cli_source source;
    if (!cli_open_terrain(arguments, &source)) return false;
    work.context = source.context;
    const bool is_saved = (!work.blocks || set_blocks_up(arguments, source.context, &tiles, &arrays)) &&
                          cli_add_rivers(arguments, &work.area, &source) && save(&work, path);
    if (is_saved) cli_tell_export(arguments, &source, &work.area);
    bb_texture_set_destroy(tiles);
    cli_close_source(&source);
    return is_saved;
}

static const cli_option options[] = {
    {.name = "output",
     .letter = 'o',
     .value = "FILE.glb",
     .is_required = true,
     .help = "The file to write, or with --tile a folder"},
    {.name = "tile",
     .value = "N",
     .help = "Write chunks of at most N vertices or blocks a side, on all cores"},
    {0},
};

const cli_command cli_mesh = {
    .name = "mesh",
    .operands = "SOURCE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write a mesh, or tiles of one, as binary glTF (default size 129)",
    .examples = "  biomeblend mesh desert --first 128,-256 --size 129 --step 2 -o chunk.glb\n"
                "  biomeblend mesh continent --seed 42 --rivers --size 1025 --tile 129 -o chunks\n"
                "  biomeblend mesh blocks --voxels --caves --size 256 -o blocks.glb\n",
    .options = {options, cli_area_options, cli_rivers_options, cli_source_options, block_options},
    .run = run,
};
