#include "golden.h"

#include <stdlib.h>

typedef struct vertex {
    float position[3], normal[3], weights[4], tint[3];
    uint16_t textures[4], materials[4];
} vertex;

enum { MOST_VERTICES = 16384 };
static vertex vertices[MOST_VERTICES];

static bb_streams all_streams(void) {
    return (bb_streams){
        .capacity = MOST_VERTICES,
        .positions = {.data = vertices->position, .stride = sizeof(vertex)},
        .normals = {.data = vertices->normal, .stride = sizeof(vertex)},
        .weights = {.data = vertices->weights, .stride = sizeof(vertex)},
        .tints = {.data = vertices->tint, .stride = sizeof(vertex)},
        .texture_indices = {.data = vertices->textures, .stride = sizeof(vertex), .format = BB_FORMAT_UINT16},
        .material_indices = {
            .data = vertices->materials, .stride = sizeof(vertex), .format = BB_FORMAT_UINT16}};
}

/* Indices depend on the order of registration, and so on which presets a release has. Ids do not. */
static void add_vertices(uint64_t *hash, const bb_context *context, uint64_t count) {
    for (const vertex *v = vertices; v < vertices + count; v++) {
        golden_add(hash, v, offsetof(vertex, textures));
        for (size_t slot = 0; slot < 4; slot++) {
            bb_material material;
            golden_check(bb_get_material(context, v->materials[slot], &material, &golden_error));
            const uint32_t identity[2] = {material.blend_seed, v->textures[slot] != material.texture};
            golden_add(hash, identity, sizeof identity);
        }
    }
}

void golden_add_fill(uint64_t *hash, const bb_context *context, const bb_grid *grid) {
    const bb_streams streams = all_streams();
    golden_check(bb_fill_grid(context, grid, &streams, &golden_error));
    add_vertices(hash, context, (uint64_t)grid->count_x * grid->count_z);
}

void golden_add_mesh(uint64_t *hash, const bb_context *context, const bb_chunk *chunk) {
    bb_mesh_bound bound;
    bb_mesh_info info;
    golden_check(bb_bound_chunk_mesh(context, chunk, &bound, &golden_error));
    const bb_mesh_buffers out = {.vertices = all_streams(),
                                 .indices = malloc((size_t)bound.index_count * 4),
                                 .index_capacity = bound.index_count,
                                 .scratch = malloc((size_t)bound.scratch_bytes + 1),
                                 .scratch_bytes = bound.scratch_bytes};
    golden_check(bb_build_chunk_mesh(context, chunk, &out, &info, &golden_error));
    add_vertices(hash, context, info.vertex_count);
    golden_add(hash, out.indices, (size_t)info.index_count * 4);
    golden_add(hash, &info, sizeof info);
    free(out.indices);
    free(out.scratch);
}

static void grassland(uint32_t isa, uint64_t *hash) {
    static const uint64_t seeds[] = {0, 42, (uint64_t)1 << 63, UINT64_MAX};
    for (size_t i = 0; i < 4; i++) {
        bb_context *context = golden_context(seeds[i], isa);
        golden_add_fill(hash, context,
                        &(bb_grid){.first_x = 64, .first_z = -128, .count_x = 65, .count_z = 35});
        golden_add_fill(hash, context,
                        &(bb_grid){.first_x = -9,
                                   .first_z = -9,
                                   .count_x = 83,
                                   .count_z = 19,
                                   .step = 7.3,
                                   .normal_spacing = 0.4});
        bb_context_destroy(context);
    }
}

static void algorithms(uint32_t isa, uint64_t *hash) {
    static float values[37 * 21];
    bb_context *context = golden_context(7, isa);
    for (uint32_t i = 0; i < 6 * 4; i++) {
        const bb_noise_def noise = {.algorithm = i % 6,
                                    .octaves = i / 6 % 2 ? 16 : 5,
                                    .frequency = 0.07f,
                                    .exponent = i / 12 ? 2.5f : 1.0f,
                                    .warp_strength = i / 12 ? 0.7f : 0.0f,
                                    .lacunarity = i / 12 ? 1.93f : 2.0f};
        const int64_t first = i / 6 % 2 ? 900000000 : -11;
        golden_check(
            bb_noise_grid(context, &noise, "golden",
                          &(bb_grid){.first_x = first, .first_z = -first, .count_x = 37, .count_z = 21},
                          values, 37 * 21, &golden_error));
        golden_add(hash, values, sizeof values);
    }
    bb_context_destroy(context);
}

