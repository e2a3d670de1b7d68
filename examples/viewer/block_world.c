#include "block_world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CAVE_DEPTH = 48, CROWN_RADIUS = 2, TALLEST_TREE = 9, MOST_TREES = 512 };

int64_t chunk_place_of(int64_t block) { return (block - (block < 0) * (BLOCK_SIDE - 1)) / BLOCK_SIDE; }

bb_block_array block_chunk_array(block_chunk *chunk) {
    return (bb_block_array){.capacity = sizeof chunk->ids,
                            .ids = chunk->ids,
                            .size = {BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE},
                            .format = BB_FORMAT_UINT8};
}

/* NULL outside the chunk and its border. */
static uint8_t *block_at(block_chunk *chunk, const int64_t at[3]) {
    int64_t inside[3];
    for (size_t axis = 0; axis < 3; axis++) {
        inside[axis] = at[axis] - chunk->place[axis] * BLOCK_SIDE + 1;
        if (inside[axis] < 0 || inside[axis] >= BLOCK_PITCH) return NULL;
    }
    return &chunk->ids[inside[1]][inside[2]][inside[0]];
}

static void include_levels(block_chunk *chunk, int64_t lowest, int64_t highest) {
    chunk->lowest = BB_MIN(chunk->lowest, chunk_place_of(lowest));
    chunk->highest = BB_MAX(chunk->highest, chunk_place_of(highest));
}

static bb_result fill_ground(const block_world *world, block_chunk *chunk, bb_error *error) {
    const bb_block_array blocks = block_chunk_array(chunk);
    bb_block_chunk where = {.caves = world->caves};
    for (size_t axis = 0; axis < 3; axis++) where.first[axis] = chunk->place[axis] * BLOCK_SIDE;
    bb_block_fill_buffers out = {
        .tints = {.data = chunk->tints, .stride = sizeof *chunk->tints, .format = BB_FORMAT_UNORM8},
        .tint_capacity = BB_COUNT_OF(chunk->tints)};
    BB_TRY(bb_bound_block_fill(world->context, &blocks, &out.scratch_bytes, error));
    out.scratch = malloc(out.scratch_bytes);
    if (!out.scratch) return BB_OUT_OF_MEMORY(error);
    bb_block_fill_info info;
    const bb_result result = bb_fill_blocks(world->context, &where, &blocks, &out, &info, error);
    free(out.scratch);
    BB_TRY(result);
    chunk->lowest = chunk_place_of(info.lowest_surface - 1 - (world->caves.width > 0) * CAVE_DEPTH);
    chunk->highest = chunk_place_of(info.highest_surface - 1);
    return BB_OK;
}

/* A trunk takes the place of leaves, so that it does not matter which tree grows first. */
static void grow_tree(block_chunk *chunk, const bb_prop *tree) {
    const int64_t foot[] = {llround(tree->x), llroundf(tree->ground.height), llround(tree->z)};
    const int trunk = 4 + (int)(tree->random % 3), across = 2 * CROWN_RADIUS + 1;
    include_levels(chunk, foot[1] - 2, foot[1] + TALLEST_TREE);
    for (int y = -2; y < trunk + 2; y++)
        for (int i = 0; i < across * across; i++) {
            const int x = i % across - CROWN_RADIUS, z = i / across - CROWN_RADIUS, rise = y - trunk;
            const int ragged = (int)(tree->random >> (8 + (i + 7 * (y + 2)) % 56) & 1);
            const bool is_trunk = x == 0 && z == 0 && rise < 0;
            const bool is_crown = rise >= -2 && x * x + z * z <= (rise < 0 ? 7 : 1) + (rise < 1) * ragged;
            uint8_t *id = block_at(chunk, (int64_t[]){foot[0] + x, foot[1] + y, foot[2] + z});
            if (id && is_trunk && (*id == BB_BLOCK_AIR || *id == BB_BLOCK_LEAVES)) *id = BB_BLOCK_LOG;
            if (id && is_crown && *id == BB_BLOCK_AIR) *id = BB_BLOCK_LEAVES;
        }
}

