#include "world/world.h"

#include "base/error.h"
#include "base/hash.h"
#include "biome/validate.h"

#include <stdlib.h>
#include <string.h>

/* Each noise of a world has its own seed. Fields add their number to these. */
enum { SEED_CLIMATE = 512, SEED_BEND = 528 };

bb_result bb_check_raster_layout(double origin_x, double origin_z, double *cell_size, uint32_t count_x,
                                 uint32_t count_z, bb_error *error) {
    if (*cell_size == 0.0) *cell_size = 1.0;
    BB_TRY(bb_check_range("origin_x", origin_x, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, error));
    BB_TRY(bb_check_range("origin_z", origin_z, -BB_MAX_COORDINATE, BB_MAX_COORDINATE, error));
    BB_TRY(bb_check_range("cell_size", *cell_size, 1e-3, 1e6, error));
    BB_TRY(bb_check_range("count_x", count_x, 1, BB_MAX_RASTER_SIDE, error));
    return bb_check_range("count_z", count_z, 1, BB_MAX_RASTER_SIDE, error);
}

static bb_result resolve_map(bb_biome_map *map, uint32_t entry_count, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(map, "map", error));
    BB_TRY(bb_check_zero(&map->reserved_pointer, sizeof(void *), "map", error));
    if (map->cells && map->callback)
        return BB_FAIL(error, BB_ERROR_INVALID, "map has both cells and a callback");
    if (!map->cells)
        return map->count_x || map->count_z ? BB_FAIL(error, BB_ERROR_INVALID, "map.cells is null") : BB_OK;
    BB_TRY_IN(bb_check_raster_layout(map->origin_x, map->origin_z, &map->cell_size, map->count_x,
                                     map->count_z, error),
              error, "map.");
    for (size_t i = 0; i < (size_t)map->count_x * map->count_z; i++)
        if (map->cells[i] >= entry_count && map->cells[i] != BB_BY_CLIMATE)
            return BB_FAIL(error, BB_ERROR_INVALID, "map.cells[%lu] is %u, must be 0 to %lu or BB_BY_CLIMATE",
                           (unsigned long)i, (unsigned)map->cells[i], (unsigned long)entry_count - 1);
    return BB_OK;
}

static bb_result check_entry(const bb_catalog *catalog, bb_world_biome entry, bb_error *error) {
    bb_definition *biome;
    BB_TRY(bb_resolve_struct(BB_STRUCT_WORLD_BIOME, &entry, sizeof entry, "", error));
    BB_TRY_IN(bb_catalog_find(catalog, false, entry.biome_id, &biome, error), error, "biome_id: ");
    BB_TRY(bb_check_order("min_temperature", entry.min_temperature, "max_temperature", entry.max_temperature,
                          error));
    BB_TRY(bb_check_order("min_moisture", entry.min_moisture, "max_moisture", entry.max_moisture, error));
    return bb_check_order("min_continent", entry.min_continent, "max_continent", entry.max_continent, error);
}

/* By climate alone, the second of two such biomes would appear nowhere. */
static bb_result check_ranges_differ(const bb_world_def *def, bb_error *error) {
    for (const bb_world_biome *a = def->biomes; a < def->biomes + def->biome_count; a++)
        for (const bb_world_biome *b = def->biomes; b < a; b++)
            if (a->min_temperature == b->min_temperature && a->max_temperature == b->max_temperature &&
                a->min_moisture == b->min_moisture && a->max_moisture == b->max_moisture &&
                a->min_continent == b->min_continent && a->max_continent == b->max_continent &&
                strcmp(a->biome_id, b->biome_id) != 0)
                return BB_FAIL(error, BB_ERROR_INVALID,
                               "biomes[%d] has the same climate ranges as biomes[%d], so only one of \"%s\" "
                               "and \"%s\" could appear",
                               (int)(a - def->biomes), (int)(b - def->biomes), a->biome_id, b->biome_id);
    return BB_OK;
}

/* Copies a resolved world, with its arrays and strings behind it. */
static bb_world *allocate_world(const bb_allocator *allocator, const bb_world_def *def,
                                const bb_biome_map *map) {
    const size_t count = def->biome_count, cell_count = (size_t)map->count_x * map->count_z;
    size_t size = sizeof(bb_world) +
                  count * (sizeof(bb_world_biome) + sizeof(bb_niche) + 2 * sizeof(uint16_t)) +
                  cell_count * sizeof *map->cells + bb_measure_strings(BB_STRUCT_WORLD, def);
    for (size_t i = 0; i < count; i++) size += bb_measure_strings(BB_STRUCT_WORLD_BIOME, &def->biomes[i]);
    bb_world *world = bb_allocate(allocator, 1, size);
    if (!world) return NULL;
    *world = (bb_world){.source = *def, .map = *map};
    bb_ref_init(&world->references);
    bb_world_biome *entries = memcpy(world + 1, def->biomes, count * sizeof *entries);
    world->source.biomes = entries;
    world->niches = (bb_niche *)(entries + count);
    world->owners = (uint16_t *)(world->niches + count);
    world->entry_members = world->owners + count;
    uint16_t *cells = world->entry_members + count;
    if (map->cells) world->map.cells = memcpy(cells, map->cells, cell_count * sizeof *cells);
    char *strings = bb_keep_strings(BB_STRUCT_WORLD, &world->source, (char *)(cells + cell_count));
    for (size_t i = 0; i < count; i++) strings = bb_keep_strings(BB_STRUCT_WORLD_BIOME, &entries[i], strings);
    return world;
}

