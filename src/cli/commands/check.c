#include "cli/report.h"
#include "cli/source.h"

#include <limits.h>
#include <stdio.h>

/* The share of ground without a leading layer above which a biome looks muddy. */
#define MUDDY_SHARE 0.5f

typedef struct findings {
    uint32_t warnings;
    bool has_failed;
} findings;

static void check_biome(const cli_source *source, const bb_biome_def *biome, const bb_grid *area,
                        findings *found) {
    bb_coverage coverage;
    bb_error error;
    if (bb_measure_coverage(source->context, biome, area, &coverage, &error) != BB_OK) {
        found->has_failed = !cli_fail("%s: %s", source->name, error.message);
        return;
    }
    printf("  biome %s\n    %-5s  %-20s  %9s  %11s\n", biome->id, "layer", "texture", "strongest",
           "mean weight");
    for (int i = 0; i < BB_LAYER_COUNT; i++)
        printf("    %-5d  %-20s  %8.1f%%  %10.1f%%\n", i, biome->layers[i].texture_id,
               100.0 * coverage.wins[i], 100.0 * coverage.mean_weight[i]);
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

static void check_source(const cli_arguments *arguments, const char *name, const bb_grid *area,
                         findings *found) {
    cli_source source;
    if (!cli_open_source(arguments, name, &source)) {
        found->has_failed = true;
        return;
    }
    printf("%s: valid\n", name);
    const bb_definitions *definitions = &source.definitions;
    for (uint32_t i = 0; i < definitions->biome_count; i++)
        check_biome(&source, &definitions->biomes[i], area, found);
    for (uint32_t i = 0; i < definitions->zone_count; i++) printf("  zone %s\n", definitions->zones[i].id);
    check_textures(&source, found);
    if (definitions->biome_count + definitions->zone_count == 0) {
        found->warnings++;
        cli_warn("%s: it defines nothing", name);
    }
    cli_close_source(&source);
}

static bool run(const cli_arguments *arguments) {
    const bb_grid area = cli_area(arguments, 513);
    const bool has_area =
        cli_text(arguments, "first") || cli_text(arguments, "size") || cli_text(arguments, "step");
    findings found = {0};
    for (int i = 0; i < arguments->operand_count; i++)
        check_source(arguments, arguments->operands[i], has_area ? &area : NULL, &found);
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
