#include "voxel/chunks.h"

enum { GAP_ID = 100, HIGH_OPAQUE = 200, WIDE_OPAQUE = 0x103, WIDE_TRANSLUCENT = 0x8001, LAST_ID = 0xffff };

/* Wide ids share a low byte with others, or have the top bit set. They come last. */
static const uint32_t some_ids[] = {BB_BLOCK_AIR,    BB_BLOCK_AIR,    BB_BLOCK_AIR,  BB_BLOCK_STONE,
                                    BB_BLOCK_STONE,  BB_BLOCK_GRASS,  BB_BLOCK_LAVA, BB_BLOCK_WATER,
                                    BB_BLOCK_LEAVES, BB_BLOCK_GLASS,  HIGH_OPAQUE,   WIDE_OPAQUE,
                                    LAST_ID,         WIDE_TRANSLUCENT};
enum { PLAIN_ID_COUNT = 7, NARROW_ID_COUNT = 11 };

static uint32_t opacity_of(uint32_t id) {
    if (id == BB_BLOCK_LEAVES || id == LAST_ID) return BB_OPACITY_CUTOUT;
    const bool blends = id == BB_BLOCK_WATER || id == BB_BLOCK_GLASS || id == WIDE_TRANSLUCENT;
    return blends ? BB_OPACITY_TRANSLUCENT : BB_OPACITY_OPAQUE;
}

static bb_context *rich_context(uint32_t isa) {
    bb_context *context = block_context(0, isa, NULL);
    for (size_t i = NARROW_ID_COUNT - 1; i < BB_COUNT_OF(some_ids); i++) {
        const bb_block_def def = {.name = "extra", .id = some_ids[i], .opacity = opacity_of(some_ids[i])};
        assert_ok(bb_register_block(context, &def, &test_error));
    }
    return context;
}

/* Boxes of random ids, which leave large flat faces and blank layers, with some blocks changed at random. */
static void fill_at_random(const bb_block_array *blocks, uint64_t *random) {
    const int64_t all = blocks->format == BB_FORMAT_UINT8 ? NARROW_ID_COUNT : BB_COUNT_OF(some_ids);
    const int64_t last = (random_bits(random) % 3 ? all : PLAIN_ID_COUNT) - 1;
    const int64_t box_count = random_integer(random, 0, 12);
    const uint64_t rarity = (uint64_t[]){1, 5, 50, UINT64_MAX, UINT64_MAX}[random_integer(random, 0, 4)];
    const uint32_t ground = some_ids[random_integer(random, 0, last)];
    const uint32_t sky = some_ids[random_integer(random, 0, last)];
    const int64_t level = random_integer(random, -1, blocks->size[1] + 1);
    FOR_EACH_BLOCK(at, blocks, 1) set_block(blocks, at, at[1] < level ? ground : sky);
    for (int64_t i = 0; i < box_count; i++) {
        bb_block_array box = *blocks;
        int low[3];
        for (size_t axis = 0; axis < 3; axis++) {
            low[axis] = (int)random_integer(random, -1, blocks->size[axis]);
            box.size[axis] = (uint32_t)random_integer(random, 1, (int)blocks->size[axis] + 1 - low[axis]);
        }
        const uint32_t id = some_ids[random_integer(random, 0, last)];
        FOR_EACH_BLOCK(at, &box, 0)
        set_block(blocks, (int[]){low[0] + at[0], low[1] + at[1], low[2] + at[2]}, id);
    }
    FOR_EACH_BLOCK(at, blocks, 1)
    if (random_bits(random) % rarity == 0) set_block(blocks, at, some_ids[random_integer(random, 0, last)]);
}

/* One kind of stone and its caves, up to some level. */
static void lay_bedrock(const bb_block_array *blocks, uint64_t *random) {
    const uint32_t stone = some_ids[random_integer(random, 3, NARROW_ID_COUNT - 1)];
    const int64_t floor = random_integer(random, -3, 3),
                  level = random_integer(random, 0, blocks->size[1] + 3);
    FOR_EACH_BLOCK(at, blocks, 1)
    if (at[1] < level)
        set_block(blocks, at, at[1] >= floor && random_bits(random) % 4 ? stone : BB_BLOCK_AIR);
}

