/* The mesh is built in its place in the file. Its bounds and counts come before it, in JSON, so that chunk
 * is given room beforehand and padded with spaces, as the format allows. */
#include "base/error.h"
#include "base/memory.h"
#include "io/bytes.h"
#include "io/export/glb.h"
#include "io/export/materials.h"

#include <biomeblend/io_gltf.h>
#include <string.h>

/* More than the counts and bounds can add to JSON in which they are all zero. */
enum { JSON_SLACK = 320 };

typedef struct vertex {
    float position[3], normal[3], tint[3], weights[4];
    uint16_t materials[4];
} vertex;

static const bb_glb_attribute attributes[] = {
    {"POSITION", "VEC3", BB_GLB_FLOAT, offsetof(vertex, position)},
    {"NORMAL", "VEC3", BB_GLB_FLOAT, offsetof(vertex, normal)},
    {"COLOR_0", "VEC3", BB_GLB_FLOAT, offsetof(vertex, tint)},
    {"_WEIGHTS", "VEC4", BB_GLB_FLOAT, offsetof(vertex, weights)},
    {"_MATERIALS", "VEC4", BB_GLB_UINT16, offsetof(vertex, materials)},
};

/* The binary chunk holds the indices and then the vertices. */
typedef struct glb_plan {
    const bb_context *context;
    const bb_chunk *chunk;
    bb_mesh_info mesh;
    uint32_t index_size;
    uint64_t json_size, vertex_offset, vertex_capacity;
} glb_plan;

static uint64_t binary_size(const glb_plan *e) {
    return e->vertex_offset + e->mesh.vertex_count * sizeof(vertex);
}

static uint64_t binary_start(const glb_plan *e) { return bb_glb_binary_start(e->json_size); }

static void write_material(bb_json *json) {
    /* The format's default material is metal. */
    bb_glb_begin_single(json, "materials");
    bb_json_string(json, "name", "ground");
    bb_json_object(json, "pbrMetallicRoughness");
    bb_json_number(json, "metallicFactor", 0);
    bb_json_end(json);
    bb_glb_end_single(json);
}

static void write_mesh(bb_json *json, const bb_context *context) {
    bb_glb_begin_single(json, "meshes");
    bb_glb_begin_single(json, "primitives");
    bb_glb_write_primitive(json, attributes, BB_COUNT_OF(attributes), 0);
    bb_glb_end_single(json);

    bb_json_object(json, "extras");
    bb_describe_origin(json, context);
    bb_json_array(json, "materials");
    bb_material material;
    for (uint32_t i = 0; bb_get_material(context, i, &material, NULL) == BB_OK; i++) {
        bb_json_object(json, NULL);
        bb_describe_material(json, context, &material);
        bb_json_end(json);
    }
    bb_json_end(json);
    bb_json_end(json);
    bb_glb_end_single(json);
}

static bb_result format_json(const glb_plan *e, const bb_allocator *allocator, bb_bytes *text,
                             bb_error *error) {
    bb_json json = {0};
    bb_json_object(&json, NULL);
    bb_glb_write_scene(&json, &e->chunk->grid, 1);
    write_material(&json);
    write_mesh(&json, e->context);
    bb_json_array(&json, "accessors");
    bb_glb_write_accessors(&json, attributes, BB_COUNT_OF(attributes), &e->mesh,
                           e->index_size == 2 ? BB_GLB_UINT16 : BB_GLB_UINT32, 0);
    bb_json_end(&json);
    bb_json_array(&json, "bufferViews");
    bb_glb_write_view(&json, BB_GLB_INDICES, 0, e->mesh.index_count * e->index_size, 0);
    bb_glb_write_view(&json, BB_GLB_VERTICES, e->vertex_offset, e->mesh.vertex_count * sizeof(vertex),
                      sizeof(vertex));
    bb_json_end(&json);
    bb_glb_begin_single(&json, "buffers");
    bb_json_number(&json, "byteLength", (double)binary_size(e));
    return bb_json_finish(&json, allocator, text, error);
}

