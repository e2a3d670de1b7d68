/* The wrappers for SSE2, AVX2 and AVX-512, which mostly differ by a prefix. */
#ifndef BB_BASE_SIMD_X86_H
#define BB_BASE_SIMD_X86_H

#if defined(BB_SIMD_SSE2)
#include <emmintrin.h>
#else
#include <immintrin.h>
#endif

#if defined(BB_SIMD_SSE2)
#define LANES 4u
#define VECTOR_REGISTERS 16
#define BB_KERNELS_NAME(type) type##_sse2
#define MM(name) _mm_##name
#define MM_SI(name) _mm_##name##si128
typedef __m128 vf;
typedef __m128i vi;
typedef __m128d half_vd;
BB_UNARY(vf, vf_bits, vi, _mm_castsi128_ps(a))
#elif defined(BB_SIMD_AVX2)
#define LANES 8u
#define VECTOR_REGISTERS 16
#define BB_KERNELS_NAME(type) type##_avx2
#define MM(name) _mm256_##name
#define MM_SI(name) _mm256_##name##si256
typedef __m256 vf;
typedef __m256i vi;
typedef __m256d half_vd;
BB_UNARY(vf, vf_bits, vi, _mm256_castsi256_ps(a))
#else
#define LANES 16u
#define VECTOR_REGISTERS 32
#define BB_KERNELS_NAME(type) type##_avx512
#define MM(name) _mm512_##name
#define MM_SI(name) _mm512_##name##si512
typedef __m512 vf;
typedef __m512i vi;
typedef __m512d half_vd;
BB_UNARY(vf, vf_bits, vi, _mm512_castsi512_ps(a))
#endif

/* Of every four lanes, `first` holds the lower two and `second` the upper two. Shuffles work within
 * 128 bits, so in this order one of them gathers a word from every double. */
typedef struct vd {
    half_vd first, second;
} vd;

BB_UNARY(vf, vf_load, const float *, MM(loadu_ps)(a))
BB_UNARY(vi, vi_load, const void *, MM_SI(loadu_)(a))
BB_INLINE void vf_store(float *to, vf a) { MM(storeu_ps)(to, a); }
BB_INLINE void vi_store(void *to, vi a) { MM_SI(storeu_)(to, a); }
BB_UNARY(vf, vf_splat, float, MM(set1_ps)(a))
BB_UNARY(vi, vi_splat, uint32_t, MM(set1_epi32)((int)a))
BB_UNARY(vd, vd_splat, double, ((vd){MM(set1_pd)(a), MM(set1_pd)(a)}))
BB_UNARY(vi, vi_bits, vf, MM_SI(castps_)(a))

BB_BINARY(vf, vf_add, vf, MM(add_ps)(a, b))
BB_BINARY(vf, vf_sub, vf, MM(sub_ps)(a, b))
BB_BINARY(vf, vf_mul, vf, MM(mul_ps)(a, b))
BB_BINARY(vf, vf_div, vf, MM(div_ps)(a, b))
BB_UNARY(vf, vf_sqrt, vf, MM(sqrt_ps)(a))
BB_BINARY(vf, vf_min, vf, MM(min_ps)(a, b))
BB_BINARY(vf, vf_max, vf, MM(max_ps)(a, b))

BB_BINARY(vi, vi_add, vi, MM(add_epi32)(a, b))
BB_BINARY(vi, vi_sub, vi, MM(sub_epi32)(a, b))
BB_BINARY(vi, vi_and, vi, MM_SI(and_)(a, b))
BB_BINARY(vi, vi_or, vi, MM_SI(or_)(a, b))
BB_BINARY(vi, vi_xor, vi, MM_SI(xor_)(a, b))
BB_SHIFT(vi_shl, MM(slli_epi32)(a, (uint8_t)bits))
BB_SHIFT(vi_shr, MM(srli_epi32)(a, (uint8_t)bits))
BB_UNARY(vf, vf_from_int, vi, MM(cvtepi32_ps)(a))

