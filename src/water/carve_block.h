/* The parts of carving: erosion, and the kernels that take the samples of one tile at a time. */
#ifndef BB_WATER_CARVE_BLOCK_H
#define BB_WATER_CARVE_BLOCK_H

#include "water/carve.h"

/* A vertex of the region's own edge is inside it, however its position was rounded. In cells. */
#define BB_EDGE_SLACK 1e-4

/* One of a region's two axes. */
typedef struct bb_cell_axis {
    double origin, cells_per_unit;
    uint32_t count;
} bb_cell_axis;

/* A coordinate in cells, or a negative number outside the region. */
static inline double bb_cell_along(const bb_cell_axis *axis, double coordinate) {
    const double cell = (coordinate - axis->origin) * axis->cells_per_unit, last = axis->count - 1;
    if (cell < -BB_EDGE_SLACK || cell > last + BB_EDGE_SLACK) return -1.0;
    return cell < 1e-9 ? 0.0 : BB_MIN(cell, last);
}

/* Adds the result's erosion, which it must have, to the heights. */
void bb_add_erosion(const bb_water *water, const bb_cell_axis *x, const bb_cell_axis *z,
                    const bb_carve_samples *samples, float *heights);

enum { BB_CARVE_BLOCK = 64 };

/* Samples that lie in one tile. The kernels pad them to whole vectors with copies of the first. */
typedef struct bb_carve_block {
    float x[BB_CARVE_BLOCK], z[BB_CARVE_BLOCK]; /* Cells from the tile's corner. */
    uint32_t elements[BB_CARVE_BLOCK];          /* Where each lies in the planes. */
    const bb_water_tile *tile;
    double corner_x, corner_z; /* In cells. */
    uint32_t count;
} bb_carve_block;

/* What the water makes of a block. */
typedef struct bb_carved_block {
    float grounds[BB_CARVE_BLOCK]; /* Uncarved. */
    float heights[BB_CARVE_BLOCK];
    float edges[BB_CARVE_BLOCK]; /* Cells outside the nearest river's water; negative inside it. */
    float beds[BB_CARVE_BLOCK], surfaces[BB_CARVE_BLOCK], flow_x[BB_CARVE_BLOCK], flow_z[BB_CARVE_BLOCK];
} bb_carved_block;

/* The edge of a sample that no river reaches. */
#define BB_FAR_EDGE 64.0f

typedef struct bb_river_kernels {
    /* From the grounds, works out as much of the rest as the planes need. Returns a bit for each vector of
     * samples that a river reaches; the others are left as they are. */
    uint64_t (*carve)(const bb_water *water, const bb_carve_planes *planes, const bb_carve_block *block,
                      bb_carved_block *out);
} bb_river_kernels;

typedef struct bb_carve_kernels {
    /* Applies rivers, lakes and the fade at the region's edge to the planes. */
    void (*carve)(const bb_water *water, const bb_carve_planes *planes, bb_carve_block *block);
} bb_carve_kernels;

BB_DECLARE_KERNELS(bb_river_kernels);
BB_DECLARE_KERNELS(bb_carve_kernels);

#endif
