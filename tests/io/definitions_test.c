#include "support/failures.h"

#include <biomeblend/io.h>
#include <dirent.h>
#include <locale.h>
#include <stdio.h>

#define LAYER "{\"textureId\": \"a\"}"
#define LAYERS "\"layers\": [" LAYER ", " LAYER ", " LAYER ", " LAYER "]"
#define BIOME(members) "{\"id\": \"b\", " LAYERS members "}"
#define WORLD(entries) "{\"world\": {\"id\": \"w\", \"biomes\": [" entries "]}}"

static bb_result try_text(const char *text) {
    bb_definitions *definitions = NULL;
    const bb_result result =
        bb_parse_definitions(text, strlen(text), "f.json", NULL, &definitions, &test_error);
    assert_true((result == BB_OK) == (definitions != NULL));
    bb_definitions_destroy(definitions);
    return result;
}

static bb_definitions *parse(const char *text) {
    bb_definitions *definitions = NULL;
    assert_ok(bb_parse_definitions(text, strlen(text), NULL, NULL, &definitions, &test_error));
    return definitions;
}

static void assert_same_struct(uint32_t structure, const void *a, const void *b);

static void assert_same_list(const bb_field *field, const char *a, const char *b) {
    const uint32_t length = *(const uint32_t *)(a + field->length_offset);
    assert_int_equal(*(const uint32_t *)(b + field->length_offset), length);
    for (size_t i = 0; i < length; i++)
        assert_same_struct(field->members, *(char *const *)(a + field->offset) + i * field->size,
                           *(char *const *)(b + field->offset) + i * field->size);
}

static void assert_same_struct(uint32_t structure, const void *a, const void *b) {
    uint32_t count;
    const bb_field *fields = bb_get_fields(structure, &count);
    for (const bb_field *field = fields; field < fields + count; field++)
        for (size_t i = 0; i < field->count; i++) {
            const void *x = (const char *)a + field->offset + i * field->size;
            const void *y = (const char *)b + field->offset + i * field->size;
            if (field->type == BB_FIELD_LIST)
                assert_same_list(field, a, b);
            else if (field->type == BB_FIELD_STRUCT)
                assert_same_struct(field->members, x, y);
            else if (field->type == BB_FIELD_STRING && *(char *const *)x && *(char *const *)y)
                assert_string_equal(*(char *const *)x, *(char *const *)y);
            else
                assert_that(memcmp(x, y, field->size) == 0, "%s differs", field->name);
        }
}

static bb_definitions *save_and_load(const bb_definitions *definitions) {
    bb_bytes text;
    assert_ok(bb_format_definitions(definitions, NULL, &text, &test_error));
    bb_definitions *read = parse((const char *)text.data);
    bb_bytes_release(&text);
    return read;
}

/* Any bits within the range, so that tiny values and all nine digits turn up. */
static float random_float(const bb_field *field, uint64_t *random) {
    for (int attempt = 0; attempt < 4; attempt++) {
        const uint32_t bits = (uint32_t)random_bits(random);
        float value;
        memcpy(&value, &bits, sizeof value);
        if (value >= field->min && value <= field->max) return value;
    }
    return (float)random_real(random, field->min, field->max);
}

