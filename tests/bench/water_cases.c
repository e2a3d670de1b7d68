/* Hydrology on 1500 + 1000 times nine octaves of noise, whose wavelengths run from 512 cells down to 2. */
#include "../water/textbook.h"
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct land_case {
    bb_water_job job;
    bb_height_grid grid;
    float *heights_out;
    double *flow;
    bb_error error;
} land_case;

static void flood(void *state, uint32_t input) {
    land_case *it = state;
    (void)input;
    bench_check(bb_fill_depressions(&it->grid, &it->job, it->heights_out, &it->error), &it->error);
}

static void flood_on_a_heap(void *state, uint32_t input) {
    land_case *it = state;
    (void)input;
    textbook_flood(&it->grid, it->heights_out, NULL, NULL);
}

static void flow(void *state, uint32_t input) {
    land_case *it = state;
    (void)input;
    bench_check(bb_route_flow(&it->grid, NULL, &it->job, NULL, it->flow, &it->error), &it->error);
}

static void flow_on_a_heap(void *state, uint32_t input) {
    land_case *it = state;
    (void)input;
    textbook_flow(&it->grid, it->flow);
}

static void erode(void *state, uint32_t input) {
    land_case *it = state;
    bb_erosion_def one_step;
    (void)input;
    bb_erosion_defaults(&one_step);
    one_step.steps = 1;
    bench_check(bb_erode(&it->grid, NULL, &one_step, &it->job, it->heights_out, &it->error), &it->error);
}

static void rivers(void *state, uint32_t input) {
    land_case *it = state;
    bb_water *water;
    (void)input;
    bench_check(bb_water_create(&it->grid, NULL, &it->job, &water, &it->error), &it->error);
    bb_water_destroy(water);
}

static land_case make_land(const bench_options *options, uint32_t side) {
    const size_t count = (size_t)side * side;
    float *heights = bench_allocate(count, sizeof *heights);
    land_case it = {.job = {.max_isa = options->max_isa},
                    .grid = {.step = 30.0, .heights = heights, .count_x = side, .count_z = side},
                    .heights_out = bench_allocate(count, sizeof(float)),
                    .flow = bench_allocate(count, sizeof(double))};
    bb_context *context = bench_context(options, 1, "grassland");
    bench_check(bb_noise_grid(context, &(bb_noise_def){.frequency = 1.0f / 512, .octaves = 9}, "land",
                              &(bb_grid){.count_x = side, .count_z = side}, heights, count, &it.error),
                &it.error);
    for (size_t i = 0; i < count; i++) heights[i] = 1500.0f + 1000.0f * heights[i];
    bb_context_destroy(context);
    return it;
}

static void bench_side(const bench_options *options, uint32_t side) {
    static const struct {
        const char *name;
        bench_function *run, *baseline;
    } kinds[] = {{"flood", flood, flood_on_a_heap},
                 {"flow", flow, flow_on_a_heap},
                 {"erode", erode, NULL},
                 {"rivers", rivers, NULL}};
    land_case land = {0};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s-%u", kinds[i].name, (unsigned)side);
        if (!bench_wants(options, name)) continue;
        if (!land.flow) land = make_land(options, side);
        bench_run(options, &(bench_case){name,
                                         &land,
                                         1,
                                         (double)side * side,
                                         "cell",
                                         kinds[i].run,
                                         {{"textbook", kinds[i].baseline}}});
    }
    free((void *)land.grid.heights);
    free(land.heights_out);
    free(land.flow);
}

enum { CHUNK_SIDE = 65, CHUNK_VERTICES = CHUNK_SIDE * CHUNK_SIDE, CHUNK_COUNT = 128, REGION_CELLS = 1024 };

/* Chunks of the built-in world, with and without its water attached. */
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

/* Spreads the chunks over the region's land, taking those with water in them or those without. */
static void choose_chunks(chunk_case *it, double step, bool has_water) {
    const int64_t side = (int64_t)(REGION_CELLS * 4 / step) - CHUNK_SIDE;
    for (int64_t attempt = 0, count = 0; count < CHUNK_COUNT; attempt++) {
        it->grids[count] = (bb_grid){attempt * 1237 % side, attempt * 743 % (side - 1), step,
                                     .count_x = CHUNK_SIDE, .count_z = CHUNK_SIDE};
        fill_chunk(it, it->wet, &it->grids[count], true);
        bool is_wet = false;
        for (size_t i = 0; i < CHUNK_VERTICES; i++) is_wet |= it->vertices[i].depth > 0;
        count += is_wet == has_water && it->vertices[CHUNK_VERTICES / 2].height > 0;
    }
}

static void bench_chunks(const bench_options *options, const char *name, const char *preset, double step,
                         bool has_water) {
    if (!bench_wants(options, name)) return;
    chunk_case *it = bench_allocate(1, sizeof *it);
    bb_water *water;
    it->dry = bench_context(options, 42, preset);
    it->wet = bench_context(options, 42, preset);
    const bb_grid region = {.step = 4, .count_x = REGION_CELLS + 1, .count_z = REGION_CELLS + 1};
    bench_check(bb_compute_water(it->wet, &region, NULL, NULL, &water, &it->error), &it->error);
    bench_check(bb_set_water(it->wet, water, NULL, &it->error), &it->error);
    choose_chunks(it, step, has_water);
    bench_run(
        options,
        &(bench_case){name, it, CHUNK_COUNT, CHUNK_VERTICES, "vertex", fill_wet, {{"no water", fill_dry}}});
    bb_water_destroy(water);
    bb_context_destroy(it->dry);
    bb_context_destroy(it->wet);
    free(it);
}

void bench_water(const bench_options *options) {
    bench_chunks(options, "water-dry-65", "continent", 1, false);
    bench_chunks(options, "water-dry-65-biome", "forest", 1, false);
    bench_chunks(options, "water-wet-65", "continent", 1, true);
    bench_chunks(options, "water-wet-65-step4", "continent", 4, true);
    bench_side(options, 256);
    bench_side(options, 2048);
    bench_side(options, 4096);
}
