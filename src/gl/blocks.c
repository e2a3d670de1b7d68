/* Block chunks. Each is one integer texture that holds its quads and then its columns' tints, and the
 * vertex shader makes six vertices of each quad. */
#include "base/error.h"
#include "base/memory.h"
#include "gl/renderer.h"
#include "shaders/blocks.frag.h"
#include "shaders/blocks.vert.h"
#include "shaders/cutout_depth.frag.h"

#include <cglm/cglm.h>
#include <string.h>

/* Texels of 8 bytes in a row of a chunk's texture or of the table of types, as in shaders/block_data.glsl. */
enum { ROW_TEXELS = 1024, TEXEL_BYTES = 8 };

/* The shape's data. Quads come in order of opacity. */
enum { OPAQUE_END, CUTOUT_END, QUAD_COUNT, COLUMNS };

/* Two texels. */
typedef struct block_entry {
    uint16_t tiles[BB_FACE_COUNT];
    uint16_t tinted_faces;
    uint16_t glow; /* In 512ths. */
} block_entry;

/* A mirror or a reversed depth turns the sign of the matrix's determinant, and only a mirror the winding. */
static void begin_blocks(const bb_gl_renderer *renderer, const bb_gl_program *program,
                         const bb_gl_scene *scene) {
    const bb_gl_api *gl = &renderer->device.api;
    GLint viewport[4];
    mat4 matrix;
    memcpy(matrix, scene->view_projection, sizeof matrix);
    gl->GetIntegerv(GL_VIEWPORT, viewport);
    const float zoom = glm_vec3_norm((vec3){matrix[0][1], matrix[1][1], matrix[2][1]});
    const float pixel[4] = {2 / (zoom * (float)BB_MAX(viewport[3], 1))};
    gl->Uniform4fv(gl->GetUniformLocation(program->name, "bb_pixel"), 1, pixel);
    const bool is_reversed = scene->params.far_depth == 0;
    gl->FrontFace((glm_mat4_det(matrix) < 0) != is_reversed ? GL_CCW : GL_CW);
}

static void begin_one_sided(const bb_gl_renderer *renderer, const bb_gl_program *program,
                            const bb_gl_scene *scene) {
    begin_blocks(renderer, program, scene);
    renderer->device.api.Enable(GL_CULL_FACE);
}

static uint32_t draw_quads(const bb_gl_api *gl, float first, float end) {
    gl->DrawArrays(GL_TRIANGLES, 6 * (GLint)first, 6 * (GLsizei)(end - first));
    return 2 * (uint32_t)(end - first);
}

static uint32_t draw_opaque(const bb_gl_api *gl, const bb_gl_shape *shape) {
    return draw_quads(gl, 0, shape->data[OPAQUE_END]);
}

static uint32_t draw_cutout(const bb_gl_api *gl, const bb_gl_shape *shape) {
    return draw_quads(gl, shape->data[OPAQUE_END], shape->data[CUTOUT_END]);
}

static uint32_t draw_translucent(const bb_gl_api *gl, const bb_gl_shape *shape) {
    return draw_quads(gl, shape->data[CUTOUT_END], shape->data[QUAD_COUNT]);
}

const bb_gl_painter bb_gl_block_painters[BB_OPACITY_COUNT] = {
    {.shaders = {"opaque block", NULL, bb_glsl_blocks_vert, bb_glsl_blocks_frag},
     .casts_shadows = true,
     .begins = begin_one_sided,
     .draws = draw_opaque},
    {.shaders = {"cut-out block", "#define BB_CUTOUT\n", bb_glsl_blocks_vert, bb_glsl_blocks_frag},
     .casts_shadows = true,
     .shadow_fragment = bb_glsl_cutout_depth_frag,
     .begins = begin_one_sided,
     .draws = draw_cutout},
    {.shaders = {"translucent block", "#define BB_TRANSLUCENT\n", bb_glsl_blocks_vert, bb_glsl_blocks_frag},
     .is_translucent = true,
     .begins = begin_blocks,
     .draws = draw_translucent},
};

/* Zeroed memory for whole rows of at least `bytes`. */
static void *allocate_rows(const bb_gl_renderer *renderer, size_t bytes, size_t *row_count) {
    *row_count = BB_ROUND_UP(bytes, ROW_TEXELS * TEXEL_BYTES) / (ROW_TEXELS * TEXEL_BYTES);
    void *rows = bb_allocate(&renderer->allocator, *row_count, ROW_TEXELS * TEXEL_BYTES);
    return rows ? memset(rows, 0, *row_count * ROW_TEXELS * TEXEL_BYTES) : NULL;
}

/* Releases `rows`. There is a texture to delete even after a failure. */
static bb_result upload_rows(const bb_gl_renderer *renderer, bb_gl_unit unit, void *rows, size_t row_count,
                             GLuint *texture, bb_error *error) {
    const bb_gl_api *gl = &renderer->device.api;
    bb_gl_state saved;
    bb_gl_borrow(&renderer->device, BB_STATE_TEXTURES, &saved);
    bb_gl_clear_errors(gl);
    *texture = bb_gl_new_texture(gl, unit, GL_NEAREST, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RG32UI, ROW_TEXELS, (GLsizei)row_count, 0, GL_RG_INTEGER,
                   GL_UNSIGNED_INT, rows);
    const bb_result result = bb_gl_check_errors(gl, "a table of blocks", error);
    bb_gl_give_back(&renderer->device, &saved);
    bb_release(&renderer->allocator, rows);
    return result;
}