static uint32_t is_opaque_at(const bb_block_array *blocks, const int front[3], uint32_t axis, int wide,
                             int high) {
    int at[3] = {front[0], front[1], front[2]};
    at[width_axes[axis]] += wide;
    at[height_axes[axis]] += high;
    const uint32_t id = get_block(blocks, at);
    return id && opacity_of(id) == BB_OPACITY_OPAQUE;
}

/* The `look` of one face by the definitions, or 0 if it does not show. */
static uint32_t expected_look(const bb_block_array *blocks, const int at[3], uint32_t face, uint32_t flags) {
    int front[3] = {at[0], at[1], at[2]};
    front[face / 2] += face % 2 ? 1 : -1;
    const uint32_t id = get_block(blocks, at);
    if (!id || is_opaque_at(blocks, front, 0, 0, 0)) return 0;
    if (opacity_of(id) == BB_OPACITY_TRANSLUCENT && get_block(blocks, front) == id) return 0;
    uint32_t look = id | face << 24;
    for (uint32_t corner = 0; flags && corner < 4; corner++) {
        const int wide = corner & 1 ? 1 : -1, high = corner & 2 ? 1 : -1;
        const uint32_t sides =
            is_opaque_at(blocks, front, face / 2, wide, 0) + is_opaque_at(blocks, front, face / 2, 0, high);
        look |= (sides == 2 ? 3 : sides + is_opaque_at(blocks, front, face / 2, wide, high))
                << (16 + 2 * corner);
    }
    return look;
}

static size_t face_index(const bb_block_array *blocks, const int at[3], uint32_t face) {
    for (size_t axis = 0; axis < 3; axis++)
        assert_that(at[axis] < (int)blocks->size[axis], "outside the chunk");
    return (((size_t)at[1] * blocks->size[2] + (size_t)at[2]) * blocks->size[0] + (size_t)at[0]) * 6 + face;
}

static void check_groups(const bb_quad *quads, const bb_block_mesh_size *size) {
    const bb_quad *quad = quads;
    for (uint32_t opacity = 0; opacity < BB_OPACITY_COUNT; opacity++)
        for (uint32_t face = 0; face < BB_FACE_COUNT; face++)
            for (uint32_t i = 0; i < size->group_quads[opacity][face]; i++, quad++)
                assert_that(BB_QUAD_FACE(*quad) == face && opacity_of(BB_QUAD_BLOCK(*quad)) == opacity,
                            "a quad is in the wrong group");
    assert_int_equal(quad - quads, size->quad_count);
}

/* Cuts the quads into unit faces, which must be exactly those that show. */
static void check_faces(const bb_block_array *blocks, const bb_quad *quads, uint64_t count, uint32_t flags) {
    uint32_t *looks = test_allocate((size_t)6 * blocks->size[0] * blocks->size[1] * blocks->size[2], 4);
    for (const bb_quad *quad = quads; quad < quads + count; quad++) {
        assert_that(quad->place >> 30 == 0, "an unnamed bit is set");
        for (uint32_t i = 0; i < BB_QUAD_WIDTH(*quad) * BB_QUAD_HEIGHT(*quad); i++) {
            int at[3] = {(int)BB_QUAD_X(*quad), (int)BB_QUAD_Y(*quad), (int)BB_QUAD_Z(*quad)};
            at[width_axes[BB_QUAD_FACE(*quad) / 2]] += (int)(i % BB_QUAD_WIDTH(*quad));
            at[height_axes[BB_QUAD_FACE(*quad) / 2]] += (int)(i / BB_QUAD_WIDTH(*quad));
            uint32_t *look = &looks[face_index(blocks, at, BB_QUAD_FACE(*quad))];
            assert_that(*look == 0, "quads overlap");
            *look = quad->look;
        }
    }
    FOR_EACH_BLOCK(at, blocks, 0) for (uint32_t face = 0; face < BB_FACE_COUNT; face++) {
        const uint32_t expected = expected_look(blocks, at, face, flags);
        const uint32_t look = looks[face_index(blocks, at, face)];
        assert_that(look == expected, "face %u of (%d, %d, %d) is %x, not %x", face, at[0], at[1], at[2],
                    look, expected);
    }
    free(looks);
}

