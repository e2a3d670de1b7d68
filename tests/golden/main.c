/* Usage: golden [ISA]. With an ISA, it fails unless that is the best one available. */
#include "golden.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

static const golden_case *const lists[] = {
    golden_blocks,
    golden_fills,
    golden_water,
    golden_worlds,
};

bb_error golden_error;

void golden_check(bb_result result) {
    if (result == BB_OK) return;
    printf("%s\n", golden_error.message);
    exit(1);
}

void golden_add(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
}

bb_context *golden_context(uint64_t seed, uint32_t max_isa) {
    bb_context *context;
    golden_check(
        bb_context_create(&(bb_context_desc){.seed = seed, .max_isa = max_isa}, &context, &golden_error));
    golden_check(bb_register_builtin_biomes(context, &golden_error));
    golden_check(bb_load_preset(context, "grassland", &golden_error));
    return context;
}

/* Many engines run with subnormal numbers flushed to zero. */
static void set_flush_to_zero(bool is_on) {
#if defined(__SSE2__)
    _mm_setcsr((_mm_getcsr() & ~0x8040u) | (is_on ? 0x8040u : 0u));
#elif defined(__aarch64__) && defined(__GNUC__)
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)is_on << 24));
#else
    (void)is_on;
#endif
}

static uint32_t isa_under(uint32_t cap) {
    bb_context *context = golden_context(0, cap);
    const uint32_t isa = bb_get_isa(context);
    bb_context_destroy(context);
    return isa;
}

static bool passes(const golden_case *test, uint32_t isa, bool flushes) {
    uint64_t hash = 0xcbf29ce484222325u;
    set_flush_to_zero(flushes);
    test->run(isa, &hash);
    set_flush_to_zero(false);
    if (hash != test->expected)
        printf("%s on %s%s: 0x%016llxu, expected 0x%016llxu\n", test->name, bb_isa_name(isa),
               flushes ? " with flush-to-zero" : "", (unsigned long long)hash,
               (unsigned long long)test->expected);
    return hash == test->expected;
}

int main(int count, char **arguments) {
    const uint32_t best = isa_under(BB_ISA_BEST);
    int results[2] = {0, 0};
    if (count > 1) results[strcmp(arguments[1], bb_isa_name(best)) == 0]++;
    for (uint32_t isa = BB_ISA_SCALAR; bb_isa_name(isa); isa++) {
        if (isa_under(isa) != isa) continue;
        printf("Golden hashes on %s\n", bb_isa_name(isa));
        for (size_t list = 0; list < sizeof lists / sizeof lists[0]; list++)
            for (const golden_case *test = lists[list]; test->name; test++) {
                results[passes(test, isa, false)]++;
                if (isa == best) results[passes(test, isa, true)]++;
            }
    }
    printf("%d passed, %d failed\n", results[1], results[0]);
    return results[0] > 0;
}
