/* Golden hashes: the generator's output, which must be the same bits on every platform and in every
 * release. This program needs only libc, so that it also runs where cmocka does not. */
#ifndef BB_GOLDEN_H
#define BB_GOLDEN_H

#include <biomeblend/biomeblend.h>

/* Each case adds its output to the hash. */
typedef struct golden_case {
    const char *name;
    uint64_t expected;
    void (*run)(uint32_t max_isa, uint64_t *hash);
} golden_case;

void golden_add(uint64_t *hash, const void *bytes, size_t size);

/* Pass it to calls inside golden_check, which exits with the message unless the result is BB_OK. */
extern bb_error golden_error;
void golden_check(bb_result result);

/* A context with the built-in biomes, and grassland loaded. */
bb_context *golden_context(uint64_t seed, uint32_t max_isa);

/* Adds every stream of a fill. */
void golden_add_fill(uint64_t *hash, const bb_context *context, const bb_grid *grid);

/* Adds a chunk's mesh. */
void golden_add_mesh(uint64_t *hash, const bb_context *context, const bb_chunk *chunk);

/* Each list ends with a case that has no name. */
extern const golden_case golden_blocks[];
extern const golden_case golden_fills[];
extern const golden_case golden_water[];
extern const golden_case golden_worlds[];

#endif
