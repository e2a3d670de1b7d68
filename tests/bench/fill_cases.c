/* Fills, noise fields and chunk meshes, beside the peers making the same raw fields. */
#include "base/hash.h"
#include "peers.h"

#include <stdlib.h>
#include <string.h>

enum { SEED_COUNT = 4, MOST_INPUTS = 64 };

typedef enum work { SPLAT, TERRAIN, PACKED, MESH, POINTS, FIELD } work;

typedef struct fill_spec {
    const char *name;
    work work;
    uint32_t count_x, count_z;
    double step;
    const char *preset;
    void (*edit)(bb_biome_def *biome);
    uint32_t algorithm; /* For FIELD. */
    int64_t offset;     /* Of the chunks, in vertices. */
} fill_spec;

typedef struct splat_vertex {
    float weights[4], tint[3];
    uint8_t textures[4];
} splat_vertex;

typedef struct terrain_vertex {
    float height, normal[3];
    splat_vertex splat;
} terrain_vertex;

typedef struct packed_vertex {
    float height;
    int16_t normal[3];
    uint8_t coords[2], weights[4];
    uint16_t materials[4];
} packed_vertex;

typedef struct fill_state {
    const fill_spec *spec;
    uint32_t count;
    bb_context *contexts[SEED_COUNT];
    bb_grid grids[MOST_INPUTS];
    bb_noise_def noise;
    bb_mesh_buffers out;
    void *vertices;
    float *positions, *x, *z; /* Every input's points. */
    peer_fields peers;
    float *peer_out;
} fill_state;

static void run_ours(void *user, uint32_t input) {
    const fill_state *state = user;
    const bb_context *context = state->contexts[input % SEED_COUNT];
    const bb_grid *grid = &state->grids[input];
    bb_error error;
    bb_result result;
    if (state->spec->work == FIELD)
        result = bb_noise_grid(context, &state->noise, "field", grid, state->vertices, state->count, &error);
    else if (state->spec->work == POINTS)
        result = bb_fill_points(context,
                                &(bb_points){.positions = state->positions + (size_t)3 * input * state->count,
                                             .count = state->count},
                                &state->out.vertices, &error);
    else if (state->spec->work == MESH)
        result =
            bb_build_chunk_mesh(context, &(bb_chunk){.grid = *grid}, &state->out, &(bb_mesh_info){0}, &error);
    else
        result = bb_fill_grid(context, grid, &state->out.vertices, &error);
    bench_check(result, &error);
}

static void run_fastnoise2(void *user, uint32_t input) {
    const fill_state *state = user;
    const size_t first = (size_t)input * state->count;
    if (state->spec->work == POINTS)
        fastnoise2_points(&state->peers, state->x + first, state->z + first, state->count, input % SEED_COUNT,
                          state->peer_out);
    else
        fastnoise2_grid(&state->peers, &state->grids[input], input % SEED_COUNT, state->peer_out);
}

static void run_stb(void *user, uint32_t input) {
    const fill_state *state = user;
    const size_t first = (size_t)input * state->count;
    if (state->spec->work == POINTS)
        stb_points(&state->peers, state->x + first, state->z + first, state->count, state->peer_out);
    else
        stb_grid(&state->peers, &state->grids[input], state->peer_out);
}

static size_t vertex_size(const fill_spec *spec) {
    return spec->work == SPLAT ? sizeof(splat_vertex) : sizeof(terrain_vertex);
}

/* The limit that memory sets. */
static void run_memset(void *user, uint32_t input) {
    const fill_state *state = user;
    memset(state->vertices, (int)input, state->count * vertex_size(state->spec));
}

#define STREAM(vertices, member, stream_format)                                                              \
    { .data = &(vertices)->member, .stride = sizeof *(vertices), .format = (stream_format) }

