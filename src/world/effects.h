/* What stamps do to a patch. */
#ifndef BB_WORLD_EFFECTS_H
#define BB_WORLD_EFFECTS_H

#include "world/stamps.h"

/* Planes in which the marks of one stamp are combined. */
typedef struct bb_effect {
    float *strength; /* 0 to 1. */
    /* For a spline, a weighted sum of the marks' heights and the sum of the weights. For a raster, its values
     * and NULL. Otherwise both are NULL. */
    float *heights, *influence;
    uint32_t first, end; /* The planes are set only between these samples. The first starts a vector. */
} bb_effect;

#define BB_EFFECT_PLANES 3u

/* The samples of a patch that one mark can reach: some rows and columns of a grid, or a run of points. */
typedef struct bb_mark_window {
    uint32_t column, row, width, height;
} bb_mark_window;

typedef struct bb_stamp_kernels {
    /* Narrows a window of all points to a run that holds those within an area. False if there are none. */
    bool (*clip_points)(const bb_area *area, const bb_patch *points, bb_mark_window *window);
    /* Adds a mark to the effect. */
    void (*combine)(const bb_mark *mark, const bb_patch *patch, const bb_mark_window *window,
                    const bb_effect *effect);
    /* Moves the ground by a whole stamp's effect. */
    void (*move_ground)(const bb_mark *mark, const bb_effect *effect, float *ground);
} bb_stamp_kernels;

BB_DECLARE_KERNELS(bb_stamp_kernels);

/* Applies every stamp that moves the ground to a plane of heights. It spoils a little over BB_EFFECT_PLANES
 * planes from `unused` on. */
void bb_stamp_heights(const bb_stamp_kernels *kernels, const bb_stamp_view *stamps, const bb_patch *patch,
                      float *ground, float *unused);

/* Takes the query past its current stamp, and gives the strength of that stamp's zone. It spoils a little
 * over two planes from `unused` on. False if it reaches no sample. */
bool bb_take_zone_strength(const bb_stamp_kernels *kernels, bb_mark_query *query, const bb_patch *patch,
                           float *unused, bb_effect *effect);

#endif
