/* The public calls on stamps. They change the state in place, so that each takes constant time. */
#include "base/error.h"
#include "biome/validate.h"
#include "terrain/rules.h"
#include "world/shapes.h"

static void count_stamp(bb_state *state, uint32_t zone, bool is_added) {
    state->revision++;
    if (zone == BB_NO_ZONE) return;
    bb_owner *owner = &state->catalog.owners[zone];
    owner->stamp_count = is_added ? owner->stamp_count + 1 : owner->stamp_count - 1;
    if (owner->stamp_count == is_added) bb_refresh_state(state);
}

static uint32_t room_for_marks(const bb_state *state) {
    return BB_MAX_STAMPS - (state->stamps ? state->stamps->index.count - state->stamps->removed_count : 0);
}

/* Does all that can fail in adding a stamp of `count` marks, and gives its zone's index. */
static bb_result prepare(bb_context *context, const char *zone_id, uint32_t count, uint32_t *zone,
                         bb_error *error) {
    bb_definition *found = NULL;
    if (zone_id && *zone_id) BB_TRY(bb_catalog_find(&context->state->catalog, true, zone_id, &found, error));
    *zone = found ? bb_owner_index(found) : BB_NO_ZONE;
    if (count > room_for_marks(context->state))
        return BB_FAIL(error, BB_ERROR_LIMIT, "it would pass the limit of %d stamps", BB_MAX_STAMPS);
    BB_TRY(bb_own_state(context, error));
    return bb_stamps_prepare(&context->state->allocator, &context->state->stamps, count, error);
}

static void add_mark(bb_state *state, bb_mark mark, uint32_t zone) {
    mark.stamp_id = state->last_stamp_id + 1;
    mark.zone = zone;
    bb_stamps_add(state->stamps, mark);
}

static bb_area area_of(const bb_mark *marks, uint32_t count) {
    bb_area area = bb_mark_area(marks);
    for (uint32_t i = 1; i < count; i++) area = bb_area_union(area, bb_mark_area(&marks[i]));
    return bb_mark_moves_ground(marks) ? bb_area_widened(area, BB_SLOPE_SPACING) : area;
}

static bb_result finish(bb_state *state, uint64_t *id, bb_area *changed) {
    uint32_t count;
    const bb_mark *marks = bb_stamps_find(state->stamps, ++state->last_stamp_id, &count);
    count_stamp(state, marks->zone, true);
    if (id) *id = state->last_stamp_id;
    if (changed) *changed = area_of(marks, count);
    return BB_OK;
}

bb_result bb_add_stamp(bb_context *context, const bb_stamp *stamp, uint64_t *id, bb_area *changed,
                       bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(stamp, error);
    bb_stamp resolved = *stamp;
    uint32_t zone;
    BB_TRY(bb_resolve_struct(BB_STRUCT_STAMP, &resolved, sizeof resolved, "stamp.", error));
    BB_TRY(prepare(context, resolved.zone, 1, &zone, error));
    add_mark(context->state, bb_stamp_mark(&resolved), zone);
    return finish(context->state, id, changed);
}

bb_result bb_add_raster(bb_context *context, const bb_raster *raster, uint64_t *id, bb_area *changed,
                        bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(raster, error);
    bb_raster_data *data;
    uint32_t zone;
    BB_TRY(bb_copy_raster(&context->state->allocator, raster, &data, error));
    const bb_result result = prepare(context, raster->zone, 1, &zone, error);
    if (result != BB_OK) {
        bb_raster_release(&context->state->allocator, data);
        return result;
    }
    add_mark(context->state, bb_raster_mark(raster, data), zone);
    return finish(context->state, id, changed);
}

static bb_result follow_ground(const bb_context *context, bb_curve *curve, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    const bb_samples samples = bb_exact_samples(curve->x, curve->z, curve->piece_count + 1);
    BB_TRY(bb_check_biome_map(context->state, &samples, error));
    bb_request request = {.state = context->state};
    request.targets.of[BB_HEIGHTS] = bb_plain_target(curve->ground, sizeof(float), BB_FORMAT_FLOAT, 1);
    bb_run_fill(&request, &samples, NULL);
    bb_lay_curve_on_ground(curve);
    return BB_OK;
}

static bb_result add_curve(bb_context *context, const bb_spline *spline, bb_curve *curve, bb_error *error) {
    uint32_t zone;
    if (spline->leveling > 0.0f && !spline->has_absolute_heights)
        BB_TRY(follow_ground(context, curve, error));
    BB_TRY(prepare(context, spline->zone, curve->piece_count, &zone, error));
    for (uint32_t i = 0; i < curve->piece_count; i++)
        add_mark(context->state, bb_curve_mark(spline, curve, i), zone);
    return BB_OK;
}

bb_result bb_add_spline(bb_context *context, const bb_spline *spline, uint64_t *id, bb_area *changed,
                        bb_error *error) {
    BB_REQUIRE(context, error);
    BB_REQUIRE(spline, error);
    bb_spline resolved = *spline;
    bb_curve curve;
    BB_TRY(bb_resolve_struct(BB_STRUCT_SPLINE, &resolved, sizeof resolved, "spline.", error));
    BB_TRY(bb_trace_spline(&context->state->allocator, &resolved, room_for_marks(context->state), &curve,
                           error));
    const bb_result result = add_curve(context, &resolved, &curve, error);
    bb_release(&context->state->allocator, curve.x);
    return result == BB_OK ? finish(context->state, id, changed) : result;
}

bb_result bb_remove_stamp(bb_context *context, uint64_t id, bb_area *changed, bb_error *error) {
    BB_REQUIRE(context, error);
    uint32_t count, unused;
    const bb_mark *marks = bb_stamps_find(context->state->stamps, id, &count);
    if (!marks)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND, "there is no stamp with id %llu", (unsigned long long)id);
    const bb_area area = area_of(marks, count);
    const uint32_t zone = marks->zone;
    BB_TRY(prepare(context, NULL, 0, &unused, error));
    bb_stamps_remove(&context->state->allocator, context->state->stamps, id);
    count_stamp(context->state, zone, false);
    if (changed) *changed = area;
    return BB_OK;
}
