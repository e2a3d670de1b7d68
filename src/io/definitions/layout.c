#include "io/definitions/layout.h"

#include "base/error.h"

#include <string.h>

#define SECTION(items, count, type, kind, limit, text)                                                       \
    {                                                                                                        \
        .key = #items, .description = (text), .structure = (kind), .max_count = (limit),                     \
        .item_size = sizeof(type), .items_offset = offsetof(bb_definitions, items),                          \
        .count_offset = offsetof(bb_definitions, count)                                                      \
    }

const bb_section bb_sections[] = {
    {.key = "world",
     .description = "Which biomes lie where, and the sea.",
     .structure = BB_STRUCT_WORLD,
     .max_count = 1,
     .item_size = sizeof(bb_world_def),
     .items_offset = offsetof(bb_definitions, world)},
    SECTION(biomes, biome_count, bb_biome_def, BB_STRUCT_BIOME, BB_MAX_DEFINITIONS,
            "Kinds of ground, each with its heights and four materials."),
    SECTION(zones, zone_count, bb_zone_def, BB_STRUCT_ZONE, BB_MAX_DEFINITIONS,
            "Materials that replace those of a biome's layers."),
    SECTION(stamps, stamp_count, bb_stamp, BB_STRUCT_STAMP, BB_MAX_JSON_OBJECTS,
            "Shapes that apply a zone or level the ground, each over the ones before."),
    SECTION(splines, spline_count, bb_spline, BB_STRUCT_SPLINE, BB_MAX_JSON_OBJECTS,
            "Roads and paths, which lie over the stamps."),
    {.key = "rivers",
     .description = "Rivers and lakes over a square, carved after the stamps and splines.",
     .structure = BB_STRUCT_RIVERS,
     .max_count = 1,
     .item_size = sizeof(bb_rivers_def),
     .items_offset = offsetof(bb_definitions, rivers)},
};
const uint32_t bb_section_count = BB_COUNT_OF(bb_sections);
const bb_section *const bb_biome_section = &bb_sections[1];

const uint8_t *bb_section_items(const bb_definitions *definitions, const bb_section *section,
                                uint32_t *count) {
    const uint8_t *items;
    memcpy(&items, (const uint8_t *)definitions + section->items_offset, sizeof items);
    if (section->max_count == 1)
        *count = items != NULL;
    else
        memcpy(count, (const uint8_t *)definitions + section->count_offset, sizeof *count);
    return items;
}

bb_result bb_check_definitions(const bb_definitions *definitions, bb_error *error) {
    BB_REQUIRE(definitions, error);
    BB_TRY(BB_CHECK_RESERVED(definitions, "definitions", error));
    BB_TRY(bb_check_zero(definitions->reserved_pointers, sizeof definitions->reserved_pointers, "definitions",
                         error));
    for (const bb_section *section = bb_sections; section < bb_sections + bb_section_count; section++) {
        uint32_t count;
        if (!bb_section_items(definitions, section, &count) && count > 0)
            return BB_FAIL(error, BB_ERROR_INVALID, "definitions.%s is null", section->key);
    }
    return BB_OK;
}

/* In place, up to the first quote, where users' own text starts. */
static void to_camel_case(char *text) {
    char *to = text;
    for (; *text && *text != '"'; text++, to++)
        if (*text == '_' && text[1] >= 'a' && text[1] <= 'z')
            *to = (char)(*++text - 'a' + 'A');
        else
            *to = *text;
    memmove(to, text, strlen(text) + 1);
}

bb_key bb_key_of(const bb_field *field) {
    bb_key key = {{0}};
    memcpy(key.text, field->name, BB_MIN(strlen(field->name), sizeof key.text - 1));
    to_camel_case(key.text);
    return key;
}

void bb_respell_message(bb_error *error) {
    if (error) to_camel_case(error->message);
}

bool bb_takes_null(const bb_field *field) {
    return !(field->flags & BB_FIELD_REQUIRED) &&
           (field->type == BB_FIELD_STRING || field->type == BB_FIELD_STRUCT);
}

double bb_load_number(const bb_field *field, const void *member) {
    if (field->type == BB_FIELD_FLOAT) return *(const float *)member;
    if (field->type == BB_FIELD_DOUBLE) return *(const double *)member;
    return *(const uint32_t *)member;
}

void bb_store_number(const bb_field *field, void *member, double value) {
    if (field->type == BB_FIELD_FLOAT)
        *(float *)member = (float)value;
    else if (field->type == BB_FIELD_DOUBLE)
        *(double *)member = value;
    else
        *(uint32_t *)member = (uint32_t)value;
}

const uint8_t *bb_list_items(const bb_field *field, const uint8_t *member, uint32_t *count) {
    const uint8_t *items;
    memcpy(&items, member, sizeof items);
    memcpy(count, member - field->offset + field->length_offset, sizeof *count);
    return items;
}

bool bb_is_left_out(const bb_field *field, const uint8_t *member) {
    if (!(field->flags & BB_FIELD_OPTIONAL)) return false;
    const bb_field *first = bb_fields_of(field->members, NULL);
    member += first->offset;
    return bb_is_zero(member, first->size) ||
           (first->type == BB_FIELD_STRING && !**(const char *const *)member);
}
