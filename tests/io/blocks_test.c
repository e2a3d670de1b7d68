#include "io/support.h"
#include "voxel/chunks.h"

#include <math.h>

static bb_texture_set *load_tiles(const char *path, bb_texture_arrays *arrays) {
    bb_texture_set *set;
    assert_ok(bb_load_block_tiles(path, NULL, &set, &test_error));
    assert_ok(bb_get_texture_arrays(set, arrays, &test_error));
    return set;
}

static bb_block_def block_of(const bb_context *context, uint32_t id) {
    bb_block_def block;
    assert_ok(bb_get_block(context, id, &block, &test_error));
    return block;
}

static void check_tiles_suit_the_blocks(const bb_context *context, const bb_texture_arrays *arrays) {
    for (uint32_t i = 0; i < BB_BLOCK_WATER * BB_FACE_COUNT; i++) {
        const bb_block_def block = block_of(context, 1 + i / BB_FACE_COUNT);
        const uint8_t *texel = arrays->albedo_height + (size_t)1024 * block.tiles[i % BB_FACE_COUNT];
        uint32_t solid = 0, clear = 0, changes = 0;
        for (size_t k = 0; k < 256; k++, texel += 4) {
            solid += texel[3] == 255;
            clear += texel[3] == 0;
            changes += k > 0 && memcmp(texel, texel - 4, 4) != 0;
            assert_that(!texel[3] || texel[1] > 0 || texel[2] < 100, "%s has an unused cell", block.name);
        }
        assert_that(changes > 20 && clear < 256, "%s is blank", block.name);
        assert_that((solid == 256) == (block.opacity == BB_OPACITY_OPAQUE), "%s has the wrong opacity",
                    block.name);
    }
}

TEST(the_generated_tiles_suit_the_built_in_blocks_and_keep_their_tints) {
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
    const uint64_t revision = bb_get_revision(context);
    bb_texture_arrays arrays;
    bb_texture_set *set = load_tiles(NULL, &arrays);
    check_tiles_suit_the_blocks(context, &arrays);
    assert_ok(bb_untint_colored_tiles(context, &arrays, &test_error));
    assert_int_equal(bb_get_revision(context), revision);
    assert_refused(bb_paint_block_atlas((uint8_t[4]){0}, 4, &test_error), BB_ERROR_TOO_SMALL, "262144");
    bb_texture_set_destroy(set);
    bb_context_destroy(context);
}

TEST(a_real_atlas_suits_them_too_and_only_its_grey_tiles_are_tinted) {
    bb_texture_arrays arrays;
    bb_texture_set *set = load_tiles(test_data_path("atlas/blocks.png"), &arrays);
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
    check_tiles_suit_the_blocks(context, &arrays);
    assert_ok(bb_untint_colored_tiles(context, &arrays, &test_error));
    assert_int_equal(block_of(context, BB_BLOCK_GRASS).tinted_faces, 0);
    assert_int_equal(block_of(context, BB_BLOCK_ROCK).tinted_faces, 63);
    bb_texture_set_destroy(set);
    bb_context_destroy(context);
}

TEST(a_list_assigns_tiles_however_it_is_spaced_or_changes_nothing) {
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
    assert_ok(bb_assign_block_tiles(context, " dry-grass = 7 / 8/9,stone=010, ", &test_error));
    assert_memory_equal(block_of(context, BB_BLOCK_DRY_GRASS).tiles, ((uint32_t[]){8, 8, 9, 7, 8, 8}), 24);
    assert_int_equal(block_of(context, BB_BLOCK_STONE).tiles[BB_FACE_POS_Z], 10);
    static const char *const bad[] = {"stone=1,dirt",    "stone=1,dirt=",      "stone=1,dirt=1/2",
                                      "stone=1,dirt=-1", "stone=1,dirt=65536", "stone=1,dirt=1/2/3/4",
                                      "stone=1,dirt=1.5"};
    for (size_t i = 0; i < BB_COUNT_OF(bad); i++)
        assert_refused(bb_assign_block_tiles(context, bad[i], &test_error), BB_ERROR_FORMAT, "dirt");
    assert_refused(bb_assign_block_tiles(context, "stone=1,gras=2", &test_error), BB_ERROR_NOT_FOUND,
                   "grass");
    assert_int_equal(block_of(context, BB_BLOCK_STONE).tiles[0], 10);
    bb_context_destroy(context);
}

