/* A biome or a zone, copied and compiled for one seed. It never changes once a catalog holds it, so
 * clones share it. */
#ifndef BB_BIOME_DEFINITION_H
#define BB_BIOME_DEFINITION_H

#include "base/memory.h"
#include "noise/field.h"

#include <biomeblend/materials.h>
#include <biomeblend/zones.h>

/* A layer's own texture, then its variant. */
enum { BB_TEXTURES_PER_LAYER = 2, BB_TEXTURE_USES = BB_LAYER_COUNT * BB_TEXTURES_PER_LAYER };

typedef struct bb_texture_use {
    const char *id; /* NULL for no texture. */
    const char *path;
    uint32_t index;
} bb_texture_use;

typedef struct bb_definition {
    bb_refcount references;
    bool is_zone;
    const char *id;
    uint64_t id_hash;
    union {
        bb_biome_def biome;
        bb_zone_def zone;
    } source;
    /* The catalog fills in the indices. A material's own index is owner_index * 4 + layer. */
    bb_texture_use textures[BB_TEXTURE_USES];
    bb_material materials[BB_LAYER_COUNT];
    bb_noise_field variants[BB_LAYER_COUNT];
    /* Only for a biome. A layer's field includes its coverage. */
    bb_noise_field height, layers[BB_LAYER_COUNT];
    float lowest, highest;
    uint32_t strongest_layer; /* The first of highest coverage, among those that no rule restricts if there
                                 are any. */
    bool has_rules, has_slope_rules;
} bb_definition;

static inline uint32_t bb_owner_index(const bb_definition *definition) {
    return definition->materials[0].owner_index;
}

static inline uint32_t bb_material_index(const bb_material *material) {
    return material->owner_index * BB_LAYER_COUNT + material->layer;
}

/* False for a zone's layer that keeps the biome's own material. */
static inline bool bb_has_layer(const bb_definition *definition, uint32_t layer) {
    return !(definition->materials[layer].flags & BB_MATERIAL_UNUSED);
}

/* Checks a biome, and gives it with its defaults filled in, still pointing at the caller's strings. */
bb_result bb_resolve_biome(const bb_biome_def *def, bb_biome_def *resolved, bb_error *error);

/* Compiles one layer of a resolved biome. */
void bb_compile_layer(bb_noise_field *field, const bb_biome_def *def, uint32_t layer, uint64_t world_seed);

uint32_t bb_strongest_layer(const bb_biome_def *def);

bb_result bb_define_biome(const bb_allocator *allocator, uint64_t world_seed, const bb_biome_def *def,
                          bb_definition **definition, bb_error *error);

bb_result bb_define_zone(const bb_allocator *allocator, uint64_t world_seed, const bb_zone_def *def,
                         bb_definition **definition, bb_error *error);

/* Both accept NULL. */
bb_definition *bb_definition_retain(bb_definition *definition);
void bb_definition_release(const bb_allocator *allocator, bb_definition *definition);

#endif
