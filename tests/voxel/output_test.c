#include "voxel/chunks.h"

#include <stdio.h>

enum { GUARD = 0xa5 };

typedef struct vertex {
    float position[3], normal[3], coord[2];
    uint16_t tile, block;
    uint8_t occlusion, untouched[3];
} vertex;

static bb_block_streams streams_of(vertex *vertices, uint64_t capacity) {
    return (bb_block_streams){.capacity = capacity,
                              .positions = {.data = vertices->position, .stride = sizeof(vertex)},
                              .normals = {.data = vertices->normal, .stride = sizeof(vertex)},
                              .texture_coords = {.data = vertices->coord, .stride = sizeof(vertex)},
                              .tiles = {.data = &vertices->tile, .stride = sizeof(vertex)},
                              .occlusion = {.data = &vertices->occlusion, .stride = sizeof(vertex)},
                              .block_ids = {.data = &vertices->block, .stride = sizeof(vertex)}};
}

static bb_block_array hollow_hills(const bb_context *context) {
    const bb_block_array blocks = make_cube(32, BB_FORMAT_UINT8);
    assert_ok(fill_chunk(context, &(bb_block_chunk){.first = {0, -9, 0}, .caves = {.width = 0.7f}}, &blocks,
                         NULL, NULL));
    return blocks;
}

