/* What the tests of written files share. */
#ifndef BB_TEST_IO_SUPPORT_H
#define BB_TEST_IO_SUPPORT_H

#include "support/failures.h"

#include <biomeblend/io.h>
#include <json.h>

/* The value at a JSON pointer, which must exist. */
json_object *json_at(json_object *root, const char *format, ...) BB_PRINTF(2, 3);

#define number_at(...) json_object_get_double(json_at(__VA_ARGS__))
#define text_at(...) json_object_get_string(json_at(__VA_ARGS__))
#define length_at(...) json_object_array_length(json_at(__VA_ARGS__))

/* Takes strict JSON only. */
json_object *json_parse(const void *text, size_t size);

#endif
