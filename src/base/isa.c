#include "base/isa.h"

#include "base/compiler.h"

#include <stdbool.h>

#if defined(BB_HAVE_X86)

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf read_cpuid(uint32_t number) {
#ifdef _MSC_VER
    int words[4];
    __cpuidex(words, (int)number, 0);
    return (cpuid_leaf){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2], (uint32_t)words[3]};
#else
    cpuid_leaf leaf;
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
    return leaf;
#endif
}

/* Which registers the operating system saves on a task switch. */
static uint32_t saved_registers(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

static uint32_t best_isa(void) {
    const uint32_t popcnt_osxsave_avx = 1u << 23 | 1u << 27 | 1u << 28;
    const uint32_t bmi1_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
    const uint32_t avx512_f_dq_bw_vl = 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31;
    const uint32_t ymm_state = 0x06, zmm_state = 0xe6;
    if (read_cpuid(0).eax < 7 || !has_all(read_cpuid(1).ecx, popcnt_osxsave_avx)) return BB_ISA_SSE2;
    const uint32_t lzcnt = 1u << 5;
    if (!has_all(read_cpuid(0x80000001u).ecx, lzcnt)) return BB_ISA_SSE2;
    const uint32_t features = read_cpuid(7).ebx, saved = saved_registers();
    if (!has_all(features, bmi1_avx2_bmi2) || !has_all(saved, ymm_state)) return BB_ISA_SSE2;
    return has_all(features, avx512_f_dq_bw_vl) && has_all(saved, zmm_state) ? BB_ISA_AVX512 : BB_ISA_AVX2;
}

static uint32_t widest_vectors(uint32_t cap) {
    if (cap != BB_ISA_BEST && cap != BB_ISA_AVX2 && cap != BB_ISA_AVX512) return BB_ISA_SSE2;
    const uint32_t best = best_isa();
    return cap == BB_ISA_BEST ? best : BB_MIN(best, cap);
}

#else

static uint32_t widest_vectors(uint32_t cap) {
    (void)cap;
#if defined(BB_HAVE_NEON)
    return BB_ISA_NEON;
#elif defined(BB_HAVE_WASM)
    return BB_ISA_WASM_SIMD;
#else
    return BB_ISA_SCALAR;
#endif
}

#endif

uint32_t bb_choose_isa(uint32_t cap) { return cap == BB_ISA_SCALAR ? BB_ISA_SCALAR : widest_vectors(cap); }

const char *bb_isa_name(uint32_t isa) {
    static const char *const names[] = {"best", "scalar", "sse2", "avx2", "avx512", "neon", "wasm-simd"};
    return isa < BB_COUNT_OF(names) ? names[isa] : NULL;
}
