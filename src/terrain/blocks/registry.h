/* A context's block types and columns. Clones share it until one of them registers something. */
#ifndef BB_TERRAIN_BLOCKS_REGISTRY_H
#define BB_TERRAIN_BLOCKS_REGISTRY_H

#include "base/memory.h"
#include "voxel/blocks.h"

/* A definition and its string. It never changes, so copies of a registry share it. */
typedef struct bb_block_entry {
    bb_refcount references;
    union {
        bb_block_def block;
        bb_column_def column;
    } def;
    uint64_t text_hash;
    char text[];
} bb_block_entry;

typedef struct bb_block_registry {
    bb_refcount references;
    bb_block_table table;
    bb_block_look *looks;   /* What `table` points to. */
    bb_block_entry **types; /* By id, up to table.last_id. NULL where none is registered. */
    bb_block_entry **columns;
    size_t look_capacity, type_capacity, column_capacity;
    uint32_t column_count;
} bb_block_registry;

/* Each of these takes NULL as an empty registry. */
void bb_release_block_registry(const bb_allocator *allocator, bb_block_registry *registry);
const bb_block_table *bb_block_table_of(const bb_block_registry *registry);
const bb_column_def *bb_find_column(const bb_block_registry *registry, const char *texture_id);

extern const bb_block_def bb_builtin_blocks[];
extern const uint32_t bb_builtin_block_count;
extern const bb_column_def bb_builtin_columns[];
extern const uint32_t bb_builtin_column_count;
extern const bb_column_def bb_default_column;

#endif
