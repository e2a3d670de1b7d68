#include "gl/state.h"

#include "base/error.h"

#include <biomeblend/gl.h>

const bb_gl_unit_info bb_gl_units[BB_UNIT_COUNT] = {
    [BB_UNIT_ALBEDO] = {"bb_albedo_height", GL_TEXTURE_2D_ARRAY},
    [BB_UNIT_NORMALS] = {"bb_normal_roughness", GL_TEXTURE_2D_ARRAY},
    [BB_UNIT_MATERIALS] = {"bb_material_table", GL_TEXTURE_2D},
    [BB_UNIT_NOISE] = {"bb_detail_noise", GL_TEXTURE_2D},
    [BB_UNIT_SHADOWS] = {"bb_shadow_maps", GL_TEXTURE_2D_ARRAY},
    [BB_UNIT_SOURCE] = {"bb_source", GL_TEXTURE_2D},
    [BB_UNIT_GLOW] = {"bb_glow", GL_TEXTURE_2D},
    [BB_UNIT_TILES] = {"bb_block_tiles", GL_TEXTURE_2D_ARRAY},
    [BB_UNIT_BLOCKS] = {"bb_block_table", GL_TEXTURE_2D},
    [BB_UNIT_CHUNK] = {"bb_chunk_texture", GL_TEXTURE_2D},
};

/* In both lists, what OpenGL ES lacks comes last. */
enum { ES_UNPACK_SETTINGS = 6, ES_RASTER_SWITCHES = 9 };

static const GLenum unpack_settings[BB_UNPACK_SETTINGS] = {
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

/* clang-format off */
static const GLenum raster_switches[BB_RASTER_SWITCHES] = {
    GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_STENCIL_TEST,
    GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_SAMPLE_MASK,
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE0 + 1, GL_CLIP_DISTANCE0 + 2, GL_CLIP_DISTANCE0 + 3,
    GL_CLIP_DISTANCE0 + 4, GL_CLIP_DISTANCE0 + 5, GL_CLIP_DISTANCE0 + 6, GL_CLIP_DISTANCE0 + 7};
/* clang-format on */

static size_t unpack_count(const bb_gl_device *device) {
    return device->is_es ? ES_UNPACK_SETTINGS : BB_UNPACK_SETTINGS;
}

static size_t switch_count(const bb_gl_device *device) {
    return device->is_es ? ES_RASTER_SWITCHES : BB_RASTER_SWITCHES;
}

static void set_switch(const bb_gl_api *gl, GLenum name, bool is_on) {
    (is_on ? gl->Enable : gl->Disable)(name);
}

static void borrow_textures(const bb_gl_device *device, bb_gl_state *saved) {
    const bb_gl_api *gl = &device->api;
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &saved->active_unit);
    for (GLuint unit = 0; unit < BB_UNIT_COUNT; unit++) {
        const bool is_array = bb_gl_units[unit].target == GL_TEXTURE_2D_ARRAY;
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(is_array ? GL_TEXTURE_BINDING_2D_ARRAY : GL_TEXTURE_BINDING_2D,
                        &saved->textures[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &saved->samplers[unit]);
        if (saved->samplers[unit]) gl->BindSampler(unit, 0);
    }
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &saved->unpack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t i = 0; i < unpack_count(device); i++) {
        gl->GetIntegerv(unpack_settings[i], &saved->unpack[i]);
        gl->PixelStorei(unpack_settings[i], unpack_settings[i] == GL_UNPACK_ALIGNMENT);
    }
}

static void give_back_textures(const bb_gl_device *device, const bb_gl_state *saved) {
    const bb_gl_api *gl = &device->api;
    for (GLuint unit = 0; unit < BB_UNIT_COUNT; unit++) {
        bb_gl_bind_texture(gl, (bb_gl_unit)unit, (GLuint)saved->textures[unit]);
        if (saved->samplers[unit]) gl->BindSampler(unit, (GLuint)saved->samplers[unit]);
    }
    gl->ActiveTexture((GLenum)saved->active_unit);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)saved->unpack_buffer);
    for (size_t i = 0; i < unpack_count(device); i++) gl->PixelStorei(unpack_settings[i], saved->unpack[i]);
}

