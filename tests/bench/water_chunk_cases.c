/* Fills with and without water attached. */
#include "water_cases.h"

#include <stdlib.h>

enum { CHUNK_SIDE = 65, CHUNK_VERTICES = CHUNK_SIDE * CHUNK_SIDE, CHUNK_COUNT = 128, REGION_CELLS = 1024 };

/* What a chunk holds: no water, some, or a river at every vertex. */
typedef enum wetness { DRY, WET, RIVER } wetness;

typedef struct chunk_spec {
    const char *name, *preset;
    double step;
    wetness kind;
} chunk_spec;

/* Chunks of a preset, with and without its water attached. */
typedef struct chunk_case {
    bb_context *dry, *wet;
    bb_grid grids[CHUNK_COUNT];
    struct {
        float height, normal[3], weights[4], depth;
        uint8_t materials[4];
    } vertices[CHUNK_VERTICES];
    bb_error error;
} chunk_case;

static void fill_chunk(chunk_case *it, const bb_context *context, const bb_grid *grid, bool has_depths) {
    const uint32_t stride = sizeof *it->vertices;
    const bb_streams out = {
        .capacity = CHUNK_VERTICES,
        .heights = {.data = &it->vertices->height, .stride = stride},
        .normals = {.data = it->vertices->normal, .stride = stride},
        .weights = {.data = it->vertices->weights, .stride = stride},
        .material_indices = {.data = it->vertices->materials, .stride = stride},
        .water_depths = {.data = has_depths ? &it->vertices->depth : NULL, .stride = stride}};
    bench_check(bb_fill_grid(context, grid, &out, &it->error), &it->error);
}

static void fill_wet(void *state, uint32_t input) {
    chunk_case *it = state;
    fill_chunk(it, it->wet, &it->grids[input], false);
}

static void fill_dry(void *state, uint32_t input) {
    chunk_case *it = state;
    fill_chunk(it, it->dry, &it->grids[input], false);
}

/* Spread over the region, or centred on the rivers' points. */
static bb_grid candidate(const bb_water *water, const chunk_spec *spec, int64_t attempt) {
    const int64_t side = (int64_t)(REGION_CELLS * 4 / spec->step) - CHUNK_SIDE;
    bb_grid grid = {attempt * 1237 % side, attempt * 743 % (side - 1), spec->step, .count_x = CHUNK_SIDE,
                    .count_z = CHUNK_SIDE};
    if (spec->kind != RIVER) return grid;
    uint32_t count;
    const bb_river_point *points = bb_get_river_points(water, &count),
                         *point = &points[attempt * 1237 % count];
    grid.first_x = (int64_t)(point->x / spec->step) - CHUNK_SIDE / 2;
    grid.first_z = (int64_t)(point->z / spec->step) - CHUNK_SIDE / 2;
    return grid;
}

static void choose_chunks(chunk_case *it, const chunk_spec *spec) {
    for (int64_t attempt = 0, count = 0; count < CHUNK_COUNT; attempt++) {
        it->grids[count] = candidate(bb_get_water(it->wet), spec, attempt);
        fill_chunk(it, it->wet, &it->grids[count], true);
        size_t wet = 0;
        for (size_t i = 0; i < CHUNK_VERTICES; i++) wet += it->vertices[i].depth > 0;
        const bool fits = spec->kind == DRY ? wet == 0 : spec->kind == WET ? wet > 0 : wet == CHUNK_VERTICES;
        count += fits && it->vertices[CHUNK_VERTICES / 2].height > 0;
    }
}

static void bench_chunks(const bench_options *options, const chunk_spec *spec) {
    chunk_case *it = bench_allocate(1, sizeof *it);
    bb_water *water;
    it->dry = bench_context(options, 42, spec->preset);
    it->wet = bench_context(options, 42, spec->preset);
    const bb_grid region = {.step = 4, .count_x = REGION_CELLS + 1, .count_z = REGION_CELLS + 1};
    bb_water_desc wide;
    bb_water_defaults(region.step, &wide);
    wide.channel.source_width = wide.channel.max_width;
    bench_check(
        bb_compute_water(it->wet, &region, spec->kind == RIVER ? &wide : NULL, NULL, &water, &it->error),
        &it->error);
    bench_check(bb_set_water(it->wet, water, NULL, &it->error), &it->error);
    choose_chunks(it, spec);
    bench_run(options,
              &(bench_case){
                  spec->name, it, CHUNK_COUNT, CHUNK_VERTICES, "vertex", fill_wet, {{"no water", fill_dry}}});
    bb_water_destroy(water);
    bb_context_destroy(it->dry);
    bb_context_destroy(it->wet);
    free(it);
}

void bench_water_chunks(const bench_options *options) {
    static const chunk_spec specs[] = {
        {"water-dry-65", "continent", 1, DRY},    {"water-dry-65-biome", "forest", 1, DRY},
        {"water-wet-65", "continent", 1, WET},    {"water-wet-65-step4", "continent", 4, WET},
        {"water-wet-65-biome", "forest", 1, WET}, {"water-full-65", "forest", 0.25, RIVER},
    };
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++)
        if (bench_wants(options, specs[i].name)) bench_chunks(options, &specs[i]);
}
