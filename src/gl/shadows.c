/* The sun's shadow maps: nested squares ahead of the eye, each a quarter as wide as the next. */
#include "base/error.h"
#include "gl/renderer.h"

#include <cglm/cglm.h>
#include <string.h>

bb_result bb_gl_resize_shadows(bb_gl_renderer *renderer, uint32_t size, bb_error *error) {
    const bb_gl_api *gl = &renderer->device.api;
    const GLsizei side = (GLsizei)BB_MAX(size, 1);
    if (side > renderer->device.max_size)
        return BB_FAIL(error, BB_ERROR_LIMIT, "shadow_size is %d, and this driver's limit is %d", side,
                       renderer->device.max_size);
    bb_gl_state saved;
    bb_gl_borrow(&renderer->device, BB_STATE_TEXTURES | BB_STATE_TARGETS, &saved);
    bb_gl_clear_errors(gl);
    const GLuint texture = bb_gl_new_texture(gl, BB_UNIT_SHADOWS, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, side, side, BB_CASCADES, 0,
                   GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    if (!renderer->shadow_framebuffer) gl->GenFramebuffers(1, &renderer->shadow_framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    gl->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0, 0);
    gl->DrawBuffers(1, (const GLenum[]){GL_NONE});
    gl->ReadBuffer(GL_NONE);
    const bb_result result = bb_gl_check_framebuffer(gl, "the shadow maps", error);
    bb_gl_give_back(&renderer->device, &saved);
    return bb_gl_adopt_texture(renderer, BB_UNIT_SHADOWS, texture, result);
}

/* The square moves by whole texels, so that shadows' edges do not crawl as the eye moves. Depths run
 * from 0 to 1, which both of glClipControl's conventions keep. */
static void fit_cascade(const bb_gl_renderer *renderer, const bb_gl_view *view, mat4 to_light, float radius,
                        mat4 matrix) {
    const double texel = 2.0 * radius / renderer->settings.shadow_size;
    const float reach = 2 * renderer->settings.shadow_distance;
    vec3 ahead = {-view->view[2], -view->view[6], -view->view[10]}, centre;
    glm_vec3_scale_as(ahead, 0.7f * radius, ahead);
    glm_mat4_mulv3(to_light, ahead, 1, centre);
    for (size_t axis = 0; axis < 2; axis++) {
        double eye = 0;
        for (size_t i = 0; i < 3; i++) eye += to_light[i][axis] * view->eye[i];
        centre[axis] = (float)(round((eye + centre[axis]) / texel) * texel - eye);
    }
    mat4 box;
    glm_translate_make(box, (vec3){-centre[0] / radius, -centre[1] / radius, 0.5f + centre[2] / (2 * reach)});
    glm_scale(box, (vec3){1 / radius, 1 / radius, -1 / (2 * reach)});
    glm_mat4_mul(box, to_light, matrix);
}

void bb_gl_draw_shadows(bb_gl_renderer *renderer, const bb_gl_view *view, bb_gl_scene *scene) {
    const bb_gl_api *gl = &renderer->device.api;
    const GLsizei size = (GLsizei)renderer->settings.shadow_size;
    vec3 away;
    mat4 to_light, matrix;
    glm_vec3_negate_to(scene->params.sun_direction, away);
    glm_look(GLM_VEC3_ZERO, away, fabsf(away[1]) > 0.99f ? GLM_XUP : GLM_YUP, to_light);
    scene->params.shadow_texel = 1.0f / (float)size;
    scene->params.shadow_radius = renderer->settings.shadow_distance / 1.7f / (1 << 2 * (BB_CASCADES - 1));

    bb_gl_scene from_sun = *scene;
    from_sun.params.far_depth = 1;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->shadow_framebuffer);
    gl->Viewport(0, 0, size, size);
    for (GLint cascade = 0; cascade < BB_CASCADES; cascade++) {
        fit_cascade(renderer, view, to_light, scene->params.shadow_radius * (float)(1 << 2 * cascade),
                    matrix);
        memcpy(scene->shadow_matrices[cascade], matrix, sizeof matrix);
        memcpy(from_sun.view_projection, matrix, sizeof matrix);
        gl->FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                    renderer->textures[BB_UNIT_SHADOWS], 0, cascade);
        gl->ClearBufferfv(GL_DEPTH, 0, (const float[]){1});
        bb_gl_paint(renderer, BB_PASS_SHADOW, &from_sun);
    }
}
