/* SOURCE, a built-in id or a file. */
#ifndef BB_CLI_SOURCE_H
#define BB_CLI_SOURCE_H

#include "cli/area.h"

#include <biomeblend/io.h>

/* --biome and --assets. */
extern const cli_option cli_source_options[];
/* --rivers. */
extern const cli_option cli_rivers_options[];

typedef struct cli_source {
    const char *name;
    const char *asset_root;
    /* It holds only what the source uses, so its registries are the source's own. */
    bb_context *context;
    /* All that the source has, with what the source only names spelled out. */
    bb_definitions definitions;

    bb_context *builtins;
    bb_definitions *file;
    bb_world_def builtin_world;
    bb_biome_def *biomes;
    bb_zone_def *zones;
} cli_source;

/* Makes the source active in a new context, without its rivers. On failure it reports, and leaves nothing
 * to close. */
bool cli_open_source(const cli_arguments *arguments, const char *name, cli_source *source);

/* The same for the only operand, which must give one terrain. */
bool cli_open_terrain(const cli_arguments *arguments, cli_source *source);

/* Computes the source's rivers, if it has any. Or else --rivers asks for some around `area`, which may be
 * NULL without that option. */
bool cli_add_rivers(const cli_arguments *arguments, const bb_grid *area, cli_source *source);

/* Tells a person at a terminal which terrain went into the output. */
void cli_tell_export(const cli_arguments *arguments, const cli_source *source, const bb_grid *area);

/* Accepts one that is zeroed or closed. */
void cli_close_source(cli_source *source);

/* A context with all that is built in, or NULL after a report. */
bb_context *cli_create_builtins(void);

#endif
