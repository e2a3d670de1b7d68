#include "cli/source.h"

#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

const cli_option cli_source_options[] = {
    {.name = "biome", .value = "ID", .help = "Take only this biome of a file or a world"},
    {.name = "assets", .value = "DIR", .help = "Where texture paths start (default: the file's folder)"},
    {0},
};

const cli_option cli_area_options[] = {
    {.name = "seed", .value = "N", .help = "The world's seed, of up to 64 bits (default 0)"},
    {.name = "first", .value = "X,Z", .help = "The first vertex, which lies at X*S, Z*S (default 0,0)"},
    {.name = "size", .value = "N|NxM", .help = "Vertices along x and z"},
    {.name = "step", .value = "S", .help = "World units between vertices (default 1)"},
    {.name = "zone", .value = "ID", .help = "A zone that covers the whole area"},
    {0},
};

bb_grid cli_area_from(const cli_arguments *arguments, uint32_t least_size, uint32_t default_size) {
    const double least_step = 1e-6, greatest_step = 1e6;
    const int64_t reach = (int64_t)(BB_MAX_COORDINATE * greatest_step);
    int64_t first[2] = {0, 0}, size[2] = {default_size, default_size};
    cli_pair(arguments, "first", ',', false, -reach, reach, first);
    cli_pair(arguments, "size", 'x', true, least_size, UINT32_MAX, size);
    return (bb_grid){.first_x = first[0],
                     .first_z = first[1],
                     .count_x = (uint32_t)size[0],
                     .count_z = (uint32_t)size[1],
                     .step = cli_real(arguments, "step", least_step, greatest_step, 1),
                     .zone = cli_text(arguments, "zone")};
}

bb_context *cli_create_builtins(void) {
    bb_context *context = NULL;
    bb_error error;
    if (cli_ok(bb_context_create(NULL, &context, &error), &error) &&
        cli_ok(bb_register_builtin_biomes(context, &error), &error))
        return context;
    bb_context_destroy(context);
    return NULL;
}

static const bb_biome_def *find_biome(const bb_definitions *definitions, const char *id) {
    for (uint32_t i = 0; i < definitions->biome_count; i++)
        if (strcmp(definitions->biomes[i].id, id) == 0) return &definitions->biomes[i];
    return NULL;
}

/* Adds a built-in biome, unless the source has one of that id. One that is nowhere is left for the core
 * to report. */
static void need_biome(cli_source *source, const char *id) {
    uint32_t *count = &source->definitions.biome_count;
    if (!find_biome(&source->definitions, id) &&
        bb_get_biome(source->builtins, id, &source->biomes[*count], NULL) == BB_OK)
        ++*count;
}

/* The same for a zone. `id` may be NULL. */
static void need_zone(cli_source *source, const char *id) {
    uint32_t *count = &source->definitions.zone_count;
    for (uint32_t i = 0; id && i < *count; i++)
        if (strcmp(source->zones[i].id, id) == 0) return;
    if (id && bb_get_zone(source->builtins, id, &source->zones[*count], NULL) == BB_OK) ++*count;
}

/* A new copy of `count` items, with room for `more`. */
static void *copy_items(const void *items, size_t count, size_t more, size_t item_size) {
    void *copy = calloc(count + more, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

/* Takes the definitions over, and adds whatever built-in ones they name. */
static bool adopt(cli_source *source, bb_definitions given) {
    source->biomes = copy_items(given.biomes, given.biome_count, bb_get_biome_count(source->builtins),
                                sizeof *given.biomes);
    source->zones =
        copy_items(given.zones, given.zone_count, bb_get_zone_count(source->builtins), sizeof *given.zones);
    if (!source->biomes || !source->zones) return cli_fail("out of memory");
    source->definitions = given;
    source->definitions.biomes = source->biomes;
    source->definitions.zones = source->zones;
    for (uint32_t i = 0; given.world && i < given.world->biome_count; i++)
        need_biome(source, given.world->biomes[i].biome_id);
    for (uint32_t i = 0; i < given.stamp_count; i++) need_zone(source, given.stamps[i].zone);
    for (uint32_t i = 0; i < given.spline_count; i++) need_zone(source, given.splines[i].zone);
    return true;
}

/* A built-in id comes before a file of that name, which ./NAME reaches. */
static bool find_definitions(cli_source *source) {
    bb_biome_def biome;
    bb_zone_def zone;
    if (bb_get_world(source->builtins, source->name, &source->builtin_world, NULL) == BB_OK)
        return adopt(source, (bb_definitions){.world = &source->builtin_world});
    if (bb_get_biome(source->builtins, source->name, &biome, NULL) == BB_OK)
        return adopt(source, (bb_definitions){.biomes = &biome, .biome_count = 1});
    if (bb_get_zone(source->builtins, source->name, &zone, NULL) == BB_OK)
        return adopt(source, (bb_definitions){.zones = &zone, .zone_count = 1});
    bb_error error;
    const bb_result result = bb_load_definitions(source->name, NULL, &source->file, &error);
    if (result == BB_ERROR_FILE && !strpbrk(source->name, "./\\"))
        return cli_fail("%s, and it is not a built-in id; `biomeblend presets` lists those", error.message);
    return cli_ok(result, &error) && adopt(source, *source->file);
}

static bool keep_one_biome(cli_source *source, const char *id, bool keeps_zones) {
    const bb_definitions all = source->definitions;
    const bb_biome_def *biome = find_biome(&all, id);
    if (!biome) return cli_fail("%s has no biome \"%s\"", source->name, id);
    source->definitions = (bb_definitions){.biomes = biome,
                                           .biome_count = 1,
                                           .zones = all.zones,
                                           .zone_count = keeps_zones ? all.zone_count : 0,
                                           .folder = all.folder};
    return true;
}

static bool open_source(const cli_arguments *arguments, uint64_t seed, cli_source *source) {
    source->builtins = cli_create_builtins();
    if (!source->builtins || !find_definitions(source)) return false;
    const char *biome = cli_text(arguments, "biome"), *zone = cli_text(arguments, "zone"),
               *assets = cli_text(arguments, "assets");
    need_zone(source, zone);
    if (biome && !keep_one_biome(source, biome, zone != NULL)) return false;
    source->asset_root = assets ? assets : source->definitions.folder;

    bb_error error;
    if (!cli_ok(bb_context_create(&(bb_context_desc){.seed = seed}, &source->context, &error), &error))
        return false;
    return bb_apply_definitions(source->context, &source->definitions, &error) == BB_OK ||
           cli_fail("%s: %s", source->name, error.message);
}

bool cli_open_source(const cli_arguments *arguments, const char *name, cli_source *source) {
    *source = (cli_source){.name = name};
    if (open_source(arguments, cli_bits(arguments, "seed"), source)) return true;
    cli_close_source(source);
    return false;
}

bool cli_open_terrain(const cli_arguments *arguments, cli_source *source) {
    if (!cli_open_source(arguments, arguments->operands[0], source)) return false;
    const unsigned long count = source->definitions.biome_count;
    if (count == 1 || source->definitions.world) return true;
    if (count == 0)
        cli_fail("%s has no biome", source->name);
    else
        cli_fail("%s has %lu biomes and no world; choose one, as in --biome %s", source->name, count,
                 source->biomes[0].id);
    cli_close_source(source);
    return false;
}

void cli_close_source(cli_source *source) {
    bb_context_destroy(source->context);
    bb_context_destroy(source->builtins);
    bb_definitions_destroy(source->file);
    free(source->biomes);
    free(source->zones);
}
