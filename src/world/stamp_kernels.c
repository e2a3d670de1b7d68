#include "base/simd/exact_math.h"
#include "world/stamps.h"

static void strength(const bb_mark *mark, const float *along_x, const float *along_z, uint32_t count,
                     float *out) {
    const vf zero = vf_splat(0.0f);
    const float steepness = -1.0f / BB_MAX(mark->fade, 1e-6f);
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = vf_max(vf_offset(vf_abs(vf_load(along_x + i)), -mark->half_x), zero);
        const vf z = vf_max(vf_offset(vf_abs(vf_load(along_z + i)), -mark->half_z), zero);
        vf_store(out + i, vf_smoothstep(vf_offset(vf_scale(vf_sqrt(vf_dot(x, x, z, z)), steepness), 1.0f)));
    }
}

const bb_stamp_kernels BB_KERNELS_NAME(bb_stamp_kernels) = {strength};
