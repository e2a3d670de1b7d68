#include "cli/source.h"

#include "base/spelling.h"
#include "cli/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const cli_option cli_source_options[] = {
    {.name = "biome", .value = "ID", .help = "Take only this biome of a file or a world"},
    {.name = "assets", .value = "DIR", .help = "Where texture paths start (default: the file's folder)"},
    {0},
};

const cli_option cli_rivers_options[] = {
    {.name = "rivers", .help = "Carve rivers around the area, if the source has none of its own"},
    {0},
};

/* The zone that bb_set_water lays under water. */
#define BED_ZONE "river-bed"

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

/* Adds a built-in biome, unless the source has one of that id. False if it is nowhere. */
static bool need_biome(cli_source *source, const char *id) {
    uint32_t *count = &source->definitions.biome_count;
    if (find_biome(&source->definitions, id)) return true;
    if (bb_get_biome(source->builtins, id, &source->biomes[*count], NULL) != BB_OK) return false;
    ++*count;
    return true;
}

static void offer_builtin_biomes(const cli_source *source, bb_speller *speller) {
    for (uint32_t i = 0; i < bb_get_biome_count(source->builtins); i++)
        bb_speller_offer(speller, bb_get_biome_id(source->builtins, i));
}

/* The core would list only the biomes that the world has named so far. */
static bool refuse_biome(const cli_source *source, const bb_definitions *file, uint32_t entry) {
    bb_speller speller = {.typed = file->world->biomes[entry].biome_id};
    for (uint32_t i = 0; i < file->biome_count; i++) bb_speller_offer(&speller, file->biomes[i].id);
    offer_builtin_biomes(source, &speller);
    return cli_fail("%s: world: biomes[%lu].biomeId: unknown biome \"%s\", which must be built in or in this "
                    "file's \"biomes\"; %s",
                    source->name, (unsigned long)entry, speller.typed, bb_speller_advice(&speller));
}

/* The same for a zone. `id` may be NULL, and one that is nowhere is left for the core to report. */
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
        if (!need_biome(source, given.world->biomes[i].biome_id)) return refuse_biome(source, &given, i);
    for (uint32_t i = 0; i < given.stamp_count; i++) need_zone(source, given.stamps[i].zone);
    for (uint32_t i = 0; i < given.spline_count; i++) need_zone(source, given.splines[i].zone);
    if (given.rivers) need_zone(source, BED_ZONE);
    return true;
}

/* For a name that has no extension and no folder. */
static bool refuse_name(const cli_source *source) {
    char path[256];
    (void)snprintf(path, sizeof path, "%s.json", source->name);
    bb_definitions *file = NULL;
    const bool is_file = bb_load_definitions(path, NULL, &file, NULL) != BB_ERROR_FILE;
    bb_definitions_destroy(file);
    bb_speller speller = {.typed = source->name};
    for (uint32_t i = 0; i < bb_get_world_count(source->builtins); i++)
        bb_speller_offer(&speller, bb_get_world_id(source->builtins, i));
    offer_builtin_biomes(source, &speller);
    if (is_file) return cli_fail("%s is not a built-in id; did you mean %s?", source->name, path);
    return cli_fail("%s is no readable file, and no id that `biomeblend presets` lists; %s", source->name,
                    bb_speller_advice(&speller));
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
    if (result == BB_ERROR_FILE && !strpbrk(source->name, "./\\")) return refuse_name(source);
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
    if (source->definitions.seed && !cli_text(arguments, "seed")) seed = *source->definitions.seed;
    const char *biome = cli_text(arguments, "biome"), *zone = cli_text(arguments, "zone"),
               *assets = cli_text(arguments, "assets");
    need_zone(source, zone);
    if (biome && !keep_one_biome(source, biome, zone != NULL)) return false;
    source->asset_root = assets ? assets : source->definitions.folder;

    bb_error error;
    if (!cli_ok(bb_context_create(&(bb_context_desc){.seed = seed}, &source->context, &error), &error))
        return false;
    bb_definitions dry = source->definitions;
    dry.rivers = NULL;
    return bb_apply_definitions(source->context, &dry, &error) == BB_OK ||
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

/* Rivers in the area then have land upstream of it, and do not fade out at its edge. */
static bb_rivers_def rivers_around(const bb_grid *area) {
    const bb_area extent = cli_extent_of(area);
    const double cell_size = BB_MAX(area->step, 4), margin = 256 * cell_size;
    return (bb_rivers_def){.center_x = (extent.min_x + extent.max_x) / 2,
                           .center_z = (extent.min_z + extent.max_z) / 2,
                           .size =
                               BB_MAX(extent.max_x - extent.min_x, extent.max_z - extent.min_z) + 2 * margin,
                           .cell_size = cell_size};
}

bool cli_add_rivers(const cli_arguments *arguments, const bb_grid *area, cli_source *source) {
    const bb_rivers_def *own = source->definitions.rivers;
    if (!own && !cli_text(arguments, "rivers")) return true;
    const bb_rivers_def rivers = own ? *own : rivers_around(area);
    bb_error error;
    return bb_apply_definitions(source->context, &(bb_definitions){.rivers = &rivers}, &error) == BB_OK ||
           cli_fail("%s: %s", own ? source->name : "the area is too large for --rivers", error.message);
}

void cli_tell_export(const cli_arguments *arguments, const cli_source *source, const bb_grid *area) {
    const bb_area extent = cli_extent_of(area);
    const bool has_seed = cli_text(arguments, "seed") || (source->file && source->file->seed);
    const bool lacks_rivers = source->definitions.world && !bb_get_water(source->context);
    cli_tell("Wrote %s: x %.10g to %.10g, z %.10g to %.10g, seed %llu%s%s", cli_text(arguments, "output"),
             extent.min_x, extent.max_x, extent.min_z, extent.max_z,
             (unsigned long long)bb_get_seed(source->context),
             has_seed ? "" : " (the viewer opens on --seed 42)", lacks_rivers ? ", without --rivers" : "");
}

void cli_close_source(cli_source *source) {
    bb_context_destroy(source->context);
    bb_context_destroy(source->builtins);
    bb_definitions_destroy(source->file);
    free(source->biomes);
    free(source->zones);
    *source = (cli_source){0};
}