bb_result bb_gl_load_blocks(bb_gl_renderer *renderer, const bb_context *context, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(context, error);
    const uint32_t last_id = bb_get_last_block_id(context);
    size_t row_count;
    block_entry *entries = allocate_rows(renderer, (last_id + 1) * sizeof *entries, &row_count);
    if (!entries) return BB_OUT_OF_MEMORY(error);
    for (uint32_t id = 1; id <= last_id; id++) {
        bb_block_def block;
        if (bb_get_block(context, id, &block, NULL) != BB_OK) continue;
        for (size_t face = 0; face < BB_FACE_COUNT; face++)
            entries[id].tiles[face] = (uint16_t)block.tiles[face];
        entries[id].tinted_faces = (uint16_t)block.tinted_faces;
        entries[id].glow = (uint16_t)(512 * block.glow);
    }
    GLuint texture;
    const bb_result result = upload_rows(renderer, BB_UNIT_BLOCKS, entries, row_count, &texture, error);
    return bb_gl_adopt_texture(renderer, BB_UNIT_BLOCKS, texture, result);
}

static bb_result check_mesh(const bb_gl_renderer *renderer, const bb_gl_block_mesh *mesh, bb_error *error) {
    BB_REQUIRE(mesh, error);
    BB_TRY(BB_CHECK_RESERVED(mesh, "mesh", error));
    if (mesh->block_size != 0) BB_TRY(bb_check_range("block_size", mesh->block_size, 1e-3, 1e6, error));
    double face_count = BB_FACE_COUNT, grouped = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        BB_TRY(bb_check_range("size", mesh->size[axis], 1, BB_MAX_CHUNK_BLOCKS, error));
        face_count *= mesh->size[axis];
    }
    BB_TRY(bb_check_range("counts.quad_count", (double)mesh->counts.quad_count, 0, face_count, error));
    for (size_t opacity = 0; opacity < BB_OPACITY_COUNT; opacity++)
        for (size_t face = 0; face < BB_FACE_COUNT; face++)
            grouped += mesh->counts.group_quads[opacity][face];
    if (grouped != (double)mesh->counts.quad_count)
        return BB_FAIL(error, BB_ERROR_INVALID,
                       "counts.group_quads sum to %.0f, must sum to counts.quad_count", grouped);
    if (grouped > 0) BB_REQUIRE(mesh->quads, error);
    if (renderer->textures[BB_UNIT_TILES] && renderer->textures[BB_UNIT_BLOCKS]) return BB_OK;
    return BB_FAIL(error, BB_ERROR_NOT_FOUND, "call bb_gl_set_block_tiles and bb_gl_load_blocks first");
}

static bb_gl_shape describe_shape(const bb_gl_block_mesh *mesh) {
    const double block_size = mesh->block_size != 0 ? mesh->block_size : 1;
    bb_gl_shape shape = {.vertex_count = 6 * (uint32_t)mesh->counts.quad_count};
    for (size_t axis = 0; axis < 3; axis++) {
        shape.origin[axis] = (double)mesh->first[axis] * block_size;
        shape.step[axis] = block_size;
        shape.max[axis] = (float)(mesh->size[axis] * block_size);
    }
    uint32_t end = 0;
    for (uint32_t opacity = 0; opacity < BB_OPACITY_COUNT; opacity++) {
        const uint32_t start = end;
        for (size_t face = 0; face < BB_FACE_COUNT; face++) end += mesh->counts.group_quads[opacity][face];
        shape.data[OPAQUE_END + opacity] = (float)end;
        shape.painters |= (uint32_t)(end > start) << (BB_PAINTER_OPAQUE_BLOCKS + opacity);
    }
    shape.data[COLUMNS] = mesh->tints ? (float)mesh->size[0] : 0;
    return shape;
}

static bb_result make_texture(const bb_gl_renderer *renderer, const bb_gl_block_mesh *mesh,
                              bb_gl_chunk_texture *texture, bb_error *error) {
    const size_t quad_bytes = (size_t)mesh->counts.quad_count * sizeof(bb_quad);
    const size_t tint_bytes = mesh->tints ? (size_t)4 * mesh->size[0] * mesh->size[2] : 0;
    size_t row_count;
    uint8_t *rows = allocate_rows(renderer, quad_bytes + tint_bytes, &row_count);
    if (!rows) return BB_OUT_OF_MEMORY(error);
    memcpy(rows, mesh->quads, quad_bytes);
    if (mesh->tints) memcpy(rows + quad_bytes, mesh->tints, tint_bytes);
    texture->bytes = (uint32_t)row_count * ROW_TEXELS * TEXEL_BYTES;
    return upload_rows(renderer, BB_UNIT_CHUNK, rows, row_count, &texture->name, error);
}

bb_result bb_gl_upload_blocks(bb_gl_renderer *renderer, uint64_t key, const bb_gl_block_mesh *mesh,
                              bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_TRY(check_mesh(renderer, mesh, error));
    bb_gl_geometry geometry = {.shape = describe_shape(mesh)};
    bb_result result =
        geometry.shape.vertex_count ? make_texture(renderer, mesh, &geometry.texture, error) : BB_OK;
    if (result == BB_OK) result = bb_gl_upload(renderer, key, &geometry, error);
    if (result != BB_OK) renderer->device.api.DeleteTextures(1, &geometry.texture.name);
    return result;
}
