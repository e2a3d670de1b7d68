/* The HDR chain. Bright light is drawn into a target of half the size, blurred there and at each further
 * half size, summed back up, and added to the scene before tone mapping. */
#include "base/error.h"
#include "gl/renderer.h"
#include "shaders/blur.frag.h"
#include "shaders/bright.frag.h"
#include "shaders/present.frag.h"
#include "shaders/screen.vert.h"

static void free_target(const bb_gl_api *gl, const bb_gl_target *target) {
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteTextures(1, &target->texture);
}

void bb_gl_free_hdr(const bb_gl_api *gl, bb_gl_hdr *hdr) {
    free_target(gl, &hdr->scene);
    for (size_t i = 0; i < 2 * (size_t)BB_BLOOM_LEVELS; i++) free_target(gl, &hdr->bloom[i / 2][i % 2]);
    gl->DeleteFramebuffers(1, &hdr->multisampled);
    gl->DeleteRenderbuffers(2, hdr->renderbuffers);
    *hdr = (bb_gl_hdr){0};
}

/* Leaves it bound. */
static bb_result make_target(const bb_gl_api *gl, uint32_t width, uint32_t height, bb_gl_target *target,
                             bb_error *error) {
    target->width = (GLsizei)BB_MAX(width, 1);
    target->height = (GLsizei)BB_MAX(height, 1);
    target->texture = bb_gl_new_texture(gl, BB_UNIT_SOURCE, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, target->width, target->height, 0, GL_RGBA, GL_HALF_FLOAT,
                   NULL);
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    return bb_gl_check_framebuffer(gl, "a floating-point target", error);
}

/* 0 for no multisampling. OpenGL ES may have none for floats, whatever it has for other formats. */
static GLsizei usable_samples(const bb_gl_device *device, uint32_t wanted) {
    GLint most = 0;
    if (device->is_es && device->api.GetInternalformativ)
        device->api.GetInternalformativ(GL_RENDERBUFFER, GL_RGBA16F, GL_SAMPLES, 1, &most);
    else if (!device->is_es)
        device->api.GetIntegerv(GL_MAX_SAMPLES, &most);
    const GLsizei samples = BB_MIN(most, (GLint)wanted);
    return samples > 1 ? samples : 0;
}

static void attach_renderbuffer(const bb_gl_api *gl, GLenum attachment, GLenum format, GLsizei samples,
                                const bb_gl_target *size, GLuint *renderbuffer) {
    gl->GenRenderbuffers(1, renderbuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size->width, size->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *renderbuffer);
}

static bb_result make_targets(const bb_gl_device *device, bb_gl_hdr *hdr, bb_error *error) {
    const bb_gl_api *gl = &device->api;
    const uint32_t width = hdr->desc.width, height = hdr->desc.height;
    bb_gl_clear_errors(gl);
    for (size_t level = 0; level < BB_BLOOM_LEVELS; level++)
        for (size_t i = 0; i < 2; i++)
            BB_TRY(
                make_target(gl, width >> (level + 1), height >> (level + 1), &hdr->bloom[level][i], error));
    BB_TRY(make_target(gl, width, height, &hdr->scene, error));
    const GLsizei samples = usable_samples(device, hdr->desc.samples);
    if (samples > 0) {
        gl->GenFramebuffers(1, &hdr->multisampled);
        gl->BindFramebuffer(GL_FRAMEBUFFER, hdr->multisampled);
        attach_renderbuffer(gl, GL_COLOR_ATTACHMENT0, GL_RGBA16F, samples, &hdr->scene,
                            &hdr->renderbuffers[1]);
    }
    attach_renderbuffer(gl, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, &hdr->scene,
                        &hdr->renderbuffers[0]);
    return bb_gl_check_framebuffer(gl, "the HDR framebuffer", error);
}

static bb_result check_desc(const bb_gl_device *device, const bb_gl_hdr_desc *desc, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_range("width", desc->width, 1, device->max_size, error));
    BB_TRY(bb_check_range("height", desc->height, 1, device->max_size, error));
    if (desc->samples) BB_TRY(bb_check_range("samples", desc->samples, 1, 16, error));
    if (device->has_float_targets) return BB_OK;
    return BB_FAIL(error, BB_ERROR_GRAPHICS,
                   "HDR on OpenGL ES needs GL_EXT_color_buffer_float or GL_EXT_color_buffer_half_float");
}

static bb_result resize(bb_gl_renderer *renderer, const bb_gl_hdr_desc *desc, bb_error *error) {
    static const bb_gl_shaders shaders[BB_PROGRAM_COUNT] = {
        [BB_PROGRAM_BRIGHT] = {"bright", NULL, bb_glsl_screen_vert, bb_glsl_bright_frag},
        [BB_PROGRAM_BLUR] = {"blur", NULL, bb_glsl_screen_vert, bb_glsl_blur_frag},
        [BB_PROGRAM_PRESENT] = {"present", NULL, bb_glsl_screen_vert, bb_glsl_present_frag}};
    const bb_gl_device *device = &renderer->device;
    for (size_t i = BB_PROGRAM_BRIGHT; i <= BB_PROGRAM_PRESENT; i++)
        BB_TRY(bb_gl_need_program(device, &shaders[i], &renderer->screen_programs[i], error));
    bb_gl_hdr made = {.desc = *desc};
    bb_gl_state saved;
    bb_gl_borrow(device, BB_STATE_TEXTURES | BB_STATE_TARGETS, &saved);
    const bb_result result = make_targets(device, &made, error);
    bb_gl_give_back(device, &saved);
    bb_gl_free_hdr(&device->api, result == BB_OK ? &renderer->hdr : &made);
    if (result == BB_OK) renderer->hdr = made;
    return result;
}

