/* Meshes of block arrays. Ask for the bound, provide the memory, then build.
 *
 * Block (x, y, z) of a chunk fills the cube from (x, y, z) to (x + 1, y + 1, z + 1). A quad has a width
 * and a height, which run along z and y on a face that looks along x, along x and z on one that looks
 * along y, and along x and y on one that looks along z. Its corner c lies at the far end of the width
 * if c & 1, and at the far end of the height if c & 2. */
#ifndef BIOMEBLEND_BLOCK_MESH_H
#define BIOMEBLEND_BLOCK_MESH_H

#include <biomeblend/blocks.h>
#include <biomeblend/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A rectangle of faces of one block type. Bits that are not named are zero. */
typedef struct bb_quad {
    /* Six bits each, from bit 0: x, z and y of its lowest block, width - 1, and height - 1. */
    uint32_t place;
    /* Bits 0 to 15: the block id. Bits 16 to 23: two for each corner from corner 0, its occlusion from
     * 0 (open) to 3. Bits 24 to 26: BB_FACE_*. */
    uint32_t look;
} bb_quad;

#define BB_QUAD_X(quad) ((quad).place & 63u)
#define BB_QUAD_Y(quad) ((quad).place >> 12 & 63u)
#define BB_QUAD_Z(quad) ((quad).place >> 6 & 63u)
#define BB_QUAD_WIDTH(quad) (((quad).place >> 18 & 63u) + 1u)
#define BB_QUAD_HEIGHT(quad) (((quad).place >> 24 & 63u) + 1u)
#define BB_QUAD_BLOCK(quad) ((quad).look & 0xffffu)
#define BB_QUAD_OCCLUSION(quad, corner) ((quad).look >> (16 + 2 * (corner)) & 3u)
#define BB_QUAD_FACE(quad) ((quad).look >> 24 & 7u)

enum {
    BB_MESHER_GREEDY = 0, /* Merges faces of one type, and of equal occlusion, into rectangles. */
    BB_MESHER_NAIVE = 1   /* One quad for each face that shows. */
};

enum {
    /* For bb_block_mesh_buffers.flags, beside BB_MESH_REVERSE_WINDING: finds each corner's ambient
     * occlusion, which is otherwise 0. */
    BB_MESH_OCCLUSION = 2
};

/* Four vertices for each quad. */
typedef struct bb_block_streams {
    /* The number of elements that each stream has room for. */
    uint64_t capacity;
    /* x, y, z in blocks from the chunk's lowest corner; FLOAT, UINT8 or UINT16. */
    bb_stream positions;
    /* x, y, z; FLOAT, HALF, SNORM8 or SNORM16. */
    bb_stream normals;
    /* u to the right and v downwards, 0 to 64 repeats of the tile; FLOAT, UINT8 or UINT16. */
    bb_stream texture_coords;
    /* The face's texture layer; UINT8, UINT16 (the default), UINT32 or FLOAT. */
    bb_stream tiles;
    /* 0 (open) to 3; UINT8 (the default), UINT16, UINT32 or FLOAT. */
    bb_stream occlusion;
    /* UINT8, UINT16 (the default), UINT32 or FLOAT. */
    bb_stream block_ids;
    uint64_t reserved[16];
} bb_block_streams;

/* The host's memory for one build, none of which needs alignment. Quads, vertices and indices are each
 * optional, and a build with none of them only counts. */
typedef struct bb_block_mesh_buffers {
    bb_block_streams vertices;
    uint64_t quad_capacity;
    uint64_t index_capacity;
    uint64_t scratch_bytes;
    void *quads;   /* Of bb_quad. */
    void *indices; /* Six for each quad, anticlockwise from outside in right-handed axes. */
    void *scratch; /* Required. */
    void *reserved_pointer;
    uint32_t index_format; /* BB_FORMAT_UINT16, or BB_FORMAT_UINT32 (the default). */
    uint32_t mesher;       /* BB_MESHER_*. */
    uint32_t flags;        /* BB_MESH_* bits. */
    uint32_t reserved[9];
} bb_block_mesh_buffers;

typedef struct bb_block_mesh_size {
    uint64_t quad_count;
    uint64_t vertex_count;
    uint64_t index_count;
    uint64_t scratch_bytes;
    /* Quads come in order of BB_OPACITY_*, and within that of BB_FACE_*. These count each group. A
     * bound leaves them zero. */
    uint32_t group_quads[BB_OPACITY_COUNT][BB_FACE_COUNT];
    uint32_t reserved[10];
} bb_block_mesh_size;

/* The most that any chunk of the array's size needs until the next block is registered. Only `size` is
 * read. Ground needs a small part of this, so a smaller buffer that grows on demand saves memory.
 * Threads: shared. */
BB_API bb_result bb_bound_block_mesh(const bb_context *context, const bb_block_array *blocks,
                                     bb_block_mesh_size *bound, bb_error *error);

/* Meshes the faces of the chunk's own blocks. If quads, vertices or indices do not fit, the result is
 * BB_ERROR_TOO_SMALL, `size` still says what the mesh needs, and the buffers are left as they were.
 * An id that is not registered, in the border too, is BB_ERROR_NOT_FOUND. Allocates nothing.
 * Threads: shared. */
BB_API bb_result bb_build_block_mesh(const bb_context *context, const bb_block_array *blocks,
                                     const bb_block_mesh_buffers *out, bb_block_mesh_size *size,
                                     bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
