/* The active terrain as blocks: columns of surface, soil and stone, with water and caves. */
#ifndef BIOMEBLEND_BLOCK_FILL_H
#define BIOMEBLEND_BLOCK_FILL_H

#include <biomeblend/blocks.h>
#include <biomeblend/samples.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Tunnels, which run where two 3D noises are both near zero, and widen into caverns where a third is
 * high. All zero means no caves; otherwise start from bb_cave_defaults. */
typedef struct bb_cave_def {
    float frequency;  /* Of the bends, in cycles a world unit, 1e-5 to 10. Default 0.0125. */
    float flattening; /* The frequency along y over that along x and z, 0.1 to 10. Default 1.5. */
    float width;      /* A tunnel's radius in standard deviations of the noise, 0 to 4. 0.25 hollows 3%. */
    float caverns;    /* Added to `width` for each deviation that the third noise has over 1, 0 to 10. */
    float roof;       /* World units under the surface that stay solid, 0 to 1e6. 0 lets caves open. */
    uint32_t reserved[11];
} bb_cave_def;

/* Does nothing for NULL. Threads: any. */
BB_API void bb_cave_defaults(bb_cave_def *caves);

/* Where a block array lies. Its block (x, y, z) is the world's block first + (x, y, z), whose lowest
 * corner lies at that times block_size. A column takes the ground at its lowest corner, rounded to whole
 * blocks. Arrays that share a block give it the same id. */
typedef struct bb_block_chunk {
    int64_t first[3];  /* In blocks. The array must lie within BB_MAX_COORDINATE world units. */
    double block_size; /* World units, 0.001 to 1e6. Default 1. */
    const char *zone;  /* As in bb_grid. */
    void *reserved_pointer;
    bb_cave_def caves;
    uint32_t water; /* The block id of seas, lakes and rivers. Default BB_BLOCK_WATER. */
    uint32_t reserved[15];
} bb_block_chunk;

/* The host's memory for one fill, besides the ids. None of it needs alignment. */
typedef struct bb_block_fill_buffers {
    uint64_t tint_capacity; /* The elements that `tints` has room for. */
    uint64_t scratch_bytes;
    /* Optional: linear r, g, b for column (x, z), without the border, as element z * size[0] + x; FLOAT,
     * HALF, UNORM8 or UNORM16. It blends the tints of the materials that have the column's surface block. */
    bb_stream tints;
    void *scratch; /* Required. */
    void *reserved_pointers[2];
    uint64_t reserved[16];
} bb_block_fill_buffers;

/* The same for every array of the same columns, whatever its y. Heights are in blocks. */
typedef struct bb_block_fill_info {
    int64_t lowest_surface;  /* Below this, caves aside, every column is ground, those of the border too. */
    int64_t highest_surface; /* From this up, every column is air. */
    uint64_t reserved[6];
} bb_block_fill_info;

/* The scratch bytes for filling any array of this size. Only `size` is read. Threads: shared. */
BB_API bb_result bb_bound_block_fill(const bb_context *context, const bb_block_array *blocks,
                                     uint64_t *scratch_bytes, bb_error *error);

/* Writes every id of the array, border included. The blocks that the ground needs must be registered.
 * `info` may be NULL. Allocates nothing. Threads: shared. */
BB_API bb_result bb_fill_blocks(const bb_context *context, const bb_block_chunk *chunk,
                                const bb_block_array *blocks, const bb_block_fill_buffers *out,
                                bb_block_fill_info *info, bb_error *error);

/* Writes a byte for each vertex: 1 where a cave reaches up to its roof, or to the surface without one,
 * and 0 elsewhere. That is the mask that turns basins into drains. `block_size` is as in bb_block_chunk,
 * and `mask` has room for `capacity` bytes. Allocates nothing. Threads: shared. */
BB_API bb_result bb_fill_cave_mask(const bb_context *context, const bb_cave_def *caves, double block_size,
                                   const bb_grid *grid, uint8_t *mask, uint64_t capacity, bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
