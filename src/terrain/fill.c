#include "base/error.h"
#include "terrain/rules.h"

#include <biomeblend/fill.h>

static void run_passes(bb_fill *fill, const bb_tile *tile) {
    if (fill->geometry.store_count > 0 || fill->height_range) bb_fill_geometry(fill, tile);
    if (fill->surface.store_count > 0 || fill->targets[BB_PALETTE_WEIGHTS].data) bb_fill_surface(fill, tile);
    if (fill->shares.store_count > 0) bb_fill_shares(fill, tile);
}

/* Looks once for the whole tile, so that distant stamps cost its parts nothing. True if there are more
 * than a query gives at once. */
static BB_NOINLINE bool look_for_stamps(bb_fill *fill, const bb_patch *patch) {
    const bb_stamp_set *stamps = fill->sampler.state->stamps;
    if (!stamps) return false;
    bb_area_query query;
    bb_area_query_begin(
        &query, &stamps->index,
        bb_area_widened(bb_patch_area(patch), 2 * BB_MAX(fill->samples->normal_spacing, BB_SLOPE_SPACING)));
    fill->sampler.stamps = query.found_count > 0 ? stamps : NULL;
    return query.found_count == BB_COUNT_OF(query.found);
}

static void fill_tile(void *user, const bb_tile *tile) {
    bb_fill *fill = user;
    fill->has_beds =
        bb_has_beds(fill->sampler.state) && bb_is_bedded(fill->sampler.state, bb_patch_area(&tile->patch));
    if (!look_for_stamps(fill, &tile->patch) || tile->patch.is_grid) {
        run_passes(fill, tile);
        return;
    }
    /* Points that lie far apart may have a great many stamps between them, and none at any. */
    for (uint32_t i = 0; i < tile->patch.width; i++) {
        const bb_tile point = bb_tile_part(tile, i, 0, 1, 1);
        run_passes(fill, &point);
    }
}

typedef struct map_check {
    bb_workspace workspace;
    bb_sampler sampler;
    double normal_spacing; /* Zero where the sites around the samples cover it. */
} map_check;

static void check_part(void *user, const bb_tile *tile) {
    map_check *check = user;
    float *unused = check->workspace.floats;
    bb_biome_walk walk;
    if (check->sampler.placer.has_fault) return;
    bb_biomes_begin(&walk, &check->sampler, &tile->patch, &unused);
    /* Normals that reach far need other sites than the samples' own. */
    if (check->normal_spacing > 0.0)
        bb_evaluate_relief(&check->sampler, &tile->patch, BB_RELIEF_SHIFTED, check->normal_spacing, unused);
}

static void check_tile(void *user, const bb_tile *tile) {
    map_check *check = user;
    if (!bb_only_biome(&check->sampler, bb_area_widened(bb_patch_area(&tile->patch), check->normal_spacing)))
        bb_visit_parts(tile, BB_MAX_LANES, 4 * BB_WALK_PLANES, 0, check_part, user);
}

BB_NOINLINE bb_result bb_check_biome_map(const bb_state *state, const bb_samples *samples, bb_error *error) {
    if (!bb_has_callback(state)) return BB_OK;
    map_check check;
    bb_sampler_init(&check.sampler, state);
    check.normal_spacing =
        samples->normal_spacing > state->world->site_spacing ? samples->normal_spacing : 0.0;
    bb_visit_tiles(samples, check_tile, &check);
    return bb_check_placer(&check.sampler.placer, error);
}

BB_NOINLINE void bb_run_fill(const bb_request *request, const bb_samples *samples, float height_range[2]) {
    bb_fill fill;
    bb_sampler_init(&fill.sampler, request->state);
    fill.kernels = &request->state->kernels;
    fill.zone = request->zone;
    fill.targets = request->targets.of;
    fill.palette = request->palette;
    fill.samples = samples;
    fill.geometry = bb_geometry_writer(&request->targets);
    fill.surface = bb_surface_writer(&request->targets);
    fill.shares = bb_shares_writer(&request->targets);
    fill.height_range = height_range;
    bb_visit_tiles(samples, fill_tile, &fill);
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
