/* The biomeblend command: finds the command, and prints help. */
#include "base/spelling.h"
#include "cli/arguments.h"
#include "cli/report.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
static const cli_command *const commands[] = {
    &cli_presets,
    &cli_show,
    &cli_check,
    &cli_maps,
    &cli_mesh,
    &cli_water,
    &cli_bake,
    &cli_schema,
};
/* clang-format on */

static void print_overview(void) {
    printf("Procedural ground for game engines: heights, splat weights, textures and tints.\n\n"
           "Usage: biomeblend COMMAND [ARGUMENTS]\n"
           "       biomeblend COMMAND --help\n"
           "       biomeblend --version\n\nCommands:\n");
    for (size_t i = 0; i < BB_COUNT_OF(commands); i++)
        printf("  %-9s %s\n", commands[i]->name, commands[i]->summary);
    printf("\nA SOURCE is a built-in id or a JSON file. These options choose an area of it:\n"
           "  --seed N --first X,Z --size N --step S\n\nExamples:\n");
    for (size_t i = 0; i < BB_COUNT_OF(commands); i++)
        printf("%.*s\n", (int)strcspn(commands[i]->examples, "\n"), commands[i]->examples);
}

static void print_option(const cli_option *option) {
    char forms[64];
    (void)snprintf(forms, sizeof forms, "%c%c%c --%s %s", option->letter ? '-' : ' ',
                   option->letter ? option->letter : ' ', option->letter ? ',' : ' ', option->name,
                   option->value ? option->value : "");
    printf("  %-24s %s\n", forms, option->help);
}

static void print_help(const cli_command *command) {
    printf("%s\n\nUsage: biomeblend %s", command->summary, command->name);
    if (command->operands) printf(" %s", command->operands);
    for (const cli_option *const *list = command->options; *list; list++)
        for (const cli_option *option = *list; option->name; option++)
            if (option->is_required) printf(" --%s %s", option->name, option->value);
    printf(command->options[0] ? " [OPTIONS]\n\nOptions:\n" : "\n");
    for (const cli_option *const *list = command->options; *list; list++)
        for (const cli_option *option = *list; option->name; option++) print_option(option);
    printf("\nExamples:\n%s", command->examples);
}

static const char *advise_on_command(bb_speller *speller) {
    if (strncmp(speller->typed, "view", 4) == 0)
        return "the viewer is a program of its own, biomeblend-viewer";
    for (size_t i = 0; i < BB_COUNT_OF(commands); i++) bb_speller_offer(speller, commands[i]->name);
    return bb_speller_advice(speller);
}

static const cli_command *find_command(const char *name) {
    for (size_t i = 0; i < BB_COUNT_OF(commands); i++)
        if (strcmp(name, commands[i]->name) == 0) return commands[i];
    cli_usage_error(NULL, "there is no command \"%s\"; %s", name,
                    advise_on_command(&(bb_speller){.typed = name}));
}

static bool asks_for_help(const char *word) { return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0; }

static bool run(int count, char **words) {
    if (count < 1)
        cli_usage_error(NULL, "a command is needed; %s", advise_on_command(&(bb_speller){.typed = ""}));
    if (strcmp(words[0], "--version") == 0) {
        const unsigned long version = bb_version();
        printf("biomeblend %lu.%lu.%lu (generator %lu)\n", version / 10000, version / 100 % 100,
               version % 100, (unsigned long)bb_generator_version());
        return true;
    }
    if (asks_for_help(words[0]) || strcmp(words[0], "help") == 0) {
        if (count > 1)
            print_help(find_command(words[1]));
        else
            print_overview();
        return true;
    }
    const cli_command *command = find_command(words[0]);
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++)
        if (asks_for_help(words[i])) {
            print_help(command);
            return true;
        }
    const cli_arguments arguments = cli_parse_arguments(command, count - 1, words + 1);
    return command->run(&arguments);
}

/* `words` are UTF-8, and start with the program's name. */
static int run_program(int count, char **words) {
#ifdef SIGXFSZ
    /* A limit on file sizes is then an error like a full disk. */
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
    bool has_succeeded = run(count - 1, words + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        has_succeeded = cli_fail("cannot write to standard output: %s", strerror(errno));
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

int wmain(int count, wchar_t **wide_words);

int wmain(int count, wchar_t **wide_words) {
    char **words = calloc((size_t)count + 1, sizeof *words);
    for (int i = 0; words && i < count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide_words[i], -1, NULL, 0, NULL, NULL);
        words[i] = malloc((size_t)size);
        if (!words[i]) return EXIT_FAILURE;
        WideCharToMultiByte(CP_UTF8, 0, wide_words[i], -1, words[i], size, NULL, NULL);
    }
    return words ? run_program(count, words) : EXIT_FAILURE;
}
#else
int main(int count, char **words) { return run_program(count, words); }
#endif
