/* A world, copied and compiled for one seed. It never changes, so clones share it. */
#ifndef BB_WORLD_WORLD_H
#define BB_WORLD_WORLD_H

#include "biome/catalog.h"

#include <biomeblend/world.h>

enum { BB_CLIMATE_COUNT = 3 };

/* A world's distinct biomes are its members, numbered in order of id. */
typedef uint16_t bb_member;

/* Where in climate a member lives. */
typedef struct bb_niche {
    float min[BB_CLIMATE_COUNT], max[BB_CLIMATE_COUNT];
    uint32_t member;
} bb_niche;

typedef struct bb_world {
    bb_refcount references;
    bb_world_def source;
    bb_biome_map map;
    bb_noise_field climate[BB_CLIMATE_COUNT];
    bb_noise_field bends[2]; /* Along x and z, in site spacings. */
    double site_spacing;
    double bend_reach; /* The most that a border bends, in site spacings. */
    uint32_t member_count;
    bb_niche *niches;         /* One for each entry of the source, narrowest first. */
    uint16_t *owners;         /* For each member, its index in the catalog. */
    bb_member *entry_members; /* For each entry of the source. */
} bb_world;

/* `map` may be NULL. */
bb_result bb_define_world(const bb_allocator *allocator, const bb_catalog *catalog, uint64_t seed,
                          const bb_world_def *def, const bb_biome_map *map, bb_world **world,
                          bb_error *error);

/* Both accept NULL. */
bb_world *bb_world_retain(bb_world *world);
void bb_world_release(const bb_allocator *allocator, bb_world *world);

/* Checks where a host's raster lies, and fills in its cell size. Messages start with a field's name. */
bb_result bb_check_raster_layout(double origin_x, double origin_z, double *cell_size, uint32_t count_x,
                                 uint32_t count_z, bb_error *error);

#endif
