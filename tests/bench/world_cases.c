/* Chunks of worlds and of stamped ground, beside the peers making the same raw fields. */
#include "base/compiler.h"
#include "base/hash.h"
#include "peers.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 4, MOST_INPUTS = 256, MOST_BIOMES = 256, PALETTE_SIZE = 40, WORKERS = 2 };

typedef enum work { MESH, STITCHED_MESH, HOST_MESH, FILL, HEIGHTS, PALETTE } work;

typedef struct chunk_spec {
    const char *name;
    work work;
    double step;
    uint32_t side;        /* Default 65. */
    uint32_t input_count; /* Default 32. */
    const char *preset;   /* Default "continent". */
    uint32_t least_biomes;
    void (*edit)(bb_context *context);
    void (*edit_chunk)(bb_context *context, const bb_grid *grid);
    bool has_threads;
} chunk_spec;

typedef struct vertex {
    float height, normal[3], weights[4], tint[3];
    uint16_t textures[4];
} vertex;

typedef struct world_state {
    chunk_spec spec;
    uint32_t count; /* Of a chunk's vertices. */
    bb_context *contexts[SEEDS];
    bb_grid grids[MOST_INPUTS];
    uint32_t biome_counts[MOST_INPUTS]; /* That reach each chunk. */
    bb_mesh_buffers out[WORKERS];
    bb_triangles triangles; /* A chunk's, as a host would hold them. */
    peer_fields placement, biome;
    float *peer_out;
} world_state;

static bb_error error;

static bb_chunk chunk_of(const world_state *state, uint32_t input) {
    const int32_t level = state->spec.work == STITCHED_MESH;
    return (bb_chunk){.grid = state->grids[input], .neighbour_levels = {level, -level, 0, level}};
}

static void make_chunk(const world_state *state, uint32_t input, const bb_mesh_buffers *out) {
    const bb_context *context = state->contexts[input % SEEDS];
    const bb_chunk chunk = chunk_of(state, input);
    bb_triangles triangles = state->triangles;
    triangles.points.origin_x = (double)chunk.grid.first_x;
    triangles.points.origin_z = (double)chunk.grid.first_z;
    bb_error failure;
    bench_check(state->spec.work == HOST_MESH
                    ? bb_build_triangle_mesh(context, &triangles, out, NULL, &failure)
                : state->spec.work < FILL ? bb_build_chunk_mesh(context, &chunk, out, NULL, &failure)
                                          : bb_fill_grid(context, &chunk.grid, &out->vertices, &failure),
                &failure);
}

static void run_ours(void *user, uint32_t input) {
    const world_state *state = user;
    make_chunk(state, input, state->out);
}

static void make_every_chunk(const world_state *state, size_t worker) {
    for (uint32_t input = 0; input < state->spec.input_count; input++)
        make_chunk(state, input, &state->out[worker]);
}

static void *run_second_worker(void *state) {
    make_every_chunk(state, 1);
    return NULL;
}

static void run_on_one_thread(void *state, uint32_t round) {
    (void)round;
    for (size_t worker = 0; worker < WORKERS; worker++) make_every_chunk(state, worker);
}

/* Both threads read the same contexts. */
static void run_on_two_threads(void *state, uint32_t round) {
    (void)round;
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_second_worker, state) != 0) abort();
    make_every_chunk(state, 0);
    pthread_join(thread, NULL);
}

static void run_fastnoise2(void *user, uint32_t input) {
    const world_state *state = user;
    for (uint32_t i = 0; i <= state->biome_counts[input]; i++)
        fastnoise2_grid(i ? &state->biome : &state->placement, &state->grids[input], i, state->peer_out);
}

static void run_stb(void *user, uint32_t input) {
    const world_state *state = user;
    for (uint32_t i = 0; i <= state->biome_counts[input]; i++)
        stb_grid(i ? &state->biome : &state->placement, &state->grids[input], state->peer_out);
}

static uint32_t count_biomes(const world_state *state, uint32_t input) {
    uint16_t *biomes = bench_allocate(state->count, 4 * sizeof *biomes);
    bool is_seen[BB_MAX_DEFINITIONS] = {false};
    const bb_streams streams = {.capacity = state->count,
                                .biome_indices = {.data = biomes, .format = BB_FORMAT_UINT16}};
    bench_check(bb_fill_grid(state->contexts[input % SEEDS], &state->grids[input], &streams, &error), &error);
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)state->count * 4; i++) {
        count += !is_seen[biomes[i]];
        is_seen[biomes[i]] = true;
    }
    free(biomes);
    return count;
}

