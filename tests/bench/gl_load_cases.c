/* What the GL thread pays outside drawing: a new renderer, textures, rivers and a live edit. */
#include "bench.h"
#include "headless.h"

#include <biomeblend/io.h>
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

enum { CELLS = 64, SIDE = 6, CHUNKS = SIDE * SIDE, TEXTURE_SIZE = 1024, WATER_CELLS = 128 };

typedef struct load_state {
    bb_gl_renderer *renderer;
    bb_context *context;
    bb_texture_arrays arrays;
    bb_error error;
} load_state;

#define CHECK(call) bench_check(call, &state->error)

static void create(void *user, uint32_t input) {
    load_state *state = user;
    (void)input;
    bb_gl_destroy(state->renderer);
    CHECK(bb_gl_create(&(bb_gl_desc){.get_proc_address = headless_get_proc_address}, &state->renderer,
                       &state->error));
    glFinish();
}

static void run_create(const bench_options *options, load_state *state, const char *name) {
    bench_run(options, &(bench_case){name, state, 1, 1, "renderer", create, {{0}}});
}

static void set_textures(void *user, uint32_t input) {
    load_state *state = user;
    (void)input;
    CHECK(bb_gl_set_textures(state->renderer, &state->arrays, &state->error));
    glFinish();
}

static void run_textures(const bench_options *options, load_state *state, const char *name) {
    bb_texture_set *set;
    CHECK(bb_load_texture_set(state->context, &(bb_texture_set_desc){.size = TEXTURE_SIZE}, &set,
                              &state->error));
    CHECK(bb_get_texture_arrays(set, &state->arrays, &state->error));
    const double texels = (double)state->arrays.layer_count * TEXTURE_SIZE * TEXTURE_SIZE;
    bench_run(options, &(bench_case){name, state, 1, texels, "texel", set_textures, {{0}}});
    bb_texture_set_destroy(set);
}

static void edit(void *user, uint32_t input) {
    load_state *state = user;
    bb_biome_def biome;
    CHECK(bb_get_world_biome(state->context, "grassland", &biome, &state->error));
    biome.layers[0].coverage = input ? 0.5f : 0.6f;
    CHECK(bb_set_world_biome(state->context, &biome, &state->error));
    CHECK(bb_gl_load_materials(state->renderer, state->context, &state->error));
    CHECK(bb_gl_mark_area_dirty(state->renderer, NULL, &state->error));
    CHECK(bb_gl_rebuild(state->renderer, state->context, NULL, NULL, &state->error));
    glFinish();
}

static void run_edit(const bench_options *options, load_state *state, const char *name) {
    for (uint32_t i = 0; i < CHUNKS; i++) {
        const bb_grid grid = {(int64_t)(i % SIDE) * CELLS, (int64_t)(i / SIDE) * CELLS, 2,
                              .count_x = CELLS + 1, .count_z = CELLS + 1};
        CHECK(bb_gl_set_chunk(state->renderer, i, &(bb_chunk){.grid = grid}, &state->error));
    }
    bench_run(options,
              &(bench_case){name, state, 2, CHUNKS * (CELLS + 1) * (CELLS + 1), "vertex", edit, {{0}}});
}

static void upload_water(void *user, uint32_t input) {
    load_state *state = user;
    const uint32_t row = input / SIDE;
    const double side = 4 * WATER_CELLS, x = side * (input % SIDE), z = side * row;
    CHECK(bb_gl_upload_water(state->renderer, input, state->context, &(bb_area){x, z, x + side, z + side},
                             &state->error));
    if (input == CHUNKS - 1) glFinish();
}

static void run_water(const bench_options *options, load_state *state, const char *name) {
    const bb_grid region = {.step = 4, .count_x = SIDE * WATER_CELLS + 1, .count_z = SIDE * WATER_CELLS + 1};
    bb_water *water;
    CHECK(bb_compute_water(state->context, &region, NULL, NULL, &water, &state->error));
    CHECK(bb_set_water(state->context, water, NULL, &state->error));
    bb_water_destroy(water);
    bench_run(options,
              &(bench_case){name, state, CHUNKS, WATER_CELLS * WATER_CELLS, "cell", upload_water, {{0}}});
}

void bench_gl_loads(const bench_options *options) {
    static const struct {
        const char *name;
        void (*run)(const bench_options *options, load_state *state, const char *name);
    } cases[] = {{"gl-create", run_create},
                 {"gl-textures", run_textures},
                 {"gl-edit", run_edit},
                 {"gl-water", run_water}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (!bench_wants(options, cases[i].name)) continue;
        load_state state = {.context = bench_context(options, 42, "continent")};
        bench_check(headless_open(false, &state.error), &state.error);
        create(&state, 0);
        cases[i].run(options, &state, cases[i].name);
        bb_gl_destroy(state.renderer);
        headless_close();
        bb_context_destroy(state.context);
    }
}
