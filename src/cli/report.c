#include "cli/report.h"

#include <stdarg.h>
#include <stdio.h>

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#else
#include <unistd.h>
#endif

enum { STDERR_DESCRIPTOR = 2 };

bool cli_has_terminal(void) { return isatty(STDERR_DESCRIPTOR); }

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

void cli_tell(const char *format, ...) {
    if (!cli_has_terminal()) return;
    va_list values;
    va_start(values, format);
    print_line("", format, values);
    va_end(values);
}
