/* Work that matters at only some samples of a patch. Where those are few, they are gathered as points. */
#ifndef BB_TERRAIN_FOCUS_H
#define BB_TERRAIN_FOCUS_H

#include "terrain/state.h"

typedef struct bb_focus {
    const bb_kernels *kernels;
    const bb_patch *whole;
    const float *wanted; /* A plane that is above zero at the samples that matter. */
    bool is_gathered;
    bb_patch patch; /* Those samples if they are gathered, or else the whole. */
    uint16_t samples[BB_PATCH_MAX_POINTS];
    double x[BB_PATCH_MAX_POINTS + BB_MAX_LANES], z[BB_PATCH_MAX_POINTS + BB_MAX_LANES];
} bb_focus;

/* A point costs as much as `point_cost` samples of a grid. Some sample is wanted. */
void bb_focus_on(bb_focus *focus, const bb_kernels *kernels, const bb_patch *patch, const float *wanted,
                 uint32_t point_cost);

/* Turns a plane of the focus's patch into one of the whole, in place. The other samples become zero. */
void bb_spread_focus(const bb_focus *focus, float *plane);

/* Evaluates a field as the noise kernel does, but gives any finite value where it is not wanted. */
void bb_evaluate_in_focus(const bb_focus *focus, const bb_noise_field *field, float *out);

#endif