BB_BINARY(vd, vd_add, vd, ((vd){MM(add_pd)(a.first, b.first), MM(add_pd)(a.second, b.second)}))
BB_BINARY(vd, vd_sub, vd, ((vd){MM(sub_pd)(a.first, b.first), MM(sub_pd)(a.second, b.second)}))
BB_BINARY(vd, vd_mul, vd, ((vd){MM(mul_pd)(a.first, b.first), MM(mul_pd)(a.second, b.second)}))
BB_UNARY(vi, vd_low_words, vd, vi_bits(MM(shuffle_ps)(MM(castpd_ps)(a.first), MM(castpd_ps)(a.second), 0x88)))
BB_UNARY(vi, vd_high_words, vd,
         vi_bits(MM(shuffle_ps)(MM(castpd_ps)(a.first), MM(castpd_ps)(a.second), 0xdd)))
BB_SHIFT(vi_sar, MM(srai_epi32)(a, (uint8_t)bits))

#if defined(BB_SIMD_AVX512)
typedef __mmask16 vm;
BB_BINARY(vm, vf_less, vf, _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ))
BB_BINARY(vm, vi_less, vi, _mm512_cmpgt_epi32_mask(b, a))
BB_BINARY(vm, vi_equal, vi, _mm512_cmpeq_epi32_mask(a, b))
BB_INLINE vf vf_keep(vm mask, vf a) { return _mm512_maskz_mov_ps(mask, a); }
BB_BINARY(vm, vm_or, vm, (vm)(a | b))
BB_UNARY(uint32_t, vm_lanes, vm, a)
#else
typedef vf vm;
BB_BINARY(vm, vi_less, vi, vf_bits(MM(cmpgt_epi32)(b, a)))
BB_BINARY(vm, vi_equal, vi, vf_bits(MM(cmpeq_epi32)(a, b)))
BB_INLINE vf vf_keep(vm mask, vf a) { return MM(and_ps)(mask, a); }
BB_BINARY(vm, vm_or, vm, MM(or_ps)(a, b))
BB_UNARY(uint32_t, vm_lanes, vm, (uint32_t)MM(movemask_ps)(a))
#endif

#if defined(BB_SIMD_SSE2)

BB_INLINE vi vi_mul(vi a, vi b) {
    const vi even = _mm_mul_epu32(a, b), odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_shuffle_epi32(vi_bits(_mm_shuffle_ps(vf_bits(even), vf_bits(odd), 0x88)), 0xd8);
}
BB_BINARY(vm, vf_less, vf, _mm_cmplt_ps(a, b))
BB_INLINE vf vf_select(vm mask, vf a, vf b) { return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b)); }
BB_UNARY(vd, vd_load, const double *, ((vd){_mm_loadu_pd(a), _mm_loadu_pd(a + 2)}))
BB_UNARY(vd, vd_from_float, vf, ((vd){_mm_cvtps_pd(a), _mm_cvtps_pd(_mm_movehl_ps(a, a))}))
BB_UNARY(vf, vf_from_double, vd, _mm_movelh_ps(_mm_cvtpd_ps(a.first), _mm_cvtpd_ps(a.second)))
#define QUARTER(a, index) (a)
#define JOIN_QUARTERS(q) ((q)[0])

#elif defined(BB_SIMD_AVX2)

BB_BINARY(vi, vi_mul, vi, _mm256_mullo_epi32(a, b))
BB_BINARY(vm, vf_less, vf, _mm256_cmp_ps(a, b, _CMP_LT_OQ))
BB_INLINE vf vf_select(vm mask, vf a, vf b) { return _mm256_blendv_ps(b, a, mask); }
BB_UNARY(half_vd, load_pairs, const double *,
         _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(a)), _mm_loadu_pd(a + 4), 1))
BB_UNARY(vd, vd_load, const double *, ((vd){load_pairs(a), load_pairs(a + 2)}))
BB_INLINE vd vd_from_float(vf a) {
    const __m128 low = _mm256_castps256_ps128(a), high = _mm256_extractf128_ps(a, 1);
    return (vd){_mm256_cvtps_pd(_mm_movelh_ps(low, high)), _mm256_cvtps_pd(_mm_movehl_ps(high, low))};
}
BB_INLINE vf vf_from_double(vd a) {
    const __m128 first = _mm256_cvtpd_ps(a.first), second = _mm256_cvtpd_ps(a.second);
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_movelh_ps(first, second)),
                                _mm_movehl_ps(second, first), 1);
}
#define QUARTER(a, index) ((index) == 0 ? _mm256_castps256_ps128(a) : _mm256_extractf128_ps(a, 1))
#define JOIN_QUARTERS(q) _mm256_insertf128_ps(_mm256_castps128_ps256((q)[0]), (q)[1], 1)

