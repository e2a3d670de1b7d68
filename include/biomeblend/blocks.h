/* Blocks: the registry of their types, and the arrays that hold a chunk of them. */
#ifndef BIOMEBLEND_BLOCKS_H
#define BIOMEBLEND_BLOCKS_H

#include <biomeblend/context.h>
#include <biomeblend/streams.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BB_MAX_BLOCK_ID 65535
#define BB_MAX_BLOCK_TILE 65535
/* The most blocks along a side of a chunk, without its border. */
#define BB_MAX_CHUNK_BLOCKS 62

/* The way that a face looks. */
enum {
    BB_FACE_NEG_X = 0,
    BB_FACE_POS_X = 1,
    BB_FACE_NEG_Y = 2,
    BB_FACE_POS_Y = 3,
    BB_FACE_NEG_Z = 4,
    BB_FACE_POS_Z = 5,
    BB_FACE_COUNT = 6
};

/* How much shows through a block. */
enum {
    BB_OPACITY_OPAQUE = 0,      /* Hides the faces that touch it, and casts occlusion. */
    BB_OPACITY_CUTOUT = 1,      /* Has holes where its tile's alpha is under a half. Hides nothing. */
    BB_OPACITY_TRANSLUCENT = 2, /* Blends by its tile's alpha. Hides only faces of its own id. */
    BB_OPACITY_COUNT = 3
};

typedef struct bb_block_def {
    const char *name; /* Required: UTF-8 of at most 255 bytes, without control characters. */
    const void *reserved_pointer;
    uint32_t id;                   /* 1 to BB_MAX_BLOCK_ID. 0 is always air. */
    uint32_t opacity;              /* BB_OPACITY_*. */
    uint32_t tiles[BB_FACE_COUNT]; /* Each face's texture layer, 0 to BB_MAX_BLOCK_TILE. */
    uint32_t tinted_faces;         /* Bit BB_FACE_* is set where the column's tint multiplies the tile. */
    float glow;                    /* Light given off, as a multiple of the colour, 0 to 100. */
    uint32_t reserved[14];
} bb_block_def;

/* The ids of the built-in blocks. */
enum {
    BB_BLOCK_AIR = 0,
    BB_BLOCK_STONE = 1,
    BB_BLOCK_DIRT = 2,
    BB_BLOCK_GRASS = 3,
    BB_BLOCK_DRY_GRASS = 4,
    BB_BLOCK_SAND = 5,
    BB_BLOCK_GRAVEL = 6,
    BB_BLOCK_ROCK = 7, /* Bare stone that takes the biome's tint. */
    BB_BLOCK_SNOW = 8,
    BB_BLOCK_CLAY = 9,
    BB_BLOCK_COBBLES = 10,
    BB_BLOCK_LOG = 11,
    BB_BLOCK_PLANKS = 12,
    BB_BLOCK_LAVA = 13,   /* Glows. */
    BB_BLOCK_LEAVES = 14, /* Cut out. */
    BB_BLOCK_GLASS = 15,  /* Translucent. */
    BB_BLOCK_WATER = 16   /* Translucent. */
};

/* What lies under ground whose winning layer has one texture. Ground without a column is grass over
 * three of dirt over stone. */
typedef struct bb_column_def {
    const char *texture_id; /* Required: as in bb_layer_def. */
    const void *reserved_pointer;
    uint32_t surface;    /* The top block's id. Default BB_BLOCK_GRASS. */
    uint32_t soil;       /* Default BB_BLOCK_DIRT. It also takes the surface's place under water. */
    uint32_t stone;      /* Default BB_BLOCK_STONE. */
    uint32_t soil_depth; /* Blocks of soil between the two, 0 to 1000. */
    uint32_t reserved[8];
} bb_column_def;

/* Adds a type, or replaces the one of the same id. Meshing is fastest where the opaque types take the
 * ids from 1 up, without gaps. Threads: exclusive. */
BB_API bb_result bb_register_block(bb_context *context, const bb_block_def *def, bb_error *error);

/* Registers the BB_BLOCK_* types, and columns of them for the built-in biomes' textures. An id or a
 * texture that is registered already keeps its definition. Threads: exclusive. */
BB_API bb_result bb_register_builtin_blocks(bb_context *context, bb_error *error);

/* The highest id that is registered, or 0 for none or NULL. Threads: shared. */
BB_API uint32_t bb_get_last_block_id(const bb_context *context);

/* BB_ERROR_NOT_FOUND for air, and for an id that is not registered. Threads: shared. */
BB_API bb_result bb_get_block(const bb_context *context, uint32_t id, bb_block_def *def, bb_error *error);

/* Adds a column of registered blocks, or replaces the one of the same texture id. There may be
 * BB_MAX_TEXTURES. Threads: exclusive. */
BB_API bb_result bb_register_column(bb_context *context, const bb_column_def *def, bb_error *error);

/* The host's block ids for one chunk, inside a border one block thick that holds its neighbours'.
 * Block (x, y, z), each from -1 to its size, is element
 * (x + 1) * strides[0] + (y + 1) * strides[1] + (z + 1) * strides[2]. */
typedef struct bb_block_array {
    uint64_t capacity; /* The elements that `ids` has room for. */
    /* Elements from a block to the next along x, y and z. One of them is 1, and no two blocks share an
     * element. Default (all zero): packed, with x running fastest, then z, then y. */
    uint64_t strides[3];
    void *ids; /* Needs no alignment. Meshers only read it. */
    void *reserved_pointer;
    uint32_t size[3]; /* Blocks along x, y and z without the border, 1 to BB_MAX_CHUNK_BLOCKS. */
    uint32_t format;  /* BB_FORMAT_UINT8, or BB_FORMAT_UINT16 (the default). */
    uint64_t reserved[6];
} bb_block_array;

#ifdef __cplusplus
}
#endif

#endif
