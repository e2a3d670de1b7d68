/* Water and heightmaps as files. docs/water.md describes them. */
#ifndef BIOMEBLEND_IO_WATER_H
#define BIOMEBLEND_IO_WATER_H

#include <biomeblend/io_base.h>
#include <biomeblend/water.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The format of bb_format_water. */
#define BB_WATER_JSON_VERSION 1

/* bb_encode_water to a file. `allocator` may be NULL. Threads: shared. */
BB_API bb_result bb_save_water(const bb_water *water, const char *path, const bb_allocator *allocator,
                               bb_error *error);

/* bb_decode_water from a file. Threads: any. */
BB_API bb_result bb_load_water(const char *path, const bb_water_job *job, bb_water **water, bb_error *error);

/* The rivers and lakes as JSON, for other tools. `allocator` may be NULL. Threads: shared. */
BB_API bb_result bb_format_water(const bb_water *water, const bb_allocator *allocator, bb_bytes *text,
                                 bb_error *error);

/* A heightmap's values as the file holds them, top row first. */
typedef struct bb_heightmap {
    bb_bytes values; /* count_x * count_z floats. Release them with bb_bytes_release. */
    uint32_t count_x;
    uint32_t count_z;
    uint32_t bits; /* Of a value in the file: 8, 16, or 32 for floats. */
    uint32_t reserved[5];
} bb_heightmap;

/* Reads an 8- or 16-bit grey PNG. `allocator` may be NULL. Threads: any. */
BB_API bb_result bb_load_heightmap(const char *path, const bb_allocator *allocator, bb_heightmap *map,
                                   bb_error *error);

/* Reads little-endian values without a header. Counts of 0 mean a square. `bits` is 8, 16, 32 for floats,
 * or 0 for whichever alone fits the file's size. `allocator` may be NULL. Threads: any. */
BB_API bb_result bb_load_raw_heightmap(const char *path, uint32_t count_x, uint32_t count_z, uint32_t bits,
                                       const bb_allocator *allocator, bb_heightmap *map, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
