/* The texture arrays. */
#include "base/error.h"
#include "gl/renderer.h"

bb_result bb_gl_adopt_texture(bb_gl_renderer *renderer, bb_gl_unit unit, GLuint texture, bb_result result) {
    renderer->device.api.DeleteTextures(1, result == BB_OK ? &renderer->textures[unit] : &texture);
    if (result == BB_OK) renderer->textures[unit] = texture;
    return result;
}

static bb_result check_arrays(const bb_gl_device *device, const bb_texture_arrays *arrays, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(arrays, "arrays", error));
    BB_REQUIRE(arrays->albedo_height, error);
    if (arrays->size == 0 || (arrays->size & (arrays->size - 1)) != 0)
        return BB_FAIL(error, BB_ERROR_INVALID, "size is %u, must be a power of two", arrays->size);
    uint32_t most_mips = 0;
    for (uint32_t size = arrays->size; size > 0; size /= 2) most_mips++;
    BB_TRY(bb_check_range("mip_count", arrays->mip_count, 1, most_mips, error));
    BB_TRY(bb_check_range("layer_count", arrays->layer_count, 1, BB_MAX_TEXTURES, error));
    if (arrays->size <= (uint32_t)device->max_size && arrays->layer_count <= (uint32_t)device->max_layers)
        return BB_OK;
    return BB_FAIL(error, BB_ERROR_LIMIT,
                   "%u layers of size %u pass this driver's limit of %d layers of size %d",
                   arrays->layer_count, arrays->size, device->max_layers, device->max_size);
}

static GLuint upload_array(const bb_gl_device *device, bb_gl_unit unit, GLint format,
                           const bb_texture_arrays *arrays, const uint8_t *pixels) {
    const bb_gl_api *gl = &device->api;
    const GLuint texture = bb_gl_new_texture(gl, unit, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    if (device->anisotropy > 1)
        gl->TexParameterf(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_ANISOTROPY, device->anisotropy);
    for (uint32_t level = 0; level < arrays->mip_count; level++) {
        const uint32_t size = arrays->size >> level;
        gl->TexImage3D(GL_TEXTURE_2D_ARRAY, (GLint)level, format, (GLsizei)size, (GLsizei)size,
                       (GLsizei)arrays->layer_count, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        pixels += (size_t)4 * size * size * arrays->layer_count;
    }
    if (arrays->mip_count == 1 && arrays->size > 1)
        gl->GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    else
        gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, (GLint)arrays->mip_count - 1);
    return texture;
}

bb_result bb_gl_set_textures(bb_gl_renderer *renderer, const bb_texture_arrays *arrays, bb_error *error) {
    /* GL clamps a layer's index, so one layer serves them all. */
    static const uint8_t flat_pixel[4] = {128, 128, 255, 255};
    static const bb_texture_arrays flat = {
        .normal_roughness = flat_pixel, .size = 1, .layer_count = 1, .mip_count = 1};
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(arrays, error);
    const bb_gl_device *device = &renderer->device;
    BB_TRY(check_arrays(device, arrays, error));

    const bb_texture_arrays *relief = arrays->normal_roughness ? arrays : &flat;
    bb_gl_state saved;
    bb_gl_borrow(device, BB_STATE_TEXTURES, &saved);
    bb_gl_clear_errors(&device->api);
    const GLuint albedo =
        upload_array(device, BB_UNIT_ALBEDO, GL_SRGB8_ALPHA8, arrays, arrays->albedo_height);
    const GLuint normals = upload_array(device, BB_UNIT_NORMALS, GL_RGBA8, relief, relief->normal_roughness);
    const bb_result result = bb_gl_check_errors(&device->api, "the texture arrays", error);
    bb_gl_give_back(device, &saved);
    bb_gl_adopt_texture(renderer, BB_UNIT_ALBEDO, albedo, result);
    return bb_gl_adopt_texture(renderer, BB_UNIT_NORMALS, normals, result);
}

bb_result bb_gl_set_block_tiles(bb_gl_renderer *renderer, const bb_texture_arrays *tiles, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(tiles, error);
    const bb_gl_device *device = &renderer->device;
    BB_TRY(check_arrays(device, tiles, error));
    bb_gl_state saved;
    bb_gl_borrow(device, BB_STATE_TEXTURES, &saved);
    bb_gl_clear_errors(&device->api);
    const GLuint texture = upload_array(device, BB_UNIT_TILES, GL_SRGB8_ALPHA8, tiles, tiles->albedo_height);
    const bb_result result = bb_gl_check_errors(&device->api, "the blocks' tiles", error);
    bb_gl_give_back(device, &saved);
    return bb_gl_adopt_texture(renderer, BB_UNIT_TILES, texture, result);
}
