/* Chunks for the meshers to work on, and stb_voxel_render as their baseline. */
#ifndef BB_BENCH_BLOCK_SHAPES_H
#define BB_BENCH_BLOCK_SHAPES_H

#include <stddef.h>
#include <stdint.h>

typedef enum block_shape {
    SHAPE_TERRAIN, /* Four octaves; grass over three of dirt over stone. */
    SHAPE_CAVES,   /* Two octaves of 3D noise. */
    SHAPE_SPHERE,
    SHAPE_CHECKERBOARD,
    SHAPE_RANDOM, /* Half air, and half any of three types. */
    SHAPE_COAST,  /* Terrain under water to half its height, with leaves over it. */
    SHAPE_SOLID
} block_shape;

/* Fills `side` blocks a side, border included, with x running fastest, then z, then y. */
void make_block_shape(block_shape shape, uint32_t seed, uint32_t side, uint8_t *ids);

/* Meshes such a chunk, with ambient occlusion if `lighting` is given. Returns the number of quads. */
int stb_mesh_blocks(uint8_t *ids, uint8_t *lighting, uint32_t side, void *out, size_t out_bytes);

#endif
