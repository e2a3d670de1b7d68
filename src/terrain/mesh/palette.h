/* Choosing four materials for each triangle so that no seam shows.
 *
 * A triangle takes the strongest material of each corner and fills up by summed weight. A vertex keeps
 * only what all its triangles hold, so every triangle that touches it gives it the same mix. */
#ifndef BB_TERRAIN_MESH_PALETTE_H
#define BB_TERRAIN_MESH_PALETTE_H

#include "terrain/planes.h"

/* Four materials, sorted by layer and then by rank. Each is held as its order: its owner's rank times four,
 * plus its layer. */
typedef union bb_palette {
    uint16_t materials[BB_SLOT_COUNT];
    uint64_t bits;
} bb_palette;

/* What a plain fill gives a vertex. Each 16 bytes of these records are moved together. */
typedef struct bb_mix {
    float weights[BB_SLOT_COUNT];
    bb_palette palette;
    uint16_t textures[BB_SLOT_COUNT];
} bb_mix;

/* One output vertex. The first ones are the input's own. */
typedef struct bb_vertex_copy {
    bb_palette palette; /* BB_NO_PALETTE until a triangle uses it. */
    uint32_t source;
    uint32_t next; /* The next copy of the same source, or 0. */
} bb_vertex_copy;

#define BB_NO_PALETTE UINT64_MAX

enum { BB_ORDER_BITS = 14 };

/* Indices of records, padded with valid ones to whole vectors. */
typedef uint32_t bb_index_row[BB_BLOCK_LENGTH];

/* Triangles whose corners differ. */
typedef struct bb_palette_batch {
    bb_index_row corners[3];
    uint32_t chosen[2][BB_BLOCK_LENGTH];  /* The two words of each palette. */
    uint32_t missing[3][BB_BLOCK_LENGTH]; /* A bit for each slot of the corner that is not chosen. */
} bb_palette_batch;

/* Output vertices. */
typedef struct bb_copy_batch {
    bb_index_row copies, sources;
    uint32_t dropped[BB_BLOCK_LENGTH]; /* A bit for each slot of the source that some triangle lacks. */
    const bb_vertex_copy *all_copies;
    const bb_mix *mixes;
    const uint32_t
        *keys; /* For each order, the bb_slot_key of its material and that material's own texture. */
} bb_copy_batch;

typedef struct bb_palette_kernels {
    /* For each of a cell's two triangles, a bit for each of up to 32 cells in a row where it has one palette
     * at all corners. */
    void (*compare_cells)(const bb_mix *mixes, uint32_t first_vertex, uint32_t pitch, uint32_t count,
                          uint64_t plain[2]);
    /* The result does not depend on the order of a triangle's corners. */
    void (*choose)(const bb_mix *mixes, bb_palette_batch *batch, uint32_t count);
    /* Gathers four words of each of some records, a row each. */
    void (*gather)(const void *records, size_t size, const bb_index_row indices, uint32_t count,
                   float *const rows[4]);
    /* Moves what each source keeps into the slots of its copy's palette. Their relative order stays, so every
     * copy of a vertex rounds to the same integers. The outputs are four rows each, and the last two may be
     * NULL. */
    void (*fit)(const bb_copy_batch *batch, uint32_t count, bb_block_row *weights, bb_block_row *textures,
                bb_block_row *materials);
} bb_palette_kernels;

BB_DECLARE_KERNELS(bb_palette_kernels);

#endif
