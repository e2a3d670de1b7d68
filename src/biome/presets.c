#include "biome/presets.h"

#include "base/compiler.h"
#include "base/error.h"

#include <string.h>

#define PATCHES(kind, cycles, octave_count)                                                                  \
    .noise = {                                                                                               \
        .algorithm = BB_NOISE_##kind, .frequency = (cycles), .octaves = (octave_count), .height_scale = 1}
#define VARIANT(id, cycles) .variant = {.texture_id = (id), .frequency = (cycles)}
#define RELIEF(kind, cycles, octave_count, height, power, warp)                                              \
    .noise = {.algorithm = BB_NOISE_##kind,                                                                  \
              .frequency = (cycles),                                                                         \
              .octaves = (octave_count),                                                                     \
              .height_scale = (height),                                                                      \
              .exponent = (power),                                                                           \
              .warp_strength = (warp)}
#define LAYER(id, r, g, b, bias) .texture_id = (id), .tint = {r, g, b}, .coverage = (bias)
#define FORCED(rule, from, to, across)                                                                       \
    .rule = {.mode = BB_RULE_FORCE, .min = (from), .max = (to), .fade = (across)}
#define ONLY(rule, from, to, across)                                                                         \
    .rule = {.mode = BB_RULE_RESTRICT, .min = (from), .max = (to), .fade = (across)}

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

    /* These exist for the built-in world. */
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

bool bb_is_builtin(bool is_zone, const char *id) {
    for (uint32_t i = 0; i < (is_zone ? bb_builtin_zone_count : bb_builtin_biome_count); i++)
        if (strcmp(id, is_zone ? bb_builtin_zones[i].id : bb_builtin_biomes[i].id) == 0) return true;
    return false;
}

void bb_advise_builtins(bb_error *error) {
    if (error) bb_error_set(error, error->code, "%s; call bb_register_builtin_biomes first", error->message);
}