/* Chunks at random over the map, that at least `least_biomes` reach. */
static void choose_chunks(world_state *state) {
    const chunk_spec *spec = &state->spec;
    uint64_t draw = 0;
    for (uint32_t i = 0; i < spec->input_count; i++) {
        do {
            const uint64_t bits = bb_hash_mix(++draw);
            state->grids[i] = (bb_grid){.first_x = ((int64_t)(bits & 1023) - 512) * 64,
                                        .first_z = ((int64_t)(bits >> 10 & 1023) - 512) * 64,
                                        .count_x = spec->side,
                                        .count_z = spec->side,
                                        .step = spec->step};
            state->biome_counts[i] = count_biomes(state, i);
        } while (state->biome_counts[i] < spec->least_biomes);
        if (spec->edit_chunk) spec->edit_chunk(state->contexts[i % SEEDS], &state->grids[i]);
    }
}

/* A world of 256 copies of grassland, scattered through climate. */
static void make_many_biomes(bb_context *context) {
    static char ids[MOST_BIOMES][8];
    bb_world_biome entries[MOST_BIOMES];
    bb_world_def world;
    bb_biome_def biome;
    for (uint32_t i = 0; i < MOST_BIOMES; i++) {
        const uint64_t bits = bb_hash_mix(i + 1);
        const float t = (float)(bits & 255) / 255 - 0.5f, m = (float)(bits >> 8 & 255) / 255 - 0.5f,
                    c = (float)(bits >> 16 & 255) / 255 - 0.5f;
        (void)snprintf(ids[i], sizeof ids[i], "b%u", i);
        bench_check(bb_get_biome(context, "grassland", &biome, &error), &error);
        biome.id = ids[i];
        bench_check(bb_register_biome(context, &biome, &error), &error);
        entries[i] = (bb_world_biome){ids[i], NULL, t, t, m, m, c, c, {0}};
    }
    bench_check(bb_get_world(context, "continent", &world, &error), &error);
    world.biomes = entries;
    world.biome_count = MOST_BIOMES;
    bench_check(bb_set_active_world(context, &world, NULL, &error), &error);
}

void bench_add_distant_stamps(bb_context *context) {
    for (uint32_t i = 0; i < 10000; i++) {
        const uint64_t bits = bb_hash_mix(i + 1);
        const bb_stamp stamp = {.zone = "road",
                                .center_x = 40000.0 + (double)(bits & 16383),
                                .center_z = (double)(bits >> 20 & 16383),
                                .size_x = (float)(2 << (bits >> 40) % 9),
                                .size_z = 8,
                                .fade = 6,
                                .leveling = 1};
        bench_check(bb_add_stamp(context, &stamp, NULL, NULL, &error), &error);
    }
}

/* Stripes of every biome, 150 units wide. */
static void place_stripes(void *user, const double *x, const double *z, uint32_t count, uint16_t *values) {
    (void)user;
    for (uint32_t i = 0; i < count; i++) values[i] = (uint16_t)((uint64_t)((x[i] + z[i] + 1e9) / 150) % 7);
}

static void place_by_callback(bb_context *context) {
    bb_world_def world;
    bench_check(bb_get_world(context, "continent", &world, &error), &error);
    bench_check(bb_set_active_world(context, &world, &(bb_biome_map){.callback = place_stripes}, &error),
                &error);
}

static void add_road(bb_context *context, const bb_grid *grid) {
    const double x = (double)grid->first_x, z = (double)grid->first_z;
    const bb_spline_point points[] = {
        {.x = x - 20, .z = z}, {.x = x + 40, .z = z + 25}, {.x = x + 70, .z = z + 80}};
    const bb_spline road = {
        .points = points, .point_count = 3, .zone = "road", .width = 6, .fade = 5, .leveling = 1};
    bench_check(bb_add_spline(context, &road, NULL, NULL, &error), &error);
}

static void add_raster(bb_context *context, const bb_grid *grid) {
    enum { SIDE = 40 };
    float values[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) values[i] = (float)(bb_hash_mix(i + 1) & 255) / 64;
    const bb_raster raster = {.origin_x = (double)grid->first_x - 8,
                              .origin_z = (double)grid->first_z - 8,
                              .cell_size = 2,
                              .values = values,
                              .count_x = SIDE,
                              .count_z = SIDE,
                              .mode = BB_RASTER_OFFSET};
    bench_check(bb_add_raster(context, &raster, NULL, NULL, &error), &error);
}