typedef struct glb_file {
    bb_bytes bytes;
    json_object *root;
    const uint8_t *binary;
} glb_file;

static const uint8_t *view_data(const glb_file *file, int view) {
    return file->binary + (size_t)number_at(file->root, "/bufferViews/%d/byteOffset", view);
}

/* Element `index` of an accessor. */
static const void *element(const glb_file *file, int accessor, size_t index, size_t stride) {
    const int view = (int)number_at(file->root, "/accessors/%d/bufferView", accessor);
    return view_data(file, view) + index * stride;
}

/* Adds each upward triangle's area, and the volume under it. */
static void measure_part(const glb_file *file, int part, double *area, double *volume) {
    const int indices = (int)number_at(file->root, "/meshes/0/primitives/%d/indices", part);
    const int positions = (int)number_at(file->root, "/meshes/0/primitives/%d/attributes/POSITION", part);
    const size_t count = (size_t)number_at(file->root, "/accessors/%d/count", indices);
    const size_t stride = (size_t)number_at(file->root, "/bufferViews/1/byteStride");
    const uint32_t *corners = element(file, indices, 0, 0);
    const uint8_t *vertices = element(file, positions, 0, 0);
    for (size_t i = 0; i < count; i += 3) {
        float at[3][3];
        for (size_t k = 0; k < 3; k++) memcpy(at[k], vertices + corners[i + k] * stride, sizeof *at);
        const double upward = 0.5 * ((at[1][2] - at[0][2]) * (at[2][0] - at[0][0]) -
                                     (at[1][0] - at[0][0]) * (at[2][2] - at[0][2]));
        *area += upward;
        *volume += upward * at[0][1];
    }
}

TEST(an_export_covers_its_columns_at_their_heights_with_their_tiles) {
    bb_context *context = block_context(4, BB_ISA_BEST, "blocks");
    bb_texture_arrays arrays;
    bb_texture_set *set = load_tiles(NULL, &arrays);
    const bb_block_export desc = {.columns = {-40, 1000, 0.5, .count_x = 70, .count_z = 63},
                                  .tiles = &arrays,
                                  .flags = BB_MESH_OCCLUSION};
    glb_file file;
    assert_ok(bb_encode_blocks_glb(context, &desc, NULL, &file.bytes, &test_error));
    uint32_t json_size;
    memcpy(&json_size, file.bytes.data + 12, sizeof json_size);
    file.root = json_parse(file.bytes.data + 20, json_size);
    file.binary = file.bytes.data + 28 + json_size;
    assert_near(number_at(file.root, "/nodes/0/translation/2"), 500, 0);
    assert_near(number_at(file.root, "/nodes/0/scale/1"), 0.5, 0);

    double area = 0, volume = 0, expected = 0;
    for (int part = 0; part < (int)length_at(file.root, "/meshes/0/primitives"); part++) {
        const double before = area;
        measure_part(&file, part, &area, &volume);
        if (area == before) continue;
        const int view = (int)number_at(file.root, "/images/%d/bufferView", part);
        bb_image *tile;
        assert_string_equal(text_at(file.root, "/materials/%d/name", part), "grass");
        assert_ok(bb_decode_image(view_data(&file, view),
                                  (size_t)number_at(file.root, "/bufferViews/%d/byteLength", view), NULL,
                                  &tile, &test_error));
        assert_memory_equal(tile->pixels, arrays.albedo_height, 1024);
        bb_image_destroy(tile);
    }
    test_vertex *ground = test_fill(context, &desc.columns);
    for (size_t i = 0; i < 70 * 63; i++) expected += round(2.0 * ground[i].height);
    assert_near(area, 70 * 63, 0);
    assert_near(volume, expected, 0);
    free(ground);
    json_object_put(file.root);
    bb_bytes_release(&file.bytes);
    bb_texture_set_destroy(set);
    bb_context_destroy(context);
}

