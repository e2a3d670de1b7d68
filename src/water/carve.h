/* What a result does to the ground at a sample. It depends on the sample's position and uncarved height
 * alone, allocates nothing, and takes about 10 KB of stack. */
#ifndef BB_WATER_CARVE_H
#define BB_WATER_CARVE_H

#include "water/result.h"

typedef struct bb_carve_samples {
    const double *x, *z; /* A grid's columns and rows, in rising order; or each point's coordinates. */
    uint32_t width;
    uint32_t height; /* 1 for points. */
    size_t pitch;    /* Floats from one row of a plane to the next. */
    bool is_grid;
} bb_carve_samples;

/* Any may be NULL, but all except `beds` need `heights` or `carved`. Samples that no water reaches are left
 * as they are, so the caller sets the planes to their dry values first: 0 for the flow and the beds. */
typedef struct bb_carve_planes {
    float *heights;  /* Uncarved going in. */
    float *surfaces; /* Raised to any river or lake that lies above the carved ground. */
    float *flow_x, *flow_z;
    float *beds;
    const float *carved; /* In place of `heights`, where those have been carved already. */
} bb_carve_planes;

void bb_carve(const bb_water *water, uint32_t isa, const bb_carve_samples *samples,
              const bb_carve_planes *planes);

/* If it is false, it is so for every part of the area too. */
bool bb_water_reaches(const bb_water *water, bb_area area, bb_reach kind);

/* Widens bounds on the uncarved ground to hold the carved. */
void bb_widen_for_water(const bb_water *water, float range[2]);

/* How much of a change is left at a place in the region, which is given in cells. */
float bb_edge_strength(const bb_land *land, float edge_fade, double x, double z);

#endif
