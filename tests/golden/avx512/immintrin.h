/* Stands in for the compiler's header: SIMDe's portable intrinsics, and the few that it lacks, written
 * from Intel's descriptions. */
#ifndef BB_EMULATED_IMMINTRIN_H
#define BB_EMULATED_IMMINTRIN_H

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef simde__mmask16 __mmask16;

#define _mm512_srai_epi32(a, bits) ((__m512i)((emulated_int32)(a) >> (bits)))
#define _mm512_cvtepi32_ps(a) __builtin_convertvector((emulated_int32)(a), __m512)
#define _mm512_cvtps_pd(a) __builtin_convertvector(a, __m512d)
#define _mm512_cvtpd_ps(a) __builtin_convertvector(a, __m256)
#define _mm512_extractf32x8_ps(a, half) ((__m256)_mm512_extractf64x4_pd((__m512d)(a), half))

typedef int32_t emulated_int32 __attribute__((vector_size(64)));

#undef _mm512_shuffle_f64x2
static inline __m512d _mm512_shuffle_f64x2(__m512d a, __m512d b, int order) {
    __m512d result;
    for (int i = 0; i < 8; i++) result[i] = (i < 4 ? a : b)[(order >> i / 2 * 2 & 3) * 2 + i % 2];
    return result;
}

#undef _mm512_shuffle_ps
static inline __m512 _mm512_shuffle_ps(__m512 a, __m512 b, int order) {
    __m512 result;
    for (int i = 0; i < 16; i++) result[i] = (i % 4 < 2 ? a : b)[i / 4 * 4 + (order >> i % 4 * 2 & 3)];
    return result;
}

#endif
