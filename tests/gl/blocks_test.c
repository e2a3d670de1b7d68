#include "gl/stage.h"
#include "voxel/chunks.h"

#include <biomeblend/io.h>

enum { TILE = 16, ATLAS = 4 * TILE };
enum { QUADRANTS = 5, WHITE, HALF_CLEAR, FAINT };
enum { MARKED = 1, PLAIN, OTHER, TINTED, LAMP, GRATE, MIST };

/* From the top left, in reading order. None has any blue, which fills the rest of the atlas. */
static const uint8_t quadrant_colors[4][4] = {
    {255, 0, 0, 255}, {0, 255, 0, 255}, {255, 255, 0, 255}, {0, 0, 0, 255}};

static void set_tiles(void) {
    static uint8_t pixels[ATLAS][ATLAS][4];
    for (int i = 0; i < ATLAS * ATLAS; i++) {
        const int x = i % ATLAS, y = i / ATLAS, tile = y / TILE * 4 + x / TILE;
        const int quadrant = y % TILE / 8 * 2 + x % TILE / 8;
        const uint8_t alpha = tile == FAINT ? 51 : tile == HALF_CLEAR && quadrant % 2 ? 0 : 255;
        const uint8_t level = tile >= WHITE && tile <= FAINT ? 255 : 0, color[] = {level, level, 255, alpha};
        memcpy(pixels[y][x], tile == QUADRANTS ? quadrant_colors[quadrant] : color, 4);
    }
    const bb_image atlas = {.pixels = pixels, .width = ATLAS, .height = ATLAS, .channels = 4, .bits = 8};
    bb_texture_set *set;
    bb_texture_arrays arrays;
    assert_ok(bb_cut_atlas(&atlas, &(bb_atlas_desc){.tile_size = TILE}, &set, &test_error));
    assert_ok(bb_get_texture_arrays(set, &arrays, &test_error));
    assert_ok(bb_gl_set_block_tiles(stage.renderer, &arrays, &test_error));
    bb_texture_set_destroy(set);
}

#define TYPE(type, tile) .name = "block", .id = (type), .tiles = {tile, tile, tile, tile, tile, tile}

static bb_context *set_blocks(void) {
    static const bb_block_def types[] = {{TYPE(MARKED, QUADRANTS)},
                                         {TYPE(PLAIN, WHITE)},
                                         {TYPE(OTHER, QUADRANTS)},
                                         {TYPE(TINTED, WHITE), .tinted_faces = 1 << BB_FACE_POS_Y},
                                         {TYPE(LAMP, WHITE), .glow = 0.25f},
                                         {TYPE(GRATE, HALF_CLEAR), .opacity = BB_OPACITY_CUTOUT},
                                         {TYPE(MIST, FAINT), .opacity = BB_OPACITY_TRANSLUCENT}};
    bb_context *context = test_context(0, BB_ISA_BEST, NULL);
    for (size_t i = 0; i < BB_COUNT_OF(types); i++)
        assert_ok(bb_register_block(context, &types[i], &test_error));
    assert_ok(bb_gl_load_blocks(stage.renderer, context, &test_error));
    set_tiles();
    return context;
}

static bb_block_array box_of(uint32_t x, uint32_t y, uint32_t z, uint32_t id) {
    const bb_block_array blocks = make_array((uint32_t[]){x, y, z}, 0, (uint32_t[]){0, 2, 1}, 0);
    FOR_EACH_BLOCK(at, &blocks, 0) set_block(&blocks, at, id);
    return blocks;
}

/* `mesh` gives the place and the tints. Returns the number of quads. */
static uint64_t upload(const bb_context *context, uint64_t key, const bb_block_array *blocks,
                       bb_gl_block_mesh mesh) {
    bb_quad *quads = mesh_quads(context, blocks, BB_MESHER_GREEDY, BB_MESH_OCCLUSION, &mesh.counts);
    mesh.quads = quads;
    memcpy(mesh.size, blocks->size, sizeof mesh.size);
    assert_ok(bb_gl_upload_blocks(stage.renderer, key, &mesh, &test_error));
    free(quads);
    return mesh.counts.quad_count;
}

