/* One call's view of the active terrain. It hides whether that is a world or a single biome. */
#ifndef BB_TERRAIN_SAMPLER_H
#define BB_TERRAIN_SAMPLER_H

#include "terrain/state.h"
#include "world/sites.h"

typedef struct bb_sampler {
    const bb_state *state;
    bb_stamp_view stamps; /* The state's set, or none while no mark is near. */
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

/* Whether an area may have other than the same four materials all over. */
bool bb_is_mixed(const bb_state *state, bb_area area);

#endif
