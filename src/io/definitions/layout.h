/* How the core's table of fields maps to JSON. Reading, writing and the schema all go by this. */
#ifndef BB_IO_DEFINITIONS_LAYOUT_H
#define BB_IO_DEFINITIONS_LAYOUT_H

#include "io/definitions/rivers.h"

#include <stdbool.h>

#define BB_VERSION_KEY "version"
#define BB_SCHEMA_KEY "$schema"
#define BB_SEED_KEY "seed"

/* The greatest seed that may be a number. Most readers of JSON round larger ones, so those are strings. */
#define BB_MAX_NUMBER_SEED ((UINT64_C(1) << 53) - 1)

/* A list of a file, or its single item of a kind, and where bb_definitions holds it. */
typedef struct bb_section {
    const char *key;
    const char *description;
    uint32_t structure; /* BB_STRUCT_* of the items. */
    uint32_t max_count; /* 1 for a single item, which has no count and is not in an array. */
    size_t item_size, items_offset, count_offset;
} bb_section;

/* In the order of writing. */
extern const bb_section bb_sections[];
extern const uint32_t bb_section_count;
/* The one that a file may hold bare. */
extern const bb_section *const bb_biome_section;

/* The items of a section, and their number. */
const uint8_t *bb_section_items(const bb_definitions *definitions, const bb_section *section,
                                uint32_t *count);

/* Checks a host's struct, but not the items that it points to. */
bb_result bb_check_definitions(const bb_definitions *definitions, bb_error *error);

typedef struct bb_key {
    char text[48];
} bb_key;

/* The camelCase of the field's name. */
bb_key bb_key_of(const bb_field *field);

/* Respells the fields that a message of the core names as a file has them. */
void bb_respell_message(bb_error *error);

/* Whether null may stand for leaving the field out. Not for a number: JavaScript writes NaN as null, and a
 * default would hide that. */
bool bb_takes_null(const bb_field *field);

double bb_load_number(const bb_field *field, const void *member);
void bb_store_number(const bb_field *field, void *member, double value);

/* The items of a BB_FIELD_LIST at `member`, and their number. */
const uint8_t *bb_list_items(const bb_field *field, const uint8_t *member, uint32_t *count);

/* Whether an element of a BB_FIELD_STRUCT is optional and not in use. */
bool bb_is_left_out(const bb_field *field, const uint8_t *member);

#endif
