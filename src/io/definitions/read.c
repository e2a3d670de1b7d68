#include "io/definitions/read.h"

#include "base/error.h"
#include "base/spelling.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The way from the root to a value. Messages about a value start with a space or a dot, and the way is
 * put in front of them only on failure. */
typedef struct place {
    const struct place *parent;
    const char *key; /* NULL for an element of an array. */
    size_t index;
} place;

static bb_result locate(const place *at, bb_result result, bb_error *error) {
    for (; at && result != BB_OK; at = at->parent)
        if (at->key)
            bb_error_prefix(error, "%s%s", at->parent ? "." : "", at->key);
        else
            bb_error_prefix(error, "[%lu]", (unsigned long)at->index);
    return result;
}

#define FAIL_AT(at, error, code, ...)                                                                        \
    (locate(at, BB_FAIL(error, code, __VA_ARGS__), error), (bb_result)(code))

/* A value as JSON, cut short, so that a message shows it without passing on control characters. */
typedef struct excerpt {
    char text[72];
} excerpt;

static excerpt quote_value(json_object *value) {
    excerpt shown;
    const char *text = json_object_is_type(value, json_type_object) ? "an object"
                       : json_object_is_type(value, json_type_array)
                           ? "an array"
                           : json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!text) text = "a value";
    size_t length = BB_MIN(strlen(text), sizeof shown.text - sizeof "...");
    while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80) length--;
    (void)snprintf(shown.text, sizeof shown.text, "%.*s%s", (int)length, text, text[length] ? "..." : "");
    return shown;
}

static bb_result refuse_type(const place *at, json_object *value, const char *wanted, bb_error *error) {
    return FAIL_AT(at, error, BB_ERROR_FORMAT, "%s is %s, must be %s", at ? "" : "the JSON",
                   quote_value(value).text, wanted);
}

/* Shows how the object starts, since people write a point as an array and a biome as its name. */
static bb_result refuse_struct(const place *at, json_object *value, uint32_t structure, bb_error *error) {
    const bb_field *fields = bb_fields_of(structure, NULL);
    const bool names_file = structure == BB_STRUCT_BIOME && json_object_is_type(value, json_type_string);
    return FAIL_AT(at, error, BB_ERROR_FORMAT, " is %s, must be an object%s{\"%s\": ..., ...}",
                   quote_value(value).text,
                   names_file ? "; no other file is read, so paste the biome here, as " : ", as in ",
                   bb_key_of(fields).text);
}

static const bb_section *find_section(const char *key) {
    for (uint32_t i = 0; i < bb_section_count; i++)
        if (strcmp(key, bb_sections[i].key) == 0) return &bb_sections[i];
    return NULL;
}

/* Whether the key makes a file more than one bare biome. */
static bool is_file_key(const char *key) { return find_section(key) || strcmp(key, BB_SEED_KEY) == 0; }

static const char *advise_on_key(const place *at, bb_speller *speller) {
    if (strcmp(speller->typed, "roads") == 0 || strcmp(speller->typed, "road") == 0)
        return "roads are \"splines\" at the top of the file, each with \"zone\": \"road\"";
    if (at && is_file_key(speller->typed))
        return "that goes at the top of the file, beside \"world\" and \"biomes\"";
    return bb_speller_advice(speller);
}

static bb_result refuse_key(const place *at, bb_speller *speller, bb_error *error) {
    json_object *key = json_object_new_string(speller->typed);
    const excerpt shown = quote_value(key);
    json_object_put(key);
    return FAIL_AT(at, error, BB_ERROR_FORMAT, "%sunknown key %s; %s", at ? " has an " : "", shown.text,
                   advise_on_key(at, speller));
}

static bool is_number(json_object *value) {
    return json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
}

static bb_result read_number(const bb_field *field, json_object *value, const place *at, void *member,
                             bb_error *error) {
    if (value && !is_number(value)) return refuse_type(at, value, "a number", error);
    const double number = value ? json_object_get_double(value) : field->default_value;
    if (value) BB_TRY(locate(at, bb_check_number(field, "", number, error), error));
    bb_store_number(field, member, number);
    return BB_OK;
}

static bb_result read_bool(const bb_field *field, json_object *value, const place *at, void *member,
                           bb_error *error) {
    if (value && !json_object_is_type(value, json_type_boolean))
        return refuse_type(at, value, "true or false", error);
    bb_store_number(field, member, value ? json_object_get_boolean(value) : field->default_value);
    return BB_OK;
}

