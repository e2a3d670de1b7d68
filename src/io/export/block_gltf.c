/* Blocks as glTF. A tile repeats across a merged quad only if it is a texture by itself, so each part has
 * its own. Part i has primitive, material, texture and image i. */
#include "base/error.h"
#include "base/memory.h"
#include "io/export/block_parts.h"
#include "io/export/glb.h"
#include "io/export/materials.h"
#include "io/textures/block_tiles.h"

#include <biomeblend/fill.h>
#include <biomeblend/io_maps.h>
#include <string.h>

enum { FILTER_NEAREST = 9728, FILTER_NEAREST_MIPMAP_LINEAR = 9986, MOST_DEPTH = 4096 };

/* Each part has these buffer views, and an accessor for its indices and then for each attribute. */
enum { VIEW_INDICES, VIEW_VERTICES, VIEW_IMAGE, PART_VIEWS };

static const bb_glb_attribute attributes[] = {
    {"POSITION", "VEC3", BB_GLB_FLOAT, offsetof(bb_block_vertex, position)},
    {"NORMAL", "VEC3", BB_GLB_FLOAT, offsetof(bb_block_vertex, normal)},
    {"TEXCOORD_0", "VEC2", BB_GLB_FLOAT, offsetof(bb_block_vertex, coord)},
    {"COLOR_0", "VEC4", BB_GLB_UINT16, offsetof(bb_block_vertex, color)},
};

static const bb_bytes *view_bytes(const bb_block_parts *parts, size_t view) {
    const bb_block_part *part = &parts->items[view / PART_VIEWS];
    return view % PART_VIEWS == VIEW_INDICES    ? &part->indices.bytes
           : view % PART_VIEWS == VIEW_VERTICES ? &part->vertices.bytes
                                                : &part->png;
}

static void write_texture_use(bb_json *json, const char *key, size_t index) {
    bb_json_object(json, key);
    bb_json_number(json, "index", (double)index);
    bb_json_end(json);
}

static void write_material(bb_json *json, const bb_block_def *block, size_t index) {
    static const char *const alpha_modes[BB_OPACITY_COUNT] = {"OPAQUE", "MASK", "BLEND"};
    bb_json_string(json, "name", block->name);
    bb_json_string(json, "alphaMode", alpha_modes[block->opacity]);
    bb_json_bool(json, "doubleSided", block->opacity == BB_OPACITY_TRANSLUCENT);
    bb_json_object(json, "pbrMetallicRoughness");
    write_texture_use(json, "baseColorTexture", index);
    bb_json_number(json, "metallicFactor", 0);
    bb_json_number(json, "roughnessFactor", block->opacity == BB_OPACITY_TRANSLUCENT ? 0.2 : 1);
    bb_json_end(json);
    if (block->glow <= 0) return;
    const float glow = BB_MIN(block->glow, 1);
    write_texture_use(json, "emissiveTexture", index);
    bb_json_floats(json, "emissiveFactor", (const float[]){glow, glow, glow}, 3);
}

static void write_looks(bb_json *json, const bb_block_parts *parts) {
    bb_glb_begin_single(json, "samplers");
    bb_json_number(json, "magFilter", FILTER_NEAREST);
    bb_json_number(json, "minFilter", FILTER_NEAREST_MIPMAP_LINEAR);
    bb_glb_end_single(json);
    bb_json_array(json, "images");
    for (size_t i = 0; i < parts->count; i++) {
        bb_json_object(json, NULL);
        bb_json_number(json, "bufferView", (double)(PART_VIEWS * i + VIEW_IMAGE));
        bb_json_string(json, "mimeType", "image/png");
        bb_json_end(json);
    }
    bb_json_end(json);
    bb_json_array(json, "textures");
    for (size_t i = 0; i < parts->count; i++) {
        bb_json_object(json, NULL);
        bb_json_number(json, "source", (double)i);
        bb_json_number(json, "sampler", 0);
        bb_json_end(json);
    }
    bb_json_end(json);
    bb_json_array(json, "materials");
    for (size_t i = 0; i < parts->count; i++) {
        bb_json_object(json, NULL);
        write_material(json, &parts->items[i].block, i);
        bb_json_end(json);
    }
    bb_json_end(json);
}

static void write_mesh(bb_json *json, const bb_context *context, const bb_block_parts *parts) {
    bb_glb_begin_single(json, "meshes");
    bb_json_array(json, "primitives");
    for (uint32_t i = 0; i < parts->count; i++) {
        bb_json_object(json, NULL);
        bb_glb_write_primitive(json, attributes, BB_COUNT_OF(attributes), i);
        bb_json_end(json);
    }
    bb_json_end(json);
    bb_json_object(json, "extras");
    bb_describe_origin(json, context);
    bb_json_end(json);
    bb_glb_end_single(json);

    bb_json_array(json, "accessors");
    for (uint32_t i = 0; i < parts->count; i++) {
        const bb_block_part *part = &parts->items[i];
        bb_mesh_info mesh = {.vertex_count = part->vertices.bytes.size / sizeof(bb_block_vertex),
                             .index_count = part->indices.bytes.size / sizeof(uint32_t)};
        memcpy(mesh.min, part->min, sizeof mesh.min);
        memcpy(mesh.max, part->max, sizeof mesh.max);
        bb_glb_write_accessors(json, attributes, BB_COUNT_OF(attributes), &mesh, BB_GLB_UINT32,
                               PART_VIEWS * i);
    }
    bb_json_end(json);
}

