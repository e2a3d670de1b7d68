/* The pass that gives each vertex its strongest biomes. */
#include "terrain/pipeline.h"

static void fill_part(void *user, const bb_tile *tile) {
    bb_fill *fill = user;
    const bb_kernels *kernels = fill->kernels;
    float *unused = fill->workspace.floats;
    bb_biome_walk walk;
    bb_biomes_begin(&walk, &fill->sampler, &tile->patch, &unused);
    const bb_slots slots = bb_take_slots(kernels->planes, &tile->patch, &unused);
    for (; walk.biome; bb_biomes_advance(&walk)) {
        kernels->weights->choose(NULL, bb_slot_key(bb_owner_index(walk.biome), 0), 0, walk.count, unused);
        kernels->planes->offer(&slots, walk.share, walk.share, unused, walk.count);
    }
    bb_block_row *rows = fill->block.rows;
    for (uint32_t first = 0; first < walk.count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = BB_MIN(walk.count - first, BB_BLOCK_LENGTH);
        kernels->planes->settle(&slots, BB_SLOTS_BY_WEIGHT, first, count, rows + BB_ROW_WEIGHT,
                                rows + BB_ROW_MATERIAL, rows + BB_ROW_TEXTURE);
        kernels->streams->write(&fill->shares, &fill->block, first, count, &tile->placement);
    }
}

void bb_fill_shares(bb_fill *fill, const bb_tile *tile) {
    bb_visit_parts(tile, 2 * BB_MAX_LANES, BB_WALK_PLANES + 2 * BB_SLOT_COUNT + 1, 0, fill_part, fill);
}
