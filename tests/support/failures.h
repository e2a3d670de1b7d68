/* Making calls fail in every way that they can, and seeing that nothing changed. */
#ifndef BB_TEST_FAILURES_H
#define BB_TEST_FAILURES_H

#include "support/support.h"

/* Runs `attempt`, which must release what it makes, failing each of its allocations in turn. */
typedef bb_result test_attempt(const bb_allocator *allocator, const void *input);
void fail_each_allocation(test_attempt *attempt, const void *input);

/* A change to an object that allocates from `heap`. */
typedef struct test_change {
    test_heap *heap;
    bb_result (*make)(void *object, const void *input);
    uint64_t (*digest)(const void *object); /* Of all that shows of the object. */
    void *object;
    const void *input;
} test_change;

/* Makes the change, after failing each of its allocations in turn without an effect. Gives their number. */
long fail_each_allocation_of_change(const test_change *change);

/* An empty context. */
bb_context *test_context_on(test_heap *heap);

/* The same for a context: once while a clone shares its state, and once while none does. */
void fail_each_allocation_of_edit(bb_context *context, test_heap *heap,
                                  bb_result (*edit)(void *context, const void *input), const void *input);

/* Reads a file from memory into test_error, and releases what it makes. */
typedef bb_result test_loader(const void *bytes, size_t size);

/* Loads from a block of exactly this size, so that a sanitizer sees any read past it. */
bb_result load_exactly(test_loader *load, const void *bytes, size_t size);

/* Every length below `size` is BB_ERROR_FORMAT, with `words` in the message. */
void refuse_each_truncation(test_loader *load, const void *bytes, size_t size, const char *words);

uint64_t digest_of_bytes(uint64_t digest, const void *bytes, size_t size);

/* A hash of every field of a BB_STRUCT_* value, through its pointers. */
uint64_t digest_of_struct(uint64_t digest, uint32_t structure, const void *value);

/* A hash of all that a context's getters give, and of the ground around the origin. */
uint64_t digest_of_context(const bb_context *context);

#endif
