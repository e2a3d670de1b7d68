/* The axes of a face, for the kernels. */
#ifndef BB_VOXEL_FRAME_H
#define BB_VOXEL_FRAME_H

#include "base/compiler.h"
#include "voxel/rows.h"

/* Which way faces look, and so how many rows away their neighbours are. Along x they are in the same
 * row. `axis` is a constant wherever this is used. */
typedef struct frame {
    uint32_t axis;
    bool is_positive;
    ptrdiff_t front, wide, high;
} frame;

BB_INLINE frame make_frame(uint32_t axis, bool is_positive) {
    const ptrdiff_t steps[] = {0, BB_LAYER_ROWS, 1};
    return (frame){axis, is_positive, is_positive ? steps[axis] : -steps[axis], steps[bb_width_axis(axis)],
                   steps[bb_height_axis(axis)]};
}

#endif
