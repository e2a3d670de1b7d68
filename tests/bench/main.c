#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CONTENDERS = 4, LEAST_ROUNDS = 3 };

/* A contender stops taking rounds once it has had this long. */
#define SECONDS_EACH 0.25

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void bench_check(bb_result result, const bb_error *error) {
    if (result == BB_OK) return;
    (void)fprintf(stderr, "biomeblend-bench: %s\n", error->message);
    exit(1);
}

void *bench_allocate(size_t count, size_t size) {
    const size_t bytes = (count * size / 64 + 1) * 64;
    void *memory = aligned_alloc(64, bytes);
    if (!memory) bench_check(BB_ERROR_NO_MEMORY, &(bb_error){.message = "out of memory"});
    return memset(memory, 0, bytes);
}

bb_context *bench_context(const bench_options *options, uint64_t seed, const char *preset) {
    bb_context *context;
    bb_error error;
    bench_check(
        bb_context_create(&(bb_context_desc){.seed = seed, .max_isa = options->max_isa}, &context, &error),
        &error);
    bench_check(bb_register_builtin_biomes(context, &error), &error);
    bench_check(bb_load_preset(context, preset, &error), &error);
    return context;
}

bool bench_wants(const bench_options *options, const char *name) {
    return strstr(name, options->filter) != NULL;
}

static void print_json(const bench_case *test, const double seconds[CONTENDERS]) {
    bool has_baseline = false;
    for (size_t i = 1; i < CONTENDERS; i++) {
        if (!test->baselines[i - 1].run) continue;
        printf("{\"case\": \"%s\", \"seconds\": %.6g, \"baseline\": \"%s\", \"baseline_seconds\": %.6g}\n",
               test->name, seconds[0], test->baselines[i - 1].name, seconds[i]);
        has_baseline = true;
    }
    if (!has_baseline)
        printf("{\"case\": \"%s\", \"seconds\": %.6g, \"baseline\": null, \"baseline_seconds\": null}\n",
               test->name, seconds[0]);
}

static void print_row(const bench_case *test, const double seconds[CONTENDERS]) {
    printf("%-26s %12.2f us %11.2f ns/%-7s", test->name, seconds[0] * 1e6, seconds[0] * 1e9 / test->items,
           test->item);
    for (size_t i = 1; i < CONTENDERS; i++)
        if (test->baselines[i - 1].run)
            printf("  %6.2fx %s (%.2f ns)", seconds[i] / seconds[0], test->baselines[i - 1].name,
                   seconds[i] * 1e9 / test->items);
    printf("\n");
}

/* Whoever has had least time goes next, so all see the same state of the machine. Each one's fastest
 * round counts. */
void bench_run(const bench_options *options, const bench_case *test) {
    if (!bench_wants(options, test->name)) return;
    bench_function *const runs[CONTENDERS] = {test->run, test->baselines[0].run, test->baselines[1].run,
                                              test->baselines[2].run};
    double best[CONTENDERS] = {0}, spent[CONTENDERS] = {0};
    uint32_t rounds[CONTENDERS] = {0};
    for (;;) {
        size_t next = CONTENDERS;
        for (size_t i = 0; i < CONTENDERS; i++)
            if (runs[i] && (spent[i] < SECONDS_EACH || rounds[i] < LEAST_ROUNDS) &&
                (next == CONTENDERS || spent[i] < spent[next]))
                next = i;
        if (next == CONTENDERS) break;
        const double start = now();
        for (uint32_t input = 0; input < test->input_count; input++) runs[next](test->state, input);
        const double seconds = now() - start;
        spent[next] += seconds;
        if (rounds[next]++ == 0 || seconds / test->input_count < best[next])
            best[next] = seconds / test->input_count;
    }
    (options->prints_json ? print_json : print_row)(test, best);
    (void)fflush(stdout);
}

static bool parse_isa(const char *name, uint32_t *isa) {
    for (*isa = 0; bb_isa_name(*isa); ++*isa)
        if (strcmp(name, bb_isa_name(*isa)) == 0) return true;
    return false;
}

static bool parse_options(int count, char **arguments, bench_options *options) {
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--json") == 0)
            options->prints_json = true;
        else if (strcmp(arguments[i], "--fastnoise2") == 0 && i + 1 < count)
            options->fastnoise2 = arguments[++i];
        else if (strcmp(arguments[i], "--isa") == 0 && i + 1 < count &&
                 parse_isa(arguments[i + 1], &options->max_isa))
            i++;
        else if (arguments[i][0] != '-' && !*options->filter)
            options->filter = arguments[i];
        else
            return false;
    }
    return true;
}

int main(int count, char **arguments) {
    bench_options options = {.filter = ""};
    if (!parse_options(count, arguments, &options)) {
        (void)fputs("usage: biomeblend-bench [--json] [--fastnoise2 LIBRARY] [--isa scalar|sse2|avx2|avx512] "
                    "[FILTER]\n"
                    "Runs the cases whose names contain FILTER. --isa caps both sides.\n",
                    stderr);
        return 2;
    }
    bb_context *context = bench_context(&options, 0, "grassland");
    if (!options.prints_json)
        printf("biomeblend on %s; a ratio is the baseline's time over ours\n",
               bb_isa_name(bb_get_isa(context)));
    bb_context_destroy(context);

    bench_fill(&options);
    bench_world(&options);
    bench_queries(&options);
    bench_water(&options);
#ifdef BENCH_HAS_IO
    bench_textures(&options);
    bench_io(&options);
#endif
    bench_voxels(&options);
    bench_block_worlds(&options);
#ifdef BENCH_HAS_GL
    bench_gl(&options);
    bench_gl_loads(&options);
#endif
#ifdef BENCH_COMMAND
    bench_commands(&options);
#endif
    return 0;
}
