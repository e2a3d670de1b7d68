/* The public calls on stamps. They change the state in place, so that each takes constant time. */
#include "base/error.h"
#include "biome/validate.h"
#include "terrain/state.h"

static void count_stamp(bb_state *state, uint32_t zone, bool is_added) {
    bb_owner *owner = &state->catalog.owners[zone];
    owner->stamp_count = is_added ? owner->stamp_count + 1 : owner->stamp_count - 1;
    state->stamp_count = is_added ? state->stamp_count + 1 : state->stamp_count - 1;
    state->revision++;
    if (owner->stamp_count == is_added) bb_refresh_state(state);
}

bb_result bb_add_stamp(bb_context *context, const bb_stamp *stamp, uint64_t *id, bb_area *changed,
                       bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(stamp, error);
    bb_stamp resolved = *stamp;
    bb_definition *zone;
    BB_TRY(bb_resolve_struct(BB_STRUCT_STAMP, &resolved, sizeof resolved, "stamp.", error));
    BB_TRY(bb_catalog_find(&context->state->catalog, true, resolved.zone, &zone, error));
    if (context->state->stamp_count == BB_MAX_STAMPS)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the stamp would pass the limit of %d stamps", BB_MAX_STAMPS);
    BB_TRY(bb_own_state(context, error));
    bb_state *state = context->state;
    BB_TRY(bb_stamps_prepare(&state->allocator, &state->stamps, 1, error));

    const bb_mark mark = {.stamp_id = ++state->last_stamp_id,
                          .zone = zone->materials[0].owner_index,
                          .center_x = resolved.center_x,
                          .center_z = resolved.center_z,
                          .half_x = resolved.size_x * 0.5f,
                          .half_z = resolved.size_z * 0.5f,
                          .fade = resolved.fade};
    bb_stamps_add(state->stamps, &mark);
    count_stamp(state, mark.zone, true);
    if (id) *id = mark.stamp_id;
    if (changed) *changed = bb_mark_area(&mark);
    return BB_OK;
}

bb_result bb_remove_stamp(bb_context *context, uint64_t id, bb_area *changed, bb_error *error) {
    BB_REQUIRE(context, error);
    const bb_mark *found = bb_stamps_find(context->state->stamps, id);
    if (!found)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND, "there is no stamp with id %llu", (unsigned long long)id);
    const bb_mark mark = *found;
    BB_TRY(bb_own_state(context, error));
    bb_state *state = context->state;
    BB_TRY(bb_stamps_prepare(&state->allocator, &state->stamps, 0, error));
    bb_stamps_remove(state->stamps, id);
    count_stamp(state, mark.zone, false);
    if (changed) *changed = bb_mark_area(&mark);
    return BB_OK;
}
