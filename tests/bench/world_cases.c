/* Worlds, stamps, queries and edits. */
#include "base/hash.h"
#include "peers.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 4, INPUTS = 256, SIDE = 65, COUNT = SIDE * SIDE, POINTS = 4096, MOST_BIOMES = 256 };

typedef struct vertex {
    float height, normal[3], weights[4], tint[3];
    uint16_t textures[4];
} vertex;

typedef struct world_state {
    bb_context *contexts[SEEDS];
    bb_grid grids[INPUTS];
    uint32_t biome_counts[INPUTS]; /* That reach each chunk. */
    bb_mesh_buffers out;
    peer_fields placement, biome;
    float *peer_out, (*positions)[3];
    bb_ground *grounds;
    bb_prop *props;
} world_state;

#define CONTEXT(state, input) (((const world_state *)(state))->contexts[(input) % SEEDS])

static bb_error error;

static void build_mesh(void *user, uint32_t input) {
    const world_state *state = user;
    bench_check(bb_build_chunk_mesh(CONTEXT(state, input), &(bb_chunk){.grid = state->grids[input]},
                                    &state->out, NULL, &error),
                &error);
}

static void fill_grid(void *user, uint32_t input) {
    const world_state *state = user;
    bench_check(bb_fill_grid(CONTEXT(state, input), &state->grids[input], &state->out.vertices, &error),
                &error);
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

static uint32_t count_biomes(const bb_context *context, const bb_grid *grid) {
    static uint16_t biomes[COUNT * 4];
    bool is_seen[BB_MAX_DEFINITIONS] = {false};
    const bb_streams streams = {.capacity = COUNT,
                                .biome_indices = {.data = biomes, .format = BB_FORMAT_UINT16}};
    bench_check(bb_fill_grid(context, grid, &streams, &error), &error);
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)COUNT * 4; i++) {
        count += !is_seen[biomes[i]];
        is_seen[biomes[i]] = true;
    }
    return count;
}

