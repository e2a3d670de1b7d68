#include "io/support.h"

#include <stdio.h>

json_object *json_at(json_object *root, const char *format, ...) {
    char pointer[256];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(pointer, sizeof pointer, format, values);
    va_end(values);
    json_object *value = NULL;
    assert_that(json_pointer_get(root, pointer, &value) == 0, "there is no %s", pointer);
    return value;
}

json_object *json_parse(const void *text, size_t size) {
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *root = json_tokener_parse_ex(tokener, text, (int)size);
    assert_that(root, "%s", json_tokener_error_desc(json_tokener_get_error(tokener)));
    json_tokener_free(tokener);
    return root;
}
