#include "golden.h"

#include <stdlib.h>

enum { SIDE = 160, COUNT = SIDE * SIDE };

static const bb_grid region = {
    .first_x = 200000000, .first_z = -80, .step = 4, .count_x = SIDE, .count_z = SIDE};

/* Plain noise, so that the hashes do not move with the presets. */
static bb_height_grid make_land(const bb_context *context, const bb_grid *where, float *heights) {
    const bb_noise_def noise = {.frequency = 0.003f, .octaves = 6};
    golden_check(bb_noise_grid(context, &noise, "land", where, heights, COUNT, &golden_error));
    for (size_t i = 0; i < COUNT; i++) heights[i] *= 32.0f;
    return (bb_height_grid){
        where->first_x,  where->first_z,  where->step,         heights,
        .count_x = SIDE, .count_z = SIDE, .sea_level = -14.0f, .flags = BB_HEIGHTS_HAVE_SEA};
}

static void hydrology(uint32_t max_isa, uint64_t *hash) {
    static float heights[COUNT], rain[COUNT], out[COUNT];
    static double flow[COUNT];
    bb_context *context = golden_context(1, max_isa);
    const bb_height_grid land = make_land(context, &region, heights);
    const bb_water_job job = {.max_isa = max_isa};
    golden_check(bb_compute_precipitation(&land, NULL, NULL, rain, &golden_error));
    golden_check(bb_route_flow(&land, rain, &job, NULL, flow, &golden_error));
    golden_add(hash, flow, sizeof flow);
    golden_check(bb_fill_depressions(&land, &job, out, &golden_error));
    golden_add(hash, out, sizeof out);
    golden_check(bb_erode(&land, rain, NULL, &job, out, &golden_error));
    golden_add(hash, out, sizeof out);
    bb_context_destroy(context);
}

static void add_result(uint64_t *hash, const bb_water *water) {
    static float positions[COUNT][3];
    const size_t size = (size_t)bb_get_encoded_water_size(water);
    void *bytes = malloc(size);
    golden_check(bb_encode_water(water, bytes, size, &golden_error));
    golden_add(hash, bytes, size);
    free(bytes);
    bb_mesh_info info;
    golden_check(bb_build_water_mesh(
        water, &(bb_water_mesh_desc){.origin_x = 8e8},
        &(bb_water_mesh_buffers){COUNT, UINT64_MAX, .positions = {.data = positions}}, &info, &golden_error));
    golden_add(hash, positions, (size_t)info.vertex_count * sizeof *positions);
}

static void rivers(uint32_t max_isa, uint64_t *hash) {
    static float heights[COUNT], out[5][COUNT];
    for (uint32_t seed = 0; seed < 3; seed++) {
        bb_context *context = golden_context(seed, max_isa);
        const bb_height_grid land = make_land(context, &region, heights);
        bb_water_desc desc;
        bb_water *water;
        bb_water_defaults(land.step, &desc);
        desc.seed = seed;
        desc.walker.source_flow = 4000;
        desc.erosion.steps = seed;
        desc.evaporation = seed == 1 ? 20.0f : 1.0f;
        golden_check(
            bb_water_create(&land, &desc, &(bb_water_job){.max_isa = max_isa}, &water, &golden_error));
        add_result(hash, water);
        const bb_height_grid finer =
            make_land(context, &(bb_grid){320000020, -90, 2.5, .count_x = SIDE, .count_z = SIDE}, heights);
        golden_check(bb_carve_grid(water, &finer,
                                   &(bb_carve_output){COUNT, out[0], out[1], out[2], out[3], .beds = out[4]},
                                   &golden_error));
        golden_add(hash, out, sizeof out);
        bb_water_destroy(water);
        bb_context_destroy(context);
    }
}

const golden_case golden_water[] = {
    {"hydrology", 0x2f3ca69c18116da6u, hydrology},
    {"rivers", 0x370698570f4362f8u, rivers},
    {0},
};
