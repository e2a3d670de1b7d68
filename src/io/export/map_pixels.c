/* From the core's fill to the planes of a stripe, a block at a time. */
#include "base/error.h"
#include "io/export/map_plan.h"

#include <biomeblend/fill.h>
#include <math.h>
#include <string.h>

enum { BLOCK_SIZE = BB_BLOCK_COLUMNS * BB_BLOCK_ROWS };

/* How far below the greatest weight a material still shows, as in the depth blend. */
#define BLEND_DEPTH 0.1f
/* World units: the scale on which water hides the ground. */
#define CLEAR_DEPTH 9.0f

typedef struct block {
    bb_grid grid;
    float normals[BLOCK_SIZE][3], slot_weights[BLOCK_SIZE][4], water_depths[BLOCK_SIZE];
    uint16_t heights[BLOCK_SIZE], tints[BLOCK_SIZE * 3], slot_materials[BLOCK_SIZE][4];
    uint8_t weights[]; /* Four a splat map for each vertex. */
} block;

static bb_result fill_streams(const bb_map_stripe *stripe, block *b, bb_error *error) {
    const bb_map_plan *plan = stripe->tile->plan;
    bb_streams streams = {
        .capacity = BLOCK_SIZE,
        .lowest_height = plan->lowest,
        .highest_height = plan->highest,
        .heights = {.data = stripe->heights ? b->heights : NULL, .format = BB_FORMAT_UNORM16},
        .tints = {.data = stripe->tints ? b->tints : NULL, .format = BB_FORMAT_UNORM16},
        .water_depths = {.data = stripe->preview || stripe->water ? b->water_depths : NULL}};
    if (stripe->splats) {
        const uint32_t stride = 4 * plan->splat_count;
        if (stride > plan->channel_count)
            memset(b->weights, 0, (size_t)b->grid.count_x * b->grid.count_z * stride);
        streams.palette_weights =
            (bb_stream){.data = b->weights, .stride = stride, .format = BB_FORMAT_UNORM8};
        streams.palette = plan->palette;
        streams.palette_count = plan->channel_count;
    }
    if (stripe->preview) {
        streams.normals.data = b->normals;
        streams.weights.data = b->slot_weights;
        streams.material_indices = (bb_stream){.data = b->slot_materials, .format = BB_FORMAT_UINT16};
    }
    return bb_fill_grid(plan->context, &b->grid, &streams, error);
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

static void store_splat(const uint8_t *weights, size_t stride, size_t count, uint8_t *pixels) {
    for (size_t i = 0; i < count; i++) memcpy(pixels + 4 * i, weights + i * stride, 4);
}

/* Rounds up, so that only dry ground is zero. */
static void store_water(const bb_map_plan *plan, const float *depths, size_t count, uint16_t *pixels) {
    const float scale = UINT16_MAX / BB_MAX(plan->highest - plan->lowest, 1e-6f);
    for (size_t i = 0; i < count; i++) pixels[i] = (uint16_t)BB_MIN(ceilf(depths[i] * scale), UINT16_MAX);
}

/* From element `from` of the block to pixel `to` of the stripe. */
static void store_row(const bb_map_stripe *stripe, const block *b, size_t from, size_t to) {
    const bb_map_plan *plan = stripe->tile->plan;
    const size_t width = b->grid.count_x, plane = (size_t)stripe->tile->grid.count_x * stripe->rows;
    const size_t splats = stripe->splats ? plan->splat_count : 0;
    if (stripe->heights) memcpy(stripe->heights + to, b->heights + from, width * sizeof *b->heights);
    if (stripe->water) store_water(plan, b->water_depths + from, width, stripe->water + to);
    if (stripe->tints)
        store_tints(plan->srgb.from_linear, b->tints + from * 3, width * 3, stripe->tints + to * 3);
    for (size_t x = 0; stripe->preview && x < width; x++)
        shade(plan, b, from + x, stripe->preview + (to + x) * 3);
    for (size_t s = 0; s < splats; s++)
        store_splat(b->weights + 4 * (from * splats + s), 4 * splats, width,
                    stripe->splats + 4 * (s * plane + to));
}

uint32_t bb_count_blocks(uint32_t columns, uint32_t rows) {
    return ((columns - 1) / BB_BLOCK_COLUMNS + 1) * ((rows - 1) / BB_BLOCK_ROWS + 1);
}

bb_result bb_fill_block(const bb_map_stripe *stripe, uint32_t index, bb_error *error) {
    const bb_map_tile *tile = stripe->tile;
    const uint32_t width = tile->grid.count_x, across = bb_count_blocks(width, 1);
    const uint32_t left = index % across * BB_BLOCK_COLUMNS, top = index / across * BB_BLOCK_ROWS;
    const bb_allocator *allocator = &tile->plan->desc.allocator;
    block *b = bb_allocate(allocator, 1, sizeof *b + (size_t)BLOCK_SIZE * 4 * tile->plan->splat_count);
    if (!b) return BB_OUT_OF_MEMORY(error);
    b->grid = tile->grid;
    b->grid.first_x += left;
    b->grid.first_z += stripe->top + top;
    b->grid.count_x = BB_MIN(width - left, BB_BLOCK_COLUMNS);
    b->grid.count_z = BB_MIN(stripe->rows - top, BB_BLOCK_ROWS);
    const bb_result result = fill_streams(stripe, b, error);
    for (size_t y = 0; result == BB_OK && y < b->grid.count_z; y++)
        store_row(stripe, b, y * b->grid.count_x, (top + y) * width + left);
    bb_release(allocator, b);
    return result;
}