/* Chunks at random over the map, that at least `least_biomes` reach. */
static void choose_chunks(world_state *state, double step, uint32_t least_biomes) {
    uint64_t draw = 0;
    for (uint32_t i = 0; i < INPUTS; i++) do {
            const uint64_t bits = bb_hash_mix(++draw);
            state->grids[i] = (bb_grid){.first_x = ((int64_t)(bits & 1023) - 512) * 64,
                                        .first_z = ((int64_t)(bits >> 10 & 1023) - 512) * 64,
                                        .count_x = SIDE,
                                        .count_z = SIDE,
                                        .step = step};
            state->biome_counts[i] = count_biomes(CONTEXT(state, i), &state->grids[i]);
        } while (state->biome_counts[i] < least_biomes);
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

static void add_distant_stamps(bb_context *context) {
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

static void add_roads(world_state *state) {
    for (uint32_t i = 0; i < INPUTS; i++) {
        const double x = (double)state->grids[i].first_x, z = (double)state->grids[i].first_z;
        const bb_spline_point points[] = {
            {.x = x - 20, .z = z}, {.x = x + 40, .z = z + 25}, {.x = x + 70, .z = z + 80}};
        const bb_spline road = {
            .points = points, .point_count = 3, .zone = "road", .width = 6, .fade = 5, .leveling = 1};
        bench_check(bb_add_spline(CONTEXT(state, i), &road, NULL, NULL, &error), &error);
    }
}

typedef struct chunk_spec {
    const char *name, *preset;
    bench_function *run;
    double step;
    uint32_t least_biomes;
    void (*edit)(bb_context *context);
    bool has_roads;
} chunk_spec;

static const chunk_spec chunk_specs[] = {
    {"world-65", "continent", build_mesh, .step = 1},
    {"world-fill", "continent", fill_grid, .step = 1},
    {"world-step8", "continent", build_mesh, .step = 8},
    {"world-step256", "continent", build_mesh, .step = 256},
    {"world-junction", "continent", build_mesh, .step = 1, .least_biomes = 3},
    {"world-256-biomes", "continent", build_mesh, .step = 1, .edit = make_many_biomes},
    {"world-far-stamps", "continent", build_mesh, .step = 1, .edit = add_distant_stamps},
    {"mesh-road", "grassland", build_mesh, .step = 1, .has_roads = true},
    {"terrain-rules", "snowy-mountains", fill_grid, .step = 1},
    {"terrain-rules-step2", "snowy-mountains", fill_grid, .step = 2},
};

static void open_contexts(const bench_options *options, world_state *state, const char *preset) {
    for (uint32_t i = 0; i < SEEDS; i++) state->contexts[i] = bench_context(options, 2000 + i, preset);
}

static void close_contexts(world_state *state) {
    for (uint32_t i = 0; i < SEEDS; i++) bb_context_destroy(state->contexts[i]);
}

/* For a world, the peer makes the three climates, and the fields of terrain-65 once for each biome that
 * reaches the chunk. For one biome, it makes that biome's fields. */
static void run_chunk_case(const bench_options *options, world_state *state, const chunk_spec *spec) {
    open_contexts(options, state, spec->preset);
    for (uint32_t i = 0; spec->edit && i < SEEDS; i++) spec->edit(state->contexts[i]);
    choose_chunks(state, spec->step, spec->least_biomes);
    if (spec->has_roads) add_roads(state);
    bb_world_def world;
    bb_biome_def biome;
    const bool is_world = bb_get_active_world(state->contexts[0], &world, NULL, NULL) == BB_OK;
    for (size_t i = 0; is_world && i < 3; i++)
        peer_add_noise(options, &state->placement,
                       i == 0   ? &world.temperature
                       : i == 1 ? &world.moisture
                                : &world.continent);
    bench_check(bb_get_biome(state->contexts[0], is_world ? "grassland" : spec->preset, &biome, &error),
                &error);
    peer_add_biome(options, &state->biome, &biome, true);
    const bool is_headline = spec == chunk_specs;
    bench_run(options, &(bench_case){spec->name,
                                     state,
                                     is_headline ? INPUTS : INPUTS / 8,
                                     COUNT,
                                     "vertex",
                                     spec->run,
                                     {{"fastnoise2", options->fastnoise2 ? run_fastnoise2 : NULL},
                                      {"stb_perlin", is_headline ? run_stb : NULL}}});
    peer_release(&state->placement);
    peer_release(&state->biome);
    close_contexts(state);
}

static bb_area area_around(const bb_grid *grid, double side) {
    return (bb_area){(double)grid->first_x, (double)grid->first_z, (double)grid->first_x + side,
                     (double)grid->first_z + side};
}

static void query_point(void *user, uint32_t input) {
    const world_state *state = user;
    const bb_area area = area_around(&state->grids[input], 0);
    bench_check(bb_query_point(CONTEXT(state, input), area.min_x, area.min_z, state->grounds, &error),
                &error);
}

static void query_points(void *user, uint32_t input) {
    const world_state *state = user;
    const bb_points points = {
        .positions = state->positions, .count = POINTS, .origin_x = (double)state->grids[input].first_x};
    bench_check(bb_query_points(CONTEXT(state, input), &points, state->grounds, POINTS, &error), &error);
}

static void cast_ray(void *user, uint32_t input) {
    const world_state *state = user;
    const bb_area area = area_around(&state->grids[input], 0);
    bench_check(bb_cast_ray(CONTEXT(state, input),
                            &(bb_ray){.origin = {area.min_x, 120, area.min_z}, .direction = {2, -1, 3}},
                            &(bb_ray_hit){0}, &error),
                &error);
}

static void scatter_chunk(void *user, uint32_t input) {
    const world_state *state = user;
    const bb_scatter_desc desc = {
        .area = area_around(&state->grids[input], 64), .spacing = 2, .filter.max_slope = 30};
    bench_check(bb_scatter(CONTEXT(state, input), &desc, state->props, POINTS, &(uint64_t){0}, &error),
                &error);
}

static void find_site(void *user, uint32_t input) {
    const world_state *state = user;
    const bb_site_desc desc = {
        .area = area_around(&state->grids[input], 8000), .radius = 30, .height_bonus = 0.1f};
    bench_check(bb_find_site(CONTEXT(state, input), &desc, state->props, &error), &error);
}

static void create_context(void *user, uint32_t input) {
    bb_context_destroy(bench_context(&(bench_options){.max_isa = BB_ISA_BEST},
                                     input + bb_get_seed(CONTEXT(user, input)), "continent"));
}

static void edit_and_clone(void *user, uint32_t input) {
    bb_biome_def biome;
    bb_context *clone;
    bench_check(bb_get_world_biome(CONTEXT(user, input), "forest", &biome, &error), &error);
    biome.layers[1].coverage = (float)input / INPUTS;
    bench_check(bb_set_world_biome(CONTEXT(user, input), &biome, &error), &error);
    bench_check(bb_context_clone(CONTEXT(user, input), &clone, &error), &error);
    bb_context_destroy(clone);
}

static void run_query_cases(const bench_options *options, world_state *state) {
    const bench_case cases[] = {
        {"query-point", state, INPUTS, 1, "point", .run = query_point},
        {"query-4096", state, 16, POINTS, "point", .run = query_points},
        {"query-ray", state, INPUTS, 1, "ray", .run = cast_ray},
        {"scatter-chunk", state, 64, 32 * 32, "cell", .run = scatter_chunk},
        {"site-search", state, SEEDS, 1, "search", .run = find_site},
        {"context-create", state, 16, 1, "context", .run = create_context},
        {"live-edit", state, 64, 1, "edit", .run = edit_and_clone},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (!bench_wants(options, cases[i].name)) continue;
        open_contexts(options, state, "continent");
        choose_chunks(state, 1, 0);
        bench_run(options, &cases[i]);
        close_contexts(state);
    }
}

void bench_world(const bench_options *options) {
    enum { MOST_VERTICES = 7 * COUNT, SCRATCH_BYTES = 1 << 21 };
    static world_state state;
    vertex *vertices = bench_allocate(MOST_VERTICES, sizeof *vertices);
    const uint32_t stride = sizeof *vertices;
    state = (world_state){.out = {.vertices = {.capacity = MOST_VERTICES,
                                               .heights = {.data = &vertices->height, .stride = stride},
                                               .normals = {.data = vertices->normal, .stride = stride},
                                               .weights = {.data = vertices->weights, .stride = stride},
                                               .tints = {.data = vertices->tint, .stride = stride},
                                               .texture_indices = {.data = vertices->textures,
                                                                   .stride = stride,
                                                                   .format = BB_FORMAT_UINT16}},
                                  .indices = bench_allocate(6 * COUNT, 2),
                                  .index_capacity = 6 * COUNT,
                                  .index_format = BB_FORMAT_UINT16,
                                  .scratch = bench_allocate(SCRATCH_BYTES, 1),
                                  .scratch_bytes = SCRATCH_BYTES},
                          .peer_out = bench_allocate(PEER_MOST_FIELDS * COUNT, sizeof(float)),
                          .positions = bench_allocate(POINTS, sizeof *state.positions),
                          .grounds = bench_allocate(POINTS, sizeof *state.grounds),
                          .props = bench_allocate(POINTS, sizeof *state.props)};
    for (uint32_t i = 0; i < POINTS; i++) {
        state.positions[i][0] = (float)(bb_hash_mix(i + 1) & 0xffff) / 32;
        state.positions[i][2] = (float)(bb_hash_mix(i + 1) >> 48) / 32;
    }
    for (size_t i = 0; i < sizeof chunk_specs / sizeof *chunk_specs; i++)
        if (bench_wants(options, chunk_specs[i].name)) run_chunk_case(options, &state, &chunk_specs[i]);
    run_query_cases(options, &state);
    void *const buffers[] = {vertices,        state.out.indices, state.out.scratch, state.peer_out,
                             state.positions, state.grounds,     state.props};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) free(buffers[i]);
}
