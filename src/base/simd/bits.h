/* Wide values for work on bit masks and small integers.
 *
 * A vq holds WORD_LANES 64-bit words. The same bits also serve as BYTE_LANES bytes, or as half as many
 * 16-bit integers. The plain C at the end defines what each operation means; there a vq holds one value
 * of whichever width. No load or store needs alignment. */
#ifndef BB_BASE_SIMD_BITS_H
#define BB_BASE_SIMD_BITS_H

#include "base/simd/bit_scan.h"
#include "base/simd/simd.h"

#define BB_WORD_SHIFT(name, expression)                                                                      \
    BB_INLINE vq name(vq a, uint32_t bits) { return expression; }
#define BB_PAIR_COMPARISON(name, expression)                                                                 \
    BB_INLINE uint64_t name(vq a, vq next_a, vq b, vq next_b) { return expression; }

#if LANES > 1
#define WORD_LANES (LANES / 2)
#define BYTE_LANES (LANES * 4)
typedef vi vq;
BB_UNARY(vq, vq_load, const uint64_t *, vi_load(a))
BB_UNARY(vq, vq_load8, const uint8_t *, vi_load(a))
BB_UNARY(vq, vq_load16, const uint8_t *, vi_load(a))
BB_UNARY(vq, vq_load_next16, const uint8_t *, vi_load(a + sizeof(vq)))
BB_INLINE void vq_store(uint64_t *to, vq a) { vi_store(to, a); }
BB_UNARY(vq, vq_splat8, uint32_t, vi_splat(a * 0x01010101u))
BB_UNARY(vq, vq_splat16, uint32_t, vi_splat(a * 0x00010001u))
BB_BINARY(vq, vq_and, vq, vi_and(a, b))
BB_BINARY(vq, vq_or, vq, vi_or(a, b))
BB_BINARY(vq, vq_xor, vq, vi_xor(a, b))
BB_UNARY(vq, vq_not, vq, vi_xor(a, vi_splat(UINT32_MAX)))
#endif

#if defined(BB_SIMD_SSE2) || defined(BB_SIMD_AVX2) || defined(BB_SIMD_AVX512)

BB_BINARY(vq, vq_without, vq, MM_SI(andnot_)(b, a))
BB_BINARY(vq, vq_add, vq, MM(add_epi64)(a, b))
BB_WORD_SHIFT(vq_shl, MM(sll_epi64)(a, _mm_cvtsi32_si128((int)bits)))
BB_WORD_SHIFT(vq_shr, MM(srl_epi64)(a, _mm_cvtsi32_si128((int)bits)))
BB_BINARY(vq, vq_sub8, vq, MM(sub_epi8)(a, b))
BB_BINARY(vq, vq_sub16, vq, MM(sub_epi16)(a, b))
BB_BINARY(vq, vq_excess8, vq, MM(subs_epu8)(a, b))
BB_BINARY(vq, vq_excess16, vq, MM(subs_epu16)(a, b))

#if defined(BB_SIMD_AVX512)
BB_BINARY(uint64_t, vq_equal8, vq, _mm512_cmpeq_epi8_mask(a, b))
BB_BINARY(uint64_t, equal_halves, vq, (uint32_t)~_mm512_test_epi16_mask(vq_xor(a, b), vq_xor(a, b)))
BB_PAIR_COMPARISON(vq_equal16, equal_halves(a, b) | equal_halves(next_a, next_b) << 32)
BB_UNARY(uint32_t, vq_nonzero_lanes, vq, _mm512_test_epi64_mask(a, a))
BB_UNARY(uint32_t, vq_top_bits, vq, _mm512_test_epi64_mask(a, _mm512_set1_epi64(INT64_MIN)))
#else
BB_BINARY(uint64_t, vq_equal8, vq, (uint32_t)MM(movemask_epi8)(MM(cmpeq_epi8)(a, b)))
BB_UNARY(uint32_t, vq_top_bits, vq, (uint32_t)MM(movemask_pd)(MM(castps_pd)(vf_bits(a))))
#if defined(BB_SIMD_AVX2)
BB_BINARY(vq, narrow_masks, vq, _mm256_permute4x64_epi64(_mm256_packs_epi16(a, b), 0xd8))
BB_UNARY(uint32_t, vq_nonzero_lanes, vq, vq_top_bits(_mm256_cmpeq_epi64(a, vi_splat(0))) ^ 15u)
#else
BB_BINARY(vq, narrow_masks, vq, _mm_packs_epi16(a, b))
BB_UNARY(uint32_t, vq_nonzero_lanes, vq,
         vq_top_bits(_mm_cmpeq_epi32(vq_or(a, vq_shl(a, 32)), vi_splat(0))) ^ 3u)
#endif
BB_PAIR_COMPARISON(vq_equal16, (uint32_t)MM(movemask_epi8)(narrow_masks(MM(cmpeq_epi16)(a, b),
                                                                        MM(cmpeq_epi16)(next_a, next_b))))
#endif

#elif defined(BB_SIMD_NEON)

