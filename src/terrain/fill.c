/* Running a fill: the plan, the tiles and their parts, and the public calls. */
#include "base/error.h"
#include "terrain/rules.h"

#include <biomeblend/fill.h>

static bool has_surface(const bb_fill *fill) {
    return fill->writers.surface.store_count > 0 || fill->targets[BB_PALETTE_WEIGHTS].data;
}

static void fill_part(void *user, const bb_tile *part) {
    bb_fill *fill = user;
    const bb_relief *relief = &fill->relief;
    fill->part = part;
    bb_evaluate_relief(&fill->sampler, &part->patch, &fill->plan, fill->workspace, &fill->relief);
    if (fill->writers.geometry.store_count > 0 || fill->height_range) bb_fill_geometry(fill);
    fill->unused = relief->blend.has_rules ? relief->after_front : relief->after_blend;
    if (has_surface(fill)) bb_fill_surface(fill);
    if (fill->writers.shares.store_count > 0) bb_fill_shares(fill);
}

static void run_passes(bb_fill *fill, const bb_tile *tile) {
    const uint32_t planes =
        tile->patch.is_grid ? bb_relief_planes(&fill->sampler, &tile->patch, &fill->plan) : 1;
    bb_visit_parts(tile,
                   (bb_part_limits){planes < BB_HEIGHT_PLANES ? BB_TILE_WIDTH : BB_TILE_WIDTH / 2, planes,
                                    fill->plan.kind == BB_RELIEF_BORDERED, BB_GRID_WORKSPACE_FLOATS},
                   fill_part, fill);
}

static bb_area reach_of(const bb_fill *fill, const bb_patch *patch) {
    return bb_area_widened(bb_patch_area(patch), 2 * BB_MAX(fill->samples->normal_spacing, BB_SLOPE_SPACING));
}

/* Points that lie far apart may have a great many marks between them, and few at any. Lists only those at
 * the points. False if even they are too many, and fewer points would have fewer. */
static BB_NOINLINE bool list_marks_at_points(bb_fill *fill, const bb_patch *points) {
    enum { PILE = 16 };
    bb_area_query listed = fill->nearby_marks, at_point;
    listed.found_count = 0;
    for (uint32_t i = 0; i < points->width; i++) {
        const bb_patch point = bb_patch_part(points, i, 0, 1, 1);
        bb_area_query_narrow(&at_point, &fill->nearby_marks, reach_of(fill, &point));
        bb_area_query_merge(&listed, &at_point);
        if (bb_area_query_is_full(&listed)) return at_point.found_count >= PILE;
    }
    fill->nearby_marks = listed;
    return true;
}

/* Looks once for a whole tile, so that distant marks cost its parts nothing. False if it should be split. */
static bool look_for_marks(bb_fill *fill, const bb_patch *patch) {
    const bb_stamp_set *stamps = fill->sampler.state->stamps;
    bb_area_query *nearby = &fill->nearby_marks;
    if (!stamps) return true;
    bb_area_query_begin(nearby, &stamps->index, reach_of(fill, patch));
    if (!patch->is_grid && bb_area_query_is_full(nearby) && !list_marks_at_points(fill, patch)) return false;
    fill->sampler.stamps = (bb_stamp_view){nearby->found_count > 0 ? stamps : NULL, nearby};
    return true;
}

static void fill_tile(void *user, const bb_tile *tile) {
    bb_fill *fill = user;
    const bb_state *state = fill->sampler.state;
    if (!look_for_marks(fill, &tile->patch)) {
        const uint32_t half = tile->patch.width / 2;
        const bb_tile halves[2] = {bb_tile_part(tile, 0, 0, half, 1),
                                   bb_tile_part(tile, half, 0, tile->patch.width - half, 1)};
        for (size_t i = 0; i < 2; i++) fill_tile(fill, &halves[i]);
        return;
    }
    fill->has_beds = bb_has_beds(state) && bb_is_bedded(state, bb_patch_area(&tile->patch));
    run_passes(fill, tile);
}

/* Whether the heights at a spacing around each sample are those of other samples. */
static bool is_grid_step(const bb_samples *samples, double spacing) {
    return samples->is_grid && samples->grid.step == spacing;
}