static void randomise(uint32_t structure, void *value, uint64_t *random) {
    static const char *const texts[] = {"a", "\"q\" \\ /* c */ // d", "{[:,'", "\xc3\xa9\xf0\x9f\x8c\xb2",
                                        "%s"};
    uint32_t count;
    const bb_field *fields = bb_get_fields(structure, &count);
    const char *text = texts[random_integer(random, 0, BB_COUNT_OF(texts) - 1)];
    for (const bb_field *field = fields; field < fields + count; field++)
        for (size_t i = 0; i < field->count; i++) {
            void *member = (char *)value + field->offset + i * field->size;
            if (field->type == BB_FIELD_LIST || (field->flags & BB_FIELD_OPTIONAL && random_bits(random) % 2))
                continue;
            if (field->type == BB_FIELD_STRUCT)
                randomise(field->members, member, random);
            else if (field->type == BB_FIELD_STRING)
                *(const char **)member = text;
            else if (field->type == BB_FIELD_FLOAT)
                *(float *)member = random_float(field, random);
            else if (field->type == BB_FIELD_DOUBLE)
                *(double *)member = random_real(random, field->min, field->max);
            else
                *(uint32_t *)member = (uint32_t)random_integer(
                    random, field->flags & BB_FIELD_REQUIRED ? 1 : (int64_t)field->min, (int64_t)field->max);
            /* A range's ends are neighbours. */
            if (strncmp(field->name, "max", 3) == 0)
                *(float *)member = BB_MAX(*(float *)member, ((float *)member)[-1]);
        }
}

static void check_random_round_trips(void) {
    uint64_t random = 1;
    for (uint32_t round = 0; round < 200; round++) {
        bb_biome_def biome = {0};
        bb_zone_def zone = {0};
        randomise(BB_STRUCT_BIOME, &biome, &random);
        randomise(BB_STRUCT_ZONE, &zone, &random);
        if (round == 0) biome.base_height = -0.0f;
        bb_definitions *read = save_and_load(
            &(bb_definitions){.biomes = &biome, .biome_count = 1, .zones = &zone, .zone_count = round % 2});
        assert_int_equal(read->zone_count, round % 2);
        assert_same_struct(BB_STRUCT_BIOME, &biome, read->biomes);
        if (round % 2) assert_same_struct(BB_STRUCT_ZONE, &zone, read->zones);
        bb_definitions_destroy(read);
    }
}

TEST(random_worlds_stamps_and_splines_round_trip_exactly) {
    uint64_t random = 2;
    for (uint32_t round = 0; round < 100; round++) {
        bb_world_biome entries[3] = {0};
        bb_spline_point points[3] = {0};
        bb_stamp stamps[3] = {0};
        bb_world_def world = {.biomes = entries, .biome_count = 1 + round % 3};
        bb_spline spline = {.points = points, .point_count = 2 + round % 2};
        randomise(BB_STRUCT_WORLD, &world, &random);
        randomise(BB_STRUCT_SPLINE, &spline, &random);
        for (size_t i = 0; i < 3; i++) {
            randomise(BB_STRUCT_WORLD_BIOME, &entries[i], &random);
            randomise(BB_STRUCT_SPLINE_POINT, &points[i], &random);
            randomise(BB_STRUCT_STAMP, &stamps[i], &random);
        }
        bb_definitions *read = save_and_load(&(bb_definitions){
            .world = &world, .stamps = stamps, .stamp_count = 3, .splines = &spline, .spline_count = 1});
        assert_true(read->biome_count == 0 && read->stamp_count == 3 && read->spline_count == 1);
        assert_same_struct(BB_STRUCT_WORLD, &world, read->world);
        assert_same_struct(BB_STRUCT_SPLINE, &spline, read->splines);
        for (size_t i = 0; i < 3; i++) assert_same_struct(BB_STRUCT_STAMP, &stamps[i], &read->stamps[i]);
        bb_definitions_destroy(read);
    }
}

TEST(random_definitions_round_trip_exactly) { check_random_round_trips(); }

