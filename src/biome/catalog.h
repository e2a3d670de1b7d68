/* The registries of one context: textures, biomes, zones and so materials. A function that fails may
 * leave the catalog half changed, so edits are made on a copy. */
#ifndef BB_BIOME_CATALOG_H
#define BB_BIOME_CATALOG_H

#include "biome/definition.h"

typedef struct bb_texture_entry {
    bb_refcount references;
    uint64_t id_hash;
    const char *path; /* The host's override, or NULL. */
    char id[];
} bb_texture_entry;

/* An id that has been given four material indices. */
typedef struct bb_owner {
    bb_definition *preset; /* As registered, or NULL if the id has only ever been active. */
    bb_definition *shown;  /* What the material table shows: the active clone, if there is one. */
    bool is_active;
    bool is_edited; /* The active clone is newer than the preset. */
    /* Its place among all owners, biomes first and then by id. Ties break by rank, so that the order of
     * registration never shows in the output. */
    uint16_t rank;
    uint32_t stamp_count; /* Stamps that use this zone. */
} bb_owner;

typedef struct bb_catalog {
    bb_texture_entry **textures;
    bb_owner *owners;
    size_t texture_capacity, owner_capacity;
    uint32_t texture_count, owner_count;
} bb_catalog;

/* On failure `copy` is empty. */
bb_result bb_catalog_copy(const bb_allocator *allocator, const bb_catalog *catalog, bb_catalog *copy,
                          bb_error *error);

void bb_catalog_free(const bb_allocator *allocator, bb_catalog *catalog);

bb_result bb_catalog_add_texture(const bb_allocator *allocator, bb_catalog *catalog, const char *id,
                                 const char *path, uint32_t *index, bb_error *error);

bb_result bb_catalog_find_texture(const bb_catalog *catalog, const char *id, uint32_t *index,
                                  bb_error *error);

const char *bb_catalog_texture_path(const bb_catalog *catalog, uint32_t index);

/* Gives a new definition its indices and makes it a preset. The catalog takes its own reference. */
bb_result bb_catalog_register(const bb_allocator *allocator, bb_catalog *catalog, bb_definition *definition,
                              bb_error *error);

/* Makes exactly these owners active, each showing its preset or, with `keeps_edits`, its edited clone. */
void bb_catalog_activate_presets(const bb_allocator *allocator, bb_catalog *catalog, const uint16_t *owners,
                                 uint32_t count, bool keeps_edits);

/* Shows a biome, new or a preset, in the material table. The catalog takes its own reference. */
bb_result bb_catalog_activate(const bb_allocator *allocator, bb_catalog *catalog, bb_definition *biome,
                              bb_error *error);

bb_result bb_catalog_find(const bb_catalog *catalog, bool is_zone, const char *id, bb_definition **preset,
                          bb_error *error);

uint32_t bb_catalog_count(const bb_catalog *catalog, bool is_zone);

/* The id of the `index`th preset of its kind, or NULL. */
const char *bb_catalog_id(const bb_catalog *catalog, bool is_zone, uint32_t index);

static inline const bb_material *bb_catalog_material(const bb_catalog *catalog, uint32_t index) {
    return &catalog->owners[index / BB_LAYER_COUNT].shown->materials[index % BB_LAYER_COUNT];
}

#endif
