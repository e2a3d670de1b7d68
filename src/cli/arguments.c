#include "cli/arguments.h"

#include "base/spelling.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void cli_usage_error(const cli_arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)fputs("biomeblend: ", stderr);
    (void)vfprintf(stderr, format, values);
    va_end(values);
    (void)fprintf(stderr, "\nSee: biomeblend %s%s--help\n", arguments ? arguments->command->name : "",
                  arguments ? " " : "");
    exit(CLI_EXIT_USAGE);
}

/* The viewer's --at, and the words of other tools, are too far from ours for spelling to find. */
static _Noreturn void refuse_option(const cli_arguments *arguments, const char *word, size_t length) {
    static const char *const synonyms[][2] = {
        {"at", "first"}, {"origin", "first"}, {"out", "output"}, {"resolution", "size"}, {"water", "rivers"}};
    char typed[48];
    const size_t dashes = strspn(word, "-");
    (void)snprintf(typed, sizeof typed, "%.*s", (int)(length - dashes), word + dashes);
    bb_speller speller = {.typed = typed};
    for (size_t i = 0; i < BB_COUNT_OF(synonyms); i++)
        if (strcmp(typed, synonyms[i][0]) == 0) speller.typed = synonyms[i][1];
    for (const cli_option *const *list = arguments->command->options; *list; list++)
        for (const cli_option *option = *list; option->name; option++)
            bb_speller_offer(&speller, option->name);
    cli_usage_error(arguments, "%s has no option %.*s%s%s%s", arguments->command->name, (int)length, word,
                    *speller.best ? "; did you mean --" : "", speller.best, *speller.best ? "?" : "");
}

/* `word` is --name, --name=value or a letter after one dash. */
static const cli_option *find_option(const cli_arguments *arguments, const char *word) {
    const size_t length = strcspn(word, "=");
    for (const cli_option *const *list = arguments->command->options; *list; list++)
        for (const cli_option *option = *list; option->name; option++)
            if (word[1] == '-'
                    ? length == strlen(option->name) + 2 && memcmp(word + 2, option->name, length - 2) == 0
                    : length == 2 && word[1] == option->letter)
                return option;
    refuse_option(arguments, word, length);
}

/* Returns whether it took `next` as the value. */
static bool take_option(cli_arguments *arguments, const char *word, const char *next) {
    const cli_option *option = find_option(arguments, word);
    const char *equals = strchr(word, '=');
    const char *value = !option->value ? "" : equals ? equals + 1 : next;
    if (!option->value && equals) cli_usage_error(arguments, "--%s takes no value", option->name);
    if (option->value && (!value || !*value || (!equals && strncmp(value, "--", 2) == 0)))
        cli_usage_error(arguments, "--%s needs a value: %s", option->name, option->value);
    if (cli_text(arguments, option->name)) cli_usage_error(arguments, "--%s is given twice", option->name);
    if (arguments->option_count == CLI_MAX_OPTIONS) cli_usage_error(arguments, "too many options");
    arguments->options[arguments->option_count] = option;
    arguments->values[arguments->option_count++] = value;
    return option->value && !equals;
}

static void check_complete(const cli_arguments *arguments) {
    const cli_command *command = arguments->command;
    if (arguments->operand_count < command->min_operands)
        cli_usage_error(arguments, "%s needs %s", command->name, command->operands);
    if (arguments->operand_count > command->max_operands)
        cli_usage_error(arguments, "\"%s\" is one argument too many",
                        arguments->operands[command->max_operands]);
    for (const cli_option *const *list = command->options; *list; list++)
        for (const cli_option *option = *list; option->name; option++)
            if (option->is_required && !cli_text(arguments, option->name))
                cli_usage_error(arguments, "%s needs --%s %s", command->name, option->name, option->value);
}

cli_arguments cli_parse_arguments(const cli_command *command, int count, char **words) {
    cli_arguments arguments = {.command = command, .operands = words};
    bool takes_options = true;
    for (int i = 0; i < count; i++) {
        if (!takes_options || words[i][0] != '-' || !words[i][1])
            words[arguments.operand_count++] = words[i];
        else if (strcmp(words[i], "--") == 0)
            takes_options = false;
        else if (take_option(&arguments, words[i], i + 1 < count ? words[i + 1] : NULL))
            i++;
    }
    check_complete(&arguments);
    return arguments;
}

static int index_of(const cli_arguments *arguments, const char *name) {
    int i = 0;
    while (i < arguments->option_count && strcmp(arguments->options[i]->name, name) != 0) i++;
    return i;
}

const char *cli_text(const cli_arguments *arguments, const char *name) {
    const int index = index_of(arguments, name);
    return index < arguments->option_count ? arguments->values[index] : NULL;
}

/* Returns the text after the number, or NULL if there is none in range. */
static const char *read_integer(const char *text, int64_t min, int64_t max, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end > text && errno == 0 && *value >= min && *value <= max ? end : NULL;
}

int64_t cli_integer(const cli_arguments *arguments, const char *name, int64_t min, int64_t max,
                    int64_t fallback) {
    const char *text = cli_text(arguments, name);
    if (!text) return fallback;
    int64_t value;
    const char *end = read_integer(text, min, max, &value);
    if (end && !*end) return value;
    cli_usage_error(arguments, "--%s is \"%s\", must be a whole number from %lld to %lld", name, text,
                    (long long)min, (long long)max);
}

double cli_real(const cli_arguments *arguments, const char *name, double min, double max, double fallback) {
    const char *text = cli_text(arguments, name);
    if (!text) return fallback;
    char *end;
    const double value = strtod(text, &end);
    if (!*end && value >= min && value <= max) return value;
    cli_usage_error(arguments, "--%s is \"%s\", must be a number from %g to %g", name, text, min, max);
}

void cli_pair(const cli_arguments *arguments, const char *name, char separator, bool takes_one, int64_t min,
              int64_t max, int64_t pair[2]) {
    const char *text = cli_text(arguments, name);
    if (!text) return;
    const char *end = read_integer(text, min, max, &pair[0]);
    pair[1] = pair[0];
    if (end && !*end && takes_one) return;
    /* With a leading zero, as in 1,025, it is one number with its thousands marked. */
    const bool has_second = end && *end == separator && !(end[1] == '0' && end[2]);
    if (has_second && (end = read_integer(end + 1, min, max, &pair[1])) != NULL && !*end) return;
    cli_usage_error(arguments, "--%s is \"%s\", must be %s in whole numbers from %lld to %lld", name, text,
                    arguments->options[index_of(arguments, name)]->value, (long long)min, (long long)max);
}

uint64_t cli_bits(const cli_arguments *arguments, const char *name) {
    const char *text = cli_text(arguments, name);
    if (!text) return 0;
    char *end;
    errno = 0;
    const int base = text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 16 : 10;
    const uint64_t value =
        strchr(text, '-') ? (uint64_t)strtoll(text, &end, base) : strtoull(text, &end, base);
    if (!*end && errno == 0) return value;
    cli_usage_error(arguments, "--%s is \"%s\", must be a whole number of at most 64 bits", name, text);
}