TEST(they_do_so_under_a_decimal_comma_too) {
    /* While LOCPATH is set, each of json-c's changes of locale leaks inside glibc. */
    assert_int_equal(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    const bool has_locale = setlocale(LC_NUMERIC, "comma");
    assert_int_equal(unsetenv("LOCPATH"), 0);
    if (!has_locale) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    check_random_round_trips();
    assert_non_null(setlocale(LC_ALL, "C"));
}

TEST(zero_is_saved_as_the_default_that_it_means) {
    const bb_biome_def biome = {
        .id = "b",
        .layers = {{.texture_id = "a"}, {.texture_id = "a"}, {.texture_id = "a"}, {.texture_id = "a"}}};
    bb_definitions *read = save_and_load(&(bb_definitions){.biomes = &biome, .biome_count = 1});
    bb_context *context = test_context(1, 0, NULL);
    bb_biome_def resolved;
    assert_ok(bb_set_active_biome(context, &biome, &test_error));
    assert_ok(bb_get_active_biome(context, &resolved, &test_error));
    assert_same_struct(BB_STRUCT_BIOME, &resolved, read->biomes);
    bb_context_destroy(context);
    bb_definitions_destroy(read);
}

TEST(what_could_not_be_loaded_is_not_saved) {
    bb_definitions *good = parse(BIOME(""));
    bb_biome_def biome = good->biomes[0];
    const bb_definitions bad = {.biomes = &biome, .biome_count = 1};
    bb_bytes text = {0};
    biome.layers[1].noise.warp_strength = 99;
    assert_refused(bb_format_definitions(&bad, NULL, &text, &test_error), BB_ERROR_INVALID,
                   "layers[1].noise.warpStrength is 99");
    biome.noise.algorithm = 99;
    assert_refused(bb_format_definitions(&bad, NULL, &text, &test_error), BB_ERROR_INVALID,
                   "algorithm is 99");
    assert_refused(bb_format_definitions(&(bb_definitions){.zone_count = 1}, NULL, &text, &test_error),
                   BB_ERROR_INVALID, "zones is null");
    assert_null(text.data);
    bb_definitions_destroy(good);
}

TEST(files_as_people_save_them_give_one_definition) {
    bb_definitions *clean = NULL;
    assert_ok(bb_load_definitions(test_data_path("biome-files/grassland.json"), NULL, &clean, &test_error));
    assert_string_equal(clean->folder, test_data_path("biome-files/"));
    assert_true(clean->biomes->layers[3].coverage == -0.1f && clean->biomes->noise.height_scale == 10);
    assert_string_equal(clean->biomes->layers[0].variant.path, "/textures/terrain/grass_1.jpg");
    DIR *folder = opendir(test_data_path("biome-files/same"));
    assert_that(folder, "no folder");
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') continue;
        char name[512];
        (void)snprintf(name, sizeof name, "biome-files/same/%s", entry->d_name);
        bb_definitions *read = NULL;
        assert_ok(bb_load_definitions(test_data_path(name), NULL, &read, &test_error));
        assert_same_struct(BB_STRUCT_BIOME, clean->biomes, read->biomes);
        bb_definitions_destroy(read);
        count++;
    }
    assert_true(count >= 7);
    closedir(folder);
    bb_definitions_destroy(clean);
}

TEST(peoples_mistakes_are_refused_with_file_and_cause) {
    FILE *list = fopen(test_data_path("biome-files/refused/expected.tsv"), "r");
    assert_that(list, "no list");
    int count = 0;
    for (char file[128], word[128], name[256]; fscanf(list, "%127s %127s", file, word) == 2; count++) {
        (void)snprintf(name, sizeof name, "biome-files/refused/%s", file);
        bb_definitions *read = NULL;
        assert_int_not_equal(bb_load_definitions(test_data_path(name), NULL, &read, &test_error), BB_OK);
        assert_that(strstr(test_error.message, file) && strstr(test_error.message, word), "%s",
                    test_error.message);
    }
    assert_true(count >= 10);
    assert_int_equal(fclose(list), 0);
}

