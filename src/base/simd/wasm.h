/* The wrappers for WebAssembly's 128-bit SIMD. */
#ifndef BB_BASE_SIMD_WASM_H
#define BB_BASE_SIMD_WASM_H

#include <wasm_simd128.h>

#define LANES 4u
#define VECTOR_REGISTERS 16
#define BB_KERNELS_NAME(type) type##_wasm

typedef v128_t vf;
typedef v128_t vi;
typedef v128_t vm;
typedef struct vd {
    v128_t first, second;
} vd;

BB_UNARY(vf, vf_load, const float *, wasm_v128_load(a))
BB_UNARY(vi, vi_load, const void *, wasm_v128_load(a))
BB_UNARY(vd, vd_load, const double *, ((vd){wasm_v128_load(a), wasm_v128_load(a + 2)}))
BB_INLINE void vf_store(float *to, vf a) { wasm_v128_store(to, a); }
BB_INLINE void vi_store(void *to, vi a) { wasm_v128_store(to, a); }

BB_BINARY(vi, zip_low, vi, wasm_i32x4_shuffle(a, b, 0, 4, 1, 5))
BB_BINARY(vi, zip_high, vi, wasm_i32x4_shuffle(a, b, 2, 6, 3, 7))

BB_UNARY(vf, vf_splat, float, wasm_f32x4_splat(a))
BB_UNARY(vi, vi_splat, uint32_t, wasm_i32x4_splat((int32_t)a))
BB_UNARY(vd, vd_splat, double, ((vd){wasm_f64x2_splat(a), wasm_f64x2_splat(a)}))
BB_UNARY(vi, vi_bits, vf, a)
BB_UNARY(vf, vf_bits, vi, a)

BB_BINARY(vf, vf_add, vf, wasm_f32x4_add(a, b))
BB_BINARY(vf, vf_sub, vf, wasm_f32x4_sub(a, b))
BB_BINARY(vf, vf_mul, vf, wasm_f32x4_mul(a, b))
BB_BINARY(vf, vf_div, vf, wasm_f32x4_div(a, b))
BB_UNARY(vf, vf_sqrt, vf, wasm_f32x4_sqrt(a))
BB_BINARY(vf, vf_min, vf, wasm_f32x4_pmin(b, a))
BB_BINARY(vf, vf_max, vf, wasm_f32x4_pmax(b, a))

BB_BINARY(vi, vi_add, vi, wasm_i32x4_add(a, b))
BB_BINARY(vi, vi_sub, vi, wasm_i32x4_sub(a, b))
BB_BINARY(vi, vi_mul, vi, wasm_i32x4_mul(a, b))
BB_BINARY(vi, vi_and, vi, wasm_v128_and(a, b))
BB_BINARY(vi, vi_or, vi, wasm_v128_or(a, b))
BB_BINARY(vi, vi_xor, vi, wasm_v128_xor(a, b))
BB_SHIFT(vi_shl, wasm_i32x4_shl(a, (uint32_t)bits))
BB_SHIFT(vi_shr, wasm_u32x4_shr(a, (uint32_t)bits))
BB_SHIFT(vi_sar, wasm_i32x4_shr(a, (uint32_t)bits))
BB_UNARY(vf, vf_from_int, vi, wasm_f32x4_convert_i32x4(a))

BB_BINARY(vm, vf_less, vf, wasm_f32x4_lt(a, b))
BB_BINARY(vm, vi_less, vi, wasm_i32x4_lt(a, b))
BB_BINARY(vm, vi_equal, vi, wasm_i32x4_eq(a, b))
BB_BINARY(vm, vm_or, vm, wasm_v128_or(a, b))
BB_UNARY(uint32_t, vm_lanes, vm, (uint32_t)wasm_i32x4_bitmask(a))
BB_INLINE vf vf_select(vm mask, vf a, vf b) { return wasm_v128_bitselect(a, b, mask); }
BB_INLINE vf vf_keep(vm mask, vf a) { return wasm_v128_and(mask, a); }

BB_BINARY(vd, vd_add, vd, ((vd){wasm_f64x2_add(a.first, b.first), wasm_f64x2_add(a.second, b.second)}))
BB_BINARY(vd, vd_sub, vd, ((vd){wasm_f64x2_sub(a.first, b.first), wasm_f64x2_sub(a.second, b.second)}))
BB_BINARY(vd, vd_mul, vd, ((vd){wasm_f64x2_mul(a.first, b.first), wasm_f64x2_mul(a.second, b.second)}))
BB_UNARY(vd, vd_from_float, vf,
         ((vd){wasm_f64x2_promote_low_f32x4(a),
               wasm_f64x2_promote_low_f32x4(wasm_i64x2_shuffle(a, a, 1, 1))}))
BB_UNARY(vf, vf_from_double, vd,
         wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(a.first), wasm_f32x4_demote_f64x2_zero(a.second), 0,
                            2))
BB_UNARY(vi, vd_low_words, vd, wasm_i32x4_shuffle(a.first, a.second, 0, 2, 4, 6))
BB_UNARY(vi, vd_high_words, vd, wasm_i32x4_shuffle(a.first, a.second, 1, 3, 5, 7))

#endif
