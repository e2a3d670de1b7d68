/* Long work: its progress bar, and interrupting it. */
#ifndef BB_CLI_PROGRESS_H
#define BB_CLI_PROGRESS_H

#include <biomeblend/base.h>

/* Starts long work. Until it ends, an interrupt cancels it through cli_progress, so that it can clean up. */
void cli_begin_progress(const char *label);

/* Any thread may call it. On a terminal it draws a bar. Gives 1 once the user has interrupted. */
int32_t cli_progress(void *unused, double done);

/* After an interrupt it does not return, so clean up first. */
void cli_end_progress(void);

typedef bb_result cli_step(void *data, uint32_t index, bb_error *error);

/* Runs the steps on all cores, and reports progress. It starts no more after one has failed, or after an
 * interrupt. */
bb_result cli_run_steps(cli_step *step, void *data, uint32_t count, bb_error *error);

#endif
