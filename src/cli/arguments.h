/* A command's options and operands. A mistake in them ends the program with status 2, so a command reads
 * them before it starts work. */
#ifndef BB_CLI_ARGUMENTS_H
#define BB_CLI_ARGUMENTS_H

#include "base/compiler.h"
#include "cli/command.h"

enum { CLI_MAX_OPTIONS = 32, CLI_EXIT_USAGE = 2 };

struct cli_arguments {
    const cli_command *command;
    char **operands;
    int operand_count;
    int option_count;
    const cli_option *options[CLI_MAX_OPTIONS];
    const char *values[CLI_MAX_OPTIONS];
};

/* `words` follow the command's name, and are reordered. */
cli_arguments cli_parse_arguments(const cli_command *command, int count, char **words);

_Noreturn void cli_usage_error(const cli_arguments *arguments, const char *format, ...) BB_PRINTF(2, 3);

/* The option's value, "" for a switch, or NULL if it was not given. */
const char *cli_text(const cli_arguments *arguments, const char *name);

/* These give `fallback` if the option was not given. */
int64_t cli_integer(const cli_arguments *arguments, const char *name, int64_t min, int64_t max,
                    int64_t fallback);
double cli_real(const cli_arguments *arguments, const char *name, double min, double max, double fallback);

/* Two integers around `separator`, or where `takes_one` a single one for both. Leaves `pair` alone if the
 * option was not given. */
void cli_pair(const cli_arguments *arguments, const char *name, char separator, bool takes_one, int64_t min,
              int64_t max, int64_t pair[2]);

/* Any 64 bits, written with or without a sign. 0 if the option was not given. */
uint64_t cli_bits(const cli_arguments *arguments, const char *name);

#endif
