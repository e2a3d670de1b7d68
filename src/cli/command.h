/* A command of the tool. Each has a file in commands/ and a line in main.c's table. */
#ifndef BB_CLI_COMMAND_H
#define BB_CLI_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cli_option {
    const char *name;  /* Without the dashes. NULL ends a list. */
    const char *value; /* What --help calls the value, or NULL for a switch. */
    const char *help;
    char letter; /* Of the short form, or 0. */
    bool is_required;
} cli_option;

typedef struct cli_arguments cli_arguments;

typedef struct cli_command {
    const char *name;
    const char *operands; /* As --help shows them. */
    int min_operands, max_operands;
    const char *summary;
    const char *examples;         /* Whole lines. */
    const cli_option *options[6]; /* Up to five lists. */
    /* False after it has reported a failure. */
    bool (*run)(const cli_arguments *arguments);
} cli_command;

extern const cli_command cli_bake;
extern const cli_command cli_check;
extern const cli_command cli_maps;
extern const cli_command cli_mesh;
extern const cli_command cli_presets;
extern const cli_command cli_schema;
extern const cli_command cli_show;
extern const cli_command cli_water;

#endif
