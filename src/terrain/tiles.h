/* Dividing a request's samples into tiles that fit the stack. */
#ifndef BB_TERRAIN_TILES_H
#define BB_TERRAIN_TILES_H

#include "base/stream.h"
#include "terrain/samples.h"

typedef struct bb_tile {
    /* A grid's arrays also hold the column and the row before its first. */
    bb_patch patch;
    bb_placement placement;
    uint32_t first_column, first_row; /* Within the request. */
    const float *local_x, *local_z;   /* What the positions stream gives, laid out as the patch's arrays. */
    const bb_host_shape *host_shapes; /* For each point, or NULL. */
} bb_tile;

/* For points, `row` is 0 and `height` is 1. */
bb_tile bb_tile_part(const bb_tile *tile, uint32_t column, uint32_t row, uint32_t width, uint32_t height);

typedef void bb_tile_visitor(void *user, const bb_tile *tile);

void bb_visit_tiles(const bb_samples *samples, bb_tile_visitor *visit, void *user);

/* What a part of a tile must fit: `planes` planes, with `border` more samples all round, in `room` floats. */
typedef struct bb_part_limits {
    uint32_t width; /* Of parts, roughly. A multiple of BB_MAX_LANES. */
    uint32_t planes, border, room;
} bb_part_limits;

/* Visits a tile, whole if it fits or is of points, and otherwise in parts. */
void bb_visit_parts(const bb_tile *tile, bb_part_limits limits, bb_tile_visitor *visit, void *user);

/* The width of tiles, give or take a few columns at the end of a row. */
#define BB_TILE_WIDTH 64u

#endif
