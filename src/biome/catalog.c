#include "biome/catalog.h"

#include "base/error.h"
#include "base/hash.h"
#include "biome/presets.h"

#include <string.h>

bb_result bb_catalog_copy(const bb_allocator *allocator, const bb_catalog *catalog, bb_catalog *copy,
                          bb_error *error) {
    /* The spare room lets one more definition in without another allocation. */
    bb_catalog made = {.texture_capacity = catalog->texture_count + BB_TEXTURE_USES,
                       .owner_capacity = catalog->owner_count + 1};
    made.textures = bb_duplicate(allocator, catalog->textures, catalog->texture_count, made.texture_capacity,
                                 sizeof(bb_texture_entry *));
    made.owners =
        bb_duplicate(allocator, catalog->owners, catalog->owner_count, made.owner_capacity, sizeof(bb_owner));
    *copy = (bb_catalog){0};
    if (!made.textures || !made.owners) {
        bb_catalog_free(allocator, &made);
        return BB_OUT_OF_MEMORY(error);
    }
    made.texture_count = catalog->texture_count;
    made.owner_count = catalog->owner_count;
    for (uint32_t i = 0; i < made.texture_count; i++) bb_ref_retain(&made.textures[i]->references);
    for (uint32_t i = 0; i < made.owner_count; i++) {
        bb_definition_retain(made.owners[i].preset);
        bb_definition_retain(made.owners[i].shown);
    }
    *copy = made;
    return BB_OK;
}

static void release_texture(const bb_allocator *allocator, bb_texture_entry *texture) {
    if (bb_ref_drop(&texture->references)) bb_release(allocator, texture);
}

void bb_catalog_free(const bb_allocator *allocator, bb_catalog *catalog) {
    for (uint32_t i = 0; i < catalog->texture_count; i++) release_texture(allocator, catalog->textures[i]);
    for (uint32_t i = 0; i < catalog->owner_count; i++) {
        bb_definition_release(allocator, catalog->owners[i].preset);
        bb_definition_release(allocator, catalog->owners[i].shown);
    }
    bb_release(allocator, catalog->textures);
    bb_release(allocator, catalog->owners);
}

/* The texture count if there is none. */
static uint32_t texture_index(const bb_catalog *catalog, const char *id) {
    const uint64_t hash = bb_hash_text(id);
    uint32_t index = 0;
    while (index < catalog->texture_count &&
           (catalog->textures[index]->id_hash != hash || strcmp(catalog->textures[index]->id, id) != 0))
        index++;
    return index;
}

static bb_texture_entry *make_texture(const bb_allocator *allocator, const char *id, const char *path) {
    const size_t id_size = strlen(id) + 1, path_size = path ? strlen(path) + 1 : 0;
    bb_texture_entry *texture = bb_allocate(allocator, 1, sizeof *texture + id_size + path_size);
    if (!texture) return NULL;
    bb_ref_init(&texture->references);
    texture->id_hash = bb_hash_text(id);
    memcpy(texture->id, id, id_size);
    texture->path = path ? memcpy(texture->id + id_size, path, path_size) : NULL;
    return texture;
}

bb_result bb_catalog_add_texture(const bb_allocator *allocator, bb_catalog *catalog, const char *id,
                                 const char *path, uint32_t *index, bb_error *error) {
    *index = texture_index(catalog, id);
    const bool is_new = *index == catalog->texture_count;
    if (!is_new && !path) return BB_OK;
    if (*index == BB_MAX_TEXTURES)
        return BB_FAIL(error, BB_ERROR_LIMIT, "texture \"%s\" would pass the limit of %d textures", id,
                       BB_MAX_TEXTURES);
    bb_texture_entry **textures = bb_grow(allocator, catalog->textures, catalog->texture_count,
                                          &catalog->texture_capacity, *index + 1, sizeof(bb_texture_entry *));
    if (!textures) return BB_OUT_OF_MEMORY(error);
    catalog->textures = textures;
    bb_texture_entry *texture = make_texture(allocator, id, path);
    if (!texture) return BB_OUT_OF_MEMORY(error);
    if (is_new)
        catalog->texture_count++;
    else
        release_texture(allocator, textures[*index]);
    textures[*index] = texture;
    return BB_OK;
}

