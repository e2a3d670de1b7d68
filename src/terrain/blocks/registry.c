/* The public calls on block types and columns. */
#include "terrain/blocks/registry.h"

#include "base/error.h"
#include "base/hash.h"
#include "biome/validate.h"
#include "terrain/state.h"

#include <stdio.h>

enum { MOST_SOIL = 1000, MOST_GLOW = 100 };

static void release_entry(const bb_allocator *allocator, bb_block_entry *entry) {
    if (entry && bb_ref_drop(&entry->references)) bb_release(allocator, entry);
}

static bb_block_entry *make_entry(const bb_allocator *allocator, const char *text) {
    const size_t size = strlen(text) + 1;
    bb_block_entry *entry = bb_allocate(allocator, 1, sizeof *entry + size);
    if (!entry) return NULL;
    bb_ref_init(&entry->references);
    entry->text_hash = bb_hash_text(text);
    memcpy(entry->text, text, size);
    return entry;
}

void bb_release_block_registry(const bb_allocator *allocator, bb_block_registry *registry) {
    if (!registry || !bb_ref_drop(&registry->references)) return;
    for (uint32_t id = 1; id <= registry->table.last_id; id++) release_entry(allocator, registry->types[id]);
    for (uint32_t i = 0; i < registry->column_count; i++) release_entry(allocator, registry->columns[i]);
    bb_release(allocator, registry->looks);
    bb_release(allocator, registry->types);
    bb_release(allocator, registry->columns);
    bb_release(allocator, registry);
}

const bb_block_table *bb_block_table_of(const bb_block_registry *registry) {
    static const bb_block_table empty = {0};
    return registry ? &registry->table : &empty;
}

static bool has_block(const bb_block_registry *registry, uint32_t id) {
    return id >= 1 && id <= bb_block_table_of(registry)->last_id && registry->types[id];
}

static bb_block_entry **column_slot(const bb_block_registry *registry, const char *texture_id) {
    const uint64_t hash = bb_hash_text(texture_id);
    for (uint32_t i = 0; registry && i < registry->column_count; i++)
        if (registry->columns[i]->text_hash == hash && strcmp(registry->columns[i]->text, texture_id) == 0)
            return &registry->columns[i];
    return NULL;
}

const bb_column_def *bb_find_column(const bb_block_registry *registry, const char *texture_id) {
    bb_block_entry *const *slot = column_slot(registry, texture_id);
    return slot ? &(*slot)->def.column : NULL;
}

/* Gives the arrays room, and changes nothing else. */
static bool reserve(const bb_allocator *allocator, bb_block_registry *registry, uint32_t last_id,
                    uint32_t column_count) {
    const size_t held = registry->types ? registry->table.last_id + 1 : 0;
    bb_block_look *looks =
        bb_grow(allocator, registry->looks, held, &registry->look_capacity, last_id + 1, sizeof *looks);
    if (!looks) return false;
    registry->table.looks = registry->looks = looks;
    bb_block_entry **types = bb_grow(allocator, registry->types, held, &registry->type_capacity, last_id + 1,
                                     sizeof(bb_block_entry *));
    if (!types) return false;
    registry->types = types;
    bb_block_entry **columns =
        bb_grow(allocator, registry->columns, registry->column_count, &registry->column_capacity,
                column_count + 1, sizeof(bb_block_entry *));
    if (columns) registry->columns = columns;
    return columns != NULL;
}

static bb_block_entry *shared_entry(bb_block_entry *entry) {
    if (entry) bb_ref_retain(&entry->references);
    return entry;
}

