/* Keeps the stacks of chunks around the camera meshed and uploaded. */
#ifndef VIEWER_BLOCK_STREAM_H
#define VIEWER_BLOCK_STREAM_H

#include "block_world.h"

/* The furthest that blocks are shown from the camera's target, in chunks. */
enum { BLOCK_REACH = 15 };

typedef struct block_totals {
    uint64_t quads, faces;
    uint32_t waiting; /* Stacks. */
} block_totals;

/* Once a frame. The world and the mesher are copied. */
bb_result block_stream_update(viewer *app, const block_world *world, uint32_t mesher, double radius,
                              bb_error *error);

/* Has the stacks that hold or border on a block meshed again, or all for NULL. */
void block_stream_invalidate(const int64_t at[3]);

block_totals block_stream_totals(void);

void block_stream_stop(viewer *app);

#endif
