/* Starting, drawing a frame, and stopping, with or without a window. */
#include "viewer.h"

#include "ui.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void viewer_tell(viewer *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(app->notice, sizeof app->notice, format, arguments);
    va_end(arguments);
    app->is_notice_an_error = false;
    puts(app->notice);
    (void)fflush(stdout);
}

void viewer_report(viewer *app, bb_result result, const bb_error *error) {
    if (result == BB_OK || (app->is_notice_an_error && strcmp(app->notice, error->message) == 0)) return;
    (void)snprintf(app->notice, sizeof app->notice, "%s", error->message);
    app->is_notice_an_error = true;
    (void)fprintf(stderr, "biomeblend-viewer: %s\n", app->notice);
}

void viewer_note_edit(viewer *app, edit_kind kind) {
    app->has_new_materials = true;
    app->generation += kind >= EDIT_CHUNKS;
    app->shape_generation += kind >= EDIT_SHAPE;
}

bool viewer_is_being_edited(const viewer *app) { return !app->must_settle && app->time < app->editing_until; }

bb_result viewer_start(viewer *app, bb_gl_proc (*get_proc_address)(const char *), bb_error *error) {
    const char *missing = bb_gl_load_api(&app->gl, get_proc_address);
    if (missing) return BB_FAIL(error, BB_ERROR_GRAPHICS, "the GL driver has no %s", missing);
    const char *driver = (const char *)app->gl.GetString(GL_RENDERER);
    app->is_software = driver && (strstr(driver, "llvmpipe") || strstr(driver, "SwiftShader"));
    if (app->options.quality == QUALITY_AUTO)
        app->options.quality = app->is_software && !app->options.screenshot ? QUALITY_LOW : QUALITY_MEDIUM;
    BB_TRY(workers_create(&app->workers, error));
    BB_TRY(source_open(app, error));
    for (const feature *const *part = features; *part; part++)
        if ((*part)->starts) BB_TRY((*part)->starts(app, error));
    BB_TRY(bb_gl_create(&(bb_gl_desc){.get_proc_address = get_proc_address}, &app->renderer, error));
    return ui_start(&app->gl, app->options.uses_es, error);
}

void viewer_stop(viewer *app) {
    for (const feature *const *part = features; *part; part++)
        if ((*part)->stops) (*part)->stops(app);
    workers_destroy(app->workers);
    bb_gl_destroy(app->renderer);
    bb_context_destroy(app->context);
}

static bb_result update(viewer *app, bb_error *error) {
    for (const feature *const *part = features; *part; part++) {
        /* Any feature may have moved the ground or the camera. */
        BB_TRY(camera_settle(app, error));
        if ((*part)->updates) BB_TRY((*part)->updates(app, error));
    }
    for (const feature *const *part = features; *part; part++)
        if ((*part)->uploads) BB_TRY((*part)->uploads(app, error));
    if (app->has_new_materials) BB_TRY(bb_gl_load_materials(app->renderer, app->context, error));
    app->must_settle = app->has_new_materials = false;
    return bb_gl_set_settings(app->renderer, &app->settings, error);
}

static void bind_target(const bb_gl_api *gl, GLuint framebuffer, uint32_t width, uint32_t height) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->Viewport(0, 0, (GLsizei)width, (GLsizei)height);
}

static bb_result draw_scene(viewer *app, GLuint framebuffer, uint32_t width, uint32_t height,
                            bb_error *error) {
    const uint32_t quality = app->options.quality, oversize = quality == QUALITY_HIGH ? 2 : 1;
    const bb_gl_hdr_desc hdr = {.width = oversize * width,
                                .height = oversize * height,
                                .samples = quality == QUALITY_LOW || app->is_software ? 1 : 4};
    bb_gl_view view = camera_view(app);
    uint32_t hdr_framebuffer = 0;
    /* Smoothing would mix indices into other numbers. */
    if (app->uses_hdr && app->settings.show != BB_GL_SHOW_INDICES) {
        const bb_result result = bb_gl_set_hdr(app->renderer, &hdr, &hdr_framebuffer, error);
        viewer_report(app, result, error);
        app->uses_hdr = result == BB_OK;
    }
    if (hdr_framebuffer) {
        view.target = BB_GL_TARGET_LINEAR;
        bind_target(&app->gl, hdr_framebuffer, hdr.width, hdr.height);
        BB_TRY(bb_gl_draw(app->renderer, &view, error));
    }
    bind_target(&app->gl, framebuffer, width, height);
    return hdr_framebuffer ? bb_gl_present_hdr(app->renderer, BB_GL_TARGET_DISPLAY, error)
                           : bb_gl_draw(app->renderer, &view, error);
}

bb_result viewer_draw(viewer *app, GLuint framebuffer, uint32_t width, uint32_t height, float scale,
                      bb_error *error) {
    app->camera.aspect = (double)width / height;
    BB_TRY(update(app, error));
    BB_TRY(draw_scene(app, framebuffer, width, height, error));
    app->has_drawn = true;
    ui_begin();
    for (const feature *const *part = features; app->shows_panel && *part; part++) {
        if (!(*part)->fills_panel) continue;
        ui_gap();
        viewer_report(app, (*part)->fills_panel(app, error), error);
    }
    const char *notice = app->shows_panel || app->is_notice_an_error ? app->notice : "";
    ui_end(&app->gl, (float)width / scale, (float)height / scale, notice, app->is_notice_an_error);
    return BB_OK;
}

bb_result viewer_save_picture(viewer *app, uint32_t width, uint32_t height, const char *path,
                              bb_error *error) {
    const size_t count = (size_t)width * height;
    uint8_t *read = malloc(count * (4 + 3));
    if (!read) return BB_OUT_OF_MEMORY(error);
    app->gl.ReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, read);
    uint8_t *upright = read + count * 4;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            memcpy(upright + 3 * (y * width + x), read + 4 * ((height - 1 - y) * width + x), 3);
    const bb_image image = {.pixels = upright, .width = width, .height = height, .channels = 3, .bits = 8};
    const bb_result result = bb_save_png(&image, path, error);
    free(read);
    return result;
}
