#include "cli/hints.h"
#include "cli/report.h"

#include <limits.h>
#include <stdio.h>

/* The share of ground without a leading layer above which a biome looks muddy. */
#define MUDDY_SHARE 0.5f

typedef struct findings {
    uint32_t warnings;
    bool has_failed;
} findings;

/* SURVEY_SIZE is the vertices a side that are measured, unless the options say otherwise. */
enum { SURVEY_SIZE = 257, MAX_SURVEY_SIZE = 16385, BLOCK_SIDE = 32, BLOCK_SIZE = BLOCK_SIDE * BLOCK_SIDE };

/* Counts of vertices. */
typedef struct survey {
    double wins[BB_MAX_DEFINITIONS];   /* Where each biome, by its owner_index, has the greatest share. */
    double layer_wins[BB_LAYER_COUNT]; /* Where each layer of a single biome has the greatest weight. */
    double wet, total;
} survey;

/* Many wavelengths of a noise. */
static bb_grid area_for(double frequency) {
    return (bb_grid){
        .count_x = SURVEY_SIZE, .count_z = SURVEY_SIZE, .step = frequency > 1e-7 ? 0.1 / frequency : 1e6};
}

static bb_grid default_world_area(const bb_world_def *world) {
    return area_for(
        BB_MIN(world->continent.frequency, BB_MIN(world->temperature.frequency, world->moisture.frequency)));
}

static size_t strongest_of(const float weights[BB_LAYER_COUNT]) {
    size_t best = 0;
    for (size_t i = 1; i < BB_LAYER_COUNT; i++)
        if (weights[i] > weights[best]) best = i;
    return best;
}

static bb_result survey_area(const bb_context *context, const bb_grid *area, bool counts_layers,
                             survey *counts, bb_error *error) {
    uint16_t biomes[BLOCK_SIZE][4];
    float depths[BLOCK_SIZE], weights[BLOCK_SIZE][BB_LAYER_COUNT];
    const bb_streams streams = {.capacity = BLOCK_SIZE,
                                .weights = {.data = counts_layers ? weights : NULL},
                                .biome_indices = {.data = biomes, .format = BB_FORMAT_UINT16},
                                .water_depths = {.data = depths}};
    for (int64_t z = 0; z < area->count_z; z += BLOCK_SIDE)
        for (int64_t x = 0; x < area->count_x; x += BLOCK_SIDE) {
            const bb_grid block = {.first_x = area->first_x + x,
                                   .first_z = area->first_z + z,
                                   .step = area->step,
                                   .count_x = (uint32_t)BB_MIN(area->count_x - x, BLOCK_SIDE),
                                   .count_z = (uint32_t)BB_MIN(area->count_z - z, BLOCK_SIDE)};
            const bb_result result = bb_fill_grid(context, &block, &streams, error);
            if (result != BB_OK) return result;
            for (uint32_t i = 0; i < block.count_x * block.count_z; i++) {
                counts->wins[biomes[i][0]]++;
                if (counts_layers) counts->layer_wins[strongest_of(weights[i])]++;
                counts->wet += depths[i] > 0;
                counts->total++;
            }
        }
    return BB_OK;
}

/* Each layer's share of the ground after the rules, on the biome's own heights. */
static bb_result survey_rules(uint64_t seed, const bb_biome_def *biome, const bb_grid *area,
                              float wins[BB_LAYER_COUNT], bb_error *error) {
    const bb_grid grid = area ? *area : area_for(biome->noise.frequency);
    bb_context *alone = NULL;
    survey counts = {0};
    bb_result result = bb_context_create(&(bb_context_desc){.seed = seed}, &alone, error);
    if (result == BB_OK) result = bb_set_active_biome(alone, biome, error);
    if (result == BB_OK) result = survey_area(alone, &grid, true, &counts, error);
    bb_context_destroy(alone);
    for (size_t i = 0; result == BB_OK && i < BB_LAYER_COUNT; i++)
        wins[i] = (float)(counts.layer_wins[i] / counts.total);
    return result;
}

static bool has_rules(const bb_biome_def *biome) {
    for (size_t i = 0; i < BB_LAYER_COUNT; i++)
        if (biome->layers[i].slope_rule.mode || biome->layers[i].height_rule.mode) return true;
    return false;
}

static void check_world(const cli_source *source, const bb_grid *area, findings *found) {
    const bb_world_def *world = source->definitions.world;
    const bb_grid grid = area ? *area : default_world_area(world);
    survey counts = {0};
    bb_error error;
    if (survey_area(source->context, &grid, false, &counts, &error) != BB_OK) {
        found->has_failed = !cli_fail("%s: %s", source->name, error.message);
        return;
    }
    printf("  world %s\n    %-27s  %9s\n", world->id, "biome", "strongest");
    bb_material material;
    for (uint32_t i = 0; bb_get_material(source->context, i, &material, NULL) == BB_OK; i++) {
        if (material.layer > 0 || material.flags & BB_MATERIAL_ZONE) continue;
        printf("    %-27s  %8.1f%%\n", material.owner_id,
               100 * counts.wins[material.owner_index] / counts.total);
        if (area || counts.wins[material.owner_index] > 0) continue;
        found->warnings++;
        cli_warn("%s: biome \"%s\" was found nowhere in the world", source->name, material.owner_id);
    }
    if (world->has_sea) printf("    %.1f%% of the ground is under water\n", 100 * counts.wet / counts.total);
}

