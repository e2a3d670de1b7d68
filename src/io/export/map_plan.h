/* One export of maps: what is decided beforehand, and the tile that is being made. */
#ifndef BB_IO_EXPORT_MAP_PLAN_H
#define BB_IO_EXPORT_MAP_PLAN_H

#include "base/memory.h"
#include "io/export/png.h"
#include "io/textures/srgb.h"

#include <biomeblend/io_maps.h>
#include <biomeblend/world.h>

/* A job's share of the fill, which stays in the cache. */
enum { BB_BLOCK_COLUMNS = 256, BB_BLOCK_ROWS = 32 };

typedef struct bb_map_plan {
    const bb_context *context;
    bb_maps_desc desc; /* With its defaults filled in. */
    float lowest, highest;
    uint32_t columns, rows; /* Of tiles. */
    bb_world_def world;     /* All zero for a single biome. */
    /* The materials that the terrain can show. Channel c is component c % 4 of splat map c / 4. */
    uint32_t *palette;
    uint32_t channel_count, splat_count;
    float (*colors)[3]; /* By material index. Linear: the tint times the texture's mean. */
    bb_srgb srgb;
} bb_map_plan;

typedef struct bb_map_tile {
    const bb_map_plan *plan;
    uint32_t column, row;
    bb_grid grid;
} bb_map_tile;

/* Whole rows of a tile. Only the planes that the wanted kinds need are there. */
typedef struct bb_map_stripe {
    const bb_map_tile *tile;
    uint32_t top, rows;
    uint16_t *heights, *water;
    uint8_t *splats;          /* An RGBA plane for each splat map. */
    uint8_t *tints, *preview; /* RGB. */
} bb_map_stripe;

bb_result bb_plan_maps(const bb_context *context, const bb_maps_desc *desc, bb_map_plan **plan,
                       bb_error *error);
void bb_map_plan_destroy(bb_map_plan *plan);

bb_material bb_channel_material(const bb_map_plan *plan, uint32_t channel);

/* Tile number `index`, counting along x first. */
bb_map_tile bb_place_tile(const bb_map_plan *plan, uint32_t index);

/* map_pixels.c */
uint32_t bb_count_blocks(uint32_t columns, uint32_t rows);
bb_result bb_fill_block(const bb_map_stripe *stripe, uint32_t index, bb_error *error);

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

/* A file in the making. Start from zero, and release both members. */
typedef struct bb_map_output {
    bb_png_writer *png;
    bb_bytes bytes; /* Complete after the tile's last stripe. */
} bb_map_output;

bb_result bb_add_stripe(const bb_map_stripe *stripe, bb_map_file file, bb_map_output *output,
                        bb_error *error);

/* manifest.c */
bb_result bb_format_manifest(const bb_map_plan *plan, bb_bytes *text, bb_error *error);

#endif
