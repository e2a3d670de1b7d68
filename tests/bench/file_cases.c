/* Definition files and exports, in memory except for water and heightmaps.
 * The baselines of maps only compress the finished images. */
#include "bench.h"

#include <biomeblend/io.h>
#include <png.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SEEDS = 2, MAX_IMAGES = 64 };

typedef struct text_bench {
    bb_definitions definitions;
    bb_bytes text;
    const bb_context *context;
} text_bench;

static void load_text(void *state, uint32_t input) {
    (void)input;
    const text_bench *bench = state;
    bb_definitions *read = NULL;
    bb_error error;
    bench_check(bb_parse_definitions(bench->text.data, bench->text.size, NULL, NULL, &read, &error), &error);
    bb_definitions_destroy(read);
}

static void save_text(void *state, uint32_t input) {
    (void)input;
    text_bench *bench = state;
    bb_error error;
    bb_bytes_release(&bench->text);
    bench_check(bb_format_definitions(&bench->definitions, NULL, &bench->text, &error), &error);
}

static void apply_text(void *state, uint32_t input) {
    (void)input;
    const text_bench *bench = state;
    bb_context *clone;
    bb_error error;
    bench_check(bb_context_clone(bench->context, &clone, &error), &error);
    bench_check(bb_apply_definitions(clone, &bench->definitions, &error), &error);
    bb_context_destroy(clone);
}

/* Runs json-load-KIND, json-save-KIND and json-apply-KIND. */
static void bench_text(const bench_options *options, const char *kind, text_bench bench, uint32_t count,
                       const char *item) {
    static const char *const verbs[] = {"load", "save", "apply"};
    static bench_function *const runs[] = {load_text, save_text, apply_text};
    for (size_t i = 0; i < 3; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "json-%s-%s", verbs[i], kind);
        if (!bench_wants(options, name)) continue;
        if (!bench.text.data) save_text(&bench, 0);
        bench_run(options, &(bench_case){name, &bench, 1, count, item, runs[i], {{0}}});
    }
    bb_bytes_release(&bench.text);
}

static void bench_roads(const bench_options *options) {
    enum { ROADS = 1000, POINTS = 20 };
    static bb_spline roads[ROADS];
    static bb_spline_point points[ROADS][POINTS];
    for (uint32_t r = 0; r < ROADS; r++) {
        for (uint32_t p = 0; p < POINTS; p++)
            points[r][p] = (bb_spline_point){.x = 37.3 * p + r % 7, .z = 61.7 * r + p * p % 23};
        roads[r] = (bb_spline){
            .points = points[r], .point_count = POINTS, .zone = "road", .width = 6, .fade = 4, .leveling = 1};
    }
    bb_context *context = bench_context(options, 1, "continent");
    bench_text(options, "roads", (text_bench){{.splines = roads, .spline_count = ROADS}, .context = context},
               ROADS * POINTS, "point");
    bb_context_destroy(context);
}

static void bench_biomes(const bench_options *options, const char *kind, uint32_t count) {
    bb_context *context = bench_context(options, 1, "grassland");
    bb_biome_def *biomes = bench_allocate(count, sizeof *biomes);
    char(*ids)[16] = bench_allocate(count, sizeof *ids);
    bb_error error;
    for (uint32_t i = 0; i < count; i++) {
        bench_check(bb_get_biome(context, bb_get_biome_id(context, i % 5), &biomes[i], &error), &error);
        (void)snprintf(ids[i], sizeof ids[i], "b%lu", (unsigned long)i);
        biomes[i].id = ids[i];
    }
    bench_text(options, kind, (text_bench){{.biomes = biomes, .biome_count = count}, .context = context},
               count, "biome");
    free(ids);
    free(biomes);
    bb_context_destroy(context);
}

typedef struct export_bench {
    bb_context *contexts[SEEDS];
    bb_grid grid;
    bb_image *images[MAX_IMAGES];
    uint32_t image_count;
} export_bench;

