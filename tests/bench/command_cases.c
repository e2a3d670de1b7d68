/* The command and the viewer as a person runs them, from their start to their files on disk. The baseline
 * is the same program held to one core. */
#include "bench.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct command_case {
    const char *name, *arguments;
} command_cases[] = {
    {"command-show", "show continent"},
    {"command-check", "check continent"},
    {"command-maps-65", "maps continent --seed 5 --size 65 -o out"},
    {"command-maps-1025", "maps continent --seed 5 -o out"},
    {"command-maps-3241", "maps continent --seed 5 --size 3241 --step 1.5 -o out"},
    {"command-maps-biome", "maps hollows --seed 5 --size 3241 -o out"},
    {"command-maps-thin", "maps continent --size 16000x37 -o out"},
    {"command-maps-rivers", "maps continent --seed 42 --rivers -o out"},
    {"command-mesh-129", "mesh continent --seed 5 -o out.glb"},
    {"command-mesh-2049", "mesh continent --seed 5 --size 2049 --step 3 -o out.glb"},
    {"command-mesh-tiles", "mesh continent --seed 5 --size 2049 --step 3 --tile 257 -o out"},
    {"command-mesh-blocks", "mesh continent --voxels --seed 5 --size 1024 -o out.glb"},
    {"command-mesh-block-tiles", "mesh continent --voxels --seed 5 --size 1024 --tile 124 -o out"},
    {"command-water-1025", "water continent --seed 5 -o out"},
    {"command-water-3241", "water continent --seed 5 --size 3241 -o out"},
    {"command-bake", "bake continent -o out.ktx2"},
};

#ifdef BENCH_VIEWER
#define FIRST_FRAME " --quality low --size 64x36 --screenshot out.png"
static const struct command_case viewer_cases[] = {
    {"viewer-biome", "desert" FIRST_FRAME},
    {"viewer-world", "continent --rivers off" FIRST_FRAME},
    {"viewer-rivers", "continent" FIRST_FRAME},
    {"viewer-blocks", "blocks --voxels" FIRST_FRAME},
    {"viewer-world-blocks", "continent --voxels" FIRST_FRAME},
};
#endif

typedef struct command_state {
    const char *program;
    const struct command_case *test;
    char folder[32];
} command_state;

static void require(bool condition) {
    if (!condition) bench_check(BB_ERROR_FILE, &(bb_error){.message = "cannot run the program"});
}

/* In the script, $0 is the program, $1 the case's folder and $2 its arguments. */
static void run_script(const command_state *state, const char *script, bool is_on_one_core) {
    const pid_t child = fork();
    if (child == 0) {
        cpu_set_t cores;
        CPU_ZERO(&cores);
        CPU_SET((size_t)sched_getcpu(), &cores);
        if (!is_on_one_core || sched_setaffinity(0, sizeof cores, &cores) == 0)
            execlp("sh", "sh", "-c", script, state->program, state->folder, state->test->arguments,
                   (char *)NULL);
        _exit(1);
    }
    int status = 1;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

#define RUN "cd \"$1\" && exec \"$0\" $2 >printed"

static void run_on_all_cores(void *state, uint32_t input) { (void)input, run_script(state, RUN, false); }

static void run_on_one_core(void *state, uint32_t input) { (void)input, run_script(state, RUN, true); }

static void run_case(const bench_options *options, const char *program, const struct command_case *test) {
    if (!bench_wants(options, test->name)) return;
    command_state state = {program, test, "/tmp/biomeblend-XXXXXX"};
    require(mkdtemp(state.folder) != NULL);
    bench_run(
        options,
        &(bench_case){test->name, &state, 1, 1, "run", run_on_all_cores, {{"one core", run_on_one_core}}});
    run_script(&state, "rm -r \"$1\"", false);
}

void bench_commands(const bench_options *options) {
    for (size_t i = 0; i < sizeof command_cases / sizeof *command_cases; i++)
        run_case(options, BENCH_COMMAND, &command_cases[i]);
#ifdef BENCH_VIEWER
    for (size_t i = 0; i < sizeof viewer_cases / sizeof *viewer_cases; i++)
        run_case(options, BENCH_VIEWER, &viewer_cases[i]);
#endif
}