TEST(messages_name_the_files_own_key_or_line) {
    static const char *const cases[][2] = {
        {BIOME(", \"noise\": {\"heightScale\": -1}"), "f.json: noise.heightScale is -1, must be 0 to"},
        {BIOME(", \"noise\": {\"height_scale\": 1}"), "\"height_scale\"; did you mean \"heightScale\"?"},
        {BIOME(", \"noise\": {\"octaves\": 0}"), "noise.octaves is 0"},
        {BIOME(", \"noise\": {\"octaves\": 2.5}"), "whole number"},
        {BIOME(", \"noise\": {\"octaves\": \"2\"}"), "noise.octaves is \"2\", must be a number"},
        {BIOME(", \"baseHeight\": null"), "baseHeight is null"},
        {BIOME(", \"noise\": 3"), "noise is 3, must be an object"},
        {BIOME(", \"nmae\": \"x\""), "did you mean \"name\"?"},
        {BIOME(", \"\\u001b\": 1"), "unknown key \"\\u001b\"; known: id, name"},
        {BIOME(", \"name\": \"a\\u0000b\""), "name holds a control character"},
        {BIOME(", \"name\": \"\xe9\""), "name is not valid UTF-8"},
        {BIOME(",\r\n\"noise\": {},\r\n\"id\": \"c\""), "line 3: the key \"id\" is given twice"},
        {BIOME(", \"\\u0069d\": \"c\""), "\"id\" is given twice"},
        {BIOME(", \"version\": 2, \"new\": 1"), "version is 2, but this library reads only"},
        {BIOME("") "\n/* open", "line 2: the comment never ends"},
        {"{\"id\": \"b\"}", "layers is missing"},
        {"[" BIOME("") ", {\"id\": \"c\", \"layers\": [{}, {}, {}, {}]}]",
         "[1].layers[0].textureId is missing"},
        {"[" BIOME("") ", " BIOME("") "]", "biomes[1].id is \"b\", like an earlier"},
        {"[null]", "[0] is null, must be an object"},
        {"{\"biomes\": [], \"zone\": []}", "did you mean \"zones\"?"},
        {"{\"zones\": [{\"id\": \"z\", \"layers\": [{\"textureId\": \"a\", \"tint\": [1, null, 1]}, null, "
         "null, null]}]}",
         "zones[0].layers[0].tint[1] is null"},
        {"```json", "line 1: unexpected character at ```json"},
        {"{\xe2\x80\x9cid", "curly quote"},
        {WORLD(""), "world.biomes must have 1 to 1024 items, not 0"},
        {WORLD("null"), "world.biomes[0] is null"},
        {WORLD("{\"biomeId\": \"b\", \"minMoisture\": 2}"), "world.biomes[0].minMoisture is 2"},
        {"{\"world\": {\"id\": \"w\", \"hasSea\": \"no\"}}", "world.hasSea is \"no\", must be true or false"},
        {"{\"wrold\": {}}", "did you mean \"world\"?"},
        {"{\"roads\": []}", "roads are \"splines\""},
        {"{\"world\": {\"rivers\": {}}}", "world has an unknown key \"rivers\"; that goes at the top"},
        {BIOME(", \"rivers\": {}"), "\"rivers\" is no part of a biome"},
        {"{\"rivers\": true}", "rivers is true, must be an object"},
        {"{\"rivers\": {\"cellSize\": 0.1}}", "rivers.size is 61440 times cellSize, must be 2 to 16383"},
        {"{\"biomes\": [\"heath.json\"]}", "paste the biome here"},
        {WORLD("\"forest\""), "must be an object, as in {\"biomeId\": "},
        {"{\"splines\": [{\"points\": [[0, 0], [1, 1]]}]}", "must be an object, as in {\"x\": "},
        {BIOME(", \"name\": \"textures\\grass\""), "line 1: a backslash in a string must be doubled"},
        {BIOME(", \"name\": \"c:\\users\""), "line 1: a backslash in a string must be doubled"},
        {"{\"zones\": [{\"id\": \"z\", \"layers\": [{\"textureId\": \"a\", \"path\": \"my\\rock.png\"}, "
         "null, null, null]}]}",
         "use / in paths"},
        {"{\"seed\": -1}", "seed is -1, must be a whole number"},
        {"{\"seed\": 1.5}", "seed is 1.5"},
        {"{\"seed\": null}", "seed is null"},
        {"{\"seed\": \"oak\"}", "seed is \"oak\""},
        {"{\"seed\": 9007199254740993}", "in quotes from 2^53"},
        {"{\"seed\": \"18446744073709551616\"}", "to 2^64 - 1"},
        {"7", "must be an object or an array"},
        {"", "empty"},
    };
    for (size_t i = 0; i < BB_COUNT_OF(cases); i++)
        assert_that(try_text(cases[i][0]) != BB_OK && strstr(test_error.message, cases[i][1]), "case %zu: %s",
                    i, test_error.message);
}

