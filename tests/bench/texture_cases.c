/* Generating, loading, resampling and baking textures. */
#include "bench.h"

#include <biomeblend/io_textures.h>
#include <png.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Newer releases of stb do not have this header. */
#if __has_include(<stb_image_resize.h>) && !defined(__clang_analyzer__)
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image_resize.h>
#define HAS_STB_RESIZE
#endif

enum { SIZE = 1024, MATERIALS = 4, PATH_SIZE = 64 };

static const char *const materials[MATERIALS] = {"grass_2", "rock_2", "sand_1", "dirt_1"};
static const char *const suffixes[2] = {"alb_ht", "nrm_rgh"};

typedef struct texture_bench {
    char folder[32], bake[PATH_SIZE];
    bb_context *from_files;
    bb_texture_set *target;
    bb_texture_arrays sources;
    uint8_t *resized;
    bb_error error;
} texture_bench;

#define CHECK(call) bench_check(call, &bench->error)

static void require(bool condition) {
    if (!condition) bench_check(BB_ERROR_FILE, &(bb_error){.message = "cannot write in /tmp"});
}

static bb_texture_set *create_set(texture_bench *bench, const char *const *ids, uint32_t count,
                                  uint32_t size) {
    bb_context *context;
    bb_texture_set *set;
    CHECK(bb_context_create(NULL, &context, &bench->error));
    for (uint32_t i = 0; i < count; i++)
        CHECK(bb_register_texture(context, ids[i], NULL, NULL, &bench->error));
    CHECK(bb_texture_set_create(context, &(bb_texture_set_desc){.size = size}, &set, &bench->error));
    bb_context_destroy(context);
    return set;
}

static void build_layer(void *state, uint32_t input) {
    texture_bench *bench = state;
    CHECK(bb_build_texture_layer(bench->target, input, &bench->error));
}

static void build_every_other_layer(bb_texture_set *set, uint32_t first) {
    bb_error error;
    for (uint32_t i = first; i < bb_get_texture_layer_count(set); i += 2)
        bench_check(bb_build_texture_layer(set, i, &error), &error);
}

static void *build_odd_layers(void *set) {
    build_every_other_layer(set, 1);
    return NULL;
}

static void build_on_one_thread(void *set, uint32_t input) {
    (void)input;
    build_every_other_layer(set, 0);
    build_odd_layers(set);
}

static void build_on_two_threads(void *set, uint32_t input) {
    pthread_t thread;
    (void)input;
    if (pthread_create(&thread, NULL, build_odd_layers, set) != 0) abort();
    build_every_other_layer(set, 0);
    pthread_join(thread, NULL);
}

static void bench_builtins(const bench_options *options, const char *name, uint32_t size, bool is_threaded) {
    if (!bench_wants(options, name)) return;
    const char *ids[64];
    uint32_t count = 0;
    while (count < 64 && (ids[count] = bb_builtin_texture_id(count)) != NULL) count++;
    texture_bench bench = {0};
    bench.target = create_set(&bench, ids, count, size);
    const double texels = (double)size * size;
    const bench_case alone = {name, &bench, count, texels, "texel", build_layer, {{0}}};
    const bench_case threaded = {name,
                                 bench.target,
                                 1,
                                 count * texels,
                                 "texel",
                                 build_on_two_threads,
                                 {{"one thread", build_on_one_thread}}};
    bench_run(options, is_threaded ? &threaded : &alone);
    bb_texture_set_destroy(bench.target);
}

static bb_image source_image(const texture_bench *bench, uint32_t material, uint32_t map) {
    const uint8_t *array = map ? bench->sources.normal_roughness : bench->sources.albedo_height;
    return (bb_image){array + (size_t)material * SIZE * SIZE * 4, SIZE, SIZE, 4, 8, {0}};
}

static void name_file(const texture_bench *bench, uint32_t file, char path[PATH_SIZE]) {
    (void)snprintf(path, PATH_SIZE, "%s/%s_%s.png", bench->folder, materials[file / 2], suffixes[file % 2]);
}

static void write_files(texture_bench *bench) {
    require(mkdtemp(bench->folder) != NULL);
    (void)snprintf(bench->bake, PATH_SIZE, "%s/bake.ktx2", bench->folder);
    CHECK(bb_context_create(NULL, &bench->from_files, &bench->error));
    for (uint32_t file = 0; file < 2 * MATERIALS; file++) {
        char path[PATH_SIZE];
        name_file(bench, file, path);
        png_image png = {
            .version = PNG_IMAGE_VERSION, .width = SIZE, .height = SIZE, .format = PNG_FORMAT_RGBA};
        require(
            png_image_write_to_file(&png, path, 0, source_image(bench, file / 2, file % 2).pixels, 0, NULL));
        if (file % 2 == 0)
            CHECK(bb_register_texture(bench->from_files, materials[file / 2], path, NULL, &bench->error));
    }
}