static void assert_pixel(int x, int y, const uint8_t color[3], int tolerance) {
    const uint8_t *pixel = stage.pixels[y][x];
    for (size_t c = 0; c < 3; c++)
        assert_that(abs(pixel[c] - color[c]) <= tolerance, "pixel (%d, %d) is %d %d %d, not %d %d %d", x, y,
                    pixel[0], pixel[1], pixel[2], color[0], color[1], color[2]);
}

TEST(a_long_quad_repeats_its_tile_once_a_block_and_shows_no_neighbour_at_any_mip) {
    bb_context *context = set_blocks();
    const bb_block_array strip = box_of(32, 1, 1, MARKED), slab = box_of(62, 1, 62, MARKED);
    assert_int_equal(upload(context, 1, &strip, (bb_gl_block_mesh){0}), 6);
    bb_gl_view view = stage_view_from_above(16, 0.125, 32);
    stage_draw(&view);
    int repeats = 0;
    for (int x = 1; x < STAGE_SIZE; x++)
        repeats += stage.pixels[64][x - 1][0] > 128 && stage.pixels[64][x][0] < 128;
    assert_int_equal(repeats, 32);

    upload(context, 1, &slab, (bb_gl_block_mesh){0});
    for (int step = 0; step < 24; step++) {
        const double span = ldexp(0.77, step / 2);
        view = step % 2 ? stage_view_from_above(0.3, 0.3, span)
                        : stage_view_towards((double[]){-1, 1.6 + span / 30, -2}, (double[]){31, 0, 31});
        stage_draw(&view);
        assert_in_range(stage_count_magenta(), 0, STAGE_PIXELS - 20);
        for (int i = 0; i < STAGE_PIXELS; i++)
            assert_that(stage_is_magenta(i % STAGE_SIZE, i / STAGE_SIZE) ||
                            !stage.pixels[i / STAGE_SIZE][i % STAGE_SIZE][2],
                        "a neighbour bleeds at step %d", step);
    }
    free(strip.ids);
    free(slab.ids);
    bb_context_destroy(context);
}

