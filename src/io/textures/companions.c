#include "io/textures/companions.h"

#include "base/compiler.h"
#include "io/system.h"

#include <stdio.h>
#include <string.h>

/* A word comes before any that it ends with. */
static const char *const colour_words[] = {"alb_ht", "base_color", "basecolor", "albedo", "diffuse",
                                           "colour", "color",      "diff",      "col"};

/* In order of preference, and ended by NULL. Each is also tried in lower and in upper case. */
static const char *const companion_words[][7] = {
    [BB_MAP_NORMAL_GL] = {"nrm_rgh", "NormalGL", "nor_gl", "Normal-ogl", "Normal_OpenGL", "Normal"},
    [BB_MAP_NORMAL_DX] = {"NormalDX", "nor_dx", "Normal-dx", "Normal_DirectX"},
    [BB_MAP_HEIGHT] = {"Displacement", "Height", "disp"},
    [BB_MAP_ROUGHNESS] = {"Roughness", "rough"},
};

/* ASCII only, whatever the locale. */
static char same_case(char c) { return c; }
static char lower_case(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }
static char upper_case(char c) { return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c); }

static bool divides_words(char c) { return c == '_' || c == '-' || c == '.' || c == ' '; }

/* Offsets in a path. Without a colour word, `word` and `word_end` are at the extension's dot. */
typedef struct name_parts {
    size_t word, word_end, extension;
} name_parts;

static bool is_word_at(const char *text, const char *word) {
    for (; *word; text++, word++)
        if (lower_case(*text) != *word) return false;
    return true;
}

/* Finds the last colour word of the file's own name. */
static name_parts split_name(const char *path) {
    const size_t name = bb_folder_length(path);
    const char *dot = strrchr(path + name, '.');
    const size_t extension = dot ? (size_t)(dot - path) : strlen(path);
    for (size_t end = extension; end > name; end--) {
        if (end < extension && !divides_words(path[end])) continue;
        for (size_t i = 0; i < BB_COUNT_OF(colour_words); i++) {
            const size_t length = strlen(colour_words[i]);
            if (length > end - name || !is_word_at(path + end - length, colour_words[i])) continue;
            if (length == end - name || divides_words(path[end - length - 1]))
                return (name_parts){end - length, end, extension};
        }
    }
    return (name_parts){extension, extension, extension};
}

static bool try_word(const char *path, const name_parts *parts, const char *word, char *found) {
    const char *const extensions[] = {path + parts->extension, ".png", ".jpg"};
    for (size_t i = 0; i < BB_COUNT_OF(extensions); i++) {
        const int length =
            snprintf(found, BB_PATH_CAPACITY, "%.*s%s%s%.*s%s", (int)parts->word, path,
                     parts->word == parts->word_end ? "_" : "", word,
                     (int)(parts->extension - parts->word_end), path + parts->word_end, extensions[i]);
        if (length < BB_PATH_CAPACITY && bb_examine_path(found).is_regular) return true;
    }
    return false;
}

bool bb_find_companion(const char *colour_path, bb_map_kind kind, char found[BB_PATH_CAPACITY]) {
    static char (*const cases[])(char) = {same_case, lower_case, upper_case};
    const name_parts parts = split_name(colour_path);
    for (const char *const *word = companion_words[kind]; *word; word++)
        for (size_t i = 0; i < BB_COUNT_OF(cases); i++) {
            char spelt[16] = "";
            for (size_t c = 0; (*word)[c]; c++) spelt[c] = cases[i]((*word)[c]);
            if (try_word(colour_path, &parts, spelt, found)) return true;
        }
    return false;
}