TEST(comments_hide_nothing_else) {
    bb_definitions *read =
        parse(BIOME(", /** don't: **/ \"baseHeight\": 3, /* x */ // \"id\": 1\r\"name\": \"a//b\"") "// end");
    assert_true(read->biomes->base_height == 3);
    assert_string_equal(read->biomes->name, "a//b");
    bb_definitions_destroy(read);
}

static bb_result try_repeated(const char *piece, size_t count) {
    const size_t length = strlen(piece);
    char *text = test_allocate(count * length + 2, 1);
    text[0] = '[';
    for (size_t i = 0; i < count * length; i++) text[1 + i] = piece[i % length];
    const bb_result result = try_text(text);
    free(text);
    return result;
}

TEST(input_past_a_limit_is_refused) {
    assert_refused(try_repeated("[", 100000), BB_ERROR_LIMIT, "16 levels of nesting");
    assert_refused(try_repeated("{},", BB_MAX_JSON_OBJECTS), BB_ERROR_LIMIT, "objects and arrays");
    assert_refused(try_repeated("1,", BB_MAX_JSON_VALUES + 1), BB_ERROR_LIMIT, "values");
    char *huge = test_allocate(BB_MAX_JSON_BYTES + 1, 1);
    bb_definitions *read = NULL;
    assert_refused(bb_parse_definitions(huge, BB_MAX_JSON_BYTES + 1, NULL, NULL, &read, &test_error),
                   BB_ERROR_LIMIT, "too large");
    free(huge);
}

static bb_result try_loading_and_saving(const bb_allocator *allocator, const void *path) {
    bb_definitions *read = NULL;
    bb_bytes written = {0}, schema = {0};
    bb_result result = bb_load_definitions(path, allocator, &read, &test_error);
    if (result == BB_OK) result = bb_format_definitions(read, allocator, &written, &test_error);
    if (result == BB_OK) result = bb_format_schema(allocator, &schema, &test_error);
    bb_bytes_release(&schema);
    bb_bytes_release(&written);
    bb_definitions_destroy(read);
    return result;
}

static bb_result apply(void *context, const void *definitions) {
    return bb_apply_definitions(context, definitions, &test_error);
}

TEST(each_allocation_may_fail) {
    fail_each_allocation(try_loading_and_saving, EXAMPLES_FOLDER "/island.json");
    test_heap heap = {0};
    bb_context *context = test_context_on(&heap);
    bb_definitions *island = NULL, *zone = parse("{\"zones\": [{\"id\": \"z\"}]}");
    assert_ok(bb_register_builtin_biomes(context, &test_error));
    assert_ok(bb_load_definitions(EXAMPLES_FOLDER "/island.json", NULL, &island, &test_error));
    fail_each_allocation_of_edit(context, &heap, apply, island);
    fail_each_allocation_of_edit(context, &heap, apply, zone);
    fail_each_allocation_of_edit(context, &heap, apply,
                                 &(bb_definitions){.rivers = &(bb_rivers_def){.size = 64}});
    bb_definitions_destroy(island);
    bb_definitions_destroy(zone);
    bb_context_destroy(context);
    assert_int_equal(heap.live, 0);
}

