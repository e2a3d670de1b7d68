/* Everything that a context knows. Clones share one state, and it only changes while a single context
 * holds it. */
#ifndef BB_TERRAIN_STATE_H
#define BB_TERRAIN_STATE_H

#include "base/stream.h"
#include "biome/tiers.h"
#include "biome/weights.h"
#include "terrain/planes.h"
#include "water/carve.h"
#include "world/effects.h"
#include "world/placement.h"

typedef struct bb_kernels {
    const bb_noise_kernels *noise;
    const bb_weight_kernels *weights;
    const bb_placement_kernels *placement;
    const bb_stamp_kernels *stamps;
    const bb_plane_kernels *planes;
    const bb_stream_kernels *streams;
} bb_kernels;

/* The highest indices that some set of definitions can give. */
typedef struct bb_index_limits {
    uint32_t texture, material, biome;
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
    struct bb_block_registry *blocks; /* NULL while it is empty. */
    bb_stamp_set *stamps;
    uint64_t last_stamp_id;
    bb_world *worlds[BB_MAX_WORLDS];
    uint32_t world_count;
    /* What is active: at most one of the two. The catalog holds the biome. */
    const bb_definition *biome;
    bb_world *world;

    bb_water *water;   /* Or NULL. */
    uint32_t bed_zone; /* With water: an owner's index, or BB_NO_ZONE. */

    /* Worked out by bb_refresh_state. */
    bb_index_limits index_limits; /* Of the active biomes and the stamps' zones. */
    float biome_heights[2];       /* Bounds on the active biomes' heights. */
    bool has_slope_rules;         /* Some active biome has. */
    bool can_mix;                 /* Some ground may have other materials than the ground beside it. */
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

void bb_refresh_state(bb_state *state);

void bb_widen_index_limits(bb_index_limits *limits, const bb_definition *definition);

/* Refuses a null context, or one in which nothing is active. */
bb_result bb_require_active(const bb_context *context, bb_error *error);

/* The same, and refuses one in which a single biome is active. */
bb_result bb_require_world(const bb_context *context, bb_error *error);

/* Bounds on every height. */
void bb_state_height_range(const bb_state *state, float range[2]);

static inline const bb_definition *bb_member_biome(const bb_state *state, uint32_t member) {
    return state->catalog.owners[state->world->owners[member]].shown;
}

static inline bool bb_has_beds(const bb_state *state) {
    return state->water && state->bed_zone != BB_NO_ZONE;
}

static inline bool bb_has_callback(const bb_state *state) {
    return state->world && state->world->map.callback;
}

#endif
