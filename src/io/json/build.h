/* Building a json-c tree in document order. A failure is kept until bb_json_finish. In every call `key`
 * is NULL for an element of an array. */
#ifndef BB_IO_JSON_BUILD_H
#define BB_IO_JSON_BUILD_H

#include <biomeblend/io_base.h>
#include <stdbool.h>

/* Start from zero. */
typedef struct bb_json {
    struct json_object *open[32];
    uint32_t depth;
    bool has_failed;
} bb_json;

void bb_json_object(bb_json *json, const char *key);
void bb_json_array(bb_json *json, const char *key);
/* Ends the innermost object or array. */
void bb_json_end(bb_json *json);

/* NULL gives null. */
void bb_json_string(bb_json *json, const char *key, const char *value);
void bb_json_bool(bb_json *json, const char *key, bool value);

/* Both give short text that reads back to the same bits, whatever the locale. */
void bb_json_number(bb_json *json, const char *key, double value);
void bb_json_float(bb_json *json, const char *key, float value);

void bb_json_numbers(bb_json *json, const char *key, const double *values, size_t count);
void bb_json_floats(bb_json *json, const char *key, const float *values, size_t count);

/* Frees the tree, whatever the result. `allocator` is the host's, and may be NULL. */
bb_result bb_json_finish(bb_json *json, const bb_allocator *allocator, bb_bytes *text, bb_error *error);

#endif
