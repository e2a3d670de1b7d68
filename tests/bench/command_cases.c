/* The biomeblend command as a person runs it, from its start to its files on disk. The baseline is the same
 * command held to one core. */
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

typedef struct command_state {
    const struct command_case *test;
    char folder[32];
} command_state;

static void require(bool condition) {
    if (!condition) bench_check(BB_ERROR_FILE, &(bb_error){.message = "cannot run " BENCH_COMMAND});
}

/* In the script, $0 is the command, $1 the case's folder and $2 its arguments. */
static void run_script(const command_state *state, const char *script, bool is_on_one_core) {
    const pid_t child = fork();
    if (child == 0) {
        cpu_set_t cores;
        CPU_ZERO(&cores);
        CPU_SET((size_t)sched_getcpu(), &cores);
        if (!is_on_one_core || sched_setaffinity(0, sizeof cores, &cores) == 0)
            execlp("sh", "sh", "-c", script, BENCH_COMMAND, state->folder, state->test->arguments,
                   (char *)NULL);
        _exit(1);
    }
    int status = 1;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

#define RUN "cd \"$1\" && exec \"$0\" $2 >printed"

static void run_on_all_cores(void *state, uint32_t input) { (void)input, run_script(state, RUN, false); }

static void run_on_one_core(void *state, uint32_t input) { (void)input, run_script(state, RUN, true); }

void bench_commands(const bench_options *options) {
    for (size_t i = 0; i < sizeof command_cases / sizeof *command_cases; i++) {
        if (!bench_wants(options, command_cases[i].name)) continue;
        command_state state = {&command_cases[i], "/tmp/biomeblend-XXXXXX"};
        require(mkdtemp(state.folder) != NULL);
        bench_run(options, &(bench_case){command_cases[i].name,
                                         &state,
                                         1,
                                         1,
                                         "run",
                                         run_on_all_cores,
                                         {{"one core", run_on_one_core}}});
        run_script(&state, "rm -r \"$1\"", false);
    }
}
