/* Putting definitions into a context. */
#include "base/error.h"
#include "io/definitions/layout.h"

/* Says which item of a file a message of the core is about. */
static bb_result blame(const char *section, uint32_t index, bb_result result, bb_error *error) {
    if (result == BB_OK) return BB_OK;
    bb_respell_message(error);
    bb_error_prefix(error, "%s[%lu]: ", section, (unsigned long)index);
    return result;
}

static bb_result blame_single(const char *section, bb_result result, bb_error *error) {
    if (result == BB_OK) return BB_OK;
    bb_respell_message(error);
    bb_error_prefix(error, "%s: ", section);
    return result;
}

static bb_result activate(bb_context *context, const bb_definitions *definitions, bb_error *error) {
    if (!definitions->world)
        return definitions->biome_count > 0 ? bb_load_preset(context, definitions->biomes[0].id, error)
                                            : BB_OK;
    BB_TRY(blame_single("world", bb_register_world(context, definitions->world, error), error));
    return bb_load_preset(context, definitions->world->id, error);
}

static bb_result apply(void *user, bb_context *context, bb_error *error) {
    const bb_definitions *definitions = user;
    for (uint32_t i = 0; i < definitions->biome_count; i++)
        BB_TRY(blame("biomes", i, bb_register_biome(context, &definitions->biomes[i], error), error));
    for (uint32_t i = 0; i < definitions->zone_count; i++)
        BB_TRY(blame("zones", i, bb_register_zone(context, &definitions->zones[i], error), error));
    BB_TRY(activate(context, definitions, error));
    for (uint32_t i = 0; i < definitions->stamp_count; i++)
        BB_TRY(blame("stamps", i, bb_add_stamp(context, &definitions->stamps[i], NULL, NULL, error), error));
    for (uint32_t i = 0; i < definitions->spline_count; i++)
        BB_TRY(
            blame("splines", i, bb_add_spline(context, &definitions->splines[i], NULL, NULL, error), error));
    if (!definitions->rivers) return BB_OK;
    return blame_single("rivers", bb_attach_rivers(context, definitions->rivers, error), error);
}

bb_result bb_apply_definitions(bb_context *context, const bb_definitions *definitions, bb_error *error) {
    BB_TRY(bb_check_definitions(definitions, error));
    return bb_edit_together(context, apply, (void *)definitions, error);
}
