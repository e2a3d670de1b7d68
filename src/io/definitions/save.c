/* From definitions to JSON. */
#include "base/error.h"
#include "io/bytes.h"
#include "io/definitions/layout.h"
#include "io/json/build.h"

#include <stdio.h>

static void write_members(bb_json *json, uint32_t structure, const uint8_t *value);

static void write_struct(bb_json *json, const char *key, uint32_t structure, const uint8_t *value) {
    bb_json_object(json, key);
    write_members(json, structure, value);
    bb_json_end(json);
}

static void write_array(bb_json *json, const char *key, uint32_t structure, const uint8_t *items,
                        size_t count, size_t item_size) {
    bb_json_array(json, key);
    for (size_t i = 0; items && i < count; i++) write_struct(json, NULL, structure, items + i * item_size);
    bb_json_end(json);
}

static void write_number(bb_json *json, const char *key, const bb_field *field, const uint8_t *member) {
    double number = bb_load_number(field, member);
    if (number == 0 && field->min > 0) number = field->default_value;
    if (field->type == BB_FIELD_CHOICE && number <= field->max)
        bb_json_string(json, key, field->choices[(uint32_t)number]);
    else if (field->type == BB_FIELD_BOOL && number <= 1)
        bb_json_bool(json, key, number == 1);
    else if (field->type == BB_FIELD_FLOAT)
        bb_json_float(json, key, (float)number);
    else
        bb_json_number(json, key, number);
}

/* What is absent has no key, or is null in an array. */
static void write_element(bb_json *json, const char *key, const bb_field *field, const uint8_t *member) {
    if (field->type == BB_FIELD_STRING) {
        const char *text = *(const char *const *)member;
        if (!key || (text && *text)) bb_json_string(json, key, text);
    } else if (field->type == BB_FIELD_LIST) {
        uint32_t count;
        const uint8_t *items = bb_list_items(field, member, &count);
        write_array(json, key, field->members, items, count, field->size);
    } else if (field->type != BB_FIELD_STRUCT) {
        write_number(json, key, field, member);
    } else if (!bb_is_left_out(field, member)) {
        write_struct(json, key, field->members, member);
    } else if (!key) {
        bb_json_string(json, NULL, NULL);
    }
}

static void write_members(bb_json *json, uint32_t structure, const uint8_t *value) {
    uint32_t count;
    const bb_field *fields = bb_fields_of(structure, &count);
    for (const bb_field *field = fields; field < fields + count; field++) {
        const bb_key key = bb_key_of(field);
        const uint8_t *member = value + field->offset;
        if (field->count == 1) {
            write_element(json, key.text, field, member);
            continue;
        }
        bb_json_array(json, key.text);
        for (size_t i = 0; i < field->count; i++) write_element(json, NULL, field, member + i * field->size);
        bb_json_end(json);
    }
}

static size_t count_items(const bb_definitions *definitions) {
    size_t total = definitions->seed != NULL;
    for (uint32_t i = 0, count; i < bb_section_count; i++, total += count)
        bb_section_items(definitions, &bb_sections[i], &count);
    return total;
}

static void write_seed(bb_json *json, uint64_t seed) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%llu", (unsigned long long)seed);
    if (seed <= BB_MAX_NUMBER_SEED)
        bb_json_number(json, BB_SEED_KEY, (double)seed);
    else
        bb_json_string(json, BB_SEED_KEY, digits);
}

static void write_sections(bb_json *json, const bb_definitions *definitions) {
    if (definitions->seed) write_seed(json, *definitions->seed);
    for (const bb_section *section = bb_sections; section < bb_sections + bb_section_count; section++) {
        uint32_t count;
        const uint8_t *items = bb_section_items(definitions, section, &count);
        if (count > 0 && section->max_count == 1)
            write_struct(json, section->key, section->structure, items);
        else if (count > 0 || (section == bb_biome_section && count_items(definitions) == 0))
            write_array(json, section->key, section->structure, items, count, section->item_size);
    }
}

bb_result bb_format_definitions(const bb_definitions *definitions, const bb_allocator *allocator,
                                bb_bytes *text, bb_error *error) {
    BB_REQUIRE(text, error);
    BB_TRY(bb_check_definitions(definitions, error));
    bb_json json = {0};
    bb_json_object(&json, NULL);
    bb_json_number(&json, BB_VERSION_KEY, BB_DEFINITIONS_VERSION);
    if (definitions->biome_count == 1 && count_items(definitions) == 1)
        write_members(&json, BB_STRUCT_BIOME, (const uint8_t *)definitions->biomes);
    else
        write_sections(&json, definitions);
    bb_bytes written;
    BB_TRY(bb_json_finish(&json, allocator, &written, error));

    /* The reader is the judge of what is valid, so nothing is saved that cannot be loaded. */
    bb_definitions *read = NULL;
    const bb_result result =
        bb_parse_definitions(written.data, (size_t)written.size, NULL, allocator, &read, error);
    bb_definitions_destroy(read);
    if (result == BB_OK)
        *text = written;
    else
        bb_bytes_release(&written);
    return result;
}

bb_result bb_save_definitions(const bb_definitions *definitions, const char *path, bb_error *error) {
    bb_bytes text;
    BB_TRY(bb_format_definitions(definitions, NULL, &text, error));
    return bb_save_and_release(path, &text, error);
}
