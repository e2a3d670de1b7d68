#include "world/presets.h"

#include "biome/preset_macros.h"

#define FORCED(rule, from, to, across)                                                                       \
    .rule = {.mode = BB_RULE_FORCE, .min = (from), .max = (to), .fade = (across)}
#define ONLY(rule, from, to, across)                                                                         \
    .rule = {.mode = BB_RULE_RESTRICT, .min = (from), .max = (to), .fade = (across)}

/* clang-format off */
const bb_biome_def bb_continent_biomes[] = {
    {.id = "deep-sea", .name = "Deep Sea", .base_height = -52, RELIEF(RIDGED, 0.004f, 4, 34, 1.4f, 0), .layers = {
        {LAYER("seabed_1", 0.42f, 0.46f, 0.46f, 0.65f), PATCHES(FBM, 0.008f, 4)},
        {LAYER("rock_2", 0.3f, 0.34f, 0.36f, 0.15f), PATCHES(FBM, 0.015f, 4)},
        {LAYER("sand_1", 0.55f, 0.55f, 0.48f, 0.05f), PATCHES(FBM, 0.011f, 3)},
        {LAYER("moss_1", 0.14f, 0.28f, 0.2f, -0.1f), PATCHES(BILLOW, 0.03f, 3)}}},

    {.id = "shallow-sea", .name = "Shallow Sea", .base_height = -13, RELIEF(FBM, 0.009f, 4, 11, 1, 0), .layers = {
        {LAYER("seabed_1", 0.9f, 0.84f, 0.66f, 0.6f), PATCHES(FBM, 0.012f, 4)},
        {LAYER("sand_1", 0.95f, 0.86f, 0.62f, 0.25f), PATCHES(FBM, 0.01f, 3)},
        {LAYER("moss_1", 0.2f, 0.4f, 0.2f, 0.05f), PATCHES(BILLOW, 0.03f, 4)},
        {LAYER("rock_2", 0.45f, 0.46f, 0.42f, -0.08f), PATCHES(FBM, 0.04f, 3)}}},

    {.id = "beach", .name = "Beach", .base_height = -0.8f, RELIEF(FBM, 0.012f, 3, 3.6f, 1, 0), .layers = {
        {LAYER("sand_1", 1.0f, 0.9f, 0.68f, 0.8f), PATCHES(FBM, 0.01f, 3)},
        {LAYER("dry_grass_1", 0.7f, 0.72f, 0.38f, 0.3f), PATCHES(BILLOW, 0.04f, 4), ONLY(height_rule, 1.8f, 1e6f, 0.8f)},
        {LAYER("gravel_1", 0.75f, 0.7f, 0.62f, 0), PATCHES(FBM, 0.03f, 4)},
        {LAYER("sand_1", 0.72f, 0.6f, 0.42f, -1), PATCHES(FBM, 0.05f, 2), FORCED(height_rule, -1e6f, 0.15f, 0.45f)}}},

    {.id = "snowy-mountains", .name = "Snowy Mountains", .base_height = 10,
     .noise = {.algorithm = BB_NOISE_RIDGED, .frequency = 0.0022f, .octaves = 7, .gain = 0.46f,
               .height_scale = 330, .exponent = 3.2f, .warp_strength = 0.25f}, .layers = {
        {LAYER("grass_1", 0.34f, 0.5f, 0.22f, 0.6f), PATCHES(FBM, 0.012f, 4), ONLY(height_rule, -1e6f, 55, 40)},
        {LAYER("gravel_1", 0.56f, 0.53f, 0.48f, 0.2f), PATCHES(FBM, 0.02f, 4)},
        {LAYER("rock_1", 0.48f, 0.46f, 0.45f, 0.1f), PATCHES(FBM, 0.03f, 4), FORCED(slope_rule, 44, 90, 16), .scale = 12},
        {LAYER("snow_1", 0.95f, 0.97f, 1.0f, -1), PATCHES(FBM, 0.025f, 4), FORCED(height_rule, 112, 1e6f, 50),
         FORCED(slope_rule, 0, 52, 20)}}},
};

#define NICHE(id, cold, hot, dry, wet, low, high)                                                            \
    {.biome_id = (id), .min_temperature = (cold), .max_temperature = (hot), .min_moisture = (dry),           \
     .max_moisture = (wet), .min_continent = (low), .max_continent = (high)}

static const bb_world_biome continent_niches[] = {
    /*                       temperature    moisture       continent */
    NICHE("deep-sea",        -1,     1,     -1,     1,     -1,     -0.34f),
    NICHE("shallow-sea",     -1,     1,     -1,     1,     -0.34f, -0.19f),
    NICHE("beach",           -1,     1,     -1,     1,     -0.19f, -0.11f),
    NICHE("grassland",       -1,     1,     -1,     1,     -0.11f, 1),
    NICHE("forest",          -1,     1,     0.1f,   1,     -0.04f, 1),
    NICHE("desert",          0.08f,  1,     -1,     -0.04f, -0.06f, 1),
    NICHE("snowy-mountains", -1,     0.02f, -1,     1,     0.2f,   1),
};
/* clang-format on */

const uint32_t bb_continent_biome_count = BB_COUNT_OF(bb_continent_biomes);

const bb_world_def bb_continent = {
    .id = "continent",
    .name = "Continent",
    .biomes = continent_niches,
    .biome_count = BB_COUNT_OF(continent_niches),
    .blend_width = 96,
    .border_roughness = 0.35f,
    .has_sea = 1,
    .temperature = {.frequency = 0.0006f, .octaves = 3, .height_scale = 1},
    .moisture = {.frequency = 0.0009f, .octaves = 3, .height_scale = 1},
    .continent = {.frequency = 0.00028f, .octaves = 5, .height_scale = 1},
};
