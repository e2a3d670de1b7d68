/* SOURCE, a built-in id or a file, and the options that choose an area of it. */
#ifndef BB_CLI_SOURCE_H
#define BB_CLI_SOURCE_H

#include "cli/arguments.h"

#include <biomeblend/biomeblend.h>
#include <biomeblend/io.h>

/* --biome and --assets. */
extern const cli_option cli_source_options[];
/* --seed, --first, --size, --step and --zone. */
extern const cli_option cli_area_options[];

typedef struct cli_source {
    const char *name;
    const char *asset_root;
    /* It holds only what the source uses, so its registries are the source's own. */
    bb_context *context;
    /* All that the context was given, with what the source only names spelled out. */
    bb_definitions definitions;

    bb_context *builtins;
    bb_definitions *file;
    bb_world_def builtin_world;
    bb_biome_def *biomes;
    bb_zone_def *zones;
} cli_source;

/* The area options, as a grid of `default_size` a side unless they say otherwise. */
bb_grid cli_area_from(const cli_arguments *arguments, uint32_t least_size, uint32_t default_size);

static inline bb_grid cli_area(const cli_arguments *arguments, uint32_t default_size) {
    return cli_area_from(arguments, 2, default_size);
}

/* Makes the source active in a new context. On failure it reports, and leaves nothing to close. */
bool cli_open_source(const cli_arguments *arguments, const char *name, cli_source *source);

/* The same for the only operand, which must give one terrain. */
bool cli_open_terrain(const cli_arguments *arguments, cli_source *source);

void cli_close_source(cli_source *source);

/* A context with all that is built in, or NULL after a report. */
bb_context *cli_create_builtins(void);

#endif
