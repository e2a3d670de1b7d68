#include "cli/output.h"
#include "cli/report.h"

#include <biomeblend/io.h>

static bool run(const cli_arguments *arguments) {
    bb_bytes text;
    bb_error error;
    return cli_ok(bb_format_schema(NULL, &text, &error), &error) && cli_put_text(arguments, &text);
}

const cli_command cli_schema = {
    .name = "schema",
    .summary = "Print the JSON Schema of definition files, for editors",
    .examples = "  biomeblend schema -o biomeblend.schema.json\n",
    .options = {cli_text_options},
    .run = run,
};
