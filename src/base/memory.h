/* Allocation through the host's allocator, and counts of owners for state that clones share. */
#ifndef BB_BASE_MEMORY_H
#define BB_BASE_MEMORY_H

#include <biomeblend/base.h>
#include <stdbool.h>

/* Checks a host's allocator (NULL counts as all zero), and fills in the default. */
bb_result bb_resolve_allocator(const bb_allocator *given, bb_allocator *resolved, bb_error *error);

/* Room for `count` items, not cleared. NULL if memory runs out or the size overflows. */
void *bb_allocate(const bb_allocator *allocator, size_t count, size_t item_size);

/* A new copy of `count` items, with room for `capacity`. */
void *bb_duplicate(const bb_allocator *allocator, const void *items, size_t count, size_t capacity,
                   size_t item_size);

/* Accepts NULL. `allocator` may lie inside `memory`. */
void bb_release(const bb_allocator *allocator, void *memory);

/* Gives an array of `count` items room for `needed`, at least doubling it when it must move. Returns
 * the array, or NULL with the old one intact. */
void *bb_grow(const bb_allocator *allocator, void *items, size_t count, size_t *capacity, size_t needed,
              size_t item_size);

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
typedef volatile long bb_refcount;
static inline void bb_ref_init(bb_refcount *count) { *count = 1; }
static inline long bb_ref_add(bb_refcount *count, long change) {
    return _InterlockedExchangeAdd(count, change);
}
#else
#include <stdatomic.h>
typedef atomic_long bb_refcount;
static inline void bb_ref_init(bb_refcount *count) { atomic_init(count, 1); }
static inline long bb_ref_add(bb_refcount *count, long change) {
    return atomic_fetch_add_explicit(count, change, memory_order_acq_rel);
}
#endif

static inline void bb_ref_retain(bb_refcount *count) { bb_ref_add(count, 1); }
/* True for the last owner, who frees the object. */
static inline bool bb_ref_drop(bb_refcount *count) { return bb_ref_add(count, -1) == 1; }
/* True if the caller is the only owner, and so may change the object in place. */
static inline bool bb_ref_is_sole(bb_refcount *count) { return bb_ref_add(count, 0) == 1; }

#endif