static void cross(const float a[3], const float b[3], float out[3]) {
    for (size_t i = 0; i < 3; i++) out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static void check_corners(const bb_context *context, bb_quad quad, const vertex *corners) {
    const uint32_t face = BB_QUAD_FACE(quad), axis = face / 2;
    bb_block_def def;
    assert_ok(bb_get_block(context, BB_QUAD_BLOCK(quad), &def, &test_error));
    static const float ups[BB_FACE_COUNT][3] = {{0, 1, 0},  {0, 1, 0}, {0, 0, 1},
                                                {0, 0, -1}, {0, 1, 0}, {0, 1, 0}};
    const float *up = ups[face];
    float normal[3] = {0}, right[3];
    normal[axis] = face % 2 ? 1 : -1;
    cross(up, normal, right);
    for (uint32_t c = 0; c < 4; c++) {
        uint32_t at[] = {BB_QUAD_X(quad), BB_QUAD_Y(quad), BB_QUAD_Z(quad)};
        at[axis] += face % 2;
        at[width_axes[axis]] += c % 2 * BB_QUAD_WIDTH(quad);
        at[height_axes[axis]] += c / 2 * BB_QUAD_HEIGHT(quad);
        float u = corners[0].coord[0], v = corners[0].coord[1];
        for (size_t i = 0; i < 3; i++) {
            assert_that(corners[c].position[i] == (float)at[i] && corners[c].normal[i] == normal[i],
                        "misplaced");
            u += right[i] * (corners[c].position[i] - corners[0].position[i]);
            v -= up[i] * (corners[c].position[i] - corners[0].position[i]);
        }
        assert_that(corners[c].coord[0] == u && corners[c].coord[1] == v, "face %u is turned or mirrored",
                    face);
        assert_that(corners[c].tile == def.tiles[face] && corners[c].block == def.id, "the wrong look");
        assert_int_equal(corners[c].occlusion, BB_QUAD_OCCLUSION(quad, c));
        assert_int_equal(corners[c].untouched[0], 0);
    }
}

/* The two triangles face outwards, cover the quad, and share the more open diagonal. */
static void check_triangles(bb_quad quad, const vertex *vertices, const uint32_t *indices, uint32_t first,
                            float sign) {
    uint32_t uses[4] = {0};
    for (const uint32_t *corner = indices; corner < indices + 6; corner += 3) {
        float sides[2][3], area[3];
        for (size_t i = 0; i < 6; i++)
            sides[i / 3][i % 3] =
                vertices[corner[1 + i / 3]].position[i % 3] - vertices[corner[0]].position[i % 3];
        cross(sides[0], sides[1], area);
        const uint32_t axis = BB_QUAD_FACE(quad) / 2;
        assert_near(sign * area[axis] * vertices[first].normal[axis],
                    BB_QUAD_WIDTH(quad) * BB_QUAD_HEIGHT(quad), 0);
        for (size_t i = 0; i < 3; i++) uses[(corner[i] - first) % 4]++;
    }
    assert_that(uses[0] == uses[3] && uses[1] == uses[2] && uses[0] * uses[1] == 2, "no shared diagonal");
    const int lean = vertices[first].occlusion + vertices[first + 3].occlusion -
                     vertices[first + 1].occlusion - vertices[first + 2].occlusion;
    assert_that(uses[0] == 2 ? lean <= 0 : lean > 0, "the diagonal is the darker one");
}

TEST(vertices_and_indices_draw_the_quads_upright_and_facing_outwards) {
    for (uint32_t trial = 0; trial < TEST_ISA_COUNT; trial++) {
        bb_context *context = block_context(trial, test_isas[trial], "blocks");
        const bb_block_array blocks = hollow_hills(context);
        bb_block_mesh_size size;
        bb_quad *quads = mesh_quads(context, &blocks, BB_MESHER_GREEDY, BB_MESH_OCCLUSION, &size);
        vertex *vertices = test_allocate(size.vertex_count, sizeof *vertices);
        bb_block_mesh_buffers out = make_scratch(context, &blocks);
        out.vertices = streams_of(vertices, size.vertex_count);
        out.index_format = trial % 2 ? BB_FORMAT_UINT16 : 0;
        out.index_capacity = size.index_count;
        out.indices = test_allocate(size.index_count, trial % 2 ? 2 : 4);
        out.flags = BB_MESH_OCCLUSION | (trial / 2 ? BB_MESH_REVERSE_WINDING : 0);
        assert_ok(bb_build_block_mesh(context, &blocks, &out, &size, &test_error));
        assert_in_range(size.quad_count, 500, 16384);
        for (uint32_t i = 0; i < size.quad_count; i++) {
            uint32_t indices[6];
            for (size_t k = 0; k < 6; k++)
                indices[k] =
                    trial % 2 ? ((uint16_t *)out.indices)[6 * i + k] : ((uint32_t *)out.indices)[6 * i + k];
            check_corners(context, quads[i], vertices + 4 * i);
            check_triangles(quads[i], vertices, indices, 4 * i, trial / 2 ? -1 : 1);
        }
        void *const buffers[] = {quads, vertices, out.indices, out.scratch, blocks.ids};
        for (size_t i = 0; i < BB_COUNT_OF(buffers); i++) free(buffers[i]);
        bb_context_destroy(context);
    }
}

TEST(too_small_a_buffer_reports_the_size_needed_and_is_left_alone) {
    bb_context *context = block_context(1, BB_ISA_BEST, "blocks");
    const bb_block_array blocks = hollow_hills(context);
    const bb_block_mesh_buffers bare = make_scratch(context, &blocks);
    bb_block_mesh_size needed, size;
    assert_ok(bb_build_block_mesh(context, &blocks, &bare, &needed, &test_error));
    const uint64_t counts[] = {needed.quad_count, needed.vertex_count, needed.index_count};
    const size_t item_bytes[] = {sizeof(bb_quad), 3, 2}, total = 16 * needed.quad_count;
    uint8_t *memory = test_allocate(total, 1);
    for (uint64_t trial = 0; trial < 15; trial++) {
        const size_t kind = trial % 3;
        const uint64_t count = counts[kind],
                       capacity = (uint64_t[]){0, 5, count / 2, count - 1, count}[trial / 3];
        bb_block_mesh_buffers out = bare;
        memset(memory, GUARD, total);
        out.quad_capacity = out.vertices.capacity = out.index_capacity = capacity;
        out.index_format = BB_FORMAT_UINT16;
        out.vertices.positions.format = BB_FORMAT_UINT8;
        *(kind == 0 ? &out.quads : kind == 1 ? &out.vertices.positions.data : &out.indices) = memory + 1;
        memset(&size, 0, sizeof size);
        const bb_result result = bb_build_block_mesh(context, &blocks, &out, &size, &test_error);
        char words[40];
        (void)snprintf(words, sizeof words, "needs %llu", (unsigned long long)count);
        if (capacity < count) assert_refused(result, BB_ERROR_TOO_SMALL, words);
        if (capacity == count) assert_ok(result);
        assert_memory_equal(&size, &needed, sizeof size);
        assert_int_equal(memory[0], GUARD);
        for (size_t i = capacity < count ? 1 : 1 + capacity * item_bytes[kind]; i < total; i++)
            assert_that(memory[i] == GUARD, "byte %zu was written", i);
    }
    free(memory);
    free(bare.scratch);
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(a_buffer_that_just_fits_gets_the_same_quads_as_the_bound) {
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
    const bb_block_array blocks = make_cube(30, BB_FORMAT_UINT8);
    bb_block_mesh_buffers out = make_scratch(context, &blocks);
    uint64_t random = 3;
    /* From far fewer quads than the scratch memory holds, to far more. */
    for (uint64_t rarity = 256; rarity > 1; rarity /= 2) {
        FOR_EACH_BLOCK(at, &blocks, 1)
        set_block(&blocks, at,
                  random_bits(&random) % rarity ? 0 : (uint32_t)random_integer(&random, 1, BB_BLOCK_WATER));
        bb_block_mesh_size needed, size;
        bb_quad *expected = mesh_quads(context, &blocks, BB_MESHER_GREEDY, 0, &needed);
        const size_t bytes = needed.quad_count * sizeof(bb_quad);
        uint8_t *quads = out.quads = memset(test_allocate(bytes, 1), GUARD, bytes);
        out.quad_capacity = needed.quad_count - 1;
        assert_refused(bb_build_block_mesh(context, &blocks, &out, &size, &test_error), BB_ERROR_TOO_SMALL,
                       "quad_capacity");
        for (size_t i = 0; i < bytes; i++) assert_that(quads[i] == GUARD, "byte %zu was written", i);
        out.quad_capacity++;
        assert_ok(bb_build_block_mesh(context, &blocks, &out, &size, &test_error));
        assert_memory_equal(&size, &needed, sizeof size);
        assert_memory_equal(quads, expected, bytes);
        free(quads);
        free(expected);
    }
    free(out.scratch);
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(a_bad_build_is_refused_by_name) {
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
    const bb_block_array good_blocks = make_cube(20, BB_FORMAT_UINT8);
    const bb_block_mesh_buffers good_out = make_scratch(context, &good_blocks);
    static uint16_t memory[6 * 24000];
    FOR_EACH_BLOCK(at, &good_blocks, 0) set_block(&good_blocks, at, (uint32_t)(at[0] + at[1] + at[2]) % 2);
    assert_ok(
        bb_register_block(context, &(bb_block_def){.name = "a", .id = 30, .tiles = {256}}, &test_error));
#define REFUSED(code, words, ...)                                                                            \
    do {                                                                                                     \
        bb_block_array blocks = good_blocks;                                                                 \
        bb_block_mesh_buffers out = good_out;                                                                \
        __VA_ARGS__;                                                                                         \
        assert_refused(bb_build_block_mesh(context, &blocks, &out, &(bb_block_mesh_size){0}, &test_error),   \
                       code, words);                                                                         \
    } while (0)
    REFUSED(BB_ERROR_INVALID, "size[0] is 0", blocks.size[0] = 0);
    REFUSED(BB_ERROR_INVALID, "size[2] is 63", blocks.size[2] = 63);
    REFUSED(BB_ERROR_INVALID, "ids", blocks.ids = NULL);
    REFUSED(BB_ERROR_INVALID, "format", blocks.format = BB_FORMAT_UINT32);
    REFUSED(BB_ERROR_INVALID, "strides[0] is 2", blocks.strides[0] = 2);
    REFUSED(BB_ERROR_INVALID, "strides[2] is 20", blocks.strides[2] = 20);
    REFUSED(BB_ERROR_INVALID, "strides[1]", blocks.strides[1] = UINT64_MAX);
    REFUSED(BB_ERROR_INVALID, "reserved", blocks.reserved[5] = 1);
    REFUSED(BB_ERROR_TOO_SMALL, "10648", blocks.capacity--);
    REFUSED(BB_ERROR_TOO_SMALL, "scratch", out.scratch_bytes--);
    REFUSED(BB_ERROR_TOO_SMALL, "scratch", out.scratch = NULL);
    REFUSED(BB_ERROR_INVALID, "mesher", out.mesher = 2);
    REFUSED(BB_ERROR_INVALID, "flags", out.flags = 4);
    REFUSED(BB_ERROR_INVALID, "index_format", out.index_format = BB_FORMAT_UINT8);
    REFUSED(BB_ERROR_INVALID, "reserved", out.vertices.reserved[15] = 1);
    REFUSED(BB_ERROR_TOO_SMALL, "tiles can reach 256",
            out.vertices.tiles = (bb_stream){.data = memory, .format = BB_FORMAT_UINT8});
    REFUSED(BB_ERROR_TOO_SMALL, "96000 vertices", out.indices = memory,
            out.index_capacity = BB_COUNT_OF(memory), out.index_format = BB_FORMAT_UINT16);
    free(good_out.scratch);
    free(good_blocks.ids);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(vertices_and_indices_draw_the_quads_upright_and_facing_outwards),
          cmocka_unit_test(too_small_a_buffer_reports_the_size_needed_and_is_left_alone),
          cmocka_unit_test(a_buffer_that_just_fits_gets_the_same_quads_as_the_bound),
          cmocka_unit_test(a_bad_build_is_refused_by_name))
