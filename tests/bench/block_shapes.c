#include "block_shapes.h"

#include "base/hash.h"

#include <biomeblend/blocks.h>
#include <stb_perlin.h>

static float octaves(float x, float y, float z, int count, uint32_t seed) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
        const float scale = (float)(1 << i);
        sum += stb_perlin_noise3_seed(x * scale, y * scale, z * scale, 0, 0, 0, (int)seed + 64 * i) / scale;
    }
    return sum;
}

static uint8_t ground_block(int depth) {
    return depth < 0    ? BB_BLOCK_AIR
           : depth == 0 ? BB_BLOCK_GRASS
           : depth <= 3 ? BB_BLOCK_DIRT
                        : BB_BLOCK_STONE;
}

static uint8_t shape_block(block_shape shape, uint32_t seed, int side, const int at[3], int height) {
    const int x = at[0], y = at[1], z = at[2];
    const int dx = 2 * x - side + 1, dy = 2 * y - side + 1, dz = 2 * z - side + 1;
    const int diameter = side - 2 - (int)(seed % 8);
    const uint64_t bits = bb_hash_combine(seed, (uint64_t)(x | y << 8 | z << 16));
    switch (shape) {
    case SHAPE_TERRAIN: return ground_block(height - y);
    case SHAPE_CAVES:
        return octaves((float)x / 24, (float)y / 24, (float)z / 24, 2, seed) > 0 ? BB_BLOCK_STONE : 0;
    case SHAPE_SPHERE: return dx * dx + dy * dy + dz * dz < diameter * diameter ? BB_BLOCK_STONE : 0;
    case SHAPE_CHECKERBOARD: return (uint8_t)(((uint32_t)(x + y + z) + seed) % 2);
    case SHAPE_RANDOM: return (uint8_t)(bits & 1 ? 1 + (bits >> 8) % 3 : 0);
    case SHAPE_COAST:
        if (y <= height) return ground_block(height - y);
        return y <= side / 2 ? BB_BLOCK_WATER : y == height + 1 && bits % 64 == 0 ? BB_BLOCK_LEAVES : 0;
    default: return BB_BLOCK_STONE;
    }
}

void make_block_shape(block_shape shape, uint32_t seed, uint32_t side, uint8_t *ids) {
    const int count = (int)side;
    for (int z = 0; z < count; z++)
        for (int x = 0; x < count; x++) {
            const float noise = octaves((float)x / 64 + 0.37f, 0.41f, (float)z / 64 + 0.73f, 4, seed);
            const int height = (int)((float)count / 2 + 20 * noise);
            for (int y = 0; y < count; y++)
                ids[(y * count + z) * count + x] = shape_block(shape, seed, count, (int[]){x, y, z}, height);
        }
}