static bb_relief_plan plan_relief(const bb_fill *fill) {
    const bb_target *targets = fill->targets;
    const bb_samples *samples = fill->samples;
    if (targets[BB_NORMALS].data)
        return (bb_relief_plan){is_grid_step(samples, samples->normal_spacing) ? BB_RELIEF_BORDERED
                                                                               : BB_RELIEF_SHIFTED,
                                BB_HEIGHTS_FOR_OUTPUT, samples->normal_spacing};
    const bool feeds_rules = has_surface(fill) && (samples->is_grid || !samples->points.normals);
    bb_relief_plan plan = {BB_RELIEF_CENTER, feeds_rules ? BB_HEIGHTS_FOR_RULES : BB_HEIGHTS_UNUSED,
                           BB_SLOPE_SPACING};
    if (targets[BB_POSITIONS].data || targets[BB_HEIGHTS].data || targets[BB_WATER_DEPTHS].data ||
        fill->height_range)
        plan.use = BB_HEIGHTS_FOR_OUTPUT;
    /* Slopes are otherwise found later, for only the pieces that need them. */
    if (!feeds_rules || !fill->sampler.state->has_slope_rules) return plan;
    if (is_grid_step(samples, BB_SLOPE_SPACING)) plan.kind = BB_RELIEF_BORDERED;
    if (!samples->is_grid && samples->count <= BB_FEW_POINTS) plan.kind = BB_RELIEF_FORWARD;
    return plan;
}

static BB_NOINLINE void run_in(float *workspace, size_t floats, const bb_request *request,
                               const bb_samples *samples, float height_range[2]) {
    bb_fill fill;
    bb_sampler_init(&fill.sampler, request->state);
    fill.kernels = &request->state->kernels;
    fill.request = request;
    fill.targets = request->targets.of;
    fill.samples = samples;
    bb_make_writers(&request->targets, &fill.writers);
    fill.workspace = workspace;
    fill.workspace_end = workspace + floats;
    fill.height_range = height_range;
    fill.plan = plan_relief(&fill);
    bb_visit_tiles(samples, fill_tile, &fill);
}

static BB_NOINLINE void run_on_grid(const bb_request *request, const bb_samples *samples,
                                    float height_range[2]) {
    bb_workspace workspace;
    run_in(workspace.floats, BB_COUNT_OF(workspace.floats), request, samples, height_range);
}

static BB_NOINLINE void run_on_points(const bb_request *request, const bb_samples *samples,
                                      float height_range[2]) {
    bb_point_workspace workspace;
    run_in(workspace.floats, BB_COUNT_OF(workspace.floats), request, samples, height_range);
}

void bb_run_fill(const bb_request *request, const bb_samples *samples, float height_range[2]) {
    (samples->is_grid ? run_on_grid : run_on_points)(request, samples, height_range);
}

static bb_result check_and_fill(const bb_context *context, const bb_samples *samples, const bb_streams *out,
                                bb_error *error) {
    bb_request request;
    BB_TRY(bb_check_request(context, samples, out, &request, error));
    BB_TRY(bb_check_capacity("capacity", out->capacity, samples->count, error));
    BB_TRY(bb_check_biome_map(request.state, samples, error));
    bb_run_fill(&request, samples, NULL);
    return BB_OK;
}

bb_result bb_fill_grid(const bb_context *context, const bb_grid *grid, const bb_streams *out,
                       bb_error *error) {
    BB_REQUIRE(out, error);
    bb_samples samples;
    BB_TRY(bb_check_grid(grid, &samples, error));
    return check_and_fill(context, &samples, out, error);
}

bb_result bb_fill_points(const bb_context *context, const bb_points *points, const bb_streams *out,
                         bb_error *error) {
    BB_REQUIRE(points, error);
    BB_REQUIRE(out, error);
    /* Before the points are read, so that a count that is far too large is refused and not followed. */
    BB_TRY(bb_check_capacity("capacity", out->capacity, points->count, error));
    bb_samples samples;
    BB_TRY(bb_check_points(points, &samples, error));
    return check_and_fill(context, &samples, out, error);
}
