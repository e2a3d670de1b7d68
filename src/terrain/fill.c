#include "base/error.h"
#include "terrain/pipeline.h"

#include <biomeblend/fill.h>

static void fill_tile(void *user, const bb_tile *tile) {
    bb_fill *fill = user;
    if (fill->geometry.store_count > 0 || fill->height_range) bb_fill_geometry(fill, tile);
    if (fill->surface.store_count > 0) bb_fill_surface(fill, tile);
}

BB_NOINLINE void bb_run_fill(const bb_request *request, const bb_samples *samples, float height_range[2]) {
    bb_fill fill;
    fill.state = request->state;
    fill.kernels = &request->state->kernels;
    fill.zone = request->zone;
    fill.targets = request->targets.of;
    fill.samples = samples;
    fill.geometry = bb_geometry_writer(&request->targets);
    fill.surface = bb_surface_writer(&request->targets);
    fill.height_range = height_range;
    bb_visit_tiles(samples, fill_tile, &fill);
}

static bb_result check_and_fill(const bb_context *context, const bb_samples *samples, const bb_streams *out,
                                bb_error *error) {
    bb_request request;
    BB_TRY(bb_check_request(context, samples, out, &request, error));
    BB_TRY(bb_check_capacity("capacity", out->capacity, samples->count, error));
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
