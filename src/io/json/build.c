#include "io/json/build.h"

#include "base/error.h"
#include "io/bytes.h"

#include <json.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_CAPACITY = 48 };

/* Takes ownership of `value`, which is NULL for null. */
static void attach(bb_json *json, const char *key, json_object *value) {
    json_object *parent = json->open[json->depth - 1];
    if (!json->has_failed)
        json->has_failed =
            (key ? json_object_object_add(parent, key, value) : json_object_array_add(parent, value)) != 0;
    if (json->has_failed) json_object_put(value);
}

static void attach_new(bb_json *json, const char *key, json_object *value) {
    json->has_failed |= !value;
    attach(json, key, value);
}

static void begin(bb_json *json, const char *key, json_object *container) {
    json->has_failed |= !container;
    if (json->depth > 0) attach(json, key, container);
    json->open[json->depth++] = container;
}

void bb_json_object(bb_json *json, const char *key) { begin(json, key, json_object_new_object()); }

void bb_json_array(bb_json *json, const char *key) { begin(json, key, json_object_new_array_ext(4)); }

/* Has json-c print the array without line breaks. */
static void keep_on_one_line(json_object *array) {
    size_t length;
    const char *text = json_object_to_json_string_length(array, JSON_C_TO_STRING_SPACED, &length);
    char *copy = text ? malloc(length + 1) : NULL;
    if (!copy) return;
    memcpy(copy, text, length + 1);
    json_object_set_serializer(array, json_object_userdata_to_json_string, copy, json_object_free_userdata);
}

void bb_json_end(bb_json *json) {
    json_object *ended = json->open[--json->depth];
    if (!json->has_failed && json_object_is_type(ended, json_type_array) &&
        json_object_is_type(json_object_array_get_idx(ended, 0), json_type_double))
        keep_on_one_line(ended);
}

void bb_json_string(bb_json *json, const char *key, const char *value) {
    if (value)
        attach_new(json, key, json_object_new_string(value));
    else
        attach(json, key, NULL);
}

void bb_json_bool(bb_json *json, const char *key, bool value) {
    attach_new(json, key, json_object_new_boolean(value));
}

/* The locale's decimal sign may be several bytes long. */
static void use_decimal_point(char *text) {
    char *sign = text + strspn(text, "-0123456789");
    const size_t length = strcspn(sign, "e0123456789");
    if (length == 0) return;
    *sign = '.';
    memmove(sign + 1, sign + length, strlen(sign + length) + 1);
}

static void print_finite(char text[NUMBER_CAPACITY], double value, bool is_float) {
    if (value == trunc(value) && fabs(value) < (is_float ? 1e15 : 0x1p53)) {
        /* Readers take -0 for the integer 0. */
        (void)snprintf(text, NUMBER_CAPACITY, "%.0f%s", value, value == 0 && signbit(value) ? ".0" : "");
        return;
    }
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        (void)snprintf(text, NUMBER_CAPACITY, "%.*g", digits, value);
        const double read = strtod(text, NULL);
        if (is_float ? (float)read == (float)value : read == value) break;
    }
    use_decimal_point(text);
}

static void add_number(bb_json *json, const char *key, double value, bool is_float) {
    char text[NUMBER_CAPACITY] = "NaN";
    if (isfinite(value)) print_finite(text, value, is_float);
    attach_new(json, key, json_object_new_double_s(value, text));
}

void bb_json_number(bb_json *json, const char *key, double value) { add_number(json, key, value, false); }

void bb_json_float(bb_json *json, const char *key, float value) { add_number(json, key, value, true); }

void bb_json_numbers(bb_json *json, const char *key, const double *values, size_t count) {
    bb_json_array(json, key);
    for (size_t i = 0; i < count; i++) bb_json_number(json, NULL, values[i]);
    bb_json_end(json);
}

void bb_json_floats(bb_json *json, const char *key, const float *values, size_t count) {
    bb_json_array(json, key);
    for (size_t i = 0; i < count; i++) bb_json_float(json, NULL, values[i]);
    bb_json_end(json);
}

bb_result bb_json_finish(bb_json *json, const bb_allocator *allocator, bb_bytes *text, bb_error *error) {
    const int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    size_t length = 0;
    const char *printed =
        json->has_failed ? NULL : json_object_to_json_string_length(json->open[0], style, &length);
    const bb_result result =
        printed ? bb_bytes_create(allocator, length + 1, text, error) : BB_OUT_OF_MEMORY(error);
    if (result == BB_OK) {
        memcpy(text->data, printed, length);
        text->data[length] = '\n';
    }
    json_object_put(json->open[0]);
    return result;
}
