/* Choosing four materials for each triangle so that no seam shows.
 *
 * A triangle takes the strongest material of each corner and fills up by summed weight. A vertex keeps
 * only what all its triangles hold, so every triangle that touches it gives it the same mix. */
#ifndef BB_TERRAIN_MESH_PALETTE_H
#define BB_TERRAIN_MESH_PALETTE_H

#include "terrain/planes.h"

/* Four materials, sorted by layer and then by rank. A fill gives their indices. While palettes are chosen
 * they are held as orders instead: an owner's rank times four, plus the layer. */
typedef union bb_palette {
    uint16_t materials[BB_SLOT_COUNT];
    uint64_t bits;
} bb_palette;

/* What a plain fill gives a vertex. Each 16 bytes are moved together. */
typedef struct bb_mix {
    float weights[BB_SLOT_COUNT];
    bb_palette palette;
    uint16_t textures[BB_SLOT_COUNT];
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

enum { BB_ORDER_BITS = 14 };

/* The words of gathered records, a row each. */
typedef struct bb_record_rows {
    _Alignas(64) bb_block_row rows[BB_MAX_LANES];
} bb_record_rows;

/* Triangles whose corners differ. */
typedef struct bb_palette_batch {
    bb_record_rows corners[3];            /* Their mixes' weights and palettes. */
    uint32_t chosen[2][BB_BLOCK_LENGTH];  /* The two words of each palette. */
    uint32_t missing[3][BB_BLOCK_LENGTH]; /* A bit for each slot of the corner that is not chosen. */
} bb_palette_batch;

typedef struct bb_palette_kernels {
    /* The result does not depend on the order of a triangle's corners. */
    void (*choose)(bb_palette_batch *batch, uint32_t count);
    /* Gathers the first `bytes` of the records that `sources` names, and repeats the last to fill a vector.
     * It may read BB_MAX_LANES words from each. */
    void (*gather)(const void *records, size_t size, size_t bytes, const uint32_t *sources, uint32_t count,
                   bb_record_rows *out);
    /* Moves what each gathered mix keeps into the slots of `materials`. Their relative order stays, so every
     * copy of a vertex rounds to the same integers. A texture stays where the mix lacks its material. */
    void (*fit)(const bb_record_rows *mixes, uint32_t count, bb_block_row *weights, bb_block_row *textures,
                bb_block_row *materials);
} bb_palette_kernels;

BB_DECLARE_KERNELS(bb_palette_kernels);

#endif
