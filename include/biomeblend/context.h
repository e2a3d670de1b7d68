/* The context: a seed, the registries, and the terrain that is active. */
#ifndef BIOMEBLEND_CONTEXT_H
#define BIOMEBLEND_CONTEXT_H

#include <biomeblend/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bb_context bb_context;

typedef struct bb_context_desc {
    uint64_t seed;          /* Any value. Every bit matters. */
    bb_allocator allocator; /* Default: malloc and free. */
    uint32_t max_isa;       /* BB_ISA_*: the widest vectors to use. Default: the best that the CPU has. */
    uint32_t reserved[15];
} bb_context_desc;

/* Makes a context with empty registries. A NULL `desc` is all defaults. Threads: any. */
BB_API bb_result bb_context_create(const bb_context_desc *desc, bb_context **context, bb_error *error);

/* Makes an independent context in the same state, in constant time. Hand one to worker threads, and
 * they carry on undisturbed while the original is edited or destroyed. Threads: shared. */
BB_API bb_result bb_context_clone(const bb_context *context, bb_context **clone, bb_error *error);

/* Edits `draft`, a clone that it must not keep or destroy. */
typedef bb_result bb_edit_callback(void *user, bb_context *draft, bb_error *error);

/* Makes several edits as one: the context takes them all if `edit` returns BB_OK, and otherwise none.
 * Threads: exclusive. */
BB_API bb_result bb_edit_together(bb_context *context, bb_edit_callback *edit, void *user, bb_error *error);

/* Accepts NULL. Threads: exclusive. */
BB_API void bb_context_destroy(bb_context *context);

/* The seed that the context was made with, or 0 for NULL. Threads: shared. */
BB_API uint64_t bb_get_seed(const bb_context *context);

/* The BB_ISA_* value in use, or 0 for NULL. Threads: shared. */
BB_API uint32_t bb_get_isa(const bb_context *context);

/* A number that grows with every edit that can change what a fill gives. A chunk that was built at
 * another revision is stale. A clone starts at its original's. 0 for NULL. Threads: shared. */
BB_API uint64_t bb_get_revision(const bb_context *context);

#ifdef __cplusplus
}
#endif

#endif
