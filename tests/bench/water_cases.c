/* The steps of hydrology, on several kinds of ground. */
#include "water_cases.h"

#include "../water/textbook.h"
#include "base/hash.h"

#include <math.h>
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

bb_height_grid bench_land(const bench_options *options, uint32_t count_x, uint32_t count_z) {
    const size_t count = (size_t)count_x * count_z;
    float *heights = bench_allocate(count, sizeof *heights);
    bb_context *context = bench_context(options, 1, "grassland");
    bb_error error;
    bench_check(bb_noise_grid(context, &(bb_noise_def){.frequency = 1.0f / 512, .octaves = 9}, "land",
                              &(bb_grid){.count_x = count_x, .count_z = count_z}, heights, count, &error),
                &error);
    for (size_t i = 0; i < count; i++) heights[i] = 1500.0f + 1000.0f * heights[i];
    bb_context_destroy(context);
    return (bb_height_grid){.step = 30.0, .heights = heights, .count_x = count_x, .count_z = count_z};
}

typedef enum relief { HILLS, TERRACES, FLAT, WHITE_NOISE } relief;

typedef struct land_spec {
    const char *name;
    uint32_t count_x, count_z;
    relief kind;
} land_spec;

static land_case make_land(const bench_options *options, const land_spec *spec) {
    const size_t count = (size_t)spec->count_x * spec->count_z;
    const land_case it = {.job = {.max_isa = options->max_isa},
                          .grid = bench_land(options, spec->count_x, spec->count_z),
                          .heights_out = bench_allocate(count, sizeof(float)),
                          .flow = bench_allocate(count, sizeof(double))};
    float *heights = (float *)it.grid.heights;
    for (size_t i = 0; spec->kind != HILLS && i < count; i++)
        heights[i] = spec->kind == TERRACES ? 32.0f * floorf(heights[i] / 32.0f)
                     : spec->kind == FLAT   ? 0.0f
                                            : (float)(bb_hash_combine(1, i) >> 48) / 64.0f;
    return it;
}

static void bench_hydrology(const bench_options *options, const land_spec *spec) {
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
        (void)snprintf(name, sizeof name, "%s-%s", kinds[i].name, spec->name);
        if (!bench_wants(options, name)) continue;
        if (!land.flow) land = make_land(options, spec);
        bench_run(options, &(bench_case){name,
                                         &land,
                                         1,
                                         (double)spec->count_x * spec->count_z,
                                         "cell",
                                         kinds[i].run,
                                         {{"textbook", kinds[i].baseline}}});
    }
    free((void *)land.grid.heights);
    free(land.heights_out);
    free(land.flow);
}

void bench_water(const bench_options *options) {
    bench_water_chunks(options);
    bench_water_results(options);
    static const land_spec specs[] = {{"64", 64, 64, HILLS},       {"256", 256, 256, HILLS},
                                      {"2048", 2048, 2048, HILLS}, {"4096", 4096, 4096, HILLS},
                                      {"row", 65536, 1, HILLS},    {"terraces", 1024, 1024, TERRACES},
                                      {"flat", 1024, 1024, FLAT},  {"white-noise", 1024, 1024, WHITE_NOISE}};
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) bench_hydrology(options, &specs[i]);
}
