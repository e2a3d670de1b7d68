/* The life of a context, and how its state is shared and replaced. */
#include "base/error.h"
#include "terrain/blocks/registry.h"
#include "terrain/state.h"

#include <float.h>

static void release_state(bb_state *state) {
    if (!bb_ref_drop(&state->references)) return;
    bb_catalog_free(&state->allocator, &state->catalog);
    for (uint32_t i = 0; i < state->world_count; i++) bb_world_release(&state->allocator, state->worlds[i]);
    bb_world_release(&state->allocator, state->world);
    bb_release_tiers(&state->allocator, state->tiers);
    bb_release_block_registry(&state->allocator, state->blocks);
    bb_stamps_release(&state->allocator, state->stamps);
    bb_water_destroy(state->water);
    bb_release(&state->allocator, state);
}

static bb_result copy_state(const bb_state *state, bb_state **copy, bb_error *error) {
    bb_state *made = bb_allocate(&state->allocator, 1, sizeof *made);
    if (!made) return BB_OUT_OF_MEMORY(error);
    /* Member by member, because other threads may be counting the original's references. */
    *made = (bb_state){.allocator = state->allocator,
                       .seed = state->seed,
                       .isa = state->isa,
                       .kernels = state->kernels,
                       .revision = state->revision,
                       .tiers = state->tiers,
                       .blocks = state->blocks,
                       .stamps = state->stamps,
                       .last_stamp_id = state->last_stamp_id,
                       .world_count = state->world_count,
                       .biome = state->biome,
                       .water = state->water,
                       .bed_zone = state->bed_zone,
                       .world = bb_world_retain(state->world)};
    for (uint32_t i = 0; i < state->world_count; i++) made->worlds[i] = bb_world_retain(state->worlds[i]);
    bb_ref_init(&made->references);
    if (made->tiers) bb_ref_retain(&made->tiers->references);
    if (made->water) bb_ref_retain(&made->water->references);
    if (made->blocks) bb_ref_retain(&made->blocks->references);
    if (made->stamps) bb_ref_retain(&made->stamps->references);
    const bb_result result = bb_catalog_copy(&state->allocator, &state->catalog, &made->catalog, error);
    if (result == BB_OK)
        *copy = made;
    else
        release_state(made);
    return result;
}

void bb_widen_index_limits(bb_index_limits *limits, const bb_definition *definition) {
    for (uint32_t i = 0; i < BB_LAYER_COUNT; i++) {
        const bb_material *material = &definition->materials[i];
        if (!bb_has_layer(definition, i)) continue;
        limits->texture = BB_MAX(limits->texture, BB_MAX(material->texture, material->variant_texture));
        limits->material = BB_MAX(limits->material, bb_material_index(material));
    }
}

void bb_refresh_state(bb_state *state) {
    uint32_t in_use = 0;
    state->index_limits = (bb_index_limits){0};
    state->has_slope_rules = false;
    state->biome_heights[0] = FLT_MAX;
    state->biome_heights[1] = -FLT_MAX;
    for (uint32_t i = 0; i < state->catalog.owner_count; i++) {
        const bb_owner *owner = &state->catalog.owners[i];
        if (!owner->is_active && owner->stamp_count == 0 && !(state->water && state->bed_zone == i)) continue;
        in_use++;
        bb_widen_index_limits(&state->index_limits, owner->shown);
        if (!owner->is_active) continue;
        state->index_limits.biome = i;
        state->has_slope_rules |= owner->shown->has_slope_rules;
        state->biome_heights[0] = BB_MIN(state->biome_heights[0], owner->shown->lowest);
        state->biome_heights[1] = BB_MAX(state->biome_heights[1], owner->shown->highest);
    }
    state->can_mix = in_use > 1;
}

void bb_state_height_range(const bb_state *state, float range[2]) {
    range[0] = state->biome_heights[0];
    range[1] = state->biome_heights[1];
    bb_stamps_widen_range(state->stamps, range);
    if (state->water) bb_widen_for_water(state->water, range);
}