TEST(applying_is_all_or_nothing) {
    bb_context *context = test_context(1, 0, "desert");
    const uint32_t preset_count = bb_get_biome_count(context);
    bb_definitions *read = parse(BIOME(""));
    bb_biome_def biomes[2] = {read->biomes[0], read->biomes[0]}, active;
    const bb_definitions both = {.biomes = biomes, .biome_count = 2};
    biomes[1].id = "c";
    biomes[0].layers[0].path = "one.png";
    biomes[1].layers[0].path = "another.png";
    assert_refused(bb_apply_definitions(context, &both, &test_error), BB_ERROR_INVALID, "biomes[1]");
    assert_int_equal(bb_get_biome_count(context), preset_count);
    biomes[1].layers[0].path = NULL;
    assert_ok(bb_apply_definitions(context, &both, &test_error));
    assert_int_equal(bb_get_biome_count(context), preset_count + 2);
    assert_ok(bb_get_active_biome(context, &active, &test_error));
    assert_string_equal(active.id, "b");
    bb_definitions_destroy(read);
    bb_context_destroy(context);
}

static bb_result try_applying(bb_context *context, const char *text) {
    bb_definitions *read = parse(text);
    const bb_result result = bb_apply_definitions(context, read, &test_error);
    bb_definitions_destroy(read);
    return result;
}

TEST(an_invalid_world_is_refused_by_key_and_the_active_one_stays) {
    bb_context *context = test_context(1, 0, "continent");
    const uint64_t revision = bb_get_revision(context);
    assert_refused(try_applying(context, WORLD("{\"biomeId\": \"no_such\"}")), BB_ERROR_NOT_FOUND,
                   "biomes[0].biomeId: unknown biome \"no_such\"");
    assert_refused(
        try_applying(context, WORLD("{\"biomeId\": \"forest\", \"minMoisture\": 1, \"maxMoisture\": 0}")),
        BB_ERROR_INVALID, "maxMoisture is 0, must be at least its minMoisture");
    assert_refused(try_applying(context, "{\"stamps\": [{}, {\"zone\": \"moat\"}]}"), BB_ERROR_NOT_FOUND,
                   "stamps[1]: unknown zone");
    assert_int_equal(bb_get_revision(context), revision);
    bb_context_destroy(context);
}

TEST(a_world_may_name_biomes_and_carry_stamps_and_roads) {
    bb_context *context = test_context(1, 0, NULL);
    assert_ok(try_applying(context,
                           "{\"splines\": [{\"zone\": \"road\", \"leveling\": 1, \"hasAbsoluteHeights\": "
                           "true, \"points\": [{\"z\": -50, \"height\": 7}, {\"z\": 50, \"height\": 7}]}],"
                           "\"stamps\": [{\"sizeX\": 80, \"sizeZ\": 80, \"leveling\": 1, \"height\": 99}],"
                           "\"world\": {\"id\": \"w\", \"biomes\": [{\"biomeId\": \"desert\"}]}}"));
    bb_ground ground;
    assert_ok(bb_query_point(context, 30, 0, &ground, &test_error));
    assert_string_equal(ground.biome_id, "desert");
    assert_near(ground.height, 99, 1e-4);
    assert_ok(bb_query_point(context, 0, 0, &ground, &test_error));
    assert_near(ground.height, 7, 1e-4);
    bb_context_destroy(context);
}

TEST(every_seed_round_trips) {
    static const uint64_t seeds[] = {
        0, 42, 1000000000000001, (UINT64_C(1) << 53) - 1, (UINT64_C(1) << 53) + 1, UINT64_MAX};
    for (size_t i = 0; i < BB_COUNT_OF(seeds); i++) {
        bb_definitions *read = save_and_load(&(bb_definitions){.seed = &seeds[i]});
        assert_int_equal(*read->seed, seeds[i]);
        bb_definitions_destroy(read);
    }
    bb_definitions *read = parse(BIOME(""));
    assert_true(!read->seed && !read->rivers);
    bb_definitions_destroy(read);
}