static void number_members(bb_world *world, const bb_catalog *catalog) {
    enum { ABSENT = 0xffff };
    uint16_t by_rank[BB_MAX_DEFINITIONS];
    memset(by_rank, 0xff, catalog->owner_count * sizeof *by_rank);
    for (size_t i = 0; i < world->source.biome_count; i++) {
        bb_definition *biome;
        bb_catalog_find(catalog, false, world->source.biomes[i].biome_id, &biome, NULL);
        world->entry_members[i] = catalog->owners[bb_owner_index(biome)].rank;
        by_rank[world->entry_members[i]] = (uint16_t)bb_owner_index(biome);
    }
    for (size_t rank = 0; rank < catalog->owner_count; rank++) {
        if (by_rank[rank] == ABSENT) continue;
        world->owners[world->member_count] = by_rank[rank];
        by_rank[rank] = (bb_member)world->member_count++;
    }
    for (size_t i = 0; i < world->source.biome_count; i++)
        world->entry_members[i] = by_rank[world->entry_members[i]];
}

static float breadth(const bb_niche *niche) {
    return (niche->max[0] - niche->min[0]) + (niche->max[1] - niche->min[1]) +
           (niche->max[2] - niche->min[2]);
}

/* Niches that compare equal give the same member, so their order does not matter. */
static int compare_niches(const void *first, const void *second) {
    const bb_niche *a = first, *b = second;
    if (breadth(a) != breadth(b)) return breadth(a) < breadth(b) ? -1 : 1;
    return (int)a->member - (int)b->member;
}

static void compile_world(bb_world *world, uint64_t seed) {
    const bb_world_def *def = &world->source;
    for (size_t i = 0; i < def->biome_count; i++) {
        const bb_world_biome *entry = &def->biomes[i];
        world->niches[i] =
            (bb_niche){{bb_flush_tiny(entry->min_temperature), bb_flush_tiny(entry->min_moisture),
                        bb_flush_tiny(entry->min_continent)},
                       {bb_flush_tiny(entry->max_temperature), bb_flush_tiny(entry->max_moisture),
                        bb_flush_tiny(entry->max_continent)},
                       world->entry_members[i]};
    }
    qsort(world->niches, def->biome_count, sizeof *world->niches, compare_niches);

    seed = bb_hash_combine(seed, bb_hash_text(def->id));
    const bb_noise_def *const climates[BB_CLIMATE_COUNT] = {&def->temperature, &def->moisture,
                                                            &def->continent};
    for (uint32_t i = 0; i < BB_CLIMATE_COUNT; i++)
        bb_compile_noise(&world->climate[i], climates[i], bb_hash_combine(seed, SEED_CLIMATE + i), -1.0f,
                         2.0f);

    const float reach = 2.0f * bb_flush_tiny(def->border_roughness);
    const bb_noise_def bend = {
        .octaves = 3, .frequency = 0.45f / def->blend_width, .exponent = 1, .lacunarity = 2, .gain = 0.5f};
    world->site_spacing = 0.5 * def->blend_width;
    world->bend_reach = reach;
    for (uint32_t i = 0; i < 2; i++)
        bb_compile_noise(&world->bends[i], &bend, bb_hash_combine(seed, SEED_BEND + i), -reach, 2.0f * reach);
}

bb_result bb_define_world(const bb_allocator *allocator, const bb_catalog *catalog, uint64_t seed,
                          const bb_world_def *def, const bb_biome_map *map, bb_world **world,
                          bb_error *error) {
    BB_REQUIRE(def, error);
    bb_world_def resolved = *def;
    bb_biome_map resolved_map = map ? *map : (bb_biome_map){0};
    BB_TRY(bb_resolve_struct(BB_STRUCT_WORLD, &resolved, sizeof resolved, "", error));
    for (uint32_t i = 0; i < def->biome_count; i++)
        BB_TRY_IN(check_entry(catalog, def->biomes[i], error), error, "biomes[%lu].", (unsigned long)i);
    BB_TRY(resolve_map(&resolved_map, def->biome_count, error));
    if (!resolved_map.cells && !resolved_map.callback) BB_TRY(check_ranges_differ(def, error));
    bb_definition *namesake;
    if (bb_catalog_find(catalog, false, def->id, &namesake, NULL) == BB_OK)
        return BB_FAIL(error, BB_ERROR_INVALID, "id is \"%s\", which is a biome's id already", def->id);
    bb_world *made = allocate_world(allocator, &resolved, &resolved_map);
    if (!made) return BB_OUT_OF_MEMORY(error);
    number_members(made, catalog);
    compile_world(made, seed);
    *world = made;
    return BB_OK;
}

bb_world *bb_world_retain(bb_world *world) {
    if (world) bb_ref_retain(&world->references);
    return world;
}

void bb_world_release(const bb_allocator *allocator, bb_world *world) {
    if (world && bb_ref_drop(&world->references)) bb_release(allocator, world);
}
