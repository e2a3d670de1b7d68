/* Choosing four materials for each triangle so that no seam shows.
 *
 * A triangle takes the strongest material of each corner and fills up by summed weight. A vertex keeps
 * only what all its triangles hold, so every triangle that touches it gives it the same mix. */
#ifndef BB_TERRAIN_MESH_PALETTE_H
#define BB_TERRAIN_MESH_PALETTE_H

#include "terrain/planes.h"

/* Four material indices, ordered by layer and then by rank. */
typedef union bb_palette {
    uint16_t materials[BB_SLOT_COUNT];
    uint64_t bits;
} bb_palette;

/* What a plain fill gives a vertex. Each 16 bytes are moved together. */
typedef struct bb_mix {
    float weights[BB_SLOT_COUNT];
    uint16_t textures[BB_SLOT_COUNT];
    bb_palette palette;
    float tint[3];
    uint32_t dropped; /* A bit for each slot that some triangle lacks. */
} bb_mix;

/* One output vertex. The first ones are the input's own. */
typedef struct bb_vertex_copy {
    bb_palette palette; /* BB_NO_PALETTE until a triangle uses it. */
    uint32_t source;
    uint32_t next; /* The next copy of the same source, or 0. */
} bb_vertex_copy;

#define BB_NO_PALETTE UINT64_MAX

enum { BB_PALETTE_BATCH = 64, BB_ORDER_BITS = 14 };

/* Triangles whose corners differ, in rows that kernels read. A material's order is its owner's rank
 * times four, plus its layer. */
typedef struct bb_palette_batch {
    _Alignas(64) float weights[3][BB_SLOT_COUNT][BB_PALETTE_BATCH];
    uint32_t orders[3][BB_SLOT_COUNT][BB_PALETTE_BATCH];
    uint32_t chosen[BB_SLOT_COUNT][BB_PALETTE_BATCH]; /* Orders, as a palette has them. */
    uint32_t missing[3][BB_PALETTE_BATCH]; /* A bit for each slot of the corner that is not chosen. */
} bb_palette_batch;

typedef struct bb_palette_kernels {
    /* The result does not depend on the order of a triangle's corners. */
    void (*choose)(bb_palette_batch *batch, uint32_t count);
    /* Gives each word of the copies' source records a row. It may read BB_MAX_LANES words from each. */
    void (*gather)(const void *records, size_t size, const bb_vertex_copy *copies, uint32_t count,
                   bb_block_row *rows);
    /* Moves what each gathered mix keeps into the slots of `materials`. Their relative order stays, so every
     * copy of a vertex rounds to the same integers. A texture stays where the mix lacks its material. */
    void (*fit)(bb_block_row *mixes, uint32_t count, bb_block_row *weights, bb_block_row *textures,
                bb_block_row *materials);
} bb_palette_kernels;

BB_DECLARE_KERNELS(bb_palette_kernels);

#endif
