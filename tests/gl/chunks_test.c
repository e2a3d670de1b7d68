/* The chunk store, and real terrain drawn through it. */
#include "gl/stage.h"

static bb_gl_stats stats(void) {
    bb_gl_stats read;
    assert_ok(bb_gl_get_stats(stage.renderer, &read, &test_error));
    return read;
}

static bb_chunk chunk_at(int64_t x, int64_t z, uint32_t cells, double step) {
    return (bb_chunk){.grid = {.first_x = x * cells,
                               .first_z = z * cells,
                               .count_x = cells + 1,
                               .count_z = cells + 1,
                               .step = step}};
}

static void set_chunk(uint64_t key, bb_chunk chunk) {
    assert_ok(bb_gl_set_chunk(stage.renderer, key, &chunk, &test_error));
}

static void rebuild_all(const bb_context *context) {
    assert_ok(bb_gl_rebuild(stage.renderer, context, NULL, NULL, &test_error));
}

static bb_context *rough_context(void) {
    bb_context *context = test_context(3, 0, "grassland");
    bb_biome_def biome;
    assert_ok(bb_get_active_biome(context, &biome, &test_error));
    biome.noise = (bb_noise_def){.frequency = 0.5f, .octaves = 1, .height_scale = 0.8f};
    assert_ok(bb_set_active_biome(context, &biome, &test_error));
    return context;
}

