/* Worlds: many biomes, placed by climate or by the host's own map, and blended at their borders.
 * bb_load_preset makes a registered world active, and the same fills and meshes then read it. */
#ifndef BIOMEBLEND_WORLD_H
#define BIOMEBLEND_WORLD_H

#include <biomeblend/biome.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Entries in one world's list, and so the most biomes in it. */
#define BB_MAX_WORLD_BIOMES 1024
#define BB_MAX_WORLDS 256
/* The most cells along either side of a biome map or a raster. */
#define BB_MAX_RASTER_SIDE 32768

/* A biome and the climate that it lives in. Each place gets the entry whose ranges lie nearest to its
 * climate; where ranges overlap, the narrowest. A range may be a single value. Without a map, no two biomes
 * may have the same ranges. Climate is noise: -1 to 1, and between -0.3 and 0.3 on two thirds of the ground.
 */
typedef struct bb_world_biome {
    const char *biome_id; /* A registered biome. It may be listed more than once. */
    void *reserved_pointer;
    float min_temperature, max_temperature; /* -1 to 1. */
    float min_moisture, max_moisture;       /* -1 to 1. */
    float min_continent, max_continent;     /* -1 (far out to sea) to 1 (far inland). */
    uint32_t reserved[6];
} bb_world_biome;

typedef struct bb_world_def {
    const char *id;   /* Required, and no biome's id. It seeds the climate. */
    const char *name; /* Optional, for display. */
    const bb_world_biome *biomes;
    void *reserved_pointer;
    uint32_t biome_count; /* 1 to BB_MAX_WORLD_BIOMES. */
    /* World units across which one biome gives way to the next, 2 to 1e5. Default 64. Biomes are placed
     * every half of this, so smaller patches may not appear. */
    float blend_width;
    float border_roughness; /* How far noise bends the borders, 0 to 1 blend widths. 0.35 looks natural. */
    uint32_t has_sea;       /* 0 or 1. */
    float sea_level;        /* World units, -1e6 to 1e6. */
    bb_noise_def temperature, moisture, continent;
    uint32_t reserved[31];
} bb_world_def;

/* A value of a biome map that leaves the place to the climate. */
#define BB_BY_CLIMATE 0xffff

/* Writes a value of the map for each of `count` places. It must give the same value for a place every
 * time, and is called on whichever threads fill. */
typedef void bb_biome_callback(void *user, const double *x, const double *z, uint32_t count,
                               uint16_t *values);

/* The host's own placement: a raster or a callback. A value is an index into the world's `biomes`, or
 * BB_BY_CLIMATE. A call fails before it writes if the callback gives any other value for a place that
 * it needs, and may do so for a place between its samples. */
typedef struct bb_biome_map {
    double origin_x;       /* The lowest corner of the first cell, in world units, -1e9 to 1e9. */
    double origin_z;       /* The same along z. */
    double cell_size;      /* World units, 1e-3 to 1e6. Default 1. */
    const uint16_t *cells; /* count_x * count_z values, x running fastest. Edge cells go on for ever. */
    bb_biome_callback *callback;
    void *user; /* For the callback. It must outlive the world, in every clone. */
    void *reserved_pointer;
    uint32_t count_x; /* 1 to BB_MAX_RASTER_SIDE, with `cells`. */
    uint32_t count_z; /* The same. */
    uint64_t reserved[4];
} bb_biome_map;

/* Adds a world as a preset, or replaces the one of the same id. Threads: exclusive. */
BB_API bb_result bb_register_world(bb_context *context, const bb_world_def *def, bb_error *error);

/* The number of registered worlds, or 0 for NULL. Threads: shared. */
BB_API uint32_t bb_get_world_count(const bb_context *context);

/* A world's id, in the order of registration, or NULL past the end. Threads: shared. */
BB_API const char *bb_get_world_id(const bb_context *context, uint32_t index);

/* Reads a registered world back, with its defaults filled in. Its list stays valid as its strings do.
 * Threads: shared. */
BB_API bb_result bb_get_world(const bb_context *context, const char *id, bb_world_def *def, bb_error *error);

/* Makes a world active, with clones of its biomes. Clones that were active and edited stay, unless their
 * presets have been registered anew since. A NULL `map` places by climate. Threads: exclusive. */
BB_API bb_result bb_set_active_world(bb_context *context, const bb_world_def *def, const bb_biome_map *map,
                                     bb_error *error);

/* Reads the active world; BB_ERROR_NOT_FOUND if a single biome is active. `map` may be NULL, and is all
 * zero if the world has none, which bb_set_active_world accepts. Threads: shared. */
BB_API bb_result bb_get_active_world(const bb_context *context, bb_world_def *def, bb_biome_map *map,
                                     bb_error *error);

/* Reads the active clone of a biome, whether it is part of a world or alone. Threads: shared. */
BB_API bb_result bb_get_world_biome(const bb_context *context, const char *id, bb_biome_def *def,
                                    bb_error *error);

/* Replaces the active clone that has the same id, and leaves the preset alone. Threads: exclusive. */
BB_API bb_result bb_set_world_biome(bb_context *context, const bb_biome_def *def, bb_error *error);

enum { BB_CLIMATE_TEMPERATURE = 0, BB_CLIMATE_MOISTURE = 1, BB_CLIMATE_CONTINENT = 2 };

/* Writes one BB_CLIMATE_* field of the active world, -1 to 1, into `values`, which has room for
 * `capacity` floats. Threads: shared. */
BB_API bb_result bb_climate_grid(const bb_context *context, uint32_t climate, const bb_grid *grid,
                                 float *values, uint64_t capacity, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
