/* Results, errors, the allocator and versions.
 *
 * These rules hold for every header:
 * - Start a struct from zero. Zero is literal where zero is a valid value and selects the default
 *   elsewhere. Members named `reserved...` must stay zero.
 * - Input is copied. A string that a getter returns stays valid until the context's next edit, and
 *   may be passed to that edit.
 * - `error` may be NULL. A failed call changes nothing but `*error`.
 * - "Threads: shared" calls may run at the same time on one object. A "Threads: exclusive" call must
 *   be the only one running on its object; clones of the object are not affected. "Threads: any"
 *   calls touch nothing but their arguments.
 * - The y axis points up, and lengths are in the host's world units. */
#ifndef BIOMEBLEND_BASE_H
#define BIOMEBLEND_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(BB_BUILDING_SHARED)
#define BB_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(BB_BUILDING_SHARED)
#define BB_API __attribute__((visibility("default")))
#else
#define BB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define BB_VERSION_MAJOR 0
#define BB_VERSION_MINOR 2
#define BB_VERSION_PATCH 0

/* One of BB_OK and BB_ERROR_*. */
typedef int32_t bb_result;
enum {
    BB_OK = 0,
    BB_ERROR_INVALID = 1,   /* An argument is null, out of range or inconsistent. */
    BB_ERROR_NOT_FOUND = 2, /* An id or index names nothing, or no biome is active. */
    BB_ERROR_TOO_SMALL = 3, /* A buffer or a format cannot hold the output. */
    BB_ERROR_LIMIT = 4,     /* A documented limit would be passed. */
    BB_ERROR_NO_MEMORY = 5, /* The allocator returned NULL. */
    BB_ERROR_FILE = 6,      /* A file cannot be read or written. */
    BB_ERROR_FORMAT = 7,    /* Data is malformed, or of a version that is not known. */
    BB_ERROR_GRAPHICS = 8,  /* The graphics driver refused something. */
    BB_ERROR_CANCELLED = 9  /* A progress callback asked to stop. */
};

/* Why a call failed. It needs no initialising, and a successful call leaves it alone. */
typedef struct bb_error {
    bb_result code;
    char message[508]; /* UTF-8, terminated. Names the field and what it may hold. */
    uint32_t reserved[8];
} bb_error;

/* Where memory comes from. All zero selects malloc and free. The functions are called on whichever
 * thread edits or destroys an object, so they must be thread-safe if clones are used on several. */
typedef struct bb_allocator {
    void *(*allocate)(void *user, size_t size); /* Aligned as malloc's result is. NULL on failure. */
    void (*release)(void *user, void *memory);  /* Never given NULL. */
    void *user;
    void *reserved[3];
} bb_allocator;

/* Hears how much of a long call is done, from 0 to 1. Any result but 0 ends the call with
 * BB_ERROR_CANCELLED. */
typedef int32_t bb_progress_callback(void *user, double done);

/* Instruction sets. All give the same bits. As a cap, SSE2, NEON and WASM_SIMD each mean "the
 * 128-bit set of this CPU", so one setting works on every platform. */
enum {
    BB_ISA_BEST = 0,
    BB_ISA_SCALAR = 1,
    BB_ISA_SSE2 = 2,
    BB_ISA_AVX2 = 3,
    BB_ISA_AVX512 = 4,
    BB_ISA_NEON = 5,
    BB_ISA_WASM_SIMD = 6
};

/* The linked library's version, as major * 10000 + minor * 100 + patch. Threads: any. */
BB_API uint32_t bb_version(void);

/* The version of the terrain generator. While it stays the same, a seed and a definition give the
 * same bits; save it beside the seed. Threads: any. */
BB_API uint32_t bb_generator_version(void);

/* The lower-case name of a BB_ISA_* value, such as "avx2", or NULL for any other. Threads: any. */
BB_API const char *bb_isa_name(uint32_t isa);

#ifdef __cplusplus
}
#endif

#endif
