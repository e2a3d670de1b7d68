#include "base/error.h"
#include "fuzz/calls.h"

static bb_result register_builtins(script *in, bb_context *context) {
    return take_choice(in, 4) == 3 ? bb_register_builtin_biomes(context, &test_error)
                                   : bb_register_builtin_blocks(context, &test_error);
}

static bb_result load_preset(script *in, bb_context *context) {
    return bb_load_preset(context, take_id(in, take_choice(in, 2) ? WORLD_ID : BIOME_ID), &test_error);
}

/* A definition that a getter gave holds strings of the very state that the edit replaces. */
static bb_result set_biome(script *in, bb_context *context) {
    bb_biome_def biome = {0};
    if (take_choice(in, 2))
        take_struct(in, BB_STRUCT_BIOME, &biome);
    else if (succeeded(bb_get_world_biome(context, take_id(in, BIOME_ID), &biome, &test_error)))
        take_struct(in, BB_STRUCT_LAYER, &biome.layers[take_choice(in, BB_LAYER_COUNT)]);
    switch (take_choice(in, 3)) {
    case 0: return bb_set_active_biome(context, &biome, &test_error);
    case 1: return bb_set_world_biome(context, &biome, &test_error);
    default: return bb_register_biome(context, &biome, &test_error);
    }
}

static bb_result register_zone(script *in, bb_context *context) {
    bb_zone_def zone = {0};
    take_struct(in, BB_STRUCT_ZONE, &zone);
    return bb_register_zone(context, &zone, &test_error);
}

static bb_result register_texture(script *in, bb_context *context) {
    const char *id = take_id(in, TEXTURE_ID);
    return bb_register_texture(context, id, take_id(in, PATH_ID), NULL, &test_error);
}

static bb_result set_tiers(script *in, bb_context *context) {
    bb_tier tiers[3] = {0};
    const uint32_t count = take_choice(in, BB_COUNT_OF(tiers) + 1);
    for (uint32_t i = 0; i < count; i++) {
        tiers[i].biome_id = take_id(in, BIOME_ID);
        tiers[i].first_level = (int32_t)take_choice(in, 256) - 128;
        tiers[i].last_level = tiers[i].first_level + (int32_t)take_choice(in, 16) - 1;
    }
    return bb_set_tiers(context, tiers, count, &test_error);
}

static void place_in_stripes(void *user, const double *x, const double *z, uint32_t count, uint16_t *values) {
    (void)user;
    for (uint32_t i = 0; i < count; i++) values[i] = x[i] > z[i] ? BB_BY_CLIMATE : x[i] > 0;
}

static bb_biome_map take_map(script *in, uint16_t cells[16]) {
    const uint32_t kind = take_choice(in, 3);
    if (kind < 2) return (bb_biome_map){.callback = kind == 1 ? place_in_stripes : NULL};
    bb_biome_map map = {.cells = cells, .origin_x = take_number(in, -1e9, 1e9, 30)};
    map.origin_z = take_number(in, -1e9, 1e9, 30);
    map.cell_size = take_number(in, 1e-3, 1e6, 20);
    map.count_x = take_choice(in, 5);
    map.count_z = take_choice(in, 5);
    for (size_t i = 0; i < map.count_x * map.count_z; i++) cells[i] = (uint16_t)(take_choice(in, 5) - 1);
    return map;
}

static bb_result set_world(script *in, bb_context *context) {
    bb_world_def world = {0};
    uint16_t cells[16];
    bb_biome_map map = take_map(in, cells);
    if (take_choice(in, 2))
        take_struct(in, BB_STRUCT_WORLD, &world);
    else if (succeeded(bb_get_active_world(context, &world, take_choice(in, 2) ? &map : NULL, &test_error)))
        world.blend_width = (float)take_number(in, 2, 1e5, 16);
    return take_choice(in, 2) ? bb_register_world(context, &world, &test_error)
                              : bb_set_active_world(context, &world, &map, &test_error);
}

