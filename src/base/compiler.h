/* The few things that compilers spell differently. */
#ifndef BB_BASE_COMPILER_H
#define BB_BASE_COMPILER_H

#if defined(_MSC_VER) && !defined(__clang__)
#define BB_INLINE static __forceinline
#define BB_NOINLINE __declspec(noinline)
#define BB_PRINTF(format_index, first_index)
#define BB_UNROLL
#else
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BB_SANITIZED
#endif
#endif
#if defined(__OPTIMIZE__) && !defined(BB_SANITIZED)
#define BB_INLINE static inline __attribute__((always_inline))
#else
/* Forced inlining without optimisation, or under ASan, gives every temporary its own stack slot. */
#define BB_INLINE static inline
#endif
#define BB_NOINLINE __attribute__((noinline))
#define BB_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
/* For short loops over arrays of vectors, which must unroll for those to stay in registers. */
#define BB_UNROLL _Pragma("GCC unroll 16")
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "libbiomeblend packs its output for little-endian machines"
#endif

#define BB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define BB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define BB_ROUND_UP(value, unit) (((value) + (unit)-1) / (unit) * (unit))

#endif
