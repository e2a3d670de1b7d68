#include "cli/progress.h"

#include "cli/jobs.h"
#include "cli/report.h"

#include <signal.h>
#include <stdio.h>

enum { BAR_WIDTH = 40 };

static const int stop_signals[] = {SIGINT, SIGTERM};
static volatile sig_atomic_t caught_signal;

static struct {
    const char *label; /* NULL where nothing is drawn. */
    int percent, width;
} bar;

static void catch_signal(int number) { caught_signal = number; }

void cli_begin_progress(const char *label) {
    bar.label = cli_has_terminal() ? label : NULL;
    bar.percent = bar.width = 0;
    for (size_t i = 0; i < BB_COUNT_OF(stop_signals); i++)
        if (signal(stop_signals[i], catch_signal) == SIG_IGN) (void)signal(stop_signals[i], SIG_IGN);
}

int32_t cli_progress(void *unused, double done) {
    static const char full[BAR_WIDTH + 1] = "########################################";
    (void)unused;
    const int percent = (int)(done * 100);
    cli_lock();
    if (bar.label && percent > bar.percent) {
        bar.percent = percent;
        bar.width = fprintf(stderr, "\r%s [%-*.*s] %3d%%", bar.label, BAR_WIDTH, percent * BAR_WIDTH / 100,
                            full, percent);
    }
    cli_unlock();
    return caught_signal != 0;
}

void cli_end_progress(void) {
    if (bar.width > 0) (void)fprintf(stderr, "\r%*s\r", bar.width, "");
    bar.label = NULL;
    for (size_t i = 0; i < BB_COUNT_OF(stop_signals); i++)
        if (signal(stop_signals[i], SIG_DFL) == SIG_IGN) (void)signal(stop_signals[i], SIG_IGN);
    /* A shell stops a script only for a command that died of the signal. */
    if (caught_signal) (void)raise(caught_signal);
}

typedef struct steps {
    cli_step *step;
    void *data;
    uint32_t count, done;
    bb_error failure;
} steps;

static void run_step(void *data, uint32_t index) {
    steps *all = data;
    cli_lock();
    const bool has_failed = all->failure.code != BB_OK;
    cli_unlock();
    if (has_failed) return;
    bb_error error = {.code = BB_ERROR_CANCELLED, .message = "interrupted"};
    const bool is_done = !caught_signal && all->step(all->data, index, &error) == BB_OK;
    cli_lock();
    if (!is_done && all->failure.code == BB_OK) all->failure = error;
    const double done = (double)++all->done / all->count;
    cli_unlock();
    (void)cli_progress(NULL, done);
}

bb_result cli_run_steps(cli_step *step, void *data, uint32_t count, bb_error *error) {
    steps all = {step, data, count, .done = 0};
    cli_run_jobs(NULL, run_step, &all, count);
    if (all.failure.code != BB_OK) *error = all.failure;
    return all.failure.code;
}
