/* Checking a request for maps, and deciding its channels and tiles. */
#include "io/export/map_plan.h"

#include "base/error.h"

#include <biomeblend/biomeblend.h>
#include <string.h>

enum { ALL_KINDS = 127, LARGEST_DEFAULT_TILE = 4097, BYTES_BESIDE_WEIGHTS = 10 };
#define DEFAULT_TILE_BYTES (UINT64_C(1) << 30)

static void run_in_turn(void *user, bb_job *job, void *data, uint32_t count) {
    (void)user;
    for (uint32_t i = 0; i < count; i++) job(data, i);
}

static bb_result resolve_desc(bb_maps_desc *desc, bool has_water, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_zero(&desc->reserved_pointer, sizeof(void *), "desc", error));
    BB_TRY(BB_CHECK_RESERVED(&desc->jobs, "jobs", error));
    if (!desc->jobs.run) desc->jobs.run = run_in_turn;
    if (desc->kinds == 0) desc->kinds = has_water ? ALL_KINDS : ALL_KINDS & ~BB_MAPS_WATER;
    if (desc->part_count == 0) desc->part_count = 1;
    if (desc->grid.step == 0) desc->grid.step = 1;
    BB_TRY(bb_check_range("kinds", desc->kinds, 1, ALL_KINDS, error));
    BB_TRY(bb_check_range("part", desc->part, 0, desc->part_count - 1, error));
    if (desc->tile_size != 0)
        BB_TRY(bb_check_range("tile_size", desc->tile_size, 2, BB_MAX_IMAGE_SIZE, error));
    BB_TRY(bb_check_range("grid.count_x", desc->grid.count_x, 2, UINT32_MAX, error));
    return bb_check_range("grid.count_z", desc->grid.count_z, 2, UINT32_MAX, error);
}

/* The core judges the first and the last vertex, so that no export fails hours in for its range. */
static bb_result check_area(const bb_context *context, const bb_grid *area, bb_error *error) {
    float normal[3];
    const bb_streams streams = {.capacity = 1, .normals = {.data = normal}};
    bb_grid corner = *area;
    corner.count_x = corner.count_z = 1;
    BB_TRY(bb_fill_grid(context, &corner, &streams, error));
    corner.first_x += area->count_x - 1;
    corner.first_z += area->count_z - 1;
    return bb_fill_grid(context, &corner, &streams, error);
}

static bb_result check_textures(const bb_context *context, const bb_texture_arrays *textures,
                                bb_error *error) {
    if (!textures) return BB_OK;
    BB_REQUIRE(textures->albedo_height, error);
    BB_TRY(bb_check_range("textures.size", textures->size, 1, BB_MAX_TEXTURE_SIZE, error));
    return bb_check_range("textures.layer_count", textures->layer_count, bb_get_texture_count(context),
                          BB_MAX_TEXTURES, error);
}

static float mean_color(const bb_map_plan *plan, uint32_t layer, size_t component) {
    const bb_texture_arrays *textures = plan->desc.textures;
    if (!textures) return 1;
    const size_t count = (size_t)textures->size * textures->size;
    const uint8_t *texels = textures->albedo_height + layer * count * 4;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += plan->srgb.to_linear[texels[i * 4 + component]];
    return (float)((double)sum / (double)count / BB_LINEAR_WHITE);
}

static void add_channel(bb_map_plan *plan, uint32_t index, const bb_material *material) {
    plan->palette[plan->channel_count++] = index;
    for (size_t c = 0; c < 3; c++)
        plan->colors[index][c] =
            material->tint[c] * 0.5f *
            (mean_color(plan, material->texture, c) + mean_color(plan, material->variant_texture, c));
}

static bool is_active_biome(const bb_context *context, const char *id) {
    bb_biome_def clone;
    return bb_get_world_biome(context, id, &clone, NULL) == BB_OK;
}

/* The active biomes' materials, and then those of every zone, in the order of registration. They do not
 * depend on the area, so that separate exports agree. */
