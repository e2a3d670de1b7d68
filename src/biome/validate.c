#include "biome/validate.h"

#include "base/error.h"
#include "base/utf8.h"

#include <biomeblend/biome.h>
#include <float.h>
#include <math.h>
#include <string.h>

static bool is_allowed(const bb_field *field, double value) {
    if (field->type == BB_FIELD_FLOAT)
        return value >= -FLT_MAX && value <= FLT_MAX && (float)value >= (float)field->min &&
               (float)value <= (float)field->max;
    return value >= field->min && value <= field->max &&
           (field->type == BB_FIELD_DOUBLE || value == (double)(uint32_t)value);
}

bb_result bb_check_number(const bb_field *field, const char *label, double value, bb_error *error) {
    BB_REQUIRE(field, error);
    if (!label) label = field->name;
    const bool is_whole =
        field->type == BB_FIELD_UINT || field->type == BB_FIELD_CHOICE || field->type == BB_FIELD_BOOL;
    if (!is_whole && field->type != BB_FIELD_FLOAT && field->type != BB_FIELD_DOUBLE)
        return BB_FAIL(error, BB_ERROR_INVALID, "%s is not a number", label);
    if (is_allowed(field, value)) return BB_OK;

    const bool is_barely_out =
        fabs(value - BB_MIN(BB_MAX(value, field->min), field->max)) < 1e-6 * fabs(value);
    const bool is_in_range = value >= field->min && value <= field->max;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s is %.*g, must be %s%.12g to %.12g", label,
                   field->type != BB_FIELD_FLOAT ? 12
                   : is_barely_out               ? 9
                                                 : 7,
                   value, is_whole && is_in_range ? "a whole number from " : "", field->min, field->max);
}

/* What is wrong with a string, apart from its length, or NULL. */
static const char *string_fault(const bb_field *field, const char *value, size_t *length) {
    const unsigned char *text = (const unsigned char *)(value ? value : "");
    if (!*text && field->flags & BB_FIELD_REQUIRED) return "is missing or empty";
    for (*length = 0; text[*length] && (double)*length <= field->max;) {
        if (text[*length] < 0x20 || text[*length] == 0x7f) return "holds a control character";
        const size_t step = bb_character_length(text + *length);
        if (step == 0) return "is not valid UTF-8";
        *length += step;
    }
    return NULL;
}

bb_result bb_check_string(const bb_field *field, const char *label, const char *value, bb_error *error) {
    BB_REQUIRE(field, error);
    if (!label) label = field->name;
    size_t length = 0;
    const char *fault =
        field->type == BB_FIELD_STRING ? string_fault(field, value, &length) : "is not a string";
    if (fault) return BB_FAIL(error, BB_ERROR_INVALID, "%s %s", label, fault);
    if ((double)length > field->max)
        return BB_FAIL(error, BB_ERROR_INVALID, "%s is too long, must be at most %.0f bytes", label,
                       field->max);
    return BB_OK;
}

bb_result bb_check_id(const char *label, const char *id, bb_error *error) {
    return bb_check_string(&bb_get_fields(BB_STRUCT_VARIANT, NULL)[0], label, id, error);
}

bb_result bb_check_path(const char *label, const char *path, bb_error *error) {
    return bb_check_string(&bb_get_fields(BB_STRUCT_VARIANT, NULL)[1], label, path, error);
}

static bb_result resolve_number(const bb_field *field, void *member, bb_error *error) {
    const bool takes_default = field->min > 0 && bb_is_zero(member, field->size);
    if (field->type == BB_FIELD_FLOAT) {
        if (takes_default) *(float *)member = (float)field->default_value;
        return bb_check_number(field, "", *(float *)member, error);
    }
    if (field->type == BB_FIELD_DOUBLE) {
        if (takes_default) *(double *)member = field->default_value;
        return bb_check_number(field, "", *(double *)member, error);
    }
    if (takes_default) *(uint32_t *)member = (uint32_t)field->default_value;
    return bb_check_number(field, "", *(uint32_t *)member, error);
}

static bb_result resolve_members(uint32_t structure, uint8_t *value, size_t size, bool is_absent,
                                 bb_error *error);

static bool starts_empty(uint32_t structure, const uint8_t *value) {
    const bb_field *first = bb_get_fields(structure, NULL);
    const void *member = value + first->offset;
    return bb_is_zero(member, first->size) ||
           (first->type == BB_FIELD_STRING && !**(const char *const *)member);
}

