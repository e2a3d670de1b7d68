/* One export of maps: what is decided beforehand, and the tile that is being made. */
#ifndef BB_IO_EXPORT_MAP_PLAN_H
#define BB_IO_EXPORT_MAP_PLAN_H

#include "base/memory.h"
#include "io/textures/srgb.h"

#include <biomeblend/io_maps.h>
#include <biomeblend/world.h>

/* Rows in a job's share of the fill, and in a step of progress. */
#define BB_BAND_ROWS 32

typedef struct bb_map_plan {
    const bb_context *context;
    bb_maps_desc desc; /* With its defaults filled in. */
    float lowest, highest;
    uint32_t columns, rows; /* Of tiles. */
    bb_world_def world;     /* All zero for a single biome. */
    /* The materials that the terrain can show. Channel c is component c % 4 of splat map c / 4. */
    uint32_t *palette;
    uint32_t channel_count;
    float (*colors)[3]; /* By material index. Linear: the tint times the texture's mean. */
    bb_srgb srgb;
} bb_map_plan;

/* Only the planes that the wanted kinds need are there. */
typedef struct bb_map_tile {
    const bb_map_plan *plan;
    uint32_t column, row;
    bb_grid grid;
    uint16_t *heights;
    uint8_t *weights;         /* One plane a channel. */
    uint8_t *tints, *preview; /* RGB. */
    /* Progress is `progress_start + bands_done * progress_step`. */
    double progress_start, progress_step;
    bb_refcount bands_done;
} bb_map_tile;

bb_result bb_plan_maps(const bb_context *context, const bb_maps_desc *desc, bb_map_plan **plan,
                       bb_error *error);
void bb_map_plan_destroy(bb_map_plan *plan);

bb_material bb_channel_material(const bb_map_plan *plan, uint32_t channel);

/* Tile number `index`, counting along x first, without planes. */
bb_map_tile bb_place_tile(const bb_map_plan *plan, uint32_t index);

/* Counts a band of the fill or of a file. False if the host cancels. */
bool bb_finish_band(bb_map_tile *tile);

/* map_pixels.c */
bb_result bb_fill_band(bb_map_tile *tile, uint32_t band, bb_error *error);

/* map_files.c */
typedef struct bb_map_file {
    uint32_t kind;  /* One BB_MAPS_* bit. */
    uint32_t index; /* Among the splat maps or the masks. */
} bb_map_file;

typedef struct bb_map_name {
    char text[128];
} bb_map_name;

/* The files of a tile. */
uint32_t bb_count_map_files(const bb_map_plan *plan);
bb_map_file bb_get_map_file(const bb_map_plan *plan, uint32_t index);

/* What sets the names of one tile's files apart: nothing if it is the only one. */
bb_map_name bb_tile_suffix(const bb_map_tile *tile);
bb_map_name bb_name_map_file(const bb_map_plan *plan, bb_map_file file, const char *suffix);

bb_result bb_encode_map_file(bb_map_tile *tile, bb_map_file file, bb_bytes *bytes, bb_error *error);

/* manifest.c */
bb_result bb_format_manifest(const bb_map_plan *plan, bb_bytes *text, bb_error *error);

#endif