TEST(a_bad_export_is_refused) {
    bb_context *context = block_context(4, BB_ISA_BEST, "blocks");
    bb_texture_arrays arrays;
    bb_texture_set *set = load_tiles(NULL, &arrays);
    const bb_block_export good = {.columns = {.count_x = 3, .count_z = 3}, .tiles = &arrays};
    bb_bytes glb;
#define REFUSED(code, words, change)                                                                         \
    do {                                                                                                     \
        bb_block_export desc = good;                                                                         \
        (change);                                                                                            \
        assert_refused(bb_encode_blocks_glb(context, &desc, NULL, &glb, &test_error), code, words);          \
    } while (0)
    REFUSED(BB_ERROR_INVALID, "count_x", desc.columns.count_x = 8193);
    REFUSED(BB_ERROR_INVALID, "count_z", desc.columns.count_z = 0);
    REFUSED(BB_ERROR_INVALID, "first_x", desc.columns.first_x = INT64_MAX);
    REFUSED(BB_ERROR_INVALID, "tiles", desc.tiles = NULL);
    REFUSED(BB_ERROR_INVALID, "depth", desc.depth = 4097);
    REFUSED(BB_ERROR_INVALID, "mesher", desc.mesher = 2);
    REFUSED(BB_ERROR_INVALID, "flags", desc.flags = BB_MESH_REVERSE_WINDING);
    assert_ok(bb_assign_block_tiles(context, "grass=256", &test_error));
    REFUSED(BB_ERROR_NOT_FOUND, "\"grass\" has tile 256", desc.depth = 0);
    bb_texture_set_destroy(set);
    bb_context_destroy(context);
}

static bb_result try_exporting(const bb_allocator *allocator, const void *context) {
    bb_texture_set *set = NULL;
    bb_texture_arrays arrays;
    bb_bytes glb = {0};
    const bb_block_export desc = {.columns = {.count_x = 3, .count_z = 3}, .tiles = &arrays};
    bb_result result =
        bb_load_block_tiles(NULL, &(bb_atlas_desc){.allocator = *allocator}, &set, &test_error);
    if (result == BB_OK) result = bb_get_texture_arrays(set, &arrays, &test_error);
    if (result == BB_OK) result = bb_encode_blocks_glb(context, &desc, allocator, &glb, &test_error);
    bb_bytes_release(&glb);
    bb_texture_set_destroy(set);
    return result;
}

static bb_result assign(void *context, const void *list) {
    return bb_assign_block_tiles(context, list, &test_error);
}

static bb_result untint(void *context, const void *tiles) {
    return bb_untint_colored_tiles(context, tiles, &test_error);
}

TEST(each_failed_allocation_changes_and_leaks_nothing) {
    static const uint8_t red[] = {255, 0, 0, 255};
    const bb_texture_arrays tiles = {.albedo_height = red, .size = 1, .layer_count = 1, .mip_count = 1};
    test_heap heap = {0};
    bb_context *context = test_context_on(&heap);
    assert_ok(bb_register_builtin_biomes(context, &test_error));
    assert_ok(bb_register_builtin_blocks(context, &test_error));
    assert_ok(bb_load_preset(context, "blocks", &test_error));
    fail_each_allocation(try_exporting, context);
    fail_each_allocation_of_edit(context, &heap, assign, "grass=0,dry-grass=0,rock=0");
    fail_each_allocation_of_edit(context, &heap, untint, &tiles);
    bb_context_destroy(context);
    assert_int_equal(heap.live, 0);
}

RUN_TESTS(cmocka_unit_test(each_failed_allocation_changes_and_leaks_nothing),
          cmocka_unit_test(the_generated_tiles_suit_the_built_in_blocks_and_keep_their_tints),
          cmocka_unit_test(a_real_atlas_suits_them_too_and_only_its_grey_tiles_are_tinted),
          cmocka_unit_test(a_list_assigns_tiles_however_it_is_spaced_or_changes_nothing),
          cmocka_unit_test(an_export_covers_its_columns_at_their_heights_with_their_tiles),
          cmocka_unit_test(a_bad_export_is_refused))