static const char *texture_name(const void *catalog, uint32_t index) {
    return ((const bb_catalog *)catalog)->textures[index]->id;
}

bb_result bb_catalog_find_texture(const bb_catalog *catalog, const char *id, uint32_t *index,
                                  bb_error *error) {
    const uint32_t found = texture_index(catalog, id);
    if (found == catalog->texture_count) {
        bb_error_unknown(error, "texture", id, texture_name, catalog, catalog->texture_count);
        return BB_ERROR_NOT_FOUND;
    }
    *index = found;
    return BB_OK;
}

static const char *path_given(const bb_definition *definition, uint32_t texture) {
    for (uint32_t i = 0; definition && i < BB_TEXTURE_USES; i++)
        if (definition->textures[i].path && definition->textures[i].index == texture)
            return definition->textures[i].path;
    return NULL;
}

const char *bb_catalog_texture_path(const bb_catalog *catalog, uint32_t index) {
    const char *path = catalog->textures[index]->path;
    for (uint32_t i = 0; !path && i < catalog->owner_count; i++) {
        const bb_owner *owner = &catalog->owners[i];
        if (owner->preset || owner->is_active) path = path_given(owner->shown, index);
    }
    return path;
}

static bb_result check_path_is_free(const bb_catalog *catalog, uint32_t owner_index,
                                    const bb_texture_use *use, bb_error *error) {
    for (uint32_t i = 0; use->path && i < catalog->owner_count; i++) {
        const bb_owner *other = &catalog->owners[i];
        const char *paths[2] = {path_given(other->preset, use->index),
                                other->is_active ? path_given(other->shown, use->index) : NULL};
        for (size_t k = 0; i != owner_index && k < 2; k++)
            if (paths[k] && strcmp(paths[k], use->path) != 0)
                return BB_FAIL(error, BB_ERROR_INVALID,
                               "texture \"%s\" has another path in \"%s\", so it needs another texture id: "
                               "\"%s\" there, \"%s\" here",
                               use->id, other->shown->id, paths[k], use->path);
    }
    return BB_OK;
}

/* The owner count if there is none. */
static uint32_t owner_index_of(const bb_catalog *catalog, bool is_zone, const char *id) {
    const uint64_t hash = bb_hash_text(id);
    uint32_t index = 0;
    for (; index < catalog->owner_count; index++) {
        const bb_definition *shown = catalog->owners[index].shown;
        if (shown->id_hash == hash && shown->is_zone == is_zone && strcmp(shown->id, id) == 0) break;
    }
    return index;
}

static bb_result number_materials(const bb_allocator *allocator, bb_catalog *catalog,
                                  bb_definition *definition, uint32_t owner_index, bb_error *error) {
    for (bb_texture_use *use = definition->textures; use < definition->textures + BB_TEXTURE_USES; use++) {
        if (!use->id) continue;
        BB_TRY(bb_catalog_add_texture(allocator, catalog, use->id, NULL, &use->index, error));
        BB_TRY(check_path_is_free(catalog, owner_index, use, error));
    }
    for (size_t i = 0; i < BB_LAYER_COUNT; i++) {
        const bb_texture_use *uses = definition->textures + i * BB_TEXTURES_PER_LAYER;
        definition->materials[i].owner_index = owner_index;
        definition->materials[i].texture = uses[0].index;
        definition->materials[i].variant_texture = uses[uses[1].id ? 1 : 0].index;
    }
    return BB_OK;
}

/* Moves the owners that sort after a new definition up, and returns the rank that this frees. */
static uint16_t insert_rank(bb_catalog *catalog, const bb_definition *definition) {
    uint16_t rank = 0;
    for (bb_owner *other = catalog->owners; other < catalog->owners + catalog->owner_count; other++) {
        const bool is_same_kind = other->shown->is_zone == definition->is_zone;
        if (is_same_kind ? strcmp(other->shown->id, definition->id) < 0 : definition->is_zone)
            rank++;
        else
            other->rank++;
    }
    return rank;
}

