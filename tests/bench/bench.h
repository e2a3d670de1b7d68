/* The benchmark's harness. A suite sets its cases up and hands each to bench_run. */
#ifndef BB_BENCH_H
#define BB_BENCH_H

#include <biomeblend/biomeblend.h>
#include <stdbool.h>

/* Does the work on input number `input`. */
typedef void bench_function(void *state, uint32_t input);

typedef struct bench_contender {
    const char *name;
    bench_function *run; /* NULL if it is not available. */
} bench_contender;

typedef struct bench_case {
    const char *name;
    void *state;
    uint32_t input_count; /* A round goes through them all, so that no cache or predictor learns one. */
    double items;         /* In one input, for the time an item. */
    const char *item;
    bench_function *run;
    bench_contender baselines[3];
} bench_case;

typedef struct bench_options {
    const char *filter;
    const char *fastnoise2; /* The path of its shared library, or NULL. */
    uint32_t max_isa;
    bool prints_json;
} bench_options;

/* Whether the case was asked for, so that a suite can skip setting it up. */
bool bench_wants(const bench_options *options, const char *name);

void bench_run(const bench_options *options, const bench_case *test);

/* Exits with the message unless `result` is BB_OK. */
void bench_check(bb_result result, const bb_error *error);

/* Zeroed, and aligned to a cache line. Exits if memory runs out. Release it with free. */
void *bench_allocate(size_t count, size_t size);

/* A context with the built-in biomes, and `preset` loaded. */
bb_context *bench_context(const bench_options *options, uint64_t seed, const char *preset);

/* Lays 10,000 stamps far from every place that a case samples. */
void bench_add_distant_stamps(bb_context *context);

/* The suites. */
void bench_io(const bench_options *options);
void bench_commands(const bench_options *options);
void bench_fill(const bench_options *options);
void bench_gl(const bench_options *options);
void bench_gl_loads(const bench_options *options);
void bench_world(const bench_options *options);
void bench_queries(const bench_options *options);
void bench_water(const bench_options *options);
void bench_textures(const bench_options *options);
void bench_voxels(const bench_options *options);
void bench_block_worlds(const bench_options *options);

#endif
