/* Fills: the active terrain, written into the host's vertex buffers. They allocate nothing. */
#ifndef BIOMEBLEND_FILL_H
#define BIOMEBLEND_FILL_H

#include <biomeblend/context.h>
#include <biomeblend/samples.h>
#include <biomeblend/streams.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most stack that any call of the core uses in an optimised build, in bytes. */
#define BB_MAX_STACK 98304

/* Threads: shared. */
BB_API bb_result bb_fill_grid(const bb_context *context, const bb_grid *grid, const bb_streams *out,
                              bb_error *error);

/* A point gets the same bits as a grid vertex at the same place. Threads: shared. */
BB_API bb_result bb_fill_points(const bb_context *context, const bb_points *points, const bb_streams *out,
                                bb_error *error);

/* Bounds on every height of the active terrain, in world units, to within rounding. Stamps and water can
 * widen them, and they may stay wider after one is removed. Threads: shared. */
BB_API bb_result bb_get_height_range(const bb_context *context, float *lowest, float *highest,
                                     bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