/* Makes the state's registry its alone. */
static bb_result own_registry(bb_state *state, bb_error *error) {
    bb_block_registry *old = state->blocks;
    if (old && bb_ref_is_sole(&old->references)) return BB_OK;
    const bb_block_table *table = bb_block_table_of(old);
    bb_block_registry *copy = bb_allocate(&state->allocator, 1, sizeof *copy);
    if (!copy) return BB_OUT_OF_MEMORY(error);
    *copy = (bb_block_registry){0};
    bb_ref_init(&copy->references);
    const uint32_t column_count = old ? old->column_count : 0;
    if (!reserve(&state->allocator, copy, table->last_id, column_count)) {
        bb_release_block_registry(&state->allocator, copy);
        return BB_OUT_OF_MEMORY(error);
    }
    copy->table = *table;
    copy->table.looks = copy->looks;
    for (uint32_t id = 1; old && id <= table->last_id; id++) {
        copy->looks[id] = old->looks[id];
        copy->types[id] = shared_entry(old->types[id]);
    }
    for (uint32_t i = 0; i < column_count; i++) copy->columns[i] = shared_entry(old->columns[i]);
    copy->column_count = column_count;
    bb_release_block_registry(&state->allocator, old);
    state->blocks = copy;
    return BB_OK;
}

static bb_result check_block(const bb_block_def *def, bb_error *error) {
    BB_REQUIRE(def, error);
    BB_TRY(BB_CHECK_RESERVED(def, "def", error));
    BB_TRY(bb_check_zero(&def->reserved_pointer, sizeof(void *), "def", error));
    BB_TRY(bb_check_id("name", def->name, error));
    BB_TRY(bb_check_range("id", def->id, 1, BB_MAX_BLOCK_ID, error));
    BB_TRY(bb_check_range("opacity", def->opacity, 0, BB_OPACITY_COUNT - 1, error));
    for (unsigned face = 0; face < BB_FACE_COUNT; face++) {
        char label[16];
        (void)snprintf(label, sizeof label, "tiles[%u]", face);
        BB_TRY(bb_check_range(label, def->tiles[face], 0, BB_MAX_BLOCK_TILE, error));
    }
    BB_TRY(bb_check_range("tinted_faces", def->tinted_faces, 0, (1 << BB_FACE_COUNT) - 1, error));
    return bb_check_range("glow", def->glow, 0, MOST_GLOW, error);
}

/* Brings the table's summary up to date with the ids from `first` to `last`. */
static void summarise(bb_block_table *table, uint32_t first, uint32_t last) {
    for (const bb_block_look *look = table->looks + first; look <= table->looks + last; look++) {
        table->has_see_through |= look->opacity != BB_OPACITY_OPAQUE && look->opacity != BB_OPACITY_UNKNOWN;
        for (uint32_t face = 0; face < BB_FACE_COUNT; face++)
            table->last_tile = BB_MAX(table->last_tile, look->tiles[face]);
    }
    while (bb_opacity_of(table, table->last_plain_id + 1) == BB_OPACITY_OPAQUE) table->last_plain_id++;
}

static bb_result add_block(bb_state *state, const bb_block_def *def, bb_error *error) {
    BB_TRY(own_registry(state, error));
    bb_block_registry *registry = state->blocks;
    bb_block_table *table = &registry->table;
    const uint32_t id = def->id;
    bb_block_entry *entry =
        reserve(&state->allocator, registry, id, 0) ? make_entry(&state->allocator, def->name) : NULL;
    if (!entry) return BB_OUT_OF_MEMORY(error);
    entry->def.block = *def;
    entry->def.block.name = entry->text;
    while (table->last_id < id) {
        registry->types[++table->last_id] = NULL;
        registry->looks[table->last_id] = (bb_block_look){.opacity = BB_OPACITY_UNKNOWN};
    }
    registry->looks[id].opacity = (uint8_t)def->opacity;
    for (uint32_t face = 0; face < BB_FACE_COUNT; face++)
        registry->looks[id].tiles[face] = (uint16_t)def->tiles[face];
    bb_block_entry *replaced = registry->types[id];
    registry->types[id] = entry;
    if (replaced) *table = (bb_block_table){.looks = table->looks, .last_id = table->last_id};
    summarise(table, replaced ? 1 : id, replaced ? table->last_id : id);
    state->revision += replaced != NULL;
    release_entry(&state->allocator, replaced);
    return BB_OK;
}

