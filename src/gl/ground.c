/* Terrain meshes: their attributes, and the painters of the ground and of the sea above it. */
#include "base/error.h"
#include "gl/renderer.h"
#include "shaders/ground.frag.h"
#include "shaders/ground.vert.h"
#include "shaders/sea.frag.h"
#include "shaders/sea.vert.h"

#include <math.h>
#include <string.h>

/* The sea is the ground's own mesh, pressed flat, so each vertex knows its depth. */
static bool is_under_sea(const bb_gl_settings *settings, const bb_gl_chunk *chunk, double min[3],
                         double max[3]) {
    (void)chunk;
    const bool is_under = min[1] < settings->sea_level;
    min[1] = max[1] = settings->sea_level;
    return is_under && settings->flags & BB_GL_SEA && settings->show == BB_GL_SHOW_LIT;
}

const bb_gl_painter bb_gl_ground_painter = {
    .shaders = {"ground", NULL, bb_glsl_ground_vert, bb_glsl_ground_frag}, .casts_shadows = true};
const bb_gl_painter bb_gl_plain_ground_painter = {
    .shaders = {"plain ground", "#define BB_PLAIN\n", bb_glsl_ground_vert, bb_glsl_ground_frag},
    .casts_shadows = true};
const bb_gl_painter bb_gl_sea_painter = {.shaders = {"sea", NULL, bb_glsl_sea_vert, bb_glsl_sea_frag},
                                         .is_translucent = true,
                                         .selects = is_under_sea};

/* The locations of shaders/ground_vertex.glsl. */
enum { PLACE, HEIGHT, NORMAL, WEIGHTS, SLOTS, TINT };

#define FORMAT(name) (1u << BB_FORMAT_##name)
#define REALS (FORMAT(FLOAT) | FORMAT(HALF))
#define FRACTIONS (REALS | FORMAT(UNORM8) | FORMAT(UNORM16))
#define DIRECTIONS (REALS | FORMAT(SNORM8) | FORMAT(SNORM16))
#define INTEGERS (FORMAT(UINT8) | FORMAT(UINT16) | FORMAT(UINT32))

typedef struct stream_rule {
    const char *name;
    uint32_t components, default_format, formats;
} stream_rule;

static const struct {
    GLenum type;
    uint32_t size;
} gl_formats[] = {
    [BB_FORMAT_FLOAT] = {GL_FLOAT, 4},          [BB_FORMAT_HALF] = {GL_HALF_FLOAT, 2},
    [BB_FORMAT_UNORM8] = {GL_UNSIGNED_BYTE, 1}, [BB_FORMAT_UNORM16] = {GL_UNSIGNED_SHORT, 2},
    [BB_FORMAT_SNORM8] = {GL_BYTE, 1},          [BB_FORMAT_SNORM16] = {GL_SHORT, 2},
    [BB_FORMAT_UINT8] = {GL_UNSIGNED_BYTE, 1},  [BB_FORMAT_UINT16] = {GL_UNSIGNED_SHORT, 2},
    [BB_FORMAT_UINT32] = {GL_UNSIGNED_INT, 4},
};

/* Normals stay whole numbers for the shader to normalise, since GL 3.3 has no signed fraction for zero. */
static bb_result read_stream(const bb_stream *stream, stream_rule rule, bb_gl_attribute *attribute,
                             bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(stream, rule.name, error));
    if (!stream->data) return BB_FAIL(error, BB_ERROR_INVALID, "%s.data is null", rule.name);
    const uint32_t format = stream->format ? stream->format : rule.default_format;
    if (format >= BB_COUNT_OF(gl_formats) || !(rule.formats >> format & 1))
        return BB_FAIL(error, BB_ERROR_INVALID, "%s.format is %u, which that stream cannot be drawn from",
                       rule.name, format);
    *attribute = (bb_gl_attribute){
        .data = stream->data,
        .name = rule.name,
        .stride = stream->stride ? stream->stride : rule.components * gl_formats[format].size,
        .components = rule.components,
        .type = gl_formats[format].type,
        .is_normalized = format == BB_FORMAT_UNORM8 || format == BB_FORMAT_UNORM16};
    return BB_OK;
}

