#include "base/error.h"
#include "gl/renderer.h"

#include <math.h>
#include <string.h>

typedef struct setting {
    const char *name;
    size_t offset, size;
    double min, max;
} setting;

#define SETTING(member, min, max)                                                                            \
    { #member, offsetof(bb_gl_settings, member), sizeof(((bb_gl_settings *)0)->member), min, max }

static const setting float_settings[] = {
    SETTING(blend_frequency, 0, 1000), SETTING(blend_strength, 0, 1),
    SETTING(blend_width, 0.001, 1),    SETTING(blend_height, 0, 1),
    SETTING(normal_strength, 0, 4),    SETTING(variation, 0, 2),
    SETTING(plain_scale, 0.001, 1e5),  SETTING(sun_direction, -1e18, 1e18),
    SETTING(sun_color, 0, 1000),       SETTING(sky_color, 0, 1000),
    SETTING(horizon_color, 0, 1000),   SETTING(clouds, 0, 1),
    SETTING(shadow_distance, 1, 1e6),  SETTING(fog_density, 0, 10),
    SETTING(fog_base, -1e7, 1e7),      SETTING(fog_falloff, 0, 10),
    SETTING(fog_end, 0, 1e9),          SETTING(sea_level, -1e7, 1e7),
    SETTING(water_color, 0, 1),        SETTING(water_clarity, 0.001, 1e6),
    SETTING(exposure, 0, 1e4),         SETTING(contrast, 0.25, 4),
    SETTING(bloom_threshold, 0, 1e4),  SETTING(bloom_strength, 0, 10),
};

void bb_gl_settings_defaults(bb_gl_settings *settings) {
    if (!settings) return;
    *settings = (bb_gl_settings){
        .blend_frequency = 0.4f,
        .blend_strength = 0.08f,
        .blend_width = 0.1f,
        .blend_height = 0.1f,
        .normal_strength = 1,
        .variation = 1,
        .plain_scale = 4,
        .sun_direction = {-0.78f, 0.5f, -0.38f},
        .sun_color = {3.5f, 3.0f, 2.25f},
        .sky_color = {0.17f, 0.44f, 1.2f},
        .horizon_color = {1.0f, 1.3f, 1.7f},
        .clouds = 0.4f,
        .shadow_distance = 600,
        .fog_density = 0.0003f,
        .fog_falloff = 0.005f,
        .water_color = {0.008f, 0.055f, 0.12f},
        .water_clarity = 6,
        .exposure = 1,
        .contrast = 1.4f,
        .bloom_threshold = 1,
        .bloom_strength = 0.3f,
    };
}

static double length_of(const float vector[3]) {
    return sqrt((double)vector[0] * vector[0] + (double)vector[1] * vector[1] +
                (double)vector[2] * vector[2]);
}

static bb_result check_settings(const bb_gl_settings *settings, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(settings, "settings", error));
    BB_TRY(bb_check_range("mode", settings->mode, 0, BB_GL_MODE_PLAIN, error));
    BB_TRY(bb_check_range("show", settings->show, 0, BB_GL_SHOW_INDICES, error));
    BB_TRY(bb_check_range("flags", settings->flags, 0, BB_GL_SEA | BB_GL_PLAIN_TILING, error));
    if (settings->shadow_size) BB_TRY(bb_check_range("shadow_size", settings->shadow_size, 16, 8192, error));
    for (const setting *field = float_settings; field < float_settings + BB_COUNT_OF(float_settings); field++)
        for (size_t at = 0; at < field->size; at += sizeof(float)) {
            float value;
            memcpy(&value, (const char *)settings + field->offset + at, sizeof value);
            BB_TRY(bb_check_range(field->name, value, field->min, field->max, error));
        }
    if (length_of(settings->sun_direction) > 0) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "sun_direction is zero, must point towards the sun");
}

bb_result bb_gl_get_settings(const bb_gl_renderer *renderer, bb_gl_settings *settings, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(settings, error);
    *settings = renderer->settings;
    return BB_OK;
}

bb_result bb_gl_set_settings(bb_gl_renderer *renderer, const bb_gl_settings *settings, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(settings, error);
    BB_TRY(check_settings(settings, error));
    if (settings->shadow_size != renderer->settings.shadow_size)
        BB_TRY(bb_gl_resize_shadows(renderer, settings->shadow_size, error));
    if (settings->mode != renderer->settings.mode) BB_TRY(bb_gl_mark_area_dirty(renderer, NULL, error));
    renderer->settings = *settings;
    return BB_OK;
}

bb_gl_scene bb_gl_describe_scene(const bb_gl_settings *settings, uint32_t target) {
    bb_gl_scene scene = {.params = {.clouds = settings->clouds,
                                    .fog_density = settings->fog_density,
                                    .fog_falloff = settings->fog_falloff,
                                    .fog_end = settings->fog_end,
                                    .water_clarity = settings->water_clarity,
                                    .exposure = settings->exposure,
                                    .contrast = settings->contrast,
                                    .target = (float)target,
                                    .show = (float)settings->show}};
    const double length = length_of(settings->sun_direction);
    for (size_t i = 0; i < 3; i++) {
        scene.params.sun_direction[i] = (float)(settings->sun_direction[i] / length);
        scene.params.sun_color[i] = settings->sun_color[i];
        scene.params.sky_color[i] = settings->sky_color[i];
        scene.params.horizon_color[i] = settings->horizon_color[i];
        scene.params.water_color[i] = settings->water_color[i];
    }
    return scene;
}
