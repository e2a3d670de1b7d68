/* Everything that a context knows. Clones share one state, and it only changes while a single context
 * holds it. */
#ifndef BB_TERRAIN_STATE_H
#define BB_TERRAIN_STATE_H

#include "base/stream.h"
#include "biome/tiers.h"
#include "biome/weights.h"
#include "terrain/planes.h"
#include "world/stamps.h"

typedef struct bb_kernels {
    const bb_noise_kernels *noise;
    const bb_weight_kernels *weights;
    const bb_stamp_kernels *stamps;
    const bb_plane_kernels *planes;
    const bb_stream_kernels *streams;
} bb_kernels;

/* The highest indices that some set of definitions can give. */
typedef struct bb_index_limits {
    uint32_t texture, material;
} bb_index_limits;

typedef struct bb_state {
    bb_refcount references;
    bb_allocator allocator;
    uint64_t seed;
    uint32_t isa;
    bb_kernels kernels;
    uint64_t revision;
    bb_catalog catalog;
    bb_tier_table *tiers;
    bb_stamp_set *stamps;
    uint64_t last_stamp_id;
    uint32_t stamp_count;
    const bb_definition *active;  /* Held by the catalog. NULL until a biome is made active. */
    bb_index_limits index_limits; /* Of the active biome and the stamps' zones. */
} bb_state;

struct bb_context {
    bb_state *state;
};

/* Makes a change to a copy of the state. Only if it succeeds does the copy replace the state, which
 * until then keeps every string that a getter has returned. */
typedef bb_result bb_edit(bb_state *draft, const void *argument, bb_error *error);
bb_result bb_apply_edit(bb_context *context, bb_edit *edit, const void *argument, bb_error *error);

/* Makes the state the context's alone, for a change in place that copying each time would slow. */
bb_result bb_own_state(bb_context *context, bb_error *error);

/* Brings `index_limits` up to date. */
void bb_refresh_state(bb_state *state);

void bb_widen_index_limits(bb_index_limits *limits, const bb_definition *definition);

/* Refuses a null context, or one in which nothing is active. */
bb_result bb_require_active(const bb_context *context, bb_error *error);

#endif
