#ifdef __linux__
#undef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise. */
#include <sys/mman.h>
#endif

#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static void *default_allocate(void *user, size_t size) {
    (void)user;
    char *memory = malloc(size);
#ifdef MADV_HUGEPAGE
    /* Faulting a large grid in 4 KB at a time can take as long as computing it. */
    const size_t huge = (size_t)2 << 20, lead = (0 - (uintptr_t)memory) % huge;
    if (memory && size >= 4 * huge) (void)madvise(memory + lead, (size - lead) / huge * huge, MADV_HUGEPAGE);
#endif
    return memory;
}

static void default_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

bb_result bb_resolve_allocator(const bb_allocator *given, bb_allocator *resolved, bb_error *error) {
    *resolved = (bb_allocator){.allocate = default_allocate, .release = default_release};
    if (!given) return BB_OK;
    BB_TRY(BB_CHECK_RESERVED(given, "allocator", error));
    if (!given->allocate != !given->release)
        return BB_FAIL(error, BB_ERROR_INVALID, "allocator needs both allocate and release, or neither");
    if (given->allocate) *resolved = *given;
    return BB_OK;
}

void *bb_allocate(const bb_allocator *allocator, size_t count, size_t item_size) {
    if (item_size > 0 && count > (size_t)PTRDIFF_MAX / item_size) return NULL;
    return allocator->allocate(allocator->user, BB_MAX(count * item_size, 1));
}

void *bb_duplicate(const bb_allocator *allocator, const void *items, size_t count, size_t capacity,
                   size_t item_size) {
    void *copy = bb_allocate(allocator, capacity, item_size);
    if (copy && items) memcpy(copy, items, count * item_size);
    return copy;
}

void bb_release(const bb_allocator *allocator, void *memory) {
    if (memory) allocator->release(allocator->user, memory);
}

void *bb_grow(const bb_allocator *allocator, void *items, size_t count, size_t *capacity, size_t needed,
              size_t item_size) {
    if (items && needed <= *capacity) return items;
    const size_t larger = BB_MAX(needed, *capacity * 2);
    void *moved = bb_duplicate(allocator, items, count, larger, item_size);
    if (!moved) return NULL;
    bb_release(allocator, items);
    *capacity = larger;
    return moved;
}