/* A hundred dabs of a brush that paints and levels. */
static void add_dabs(bb_context *context, const bb_grid *grid) {
    for (uint64_t i = 1; i <= 100; i++) {
        const bb_stamp stamp = {.zone = "road",
                                .center_x = (double)grid->first_x + (double)(bb_hash_mix(i) & 63),
                                .center_z = (double)grid->first_z + (double)(bb_hash_mix(i) >> 58),
                                .shape = BB_SHAPE_ROUND,
                                .size_x = 3,
                                .size_z = 3,
                                .fade = 2,
                                .leveling = 0.2f};
        bench_check(bb_add_stamp(context, &stamp, NULL, NULL, &error), &error);
    }
}

/* Two hundred stamps that each cover the whole chunk. */
static void add_pile(bb_context *context, const bb_grid *grid) {
    for (uint32_t i = 0; i < 200; i++) {
        const bb_stamp stamp = {.zone = "road",
                                .center_x = (double)grid->first_x + i % 64,
                                .center_z = (double)grid->first_z,
                                .fade = 100};
        bench_check(bb_add_stamp(context, &stamp, NULL, NULL, &error), &error);
    }
}

static const chunk_spec chunk_specs[] = {
    {"world-65", MESH, .step = 1, .input_count = MOST_INPUTS},
    {"world-17", MESH, .step = 1, .side = 17, .input_count = MOST_INPUTS},
    {"world-641", MESH, .step = 1, .side = 641, .input_count = SEEDS},
    {"world-stitched", STITCHED_MESH, .step = 1},
    {"world-triangles", HOST_MESH, .step = 1},
    {"world-fill", FILL, .step = 1},
    {"world-heights", HEIGHTS, .step = 4},
    {"world-palette", PALETTE, .step = 1},
    {"world-step8", MESH, .step = 8},
    {"world-step32", MESH, .step = 32},
    {"world-step256", MESH, .step = 256},
    {"world-junction", MESH, .step = 1, .least_biomes = 3},
    {"world-256-biomes", MESH, .step = 1, .edit = make_many_biomes},
    {"world-callback", MESH, .step = 1, .edit = place_by_callback},
    {"world-far-stamps", MESH, .step = 1, .edit = bench_add_distant_stamps},
    {"world-threads", MESH, .step = 1, .has_threads = true},
    {"mesh-road", MESH, .step = 1, .preset = "grassland", .edit_chunk = add_road},
    {"mesh-raster", MESH, .step = 1, .preset = "grassland", .edit_chunk = add_raster},
    {"mesh-dabs", MESH, .step = 1, .preset = "grassland", .edit_chunk = add_dabs},
    {"mesh-pile", MESH, .step = 1, .input_count = SEEDS, .preset = "grassland", .edit_chunk = add_pile},
    {"terrain-rules", FILL, .step = 1, .preset = "snowy-mountains"},
    {"terrain-rules-step2", FILL, .step = 2, .preset = "snowy-mountains"},
};

static bb_streams make_streams(work kind, vertex *vertices, uint64_t capacity) {
    static uint32_t palette[PALETTE_SIZE];
    for (uint32_t i = 0; i < PALETTE_SIZE; i++) palette[i] = i;
    const uint32_t stride = sizeof *vertices;
    if (kind == HEIGHTS) return (bb_streams){.capacity = capacity, .heights = {.data = vertices}};
    if (kind == PALETTE)
        return (bb_streams){.capacity = capacity,
                            .heights = {.data = &vertices->height, .stride = stride},
                            .palette_weights = {vertices->normal, stride, .format = BB_FORMAT_UNORM8},
                            .palette = palette,
                            .palette_count = PALETTE_SIZE};
    return (bb_streams){.capacity = capacity,
                        .heights = {.data = &vertices->height, .stride = stride},
                        .normals = {.data = vertices->normal, .stride = stride},
                        .weights = {.data = vertices->weights, .stride = stride},
                        .tints = {.data = vertices->tint, .stride = stride},
                        .texture_indices = {vertices->textures, stride, .format = BB_FORMAT_UINT16}};
}

/* Takes the host's triangles from a chunk of one biome. */
static void make_triangles(const bench_options *options, world_state *state, float (*positions)[3],
                           uint32_t *indices) {
    bb_context *context = bench_context(options, 0, "grassland");
    const bb_mesh_buffers out = {.vertices = {.capacity = state->count, .positions = {.data = positions}},
                                 .indices = indices,
                                 .index_capacity = 6 * (uint64_t)state->count};
    bb_mesh_info info;
    bench_check(bb_build_chunk_mesh(context, &(bb_chunk){.grid = state->grids[0]}, &out, &info, &error),
                &error);
    state->triangles = (bb_triangles){.points = {.positions = positions, .count = state->count},
                                      .indices = indices,
                                      .index_count = info.index_count};
    bb_context_destroy(context);
}

