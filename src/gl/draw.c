/* One frame: shadows, opaque chunks, the sky, then translucent chunks. */
#include "base/error.h"
#include "gl/renderer.h"

#include <cglm/cglm.h>
#include <float.h>
#include <string.h>

/* Every pattern that shaders take from the detail noise repeats within these world units and seconds. */
#define PATTERN_PERIOD 16384.0
#define TIME_PERIOD 4096.0
/* A sea that far down covers nothing. */
#define NO_SEA (-1e30f)

static bb_result check_view(const bb_gl_view *view, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(view, "view", error));
    for (size_t i = 0; i < 3; i++)
        BB_TRY(bb_check_range("eye", view->eye[i], -BB_GL_REACH, BB_GL_REACH, error));
    BB_TRY(bb_check_range("time", view->time, -1e12, 1e12, error));
    BB_TRY(bb_check_range("target", view->target, 0, BB_GL_TARGET_LINEAR, error));
    return bb_check_range("flags", view->flags, 0, 2 * BB_GL_VIEW_REVERSED_DEPTH - 1, error);
}

static bb_result combine_matrices(const bb_gl_view *view, float view_projection[16], bb_error *error) {
    mat4 rotation, projection, product;
    memcpy(rotation, view->view, sizeof rotation);
    memcpy(projection, view->projection, sizeof projection);
    glm_vec4_copy(GLM_VEC4_BLACK, rotation[3]);
    glm_mat4_mul(projection, rotation, product);
    memcpy(view_projection, product, sizeof product);
    const float size = fabsf(glm_mat4_det(product));
    if (size > 0 && size <= FLT_MAX) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID,
                   "view and projection must be finite matrices that can be inverted");
}

static void describe_view(const bb_gl_settings *settings, const bb_gl_view *view, bb_gl_scene *scene) {
    scene->params.far_depth = view->flags & BB_GL_VIEW_REVERSED_DEPTH ? 0.0f : 1.0f;
    scene->params.fog_height = (float)(view->eye[1] - settings->fog_base);
    scene->params.sea_height =
        settings->flags & BB_GL_SEA ? (float)(settings->sea_level - view->eye[1]) : NO_SEA;
    scene->params.wrapped_eye[0] = (float)remainder(view->eye[0], PATTERN_PERIOD);
    scene->params.wrapped_eye[1] = (float)remainder(view->eye[2], PATTERN_PERIOD);
    scene->params.time = (float)remainder(view->time, TIME_PERIOD);
}

void bb_gl_cover_screen(const bb_gl_renderer *renderer) {
    renderer->device.api.BindVertexArray(renderer->empty_vertex_array);
    renderer->device.api.DrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_sky(const bb_gl_renderer *renderer, const bb_gl_scene *scene) {
    const bb_gl_api *gl = &renderer->device.api;
    gl->Enable(GL_DEPTH_TEST);
    gl->Disable(GL_CULL_FACE);
    gl->DepthMask(GL_FALSE);
    bb_gl_use_program(gl, &renderer->screen_programs[BB_PROGRAM_SKY], scene);
    bb_gl_cover_screen(renderer);
}

bb_result bb_gl_draw(bb_gl_renderer *renderer, const bb_gl_view *view, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(view, error);
    BB_TRY(check_view(view, error));
    bb_gl_scene scene = bb_gl_describe_scene(&renderer->settings, view->target);
    BB_TRY(combine_matrices(view, scene.view_projection, error));
    describe_view(&renderer->settings, view, &scene);
    memcpy(renderer->eye, view->eye, sizeof view->eye);
    renderer->drawn_triangles = renderer->draw_calls = 0;
    bb_gl_sort_chunks(&renderer->store, view->eye, false);

    const bb_gl_api *gl = &renderer->device.api;
    const bool is_lit = renderer->settings.show == BB_GL_SHOW_LIT;
    bb_gl_state saved;
    bb_gl_borrow(&renderer->device, BB_STATE_ALL, &saved);
    bb_gl_aim_splat(renderer, view->eye, scene.splat_params);
    for (size_t unit = 0; unit < BB_UNIT_COUNT; unit++)
        bb_gl_bind_texture(gl, (bb_gl_unit)unit, renderer->textures[unit]);
    if (is_lit && renderer->settings.shadow_size) bb_gl_draw_shadows(renderer, view, &scene);

    bb_gl_use_host_target(&renderer->device, &saved, view->target);
    if (view->flags & BB_GL_VIEW_CLEAR) {
        gl->ClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
        gl->ClearBufferfv(GL_DEPTH, 0, &scene.params.far_depth);
    }
    gl->DepthFunc(view->flags & BB_GL_VIEW_REVERSED_DEPTH ? GL_GEQUAL : GL_LEQUAL);
    bb_gl_paint(renderer, BB_PASS_OPAQUE, &scene);
    if (is_lit && view->flags & BB_GL_VIEW_SKY) draw_sky(renderer, &scene);
    bb_gl_paint(renderer, BB_PASS_TRANSLUCENT, &scene);
    bb_gl_give_back(&renderer->device, &saved);
    return BB_OK;
}
