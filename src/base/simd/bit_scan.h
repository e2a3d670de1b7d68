/* Bit scans and prefetches, which compilers spell differently. */
#ifndef BB_BASE_SIMD_BIT_SCAN_H
#define BB_BASE_SIMD_BIT_SCAN_H

#include "base/compiler.h"

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
/* In halves, which 32-bit targets have too. */
BB_INLINE uint32_t trailing_zeros(uint64_t a) {
    unsigned long bit;
    if (_BitScanForward(&bit, (uint32_t)a)) return bit;
    _BitScanForward(&bit, (uint32_t)(a >> 32));
    return bit + 32;
}
BB_INLINE uint32_t leading_zeros(uint64_t a) {
    unsigned long bit;
    if (_BitScanReverse(&bit, (uint32_t)(a >> 32))) return 31 - bit;
    _BitScanReverse(&bit, (uint32_t)a);
    return 63 - bit;
}
BB_INLINE void prefetch(const void *at) { (void)at; }
#else
BB_INLINE void prefetch(const void *at) { __builtin_prefetch(at); }
/* Neither takes zero. */
BB_INLINE uint32_t trailing_zeros(uint64_t a) { return (uint32_t)__builtin_ctzll(a); }
BB_INLINE uint32_t leading_zeros(uint64_t a) { return (uint32_t)__builtin_clzll(a); }
#endif

#endif
