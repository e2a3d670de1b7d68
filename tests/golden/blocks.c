#include "base/hash.h"
#include "golden.h"

enum { MOST_QUADS = 1 << 17 };
static uint16_t ids[64 * 64 * 64];
static uint8_t scratch[1 << 20];
static bb_quad quads[MOST_QUADS];

static bb_context *block_context(uint32_t max_isa) {
    bb_context *context = golden_context(0x5eed5eed5eed5eedu, max_isa);
    golden_check(bb_register_builtin_blocks(context, &golden_error));
    return context;
}

static bb_block_array array_of(uint32_t x, uint32_t y, uint32_t z, uint32_t format) {
    return (bb_block_array){.capacity = 64 * 64 * 64, .ids = ids, .size = {x, y, z}, .format = format};
}

static void add_meshes(uint64_t *hash, const bb_context *context, const bb_block_array *blocks) {
    for (uint32_t variant = 0; variant < 3; variant++) {
        const bb_block_mesh_buffers out = {.quads = quads,
                                           .quad_capacity = MOST_QUADS,
                                           .scratch = scratch,
                                           .scratch_bytes = sizeof scratch,
                                           .mesher = variant == 2 ? BB_MESHER_NAIVE : BB_MESHER_GREEDY,
                                           .flags = variant ? BB_MESH_OCCLUSION : 0};
        bb_block_mesh_size size;
        golden_check(bb_build_block_mesh(context, blocks, &out, &size, &golden_error));
        golden_add(hash, quads, (size_t)size.quad_count * sizeof *quads);
    }
}

/* Solid layers, then boxes of every opacity, then air, at a width for each size of vector. */
static void meshes(uint32_t max_isa, uint64_t *hash) {
    static const uint32_t widths[] = {62, 37, 16, 5};
    static const uint8_t types[] = {0, 0, 0, BB_BLOCK_STONE, BB_BLOCK_LAVA, BB_BLOCK_LEAVES, BB_BLOCK_WATER};
    bb_context *context = block_context(max_isa);
    for (uint32_t trial = 0; trial < 8; trial++) {
        const uint32_t width = widths[trial / 2];
        const bb_block_array blocks = array_of(width, 18, 21, trial % 2 ? BB_FORMAT_UINT8 : BB_FORMAT_UINT16);
        for (uint32_t i = 0; i < (width + 2) * 20 * 23; i++) {
            const uint32_t x = i % (width + 2), z = i / (width + 2) % 23, y = i / (width + 2) / 23;
            const uint64_t box = bb_hash_combine(trial, (x + y / 4) / 5 | y / 2 << 8 | z / 3 << 16);
            const uint8_t id = y < 4 ? BB_BLOCK_DIRT : y > 15 ? 0 : types[box % sizeof types];
            if (trial % 2)
                ((uint8_t *)ids)[i] = id;
            else
                ids[i] = id;
        }
        add_meshes(hash, context, &blocks);
    }
    bb_context_destroy(context);
}

static void add_fill(uint64_t *hash, const bb_context *context, const bb_block_chunk *chunk,
                     const bb_block_array *blocks) {
    static float tints[62 * 62][3];
    const bb_block_fill_buffers out = {.tints = {.data = tints},
                                       .tint_capacity = 62 * 62,
                                       .scratch = scratch,
                                       .scratch_bytes = sizeof scratch};
    const uint32_t *size = blocks->size;
    golden_check(bb_fill_blocks(context, chunk, blocks, &out, NULL, &golden_error));
    golden_add(hash, ids, (size[0] + 2) * (size[1] + 2) * (size[2] + 2) * (blocks->format ? 1 : sizeof *ids));
    golden_add(hash, tints, size[0] * size[2] * sizeof *tints);
}

static void fills(uint32_t max_isa, uint64_t *hash) {
    bb_context *context = block_context(max_isa);
    const bb_block_array wide = array_of(62, 30, 9, 0), narrow = array_of(21, 62, 16, BB_FORMAT_UINT8);
    add_fill(hash, context, &(bb_block_chunk){.first = {-31, -8, 100}}, &wide);
    golden_check(bb_load_preset(context, "blocks", &golden_error));
    add_fill(hash, context, &(bb_block_chunk){.first = {700, -3, -5}, .block_size = 0.3}, &narrow);
    bb_context_destroy(context);
}

static void caves(uint32_t max_isa, uint64_t *hash) {
    static uint8_t mask[70 * 20];
    bb_context *context = block_context(max_isa);
    const bb_block_array blocks = array_of(62, 40, 6, BB_FORMAT_UINT8);
    const bb_cave_def def = {.frequency = 0.05f, .width = 0.5f, .caverns = 1, .roof = 2};
    add_fill(hash, context, &(bb_block_chunk){.first = {-31, -30, -3}, .caves = def}, &blocks);
    add_fill(hash, context, &(bb_block_chunk){.first = {900000000, -900000000, -900000000}, .caves = def},
             &blocks);
    golden_check(bb_fill_cave_mask(context, &def, 1, &(bb_grid){.count_x = 70, .count_z = 20, .step = 3},
                                   mask, sizeof mask, &golden_error));
    golden_add(hash, mask, sizeof mask);
    bb_context_destroy(context);
}

const golden_case golden_blocks[] = {
    {"block meshes", 0x9a0493c7f6c72333u, meshes},
    {"block fills", 0x47aa995fa1c95127u, fills},
    {"caves", 0x56ab9ae83288b006u, caves},
    {0},
};
