/* The calls on a computed result: carving a host's ground, meshes of the surface, saving and loading. */
#include "base/hash.h"
#include "water_cases.h"

#include <stdio.h>
#include <stdlib.h>

enum { PLANES = 5, MOST_POINTS = 65536, VERTEX_FLOATS = 5 };

typedef struct result_case {
    bb_water_job job;
    bb_height_grid grid;
    size_t cells;
    bb_water *water, *eroded;
    float *planes;
    bb_points points;
    bb_water_mesh_buffers mesh;
    void *saved;
    bb_error error;
} result_case;

static void carve_with(result_case *it, const bb_water *water) {
    bench_check(
        bb_carve_grid(water, &it->grid, &(bb_carve_output){it->cells, .heights = it->planes}, &it->error),
        &it->error);
}

static void carve_heights(void *state, uint32_t input) {
    (void)input;
    carve_with(state, ((result_case *)state)->water);
}

static void carve_eroded(void *state, uint32_t input) {
    (void)input;
    carve_with(state, ((result_case *)state)->eroded);
}

static bb_carve_output every_output(const result_case *it) {
    return (bb_carve_output){it->cells,
                             .heights = it->planes,
                             .depths = it->planes + it->cells,
                             .flow_x = it->planes + 2 * it->cells,
                             .flow_z = it->planes + 3 * it->cells,
                             .beds = it->planes + 4 * it->cells};
}

static void carve_all(void *state, uint32_t input) {
    result_case *it = state;
    const bb_carve_output out = every_output(it);
    (void)input;
    bench_check(bb_carve_grid(it->water, &it->grid, &out, &it->error), &it->error);
}

static void carve_points(void *state, uint32_t input) {
    result_case *it = state;
    const bb_carve_output out = every_output(it);
    (void)input;
    bench_check(bb_carve_points(it->water, &it->points, &out, &it->error), &it->error);
}

static void mesh(void *state, uint32_t input) {
    result_case *it = state;
    (void)input;
    bench_check(bb_build_water_mesh(it->water, NULL, &it->mesh, NULL, &it->error), &it->error);
}

static void save(void *state, uint32_t input) {
    result_case *it = state;
    (void)input;
    bench_check(bb_encode_water(it->water, it->saved, bb_get_encoded_water_size(it->water), &it->error),
                &it->error);
}

static void load(void *state, uint32_t input) {
    result_case *it = state;
    bb_water *loaded;
    (void)input;
    bench_check(
        bb_decode_water(it->saved, bb_get_encoded_water_size(it->water), &it->job, &loaded, &it->error),
        &it->error);
    bb_water_destroy(loaded);
}

static bb_points scatter_points(const bb_height_grid *grid, size_t cells) {
    const size_t count = cells < MOST_POINTS ? cells : MOST_POINTS;
    float(*positions)[3] = bench_allocate(count, sizeof *positions);
    for (size_t i = 0; i < count; i++) {
        const size_t cell = (size_t)(bb_hash_combine(1, i) % cells), row = cell / grid->count_x;
        positions[i][0] = (float)(((double)(cell % grid->count_x) + 0.3) * grid->step);
        positions[i][1] = grid->heights[cell];
        positions[i][2] = (float)(((double)row + 0.6) * grid->step);
    }
    return (bb_points){.count = count, .positions = positions};
}

static bb_water_mesh_buffers make_mesh_buffers(result_case *it) {
    bb_mesh_bound bound;
    bench_check(bb_bound_water_mesh(it->water, NULL, &bound, &it->error), &it->error);
    float *vertices = bench_allocate(bound.vertex_count, VERTEX_FLOATS * sizeof *vertices);
    return (bb_water_mesh_buffers){
        .vertex_capacity = bound.vertex_count,
        .index_capacity = bound.index_count,
        .positions = {.data = vertices, .stride = VERTEX_FLOATS * sizeof *vertices},
        .flows = {.data = vertices + 3, .stride = VERTEX_FLOATS * sizeof *vertices},
        .indices = bench_allocate(bound.index_count, sizeof(uint32_t))};
}

static void begin_case(const bench_options *options, uint32_t side, result_case *it) {
    *it = (result_case){.job = {.max_isa = options->max_isa},
                        .grid = bench_land(options, side, side),
                        .cells = (size_t)side * side};
    bb_water_desc desc;
    bb_water_defaults(it->grid.step, &desc);
    bench_check(bb_water_create(&it->grid, &desc, &it->job, &it->water, &it->error), &it->error);
    desc.erosion.steps = 1;
    bench_check(bb_water_create(&it->grid, &desc, &it->job, &it->eroded, &it->error), &it->error);
    it->planes = bench_allocate(it->cells, PLANES * sizeof(float));
    it->points = scatter_points(&it->grid, it->cells);
    it->mesh = make_mesh_buffers(it);
    it->saved = bench_allocate(bb_get_encoded_water_size(it->water), 1);
    save(it, 0);
}

static void end_case(const result_case *it) {
    bb_water_destroy(it->water);
    bb_water_destroy(it->eroded);
    void *const buffers[] = {(void *)it->grid.heights, it->planes,       (void *)it->points.positions,
                             it->mesh.positions.data,  it->mesh.indices, it->saved};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) free(buffers[i]);
}

static void bench_side(const bench_options *options, uint32_t side) {
    static const struct {
        const char *name;
        bench_function *run;
    } kinds[] = {{"heights", carve_heights},
                 {"eroded", carve_eroded},
                 {"all", carve_all},
                 {"points", carve_points},
                 {"mesh", mesh},
                 {"save", save},
                 {"load", load}};
    result_case it = {0};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "result-%u-%s", (unsigned)side, kinds[i].name);
        if (!bench_wants(options, name)) continue;
        if (!it.water) begin_case(options, side, &it);
        bench_case test = {.name = name,
                           .state = &it,
                           .input_count = 1,
                           .items = (double)it.cells,
                           .item = "cell",
                           .run = kinds[i].run};
        if (test.run == carve_points) test.items = (double)it.points.count, test.item = "point";
        if (test.run == mesh) test.items = (double)it.mesh.vertex_capacity, test.item = "vertex";
        bench_run(options, &test);
    }
    end_case(&it);
}

void bench_water_results(const bench_options *options) {
    bench_side(options, 64);
    bench_side(options, 1024);
    bench_side(options, 3072);
}
