/* What the tool says: text, errors, warnings and progress. */
#ifndef BB_CLI_REPORT_H
#define BB_CLI_REPORT_H

#include "base/compiler.h"

#include <biomeblend/io_base.h>
#include <stdbool.h>

/* Prints an error. Always false. */
bool cli_fail(const char *format, ...) BB_PRINTF(1, 2);

/* Prints the library's message unless `result` is BB_OK, and says whether it is. */
bool cli_ok(bb_result result, const bb_error *error);

void cli_warn(const char *format, ...) BB_PRINTF(1, 2);

/* Saves text, or prints it if `path` is NULL, and releases it. */
bool cli_put_text(const char *path, bb_bytes *text);

/* Starts long work. Until it ends, an interrupt cancels it through cli_progress, so that it can clean up. */
void cli_begin_progress(const char *label);

/* Any thread may call it. On a terminal it draws a bar. Gives 1 once the user has interrupted. */
int32_t cli_progress(void *unused, double done);

void cli_end_progress(void);

#endif