bb_result bb_gl_set_hdr(bb_gl_renderer *renderer, const bb_gl_hdr_desc *desc, uint32_t *framebuffer,
                        bb_error *error) {
    BB_REQUIRE(renderer, error);
    bb_gl_hdr *hdr = &renderer->hdr;
    if (desc) {
        BB_REQUIRE(framebuffer, error);
        BB_TRY(check_desc(&renderer->device, desc, error));
        if (desc->width != hdr->desc.width || desc->height != hdr->desc.height ||
            desc->samples != hdr->desc.samples)
            BB_TRY(resize(renderer, desc, error));
    } else {
        bb_gl_free_hdr(&renderer->device.api, hdr);
    }
    if (framebuffer) *framebuffer = hdr->multisampled ? hdr->multisampled : hdr->scene.framebuffer;
    return BB_OK;
}

/* Runs the program that is in use. */
static void filter(const bb_gl_renderer *renderer, const bb_gl_target *from, const bb_gl_target *to) {
    const bb_gl_api *gl = &renderer->device.api;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    gl->Viewport(0, 0, to->width, to->height);
    bb_gl_bind_texture(gl, BB_UNIT_SOURCE, from->texture);
    bb_gl_cover_screen(renderer);
}

/* Leaves the sum of all levels in the first target of the first pair. */
static void spread_light(const bb_gl_renderer *renderer, const bb_gl_scene *scene) {
    const bb_gl_api *gl = &renderer->device.api;
    const bb_gl_target(*bloom)[2] = renderer->hdr.bloom;
    const bb_gl_program *bright = &renderer->screen_programs[BB_PROGRAM_BRIGHT],
                        *blur = &renderer->screen_programs[BB_PROGRAM_BLUR];
    bb_gl_use_program(gl, bright, scene);
    gl->Uniform4fv(bright->data, 1, (const float[4]){renderer->settings.bloom_threshold});
    filter(renderer, &renderer->hdr.scene, &bloom[0][0]);

    bb_gl_use_program(gl, blur, scene);
    for (size_t level = 0; level < BB_BLOOM_LEVELS; level++) {
        const bb_gl_target *pair = bloom[level];
        gl->Uniform4fv(blur->data, 1, (const float[4]){1.0f / (float)pair->width, 0});
        filter(renderer, &bloom[level > 0 ? level - 1 : 0][0], &pair[1]);
        gl->Uniform4fv(blur->data, 1, (const float[4]){0, 1.0f / (float)pair->height});
        filter(renderer, &pair[1], &pair[0]);
    }
    gl->Uniform4fv(blur->data, 1, (const float[4]){0});
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_ZERO);
    for (size_t level = BB_BLOOM_LEVELS - 1; level > 0; level--)
        filter(renderer, &bloom[level][0], &bloom[level - 1][0]);
    gl->Disable(GL_BLEND);
}

bb_result bb_gl_present_hdr(bb_gl_renderer *renderer, uint32_t target, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_TRY(bb_check_range("target", target, 0, BB_GL_TARGET_LINEAR, error));
    const bb_gl_api *gl = &renderer->device.api;
    const bb_gl_hdr *hdr = &renderer->hdr;
    if (!hdr->scene.framebuffer) return BB_FAIL(error, BB_ERROR_NOT_FOUND, "call bb_gl_set_hdr first");
    GLint bound = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    if (bound != 0 && ((GLuint)bound == hdr->scene.framebuffer || (GLuint)bound == hdr->multisampled))
        return BB_FAIL(error, BB_ERROR_INVALID,
                       "the HDR framebuffer is still bound; bind the one to present to");

    bb_gl_state saved;
    bb_gl_borrow(&renderer->device, BB_STATE_ALL, &saved);
    if (hdr->multisampled) {
        const GLint width = hdr->scene.width, height = hdr->scene.height;
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, hdr->multisampled);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, hdr->scene.framebuffer);
        gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    const bb_gl_scene scene = bb_gl_describe_scene(&renderer->settings, target);
    const float strength = renderer->settings.show == BB_GL_SHOW_LIT ? renderer->settings.bloom_strength : 0;
    if (strength > 0) spread_light(renderer, &scene);

    const bb_gl_program *present = &renderer->screen_programs[BB_PROGRAM_PRESENT];
    bb_gl_use_host_target(&renderer->device, &saved, target);
    bb_gl_use_program(gl, present, &scene);
    gl->Uniform4fv(present->data, 1, (const float[4]){strength / BB_BLOOM_LEVELS});
    bb_gl_bind_texture(gl, BB_UNIT_SOURCE, hdr->scene.texture);
    bb_gl_bind_texture(gl, BB_UNIT_GLOW, hdr->bloom[0][0].texture);
    bb_gl_cover_screen(renderer);
    bb_gl_give_back(&renderer->device, &saved);
    return BB_OK;
}
