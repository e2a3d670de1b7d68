/* A computed result: what is saved, and the index that is derived from it. Nothing changes once it is
 * finished. */
#ifndef BB_WATER_RESULT_H
#define BB_WATER_RESULT_H

#include "water/land.h"

#include <biomeblend/water.h>

/* Limits in cells, which bound the work that one point can cause. */
#define BB_MAX_RIVER_WIDTH 32.0f
#define BB_MAX_BANK_WIDTH 12.0f
#define BB_MAX_POINT_GAP 32.0

/* Cells by which a shore can wander out beyond half of its river's width. */
#define BB_SHORE_WANDER 0.3f

/* A run of cells in one row that a lake covers. */
typedef struct bb_lake_span {
    uint32_t first_cell, count, lake;
} bb_lake_span;

/* A point of the polyline that stands for a spline. Level lengths are in cells, heights in world units. */
typedef struct bb_river_node {
    double x, z;
    float surface, depth, bank_height;
    float half_width, bank_width; /* The half width is the most that the shore wanders out. */
    float flow_x, flow_z;         /* World units a second. */
    float gravel;                 /* How much bed it lays: 1, but none out in the sea. */
    float across_x, across_z;
    bool is_first, is_last;
    bool is_open_end; /* No river or edge takes the water on, so its surface reaches past the node. */
} bb_river_node;

/* The index divides the region into tiles, and a sample only consults the one that it lies in. Tiles come in
 * square pages, and all pages without water are the same one. */
enum {
    BB_WATER_TILE = 8,
    BB_MARKS_SIDE = BB_WATER_TILE + 1,
    BB_PAGE_SIDE = 8,
    BB_PAGE_TILES = BB_PAGE_SIDE * BB_PAGE_SIDE
};

/* For each vertex of a tile: 0, or (lake + 1) * 2 on the lake's shore, plus 1 under its water. Tiles
 * may share one. */
typedef struct bb_lake_marks {
    uint32_t of[BB_MARKS_SIDE * BB_MARKS_SIDE];
    uint32_t only_lake; /* BB_WATER_NONE if there are several. */
    bool has_shore;
    bool is_open; /* One lake covers every vertex. */
} bb_lake_marks;

static inline bool bb_mark_is_wet(uint32_t mark) { return mark & 1; }
static inline uint32_t bb_mark_lake(uint32_t mark) { return mark / 2 - 1; }

/* Which cells of a tile something may reach, as bit 8j + i. */
typedef enum bb_reach { BB_REACH_ANY, BB_REACH_BED } bb_reach;

/* The bits of a rectangle of cells, which are counted from the tile's corner and may run past it. */
static inline uint64_t bb_cell_bits(int32_t min_x, int32_t min_z, int32_t max_x, int32_t max_z) {
    if (max_x < 0 || max_z < 0 || min_x > 7 || min_z > 7) return 0;
    const uint64_t row = (0xffu << BB_MAX(min_x, 0)) & (0xffu >> (7 - BB_MIN(max_x, 7)));
    return row * 0x0101010101010101u & UINT64_MAX << 8 * BB_MAX(min_z, 0) &
           UINT64_MAX >> 8 * (7 - BB_MIN(max_z, 7));
}

/* Cells beyond a river's edge across which its bed gives way to the ground around. */
#define BB_BED_MARGIN 0.6f

/* Cells from the segment that starts at a node, beyond which it changes nothing of that kind. */
static inline float bb_segment_reach(const bb_river_node *a, bb_reach kind) {
    const float beyond = kind == BB_REACH_ANY ? BB_MAX(a[0].bank_width, a[1].bank_width) : BB_BED_MARGIN;
    return BB_MAX(a[0].half_width, a[1].half_width) + beyond + 0.01f;
}

typedef struct bb_water_tile {
    uint64_t cells[2];      /* For each bb_reach. */
    uint32_t first_segment; /* That of the next tile in memory ends the list. */
    uint32_t marks;         /* An index plus 1, or 0. */
} bb_water_tile;

typedef struct bb_water_shape {
    float edge_fade, bank_height, bank_slope; /* As in bb_water_desc. */
} bb_water_shape;

struct bb_water {
    bb_refcount references;
    bb_allocator allocator;
    uint32_t isa;

    bb_height_grid region; /* Without heights, and with its step filled in. */
    bb_water_shape shape;
    BB_LIST(bb_river) rivers;
    BB_LIST(bb_river_point) points;
    BB_LIST(bb_lake) lakes;
    BB_LIST(bb_lake_span) spans; /* In the order of their cells. */
    float *erosion;              /* How far each cell moved, or NULL. */

    bb_land land; /* Without heights. */
    bb_river_node *nodes;
    uint32_t tiles_x, tiles_z, pages_x;
    uint32_t *pages; /* Each one's first tile. */
    bb_water_tile *tiles;
    uint32_t *segments; /* Each one's first node, rising within a tile. */
    BB_LIST(bb_lake_marks) marks;
    /* Carving stays within the erosion's reach of the ground, or between these two. */
    float lowest, highest;
    float least_erosion, most_erosion;
};

static inline bb_water_tile *bb_tile_at(const bb_water *water, uint32_t x, uint32_t z) {
    const uint32_t first = water->pages[z / BB_PAGE_SIDE * water->pages_x + x / BB_PAGE_SIDE];
    return &water->tiles[first + z % BB_PAGE_SIDE * BB_PAGE_SIDE + x % BB_PAGE_SIDE];
}

/* NULL where no lake reaches. */
static inline const bb_lake_marks *bb_marks_of(const bb_water *water, const bb_water_tile *tile) {
    return tile->marks ? &water->marks.items[tile->marks - 1] : NULL;
}

/* An empty result over a region that has been checked. */
bb_result bb_water_begin(const bb_task *task, const bb_height_grid *region, bb_water **water);

/* Turns the splines into polylines, one after another. Gives the number of nodes. */
bb_result bb_make_nodes(const bb_task *task, bb_water *water, uint32_t *total);

/* Derives the index from the rest. */
bb_result bb_water_finish(const bb_task *task, bb_water *water);

/* The spline between point `span` of a river and the next, at t of 0 to 1. */
bb_river_point bb_spline_at(const bb_river_point *points, uint32_t count, uint32_t span, double t);

#endif