static bb_result resolve_column_block(const bb_block_registry *registry, const char *name, uint32_t *id,
                                      uint32_t fallback, bb_error *error) {
    if (!*id) *id = fallback;
    if (has_block(registry, *id)) return BB_OK;
    return BB_FAIL(error, BB_ERROR_NOT_FOUND, "%s is %lu, which is not a registered block", name,
                   (unsigned long)*id);
}

static bb_result add_column(bb_state *state, const bb_column_def *def, bb_error *error) {
    bb_column_def column = *def;
    BB_TRY(resolve_column_block(state->blocks, "surface", &column.surface, bb_default_column.surface, error));
    BB_TRY(resolve_column_block(state->blocks, "soil", &column.soil, bb_default_column.soil, error));
    BB_TRY(resolve_column_block(state->blocks, "stone", &column.stone, bb_default_column.stone, error));
    BB_TRY(own_registry(state, error));
    bb_block_registry *registry = state->blocks;
    if (!reserve(&state->allocator, registry, 0, registry->column_count)) return BB_OUT_OF_MEMORY(error);
    bb_block_entry **slot = column_slot(registry, def->texture_id);
    if (!slot && registry->column_count == BB_MAX_TEXTURES)
        return BB_FAIL(error, BB_ERROR_LIMIT, "a context holds at most %d columns", BB_MAX_TEXTURES);
    bb_block_entry *entry = make_entry(&state->allocator, def->texture_id);
    if (!entry) return BB_OUT_OF_MEMORY(error);
    column.texture_id = entry->text;
    entry->def.column = column;
    if (slot)
        release_entry(&state->allocator, *slot);
    else
        slot = &registry->columns[registry->column_count++];
    *slot = entry;
    state->revision++;
    return BB_OK;
}

bb_result bb_register_block(bb_context *context, const bb_block_def *def, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_TRY(check_block(def, error));
    BB_TRY(bb_own_state(context, error));
    return add_block(context->state, def, error);
}

bb_result bb_register_column(bb_context *context, const bb_column_def *def, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(def, error);
    BB_TRY(BB_CHECK_RESERVED(def, "def", error));
    BB_TRY(bb_check_zero(&def->reserved_pointer, sizeof(void *), "def", error));
    BB_TRY(bb_check_id("texture_id", def->texture_id, error));
    BB_TRY(bb_check_range("soil_depth", def->soil_depth, 0, MOST_SOIL, error));
    BB_TRY(bb_own_state(context, error));
    return add_column(context->state, def, error);
}

static bb_result register_builtins(bb_state *draft, const void *unused, bb_error *error) {
    (void)unused;
    for (uint32_t i = 0; i < bb_builtin_block_count; i++)
        if (!has_block(draft->blocks, bb_builtin_blocks[i].id))
            BB_TRY(add_block(draft, &bb_builtin_blocks[i], error));
    for (uint32_t i = 0; i < bb_builtin_column_count; i++)
        if (!bb_find_column(draft->blocks, bb_builtin_columns[i].texture_id))
            BB_TRY(add_column(draft, &bb_builtin_columns[i], error));
    return BB_OK;
}

bb_result bb_register_builtin_blocks(bb_context *context, bb_error *error) {
    return bb_apply_edit(context, register_builtins, NULL, error);
}

uint32_t bb_get_last_block_id(const bb_context *context) {
    return context ? bb_block_table_of(context->state->blocks)->last_id : 0;
}

bb_result bb_get_block(const bb_context *context, uint32_t id, bb_block_def *def, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(def, error);
    if (!has_block(context->state->blocks, id))
        return BB_FAIL(error, BB_ERROR_NOT_FOUND, "id is %lu, which is not a registered block",
                       (unsigned long)id);
    *def = context->state->blocks->types[id]->def.block;
    return BB_OK;
}
