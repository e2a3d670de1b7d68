#include "cli/source.h"

#include <stdio.h>

static void print_preset(const char *id, const char *kind, const char *name) {
    printf("%-16s %-6s %s\n", id, kind, name ? name : "");
}

static bool run(const cli_arguments *arguments) {
    (void)arguments;
    bb_context *context = cli_create_builtins();
    if (!context) return false;
    bb_world_def world;
    for (uint32_t i = 0; bb_get_world(context, bb_get_world_id(context, i), &world, NULL) == BB_OK; i++)
        print_preset(world.id, "world", world.name);
    bb_biome_def biome;
    for (uint32_t i = 0; bb_get_biome(context, bb_get_biome_id(context, i), &biome, NULL) == BB_OK; i++)
        print_preset(biome.id, "biome", biome.name);
    bb_zone_def zone;
    for (uint32_t i = 0; bb_get_zone(context, bb_get_zone_id(context, i), &zone, NULL) == BB_OK; i++)
        print_preset(zone.id, "zone", zone.name);
    bb_context_destroy(context);
    return true;
}

const cli_command cli_presets = {
    .name = "presets",
    .summary = "List the built-in ids",
    .examples = "  biomeblend presets\n",
    .run = run,
};