/* Settings at the ends of their ranges, where subnormal numbers would arise if they could. */
static void extremes(uint32_t isa, uint64_t *hash) {
    bb_context *context = golden_context(3, isa);
    bb_biome_def biome;
    golden_check(bb_get_active_biome(context, &biome, &golden_error));
    biome.noise = (bb_noise_def){.algorithm = BB_NOISE_RIDGED,
                                 .octaves = 16,
                                 .frequency = 0.25f,
                                 .gain = 0.01f,
                                 .exponent = 16,
                                 .height_scale = 1e-5f};
    biome.layers[0].noise =
        (bb_noise_def){.octaves = 16, .frequency = 1000, .lacunarity = 4, .gain = 1, .warp_strength = 16};
    biome.layers[1].noise =
        (bb_noise_def){.algorithm = BB_NOISE_SIMPLEX, .frequency = 1e-7f, .exponent = 0.05f};
    biome.layers[1].coverage = -1;
    biome.layers[2].tint[0] = 1e-40f;
    biome.layers[3].coverage = 1e-42f;
    golden_check(bb_set_active_biome(context, &biome, &golden_error));
    golden_add_fill(hash, context,
                    &(bb_grid){.first_x = -16, .first_z = -16, .count_x = 33, .count_z = 33, .step = 1e-6});
    golden_add_fill(hash, context,
                    &(bb_grid){.first_x = -1000, .first_z = 968, .count_x = 33, .count_z = 33, .step = 1e6});
    bb_context_destroy(context);
}

static void packed_points(uint32_t isa, uint64_t *hash) {
    enum { COUNT = 211 };
    static float positions[COUNT][3];
    static struct {
        uint16_t position[3], height, weights[4];
        int8_t normal[3];
        uint8_t tint[3];
    } packed[COUNT];
    for (int i = 0; i < COUNT; i++) {
        positions[i][0] = (float)(i * 7919 % 2001 - 1000) / 8;
        positions[i][2] = (float)(i * i % 1777 - 900) / 4;
    }
    const uint32_t stride = sizeof *packed;
    const bb_streams streams = {
        .capacity = COUNT,
        .positions = {.data = packed->position, .stride = stride, .format = BB_FORMAT_HALF},
        .heights = {.data = &packed->height, .stride = stride, .format = BB_FORMAT_UNORM16},
        .weights = {.data = packed->weights, .stride = stride, .format = BB_FORMAT_UNORM16},
        .normals = {.data = packed->normal, .stride = stride, .format = BB_FORMAT_SNORM8},
        .tints = {.data = packed->tint, .stride = stride, .format = BB_FORMAT_UNORM8}};
    bb_context *context = golden_context(11, isa);
    golden_check(bb_fill_points(
        context, &(bb_points){.positions = positions, .count = COUNT, .origin_x = 1e7, .origin_z = -0.1},
        &streams, &golden_error));
    golden_add(hash, packed, sizeof packed);
    bb_context_destroy(context);
}

static void zones(uint32_t isa, uint64_t *hash) {
    const bb_zone_def ash = {
        .id = "ash",
        .layers = {{.texture_id = "a", .tint = {0.1f, 0.2f, 0.3f}, .variant = {.texture_id = "b"}},
                   {.texture_id = "c"}}};
    const bb_zone_def mud = {
        .id = "mud", .layers = {{.texture_id = "d", .tint = {0.5f, 0.4f, 0.1f}}, [2] = {.texture_id = "e"}}};
    bb_context *context = golden_context(5, isa);
    golden_check(bb_register_zone(context, &mud, &golden_error));
    golden_check(bb_register_zone(context, &ash, &golden_error));
    golden_check(bb_add_stamp(context, &(bb_stamp){.zone = "ash", .size_x = 30, .size_z = 4, .fade = 14},
                              NULL, NULL, &golden_error));
    golden_check(bb_add_stamp(context, &(bb_stamp){.zone = "mud", .center_x = 9, .size_z = 40, .fade = 11},
                              NULL, NULL, &golden_error));
    const bb_grid grid = {.first_x = -16, .first_z = -12, .count_x = 41, .count_z = 33};
    golden_add_fill(hash, context, &grid);
    golden_add_mesh(hash, context, &(bb_chunk){.grid = grid, .neighbour_levels = {1, -1, 0, 2, 1}});
    bb_context_destroy(context);
}

const golden_case golden_fills[] = {
    {"grassland", 0x6c7d4e344eca9ec1u, grassland}, {"algorithms", 0x39aa886401f6d5f0u, algorithms},
    {"extremes", 0x9f5d3a37000fe707u, extremes},   {"packed_points", 0x6856968cbf0fa16fu, packed_points},
    {"zones", 0x8f30c30144ec6f56u, zones},         {0},
};
