/* The panel's rows for editing the active biome, resetting it and saving it. */
#include "ui.h"
#include "viewer.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Seconds that a slider rests before an edit counts as finished. */
#define EDITING_PAUSE 0.25

static uint32_t edited_entry, edited_layer;
static bool has_chosen_entry;

/* The active world, or all zero while a single biome is active. */
static bb_world_def active_world(const viewer *app) {
    bb_world_def world;
    return bb_get_active_world(app->context, &world, NULL, NULL) == BB_OK ? world : (bb_world_def){0};
}

/* A world may list a biome several times. */
static bool is_first_mention(const bb_world_def *world, uint32_t entry) {
    for (uint32_t i = 0; i < entry; i++)
        if (strcmp(world->biomes[i].biome_id, world->biomes[entry].biome_id) == 0) return false;
    return true;
}

static void step_biome(const viewer *app, int step) {
    const bb_world_def world = active_world(app);
    if (step == 0 || world.biome_count == 0) return;
    do edited_entry = ui_cycle(edited_entry, step, world.biome_count);
    while (!is_first_mention(&world, edited_entry));
}

static void choose_biome(const bb_world_def *world, const char *id) {
    has_chosen_entry = true;
    for (uint32_t i = world->biome_count; i-- > 0;)
        if (strcmp(world->biomes[i].biome_id, id) == 0) edited_entry = i;
}

/* In a world, editing starts with the biome in the middle of the picture. */
static bb_result read_edited_biome(const viewer *app, bb_biome_def *biome, bb_error *error) {
    const bb_world_def world = active_world(app);
    if (world.biome_count == 0) return bb_get_active_biome(app->context, biome, error);
    if (!has_chosen_entry) {
        bb_ground ground;
        BB_TRY(bb_query_point(app->context, app->camera.target[0], app->camera.target[2], &ground, error));
        choose_biome(&world, ground.biome_id);
    }
    edited_entry %= world.biome_count;
    return bb_get_world_biome(app->context, world.biomes[edited_entry].biome_id, biome, error);
}

/* A click on the ground picks the biome there. */
static bb_result take_click(viewer *app, int button, const double direction[3], bb_error *error) {
    const bb_world_def world = active_world(app);
    if (button != 0 || world.biome_count == 0 || app->hides_ground) return BB_OK;
    bb_ray ray = {.max_distance = app->view_distance};
    bb_ray_hit hit;
    memcpy(ray.origin, app->camera.eye, sizeof ray.origin);
    memcpy(ray.direction, direction, sizeof ray.direction);
    BB_TRY(bb_cast_ray(app->context, &ray, &hit, error));
    if (!hit.is_hit) return BB_OK;
    choose_biome(&world, hit.ground.biome_id);
    viewer_tell(app, "Picked %s, where %s shows", hit.ground.biome_id, hit.ground.texture_id);
    return BB_OK;
}

static bb_result reset(viewer *app, bb_error *error) {
    look_reset(&app->settings);
    return source_load_preset(app, source_name(app), error);
}

bb_result name_new_file(const char *folder, const char *id, const char *extension, char *path, size_t size,
                        bb_error *error) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s", id);
    for (char *letter = name; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && (*letter != '-' || letter == name)) *letter = '_';
    struct stat status;
    for (unsigned number = 1;; number++) {
        if ((size_t)snprintf(path, size, "%s%s-%u.%s", folder, name, number, extension) >= size)
            return BB_FAIL(error, BB_ERROR_FILE, "the path of the new file is too long");
        if (lstat(path, &status) != 0) return BB_OK;
    }
}

/* Writes what is active, with its edits, and the source's zones, stamps, splines and rivers. The file goes
 * beside the source, where its texture paths hold. */
static bb_result save(viewer *app, bb_error *error) {
    static bb_biome_def biomes[BB_MAX_WORLD_BIOMES];
    const bb_world_def world = active_world(app);
    bb_definitions saved = *source_file();
    const uint64_t seed = bb_get_seed(app->context);
    if (saved.seed) saved.seed = &seed;
    saved.world = world.biome_count ? &world : NULL;
    saved.biomes = biomes;
    saved.biome_count = 0;
    if (!saved.world) BB_TRY(bb_get_active_biome(app->context, &biomes[saved.biome_count++], error));
    for (uint32_t i = 0; i < world.biome_count; i++)
        if (is_first_mention(&world, i))
            BB_TRY(bb_get_world_biome(app->context, world.biomes[i].biome_id, &biomes[saved.biome_count++],
                                      error));
    char path[4200];
    BB_TRY(name_new_file(saved.folder, source_name(app), "json", path, sizeof path, error));
    BB_TRY(bb_save_definitions(&saved, path, error));
    viewer_tell(app, "Saved %s", path);
    return BB_OK;
}

static bb_result fill_panel(viewer *app, bb_error *error) {
    bb_biome_def biome;
    BB_TRY(read_edited_biome(app, &biome, error));
    const int biome_step = active_world(app).biome_count ? ui_stepper("Biome (B)", "%s", biome.id) : 0;
    bool is_reshaped = ui_slider("Height", &biome.noise.height_scale, 0, 300, false);
    is_reshaped |= ui_slider("Height frequency", &biome.noise.frequency, 0.0005f, 0.1f, true);
    const int step =
        ui_stepper("Layer (1-4)", "%u: %s", edited_layer + 1, biome.layers[edited_layer].texture_id);
    edited_layer = ui_cycle(edited_layer, step, BB_LAYER_COUNT);

    bb_layer_def *layer = &biome.layers[edited_layer];
    bool is_repainted = ui_slider("Coverage", &layer->coverage, -1, 1, false);
    is_repainted |= ui_slider("Frequency", &layer->noise.frequency, 0.001f, 0.5f, true);
    bool is_recolored = ui_slider("Tint red", &layer->tint[0], 0, 1, false);
    is_recolored |= ui_slider("Tint green", &layer->tint[1], 0, 1, false);
    is_recolored |= ui_slider("Tint blue", &layer->tint[2], 0, 1, false);
    is_recolored |= ui_slider("Glow", &layer->glow, 0, 20, false);
    /* Only the plain mode keeps tints in its vertices. */
    is_repainted |= is_recolored && app->settings.mode == BB_GL_MODE_PLAIN;
    if (is_reshaped || is_repainted || is_recolored) {
        BB_TRY(bb_set_world_biome(app->context, &biome, error));
        viewer_note_edit(app, is_reshaped ? EDIT_SHAPE : is_repainted ? EDIT_CHUNKS : EDIT_MATERIALS);
        app->editing_until = app->time + app->frame_time + EDITING_PAUSE;
    }

    step_biome(app, biome_step);
    const int button = ui_buttons("Reset (R)", "Save (S)");
    return button == 0 ? BB_OK : (button < 0 ? reset : save)(app, error);
}

static bb_result take_key(viewer *app, char key, bb_error *error) {
    if (key >= '1' && key < '1' + BB_LAYER_COUNT) edited_layer = (uint32_t)(key - '1');
    step_biome(app, key == 'b');
    return key == 'r' ? reset(app, error) : key == 's' ? save(app, error) : BB_OK;
}

const feature editor_feature = {.fills_panel = fill_panel, .takes_key = take_key, .takes_click = take_click};