/* Fills the stage with one face of the cube from 0 to 2. */
static bb_gl_view view_of_face(uint32_t face) {
    static const float axes[BB_FACE_COUNT][3][3] = {
        {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},  {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
        {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},  {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
        {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    bb_gl_view view = stage_view_from_above(0, 0, 2);
    for (size_t i = 0; i < 9; i++) view.view[i % 3 * 4 + i / 3] = axes[face][i / 3][i % 3];
    for (size_t axis = 0; axis < 3; axis++) view.eye[axis] = 1 + 1000 * axes[face][2][axis];
    return view;
}

TEST(each_face_has_its_own_tile_upright_unmirrored_and_crisp) {
    bb_context *context = set_blocks();
    const bb_block_array cube = box_of(2, 2, 2, MARKED);
    upload(context, 1, &cube, (bb_gl_block_mesh){0});
    for (uint32_t face = 0; face < BB_FACE_COUNT; face++) {
        bb_block_def def = {TYPE(MARKED, 0)};
        def.tiles[face] = QUADRANTS;
        assert_ok(bb_register_block(context, &def, &test_error));
        assert_ok(bb_gl_load_blocks(stage.renderer, context, &test_error));
        bb_gl_view view = view_of_face(face);
        for (int is_mirrored = 0; is_mirrored < 2; is_mirrored++) {
            if (is_mirrored) view.projection[0] *= -1;
            stage_draw(&view);
            for (int i = 0; i < STAGE_PIXELS; i++) {
                const int x = i % STAGE_SIZE, y = i / STAGE_SIZE;
                assert_pixel(x, y, quadrant_colors[y / 32 % 2 * 2 + (x / 32 + is_mirrored) % 2], 2);
            }
        }
    }
    free(cube.ids);
    bb_context_destroy(context);
}

/* Whether a pixel's ray meets the box from `low` to `high`, which are measured from the eye. */
static bool sees_box(const bb_gl_view *view, int x, int y, const double low[3], const double high[3]) {
    const double seen[] = {stage_offset(x, 2) / view->projection[0],
                           -stage_offset(y, 2) / view->projection[5], -1};
    double enters = 0, leaves = INFINITY;
    for (size_t axis = 0; axis < 3; axis++) {
        double direction = 0;
        for (size_t i = 0; i < 3; i++) direction += view->view[4 * axis + i] * seen[i];
        enters = fmax(enters, fmin(low[axis] / direction, high[axis] / direction));
        leaves = fmin(leaves, fmax(low[axis] / direction, high[axis] / direction));
    }
    return enters < leaves;
}

/* A cube of random blocks that two chunks share. Its faces merge into quads of all sizes. */
static void upload_patchwork(const bb_context *context, int64_t origin, double block_size) {
    for (int half = 0; half < 2; half++) {
        const bb_block_array blocks = box_of(20, 40, 40, 0);
        FOR_EACH_BLOCK(at, &blocks, 1) {
            const int x = at[0] + 20 * half;
            uint64_t random = (uint32_t)(x + 64 * at[1] + 4096 * at[2] + 9999);
            if (BB_MIN(x, BB_MIN(at[1], at[2])) >= 0 && BB_MAX(x, BB_MAX(at[1], at[2])) < 40)
                set_block(&blocks, at, random_bits(&random) % 5 ? MARKED : OTHER);
        }
        upload(context, (uint64_t)half, &blocks,
               (bb_gl_block_mesh){.first = {origin + 20 * half, origin, -origin}, .block_size = block_size});
        free(blocks.ids);
    }
}

TEST(a_closed_solid_leaks_no_pixel_near_the_origin_or_far_from_it) {
    bb_context *context = set_blocks();
    uint64_t random = 9;
    for (int far = 0; far < 2; far++) {
        const double size = far ? 0.9 : 1, corner = far * 1e9 * size, corners[] = {corner, corner, -corner};
        upload_patchwork(context, far * INT64_C(1000000000), size);
        for (int pose = 0; pose < 100; pose++) {
            double eye[3], target[3], low[3], high[3];
            for (size_t axis = 0; axis < 3; axis++) {
                const double outside = random_real(&random, 1.5, 40),
                             anywhere = random_real(&random, -15, 55);
                const double place = (size_t)pose % 3 != axis ? anywhere : pose % 2 ? 40 + outside : -outside;
                eye[axis] = corners[axis] + place * size;
                target[axis] = corners[axis] + random_real(&random, 10, 30) * size;
                low[axis] = (0.02 - place) * size;
                high[axis] = (39.98 - place) * size;
            }
            const bb_gl_view view = stage_view_towards(eye, target);
            stage_draw(&view);
            assert_in_range(stage_count_magenta(), 0, STAGE_PIXELS * 9 / 10);
            for (int i = 0; i < STAGE_PIXELS; i++)
                assert_that(!stage_is_magenta(i % STAGE_SIZE, i / STAGE_SIZE) ||
                                !sees_box(&view, i % STAGE_SIZE, i / STAGE_SIZE, low, high),
                            "pose %d leaks at pixel %d", pose, i);
        }
    }
    bb_context_destroy(context);
}

TEST(a_translucent_sheet_leaks_none_either) {
    bb_context *context = set_blocks();
    const bb_block_array blocks = box_of(62, 1, 62, 0);
    uint64_t random = 3;
    FOR_EACH_BLOCK(at, &blocks, 1)
    set_block(&blocks, at, at[1] > 0 ? 0 : random_bits(&random) % 5 ? MARKED : OTHER);
    bb_gl_block_mesh mesh = {.size = {62, 1, 62}};
    bb_quad *quads = mesh_quads(context, &blocks, BB_MESHER_GREEDY, 0, &mesh.counts);
    mesh.quads = quads;
    /* Meshed as translucent, the two types would have walls between them that hide any crack. */
    mesh.counts.group_quads[BB_OPACITY_OPAQUE][BB_FACE_POS_Y] = 0;
    mesh.counts.group_quads[BB_OPACITY_TRANSLUCENT][BB_FACE_POS_Y] = (uint32_t)mesh.counts.quad_count;
    assert_ok(bb_gl_upload_blocks(stage.renderer, 1, &mesh, &test_error));
    for (int pose = 0; pose < 30; pose++) {
        const double eye[] = {random_real(&random, 26, 36), random_real(&random, 12, 20),
                              random_real(&random, 26, 36)};
        const bb_gl_view view = stage_view_towards(eye, (double[]){31, 1, 31});
        stage_draw(&view);
        assert_int_equal(stage_count_magenta(), 0);
    }
    free(quads);
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(one_quad_takes_each_columns_tint_on_tinted_faces_alone) {
    bb_context *context = set_blocks();
    const bb_block_array slab = box_of(3, 2, 4, TINTED);
    uint8_t tints[4][3][4];
    for (size_t i = 0; i < sizeof tints; i++) ((uint8_t *)tints)[i] = (uint8_t)(20 + 37 * i);
    assert_int_equal(upload(context, 1, &slab, (bb_gl_block_mesh){.tints = tints}), 6);
    bb_gl_view view = stage_view_from_above(2, 2, 4);
    stage_draw(&view);
    for (int y = 0; y < STAGE_SIZE; y++)
        for (int x = 0; x < 96; x++) {
            const uint8_t *tint = tints[y / 32][x / 32];
            for (size_t c = 0; c < 3; c++)
                assert_near(stage.pixels[y][x][c], srgb_from_linear(tint[c] / 255.0), 1);
        }
    view = view_of_face(BB_FACE_POS_Z);
    stage_draw(&view);
    assert_pixel(64, 64, (uint8_t[]){255, 255, 255}, 0);
    free(slab.ids);
    bb_context_destroy(context);
}

TEST(cut_out_blocks_have_holes_and_translucent_ones_blend_over_what_is_behind) {
    bb_context *context = set_blocks();
    const bb_block_array blocks = box_of(2, 2, 1, MARKED);
    set_block(&blocks, (int[]){0, 1, 0}, GRATE);
    set_block(&blocks, (int[]){1, 1, 0}, MIST);
    upload(context, 1, &blocks, (bb_gl_block_mesh){0});
    const bb_gl_view view = stage_view_from_above(1, 1, 2);
    stage_draw(&view);
    assert_pixel(16, 48, (uint8_t[]){255, 255, 255}, 0);
    assert_pixel(48, 16, quadrant_colors[1], 0);
    assert_pixel(112, 48, (uint8_t[]){51, 51, 51}, 1);
    free(blocks.ids);
    bb_context_destroy(context);
}

static double light_at(int x, int y) { return stage.pixels[y][x][1]; }

TEST(light_shows_occlusion_glow_and_shadows) {
    bb_context *context = set_blocks();
    const bb_block_array blocks = box_of(8, 2, 8, 0);
    FOR_EACH_BLOCK(at, &blocks, 0) set_block(&blocks, at, at[1] == 0 || at[0] == 0 ? PLAIN : 0);
    set_block(&blocks, (int[]){7, 0, 7}, LAMP);
    upload(context, 1, &blocks, (bb_gl_block_mesh){0});
    bb_gl_view view = stage_view_from_above(4, 4, 8);
    view.target = BB_GL_TARGET_LINEAR;
    stage.settings.show = BB_GL_SHOW_LIT;
    for (size_t c = 0; c < 3; c++) {
        stage.settings.sun_color[c] = stage.settings.sky_color[c] = stage.settings.horizon_color[c] = 0.4f;
        stage.settings.sun_direction[c] = (float[]){-3, 1, 0}[c];
    }
    stage_draw(&view);
    const double open = light_at(100, 64);
    assert_near(light_at(40, 64), open, 1);
    assert_that(light_at(17, 64) < 0.7 * open && light_at(25, 64) > light_at(17, 64),
                "no occlusion by the wall");
    assert_near(light_at(17, 24), light_at(17, 100), 1);
    assert_near(light_at(120, 120) - open, 0.25 * 255, 2);

    stage.settings.shadow_size = 512;
    stage.settings.shadow_distance = 100;
    view.eye[1] = 5;
    view.projection[14] = 0;
    stage_draw(&view);
    assert_that(light_at(40, 64) < 0.75 * light_at(100, 64), "the wall casts no shadow");
    assert_near(light_at(100, 64), open, 2);
    free(blocks.ids);
    bb_context_destroy(context);
}

TEST(a_bad_mesh_is_refused_and_the_hosts_state_and_memory_come_back) {
    bb_context *context = test_context(0, BB_ISA_BEST, NULL);
    const bb_quad quad = {.look = PLAIN | BB_FACE_POS_Y << 24};
    const bb_gl_block_mesh good = {.counts = {.quad_count = 1, .group_quads = {{[BB_FACE_POS_Y] = 1}}},
                                   .quads = &quad,
                                   .size = {1, 1, 1}};
    assert_refused(bb_gl_upload_blocks(stage.renderer, 1, &good, &test_error), BB_ERROR_NOT_FOUND,
                   "bb_gl_load_blocks");
    bb_context_destroy(context);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    glActiveTexture(GL_TEXTURE9);
    context = set_blocks();
    bb_gl_stats before, after;
    assert_ok(bb_gl_upload_blocks(stage.renderer, 1, &good, &test_error));
    assert_ok(bb_gl_get_stats(stage.renderer, &before, &test_error));
#define REFUSED(code, words, change)                                                                         \
    do {                                                                                                     \
        bb_gl_block_mesh mesh = good;                                                                        \
        (change);                                                                                            \
        assert_refused(bb_gl_upload_blocks(stage.renderer, 1, &mesh, &test_error), code, words);             \
    } while (0)
    REFUSED(BB_ERROR_INVALID, "size", mesh.size[1] = 63);
    REFUSED(BB_ERROR_INVALID, "block_size", mesh.block_size = -1);
    REFUSED(BB_ERROR_INVALID, "quad_count", mesh.counts.quad_count = 7);
    REFUSED(BB_ERROR_INVALID, "group_quads", mesh.counts.group_quads[2][0] = UINT32_MAX);
    REFUSED(BB_ERROR_INVALID, "quads", mesh.quads = NULL);
    REFUSED(BB_ERROR_INVALID, "origin", mesh.first[2] = INT64_MAX);
    REFUSED(BB_ERROR_NO_MEMORY, "memory", stage.heap.fail_at = stage.heap.allocations + 1);
    const bb_gl_view view = stage_view_from_above(0.5, 0.5, 1);
    stage_draw(&view);
    assert_pixel(64, 64, (uint8_t[]){255, 255, 255}, 0);
    const GLenum names[] = {GL_UNPACK_SKIP_PIXELS, GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_CULL_FACE};
    for (size_t i = 0; i < BB_COUNT_OF(names); i++) {
        GLint value;
        glGetIntegerv(names[i], &value);
        assert_int_equal(value, ((GLint[]){3, GL_TEXTURE9, 0, 0})[i]);
    }
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    assert_ok(bb_gl_remove_chunk(stage.renderer, 1, &test_error));
    assert_ok(bb_gl_get_stats(stage.renderer, &after, &test_error));
    assert_int_equal(before.buffer_bytes - after.buffer_bytes, 8192);
    bb_context_destroy(context);
}

/* The first needs a renderer that has had no tiles. */
RUN_GL_TESTS(GL_TEST(a_bad_mesh_is_refused_and_the_hosts_state_and_memory_come_back),
             GL_TEST(a_long_quad_repeats_its_tile_once_a_block_and_shows_no_neighbour_at_any_mip),
             GL_TEST(each_face_has_its_own_tile_upright_unmirrored_and_crisp),
             GL_TEST(a_closed_solid_leaks_no_pixel_near_the_origin_or_far_from_it),
             GL_TEST(a_translucent_sheet_leaks_none_either),
             GL_TEST(one_quad_takes_each_columns_tint_on_tinted_faces_alone),
             GL_TEST(cut_out_blocks_have_holes_and_translucent_ones_blend_over_what_is_behind),
             GL_TEST(light_shows_occlusion_glow_and_shadows))
