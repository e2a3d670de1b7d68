/* Restoring a vertex's weights to a sum of 1, for the kernels that drop some. */
#ifndef BB_TERRAIN_WHOLE_WEIGHT_H
#define BB_TERRAIN_WHOLE_WEIGHT_H

#include "base/simd/simd.h"

/* The factor is 1 unless they have lost more than rounding could. That leaves ground where nothing was
 * dropped exactly as one biome gives it. */
BB_INLINE vf bb_scale_to_whole(const vf weights[4]) {
    const vf sum = vf_add(vf_add(weights[0], weights[1]), vf_add(weights[2], weights[3])),
             one = vf_splat(1.0f);
    return vf_select(vf_less(sum, vf_splat(1.0f - 0x1p-20f)), vf_div(one, sum), one);
}

#endif
