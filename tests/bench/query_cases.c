/* Queries and edits on the built-in world. */
#include "base/compiler.h"
#include "base/hash.h"
#include "bench.h"

#include <stdlib.h>

enum { SEEDS = 4, PLACES = 256, POINTS = 4096 };

typedef struct query_state {
    const bench_options *options;
    bb_context *contexts[SEEDS];
    float positions[POINTS][3];
    bb_ground grounds[POINTS];
    bb_prop props[POINTS];
} query_state;

#define CONTEXT(state, input) (((const query_state *)(state))->contexts[(input) % SEEDS])

static bb_error error;

/* A square at random over the map. */
static bb_area area_of(uint32_t input, double side) {
    const uint64_t bits = bb_hash_mix(input + 1);
    const double x = ((double)(bits & 1023) - 512) * 64, z = ((double)(bits >> 10 & 1023) - 512) * 64;
    return (bb_area){x, z, x + side, z + side};
}

static void query_point(void *user, uint32_t input) {
    query_state *state = user;
    const bb_area area = area_of(input, 0);
    bench_check(bb_query_point(CONTEXT(state, input), area.min_x, area.min_z, state->grounds, &error),
                &error);
}

static void query_points(void *user, uint32_t input) {
    query_state *state = user;
    const bb_points points = {
        .positions = state->positions, .count = POINTS, .origin_x = area_of(input, 0).min_x};
    bench_check(bb_query_points(CONTEXT(state, input), &points, state->grounds, POINTS, &error), &error);
}

static void query_among_stamps(void *user, uint32_t input) {
    query_state *state = user;
    const bb_points points = {
        .positions = state->positions, .count = POINTS, .origin_x = 40000.0 + 3000.0 * input};
    bench_check(bb_query_points(CONTEXT(state, input), &points, state->grounds, POINTS, &error), &error);
}

static void cast_ray(void *user, uint32_t input) {
    const bb_area area = area_of(input, 0);
    bench_check(bb_cast_ray(CONTEXT(user, input),
                            &(bb_ray){.origin = {area.min_x, 120, area.min_z}, .direction = {2, -1, 3}},
                            &(bb_ray_hit){0}, &error),
                &error);
}

static void scatter_chunk(void *user, uint32_t input) {
    query_state *state = user;
    const bb_scatter_desc desc = {.area = area_of(input, 64), .spacing = 2, .filter.max_slope = 30};
    bench_check(bb_scatter(CONTEXT(state, input), &desc, state->props, POINTS, &(uint64_t){0}, &error),
                &error);
}

static void find_site(void *user, uint32_t input) {
    query_state *state = user;
    const bb_site_desc desc = {.area = area_of(input, 8000), .radius = 30, .height_bonus = 0.1f};
    bench_check(bb_find_site(CONTEXT(state, input), &desc, state->props, &error), &error);
}

static void create_context(void *user, uint32_t input) {
    const query_state *state = user;
    bb_context_destroy(bench_context(state->options, input, "continent"));
}

static void edit_and_clone(void *user, uint32_t input) {
    bb_biome_def biome;
    bb_context *clone;
    bench_check(bb_get_world_biome(CONTEXT(user, input), "forest", &biome, &error), &error);
    biome.layers[1].coverage = (float)input / PLACES;
    bench_check(bb_set_world_biome(CONTEXT(user, input), &biome, &error), &error);
    bench_check(bb_context_clone(CONTEXT(user, input), &clone, &error), &error);
    bb_context_destroy(clone);
}

/* One dab of an editor's brush, while a worker still holds the ground as it was. */
static void stamp_and_clone(void *user, uint32_t input) {
    const bb_area area = area_of(input, 0);
    const bb_stamp stamp = {.zone = "road", .center_x = area.min_x, .center_z = area.min_z, .fade = 4};
    bb_context *clone;
    uint64_t id;
    bench_check(bb_context_clone(CONTEXT(user, input), &clone, &error), &error);
    bench_check(bb_add_stamp(CONTEXT(user, input), &stamp, &id, NULL, &error), &error);
    bench_check(bb_remove_stamp(CONTEXT(user, input), id, NULL, &error), &error);
    bb_context_destroy(clone);
}

void bench_queries(const bench_options *options) {
    query_state *state = bench_allocate(1, sizeof *state);
    state->options = options;
    for (uint32_t i = 0; i < POINTS; i++) {
        state->positions[i][0] = (float)(bb_hash_mix(i + 1) & 0xffff) / 32;
        state->positions[i][2] = (float)(bb_hash_mix(i + 1) >> 48) / 32;
    }
    const struct {
        bench_case test;
        void (*edit)(bb_context *context);
    } cases[] = {
        {.test = {"query-point", state, PLACES, 1, "point", .run = query_point}},
        {.test = {"query-4096", state, 16, POINTS, "point", .run = query_points}},
        {{"query-stamped", state, SEEDS, POINTS, "point", .run = query_among_stamps},
         bench_add_distant_stamps},
        {.test = {"query-ray", state, PLACES, 1, "ray", .run = cast_ray}},
        {.test = {"scatter-chunk", state, 64, 32 * 32, "cell", .run = scatter_chunk}},
        {.test = {"site-search", state, SEEDS, 1, "search", .run = find_site}},
        {.test = {"context-create", state, 16, 1, "context", .run = create_context}},
        {.test = {"live-edit", state, 64, 1, "edit", .run = edit_and_clone}},
        {{"live-stamp", state, 64, 1, "edit", .run = stamp_and_clone}, bench_add_distant_stamps},
    };
    for (size_t i = 0; i < BB_COUNT_OF(cases); i++) {
        if (!bench_wants(options, cases[i].test.name)) continue;
        for (uint32_t k = 0; k < SEEDS; k++) {
            state->contexts[k] = bench_context(options, 2000 + k, "continent");
            if (cases[i].edit) cases[i].edit(state->contexts[k]);
        }
        bench_run(options, &cases[i].test);
        for (uint32_t k = 0; k < SEEDS; k++) bb_context_destroy(state->contexts[k]);
    }
    free(state);
}
