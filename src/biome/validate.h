/* What the table of fields drives: validation, defaults and deep copies. */
#ifndef BB_BIOME_VALIDATE_H
#define BB_BIOME_VALIDATE_H

#include <biomeblend/fields.h>

/* Checks `size` bytes of a BB_STRUCT_* and fills in its defaults, in place. Empty strings become NULL,
 * and absent structs zero. The entries of lists are left to the caller. `prefix` starts each field's name in
 * messages. */
bb_result bb_resolve_struct(uint32_t structure, void *value, size_t size, const char *prefix,
                            bb_error *error);

/* Refuses a range that ends before it starts. */
bb_result bb_check_order(const char *low_name, float low, const char *high_name, float high, bb_error *error);

/* Bytes that the strings of a resolved struct take, terminators included. */
size_t bb_measure_strings(uint32_t structure, const void *value);

/* Copies those strings to `storage` and points the struct at the copies. Returns their end. */
char *bb_keep_strings(uint32_t structure, void *value, char *storage);

/* Checks a string by the rules for ids, or for paths, which may be NULL. */
bb_result bb_check_id(const char *label, const char *id, bb_error *error);
bb_result bb_check_path(const char *label, const char *path, bb_error *error);

#endif