static void check_biome(const cli_source *source, const bb_biome_def *biome, const bb_grid *area,
                        findings *found) {
    bb_coverage coverage;
    float ruled_wins[BB_LAYER_COUNT] = {0};
    bb_error error;
    const bool is_ruled = has_rules(biome);
    if (bb_measure_coverage(source->context, biome, area, &coverage, &error) != BB_OK ||
        (is_ruled && survey_rules(bb_get_seed(source->context), biome, area, ruled_wins, &error) != BB_OK)) {
        found->has_failed = !cli_fail("%s: %s", source->name, error.message);
        return;
    }
    printf("  biome %s\n    %-5s  %-20s  %9s  %11s%s\n", biome->id, "layer", "texture", "strongest",
           "mean weight", is_ruled ? "  strongest after rules" : "");
    for (int i = 0; i < BB_LAYER_COUNT; i++) {
        printf("    %-5d  %-20s  %8.1f%%  %10.1f%%", i, biome->layers[i].texture_id, 100.0 * coverage.wins[i],
               100.0 * coverage.mean_weight[i]);
        if (is_ruled) printf("  %20.1f%%", 100.0 * ruled_wins[i]);
        putchar('\n');
    }
    cli_hint_at_biome(biome, is_ruled && !area ? ruled_wins : NULL);
    if (coverage.muddy <= MUDDY_SHARE) return;
    found->warnings++;
    cli_warn("%s: biome \"%s\" is muddy: on %.0f%% of the ground no layer has half of the weight; raise one "
             "layer's coverage and lower the others'",
             source->name, biome->id, 100.0 * coverage.muddy);
}

static void check_textures(const cli_source *source, findings *found) {
    bb_texture texture;
    bb_error error;
    for (uint32_t i = 0; bb_get_texture(source->context, i, &texture, NULL) == BB_OK; i++) {
        if (bb_check_texture(texture.id, texture.path, source->asset_root, &error) == BB_OK) continue;
        found->warnings++;
        cli_warn("%s: missing texture: %s", source->name, error.message);
    }
}

static void check_rivers(const cli_arguments *arguments, cli_source *source, findings *found) {
    uint32_t river_count, lake_count;
    if (!cli_add_rivers(arguments, NULL, source)) {
        found->has_failed = true;
        return;
    }
    bb_get_rivers(bb_get_water(source->context), &river_count);
    bb_get_lakes(bb_get_water(source->context), &lake_count);
    printf("  rivers: %lu, lakes: %lu\n", (unsigned long)river_count, (unsigned long)lake_count);
}

static void check_source(const cli_arguments *arguments, const char *name, const bb_grid *area,
                         findings *found) {
    cli_source source;
    if (!cli_open_source(arguments, name, &source)) {
        found->has_failed = true;
        return;
    }
    printf("%s: valid\n", name);
    const bb_definitions *definitions = &source.definitions;
    if (definitions->world) check_world(&source, area, found);
    for (uint32_t i = 0; i < definitions->biome_count; i++)
        check_biome(&source, &definitions->biomes[i], area, found);
    for (uint32_t i = 0; i < definitions->zone_count; i++) printf("  zone %s\n", definitions->zones[i].id);
    if (definitions->stamp_count + definitions->spline_count > 0)
        printf("  stamps: %lu, splines: %lu\n", (unsigned long)definitions->stamp_count,
               (unsigned long)definitions->spline_count);
    if (definitions->rivers) check_rivers(arguments, &source, found);
    cli_hint_at_layout(&source);
    check_textures(&source, found);
    if (definitions->biome_count + definitions->zone_count == 0) {
        found->warnings++;
        cli_warn("%s: it has no biome and no zone", name);
    }
    cli_close_source(&source);
}

static bool run(const cli_arguments *arguments) {
    const bb_grid area = cli_area(arguments, SURVEY_SIZE);
    if (area.count_x > MAX_SURVEY_SIZE || area.count_z > MAX_SURVEY_SIZE)
        cli_usage_error(arguments, "--size must be at most %d here; a longer --step covers more ground",
                        MAX_SURVEY_SIZE);
    findings found = {0};
    for (int i = 0; i < arguments->operand_count; i++)
        check_source(arguments, arguments->operands[i], cli_has_area(arguments) ? &area : NULL, &found);
    return !found.has_failed && !(found.warnings > 0 && cli_text(arguments, "strict"));
}

static const cli_option options[] = {
    {.name = "strict", .help = "Fail on a warning too"},
    {0},
};

const cli_command cli_check = {
    .name = "check",
    .operands = "SOURCE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Validate sources, and print each layer's share of the ground",
    .examples = "  biomeblend check meadow.json\n"
                "  biomeblend check --strict --assets public biomes/*.json\n",
    .options = {options, cli_area_options, cli_source_options},
    .run = run,
};
