/* The texture registry and the material table. Both only grow, so an index stays valid through every
 * edit and in every later clone. */
#ifndef BIOMEBLEND_MATERIALS_H
#define BIOMEBLEND_MATERIALS_H

#include <biomeblend/context.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BB_MAX_TEXTURES 4096

typedef struct bb_texture {
    const char *id;
    const char *path; /* As bb_register_texture or else a definition gave it; NULL if none did. */
    uint64_t reserved[4];
} bb_texture;

/* Gives a texture id the next index, unless it has one. Definitions register their own textures, so
 * call this only to match the order of an array that you have, or to set a `path` (NULL for none)
 * that overrides the definitions'. `index` may be NULL. Threads: exclusive. */
BB_API bb_result bb_register_texture(bb_context *context, const char *id, const char *path, uint32_t *index,
                                     bb_error *error);

/* Threads: shared. */
BB_API bb_result bb_find_texture(const bb_context *context, const char *id, uint32_t *index, bb_error *error);

/* The number of textures, or 0 for NULL. Threads: shared. */
BB_API uint32_t bb_get_texture_count(const bb_context *context);

/* Threads: shared. */
BB_API bb_result bb_get_texture(const bb_context *context, uint32_t index, bb_texture *texture,
                                bb_error *error);

enum {
    BB_MATERIAL_ZONE = 1,    /* The owner is a zone, not a biome. */
    BB_MATERIAL_VARIANT = 2, /* There is a variant. */
    BB_MATERIAL_UNUSED = 4   /* A layer that its zone leaves alone. No fill gives it. */
};

/* One layer of one biome or zone. The active biome's edits show in the entries of its id. */
typedef struct bb_material {
    const char *owner_id; /* The biome's or zone's id. */
    const char *texture_id;
    uint32_t owner_index;     /* A number for the owner, as stable as the material's own index. */
    uint32_t layer;           /* 0 to 3. */
    uint32_t flags;           /* BB_MATERIAL_* bits. */
    uint32_t texture;         /* Index in the texture registry. */
    uint32_t variant_texture; /* Equal to `texture` without a variant. */
    float tint[3];            /* Linear r, g, b, 0 to 1. */
    float scale;              /* World units that one repeat of the texture spans. */
    float glow;               /* Light given off, as a multiple of the colour. */
    /* The variant shows where the gradient noise of docs/noise.md is negative, taken with this seed at
     * position * variant_frequency + variant_offset. */
    float variant_frequency;
    float variant_offset[2]; /* x and z, 0 to 1 lattice cells. */
    uint32_t variant_seed;
    uint32_t blend_seed; /* Seeds the same noise, without an offset, for the depth blend. */
    uint32_t reserved[9];
} bb_material;

/* The number of materials, or 0 for NULL. Threads: shared. */
BB_API uint32_t bb_get_material_count(const bb_context *context);

/* Threads: shared. */
BB_API bb_result bb_get_material(const bb_context *context, uint32_t index, bb_material *material,
                                 bb_error *error);

/* Decoded pixels for a renderer, as biomeblend::io makes them and biomeblend::gl takes them. Layer i
 * is texture i of the registry. Each array is 8-bit RGBA, and holds every layer of mip level 0, then
 * every layer of level 1, and so on, without padding. An image's first row is its top. */
typedef struct bb_texture_arrays {
    const uint8_t *albedo_height;    /* sRGB colour, and linear height in alpha. */
    const uint8_t *normal_roughness; /* Tangent-space normal (green points up), and roughness in alpha. */
    uint32_t size;                   /* Texels a side at level 0: a power of two. */
    uint32_t layer_count;
    uint32_t mip_count; /* 1 to log2(size) + 1. */
    uint32_t reserved[9];
} bb_texture_arrays;

#ifdef __cplusplus
}
#endif

#endif