/* Three by three squares, 6.4 units wide. Those in `coarse` have cells 2 ^ gap times as large. */
static void lay_out_squares(int64_t first, const bool coarse[9], int gap, bool stitches) {
    static const int offsets[BB_NEIGHBOUR_COUNT][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                                       {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (int i = 0; i < 9; i++) {
        const int level = coarse[i] * gap;
        bb_chunk chunk = chunk_at(first + i % 3, first + i / 3, 16u >> level, ldexp(0.4, level));
        for (size_t k = 0; stitches && k < BB_NEIGHBOUR_COUNT; k++) {
            const int x = i % 3 + offsets[k][0], z = i / 3 + offsets[k][1];
            if (x >= 0 && x < 3 && z >= 0 && z < 3)
                chunk.neighbour_levels[k] = coarse[z * 3 + x] * gap - level;
        }
        set_chunk((uint64_t)i, chunk);
    }
}

static uint32_t count_cracks(const bb_context *context, int64_t first, unsigned sides, int gap,
                             bool stitches) {
    const bool coarse[9] = {sides % 3 == 0, sides & 1, sides % 5 == 0, sides & 2, false,
                            sides & 4,      true,      sides & 8,      false};
    const double middle = ((double)first + 1.5) * 6.4;
    lay_out_squares(first, coarse, gap, stitches);
    rebuild_all(context);
    const bb_gl_view view =
        stage_view_towards((double[]){middle + 1.1, 9.5, middle + 1.7}, (double[]){middle, 0.4, middle});
    stage_draw(&view);
    return stage_count_magenta();
}

TEST(levels_of_detail_leave_no_cracks) {
    bb_context *context = rough_context();
    for (unsigned sides = 0; sides < 16; sides++)
        for (int gap = 1; gap <= 4; gap++)
            assert_int_equal(count_cracks(context, gap % 2 ? -2 : 1562500, sides, gap, true), 0);
    assert_int_not_equal(count_cracks(context, -2, 15, 3, false), 0);
    bb_context_destroy(context);
}

TEST(each_level_of_detail_has_a_colour) {
    bb_context *context = rough_context();
    stage.settings.show = BB_GL_SHOW_DETAIL;
    set_chunk(0, chunk_at(-1, 0, 2, 4));
    set_chunk(1, chunk_at(0, 0, 1, 8));
    rebuild_all(context);
    const bb_gl_view view = stage_view_from_above(0, 0, 16);
    stage_draw(&view);
    assert_memory_equal(stage.pixels[80][16], stage.pixels[80][48], 3);
    assert_memory_not_equal(stage.pixels[80][16], stage.pixels[80][80], 3);
    bb_context_destroy(context);
}

/* Draws a square of 32 units, and counts the pixels that disagree with a query. */
static void compare_with_queries(const bb_context *context, int64_t x, int64_t z, int *compared,
                                 int *differing, bool seen[256]) {
    static float positions[STAGE_PIXELS][3];
    static bb_ground grounds[STAGE_PIXELS];
    const bb_points points = {.origin_x = 32 * (double)x + 16,
                              .origin_z = 32 * (double)z + 16,
                              .count = STAGE_PIXELS,
                              .positions = positions};
    for (int i = 0; i < STAGE_PIXELS; i++) {
        positions[i][0] = (float)stage_offset(i % STAGE_SIZE, 32);
        positions[i][2] = (float)stage_offset(i / STAGE_SIZE, 32);
    }
    assert_ok(bb_query_points(context, &points, grounds, STAGE_PIXELS, &test_error));
    set_chunk(0, chunk_at(x, z, 128, 0.25));
    rebuild_all(context);
    const bb_gl_view view = stage_view_from_above(points.origin_x, points.origin_z, 32);
    stage_draw(&view);
    for (int i = STAGE_SIZE + 1; i < STAGE_PIXELS - STAGE_SIZE - 1; i++) {
        /* Away from ties: the queries of the eight pixels around agree. */
        bool is_clear = i % STAGE_SIZE != 0 && (i + 1) % STAGE_SIZE != 0;
        for (int k = 0; k < 9; k++)
            is_clear &= grounds[i + (k / 3 - 1) * STAGE_SIZE + k % 3 - 1].material == grounds[i].material;
        if (!is_clear) continue;
        const uint8_t *pixel = stage.pixels[i / STAGE_SIZE][i % STAGE_SIZE];
        ++*compared;
        *differing += pixel[0] + 256u * pixel[1] != grounds[i].material;
        seen[pixel[0]] = true;
    }
}

static bool crosses_a_border(const bb_context *context, int64_t x, int64_t z) {
    bb_ground corners[2];
    for (int i = 0; i < 2; i++)
        assert_ok(bb_query_point(context, 32.0 * (double)(x + i), 32.0 * (double)(z + i), &corners[i],
                                 &test_error));
    return corners[0].biome != corners[1].biome;
}

TEST(queries_name_the_material_that_is_drawn) {
    bb_context *context = test_context(42, 0, "continent");
    assert_ok(bb_gl_load_materials(stage.renderer, context, &test_error));
    stage.settings.show = BB_GL_SHOW_INDICES;
    int compared = 0, differing = 0, materials = 0;
    bool seen[256] = {false};
    for (int64_t x = 0, squares = 0; squares < 8; x += 3) {
        const int64_t z = squares % 2 ? 312500 : -7;
        if (!crosses_a_border(context, x, z)) continue;
        compare_with_queries(context, x, z, &compared, &differing, seen);
        squares++;
    }
    for (size_t i = 0; i < 256; i++) materials += seen[i];
    print_message("%d of %d queries differ, over %d materials\n", differing, compared, materials);
    assert_true(compared >= 10000 && materials >= 6);
    /* Only a tie too small for its neighbours to reveal may differ: weights are rounded to 8 bits. */
    assert_in_range(differing, 0, compared / 2000);
    bb_context_destroy(context);
}

TEST(a_workers_mesh_draws_as_a_rebuilt_one_does) {
    static uint8_t rebuilt[STAGE_SIZE][STAGE_SIZE][4];
    bb_context *context = test_context(1, 0, "desert");
    const bb_chunk chunk = chunk_at(0, 0, 32, 4);
    const bb_gl_view view = stage_view_from_above(64, 64, 128);
    assert_ok(bb_gl_load_materials(stage.renderer, context, &test_error));
    for (uint32_t mode = 0; mode <= BB_GL_MODE_PLAIN; mode++) {
        stage.settings.mode = mode;
        assert_ok(bb_gl_set_settings(stage.renderer, &stage.settings, &test_error));
        set_chunk(5, chunk);
        rebuild_all(context);
        stage_draw(&view);
        assert_int_equal(stage_count_magenta(), 0);
        memcpy(rebuilt, stage.pixels, sizeof rebuilt);
        assert_ok(bb_gl_remove_chunk(stage.renderer, 5, &test_error));

        uint64_t bytes;
        bb_gl_mesh mesh;
        assert_ok(bb_gl_bound_chunk(context, &chunk, mode, &bytes, &test_error));
        uint8_t *memory = test_allocate(bytes + 1, 1);
        assert_refused(bb_gl_build_chunk(context, &chunk, mode, memory, bytes - 1, &mesh, &test_error),
                       BB_ERROR_TOO_SMALL, "needs");
        assert_ok(bb_gl_build_chunk(context, &chunk, mode, memory + 1, bytes, &mesh, &test_error));
        assert_int_equal(mesh.vertices.weights.stride, mode == BB_GL_MODE_PLAIN ? 32 : 24);
        assert_ok(bb_gl_upload_mesh(stage.renderer, 6, &mesh, &test_error));
        free(memory);
        stage_draw(&view);
        assert_memory_equal(stage.pixels, rebuilt, sizeof rebuilt);
        bb_gl_remove_all_chunks(stage.renderer);
    }
    bb_context_destroy(context);
}

TEST(dirty_chunks_rebuild_nearest_first_within_a_budget) {
    bb_context *context = rough_context();
    const bb_gl_view view = stage_view_from_above(70, 4, 160);
    stage_draw(&view);
    for (int i = 0; i < 10; i++) set_chunk(100 + (uint64_t)i, chunk_at(i, 0, 8, 1));
    uint32_t left;
    assert_ok(bb_gl_rebuild(stage.renderer, context, &(bb_gl_budget){.chunks = 3}, &left, &test_error));
    assert_int_equal(left, 7);
    assert_ok(bb_gl_rebuild(stage.renderer, context, &(bb_gl_budget){.seconds = 1e-9}, &left, &test_error));
    assert_int_equal(left, 6);
    uint64_t keys[10];
    assert_int_equal(bb_gl_take_dirty(stage.renderer, keys, 2), 2);
    assert_true(keys[0] == 105 && keys[1] == 104 && stats().dirty_count == 4);
    rebuild_all(context);

    set_chunk(100, chunk_at(0, 0, 8, 1));
    assert_int_equal(stats().dirty_count, 0);
    assert_ok(bb_gl_mark_dirty(stage.renderer, 109, &test_error));
    /* Within a cell of the next chunk, whose normals it changes. */
    assert_ok(bb_gl_mark_area_dirty(stage.renderer, &(bb_area){10, 2, 15.5, 3}, &test_error));
    assert_int_equal(bb_gl_take_dirty(stage.renderer, keys, 10), 3);
    assert_true(keys[0] == 109 && keys[1] == 102 && keys[2] == 101);
    stage.settings.mode = BB_GL_MODE_PLAIN;
    assert_ok(bb_gl_set_settings(stage.renderer, &stage.settings, &test_error));
    assert_int_equal(stats().dirty_count, 10);
    bb_context_destroy(context);
}

TEST(buffers_are_reused_and_drawing_culls_and_allocates_nothing) {
    bb_context *context = rough_context();
    for (int i = 0; i < 20; i++) set_chunk((uint64_t)i, chunk_at(i, 0, 16, 1));
    rebuild_all(context);
    const bb_gl_stats before = stats();
    for (int i = 0; i < 20; i++) {
        assert_ok(bb_gl_remove_chunk(stage.renderer, (uint64_t)i, &test_error));
        set_chunk(50 + (uint64_t)i, chunk_at(i, 1, 16, 1));
    }
    rebuild_all(context);
    assert_ok(bb_gl_mark_area_dirty(stage.renderer, NULL, &test_error));
    rebuild_all(context);
    assert_true(stats().buffers_created == before.buffers_created &&
                stats().buffer_bytes == before.buffer_bytes);

    const long allocations = stage.heap.allocations;
    bb_gl_view view = stage_view_from_above(160, 24, 14);
    stage_draw(&view);
    assert_true(stats().draw_calls == 2 && stats().drawn_triangles == 2 * 512 && stage_count_magenta() == 0);
    view = stage_view_towards((double[]){-5, 3, 24}, (double[]){-50, 0, 24});
    stage_draw(&view);
    assert_int_equal(stats().draw_calls, 0);
    assert_int_equal(stage.heap.allocations, allocations);
    bb_context_destroy(context);
}

TEST(keys_survive_random_adding_and_removing) {
    bool is_there[500] = {false};
    uint64_t random = 8;
    uint32_t count = 0;
    for (int i = 0; i < 20000; i++) {
        const uint64_t index = (uint64_t)random_integer(&random, 0, 499), key = index << 55 | index;
        assert_int_equal(bb_gl_mark_dirty(stage.renderer, key, NULL),
                         is_there[index] ? BB_OK : BB_ERROR_NOT_FOUND);
        if (is_there[index])
            assert_ok(bb_gl_remove_chunk(stage.renderer, key, &test_error));
        else
            set_chunk(key, chunk_at(0, 0, 1, 1));
        is_there[index] = !is_there[index];
        count = is_there[index] ? count + 1 : count - 1;
    }
    assert_int_equal(stats().chunk_count, count);
}

TEST(a_bad_mesh_is_refused_and_the_old_one_stays) {
    stage_quad quad = stage_level_quad(8);
    stage_upload_quad(1, &quad, BB_GL_MODE_MATERIALS);
    const bb_gl_mesh good = stage_quad_mesh(&quad, BB_GL_MODE_MATERIALS);
#define REFUSES(change, words)                                                                               \
    do {                                                                                                     \
        bb_gl_mesh mesh = good;                                                                              \
        change;                                                                                              \
        assert_refused(bb_gl_upload_mesh(stage.renderer, 1, &mesh, &test_error), BB_ERROR_INVALID, words);   \
    } while (0)
    REFUSES(mesh.info.vertex_count = 3, "the greatest index is 3");
    REFUSES(mesh.info.vertex_count = 5, "info.vertex_count");
    REFUSES(mesh.info.index_count = 5, "multiple of 3");
    REFUSES(mesh.indices = NULL, "indices is null");
    REFUSES(mesh.index_format = BB_FORMAT_UINT8, "index_format");
    REFUSES(mesh.origin[2] = NAN, "origin");
    REFUSES(mesh.info.max[0] = -100, "box");
    REFUSES(mesh.vertices.normals.data = NULL, "vertices.normals.data");
    REFUSES(mesh.vertices.weights.format = BB_FORMAT_SNORM8, "vertices.weights.format");
    REFUSES(mesh.vertices.weights.format = 4000, "vertices.weights.format");
    REFUSES(mesh.vertices.weights.stride = 18, "vertices.weights.stride");
    REFUSES(mesh.vertices.weights.data = (char *)quad.weights + 1, "aligned");
    REFUSES(mesh.reserved[3] = 1, "reserved");
    assert_refused(bb_gl_remove_chunk(stage.renderer, 2, &test_error), BB_ERROR_NOT_FOUND, "key 2");
    const bb_gl_view view = stage_view_from_above(0, 0, 8);
    stage_draw(&view);
    assert_int_equal(stage_count_magenta(), 0);
}

RUN_GL_TESTS(GL_TEST(levels_of_detail_leave_no_cracks), GL_TEST(each_level_of_detail_has_a_colour),
             GL_TEST(queries_name_the_material_that_is_drawn),
             GL_TEST(a_workers_mesh_draws_as_a_rebuilt_one_does),
             GL_TEST(dirty_chunks_rebuild_nearest_first_within_a_budget),
             GL_TEST(buffers_are_reused_and_drawing_culls_and_allocates_nothing),
             GL_TEST(keys_survive_random_adding_and_removing),
             GL_TEST(a_bad_mesh_is_refused_and_the_old_one_stays))
