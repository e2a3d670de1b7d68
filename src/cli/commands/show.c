#include "cli/output.h"
#include "cli/report.h"
#include "cli/source.h"

static bool run(const cli_arguments *arguments) {
    cli_source source;
    if (!cli_open_source(arguments, arguments->operands[0], &source)) return false;
    bb_bytes text;
    bb_error error;
    const bool is_shown = cli_ok(bb_format_definitions(&source.definitions, NULL, &text, &error), &error) &&
                          cli_put_text(arguments, &text);
    cli_close_source(&source);
    return is_shown;
}

const cli_command cli_show = {
    .name = "show",
    .operands = "SOURCE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Print a source as JSON, with every default spelled out",
    .examples = "  biomeblend show grassland > meadow.json\n"
                "  biomeblend show biomes.json --biome swamp -o swamp.json\n",
    .options = {cli_text_options, cli_source_options},
    .run = run,
};