static bb_result read_choice(const bb_field *field, json_object *value, const place *at, void *member,
                             bb_error *error) {
    if (!value) return read_number(field, NULL, at, member, error);
    const char *typed = json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
    for (uint32_t i = 0; i <= (uint32_t)field->max; i++)
        if (bb_equal_ignoring_case(typed, field->choices[i])) {
            bb_store_number(field, member, i);
            return BB_OK;
        }
    bb_speller speller = {.typed = typed};
    for (uint32_t i = 0; i <= (uint32_t)field->max; i++) bb_speller_offer(&speller, field->choices[i]);
    return FAIL_AT(at, error, BB_ERROR_INVALID, " is %s, must be one of %s", quote_value(value).text,
                   speller.names);
}

static bb_result read_string(bb_document *document, const bb_field *field, json_object *value,
                             const place *at, void *member, bb_error *error) {
    if (value && !json_object_is_type(value, json_type_string))
        return refuse_type(at, value, "a string", error);
    const char *text = value ? json_object_get_string(value) : "";
    const size_t length = strlen(text);
    if (strcmp(field->name, "path") == 0 && strpbrk(text, "\b\f\n\r\t"))
        return FAIL_AT(at, error, BB_ERROR_INVALID,
                       " is %s, where a backslash makes a control character; use / in paths",
                       quote_value(value).text);
    if (length != (size_t)json_object_get_string_len(value))
        return FAIL_AT(at, error, BB_ERROR_INVALID, " holds a control character");
    BB_TRY(locate(at, bb_check_string(field, "", text, error), error));
    if (length == 0) return BB_OK;
    char *copy = bb_document_allocate(document, length + 1);
    if (!copy) return BB_OUT_OF_MEMORY(error);
    *(const char **)member = memcpy(copy, text, length + 1);
    return BB_OK;
}

static bb_result read_struct(bb_document *document, uint32_t structure, json_object *object, const place *at,
                             uint8_t *value, bb_error *error);

static bb_result read_list(bb_document *document, const bb_field *field, json_object *array, const place *at,
                           uint8_t *member, bb_error *error) {
    if (!array) return BB_OK;
    if (!json_object_is_type(array, json_type_array)) return refuse_type(at, array, "an array", error);
    const uint32_t count = (uint32_t)json_object_array_length(array);
    if (count < field->min || count > field->max)
        return FAIL_AT(at, error, BB_ERROR_INVALID, " must have %.0f to %.0f items, not %lu", field->min,
                       field->max, (unsigned long)count);
    uint8_t *items = bb_document_allocate(document, (size_t)count * field->size);
    if (!items) return BB_OUT_OF_MEMORY(error);
    memcpy(member, &items, sizeof items);
    memcpy(member - field->offset + field->length_offset, &count, sizeof count);
    for (size_t i = 0; i < count; i++) {
        const place item_at = {at, NULL, i};
        json_object *item = json_object_array_get_idx(array, i);
        if (!item) return refuse_type(&item_at, NULL, "an object", error);
        BB_TRY(read_struct(document, field->members, item, &item_at, items + i * field->size, error));
    }
    return BB_OK;
}

/* `value` is NULL where the file leaves it out or gives null. */
static bb_result read_element(bb_document *document, const bb_field *field, json_object *value,
                              const place *at, uint8_t *member, bb_error *error) {
    if (!value && field->flags & BB_FIELD_REQUIRED) return FAIL_AT(at, error, BB_ERROR_FORMAT, " is missing");
    switch (field->type) {
    case BB_FIELD_STRING: return read_string(document, field, value, at, member, error);
    case BB_FIELD_CHOICE: return read_choice(field, value, at, member, error);
    case BB_FIELD_BOOL: return read_bool(field, value, at, member, error);
    case BB_FIELD_LIST: return read_list(document, field, value, at, member, error);
    case BB_FIELD_STRUCT:
        if (!value && field->flags & BB_FIELD_OPTIONAL) return BB_OK;
        return read_struct(document, field->members, value, at, member, error);
    default: return read_number(field, value, at, member, error);
    }
}

static bb_result check_null(const bb_field *field, const place *at, bb_error *error) {
    return bb_takes_null(field) ? BB_OK : FAIL_AT(at, error, BB_ERROR_FORMAT, " is null, must have a value");
}

