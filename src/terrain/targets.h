/* A bb_streams once checked, and the rows of a block that feed each stream. */
#ifndef BB_TERRAIN_TARGETS_H
#define BB_TERRAIN_TARGETS_H

#include "terrain/state.h"
#include "terrain/tiles.h"

/* In the order of bb_streams. */
enum {
    BB_POSITIONS,
    BB_HEIGHTS,
    BB_NORMALS,
    BB_WEIGHTS,
    BB_TEXTURES,
    BB_MATERIALS,
    BB_TINTS,
    BB_GRID_COORDS,
    BB_WATER_DEPTHS,
    BB_BIOME_INDICES,
    BB_BIOME_SHARES,
    BB_PALETTE_WEIGHTS,
    BB_TARGET_COUNT
};

typedef struct bb_targets {
    bb_target of[BB_TARGET_COUNT];
} bb_targets;

/* The passes take turns with the block. Biomes use the rows of weights and materials. */
enum {
    BB_ROW_POSITION = 0,
    BB_ROW_HEIGHT = 3,
    BB_ROW_NORMAL = 4,
    BB_ROW_GRID_COORD = 7,
    BB_ROW_WATER_DEPTH = 9
};
enum { BB_ROW_WEIGHT = 0, BB_ROW_TEXTURE = 4, BB_ROW_MATERIAL = 8, BB_ROW_TINT = 12 };

/* A fill or a mesh, checked and ready to run. */
typedef struct bb_request {
    const bb_state *state;
    const bb_definition *zone; /* Covers all samples; may be NULL. */
    bb_targets targets;
    const uint32_t *palette;
    bool numbers_by_rank; /* Material indices have their owner's rank in place of its index. */
} bb_request;

/* Checks everything about the streams but their capacity. */
bb_result bb_check_request(const bb_context *context, const bb_samples *samples, const bb_streams *streams,
                           bb_request *request, bb_error *error);

/* One for each pass. */
typedef struct bb_writers {
    bb_writer geometry, surface, shares;
} bb_writers;

void bb_make_writers(const bb_targets *targets, bb_writers *writers);

#endif