#define READ_STREAM(member, components, default_format, formats, location)                                   \
    read_stream(&streams->member,                                                                            \
                (stream_rule){"vertices." #member, components, BB_FORMAT_##default_format, formats},         \
                &geometry->attributes[location], error)

static bb_result read_places(const bb_gl_mesh *mesh, bb_gl_geometry *geometry, bb_error *error) {
    const bb_streams *streams = &mesh->vertices;
    const double step = mesh->step == 0 ? 1 : mesh->step;
    BB_TRY(bb_check_range("step", step, 1e-6, 1e6, error));
    geometry->shape.data[1] = (float)log2(step);
    if (!streams->positions.data && streams->grid_coords.data) {
        geometry->shape.step[0] = geometry->shape.step[2] = step;
        geometry->shape.data[0] = 1;
        BB_TRY(READ_STREAM(grid_coords, 2, UINT16, INTEGERS, PLACE));
        return READ_STREAM(heights, 1, FLOAT, REALS, HEIGHT);
    }
    BB_TRY(READ_STREAM(positions, 3, FLOAT, REALS, PLACE));
    geometry->attributes[HEIGHT] = geometry->attributes[PLACE];
    return BB_OK;
}

static bb_result read_surface(const bb_streams *streams, bb_gl_geometry *geometry, bb_error *error) {
    BB_TRY(READ_STREAM(normals, 3, FLOAT, DIRECTIONS, NORMAL));
    BB_TRY(READ_STREAM(weights, 4, FLOAT, FRACTIONS, WEIGHTS));
    const bool is_plain = !streams->material_indices.data && streams->texture_indices.data;
    geometry->shape.painters =
        1u << (is_plain ? BB_PAINTER_PLAIN_GROUND : BB_PAINTER_GROUND) | 1u << BB_PAINTER_SEA;
    if (!is_plain) return READ_STREAM(material_indices, 4, UINT8, INTEGERS | FORMAT(FLOAT), SLOTS);
    BB_TRY(READ_STREAM(texture_indices, 4, UINT8, INTEGERS | FORMAT(FLOAT), SLOTS));
    return READ_STREAM(tints, 3, FLOAT, FRACTIONS, TINT);
}

static bb_result check_mesh(const bb_gl_mesh *mesh, bb_error *error) {
    BB_TRY(BB_CHECK_RESERVED(mesh, "mesh", error));
    BB_TRY(bb_check_zero(&mesh->reserved_pointer, sizeof(void *), "mesh", error));
    BB_TRY(BB_CHECK_RESERVED(&mesh->vertices, "vertices", error));
    const double most_vertices = (double)BB_MIN(mesh->vertices.capacity, BB_MAX_MESH_VERTICES);
    BB_TRY(bb_check_range("info.vertex_count", (double)mesh->info.vertex_count, 0, most_vertices, error));
    BB_TRY(bb_check_range("info.index_count", (double)mesh->info.index_count, 0, INT32_MAX, error));
    if (mesh->info.index_count % 3 != 0)
        return BB_FAIL(error, BB_ERROR_INVALID, "info.index_count must be a multiple of 3");
    if (!mesh->index_format || mesh->index_format == BB_FORMAT_UINT16 ||
        mesh->index_format == BB_FORMAT_UINT32)
        return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID,
                   "index_format is %u, must be BB_FORMAT_UINT16 or BB_FORMAT_UINT32", mesh->index_format);
}

bb_result bb_gl_upload_mesh(bb_gl_renderer *renderer, uint64_t key, const bb_gl_mesh *mesh, bb_error *error) {
    BB_REQUIRE(renderer, error);
    BB_REQUIRE(mesh, error);
    BB_TRY(check_mesh(mesh, error));
    bb_gl_geometry geometry = {
        .shape = {.step = {1, 1, 1},
                  .vertex_count = (uint32_t)mesh->info.vertex_count,
                  .index_count = (uint32_t)mesh->info.index_count,
                  .index_type = mesh->index_format == BB_FORMAT_UINT16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT},
        .indices = mesh->indices};
    memcpy(geometry.shape.origin, mesh->origin, sizeof mesh->origin);
    memcpy(geometry.shape.min, mesh->info.min, sizeof mesh->info.min);
    memcpy(geometry.shape.max, mesh->info.max, sizeof mesh->info.max);
    if (mesh->info.vertex_count > 0) {
        BB_TRY(read_places(mesh, &geometry, error));
        BB_TRY(read_surface(&mesh->vertices, &geometry, error));
    }
    return bb_gl_upload(renderer, key, &geometry, error);
}
