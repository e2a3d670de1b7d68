/* From the core's fill to the planes of a tile, a block at a time so that it stays in the cache. */
#include "base/error.h"
#include "io/export/map_plan.h"

#include <biomeblend/fill.h>
#include <string.h>

enum { BLOCK_COLUMNS = 256, BLOCK_SIZE = BLOCK_COLUMNS * BB_BAND_ROWS };

/* How far below the greatest weight a material still shows, as in the depth blend. */
#define BLEND_DEPTH 0.1f
/* World units: the scale on which water hides the ground. */
#define CLEAR_DEPTH 9.0f

typedef struct block {
    bb_grid grid;
    float normals[BLOCK_SIZE][3], slot_weights[BLOCK_SIZE][4], water_depths[BLOCK_SIZE];
    uint16_t heights[BLOCK_SIZE], tints[BLOCK_SIZE * 3], slot_materials[BLOCK_SIZE][4];
    uint8_t weights[]; /* One a channel for each vertex. */
} block;

static bb_result fill_block(const bb_map_tile *tile, block *b, bb_error *error) {
    bb_streams streams = {.capacity = BLOCK_SIZE,
                          .lowest_height = tile->plan->lowest,
                          .highest_height = tile->plan->highest,
                          .heights = {.data = tile->heights ? b->heights : NULL, .format = BB_FORMAT_UNORM16},
                          .tints = {.data = tile->tints ? b->tints : NULL, .format = BB_FORMAT_UNORM16}};
    if (tile->weights) {
        streams.palette_weights = (bb_stream){.data = b->weights, .format = BB_FORMAT_UNORM8};
        streams.palette = tile->plan->palette;
        streams.palette_count = tile->plan->channel_count;
    }
    if (tile->preview) {
        streams.normals.data = b->normals;
        streams.weights.data = b->slot_weights;
        streams.material_indices = (bb_stream){.data = b->slot_materials, .format = BB_FORMAT_UINT16};
        streams.water_depths.data = b->water_depths;
    }
    return bb_fill_grid(tile->plan->context, &b->grid, &streams, error);
}

/* A low sun from the top left of the image, where maps have it, over light from the sky. Level ground
 * gets about 1. */
static float light_on(const float normal[3]) {
    const float sun = -0.579f * normal[0] + 0.574f * normal[1] - 0.579f * normal[2];
    return 0.25f + 1.3f * BB_MAX(sun, 0.0f);
}

static void cover_with_water(float color[3], float depth) {
    static const float water[3] = {0.004f, 0.035f, 0.11f};
    /* Red is absorbed first, which turns shallows turquoise. */
    static const float absorption[3] = {3.0f, 0.8f, 0.5f};
    for (size_t c = 0; c < 3; c++) {
        const float clearness = 0.85f / (1.0f + depth * (absorption[c] / CLEAR_DEPTH));
        color[c] = water[c] + (color[c] - water[c]) * clearness * clearness;
    }
}

static void shade(const bb_map_plan *plan, const block *b, size_t i, uint8_t *pixel) {
    const float *weights = b->slot_weights[i];
    const float threshold =
        BB_MAX(BB_MAX(weights[0], weights[1]), BB_MAX(weights[2], weights[3])) - BLEND_DEPTH;
    float color[3] = {0}, total = 0;
    for (size_t slot = 0; slot < 4; slot++) {
        const float share = weights[slot] - threshold;
        if (share <= 0) continue;
        total += share;
        for (size_t c = 0; c < 3; c++) color[c] += share * plan->colors[b->slot_materials[i][slot]][c];
    }
    const float light = light_on(b->normals[i]) / total;
    for (size_t c = 0; c < 3; c++) color[c] *= light;
    if (b->water_depths[i] > 0) cover_with_water(color, b->water_depths[i]);
    for (size_t c = 0; c < 3; c++)
        pixel[c] = plan->srgb.from_linear[BB_MIN((uint32_t)(color[c] * BB_LINEAR_WHITE), BB_LINEAR_WHITE)];
}

static void store_tints(const uint8_t *to_srgb, const uint16_t *tints, size_t count, uint8_t *pixels) {
    for (size_t i = 0; i < count; i++) pixels[i] = to_srgb[tints[i] / (65536 / (BB_LINEAR_WHITE + 1))];
}

static void store_weights(const uint8_t *weights, size_t stride, size_t count, uint8_t *pixels) {
    for (size_t i = 0; i < count; i++) pixels[i] = weights[i * stride];
}

/* From element `from` of the block to pixel `to` of the tile. */
static void store_row(const bb_map_tile *tile, const block *b, size_t from, size_t to) {
    const bb_map_plan *plan = tile->plan;
    const size_t width = b->grid.count_x, plane = (size_t)tile->grid.count_x * tile->grid.count_z;
    const size_t channels = tile->weights ? plan->channel_count : 0;
    if (tile->heights) memcpy(tile->heights + to, b->heights + from, width * sizeof *b->heights);
    if (tile->tints)
        store_tints(plan->srgb.from_linear, b->tints + from * 3, width * 3, tile->tints + to * 3);
    for (size_t x = 0; tile->preview && x < width; x++)
        shade(plan, b, from + x, tile->preview + (to + x) * 3);
    for (size_t c = 0; c < channels; c++)
        store_weights(b->weights + from * channels + c, channels, width, tile->weights + c * plane + to);
}

static bb_result fill_blocks(const bb_map_tile *tile, uint32_t top, block *b, bb_error *error) {
    b->grid = tile->grid;
    b->grid.first_z += top;
    b->grid.count_z = BB_MIN(tile->grid.count_z - top, BB_BAND_ROWS);
    for (uint32_t left = 0; left < tile->grid.count_x; left += BLOCK_COLUMNS) {
        b->grid.first_x = tile->grid.first_x + left;
        b->grid.count_x = BB_MIN(tile->grid.count_x - left, BLOCK_COLUMNS);
        BB_TRY(fill_block(tile, b, error));
        for (size_t y = 0; y < b->grid.count_z; y++)
            store_row(tile, b, y * b->grid.count_x, (top + y) * tile->grid.count_x + left);
    }
    return BB_OK;
}

bb_result bb_fill_band(bb_map_tile *tile, uint32_t band, bb_error *error) {
    if (!bb_finish_band(tile)) return BB_FAIL(error, BB_ERROR_CANCELLED, "cancelled");
    const bb_allocator *allocator = &tile->plan->desc.allocator;
    block *b = bb_allocate(allocator, 1, sizeof *b + (size_t)BLOCK_SIZE * tile->plan->channel_count);
    if (!b) return BB_OUT_OF_MEMORY(error);
    const bb_result result = fill_blocks(tile, band * BB_BAND_ROWS, b, error);
    bb_release(allocator, b);
    return result;
}
