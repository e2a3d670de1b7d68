/* Any bytes are refused with a message, or make a set that bakes and loads to the same bytes. */
#include "fuzz/checks.h"

#include <biomeblend/io.h>

static bb_bytes bake_and_destroy(bb_texture_set *set) {
    bb_bytes bake = {0};
    assert_ok(bb_encode_bake(set, &bake, &test_error));
    bb_texture_set_destroy(set);
    return bake;
}

static bb_texture_set *terrain_set(void) {
    bb_context *context = NULL;
    bb_texture_set *set = NULL;
    assert_ok(bb_context_create(NULL, &context, &test_error));
    assert_ok(bb_register_texture(context, "sand", NULL, NULL, &test_error));
    assert_ok(bb_register_texture(context, "clay", "soil/clay.png", NULL, &test_error));
    assert_ok(bb_texture_set_create(context, &(bb_texture_set_desc){.size = 2}, &set, &test_error));
    for (uint32_t i = 0; i < 2; i++)
        assert_ok(bb_set_texture_layer(set, i, &(bb_texture_maps){0}, &test_error));
    bb_context_destroy(context);
    return set;
}

static bb_texture_set *atlas_set(void) {
    const bb_image image = {.pixels = "abcdefgh", .width = 4, .height = 2, .channels = 1, .bits = 8};
    bb_texture_set *set = NULL;
    assert_ok(bb_cut_atlas(&image, &(bb_atlas_desc){.tile_size = 2}, &set, &test_error));
    return set;
}

size_t write_sample(uint8_t *data, size_t capacity, unsigned number) {
    bb_bytes bake = bake_and_destroy(number % 2 ? terrain_set() : atlas_set());
    const size_t size = BB_MIN((size_t)bake.size, capacity);
    memcpy(data, bake.data, size);
    bb_bytes_release(&bake);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    test_heap heap = {0};
    const bb_allocator allocator = test_heap_allocator(&heap);
    bb_texture_set *set = NULL;
    const bool is_bake = succeeded(bb_decode_bake(data, size, &allocator, &set, &test_error));
    assert_that(heap.peak_bytes <= 16384 + 16 * size, "%zu bytes took %zu", size, heap.peak_bytes);
    if (!is_bake) return 0;
    bb_bytes first = bake_and_destroy(set);
    assert_ok(bb_decode_bake(first.data, (size_t)first.size, NULL, &set, &test_error));
    bb_bytes second = bake_and_destroy(set);
    assert_true(first.size == second.size && memcmp(first.data, second.data, (size_t)first.size) == 0);
    bb_bytes_release(&first);
    bb_bytes_release(&second);
    return 0;
}
