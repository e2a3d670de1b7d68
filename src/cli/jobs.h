/* Spreading work over the machine's cores. */
#ifndef BB_CLI_JOBS_H
#define BB_CLI_JOBS_H

#include <biomeblend/io_base.h>

/* The most jobs that run at once. */
enum { CLI_MAX_THREADS = 256 };

/* Has the form of bb_jobs.run. It uses every core that the process may run on. */
void cli_run_jobs(void *unused, bb_job *job, void *data, uint32_t count);

/* The one lock of the program, for the little that jobs share. */
void cli_lock(void);
void cli_unlock(void);

#endif
