/* Running out of memory in a renderer that is in use. */
#include "gl/stage.h"
#include "support/failures.h"

static uint64_t digest_of_stage(const void *renderer) {
    const bb_gl_view view = stage_view_from_above(8, 8, 48);
    bb_gl_stats stats;
    stage_draw(&view);
    assert_ok(bb_gl_get_stats(renderer, &stats, &test_error));
    return digest_of_bytes(digest_of_bytes(0, &stats, sizeof stats), stage.pixels, sizeof stage.pixels);
}

static long change(bb_result (*make)(void *renderer, const void *input), const void *input) {
    return fail_each_allocation_of_change(
        &(test_change){&stage.heap, make, digest_of_stage, stage.renderer, input});
}

static bb_result load_materials(void *renderer, const void *context) {
    return bb_gl_load_materials(renderer, context, &test_error);
}

static bb_result load_blocks(void *renderer, const void *context) {
    return bb_gl_load_blocks(renderer, context, &test_error);
}

static bb_result set_chunk(void *renderer, const void *chunk) {
    return bb_gl_set_chunk(renderer, ((const bb_chunk *)chunk)->grid.count_x, chunk, &test_error);
}

static bb_result rebuild(void *renderer, const void *context) {
    return bb_gl_rebuild(renderer, context, NULL, NULL, &test_error);
}

static bb_result upload_blocks(void *renderer, const void *mesh) {
    return bb_gl_upload_blocks(renderer, 1, mesh, &test_error);
}

static bb_result upload_water(void *renderer, const void *context) {
    return bb_gl_upload_water(renderer, 2, context, NULL, &test_error);
}

static bb_result upload_river_lines(void *renderer, const void *water) {
    return bb_gl_upload_river_lines(renderer, 3, water, &test_error);
}

TEST(each_failed_allocation_leaves_the_picture_and_the_counts) {
    bb_context *context = test_context(1, 0, "grassland");
    assert_ok(bb_register_builtin_blocks(context, &test_error));
    assert_true(change(load_materials, context) > 0);
    /* The second chunk needs more memory to build in than the first. */
    for (uint32_t side = 9; side <= 17; side += 8) {
        assert_true(change(set_chunk, &(bb_chunk){.grid = {.count_x = side, .count_z = side}}) > 0);
        assert_true(change(rebuild, context) > 0);
    }
    assert_true(stage_count_magenta() < STAGE_PIXELS);
    assert_ok(bb_register_zone(context, &(bb_zone_def){.id = "ice"}, &test_error));
    assert_true(change(load_materials, context) > 0);

    static const uint8_t white[] = {255, 255, 255, 255};
    const bb_texture_arrays tiles = {.albedo_height = white, .size = 1, .layer_count = 1, .mip_count = 1};
    const bb_quad top = {.look = BB_BLOCK_STONE | BB_FACE_POS_Y << 24};
    bb_gl_block_mesh mesh = {.first = {-4, 0, -4}, .counts.quad_count = 1, .quads = &top, .size = {1, 1, 1}};
    mesh.counts.group_quads[BB_OPACITY_OPAQUE][BB_FACE_POS_Y] = 1;
    assert_ok(bb_gl_set_block_tiles(stage.renderer, &tiles, &test_error));
    assert_true(change(load_blocks, context) > 0);
    assert_true(change(upload_blocks, &mesh) > 0);
    assert_true(change(upload_blocks, &mesh) > 0);

    bb_water *water = NULL;
    assert_ok(
        bb_compute_water(context, &(bb_grid){.count_x = 64, .count_z = 64}, NULL, NULL, &water, &test_error));
    assert_ok(bb_set_water(context, water, NULL, &test_error));
    assert_true(change(upload_water, context) > 0);
    assert_true(change(upload_river_lines, water) > 0);
    bb_water_destroy(water);
    bb_context_destroy(context);
}

RUN_GL_TESTS(GL_TEST(each_failed_allocation_leaves_the_picture_and_the_counts))
