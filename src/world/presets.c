#include "world/presets.h"

#include "base/compiler.h"

/* clang-format off */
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
