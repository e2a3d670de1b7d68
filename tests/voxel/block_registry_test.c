#include "voxel/chunks.h"

#include <math.h>

static const char *name_of(const bb_context *context, uint32_t id) {
    bb_block_def def;
    assert_ok(bb_get_block(context, id, &def, &test_error));
    return def.name;
}

TEST(a_block_is_copied_and_a_clone_keeps_its_own) {
    bb_context *context = test_context(0, BB_ISA_BEST, NULL), *clone;
    char name[] = "marble";
    bb_block_def def = {.name = name, .id = BB_BLOCK_STONE, .tiles = {1, 2, 3, 4, 5, 65535}, .glow = 2}, read;
    assert_int_equal(bb_get_last_block_id(context), 0);
    assert_ok(bb_register_block(context, &def, &test_error));
    name[0] = 'g';
    assert_ok(bb_register_builtin_blocks(context, &test_error));
    assert_int_equal(bb_get_last_block_id(context), BB_BLOCK_WATER);
    assert_ok(bb_context_clone(context, &clone, &test_error));
    assert_ok(bb_get_block(context, BB_BLOCK_STONE, &read, &test_error));
    assert_memory_equal(read.tiles, def.tiles, sizeof def.tiles);

    assert_ok(bb_register_block(context, &def, &test_error));
    assert_that(bb_get_revision(context) > bb_get_revision(clone), "replacing a block leaves meshes stale");
    assert_ok(bb_get_block(context, BB_BLOCK_STONE, &read, &test_error));
    assert_ok(bb_register_block(context, &read, &test_error));
    assert_string_equal(name_of(context, BB_BLOCK_STONE), "garble");
    bb_context_destroy(context);
    assert_string_equal(name_of(clone, BB_BLOCK_STONE), "marble");
    assert_string_equal(name_of(clone, BB_BLOCK_WATER), "water");
    bb_context_destroy(clone);
}

TEST(a_block_that_turns_translucent_is_meshed_as_that) {
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
    const bb_block_array blocks = make_cube(1, BB_FORMAT_UINT8);
    set_block(&blocks, (int[]){0, 0, 0}, BB_BLOCK_DIRT);
    for (uint32_t opacity = BB_OPACITY_COUNT; opacity-- > 0;) {
        const bb_block_def def = {.name = "dirt", .id = BB_BLOCK_DIRT, .opacity = opacity};
        bb_block_mesh_size size;
        assert_ok(bb_register_block(context, &def, &test_error));
        free(mesh_quads(context, &blocks, BB_MESHER_GREEDY, 0, &size));
        assert_int_equal(size.group_quads[opacity][BB_FACE_POS_Y], 1);
    }
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(every_id_can_be_registered_without_copying_the_rest_each_time) {
    test_heap heap = {0};
    bb_context *context;
    assert_ok(bb_context_create(&(bb_context_desc){.allocator = test_heap_allocator(&heap)}, &context,
                                &test_error));
    for (uint32_t id = 1; id <= BB_MAX_BLOCK_ID; id++)
        assert_ok(bb_register_block(context, &(bb_block_def){.name = "block", .id = id}, &test_error));
    assert_in_range(heap.allocations, BB_MAX_BLOCK_ID, BB_MAX_BLOCK_ID + 100);
    for (uint32_t format = BB_FORMAT_UINT8; format <= BB_FORMAT_UINT16; format++) {
        const bb_block_array blocks = make_cube(62, format);
        bb_block_mesh_size size;
        FOR_EACH_BLOCK(at, &blocks, 1) set_block(&blocks, at, at[1] < 9 ? BB_MAX_BLOCK_ID : 0);
        const long before = heap.allocations;
        free(mesh_quads(context, &blocks, BB_MESHER_GREEDY, 0, &size));
        assert_that(size.quad_count == 1 && heap.allocations == before, "a flat floor, without allocating");
        free(blocks.ids);
    }
    bb_context_destroy(context);
    assert_int_equal(heap.live, 0);
}

TEST(a_bad_definition_is_refused_by_name) {
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
#define BAD_BLOCK(words, ...)                                                                                \
    assert_refused(bb_register_block(context, &(bb_block_def){__VA_ARGS__}, &test_error), BB_ERROR_INVALID,  \
                   words)
#define BAD_COLUMN(code, words, ...)                                                                         \
    assert_refused(bb_register_column(context, &(bb_column_def){__VA_ARGS__}, &test_error), code, words)
    BAD_BLOCK("name", .id = 20);
    BAD_BLOCK("name", .name = "a\nb", .id = 20);
    BAD_BLOCK("id is 0", .name = "air");
    BAD_BLOCK("id is 65536", .name = "a", .id = 65536);
    BAD_BLOCK("opacity", .name = "a", .id = 20, .opacity = 3);
    BAD_BLOCK("tiles[4]", .name = "a", .id = 20, .tiles = {[4] = 65536});
    BAD_BLOCK("tinted_faces", .name = "a", .id = 20, .tinted_faces = 64);
    BAD_BLOCK("glow", .name = "a", .id = 20, .glow = NAN);
    BAD_BLOCK("reserved", .name = "a", .id = 20, .reserved = {[13] = 1});
    BAD_COLUMN(BB_ERROR_INVALID, "texture_id", .surface = 1);
    BAD_COLUMN(BB_ERROR_INVALID, "soil_depth", .texture_id = "a", .soil_depth = 1001);
    BAD_COLUMN(BB_ERROR_NOT_FOUND, "soil is 20", .texture_id = "a", .soil = 20);
    assert_refused(bb_get_block(context, 20, &(bb_block_def){0}, &test_error), BB_ERROR_NOT_FOUND, "20");
    assert_refused(bb_get_block(context, 0, &(bb_block_def){0}, &test_error), BB_ERROR_NOT_FOUND, "0");
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(a_block_is_copied_and_a_clone_keeps_its_own),
          cmocka_unit_test(a_block_that_turns_translucent_is_meshed_as_that),
          cmocka_unit_test(every_id_can_be_registered_without_copying_the_rest_each_time),
          cmocka_unit_test(a_bad_definition_is_refused_by_name))
