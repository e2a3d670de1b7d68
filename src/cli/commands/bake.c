#include "cli/output.h"
#include "cli/report.h"
#include "cli/textures.h"

static bool run(const cli_arguments *arguments) {
    const uint32_t size = (uint32_t)cli_integer(arguments, "size", 1, BB_MAX_TEXTURE_SIZE, 0);
    if (size & (size - 1))
        cli_usage_error(arguments, "--size is %lu, must be a power of two", (unsigned long)size);
    const char *path = cli_output_file(arguments, ".ktx2");
    cli_source source;
    if (!cli_open_source(arguments, arguments->operands[0], &source)) return false;
    bb_texture_set *set = cli_build_textures(&source, size, false);
    bb_error error;
    if (set) cli_make_folders_for(path);
    const bool is_saved = set && cli_ok(bb_save_bake(set, path, &error), &error);
    bb_texture_set_destroy(set);
    cli_close_source(&source);
    return is_saved;
}

static const cli_option options[] = {
    {.name = "output", .letter = 'o', .value = "FILE.ktx2", .is_required = true, .help = "The file to write"},
    {.name = "size", .value = "N", .help = "Texels a side, a power of two (default 1024)"},
    {.name = "zone", .value = "ID", .help = "Also bake this built-in zone's textures"},
    {0},
};

const cli_command cli_bake = {
    .name = "bake",
    .operands = "SOURCE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write a source's texture arrays, with mips, as KTX2",
    .examples = "  biomeblend bake meadow.json --size 512 -o meadow.ktx2\n",
    .options = {options, cli_source_options},
    .run = run,
};
