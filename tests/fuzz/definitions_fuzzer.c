/* Any text is refused with a message, or saves and loads to the same values and gives sound ground. */
#include "fuzz/checks.h"

#include <biomeblend/io.h>

static uint64_t digest_of_file(const bb_definitions *file) {
    uint64_t digest = file->world ? digest_of_struct(0, BB_STRUCT_WORLD, file->world) : 0;
    for (size_t i = 0; i < file->biome_count; i++)
        digest = digest_of_struct(digest, BB_STRUCT_BIOME, &file->biomes[i]);
    for (size_t i = 0; i < file->zone_count; i++)
        digest = digest_of_struct(digest, BB_STRUCT_ZONE, &file->zones[i]);
    for (size_t i = 0; i < file->stamp_count; i++)
        digest = digest_of_struct(digest, BB_STRUCT_STAMP, &file->stamps[i]);
    for (size_t i = 0; i < file->spline_count; i++)
        digest = digest_of_struct(digest, BB_STRUCT_SPLINE, &file->splines[i]);
    return file->seed ? digest ^ *file->seed : digest;
}

static void check_round_trip(const bb_definitions *file) {
    bb_bytes text = {0};
    bb_definitions *again = NULL;
    assert_ok(bb_format_definitions(file, NULL, &text, &test_error));
    assert_ok(bb_parse_definitions(text.data, (size_t)text.size, NULL, NULL, &again, &test_error));
    assert_that(digest_of_file(again) == digest_of_file(file), "saving changed a value:\n%s", text.data);
    assert_true(!again->rivers == !file->rivers);
    if (file->rivers) assert_memory_equal(again->rivers, file->rivers, sizeof *file->rivers);
    bb_definitions_destroy(again);
    bb_bytes_release(&text);
}

static void check_applying(const bb_definitions *file) {
    static bb_context *original;
    static test_heap heap = {.largest_block = FUZZ_LARGEST_BLOCK};
    if (!original) {
        original = test_context_on(&heap);
        assert_ok(bb_register_builtin_biomes(original, &test_error));
        assert_ok(bb_load_preset(original, "grassland", &test_error));
    }
    bb_context *context = NULL;
    assert_ok(bb_context_clone(original, &context, &test_error));
    if (succeeded(bb_apply_definitions(context, file, &test_error))) {
        test_vertex *vertices = test_fill(context, &(bb_grid){.step = 160, .count_x = 5, .count_z = 5});
        check_vertices(context, vertices, 25);
        free(vertices);
    } else
        assert_true(digest_of_context(context) == digest_of_context(original));
    bb_context_destroy(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bb_definitions *file = NULL;
    if (!succeeded(bb_parse_definitions(data, size, "a/b.json", NULL, &file, &test_error))) return 0;
    check_round_trip(file);
    /* Rivers take time by their cells and steps, however short their text. */
    const bb_rivers_def *rivers = file->rivers;
    if (rivers && (rivers->size > 64 * rivers->cell_size || rivers->erosion_steps > 4)) file->rivers = NULL;
    check_applying(file);
    bb_definitions_destroy(file);
    return 0;
}
