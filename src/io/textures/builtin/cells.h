/* A wrapping Voronoi pattern: the blocks of a rock, or the stones of a pavement. */
#ifndef BB_IO_TEXTURES_CELLS_H
#define BB_IO_TEXTURES_CELLS_H

#include "io/textures/builtin/canvas.h"

typedef struct bb_cell_pattern {
    uint32_t key;
    int32_t columns, rows; /* Unequal numbers stretch the cells. Rows are even, since they are staggered. */
    float jitter;          /* 0 is a honeycomb, and 1 the most uneven. */
} bb_cell_pattern;

/* Lengths are in cells. */
typedef struct bb_cell {
    uint32_t key, neighbour_key;
    bb_vec2 offset;        /* From the cell's site. */
    float edge, next_edge; /* How far the borders with the two nearest neighbours are. */
} bb_cell;

typedef struct bb_site {
    bb_vec2 at;
    uint32_t key;
} bb_site;

/* Remembers the sites around the last point, since the next is nearly always among the same. Start it
 * from zero but for the pattern. */
typedef struct bb_cell_finder {
    bb_cell_pattern pattern;
    int32_t column, row;
    bb_site sites[9];
    bb_site nearest[3];
    bb_vec2 searched_at;
    float safe_distance_squared; /* Within it of `searched_at`, `nearest` holds. */
    bb_vec2 normals[2];          /* Of the two borders, pointing inwards. */
    float distances[2];
} bb_cell_finder;

void bb_search_cells(bb_cell_finder *finder, bb_vec2 at);

BB_INLINE bb_cell bb_find_cell(bb_cell_finder *finder, bb_vec2 metres) {
    const bb_vec2 at = {metres.x * ((float)finder->pattern.columns / BB_CANVAS_METRES),
                        metres.y * ((float)finder->pattern.rows / BB_CANVAS_METRES)};
    const bb_vec2 moved = bb_step(at, finder->searched_at, -1);
    if (moved.x * moved.x + moved.y * moved.y >= finder->safe_distance_squared) bb_search_cells(finder, at);
    const bb_vec2 offset = bb_step(at, finder->nearest[0].at, -1), *normals = finder->normals;
    return (bb_cell){.key = finder->nearest[0].key,
                     .neighbour_key = finder->nearest[1].key,
                     .offset = offset,
                     .edge = finder->distances[0] + offset.x * normals[0].x + offset.y * normals[0].y,
                     .next_edge = finder->distances[1] + offset.x * normals[1].x + offset.y * normals[1].y};
}

#endif
