/* The wrappers in plain C, one lane wide. This file is their definition. */
#ifndef BB_BASE_SIMD_SCALAR_H
#define BB_BASE_SIMD_SCALAR_H

#include <math.h>

#define LANES 1u
#define VECTOR_REGISTERS 16
#define BB_KERNELS_NAME(type) type##_scalar

typedef float vf;
typedef uint32_t vi;
typedef double vd;
typedef bool vm;

BB_INLINE vi vi_load(const void *from) {
    vi a;
    memcpy(&a, from, sizeof a);
    return a;
}
BB_INLINE vf vf_load(const float *from) {
    vf a;
    memcpy(&a, from, sizeof a);
    return a;
}
BB_INLINE void vi_store(void *to, vi a) { memcpy(to, &a, sizeof a); }
BB_INLINE void vf_store(float *to, vf a) { memcpy(to, &a, sizeof a); }
BB_UNARY(vd, vd_load, const double *, *a)

/* Reads lane i's four words from `from + indices[i] * stride`. */
BB_INLINE void vi_load_records(const uint8_t *from, size_t stride, const uint32_t *indices, vi words[4]) {
    memcpy(words, from + stride * *indices, 4 * sizeof *words);
}

/* Writes lane i's four words to `to + i * stride`, in rising order of i. */
BB_INLINE void vi_store_records(uint8_t *to, size_t stride, vi a, vi b, vi c, vi d) {
    const vi record[4] = {a, b, c, d};
    (void)stride;
    memcpy(to, record, sizeof record);
}

BB_UNARY(vf, vf_splat, float, a)
BB_UNARY(vi, vi_splat, uint32_t, a)
BB_UNARY(vd, vd_splat, double, a)

/* The same bits as another type. */
BB_UNARY(vi, vi_bits, vf, vi_load(&a))
BB_INLINE vf vf_bits(vi a) {
    vf value;
    memcpy(&value, &a, sizeof value);
    return value;
}

BB_BINARY(vf, vf_add, vf, a + b)
BB_BINARY(vf, vf_sub, vf, a - b)
BB_BINARY(vf, vf_mul, vf, (a * b))
BB_BINARY(vf, vf_div, vf, a / b)
BB_UNARY(vf, vf_sqrt, vf, sqrtf(a))
/* Sets differ on NaN and on which of two zeros they give, so no output may depend on either. */
BB_BINARY(vf, vf_min, vf, a < b ? a : b)
BB_BINARY(vf, vf_max, vf, a > b ? a : b)

BB_BINARY(vi, vi_add, vi, a + b)
BB_BINARY(vi, vi_sub, vi, a - b)
BB_BINARY(vi, vi_mul, vi, (a * b))
BB_BINARY(vi, vi_and, vi, (a & b))
BB_BINARY(vi, vi_or, vi, a | b)
BB_BINARY(vi, vi_xor, vi, a ^ b)
BB_SHIFT(vi_shl, a << bits)
BB_SHIFT(vi_shr, a >> bits)
/* Shifts copies of the sign bit in. */
BB_SHIFT(vi_sar, (vi)((int32_t)a >> bits))
/* Takes the integer as signed. */
BB_UNARY(vf, vf_from_int, vi, (float)(int32_t)a)

BB_BINARY(vm, vf_less, vf, a < b)
BB_BINARY(vm, vi_less, vi, (int32_t)a < (int32_t)b)
BB_BINARY(vm, vi_equal, vi, a == b)
BB_BINARY(vm, vm_or, vm, a || b)
/* Bit i is lane i. */
BB_UNARY(uint32_t, vm_lanes, vm, a)
BB_INLINE vf vf_select(vm mask, vf a, vf b) { return mask ? a : b; }
BB_INLINE vf vf_keep(vm mask, vf a) { return mask ? a : 0.0f; }

BB_BINARY(vd, vd_add, vd, a + b)
BB_BINARY(vd, vd_sub, vd, a - b)
BB_BINARY(vd, vd_mul, vd, (a * b))
BB_UNARY(vd, vd_from_float, vf, (double)a)
BB_UNARY(vf, vf_from_double, vd, (float)a)

/* The halves of each double's bits. */
BB_UNARY(vi, vd_low_words, vd, vi_load(&a))
BB_UNARY(vi, vd_high_words, vd, vi_load((const uint8_t *)&a + 4))

#endif
