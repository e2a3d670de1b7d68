#include "cli/report.h"

#include "cli/jobs.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#else
#include <unistd.h>
#endif

enum { BAR_WIDTH = 40, STDERR_DESCRIPTOR = 2 };

static const int stop_signals[] = {SIGINT, SIGTERM};
static volatile sig_atomic_t caught_signal;

static struct {
    const char *label; /* NULL where nothing is drawn. */
    int percent, width;
} bar;

static void print_line(const char *prefix, const char *format, va_list values) {
    (void)fprintf(stderr, "biomeblend: %s", prefix);
    (void)vfprintf(stderr, format, values);
    (void)fputc('\n', stderr);
}

bool cli_fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)fflush(stdout);
    print_line("", format, values);
    va_end(values);
    return false;
}

bool cli_ok(bb_result result, const bb_error *error) {
    return result == BB_OK || cli_fail("%s", error->message);
}

void cli_warn(const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)fflush(stdout);
    print_line("warning: ", format, values);
    va_end(values);
}

bool cli_put_text(const char *path, bb_bytes *text) {
    bb_error error;
    const bool is_put = !path || cli_ok(bb_save_bytes(path, text->data, text->size, &error), &error);
    /* Standard output is checked as the program ends. */
    if (!path) (void)fwrite(text->data, 1, (size_t)text->size, stdout);
    bb_bytes_release(text);
    return is_put;
}

static void catch_signal(int number) { caught_signal = number; }

void cli_begin_progress(const char *label) {
    bar.label = isatty(STDERR_DESCRIPTOR) ? label : NULL;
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
