/* Text to a json-c tree, under the limits of io_definitions.h. */
#ifndef BB_IO_JSON_PARSE_H
#define BB_IO_JSON_PARSE_H

#include <biomeblend/base.h>
#include <json.h>

/* Takes comments, trailing commas and a byte order mark, and refuses a key that an object has twice.
 * Messages start with the line. Release `*root` with json_object_put. */
bb_result bb_parse_json(const char *text, size_t size, json_object **root, bb_error *error);

#endif
