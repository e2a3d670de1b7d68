/* From a host's stamps, splines and rasters to marks. The caller fills in each mark's id and zone. */
#ifndef BB_WORLD_SHAPES_H
#define BB_WORLD_SHAPES_H

#include "world/stamps.h"

/* `stamp` is resolved. */
bb_mark bb_stamp_mark(const bb_stamp *stamp);

/* The mark takes over the reference to `data`, which is a copy of `raster`. */
bb_mark bb_raster_mark(const bb_raster *raster, bb_raster_data *data);

/* A spline as a chain of short straight pieces. */
typedef struct bb_curve {
    double *x, *z;
    float *heights;
    float *ground; /* For the caller to fill, if the curve is to follow it. */
    uint32_t piece_count;
    float lowest, highest;
} bb_curve;

/* `spline` is resolved, and its points are checked here. Release the curve through its `x`. */
bb_result bb_trace_spline(const bb_allocator *allocator, const bb_spline *spline, uint32_t most_pieces,
                          bb_curve *curve, bb_error *error);

/* Smooths the curve's `ground` and adds it to its heights. */
void bb_lay_curve_on_ground(bb_curve *curve);

bb_mark bb_curve_mark(const bb_spline *spline, const bb_curve *curve, uint32_t piece);

#endif
