/* Wide values: the thin wrappers that every kernel is written over.
 *
 * A vf holds LANES floats, a vi as many 32-bit integers, a vd as many doubles, and a vm as many truth
 * values. Each operation is exact or correctly rounded, and so gives the same bits on every set.
 * scalar.h defines what each one means. No load or store needs alignment. */
#ifndef BB_BASE_SIMD_H
#define BB_BASE_SIMD_H

#include "base/compiler.h"
#include "base/isa.h"

#include <stdbool.h>
#include <string.h>

#define BB_UNARY(result, name, type, expression)                                                             \
    BB_INLINE result name(type a) { return expression; }
#define BB_BINARY(result, name, type, expression)                                                            \
    BB_INLINE result name(type a, type b) { return expression; }
#define BB_SHIFT(name, expression)                                                                           \
    BB_INLINE vi name(vi a, int bits) { return expression; }

#if defined(BB_SIMD_SSE2) || defined(BB_SIMD_AVX2) || defined(BB_SIMD_AVX512)
#include "base/simd/x86.h"
#elif defined(BB_SIMD_NEON)
#include "base/simd/neon.h"
#elif defined(BB_SIMD_WASM)
#include "base/simd/wasm.h"
#else
#include "base/simd/scalar.h"
#endif

#if defined(BB_SIMD_NEON) || defined(BB_SIMD_WASM)
BB_INLINE void transpose(vi a, vi b, vi c, vi d, vi out[4]) {
    out[0] = zip_low(zip_low(a, c), zip_low(b, d));
    out[1] = zip_high(zip_low(a, c), zip_low(b, d));
    out[2] = zip_low(zip_high(a, c), zip_high(b, d));
    out[3] = zip_high(zip_high(a, c), zip_high(b, d));
}

BB_INLINE void vi_load_records(const uint8_t *from, size_t stride, const uint32_t *indices, vi words[4]) {
    transpose(vi_load(from + stride * indices[0]), vi_load(from + stride * indices[1]),
              vi_load(from + stride * indices[2]), vi_load(from + stride * indices[3]), words);
}

BB_INLINE void vi_store_records(uint8_t *to, size_t stride, vi a, vi b, vi c, vi d) {
    vi records[4];
    transpose(a, b, c, d, records);
    BB_UNROLL for (size_t i = 0; i < 4; i++) vi_store(to + i * stride, records[i]);
}
#endif

#if LANES == 1
/* 32-bit x86 returns a float in an x87 register, which changes the bits of a signalling NaN. */
BB_INLINE vi vi_select(vm mask, vi a, vi b) { return mask ? a : b; }
BB_INLINE vi vi_keep(vm mask, vi a) { return mask ? a : 0; }
#else
BB_INLINE vi vi_keep(vm mask, vi a) { return vi_bits(vf_keep(mask, vf_bits(a))); }
BB_INLINE vi vi_select(vm mask, vi a, vi b) { return vi_bits(vf_select(mask, vf_bits(a), vf_bits(b))); }
#endif
#define ALL_LANES ((1u << LANES) - 1)
BB_INLINE vm vf_is_positive(vf a) { return vf_less(vf_splat(0.0f), a); }
BB_INLINE vf vf_abs(vf a) { return vf_bits(vi_and(vi_bits(a), vi_splat(0x7fffffffu))); }
BB_INLINE vf vf_square(vf a) { return vf_mul(a, a); }
BB_INLINE vf vf_scale(vf a, float factor) { return vf_mul(a, vf_splat(factor)); }
BB_INLINE vf vf_offset(vf a, float term) { return vf_add(a, vf_splat(term)); }
BB_INLINE vf vf_clamp(vf a, float low, float high) {
    return vf_min(vf_max(a, vf_splat(low)), vf_splat(high));
}

/* a * b + c * d, rounded three times. */
BB_INLINE vf vf_dot(vf a, vf b, vf c, vf d) { return vf_add(vf_mul(a, b), vf_mul(c, d)); }

/* The nearest integer, ties to even, for |a| < 2^22. */
BB_INLINE vi vi_round(vf a) { return vi_sub(vi_bits(vf_offset(a, 0x1.8p23f)), vi_splat(0x4b400000u)); }

#endif
