/* Places on a height grid, between its cells too. */
#ifndef BB_WATER_PLACES_H
#define BB_WATER_PLACES_H

#include "water/land.h"

/* In cells. It also serves as a direction. */
typedef struct bb_place {
    double x, z;
} bb_place;

static inline double bb_distance_squared(bb_place a, bb_place b) {
    return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z);
}

static inline bb_place bb_place_of(const bb_land *land, uint32_t cell) {
    const uint32_t row = cell / land->count_x;
    return (bb_place){cell % land->count_x, row};
}

/* The nearest place in the grid. */
static inline bb_place bb_place_inside(const bb_land *land, bb_place a) {
    return (bb_place){BB_MIN(BB_MAX(a.x, 0.0), land->count_x - 1.0),
                      BB_MIN(BB_MAX(a.z, 0.0), land->count_z - 1.0)};
}

/* The nearest column or row to a coordinate in the grid. */
static inline uint32_t bb_nearest_line(double coordinate) {
    const double raised = coordinate + 0.5;
    return (uint32_t)raised;
}

/* The nearest cell. */
static inline uint32_t bb_cell_at(const bb_land *land, bb_place place) {
    const bb_place at = bb_place_inside(land, place);
    return bb_nearest_line(at.z) * land->count_x + bb_nearest_line(at.x);
}

/* The ground, interpolated. */
static inline float bb_ground_at(const bb_land *land, bb_place place) {
    const bb_place at = bb_place_inside(land, place);
    const uint32_t i = (uint32_t)at.x, j = (uint32_t)at.z, right = i + 1 < land->count_x;
    const float *near = land->heights + (size_t)j * land->count_x + i;
    const float *far = near + (j + 1 < land->count_z ? land->count_x : 0);
    const double u = at.x - i, a = near[0] + (near[right] - near[0]) * u,
                 b = far[0] + (far[right] - far[0]) * u;
    return (float)(a + (b - a) * (at.z - j));
}

#endif
