/* What the tool says: errors, warnings and remarks. */
#ifndef BB_CLI_REPORT_H
#define BB_CLI_REPORT_H

#include "base/compiler.h"

#include <biomeblend/base.h>
#include <stdbool.h>

/* Prints an error. Always false. */
bool cli_fail(const char *format, ...) BB_PRINTF(1, 2);

/* Prints the library's message unless `result` is BB_OK, and says whether it is. */
bool cli_ok(bb_result result, const bb_error *error);

void cli_warn(const char *format, ...) BB_PRINTF(1, 2);

/* Whether stderr is one. */
bool cli_has_terminal(void);

/* A line for a person, printed only on a terminal. */
void cli_tell(const char *format, ...) BB_PRINTF(1, 2);

#endif
