/* The block meshers, beside stb_voxel_render. */
#include "bench.h"
#include "block_shapes.h"

#include <stdlib.h>

enum { CHUNKS = 64, STB_QUAD_BYTES = 20 };

typedef struct voxel_spec {
    const char *name;
    block_shape shape;
    uint32_t size, mesher, flags;
    bool is_wide, has_vertices, is_y_fastest;
} voxel_spec;

typedef struct block_vertex {
    float position[3], normal[3], coord[2];
    uint16_t tile;
    uint8_t occlusion, unused;
} block_vertex;

typedef struct voxel_state {
    const voxel_spec *spec;
    bb_context *context;
    size_t cells; /* In a chunk and its border. */
    uint8_t *ids, *lighting;
    uint16_t *wide_ids;
    bb_block_array blocks;
    bb_block_mesh_buffers out;
    void *memory;
    size_t memory_bytes;
} voxel_state;

static void run_ours(void *user, uint32_t input) {
    voxel_state *state = user;
    const size_t first = input * state->cells;
    state->blocks.ids = state->spec->is_wide ? (void *)(state->wide_ids + first) : state->ids + first;
    bb_block_mesh_size size;
    bb_error error;
    bench_check(bb_build_block_mesh(state->context, &state->blocks, &state->out, &size, &error), &error);
}

static void run_stb(void *user, uint32_t input) {
    const voxel_state *state = user;
    const size_t first = input * state->cells;
    stb_mesh_blocks(state->ids + first, state->spec->flags ? state->lighting + first : NULL,
                    state->spec->size + 2, state->memory, state->memory_bytes);
}

static void exchange_x_and_y(uint8_t *ids, size_t side) {
    for (size_t z = 0; z < side; z++)
        for (size_t y = 0; y < side; y++)
            for (size_t x = 0; x < y; x++) {
                uint8_t *a = &ids[(y * side + z) * side + x], *b = &ids[(x * side + z) * side + y];
                const uint8_t held = *a;
                *a = *b;
                *b = held;
            }
}

static void make_chunks(voxel_state *state, uint32_t count) {
    const voxel_spec *spec = state->spec;
    const uint32_t side = spec->size + 2;
    state->cells = (size_t)side * side * side;
    state->ids = bench_allocate(count, state->cells);
    state->lighting = bench_allocate(count, state->cells);
    state->wide_ids = bench_allocate(count * state->cells, sizeof(uint16_t));
    for (uint32_t i = 0; i < count; i++) {
        make_block_shape(spec->shape, i, side, state->ids + i * state->cells);
        if (spec->is_y_fastest) exchange_x_and_y(state->ids + i * state->cells, side);
    }
    for (size_t i = 0; i < count * state->cells; i++) {
        state->wide_ids[i] = state->ids[i];
        state->lighting[i] = state->ids[i] ? 0 : 255;
    }
    state->blocks = (bb_block_array){.capacity = state->cells,
                                     .strides = {1, (uint64_t)side * side, side},
                                     .size = {spec->size, spec->size, spec->size},
                                     .format = spec->is_wide ? BB_FORMAT_UINT16 : BB_FORMAT_UINT8};
    if (!spec->is_y_fastest) return;
    state->blocks.strides[0] = state->blocks.strides[1];
    state->blocks.strides[1] = 1;
}

static void make_buffers(voxel_state *state) {
    bb_block_mesh_size bound;
    bb_error error;
    bench_check(bb_bound_block_mesh(state->context, &state->blocks, &bound, &error), &error);
    state->memory_bytes = bound.quad_count * STB_QUAD_BYTES;
    state->memory = bench_allocate(state->memory_bytes, 1);
    state->out = (bb_block_mesh_buffers){.scratch = bench_allocate(bound.scratch_bytes, 1),
                                         .scratch_bytes = bound.scratch_bytes,
                                         .mesher = state->spec->mesher,
                                         .flags = state->spec->flags};
    if (!state->spec->has_vertices) {
        state->out.quads = state->memory;
        state->out.quad_capacity = bound.quad_count;
        return;
    }
    block_vertex *vertices = state->memory;
    state->out.vertices =
        (bb_block_streams){.capacity = state->memory_bytes / sizeof *vertices,
                           .positions = {.data = vertices->position, .stride = sizeof *vertices},
                           .normals = {.data = vertices->normal, .stride = sizeof *vertices},
                           .texture_coords = {.data = vertices->coord, .stride = sizeof *vertices},
                           .tiles = {.data = &vertices->tile, .stride = sizeof *vertices},
                           .occlusion = {.data = &vertices->occlusion, .stride = sizeof *vertices}};
    state->out.index_capacity = bound.index_count;
    state->out.indices = bench_allocate(bound.index_count, sizeof(uint32_t));
}

static void run_case(const bench_options *options, const voxel_spec *spec) {
    voxel_state state = {.spec = spec, .context = bench_context(options, 0, "grassland")};
    bb_error error;
    bench_check(bb_register_builtin_blocks(state.context, &error), &error);
    const uint32_t count = spec->shape == SHAPE_CHECKERBOARD || spec->shape == SHAPE_RANDOM ? 8 : CHUNKS;
    make_chunks(&state, count);
    make_buffers(&state);
    bench_run(options, &(bench_case){spec->name,
                                     &state,
                                     count,
                                     (double)spec->size * spec->size * spec->size,
                                     "block",
                                     run_ours,
                                     {{"stb_voxel_render", run_stb}}});
    bb_context_destroy(state.context);
    void *const buffers[] = {state.ids,    state.lighting,    state.wide_ids,
                             state.memory, state.out.scratch, state.out.indices};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) free(buffers[i]);
}

#define CHUNK(case_name, kind, blocks) .name = (case_name), .shape = SHAPE_##kind, .size = (blocks)

static const voxel_spec specs[] = {
    {CHUNK("greedy-terrain", TERRAIN, 62)},
    {CHUNK("greedy-caves", CAVES, 62)},
    {CHUNK("greedy-terrain-ao", TERRAIN, 62), .flags = BB_MESH_OCCLUSION},
    {CHUNK("greedy-caves-ao", CAVES, 62), .flags = BB_MESH_OCCLUSION},
    {CHUNK("greedy-sphere", SPHERE, 62)},
    {CHUNK("greedy-checkerboard", CHECKERBOARD, 62)},
    {CHUNK("greedy-random", RANDOM, 62)},
    {CHUNK("greedy-coast", COAST, 62)},
    {CHUNK("greedy-solid", SOLID, 62)},
    {CHUNK("greedy-32", TERRAIN, 32)},
    {CHUNK("greedy-16", TERRAIN, 16)},
    {CHUNK("greedy-8", TERRAIN, 8)},
    {CHUNK("greedy-wide-ids", TERRAIN, 62), .is_wide = true},
    {CHUNK("greedy-y-fastest", TERRAIN, 62), .is_y_fastest = true},
    {CHUNK("greedy-vertices-ao", TERRAIN, 62), .flags = BB_MESH_OCCLUSION, .has_vertices = true},
    {CHUNK("naive-terrain", TERRAIN, 62), .mesher = BB_MESHER_NAIVE},
    {CHUNK("naive-caves-ao", CAVES, 62), .mesher = BB_MESHER_NAIVE, .flags = BB_MESH_OCCLUSION},
};

void bench_voxels(const bench_options *options) {
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++)
        if (bench_wants(options, specs[i].name)) run_case(options, &specs[i]);
}