static void check_meshers(bb_context *const contexts[TEST_ISA_COUNT], const bb_block_array *blocks,
                          uint32_t flags) {
    for (uint32_t mesher = BB_MESHER_GREEDY; mesher <= BB_MESHER_NAIVE; mesher++) {
        bb_block_mesh_size size, other_size;
        bb_quad *quads = mesh_quads(contexts[0], blocks, mesher, flags, &size);
        check_groups(quads, &size);
        check_faces(blocks, quads, size.quad_count, flags);
        for (size_t i = 0; mesher == BB_MESHER_NAIVE && i < size.quad_count; i++)
            assert_that(quads[i].place >> 18 == 0, "a naive quad is more than one face");
        for (size_t isa = 1; isa < TEST_ISA_COUNT; isa++) {
            bb_quad *other = mesh_quads(contexts[isa], blocks, mesher, flags, &other_size);
            assert_memory_equal(&size, &other_size, sizeof size);
            assert_that(memcmp(quads, other, size.quad_count * sizeof *quads) == 0,
                        "instruction sets differ");
            free(other);
        }
        free(quads);
    }
}

static const uint32_t orders[][3] = {{0, 2, 1}, {0, 1, 2}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

TEST(both_meshers_give_exactly_the_faces_that_show_on_every_instruction_set) {
    bb_context *contexts[TEST_ISA_COUNT];
    for (size_t isa = 0; isa < TEST_ISA_COUNT; isa++) contexts[isa] = rich_context(test_isas[isa]);
    uint64_t random = 1;
    for (uint32_t trial = 0; trial < 8 * BB_MAX_CHUNK_BLOCKS + 12; trial++) {
        const uint32_t *order = orders[random_bits(&random) % 6];
        const uint32_t cube = (uint32_t[]){16, 32, 62}[trial % 3];
        uint32_t size[3] = {cube, cube, cube};
        if (trial < 8 * BB_MAX_CHUNK_BLOCKS) {
            size[order[0]] = trial / 8 + 1;
            size[order[1]] = (uint32_t)random_integer(&random, 1, trial % 4 == 0 ? 62 : 9);
            size[order[2]] = (uint32_t)random_integer(&random, 1, trial % 4 == 2 ? 62 : 9);
        }
        const bb_block_array blocks = make_array(size, trial % 2 ? BB_FORMAT_UINT8 : BB_FORMAT_UINT16, order,
                                                 (uint32_t)random_integer(&random, 0, 1) * 5);
        memset(blocks.ids, GAP_ID, blocks.capacity * (trial % 2 ? 1 : 2));
        fill_at_random(&blocks, &random);
        if (random_bits(&random) % 3 == 0) lay_bedrock(&blocks, &random);
        check_meshers(contexts, &blocks, random_bits(&random) % 2 ? BB_MESH_OCCLUSION : 0);
        free(blocks.ids);
    }
    for (size_t isa = 0; isa < TEST_ISA_COUNT; isa++) bb_context_destroy(contexts[isa]);
}

static uint64_t count_quads(const bb_context *context, const bb_block_array *blocks, uint32_t flags) {
    bb_block_mesh_size size;
    free(mesh_quads(context, blocks, BB_MESHER_GREEDY, flags, &size));
    return size.quad_count;
}

TEST(a_box_merges_into_six_quads_and_its_neighbours_hide_them) {
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
    for (size_t order = 0; order < BB_COUNT_OF(orders); order++) {
        const bb_block_array blocks = make_array((uint32_t[]){62, 17, 40}, BB_FORMAT_UINT8, orders[order], 0);
        assert_int_equal(count_quads(context, &blocks, 0), 0);
        for (uint32_t id = BB_BLOCK_STONE; id <= BB_BLOCK_WATER; id += BB_BLOCK_WATER - BB_BLOCK_STONE) {
            memset(blocks.ids, 0, blocks.capacity);
            FOR_EACH_BLOCK(at, &blocks, 0) set_block(&blocks, at, id);
            assert_int_equal(count_quads(context, &blocks, 0), 6);
            assert_int_equal(count_quads(context, &blocks, BB_MESH_OCCLUSION), 6);
            FOR_EACH_BLOCK(at, &blocks, 1) set_block(&blocks, at, id);
            assert_int_equal(count_quads(context, &blocks, 0), 0);
        }
        free(blocks.ids);
    }
    bb_context_destroy(context);
}

TEST(the_shade_along_a_wall_is_one_quad) {
    bb_context *context = block_context(0, BB_ISA_BEST, NULL);
    const bb_block_array blocks = make_cube(32, BB_FORMAT_UINT8);
    for (size_t wall = 0; wall < 3; wall++)
        for (size_t floor = 0; floor < 3; floor++) {
            if (wall == floor) continue;
            FOR_EACH_BLOCK(at, &blocks, 1) set_block(&blocks, at, at[floor] <= 0 || at[wall] < 0);
            assert_int_equal(count_quads(context, &blocks, 0), 1);
            assert_int_equal(count_quads(context, &blocks, BB_MESH_OCCLUSION), 2);
        }
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(the_worst_chunks_fit_the_bound) {
    bb_context *context = test_context(0, BB_ISA_BEST, NULL);
    const bb_block_array blocks = make_cube(BB_MAX_CHUNK_BLOCKS, BB_FORMAT_UINT8);
    bb_block_mesh_size bound;
    assert_ok(bb_register_block(context, &(bb_block_def){.name = "rock", .id = 1}, &test_error));
    assert_ok(bb_bound_block_mesh(context, &blocks, &bound, &test_error));
    FOR_EACH_BLOCK(at, &blocks, 0) set_block(&blocks, at, (uint32_t)(at[0] + at[1] + at[2]) % 2);
    assert_in_range(count_quads(context, &blocks, 0), bound.quad_count * 98 / 100, bound.quad_count);

    assert_ok(bb_register_builtin_blocks(context, &test_error));
    assert_ok(bb_bound_block_mesh(context, &blocks, &bound, &test_error));
    FOR_EACH_BLOCK(at, &blocks, 0)
    set_block(&blocks, at, (at[0] + at[1] + at[2]) % 2 ? BB_BLOCK_GLASS : BB_BLOCK_WATER);
    assert_int_equal(count_quads(context, &blocks, 0), bound.quad_count);
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(an_id_that_is_not_registered_is_an_error_wherever_it_lies) {
    uint64_t random = 2;
    for (size_t isa = 0; isa < TEST_ISA_COUNT; isa++) {
        bb_context *context = isa % 2 ? rich_context(test_isas[isa]) : block_context(0, test_isas[isa], NULL);
        for (uint32_t trial = 0; trial < 200; trial++) {
            const uint32_t size[] = {(uint32_t)random_integer(&random, 1, 62), 6, 2};
            const bb_block_array blocks =
                make_array(size, trial % 2 ? BB_FORMAT_UINT8 : BB_FORMAT_UINT16, orders[trial / 2 % 6], 0);
            const uint32_t fill = some_ids[random_integer(&random, 0, NARROW_ID_COUNT - 2)];
            FOR_EACH_BLOCK(at, &blocks, 1) set_block(&blocks, at, trial % 10 < 2 ? GAP_ID : fill);
            int at[3];
            for (size_t axis = 0; axis < 3; axis++) at[axis] = (int)random_integer(&random, -1, size[axis]);
            set_block(&blocks, at, GAP_ID);
            const bb_block_mesh_buffers out = make_scratch(context, &blocks);
            assert_refused(bb_build_block_mesh(context, &blocks, &out, &(bb_block_mesh_size){0}, &test_error),
                           BB_ERROR_NOT_FOUND, "is 100, which is not a registered block");
            free(out.scratch);
            free(blocks.ids);
        }
        bb_context_destroy(context);
    }
}

RUN_TESTS(cmocka_unit_test(both_meshers_give_exactly_the_faces_that_show_on_every_instruction_set),
          cmocka_unit_test(a_box_merges_into_six_quads_and_its_neighbours_hide_them),
          cmocka_unit_test(the_shade_along_a_wall_is_one_quad),
          cmocka_unit_test(the_worst_chunks_fit_the_bound),
          cmocka_unit_test(an_id_that_is_not_registered_is_an_error_wherever_it_lies))
