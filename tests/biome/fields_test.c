#include "support/support.h"

#include <math.h>
#include <stdio.h>

typedef struct probe {
    bb_context *context;
    bb_biome_def biome;
    int number_count;
} probe;

static void store(const bb_field *field, uint8_t *member, double value) {
    const float real = (float)value;
    const uint32_t whole = field->type == BB_FIELD_FLOAT ? 0 : (uint32_t)value;
    memcpy(member, field->type == BB_FIELD_FLOAT ? (const void *)&real : &whole, 4);
}

static void probe_number(probe *test, const bb_field *field, uint8_t *member, const char *path) {
    uint8_t saved[4];
    memcpy(saved, member, sizeof saved);
    const bool is_real = field->type == BB_FIELD_FLOAT;
    const double bad[] = {field->max * 1.01 + 1, is_real ? field->min - fabs(field->min) * 0.01 - 1e-3 : 1e9,
                          is_real ? NAN : 4e9, is_real ? INFINITY : 4e9};
    const uint64_t revision = bb_get_revision(test->context);
    for (size_t i = 0; i < BB_COUNT_OF(bad); i++) {
        store(field, member, bad[i]);
        assert_refused(bb_set_active_biome(test->context, &test->biome, &test_error), BB_ERROR_INVALID, path);
        assert_refused(bb_check_number(field, "typed", bad[i], &test_error), BB_ERROR_INVALID, "typed is ");
    }
    assert_int_equal(bb_get_revision(test->context), revision);

    /* Whatever is allowed gives finite ground. */
    const double good[] = {field->min, field->max, field->default_value};
    for (size_t i = 0; i < BB_COUNT_OF(good); i++) {
        store(field, member, good[i]);
        assert_ok(bb_check_number(field, NULL, good[i], &test_error));
        assert_ok(bb_set_active_biome(test->context, &test->biome, &test_error));
        test_vertex *ground =
            test_fill(test->context, &(bb_grid){.first_x = 999999990, .count_x = 5, .count_z = 5});
        for (const test_vertex *v = ground; v < ground + 25; v++) {
            assert_that(isfinite(v->height + v->normal[0] + v->normal[2] + v->tint[0]), "%s = %g", path,
                        good[i]);
            assert_near(v->weights[0] + v->weights[1] + v->weights[2] + v->weights[3], 1, 1e-6);
        }
        free(ground);
    }
    memcpy(member, saved, sizeof saved);
    test->number_count++;
}

static void probe_struct(probe *test, uint32_t structure, uint8_t *value, const char *prefix) {
    uint32_t count;
    const bb_field *fields = bb_get_fields(structure, &count);
    for (const bb_field *field = fields; field < fields + count; field++)
        for (uint32_t i = 0; i < field->count; i++) {
            char index[16] = "", path[200];
            if (field->count > 1) (void)snprintf(index, sizeof index, "[%u]", i);
            (void)snprintf(path, sizeof path, "%s%s%s%s", prefix, field->name, index,
                           field->type == BB_FIELD_STRUCT ? "." : " is ");
            assert_true(strlen(field->description) > 5);
            uint8_t *member = value + field->offset + (size_t)i * field->size;
            if (field->type == BB_FIELD_STRUCT)
                probe_struct(test, field->members, member, path);
            else if (field->type != BB_FIELD_STRING)
                probe_number(test, field, member, path);
        }
}

TEST(every_number_is_refused_by_name_outside_its_range) {
    probe test = {.context = test_context(1, BB_ISA_BEST, "grassland")};
    assert_ok(bb_get_biome(test.context, "grassland", &test.biome, &test_error));
    probe_struct(&test, BB_STRUCT_BIOME, (uint8_t *)&test.biome, "");
    assert_true(test.number_count >= 69);
    test.biome.layers[2].noise.octaves = 40;
    assert_refused(bb_validate_biome(&test.biome, &test_error), BB_ERROR_INVALID,
                   "layers[2].noise.octaves is 40, must be 1 to 16");
    assert_int_equal(bb_validate_biome(&test.biome, NULL), BB_ERROR_INVALID);
    bb_context_destroy(test.context);
}

TEST(strings_and_reserved_members_are_checked) {
    bb_context *context = test_context(1, BB_ISA_BEST, NULL);
    char too_long[257] = "";
    memset(too_long, 'a', 256);
    const char *const ids[][2] = {{NULL, "missing"},         {"", "missing"},           {"a\nb", "control"},
                                  {"caf\xe9", "UTF-8"},      {"\xed\xa0\x80", "UTF-8"}, {"\xc0\xaf", "UTF-8"},
                                  {"\xf0\x9f\x8c", "UTF-8"}, {too_long, "at most 255"}};
    bb_biome_def biome;
    assert_ok(bb_get_biome(context, "grassland", &biome, &test_error));
    for (size_t i = 0; i < BB_COUNT_OF(ids); i++) {
        biome.layers[3].texture_id = ids[i][0];
        assert_refused(bb_validate_biome(&biome, &test_error), BB_ERROR_INVALID, ids[i][1]);
        assert_refused(bb_validate_biome(&biome, &test_error), BB_ERROR_INVALID, "layers[3].texture_id ");
    }
    biome.layers[3].texture_id = "pr\xc3\xa9 \xf0\x9f\x8c\xb2 %s";
    assert_ok(bb_validate_biome(&biome, &test_error));
    biome.layers[1].noise.reserved[7] = 1;
    assert_refused(bb_validate_biome(&biome, &test_error), BB_ERROR_INVALID, "layers[1].noise.reserved");
    bb_context_destroy(context);
}

TEST(typed_numbers_take_zero_literally) {
    uint32_t count = 1;
    const bb_field *field = bb_get_fields(BB_STRUCT_NOISE, NULL);
    assert_string_equal(field->choices[BB_NOISE_CALDERA], "caldera");
    while (strcmp(field->name, "octaves") != 0) field++;
    assert_refused(bb_check_number(field, NULL, 0, &test_error), BB_ERROR_INVALID, "octaves is 0");
    assert_refused(bb_check_number(field, NULL, 2.5, &test_error), BB_ERROR_INVALID, "whole number");
    assert_null(bb_get_fields(999, &count));
    assert_int_equal(count, 0);
}

RUN_TESTS(cmocka_unit_test(every_number_is_refused_by_name_outside_its_range),
          cmocka_unit_test(strings_and_reserved_members_are_checked),
          cmocka_unit_test(typed_numbers_take_zero_literally))
