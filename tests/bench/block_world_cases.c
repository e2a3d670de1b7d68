/* Block worlds from seed to quads. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNKS = 64 };

typedef struct world_spec {
    const char *name, *preset;
    uint32_t size;
    int64_t first_y;
    bool has_caves, is_meshed, is_y_fastest;
} world_spec;

typedef struct world_state {
    const world_spec *spec;
    bb_context *context;
    bb_cave_def caves;
    bb_block_array blocks;
    bb_block_fill_buffers fill;
    bb_block_mesh_buffers mesh;
} world_state;

static void run_chunk(void *user, uint32_t input) {
    const world_state *state = user;
    const bb_block_chunk chunk = {.first = {input % 8 * 500, state->spec->first_y, input / 8 * 500},
                                  .caves = state->caves};
    bb_block_mesh_size size;
    bb_error error;
    bench_check(bb_fill_blocks(state->context, &chunk, &state->blocks, &state->fill, NULL, &error), &error);
    if (state->spec->is_meshed)
        bench_check(bb_build_block_mesh(state->context, &state->blocks, &state->mesh, &size, &error), &error);
}

static void run_case(const bench_options *options, const world_spec *spec) {
    const uint32_t size = spec->size, side = size + 2;
    world_state state = {
        .spec = spec,
        .context = bench_context(options, 7, spec->preset),
        .blocks = {.capacity = side * side * side,
                   .ids = bench_allocate(side * side, side),
                   .size = {size, size, size},
                   .format = BB_FORMAT_UINT8},
        .fill = {.tints = {.data = bench_allocate(size * size, 4), .stride = 4, .format = BB_FORMAT_UNORM8},
                 .tint_capacity = size * size}};
    if (spec->is_y_fastest)
        memcpy(state.blocks.strides, (uint64_t[]){side, 1, side * side}, sizeof state.blocks.strides);
    bb_block_mesh_size bound;
    bb_error error;
    if (spec->has_caves) bb_cave_defaults(&state.caves);
    bench_check(bb_register_builtin_blocks(state.context, &error), &error);
    bench_check(bb_bound_block_fill(state.context, &state.blocks, &state.fill.scratch_bytes, &error), &error);
    bench_check(bb_bound_block_mesh(state.context, &state.blocks, &bound, &error), &error);
    state.fill.scratch = bench_allocate(state.fill.scratch_bytes, 1);
    state.mesh = (bb_block_mesh_buffers){.quads = bench_allocate(bound.quad_count, sizeof(bb_quad)),
                                         .quad_capacity = bound.quad_count,
                                         .scratch = bench_allocate(bound.scratch_bytes, 1),
                                         .scratch_bytes = bound.scratch_bytes,
                                         .flags = BB_MESH_OCCLUSION};
    bench_run(options, &(bench_case){.name = spec->name,
                                     .state = &state,
                                     .input_count = CHUNKS,
                                     .items = (double)size * size * size,
                                     .item = "block",
                                     .run = run_chunk});
    bb_context_destroy(state.context);
    void *const buffers[] = {state.blocks.ids, state.fill.tints.data, state.fill.scratch, state.mesh.quads,
                             state.mesh.scratch};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) free(buffers[i]);
}

static const world_spec specs[] = {
    {"blocks-fill", "blocks", 62, -8, false, false, false},
    {"blocks-fill-y-fastest", "blocks", 62, -8, false, false, true},
    {"blocks-chunk", "blocks", 62, -8, false, true, false},
    {"blocks-chunk-16", "blocks", 16, 8, false, true, false},
    {"blocks-chunk-caves", "blocks", 62, -48, true, true, false},
    {"blocks-chunk-continent", "continent", 62, -24, false, true, false},
};

void bench_block_worlds(const bench_options *options) {
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++)
        if (bench_wants(options, specs[i].name)) run_case(options, &specs[i]);
}
