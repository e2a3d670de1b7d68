#include "cli/report.h"
#include "cli/source.h"

static bool run(const cli_arguments *arguments) {
    const bb_chunk chunk = {.grid = cli_area(arguments, 129)};
    cli_source source;
    if (!cli_open_terrain(arguments, &source)) return false;
    bb_error error;
    const bb_result result = bb_save_chunk_glb(source.context, &chunk, cli_text(arguments, "output"), &error);
    cli_close_source(&source);
    return cli_ok(result, &error);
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
    .examples = "  biomeblend mesh desert --first 128,-256 --size 129 --step 2 -o chunk.glb\n",
    .options = {options, cli_area_options, cli_source_options},
    .run = run,
};
