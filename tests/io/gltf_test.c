#include "io/support.h"

typedef struct glb {
    bb_bytes file;
    json_object *json;
    const uint8_t *binary;
} glb;

static glb encode(const bb_context *context, const bb_chunk *chunk) {
    glb read;
    assert_ok(bb_encode_chunk_glb(context, chunk, NULL, &read.file, &test_error));
    uint32_t header[5], binary_header[2];
    memcpy(header, read.file.data, sizeof header);
    assert_memory_equal(read.file.data, "glTF\2\0\0\0", 8);
    assert_int_equal(header[2], read.file.size);
    assert_int_equal(header[3] % 4, 0);
    read.json = json_parse(read.file.data + 20, header[3]);
    memcpy(binary_header, read.file.data + 20 + header[3], sizeof binary_header);
    assert_int_equal(28 + header[3] + binary_header[0], read.file.size);
    assert_int_equal(number_at(read.json, "/buffers/0/byteLength"), binary_header[0]);
    read.binary = read.file.data + 28 + header[3];
    return read;
}

static void release(glb *read) {
    json_object_put(read->json);
    bb_bytes_release(&read->file);
}

/* Finds an element as any reader of the format would. */
static const void *element(const glb *read, const char *attribute, size_t index) {
    json_object *accessor = json_at(read->json, "/accessors/%.0f",
                                    number_at(read->json, "/meshes/0/primitives/0/attributes/%s", attribute));
    json_object *view = json_at(read->json, "/bufferViews/%.0f", number_at(accessor, "/bufferView"));
    assert_true((double)index < number_at(accessor, "/count"));
    return read->binary + (size_t)(number_at(view, "/byteOffset") + number_at(accessor, "/byteOffset")) +
           index * (size_t)number_at(view, "/byteStride");
}

TEST(the_attributes_are_the_fills) {
    bb_context *context = test_context(UINT64_MAX, 0, "desert");
    const bb_chunk chunk = {.grid = {.first_x = -7, .first_z = 90, .count_x = 9, .count_z = 6, .step = 0.5}};
    test_vertex *expected = test_fill(context, &chunk.grid);
    glb read = encode(context, &chunk);
    for (size_t i = 0; i < 9 * 6; i++) {
        assert_memory_equal(element(&read, "POSITION", i), expected[i].position, 12);
        assert_memory_equal(element(&read, "NORMAL", i), expected[i].normal, 12);
        assert_memory_equal(element(&read, "COLOR_0", i), expected[i].tint, 12);
        assert_memory_equal(element(&read, "_WEIGHTS", i), expected[i].weights, 16);
        assert_memory_equal(element(&read, "_MATERIALS", i), expected[i].materials, 8);
    }
    assert_true(number_at(read.json, "/nodes/0/translation/0") == -3.5);
    assert_true(number_at(read.json, "/nodes/0/translation/2") == 45);
    assert_int_equal(number_at(read.json, "/accessors/0/count"), 8 * 5 * 6);
    assert_string_equal(text_at(read.json, "/meshes/0/extras/materials/%d/biome", expected->materials[2]),
                        "desert");
    assert_string_equal(text_at(read.json, "/meshes/0/extras/seed"), "18446744073709551615");
    release(&read);
    free(expected);
    bb_context_destroy(context);
}

TEST(no_index_is_the_reserved_value_of_its_type) {
    bb_context *context = test_context(1, 0, "grassland");
    for (uint32_t side = 255; side <= 256; side++) {
        glb read = encode(context, &(bb_chunk){.grid = {.count_x = side, .count_z = side}});
        assert_int_equal(number_at(read.json, "/accessors/0/componentType"), side == 255 ? 5123 : 5125);
        release(&read);
    }
    bb_context_destroy(context);
}

TEST(a_mesh_past_the_formats_limit_is_refused_without_building_it) {
    bb_context *context = test_context(1, 0, "grassland");
    test_heap heap = {0};
    const bb_allocator allocator = test_heap_allocator(&heap);
    const bb_chunk chunk = {.grid = {.count_x = 8193, .count_z = 8193}};
    bb_bytes file;
    assert_refused(bb_encode_chunk_glb(context, &chunk, &allocator, &file, &test_error), BB_ERROR_LIMIT,
                   "4 GiB");
    assert_true(heap.peak_bytes < 1000000);
    bb_context_destroy(context);
}

static bb_result try_encoding(const bb_allocator *allocator, const void *context) {
    const bb_chunk chunk = {.grid = {.count_x = 3, .count_z = 3, .step = 500}};
    bb_bytes file = {0};
    const bb_result result = bb_encode_chunk_glb(context, &chunk, allocator, &file, &test_error);
    assert_true((result == BB_OK) == (file.data != NULL));
    bb_bytes_release(&file);
    return result;
}

TEST(each_allocation_may_fail) {
    bb_context *context = test_context(1, 0, "continent");
    fail_each_allocation(try_encoding, context);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(the_attributes_are_the_fills),
          cmocka_unit_test(no_index_is_the_reserved_value_of_its_type),
          cmocka_unit_test(a_mesh_past_the_formats_limit_is_refused_without_building_it),
          cmocka_unit_test(each_allocation_may_fail))
