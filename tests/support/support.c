#include "support/support.h"

#include "base/hash.h"

#include <math.h>
#include <stdio.h>

bb_error test_error;

const uint32_t test_isas[TEST_ISA_COUNT] = {BB_ISA_SCALAR, BB_ISA_SSE2, BB_ISA_AVX2, BB_ISA_AVX512};

void test_fail(const char *file, int line, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_error("%s\n", message);
    _fail(file, line);
    abort();
}

void test_check_refusal(bb_result result, bb_result code, const char *words, const char *file, int line) {
    if (result == BB_OK) test_fail(file, line, "succeeded, but should fail with \"%s\"", words);
    if (result != code || test_error.code != code || !strstr(test_error.message, words))
        test_fail(file, line, "got code %d, \"%s\"; expected code %d, \"%s\"", result, test_error.message,
                  code, words);
    test_error = (bb_error){0};
}

void test_check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance))
        test_fail(file, line, "%.9g is not within %g of %.9g", actual, tolerance, expected);
}

void *test_allocate(size_t count, size_t size) {
    void *memory = calloc(BB_MAX(count, 1), size);
    assert_that(memory, "out of memory");
    return memory;
}

const char *test_data_path(const char *name) {
    static char path[4096];
    if (sizeof BIOMEBLEND_TEST_DATA == 1) {
        print_message("BIOMEBLEND_TEST_DATA is not set\n");
        skip();
    }
    (void)snprintf(path, sizeof path, "%s/%s", BIOMEBLEND_TEST_DATA, name);
    return path;
}

bb_context *test_context(uint64_t seed, uint32_t max_isa, const char *preset) {
    bb_context *context;
    assert_ok(bb_context_create(&(bb_context_desc){.seed = seed, .max_isa = max_isa}, &context, &test_error));
    assert_ok(bb_register_builtin_biomes(context, &test_error));
    if (preset) assert_ok(bb_load_preset(context, preset, &test_error));
    return context;
}

uint64_t random_bits(uint64_t *state) { return bb_hash_mix(*state += 0x9e3779b97f4a7c15u); }

int64_t random_integer(uint64_t *state, int64_t low, int64_t high) {
    return low + (int64_t)(random_bits(state) % (uint64_t)(high - low + 1));
}

double random_real(uint64_t *state, double low, double high) {
    return low + (high - low) * (double)(random_bits(state) >> 11) * 0x1p-53;
}

typedef union heap_header {
    size_t size;
    max_align_t alignment;
} heap_header;

static void *heap_allocate(void *user, size_t size) {
    test_heap *heap = user;
    if (++heap->allocations == heap->fail_at) return NULL;
    if (heap->largest_block > 0 && size > heap->largest_block) return NULL;
    heap_header *header = malloc(sizeof *header + size);
    if (!header) return NULL;
    header->size = size;
    heap->live++;
    heap->bytes += size;
    heap->peak_bytes = BB_MAX(heap->peak_bytes, heap->bytes);
    return header + 1;
}

static void heap_release(void *user, void *memory) {
    test_heap *heap = user;
    heap_header *header = (heap_header *)memory - 1;
    heap->live--;
    heap->bytes -= header->size;
    free(header);
}

bb_allocator test_heap_allocator(test_heap *heap) {
    return (bb_allocator){.allocate = heap_allocate, .release = heap_release, .user = heap};
}

bb_streams test_vertex_streams(test_vertex *vertices, uint64_t capacity) {
    const uint32_t stride = sizeof *vertices;
    return (bb_streams){
        .capacity = capacity,
        .positions = {.data = vertices->position, .stride = stride},
        .heights = {.data = &vertices->height, .stride = stride},
        .normals = {.data = vertices->normal, .stride = stride},
        .weights = {.data = vertices->weights, .stride = stride},
        .tints = {.data = vertices->tint, .stride = stride},
        .texture_indices = {.data = vertices->textures, .stride = stride, .format = BB_FORMAT_UINT16},
        .material_indices = {.data = vertices->materials, .stride = stride, .format = BB_FORMAT_UINT16}};
}

test_vertex *test_fill(const bb_context *context, const bb_grid *grid) {
    const size_t count = (size_t)grid->count_x * grid->count_z;
    test_vertex *vertices = test_allocate(count, sizeof *vertices);
    const bb_streams streams = test_vertex_streams(vertices, count);
    assert_ok(bb_fill_grid(context, grid, &streams, &test_error));
    return vertices;
}

bool same_ground(const test_vertex *a, const test_vertex *b) {
    const size_t start = offsetof(test_vertex, height);
    return memcmp((const uint8_t *)a + start, (const uint8_t *)b + start, sizeof *a - start) == 0;
}