#else

BB_BINARY(vi, vi_mul, vi, _mm512_mullo_epi32(a, b))
BB_INLINE vf vf_select(vm mask, vf a, vf b) { return _mm512_mask_blend_ps(mask, b, a); }
BB_BINARY(vd, deal_pairs, half_vd, ((vd){_mm512_shuffle_f64x2(a, b, 0x88), _mm512_shuffle_f64x2(a, b, 0xdd)}))
BB_UNARY(vd, vd_load, const double *, deal_pairs(_mm512_loadu_pd(a), _mm512_loadu_pd(a + 8)))
BB_UNARY(vd, vd_from_float, vf,
         deal_pairs(_mm512_cvtps_pd(_mm512_castps512_ps256(a)),
                    _mm512_cvtps_pd(_mm512_extractf32x8_ps(a, 1))))
BB_INLINE vf vf_from_double(vd a) {
    const vi order = _mm512_setr_epi32(0, 1, 16, 17, 2, 3, 18, 19, 4, 5, 20, 21, 6, 7, 22, 23);
    return _mm512_permutex2var_ps(_mm512_castps256_ps512(_mm512_cvtpd_ps(a.first)), order,
                                  _mm512_castps256_ps512(_mm512_cvtpd_ps(a.second)));
}
#define QUARTER(a, index) ((index) == 0 ? _mm512_castps512_ps128(a) : _mm512_extractf32x4_ps(a, index))
#define JOIN_QUARTERS(q)                                                                                     \
    _mm512_insertf32x4(                                                                                      \
        _mm512_insertf32x4(_mm512_insertf32x4(_mm512_castps128_ps512((q)[0]), (q)[1], 1), (q)[2], 2),        \
        (q)[3], 3)

#endif

#define STORE_FOUR_RECORDS(quarter)                                                                          \
    BB_UNROLL for (size_t i = 0; i < 4; i++, to += stride) {                                                 \
        const __m128 record = QUARTER(vf_bits(records[i]), quarter);                                         \
        memcpy(to, &record, sizeof record);                                                                  \
    }

/* Within each quarter. */
BB_INLINE void transpose(vi a, vi b, vi c, vi d, vi out[4]) {
    const vi ab_low = MM(unpacklo_epi32)(a, b), ab_high = MM(unpackhi_epi32)(a, b);
    const vi cd_low = MM(unpacklo_epi32)(c, d), cd_high = MM(unpackhi_epi32)(c, d);
    out[0] = MM(unpacklo_epi64)(ab_low, cd_low);
    out[1] = MM(unpackhi_epi64)(ab_low, cd_low);
    out[2] = MM(unpacklo_epi64)(ab_high, cd_high);
    out[3] = MM(unpackhi_epi64)(ab_high, cd_high);
}

BB_INLINE void vi_load_records(const uint8_t *from, size_t stride, const uint32_t *indices, vi words[4]) {
    vi records[4];
    BB_UNROLL for (size_t i = 0; i < 4; i++) {
        __m128 quarters[LANES / 4];
        BB_UNROLL for (size_t k = 0; k < LANES / 4; k++)
            memcpy(&quarters[k], from + stride * indices[4 * k + i], sizeof *quarters);
        records[i] = vi_bits(JOIN_QUARTERS(quarters));
    }
    transpose(records[0], records[1], records[2], records[3], words);
}

BB_INLINE void vi_store_records(uint8_t *to, size_t stride, vi a, vi b, vi c, vi d) {
    vi records[4];
    transpose(a, b, c, d, records);
    STORE_FOUR_RECORDS(0)
#if LANES >= 8
    STORE_FOUR_RECORDS(1)
#endif
#if LANES >= 16
    STORE_FOUR_RECORDS(2)
    STORE_FOUR_RECORDS(3)
#endif
}

#endif
