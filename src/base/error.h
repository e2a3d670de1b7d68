/* Building error messages. Every function accepts a NULL `error`. */
#ifndef BB_BASE_ERROR_H
#define BB_BASE_ERROR_H

#include "base/compiler.h"

#include <biomeblend/base.h>
#include <stdbool.h>

/* Returns from the calling function if `call` fails. */
#define BB_TRY(call)                                                                                         \
    do {                                                                                                     \
        const bb_result tried_ = (call);                                                                     \
        if (tried_ != BB_OK) return tried_;                                                                  \
    } while (0)

/* The same, and puts formatted text in front of the message. */
#define BB_TRY_IN(call, error, ...)                                                                          \
    do {                                                                                                     \
        const bb_result tried_ = (call);                                                                     \
        if (tried_ != BB_OK) return bb_error_prefix(error, __VA_ARGS__), tried_;                             \
    } while (0)

/* Sets the error, and has the value `code`. A macro, so that analysers see that it is not BB_OK. */
#define BB_FAIL(error, code, ...) (bb_error_set(error, code, __VA_ARGS__), (bb_result)(code))

/* Returns an error that names `pointer` if it is null. */
#define BB_REQUIRE(pointer, error)                                                                           \
    do {                                                                                                     \
        if (!(pointer)) return bb_error_null(error, #pointer), BB_ERROR_INVALID;                             \
    } while (0)

#define BB_OUT_OF_MEMORY(error) BB_FAIL(error, BB_ERROR_NO_MEMORY, "out of memory")

/* Checks the member `reserved` of the struct at `pointer`, which the message calls `name`. */
#define BB_CHECK_RESERVED(pointer, name, error)                                                              \
    bb_check_zero(&(pointer)->reserved, sizeof((pointer)->reserved), name, error)

void bb_error_set(bb_error *error, bb_result code, const char *format, ...) BB_PRINTF(3, 4);

/* `expression` is C, and its arrows become dots. */
void bb_error_null(bb_error *error, const char *expression);

/* Puts text in front of the message, such as the name of the file that it is about. */
void bb_error_prefix(bb_error *error, const char *format, ...) BB_PRINTF(2, 3);

/* Gives the name of item `index`, or NULL to skip it. */
typedef const char *bb_name_getter(const void *list, uint32_t index);

/* Reports that no `kind` is called `id`, and lists those that exist. */
void bb_error_unknown(bb_error *error, const char *kind, const char *id, bb_name_getter *name_of,
                      const void *list, uint32_t count);

bool bb_is_zero(const void *bytes, size_t size);

bb_result bb_check_zero(const void *reserved, size_t size, const char *name, bb_error *error);

bb_result bb_check_index(const char *kind, uint32_t index, uint32_t count, bb_error *error);

/* Refuses NaN too. */
bb_result bb_check_range(const char *name, double value, double min, double max, bb_error *error);

#endif
