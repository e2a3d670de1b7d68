/* Hydrology on 1500 + 1000 times nine octaves of noise, whose wavelengths run from 512 cells down to 2. */
#include "../water/textbook.h"
#include "bench.h"
#include "water_chunk_cases.h"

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

void bench_water(const bench_options *options) {
    bench_water_chunks(options);
    bench_side(options, 256);
    bench_side(options, 2048);
    bench_side(options, 4096);
}
