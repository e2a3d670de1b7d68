/* Making and destroying a renderer. */
#include "gl/renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "shaders/screen.vert.h"
#include "shaders/sky.frag.h"

#include <string.h>

static bool has_extension(const bb_gl_api *gl, const char *name) {
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0) return true;
    return false;
}

/* From the string, which every version has: "3.3 ..." or "OpenGL ES 3.0 ...". */
static bb_result check_version(bb_gl_device *device, bb_error *error) {
    static const char es_prefix[] = "OpenGL ES ";
    const char *version = device->api.GetString ? (const char *)device->api.GetString(GL_VERSION) : NULL;
    if (!version)
        return BB_FAIL(error, BB_ERROR_GRAPHICS, "no GL context is current: glGetString gave nothing");
    device->is_es = strncmp(version, es_prefix, strlen(es_prefix)) == 0;
    const char *number = device->is_es ? version + strlen(es_prefix) : version;
    if (number[0] <= '9' && strncmp(number, device->is_es ? "3.0" : "3.3", 3) >= 0) return BB_OK;
    return BB_FAIL(error, BB_ERROR_GRAPHICS,
                   "the GL context is %s, must be OpenGL 3.3 or OpenGL ES 3.0 or later", version);
}

static bb_result open_device(const bb_gl_desc *desc, bb_gl_device *device, bb_error *error) {
    const bb_gl_api *gl = &device->api;
    const char *missing = bb_gl_load_api(&device->api, desc->get_proc_address);
    BB_TRY(check_version(device, error));
    if (!missing && !device->is_es && !gl->PolygonMode) missing = "glPolygonMode";
    if (missing) return BB_FAIL(error, BB_ERROR_GRAPHICS, "get_proc_address does not find %s", missing);

    GLint largest_renderbuffer = 0, most_anisotropy = 1;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_size);
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest_renderbuffer);
    gl->GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &device->max_layers);
    device->max_size = BB_MIN(device->max_size, largest_renderbuffer);
    device->has_float_targets = !device->is_es || has_extension(gl, "GL_EXT_color_buffer_float") ||
                                has_extension(gl, "GL_EXT_color_buffer_half_float");
    if (has_extension(gl, "GL_EXT_texture_filter_anisotropic"))
        gl->GetIntegerv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &most_anisotropy);
    /* Mesa's software renderer can take minutes over one anisotropic frame. */
    const char *driver = (const char *)gl->GetString(GL_RENDERER);
    const GLint usual = driver && strstr(driver, "llvmpipe") ? 1 : 8;
    device->anisotropy = (float)BB_MIN(most_anisotropy, desc->anisotropy ? (GLint)desc->anisotropy : usual);
    return BB_OK;
}

static bb_result furnish(bb_gl_renderer *renderer, bb_error *error) {
    static const uint8_t white[4] = {255, 255, 255, 128};
    static const bb_texture_arrays blank = {
        .albedo_height = white, .size = 1, .layer_count = 1, .mip_count = 1};
    static const bb_material untinted = {.tint = {1, 1, 1}, .scale = 4};
    static const bb_gl_shaders sky = {"sky", NULL, bb_glsl_screen_vert, bb_glsl_sky_frag};
    bb_gl_settings_defaults(&renderer->settings);
    renderer->device.api.GenVertexArrays(1, &renderer->empty_vertex_array);
    BB_TRY(bb_gl_need_program(&renderer->device, &sky, &renderer->screen_programs[BB_PROGRAM_SKY], error));
    BB_TRY(bb_gl_need_painters(renderer, 1u << BB_PAINTER_GROUND, error));
    BB_TRY(bb_gl_make_detail_noise(renderer, error));
    BB_TRY(bb_gl_resize_shadows(renderer, 0, error));
    BB_TRY(bb_gl_set_textures(renderer, &blank, error));
    return bb_gl_set_materials(renderer, &untinted, 1, error);
}

bb_result bb_gl_create(const bb_gl_desc *desc, bb_gl_renderer **renderer, bb_error *error) {
    BB_REQUIRE(desc, error);
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(desc->get_proc_address, error);
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_zero(&desc->reserved_pointer, sizeof(void *), "desc", error));
    if (desc->anisotropy) BB_TRY(bb_check_range("anisotropy", desc->anisotropy, 1, 16, error));
    bb_allocator allocator;
    bb_gl_device device = {0};
    BB_TRY(bb_resolve_allocator(&desc->allocator, &allocator, error));
    BB_TRY(open_device(desc, &device, error));

    bb_gl_renderer *made = bb_allocate(&allocator, 1, sizeof *made);
    if (!made) return BB_OUT_OF_MEMORY(error);
    *made = (bb_gl_renderer){.device = device, .allocator = allocator};
    const bb_result result = furnish(made, error);
    if (result == BB_OK)
        *renderer = made;
    else
        bb_gl_destroy(made);
    return result;
}

void bb_gl_destroy(bb_gl_renderer *renderer) {
    if (!renderer) return;
    const bb_gl_api *gl = &renderer->device.api;
    bb_gl_free_store(renderer);
    bb_gl_free_hdr(gl, &renderer->hdr);
    for (size_t i = 0; i < BB_PAINTER_COUNT; i++) {
        gl->DeleteProgram(renderer->painter_programs[i].name);
        gl->DeleteProgram(renderer->shadow_programs[i].name);
    }
    for (size_t i = 0; i < BB_PROGRAM_COUNT; i++) gl->DeleteProgram(renderer->screen_programs[i].name);
    gl->DeleteTextures(BB_UNIT_COUNT, renderer->textures);
    gl->DeleteFramebuffers(1, &renderer->shadow_framebuffer);
    gl->DeleteVertexArrays(1, &renderer->empty_vertex_array);
    bb_release(&renderer->allocator, renderer->materials.entries);
    bb_release(&renderer->allocator, renderer->build_memory);
    bb_release(&renderer->allocator, renderer);
}

bb_result bb_gl_get_stats(const bb_gl_renderer *renderer, bb_gl_stats *stats, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(stats, error);
    const bb_gl_store *store = &renderer->store;
    *stats = (bb_gl_stats){.buffer_bytes = store->buffer_bytes,
                           .buffers_created = store->buffers_created,
                           .drawn_triangles = renderer->drawn_triangles,
                           .draw_calls = renderer->draw_calls,
                           .chunk_count = store->count};
    for (uint32_t i = 0; i < store->count; i++) stats->dirty_count += store->chunks[i].is_dirty;
    return BB_OK;
}
