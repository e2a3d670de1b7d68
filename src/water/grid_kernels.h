/* The passes of hydrology that treat every cell alike. Each takes at least a vector's worth of cells. */
#ifndef BB_WATER_GRID_KERNELS_H
#define BB_WATER_GRID_KERNELS_H

#include "base/isa.h"

#include <biomeblend/hydrology.h>
#include <stdbool.h>

/* Directions that exist only until flats and depressions are resolved. */
enum { BB_FLOW_PIT = BB_FLOW_OUTLET + 1, BB_FLOW_FLAT };

typedef struct bb_grid_kernels {
    /* The least and greatest value. False if any is not finite. */
    bool (*measure)(const float *values, uint32_t count, float range[2]);
    /* For a run of inner cells, the steepest way down, and as `probes` a bit for each direction in
     * which the cell may be the pass between two catchments. */
    void (*descend)(const float *heights, size_t pitch, uint32_t count, float sea_level, uint8_t *directions,
                    uint8_t *probes);
    /* One more than the number of neighbours that drain into each cell. Reads a row and a cell beyond
     * both ends of `directions`. */
    void (*count_donors)(const uint8_t *directions, size_t pitch, uint32_t count, uint8_t *donors);
    /* Replaces each value by factor * value ^ exponent. Takes any count. */
    void (*power)(double *values, uint32_t count, float exponent, float factor);
    /* Moves a run of cells above the sea towards the mean of their four neighbours. */
    void (*smooth)(const float *before, const float *row, const float *after, uint32_t count, float share,
                   float sea_level, float *out);
} bb_grid_kernels;

BB_DECLARE_KERNELS(bb_grid_kernels);

#endif
