/* From the core's fill to the planes of a tile, a block at a time so that it stays in the cache. */
#include "base/error.h"
#include "io/export/map_plan.h"

#include <biomeblend/fill.h>
#include <string.h>

enum { BLOCK_COLUMNS = 256, BLOCK_SIZE = BLOCK_COLUMNS * BB_BAND_ROWS };

typedef struct block {
    bb_grid grid;
    float normals[BLOCK_SIZE][3];
    uint16_t heights[BLOCK_SIZE], tints[BLOCK_SIZE][3], materials[BLOCK_SIZE][4];
    uint8_t weights[BLOCK_SIZE][4];
} block;

static bb_result fill_block(const bb_map_tile *tile, block *b, bb_error *error) {
    const bool needs_weights = tile->weights || tile->preview;
    const bb_streams streams = {
        .capacity = BLOCK_SIZE,
        .heights = {.data = tile->heights ? b->heights : NULL, .format = BB_FORMAT_UNORM16},
        .normals = {.data = tile->preview ? b->normals : NULL},
        .tints = {.data = tile->tints ? b->tints : NULL, .format = BB_FORMAT_UNORM16},
        .weights = {.data = needs_weights ? b->weights : NULL, .format = BB_FORMAT_UNORM8},
        .material_indices = {.data = needs_weights ? b->materials : NULL, .format = BB_FORMAT_UINT16}};
    return bb_fill_grid(tile->plan->context, &b->grid, &streams, error);
}

static uint32_t channel_of(const bb_map_plan *plan, uint32_t material) {
    uint32_t channel = 0;
    while (channel + 1 < plan->channel_count && plan->palette[channel] != material) channel++;
    return channel;
}

/* A low sun from the top left of the image, where maps have it, over light from the sky. Level ground
 * gets about 1. */
static float light_on(const float normal[3]) {
    const float sun = -0.579f * normal[0] + 0.574f * normal[1] - 0.579f * normal[2];
    return 0.25f + 1.3f * BB_MAX(sun, 0.0f);
}

static void shade(const bb_map_plan *plan, const block *b, size_t i, uint8_t *pixel) {
    const float scale = light_on(b->normals[i]) * (BB_LINEAR_WHITE / 255.0f);
    float color[3] = {0};
    for (size_t slot = 0; slot < 4; slot++)
        for (size_t c = 0; c < 3; c++)
            color[c] +=
                (float)b->weights[i][slot] * plan->channels[channel_of(plan, b->materials[i][slot])].color[c];
    for (size_t c = 0; c < 3; c++)
        pixel[c] = plan->srgb.from_linear[BB_MIN((uint32_t)(color[c] * scale), BB_LINEAR_WHITE)];
}

/* From element `from` of the block to pixel `to` of the tile. */
static void store_row(const bb_map_tile *tile, const block *b, size_t from, size_t to) {
    const bb_map_plan *plan = tile->plan;
    const size_t width = b->grid.count_x, plane = (size_t)tile->grid.count_x * tile->grid.count_z;
    if (tile->heights) memcpy(tile->heights + to, b->heights + from, width * sizeof *b->heights);
    for (size_t x = 0; tile->tints && x < width; x++)
        for (size_t c = 0; c < 3; c++)
            tile->tints[(to + x) * 3 + c] =
                plan->srgb.from_linear[b->tints[from + x][c] / (65536 / (BB_LINEAR_WHITE + 1))];
    for (size_t x = 0; tile->preview && x < width; x++)
        shade(plan, b, from + x, tile->preview + (to + x) * 3);
    if (!tile->weights) return;
    for (size_t c = 0; c < plan->channel_count; c++) memset(tile->weights + c * plane + to, 0, width);
    for (size_t x = 0; x < width; x++)
        for (size_t slot = 0; slot < 4; slot++)
            tile->weights[channel_of(plan, b->materials[from + x][slot]) * plane + to + x] +=
                b->weights[from + x][slot];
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
    block *b = bb_allocate(allocator, 1, sizeof *b);
    if (!b) return BB_OUT_OF_MEMORY(error);
    const bb_result result = fill_blocks(tile, band * BB_BAND_ROWS, b, error);
    bb_release(allocator, b);
    return result;
}
