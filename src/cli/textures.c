#include "cli/textures.h"

#include "cli/jobs.h"
#include "cli/report.h"

#include <stdlib.h>

typedef struct layer_work {
    bb_texture_set *set;
    bb_error *errors; /* One a layer, with a code of BB_OK where it was built. */
    uint32_t count, done;
} layer_work;

static void build_layer(void *data, uint32_t layer) {
    layer_work *work = data;
    if (cli_progress(NULL, 0)) return;
    (void)bb_build_texture_layer(work->set, layer, &work->errors[layer]);
    cli_lock();
    const double done = (double)++work->done / work->count;
    cli_unlock();
    (void)cli_progress(NULL, done);
}

static bool build_layers(bb_texture_set *set, bool takes_missing) {
    layer_work work = {.set = set, .count = bb_get_texture_layer_count(set)};
    work.errors = calloc(work.count, sizeof *work.errors);
    if (!work.errors) return cli_fail("out of memory");
    cli_begin_progress("textures");
    cli_run_jobs(NULL, build_layer, &work, work.count);
    cli_end_progress();

    bool is_whole = true;
    for (uint32_t i = 0; i < work.count; i++) {
        bb_error *error = &work.errors[i];
        if (error->code == BB_OK) continue;
        if (takes_missing) cli_warn("%s", error->message);
        is_whole &= cli_ok(
            takes_missing ? bb_set_texture_layer(set, i, &(bb_texture_maps){0}, error) : error->code, error);
    }
    free(work.errors);
    return is_whole;
}

bb_texture_set *cli_build_textures(const cli_source *source, uint32_t size, bool takes_missing) {
    const bb_texture_set_desc desc = {.asset_root = source->asset_root, .size = size};
    bb_texture_set *set = NULL;
    bb_error error;
    if (!cli_ok(bb_texture_set_create(source->context, &desc, &set, &error), &error)) return NULL;
    if (build_layers(set, takes_missing)) return set;
    bb_texture_set_destroy(set);
    return NULL;
}
