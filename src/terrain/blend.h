/* How the biomes share a patch. It is found once, and read by every pass. */
#ifndef BB_TERRAIN_BLEND_H
#define BB_TERRAIN_BLEND_H

#include "terrain/sampler.h"

/* What a point of a biome's noise costs, in samples of a grid. */
#define BB_NOISE_POINT_COST 5u

typedef struct bb_blend {
    const bb_state *state;
    const bb_definition *only; /* The biome that has it all. If there is one, there are no planes. */
    bb_surroundings around;
    /* Where the members are no more than the planes, each plane holds the shares of one of them instead. */
    uint32_t listed_count;
    bb_member listed[BB_SURROUNDINGS_PLANES];
    bool has_rules, has_slope_rules; /* False only if no biome with a share has any. */
} bb_blend;

/* The most planes that a blend and a walk over it take. */
#define BB_BLEND_PLANES (BB_SURROUNDINGS_PLANES + 1u)

/* Takes its planes from `*unused`, and spoils the workspace after them. */
void bb_find_blend(bb_sampler *sampler, const bb_patch *patch, float **unused, bb_blend *blend);

/* The same for part of a blend's patch, which starts at its sample `first` and has rows `pitch` apart. */
void bb_crop_blend(const bb_blend *whole, size_t first, size_t pitch, const bb_patch *patch, float **unused,
                   bb_blend *part);

/* The most planes that any part of a blend, and a walk over that, take. */
static inline uint32_t bb_blend_planes(const bb_blend *blend) {
    return blend->only ? 1 : blend->listed_count ? blend->listed_count : BB_BLEND_PLANES;
}

/* Walks the biomes that have a share of a patch, in order of rank. */
typedef struct bb_biome_walk {
    const bb_blend *blend;
    uint32_t count; /* Of samples. */
    uint32_t next;  /* A member, or a place in the blend's list. */
    const bb_definition *biome;
    float *share;
} bb_biome_walk;

/* It may take a plane from `*unused`. */
bb_biome_walk bb_walk_biomes(const bb_blend *blend, const bb_patch *patch, float **unused);

/* Goes to the first biome, or the next. False at the end. */
bool bb_next_biome(bb_biome_walk *walk);

#endif
