/* Images, texture sets, atlases and bakes: part of biomeblend::io. docs/textures.md is the guide. */
#ifndef BIOMEBLEND_IO_TEXTURES_H
#define BIOMEBLEND_IO_TEXTURES_H

#include <biomeblend/io_base.h>
#include <biomeblend/materials.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BB_MAX_IMAGE_SIZE 16384      /* Pixels a side of an image. */
#define BB_MAX_IMAGE_BYTES (1 << 30) /* Of an image file. */
#define BB_MAX_TEXTURE_SIZE 8192     /* Texels a side of a layer. */

/* Pixels, top row first, with channels interleaved and no padding. Fill one in yourself to pass on
 * pixels that you have. */
typedef struct bb_image {
    const void *pixels;     /* uint8_t or uint16_t values, in this machine's byte order. */
    uint32_t width, height; /* 1 to BB_MAX_IMAGE_SIZE. */
    uint32_t channels;      /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA. */
    uint32_t bits;          /* Of a value: 8 or 16. */
    uint32_t reserved[8];
} bb_image;

/* Decodes PNG, JPEG, TGA or BMP. Values are the file's own: 16 bits stay 16, fewer than 8 are scaled
 * to 8, and a palette is looked up. `allocator` may be NULL. Threads: any. */
BB_API bb_result bb_decode_image(const void *bytes, uint64_t size, const bb_allocator *allocator,
                                 bb_image **image, bb_error *error);

/* The same from a file. Threads: any. */
BB_API bb_result bb_load_image(const char *path, const bb_allocator *allocator, bb_image **image,
                               bb_error *error);

/* For an image that one of the two calls above made. Accepts NULL. Threads: exclusive. */
BB_API void bb_image_destroy(bb_image *image);

/* The id of built-in texture `index`, or NULL past the last. Threads: any. */
BB_API const char *bb_builtin_texture_id(uint32_t index);

/* Whether a texture can be built, from its files' headers alone: `path` names an image and its companion
 * maps are images too, or `path` is NULL and `id` is built in. The error is the one that building would
 * give. `asset_root` is as in bb_texture_set_desc. Threads: any. */
BB_API bb_result bb_check_texture(const char *id, const char *path, const char *asset_root, bb_error *error);

/* Square layers of one size, with all their mips. */
typedef struct bb_texture_set bb_texture_set;

typedef struct bb_texture_set_desc {
    /* The folder that texture paths start from, with or without a leading slash. Default: the current one. */
    const char *asset_root;
    /* Optional: a bake or an earlier set. Its built layers are copied wherever id, path and size agree. */
    const bb_texture_set *reuse;
    bb_allocator allocator; /* Default: malloc and free. Called by every thread that builds a layer. */
    uint32_t size; /* Texels a side: a power of two up to BB_MAX_TEXTURE_SIZE. Default: `reuse`'s, or 1024. */
    uint32_t reserved[15];
} bb_texture_set_desc;

/* Makes a set whose layer i is texture i of the registry, and builds every layer on this thread. The
 * set does not refer to the context afterwards. `desc` may be NULL. Threads: shared. */
BB_API bb_result bb_load_texture_set(const bb_context *context, const bb_texture_set_desc *desc,
                                     bb_texture_set **set, bb_error *error);

/* The same, but leaves the layers that were not reused for you to build, on any threads. Threads: shared. */
BB_API bb_result bb_texture_set_create(const bb_context *context, const bb_texture_set_desc *desc,
                                       bb_texture_set **set, bb_error *error);

/* Accepts NULL. Threads: exclusive. */
BB_API void bb_texture_set_destroy(bb_texture_set *set);

/* Builds a layer, or builds it again: from its path and the companion maps beside it, or without a path
 * the built-in texture of its id. Threads: shared between different layers. */
BB_API bb_result bb_build_texture_layer(bb_texture_set *set, uint32_t layer, bb_error *error);

/* Images of any size, depth and channel count. Each may be NULL. */
typedef struct bb_texture_maps {
    const bb_image *albedo;     /* sRGB. Default: white. */
    const bb_image *normal;     /* Tangent space. Default: the slopes of the height. */
    const bb_image *height;     /* Default: albedo's alpha unless it is opaque, else albedo's brightness. */
    const bb_image *roughness;  /* Default: normal's alpha unless it is opaque, else 0.9. */
    uint32_t normal_green_down; /* 1 for a DirectX normal map, 0 for an OpenGL one. */
    uint32_t reserved[15];
} bb_texture_maps;

/* Builds a layer from images in memory. Threads: shared between different layers. */
BB_API bb_result bb_set_texture_layer(bb_texture_set *set, uint32_t layer, const bb_texture_maps *maps,
                                      bb_error *error);

/* The strings last as long as the set. */
typedef struct bb_texture_layer {
    const char *id;    /* NULL for a tile of an atlas. */
    const char *path;  /* As the registry gave it, or NULL. */
    uint32_t is_built; /* 0 or 1. */
    uint32_t reserved[11];
} bb_texture_layer;

/* The number of layers, or 0 for NULL. Threads: shared. */
BB_API uint32_t bb_get_texture_layer_count(const bb_texture_set *set);

/* Threads: shared, except with the building of this layer. */
BB_API bb_result bb_get_texture_layer(const bb_texture_set *set, uint32_t layer, bb_texture_layer *info,
                                      bb_error *error);

/* The pixels, which last as long as the set. Fails while a layer is not built.
 * Threads: shared, except with building. */
BB_API bb_result bb_get_texture_arrays(const bb_texture_set *set, bb_texture_arrays *arrays, bb_error *error);

typedef struct bb_atlas_desc {
    bb_allocator allocator; /* Default: malloc and free. */
    uint32_t tile_size;     /* Pixels a side: a power of two up to BB_MAX_TEXTURE_SIZE. Required. */
    uint32_t margin;        /* Pixels between the image's edges and the tiles. */
    uint32_t spacing;       /* Pixels between one tile and the next. */
    uint32_t tile_count;    /* How many to take, up to BB_MAX_TEXTURES. Default: all. */
    uint32_t reserved[12];
} bb_atlas_desc;

/* Makes a layer of each tile, left to right and then top to bottom, without resampling. In the arrays
 * of such a set, the alpha of `albedo_height` is opacity and `normal_roughness` is NULL. Threads: any. */
BB_API bb_result bb_cut_atlas(const bb_image *atlas, const bb_atlas_desc *desc, bb_texture_set **set,
                              bb_error *error);

/* Writes a set, its mips, ids and paths as a KTX2 file in memory from the set's allocator.
 * Threads: shared, except with building. */
BB_API bb_result bb_encode_bake(const bb_texture_set *set, bb_bytes *bytes, bb_error *error);

/* The same to a file, which is written whole or not at all. Threads: shared, except with building. */
BB_API bb_result bb_save_bake(const bb_texture_set *set, const char *path, bb_error *error);

/* Makes the set that was baked, with its layers in their saved order. Pass it as
 * bb_texture_set_desc.reuse to put them in a registry's order. `allocator` may be NULL. Threads: any. */
BB_API bb_result bb_decode_bake(const void *bytes, uint64_t size, const bb_allocator *allocator,
                                bb_texture_set **set, bb_error *error);

/* The same from a file. Threads: any. */
BB_API bb_result bb_load_bake(const char *path, const bb_allocator *allocator, bb_texture_set **set,
                              bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