static void assert_attached(const bb_context *context, const bb_grid *region, const bb_water_desc *desc) {
    bb_water *expected;
    bb_bytes a, b;
    assert_ok(bb_compute_water(context, region, desc, NULL, &expected, &test_error));
    assert_ok(bb_format_water(expected, NULL, &a, &test_error));
    assert_ok(bb_format_water(bb_get_water(context), NULL, &b, &test_error));
    assert_non_null(strstr((const char *)a.data, "points"));
    assert_that(strcmp((const char *)a.data, (const char *)b.data) == 0, "the rivers differ");
    bb_bytes_release(&a);
    bb_bytes_release(&b);
    bb_water_destroy(expected);
}

TEST(a_files_rivers_are_those_of_its_square_after_its_stamps) {
    bb_context *context = test_context(42, 0, "continent");
    const bb_grid region = {.first_x = 170, .first_z = 420, .count_x = 161, .count_z = 161, .step = 4};
    assert_ok(try_applying(context, "{\"rivers\": {\"centerX\": 1000, \"centerZ\": 2000, \"size\": 640},"
                                    "\"stamps\": [{\"centerX\": 1000, \"centerZ\": 2000, \"sizeX\": 99, "
                                    "\"sizeZ\": 99, \"leveling\": 1, \"height\": 60}]}"));
    assert_attached(context, &region, NULL);

    const bb_rivers_def rivers = {
        1000, 2000, 640, .source_cells = 90, .rim_cut = 1, .evaporation = 3, .erosion_steps = 2};
    bb_water_desc desc;
    bb_water_defaults(4, &desc);
    desc.seed = 42;
    desc.walker.source_flow = 90 * 16;
    desc.walker.climb_allowance = desc.channel.rim_cut = 1;
    desc.evaporation = 3;
    desc.erosion.steps = 2;
    bb_definitions *read = save_and_load(&(bb_definitions){.rivers = &rivers});
    assert_ok(bb_apply_definitions(context, read, &test_error));
    assert_attached(context, &region, &desc);
    assert_ok(bb_apply_definitions(context, &(bb_definitions){.rivers = &rivers}, &test_error));
    assert_attached(context, &region, &desc);
    assert_refused(bb_apply_definitions(
                       context, &(bb_definitions){.rivers = &(bb_rivers_def){.cell_size = -1}}, &test_error),
                   BB_ERROR_INVALID, "rivers: cellSize is -1");
    bb_definitions_destroy(read);
    bb_context_destroy(context);
}

RUN_TESTS(cmocka_unit_test(every_seed_round_trips),
          cmocka_unit_test(a_files_rivers_are_those_of_its_square_after_its_stamps),
          cmocka_unit_test(random_worlds_stamps_and_splines_round_trip_exactly),
          cmocka_unit_test(random_definitions_round_trip_exactly),
          cmocka_unit_test(they_do_so_under_a_decimal_comma_too),
          cmocka_unit_test(zero_is_saved_as_the_default_that_it_means),
          cmocka_unit_test(what_could_not_be_loaded_is_not_saved),
          cmocka_unit_test(files_as_people_save_them_give_one_definition),
          cmocka_unit_test(peoples_mistakes_are_refused_with_file_and_cause),
          cmocka_unit_test(messages_name_the_files_own_key_or_line),
          cmocka_unit_test(comments_hide_nothing_else), cmocka_unit_test(input_past_a_limit_is_refused),
          cmocka_unit_test(each_allocation_may_fail), cmocka_unit_test(applying_is_all_or_nothing),
          cmocka_unit_test(an_invalid_world_is_refused_by_key_and_the_active_one_stays),
          cmocka_unit_test(a_world_may_name_biomes_and_carry_stamps_and_roads))
