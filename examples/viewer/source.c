/* What is shown: a preset, or a definition file that is read again when it changes. */
#include "ui.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static struct {
    bb_definitions *file;   /* The last good version, or NULL for a preset. */
    struct stat read, seen; /* The file when it was last read, and at the last frame. */
} source;

const bb_definitions *source_file(void) {
    static const bb_definitions none = {.folder = ""};
    return source.file ? source.file : &none;
}

const char *source_name(const viewer *app) {
    bb_world_def world;
    bb_biome_def biome;
    if (bb_get_active_world(app->context, &world, NULL, NULL) == BB_OK) return world.id;
    return bb_get_active_biome(app->context, &biome, NULL) == BB_OK ? biome.id : "";
}

/* Makes a new context, so that nothing of an earlier or a broken version stays in the registries. */
static bb_result replace_context(viewer *app, const bb_definitions *file, bb_error *error) {
    bb_definitions dry = file ? *file : (bb_definitions){0};
    dry.rivers = NULL; /* A worker computes them. */
    const uint64_t seed = dry.seed && !app->options.has_seed ? *dry.seed : app->options.seed;
    bb_context *context;
    BB_TRY(bb_context_create(&(bb_context_desc){.seed = seed}, &context, error));
    bb_result result = bb_register_builtin_biomes(context, error);
    if (result == BB_OK) result = bb_load_preset(context, file ? "grassland" : app->options.source, error);
    if (result == BB_OK && file) result = bb_apply_definitions(context, &dry, error);
    if (result == BB_OK) result = textures_start(app, context, file ? file->folder : "", error);
    /* A texture that cannot be read must not cost the last good context. */
    if (result == BB_OK && app->context) result = textures_finish(app, error);
    bb_context_destroy(result == BB_OK ? app->context : context);
    if (result != BB_OK) return result;
    app->context = context;
    app->context_number++;
    /* The old chunks' indices mean something else in the new tables. */
    app->must_settle = true;
    viewer_note_edit(app, EDIT_SHAPE);
    return BB_OK;
}

static bb_result read_file(viewer *app, bb_error *error) {
    bb_definitions *file;
    BB_TRY(bb_load_definitions(app->options.source, NULL, &file, error));
    const bb_result result = replace_context(app, file, error);
    bb_definitions_destroy(result == BB_OK ? source.file : file);
    if (result == BB_OK) source.file = file;
    return result;
}

/* All zero for a file that is not there. */
static struct stat look_at(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool is_same_version(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

bb_result source_open(viewer *app, bb_error *error) {
    const char *name = app->options.source;
    source.read = source.seen = look_at(name);
    const bool is_file = strpbrk(name, "./\\") || S_ISREG(source.read.st_mode);
    if (is_file) return read_file(app, error);
    const bb_result result = replace_context(app, NULL, error);
    char path[256];
    (void)snprintf(path, sizeof path, "%s.json", name);
    if (result != BB_ERROR_NOT_FOUND || !S_ISREG(look_at(path).st_mode)) return result;
    return BB_FAIL(error, result, "%s is not a built-in preset; did you mean the file %s?", name, path);
}

/* A change must stand for a frame, so that a file is not read halfway through being saved. */
static bb_result watch_file(viewer *app, bb_error *error) {
    if (!source.file) return BB_OK;
    const struct stat now = look_at(app->options.source);
    const bool is_steady = is_same_version(&now, &source.seen);
    source.seen = now;
    if (!is_steady || is_same_version(&now, &source.read)) return BB_OK;
    source.read = now;
    const bb_result result = read_file(app, error);
    if (result == BB_OK) viewer_tell(app, "Reloaded %s", app->options.source);
    viewer_report(app, result, error);
    return BB_OK;
}

bb_result source_load_preset(viewer *app, const char *id, bb_error *error) {
    BB_TRY(bb_load_preset(app->context, id, error));
    viewer_tell(app, "Showing %s", source_name(app));
    viewer_note_edit(app, EDIT_SHAPE);
    return BB_OK;
}

static uint32_t preset_count(const bb_context *context) {
    return bb_get_world_count(context) + bb_get_biome_count(context);
}

static const char *preset_id(const bb_context *context, uint32_t index) {
    const uint32_t worlds = bb_get_world_count(context);
    return index < worlds ? bb_get_world_id(context, index) : bb_get_biome_id(context, index - worlds);
}

static bb_result step_preset(viewer *app, int step, bb_error *error) {
    const uint32_t count = preset_count(app->context);
    uint32_t index = 0;
    while (index + 1 < count && strcmp(preset_id(app->context, index), source_name(app)) != 0) index++;
    return source_load_preset(app, preset_id(app->context, ui_cycle(index, step, count)), error);
}

static bb_result fill_panel(viewer *app, bb_error *error) {
    const int step = ui_stepper("Preset (P)", "%s", source_name(app));
    return step ? step_preset(app, step, error) : BB_OK;
}

static bb_result take_key(viewer *app, char key, bb_error *error) {
    return key == 'p' ? step_preset(app, 1, error) : BB_OK;
}

static void stop(viewer *app) {
    (void)app;
    bb_definitions_destroy(source.file);
}

const feature source_feature = {
    .updates = watch_file, .fills_panel = fill_panel, .takes_key = take_key, .stops = stop};