bb_result bb_apply_edit(bb_context *context, bb_edit *edit, const void *argument, bb_error *error) {
    BB_REQUIRE(context, error);
    bb_state *draft;
    BB_TRY(copy_state(context->state, &draft, error));
    const bb_result result = edit ? edit(draft, argument, error) : BB_OK;
    if (result != BB_OK) {
        release_state(draft);
        return result;
    }
    bb_refresh_state(draft);
    release_state(context->state);
    context->state = draft;
    return BB_OK;
}

bb_result bb_own_state(bb_context *context, bb_error *error) {
    return bb_ref_is_sole(&context->state->references) ? BB_OK : bb_apply_edit(context, NULL, NULL, error);
}

bb_result bb_require_active(const bb_context *context, bb_error *error) {
    BB_REQUIRE(context, error);
    if (context->state->biome || context->state->world) return BB_OK;
    return BB_FAIL(error, BB_ERROR_NOT_FOUND, "no biome is active; call bb_load_preset first");
}

bb_result bb_require_world(const bb_context *context, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    if (context->state->world) return BB_OK;
    return BB_FAIL(error, BB_ERROR_NOT_FOUND, "the biome \"%s\" is active, not a world",
                   context->state->biome->id);
}

/* Takes over one reference to the state. */
static bb_result wrap_state(bb_state *state, bb_context **context, bb_error *error) {
    bb_context *made = bb_allocate(&state->allocator, 1, sizeof *made);
    if (!made) {
        release_state(state);
        return BB_OUT_OF_MEMORY(error);
    }
    made->state = state;
    *context = made;
    return BB_OK;
}

bb_result bb_context_create(const bb_context_desc *desc, bb_context **context, bb_error *error) {
    static const bb_context_desc defaults = {0};
    BB_REQUIRE(context, error);
    if (!desc) desc = &defaults;
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_range("max_isa", desc->max_isa, BB_ISA_BEST, BB_ISA_WASM_SIMD, error));
    const uint32_t isa = bb_choose_isa(desc->max_isa);
    bb_state empty = {.seed = desc->seed,
                      .isa = isa,
                      .kernels = {.noise = BB_KERNELS_FOR(bb_noise_kernels, isa),
                                  .weights = BB_KERNELS_FOR(bb_weight_kernels, isa),
                                  .placement = BB_KERNELS_FOR(bb_placement_kernels, isa),
                                  .stamps = BB_KERNELS_FOR(bb_stamp_kernels, isa),
                                  .planes = BB_KERNELS_FOR(bb_plane_kernels, isa),
                                  .streams = BB_KERNELS_FOR(bb_stream_kernels, isa)}};
    BB_TRY(bb_resolve_allocator(&desc->allocator, &empty.allocator, error));
    bb_state *state;
    BB_TRY(copy_state(&empty, &state, error));
    return wrap_state(state, context, error);
}

bb_result bb_context_clone(const bb_context *context, bb_context **clone, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(clone, error);
    bb_ref_retain(&context->state->references);
    return wrap_state(context->state, clone, error);
}

bb_result bb_edit_together(bb_context *context, bb_edit_callback *edit, void *user, bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(edit, error);
    bb_context draft = *context;
    bb_ref_retain(&draft.state->references);
    const bb_result result = edit(user, &draft, error);
    release_state(result == BB_OK ? context->state : draft.state);
    if (result == BB_OK) *context = draft;
    return result;
}

void bb_context_destroy(bb_context *context) {
    if (!context) return;
    bb_state *state = context->state;
    bb_release(&state->allocator, context);
    release_state(state);
}

uint64_t bb_get_seed(const bb_context *context) { return context ? context->state->seed : 0; }

uint32_t bb_get_isa(const bb_context *context) { return context ? context->state->isa : 0; }

uint64_t bb_get_revision(const bb_context *context) { return context ? context->state->revision : 0; }
