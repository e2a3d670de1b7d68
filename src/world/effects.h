/* What stamps do to a patch. */
#ifndef BB_WORLD_EFFECTS_H
#define BB_WORLD_EFFECTS_H

#include "world/stamps.h"

/* Planes in which the marks of one stamp are combined. */
typedef struct bb_effect {
    float *strength;            /* 0 to 1. */
    float *heights, *influence; /* A weighted sum of the marks' heights, and the sum of the weights. */
    float *along_x, *along_z;   /* Offsets from the current mark's centre. */
} bb_effect;

#define BB_EFFECT_PLANES 5u
#define BB_STRENGTH_PLANES 3u

typedef struct bb_stamp_kernels {
    /* Adds a mark to the effect. Heights are left out if their plane is NULL. */
    void (*combine)(const bb_mark *mark, const bb_effect *effect, uint32_t count);
    /* Moves the ground by a whole stamp's effect. For a raster, `heights` holds its values. */
    void (*move_ground)(const bb_mark *mark, const bb_effect *effect, uint32_t count, float *ground);
} bb_stamp_kernels;

BB_DECLARE_KERNELS(bb_stamp_kernels);

/* Applies every stamp that moves the ground to a plane of heights. It spoils BB_EFFECT_PLANES planes
 * from `unused` on. */
void bb_stamp_heights(const bb_stamp_kernels *kernels, const bb_stamp_set *set, const bb_patch *patch,
                      float *ground, float *unused);

/* Takes the query past its current stamp, and fills the first of BB_STRENGTH_PLANES planes with the
 * strength of that stamp's zone. False if it reaches no sample. */
bool bb_take_zone_strength(const bb_stamp_kernels *kernels, bb_mark_query *query, const bb_patch *patch,
                           float *planes);

#endif
