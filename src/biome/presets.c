#include "biome/presets.h"

#include "biome/preset_macros.h"

/* clang-format off */
const bb_biome_def bb_builtin_biomes[] = {
    {.id = "grassland", .name = "Grassland", RELIEF(FBM, 0.01f, 6, 10, 0.6f, 0.3f), .layers = {
        {LAYER("grass_2", 0.42f, 0.78f, 0.28f, 0.65f), PATCHES(FBM, 0.008f, 5), VARIANT("grass_1", 0.3f)},
        {LAYER("rock_2", 0.62f, 0.58f, 0.5f, 0.15f), PATCHES(FBM, 0.016f, 4)},
        {LAYER("sand_1", 0.95f, 0.86f, 0.62f, 0.05f), PATCHES(FBM, 0.012f, 4)},
        {LAYER("grass_2", 0.8f, 0.74f, 0.42f, -0.1f), PATCHES(BILLOW, 0.03f, 3)}}},

    {.id = "forest", .name = "Forest", RELIEF(FBM, 0.005f, 6, 42, 1.1f, 0.35f), .layers = {
        {LAYER("grass_1", 0.29f, 0.48f, 0.17f, 0.56f), PATCHES(FBM, 0.01f, 5), VARIANT("moss_1", 0.08f)},
        {LAYER("dirt_1", 0.34f, 0.29f, 0.16f, 0.18f), PATCHES(FBM, 0.04f, 5)},
        {LAYER("moss_1", 0.52f, 0.66f, 0.15f, 0.2f), PATCHES(BILLOW, 0.02f, 4), .scale = 5},
        {LAYER("rock_1", 0.42f, 0.46f, 0.38f, 0.04f), PATCHES(FBM, 0.04f, 4), .scale = 7}}},

    {.id = "desert", .name = "Desert", RELIEF(RIDGED, 0.006f, 2, 20, 1.7f, 0.45f), .layers = {
        {LAYER("sand_1", 1.0f, 0.78f, 0.42f, 0.75f), PATCHES(FBM, 0.005f, 4), .scale = 8},
        {LAYER("dirt_1", 1.0f, 0.76f, 0.44f, 0.15f), PATCHES(FBM, 0.011f, 5), .scale = 5},
        {LAYER("rock_1", 0.9f, 0.54f, 0.27f, 0.08f), PATCHES(FBM, 0.017f, 5), .scale = 9},
        {LAYER("dry_grass_1", 0.9f, 0.78f, 0.44f, -0.06f), PATCHES(BILLOW, 0.04f, 3), .scale = 5}}},

    {.id = "hollows", .name = "Hollows", RELIEF(CALDERA, 0.007f, 5, 30, 1.2f, 0.25f), .layers = {
        {LAYER("rock_1", 0.72f, 0.47f, 0.22f, 0.72f), PATCHES(FBM, 0.07f, 4), VARIANT("rock_2", 0.07f), .scale = 8},
        {LAYER("sand_1", 1.0f, 0.8f, 0.5f, 0.3f), PATCHES(RIDGED, 0.016f, 1), .scale = 3},
        {LAYER("dry_grass_1", 1.0f, 0.64f, 0.24f, 0.24f), PATCHES(FBM, 0.034f, 4), .scale = 5},
        {LAYER("gravel_1", 0.78f, 0.56f, 0.34f, 0.1f), PATCHES(BILLOW, 0.028f, 4), .scale = 6}}},

    {.id = "verdant-deep", .name = "Verdant Deep", RELIEF(BILLOW, 0.006f, 5, 34, 1, 0.4f), .layers = {
        {LAYER("moss_1", 0.17f, 0.66f, 0.4f, 0.65f), PATCHES(FBM, 0.009f, 5), VARIANT("grass_1", 0.1f), .scale = 6},
        {LAYER("grass_2", 0.28f, 0.85f, 0.4f, 0.28f), PATCHES(BILLOW, 0.016f, 4), .scale = 6},
        {LAYER("rock_2", 0.26f, 0.4f, 0.44f, 0.1f), PATCHES(FBM, 0.02f, 4), .scale = 8},
        {LAYER("gravel_1", 0.02f, 0.36f, 1.0f, -0.11f), PATCHES(FBM, 0.19f, 3), .glow = 4}}},

    {.id = "blocks", .name = "Blocks", RELIEF(SIMPLEX, 1.0f / 64, 1, 24, 1, 0), .layers = {
        {LAYER("grass_1", 0.34f, 0.7f, 0.2f, 0.7f), PATCHES(FBM, 0.006f, 2)},
        {LAYER("grass_1", 0.2f, 0.52f, 0.18f, 0.25f), PATCHES(FBM, 0.01f, 2)},
        {LAYER("grass_2", 0.56f, 0.74f, 0.22f, 0.15f), PATCHES(FBM, 0.013f, 2)},
        {LAYER("grass_2", 0.7f, 0.7f, 0.3f, -0.1f), PATCHES(FBM, 0.03f, 2)}}},
};

const bb_zone_def bb_builtin_zones[] = {
    {.id = "road", .name = "Road", .layers = {
        {.texture_id = "stone_1", .tint = {0.74f, 0.7f, 0.64f}},
        {.texture_id = "dirt_1", .tint = {0.66f, 0.5f, 0.34f}}}},

    {.id = BB_BED_ZONE, .name = "River Bed", .layers = {
        {.texture_id = "gravel_1", .tint = {0.8f, 0.74f, 0.6f}},
        {.texture_id = "gravel_1", .tint = {0.66f, 0.64f, 0.58f}},
        {.texture_id = "sand_1", .tint = {0.7f, 0.6f, 0.43f}},
        {.texture_id = "gravel_1", .tint = {0.62f, 0.63f, 0.46f}}}},
};
/* clang-format on */

const uint32_t bb_builtin_biome_count = BB_COUNT_OF(bb_builtin_biomes);
const uint32_t bb_builtin_zone_count = BB_COUNT_OF(bb_builtin_zones);
