#include "golden.h"

#define NICHE(id, low, high)                                                                                 \
    {                                                                                                        \
        .biome_id = (id), .min_temperature = (low), .max_temperature = (high), .min_moisture = (high),       \
        .max_moisture = 1                                                                                    \
    }

/* Three variations on grassland. */
static bb_context *small_world(uint32_t isa) {
    static const char *const ids[] = {"low", "middle", "high"};
    static const bb_world_biome niches[] = {NICHE("low", -1, -0.1f), NICHE("middle", 0, 0),
                                            NICHE("high", 0.1f, 0.2f)};
    bb_context *context = golden_context(21, isa);
    bb_biome_def biome;
    golden_check(bb_get_biome(context, "grassland", &biome, &golden_error));
    for (int i = 0; i < 3; i++) {
        biome.id = ids[i];
        biome.base_height = (float)(12 * i - 10);
        if (i == 1)
            biome.layers[1].slope_rule =
                (bb_rule_def){.mode = BB_RULE_FORCE, .min = 30, .max = 90, .fade = 15};
        if (i == 2)
            biome.layers[0].height_rule = (bb_rule_def){.mode = BB_RULE_RESTRICT, .max = 15, .fade = 6};
        golden_check(bb_register_biome(context, &biome, &golden_error));
    }
    golden_check(bb_register_zone(context, &(bb_zone_def){.id = "lane", .layers = {{"lane", .tint = {0.5f}}}},
                                  &golden_error));
    const bb_world_def world = {.id = "golden",
                                .biomes = niches,
                                .biome_count = 3,
                                .blend_width = 18,
                                .border_roughness = 0.4f,
                                .has_sea = 1,
                                .temperature.frequency = 0.03f};
    golden_check(bb_set_active_world(context, &world, NULL, &golden_error));
    return context;
}

static void blending(uint32_t isa, uint64_t *hash) {
    bb_context *context = small_world(isa);
    golden_add_fill(hash, context,
                    &(bb_grid){.first_x = 9000000, .first_z = -5, .count_x = 13, .count_z = 11, .step = 100});
    golden_add_mesh(hash, context,
                    &(bb_chunk){.grid = {.first_x = -16, .count_x = 33, .count_z = 33, .step = 2},
                                .neighbour_levels = {0, 1}});
    bb_context_destroy(context);
}

static void stamps(uint32_t isa, uint64_t *hash) {
    static const bb_spline_point bends[] = {
        {.x = -5, .z = 3}, {.x = 14, .z = 9, .height = 1}, {.x = 20, .z = 40}};
    static const float values[] = {0, 1, 0.25f, 0.5f, 0, 0.75f};
    bb_context *context = small_world(isa);
    golden_check(bb_add_spline(
        context,
        &(bb_spline){
            .points = bends, .point_count = 3, .zone = "lane", .width = 3, .fade = 4, .leveling = 0.9f},
        NULL, NULL, &golden_error));
    golden_check(bb_add_stamp(context,
                              &(bb_stamp){.shape = BB_SHAPE_ROUND,
                                          .center_z = 25,
                                          .size_x = 20,
                                          .size_z = 7,
                                          .angle = -37,
                                          .fade = 5,
                                          .leveling = 1,
                                          .height = 2},
                              NULL, NULL, &golden_error));
    for (uint32_t mode = 0; mode < 3; mode++)
        golden_check(bb_add_raster(context,
                                   &(bb_raster){.origin_x = 18,
                                                .origin_z = 9.0 * mode,
                                                .cell_size = 4.5,
                                                .values = values,
                                                .count_x = 3,
                                                .count_z = 2,
                                                .mode = mode,
                                                .fade = 3,
                                                .zone = mode == 2 ? "lane" : NULL},
                                   NULL, NULL, &golden_error));
    golden_add_fill(hash, context, &(bb_grid){.count_x = 33, .count_z = 33});
    bb_context_destroy(context);
}

static void add_prop(uint64_t *hash, const bb_prop *prop) {
    golden_add(hash, prop, offsetof(bb_prop, ground));
    golden_add(hash, &prop->ground.height, 5 * sizeof(float));
    golden_add(hash, prop->ground.biome_id, 3);
    golden_add(hash, prop->ground.texture_id, 6);
}

static void props(uint32_t isa, uint64_t *hash) {
    static bb_prop found[400];
    bb_context *context = small_world(isa);
    uint64_t count;
    golden_check(bb_scatter(context,
                            &(bb_scatter_desc){.area = {-40, -40, 40, 40},
                                               .spacing = 4.5,
                                               .density = 0.9f,
                                               .filter = {.max_slope = 40, .max_water_depth = 3}},
                            found, 400, &count, &golden_error));
    for (size_t i = 0; i < count; i++) add_prop(hash, &found[i]);
    bb_ray_hit hit;
    golden_check(
        bb_cast_ray(context, &(bb_ray){.origin = {1, 30, 2}, .direction = {3, -1, 2}}, &hit, &golden_error));
    golden_add(hash, &hit, offsetof(bb_ray_hit, ground));
    bb_context_destroy(context);
}

/* A game may save only a preset's id and a seed. */
static void presets(uint32_t isa, uint64_t *hash) {
    static const char *const ids[] = {"forest",   "desert",      "hollows", "verdant-deep",    "blocks",
                                      "deep-sea", "shallow-sea", "beach",   "snowy-mountains", "continent"};
    bb_context *context = golden_context(42, isa);
    for (size_t i = 0; i < sizeof ids / sizeof *ids; i++) {
        golden_check(bb_load_preset(context, ids[i], &golden_error));
        golden_add_fill(hash, context,
                        &(bb_grid){.first_x = -8, .first_z = -8, .count_x = 16, .count_z = 16, .step = 411});
    }
    bb_context_destroy(context);
}

const golden_case golden_worlds[] = {
    {"presets", 0x4ad68636ff4fa1b0u, presets},
    {"blending", 0xca9764d7097ab1dau, blending},
    {"stamps", 0xa076956337a89a79u, stamps},
    {"props", 0x0b394fce4bd027d3u, props},
    {0},
};
