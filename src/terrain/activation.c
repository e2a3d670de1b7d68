/* The public calls that choose and edit the active terrain, and those on worlds. */
#include "terrain/activation.h"

#include "base/error.h"
#include "biome/presets.h"
#include "world/presets.h"

#include <string.h>

static uint32_t world_index(const bb_state *state, const char *id) {
    uint32_t index = 0;
    while (index < state->world_count && strcmp(state->worlds[index]->source.id, id) != 0) index++;
    return index;
}

bb_world *bb_find_world(const bb_state *state, const char *id) {
    const uint32_t index = world_index(state, id);
    return index < state->world_count ? state->worlds[index] : NULL;
}

static const char *world_name(const void *state, uint32_t index) {
    return ((const bb_state *)state)->worlds[index]->source.id;
}

/* Worlds first, so that a long list of biomes does not crowd them out. */
static const char *preset_name(const void *list, uint32_t index) {
    const bb_state *state = list;
    if (index < state->world_count) return world_name(state, index);
    const bb_definition *preset = state->catalog.owners[index - state->world_count].preset;
    return preset && !preset->is_zone ? preset->id : NULL;
}

bb_result bb_check_preset_id(const bb_state *state, const char *id, bb_error *error) {
    BB_REQUIRE(id, error);
    bb_definition *biome;
    if (bb_find_world(state, id) || bb_catalog_find(&state->catalog, false, id, &biome, NULL) == BB_OK)
        return BB_OK;
    bb_error_unknown(error, state->world_count ? "biome or world" : "biome", id, preset_name, state,
                     state->world_count + state->catalog.owner_count);
    if (bb_is_builtin(false, id) || strcmp(id, bb_continent.id) == 0) bb_advise_builtins(error);
    return BB_ERROR_NOT_FOUND;
}

static void set_active(bb_state *draft, const bb_definition *biome, bb_world *world) {
    bb_world *old = draft->world;
    draft->biome = biome;
    draft->world = bb_world_retain(world);
    draft->revision++;
    bb_world_release(&draft->allocator, old);
}

static bb_result activate_biome(bb_state *draft, bb_definition *biome, bb_error *error) {
    bb_catalog_activate_presets(&draft->allocator, &draft->catalog, NULL, 0, false);
    set_active(draft, biome, NULL);
    return bb_catalog_activate(&draft->allocator, &draft->catalog, biome, error);
}

static void activate_world(bb_state *draft, bb_world *world, bool keeps_edits) {
    bb_catalog_activate_presets(&draft->allocator, &draft->catalog, world->owners, world->member_count,
                                keeps_edits);
    set_active(draft, NULL, world);
}

/* Definitions never change, so sharing the preset is as good as a deep clone of it. */
static bb_result load_preset(bb_state *draft, const void *id, bb_error *error) {
    BB_TRY(bb_check_preset_id(draft, id, error));
    bb_definition *biome;
    if (bb_catalog_find(&draft->catalog, false, id, &biome, NULL) == BB_OK)
        return activate_biome(draft, biome, error);
    activate_world(draft, bb_find_world(draft, id), false);
    return BB_OK;
}

bb_result bb_load_preset(bb_context *context, const char *id, bb_error *error) {
    return bb_apply_edit(context, load_preset, id, error);
}

static bb_result set_active_biome(bb_state *draft, const void *def, bb_error *error) {
    bb_definition *biome;
    BB_TRY(bb_define_biome(&draft->allocator, draft->seed, def, &biome, error));
    const bb_result result = activate_biome(draft, biome, error);
    bb_definition_release(&draft->allocator, biome);
    return result;
}

bb_result bb_set_active_biome(bb_context *context, const bb_biome_def *def, bb_error *error) {
    return bb_apply_edit(context, set_active_biome, def, error);
}

bb_result bb_get_active_biome(const bb_context *context, bb_biome_def *def, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(def, error);
    if (context->state->world)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND,
                       "the world \"%s\" is active, not one biome; use bb_get_world_biome",
                       context->state->world->source.id);
    *def = context->state->biome->source.biome;
    return BB_OK;
}

static const char *active_name(const void *catalog, uint32_t index) {
    const bb_owner *owner = &((const bb_catalog *)catalog)->owners[index];
    return owner->is_active ? owner->shown->id : NULL;
}