static bb_result read_field(bb_document *document, const bb_field *field, json_object *value, const place *at,
                            uint8_t *member, bb_error *error) {
    if (field->count == 1 || (!value && field->flags & BB_FIELD_REQUIRED))
        return read_element(document, field, value, at, member, error);
    if (value && !json_object_is_type(value, json_type_array))
        return FAIL_AT(at, error, BB_ERROR_FORMAT, " is %s, must be an array of %lu", quote_value(value).text,
                       (unsigned long)field->count);
    if (value && json_object_array_length(value) != field->count)
        return FAIL_AT(at, error, BB_ERROR_FORMAT, " must have %lu items, not %lu",
                       (unsigned long)field->count, (unsigned long)json_object_array_length(value));
    for (size_t i = 0; i < field->count; i++) {
        const place item_at = {at, NULL, i};
        json_object *item = value ? json_object_array_get_idx(value, i) : NULL;
        if (value && !item) BB_TRY(check_null(field, &item_at, error));
        BB_TRY(read_element(document, field, item, &item_at, member + i * field->size, error));
    }
    return BB_OK;
}

static bool is_header_key(const char *key) {
    return strcmp(key, BB_VERSION_KEY) == 0 || strcmp(key, BB_SCHEMA_KEY) == 0;
}

/* Comes before all else, since a newer format's keys are not misspelt. */
static bb_result check_version(json_object *object, const place *at, bb_error *error) {
    json_object *version = json_object_object_get(object, BB_VERSION_KEY);
    const place version_at = {at, BB_VERSION_KEY, 0};
    if (!version) return BB_OK;
    if (!is_number(version)) return refuse_type(&version_at, version, "a number", error);
    if (json_object_get_double(version) == BB_DEFINITIONS_VERSION) return BB_OK;
    return FAIL_AT(&version_at, error, BB_ERROR_FORMAT,
                   " is %s, but this library reads only format version %d", quote_value(version).text,
                   BB_DEFINITIONS_VERSION);
}

static bb_result check_keys(uint32_t structure, json_object *object, const place *at, bb_error *error) {
    uint32_t count;
    const bb_field *fields = bb_fields_of(structure, &count);
    /* A biome can be a whole file, and may be pasted into another as it is. */
    const bool has_header = structure == BB_STRUCT_BIOME;
    if (has_header) BB_TRY(check_version(object, at, error));
    json_object_iter member;
    json_object_object_foreachC(object, member) {
        bool is_known = has_header && is_header_key(member.key);
        for (uint32_t i = 0; i < count && !is_known; i++)
            is_known =
                member.key[0] == fields[i].name[0] && strcmp(member.key, bb_key_of(&fields[i]).text) == 0;
        if (is_known) continue;
        bb_speller speller = {.typed = member.key};
        for (uint32_t i = 0; i < count; i++) bb_speller_offer(&speller, bb_key_of(&fields[i]).text);
        for (uint32_t i = 0; !at && i < bb_section_count; i++) bb_speller_offer(&speller, bb_sections[i].key);
        return refuse_key(at, &speller, error);
    }
    return BB_OK;
}

/* A NULL `object` gives the defaults. */
static bb_result read_struct(bb_document *document, uint32_t structure, json_object *object, const place *at,
                             uint8_t *value, bb_error *error) {
    if (object && !json_object_is_type(object, json_type_object))
        return refuse_struct(at, object, structure, error);
    if (object) BB_TRY(check_keys(structure, object, at, error));
    uint32_t count;
    const bb_field *fields = bb_fields_of(structure, &count);
    for (const bb_field *field = fields; field < fields + count; field++) {
        const bb_key key = bb_key_of(field);
        const place member_at = {at, key.text, 0};
        json_object *member = NULL;
        if (json_object_object_get_ex(object, key.text, &member) && !member)
            BB_TRY(check_null(field, &member_at, error));
        BB_TRY(read_field(document, field, member, &member_at, value + field->offset, error));
    }
    return BB_OK;
}

static bb_result read_item(bb_document *document, const bb_section *section, json_object *object,
                           const place *at, uint8_t *item, bb_error *error) {
    if (!object) return refuse_type(at, NULL, "an object", error);
    BB_TRY(read_struct(document, section->structure, object, at, item, error));
    const bb_result result =
        section->structure == BB_STRUCT_BIOME    ? bb_validate_biome((bb_biome_def *)item, error)
        : section->structure == BB_STRUCT_RIVERS ? bb_validate_rivers((bb_rivers_def *)item, error)
                                                 : BB_OK;
    if (result == BB_OK) return BB_OK;
    bb_respell_message(error);
    if (at) bb_error_prefix(error, ".");
    return locate(at, result, error);
}

