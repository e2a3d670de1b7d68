/* The public calls on the registries of biomes, zones and tiers. */
#include "base/error.h"
#include "biome/presets.h"
#include "terrain/activation.h"
#include "world/presets.h"

static bb_result register_biome(bb_state *draft, const void *def, bb_error *error) {
    bb_definition *biome;
    BB_TRY(bb_define_biome(&draft->allocator, draft->seed, def, &biome, error));
    const bb_result result =
        bb_find_world(draft, biome->id)
            ? BB_FAIL(error, BB_ERROR_INVALID, "id is \"%s\", which is a world's id already", biome->id)
            : bb_catalog_register(&draft->allocator, &draft->catalog, biome, error);
    bb_definition_release(&draft->allocator, biome);
    return result;
}

bb_result bb_register_zone_in(bb_state *draft, const void *def, bb_error *error) {
    bb_definition *zone, *replaced;
    BB_TRY(bb_define_zone(&draft->allocator, draft->seed, def, &zone, error));
    if (bb_catalog_find(&draft->catalog, true, zone->id, &replaced, NULL) == BB_OK) draft->revision++;
    const bb_result result = bb_catalog_register(&draft->allocator, &draft->catalog, zone, error);
    bb_definition_release(&draft->allocator, zone);
    return result;
}

static bool is_free(const bb_state *draft, const char *id) {
    return bb_check_preset_id(draft, id, NULL) != BB_OK;
}

static bb_result register_builtins(bb_state *draft, const void *unused, bb_error *error) {
    (void)unused;
    bb_definition *existing;
    for (uint32_t i = 0; i < bb_builtin_biome_count; i++)
        if (is_free(draft, bb_builtin_biomes[i].id))
            BB_TRY(register_biome(draft, &bb_builtin_biomes[i], error));
    for (uint32_t i = 0; i < bb_builtin_zone_count; i++)
        if (bb_catalog_find(&draft->catalog, true, bb_builtin_zones[i].id, &existing, NULL) != BB_OK)
            BB_TRY(bb_register_zone_in(draft, &bb_builtin_zones[i], error));
    return is_free(draft, bb_continent.id) ? bb_register_world_in(draft, &bb_continent, error) : BB_OK;
}

bb_result bb_register_biome(bb_context *context, const bb_biome_def *def, bb_error *error) {
    return bb_apply_edit(context, register_biome, def, error);
}

bb_result bb_register_zone(bb_context *context, const bb_zone_def *def, bb_error *error) {
    return bb_apply_edit(context, bb_register_zone_in, def, error);
}

bb_result bb_register_builtin_biomes(bb_context *context, bb_error *error) {
    return bb_apply_edit(context, register_builtins, NULL, error);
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

static bb_result adopt_tiers(bb_state *draft, const void *argument, bb_error *error) {
    bb_tier_table *table = *(bb_tier_table *const *)argument;
    for (uint32_t i = 0; i < table->count; i++)
        BB_TRY_IN(bb_check_preset_id(draft, table->tiers[i].biome_id, error), error,
                  "tiers[%lu]: ", (unsigned long)i);
    bb_release_tiers(&draft->allocator, draft->tiers);
    bb_ref_retain(&table->references);
    draft->tiers = table;
    return BB_OK;
}

bb_result bb_set_tiers(bb_context *context, const bb_tier *tiers, uint32_t count, bb_error *error) {
    BB_REQUIRE(context, error);
    bb_tier_table *table;
    BB_TRY(bb_make_tiers(&context->state->allocator, tiers, count, &table, error));
    const bb_result result = bb_apply_edit(context, adopt_tiers, &table, error);
    bb_release_tiers(&context->state->allocator, table);
    return result;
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
