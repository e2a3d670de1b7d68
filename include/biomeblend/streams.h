/* Strided views of the host's vertex buffers, for fills and meshes to write into. */
#ifndef BIOMEBLEND_STREAMS_H
#define BIOMEBLEND_STREAMS_H

#include <biomeblend/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How each component of an element is stored. */
enum {
    BB_FORMAT_DEFAULT = 0, /* FLOAT, or UINT8 for texture and material indices. */
    BB_FORMAT_FLOAT = 1,
    BB_FORMAT_HALF = 2,    /* IEEE binary16, rounded to nearest. */
    BB_FORMAT_UNORM8 = 3,  /* 0 to 1 as 0 to 255. */
    BB_FORMAT_UNORM16 = 4, /* 0 to 1 as 0 to 65535. */
    BB_FORMAT_SNORM8 = 5,  /* -1 to 1 as -127 to 127. */
    BB_FORMAT_SNORM16 = 6, /* -1 to 1 as -32767 to 32767. */
    BB_FORMAT_UINT8 = 7,
    BB_FORMAT_UINT16 = 8,
    BB_FORMAT_UINT32 = 9
};

/* One attribute of a vertex buffer. It needs no alignment, and no byte between or after its elements
 * is touched. Streams must not overlap each other. */
typedef struct bb_stream {
    void *data;      /* The first element. NULL leaves the stream out, and saves the work for it. */
    uint32_t stride; /* Bytes from one element to the next. Default: the size of an element. */
    uint32_t format; /* BB_FORMAT_*. */
    uint32_t reserved[2];
} bb_stream;

/* A value that its stream's format cannot hold is an error, never a clamp. */
typedef struct bb_streams {
    /* The number of elements that each stream has room for. */
    uint64_t capacity;
    /* x, y, z; FLOAT or HALF. x and z are relative to a grid's first vertex or to the points' origin,
     * and y is the height. It may be the very buffer that the points are read from. */
    bb_stream positions;
    /* y; FLOAT, HALF, or UNORM8 or UNORM16 from `lowest_height` to `highest_height`. */
    bb_stream heights;
    /* x, y, z of unit length; FLOAT, HALF, SNORM8 or SNORM16. */
    bb_stream normals;
    /* Four slots' weights; FLOAT, HALF, UNORM8 or UNORM16. They sum to 1, exactly so as integers.
     * Slot i is layer i wherever one biome has the ground to itself. */
    bb_stream weights;
    /* Four slots' textures, with variants chosen; UINT8, UINT16, UINT32 or FLOAT. */
    bb_stream texture_indices;
    /* Four slots' materials, as bb_get_material takes them; UINT8, UINT16, UINT32 or FLOAT. */
    bb_stream material_indices;
    /* Linear r, g, b: the weighted sum of the materials' tints; FLOAT, HALF, UNORM8 or UNORM16. */
    bb_stream tints;
    /* A grid vertex's i and j, a compact stand-in for x and z; UINT8, UINT16 (the default) or UINT32. */
    bb_stream grid_coords;
    /* World units of water above the ground, 0 on dry land; FLOAT or HALF. */
    bb_stream water_depths;

    /* The rest is for fills, not for meshes. */

    /* The four biomes of greatest share, strongest first, each as its owner_index in the material table;
     * UINT8, UINT16, UINT32 or FLOAT. Slots without a share repeat the first. */
    bb_stream biome_indices;
    /* Their shares; FLOAT, HALF, UNORM8 or UNORM16. They sum to 1, exactly so as integers. */
    bb_stream biome_shares;
    /* `palette_count` weights, one for each material of `palette`, not limited to the strongest four;
     * FLOAT, HALF, UNORM8 or UNORM16. They sum to 1 if the palette has every material of the place. */
    bb_stream palette_weights;
    const uint32_t *palette; /* Material indices. */
    void *reserved_pointer;
    uint32_t palette_count; /* 1 to 16384, with `palette_weights`. */

    /* What 0 and 1 stand for in UNORM heights, in world units from -1e9 to 1e9. The range must hold that of
     * bb_get_height_range. Default (both zero): the active biomes' own range, which is that range until a
     * stamp or water moves the ground beyond it. */
    float lowest_height, highest_height;
    uint32_t reserved[47];
} bb_streams;

#ifdef __cplusplus
}
#endif

#endif
