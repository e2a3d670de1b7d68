/* The public calls that compute water from a context, and attach it to one. */
#include "biome/presets.h"
#include "terrain/activation.h"
#include "water/compute.h"

#include <biomeblend/world.h>
#include <biomeblend/world_water.h>
#include <string.h>

enum { STRIP_ROWS = 64 };

/* About how much of the work is generating the ground. */
#define GROUND_SHARE 0.4f

typedef struct attachment {
    const bb_water *water;
    const char *bed_zone;
} attachment;

static bb_result find_default_bed(bb_state *draft, bb_definition **zone, bb_error *error) {
    if (bb_catalog_find(&draft->catalog, true, BB_BED_ZONE, zone, NULL) == BB_OK) return BB_OK;
    for (uint32_t i = 0; i < bb_builtin_zone_count; i++)
        if (strcmp(bb_builtin_zones[i].id, BB_BED_ZONE) == 0)
            BB_TRY(bb_register_zone_in(draft, &bb_builtin_zones[i], error));
    return bb_catalog_find(&draft->catalog, true, BB_BED_ZONE, zone, error);
}

static bb_result attach(bb_state *draft, const void *argument, bb_error *error) {
    const attachment *given = argument;
    bb_definition *zone = NULL;
    if (given->water && !given->bed_zone) BB_TRY(find_default_bed(draft, &zone, error));
    if (given->water && given->bed_zone && *given->bed_zone)
        BB_TRY(bb_catalog_find(&draft->catalog, true, given->bed_zone, &zone, error));
    /* The count of owners is all that ever changes in a result. */
    bb_water *water = (bb_water *)given->water;
    if (water) bb_ref_retain(&water->references);
    bb_water_destroy(draft->water);
    draft->water = water;
    draft->bed_zone = zone ? bb_owner_index(zone) : BB_NO_ZONE;
    draft->revision++;
    return BB_OK;
}

bb_result bb_set_water(bb_context *context, const bb_water *water, const char *bed_zone, bb_error *error) {
    return bb_apply_edit(context, attach, &(attachment){water, bed_zone}, error);
}

const bb_water *bb_get_water(const bb_context *context) { return context ? context->state->water : NULL; }

/* `moisture` may be NULL. */
static bb_result sample_ground(const bb_context *context, const bb_task *task, bb_grid region, float *heights,
                               float *moisture) {
    for (uint32_t row = 0; row < region.count_z; row += STRIP_ROWS) {
        bb_grid strip = region;
        strip.first_z += row;
        strip.count_z = BB_MIN(region.count_z - row, STRIP_ROWS);
        const size_t first = (size_t)row * region.count_x, count = (size_t)strip.count_z * region.count_x;
        BB_TRY(bb_report(task, (float)row / (float)region.count_z));
        BB_TRY(bb_fill_grid(context, &strip,
                            &(bb_streams){.capacity = count, .heights = {.data = heights + first}},
                            task->error));
        if (!moisture) continue;
        BB_TRY(bb_climate_grid(context, BB_CLIMATE_MOISTURE, &strip, moisture + first, count, task->error));
        /* Two thirds of the climate lie within 0.3 of zero. */
        for (size_t i = first; i < first + count; i++)
            moisture[i] = BB_MIN(BB_MAX(0.5f + 1.5f * moisture[i], 0.0f), 1.0f);
    }
    return BB_OK;
}

static bb_result compute_on(bb_context *dry, const bb_task *task, const bb_grid *region, bb_height_grid grid,
                            bb_water_desc desc, float *heights, float *rain, bb_water **water) {
    const bb_task sampling = bb_task_part(task, 0.0f, GROUND_SHARE),
                  laying = bb_task_part(task, GROUND_SHARE, 1.0f);
    float *moisture = dry->state->world ? rain : NULL;
    if (dry->state->water) BB_TRY(bb_set_water(dry, NULL, NULL, task->error));
    BB_TRY(sample_ground(dry, &sampling, *region, heights, moisture));
    grid.heights = heights;
    if (rain) {
        BB_TRY(bb_compute_precipitation(&grid, moisture, &desc.rain, rain, task->error));
        desc.precipitation = rain;
    }
    return bb_lay_water(&laying, &grid, &desc, water);
}

bb_result bb_compute_water(const bb_context *context, const bb_grid *region, const bb_water_desc *desc,
                           const bb_water_job *job, bb_water **water, bb_error *error) {
    BB_TRY(bb_require_active(context, error));
    BB_REQUIRE(region, error);
    BB_REQUIRE(water, error);
    const bb_state *state = context->state;
    const bool has_sea = state->world && state->world->source.has_sea;
    const bb_height_grid grid = {.first_x = region->first_x,
                                 .first_z = region->first_z,
                                 .step = region->step,
                                 .count_x = region->count_x,
                                 .count_z = region->count_z,
                                 .sea_level = has_sea ? bb_flush_tiny(state->world->source.sea_level) : 0.0f,
                                 .flags = has_sea ? BB_HEIGHTS_HAVE_SEA : 0};
    bb_task work;
    bb_land land;
    bb_water_desc checked;
    BB_TRY(bb_begin_task(job, &work, error));
    BB_TRY(bb_check_land_shape(&grid, &land, error));
    BB_TRY(bb_check_water_desc(desc, &land, &checked, error));
    if (!desc) checked.seed = state->seed;
    if (!job || !job->allocator.allocate) work.allocator = state->allocator;
    if (!job || job->max_isa == BB_ISA_BEST) work.isa = state->isa;

    bb_context *dry;
    BB_TRY(bb_context_clone(context, &dry, error));
    float *heights =
        bb_allocate(&work.allocator, land.count, checked.precipitation ? sizeof(float) : 2 * sizeof(float));
    const bb_result result = heights ? compute_on(dry, &work, region, grid, checked, heights,
                                                  checked.precipitation ? NULL : heights + land.count, water)
                                     : BB_OUT_OF_MEMORY(error);
    bb_release(&work.allocator, heights);
    bb_context_destroy(dry);
    return result;
}
