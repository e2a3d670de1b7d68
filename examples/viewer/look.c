/* The light, the air and the debug views. */
#include "ui.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

const char *const light_names[] = {"day", "evening", "dusk", "auto", NULL};
const char *const show_names[] = {"lit",     "albedo", "weights", "materials", "biomes",
                                  "normals", "detail", "indices", NULL};

/* Only the members that set_light copies. Day is the library's default. */
static const bb_gl_settings lightings[LIGHT_AUTO] = {
    [LIGHT_EVENING] = {.sun_direction = {-0.9f, 0.25f, -0.36f},
                       .sun_color = {5.0f, 2.9f, 1.3f},
                       .sky_color = {0.17f, 0.33f, 0.85f},
                       .horizon_color = {1.1f, 1.0f, 1.05f},
                       .clouds = 0.4f,
                       .fog_density = 0.0004f,
                       .bloom_threshold = 1,
                       .bloom_strength = 0.3f},
    /* Clouds would bloom as the ground's glow does. */
    [LIGHT_DUSK] = {.sun_direction = {-0.7f, 0.42f, -0.58f},
                    .sun_color = {1.3f, 1.6f, 1.6f},
                    .sky_color = {0.04f, 0.11f, 0.32f},
                    .horizon_color = {0.2f, 0.4f, 0.52f},
                    .clouds = 0,
                    .fog_density = 0.0015f,
                    .bloom_threshold = 0.6f,
                    .bloom_strength = 6},
};

/* The blend is crisper than the library's, and follows the textures' heights more. */
void look_reset(bb_gl_settings *settings) {
    bb_gl_settings defaults;
    bb_gl_settings_defaults(&defaults);
    settings->blend_frequency = defaults.blend_frequency;
    settings->blend_strength = defaults.blend_strength;
    settings->blend_width = 0.04f;
    settings->blend_height = 0.3f;
    settings->exposure = defaults.exposure;
}

/* Ground that glows shows best after sunset. */
static uint32_t choose_light(const viewer *app) {
    bb_biome_def biome;
    if (app->light != LIGHT_AUTO) return app->light;
    if (bb_get_active_biome(app->context, &biome, NULL) != BB_OK) return LIGHT_DAY;
    for (size_t i = 0; i < BB_LAYER_COUNT; i++)
        if (biome.layers[i].glow > 0) return LIGHT_DUSK;
    return LIGHT_DAY;
}

static void set_light(bb_gl_settings *settings, uint32_t light) {
    bb_gl_settings chosen = lightings[light];
    if (light == LIGHT_DAY) bb_gl_settings_defaults(&chosen);
    for (size_t i = 0; i < 3; i++) {
        settings->sun_direction[i] = chosen.sun_direction[i];
        settings->sun_color[i] = chosen.sun_color[i];
        settings->sky_color[i] = chosen.sky_color[i];
        settings->horizon_color[i] = chosen.horizon_color[i];
    }
    settings->clouds = chosen.clouds;
    settings->fog_density = chosen.fog_density;
    settings->bloom_threshold = chosen.bloom_threshold;
    settings->bloom_strength = chosen.bloom_strength;
}

static bb_result update(viewer *app, bb_error *error) {
    bb_gl_settings *settings = &app->settings;
    float highest;
    BB_TRY(bb_get_height_range(app->context, &settings->fog_base, &highest, error));
    bb_world_def world;
    const bool has_sea = bb_get_active_world(app->context, &world, NULL, NULL) == BB_OK && world.has_sea;
    settings->flags = has_sea ? BB_GL_SEA : 0;
    if (has_sea) settings->fog_base = settings->sea_level = world.sea_level;
    set_light(settings, choose_light(app));
    if (!app->hides_ground) app->view_distance = fmax(3500, 5 * app->camera.distance);
    settings->fog_end = (float)app->view_distance;
    /* In steps, so that shadows do not crawl while the camera zooms. */
    settings->shadow_distance = (float)fmax(512, exp2(ceil(log2(5 * app->camera.distance))));
    settings->shadow_size = app->options.quality == QUALITY_LOW ? 0 : 2048;
    return BB_OK;
}

static void step_show(viewer *app, int step) {
    if (step) app->settings.show = ui_cycle(app->settings.show, step, BB_GL_SHOW_INDICES);
}

static void step_light(viewer *app, int step) { app->light = ui_cycle(app->light, step, LIGHT_AUTO + 1); }

static void step_mode(viewer *app, int step) { app->settings.mode = ui_cycle(app->settings.mode, step, 2); }

static bb_result fill_panel(viewer *app, bb_error *error) {
    bb_gl_settings *settings = &app->settings;
    ui_slider("Blend width", &settings->blend_width, 0.005f, 1, true);
    ui_slider("Blend height", &settings->blend_height, 0, 1, false);
    ui_slider("Blend noise", &settings->blend_strength, 0, 0.5f, false);
    ui_slider("Blend frequency", &settings->blend_frequency, 0.01f, 10, true);
    ui_slider("Exposure", &settings->exposure, 0.1f, 10, true);
    step_light(app, ui_stepper("Light (L)", "%s", light_names[app->light]));
    step_show(app, ui_stepper("Show (V)", "%s", show_names[settings->show]));
    step_mode(app,
              ui_stepper("Shader (M)", "%s", settings->mode == BB_GL_MODE_PLAIN ? "plain" : "materials"));
    app->uses_hdr ^= ui_stepper("HDR (H)", "%s", app->uses_hdr ? "on" : "off") != 0;
    bb_gl_stats stats;
    BB_TRY(bb_gl_get_stats(app->renderer, &stats, error));
    ui_text("%u chunks, %u draws, %.0fk triangles", stats.chunk_count, stats.draw_calls,
            (double)stats.drawn_triangles / 1000);
    ui_text("Tab: panel   C: camera   F12: picture");
    return BB_OK;
}

static bb_result take_key(viewer *app, char key, bb_error *error) {
    (void)error;
    step_light(app, key == 'l');
    step_show(app, key == 'v');
    step_mode(app, key == 'm');
    app->uses_hdr ^= key == 'h';
    return BB_OK;
}

static bb_result take_option(viewer *app, char *const *arguments, int *taken, bb_error *error) {
    const bool is_plain = strcmp(arguments[0], "--plain") == 0,
               is_direct = strcmp(arguments[0], "--no-hdr") == 0;
    if (is_plain) app->settings.mode = BB_GL_MODE_PLAIN;
    if (is_direct) app->uses_hdr = false;
    *taken = 2;
    if (strcmp(arguments[0], "--light") == 0) return parse_choice(arguments, light_names, &app->light, error);
    if (strcmp(arguments[0], "--show") == 0)
        return parse_choice(arguments, show_names, &app->settings.show, error);
    *taken = is_plain || is_direct;
    return BB_OK;
}

const feature look_feature = {
    .usage = "  --light NAME            day, evening, dusk or auto\n"
             "  --show NAME             lit, albedo, weights, materials, biomes, normals, detail or indices\n"
             "  --plain                 Use only weights, texture indices and the vertex tint\n"
             "  --no-hdr                Draw straight to the window, without bloom",
    .takes_option = take_option,
    .updates = update,
    .fills_panel = fill_panel,
    .takes_key = take_key};
