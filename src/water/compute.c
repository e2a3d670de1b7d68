/* The steps from a height grid to a result, and their settings. */
#include "water/compute.h"

#include "water/carve.h"
#include "water/erosion.h"
#include "water/network.h"

#include <math.h>

void bb_water_defaults(double step, bb_water_desc *desc) {
    if (!desc) return;
    const float cell = step > 0.0 && step <= 1e6 ? (float)step : 1.0f, unit = BB_MIN(cell, sqrtf(cell));
    const float rim_cut = BB_MIN(2.0f * unit, BB_MAX(unit, 4.0f));
    *desc = (bb_water_desc){.evaporation = 1.0f,
                            .edge_fade = 8.0f * cell,
                            .walker = {.min_length = 20.0f * cell,
                                       .step_length = 1.5f * cell,
                                       .cone_angle = 60.0f,
                                       .turn_penalty = 1.5f,
                                       .jitter = 0.8f,
                                       .guidance = 1.5f,
                                       .climb_allowance = rim_cut,
                                       .stagnation_limit = 16},
                            .channel = {.source_width = 1.5f * cell,
                                        .max_width = BB_MIN(BB_MAX(16.0f * unit, 3.0f * cell), 8.0f * cell),
                                        .source_depth = 0.35f * unit,
                                        .bank_height = 0.15f * unit,
                                        .bank_slope = 0.4f,
                                        .rim_cut = rim_cut}};
    bb_erosion_defaults(&desc->erosion);
    desc->erosion.steps = 0;
    bb_rain_defaults(&desc->rain);
}

static bb_result check_walker(const bb_walker_def *walker, float cell, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(walker, "walker", error));
    BB_TRY(bb_check_range("walker.source_flow", walker->source_flow, 0, 1e30, error));
    BB_TRY(bb_check_range("walker.min_length", walker->min_length, 0, 256.0f * cell, error));
    BB_TRY(bb_check_range("walker.step_length", walker->step_length, cell, 3.0f * cell, error));
    BB_TRY(bb_check_range("walker.cone_angle", walker->cone_angle, 10, 90, error));
    BB_TRY(bb_check_range("walker.turn_penalty", walker->turn_penalty, 0, 100, error));
    BB_TRY(bb_check_range("walker.jitter", walker->jitter, 0, 100, error));
    BB_TRY(bb_check_range("walker.guidance", walker->guidance, 0, 100, error));
    BB_TRY(bb_check_range("walker.climb_allowance", walker->climb_allowance, 0, 1e6, error));
    return bb_check_range("walker.stagnation_limit", walker->stagnation_limit, 1, 10000, error);
}

static bb_result check_channel(const bb_channel_def *channel, float cell, bb_error *error) {
    const float widest = BB_MAX_RIVER_WIDTH * cell;
    BB_TRY(BB_CHECK_RESERVED(channel, "channel", error));
    BB_TRY(bb_check_range("channel.source_width", channel->source_width, 0.1f * cell, widest, error));
    BB_TRY(bb_check_range("channel.max_width", channel->max_width, channel->source_width, widest, error));
    BB_TRY(bb_check_range("channel.source_depth", channel->source_depth, 1e-7f, 1e6, error));
    BB_TRY(bb_check_range("channel.bank_height", channel->bank_height, 1e-7f, 1e6, error));
    BB_TRY(bb_check_range("channel.bank_slope", channel->bank_slope, 0.01f, 10, error));
    return bb_check_range("channel.rim_cut", channel->rim_cut, 0, 1e6, error);
}

static bb_result check_sources(const bb_water_desc *desc, const bb_land *land, bb_error *error) {
    BB_TRY(bb_check_range("source_count", desc->source_count, 0, 1e6, error));
    if (desc->source_count > 0) BB_REQUIRE(desc->sources, error);
    const double max_x = land->origin_x + (land->count_x - 1) * land->step;
    const double max_z = land->origin_z + (land->count_z - 1) * land->step;
    for (size_t i = 0; i < desc->source_count; i++) {
        const double x = desc->sources[2 * i], z = desc->sources[2 * i + 1];
        if (x >= land->origin_x && x <= max_x && z >= land->origin_z && z <= max_z) continue;
        return BB_FAIL(error, BB_ERROR_INVALID,
                       "sources[%lu] is (%.12g, %.12g), must be within (%.12g, %.12g) to (%.12g, %.12g)",
                       (unsigned long)i, x, z, land->origin_x, land->origin_z, max_x, max_z);
    }
    return BB_OK;
}

