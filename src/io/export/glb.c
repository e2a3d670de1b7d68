#include "io/export/glb.h"

#include <stdio.h>
#include <string.h>

enum {
    GLB_MAGIC = 0x46546c67,
    CHUNK_JSON = 0x4e4f534a,
    CHUNK_BINARY = 0x004e4942,
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

void bb_glb_begin_single(bb_json *json, const char *key) {
    bb_json_array(json, key);
    bb_json_object(json, NULL);
}

void bb_glb_end_single(bb_json *json) {
    bb_json_end(json);
    bb_json_end(json);
}

void bb_glb_write_scene(bb_json *json, const bb_grid *grid, double scale) {
    char generator[48];
    (void)snprintf(generator, sizeof generator, "biomeblend %d.%d.%d", BB_VERSION_MAJOR, BB_VERSION_MINOR,
                   BB_VERSION_PATCH);
    bb_json_object(json, "asset");
    bb_json_string(json, "version", "2.0");
    bb_json_string(json, "generator", generator);
    bb_json_end(json);
    bb_json_number(json, "scene", 0);
    bb_glb_begin_single(json, "scenes");
    bb_json_numbers(json, "nodes", (const double[]){0}, 1);
    bb_glb_end_single(json);

    const double step = grid->step != 0 ? grid->step : 1;
    bb_glb_begin_single(json, "nodes");
    bb_json_string(json, "name", "terrain");
    bb_json_number(json, "mesh", 0);
    bb_json_numbers(json, "translation",
                    (const double[]){(double)grid->first_x * step, 0, (double)grid->first_z * step}, 3);
    if (scale != 1) bb_json_numbers(json, "scale", (const double[]){scale, scale, scale}, 3);
    bb_glb_end_single(json);
}

void bb_glb_write_primitive(bb_json *json, const bb_glb_attribute *attributes, uint32_t count,
                            uint32_t index) {
    const uint32_t first = index * (1 + count);
    bb_json_object(json, "attributes");
    for (uint32_t i = 0; i < count; i++) bb_json_number(json, attributes[i].name, first + 1 + i);
    bb_json_end(json);
    bb_json_number(json, "indices", first);
    bb_json_number(json, "material", index);
}

static void begin_accessor(bb_json *json, uint32_t view, const char *shape, uint32_t type, uint64_t count) {
    bb_json_object(json, NULL);
    bb_json_number(json, "bufferView", view);
    bb_json_string(json, "type", shape);
    bb_json_number(json, "componentType", type);
    bb_json_number(json, "count", (double)count);
}

void bb_glb_write_accessors(bb_json *json, const bb_glb_attribute *attributes, uint32_t count,
                            const bb_mesh_info *mesh, uint32_t index_type, uint32_t first_view) {
    begin_accessor(json, first_view, "SCALAR", index_type, mesh->index_count);
    bb_json_end(json);
    for (size_t i = 0; i < count; i++) {
        begin_accessor(json, first_view + 1, attributes[i].shape, attributes[i].type, mesh->vertex_count);
        bb_json_number(json, "byteOffset", attributes[i].offset);
        if (strcmp(attributes[i].name, "COLOR_0") == 0 && attributes[i].type != BB_GLB_FLOAT)
            bb_json_bool(json, "normalized", true);
        if (i == 0) {
            /* With all their digits, for readers that compare in double. */
            bb_json_numbers(json, "min", (const double[]){mesh->min[0], mesh->min[1], mesh->min[2]}, 3);
            bb_json_numbers(json, "max", (const double[]){mesh->max[0], mesh->max[1], mesh->max[2]}, 3);
        }
        bb_json_end(json);
    }
}

void bb_glb_write_view(bb_json *json, uint32_t target, uint64_t offset, uint64_t size, uint32_t stride) {
    bb_json_object(json, NULL);
    bb_json_number(json, "buffer", 0);
    bb_json_number(json, "byteOffset", (double)offset);
    bb_json_number(json, "byteLength", (double)size);
    if (target == BB_GLB_VERTICES) bb_json_number(json, "byteStride", stride);
    if (target) bb_json_number(json, "target", target);
    bb_json_end(json);
}

uint64_t bb_glb_binary_start(uint64_t json_size) { return HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + json_size; }

void bb_glb_write_headers(const bb_bytes *file, const bb_bytes *text, uint64_t json_size) {
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)file->size, (uint32_t)json_size, CHUNK_JSON};
    const uint32_t binary_header[] = {(uint32_t)(file->size - bb_glb_binary_start(json_size)), CHUNK_BINARY};
    uint8_t *json = file->data + sizeof header;
    memcpy(file->data, header, sizeof header);
    memset(json, ' ', (size_t)json_size);
    memcpy(json, text->data, (size_t)text->size);
    memcpy(json + json_size, binary_header, sizeof binary_header);
}