static bb_mesh_buffers make_buffers(const world_state *state) {
    const bb_chunk chunk = chunk_of(state, 0);
    bb_mesh_bound bound;
    bench_check(state->spec.work == HOST_MESH
                    ? bb_bound_triangle_mesh(state->contexts[0], &state->triangles, &bound, &error)
                    : bb_bound_chunk_mesh(state->contexts[0], &chunk, &bound, &error),
                &error);
    return (bb_mesh_buffers){
        .vertices = make_streams(state->spec.work, bench_allocate(bound.vertex_count, sizeof(vertex)),
                                 bound.vertex_count),
        .indices = bench_allocate(bound.index_count, sizeof(uint32_t)),
        .index_capacity = bound.index_count,
        .index_format = bound.vertex_count <= 0x10000 ? BB_FORMAT_UINT16 : BB_FORMAT_UINT32,
        .scratch = bench_allocate(bound.scratch_bytes, 1),
        .scratch_bytes = bound.scratch_bytes};
}

/* For a world, the peer makes the three climates, and the fields of terrain-65 once for each biome that
 * reaches the chunk. For one biome, it makes that biome's fields. For heights, it makes no layers. */
static void make_peers(const bench_options *options, world_state *state) {
    bb_world_def world;
    bb_biome_def biome;
    if (!state->spec.preset) {
        bench_check(bb_get_active_world(state->contexts[0], &world, NULL, &error), &error);
        peer_add_noise(options, &state->placement, &world.temperature);
        peer_add_noise(options, &state->placement, &world.moisture);
        peer_add_noise(options, &state->placement, &world.continent);
    }
    bench_check(bb_get_biome(state->contexts[0], state->spec.preset ? state->spec.preset : "grassland",
                             &biome, &error),
                &error);
    if (state->spec.work == HEIGHTS)
        peer_add_noise(options, &state->biome, &biome.noise);
    else
        peer_add_biome(options, &state->biome, &biome, true);
    state->peer_out = bench_allocate((size_t)PEER_MOST_FIELDS * state->count, sizeof(float));
}

static void time_chunks(const bench_options *options, world_state *state, bool is_headline) {
    const chunk_spec *spec = &state->spec;
    if (spec->has_threads)
        bench_run(options, &(bench_case){spec->name,
                                         state,
                                         1,
                                         (double)WORKERS * spec->input_count * state->count,
                                         "vertex",
                                         run_on_two_threads,
                                         {{"one thread", run_on_one_thread}}});
    else
        bench_run(options, &(bench_case){spec->name,
                                         state,
                                         spec->input_count,
                                         state->count,
                                         "vertex",
                                         run_ours,
                                         {{"fastnoise2", options->fastnoise2 ? run_fastnoise2 : NULL},
                                          {"stb_perlin", is_headline ? run_stb : NULL}}});
}

static void run_chunk_case(const bench_options *options, const chunk_spec *spec) {
    static world_state state;
    state = (world_state){.spec = *spec};
    if (!spec->side) state.spec.side = 65;
    if (!spec->input_count) state.spec.input_count = 32;
    state.count = state.spec.side * state.spec.side;
    for (uint32_t i = 0; i < SEEDS; i++) {
        state.contexts[i] = bench_context(options, 2000 + i, spec->preset ? spec->preset : "continent");
        if (spec->edit) spec->edit(state.contexts[i]);
    }
    choose_chunks(&state);
    float(*positions)[3] = bench_allocate(state.count, sizeof *positions);
    uint32_t *indices = bench_allocate(state.count, 6 * sizeof *indices);
    make_triangles(options, &state, positions, indices);
    const size_t workers = spec->has_threads ? WORKERS : 1;
    for (size_t i = 0; i < workers; i++) state.out[i] = make_buffers(&state);
    make_peers(options, &state);

    time_chunks(options, &state, spec == chunk_specs);

    for (size_t i = 0; i < workers; i++) {
        free(state.out[i].vertices.heights.data);
        free(state.out[i].indices);
        free(state.out[i].scratch);
    }
    free(positions);
    free(indices);
    free(state.peer_out);
    peer_release(&state.placement);
    peer_release(&state.biome);
    for (uint32_t i = 0; i < SEEDS; i++) bb_context_destroy(state.contexts[i]);
}

void bench_world(const bench_options *options) {
    for (size_t i = 0; i < BB_COUNT_OF(chunk_specs); i++)
        if (bench_wants(options, chunk_specs[i].name)) run_chunk_case(options, &chunk_specs[i]);
}
