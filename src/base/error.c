#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Drops a UTF-8 sequence that truncation cut short. */
static void trim_partial_character(char *text) {
    size_t start = strlen(text);
    const size_t length = start;
    while (start > 0 && ((unsigned char)text[start - 1] & 0xc0) == 0x80) start--;
    if (start == 0) return;
    const unsigned char lead = (unsigned char)text[--start];
    const size_t expected = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
    if (length - start < expected) text[start] = '\0';
}

/* A message quotes ids and paths as the caller gave them, and must still be one line of UTF-8. */
static void replace_unprintable(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at += bb_character_length(at)) {
        if (*at < 0x20 || *at == 0x7f) *at = ' ';
        if (bb_character_length(at) == 0) *at = '?';
    }
}

/* The arguments may point into the old message. */
static void compose(bb_error *error, bb_result code, const char *suffix, const char *format,
                    va_list arguments) {
    bb_error composed = {.code = code};
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): both callers start it. */
    (void)vsnprintf(composed.message, sizeof composed.message, format, arguments);
    const size_t length = strlen(composed.message);
    memcpy(composed.message + length, suffix, BB_MIN(strlen(suffix), sizeof composed.message - 1 - length));
    trim_partial_character(composed.message);
    replace_unprintable(composed.message);
    *error = composed;
}

void bb_error_set(bb_error *error, bb_result code, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    compose(error, code, "", format, arguments);
    va_end(arguments);
}

void bb_error_null(bb_error *error, const char *expression) {
    char name[128];
    size_t length = 0;
    for (; *expression && length + 1 < sizeof name; expression++)
        if (*expression != '>') name[length++] = (char)(*expression == '-' ? '.' : *expression);
    bb_error_set(error, BB_ERROR_INVALID, "%.*s is null", (int)length, name);
}

void bb_error_prefix(bb_error *error, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    compose(error, error->code, error->message, format, arguments);
    va_end(arguments);
}

void bb_error_unknown(bb_error *error, const char *kind, const char *id, bb_name_getter *name_of,
                      const void *list, uint32_t count) {
    if (!error) return;
    char names[300] = "none";
    size_t length = 0;
    uint32_t left_out = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = name_of(list, i);
        if (!name) continue;
        if (left_out > 0 || length + strlen(name) + 3 > sizeof names)
            left_out++;
        else
            length +=
                (size_t)snprintf(names + length, sizeof names - length, "%s%s", length ? ", " : "", name);
    }
    char shown[128], more[32] = "";
    (void)snprintf(shown, sizeof shown, "%s", id);
    trim_partial_character(shown);
    if (left_out > 0) (void)snprintf(more, sizeof more, " and %lu more", (unsigned long)left_out);
    bb_error_set(error, BB_ERROR_NOT_FOUND, "unknown %s \"%s\"; known: %s%s", kind, shown, names, more);
}

bool bb_is_zero(const void *bytes, size_t size) {
    const unsigned char *first = bytes;
    return size == 0 || (first[0] == 0 && memcmp(first, first + 1, size - 1) == 0);
}

bb_result bb_check_zero(const void *reserved, size_t size, const char *name, bb_error *error) {
    if (bb_is_zero(reserved, size)) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s has a reserved member that is not zero", name);
}

bb_result bb_check_range(const char *name, double value, double min, double max, bb_error *error) {
    if (value >= min && value <= max) return BB_OK;
    return BB_FAIL(error, BB_ERROR_INVALID, "%s is %.12g, must be %.12g to %.12g", name, value, min, max);
}

bb_result bb_check_index(const char *kind, uint32_t index, uint32_t count, bb_error *error) {
    if (index < count) return BB_OK;
    return BB_FAIL(error, BB_ERROR_NOT_FOUND, "%s index is %lu, must be below the count of %lu", kind,
                   (unsigned long)index, (unsigned long)count);
}