/* Finds or makes the definition's owner. */
static bb_result admit(const bb_allocator *allocator, bb_catalog *catalog, bb_definition *definition,
                       bb_owner **owner, bb_error *error) {
    const uint32_t index = owner_index_of(catalog, definition->is_zone, definition->id);
    if (index == BB_MAX_DEFINITIONS)
        return BB_FAIL(error, BB_ERROR_LIMIT, "\"%s\" would pass the limit of %d biomes and zones",
                       definition->id, BB_MAX_DEFINITIONS);
    /* A preset has its indices already, and other threads may be reading them. */
    if (index == catalog->owner_count || catalog->owners[index].preset != definition)
        BB_TRY(number_materials(allocator, catalog, definition, index, error));
    if (index == catalog->owner_count) {
        bb_owner *owners =
            bb_grow(allocator, catalog->owners, index, &catalog->owner_capacity, index + 1, sizeof *owners);
        if (!owners) return BB_OUT_OF_MEMORY(error);
        catalog->owners = owners;
        owners[index] =
            (bb_owner){.shown = bb_definition_retain(definition), .rank = insert_rank(catalog, definition)};
        catalog->owner_count++;
    }
    *owner = &catalog->owners[index];
    return BB_OK;
}

static void replace(const bb_allocator *allocator, bb_definition **slot, bb_definition *definition) {
    bb_definition *old = *slot;
    *slot = bb_definition_retain(definition);
    bb_definition_release(allocator, old);
}

bb_result bb_catalog_register(const bb_allocator *allocator, bb_catalog *catalog, bb_definition *definition,
                              bb_error *error) {
    bb_owner *owner;
    BB_TRY(admit(allocator, catalog, definition, &owner, error));
    replace(allocator, &owner->preset, definition);
    owner->is_edited = false;
    if (!owner->is_active) replace(allocator, &owner->shown, definition);
    return BB_OK;
}

void bb_catalog_activate_presets(const bb_allocator *allocator, bb_catalog *catalog, const uint16_t *owners,
                                 uint32_t count, bool keeps_edits) {
    for (uint32_t i = 0; i < catalog->owner_count; i++) catalog->owners[i].is_active = false;
    for (uint32_t i = 0; i < count; i++) catalog->owners[owners[i]].is_active = true;
    for (bb_owner *owner = catalog->owners; owner < catalog->owners + catalog->owner_count; owner++) {
        owner->is_edited &= keeps_edits && owner->is_active;
        if (owner->preset && owner->shown != owner->preset && !owner->is_edited)
            replace(allocator, &owner->shown, owner->preset);
    }
}

bb_result bb_catalog_activate(const bb_allocator *allocator, bb_catalog *catalog, bb_definition *biome,
                              bb_error *error) {
    bb_owner *owner;
    BB_TRY(admit(allocator, catalog, biome, &owner, error));
    replace(allocator, &owner->shown, biome);
    owner->is_active = true;
    owner->is_edited = biome != owner->preset;
    return BB_OK;
}

static const char *preset_name(const bb_catalog *catalog, uint32_t index, bool is_zone) {
    const bb_definition *preset = catalog->owners[index].preset;
    return preset && preset->is_zone == is_zone ? preset->id : NULL;
}

static const char *biome_name(const void *catalog, uint32_t index) {
    return preset_name(catalog, index, false);
}

static const char *zone_name(const void *catalog, uint32_t index) {
    return preset_name(catalog, index, true);
}

bb_result bb_catalog_find(const bb_catalog *catalog, bool is_zone, const char *id, bb_definition **preset,
                          bb_error *error) {
    BB_REQUIRE(id, error);
    const uint32_t index = owner_index_of(catalog, is_zone, id);
    if (index == catalog->owner_count || !catalog->owners[index].preset) {
        bb_error_unknown(error, is_zone ? "zone" : "biome", id, is_zone ? zone_name : biome_name, catalog,
                         catalog->owner_count);
        if (bb_is_builtin(is_zone, id)) bb_advise_builtins(error);
        return BB_ERROR_NOT_FOUND;
    }
    *preset = catalog->owners[index].preset;
    return BB_OK;
}

uint32_t bb_catalog_count(const bb_catalog *catalog, bool is_zone) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < catalog->owner_count; i++) count += preset_name(catalog, i, is_zone) != NULL;
    return count;
}

const char *bb_catalog_id(const bb_catalog *catalog, bool is_zone, uint32_t index) {
    for (uint32_t i = 0; i < catalog->owner_count; i++) {
        const char *id = preset_name(catalog, i, is_zone);
        if (id && index-- == 0) return id;
    }
    return NULL;
}