static bb_result check_list(const bb_field *field, const uint8_t *value, bb_error *error) {
    const uint32_t length = *(const uint32_t *)(value + field->length_offset);
    if (length < field->min || length > field->max)
        return BB_FAIL(error, BB_ERROR_INVALID, " has %lu entries, must have %.0f to %.0f",
                       (unsigned long)length, field->min, field->max);
    return bb_is_zero(value + field->offset, sizeof(void *)) ? BB_FAIL(error, BB_ERROR_INVALID, " is null")
                                                             : BB_OK;
}

/* Public structs have no padding, so every byte outside the fields is reserved. */
static bb_result check_reserved(const bb_field *fields, uint32_t count, const uint8_t *value, size_t size,
                                bb_error *error) {
    uint8_t rest[sizeof(bb_biome_def)]; /* The largest struct. */
    memcpy(rest, value, size);
    for (const bb_field *field = fields; field < fields + count; field++) {
        const bool is_list = field->type == BB_FIELD_LIST;
        memset(rest + field->offset, 0, is_list ? sizeof(void *) : (size_t)field->size * field->count);
        if (is_list) memset(rest + field->length_offset, 0, sizeof(uint32_t));
    }
    if (bb_is_zero(rest, size)) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "reserved is not zero; start the struct from zero");
}

/* A message starts without the field's name, and each level prefixes its part on the way out. */
static bb_result resolve_element(const bb_field *field, void *member, bool is_absent, bb_error *error) {
    if (field->type == BB_FIELD_STRING) {
        const char **text = member;
        if (*text && !**text) *text = NULL;
        return is_absent ? BB_OK : bb_check_string(field, "", *text, error);
    }
    if (field->type != BB_FIELD_STRUCT) return resolve_number(field, member, error);
    const bool is_left_out = field->flags & BB_FIELD_OPTIONAL && starts_empty(field->members, member);
    const bb_result result = resolve_members(field->members, member, field->size, is_left_out, error);
    if (result != BB_OK) bb_error_prefix(error, ".");
    if (is_left_out) memset(member, 0, field->size);
    return result;
}

static bb_result resolve_members(uint32_t structure, uint8_t *value, size_t size, bool is_absent,
                                 bb_error *error) {
    uint32_t count;
    const bb_field *fields = bb_get_fields(structure, &count);
    for (const bb_field *field = fields; field < fields + count; field++)
        for (uint32_t i = 0; i < field->count; i++) {
            const bb_result result =
                field->type == BB_FIELD_LIST
                    ? check_list(field, value, error)
                    : resolve_element(field, value + field->offset + (size_t)i * field->size, is_absent,
                                      error);
            if (result == BB_OK) continue;
            if (field->count > 1) bb_error_prefix(error, "[%lu]", (unsigned long)i);
            bb_error_prefix(error, "%s", field->name);
            return result;
        }

    return check_reserved(fields, count, value, size, error);
}

bb_result bb_check_order(const char *low_name, float low, const char *high_name, float high,
                         bb_error *error) {
    if (low <= high) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s is %.7g, must be at least its %s of %.7g", high_name, high,
                   low_name, low);
}

bb_result bb_resolve_struct(uint32_t structure, void *value, size_t size, const char *prefix,
                            bb_error *error) {
    const bb_result result = resolve_members(structure, value, size, false, error);
    if (result != BB_OK) bb_error_prefix(error, "%s", prefix);
    return result;
}

/* Returns the strings' size, and copies them if there is `storage`. */
static size_t walk_strings(uint32_t structure, uint8_t *value, char *storage) {
    uint32_t count;
    const bb_field *fields = bb_get_fields(structure, &count);
    size_t total = 0;
    for (const bb_field *field = fields; field < fields + count; field++)
        for (uint32_t i = 0; i < field->count; i++) {
            void *member = value + field->offset + (size_t)i * field->size;
            if (field->type == BB_FIELD_STRUCT)
                total += walk_strings(field->members, member, storage ? storage + total : NULL);
            const char **text = member;
            if (field->type != BB_FIELD_STRING || !*text) continue;
            const size_t size = strlen(*text) + 1;
            if (storage) *text = memcpy(storage + total, *text, size);
            total += size;
        }
    return total;
}

size_t bb_measure_strings(uint32_t structure, const void *value) {
    return walk_strings(structure, (uint8_t *)value, NULL);
}

char *bb_keep_strings(uint32_t structure, void *value, char *storage) {
    return storage + walk_strings(structure, value, storage);
}