static bb_result lay_out(glb_plan *e, const bb_mesh_bound *bound, const bb_allocator *allocator,
                         bb_error *error) {
    /* The greatest value of the index type is reserved. */
    e->index_size = bound->vertex_count <= UINT16_MAX ? 2 : 4;
    e->vertex_offset = BB_ROUND_UP(bound->index_count * e->index_size, 4);
    bb_bytes text;
    BB_TRY(format_json(e, allocator, &text, error));
    e->json_size = BB_ROUND_UP(text.size + JSON_SLACK, 4);
    bb_bytes_release(&text);

    const bb_grid *grid = &e->chunk->grid;
    const uint64_t start = binary_start(e) + e->vertex_offset;
    if (start + (uint64_t)grid->count_x * grid->count_z * sizeof(vertex) > UINT32_MAX)
        return BB_FAIL(error, BB_ERROR_LIMIT, "%lu by %lu vertices do not fit in the 4 GiB of a .glb file",
                       (unsigned long)grid->count_x, (unsigned long)grid->count_z);
    e->vertex_capacity = BB_MIN(bound->vertex_count, (UINT32_MAX - start) / sizeof(vertex));
    return BB_OK;
}

static bb_result build_mesh(glb_plan *e, const bb_mesh_bound *bound, bb_bytes *file, bb_error *error) {
    uint8_t *indices = file->data + binary_start(e);
    vertex *vertices = (vertex *)(indices + e->vertex_offset);
    const bb_mesh_buffers buffers = {
        .vertices = {.capacity = e->vertex_capacity,
                     .positions = {.data = vertices->position, .stride = sizeof(vertex)},
                     .normals = {.data = vertices->normal, .stride = sizeof(vertex)},
                     .tints = {.data = vertices->tint, .stride = sizeof(vertex)},
                     .weights = {.data = vertices->weights, .stride = sizeof(vertex)},
                     .material_indices = {.data = vertices->materials,
                                          .stride = sizeof(vertex),
                                          .format = BB_FORMAT_UINT16}},
        .index_capacity = bound->index_count,
        .indices = indices,
        .index_format = e->index_size == 2 ? BB_FORMAT_UINT16 : BB_FORMAT_UINT32,
        .scratch_bytes = bound->scratch_bytes,
        .scratch = bound->scratch_bytes <= PTRDIFF_MAX
                       ? bb_allocate(&file->allocator, (size_t)bound->scratch_bytes, 1)
                       : NULL};
    if (!buffers.scratch) return BB_OUT_OF_MEMORY(error);
    const bb_result result = bb_build_chunk_mesh(e->context, e->chunk, &buffers, &e->mesh, error);
    bb_release(&file->allocator, buffers.scratch);
    BB_TRY(result);

    const size_t index_bytes = (size_t)e->mesh.index_count * e->index_size;
    memset(indices + index_bytes, 0, (size_t)e->vertex_offset - index_bytes);
    /* The weighted sum of white tints can round to just over 1, which the format forbids. */
    for (size_t i = 0; i < e->mesh.vertex_count; i++)
        for (size_t c = 0; c < 3; c++) vertices[i].tint[c] = BB_MIN(vertices[i].tint[c], 1.0f);
    return BB_OK;
}

static bb_result write_headers(const glb_plan *e, bb_bytes *file, bb_error *error) {
    bb_bytes text;
    BB_TRY(format_json(e, &file->allocator, &text, error));
    file->size = binary_start(e) + binary_size(e);
    file->data[file->size] = 0;
    bb_glb_write_headers(file, &text, e->json_size);
    bb_bytes_release(&text);
    return BB_OK;
}

bb_result bb_encode_chunk_glb(const bb_context *context, const bb_chunk *chunk, const bb_allocator *allocator,
                              bb_bytes *glb, bb_error *error) {
    BB_REQUIRE(chunk, error);
    BB_REQUIRE(glb, error);
    glb_plan e = {.context = context, .chunk = chunk};
    bb_mesh_bound bound;
    BB_TRY(bb_bound_chunk_mesh(context, chunk, &bound, error));
    BB_TRY(lay_out(&e, &bound, allocator, error));
    bb_bytes file;
    BB_TRY(bb_bytes_create(allocator, binary_start(&e) + e.vertex_offset + e.vertex_capacity * sizeof(vertex),
                           &file, error));
    bb_result result = build_mesh(&e, &bound, &file, error);
    if (result == BB_OK) result = write_headers(&e, &file, error);
    if (result == BB_OK)
        *glb = file;
    else
        bb_bytes_release(&file);
    return result;
}

bb_result bb_save_chunk_glb(const bb_context *context, const bb_chunk *chunk, const char *path,
                            bb_error *error) {
    bb_bytes glb;
    BB_TRY(bb_encode_chunk_glb(context, chunk, NULL, &glb, error));
    return bb_save_and_release(path, &glb, error);
}
