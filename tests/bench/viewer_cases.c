/* The viewer as a person starts it: from the process's start to a small picture on disk, on all cores. */
#include "bench.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const struct start_case {
    const char *name, *arguments[3];
} start_cases[] = {{"viewer-biome", {"desert"}},
                   {"viewer-world", {"continent", "--rivers", "off"}},
                   {"viewer-rivers", {"continent"}},
                   {"viewer-blocks", {"blocks", "--voxels"}},
                   {"viewer-world-blocks", {"continent", "--voxels"}}};

typedef struct start_state {
    const struct start_case *test;
    char picture[32];
} start_state;

static void require(bool condition) {
    if (!condition) bench_check(BB_ERROR_FILE, &(bb_error){.message = "cannot run " BENCH_VIEWER});
}

static void start_viewer(void *user, uint32_t input) {
    const start_state *state = user;
    const char *const *own = state->test->arguments;
    const char *const arguments[] = {BENCH_VIEWER,   "--quality", "low",  "--size", "64x36", "--screenshot",
                                     state->picture, own[0],      own[1], own[2],   NULL};
    pid_t child = 0;
    int status = 1;
    (void)input;
    require(posix_spawn(&child, BENCH_VIEWER, NULL, NULL, (char *const *)arguments, environ) == 0);
    require(waitpid(child, &status, 0) == child && status == 0);
}

void bench_viewer(const bench_options *options) {
    for (size_t i = 0; i < sizeof start_cases / sizeof *start_cases; i++) {
        if (!bench_wants(options, start_cases[i].name)) continue;
        start_state state = {&start_cases[i], "/tmp/biomeblend-XXXXXX"};
        require(close(mkstemp(state.picture)) == 0);
        bench_run(options, &(bench_case){start_cases[i].name, &state, 1, 1, "start", start_viewer, {{0}}});
        require(unlink(state.picture) == 0);
    }
}