static bb_result find_active(const bb_catalog *catalog, const char *id, const bb_definition **biome,
                             bb_error *error) {
    BB_REQUIRE(id, error);
    for (const bb_owner *owner = catalog->owners; owner < catalog->owners + catalog->owner_count; owner++)
        if (owner->is_active && strcmp(owner->shown->id, id) == 0) {
            *biome = owner->shown;
            return BB_OK;
        }
    bb_error_unknown(error, "active biome", id, active_name, catalog, catalog->owner_count);
    return BB_ERROR_NOT_FOUND;
}

bb_result bb_get_world_biome(const bb_context *context, const char *id, bb_biome_def *def, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(def, error);
    const bb_definition *biome;
    BB_TRY(find_active(&context->state->catalog, id, &biome, error));
    *def = biome->source.biome;
    return BB_OK;
}

static bb_result set_world_biome(bb_state *draft, const void *def, bb_error *error) {
    bb_definition *biome;
    const bb_definition *replaced;
    BB_TRY(bb_define_biome(&draft->allocator, draft->seed, def, &biome, error));
    bb_result result = find_active(&draft->catalog, biome->id, &replaced, error);
    if (result == BB_OK) result = bb_catalog_activate(&draft->allocator, &draft->catalog, biome, error);
    set_active(draft, draft->world ? NULL : biome, draft->world);
    bb_definition_release(&draft->allocator, biome);
    return result;
}

bb_result bb_set_world_biome(bb_context *context, const bb_biome_def *def, bb_error *error) {
    return bb_apply_edit(context, set_world_biome, def, error);
}

typedef struct world_and_map {
    const bb_world_def *def;
    const bb_biome_map *map;
} world_and_map;

static bb_result set_active_world(bb_state *draft, const void *argument, bb_error *error) {
    const world_and_map *given = argument;
    bb_world *world;
    BB_TRY(bb_define_world(&draft->allocator, &draft->catalog, draft->seed, given->def, given->map, &world,
                           error));
    activate_world(draft, world, true);
    bb_world_release(&draft->allocator, world);
    return BB_OK;
}

bb_result bb_set_active_world(bb_context *context, const bb_world_def *def, const bb_biome_map *map,
                              bb_error *error) {
    return bb_apply_edit(context, set_active_world, &(world_and_map){def, map}, error);
}

bb_result bb_get_active_world(const bb_context *context, bb_world_def *def, bb_biome_map *map,
                              bb_error *error) {
    BB_TRY(bb_require_world(context, error));
    BB_REQUIRE(def, error);
    *def = context->state->world->source;
    if (map) *map = context->state->world->map;
    return BB_OK;
}

static bb_result keep_world(bb_state *draft, bb_world *world, bb_error *error) {
    const char *id = world->source.id;
    const uint32_t index = world_index(draft, id);

    if (index == BB_MAX_WORLDS)
        return BB_FAIL(error, BB_ERROR_LIMIT, "\"%s\" would pass the limit of %d worlds", id, BB_MAX_WORLDS);
    if (index == draft->world_count)
        draft->world_count++;
    else
        bb_world_release(&draft->allocator, draft->worlds[index]);
    draft->worlds[index] = bb_world_retain(world);
    return BB_OK;
}

bb_result bb_register_world_in(bb_state *draft, const void *def, bb_error *error) {
    bb_world *world;
    BB_TRY(bb_define_world(&draft->allocator, &draft->catalog, draft->seed, def, NULL, &world, error));
    const bb_result result = keep_world(draft, world, error);
    bb_world_release(&draft->allocator, world);
    return result;
}

bb_result bb_register_world(bb_context *context, const bb_world_def *def, bb_error *error) {
    return bb_apply_edit(context, bb_register_world_in, def, error);
}

uint32_t bb_get_world_count(const bb_context *context) { return context ? context->state->world_count : 0; }

const char *bb_get_world_id(const bb_context *context, uint32_t index) {
    return index < bb_get_world_count(context) ? world_name(context->state, index) : NULL;
}

bb_result bb_get_world(const bb_context *context, const char *id, bb_world_def *def, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(id, error);
    BB_REQUIRE(def, error);
    const bb_world *world = bb_find_world(context->state, id);
    if (!world) {
        bb_error_unknown(error, "world", id, world_name, context->state, context->state->world_count);
        if (strcmp(id, bb_continent.id) == 0) bb_advise_builtins(error);
        return BB_ERROR_NOT_FOUND;
    }
    *def = world->source;
    return BB_OK;
}