static uint8_t *make_section(bb_document *document, const bb_section *section, uint32_t count) {
    uint8_t *items = bb_document_allocate(document, count * section->item_size);
    memcpy((uint8_t *)&document->definitions + section->items_offset, &items, sizeof items);
    if (section->max_count > 1)
        memcpy((uint8_t *)&document->definitions + section->count_offset, &count, sizeof count);
    return items;
}

static bb_result read_single(bb_document *document, const bb_section *section, json_object *object,
                             const place *at, bb_error *error) {
    uint8_t *item = make_section(document, section, 1);
    return item ? read_item(document, section, object, at, item, error) : BB_OUT_OF_MEMORY(error);
}

static bb_result read_section(bb_document *document, const bb_section *section, json_object *array,
                              const place *at, bb_error *error) {
    if (section->max_count == 1) return read_single(document, section, array, at, error);
    if (!json_object_is_type(array, json_type_array)) return refuse_type(at, array, "an array", error);
    const size_t count = json_object_array_length(array);
    if (count > section->max_count)
        return BB_FAIL(error, BB_ERROR_LIMIT, "there are %lu %s, must be at most %lu", (unsigned long)count,
                       section->key, (unsigned long)section->max_count);
    uint8_t *items = make_section(document, section, (uint32_t)count);
    if (!items) return BB_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        BB_TRY(read_item(document, section, json_object_array_get_idx(array, i), &(place){at, NULL, i},
                         items + i * section->item_size, error));
    return BB_OK;
}

static bool parse_seed(json_object *value, uint64_t *seed) {
    if (is_number(value)) {
        const double number = json_object_get_double(value);
        return number >= 0 && number <= (double)BB_MAX_NUMBER_SEED &&
               (double)(*seed = (uint64_t)number) == number;
    }
    const size_t length = (size_t)json_object_get_string_len(value);
    if (length == 0 || strspn(json_object_get_string(value), "0123456789") != length) return false;
    errno = 0;
    *seed = strtoull(json_object_get_string(value), NULL, 10);
    return errno == 0;
}

static bb_result read_seed(bb_document *document, json_object *value, bb_error *error) {
    document->definitions.seed = &document->seed;
    if (parse_seed(value, &document->seed)) return BB_OK;
    return refuse_type(&(place){NULL, BB_SEED_KEY, 0}, value,
                       "a whole number from 0 to 2^64 - 1, in quotes from 2^53 on", error);
}

static bb_result read_sections(bb_document *document, json_object *root, bb_error *error) {
    BB_TRY(check_version(root, NULL, error));
    json_object_iter member;
    json_object_object_foreachC(root, member) {
        const bb_section *section = find_section(member.key);
        if (section && member.val)
            BB_TRY(read_section(document, section, member.val, &(place){NULL, section->key, 0}, error));
        if (strcmp(member.key, BB_SEED_KEY) == 0) BB_TRY(read_seed(document, member.val, error));
        if (is_file_key(member.key) || is_header_key(member.key)) continue;
        bb_speller speller = {.typed = member.key};
        for (uint32_t i = 0; i < bb_section_count; i++) bb_speller_offer(&speller, bb_sections[i].key);
        bb_speller_offer(&speller, BB_SEED_KEY);
        return refuse_key(NULL, &speller, error);
    }
    return BB_OK;
}

bb_result bb_read_document(json_object *root, bb_document *document, bb_error *error) {
    if (json_object_is_type(root, json_type_array))
        return read_section(document, bb_biome_section, root, NULL, error);
    if (!json_object_is_type(root, json_type_object))
        return refuse_type(NULL, root, "an object or an array", error);
    json_object_iter member;
    json_object_object_foreachC(root, member) {
        if (!is_file_key(member.key)) continue;
        if (!json_object_object_get(root, "layers")) return read_sections(document, root, error);
        return BB_FAIL(
            error, BB_ERROR_FORMAT,
            "\"%s\" is no part of a biome; put the biome in \"biomes\": [...], and \"%s\" beside that",
            member.key, member.key);
    }
    return read_single(document, bb_biome_section, root, NULL, error);
}