static void borrow_raster(const bb_gl_device *device, bb_gl_state *saved) {
    static const GLenum factors[4] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                      GL_BLEND_DST_ALPHA};
    const bb_gl_api *gl = &device->api;
    for (size_t i = 0; i < switch_count(device); i++) {
        saved->switches[i] = gl->IsEnabled(raster_switches[i]);
        if (saved->switches[i]) gl->Disable(raster_switches[i]);
    }
    for (size_t i = 0; i < 4; i++) gl->GetIntegerv(factors[i], &saved->blend_factors[i]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &saved->blend_equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &saved->blend_equations[1]);
    gl->GetIntegerv(GL_DEPTH_FUNC, &saved->depth_function);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &saved->depth_mask);
    gl->GetIntegerv(GL_COLOR_WRITEMASK, saved->color_mask);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &saved->cull_face);
    gl->GetIntegerv(GL_FRONT_FACE, &saved->front_face);
    gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    gl->DepthFunc(GL_LESS);
    gl->DepthMask(GL_TRUE);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CCW);
    if (device->is_es) return;
    gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void give_back_raster(const bb_gl_device *device, const bb_gl_state *saved) {
    const bb_gl_api *gl = &device->api;
    const GLint *factors = saved->blend_factors, *mask = saved->color_mask;
    for (size_t i = 0; i < switch_count(device); i++) set_switch(gl, raster_switches[i], saved->switches[i]);
    gl->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2], (GLenum)factors[3]);
    gl->BlendEquationSeparate((GLenum)saved->blend_equations[0], (GLenum)saved->blend_equations[1]);
    gl->DepthFunc((GLenum)saved->depth_function);
    gl->DepthMask(saved->depth_mask != 0);
    gl->ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    gl->CullFace((GLenum)saved->cull_face);
    gl->FrontFace((GLenum)saved->front_face);
    if (!device->is_es) gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_mode[0]);
}

void bb_gl_borrow(const bb_gl_device *device, uint32_t groups, bb_gl_state *saved) {
    const bb_gl_api *gl = &device->api;
    *saved = (bb_gl_state){.groups = groups};
    if (groups & BB_STATE_BUFFERS) {
        gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &saved->vertex_array);
        gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &saved->array_buffer);
    }
    if (groups & BB_STATE_TEXTURES) borrow_textures(device, saved);
    if (groups & BB_STATE_PROGRAM) gl->GetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
    if (groups & BB_STATE_TARGETS) {
        gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved->draw_framebuffer);
        gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &saved->read_framebuffer);
        gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &saved->renderbuffer);
        gl->GetIntegerv(GL_VIEWPORT, saved->viewport);
        saved->has_scissor = gl->IsEnabled(GL_SCISSOR_TEST);
        gl->Disable(GL_SCISSOR_TEST);
    }
    if (groups & BB_STATE_RASTER) borrow_raster(device, saved);
}

static void bind_host_target(const bb_gl_api *gl, const bb_gl_state *saved) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)saved->draw_framebuffer);
    gl->Viewport(saved->viewport[0], saved->viewport[1], saved->viewport[2], saved->viewport[3]);
    set_switch(gl, GL_SCISSOR_TEST, saved->has_scissor);
}

void bb_gl_use_host_target(const bb_gl_device *device, const bb_gl_state *saved, uint32_t target) {
    bind_host_target(&device->api, saved);
    if (!device->is_es) set_switch(&device->api, GL_FRAMEBUFFER_SRGB, target != BB_GL_TARGET_DISPLAY);
}

void bb_gl_give_back(const bb_gl_device *device, const bb_gl_state *saved) {
    const bb_gl_api *gl = &device->api;
    if (saved->groups & BB_STATE_BUFFERS) {
        gl->BindVertexArray((GLuint)saved->vertex_array);
        gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)saved->array_buffer);
    }
    if (saved->groups & BB_STATE_TEXTURES) give_back_textures(device, saved);
    /* A program that the host had deleted lived only while it was in use. */
    if (saved->groups & BB_STATE_PROGRAM)
        gl->UseProgram(gl->IsProgram((GLuint)saved->program) ? (GLuint)saved->program : 0);
    if (saved->groups & BB_STATE_TARGETS) {
        bind_host_target(gl, saved);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)saved->read_framebuffer);
        gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)saved->renderbuffer);
    }
    if (saved->groups & BB_STATE_RASTER) give_back_raster(device, saved);
}

void bb_gl_bind_texture(const bb_gl_api *gl, bb_gl_unit unit, GLuint texture) {
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(bb_gl_units[unit].target, texture);
}

GLuint bb_gl_new_texture(const bb_gl_api *gl, bb_gl_unit unit, GLint min_filter, GLint wrap) {
    const GLenum target = bb_gl_units[unit].target;
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    bb_gl_bind_texture(gl, unit, texture);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, min_filter);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, min_filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

void bb_gl_clear_errors(const bb_gl_api *gl) {
    /* Bounded, because a lost context may report an error for ever. */
    for (int i = 0; i < 16; i++)
        if (gl->GetError() == GL_NO_ERROR) return;
}

bb_result bb_gl_check_errors(const bb_gl_api *gl, const char *what, bb_error *error) {
    const GLenum code = gl->GetError();
    if (code == GL_NO_ERROR) return BB_OK;
    bb_gl_clear_errors(gl);
    if (code == GL_OUT_OF_MEMORY)
        return BB_FAIL(error, BB_ERROR_GRAPHICS, "GL is out of memory for %s", what);
    return BB_FAIL(error, BB_ERROR_GRAPHICS, "GL refused %s with error 0x%04x", what, code);
}

bb_result bb_gl_check_framebuffer(const bb_gl_api *gl, const char *what, bb_error *error) {
    const GLenum status = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    BB_TRY(bb_gl_check_errors(gl, what, error));
    if (status == GL_FRAMEBUFFER_COMPLETE) return BB_OK;
    return BB_FAIL(error, BB_ERROR_GRAPHICS, "GL cannot draw to %s: status 0x%04x", what, status);
}
