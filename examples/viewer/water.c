/* Rivers and lakes for a world, computed on a worker over a region around the camera. */
#include "ui.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

enum { REGION_CELLS = 1536, AREAS_A_SIDE = 12, LINES = AREAS_A_SIDE * AREAS_A_SIDE };
enum { WATER_ON, WATER_SPLINES, WATER_OFF, WATER_CHOICES };

#define CELL_SIZE 4.0
/* Regions start at multiples of this many cells, so that nearby views show the same rivers. */
#define REGION_SNAP 256.0

static const char *const choice_names[] = {"on", "splines", "off", NULL};

static struct {
    uint32_t choice;
    bb_grid region;
    uint64_t generation; /* Of the ground that the water was, or is being, computed from. */
    bb_context *context; /* The worker's clone, while it has a batch. */
    batch jobs;
    bb_water *computed;
    bool has_surfaces, has_lines; /* In the renderer. */
} water;

static bb_result compute(void *unused, uint32_t job, bb_error *error) {
    (void)unused, (void)job;
    return bb_compute_water(water.context, &water.region, NULL, NULL, &water.computed, error);
}

static bool is_in_region(double place, int64_t first) {
    return fabs(place / CELL_SIZE - ((double)first + 0.5 * REGION_CELLS)) < 0.45 * REGION_CELLS;
}

static bool has_left_region(const viewer *app) {
    return !water.region.count_x || !is_in_region(app->camera.target[0], water.region.first_x) ||
           !is_in_region(app->camera.target[2], water.region.first_z);
}

static int64_t first_cell_around(double place) {
    return (int64_t)(round(place / CELL_SIZE / REGION_SNAP) * REGION_SNAP) - REGION_CELLS / 2;
}

static bb_result start(viewer *app, bb_error *error) {
    if (has_left_region(app))
        water.region =
            (bb_grid){first_cell_around(app->camera.target[0]), first_cell_around(app->camera.target[2]),
                      CELL_SIZE, .count_x = REGION_CELLS + 1, .count_z = REGION_CELLS + 1};
    BB_TRY(bb_context_clone(app->context, &water.context, error));
    water.generation = app->generation;
    water.jobs = (batch){.run = compute, .count = 1};
    workers_start(app->workers, &water.jobs);
    return BB_OK;
}

static bb_result show(viewer *app, bool has_surfaces, bool has_lines, bb_error *error) {
    const double side = CELL_SIZE * REGION_CELLS / AREAS_A_SIDE;
    bb_height_grid region = {0};
    if (has_surfaces) BB_TRY(bb_get_water_region(bb_get_water(app->context), &region, error));
    for (uint32_t i = 0; has_surfaces != water.has_surfaces && i < LINES; i++) {
        const uint32_t row = i / AREAS_A_SIDE;
        const double x = (double)region.first_x * CELL_SIZE + side * (i % AREAS_A_SIDE);
        const double z = (double)region.first_z * CELL_SIZE + side * row;
        BB_TRY(has_surfaces ? bb_gl_upload_water(app->renderer, CHUNK_KEY(KEYS_WATER, i), app->context,
                                                 &(bb_area){x, z, x + side, z + side}, error)
                            : bb_gl_remove_chunk(app->renderer, CHUNK_KEY(KEYS_WATER, i), error));
    }
    if (has_lines != water.has_lines)
        BB_TRY(has_lines ? bb_gl_upload_river_lines(app->renderer, CHUNK_KEY(KEYS_WATER, LINES),
                                                    bb_get_water(app->context), error)
                         : bb_gl_remove_chunk(app->renderer, CHUNK_KEY(KEYS_WATER, LINES), error));
    water.has_surfaces = has_surfaces;
    water.has_lines = has_lines;
    return BB_OK;
}

static bb_result attach(viewer *app, const bb_water *result, bb_error *error) {
    BB_TRY(show(app, false, false, error));
    BB_TRY(bb_set_water(app->context, result, NULL, error));
    BB_TRY(viewer_note_edit(app, error));
    water.generation = app->generation;
    return BB_OK;
}

/* Water for ground that has changed since is thrown away. */
static bb_result finish(viewer *app, bool is_wanted, bb_error *error) {
    if (!water.context) return BB_OK;
    bb_result result = workers_finish(app->workers, &water.jobs, error);
    if (result == BB_OK && is_wanted && water.generation == app->generation)
        result = attach(app, water.computed, error);
    bb_water_destroy(water.computed);
    bb_context_destroy(water.context);
    water.computed = NULL, water.context = NULL;
    return result;
}

static bb_result update(viewer *app, bb_error *error) {
    bb_world_def world;
    const bool is_wanted =
        water.choice != WATER_OFF && bb_get_active_world(app->context, &world, NULL, NULL) == BB_OK;
    const bool waits = app->must_settle || !app->has_drawn;
    if (water.context && (waits || workers_are_done(app->workers, &water.jobs)))
        BB_TRY(finish(app, is_wanted, error));
    if (!is_wanted && bb_get_water(app->context)) BB_TRY(attach(app, NULL, error));
    if (is_wanted && !water.context &&
        (water.generation != app->generation || has_left_region(app) || !bb_get_water(app->context))) {
        BB_TRY(start(app, error));
        if (waits) BB_TRY(finish(app, true, error));
    }
    const bool is_there = bb_get_water(app->context);
    return show(app, is_there && !app->hides_ground, is_there && water.choice == WATER_SPLINES, error);
}

static bb_result fill_panel(viewer *app, bb_error *error) {
    (void)app, (void)error;
    water.choice =
        ui_cycle(water.choice, ui_stepper("Rivers (W)", "%s", choice_names[water.choice]), WATER_CHOICES);
    if (water.choice != WATER_SPLINES) return BB_OK;
    ui_text("Ends: sea blue, lake cyan,");
    ui_text("river green, edge yellow");
    return BB_OK;
}

static bb_result take_key(viewer *app, char key, bb_error *error) {
    (void)app, (void)error;
    if (key == 'w') water.choice = ui_cycle(water.choice, 1, WATER_CHOICES);
    return BB_OK;
}

static bb_result take_option(viewer *app, char *const *arguments, int *taken, bb_error *error) {
    (void)app;
    if (strcmp(arguments[0], "--rivers") != 0) return BB_OK;
    *taken = 2;
    return parse_choice(arguments, choice_names, &water.choice, error);
}

static void stop(viewer *app) { finish(app, false, NULL); }

const feature water_feature = {
    .usage =
        "  --rivers NAME           A world's rivers and lakes: on, off, or splines coloured by how they end",
    .takes_option = take_option,
    .updates = update,
    .fills_panel = fill_panel,
    .takes_key = take_key,
    .stops = stop};