static bb_result keep_image(void *user, const char *name, const void *data, uint64_t size, bb_error *error) {
    export_bench *bench = user;
    if (!bench || !strstr(name, ".png") || bench->image_count == MAX_IMAGES) return BB_OK;
    return bb_decode_image(data, size, NULL, &bench->images[bench->image_count++], error);
}

static void export_maps(void *state, uint32_t input) {
    const export_bench *bench = state;
    bb_error error;
    bench_check(bb_export_maps(bench->contexts[input], &(bb_maps_desc){.grid = bench->grid}, keep_image, NULL,
                               &error),
                &error);
}

static void drop_bytes(void *user, void *data, int size) { (void)user, (void)data, (void)size; }

/* It has no 16-bit form, so heights go as two 8-bit channels. */
static void compress_with_stb(void *state, uint32_t input) {
    (void)input;
    const export_bench *bench = state;
    for (bb_image *const *image = bench->images; image < bench->images + bench->image_count; image++)
        stbi_write_png_to_func(drop_bytes, NULL, (int)(*image)->width, (int)(*image)->height,
                               (int)((*image)->channels * (*image)->bits / 8), (*image)->pixels, 0);
}

static void compress_with_libpng(void *state, uint32_t input) {
    (void)input;
    const export_bench *bench = state;
    for (bb_image *const *image = bench->images; image < bench->images + bench->image_count; image++) {
        const uint32_t formats[] = {(*image)->bits == 16 ? PNG_FORMAT_LINEAR_Y : PNG_FORMAT_GRAY,
                                    PNG_FORMAT_GA, PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
        png_image png = {.version = PNG_IMAGE_VERSION,
                         .width = (*image)->width,
                         .height = (*image)->height,
                         .format = formats[(*image)->channels - 1]};
        png_alloc_size_t size = 0;
        if (!png_image_write_to_memory(&png, NULL, &size, 0, (*image)->pixels, 0, NULL)) abort();
    }
}

static void export_mesh(void *state, uint32_t input) {
    const export_bench *bench = state;
    bb_bytes glb;
    bb_error error;
    bench_check(
        bb_encode_chunk_glb(bench->contexts[input], &(bb_chunk){.grid = bench->grid}, NULL, &glb, &error),
        &error);
    bb_bytes_release(&glb);
}

static void encode_images(void *state, uint32_t input) {
    (void)input;
    const export_bench *bench = state;
    bb_bytes png;
    bb_error error;
    for (uint32_t i = 0; i < bench->image_count; i++) {
        bench_check(bb_encode_png(bench->images[i], NULL, &png, &error), &error);
        bb_bytes_release(&png);
    }
}

static void export_blocks(void *state, uint32_t input) {
    const export_bench *bench = state;
    bb_texture_set *tiles;
    bb_texture_arrays arrays;
    bb_block_export blocks = {
        .columns = bench->grid, .tiles = &arrays, .depth = 48, .flags = BB_MESH_OCCLUSION};
    bb_cave_defaults(&blocks.caves);
    bb_bytes glb;
    bb_error error;
    bench_check(bb_register_builtin_blocks(bench->contexts[input], &error), &error);
    bench_check(bb_load_block_tiles(NULL, NULL, &tiles, &error), &error);
    bench_check(bb_get_texture_arrays(tiles, &arrays, &error), &error);
    bench_check(bb_encode_blocks_glb(bench->contexts[input], &blocks, NULL, &glb, &error), &error);
    bb_bytes_release(&glb);
    bb_texture_set_destroy(tiles);
}

static void bench_export(const bench_options *options, const char *name, bench_function *run,
                         const char *preset, uint32_t size, double step) {
    if (!bench_wants(options, name)) return;
    export_bench bench = {.grid = {.count_x = size, .count_z = size, .step = step}};
    for (uint32_t i = 0; i < SEEDS; i++) bench.contexts[i] = bench_context(options, i + 1, preset);
    bench_case test = {name, &bench, SEEDS, (double)size * size, "vertex", run, {{0}}};
    if (run == export_maps || run == encode_images) {
        bb_error error;
        bench_check(bb_export_maps(bench.contexts[0], &(bb_maps_desc){.grid = bench.grid}, keep_image, &bench,
                                   &error),
                    &error);
        test.baselines[0] = (bench_contender){"stb_image_write", compress_with_stb};
        test.baselines[1] = (bench_contender){"libpng's defaults", compress_with_libpng};
    }
    bench_run(options, &test);
    for (uint32_t i = 0; i < bench.image_count; i++) bb_image_destroy(bench.images[i]);
    for (uint32_t i = 0; i < SEEDS; i++) bb_context_destroy(bench.contexts[i]);
}

typedef struct water_bench {
    bb_water *water;
    char path[32];
} water_bench;

static void format_water(void *state, uint32_t input) {
    (void)input;
    bb_bytes text;
    bb_error error;
    bench_check(bb_format_water(((water_bench *)state)->water, NULL, &text, &error), &error);
    bb_bytes_release(&text);
}

static void save_and_load_water(void *state, uint32_t input) {
    (void)input;
    const water_bench *bench = state;
    bb_water *read;
    bb_error error;
    bench_check(bb_save_water(bench->water, bench->path, NULL, &error), &error);
    bench_check(bb_load_water(bench->path, NULL, &read, &error), &error);
    bb_water_destroy(read);
}

static void load_heightmap(void *state, uint32_t input) {
    (void)input;
    bb_heightmap map;
    bb_error error;
    bench_check(bb_load_heightmap(((water_bench *)state)->path, NULL, &map, &error), &error);
    bb_bytes_release(&map.values);
}

static void load_raw_heightmap(void *state, uint32_t input) {
    (void)input;
    bb_heightmap map;
    bb_error error;
    bench_check(bb_load_raw_heightmap(((water_bench *)state)->path, 0, 0, 16, NULL, &map, &error), &error);
    bb_bytes_release(&map.values);
}

static bb_result save_heights(void *path, const char *name, const void *data, uint64_t size,
                              bb_error *error) {
    return strstr(name, "height") ? bb_save_bytes(path, data, size, error) : BB_OK;
}

/* The file starts as a map of the given kind, or with none there is water. */
static void bench_water_file(const bench_options *options, const char *name, bench_function *run,
                             uint32_t kind) {
    if (!bench_wants(options, name)) return;
    const bb_grid grid = {.count_x = 2049, .count_z = 2049, .step = 4};
    bb_context *context = bench_context(options, 5, "continent");
    water_bench bench = {.path = "/tmp/biomeblend-XXXXXX"};
    bb_error error;
    if (close(mkstemp(bench.path)) != 0) abort();
    bench_check(kind ? bb_export_maps(context, &(bb_maps_desc){.grid = grid, .kinds = kind}, save_heights,
                                      bench.path, &error)
                     : bb_compute_water(context, &grid, NULL, NULL, &bench.water, &error),
                &error);
    bench_run(options,
              &(bench_case){name, &bench, 1, (double)grid.count_x * grid.count_z, "cell", run, {{0}}});
    (void)unlink(bench.path);
    bb_water_destroy(bench.water);
    bb_context_destroy(context);
}

void bench_io(const bench_options *options) {
    bench_biomes(options, "1", 1);
    bench_biomes(options, "256", 256);
    bench_biomes(options, "2560", 2560);
    bench_roads(options);
    bench_export(options, "png-513", encode_images, "grassland", 513, 1);
    bench_export(options, "maps-513", export_maps, "grassland", 513, 1);
    bench_export(options, "maps-world-257", export_maps, "continent", 257, 16);
    bench_export(options, "glb-world-129", export_mesh, "continent", 129, 16);
    bench_export(options, "glb-world-409", export_mesh, "continent", 409, 5);
    bench_export(options, "glb-129", export_mesh, "grassland", 129, 1);
    bench_export(options, "glb-blocks-409", export_blocks, "blocks", 409, 1);
    bench_water_file(options, "file-water-json", format_water, 0);
    bench_water_file(options, "file-water", save_and_load_water, 0);
    bench_water_file(options, "file-heightmap-png", load_heightmap, BB_MAPS_HEIGHT);
    bench_water_file(options, "file-heightmap-raw", load_raw_heightmap, BB_MAPS_RAW);
}
