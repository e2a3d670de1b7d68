/* The public calls on biomes, zones and tiers. */
#include "base/error.h"
#include "biome/presets.h"
#include "terrain/state.h"

static bb_result register_biome(bb_state *draft, const void *def, bb_error *error) {
    bb_definition *biome;
    BB_TRY(bb_define_biome(&draft->allocator, draft->seed, def, &biome, error));
    const bb_result result = bb_catalog_register(&draft->allocator, &draft->catalog, biome, error);
    bb_definition_release(&draft->allocator, biome);
    return result;
}

static bb_result register_zone(bb_state *draft, const void *def, bb_error *error) {
    bb_definition *zone, *replaced;
    BB_TRY(bb_define_zone(&draft->allocator, draft->seed, def, &zone, error));
    if (bb_catalog_find(&draft->catalog, true, zone->id, &replaced, NULL) == BB_OK) draft->revision++;
    const bb_result result = bb_catalog_register(&draft->allocator, &draft->catalog, zone, error);
    bb_definition_release(&draft->allocator, zone);
    return result;
}

static bb_result register_builtins(bb_state *draft, const void *unused, bb_error *error) {
    (void)unused;
    bb_definition *existing;
    for (uint32_t i = 0; i < bb_builtin_biome_count; i++)
        if (bb_catalog_find(&draft->catalog, false, bb_builtin_biomes[i].id, &existing, NULL) != BB_OK)
            BB_TRY(register_biome(draft, &bb_builtin_biomes[i], error));
    for (uint32_t i = 0; i < bb_builtin_zone_count; i++)
        if (bb_catalog_find(&draft->catalog, true, bb_builtin_zones[i].id, &existing, NULL) != BB_OK)
            BB_TRY(register_zone(draft, &bb_builtin_zones[i], error));
    return BB_OK;
}

static bb_result activate(bb_state *draft, bb_definition *biome, bb_error *error) {
    bb_catalog_deactivate(&draft->allocator, &draft->catalog);
    draft->active = biome;
    draft->revision++;
    return bb_catalog_activate(&draft->allocator, &draft->catalog, biome, error);
}

/* Definitions never change, so sharing the preset is as good as a deep clone of it. */
static bb_result load_preset(bb_state *draft, const void *id, bb_error *error) {
    bb_definition *preset;
    BB_TRY(bb_catalog_find(&draft->catalog, false, id, &preset, error));
    return activate(draft, preset, error);
}

static bb_result set_active_biome(bb_state *draft, const void *def, bb_error *error) {
    bb_definition *biome;
    BB_TRY(bb_define_biome(&draft->allocator, draft->seed, def, &biome, error));
    const bb_result result = activate(draft, biome, error);
    bb_definition_release(&draft->allocator, biome);
    return result;
}

bb_result bb_register_biome(bb_context *context, const bb_biome_def *def, bb_error *error) {
    return bb_apply_edit(context, register_biome, def, error);
}

bb_result bb_register_zone(bb_context *context, const bb_zone_def *def, bb_error *error) {
    return bb_apply_edit(context, register_zone, def, error);
}

bb_result bb_register_builtin_biomes(bb_context *context, bb_error *error) {
    return bb_apply_edit(context, register_builtins, NULL, error);
}

bb_result bb_load_preset(bb_context *context, const char *id, bb_error *error) {
    return bb_apply_edit(context, load_preset, id, error);
}

bb_result bb_set_active_biome(bb_context *context, const bb_biome_def *def, bb_error *error) {
    return bb_apply_edit(context, set_active_biome, def, error);
}

uint32_t bb_get_biome_count(const bb_context *context) {
    return context ? bb_catalog_count(&context->state->catalog, false) : 0;
}

uint32_t bb_get_zone_count(const bb_context *context) {
    return context ? bb_catalog_count(&context->state->catalog, true) : 0;
}

const char *bb_get_biome_id(const bb_context *context, uint32_t index) {
    return context ? bb_catalog_id(&context->state->catalog, false, index) : NULL;
}

const char *bb_get_zone_id(const bb_context *context, uint32_t index) {
    return context ? bb_catalog_id(&context->state->catalog, true, index) : NULL;
}

bb_result bb_get_biome(const bb_context *context, const char *id, bb_biome_def *def, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(def, error);
    bb_definition *preset;
    BB_TRY(bb_catalog_find(&context->state->catalog, false, id, &preset, error));
    *def = preset->source.biome;
    return BB_OK;
}

bb_result bb_get_zone(const bb_context *context, const char *id, bb_zone_def *def, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(def, error);
    bb_definition *zone;
    BB_TRY(bb_catalog_find(&context->state->catalog, true, id, &zone, error));
    *def = zone->source.zone;
    return BB_OK;
}

bb_result bb_get_active_biome(const bb_context *context, bb_biome_def *def, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(def, error);
    *def = context->state->active->source.biome;
    return BB_OK;
}

bb_result bb_set_tiers(bb_context *context, const bb_tier *tiers, uint32_t count, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_TRY(bb_own_state(context, error));
    bb_state *state = context->state;
    bb_tier_table *table;
    BB_TRY(bb_make_tiers(&state->allocator, &state->catalog, tiers, count, &table, error));
    bb_release_tiers(&state->allocator, state->tiers);
    state->tiers = table;
    return BB_OK;
}

uint32_t bb_get_tier_count(const bb_context *context) {
    uint32_t count = 0;
    if (context) bb_list_tiers(context->state->tiers, &count);
    return count;
}

bb_result bb_get_tier(const bb_context *context, uint32_t index, bb_tier *tier, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(tier, error);
    uint32_t count;
    const bb_tier *tiers = bb_list_tiers(context->state->tiers, &count);
    BB_TRY(bb_check_index("tier", index, count, error));
    *tier = tiers[index];
    return BB_OK;
}

const char *bb_get_level_biome(const bb_context *context, int32_t level) {
    if (!context) return NULL;
    uint32_t count;
    const bb_tier *tiers = bb_list_tiers(context->state->tiers, &count);
    for (uint32_t i = 0; i < count; i++)
        if (tiers[i].first_level <= level && level <= tiers[i].last_level) return tiers[i].biome_id;
    return tiers[0].biome_id;
}