static bb_result add_stamp(script *in, bb_context *context) {
    bb_stamp stamp = {0};
    take_struct(in, BB_STRUCT_STAMP, &stamp);
    return bb_add_stamp(context, &stamp, NULL, NULL, &test_error);
}

static bb_result add_spline(script *in, bb_context *context) {
    bb_spline spline = {0};
    take_struct(in, BB_STRUCT_SPLINE, &spline);
    return bb_add_spline(context, &spline, NULL, NULL, &test_error);
}

static bb_result add_raster(script *in, bb_context *context) {
    float values[16];
    bb_raster raster = {.values = values, .mode = take_choice(in, 4)};
    const bool paints = raster.mode == BB_RASTER_PAINT;
    raster.zone = paints ? take_id(in, ZONE_ID) : NULL;
    raster.origin_x = take_number(in, -1e9, 1e9, 30);
    raster.origin_z = take_number(in, -1e9, 1e9, 30);
    raster.cell_size = take_number(in, 1e-3, 1e6, 8);
    raster.fade = (float)take_number(in, 0, 1e6, 8);
    raster.count_x = take_choice(in, 5);
    raster.count_z = take_choice(in, 5);
    for (size_t i = 0; i < raster.count_x * raster.count_z; i++)
        values[i] = (float)(paints ? take_number(in, 0, 1, 1) : take_number(in, -1e6, 1e6, 30));
    return bb_add_raster(context, &raster, NULL, NULL, &test_error);
}

static bb_result remove_stamp(script *in, bb_context *context) {
    return bb_remove_stamp(context, take_choice(in, 8), NULL, &test_error);
}

static bb_result set_water(script *in, bb_context *context) {
    const char *bed_zone = take_id(in, ZONE_ID);
    if (take_choice(in, 4) == 3) return bb_set_water(context, NULL, bed_zone, &test_error);
    const bb_grid region = take_grid(in);
    bb_water_desc desc;
    bb_water_defaults(region.step, &desc);
    desc.edge_fade = (float)take_number(in, 0, 1e9, 8);
    desc.evaporation = (float)take_number(in, 0, 1e6, 2);
    desc.walker.min_length = 0;
    desc.walker.guidance = (float)take_number(in, 0, 100, 1.5);
    desc.channel.rim_cut = (float)take_number(in, 0, 1e6, 1);
    desc.erosion.steps = take_choice(in, 3);
    desc.erosion.strength = (float)take_number(in, 0, 1e6, 0.01);
    desc.erosion.uplift = (float)take_number(in, 0, 1000, 1);
    bb_water *water = NULL;
    BB_TRY(bb_compute_water(context, &region, &desc, NULL, &water, &test_error));
    const bb_result result = bb_set_water(context, water, bed_zone, &test_error);
    bb_water_destroy(water);
    return result;
}

static bb_result register_block(script *in, bb_context *context) {
    bb_block_def block = {.name = take_id(in, TEXTURE_ID)};
    block.id = take_choice(in, 256);
    block.id += take_choice(in, 2) * 200;
    block.opacity = take_choice(in, BB_OPACITY_COUNT + 1);
    return bb_register_block(context, &block, &test_error);
}

static bb_result register_column(script *in, bb_context *context) {
    bb_column_def column = {.texture_id = take_id(in, TEXTURE_ID)};
    column.surface = take_choice(in, 20);
    column.soil = take_choice(in, 20);
    column.soil_depth = take_choice(in, 256) * 4;
    return bb_register_column(context, &column, &test_error);
}

bb_result take_edit(script *in, bb_context *context) {
    static bb_result (*const edits[])(script *, bb_context *) = {
        load_preset, set_biome,      register_zone,   register_texture, set_tiers,
        set_world,   add_stamp,      add_spline,      add_raster,       remove_stamp,
        set_water,   register_block, register_column, register_builtins};
    return edits[take_choice(in, BB_COUNT_OF(edits))](in, context);
}
