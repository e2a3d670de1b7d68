/* Choosing four materials for each triangle so that no seam shows.
 *
 * A triangle takes the strongest material of each corner and fills up by summed weight. A vertex keeps
 * only what all its triangles hold, so every triangle that touches it gives it the same mix. */
#ifndef BB_TERRAIN_MESH_PALETTE_H
#define BB_TERRAIN_MESH_PALETTE_H

#include "biome/catalog.h"
#include "terrain/planes.h"

/* Four material indices, ordered by layer and then by rank. */
typedef union bb_palette {
    uint16_t materials[BB_SLOT_COUNT];
    uint64_t bits;
} bb_palette;

/* What a plain fill gives a vertex. */
typedef struct bb_mix {
    bb_palette palette;
    float weights[BB_SLOT_COUNT];
    uint16_t textures[BB_SLOT_COUNT];
    float tint[3];
    uint32_t dropped; /* A bit for each slot that some triangle lacks. */
} bb_mix;

/* The result does not depend on the order of the corners. */
bb_palette bb_choose_palette(const bb_catalog *catalog, const bb_mix *const corners[3]);

/* The slots of `mix` that `palette` lacks, as bits. */
uint32_t bb_missing_slots(const bb_mix *mix, bb_palette palette);

/* Moves what a vertex keeps into a palette's slots. Their relative order stays, so every copy of a
 * vertex rounds to the same integers. */
bb_mix bb_fit_palette(const bb_catalog *catalog, const bb_mix *mix, bb_palette palette);

#endif