static bb_result grow_trees(const block_world *world, block_chunk *chunk, bb_error *error) {
    const double x = (double)chunk->place[0] * BLOCK_SIDE, z = (double)chunk->place[2] * BLOCK_SIDE;
    const double margin = CROWN_RADIUS + 2;
    const bb_scatter_desc desc = {
        .area = {x - margin, z - margin, x + BLOCK_SIDE + margin, z + BLOCK_SIDE + margin},
        .spacing = 7,
        .name = "block trees",
        .filter = {.max_slope = 35}};
    bb_prop trees[MOST_TREES];
    uint64_t count;
    BB_TRY(bb_scatter(world->context, &desc, trees, MOST_TREES, &count, error));
    for (const bb_prop *tree = trees; tree < trees + count; tree++) {
        const char *ground = tree->ground.texture_id;
        const uint64_t rarity = strcmp(tree->ground.biome_id, "forest") == 0 ? 1 : 12;
        const bool is_green = strncmp(ground, "grass", 5) == 0 || strncmp(ground, "moss", 4) == 0;
        if (!is_green || (tree->random >> 32) % rarity != 0) continue;
        const bb_grid foot = {
            .first_x = llround(tree->x), .first_z = llround(tree->z), .count_x = 1, .count_z = 1};
        uint8_t is_over_cave = 0;
        if (world->caves.width > 0)
            BB_TRY(bb_fill_cave_mask(world->context, &world->caves, 1, &foot, &is_over_cave, 1, error));
        if (!is_over_cave) grow_tree(chunk, tree);
    }
    return BB_OK;
}

bb_result fill_block_chunk(const block_world *world, block_chunk *chunk, bb_error *error) {
    BB_TRY(fill_ground(world, chunk, error));
    BB_TRY(grow_trees(world, chunk, error));
    for (size_t i = 0; i < world->edit_count; i++) {
        const int64_t *at = world->edits[i].at;
        if (block_at(chunk, (int64_t[]){at[0], chunk->place[1] * BLOCK_SIDE, at[2]}))
            include_levels(chunk, at[1] - 1, at[1] + 1);
        uint8_t *id = block_at(chunk, at);
        if (id) *id = (uint8_t)world->edits[i].id;
    }
    return BB_OK;
}

static bb_result walk_line(const block_world *world, block_chunk *chunk, const double from[3],
                           const double direction[3], double reach, int64_t at[3], int64_t before[3],
                           bb_error *error) {
    for (size_t axis = 0; axis < 3; axis++) before[axis] = at[axis] = (int64_t)floor(from[axis]);
    double distance = 0;
    for (bool is_filled = false; distance <= reach; is_filled = true) {
        if (!is_filled || !block_at(chunk, at)) {
            for (size_t axis = 0; axis < 3; axis++) chunk->place[axis] = chunk_place_of(at[axis]);
            BB_TRY(fill_block_chunk(world, chunk, error));
        }
        const uint8_t *id = block_at(chunk, at);
        if (id && *id != BB_BLOCK_AIR && *id != BB_BLOCK_WATER) return BB_OK;
        size_t next = 0;
        distance = INFINITY;
        for (size_t axis = 0; axis < 3; axis++) {
            const double wall = (double)(at[axis] + (direction[axis] > 0));
            const double to_wall = direction[axis] != 0 ? (wall - from[axis]) / direction[axis] : INFINITY;
            if (to_wall < distance) next = axis;
            distance = fmin(distance, to_wall);
        }
        memcpy(before, at, 3 * sizeof *at);
        at[next] += direction[next] > 0 ? 1 : -1;
    }
    return BB_FAIL(error, BB_ERROR_NOT_FOUND, "there is no block that way");
}

bb_result pick_block(const block_world *world, const double from[3], const double direction[3], double reach,
                     int64_t hit[3], int64_t before[3], bb_error *error) {
    block_chunk *chunk = malloc(sizeof *chunk);
    if (!chunk) return BB_OUT_OF_MEMORY(error);
    const bb_result result = walk_line(world, chunk, from, direction, reach, hit, before, error);
    free(chunk);
    return result;
}
