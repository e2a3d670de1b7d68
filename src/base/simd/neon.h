/* The wrappers for 64-bit Arm. */
#ifndef BB_BASE_SIMD_NEON_H
#define BB_BASE_SIMD_NEON_H

#include <arm_neon.h>

#define LANES 4u
#define VECTOR_REGISTERS 32
#define BB_KERNELS_NAME(type) type##_neon

typedef float32x4_t vf;
typedef uint32x4_t vi;
typedef uint32x4_t vm;
typedef struct vd {
    float64x2_t first, second;
} vd;

BB_UNARY(vf, vf_load, const float *, vld1q_f32(a))
BB_UNARY(vi, vi_load, const void *, vreinterpretq_u32_u8(vld1q_u8(a)))
BB_UNARY(vd, vd_load, const double *, ((vd){vld1q_f64(a), vld1q_f64(a + 2)}))
BB_INLINE void vf_store(float *to, vf a) { vst1q_f32(to, a); }
BB_INLINE void vi_store(void *to, vi a) { vst1q_u8(to, vreinterpretq_u8_u32(a)); }

BB_BINARY(vi, zip_low, vi, vzip1q_u32(a, b))
BB_BINARY(vi, zip_high, vi, vzip2q_u32(a, b))

BB_UNARY(vf, vf_splat, float, vdupq_n_f32(a))
BB_UNARY(vi, vi_splat, uint32_t, vdupq_n_u32(a))
BB_UNARY(vd, vd_splat, double, ((vd){vdupq_n_f64(a), vdupq_n_f64(a)}))
BB_UNARY(vi, vi_bits, vf, vreinterpretq_u32_f32(a))
BB_UNARY(vf, vf_bits, vi, vreinterpretq_f32_u32(a))

BB_BINARY(vf, vf_add, vf, vaddq_f32(a, b))
BB_BINARY(vf, vf_sub, vf, vsubq_f32(a, b))
BB_BINARY(vf, vf_mul, vf, vmulq_f32(a, b))
BB_BINARY(vf, vf_div, vf, vdivq_f32(a, b))
BB_UNARY(vf, vf_sqrt, vf, vsqrtq_f32(a))
BB_BINARY(vf, vf_min, vf, vminq_f32(a, b))
BB_BINARY(vf, vf_max, vf, vmaxq_f32(a, b))

BB_BINARY(vi, vi_add, vi, vaddq_u32(a, b))
BB_BINARY(vi, vi_sub, vi, vsubq_u32(a, b))
BB_BINARY(vi, vi_mul, vi, vmulq_u32(a, b))
BB_BINARY(vi, vi_and, vi, vandq_u32(a, b))
BB_BINARY(vi, vi_or, vi, vorrq_u32(a, b))
BB_BINARY(vi, vi_xor, vi, veorq_u32(a, b))
BB_SHIFT(vi_shl, vshlq_u32(a, vdupq_n_s32(bits)))
BB_SHIFT(vi_shr, vshlq_u32(a, vdupq_n_s32(-bits)))
BB_SHIFT(vi_sar, vreinterpretq_u32_s32(vshlq_s32(vreinterpretq_s32_u32(a), vdupq_n_s32(-bits))))
BB_UNARY(vf, vf_from_int, vi, vcvtq_f32_s32(vreinterpretq_s32_u32(a)))

BB_BINARY(vm, vf_less, vf, vcltq_f32(a, b))
BB_BINARY(vm, vi_less, vi, vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)))
BB_BINARY(vm, vi_equal, vi, vceqq_u32(a, b))
BB_BINARY(vm, vm_or, vm, vorrq_u32(a, b))
BB_INLINE uint32_t vm_lanes(vm a) {
    static const uint32_t lane_bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(a, vld1q_u32(lane_bits)));
}
BB_INLINE vf vf_select(vm mask, vf a, vf b) { return vbslq_f32(mask, a, b); }
BB_INLINE vf vf_keep(vm mask, vf a) { return vf_bits(vandq_u32(mask, vi_bits(a))); }

BB_BINARY(vd, vd_add, vd, ((vd){vaddq_f64(a.first, b.first), vaddq_f64(a.second, b.second)}))
BB_BINARY(vd, vd_sub, vd, ((vd){vsubq_f64(a.first, b.first), vsubq_f64(a.second, b.second)}))
BB_BINARY(vd, vd_mul, vd, ((vd){vmulq_f64(a.first, b.first), vmulq_f64(a.second, b.second)}))
BB_UNARY(vd, vd_from_float, vf, ((vd){vcvt_f64_f32(vget_low_f32(a)), vcvt_high_f64_f32(a)}))
BB_UNARY(vf, vf_from_double, vd, vcvt_high_f32_f64(vcvt_f32_f64(a.first), a.second))
BB_UNARY(vi, vd_low_words, vd, vuzp1q_u32(vreinterpretq_u32_f64(a.first), vreinterpretq_u32_f64(a.second)))
BB_UNARY(vi, vd_high_words, vd, vuzp2q_u32(vreinterpretq_u32_f64(a.first), vreinterpretq_u32_f64(a.second)))

#endif
