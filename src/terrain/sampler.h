/* One call's view of the active terrain. It hides whether that is a world or a single biome. */
#ifndef BB_TERRAIN_SAMPLER_H
#define BB_TERRAIN_SAMPLER_H

#include "terrain/state.h"

typedef struct bb_sampler {
    const bb_state *state;
    const bb_stamp_set *stamps; /* The state's, or NULL while none is near. */
    bb_placer placer;
} bb_sampler;

void bb_sampler_init(bb_sampler *sampler, const bb_state *state);

/* The biome that is known to have all of an area, or NULL. If there is one, every part has it too. */
const bb_definition *bb_only_biome(bb_sampler *sampler, bb_area area);

/* Whether a stamp of some kind may reach an area. */
bool bb_is_stamped(const bb_sampler *sampler, bb_area area, bool (*is_wanted)(const bb_mark *mark));

/* Whether river or lake beds may show their zone in an area. */
static inline bool bb_is_bedded(const bb_state *state, bb_area area) {
    return bb_has_beds(state) && bb_water_reaches(state->water, area, BB_REACH_BED);
}

/* The state has water. The planes' rows stand `pitch` apart. */
static inline void bb_carve_patch(const bb_state *state, const bb_patch *patch, size_t pitch,
                                  const bb_carve_planes *planes) {
    bb_carve(state->water, state->isa,
             &(bb_carve_samples){patch->x, patch->z, patch->width, patch->height, pitch, patch->is_grid},
             planes);
}

/* The biome of an area that is known to have the same four materials all over, or NULL. */
const bb_definition *bb_uniform_biome(bb_sampler *sampler, bb_area area);

/* The opposite, for a caller without a sampler. */
bool bb_is_mixed(const bb_state *state, bb_area area);

/* Walks the biomes that reach a patch, in order of rank. */
typedef struct bb_biome_walk {
    const bb_sampler *sampler;
    uint32_t count;
    bool is_whole; /* One biome has it all. */
    uint32_t member;
    bb_surroundings around;
    const bb_definition *biome; /* The current one, or NULL at the end. */
    float *share;               /* Its plane. */
                                /* For scattered points, those at which the current biome has a share. */
    bool gathers;
    uint32_t reached_count;
    uint8_t reached[BB_PATCH_MAX_POINTS];
} bb_biome_walk;

#define BB_WALK_PLANES (BB_SURROUNDINGS_PLANES + 1u)

/* Takes its planes from `*unused`, and spoils the workspace after them. */
void bb_biomes_begin(bb_biome_walk *walk, bb_sampler *sampler, const bb_patch *patch, float **unused);

void bb_biomes_advance(bb_biome_walk *walk);

/* Evaluates a field as the noise kernel does, but perhaps only where the walk's biome has a share; the
 * rest is then zero. */
void bb_evaluate_for_biome(const bb_biome_walk *walk, const bb_noise_field *field, const bb_patch *patch,
                           float *out);

#endif
