/* Asking a host's callback about every place that a fill will need, before anything is written. */
#include "terrain/pipeline.h"

typedef struct map_check {
    bb_point_workspace workspace;
    bb_sampler sampler;
    bb_relief_plan plan;
} map_check;

static void check_part(void *user, const bb_tile *tile) {
    map_check *check = user;
    bb_relief relief;
    if (!check->sampler.placer.has_fault)
        bb_evaluate_relief(&check->sampler, &tile->patch, &check->plan, check->workspace.floats, &relief);
}

static void check_tile(void *user, const bb_tile *tile) {
    map_check *check = user;
    const bb_area area = bb_area_widened(bb_patch_area(&tile->patch), check->plan.spacing);
    if (!bb_know_sites(&check->sampler.placer, bb_sites_around(check->sampler.state->world, area)))
        bb_visit_parts(tile,
                       (bb_part_limits){BB_MAX_LANES, 2 * BB_HEIGHT_PLANES, 0, BB_POINT_WORKSPACE_FLOATS},
                       check_part, user);
}

BB_NOINLINE bb_result bb_check_biome_map(const bb_state *state, const bb_samples *samples, bb_error *error) {
    if (!bb_has_callback(state)) return BB_OK;
    map_check check;
    bb_sampler_init(&check.sampler, state);
    /* Normals that reach far need other sites than the samples' own. */
    check.plan = samples->normal_spacing > state->world->site_spacing
                     ? (bb_relief_plan){BB_RELIEF_SHIFTED, BB_HEIGHTS_FOR_OUTPUT, samples->normal_spacing}
                     : (bb_relief_plan){BB_RELIEF_CENTER, BB_HEIGHTS_UNUSED, 0.0};
    bb_visit_tiles(samples, check_tile, &check);
    return bb_check_placer(&check.sampler.placer, error);
}