bb_result bb_check_water_desc(const bb_water_desc *given, const bb_land *land, bb_water_desc *desc,
                              bb_error *error) {
    bb_water_defaults(land->step, desc);
    if (given) *desc = *given;
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_zero(desc->reserved_pointers, sizeof desc->reserved_pointers, "desc", error));
    BB_TRY(bb_check_range("desc.flags", desc->flags, 0, BB_WATER_GIVEN_SOURCES_ONLY, error));
    BB_TRY(bb_check_range("evaporation", desc->evaporation, 0, 1e6, error));
    BB_TRY(bb_check_range("edge_fade", desc->edge_fade, 0, 1e9, error));
    BB_TRY(check_walker(&desc->walker, (float)land->step, error));
    BB_TRY(check_channel(&desc->channel, (float)land->step, error));
    BB_TRY(bb_check_erosion(&desc->erosion, error));
    BB_TRY(bb_check_rain(&desc->rain, error));
    return check_sources(desc, land, error);
}

/* The result's erosion holds the eroded heights until the rivers are done. */
static bb_result erode(bb_network *network, const bb_task *task) {
    bb_land *land = &network->land;
    BB_TRY(bb_erode_land(task, land, network->desc.precipitation, &network->desc.erosion,
                         &network->water->erosion));
    float *eroded = network->water->erosion;
    for (uint32_t z = 0, cell = 0; z < land->count_z; z++)
        for (uint32_t x = 0; x < land->count_x; x++, cell++) {
            const float strength = bb_edge_strength(land, network->desc.edge_fade, x, z);
            if (strength < 1.0f)
                eroded[cell] = land->heights[cell] + (eroded[cell] - land->heights[cell]) * strength;
        }
    land->heights = eroded;
    return BB_OK;
}

static bb_result lay_network(bb_network *network, const bb_task *task) {
    const float *uneroded = network->land.heights;
    const float steps = (float)network->desc.erosion.steps, eroding = steps / (steps + 2.0f);
    const bb_task first = bb_task_part(task, 0.0f, eroding), rest = bb_task_part(task, eroding, 1.0f);
    const bb_task settling = bb_task_part(&rest, 0.0f, 0.7f), tracing = bb_task_part(&rest, 0.7f, 0.9f);
    if (steps > 0.0f) BB_TRY(erode(network, &first));
    BB_TRY(bb_settle_basins(network, &settling));
    BB_TRY(bb_trace_rivers(network, &tracing));
    BB_TRY(bb_report(&rest, 0.9f));
    bb_release(&task->allocator, network->flow);
    bb_release(&task->allocator, network->claims);
    network->flow = NULL, network->claims = NULL;
    BB_TRY(bb_outline_lakes(network));
    BB_TRIM(task, network->water->points);
    BB_TRY(bb_shape_rivers(network));
    float *erosion = network->water->erosion;
    for (uint32_t cell = 0; erosion && cell < network->land.count; cell++) erosion[cell] -= uneroded[cell];
    return BB_OK;
}

bb_result bb_lay_water(const bb_task *task, const bb_height_grid *grid, const bb_water_desc *desc,
                       bb_water **water) {
    bb_network network = {.task = task, .desc = *desc};
    BB_TRY(bb_check_land(grid, task->isa, &network.land, task->error));
    BB_TRY(bb_check_cells(&network.land, task->isa, "precipitation", desc->precipitation, 0,
                          BB_MAX_PRECIPITATION, task->error));
    BB_TRY(bb_water_begin(task, grid, &network.water));
    network.water->shape =
        (bb_water_shape){desc->edge_fade, desc->channel.bank_height, desc->channel.bank_slope};

    const bb_task laying = bb_task_part(task, 0.0f, 0.95f), finishing = bb_task_part(task, 0.95f, 1.0f);
    bb_result result = lay_network(&network, &laying);
    bb_drainage_free(&task->allocator, &network.drainage);
    void *const parts[] = {network.flow, network.claims, network.pools, network.courses.items,
                           network.guide.items};
    for (size_t i = 0; i < BB_COUNT_OF(parts); i++) bb_release(&task->allocator, parts[i]);
    if (result == BB_OK) result = bb_water_finish(&finishing, network.water);
    if (result == BB_OK)
        *water = network.water;
    else
        bb_water_destroy(network.water);
    return result;
}

bb_result bb_water_create(const bb_height_grid *grid, const bb_water_desc *desc, const bb_water_job *job,
                          bb_water **water, bb_error *error) {
    bb_task work;
    bb_land land;
    bb_water_desc checked;
    BB_REQUIRE(water, error);
    BB_TRY(bb_begin_task(job, &work, error));
    BB_TRY(bb_check_land_shape(grid, &land, error));
    BB_TRY(bb_check_water_desc(desc, &land, &checked, error));
    return bb_lay_water(&work, grid, &checked, water);
}
