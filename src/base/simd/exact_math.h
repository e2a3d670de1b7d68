/* Functions that libm would round differently from one platform to the next, built from the wrappers. */
#ifndef BB_BASE_SIMD_EXACT_MATH_H
#define BB_BASE_SIMD_EXACT_MATH_H

#include "base/simd/simd.h"

/* For a normal a > 0. With a = m * 2^e and m near 1, log2(m) is a series in (m - 1) / (m + 1). */
BB_INLINE vf vf_log2(vf a) {
    const vi exponent = vi_sar(vi_sub(vi_bits(a), vi_splat(0x3f3504f3u)), 23);
    const vf m = vf_bits(vi_sub(vi_bits(a), vi_shl(exponent, 23)));
    const vf s = vf_div(vf_offset(m, -1.0f), vf_offset(m, 1.0f)), s2 = vf_square(s);
    const vf series = vf_offset(vf_mul(s2, vf_offset(vf_scale(s2, 0.598977224f), 0.961470711f)), 2.88539129f);
    return vf_add(vf_from_int(exponent), vf_mul(s, series));
}

/* For |a| < 126. The polynomial's terms are paired to keep the dependency chain short. */
BB_INLINE vf vf_exp2(vf a) {
    const vf shifted = vf_offset(a, 0x1.8p23f);
    const vf f = vf_sub(a, vf_offset(shifted, -0x1.8p23f)), f2 = vf_square(f);
    const vf low = vf_offset(vf_scale(f, 0.693146978f), 1.0f);
    const vf middle = vf_offset(vf_scale(f, 0.0555073375f), 0.240222421f);
    const vf high = vf_offset(vf_scale(f, 0.00132647274f), 0.00967151297f);
    const vf fraction = vf_add(low, vf_mul(f2, vf_add(middle, vf_mul(f2, high))));
    return vf_bits(vi_add(vi_bits(fraction), vi_shl(vi_bits(shifted), 23)));
}

/* For a > 0, to within 0.001 degrees. */
BB_INLINE vf vf_atan_degrees(vf a) {
    const vf one = vf_splat(1.0f), t = vf_div(vf_min(a, one), vf_max(a, one)), t2 = vf_square(t);
    vf series = vf_offset(vf_scale(t2, 1.193763f), -4.877762f);
    series = vf_offset(vf_mul(series, t2), 10.321320f);
    series = vf_offset(vf_mul(series, t2), -18.924767f);
    const vf angle = vf_mul(t, vf_offset(vf_mul(series, t2), 57.288102f));
    return vf_select(vf_less(one, a), vf_sub(vf_splat(90.0f), angle), angle);
}

/* Rounds a share to zero long before a product of shares could become subnormal. */
BB_INLINE vf vf_flush(vf share) {
    return vf_select(vf_less(share, vf_splat(0x1p-30f)), vf_splat(0.0f), share);
}

/* 3t^2 - 2t^3 of t clamped to [0, 1]. */
BB_INLINE vf vf_smoothstep(vf t) {
    t = vf_clamp(t, 0.0f, 1.0f);
    return vf_min(vf_mul(vf_square(t), vf_sub(vf_splat(3.0f), vf_add(t, t))), vf_splat(1.0f));
}

/* IEEE binary16 in each lane's low half, ties to even, for |a| <= 65504. */
BB_INLINE vi vi_half(vf a) {
    const vi magnitude = vi_bits(vf_abs(a));
    /* Adding 0.5 aligns a tiny value's bits with those of a subnormal half, and rounds them. */
    const vi subnormal = vi_sub(vi_bits(vf_offset(vf_bits(magnitude), 0.5f)), vi_splat(0x3f000000u));
    const vi odd = vi_and(vi_shr(magnitude, 13), vi_splat(1));
    const vi normal = vi_shr(vi_add(vi_sub(magnitude, vi_splat((112u << 23) - 0xfffu)), odd), 13);
    const vi sign = vi_shr(vi_xor(vi_bits(a), magnitude), 16);
    return vi_or(sign, vi_select(vi_less(magnitude, vi_splat(113u << 23)), subnormal, normal));
}

#endif
