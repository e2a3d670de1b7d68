/* What every test program uses: cmocka, contexts, seeded random numbers and a counting allocator. */
#ifndef BB_TEST_SUPPORT_H
#define BB_TEST_SUPPORT_H

#include <biomeblend/biomeblend.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/compiler.h"

#define TEST(name)                                                                                           \
    static void name##_body(void);                                                                           \
    static void name(void **state) {                                                                         \
        (void)state;                                                                                         \
        name##_body();                                                                                       \
    }                                                                                                        \
    static void name##_body(void)

/* Takes cmocka_unit_test(...) entries. */
#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                    \
    }

/* Pass it to calls inside assert_ok and assert_refused. */
extern bb_error test_error;

_Noreturn void test_fail(const char *file, int line, const char *format, ...) BB_PRINTF(3, 4);

#define assert_that(condition, ...) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, __VA_ARGS__))
#define assert_ok(call) assert_that((call) == BB_OK, "%s", test_error.message)

/* The call fails with this code, and its message holds `words`. */
#define assert_refused(call, code, words) test_check_refusal(call, code, words, __FILE__, __LINE__)
void test_check_refusal(bb_result result, bb_result code, const char *words, const char *file, int line);

#define assert_near(actual, expected, tolerance)                                                             \
    test_check_near(actual, expected, tolerance, __FILE__, __LINE__)
void test_check_near(double actual, double expected, double tolerance, const char *file, int line);

/* Zeroed; never NULL. Release it with free. */
void *test_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* The path of a file among the real test data, valid until the next call. Skips the test without them. */
const char *test_data_path(const char *name);

/* A context with the built-in biomes, and `preset` loaded unless it is NULL. */
bb_context *test_context(uint64_t seed, uint32_t max_isa, const char *preset);

/* Caps that between them select every instruction set of this machine. */
enum { TEST_ISA_COUNT = 4 };
extern const uint32_t test_isas[TEST_ISA_COUNT];

uint64_t random_bits(uint64_t *state);
/* Both ends included. */
int64_t random_integer(uint64_t *state, int64_t low, int64_t high);
double random_real(uint64_t *state, double low, double high);

/* Counts what passes through it, and fails the allocation numbered `fail_at` (from 1). */
typedef struct test_heap {
    long allocations, live, fail_at;
    size_t bytes, peak_bytes;
    size_t largest_block; /* Unless it is 0, larger allocations fail too. */
} test_heap;
bb_allocator test_heap_allocator(test_heap *heap);

/* A vertex with every stream at full precision, and no padding. */
typedef struct test_vertex {
    float position[3], height, normal[3], weights[4], tint[3];
    uint16_t textures[4], materials[4];
} test_vertex;

bb_streams test_vertex_streams(test_vertex *vertices, uint64_t capacity);

/* Release the result with free. */
test_vertex *test_fill(const bb_context *context, const bb_grid *grid);

/* Whether all but x and z, which depend on the request, have the same bits. */
bool same_ground(const test_vertex *a, const test_vertex *b);

#endif
