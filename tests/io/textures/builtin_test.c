#include "texture_support.h"

#include <math.h>
#include <pthread.h>

enum { SIZE = 512, COUNT = 12, THREADS = 3 };

typedef struct worker {
    pthread_t thread;
    bb_texture_set *set;
    uint32_t first;
} worker;

static void *build_share(void *argument) {
    const worker *self = argument;
    for (uint32_t i = self->first; i < COUNT; i += THREADS) (void)bb_build_texture_layer(self->set, i, NULL);
    return NULL;
}

/* Every built-in texture, built once and on several threads. */
static bb_texture_arrays builtins(void) {
    static bb_texture_set *set;
    if (set) return arrays_of(set);
    bb_context *context = CONTEXT_OF(NULL);
    for (uint32_t i = 0; bb_builtin_texture_id(i); i++)
        assert_ok(bb_register_texture(context, bb_builtin_texture_id(i), NULL, NULL, &test_error));
    assert_int_equal(bb_get_texture_count(context), COUNT);
    assert_ok(bb_texture_set_create(context, &(bb_texture_set_desc){.size = SIZE}, &set, &test_error));
    bb_context_destroy(context);
    worker workers[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){.set = set, .first = i};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, build_share, &workers[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++) pthread_join(workers[i].thread, NULL);
    return arrays_of(set);
}

TEST(every_preset_works_without_files) {
    bb_context *context = test_context(1, BB_ISA_BEST, NULL);
    assert_true(bb_get_texture_count(context) > 0);
    for (uint32_t i = 0; i < bb_get_texture_count(context); i++) {
        bb_texture texture;
        assert_ok(bb_get_texture(context, i, &texture, &test_error));
        assert_null(texture.path);
        assert_ok(bb_check_texture(texture.id, NULL, NULL, &test_error));
    }
    bb_context_destroy(context);
}

/* A change to a painter changes this, on purpose. Nothing else may. */
TEST(the_texels_are_the_same_everywhere) {
    const bb_texture_arrays arrays = builtins();
    uint64_t hash = 0;
    for (size_t i = 0; i < (size_t)SIZE * SIZE * 4 * COUNT; i++)
        hash =
            (hash ^ arrays.albedo_height[i] ^ (uint64_t)arrays.normal_roughness[i] << 8) * 0x100000001b3u + 1;
    assert_int_equal(hash, 0xf0e932ae910f367fu);
}

/* How much a column or row differs from the one before it. */
static double step_into(const uint8_t *texels, size_t line, size_t across, size_t along) {
    double sum = 0;
    for (size_t i = 0; i < SIZE; i++)
        for (size_t c = 0; c < 4; c++)
            sum += abs(texels[4 * (line * across + i * along) + c] -
                       texels[4 * ((line + SIZE - 1) % SIZE * across + i * along) + c]);
    return sum;
}

TEST(the_edges_join_as_smoothly_as_the_lines_inside) {
    const bb_texture_arrays arrays = builtins();
    for (uint32_t i = 0; i < 4 * COUNT; i++) {
        const uint8_t *texels =
            texels_of(&arrays, i & 1 ? arrays.normal_roughness : arrays.albedo_height, 0, i / 4);
        const size_t across = i & 2 ? SIZE : 1, along = SIZE / across;
        double roughest = 0;
        for (size_t line = 3; line < SIZE; line += 5)
            roughest = fmax(roughest, step_into(texels, line, across, along));
        assert_that(step_into(texels, 0, across, along) < 1.05 * roughest, "%s has a seam",
                    bb_builtin_texture_id(i / 4));
    }
}

/* Of one channel over a level, as a share of its mean. */
static double contrast_of(const bb_texture_arrays *arrays, uint32_t level, uint32_t layer, size_t channel) {
    const uint8_t *texels = texels_of(arrays, arrays->albedo_height, level, layer) + channel;
    const size_t count = (size_t)(SIZE >> level) * (SIZE >> level);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += texels[4 * i];
        squares += texels[4 * i] * texels[4 * i];
    }
    return sqrt(squares * (double)count - sum * sum) / sum;
}

TEST(there_is_detail_but_little_to_show_the_repeat_from_afar) {
    const bb_texture_arrays arrays = builtins();
    for (uint32_t i = 0; i < COUNT; i++) {
        const double fine = contrast_of(&arrays, 0, i, 1), coarse = contrast_of(&arrays, 7, i, 1);
        assert_that(coarse < 0.015 && fine > 3 * coarse, "%s: %g near, %g afar", bb_builtin_texture_id(i),
                    fine, coarse);
    }
}

TEST(heights_compete_evenly_in_the_depth_blend) {
    const bb_texture_arrays arrays = builtins();
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_near(texels_of(&arrays, arrays.albedo_height, 9, i)[3], 128, 4);
        assert_near(contrast_of(&arrays, 0, i, 3), 0.36, 0.05);
    }
}

TEST(normals_are_unit_vectors_that_lean_downhill_with_green_up) {
    const bb_texture_arrays arrays = builtins();
    for (uint32_t layer = 0; layer < COUNT; layer++) {
        const uint8_t *heights = texels_of(&arrays, arrays.albedo_height, 0, layer) + 3;
        const uint8_t *normals = texels_of(&arrays, arrays.normal_roughness, 0, layer);
        for (size_t y = 1; y < SIZE - 1; y += 7)
            for (size_t i = 4 * (y * SIZE + 1); i < 4 * (y * SIZE + SIZE - 1); i += 4) {
                const double right = normals[i] - 127.5, up = normals[i + 1] - 127.5,
                             out = normals[i + 2] - 127.5;
                assert_near(sqrt(right * right + up * up + out * out), 127.5, 1);
                assert_true(right * (heights[i - 4] - heights[i + 4]) >= 0);
                assert_true(up * (heights[i + 4 * SIZE] - heights[i - 4 * SIZE]) >= 0);
            }
    }
}

TEST(a_small_set_is_the_same_picture) {
    const bb_texture_arrays large = builtins();
    for (uint32_t layer = 0; layer < COUNT; layer++) {
        bb_texture_set *set = load_set(CONTEXT_OF(bb_builtin_texture_id(layer), NULL), NULL, 16);
        const uint8_t *small = arrays_of(set).albedo_height,
                      *mip = texels_of(&large, large.albedo_height, 5, layer);
        double difference = 0;
        for (size_t i = 0; i < 16 * 16; i++) difference += abs(small[4 * i + 1] - mip[4 * i + 1]) / 256.0;
        assert_that(difference < 3, "%s differs by %g", bb_builtin_texture_id(layer), difference);
        bb_texture_set_destroy(set);
    }
}

RUN_TESTS(cmocka_unit_test(every_preset_works_without_files),
          cmocka_unit_test(the_texels_are_the_same_everywhere),
          cmocka_unit_test(the_edges_join_as_smoothly_as_the_lines_inside),
          cmocka_unit_test(there_is_detail_but_little_to_show_the_repeat_from_afar),
          cmocka_unit_test(heights_compete_evenly_in_the_depth_blend),
          cmocka_unit_test(normals_are_unit_vectors_that_lean_downhill_with_green_up),
          cmocka_unit_test(a_small_set_is_the_same_picture))
