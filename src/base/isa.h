/* Choosing an instruction set at run time.
 *
 * A file named *_kernels.c is compiled once for each set, and defines one constant table of functions
 * under BB_KERNELS_NAME. Ordinary code picks a table with BB_KERNELS_FOR. */
#ifndef BB_BASE_ISA_H
#define BB_BASE_ISA_H

#include <biomeblend/base.h>
#include <string.h>

/* The most 32-bit lanes in any vector. Arrays that kernels read are padded to a multiple of it. */
#define BB_MAX_LANES 16

/* Arrays that kernels work on are declared as floats, but some hold integers. */
static inline void bb_put_integer(float *place, uint32_t value) { memcpy(place, &value, sizeof value); }
static inline uint32_t bb_get_integer(const float *place) {
    uint32_t value;
    memcpy(&value, place, sizeof value);
    return value;
}

#if defined(BB_HAVE_X86)
#define BB_DECLARE_KERNELS(type) extern const type type##_scalar, type##_sse2, type##_avx2, type##_avx512
#define BB_KERNELS_FOR(type, isa)                                                                            \
    ((isa) == BB_ISA_AVX512 ? &type##_avx512                                                                 \
     : (isa) == BB_ISA_AVX2 ? &type##_avx2                                                                   \
     : (isa) == BB_ISA_SSE2 ? &type##_sse2                                                                   \
                            : &type##_scalar)
#elif defined(BB_HAVE_NEON)
#define BB_DECLARE_KERNELS(type) extern const type type##_scalar, type##_neon
#define BB_KERNELS_FOR(type, isa) ((isa) == BB_ISA_NEON ? &type##_neon : &type##_scalar)
#elif defined(BB_HAVE_WASM)
#define BB_DECLARE_KERNELS(type) extern const type type##_scalar, type##_wasm
#define BB_KERNELS_FOR(type, isa) ((isa) == BB_ISA_WASM_SIMD ? &type##_wasm : &type##_scalar)
#else
#define BB_DECLARE_KERNELS(type) extern const type type##_scalar
#define BB_KERNELS_FOR(type, isa) ((void)(isa), &type##_scalar)
#endif

/* The widest set that this machine runs within `cap`, which is a valid BB_ISA_* value. */
uint32_t bb_choose_isa(uint32_t cap);

#endif
