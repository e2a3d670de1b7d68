/* json-c does the parsing. A pass before it covers what json-c would let through without a word: it
 * keeps the last of two equal keys, runs on past a comment that ends in two stars, and builds a tree of
 * any size. */
#include "io/json/parse.h"

#include "base/error.h"

#include <biomeblend/io_definitions.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPEN_KEYS = 256, KEY_CAPACITY = 48 };

typedef struct survey {
    char *text; /* Terminated, and without other zero bytes. */
    uint32_t depth, objects, values;
    /* The keys so far of every object that is open, and where each depth's start. */
    char keys[MAX_OPEN_KEYS][KEY_CAPACITY];
    uint32_t key_count, first_key[BB_MAX_JSON_DEPTH + 1];
    /* A missing bracket also makes keys repeat, so this waits until the syntax has passed. */
    const char *repeat;
    char repeated_key[KEY_CAPACITY];
} survey;

static unsigned long line_of(const char *text, const char *place) {
    unsigned long line = 1;
    for (; text < place; text++) line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

static bb_result check_limit(const survey *s, const char *place, uint32_t count, uint32_t limit,
                             const char *what, bb_error *error) {
    if (count <= limit) return BB_OK;
    return BB_FAIL(error, BB_ERROR_LIMIT, "line %lu: more than %lu %s", line_of(s->text, place),
                   (unsigned long)limit, what);
}

/* Just past the closing quote, or the end of the text. */
static char *skip_string(char *c) {
    const char quote = *c++;
    while (*c && *c != quote) c += *c == '\\' && c[1] ? 2 : 1;
    return *c ? c + 1 : c;
}

/* Turns the comment at `c` into spaces. Returns its end, or NULL if it has none. */
static char *blank_comment(char *c) {
    char *close = c[1] == '*' ? strstr(c + 2, "*/") : NULL;
    if (c[1] == '*' && !close) return NULL;
    for (const char *end = close ? close + 2 : c + strcspn(c, "\r\n"); c < end; c++)
        if (*c != '\n' && *c != '\r') *c = ' ';
    return c;
}

/* The string from `start` to `end`, without its quotes and escapes. No key of ours is long enough to be cut.
 */
static void spell_key(const char *start, char *end, char key[KEY_CAPACITY]) {
    const size_t length = BB_MIN((size_t)(end - start) - 2, KEY_CAPACITY - 1);
    memcpy(key, start + 1, length);
    key[length] = '\0';
    if (!strchr(key, '\\')) return;
    const char next = *end;
    *end = '\0';
    json_object *decoded = json_tokener_parse(start);
    *end = next;
    if (decoded) (void)snprintf(key, KEY_CAPACITY, "%s", json_object_get_string(decoded));
    json_object_put(decoded);
}

static bb_result note_key(survey *s, const char *start, char *end, bb_error *error) {
    BB_TRY(check_limit(s, start, s->key_count + 1, MAX_OPEN_KEYS, "keys in an object", error));
    char *key = s->keys[s->key_count];
    spell_key(start, end, key);
    for (uint32_t i = s->first_key[s->depth]; i < s->key_count && !s->repeat; i++)
        if (strcmp(s->keys[i], key) == 0) {
            s->repeat = start;
            memcpy(s->repeated_key, key, KEY_CAPACITY);
        }
    s->key_count++;
    return BB_OK;
}

static bb_result note_punctuation(survey *s, const char *c, bb_error *error) {
    if (*c == '{' || *c == '[') {
        BB_TRY(check_limit(s, c, ++s->depth, BB_MAX_JSON_DEPTH, "levels of nesting", error));
        s->first_key[s->depth] = s->key_count;
        return check_limit(s, c, ++s->objects, BB_MAX_JSON_OBJECTS, "objects and arrays", error);
    }
    if (*c == ',') return check_limit(s, c, ++s->values, BB_MAX_JSON_VALUES, "values", error);
    if ((*c == '}' || *c == ']') && s->depth > 0) s->key_count = s->first_key[s->depth--];
    return BB_OK;
}

static bb_result survey_text(survey *s, bb_error *error) {
    char *string = NULL, *string_end = NULL;
    for (char *c = s->text; *c;) {
        if (*c == '"' || *c == '\'') {
            string = c;
            c = string_end = skip_string(c);
        } else if (*c == '/' && (c[1] == '/' || c[1] == '*')) {
            char *end = blank_comment(c);
            if (!end)
                return BB_FAIL(error, BB_ERROR_FORMAT, "line %lu: the comment never ends",
                               line_of(s->text, c));
            c = end;
        } else if (*c == ':' && string) {
            BB_TRY(note_key(s, string, string_end, error));
            string = NULL;
            c++;
        } else {
            BB_TRY(note_punctuation(s, c++, error));
        }
    }
    return BB_OK;
}

static bb_result refuse_syntax(const survey *s, const char *at, enum json_tokener_error fault,
                               bb_error *error) {
    if (at > s->text && at[-1] == ',' && *at >= '0' && *at <= '9')
        return BB_FAIL(error, BB_ERROR_FORMAT, "line %lu: a number needs a decimal point, not a comma",
                       line_of(s->text, at));
    if (fault == json_tokener_error_parse_string && at > s->text && (at[-1] == '\\' || at[-1] == 'u'))
        return BB_FAIL(error, BB_ERROR_FORMAT,
                       "line %lu: a backslash in a string must be doubled; use / in paths",
                       line_of(s->text, at));
    int shown = 0;
    while (shown < 24 && at[shown] >= ' ' && at[shown] <= '~') shown++;
    const char *preposition = shown > 0 ? " at "
                              : (unsigned char)*at > '~'
                                  ? " at a curly quote or other character outside ASCII"
                                  : "";
    return BB_FAIL(error, BB_ERROR_FORMAT, "line %lu: %s%s%.*s", line_of(s->text, at),
                   json_tokener_error_desc(fault), preposition, shown, at);
}

static bb_result check_syntax(const survey *s, json_tokener *tokener, bb_error *error) {
    const enum json_tokener_error fault = json_tokener_get_error(tokener);
    const char *end = s->text + json_tokener_get_parse_end(tokener);
    if (fault == json_tokener_error_parse_eof || fault == json_tokener_continue)
        return BB_FAIL(error, BB_ERROR_FORMAT, "line %lu: the text ends before the JSON is complete",
                       line_of(s->text, s->text + strlen(s->text)));
    if (fault != json_tokener_success) return refuse_syntax(s, end, fault, error);
    if (*end)
        return BB_FAIL(error, BB_ERROR_FORMAT,
                       "line %lu: more text follows the JSON; several biomes go in one array",
                       line_of(s->text, end));
    if (s->repeat)
        return BB_FAIL(error, BB_ERROR_FORMAT, "line %lu: the key \"%s\" is given twice",
                       line_of(s->text, s->repeat), s->repeated_key);
    return BB_OK;
}

static bb_result parse_copy(char *text, size_t size, json_object **root, bb_error *error) {
    survey s = {.text = text};
    BB_TRY(survey_text(&s, error));
    json_tokener *tokener = json_tokener_new_ex(BB_MAX_JSON_DEPTH + 1);
    if (!tokener) return BB_OUT_OF_MEMORY(error);
    json_object *tree = json_tokener_parse_ex(tokener, text, (int)size + 1);
    const bb_result result = check_syntax(&s, tokener, error);
    json_tokener_free(tokener);
    if (result == BB_OK)
        *root = tree;
    else
        json_object_put(tree);
    return result;
}

bb_result bb_parse_json(const char *text, size_t size, json_object **root, bb_error *error) {
    if (size > BB_MAX_JSON_BYTES)
        return BB_FAIL(error, BB_ERROR_LIMIT, "the text is too large, must be at most %d bytes",
                       BB_MAX_JSON_BYTES);
    if (size == 0) return BB_FAIL(error, BB_ERROR_FORMAT, "line 1: the text is empty");
    const char *zero = memchr(text, 0, size);
    if (zero)
        return BB_FAIL(error, BB_ERROR_FORMAT, "line %lu: a zero byte; the text must be UTF-8, not UTF-16",
                       line_of(text, zero));
    char *copy = malloc(size + 1);
    if (!copy) return BB_OUT_OF_MEMORY(error);
    memcpy(copy, text, size);
    copy[size] = '\0';
    if (strncmp(copy, "\xef\xbb\xbf", 3) == 0) memset(copy, ' ', 3);
    const bb_result result = parse_copy(copy, size, root, error);
    free(copy);
    return result;
}