#define AS_8(a) vreinterpretq_u8_u32(a)
#define AS_16(a) vreinterpretq_u16_u32(a)
#define AS_64(a) vreinterpretq_u64_u32(a)
BB_BINARY(vq, vq_without, vq, vbicq_u32(a, b))
BB_BINARY(vq, vq_add, vq, vreinterpretq_u32_u64(vaddq_u64(AS_64(a), AS_64(b))))
BB_WORD_SHIFT(vq_shl, vreinterpretq_u32_u64(vshlq_u64(AS_64(a), vdupq_n_s64(bits))))
BB_WORD_SHIFT(vq_shr, vreinterpretq_u32_u64(vshlq_u64(AS_64(a), vdupq_n_s64(-(int64_t)bits))))
BB_BINARY(vq, vq_sub8, vq, vreinterpretq_u32_u8(vsubq_u8(AS_8(a), AS_8(b))))
BB_BINARY(vq, vq_sub16, vq, vreinterpretq_u32_u16(vsubq_u16(AS_16(a), AS_16(b))))
BB_BINARY(vq, vq_excess8, vq, vreinterpretq_u32_u8(vqsubq_u8(AS_8(a), AS_8(b))))
BB_BINARY(vq, vq_excess16, vq, vreinterpretq_u32_u16(vqsubq_u16(AS_16(a), AS_16(b))))

/* Each byte keeps its own bit of its half's result, and interleaving the halves lets one sum add both. */
BB_INLINE uint64_t mask_lanes(uint8x16_t mask) {
    const uint8x16_t bits = vandq_u8(mask, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201u)));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}
BB_BINARY(uint64_t, vq_equal8, vq, mask_lanes(vceqq_u8(AS_8(a), AS_8(b))))
BB_BINARY(uint8x16_t, equal_halves, vq, vreinterpretq_u8_u16(vceqq_u16(AS_16(a), AS_16(b))))
BB_PAIR_COMPARISON(vq_equal16, mask_lanes(vuzp1q_u8(equal_halves(a, b), equal_halves(next_a, next_b))))
BB_UNARY(uint32_t, vq_top_bits, vq, vgetq_lane_u32(a, 1) >> 31 | vgetq_lane_u32(a, 3) >> 31 << 1)
BB_UNARY(uint32_t, vq_nonzero_lanes, vq, vq_top_bits(vreinterpretq_u32_u64(vtstq_u64(AS_64(a), AS_64(a)))))

#elif defined(BB_SIMD_WASM)

BB_BINARY(vq, vq_without, vq, wasm_v128_andnot(a, b))
BB_BINARY(vq, vq_add, vq, wasm_i64x2_add(a, b))
BB_WORD_SHIFT(vq_shl, wasm_i64x2_shl(a, bits))
BB_WORD_SHIFT(vq_shr, wasm_u64x2_shr(a, bits))
BB_BINARY(vq, vq_sub8, vq, wasm_i8x16_sub(a, b))
BB_BINARY(vq, vq_sub16, vq, wasm_i16x8_sub(a, b))
BB_BINARY(vq, vq_excess8, vq, wasm_u8x16_sub_sat(a, b))
BB_BINARY(vq, vq_excess16, vq, wasm_u16x8_sub_sat(a, b))
BB_BINARY(uint64_t, vq_equal8, vq, (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_eq(a, b)))
BB_BINARY(uint64_t, equal_halves, vq, (uint32_t)wasm_i16x8_bitmask(wasm_i16x8_eq(a, b)))
BB_PAIR_COMPARISON(vq_equal16, equal_halves(a, b) | equal_halves(next_a, next_b) << 8)
BB_UNARY(uint32_t, vq_top_bits, vq, (uint32_t)wasm_i64x2_bitmask(a))
BB_UNARY(uint32_t, vq_nonzero_lanes, vq, vq_top_bits(wasm_i64x2_ne(a, vi_splat(0))))

#else

#define WORD_LANES 1u
#define BYTE_LANES 1u
typedef uint64_t vq;
BB_UNARY(vq, vq_load, const uint64_t *, *a)
BB_INLINE void vq_store(uint64_t *to, vq a) { *to = a; }
BB_UNARY(vq, vq_load8, const uint8_t *, *a)
/* BYTE_LANES 16-bit integers take two vectors. These load the first and the second. */
BB_UNARY(vq, vq_load16, const uint8_t *, (vq)(a[0] | a[1] << 8))
BB_UNARY(vq, vq_load_next16, const uint8_t *, vq_load16(a))
BB_UNARY(vq, vq_splat8, uint32_t, a)
BB_UNARY(vq, vq_splat16, uint32_t, a)

BB_BINARY(vq, vq_and, vq, (a & b))
BB_BINARY(vq, vq_or, vq, a | b)
BB_BINARY(vq, vq_xor, vq, a ^ b)
BB_UNARY(vq, vq_not, vq, ~a)
BB_BINARY(vq, vq_without, vq, a & ~b)
BB_BINARY(vq, vq_add, vq, a + b)
BB_WORD_SHIFT(vq_shl, a << bits)
BB_WORD_SHIFT(vq_shr, a >> bits)

BB_BINARY(vq, vq_sub8, vq, (uint8_t)(a - b))
BB_BINARY(vq, vq_sub16, vq, (uint16_t)(a - b))
BB_BINARY(vq, vq_excess8, vq, a > b ? a - b : 0)
BB_BINARY(vq, vq_excess16, vq, a > b ? a - b : 0)

/* Bit i of each result is lane i. */
BB_BINARY(uint64_t, vq_equal8, vq, a == b)
BB_PAIR_COMPARISON(vq_equal16, a == b && next_a == next_b)
BB_UNARY(uint32_t, vq_nonzero_lanes, vq, a != 0)
BB_UNARY(uint32_t, vq_top_bits, vq, (uint32_t)(a >> 63))

#endif

#endif
