/* The JSON Schema of definition files. */
#include "base/error.h"
#include "io/definitions/layout.h"
#include "io/json/build.h"

#include <stdio.h>
#include <string.h>

static void write_struct(bb_json *json, uint32_t structure);

static void write_type(bb_json *json, const char *type, bool takes_null) {
    if (!takes_null) {
        bb_json_string(json, "type", type);
        return;
    }
    bb_json_array(json, "type");
    bb_json_string(json, NULL, type);
    bb_json_string(json, NULL, "null");
    bb_json_end(json);
}

/* The names are for an editor to offer, and the pattern takes them in any letter case. */
static void write_choices(bb_json *json, const bb_field *field) {
    char pattern[1024] = "^(";
    size_t length = strlen(pattern);
    bb_json_array(json, "anyOf");
    bb_json_object(json, NULL);
    bb_json_array(json, "enum");
    for (uint32_t i = 0; i <= (uint32_t)field->max; i++) {
        bb_json_string(json, NULL, field->choices[i]);
        for (const char *c = field->choices[i]; *c && length + 8 < sizeof pattern; c++)
            length += (size_t)snprintf(pattern + length, sizeof pattern - length, "[%c%c]", *c,
                                       *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        if (length + 3 < sizeof pattern) pattern[length++] = i < (uint32_t)field->max ? '|' : ')';
    }
    pattern[length] = '$';
    bb_json_end(json);
    bb_json_end(json);
    bb_json_object(json, NULL);
    bb_json_string(json, "pattern", pattern);
    bb_json_end(json);
    bb_json_end(json);
}

static void write_items(bb_json *json, uint32_t structure, double min_count, double max_count) {
    bb_json_number(json, "minItems", min_count);
    bb_json_number(json, "maxItems", max_count);
    bb_json_object(json, "items");
    write_type(json, "object", false);
    write_struct(json, structure);
    bb_json_end(json);
}

static void write_element(bb_json *json, const bb_field *field) {
    const bool takes_null = bb_takes_null(field);
    if (field->type == BB_FIELD_STRUCT) {
        write_type(json, "object", takes_null);
        write_struct(json, field->members);
    } else if (field->type == BB_FIELD_LIST) {
        write_type(json, "array", takes_null);
        write_items(json, field->members, field->min, field->max);
    } else if (field->type == BB_FIELD_BOOL) {
        write_type(json, "boolean", takes_null);
        bb_json_bool(json, "default", field->default_value != 0);
    } else if (field->type == BB_FIELD_STRING) {
        write_type(json, "string", takes_null);
        if (field->flags & BB_FIELD_REQUIRED) bb_json_number(json, "minLength", 1);
        bb_json_number(json, "maxLength", field->max);
    } else if (field->type == BB_FIELD_CHOICE) {
        write_type(json, "string", takes_null);
        write_choices(json, field);
        bb_json_string(json, "default", field->choices[(uint32_t)field->default_value]);
    } else {
        write_type(json, field->type == BB_FIELD_UINT ? "integer" : "number", takes_null);
        bb_json_number(json, "minimum", field->min);
        bb_json_number(json, "maximum", field->max);
        bb_json_number(json, "default", field->default_value);
    }
}

static void write_field(bb_json *json, const bb_field *field) {
    bb_json_object(json, bb_key_of(field).text);
    bb_json_string(json, "description", field->description);
    if (field->count == 1) {
        write_element(json, field);
    } else {
        write_type(json, "array", bb_takes_null(field));
        bb_json_number(json, "minItems", field->count);
        bb_json_number(json, "maxItems", field->count);
        bb_json_object(json, "items");
        write_element(json, field);
        bb_json_end(json);
    }
    bb_json_end(json);
}

static void write_header_keys(bb_json *json) {
    bb_json_object(json, BB_SCHEMA_KEY);
    bb_json_string(json, "description", "Where an editor finds this schema.");
    bb_json_end(json);
    bb_json_object(json, BB_VERSION_KEY);
    bb_json_string(json, "description", "The version of the file format.");
    bb_json_number(json, "const", BB_DEFINITIONS_VERSION);
    bb_json_end(json);
}

static void write_struct(bb_json *json, uint32_t structure) {
    uint32_t count;
    const bb_field *fields = bb_fields_of(structure, &count);
    bb_json_bool(json, "additionalProperties", false);
    bb_json_array(json, "required");
    for (uint32_t i = 0; i < count; i++)
        if (fields[i].flags & BB_FIELD_REQUIRED) bb_json_string(json, NULL, bb_key_of(&fields[i]).text);
    bb_json_end(json);
    bb_json_object(json, "properties");
    if (structure == BB_STRUCT_BIOME) write_header_keys(json);
    for (uint32_t i = 0; i < count; i++) write_field(json, &fields[i]);
    bb_json_end(json);
}

static void write_reference(bb_json *json, const char *key, const bb_section *section, const char *suffix) {
    char reference[64];
    (void)snprintf(reference, sizeof reference, "#/definitions/%s%s", section->key, suffix);
    bb_json_object(json, key);
    bb_json_string(json, "$ref", reference);
    bb_json_end(json);
}

static void write_section(bb_json *json, const bb_section *section) {
    bb_json_object(json, section->key);
    bb_json_string(json, "description", section->description);
    write_type(json, section->max_count == 1 ? "object" : "array", true);
    if (section->max_count == 1)
        write_struct(json, section->structure);
    else
        write_items(json, section->structure, 0, section->max_count);
    bb_json_end(json);
}

static void write_seed(bb_json *json) {
    bb_json_object(json, BB_SEED_KEY);
    bb_json_string(json, "description",
                   "The seed that the file was made for. One of 2^53 or more goes in quotes.");
    bb_json_array(json, "type");
    bb_json_string(json, NULL, "integer");
    bb_json_string(json, NULL, "string");
    bb_json_end(json);
    bb_json_number(json, "minimum", 0);
    bb_json_number(json, "maximum", (double)BB_MAX_NUMBER_SEED);
    bb_json_string(json, "pattern", "^[0-9]{1,20}$");
    bb_json_end(json);
}

/* Decides between the two kinds of object as the reader does, so that editors report the right one's faults.
 */
static void write_object_forms(bb_json *json) {
    bb_json_object(json, "if");
    bb_json_array(json, "anyOf");
    for (uint32_t i = 0; i <= bb_section_count; i++) {
        bb_json_object(json, NULL);
        bb_json_array(json, "required");
        bb_json_string(json, NULL, i < bb_section_count ? bb_sections[i].key : BB_SEED_KEY);
        bb_json_end(json);
        bb_json_end(json);
    }
    bb_json_end(json);
    bb_json_end(json);

    bb_json_object(json, "then");
    write_type(json, "object", false);
    bb_json_bool(json, "additionalProperties", false);
    bb_json_object(json, "properties");
    write_header_keys(json);
    write_seed(json);
    for (uint32_t i = 0; i < bb_section_count; i++)
        write_reference(json, bb_sections[i].key, &bb_sections[i], "");
    bb_json_end(json);
    bb_json_end(json);
    write_reference(json, "else", bb_biome_section, "/items");
}

bb_result bb_format_schema(const bb_allocator *allocator, bb_bytes *text, bb_error *error) {
    BB_REQUIRE(text, error);
    bb_json json = {0};
    bb_json_object(&json, NULL);
    bb_json_string(&json, "$schema", "http://json-schema.org/draft-07/schema#");
    bb_json_string(&json, "title", "biomeblend definitions");
    bb_json_object(&json, "if");
    write_type(&json, "array", false);
    bb_json_end(&json);
    write_reference(&json, "then", bb_biome_section, "");
    bb_json_object(&json, "else");
    write_object_forms(&json);
    bb_json_end(&json);
    bb_json_object(&json, "definitions");
    for (uint32_t i = 0; i < bb_section_count; i++) write_section(&json, &bb_sections[i]);
    return bb_json_finish(&json, allocator, text, error);
}
