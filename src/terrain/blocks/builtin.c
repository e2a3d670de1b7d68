/* The built-in block types and columns. Tiles are cells of an atlas 16 tiles wide. */
#include "base/compiler.h"
#include "terrain/blocks/registry.h"

// clang-format off
#define BLOCK(block, text) .name = (text), .id = BB_BLOCK_##block
#define TILES(top, side, bottom) .tiles = {side, side, bottom, top, side, side}
#define TILE(all) TILES(all, all, all)
#define ALL_FACES ((1u << BB_FACE_COUNT) - 1)

const bb_block_def bb_builtin_blocks[] = {
    {BLOCK(STONE, "stone"), TILE(3)},
    {BLOCK(DIRT, "dirt"), TILE(2)},
    {BLOCK(GRASS, "grass"), TILES(0, 1, 2), .tinted_faces = 1u << BB_FACE_POS_Y},
    {BLOCK(DRY_GRASS, "dry-grass"), TILES(36, 37, 2), .tinted_faces = 1u << BB_FACE_POS_Y},
    {BLOCK(SAND, "sand"), TILE(16), .tinted_faces = ALL_FACES},
    {BLOCK(GRAVEL, "gravel"), TILE(6)},
    {BLOCK(ROCK, "rock"), TILE(3), .tinted_faces = ALL_FACES},
    {BLOCK(SNOW, "snow"), TILE(35)},
    {BLOCK(CLAY, "clay"), TILE(21)},
    {BLOCK(COBBLES, "cobbles"), TILE(34)},
    {BLOCK(LOG, "log"), TILES(19, 18, 19)},
    {BLOCK(PLANKS, "planks"), TILE(22)},
    {BLOCK(LAVA, "lava"), TILE(224), .glow = 3},
    {BLOCK(LEAVES, "leaves"), TILE(20), .opacity = BB_OPACITY_CUTOUT},
    {BLOCK(GLASS, "glass"), TILE(17), .opacity = BB_OPACITY_TRANSLUCENT},
    {BLOCK(WATER, "water"), TILE(240), .opacity = BB_OPACITY_TRANSLUCENT},
};

#define COLUMN(top, under, depth) \
    .surface = BB_BLOCK_##top, .soil = BB_BLOCK_##under, .stone = BB_BLOCK_STONE, .soil_depth = (depth)

const bb_column_def bb_default_column = {COLUMN(GRASS, DIRT, 3)};

const bb_column_def bb_builtin_columns[] = {
    {.texture_id = "dirt_1", COLUMN(DIRT, DIRT, 3)},
    {.texture_id = "dry_grass_1", COLUMN(DRY_GRASS, DIRT, 3)},
    {.texture_id = "gravel_1", COLUMN(GRAVEL, GRAVEL, 2)},
    {.texture_id = "rock_1", COLUMN(ROCK, ROCK, 4)},
    {.texture_id = "rock_2", COLUMN(ROCK, ROCK, 4)},
    {.texture_id = "sand_1", COLUMN(SAND, SAND, 3)},
    {.texture_id = "seabed_1", COLUMN(SAND, SAND, 3)},
    {.texture_id = "snow_1", COLUMN(SNOW, SNOW, 1)},
    {.texture_id = "stone_1", COLUMN(COBBLES, GRAVEL, 2)},
};
// clang-format on

const uint32_t bb_builtin_block_count = BB_COUNT_OF(bb_builtin_blocks);
const uint32_t bb_builtin_column_count = BB_COUNT_OF(bb_builtin_columns);