/* Returns the size of the binary chunk. */
static uint64_t write_views(bb_json *json, const bb_block_parts *parts) {
    static const uint32_t targets[PART_VIEWS] = {BB_GLB_INDICES, BB_GLB_VERTICES, 0};
    uint64_t offset = 0;
    bb_json_array(json, "bufferViews");
    for (size_t view = 0; view < PART_VIEWS * parts->count; view++) {
        const uint64_t size = view_bytes(parts, view)->size;
        bb_glb_write_view(json, targets[view % PART_VIEWS], offset, size, sizeof(bb_block_vertex));
        offset += BB_ROUND_UP(size, 4);
    }
    bb_json_end(json);
    bb_glb_begin_single(json, "buffers");
    bb_json_number(json, "byteLength", (double)offset);
    bb_glb_end_single(json);
    return offset;
}

static bb_result join_file(const bb_block_parts *parts, const bb_bytes *text, uint64_t binary_size,
                           bb_bytes *glb, bb_error *error) {
    const uint64_t json_size = BB_ROUND_UP(text->size, 4), start = bb_glb_binary_start(json_size);
    if (start + binary_size > UINT32_MAX)
        return BB_FAIL(error, BB_ERROR_LIMIT,
                       "the blocks and their tiles do not fit in the 4 GiB of a .glb file");
    BB_TRY(bb_bytes_create(&parts->allocator, start + binary_size, glb, error));
    bb_glb_write_headers(glb, text, json_size);
    uint8_t *to = glb->data + start;
    for (size_t view = 0; view < PART_VIEWS * parts->count; view++) {
        const size_t size = (size_t)view_bytes(parts, view)->size, padded = BB_ROUND_UP(size, 4);
        memcpy(to, view_bytes(parts, view)->data, size);
        memset(to + size, 0, padded - size);
        to += padded;
    }
    return BB_OK;
}

static bb_result write_file(const bb_context *context, const bb_block_export *desc, bb_block_parts *parts,
                            bb_bytes *glb, bb_error *error) {
    if (parts->count == 0)
        return BB_FAIL(error, BB_ERROR_NOT_FOUND, "no face of any block shows in these columns");
    for (bb_block_part *part = parts->items; part < parts->items + parts->count; part++) {
        const uint32_t size = desc->tiles->size;
        const bb_image tile = {bb_tile_texels(desc->tiles, part->tile), size, size, .channels = 4, .bits = 8};
        BB_TRY(bb_encode_png(&tile, &parts->allocator, &part->png, error));
    }
    bb_json json = {0};
    bb_json_object(&json, NULL);
    bb_glb_write_scene(&json, &desc->columns, desc->columns.step != 0 ? desc->columns.step : 1);
    write_looks(&json, parts);
    write_mesh(&json, context, parts);
    const uint64_t binary_size = write_views(&json, parts);
    bb_bytes text;
    BB_TRY(bb_json_finish(&json, &parts->allocator, &text, error));
    const bb_result result = join_file(parts, &text, binary_size, glb, error);
    bb_bytes_release(&text);
    return result;
}

static bb_result check_export(const bb_context *context, const bb_block_export *desc, bb_error *error) {
    BB_REQUIRE(desc, error);
    BB_TRY(BB_CHECK_RESERVED(desc, "desc", error));
    BB_TRY(bb_check_zero(&desc->reserved_pointer, sizeof(void *), "desc", error));
    BB_TRY(bb_check_tiles(desc->tiles, error));
    BB_TRY(bb_check_range("columns.count_x", desc->columns.count_x, 1, BB_MAX_EXPORT_BLOCKS, error));
    BB_TRY(bb_check_range("columns.count_z", desc->columns.count_z, 1, BB_MAX_EXPORT_BLOCKS, error));
    BB_TRY(bb_check_range("depth", desc->depth, 0, MOST_DEPTH, error));
    if (desc->flags & ~(uint32_t)BB_MESH_OCCLUSION)
        return BB_FAIL(error, BB_ERROR_INVALID, "flags is %lu, must be 0 or BB_MESH_OCCLUSION",
                       (unsigned long)desc->flags);
    /* A fill without streams only checks the grid. */
    return bb_fill_grid(context, &desc->columns, &(bb_streams){.capacity = UINT32_MAX}, error);
}

bb_result bb_encode_blocks_glb(const bb_context *context, const bb_block_export *desc,
                               const bb_allocator *allocator, bb_bytes *glb, bb_error *error) {
    BB_REQUIRE(glb, error);
    BB_TRY(check_export(context, desc, error));
    bb_block_parts parts = {0};
    BB_TRY(bb_resolve_allocator(allocator, &parts.allocator, error));
    bb_result result = bb_gather_block_parts(context, desc, &parts, error);
    if (result == BB_OK) result = write_file(context, desc, &parts, glb, error);
    bb_free_block_parts(&parts);
    return result;
}

bb_result bb_save_blocks_glb(const bb_context *context, const bb_block_export *desc, const char *path,
                             bb_error *error) {
    bb_bytes glb;
    BB_TRY(bb_encode_blocks_glb(context, desc, NULL, &glb, error));
    return bb_save_and_release(path, &glb, error);
}
