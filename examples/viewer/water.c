/* Rivers and lakes computed on a worker: a file's own, or for a world those around the camera. */
#include "ui.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

enum { REGION_CELLS = 1536, AREAS_A_SIDE = 12, AREAS = AREAS_A_SIDE * AREAS_A_SIDE };
enum { AREA_ABSENT, AREA_STALE, AREA_CURRENT };
enum { WATER_ON, WATER_SPLINES, WATER_OFF, WATER_CHOICES };

#define CELL_SIZE 4.0
/* Regions start at multiples of this many cells, so that nearby views show the same rivers. */
#define REGION_SNAP 256.0
/* Meshing this many areas a second takes under half of the main thread. */
#define AREAS_A_SECOND 250

static const char *const choice_names[] = {"on", "splines", "off", NULL};

static struct {
    uint32_t choice;
    bb_grid region; /* Around the camera. */
    bb_rivers_def rivers;
    uint64_t generation; /* Of the ground that the water was, or is being, computed from. */
    bb_context *context; /* The worker's clone, while it has a batch. */
    batch jobs;
    uint8_t areas[AREAS]; /* What the renderer has of each, as AREA_*. */
    bool has_lines;
} water;

static bb_result compute(void *unused, uint32_t job, bb_error *error) {
    (void)unused, (void)job;
    return bb_apply_definitions(water.context, &(bb_definitions){.rivers = &water.rivers}, error);
}

static bool is_in_region(double place, int64_t first) {
    return fabs(place / CELL_SIZE - ((double)first + 0.5 * REGION_CELLS)) < 0.45 * REGION_CELLS;
}

static bool has_left_region(const viewer *app) {
    if (source_file()->rivers) return false;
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
    const bb_rivers_def around = {.center_x = ((double)water.region.first_x + 0.5 * REGION_CELLS) * CELL_SIZE,
                                  .center_z = ((double)water.region.first_z + 0.5 * REGION_CELLS) * CELL_SIZE,
                                  .size = REGION_CELLS * CELL_SIZE,
                                  .cell_size = CELL_SIZE};
    water.rivers = source_file()->rivers ? *source_file()->rivers : around;
    BB_TRY(bb_context_clone(app->context, &water.context, error));
    water.generation = app->shape_generation;
    water.jobs = (batch){.run = compute, .count = 1};
    workers_start(app->workers, &water.jobs);
    return BB_OK;
}

static bb_area place_area(const bb_height_grid *region, uint32_t index) {
    const double side = region->step * (region->count_x - 1) / AREAS_A_SIDE;
    const uint32_t row = index / AREAS_A_SIDE;
    const double x = (double)region->first_x * region->step + side * (index % AREAS_A_SIDE);
    const double z = (double)region->first_z * region->step + side * row;
    return (bb_area){x, z, x + side, z + side};
}

/* Uploads up to `*allowed` of the areas that need it, and counts them off. */
static bb_result upload_areas(viewer *app, bool only_in_view, double *allowed, bb_error *error) {
    bb_height_grid region;
    float lowest, highest;
    BB_TRY(bb_get_water_region(bb_get_water(app->context), &region, error));
    BB_TRY(bb_get_height_range(app->context, &lowest, &highest, error));
    for (uint32_t i = 0; *allowed > 0 && i < AREAS; i++) {
        const bb_area area = place_area(&region, i);
        const double half = 0.5 * (area.max_x - area.min_x), rise = 0.5 * (highest - lowest);
        const double centre[3] = {area.min_x + half, lowest + rise, area.min_z + half};
        if (water.areas[i] == AREA_CURRENT ||
            (only_in_view && !camera_may_see(&app->camera, centre, hypot(1.5 * half, rise))))
            continue;
        BB_TRY(bb_gl_upload_water(app->renderer, CHUNK_KEY(KEYS_WATER, i), app->context, &area, error));
        water.areas[i] = AREA_CURRENT;
        --*allowed;
    }
    return BB_OK;
}

/* New surfaces replace the old over several frames, so that the window does not freeze. */
static bb_result show_surfaces(viewer *app, bb_error *error) {
    double allowed = app->must_settle ? AREAS : 1 + AREAS_A_SECOND * app->frame_time;
    BB_TRY(upload_areas(app, true, &allowed, error));
    return app->must_settle ? BB_OK : upload_areas(app, false, &allowed, error);
}

static bb_result remove_surfaces(viewer *app, bb_error *error) {
    for (uint32_t i = 0; i < AREAS; i++) {
        if (water.areas[i] != AREA_ABSENT)
            BB_TRY(bb_gl_remove_chunk(app->renderer, CHUNK_KEY(KEYS_WATER, i), error));
        water.areas[i] = AREA_ABSENT;
    }
    return BB_OK;
}

static bb_result show_lines(viewer *app, bool is_shown, bb_error *error) {
    const uint64_t key = CHUNK_KEY(KEYS_WATER, AREAS);
    if (is_shown == water.has_lines) return BB_OK;
    water.has_lines = is_shown;
    return is_shown ? bb_gl_upload_river_lines(app->renderer, key, bb_get_water(app->context), error)
                    : bb_gl_remove_chunk(app->renderer, key, error);
}

static bb_result upload(viewer *app, bb_error *error) {
    const bool is_there = bb_get_water(app->context);
    BB_TRY((is_there && !app->hides_ground ? show_surfaces : remove_surfaces)(app, error));
    return show_lines(app, is_there && water.choice == WATER_SPLINES, error);
}

static bb_result attach(viewer *app, const bb_water *result, bb_error *error) {
    BB_TRY(bb_set_water(app->context, result, NULL, error));
    viewer_note_edit(app, EDIT_CHUNKS);
    if (app->must_settle) BB_TRY(remove_surfaces(app, error));
    for (size_t i = 0; i < AREAS; i++) water.areas[i] = BB_MIN(water.areas[i], AREA_STALE);
    return show_lines(app, false, error);
}

/* Water for ground that has changed since is thrown away. */
static bb_result finish(viewer *app, bool is_wanted, bb_error *error) {
    if (!water.context) return BB_OK;
    bb_result result = workers_finish(app->workers, &water.jobs, error);
    if (result == BB_OK && is_wanted && water.generation == app->shape_generation)
        result = attach(app, bb_get_water(water.context), error);
    bb_context_destroy(water.context);
    water.context = NULL;
    return result;
}

static bool wants_water(const viewer *app) {
    bb_world_def world;
    return water.choice != WATER_OFF &&
           (source_file()->rivers || bb_get_active_world(app->context, &world, NULL, NULL) == BB_OK);
}

static bb_result start_if_stale(viewer *app, bb_error *error) {
    const bool is_current =
        bb_get_water(app->context) && water.generation == app->shape_generation && !has_left_region(app);
    if (!wants_water(app) || is_current || water.context || viewer_is_being_edited(app)) return BB_OK;
    return start(app, error);
}

static bb_result update(viewer *app, bb_error *error) {
    const bool is_wanted = wants_water(app);
    if (water.context && (app->must_settle || workers_are_done(app->workers, &water.jobs)))
        BB_TRY(finish(app, is_wanted, error));
    if (!is_wanted && bb_get_water(app->context)) BB_TRY(attach(app, NULL, error));
    BB_TRY(start_if_stale(app, error));
    return app->must_settle ? finish(app, is_wanted, error) : BB_OK;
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
    .starts = start_if_stale,
    .updates = update,
    .uploads = upload,
    .fills_panel = fill_panel,
    .takes_key = take_key,
    .stops = stop};
