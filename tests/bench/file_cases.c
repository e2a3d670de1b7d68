/* Definition files and exports, all in memory. The baselines of maps only compress the finished images. */
#include "bench.h"

#include <biomeblend/io.h>
#include <png.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 2, MAX_IMAGES = 64 };

typedef struct text_bench {
    bb_definitions definitions;
    bb_bytes text;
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

static void bench_text(const bench_options *options, const char *load, const char *save, uint32_t count) {
    if (!bench_wants(options, load) && !bench_wants(options, save)) return;
    bb_context *context = bench_context(options, 1, "grassland");
    bb_biome_def *biomes = bench_allocate(count, sizeof *biomes);
    char(*ids)[16] = bench_allocate(count, sizeof *ids);
    bb_error error;
    for (uint32_t i = 0; i < count; i++) {
        bench_check(bb_get_biome(context, bb_get_biome_id(context, i % 5), &biomes[i], &error), &error);
        (void)snprintf(ids[i], sizeof ids[i], "b%lu", (unsigned long)i);
        biomes[i].id = ids[i];
    }
    text_bench bench = {.definitions = {.biomes = biomes, .biome_count = count}};
    save_text(&bench, 0);
    bench_run(options, &(bench_case){load, &bench, 1, count, "biome", load_text, {{0}}});
    bench_run(options, &(bench_case){save, &bench, 1, count, "biome", save_text, {{0}}});
    bb_bytes_release(&bench.text);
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

static void bench_export(const bench_options *options, const char *name, bench_function *run,
                         const char *preset, uint32_t size, double step) {
    if (!bench_wants(options, name)) return;
    export_bench bench = {.grid = {.count_x = size, .count_z = size, .step = step}};
    for (uint32_t i = 0; i < SEEDS; i++) bench.contexts[i] = bench_context(options, i + 1, preset);
    bench_case test = {name, &bench, SEEDS, (double)size * size, "vertex", run, {{0}}};
    if (run == export_maps) {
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

void bench_io(const bench_options *options) {
    bench_text(options, "json-load-1", "json-save-1", 1);
    bench_text(options, "json-load-256", "json-save-256", 256);
    bench_export(options, "maps-513", export_maps, "grassland", 513, 1);
    bench_export(options, "maps-world-257", export_maps, "continent", 257, 16);
    bench_export(options, "glb-world-129", export_mesh, "continent", 129, 16);
    bench_export(options, "glb-129", export_mesh, "grassland", 129, 1);
}