static bb_streams make_streams(work kind, void *memory, uint32_t capacity) {
    splat_vertex *splat = memory;
    terrain_vertex *terrain = memory;
    packed_vertex *packed = memory;
    if (kind == PACKED)
        return (bb_streams){.capacity = capacity,
                            .heights = STREAM(packed, height, BB_FORMAT_FLOAT),
                            .normals = STREAM(packed, normal, BB_FORMAT_SNORM16),
                            .grid_coords = STREAM(packed, coords, BB_FORMAT_UINT8),
                            .weights = STREAM(packed, weights, BB_FORMAT_UNORM8),
                            .material_indices = STREAM(packed, materials, BB_FORMAT_UINT16)};
    if (kind == TERRAIN || kind == MESH)
        return (bb_streams){.capacity = capacity,
                            .heights = STREAM(terrain, height, 0),
                            .normals = STREAM(terrain, normal, 0),
                            .weights = STREAM(terrain, splat.weights, 0),
                            .tints = STREAM(terrain, splat.tint, 0),
                            .texture_indices = STREAM(terrain, splat.textures, 0)};
    return (bb_streams){.capacity = capacity,
                        .weights = STREAM(splat, weights, 0),
                        .tints = STREAM(splat, tint, 0),
                        .texture_indices = STREAM(splat, textures, 0)};
}

static void make_inputs(fill_state *state, uint32_t input_count) {
    const fill_spec *spec = state->spec;
    for (uint32_t i = 0; i < input_count; i++) {
        const uint64_t bits = bb_hash_mix(i + 1);
        state->grids[i] =
            (bb_grid){.first_x = spec->offset + ((int64_t)(bits & 255) - 128) * spec->count_x,
                      .first_z = spec->offset + ((int64_t)(bits >> 8 & 255) - 128) * spec->count_z,
                      .count_x = spec->count_x,
                      .count_z = spec->count_z,
                      .step = spec->step};
    }
    const size_t total = spec->work == POINTS ? (size_t)input_count * state->count : 0;
    state->positions = bench_allocate(3 * total, sizeof(float));
    state->x = bench_allocate(total + 16, sizeof(float));
    state->z = bench_allocate(total + 16, sizeof(float));
    for (size_t i = 0; i < total; i++) {
        const uint64_t bits = bb_hash_mix(i + 1);
        state->positions[3 * i] = state->x[i] = (float)(bits & 0xffffff) / 1024 - 8192;
        state->positions[3 * i + 2] = state->z[i] = (float)(bits >> 40) / 1024 - 8192;
    }
}

static void make_terrain(const bench_options *options, fill_state *state) {
    const fill_spec *spec = state->spec;
    bb_biome_def biome;
    bb_error error;
    for (uint32_t i = 0; i < SEED_COUNT; i++) {
        state->contexts[i] = bench_context(options, 1000 + i, spec->preset ? spec->preset : "grassland");
        bench_check(bb_get_active_biome(state->contexts[i], &biome, &error), &error);
        if (spec->edit) spec->edit(&biome);
        bench_check(bb_set_active_biome(state->contexts[i], &biome, &error), &error);
    }
    state->noise = biome.layers[0].noise;
    state->noise.algorithm = spec->algorithm;
    if (spec->work == FIELD) {
        peer_add_noise(options, &state->peers, &state->noise);
        return;
    }
    /* The packed vertex has no texture indices, and so no use for variants. */
    for (size_t k = 0; spec->work == PACKED && k < BB_LAYER_COUNT; k++)
        biome.layers[k].variant.texture_id = NULL;
    peer_add_biome(options, &state->peers, &biome, spec->work != SPLAT && spec->work != POINTS);
}

static void run_case(const bench_options *options, const fill_spec *spec) {
    fill_state state = {.spec = spec, .count = spec->count_x * spec->count_z};
    const uint32_t input_count = state.count > 500000 ? 1 : state.count > 20000 ? 8 : MOST_INPUTS;
    const bool is_huge = state.count > 2000000;
    make_terrain(options, &state);
    make_inputs(&state, input_count);
    state.vertices = bench_allocate(state.count, vertex_size(spec));
    state.peer_out = bench_allocate((size_t)state.count * state.peers.count + 16, sizeof(float));
    const size_t index_count = spec->work == MESH ? (size_t)6 * state.count : 0;
    state.out = (bb_mesh_buffers){.vertices = make_streams(spec->work, state.vertices, state.count),
                                  .indices = bench_allocate(index_count, sizeof(uint16_t)),
                                  .index_capacity = index_count,
                                  .index_format = BB_FORMAT_UINT16};
    bench_run(options, &(bench_case){spec->name,
                                     &state,
                                     input_count,
                                     state.count,
                                     "vertex",
                                     run_ours,
                                     {{"fastnoise2", options->fastnoise2 ? run_fastnoise2 : NULL},
                                      {"stb_perlin", is_huge ? NULL : run_stb},
                                      {"memset", input_count == 1 ? run_memset : NULL}}});
    for (size_t i = 0; i < SEED_COUNT; i++) bb_context_destroy(state.contexts[i]);
    peer_release(&state.peers);
    void *const buffers[] = {state.vertices,  state.peer_out, state.out.indices,
                             state.positions, state.x,        state.z};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) free(buffers[i]);
}

