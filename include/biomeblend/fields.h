/* The table of fields that validation runs from, for file readers and editors' panels. */
#ifndef BIOMEBLEND_FIELDS_H
#define BIOMEBLEND_FIELDS_H

#include <biomeblend/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The structs that the table describes. */
enum {
    BB_STRUCT_BIOME = 1,        /* bb_biome_def */
    BB_STRUCT_LAYER = 2,        /* bb_layer_def */
    BB_STRUCT_NOISE = 3,        /* bb_noise_def */
    BB_STRUCT_VARIANT = 4,      /* bb_variant_def */
    BB_STRUCT_ZONE = 5,         /* bb_zone_def */
    BB_STRUCT_ZONE_LAYER = 6,   /* bb_zone_layer_def */
    BB_STRUCT_STAMP = 7,        /* bb_stamp */
    BB_STRUCT_SLOPE_RULE = 8,   /* bb_rule_def, in degrees */
    BB_STRUCT_HEIGHT_RULE = 9,  /* bb_rule_def, in world units */
    BB_STRUCT_WORLD = 10,       /* bb_world_def */
    BB_STRUCT_WORLD_BIOME = 11, /* bb_world_biome */
    BB_STRUCT_SPLINE = 12,      /* bb_spline */
    BB_STRUCT_SPLINE_POINT = 13 /* bb_spline_point */
};

enum {
    BB_FIELD_FLOAT = 1,  /* float */
    BB_FIELD_DOUBLE = 2, /* double */
    BB_FIELD_UINT = 3,   /* uint32_t */
    BB_FIELD_CHOICE = 4, /* uint32_t, an index into `choices` */
    BB_FIELD_STRING = 5, /* const char *, of at most `max` bytes */
    BB_FIELD_STRUCT = 6, /* The struct that `members` names, by value */
    BB_FIELD_BOOL = 7,   /* uint32_t, 0 or 1 */
    BB_FIELD_LIST = 8    /* A pointer to `min` to `max` of the struct that `members` names */
};

enum {
    /* A file must give the field, and a string may not be empty. */
    BB_FIELD_REQUIRED = 1,
    /* A struct that is absent while its first field is an empty string or a zero choice. Getters then give
     * it all zero. */
    BB_FIELD_OPTIONAL = 2
};

typedef struct bb_field {
    double min; /* Included. */
    double max; /* Included. */
    /* What a file that leaves the field out means. In a struct, zero means it too, unless zero lies
     * between min and max. */
    double default_value;
    const char *name;           /* The member's name in C. */
    const char *description;    /* One sentence, with the unit. */
    const char *const *choices; /* Lower-case names of the values 0 to max, for BB_FIELD_CHOICE. */
    const void *reserved_pointer;
    uint32_t type;          /* BB_FIELD_FLOAT and so on. */
    uint32_t flags;         /* BB_FIELD_REQUIRED and BB_FIELD_OPTIONAL bits. */
    uint32_t offset;        /* Bytes from the start of the struct. */
    uint32_t size;          /* Bytes in one element. */
    uint32_t count;         /* Elements: 1, or the length of an array. */
    uint32_t members;       /* BB_STRUCT_*, for BB_FIELD_STRUCT and BB_FIELD_LIST. */
    uint32_t length_offset; /* For BB_FIELD_LIST, where its length is: a uint32_t. Its `count` is 1. */
    uint32_t reserved[5];
} bb_field;

/* The fields of a BB_STRUCT_* value, valid for good, and their number in `count`. NULL and 0 for any
 * other value. Threads: any. */
BB_API const bb_field *bb_get_fields(uint32_t structure, uint32_t *count);

/* Checks a number that someone typed for a field, so zero is literal. It is taken as the field would
 * store it, and the message calls it `label` (NULL for the field's name). Threads: any. */
BB_API bb_result bb_check_number(const bb_field *field, const char *label, double value, bb_error *error);

/* The same for a string. Threads: any. */
BB_API bb_result bb_check_string(const bb_field *field, const char *label, const char *value,
                                 bb_error *error);

#ifdef __cplusplus
}
#endif

#endif