static void remove_files(const texture_bench *bench) {
    for (uint32_t file = 0; file < 2 * MATERIALS; file++) {
        char path[PATH_SIZE];
        name_file(bench, file, path);
        require(remove(path) == 0);
    }
    require(remove(bench->bake) == 0 && rmdir(bench->folder) == 0);
    bb_context_destroy(bench->from_files);
}

static void load_sources(void *state, uint32_t input) {
    texture_bench *bench = state;
    bb_texture_set *set;
    (void)input;
    CHECK(bb_load_texture_set(bench->from_files, &(bb_texture_set_desc){.asset_root = "/"}, &set,
                              &bench->error));
    bb_texture_set_destroy(set);
}

static void load_bake(void *state, uint32_t input) {
    texture_bench *bench = state;
    bb_texture_set *set;
    (void)input;
    CHECK(bb_load_bake(bench->bake, NULL, &set, &bench->error));
    bb_texture_set_destroy(set);
}

static void save_bake(void *state, uint32_t input) {
    texture_bench *bench = state;
    (void)input;
    CHECK(bb_save_bake(bench->target, bench->bake, &bench->error));
}

static void bench_files(const bench_options *options, texture_bench *bench) {
    if (!bench_wants(options, "bake-load") && !bench_wants(options, "bake-save") &&
        !bench_wants(options, "texture-files"))
        return;
    const double texels = (double)MATERIALS * SIZE * SIZE;
    write_files(bench);
    save_bake(bench, 0);
    bench_run(options, &(bench_case){"texture-files", bench, 1, texels, "texel", load_sources, {{0}}});
    bench_run(options, &(bench_case){"bake-save", bench, 1, texels, "texel", save_bake, {{0}}});
    bench_run(options,
              &(bench_case){
                  "bake-load", bench, 1, texels, "texel", load_bake, {{"its PNG sources", load_sources}}});
    remove_files(bench);
}

static void cut_atlas(void *state, uint32_t input) {
    texture_bench *bench = state;
    const bb_image atlas = source_image(bench, input, 0);
    bb_texture_set *set;
    CHECK(bb_cut_atlas(&atlas, &(bb_atlas_desc){.tile_size = 32}, &set, &bench->error));
    bb_texture_set_destroy(set);
}

static void shrink(void *state, uint32_t input) {
    texture_bench *bench = state;
    const bb_image albedo = source_image(bench, input, 0), normal = source_image(bench, input, 1);
    CHECK(bb_set_texture_layer(bench->target, 0, &(bb_texture_maps){.albedo = &albedo, .normal = &normal},
                               &bench->error));
}

#ifdef HAS_STB_RESIZE
/* The same filter, and no mips. */
static void shrink_with_stb(void *state, uint32_t input) {
    texture_bench *bench = state;
    for (uint32_t map = 0; map < 2; map++)
        stbir_resize_uint8_generic(source_image(bench, input, map).pixels, SIZE, SIZE, 0, bench->resized,
                                   SIZE / 2, SIZE / 2, 0, 4, 3, STBIR_FLAG_ALPHA_PREMULTIPLIED,
                                   STBIR_EDGE_WRAP, STBIR_FILTER_BOX,
                                   map ? STBIR_COLORSPACE_LINEAR : STBIR_COLORSPACE_SRGB, NULL);
}
#else
#define shrink_with_stb NULL
#endif

void bench_textures(const bench_options *options) {
    bench_builtins(options, "texture-builtin-512", 512, false);
    bench_builtins(options, "texture-builtin-1024", 1024, false);
    bench_builtins(options, "texture-two-threads", 512, true);
    if (!bench_wants(options, "texture-files bake-save bake-load atlas-cut texture-resample")) return;

    texture_bench bench = {.folder = "/tmp/biomeblend-XXXXXX", .resized = bench_allocate(SIZE, SIZE)};
    bb_texture_set *generated = bench.target = create_set(&bench, materials, MATERIALS, SIZE);
    for (uint32_t i = 0; i < MATERIALS; i++) build_layer(&bench, i);
    bench_check(bb_get_texture_arrays(generated, &bench.sources, &bench.error), &bench.error);
    bench_files(options, &bench);
    bench_run(options, &(bench_case){"atlas-cut", &bench, MATERIALS, SIZE * SIZE, "pixel", cut_atlas, {{0}}});
    bench.target = create_set(&bench, materials, 1, SIZE / 2);
    bench_run(options, &(bench_case){"texture-resample",
                                     &bench,
                                     MATERIALS,
                                     SIZE * SIZE,
                                     "pixel",
                                     shrink,
                                     {{"stb_image_resize", shrink_with_stb}}});
    bb_texture_set_destroy(bench.target);
    bb_texture_set_destroy(generated);
    free(bench.resized);
}
