/* The pass that gives each vertex its strongest biomes. */
#include "terrain/pipeline.h"

static void fill_piece(void *user, const bb_tile *tile) {
    bb_fill *fill = user;
    const bb_kernels *kernels = fill->kernels;
    float *unused = fill->unused;
    bb_blend blend;
    bb_blend_of_piece(fill, tile, &unused, &blend);
    bb_biome_walk walk = bb_walk_biomes(&blend, &tile->patch, &unused);
    bb_slots slots = bb_take_slots(&tile->patch, &unused);
    kernels->planes->set(unused, 1.0f, walk.count);
    while (bb_next_biome(&walk))
        kernels->planes->offer(
            &slots, walk.share,
            &(bb_candidate){.weights = unused, .key = bb_slot_key(bb_owner_index(walk.biome), 0)}, 1,
            walk.count);
    bb_block_row *rows = fill->block.rows;
    for (uint32_t first = 0; first < walk.count; first += BB_BLOCK_LENGTH) {
        const uint32_t count = BB_MIN(walk.count - first, BB_BLOCK_LENGTH);
        kernels->planes->settle(&slots, BB_SLOTS_BY_WEIGHT, first, count, rows + BB_ROW_WEIGHT,
                                rows + BB_ROW_MATERIAL, rows + BB_ROW_TEXTURE);
        kernels->streams->write(&fill->writers.shares, &fill->block, first, count, &tile->placement);
    }
}

void bb_fill_shares(bb_fill *fill) {
    bb_visit_pieces(fill, fill->part, 2 * BB_MAX_LANES,
                    bb_blend_planes(&fill->relief.blend) + 2 * BB_SLOT_COUNT, fill_piece, fill);
}