#define LAYER_EDIT(function, member, value)                                                                  \
    static void function(bb_biome_def *biome) {                                                              \
        for (size_t k = 0; k < BB_LAYER_COUNT; k++) biome->layers[k].noise.member = (value);                 \
    }
LAYER_EDIT(warp_layers, warp_strength, 0.3f)
LAYER_EDIT(one_octave, octaves, 1)
LAYER_EDIT(sixteen_octaves, octaves, 16)
LAYER_EDIT(odd_lacunarity, lacunarity, 2.37f)
LAYER_EDIT(layer_exponents, exponent, 1.5f)
LAYER_EDIT(high_frequency, frequency, 1.7f)

#define GRID(case_name, kind, x, z, spacing)                                                                 \
    .name = (case_name), .work = (kind), .count_x = (x), .count_z = (z), .step = (spacing)

static const fill_spec specs[] = {
    {GRID("splat-65", SPLAT, 65, 65, 1)},
    {GRID("splat-257", SPLAT, 257, 257, 1)},
    {GRID("splat-17", SPLAT, 17, 17, 1)},
    {GRID("splat-65-step8", SPLAT, 65, 65, 8)},
    {GRID("terrain-65", TERRAIN, 65, 65, 1)},
    {GRID("warped-65", SPLAT, 65, 65, 1), .edit = warp_layers},
    {GRID("points", POINTS, 4096, 1, 1)},
    {GRID("field-fbm", FIELD, 257, 257, 1), .algorithm = BB_NOISE_FBM},
    {GRID("field-ridged", FIELD, 257, 257, 1), .algorithm = BB_NOISE_RIDGED},
    {GRID("field-billow", FIELD, 257, 257, 1), .algorithm = BB_NOISE_BILLOW},
    {GRID("field-caldera", FIELD, 257, 257, 1), .algorithm = BB_NOISE_CALDERA},
    {GRID("field-perlin", FIELD, 257, 257, 1), .algorithm = BB_NOISE_PERLIN},
    {GRID("field-simplex", FIELD, 257, 257, 1), .algorithm = BB_NOISE_SIMPLEX},
    {GRID("mesh-65", MESH, 65, 65, 1)},
    {GRID("packed-65", PACKED, 65, 65, 1)},
    {GRID("terrain-forest", TERRAIN, 65, 65, 1), .preset = "forest"},
    {GRID("terrain-hollows", TERRAIN, 65, 65, 1), .preset = "hollows"},
    {GRID("terrain-17", TERRAIN, 17, 17, 1)},
    {GRID("terrain-far", TERRAIN, 65, 65, 1), .offset = 900000000},
    {GRID("splat-100x37", SPLAT, 100, 37, 0.37)},
    {GRID("splat-1x1000", SPLAT, 1, 1000, 1)},
    {GRID("splat-1000x1", SPLAT, 1000, 1, 1)},
    {GRID("splat-1025", SPLAT, 1025, 1025, 1)},
    {GRID("splat-4097", SPLAT, 4097, 4097, 1)},
    {GRID("terrain-4097", TERRAIN, 4097, 4097, 1)},
    {GRID("splat-1-octave", SPLAT, 65, 65, 1), .edit = one_octave},
    {GRID("splat-16-octaves", SPLAT, 65, 65, 1), .edit = sixteen_octaves},
    {GRID("splat-lacunarity", SPLAT, 65, 65, 1), .edit = odd_lacunarity},
    {GRID("splat-exponents", SPLAT, 65, 65, 1), .edit = layer_exponents},
    {GRID("splat-high-frequency", SPLAT, 65, 65, 1), .edit = high_frequency},
    {GRID("one-point", POINTS, 1, 1, 1)},
};

void bench_fill(const bench_options *options) {
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++)
        if (bench_wants(options, specs[i].name)) run_case(options, &specs[i]);
}
