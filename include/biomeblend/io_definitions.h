/* Definition files: biomes, zones, a world, stamps, splines and rivers as JSON. docs/file-formats.md
 * describes them. */
#ifndef BIOMEBLEND_IO_DEFINITIONS_H
#define BIOMEBLEND_IO_DEFINITIONS_H

#include <biomeblend/io_base.h>
#include <biomeblend/stamps.h>
#include <biomeblend/zones.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The format that this library writes, and the newest that it reads. */
#define BB_DEFINITIONS_VERSION 1
/* Limits on a file. One past any of them is BB_ERROR_LIMIT. */
#define BB_MAX_JSON_BYTES 33554432
#define BB_MAX_JSON_DEPTH 16       /* Objects and arrays inside each other. */
#define BB_MAX_JSON_OBJECTS 250000 /* Objects and arrays in all. */
#define BB_MAX_JSON_VALUES 2000000

/* The most cells along a side of bb_rivers_def's square. */
#define BB_MAX_RIVERS_CELLS 16383

/* Rivers and lakes over a square, as bb_compute_water makes them with the context's seed. Every other
 * setting is that of bb_water_defaults. */
typedef struct bb_rivers_def {
    double center_x; /* World units, -1e9 to 1e9. */
    double center_z;
    double size;      /* World units from edge to edge, 2 to BB_MAX_RIVERS_CELLS cells. Default 6144. */
    double cell_size; /* World units, 0.001 to 1e4. The smallest river is about this wide. Default 4. */
    /* Cells of rain 1 that make a source, 0 to 1e9; fewer give more rivers. Default: about 700. */
    float source_cells;
    float rim_cut;          /* World units: the deepest basin that a river cuts its way out of, 0.001 to 1e6.
                               Default 4. */
    float evaporation;      /* What lakes lose, where a cell's rain is 1; 0.001 to 1e6. Default 1. */
    uint32_t erosion_steps; /* 0 to 1000. */
    uint32_t reserved[20];
} bb_rivers_def;

/* What one file holds. Fill one in yourself to save definitions. */
typedef struct bb_definitions {
    const bb_biome_def *biomes;
    const bb_zone_def *zones;
    const bb_world_def *world; /* Optional. It may also name biomes that the context has already. */
    const bb_stamp *stamps;
    const bb_spline *splines;
    /* The folder of the file, with its last separator: the usual asset root for the texture paths, which
     * stay as the file gives them. Empty for the working folder. Saving ignores it. */
    const char *folder;
    const bb_rivers_def *rivers; /* Optional. */
    /* Optional: the seed that the stamps, splines and rivers were placed for. Make the context with it, since
     * applying definitions does not change a context's seed. */
    const uint64_t *seed;
    const void *reserved_pointers[8];
    uint32_t biome_count; /* With zone_count, at most BB_MAX_DEFINITIONS. */
    uint32_t zone_count;
    uint32_t stamp_count;
    uint32_t spline_count;
    uint32_t reserved[12];
} bb_definitions;

/* Reads UTF-8 JSON, which needs no terminator, and fills in the defaults. `path` (NULL for none) is not
 * opened: it starts every message, and gives `folder`. The result comes from `allocator` (NULL for
 * malloc), but the parser's temporary memory always comes from malloc. Threads: any. */
BB_API bb_result bb_parse_definitions(const void *text, uint64_t size, const char *path,
                                      const bb_allocator *allocator, bb_definitions **definitions,
                                      bb_error *error);

/* The same from a file. Threads: any. */
BB_API bb_result bb_load_definitions(const char *path, const bb_allocator *allocator,
                                     bb_definitions **definitions, bb_error *error);

/* For what one of the two calls above made. Accepts NULL. Threads: exclusive. */
BB_API void bb_definitions_destroy(bb_definitions *definitions);

/* Registers the biomes, zones and world, replacing any of the same id, and makes the world or else the
 * first biome active. Then it adds the stamps and the splines, over any that the context has. Last it
 * computes the rivers, which can take seconds, and attaches them in place of any others.
 * Threads: exclusive. */
BB_API bb_result bb_apply_definitions(bb_context *context, const bb_definitions *definitions,
                                      bb_error *error);

/* Writes JSON that reads back to the same bits, with every default spelled out. `allocator` may be NULL.
 * Threads: any. */
BB_API bb_result bb_format_definitions(const bb_definitions *definitions, const bb_allocator *allocator,
                                       bb_bytes *text, bb_error *error);

/* The same to a file. Threads: any. */
BB_API bb_result bb_save_definitions(const bb_definitions *definitions, const char *path, bb_error *error);

/* Writes the JSON Schema (draft 7) of definition files, for editors. Threads: any. */
BB_API bb_result bb_format_schema(const bb_allocator *allocator, bb_bytes *text, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