static bb_result choose_channels(bb_map_plan *plan, bb_error *error) {
    const uint32_t count = bb_get_material_count(plan->context);
    plan->palette = bb_allocate(&plan->desc.allocator, count, sizeof *plan->palette);
    plan->colors = bb_allocate(&plan->desc.allocator, count, sizeof *plan->colors);
    if (!plan->palette || !plan->colors) return BB_OUT_OF_MEMORY(error);
    memset(plan->colors, 0, count * sizeof *plan->colors);
    bb_material material;
    for (uint32_t i = 0; bb_get_material(plan->context, i, &material, NULL) == BB_OK; i++)
        if (!(material.flags & BB_MATERIAL_ZONE) && is_active_biome(plan->context, material.owner_id))
            add_channel(plan, i, &material);
    for (uint32_t i = 0; bb_get_material(plan->context, i, &material, NULL) == BB_OK; i++)
        if (material.flags & BB_MATERIAL_ZONE && !(material.flags & BB_MATERIAL_UNUSED))
            add_channel(plan, i, &material);
    plan->splat_count = (plan->channel_count + 3) / 4;
    return BB_OK;
}

bb_material bb_channel_material(const bb_map_plan *plan, uint32_t channel) {
    bb_material material = {0};
    (void)bb_get_material(plan->context, plan->palette[channel], &material, NULL);
    return material;
}

static bb_result choose_tiles(bb_map_plan *plan, bb_error *error) {
    bb_maps_desc *desc = &plan->desc;
    if (desc->tile_size == 0) {
        uint64_t size = LARGEST_DEFAULT_TILE;
        while (size * size * (plan->channel_count + BYTES_BESIDE_WEIGHTS) > DEFAULT_TILE_BYTES)
            size = size / 2 + 1;
        desc->tile_size = (uint32_t)size;
    }
    plan->columns = (desc->grid.count_x - 2) / (desc->tile_size - 1) + 1;
    plan->rows = (desc->grid.count_z - 2) / (desc->tile_size - 1) + 1;
    if ((uint64_t)plan->columns * plan->rows <= BB_MAX_MAP_TILES) return BB_OK;
    return BB_FAIL(error, BB_ERROR_LIMIT, "the area is %lu by %lu tiles, must be at most %d in all",
                   (unsigned long)plan->columns, (unsigned long)plan->rows, BB_MAX_MAP_TILES);
}

static bb_result fill_plan(bb_map_plan *plan, bb_error *error) {
    BB_TRY(resolve_desc(&plan->desc, bb_get_water(plan->context) != NULL, error));
    BB_TRY(check_area(plan->context, &plan->desc.grid, error));
    BB_TRY(check_textures(plan->context, plan->desc.textures, error));
    BB_TRY(bb_get_height_range(plan->context, &plan->lowest, &plan->highest, error));
    (void)bb_get_active_world(plan->context, &plan->world, NULL, NULL);
    bb_srgb_init(&plan->srgb);
    BB_TRY(choose_channels(plan, error));
    return choose_tiles(plan, error);
}

bb_result bb_plan_maps(const bb_context *context, const bb_maps_desc *desc, bb_map_plan **plan,
                       bb_error *error) {
    BB_REQUIRE(desc, error);
    bb_allocator allocator;
    BB_TRY(bb_resolve_allocator(&desc->allocator, &allocator, error));
    bb_map_plan *made = bb_allocate(&allocator, 1, sizeof *made);
    if (!made) return BB_OUT_OF_MEMORY(error);
    *made = (bb_map_plan){.context = context, .desc = *desc};
    made->desc.allocator = allocator;
    const bb_result result = fill_plan(made, error);
    if (result == BB_OK)
        *plan = made;
    else
        bb_map_plan_destroy(made);
    return result;
}

void bb_map_plan_destroy(bb_map_plan *plan) {
    bb_release(&plan->desc.allocator, plan->colors);
    bb_release(&plan->desc.allocator, plan->palette);
    bb_release(&plan->desc.allocator, plan);
}

bb_map_tile bb_place_tile(const bb_map_plan *plan, uint32_t index) {
    bb_map_tile tile = {
        .plan = plan, .column = index % plan->columns, .row = index / plan->columns, .grid = plan->desc.grid};
    const uint32_t size = plan->desc.tile_size, left = tile.column * (size - 1), top = tile.row * (size - 1);
    tile.grid.first_x += left;
    tile.grid.first_z += top;
    tile.grid.count_x = BB_MIN(tile.grid.count_x - left, size);
    tile.grid.count_z = BB_MIN(tile.grid.count_z - top, size);
    return tile;
}
